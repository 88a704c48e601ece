//! A deck's files as a zip to download, and a deck from such a zip.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::problems::Problem;
use super::state::{Studio, Zip};
use super::{bring, start};
use crate::deck;
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::export;
use crate::files::Loc;
use crate::import::{self, Arrival, ImportOptions};

#[derive(Deserialize)]
pub struct Which {
    /// One of the user's own decks, or else the one that is open.
    name: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Packed {
    /// What it is fetched by.
    id: String,
    name: String,
    /// The deck's file.
    file: String,
    files: usize,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unpacked {
    folder: String,
    /// Whether the zip held a deck, and not cards to make one from.
    #[serde(rename = "wasDeck")]
    was_deck: bool,
    problems: Vec<Problem>,
}

pub fn pack(studio: &Studio, Which { name }: Which, report: &mut Report) -> Outcome<Packed> {
    let file = match name {
        Some(name) => start::own_deck(&studio.options.host, &name),
        None => studio.deck_file().ok_or_else(|| Diagnostic::error(Code::MissingDeck, "no deck is open")),
    };
    let file = report.require(file)?;
    let zipped = export::deck_zip(&studio.options, &file, report);
    let zipped = report.require(zipped)?;
    let packed = Packed {
        id: studio.ticket(),
        name: format!("{}.zip", zipped.name),
        file: studio.options.files().absolute(&file).to_string(),
        files: zipped.files,
        problems: Problem::list(report),
    };
    studio.zips.keep(Arc::new(Zip { ticket: packed.id.clone(), bytes: zipped.bytes }));
    Ok(packed)
}

/// Unpacks the zip called `name` into a new folder, and opens it.
pub fn unpack(studio: &Studio, name: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<Unpacked> {
    let host = &studio.options.host;
    let file = Loc::disk(name.replace('\\', "/"));
    let folder = bring::free_folder(&**host, &file.stem());
    let arrival = import::import_zip(host, &file.name(), bytes, &folder, &ImportOptions::default(), report)?;
    studio.open(report.require(deck::locate(host, &folder))?);
    Ok(Unpacked {
        folder: host.absolute(&folder).display().to_string(),
        was_deck: matches!(arrival, Arrival::Unpacked { .. }),
        problems: Problem::list(report),
    })
}
