//! Pages in the order that makes a booklet, once the sheets are stacked and folded down the middle.

use super::book::PAGES_TO_A_FOLDED_SHEET;
use crate::diag::{Code, Diagnostic, Hint, Result};
use crate::frame::{Frame, Transform};
use crate::geom::{Length, Point, Size};
use crate::guides;
use crate::output::pdf::Page;
use crate::print::{Printout, SheetOptions, Sides, corrected, documents};
use crate::sheet::{Duplex, Flip, Layout, Setup, upright};

/// How far the marks that show the fold run in from the top and the bottom of a card's spread.
const FOLD_MARK: Length = Length::mm(3.0);

/// One sheet of a booklet, with two pages side by side on each of its sides.
pub struct Spread {
    pub outside: Frame,
    /// As it is seen when the sheet is turned over about its fold.
    pub inside: Frame,
}

/// A page of the booklet that sheets of `paper` make.
pub fn half_of(paper: Size) -> Size {
    let Size { width, height } = upright(paper);
    Size { width: height / 2.0, height: width }
}

pub fn two_across(page: Size) -> Size {
    Size { width: page.width * 2.0, ..page }
}

/// The sheets from the outermost in. Blank pages at the end fill the last.
pub fn spreads(mut pages: Vec<Frame>, page: Size) -> Vec<Spread> {
    let count = pages.len().next_multiple_of(PAGES_TO_A_FOLDED_SHEET);
    pages.resize(count, Frame::default());
    let pair = |left: usize, right: usize| {
        let mut frame = pages[left].clone();
        frame.append(pages[right].clone().transformed(Transform::from_translate(page.width.to_f32(), 0.0)));
        frame
    };
    let sheet = |from_outside: usize| {
        let first = from_outside * 2;
        let last = count - 1 - first;
        Spread { outside: pair(last, first), inside: pair(first + 1, last - 1) }
    };
    (0..count / PAGES_TO_A_FOLDED_SHEET).map(sheet).collect()
}

/// Where a spread that is cut out of a sheet is folded.
pub fn fold_marks(page: Size) -> Frame {
    let line = |from: Length| [from, from + FOLD_MARK].map(|y| Point { x: page.width, y });
    guides::fold_marks(&[line(Length::ZERO), line(page.height - FOLD_MARK)])
}

/// How a booklet's sheets are turned over. `settled` is how the deck's cards are, and `asked` what the user said.
pub fn duplex(asked: &SheetOptions, settled: &Setup) -> Result<Duplex> {
    match asked.duplex {
        Some(duplex) if duplex.is_two_sided() => Ok(duplex),
        Some(_) => Err(Diagnostic::error(Code::PrintSetting, "a booklet is printed on both sides of the paper")
            .hint(Hint::PrintBothSides)),
        None if settled.duplex == Duplex::Manual => Ok(Duplex::Manual),
        // This is the flip that leaves both sides of a wide page upright on a screen.
        None => Ok(Duplex::ShortEdge),
    }
}

/// Each spread on a whole sheet of `size`.
pub fn on_paper(title: &str, spreads: Vec<Spread>, size: Size, setup: Setup) -> Printout {
    // A deck's `layout` is for its cards.
    let setup = Setup { layout: Layout::Grid, ..setup };
    // A printer's correction holds only for upright pages.
    let (paper, to_paper) = match setup.printer {
        Some(_) => (size.turned(), Transform::from_row(0.0, 1.0, -1.0, 0.0, size.height.to_f32(), 0.0)),
        None => (size, Transform::identity()),
    };
    let page = |frame: Frame| Page { size: paper, frame, trim: None };
    let turn = match setup.flip() {
        Flip::ShortEdge => Transform::identity(),
        Flip::LongEdge => Transform::from_row(-1.0, 0.0, 0.0, -1.0, size.width.to_f32(), size.height.to_f32()),
    };
    let sides = |spread: Spread| {
        let inside = corrected(spread.inside.transformed(to_paper.pre_concat(turn)), paper, &setup);
        Sides { front: page(spread.outside.transformed(to_paper)), back: Some(page(inside)) }
    };
    let documents = documents(title, spreads.into_iter().map(sides).collect(), &setup);
    Printout { documents, sheets: Vec::new(), pieces: Vec::new(), setup }
}
