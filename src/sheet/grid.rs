//! A page, or a block of one, filled with one size of card.

use super::lattice::{Lattice, Packing};
use super::{Axis, Block, Duplex, EDGE, Piece, Place, Setup, Sheet};
use crate::geom::{Length, Outline, Rect, Size};

pub struct Grid {
    page: Size,
    pub axis: Axis,
    is_folded: bool,
    outline: Outline,
    /// A card as it lies on the page.
    cell: Size,
    /// Whether that is on its side.
    pub is_turned: bool,
    lattice: Lattice,
    pub area: Rect,
}

impl Grid {
    /// The grid that takes the most cards on `page`, with them upright and in straight rows if that takes as many.
    pub fn best(page: Size, piece: Piece, setup: &Setup) -> Option<Self> {
        let mut best: Option<Self> = None;
        for is_turned in [false, true] {
            for axis in setup.axes(page) {
                for room in setup.rooms(page, axis, setup.gap(piece.outline)) {
                    for mut grid in Self::all_in(page, room, piece, is_turned, setup) {
                        if grid.capacity() > best.as_ref().map_or(0, Self::capacity) {
                            grid.centre_in(room, axis, setup);
                            best = Some(grid);
                        }
                    }
                }
            }
        }
        best
    }

    /// `count` cards in as little of the height of `space` as can be, from its top left corner, if they fit there.
    pub fn block(page: Size, space: Rect, piece: Piece, is_turned: bool, count: usize, setup: &Setup) -> Option<Self> {
        let mut best: Option<Self> = None;
        for full in Self::all_in(page, space, piece, is_turned, setup) {
            let Some(lattice) = full.lattice.holding(count) else { continue };
            let area = Rect::new(space.x, space.y, lattice.size());
            if best.as_ref().is_none_or(|best| !area.height.fits(best.area.height)) {
                best = Some(Self { lattice, area, ..full });
            }
        }
        best
    }

    /// Each way of filling `room`, from its top left corner.
    fn all_in(page: Size, room: Rect, piece: Piece, is_turned: bool, setup: &Setup) -> impl Iterator<Item = Self> {
        let outline = piece.outline;
        let cell = if is_turned { piece.size.turned() } else { piece.size };
        let gap = setup.gap(outline);
        Packing::all_for(outline, cell).iter().map(move |&packing| {
            let lattice = Lattice::filling(room.size(), cell, outline, gap, packing);
            let area = Rect::new(room.x, room.y, lattice.size());
            Self { page, axis: Axis::Vertical, is_folded: false, outline, cell, is_turned, lattice, area }
        })
    }

    /// Moves the cards to the middle of `room`, but leaves them against a fold.
    fn centre_in(&mut self, room: Rect, axis: Axis, setup: &Setup) {
        self.axis = axis;
        self.is_folded = setup.duplex == Duplex::Fold;
        if !self.is_folded_on(Axis::Vertical) {
            self.area.x += (room.width - self.area.width) / 2.0;
        }
        if !self.is_folded_on(Axis::Horizontal) {
            self.area.y += (room.height - self.area.height) / 2.0;
        }
    }

    fn is_folded_on(&self, axis: Axis) -> bool {
        self.is_folded && self.axis == axis
    }

    pub fn capacity(&self) -> usize {
        self.lattice.capacity()
    }

    /// A sheet with the pieces at `indexes`, row by row.
    pub fn sheet(&self, indexes: &[usize], pieces: &[Piece], setup: &Setup) -> Sheet {
        let mut fronts = Vec::with_capacity(indexes.len());
        for (slot, &piece) in indexes.iter().enumerate() {
            let corner = self.lattice.corner(slot);
            let trim = Rect::new(self.area.x + corner.x, self.area.y + corner.y, self.cell);
            let bleed = self.bleed(trim, slot, indexes.len(), setup);
            let turns = if pieces[piece].size.same(self.cell) { 0 } else { 1 };
            fronts.push(Place { piece, trim, bleed, turns });
        }
        // Round tokens in straight rows can be cut into strips for a punch.
        let has_straight_cuts = self.outline != Outline::Hex && self.lattice.packing == Packing::Straight;
        Sheet {
            size: self.page,
            blocks: vec![Block { fronts: 0..fronts.len(), has_straight_cuts }],
            fronts,
            axis: self.axis,
            is_folded: self.is_folded,
            capacity: self.capacity(),
            tile: None,
            full_area: self.area,
        }
    }

    /// The box round a card's bleed, as far as the paper takes ink. `filled` is how many slots have a card.
    fn bleed(&self, trim: Rect, slot: usize, filled: usize, setup: &Setup) -> Rect {
        let wanted = if self.outline.is_rectangle() {
            self.bleed_of_rectangle(trim, slot, filled, setup)
        } else {
            self.outline.grown(trim, setup.rim(self.outline))
        };
        wanted.intersection(Rect::new(Length::ZERO, Length::ZERO, self.page).grown(-EDGE.min(setup.margin)))
    }

    /// Art runs its full bleed, but only halfway to a neighbour.
    fn bleed_of_rectangle(&self, trim: Rect, slot: usize, filled: usize, setup: &Setup) -> Rect {
        let columns = self.lattice.per_line;
        let column = slot % columns;
        // Across a fold, the neighbour is the card's own back.
        let has_left = column > 0 || self.is_folded_on(Axis::Vertical);
        let has_above = slot >= columns || self.is_folded_on(Axis::Horizontal);
        let has_right = column + 1 < columns && slot + 1 < filled;
        let has_below = slot + columns < filled;
        let reach = |has_neighbour: bool| if has_neighbour { setup.rim(self.outline) } else { setup.bleed() };
        Rect::from_edges(
            trim.x - reach(has_left),
            trim.y - reach(has_above),
            trim.right() + reach(has_right),
            trim.bottom() + reach(has_below),
        )
    }
}
