//! Where fronts, backs and marks go on paper. Pure geometry: `x` runs right and `y` down, as a page is viewed.

mod correction;
mod grid;
mod marks;
mod setup;
mod share;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::geom::{Length, Outline, Rect, Size};
pub use correction::Correction;
use grid::Grid;
pub use marks::{Footer, Line};
pub use setup::{Choice, Duplex, Flip, Layout, Marks, Setup};
use share::Sharing;

/// Nothing is drawn nearer the paper's edge than this, as viewers shrink a page whose ink touches it.
const EDGE: Length = Length::mm(2.5);

/// One copy of a card, to be placed.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub size: Size,
    pub outline: Outline,
}

/// The line about which a sheet is turned over or folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Down the middle: left and right change places.
    Vertical,
    /// Across the middle: top and bottom change places.
    Horizontal,
}

/// One piece of paper.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub size: Size,
    pub fronts: Vec<Place>,
    pub axis: Axis,
    /// Whether the backs share the fronts' page, across a fold at the axis.
    pub is_folded: bool,
    /// How many cards it could hold.
    pub capacity: usize,
    /// The fronts of each size, where several sizes share the sheet.
    blocks: Vec<Range<usize>>,
    /// What a full sheet's cards would cover.
    full_area: Rect,
}

/// Where one side of a card goes.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// An index among the pieces.
    pub piece: usize,
    pub trim: Rect,
    /// How far its art may reach without covering another card.
    pub bleed: Rect,
    /// Quarter turns, clockwise.
    pub turns: u8,
}

impl Sheet {
    /// The place that lies behind `front` once the sheet is turned over or folded.
    pub fn behind(&self, front: &Place) -> Place {
        // Seen from behind, a turn runs the other way; a sheet turned top to bottom adds a half turn.
        let turns = (if self.axis == Axis::Vertical { 4 } else { 6 } - front.turns) % 4;
        Place { piece: front.piece, trim: self.mirrored(front.trim), bleed: self.mirrored(front.bleed), turns }
    }

    /// Whether it holds several sizes, whose blocks have to be cut apart first.
    pub fn is_shared(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn backs(&self) -> Vec<Place> {
        self.fronts.iter().map(|front| self.behind(front)).collect()
    }

    fn mirrored(&self, rect: Rect) -> Rect {
        match self.axis {
            Axis::Vertical => Rect { x: self.size.width - rect.right(), ..rect },
            Axis::Horizontal => Rect { y: self.size.height - rect.bottom(), ..rect },
        }
    }
}

/// Lays out the pieces. Each size fills sheets of its own, and what is left of each shares paper where that saves any.
/// The error has the first piece of each size that the paper cannot take.
pub fn impose(pieces: &[Piece], setup: &Setup) -> Result<Vec<Sheet>, Vec<usize>> {
    if setup.layout == Layout::Single {
        return Ok(pieces.iter().enumerate().map(|(index, piece)| single(index, piece.size, setup.bleed())).collect());
    }
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_like = |other: Piece| {
            other.outline == piece.outline && (other.size.same(piece.size) || other.size.turned().same(piece.size))
        };
        match groups.iter_mut().find(|group| is_like(pieces[group[0]])) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    // All pages stand the same way up, because a printer has one flip for the whole job.
    let plan = |page: Size| groups.iter().map(|group| Grid::best(page, pieces[group[0]], setup)).collect::<Vec<Grid>>();
    let cost = |grids: &Vec<Grid>| {
        grids.iter().zip(&groups).filter(|(grid, _)| grid.is_turned).map(|(_, group)| group.len()).sum::<usize>()
    };
    let may_turn = setup.printer.is_none() || !setup.duplex.is_two_sided();
    let pages = std::iter::once(upright(setup.paper)).chain(may_turn.then(|| upright(setup.paper).turned()));
    let grids = pages.map(plan).min_by_key(cost).unwrap_or_default();
    let too_large: Vec<usize> =
        grids.iter().zip(&groups).filter(|(grid, _)| grid.capacity() == 0).map(|(_, group)| group[0]).collect();
    if !too_large.is_empty() {
        return Err(too_large);
    }
    let Some(first) = grids.first() else { return Ok(Vec::new()) };
    let mut runs: Vec<Vec<&[usize]>> =
        grids.iter().zip(&groups).map(|(grid, group)| group.chunks(grid.capacity()).collect()).collect();
    let last_lots: Vec<&[usize]> = runs.iter().filter_map(|run| run.last().copied()).collect();
    let (lots, shared): (Vec<Vec<usize>>, Vec<Sheet>) =
        Sharing { page: first.page, axis: first.axis, pieces, setup }.sheets(&last_lots).into_iter().unzip();
    for lot in lots.into_iter().flatten() {
        runs[lot].pop();
    }
    let own = grids.iter().zip(runs).flat_map(|(grid, run)| run.into_iter().map(|lot| grid.sheet(lot, pieces, setup)));
    Ok(own.chain(shared).collect())
}

fn around(rects: impl Iterator<Item = Rect>) -> Rect {
    rects
        .reduce(|a, b| {
            Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
        })
        .unwrap_or_default()
}

/// The size with its long side running down.
pub fn upright(size: Size) -> Size {
    if size.width <= size.height { size } else { size.turned() }
}

/// A page that is one card and its bleed.
fn single(piece: usize, size: Size, bleed: Length) -> Sheet {
    let trim = Rect::new(bleed, bleed, size);
    let place = Place { piece, trim, bleed: trim.grown(bleed), turns: 0 };
    Sheet {
        size: place.bleed.size(),
        fronts: vec![place],
        axis: Axis::Vertical,
        is_folded: false,
        capacity: 1,
        blocks: Vec::new(),
        full_area: place.bleed,
    }
}
