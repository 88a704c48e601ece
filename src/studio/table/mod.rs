//! The Table screen: every card as a row, and the changes that are made there.

pub mod art;
pub mod cells;
pub mod fields;
pub mod kept;
pub mod layout;
pub mod rows;
pub mod sources;

use super::form;
use super::state::Studio;
use crate::diag::{Outcome, Report};
use crate::workbench::{Edit, Snapshot};

/// Applies the edit that `make` gives for the deck as it is now.
fn change<E: Into<Edit>>(
    studio: &Studio,
    report: &mut Report,
    make: impl FnOnce(&Snapshot, &mut Report) -> Outcome<E>,
) -> Outcome<()> {
    report.require(form::check_untranslated(studio))?;
    studio.with_bench(report, |bench, report| {
        let edit = make(&*bench.current(report)?, report)?;
        bench.apply(&edit.into(), report).map(drop)
    })
}
