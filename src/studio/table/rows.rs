//! Deleting rows, and putting them in another order.

use serde::Deserialize;

use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::studio::known::Known;
use crate::studio::state::{Nothing, Studio};
use crate::workbench::{Seen, Snapshot, TableEdit};

#[derive(Deserialize)]
pub struct Rows {
    cards: Vec<Known>,
}

impl Rows {
    /// Each card as the page last saw it.
    fn seen(&self, snapshot: &Snapshot) -> Result<Vec<Seen>> {
        self.cards.iter().map(|card| seen(card, snapshot)).collect()
    }
}

pub(super) fn seen(card: &Known, snapshot: &Snapshot) -> Result<Seen> {
    let index = card.index(snapshot).ok_or_else(|| {
        Diagnostic::error(Code::CardChanged, "one of these cards is no longer in the deck").hint("look at them again")
    })?;
    Ok(Seen { stamp: card.stamp.clone(), ..snapshot.seen(index) })
}

pub fn delete(studio: &Studio, rows: Rows, report: &mut Report) -> Outcome<Nothing> {
    super::change(studio, report, |snapshot, report| report.require(rows.seen(snapshot)).map(TableEdit::Remove))?;
    Ok(Nothing {})
}

/// The cards, in the order given, take the places that they have between them.
pub fn reorder(studio: &Studio, rows: Rows, report: &mut Report) -> Outcome<Nothing> {
    super::change(studio, report, |snapshot, report| {
        Ok(TableEdit::Reorder(report.require(rows.seen(snapshot))?.into_iter().map(|card| card.id).collect()))
    })?;
    Ok(Nothing {})
}
