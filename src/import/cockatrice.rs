//! Cockatrice's card databases, and the pictures that are kept beside them.

use std::sync::Arc;

use indexmap::IndexSet;
use percent_encoding::percent_decode_str;

use super::pictured::{PictureIndex, PicturedCard, child};
use super::{ImportOptions, Incoming, read_text};
use crate::diag::{Report, Result, Source, counted};
use crate::exchange::cockatrice::{self, Card};
use crate::exchange::{check_room, field, note, some_of, xml};
use crate::files::{Files, Loc, names_picture};

/// Where Cockatrice keeps the sets that a player adds, beside its `pics`.
const CUSTOM_SETS: &str = "customsets";
/// What a folder of pictures is called, if not after its set.
const PICTURE_FOLDERS: [&str; 7] = ["pics", "custom", "downloadedpics", "images", "imgs", "img", "cards"];
/// The most bytes of sets' names that a card has room for. A common token is in dozens of sets.
const LONGEST_SETS: usize = 60;

/// The databases in `folder`, or else in its `customsets`.
pub fn databases(files: &Files, folder: &Loc) -> Vec<Arc<Source>> {
    let within = |folder: &Loc| -> Vec<Arc<Source>> {
        let named = files.list(folder).into_iter().filter(|file| file.extension() == "xml");
        let texts = named.filter_map(|file| read_text(files, &file).ok());
        texts.filter(|source| xml::root_name(&source.text) == Some(cockatrice::DATABASE_ROOT)).collect()
    };
    let mut found = within(folder);
    if let Some(custom) = child(files, folder, CUSTOM_SETS) {
        found.extend(within(&custom));
    }
    found
}

/// The pictures near a database in `folder`. Only likely folders are searched, as it may lie among anything.
fn pictures(files: &Files, folder: &Loc, sources: &[Arc<Source>], cards: &[Card]) -> PictureIndex {
    let mut likely: IndexSet<String> = PICTURE_FOLDERS.map(String::from).into();
    likely.extend(cards.iter().flat_map(|card| &card.printings).map(|printing| printing.set.to_lowercase()));
    likely.extend(sources.iter().map(|source| Loc::disk(&source.name).stem().to_lowercase()));
    let mut index = PictureIndex::default();
    index.add_folder(files, folder);
    for inner in files.list(folder) {
        let name = inner.name().to_lowercase();
        // Magic Set Editor puts them in `SET-files`.
        if likely.contains(name.strip_suffix("-files").unwrap_or(&name)) {
            index.add_tree(files, &inner);
        }
    }
    if files.absolute(folder).name().eq_ignore_ascii_case(CUSTOM_SETS) {
        let beside = folder.folder().join("pics");
        files.allow(&beside);
        index.add_tree(files, &beside);
    }
    index
}

fn picture_of(card: &Card, index: &PictureIndex, files: &Files, folder: &Loc) -> Option<Loc> {
    for name in card.picture_names() {
        // The ending keeps a name such as `Mr. Png` whole.
        let name = format!("{name}.jpg");
        let in_own_set = card.printings.iter().find_map(|printing| index.find(&printing.set, &name));
        if let Some(file) = in_own_set.or(index.all(&name).first()) {
            return Some(file.clone());
        }
    }
    card.printings.iter().find_map(|printing| copy_of_link(&printing.picture_url, files, folder))
}

/// The file that a link leads to, if the set is kept with the pictures that it publishes: the end of the link's path
/// is then a path from `folder`.
fn copy_of_link(url: &str, files: &Files, folder: &Loc) -> Option<Loc> {
    const MOST_PARTS: usize = 4;
    let path = percent_decode_str(url.split(['?', '#']).next()?).decode_utf8().ok()?;
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let tails =
        (parts.len().saturating_sub(MOST_PARTS)..parts.len()).map(|start| folder.join(&parts[start..].join("/")));
    tails.filter(|file| names_picture(&file.name())).find(|file| files.is_file(file))
}

impl Incoming {
    /// The cards of the databases in `folder`.
    pub(super) fn cockatrice(
        &mut self,
        files: &Files,
        folder: &Loc,
        sources: &[Arc<Source>],
        options: &ImportOptions,
        report: &mut Report,
    ) -> Result<()> {
        self.kind = "a Cockatrice database";
        let mut cards = Vec::new();
        for source in sources {
            check_room(cards.len())?;
            let database = cockatrice::read(source, report)?;
            if sources.len() == 1 {
                self.imported.name = database.name;
            }
            cards.extend(database.cards);
        }
        for (field, text) in cards.iter().flat_map(|card| &card.fields) {
            if cockatrice::is_for_cockatrice(field) || (field == "set" && text.len() > LONGEST_SETS) {
                self.unprinted.insert(field.clone());
            }
        }
        let index = pictures(files, folder, sources, &cards);
        let fronts: Vec<Option<Loc>> = cards.iter().map(|card| picture_of(card, &index, files, folder)).collect();
        let has_fronts = fronts.iter().any(Option::is_some);
        let mut linked = 0;
        let mut without = Vec::new();
        for (card, _) in cards.iter().zip(&fronts).filter(|(_, front)| front.is_none()) {
            if card.printings.iter().any(|printing| !printing.picture_url.is_empty()) {
                linked += 1;
            } else if has_fronts {
                without.push(field(&card.fields, "name"));
            }
        }
        if linked > 0 {
            let problem = note(format!("left out of {}: the picture, which is only a link", counted(linked, "card")));
            report.push(problem.hint("to print pictures, put them in `pics` beside the set, named after their cards"));
        }
        if !without.is_empty() {
            let count = counted(without.len(), "card");
            report.push(note(format!(
                "found no picture for {count}, so the text is drawn instead: {}",
                some_of(&without)
            )));
        }
        let pictured =
            cards.into_iter().zip(fronts).map(|(card, front)| PicturedCard { fields: card.fields, front, back: None });
        self.add_pictured(files, pictured.collect(), None, options, report);
        Ok(())
    }
}
