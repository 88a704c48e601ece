//! Resizes a drawing as a frame is resized: corners, borders and small ornaments keep their shape.

use std::sync::Arc;

use tiny_skia_path::Point;

use super::{Art, Bounds, Clip, Effect, Frame, Item, Path, Shape, Transform, with_points_moved};

/// The share of a drawing at each end that keeps its distance from that end.
const DRAWING_END: f32 = 1.0 / 3.0;
/// The same within one path. It is nearly half, so that even the round ends of a pill stay round.
const PATH_END: f32 = 0.499;

/// Takes what was drawn within `from` to `to`.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: Bounds,
    pub to: Bounds,
}

/// A stretch along one axis.
#[derive(Clone, Copy)]
struct Axis {
    from: [f32; 2],
    to: [f32; 2],
}

impl Axis {
    /// Where a point goes, when a share at each end is rigid and the middle is elastic.
    fn point(self, at: f32, end_share: f32) -> f32 {
        let Self { from: [from_start, from_end], to: [to_start, to_end] } = self;
        let rigid = (from_end - from_start).min(to_end - to_start) * end_share;
        if at <= from_start + rigid {
            return at - from_start + to_start;
        }
        if at >= from_end - rigid {
            return at - from_end + to_end;
        }
        let along = (at - from_start - rigid) / (from_end - from_start - 2.0 * rigid);
        to_start + rigid + along * (to_end - to_start - 2.0 * rigid)
    }

    /// Where something goes that lies between two points. It only moves, unless it spans half of the drawing.
    fn span(self, start: f32, end: f32) -> [f32; 2] {
        if end - start >= (self.from[1] - self.from[0]) / 2.0 {
            return [self.point(start, DRAWING_END), self.point(end, DRAWING_END)];
        }
        let middle = f32::midpoint(start, end);
        let shift = self.point(middle, DRAWING_END) - middle;
        [start + shift, end + shift]
    }
}

impl Stretch {
    fn across(self) -> Axis {
        Axis { from: [self.from.left, self.from.right], to: [self.to.left, self.to.right] }
    }

    fn down(self) -> Axis {
        Axis { from: [self.from.top, self.from.bottom], to: [self.to.top, self.to.bottom] }
    }

    /// Where a part of the drawing goes.
    pub fn bounds(self, part: Bounds) -> Bounds {
        if part.is_empty() {
            return part;
        }
        let [left, right] = self.across().span(part.left, part.right);
        let [top, bottom] = self.down().span(part.top, part.bottom);
        Bounds { left, top, right, bottom }
    }

    /// The same stretch in the units of what is under `transform`, unless that slants it.
    pub fn under(self, transform: Transform) -> Option<Self> {
        let undo = transform.invert()?;
        let keeps_axes = !transform.has_skew() || (transform.sx.abs() + transform.sy.abs()) < 1e-5;
        keeps_axes.then(|| Self { from: self.from.transformed(undo), to: self.to.transformed(undo) })
    }

    /// An effect with its clip or mask stretched.
    pub fn effect(self, effect: &Effect) -> Effect {
        match effect {
            Effect::Clip(clip) => Effect::Clip(Arc::new(Clip { path: self.path(&clip.path), even_odd: clip.even_odd })),
            Effect::Mask { art, by_luminance } => {
                Effect::Mask { art: Art::new(self.frame(&art.frame)), by_luminance: *by_luminance }
            }
            Effect::Transform(_) | Effect::Layer { .. } => effect.clone(),
        }
    }

    pub fn frame(self, frame: &Frame) -> Frame {
        let mut made = Frame::default();
        for item in &frame.items {
            match item {
                Item::Shape(shape) => {
                    let path = self.path(&shape.path);
                    let style = shape.style.refitted(shape.path.bounds().into(), path.bounds().into());
                    made.push(Shape { path, style, ..Shape::clone(shape) });
                }
                Item::Art(art) => made.append(self.frame(&art.frame)),
                Item::Group(Effect::Transform(transform), inner) => match self.under(*transform) {
                    Some(stretch) => made.append(stretch.frame(inner).transformed(*transform)),
                    None => made.append(self.scaled(item.clone().into())),
                },
                Item::Group(effect, inner) => made.append(self.frame(inner).under(self.effect(effect))),
                Item::Text(_) | Item::Image(_) => made.append(self.scaled(item.clone().into())),
            }
        }
        made
    }

    /// Takes a frame to its new place as one piece.
    pub fn scaled(self, frame: Frame) -> Frame {
        let bounds = frame.bounds();
        match bounds.unit().invert() {
            Some(undo) if !bounds.is_empty() => frame.transformed(self.bounds(bounds).unit().pre_concat(undo)),
            _ => frame,
        }
    }

    fn path(self, path: &Path) -> Path {
        let from = Bounds::from(path.compute_tight_bounds().unwrap_or(path.bounds()));
        let own = Self { from, to: self.bounds(from) };
        let moved =
            |point: Point| Point::from_xy(own.across().point(point.x, PATH_END), own.down().point(point.y, PATH_END));
        with_points_moved(path, moved).unwrap_or_else(|| path.clone())
    }
}
