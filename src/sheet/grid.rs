//! Rows and columns of one size of card.

use super::{Axis, Duplex, EDGE, Flip, Piece, Place, Setup, Sheet};
use crate::geom::{Length, Rect, Size};

/// How far `count` cards reach.
fn extent(count: usize, cell: Length, gap: Length) -> Length {
    (cell + gap) * count as f64 - gap
}

fn how_many(room: Length, cell: Length, gap: Length) -> usize {
    let most = ((room + gap) / (cell + gap)).max(0.0) as usize + 1;
    if room.fits(extent(most, cell, gap)) { most } else { most - 1 }
}

pub struct Grid {
    pub page: Size,
    pub axis: Axis,
    is_folded: bool,
    /// A card as it lies on the page.
    cell: Size,
    /// Whether that is on its side.
    pub is_turned: bool,
    gap: Length,
    columns: usize,
    rows: usize,
    pub area: Rect,
}

impl Grid {
    /// The grid that takes the most cards on `page`, with them upright if that takes as many.
    pub fn best(page: Size, piece: Piece, setup: &Setup) -> Self {
        let is_folded = setup.duplex == Duplex::Fold;
        let upright_page = page.width <= page.height;
        let flip_axis =
            if upright_page == (setup.flip() == Flip::LongEdge) { Axis::Vertical } else { Axis::Horizontal };
        let axes = if is_folded { [Axis::Vertical, Axis::Horizontal] } else { [flip_axis; 2] };
        let grid = |axis: Axis, is_turned: bool| Self::new(page, axis, is_folded, piece, is_turned, setup);
        let others = [grid(axes[1], false), grid(axes[0], true), grid(axes[1], true)];
        others
            .into_iter()
            .fold(grid(axes[0], false), |best, other| if other.capacity() > best.capacity() { other } else { best })
    }

    fn new(page: Size, axis: Axis, is_folded: bool, piece: Piece, is_turned: bool, setup: &Setup) -> Self {
        let (cell, gap) = (if is_turned { piece.size.turned() } else { piece.size }, setup.gap(piece.outline));
        // Along one side of the page: how many cards go, where they start and how far they reach.
        let along = |page: Length, cell: Length, folds: bool| {
            let room = if folds { (page - gap) / 2.0 - setup.margin } else { page - setup.margin * 2.0 };
            let count = how_many(room, cell, gap);
            let extent = extent(count, cell, gap);
            (count, if folds { (page + gap) / 2.0 } else { (page - extent) / 2.0 }, extent)
        };
        let (columns, x, width) = along(page.width, cell.width, is_folded && axis == Axis::Vertical);
        let (rows, y, height) = along(page.height, cell.height, is_folded && axis == Axis::Horizontal);
        Self { page, axis, is_folded, cell, is_turned, gap, columns, rows, area: Rect { x, y, width, height } }
    }

    /// `count` cards in as few rows as `space` allows, from its top left corner, if they fit there.
    pub fn block(page: Size, space: Rect, piece: Piece, is_turned: bool, count: usize, setup: &Setup) -> Option<Self> {
        let (cell, gap) = (if is_turned { piece.size.turned() } else { piece.size }, setup.gap(piece.outline));
        let across = Some(how_many(space.width, cell.width, gap)).filter(|across| *across > 0)?;
        let rows = Some(count.div_ceil(across)).filter(|rows| *rows <= how_many(space.height, cell.height, gap))?;
        let columns = count.div_ceil(rows);
        let area = Rect { width: extent(columns, cell.width, gap), height: extent(rows, cell.height, gap), ..space };
        Some(Self { page, axis: Axis::Vertical, is_folded: false, cell, is_turned, gap, columns, rows, area })
    }

    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    /// A sheet with the pieces at `indexes`, row by row.
    pub fn sheet(&self, indexes: &[usize], pieces: &[Piece], setup: &Setup) -> Sheet {
        let (free, shared) = (setup.bleed(), setup.bleed().min(self.gap / 2.0));
        let limit = Rect::new(Length::ZERO, Length::ZERO, self.page).grown(-EDGE.min(setup.margin));
        let folds = |axis: Axis| self.is_folded && self.axis == axis;
        let place = |(slot, &piece): (usize, &usize)| {
            let (column, row) = (slot % self.columns, slot / self.columns);
            let x = self.area.x + (self.cell.width + self.gap) * column as f64;
            let trim = Rect::new(x, self.area.y + (self.cell.height + self.gap) * row as f64, self.cell);
            let reach = |has_neighbour: bool| if has_neighbour { shared } else { free };
            let bleed = Rect::from_edges(
                (trim.x - reach(column > 0 || folds(Axis::Vertical))).max(limit.x),
                (trim.y - reach(row > 0 || folds(Axis::Horizontal))).max(limit.y),
                (trim.right() + reach(column + 1 < self.columns && slot + 1 < indexes.len())).min(limit.right()),
                (trim.bottom() + reach(slot + self.columns < indexes.len())).min(limit.bottom()),
            );
            Place { piece, trim, bleed, turns: u8::from(!pieces[piece].size.same(self.cell)) }
        };
        let fronts = indexes.iter().enumerate().map(place).collect();
        Sheet {
            size: self.page,
            fronts,
            axis: self.axis,
            is_folded: self.is_folded,
            capacity: self.capacity(),
            blocks: Vec::new(),
            full_area: self.area,
        }
    }
}
