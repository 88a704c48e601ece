//! What the table holds between requests.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use crate::files::Loc;
use crate::studio::problems::Problem;
use crate::studio::shelf::Shelf;

#[derive(Default)]
pub struct Kept {
    /// The answers to the last few changes to cells.
    pub receipts: Shelf<Receipt, 16>,
    pub tray: Tray,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Written {
    /// One for each row of the request.
    pub rows: Vec<WrittenRow>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WrittenRow {
    /// The card's identity, unless nothing of the row was saved.
    pub id: Option<String>,
    /// By field, why a cell was not saved, or what a card that was not saved lacks.
    pub objections: BTreeMap<String, Problem>,
    /// Why none of it was saved, if no one field is the cause.
    pub problem: Option<Problem>,
}

pub struct Receipt {
    pub token: String,
    pub written: Written,
}

/// The pictures that are waiting, oldest first.
#[derive(Default)]
pub struct Tray(Mutex<VecDeque<Arc<Picture>>>);

pub struct Picture {
    pub ticket: String,
    pub named: Loc,
    pub bytes: Vec<u8>,
}

impl Tray {
    pub fn with<T>(&self, work: impl FnOnce(&mut VecDeque<Arc<Picture>>) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
