//! A zip: of a deck's folder, or of anything else that can be imported.

use std::path::Path;
use std::sync::Arc;

use super::Arrival;
use crate::deck::DECK_FILES;
use crate::diag::{Outcome, Report};
use crate::files::zipped::{self, SEAL, Tree};
use crate::files::{Files, Loc};
use crate::host::{self, Memory};
use crate::starter::NewFolder;

const SEAL_TEXT: &str = "This deck came in a zip. While this file is here, it cannot read the decks beside it.\n";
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
    let mut tree = report.require(unzipped)?;
    if !has_deck_file(&tree)
        && let Some(only) = only_one_at_the_top(&tree, &["yaml", "yml"])
        && let Some(contents) = tree.remove(&only)
    {
        tree.insert(DECK_FILES[0].into(), contents);
    }
    if has_deck_file(&tree) {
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
    let input = only_one_at_the_top(&tree, &SPREADSHEETS).map_or(top.clone(), |only| top.join(only));
    let scratch = Memory::default();
    for (path, contents) in tree {
        scratch.put(top.join(path), contents);
    }
    let scratch: host::Shared = Arc::new(scratch);
    let arrival = import(&scratch, &input, report)?;
    let made = Loc::disk(folder);
    let new = report.require(NewFolder::copy_of(&Files::within(&scratch, &made), &made))?;
    report.require(new.save(&**host, folder))?;
    Ok(arrival)
}

fn has_deck_file(tree: &Tree) -> bool {
    tree.keys().any(|path| DECK_FILES.iter().any(|name| name.eq_ignore_ascii_case(path)))
}

fn only_one_at_the_top(tree: &Tree, endings: &[&str]) -> Option<String> {
    let is_wanted = |path: &&String| !path.contains('/') && endings.contains(&Loc::disk(path).extension().as_str());
    match tree.keys().filter(is_wanted).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}
