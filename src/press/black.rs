//! Black and grey that is too fine to print in four inks, whose plates never line up exactly.

use std::sync::Arc;

use tiny_skia_path::Point;

use super::Prepress;
use crate::frame::{
    Art, Bounds, Colour, Effect, Frame, GlyphRun, Ink, Item, Paint, Path, PathSegment, Role, Shape, Style,
    magnification,
};

/// In points. A broader black shape gets all four inks, since black alone looks dark grey over an area.
const FINE: f32 = 2.0;
/// The most that the channels of a grey differ by.
const NEUTRAL: u8 = 8;
/// A colour with no channel above this is black to the eye, whatever its tint.
const NEARLY_BLACK: u8 = 0x28;

impl Prepress<'_> {
    /// `scale` is the points to a unit.
    pub(super) fn blacken(&self, frame: &Frame, scale: f32) -> Frame {
        let blackened = |item: &Item| match item {
            Item::Text(run) => {
                let style = run.style.with_inks(|ink| self.blacken_ink(ink));
                Item::Text(Arc::new(GlyphRun { style: Arc::new(style), ..GlyphRun::clone(run) }))
            }
            Item::Shape(shape) => match self.fine_style(shape, scale) {
                Some(style) => Shape { style, ..Shape::clone(shape) }.into(),
                None => item.clone(),
            },
            Item::Image(_) => item.clone(),
            Item::Art(art) => {
                // A code has to be sharp however large it is.
                let scale = if art.role == Role::Barcode { 0.0 } else { scale };
                let blackened = || Art::with_role(self.blacken(&art.frame, scale), art.role);
                self.blackened.get(&(art.id, scale.to_bits()), blackened).into()
            }
            Item::Group(effect @ Effect::Transform(transform), inner) => {
                Item::Group(effect.clone(), self.blacken(inner, scale * magnification(*transform)))
            }
            Item::Group(effect, inner) => Item::Group(effect.clone(), self.blacken(inner, scale)),
        };
        Frame { items: frame.items.iter().map(blackened).collect() }
    }

    /// The shape's style with its fine parts in black ink, if it has any that are black or grey.
    fn fine_style(&self, shape: &Shape, scale: f32) -> Option<Style> {
        if !shape.style.inks().any(|ink| self.neutral(ink).is_some()) {
            return None;
        }
        let mut style = shape.style.clone();
        let mut broad = None;
        if let Some(fill) = &mut style.fill {
            if thickness(&shape.path) * scale <= FINE {
                self.blacken_ink(fill);
            } else {
                broad = self.neutral(fill);
            }
        }
        // An outline in the colour of a broad fill is a part of that.
        if let Some(stroke) = &mut style.stroke
            && stroke.width * scale <= FINE
            && self.neutral(&stroke.ink) != broad
        {
            self.blacken_ink(&mut stroke.ink);
        }
        Some(style)
    }

    pub(super) fn blacken_ink(&self, ink: &mut Ink) {
        if let Some(colour) = self.neutral(ink) {
            ink.paint = Paint::Black(colour);
        }
    }

    /// The ink's colour, if that is a black or a grey whose inks the deck leaves to us.
    fn neutral(&self, ink: &Ink) -> Option<Colour> {
        let Paint::Solid(colour @ Colour([red, green, blue])) = ink.paint else { return None };
        let most = red.max(green).max(blue);
        let is_neutral = most <= NEARLY_BLACK || most - red.min(green).min(blue) <= NEUTRAL;
        // A pale tint would be lost in grey, and cannot show its plates being out of line.
        let is_pale = most > 0xe0;
        // Inks that are given for plain black are meant for its areas, not for every word in the deck.
        let is_chosen = colour != Colour::BLACK && self.press.separation.is_given(colour);
        (is_neutral && !is_pale && !is_chosen).then_some(colour)
    }
}

/// One closed part of a path.
struct Contour {
    /// Its sign is the way that it winds.
    twice_area: f32,
    perimeter: f32,
    bounds: Bounds,
}

/// A curve is taken as the lines through its handles.
fn contours(path: &Path) -> Vec<Contour> {
    let mut corners: Vec<Vec<Point>> = Vec::new();
    for segment in path.segments() {
        match (segment, corners.last_mut()) {
            (PathSegment::MoveTo(to), _) => corners.push(vec![to]),
            (PathSegment::LineTo(to), Some(open)) => open.push(to),
            (PathSegment::QuadTo(handle, to), Some(open)) => open.extend([handle, to]),
            (PathSegment::CubicTo(first, second, to), Some(open)) => open.extend([first, second, to]),
            _ => {}
        }
    }
    let measured = |points: &Vec<Point>| {
        let mut contour = Contour { twice_area: 0.0, perimeter: 0.0, bounds: Bounds::EMPTY };
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            contour.twice_area += from.cross(*to);
            contour.perimeter += from.distance(*to);
            contour.bounds = contour.bounds.union(Bounds::new(to.x, to.y, 0.0, 0.0));
        }
        contour
    };
    corners.iter().map(measured).collect()
}

/// About how thick the strokes of a filled shape are: twice its area over its perimeter.
fn thickness(path: &Path) -> f32 {
    // A hole counts against the outline beside it in the path. Outlines that lie apart add up, however they wind.
    let mut pieces: Vec<Contour> = Vec::new();
    for contour in contours(path) {
        match pieces.last_mut() {
            Some(piece) if piece.bounds.contains(contour.bounds) || contour.bounds.contains(piece.bounds) => {
                piece.twice_area += contour.twice_area;
                piece.perimeter += contour.perimeter;
                piece.bounds = piece.bounds.union(contour.bounds);
            }
            _ => pieces.push(contour),
        }
    }
    let twice_area: f32 = pieces.iter().map(|piece| piece.twice_area.abs()).sum();
    let perimeter: f32 = pieces.iter().map(|piece| piece.perimeter).sum();
    if perimeter > 0.0 { twice_area / perimeter } else { 0.0 }
}
