//! Finds the file that a deck's name or path means.

use std::path::Path;

use indexmap::IndexSet;

use super::table;
use crate::diag::{Code, Diagnostic, Result};
use crate::files::zipped::SEAL;
use crate::files::{Files, Loc};
use crate::host;

/// What a folder's deck file may be called. A new deck takes the first.
pub const DECK_FILES: [&str; 2] = ["deck.yaml", "deck.yml"];

pub fn is_deck_file(name: &str) -> bool {
    DECK_FILES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The deck file in `folder`, if it has one.
fn deck_file(files: &Files, folder: &Loc) -> Option<Loc> {
    DECK_FILES.into_iter().find_map(|name| files.find(&folder.join(name)))
}

/// This looks with a reader of its own, because finding a deck gives no right to read it.
fn deck_at(host: &host::Shared, folder: &Loc) -> Option<Loc> {
    deck_file(&Files::within(host, folder), folder)
}

/// The folders within `parent` that hold a deck, in order of name.
pub fn decks_in(host: &host::Shared, parent: &Loc) -> Vec<Loc> {
    let mut folders = Files::within(host, parent).list(parent);
    folders.retain(|folder| deck_at(host, folder).is_some());
    folders
}

/// The deck called `name` in the first of `parents` that has one. A name in the right letter case comes first.
fn by_name(host: &host::Shared, name: &str, parents: [Loc; 2], except: Option<&Loc>) -> Result<Loc> {
    let files = Files::new(host);
    let excepted = except.map(|file| files.absolute(file));
    let usable = |folder: &Loc| deck_at(host, folder).filter(|file| Some(files.absolute(file)) != excepted);
    let is_plain_name = !name.contains(['/', '\\']) && !name.starts_with('.');
    if is_plain_name && let Some(file) = parents.iter().find_map(|parent| usable(&parent.join(name))) {
        return Ok(file);
    }
    let all: Vec<Loc> = parents.iter().flat_map(|parent| decks_in(host, parent)).collect();
    let in_any_case = all.iter().filter(|folder| folder.name().eq_ignore_ascii_case(name)).find_map(usable);
    in_any_case.ok_or_else(|| {
        let known: IndexSet<_> = all.iter().map(Loc::name).collect();
        Diagnostic::error(Code::MissingDeck, format!("there is no deck `{name}`")).suggest(name, known)
    })
}

/// The file for a `DECK` on the command line: a folder, a file, or a name in `./decks` or built in.
pub fn locate(host: &host::Shared, typed: &Path) -> Result<Loc> {
    let place = Loc::disk(typed);
    let files = Files::within(host, &place);
    let looks_like_a_path = !place.extension().is_empty() || typed.components().count() > 1;
    if looks_like_a_path && files.is_file(&place) {
        return Ok(place);
    }
    if let Some(file) = deck_at(host, &place) {
        return Ok(file);
    }
    let named = by_name(host, &typed.to_string_lossy(), [Loc::disk("decks"), Loc::built_in("decks")], None);
    named.map_err(|problem| match files.list(&place).into_iter().find(table::is_table) {
        Some(table) => Diagnostic::error(Code::MissingDeck, format!("`{place}` has no deck.yaml"))
            .hint(format!("to use a spreadsheet alone, name it: {table}")),
        None => problem,
    })
}

/// The file for a deck that the deck file `from` names, which it may then read: one beside it, or built in.
/// Any other path has to be within reach already.
pub fn named_by(files: &Files, from: &Loc, name: &str) -> Result<Loc> {
    let place = from.folder().join(name);
    let within_reach = if place.is_yaml() { files.find(&place) } else { deck_file(files, &place) };
    if let Some(file) = within_reach {
        return Ok(file);
    }
    let beside = name.trim_start_matches("./").replace('\\', "/");
    let beside = beside.strip_prefix("../").unwrap_or(&beside).trim_end_matches("/deck.yaml").trim_end_matches('/');
    // Joining a path trims it, so what is checked has to be trimmed too.
    let beside = beside.trim();
    if beside.is_empty()
        || beside.contains('/')
        || beside.starts_with('.')
        || beside.ends_with(".yaml")
        || beside.ends_with(".yml")
    {
        return Err(files.missing(&place, Code::MissingDeck, "deck"));
    }
    // A deck that came from someone else brings the decks that it names with it, and is kept from the user's own.
    let is_sealed = files.is_file(&from.folder().join(SEAL));
    let neighbourhood = if is_sealed { from.folder() } else { from.folder().folder() };
    let file =
        by_name(files.host(), beside, [neighbourhood, Loc::built_in("decks")], Some(from)).map_err(|problem| {
            if is_sealed {
                problem.hint("a deck from a zip reads only the decks within its own folder")
            } else {
                problem
            }
        })?;
    files.allow(&file.folder());
    Ok(file)
}
