//! A zip: of a deck's folder, or of anything else that can be imported.

use std::path::Path;
use std::sync::Arc;

use super::Arrival;
use crate::deck::{DECK_FILES, is_deck_file};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, counted};
use crate::files::zipped::{self, SEAL, SEAL_TEXT, Tree};
use crate::files::{self, Files, Loc};
use crate::host::{self, Memory};
use crate::starter::NewFolder;
use crate::{decklists, rulebook};

const SPREADSHEETS: [&str; 7] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods", "json"];

/// Imports a file or folder on a host into a folder there.
pub type Importer<'a> = &'a dyn Fn(&host::Shared, &Path, &mut Report) -> Outcome<Arrival>;

/// Unpacks the zip called `name` into `folder`. What is not a deck yet goes through `import`.
pub fn unpack(
    host: &host::Shared,
    name: &str,
    bytes: Vec<u8>,
    folder: &Path,
    import: Importer<'_>,
    report: &mut Report,
) -> Outcome<Arrival> {
    let unzipped = zipped::unzip(name, &bytes, report);
    drop(bytes);
    let tree = report.require(unzipped)?;
    let rooted = rooted_at_its_deck(name, tree, report);
    let tree = report.require(rooted)?;
    if tree.keys().any(|path| is_deck_file(path)) {
        // It is not loaded, because a copy of a deck that has a mistake in it must still open.
        let files = tree.len();
        let mut new = NewFolder::default();
        new.add(SEAL, SEAL_TEXT);
        for (path, contents) in tree {
            new.add(path, contents);
        }
        report.require(new.save(&**host, folder))?;
        return Ok(Arrival::Unpacked { files });
    }

    // The import sees only the zip, so nothing that a file in it names can bring in another from this computer.
    let top = Path::new("/unzipped").join(&*Loc::disk(name).name());
    let mut sheets = at_the_top(&tree, &SPREADSHEETS);
    if sheets.len() > 1 {
        // Other programs leave their settings in JSON files.
        sheets.retain(|path| Loc::disk(path).extension() != "json");
    }
    let input = match &sheets[..] {
        [] => top.clone(),
        [only] => top.join(only),
        several => return Err(report.fail(choice(name, "spreadsheets", several))),
    };
    let companions: Tree =
        tree.iter().filter(|(path, _)| is_companion(path)).map(|(path, bytes)| (path.clone(), bytes.clone())).collect();
    let memory = Arc::new(Memory::default());
    for (path, contents) in tree {
        memory.put(top.join(path), contents);
    }
    let scratch: host::Shared = memory.clone();
    let arrival = import(&scratch, &input, report)?;
    for (path, contents) in companions {
        memory.put(folder.join(path), contents);
    }
    let made = Loc::disk(folder);
    let new = report.require(NewFolder::copy_of(&Files::within(&scratch, &made), &made))?;
    report.require(new.save(&**host, folder))?;
    Ok(arrival)
}

/// Whether a deck has this file beside its spreadsheet.
fn is_companion(path: &str) -> bool {
    path == rulebook::FILE || path.split_once('/').is_some_and(|(folder, _)| folder == decklists::FOLDER)
}

fn at_the_top(tree: &Tree, endings: &[&str]) -> Vec<String> {
    let is_wanted = |path: &&String| !path.contains('/') && endings.contains(&Loc::disk(path).extension().as_str());
    tree.keys().filter(is_wanted).cloned().collect()
}

fn choice(name: &str, what: &str, paths: &[String]) -> Diagnostic {
    let message = format!("`{name}` holds several {what}, such as `{}` and `{}`", paths[0], paths[1]);
    Diagnostic::error(Code::Import, message).hint("unzip it, and open the one that you want")
}

/// The files with the deck's own at the top and called `deck.yaml`, if they hold a deck.
fn rooted_at_its_deck(name: &str, mut tree: Tree, report: &mut Report) -> Result<Tree> {
    let depth = |path: &String| path.matches('/').count();
    let mut decks: Vec<String> = tree.keys().filter(|path| is_deck_file(&Loc::disk(path).name())).cloned().collect();
    let shallowest = decks.iter().map(depth).min();
    if shallowest == Some(0) {
        return Ok(tree);
    }
    let mut others = at_the_top(&tree, &["yaml", "yml"]);
    others.retain(|path| names_cards(&tree[path]));
    decks.retain(|path| Some(depth(path)) == shallowest);
    match (&others[..], &decks[..]) {
        ([], []) => Ok(tree),
        // The deck in a folder below may be only an older one.
        ([], _) if !at_the_top(&tree, &SPREADSHEETS).is_empty() => Ok(tree),
        ([only], _) => {
            let contents = tree.remove(only).unwrap_or_default();
            tree.insert(DECK_FILES[0].into(), contents);
            Ok(tree)
        }
        ([], [only]) => {
            let folder = &only[..=only.rfind('/').unwrap_or_default()];
            let (within, beside): (Tree, Tree) = tree.into_iter().partition(|(path, _)| path.starts_with(folder));
            if let Some(first) = beside.keys().next() {
                let files = counted(beside.len(), "file");
                let message = format!("left out {files} of `{name}` from outside the deck's folder, such as `{first}`");
                report.push(Diagnostic::warning(Code::Import, message));
            }
            Ok(within.into_iter().map(|(path, bytes)| (path[folder.len()..].to_owned(), bytes)).collect())
        }
        ([], several) | (several, _) => Err(choice(name, "decks", several)),
    }
}

/// Whether a YAML file is a deck, and not another program's settings. One with a mistake in it has to count too.
fn names_cards(yaml: &[u8]) -> bool {
    let text = files::decode(yaml).map(|(text, _)| text).unwrap_or_default().to_lowercase();
    ["cards", "extends", "- name:"].iter().any(|key| text.contains(key))
}
