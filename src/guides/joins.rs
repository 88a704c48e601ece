//! What shows where the parts of a large piece meet. All of it lies on the overlaps, which are cut off or covered.

use super::footer::set_line;
use super::{HALO_WIDTH, cut_marks, drawn};
use crate::frame::{Bounds, Colour, Frame, Style, Transform};
use crate::geom::{Length, Point, Rect};
use crate::sheet::{OVERLAP, Tile};
use crate::text::{Align, Fonts};

/// In points: the white round a label's words.
const LABEL_PADDING: f32 = 1.5;

/// A side of a part that meets another.
struct Join {
    /// Along the side, and the way that its label reads.
    from: Point,
    to: Point,
    /// From the side to the middle of its overlap.
    outward: Point,
    words: String,
}

/// A line along each join of a part, and a label that says what to do there.
pub fn joins(fonts: &Fonts, tile: &Tile) -> Frame {
    let mut frame = Frame::default();
    for join in joins_of(tile) {
        frame.append(cut_marks(&[[join.from, join.to]]));
        frame.append(label(fonts, &join));
    }
    frame
}

/// Each part is trimmed above and on its left, and lies over the parts that come before it.
fn joins_of(tile: &Tile) -> Vec<Join> {
    let Tile { row, column, rows, columns, cell } = *tile;
    // The lines lie just outside the part, so that none stays on it.
    let outer: Rect = cell.grown(Length::pt(f64::from(HALO_WIDTH) / 2.0));
    let point = |x: Length, y: Length| Point { x, y };
    let half = OVERLAP / 2.0;
    let zero = Length::ZERO;
    let top_left = point(outer.x, outer.y);
    let top_right = point(outer.right(), outer.y);
    let bottom_left = point(outer.x, outer.bottom());
    let bottom_right = point(outer.right(), outer.bottom());
    let cut_off = |row, column| format!("Cut this strip off, and lay the edge on {}", Tile::name_at(row, column));
    let glue = |row, column| format!("Glue {} over this strip", Tile::name_at(row, column));

    let mut joins = Vec::new();
    if row > 0 {
        joins.push(Join {
            from: top_left,
            to: top_right,
            outward: point(zero, -half),
            words: cut_off(row - 1, column),
        });
    }
    if column > 0 {
        let words = cut_off(row, column - 1);
        joins.push(Join { from: bottom_left, to: top_left, outward: point(-half, zero), words });
    }
    if row + 1 < rows {
        joins.push(Join {
            from: bottom_left,
            to: bottom_right,
            outward: point(zero, half),
            words: glue(row + 1, column),
        });
    }
    if column + 1 < columns {
        joins.push(Join {
            from: bottom_right,
            to: top_right,
            outward: point(half, zero),
            words: glue(row, column + 1),
        });
    }
    joins
}

/// The words on white, in the middle of the overlap, unless they are longer than it.
fn label(fonts: &Fonts, join: &Join) -> Frame {
    let set = set_line(fonts, &join.words, 0.0, Align::Middle);
    let ground: Bounds = set.bounds.grown(LABEL_PADDING);
    let across = (join.to.x - join.from.x).to_f32();
    let down = (join.to.y - join.from.y).to_f32();
    let length = across.hypot(down);
    if ground.width() > length {
        return Frame::default();
    }
    let mut frame = drawn(ground.path(), Style::filled(Colour::WHITE));
    frame.append(set.frame);
    let x = (join.from.x + join.to.x) / 2.0 + join.outward.x;
    let y = (join.from.y + join.to.y) / 2.0 + join.outward.y;
    let cos = across / length;
    let sin = down / length;
    let place = Transform::from_row(cos, sin, -sin, cos, x.to_f32(), y.to_f32());
    frame.transformed(place.pre_translate(0.0, -f32::midpoint(ground.top, ground.bottom)))
}
