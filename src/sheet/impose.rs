//! Imposition: which pieces go on which sheet.

use super::grid::Grid;
use super::share::Sharing;
use super::tiles::Tiling;
use super::{Axis, Layout, Piece, Place, Setup, Sheet, upright};
use crate::geom::{Length, Rect, Size};
use crate::limits;

/// Why pieces cannot be laid out.
#[derive(Debug, PartialEq, Eq)]
pub enum Misfit {
    /// The first piece of each size that the paper cannot take.
    TooLarge(Vec<usize>),
    /// The sheets that the pieces in parts would need, which are past the limit.
    TooManyTiles(usize),
}

/// The groups of pieces, each with its way of going on pages that stand one way up.
struct Plan<'a> {
    page: Size,
    grids: Vec<(Grid, &'a [usize])>,
    tilings: Vec<(Tiling, &'a [usize])>,
    /// The first piece of each group that goes on in no way.
    too_large: Vec<usize>,
}

/// Lays out the pieces. Each size fills sheets of its own, and what is left of each shares paper where that saves any.
/// Pieces in parts come last.
pub fn impose(pieces: &[Piece], setup: &Setup) -> Result<Vec<Sheet>, Misfit> {
    if setup.layout == Layout::Single {
        return Ok(pieces.iter().enumerate().map(|(index, piece)| single(index, piece.size, setup.bleed())).collect());
    }
    let groups = group_by_shape(pieces);
    let plan = Plan::best(&groups, pieces, setup);
    if !plan.too_large.is_empty() {
        return Err(Misfit::TooLarge(plan.too_large));
    }
    let tiles = plan.tilings.iter().map(|(tiling, group)| tiling.parts() * group.len()).sum();
    if tiles > limits::TILED_SHEETS {
        return Err(Misfit::TooManyTiles(tiles));
    }
    let mut sheets = plan.sheets_of_grids(pieces, setup);
    for (tiling, group) in &plan.tilings {
        sheets.extend(group.iter().flat_map(|&piece| tiling.sheets(piece, pieces, setup)));
    }
    Ok(sheets)
}

impl<'a> Plan<'a> {
    /// All pages stand the same way up, because a printer has one flip for the whole job, and that is the way that
    /// lays the fewest cards on their sides.
    fn best(groups: &'a [Vec<usize>], pieces: &[Piece], setup: &Setup) -> Self {
        let portrait = Self::on(upright(setup.paper), groups, pieces, setup);
        // A printer's correction holds only for upright pages, and a cutter takes its paper upright.
        if (setup.printer.is_some() && setup.duplex.is_two_sided()) || setup.register {
            return portrait;
        }
        let landscape = Self::on(upright(setup.paper).turned(), groups, pieces, setup);
        if landscape.turned_cards() < portrait.turned_cards() { landscape } else { portrait }
    }

    fn on(page: Size, groups: &'a [Vec<usize>], pieces: &[Piece], setup: &Setup) -> Self {
        let mut plan = Self { page, grids: Vec::new(), tilings: Vec::new(), too_large: Vec::new() };
        for group in groups {
            let piece = pieces[group[0]];
            if let Some(grid) = Grid::best(page, piece, setup) {
                plan.grids.push((grid, group));
            } else if setup.tile
                && let Some(tiling) = Tiling::best(page, piece, setup)
            {
                plan.tilings.push((tiling, group));
            } else {
                plan.too_large.push(group[0]);
            }
        }
        plan
    }

    fn turned_cards(&self) -> usize {
        let whole = self.grids.iter().filter(|(grid, _)| grid.is_turned).map(|(_, group)| group.len());
        let in_parts = self.tilings.iter().filter(|(tiling, _)| tiling.is_turned).map(|(_, group)| group.len());
        whole.chain(in_parts).sum()
    }

    fn sheets_of_grids(&self, pieces: &[Piece], setup: &Setup) -> Vec<Sheet> {
        let Some((first, _)) = self.grids.first() else { return Vec::new() };
        // A lot is the pieces of one group that would go on one sheet. Only a group's last lot can have room to spare.
        let mut lots_by_group: Vec<Vec<&[usize]>> =
            self.grids.iter().map(|(grid, group)| group.chunks(grid.capacity()).collect()).collect();
        let last_lots: Vec<&[usize]> = lots_by_group.iter().filter_map(|lots| lots.last().copied()).collect();
        let shared = Sharing { page: self.page, axis: first.axis, pieces, setup }.sheets(&last_lots);
        for sheet in &shared {
            for &group in &sheet.lots {
                lots_by_group[group].pop();
            }
        }

        let mut sheets = Vec::new();
        for ((grid, _), lots) in self.grids.iter().zip(lots_by_group) {
            sheets.extend(lots.into_iter().map(|lot| grid.sheet(lot, pieces, setup)));
        }
        sheets.extend(shared.into_iter().map(|shared| shared.sheet));
        sheets
    }
}

/// The indexes of the pieces, in groups that can lie in one grid.
fn group_by_shape(pieces: &[Piece]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        match groups.iter_mut().find(|group| is_same_shape(pieces[group[0]], *piece)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

fn is_same_shape(a: Piece, b: Piece) -> bool {
    a.outline == b.outline && (a.size.same(b.size) || a.size.turned().same(b.size))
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
        tile: None,
        blocks: Vec::new(),
        full_area: place.bleed,
    }
}
