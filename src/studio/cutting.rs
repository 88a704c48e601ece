//! What a job's sheets have to cut by, for the Print screen to explain.

use serde::Serialize;

use crate::sheet::{Piece, Setup, Sheet, register};

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Cutting {
    /// Whether any cuts have marks in the margin, or lines across the sheet.
    has_marks: bool,
    has_lines: bool,
    /// Whether any piece is cut along an outline of its own.
    has_outlines: bool,
    /// Whether any piece is in parts to join.
    has_parts: bool,
    /// What to tell a cutting machine, if the sheets have its marks.
    machine: Option<String>,
}

impl Cutting {
    pub fn of(sheets: &[Sheet], pieces: &[Piece], setup: &Setup) -> Self {
        let is_by_hand = |sheet: &&Sheet| !setup.register || sheet.tile.is_some();
        let by_hand = || sheets.iter().filter(is_by_hand);
        let has_straight_cuts = by_hand().any(Sheet::has_straight_cuts);
        let mut places = by_hand().flat_map(|sheet| &sheet.fronts);
        Self {
            has_marks: has_straight_cuts && !setup.cut_lines,
            has_lines: has_straight_cuts && setup.cut_lines,
            has_outlines: places.any(|place| !pieces[place.piece].outline.is_rectangle()),
            has_parts: sheets.iter().any(|sheet| sheet.tile.is_some()),
            machine: (by_hand().count() < sheets.len()).then(register::settings),
        }
    }
}
