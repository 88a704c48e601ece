//! Where cut marks, fold marks and the footer go.

use std::ops::Range;

use super::share::GUTTER;
use super::{Axis, EDGE, OVERLAP, Place, Setup, Sheet, around, register};
use crate::geom::{Length, Point, Rect};

/// Marks run between these distances from the cards. They cross the bleed, as Letter has no room outside it.
const MARK_FROM: Length = Length::mm(0.4);
const MARK_TO: Length = Length::mm(4.5);
/// The footer's baseline is this far from the paper's edge.
const FOOTER_BASELINE: Length = Length::mm(5.8);
/// How far above its baseline the footer keeps clear.
const FOOTER_HEIGHT: Length = Length::mm(2.5);
/// The least margin that has room for the footer.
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

/// The straight cuts that part the cards of one block.
struct Cuts {
    xs: Vec<Length>,
    ys: Vec<Length>,
    /// What they run through.
    area: Rect,
}

fn vertical(x: Length, stretch: Range<Length>) -> Line {
    [Point { x, y: stretch.start }, Point { x, y: stretch.end }]
}

fn horizontal(y: Length, stretch: Range<Length>) -> Line {
    [Point { x: stretch.start, y }, Point { x: stretch.end, y }]
}

/// Where marks run before and after `cards`, along a side of the page, if there is room for them.
fn mark_stretches(cards: Range<Length>, reach: Length, page: Length) -> impl Iterator<Item = Range<Length>> {
    let before = (cards.start - reach).max(EDGE)..cards.start - MARK_FROM;
    let after = cards.end + MARK_FROM..(cards.end + reach).min(page - EDGE);
    [before, after].into_iter().filter(|stretch| !stretch.is_empty())
}

/// In order, with those that differ only by rounding as one.
fn distinct(lengths: impl Iterator<Item = Length>) -> Vec<Length> {
    let mut lengths: Vec<Length> = lengths.collect();
    lengths.sort_by(|a, b| a.to_pt().total_cmp(&b.to_pt()));
    lengths.dedup_by(|a, b| a.fits(*b) && b.fits(*a));
    lengths
}

impl Sheet {
    /// What `area` and, on a folded sheet, the backs of it cover.
    fn with_fold(&self, area: Rect) -> Rect {
        if self.is_folded { area.union(self.mirrored(area)) } else { area }
    }

    /// The cuts of each block that has straight ones. `places` are the fronts, or the backs.
    fn straight_cuts(&self, places: &[Place]) -> Vec<Cuts> {
        if let Some(tile) = self.tile {
            return vec![self.cuts_round(&[tile.cell])];
        }
        let mut cuts = Vec::new();
        for block in self.blocks.iter().filter(|block| block.has_straight_cuts) {
            let trims: Vec<Rect> = places[block.fronts.clone()].iter().map(|place| place.trim).collect();
            cuts.push(self.cuts_round(&trims));
        }
        cuts
    }

    /// An edge that is the fold is not cut.
    fn cuts_round(&self, trims: &[Rect]) -> Cuts {
        let xs = trims.iter().flat_map(|trim| [trim.x, trim.right()]);
        let ys = trims.iter().flat_map(|trim| [trim.y, trim.bottom()]);
        let cards = around(trims.iter().copied());
        Cuts {
            xs: distinct(xs.filter(|x| !self.is_fold(Axis::Vertical, *x))),
            ys: distinct(ys.filter(|y| !self.is_fold(Axis::Horizontal, *y))),
            area: if self.is_shared() { cards } else { self.with_fold(cards) },
        }
    }

    /// How far marks run from the cards. A block's stop short of the next block's, and of the fold.
    fn reach_of_marks(&self) -> Length {
        if self.is_shared() {
            GUTTER / 2.0 - MARK_FROM
        } else if self.tile.is_some() {
            OVERLAP
        } else {
            MARK_TO
        }
    }

