//! Where fronts, backs and marks go on paper. Pure geometry: `x` runs right and `y` down, as a page is viewed.

mod correction;
mod grid;
mod impose;
mod lattice;
mod marks;
pub mod register;
mod setup;
mod share;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::Range;

use crate::geom::{Length, Outline, Rect, Size};
pub use correction::Correction;
pub use impose::{Misfit, impose};
pub use marks::{Footer, Line};
pub use setup::{Choice, Duplex, Flip, Layout, Marks, Setup};
pub use tiles::{OVERLAP, Tile};

/// Nothing is drawn nearer the paper's edge than this, as viewers shrink a page whose ink touches it.
const EDGE: Length = Length::mm(2.5);

/// One copy of a card, to be placed.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Of the box round its cut.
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
    /// The part that it has of its one piece, if that is larger than the paper.
    pub tile: Option<Tile>,
    /// One for each size of card.
    blocks: Vec<Block>,
    /// What a full sheet's cards would cover.
    full_area: Rect,
}

/// The cards of one size on a sheet.
#[derive(Clone, Debug)]
struct Block {
    fronts: Range<usize>,
    /// Whether a straight cut along the edge of one card misses all the others.
    has_straight_cuts: bool,
}

/// Where one side of a card goes.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// An index among the pieces.
    pub piece: usize,
    /// The box round its cut.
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
        let reversed = 4 - front.turns;
        let turns = match self.axis {
            Axis::Vertical => reversed % 4,
            Axis::Horizontal => (reversed + 2) % 4,
        };
        Place { piece: front.piece, trim: self.mirrored(front.trim), bleed: self.mirrored(front.bleed), turns }
    }

    /// Whether it holds several sizes, whose blocks have to be cut apart first.
    pub fn is_shared(&self) -> bool {
        self.blocks.len() > 1
    }

    /// Whether any of its cuts can be made along a ruler laid across the paper.
    pub fn has_straight_cuts(&self) -> bool {
        self.tile.is_some() || self.blocks.iter().any(|block| block.has_straight_cuts)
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

/// The smallest rectangle that holds them all.
fn around(rects: impl Iterator<Item = Rect>) -> Rect {
    rects.reduce(Rect::union).unwrap_or_default()
}

/// The size with its long side running down.
pub fn upright(size: Size) -> Size {
    if size.width <= size.height { size } else { size.turned() }
}
