//! Sheets on which several sizes of card share the paper, each size in a block of its own.
//!
//! One straight cut after another parts the blocks, so a guillotine can still do all the work.

use super::grid::Grid;
use super::{Axis, Block, Duplex, Piece, Setup, Sheet, around};
use crate::geom::{Length, Rect, Size};

/// The least room between blocks, which holds the cut marks of both.
pub const GUTTER: Length = Length::mm(6.0);

/// The paper that the sheets have in common.
pub struct Sharing<'a> {
    pub page: Size,
    pub axis: Axis,
    pub pieces: &'a [Piece],
    pub setup: &'a Setup,
}

pub struct SharedSheet {
    pub sheet: Sheet,
    /// The indexes of the lots that are on it.
    pub lots: Vec<usize>,
}

/// A sheet that is being filled.
struct Bin {
    free: Vec<Rect>,
    blocks: Vec<PlacedLot>,
}

/// One lot, placed in a bin.
struct PlacedLot {
    lot: usize,
    grid: Grid,
}

/// How the cards of a block lie, where they fit either way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prefer {
    Upright,
    /// Whichever way takes less of the sheet's height.
    Shorter,
}

fn sheets_saved(bins: &[Bin]) -> usize {
    bins.iter().map(|bin| bin.blocks.len() - 1).sum()
}

impl Sharing<'_> {
    /// Sheets that hold two or more `lots`, each of which is pieces of one size.
    pub fn sheets(&self, lots: &[&[usize]]) -> Vec<SharedSheet> {
        let upright = self.pack(lots, Prefer::Upright);
        let shorter = self.pack(lots, Prefer::Shorter);
        let bins = if sheets_saved(&shorter) > sheets_saved(&upright) { shorter } else { upright };
        let mut sheets = Vec::new();
        for bin in bins {
            let own_lots = bin.blocks.iter().map(|block| block.lot).collect();
            sheets.push(SharedSheet { sheet: self.sheet(bin, lots), lots: own_lots });
        }
        sheets
    }

    fn gutter(&self) -> Length {
        GUTTER.max(self.setup.bleed() * 2.0).max(self.setup.gap.unwrap_or_default())
    }

    /// Where fronts may go.
    fn room(&self) -> Rect {
        self.setup.rooms(self.page, self.axis, self.gutter())[0]
    }

    /// Puts each lot, the largest first, on the first sheet with room. Gives the sheets that have several.
    fn pack(&self, lots: &[&[usize]], prefer: Prefer) -> Vec<Bin> {
        let area = |lot: usize| {
            let size = self.pieces[lots[lot][0]].size;
            size.width.to_pt() * size.height.to_pt() * lots[lot].len() as f64
        };
        let mut order: Vec<usize> = (0..lots.len()).collect();
        order.sort_by(|a, b| area(*b).total_cmp(&area(*a)));
        let mut bins: Vec<Bin> = Vec::new();
        for lot in order {
            if !bins.iter_mut().any(|bin| self.add(bin, lot, lots[lot], prefer)) {
                let mut bin = Bin { free: vec![self.room()], blocks: Vec::new() };
                self.add(&mut bin, lot, lots[lot], prefer);
                bins.push(bin);
            }
        }
        bins.retain(|bin| bin.blocks.len() > 1);
        bins
    }

    /// Puts a lot in the first free space that takes it. Gives whether there was one.
    fn add(&self, bin: &mut Bin, lot: usize, indexes: &[usize], prefer: Prefer) -> bool {
        for (at, &space) in bin.free.iter().enumerate() {
            let Some(grid) = self.grid_in(space, indexes, prefer) else { continue };
            let used = grid.area;
            let beside = Rect::from_edges(used.right() + self.gutter(), space.y, space.right(), used.bottom());
            let below = Rect::from_edges(space.x, used.bottom() + self.gutter(), space.right(), space.bottom());
            bin.free.splice(at..=at, [beside, below]);
            bin.blocks.push(PlacedLot { lot, grid });
            return true;
        }
        false
    }

    fn grid_in(&self, space: Rect, indexes: &[usize], prefer: Prefer) -> Option<Grid> {
        let piece = self.pieces[indexes[0]];
        let grid = |is_turned| Grid::block(self.page, space, piece, is_turned, indexes.len(), self.setup);
        let Some(upright) = grid(false) else { return grid(true) };
        if prefer == Prefer::Shorter
            && let Some(turned) = grid(true)
            && turned.area.height < upright.area.height
        {
            return Some(turned);
        }
        Some(upright)
    }

    /// The blocks, moved together to the middle of their room.
    fn sheet(&self, bin: Bin, lots: &[&[usize]]) -> Sheet {
        let room = self.room();
        let used = around(bin.blocks.iter().map(|block| block.grid.area));
        let centred = |rect: Rect| Rect {
            x: rect.x + (room.width - used.width) / 2.0,
            y: rect.y + (room.height - used.height) / 2.0,
            ..rect
        };
        let mut fronts = Vec::new();
        let mut blocks = Vec::new();
        for PlacedLot { lot, mut grid } in bin.blocks {
            grid.area = centred(grid.area);
            let alone = grid.sheet(lots[lot], self.pieces, self.setup);
            let has_straight_cuts = alone.has_straight_cuts();
            blocks.push(Block { fronts: fronts.len()..fronts.len() + alone.fronts.len(), has_straight_cuts });
            fronts.extend(alone.fronts);
        }
        let is_folded = self.setup.duplex == Duplex::Fold;
        Sheet {
            size: self.page,
            capacity: fronts.len(),
            fronts,
            axis: self.axis,
            is_folded,
            tile: None,
            blocks,
            full_area: centred(used),
        }
    }
}
