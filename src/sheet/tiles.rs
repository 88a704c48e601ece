//! A piece that is larger than the paper, in equal parts on several sheets.

use super::{Axis, Duplex, Piece, Place, Setup, Sheet};
use crate::geom::{Length, Rect, Size};

/// How far the picture runs on past each part, for the next part to be glued over.
pub const OVERLAP: Length = Length::mm(5.0);
/// The paper under the overlap that the footer needs.
const FOOTER_ROOM: Length = Length::mm(9.0);
/// Paper that takes less than this each way is not worth joining.
const SMALLEST_PART: Size = Size::mm(30.0, 30.0);

/// The part of a large piece that one sheet has.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// From 0, as the fronts are seen.
    pub row: usize,
    pub column: usize,
    pub rows: usize,
    pub columns: usize,
    /// What is left of the front once it is cut out.
    pub cell: Rect,
}

impl Tile {
    /// What the part in this row and column is called: its row as a letter, then its column as a number.
    pub fn name_at(row: usize, column: usize) -> String {
        let letter = char::from(b'A' + (row % 26) as u8);
        format!("{}{}", letter.to_string().repeat(row / 26 + 1), column + 1)
    }

    pub fn name(&self) -> String {
        Self::name_at(self.row, self.column)
    }
}

/// How pieces of one size are divided.
pub struct Tiling {
    page: Size,
    pub axis: Axis,
    /// The whole piece as it lies on the pages.
    whole: Size,
    /// Whether that is on its side.
    pub is_turned: bool,
    first: Tile,
}

impl Tiling {
    /// The division that needs the fewest sheets, with the piece upright if that needs no more.
    pub fn best(page: Size, piece: Piece, setup: &Setup) -> Option<Self> {
        let mut tilings = Vec::new();
        for is_turned in [false, true] {
            for axis in setup.axes(page) {
                tilings.extend(Self::new(page, axis, piece, is_turned, setup));
            }
        }
        tilings.into_iter().min_by_key(Self::parts)
    }

    fn new(page: Size, axis: Axis, piece: Piece, is_turned: bool, setup: &Setup) -> Option<Self> {
        let mut inked = setup.room(page, axis, Length::ZERO);
        inked.height = inked.height.min(page.height - FOOTER_ROOM - inked.y);
        let room = inked.grown(-OVERLAP);
        if !room.size().fits(SMALLEST_PART) {
            return None;
        }
        let whole = if is_turned { piece.size.turned() } else { piece.size };
        let columns = parts_along(whole.width, room.width);
        let rows = parts_along(whole.height, room.height);
        let size = Size { width: whole.width / columns as f64, height: whole.height / rows as f64 };
        let cell =
            Rect::new(room.x + (room.width - size.width) / 2.0, room.y + (room.height - size.height) / 2.0, size);
        Some(Self { page, axis, whole, is_turned, first: Tile { row: 0, column: 0, rows, columns, cell } })
    }

    pub fn parts(&self) -> usize {
        self.first.rows * self.first.columns
    }

    /// The sheets of the piece with this index, row by row.
    pub fn sheets(&self, index: usize, pieces: &[Piece], setup: &Setup) -> Vec<Sheet> {
        let Tile { rows, columns, cell, .. } = self.first;
        let piece = pieces[index];
        let turns = if piece.size.same(self.whole) { 0 } else { 1 };
        let mut sheets = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                // Most of the piece lies off the page.
                let trim =
                    Rect::new(cell.x - cell.width * column as f64, cell.y - cell.height * row as f64, self.whole);
                let bleed = piece.outline.grown(trim, setup.bleed()).intersection(cell.grown(OVERLAP));
                sheets.push(Sheet {
                    size: self.page,
                    fronts: vec![Place { piece: index, trim, bleed, turns }],
                    axis: self.axis,
                    is_folded: setup.duplex == Duplex::Fold,
                    capacity: 1,
                    tile: Some(Tile { row, column, ..self.first }),
                    blocks: Vec::new(),
                    full_area: cell,
                });
            }
        }
        sheets
    }
}

fn parts_along(whole: Length, room: Length) -> usize {
    let fewest = ((whole / room) as usize).max(1);
    if room.fits(whole / fewest as f64) { fewest } else { fewest + 1 }
}
