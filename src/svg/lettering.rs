//! Letters with no more digits than they need. They are most of a card's SVG, which a browser parses on every redraw.

use tiny_skia_path::Point;

use crate::frame::{Path, PathBuilder, PathSegment};

/// Fonts are drawn on a grid of about a thousand steps to the em, so a finer place says nothing.
const STEPS_PER_EM: f32 = 1000.0;

/// The outline of letters of this size, with each number rounded to a decimal place that is at least that fine.
pub fn shortened(outline: &Path, size: f32) -> Option<Path> {
    let per_unit = 10f32.powf((STEPS_PER_EM / size.abs()).log10().ceil());
    let round = |at: f32| if per_unit.is_normal() { (at * per_unit).round() / per_unit } else { at };
    let near = |point: Point| Point::from_xy(round(point.x), round(point.y));
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(end) => path.move_to(round(end.x), round(end.y)),
            PathSegment::LineTo(end) => path.line_to(round(end.x), round(end.y)),
            PathSegment::QuadTo(control, end) => {
                let [control, end] = [control, end].map(near);
                path.quad_to(control.x, control.y, end.x, end.y);
            }
            PathSegment::CubicTo(first, second, end) => {
                let [first, second, end] = [first, second, end].map(near);
                path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            }
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}
