//! Starting a deck from a file that was dropped, chosen or pasted, or from a link.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::problems::Problem;
use super::state::Studio;
use super::table::sources;
use crate::deck::{self, DECK_FILES, Spreadsheet, table};
use crate::diag::{Code, Diagnostic, Outcome, Report, Source};
use crate::edit::yaml::{self, Operation, Step};
use crate::expr::{Map, Value};
use crate::files::{self, Files, Loc};
use crate::host::{self, Host, Memory};
use crate::import::{self, Arrival, ImportOptions};
use crate::starter::NewFolder;

/// Spreadsheets that the first screen offers.
const MOST_LISTED: usize = 50;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Brought {
    folder: String,
    cards: usize,
    /// What the import guessed or left out.
    problems: Vec<Problem>,
}

#[derive(Deserialize)]
pub struct Link {
    url: String,
    /// What the deck is to be called.
    name: String,
}

#[derive(Deserialize)]
pub struct Listed {
    /// One of the [`spreadsheets`].
    name: String,
}

/// Makes a deck in a new folder from the file called `name`, and opens it.
pub fn bring(studio: &Studio, name: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<Brought> {
    let file = Loc::disk(name.replace('\\', "/"));
    let folder = free_folder(&*studio.options.host, &file.stem());
    let (new, cards) = import_alone(&file, bytes, &folder, report)?;
    report.require(new.save(&*studio.options.host, &folder))?;
    arrive(studio, &folder, cards, report)
}

/// Makes a deck whose cards stay in the sheet at a link, and opens it.
pub fn from_link(studio: &Studio, Link { url, name }: Link, report: &mut Report) -> Outcome<Brought> {
    let url = url.trim();
    // A link to a file of some kind says so. A sheet is asked for as CSV, which is the tab that the link shows.
    let address = Loc::disk(url.split(['?', '#']).next().unwrap_or_default());
    let ending = if table::is_table(&address) { address.extension() } else { "csv".into() };
    let file = Loc::disk(format!("cards.{ending}"));
    let bytes =
        report.require(sources::download(&Spreadsheet::alone(&file), url, &Files::new(&studio.options.host)))?;
    let folder = free_folder(&*studio.options.host, &name);
    let (mut new, cards) = import_alone(&file, bytes, &folder, report)?;
    let made = Loc::disk(&folder);
    let mut files = Files::built_in();
    new.show_to(&mut files, &made);
    let source = report.require(files.text(&made.join(DECK_FILES[0])))?;
    new.add(DECK_FILES[0], with_link(source, url, name.trim(), report)?);
    report.require(new.save(&*studio.options.host, &folder))?;
    arrive(studio, &folder, cards, report)
}

/// The text of a new deck file, with its name, and with a link for each of its spreadsheets.
fn with_link(mut source: Arc<Source>, url: &str, name: &str, report: &mut Report) -> Outcome<String> {
    let root = deck::yaml::parse(&source, report)?;
    let mut settings: Vec<(Vec<Step>, Value)> = Vec::new();
    match root.get("cards").map(|cards| (cards.text(), cards.items())) {
        Some((Ok(file), _)) => {
            let entry = Map::from_iter([("file", file.into()), ("url", url.into())]);
            settings.push((vec!["cards".into()], Value::from_iter([entry.into()])));
        }
        Some((_, entries)) if entries.iter().all(|entry| !deck::is_card_entry(entry)) => {
            settings.extend((0..entries.len()).map(|at| (vec!["cards".into(), at.into(), "url".into()], url.into())));
        }
        _ => {
            let problem =
                Diagnostic::error(Code::Import, "this link gives another tool's cards, and not a spreadsheet");
            return Err(report.fail(problem.hint("download the file, and drop it here")));
        }
    }
    if !name.is_empty() {
        settings.push((vec!["name".into()], name.into()));
    }
    for (path, value) in settings {
        source = Source::new(&source.name, report.require(yaml::edited(&source, &path, &Operation::Set(value)))?);
    }
    Ok(source.text.clone())
}

/// The spreadsheets in the folder that the studio was started in, unless that is a deck's own.
pub fn spreadsheets(host: &host::Shared) -> Vec<String> {
    let here = Loc::disk(".");
    let files = Files::within(host, &here);
    let is_of_cards = |file: &Loc| {
        // Most text and JSON files hold something else, and an office program keeps a lock beside an open file.
        let is_usual = table::is_table(file) && !matches!(file.extension().as_str(), "txt" | "json");
        is_usual && !file.name().starts_with(['.', '~']) && files.is_file(file)
    };
    if DECK_FILES.iter().any(|name| files.is_file(&here.join(name))) {
        return Vec::new();
    }
    let found = files.list(&here).into_iter().filter(is_of_cards);
    found.take(MOST_LISTED).map(|file| file.name().into_owned()).collect()
}

/// Makes a deck from one of the [`spreadsheets`], with the pictures that it names, and opens it.
pub fn from_folder(studio: &Studio, Listed { name }: Listed, report: &mut Report) -> Outcome<Brought> {
    let host = &studio.options.host;
    if !spreadsheets(host).contains(&name) {
        return Err(report.fail(Diagnostic::error(Code::MissingFile, format!("there is no spreadsheet `{name}`"))));
    }
    let folder = free_folder(&**host, &Loc::disk(&name).stem());
    let cards = import_cards(host, Path::new(&name), &folder, report)?;
    arrive(studio, &folder, cards, report)
}

/// The files of a deck in `folder` that has the cards of `file`, and how many those are.
fn import_alone(file: &Loc, bytes: Vec<u8>, folder: &Path, report: &mut Report) -> Outcome<(NewFolder, usize)> {
    // The import sees only this file, so nothing that the file names can bring in another from this computer.
    let scratch = Memory::default();
    let input = Path::new("dropped.file").join(&*file.name());
    scratch.put(&input, bytes);
    let scratch: host::Shared = Arc::new(scratch);
    let cards = import_cards(&scratch, &input, folder, report)?;
    let made = Loc::disk(folder);
    Ok((report.require(NewFolder::copy_of(&Files::within(&scratch, &made), &made))?, cards))
}

fn import_cards(host: &host::Shared, input: &Path, folder: &Path, report: &mut Report) -> Outcome<usize> {
    match import::import(host, input, folder, &ImportOptions::default(), report)? {
        Arrival::Deck { deck, .. } => Ok(deck.cards.len()),
        Arrival::Unpacked { .. } => {
            let file = report.require(deck::locate(host, folder))?;
            Ok(deck::load(&Files::new(host), &file, &deck::Options::default(), report)?.cards.len())
        }
        Arrival::Decklist { .. } => {
            let message = format!("`{}` is a decklist, and not a set of cards", Loc::disk(input).name());
            Err(report.fail(Diagnostic::error(Code::Import, message).hint("bring the cards first")))
        }
    }
}

fn arrive(studio: &Studio, folder: &Path, cards: usize, report: &mut Report) -> Outcome<Brought> {
    let host = &studio.options.host;
    studio.open(report.require(deck::locate(host, folder))?);
    Ok(Brought { folder: host.absolute(folder).display().to_string(), cards, problems: Problem::list(report) })
}

/// The first of `name`, `name-2` and so on that nothing has.
pub fn free_folder(host: &dyn Host, name: &str) -> PathBuf {
    let stem = files::slug(name).unwrap_or_else(|| "cards".into());
    let mut folder = PathBuf::from(&stem);
    for number in 2.. {
        if host.stamp(&folder).is_none() {
            break;
        }
        folder = format!("{stem}-{number}").into();
    }
    folder
}
