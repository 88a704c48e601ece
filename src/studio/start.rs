//! Choosing a deck: one that is here, a built-in one, a copy of that, or a new one.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::state::{Nothing, Studio};
use super::view::UPLOAD_BYTES;
use crate::deck::{self, DECK_FILES};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::files::{self, Loc};
use crate::host;
use crate::project::built_in_decks;
use crate::starter::{self, STARTERS};

#[derive(Deserialize)]
pub struct Start {
    name: String,
    /// A starter, or a built-in deck to copy.
    from: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    name: String,
    built_in: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    starters: Vec<&'static str>,
    built_in: Vec<String>,
    own: Vec<String>,
    spreadsheets: Vec<String>,
    /// Whether this studio can download a sheet.
    takes_links: bool,
    /// Where a new deck's folder would be made.
    folder: String,
    upload_bytes: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Started {
    folder: String,
}

/// The decks in the folder that the studio was started in, and in its `decks`.
fn own_decks(host: &host::Shared) -> Vec<String> {
    let folders = [".", "decks"].into_iter().flat_map(|parent| deck::decks_in(host, &Loc::disk(parent)));
    folders.map(|folder| folder.to_string()).collect()
}

/// The file of one of [`own_decks`].
pub fn own_deck(host: &host::Shared, name: &str) -> Result<Loc> {
    if own_decks(host).iter().any(|own| own == name) {
        deck::locate(host, Path::new(name))
    } else {
        Err(no_such_deck(name))
    }
}

pub fn choices(studio: &Studio, _: Nothing, _: &mut Report) -> Outcome<Choices> {
    let host = &studio.options.host;
    Ok(Choices {
        starters: STARTERS.to_vec(),
        built_in: built_in_decks(),
        own: own_decks(host),
        spreadsheets: super::bring::spreadsheets(host),
        takes_links: cfg!(any(feature = "pull", feature = "browser")),
        folder: host.working_folder().display().to_string(),
        upload_bytes: UPLOAD_BYTES,
    })
}

/// Opens one of the [`choices`]. The page cannot name any other.
pub fn open(studio: &Studio, Choice { name, built_in }: Choice, report: &mut Report) -> Outcome<Nothing> {
    let host = &studio.options.host;
    let file = if built_in && built_in_decks().contains(&name) {
        Ok(Loc::built_in("decks").join(&name).join(DECK_FILES[0]))
    } else if !built_in {
        own_deck(host, &name)
    } else {
        Err(no_such_deck(&name))
    };
    studio.open(report.require(file)?);
    Ok(Nothing {})
}

/// Makes a deck in a new folder, and opens it.
pub fn start(studio: &Studio, start: Start, report: &mut Report) -> Outcome<Started> {
    let host = &studio.options.host;
    let Some(name) = files::slug(&start.name) else {
        return Err(report.fail(Diagnostic::error(Code::BadName, "a deck's name needs a letter or digit")));
    };
    let folder = Path::new(&name);
    report.require(make(host, folder, &start))?;
    studio.open(report.require(deck::locate(host, folder))?);
    Ok(Started { folder: host.absolute(folder).display().to_string() })
}

fn make(host: &host::Shared, folder: &Path, Start { name, from }: &Start) -> Result<()> {
    if host.stamp(folder).is_some() {
        let problem = Diagnostic::error(Code::Exists, format!("`{}` is already there", folder.display()));
        return Err(problem.hint("choose another name"));
    }
    let new = if STARTERS.contains(&from.as_str()) {
        starter::from_starter(from, name.trim())?
    } else if built_in_decks().iter().any(|game| game == from) {
        starter::renamed_copy_of(from, name.trim())?
    } else {
        return Err(no_such_deck(from));
    };
    new.save(&**host, folder)
}

fn no_such_deck(name: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingDeck, format!("there is no deck `{name}`"))
}
