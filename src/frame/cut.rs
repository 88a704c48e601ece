//! The paths that cards are cut along.

use tiny_skia_path::Point;

use super::{Bounds, Path, PathBuilder};
use crate::geom::{self, Length, Outline, Rect};

/// How far short of the corner a cubic's handles stop, as a share of the radius, to follow a circle.
const HANDLE_SHORTFALL: f32 = 1.0 - 0.552_284_8;

/// The path that a blade follows. `bounds` is the box round the cut, and `corners` the radius of a card's corners.
pub fn cut_path(bounds: Rect, outline: Outline, corners: Length) -> Option<Path> {
    let trim = Bounds::from(bounds);
    let radius = corner_radius(trim, corners);
    match outline {
        Outline::Hex => polygon(&geom::hex_corners(bounds)),
        Outline::Round => corner_arcs(trim, trim.width() / 2.0, trim.height() / 2.0, Arcs::Joined),
        Outline::Card if radius > 0.0 => corner_arcs(trim, radius, radius, Arcs::Joined),
        Outline::Card | Outline::Square => trim.path(),
    }
}

/// The four curves of a card's rounded corners, `outset` outside the cut.
pub fn corner_curves(trim: Bounds, corners: Length, outset: f32) -> Option<Path> {
    let radius = corner_radius(trim, corners) + outset;
    corner_arcs(trim.grown(outset), radius, radius, Arcs::Apart)
}

fn polygon(corners: &[geom::Point]) -> Option<Path> {
    let (first, rest) = corners.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x.to_f32(), first.y.to_f32());
    for corner in rest {
        path.line_to(corner.x.to_f32(), corner.y.to_f32());
    }
    path.close();
    path.finish()
}

/// The radius that was asked for, or the largest that the card has room for.
fn corner_radius(trim: Bounds, corners: Length) -> f32 {
    corners.to_f32().min(trim.width() / 2.0).min(trim.height() / 2.0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arcs {
    /// Into one outline.
    Joined,
    Apart,
}

/// A quarter of an ellipse in each corner.
fn corner_arcs(bounds: Bounds, radius_x: f32, radius_y: f32, arcs: Arcs) -> Option<Path> {
    let right = Point::from_xy(radius_x, 0.0);
    let left = Point::from_xy(-radius_x, 0.0);
    let down = Point::from_xy(0.0, radius_y);
    let up = Point::from_xy(0.0, -radius_y);
    // From each corner to the start and the end of its arc, clockwise from the top left.
    let ends = [[down, right], [left, down], [up, left], [right, up]];

    let mut path = PathBuilder::new();
    for (corner, [from, to]) in bounds.corners().into_iter().zip(ends) {
        if arcs == Arcs::Joined && !path.is_empty() {
            path.line_to(corner.x + from.x, corner.y + from.y);
        } else {
            path.move_to(corner.x + from.x, corner.y + from.y);
        }
        path.cubic_to(
            corner.x + from.x * HANDLE_SHORTFALL,
            corner.y + from.y * HANDLE_SHORTFALL,
            corner.x + to.x * HANDLE_SHORTFALL,
            corner.y + to.y * HANDLE_SHORTFALL,
            corner.x + to.x,
            corner.y + to.y,
        );
    }
    if arcs == Arcs::Joined {
        path.close();
    }
    path.finish()
}
