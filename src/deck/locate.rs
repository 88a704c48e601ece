//! Finds the file that a deck's name or path means.

use super::table;
use crate::diag::{Diagnostic, Result};
use crate::files::{Files, Loc};

/// The deck file in `folder`, if it has one.
fn deck_file(files: &Files, folder: &Loc) -> Option<Loc> {
    ["deck.yaml", "deck.yml"].into_iter().find_map(|name| files.find(&folder.join(name)))
}

/// A reader for looking into `folder`. Finding a deck gives no right to read it.
fn looking_in(folder: &Loc) -> Files {
    let files = Files::default();
    files.allow(folder);
    files
}

fn deck_at(folder: &Loc) -> Option<Loc> {
    deck_file(&looking_in(folder), folder)
}

/// The folders within `parent` that hold a deck, in order of name.
pub fn decks_in(parent: &Loc) -> Vec<Loc> {
    looking_in(parent).list(parent).into_iter().filter(|folder| deck_at(folder).is_some()).collect()
}

/// The deck called `name` in the first of `parents` that has one.
fn by_name(name: &str, parents: [Loc; 2], except: Option<&Loc>) -> Result<Loc> {
    let all = || parents.iter().flat_map(decks_in);
    let exact = parents
        .iter()
        .map(|parent| parent.join(name))
        .filter(|_| !name.contains(['/', '\\']) && !name.starts_with('.'));
    let any_case = std::iter::once(()).flat_map(|()| all()).filter(|folder| folder.name().eq_ignore_ascii_case(name));
    let mut found = exact.chain(any_case).filter_map(|folder| deck_at(&folder));
    found.find(|file| except.is_none_or(|except| except.absolute() != file.absolute())).ok_or_else(|| {
        let known: indexmap::IndexSet<String> = all().map(|folder| folder.name().into_owned()).collect();
        Diagnostic::error("missing-deck", format!("there is no deck `{name}`")).suggest(name, known)
    })
}

/// The file for a `DECK` on the command line: a folder, a file, or a name in `./decks` or built in.
pub fn locate(typed: &std::path::Path) -> Result<Loc> {
    let place = Loc::disk(typed);
    if looking_in(&place).is_file(&place) && (!place.extension().is_empty() || typed.components().count() > 1) {
        return Ok(place);
    }
    deck_at(&place)
        .map_or_else(|| by_name(&typed.to_string_lossy(), [Loc::disk("decks"), Loc::built_in("decks")], None), Ok)
        .map_err(|problem| {
            let tables: Vec<Loc> = looking_in(&place).list(&place).into_iter().filter(table::is_table).collect();
            match tables.first() {
                Some(table) => Diagnostic::error("missing-deck", format!("`{place}` has no deck.yaml"))
                    .hint(format!("to use a spreadsheet alone, name it: {table}")),
                None => problem,
            }
        })
}

/// The file for a deck that the deck file `from` names, which it may then read: one beside it, or built in.
/// Any other path has to be within reach already.
pub fn named_by(files: &Files, from: &Loc, name: &str) -> Result<Loc> {
    let place = from.folder().join(name);
    let is_yaml = matches!(place.extension().as_str(), "yaml" | "yml");
    if let Some(file) = if is_yaml { files.find(&place) } else { deck_file(files, &place) } {
        return Ok(file);
    }
    let beside = name.trim_start_matches("./").replace('\\', "/");
    let beside = beside.strip_prefix("../").unwrap_or(&beside).trim_end_matches("/deck.yaml").trim_end_matches('/');
    if beside.contains('/') || beside.starts_with('.') || beside.ends_with(".yaml") || beside.ends_with(".yml") {
        return Err(files.missing(&place, "missing-deck", "deck"));
    }
    let file = by_name(beside, [from.folder().folder(), Loc::built_in("decks")], Some(from))?;
    files.allow(&file.folder());
    Ok(file)
}
