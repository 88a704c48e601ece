//! A face as a picture of a given size.

use crate::diag::{Diagnostic, Hint, Result};
use crate::face::Face;
use crate::frame::{Art, Bounds, Colour, Effect, Frame, Item, Shape, Style, Transform, cut_path};
use crate::geom::{Length, Outline, Size};
use crate::output::pixels::Pixels;
use crate::svg;

/// The most pixels in one exported picture.
pub const MOST_PIXELS: u64 = 50_000_000;
/// Pixels along a card's longer side on a screen.
const SCREEN_PIXELS: f32 = 840.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
}

impl Side {
    /// The two sides of a card turn opposite ways, and so stay back to back.
    pub fn turn(self) -> Turn {
        match self {
            Self::Front => Turn::Clockwise,
            Self::Back => Turn::Anticlockwise,
        }
    }
}

/// The part of a face that a picture shows, and its size.
#[derive(Clone, Copy)]
pub struct Canvas {
    /// In points from the trim's top left corner.
    pub view: Bounds,
    pub width: u32,
    pub height: u32,
    pub dpi: f32,
    /// What lies outside this is left clear.
    pub outline: Outline,
}

impl Canvas {
    /// A card and `bleed` around it.
    pub fn around(size: Size, bleed: Length, dpi: f32) -> Self {
        let view = Bounds::from(size).grown(bleed.to_f32());
        let pixels = |points: f32| ((points * dpi / 72.0).round() as u32).max(1);
        Self { view, width: pixels(view.width()), height: pixels(view.height()), dpi, outline: Outline::Square }
    }

    /// A card alone, at the size that galleries and other tools show it.
    pub fn for_screen(size: Size) -> Self {
        Self::around(size, Length::ZERO, SCREEN_PIXELS * 72.0 / size.width.max(size.height).to_f32())
    }

    /// So many pixels, with the card at true size in their middle.
    pub fn centred(size: Size, width: u32, height: u32, dpi: f32) -> Self {
        let across = width as f32 * 72.0 / dpi;
        let down = height as f32 * 72.0 / dpi;
        let view = Bounds::new((size.width.to_f32() - across) / 2.0, (size.height.to_f32() - down) / 2.0, across, down);
        Self { view, width, height, dpi, outline: Outline::Square }
    }

    pub fn check(self) -> Result<Self> {
        if u64::from(self.width) * u64::from(self.height) <= MOST_PIXELS {
            return Ok(self);
        }
        let message = format!("a picture of {self} is past the limit of {} million pixels", MOST_PIXELS / 1_000_000);
        Err(Diagnostic::limit(message).hint(Hint::LowerResolution))
    }

    /// The face on white paper, with as much bleed as shows.
    fn frame(self, face: &Face) -> Frame {
        let bleed = (-self.view.left).max(-self.view.top);
        let mut frame = Frame::default();
        if let Some(paper) = self.view.grown(1.0).path() {
            frame.items.push(Shape::new(paper, Style::filled(Colour::WHITE)).into());
        }
        frame.append(if bleed > 0.0 { face.with_bleed(Length::pt(bleed.into())) } else { face.art.clone().into() });
        if self.outline.is_rectangle() {
            return frame;
        }
        frame.clipped_to(cut_path(face.cut(), self.outline, Length::ZERO))
    }

    pub fn pixels(self, face: &Face) -> Result<Pixels> {
        let rgba = svg::rasterise(&self.frame(face), self.view, self.width, self.height)?;
        Ok(Pixels { width: self.width, height: self.height, rgba })
    }

    pub fn png(self, face: &Face) -> Result<Vec<u8>> {
        self.pixels(face)?.png(self.dpi)
    }

    pub fn jpeg(self, face: &Face) -> Result<Vec<u8>> {
        self.pixels(face)?.jpeg()
    }

    pub fn svg(self, face: &Face) -> Result<Vec<u8>> {
        svg::checked_document(&self.frame(face).clipped(self.view), self.view).map(String::into_bytes)
    }
}

impl std::fmt::Display for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} × {} px", self.width, self.height)
    }
}

/// The face standing on a short edge.
pub fn upright(face: &Face, side: Side) -> Face {
    stood(face, side.turn())
}

#[derive(Clone, Copy)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

pub fn is_wide(size: Size) -> bool {
    !size.height.fits(size.width)
}

/// The face, with a quarter turn if it is wide.
pub fn stood(face: &Face, turn: Turn) -> Face {
    if !is_wide(face.size) {
        return face.clone();
    }
    turned(face, turn)
}

/// The face no larger than its cut, as a hex may be drawn with room to spare.
pub fn trimmed(face: &Face) -> Face {
    let cut = face.cut();
    if cut.size().same(face.size) {
        return face.clone();
    }
    let moved = Frame::from(face.art.clone()).transformed(Transform::from_translate(-cut.x.to_f32(), -cut.y.to_f32()));
    Face { art: Art::new(moved), size: cut.size(), outline: face.outline }
}

pub fn turned(face: &Face, turn: Turn) -> Face {
    let turn = match turn {
        Turn::Clockwise => Transform::from_row(0.0, 1.0, -1.0, 0.0, face.size.height.to_f32(), 0.0),
        Turn::Anticlockwise => Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, face.size.width.to_f32()),
    };
    let frame = match &face.art.frame.items[..] {
        // The deck's own back, laid on its side for this card, is then the very same art as on the others.
        [Item::Group(Effect::Transform(laid), own)] if turn.pre_concat(*laid).is_identity() => own.clone(),
        _ => face.art.frame.clone().transformed(turn),
    };
    Face { art: Art::new(frame), size: face.size.turned(), outline: face.outline }
}
