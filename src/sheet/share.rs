//! Sheets on which several sizes of card share the paper, each size in a block of its own.
//!
//! One straight cut after another parts the blocks, so a guillotine can still do all the work.

use super::grid::Grid;
use super::{Axis, Duplex, Piece, Setup, Sheet, around};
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

/// A sheet that is being filled.
struct Bin {
    free: Vec<Rect>,
    /// Each block, after the index of its lot.
    blocks: Vec<(usize, Grid)>,
}

impl Sharing<'_> {
    /// Sheets that hold two or more `lots`, each of which is pieces of one size, and the indexes of those lots.
    pub fn sheets(&self, lots: &[&[usize]]) -> Vec<(Vec<usize>, Sheet)> {
        let shared = |may_turn: bool| {
            self.pack(lots, may_turn).into_iter().filter(|bin| bin.blocks.len() > 1).collect::<Vec<_>>()
        };
        let saved = |bins: &[Bin]| bins.iter().map(|bin| bin.blocks.len() - 1).sum::<usize>();
        let (upright, flat) = (shared(false), shared(true));
        let bins = if saved(&flat) > saved(&upright) { flat } else { upright };
        bins.into_iter().map(|bin| (bin.blocks.iter().map(|(lot, _)| *lot).collect(), self.sheet(bin, lots))).collect()
    }

    fn gutter(&self) -> Length {
        GUTTER.max(self.setup.bleed() * 2.0).max(self.setup.gap.unwrap_or_default())
    }

    /// Where fronts may go.
    fn room(&self) -> Rect {
        let room = Rect::new(Length::ZERO, Length::ZERO, self.page).grown(-self.setup.margin);
        let past_fold = |side: Length| ((side + self.gutter()) / 2.0).max(self.setup.margin);
        match self.axis {
            _ if self.setup.duplex != Duplex::Fold => room,
            Axis::Vertical => Rect::from_edges(past_fold(self.page.width), room.y, room.right(), room.bottom()),
            Axis::Horizontal => Rect::from_edges(room.x, past_fold(self.page.height), room.right(), room.bottom()),
        }
    }

    /// Puts each lot, the largest first, on the first sheet with room. Cards lie as `low` as they can, or else upright.
    fn pack(&self, lots: &[&[usize]], low: bool) -> Vec<Bin> {
        let area = |lot: usize| {
            let size = self.pieces[lots[lot][0]].size;
            size.width.to_pt() * size.height.to_pt() * lots[lot].len() as f64
        };
        let mut order: Vec<usize> = (0..lots.len()).collect();
        order.sort_by(|a, b| area(*b).total_cmp(&area(*a)));
        let mut bins: Vec<Bin> = Vec::new();
        for lot in order {
            if !bins.iter_mut().any(|bin| self.add(bin, lot, lots[lot], low)) {
                let mut bin = Bin { free: vec![self.room()], blocks: Vec::new() };
                self.add(&mut bin, lot, lots[lot], low);
                bins.push(bin);
            }
        }
        bins
    }

    fn add(&self, bin: &mut Bin, lot: usize, indexes: &[usize], low: bool) -> bool {
        let block_in = |space: Rect| {
            let block =
                |turned| Grid::block(self.page, space, self.pieces[indexes[0]], turned, indexes.len(), self.setup);
            match (block(false), block(true)) {
                (Some(upright), Some(turned)) if low && turned.area.height < upright.area.height => Some(turned),
                (upright, turned) => upright.or(turned),
            }
        };
        let Some((at, block)) = bin.free.iter().enumerate().find_map(|(at, space)| Some((at, block_in(*space)?)))
        else {
            return false;
        };
        let (space, used) = (bin.free[at], block.area);
        let beside = Rect::from_edges(used.right() + self.gutter(), space.y, space.right(), used.bottom());
        let below = Rect::from_edges(space.x, used.bottom() + self.gutter(), space.right(), space.bottom());
        bin.free.splice(at..=at, [beside, below]);
        bin.blocks.push((lot, block));
        true
    }

    /// The blocks, moved together to the middle of their room.
    fn sheet(&self, bin: Bin, lots: &[&[usize]]) -> Sheet {
        let (room, used) = (self.room(), around(bin.blocks.iter().map(|(_, block)| block.area)));
        let centred = |rect: Rect| Rect {
            x: rect.x + (room.width - used.width) / 2.0,
            y: rect.y + (room.height - used.height) / 2.0,
            ..rect
        };
        let (mut fronts, mut blocks) = (Vec::new(), Vec::new());
        for (lot, mut block) in bin.blocks {
            block.area = centred(block.area);
            blocks.push(fronts.len()..fronts.len() + lots[lot].len());
            fronts.extend(block.sheet(lots[lot], self.pieces, self.setup).fronts);
        }
        let is_folded = self.setup.duplex == Duplex::Fold;
        Sheet {
            size: self.page,
            capacity: fronts.len(),
            fronts,
            axis: self.axis,
            is_folded,
            blocks,
            full_area: centred(used),
        }
    }
}
