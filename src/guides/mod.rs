//! What a sheet carries besides its cards: marks, cutting guides and the footer.

mod footer;
mod joins;

use crate::frame::{Bounds, Colour, Frame, Path, PathBuilder, Shape, Stroke, Style, corner_curves, cut_path};
use crate::geom::{Length, Outline, Point, Rect, Size};
use crate::sheet::Line;
use crate::sheet::register::{self, Registration};
pub use footer::footer;
pub use joins::joins;

const CUT_LINE_GREY: Colour = Colour([0x80; 3]);
// In points.
const LINE_WIDTH: f32 = 0.35;
/// The white line under a mark.
const HALO_WIDTH: f32 = LINE_WIDTH * 3.0;
const FOLD_DASHES: [f32; 2] = [3.0, 2.0];

fn path_of(lines: &[Line]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [from, to] in lines {
        path.move_to(from.x.to_f32(), from.y.to_f32());
        path.line_to(to.x.to_f32(), to.y.to_f32());
    }
    path.finish()
}

/// The path in that style, if there is a path.
pub fn drawn(path: Option<Path>, style: Style) -> Frame {
    match path {
        Some(path) => Shape::new(path, style).into(),
        None => Frame::default(),
    }
}

/// A black line on a white one, which shows on any bleed.
fn haloed(path: Option<Path>, dashes: &[f32]) -> Frame {
    let halo = Stroke::new(Colour::WHITE, HALO_WIDTH);
    let line = Stroke { dashes: dashes.to_vec(), ..Stroke::new(Colour::BLACK, LINE_WIDTH) };
    let mut frame = drawn(path.clone(), Style::stroked(halo));
    frame.append(drawn(path, Style::stroked(line)));
    frame
}

pub fn cut_marks(lines: &[Line]) -> Frame {
    haloed(path_of(lines), &[])
}

pub fn fold_marks(lines: &[Line]) -> Frame {
    haloed(path_of(lines), &FOLD_DASHES)
}

/// Lines that run over the cards. A halo would be left on their edges, so they are a grey that shows on light and dark.
pub fn cut_lines(lines: &[Line]) -> Frame {
    drawn(path_of(lines), Style::stroked(Stroke::new(CUT_LINE_GREY, LINE_WIDTH)))
}

/// Guides for the cuts that do not cross the paper. They lie just outside the cut, so that none stays on the card.
pub fn curve_guides(trim: Rect, outline: Outline, corners: Length) -> Frame {
    let outset = HALO_WIDTH / 2.0;
    match outline {
        Outline::Round | Outline::Hex => {
            haloed(cut_path(outline.grown(trim, Length::pt(outset.into())), outline, corners), &[])
        }
        Outline::Card if corners > Length::ZERO => {
            // Clipped, because the ends of the arcs would lie on the next card.
            haloed(corner_curves(trim.into(), corners, outset), &[]).clipped(trim.into())
        }
        Outline::Card | Outline::Square => Frame::default(),
    }
}

/// The marks that a cutting machine's camera looks for: the square, and the brackets at top right and bottom left.
pub fn registration_marks(page: Size) -> [Frame; 3] {
    let marks = Registration::on(page);
    let bracket = |[start, corner, end]: [Point; 3]| {
        let mut path = PathBuilder::new();
        path.move_to(start.x.to_f32(), start.y.to_f32());
        path.line_to(corner.x.to_f32(), corner.y.to_f32());
        path.line_to(end.x.to_f32(), end.y.to_f32());
        drawn(path.finish(), Style::stroked(Stroke::new(Colour::BLACK, register::LINE_WIDTH.to_f32())))
    };
    let square = drawn(Bounds::from(marks.square).path(), Style::filled(Colour::BLACK));
    [square, bracket(marks.top_right), bracket(marks.bottom_left)]
}
