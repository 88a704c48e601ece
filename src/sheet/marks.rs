//! Where cut marks, fold marks and the footer go.

use super::share::GUTTER;
use super::{Axis, EDGE, Place, Sheet, around};
use crate::geom::{Length, Point, Rect};

/// Marks run between these distances from the cards. They cross the bleed, as Letter has no room outside it.
const MARK_FROM: Length = Length::mm(0.4);
const MARK_TO: Length = Length::mm(4.5);
/// The footer's baseline is this far from the paper's edge, in a margin that is at least the second.
const FOOTER_BASELINE: Length = Length::mm(5.8);
const FOOTER_MARGIN: Length = Length::mm(12.5);
/// The footer's ends are this far from the paper's corners.
const FOOTER_INSET: Length = Length::mm(12.0);

pub type Line = [Point; 2];

/// A baseline for the footer.
#[derive(Clone, Copy, Debug)]
pub struct Footer {
    pub start: Point,
    pub length: Length,
    /// Whether it runs up the right margin, not along the bottom.
    pub is_turned: bool,
}

fn distinct(lengths: impl Iterator<Item = Length>) -> Vec<Length> {
    let mut lengths: Vec<Length> = lengths.collect();
    lengths.sort_by(|a, b| a.to_pt().total_cmp(&b.to_pt()));
    lengths.dedup_by(|a, b| a.fits(*b) && b.fits(*a));
    lengths
}

impl Sheet {
    /// What `area` and, on a folded sheet, the backs of it cover.
    fn with_fold(&self, area: Rect) -> Rect {
        around(std::iter::once(area).chain(self.is_folded.then(|| self.mirrored(area))))
    }

    /// Marks outside the cards at both ends of each line at `xs` and `ys`.
    fn ticks(&self, places: &[Place], xs: &[Length], ys: &[Length]) -> Vec<Line> {
        let area = around(places.iter().map(|place| place.trim));
        // A block's marks stop short of the next block's, and of the fold.
        let (area, reach) =
            if self.is_shared() { (area, GUTTER / 2.0 - MARK_FROM) } else { (self.with_fold(area), MARK_TO) };
        let stretches = |start: Length, end: Length, page: Length| {
            let both =
                [((start - reach).max(EDGE), start - MARK_FROM), (end + MARK_FROM, (end + reach).min(page - EDGE))];
            both.into_iter().filter(|(from, to)| from < to)
        };
        let down = xs.iter().flat_map(|&x| {
            stretches(area.y, area.bottom(), self.size.height)
                .map(move |(from, to)| [Point { x, y: from }, Point { x, y: to }])
        });
        let across = ys.iter().flat_map(|&y| {
            stretches(area.x, area.right(), self.size.width)
                .map(move |(from, to)| [Point { x: from, y }, Point { x: to, y }])
        });
        down.chain(across).collect()
    }

    /// Cut marks for the fronts, or for the backs.
    pub fn cut_marks(&self, places: &[Place]) -> Vec<Line> {
        if self.is_shared() {
            self.blocks.iter().flat_map(|block| self.block_marks(&places[block.clone()])).collect()
        } else {
            self.block_marks(places)
        }
    }

    /// An edge that is the fold gets no mark.
    fn block_marks(&self, places: &[Place]) -> Vec<Line> {
        let is_cut = |axis: Axis, at: Length, page: Length| {
            !(self.is_folded && self.axis == axis && at.fits(page / 2.0) && (page / 2.0).fits(at))
        };
        let xs = distinct(
            places
                .iter()
                .flat_map(|place| [place.trim.x, place.trim.right()])
                .filter(|x| is_cut(Axis::Vertical, *x, self.size.width)),
        );
        let ys = distinct(
            places
                .iter()
                .flat_map(|place| [place.trim.y, place.trim.bottom()])
                .filter(|y| is_cut(Axis::Horizontal, *y, self.size.height)),
        );
        self.ticks(places, &xs, &ys)
    }

    /// The fold's line, from the cards out to each side of the paper.
    pub fn fold_marks(&self) -> Vec<Line> {
        let area = around(self.fronts.iter().map(|place| place.trim));
        let (x, y) = (self.size.width / 2.0, self.size.height / 2.0);
        let lines = match self.axis {
            Axis::Vertical => [(EDGE, area.y), (area.bottom(), self.size.height - EDGE)]
                .map(|(from, to)| [Point { x, y: from }, Point { x, y: to }]),
            Axis::Horizontal => [(EDGE, area.x), (area.right(), self.size.width - EDGE)]
                .map(|(from, to)| [Point { x: from, y }, Point { x: to, y }]),
        };
        lines.into_iter().filter(|[from, to]| self.is_folded && from.x <= to.x && from.y <= to.y).collect()
    }

    /// Where the footer goes, if a margin has room for it clear of the marks and a bleed of this size.
    pub fn footer(&self, bleed: Length) -> Option<Footer> {
        let (area, page) = (self.with_fold(self.full_area), self.size);
        let needed = FOOTER_MARGIN + (bleed - MARK_TO).max(Length::ZERO);
        let start = Point { x: FOOTER_INSET, y: page.height - FOOTER_BASELINE };
        let along_bottom = Footer { start, length: page.width - FOOTER_INSET * 2.0, is_turned: false };
        let start = Point { x: page.width - FOOTER_BASELINE, y: page.height - FOOTER_INSET };
        let up_the_side = Footer { start, length: page.height - FOOTER_INSET * 2.0, is_turned: true };
        let margins = [(page.height - area.bottom(), along_bottom), (page.width - area.right(), up_the_side)];
        margins.into_iter().find(|(margin, _)| margin.fits(needed)).map(|(_, footer)| footer)
    }
}
