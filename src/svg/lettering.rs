//! Letters with no more digits than they need. They are most of a card's SVG, which a browser parses on every redraw.

use tiny_skia_path::Point;

use crate::frame::{Path, with_points_moved};

/// Fonts are drawn on a grid of about a thousand steps to the em, so a finer place says nothing.
const STEPS_PER_EM: f32 = 1000.0;

/// The outline of letters of this size, with each number rounded to a decimal place that is at least that fine.
pub fn shortened(outline: &Path, size: f32) -> Option<Path> {
    let per_unit = 10f32.powf((STEPS_PER_EM / size.abs()).log10().ceil());
    let round = |at: f32| if per_unit.is_normal() { (at * per_unit).round() / per_unit } else { at };
    with_points_moved(outline, |point| Point::from_xy(round(point.x), round(point.y)))
}