    /// Marks outside the cards at both ends of each cut, for the fronts or for the backs.
    pub fn cut_marks(&self, places: &[Place]) -> Vec<Line> {
        let reach = self.reach_of_marks();
        let mut lines = Vec::new();
        for Cuts { xs, ys, area } in self.straight_cuts(places) {
            for x in xs {
                for stretch in mark_stretches(area.y..area.bottom(), reach, self.size.height) {
                    lines.push(vertical(x, stretch));
                }
            }
            for y in ys {
                for stretch in mark_stretches(area.x..area.right(), reach, self.size.width) {
                    lines.push(horizontal(y, stretch));
                }
            }
        }
        lines
    }

    /// Each cut as one line across the paper, which stops short of the footer. Where sizes share the sheet, it crosses
    /// only its own block.
    pub fn cut_lines(&self, places: &[Place], footer: Option<Footer>) -> Vec<Line> {
        let mut paper = Rect::new(Length::ZERO, Length::ZERO, self.size).grown(-EDGE);
        match footer {
            Some(footer) if footer.is_turned => paper.width = footer.start.x - FOOTER_HEIGHT - paper.x,
            Some(footer) => paper.height = footer.start.y - FOOTER_HEIGHT - paper.y,
            None => {}
        }
        let mut lines = Vec::new();
        for Cuts { xs, ys, area } in self.straight_cuts(places) {
            let span = if self.is_shared() { area.grown(self.reach_of_marks()).intersection(paper) } else { paper };
            lines.extend(xs.into_iter().map(|x| vertical(x, span.y..span.bottom())));
            lines.extend(ys.into_iter().map(|y| horizontal(y, span.x..span.right())));
        }
        lines
    }

    /// Whether the line that runs along `axis` at this position is the fold.
    fn is_fold(&self, axis: Axis, at: Length) -> bool {
        let middle = match axis {
            Axis::Vertical => self.size.width / 2.0,
            Axis::Horizontal => self.size.height / 2.0,
        };
        self.is_folded && self.axis == axis && at.fits(middle) && middle.fits(at)
    }

    /// The fold's line, from the cards out to each side of the paper.
    pub fn fold_marks(&self) -> Vec<Line> {
        if !self.is_folded {
            return Vec::new();
        }
        let area = match self.tile {
            Some(tile) => tile.cell,
            None => around(self.fronts.iter().map(|place| place.trim)),
        };
        let lines = match self.axis {
            Axis::Vertical => {
                let x = self.size.width / 2.0;
                [vertical(x, EDGE..area.y), vertical(x, area.bottom()..self.size.height - EDGE)]
            }
            Axis::Horizontal => {
                let y = self.size.height / 2.0;
                [horizontal(y, EDGE..area.x), horizontal(y, area.right()..self.size.width - EDGE)]
            }
        };
        // A line runs backwards where the cards are nearer the paper's edge than ink may go.
        lines.into_iter().filter(|[from, to]| from.x <= to.x && from.y <= to.y).collect()
    }

    /// Where the footer goes, if a margin has room for it clear of the marks and the bleed.
    pub fn footer(&self, setup: &Setup) -> Option<Footer> {
        let area = self.with_fold(self.full_area);
        let page = self.size;
        let bleed = if self.tile.is_some() { OVERLAP } else { setup.bleed() };
        let needed = FOOTER_MARGIN + (bleed - MARK_TO).max(Length::ZERO);
        // A cutting machine's camera must find nothing else near its marks.
        let inset = if setup.register { register::INSET + register::ARM + MARK_TO } else { FOOTER_INSET };
        if (page.height - area.bottom()).fits(needed) {
            let start = Point { x: inset, y: page.height - FOOTER_BASELINE };
            Some(Footer { start, length: page.width - inset * 2.0, is_turned: false })
        } else if (page.width - area.right()).fits(needed) {
            let start = Point { x: page.width - FOOTER_BASELINE, y: page.height - inset };
            Some(Footer { start, length: page.height - inset * 2.0, is_turned: true })
        } else {
            None
        }
    }
}
