//! Bleed for art that stops at the cut of a round token or a hex tile.

use std::sync::Arc;

use tiny_skia_path::Point;

use super::{Art, Bounds, Clip, Effect, Frame, Item, Path, PathBuilder, PathSegment, Transform};
use super::{cut_path, magnification};
use crate::geom::{self, Length, Outline, Size};

/// How near the cut art has to come to count as reaching it. The rim starts this far inside, so that no seam shows.
const TOUCH: Length = Length::pt(0.6);
/// Each enlargement shows only its outermost part, so the more there are, the more the rim is the edge's own colour.
const ENLARGEMENTS: u8 = 3;

/// The items of `frame` that reach its cut. The box round a ring may touch the face's edge though the ring does not.
pub fn reaching_the_cut(frame: &Frame, face: Size, outline: Outline) -> Frame {
    Search { face, outline, bleed: Length::ZERO, is_gathering: true }.edge(frame, Transform::identity())
}

/// What to draw over `frame`, outside the cut, so that art which stops there carries on for `bleed`.
pub fn made_rim(frame: &Frame, face: Size, outline: Outline, bleed: Length) -> Frame {
    let mut search = Search { face, outline, bleed, is_gathering: false };
    let edge = search.edge(frame, Transform::identity());
    if edge.is_empty() {
        return Frame::default();
    }
    let edge = Art::new(edge);
    let cut = outline.bounds(face);
    let middle = Transform::from_translate(face.width.to_f32() / 2.0, face.height.to_f32() / 2.0);
    let mut rim = Frame::default();
    for step in (1..=ENLARGEMENTS).rev() {
        let reach = outline.grown(cut, (bleed + TOUCH) * (f64::from(step) / f64::from(ENLARGEMENTS)));
        let enlarged = middle
            .pre_scale((reach.width / cut.width) as f32, (reach.height / cut.height) as f32)
            .pre_translate(-middle.tx, -middle.ty);
        rim.append(Frame::from(edge.clone()).transformed(enlarged));
    }
    // Whatever has bleed of its own keeps it.
    rim.push(edge);

    let mut ring = PathBuilder::new();
    for side in [bleed + TOUCH, -TOUCH] {
        let Some(path) = cut_path(outline.grown(cut, side), outline, Length::ZERO) else { return Frame::default() };
        ring.push_path(&path);
    }
    let Some(path) = ring.finish() else { return Frame::default() };
    Art::new(rim.under(Effect::Clip(Arc::new(Clip { path, even_odd: true })))).into()
}

/// How far out something is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Inside,
    ToTheCut,
    PastTheCut,
}

struct Search {
    face: Size,
    outline: Outline,
    /// Art that passes the cut by less than this, as its outline often does, still needs a rim.
    bleed: Length,
    /// Becomes true at the first item that stops at the cut. What lies under that is a ground, which needs no rim.
    is_gathering: bool,
}

impl Search {
    /// The items that reach the cut, from where the gathering starts. Text is left out.
    fn edge(&mut self, frame: &Frame, to_card: Transform) -> Frame {
        let mut kept = Frame::default();
        for item in &frame.items {
            let reach = match item {
                Item::Text(_) => Reach::Inside,
                Item::Shape(shape) => {
                    let stroke = shape.style.stroke.as_ref().map_or(0.0, |stroke| stroke.width / 2.0);
                    self.reach(&ends(&shape.path), to_card, stroke)
                }
                Item::Image(_) => self.reach_of_picture(item.bounds().transformed(to_card)),
                Item::Art(art) => {
                    kept.append(self.edge(&art.frame, to_card));
                    continue;
                }
                Item::Group(effect, contents) => {
                    kept.append(self.group(effect, contents, to_card));
                    continue;
                }
            };
            self.is_gathering |= reach == Reach::ToTheCut;
            if self.is_gathering && reach != Reach::Inside {
                kept.push(item.clone());
            }
        }
        kept
    }

    fn group(&mut self, effect: &Effect, contents: &Frame, to_card: Transform) -> Frame {
        let mut inner = to_card;
        match effect {
            Effect::Transform(transform) => inner = to_card.pre_concat(*transform),
            Effect::Clip(clip) => match self.reach(&ends(&clip.path), to_card, 0.0) {
                Reach::Inside => return Frame::default(),
                Reach::ToTheCut => self.is_gathering = true,
                Reach::PastTheCut => {}
            },
            _ => {}
        }
        self.edge(contents, inner).under(effect.clone())
    }

    /// A picture of a token has clear corners, which its box does not show.
    fn reach_of_picture(&self, bounds: Bounds) -> Reach {
        let cut = Bounds::from(self.outline.bounds(self.face));
        let touch = TOUCH.to_f32();
        if bounds.grown(touch).contains(cut) && Bounds::from(self.face).grown(touch).contains(bounds) {
            return Reach::ToTheCut;
        }
        self.reach(&bounds.corners(), Transform::identity(), 0.0)
    }

    fn reach(&self, points: &[Point], to_card: Transform, stroke: f32) -> Reach {
        let mut least = Length::pt(f64::INFINITY);
        for mut point in points.iter().copied() {
            to_card.map_point(&mut point);
            let on_face = geom::Point { x: Length::pt(point.x.into()), y: Length::pt(point.y.into()) };
            least = least.min(self.outline.depth(self.face, on_face));
        }
        let depth = least - Length::pt((stroke * magnification(to_card)).into());
        if depth > TOUCH {
            Reach::Inside
        } else if depth < -(self.bleed - TOUCH).max(TOUCH * 2.0) {
            Reach::PastTheCut
        } else {
            Reach::ToTheCut
        }
    }
}

/// The points that a path goes through. A curve's handles may lie outside a cut that the curve keeps within.
fn ends(path: &Path) -> Vec<Point> {
    let end = |segment: PathSegment| match segment {
        PathSegment::MoveTo(end)
        | PathSegment::LineTo(end)
        | PathSegment::QuadTo(_, end)
        | PathSegment::CubicTo(_, _, end) => Some(end),
        PathSegment::Close => None,
    };
    path.segments().filter_map(end).collect()
}
