//! The verdict on a decklist's file, for an organiser who has many.

use serde::Serialize;

use super::problems::Problem;
use super::state::Studio;
use crate::decklists::Referee;
use crate::diag::{Outcome, Report};
use crate::{files, import};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListVerdict {
    /// Empty if the deck has no formats.
    format: String,
    legal: bool,
    copies: u32,
    /// The list as it was read.
    text: String,
    problems: Vec<Problem>,
}

/// `name` is the file's. A format and a slash before it override the format that the list names.
pub fn verdict(studio: &Studio, name: &str, bytes: &[u8], report: &mut Report) -> Outcome<ListVerdict> {
    let (format, name) = name.rsplit_once('/').unwrap_or(("", name));
    let snapshot = studio.current(report)?;
    let project = &snapshot.project;
    let referee = report.require(Referee::new(project, Some(format).filter(|format| !format.is_empty())))?;
    let source = report.require(files::source(name.to_owned(), bytes))?;
    let source = import::as_decklist(&project.deck, source, report)?;
    let ruling = referee.doubting(&snapshot.warnings).check(&source);
    Ok(ListVerdict {
        legal: ruling.is_legal(),
        copies: ruling.zones.iter().map(|zone| zone.copies).sum(),
        text: source.text.clone(),
        problems: Problem::list(&ruling.problems),
        format: ruling.format,
    })
}
