//! Another tool's decklist becomes one of ours.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Arrival, Incoming, read_text, unknown};
use crate::deck::{self, Card, DECK_FILES, Deck};
use crate::diag::{Report, Result, Source, counted};
use crate::exchange::{Entry, Zones, cockatrice, distinct, file_stem, lackey, mtgo, note, some_of, xml};
use crate::files::{Files, Loc};
use crate::legality::list::Index;
use crate::starter::NewFolder;
use crate::{host, markup};

/// A list that came with a set of cards.
pub struct Found {
    name: String,
    zones: Zones,
}

/// The list in `source`; `None` if it is some other kind of file.
pub fn read(source: &Arc<Source>) -> Result<Option<Zones>> {
    match xml::root_name(&source.text) {
        Some(cockatrice::LIST_ROOT) => cockatrice::read_list(source).map(Some),
        Some(lackey::LIST_ROOT) => lackey::read_list(source).map(Some),
        Some(mtgo::LIST_ROOT) => mtgo::read_list(source).map(Some),
        _ => Ok(None),
    }
}

/// Saves a list in `folder`. If a deck is there, the list names its cards as that deck knows them.
pub fn save(host: &host::Shared, zones: &Zones, input: &Loc, folder: &Path, report: &mut Report) -> Result<Arrival> {
    let copies = zones.values().flatten().map(|entry| u64::from(entry.copies)).sum();
    if copies == 0 {
        return Err(unknown(input));
    }
    let deck_file = Loc::disk(folder).join(DECK_FILES[0]);
    // Whatever is wrong with that deck is for other commands to say.
    let deck = deck::load(&Files::new(host), &deck_file, &deck::Options::default(), &mut Report::default());
    let speller = deck.ok().map(|deck| Speller::new(Arc::new(deck)));
    let file = path(&file_stem(&input.stem()));
    let mut new = NewFolder::default();
    new.add(&file, text(&file, zones, speller.as_ref(), report));
    new.save(&**host, folder)?;
    Ok(Arrival::Decklist { file, copies })
}

/// Adds the lists that came with `deck` to its folder.
pub fn add_all(lists: &[Found], deck: &Arc<Deck>, new: &mut NewFolder, report: &mut Report) {
    if lists.is_empty() {
        return;
    }
    let speller = Speller::new(deck.clone());
    let stems = lists.iter().map(|list| file_stem(&list.name)).collect();
    for (stem, list) in distinct(stems, str::to_lowercase, |stem, n| format!("{stem}-{n}")).iter().zip(lists) {
        let file = path(stem);
        new.add(&file, text(&file, &list.zones, Some(&speller), report));
    }
}

/// The text of a list that names its cards as `deck` knows them.
pub fn for_deck(file: &str, zones: &Zones, deck: &Arc<Deck>, report: &mut Report) -> String {
    text(file, zones, Some(&Speller::new(deck.clone())), report)
}

fn path(stem: &str) -> String {
    format!("decklists/{stem}.txt")
}

impl Incoming {
    /// Takes the lists in `folder` that have this ending. One that cannot be read does not stop the import.
    pub(super) fn add_lists(&mut self, files: &Files, folder: &Loc, ending: &str, report: &mut Report) {
        for file in files.list(folder).iter().filter(|file| file.extension() == ending) {
            match read_text(files, file).and_then(|source| read(&source)) {
                Ok(Some(zones)) => self.lists.push(Found { name: file.stem().into_owned(), zones }),
                Ok(None) => report.push(note(format!("`{file}` is left out, as it is no decklist that can be read"))),
                Err(problem) => report.push(note(format!("`{file}` is left out: {}", problem.message))),
            }
        }
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn text(file: &str, zones: &Zones, speller: Option<&Speller>, report: &mut Report) -> String {
    let mut sets: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    for entry in zones.values().flatten() {
        sets.entry(&entry.name).or_default().insert(&entry.set);
    }
    let mut strangers = indexmap::IndexSet::new();
    let mut blocks = Vec::new();
    for (zone, entries) in zones {
        let mut lines: IndexMap<String, u64> = IndexMap::new();
        for entry in entries.iter().filter(|entry| entry.copies > 0) {
            let spelling = speller.and_then(|speller| speller.spelling(entry)).unwrap_or_else(|| {
                strangers.insert(entry.name.as_str());
                let needs_set = sets[entry.name.as_str()].len() > 1 && !entry.set.is_empty();
                one_line(&if needs_set { format!("{} ({})", entry.name, entry.set) } else { entry.name.clone() })
            });
            *lines.entry(spelling).or_default() += u64::from(entry.copies);
        }
        if !lines.is_empty() {
            let lines: String = lines.iter().map(|(name, copies)| format!("{copies} {name}\n")).collect();
            blocks.push(format!("{}:\n{lines}", one_line(zone)));
        }
    }
    if speller.is_some() && !strangers.is_empty() {
        let names = Vec::from_iter(strangers);
        let count = counted(names.len(), "card");
        report.push(note(format!("`{file}` names {count} that the deck does not have: {}", some_of(&names))));
    }
    blocks.join("\n")
}

/// Finds the card that another tool's entry means.
struct Speller {
    index: Index,
    /// The cards of each name as it prints, in lower case.
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Speller {
    fn new(deck: Arc<Deck>) -> Self {
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, card) in deck.cards.iter().enumerate() {
            by_name.entry(one_line(&markup::plain(card.name())).to_lowercase()).or_default().push(index);
        }
        Self { index: Index::new(deck), by_name }
    }

    /// What a list of ours says to mean that card.
    fn spelling(&self, entry: &Entry) -> Option<String> {
        let Some(namesakes) = self.by_name.get(&one_line(&entry.name).to_lowercase()) else {
            return self.index.spelling(self.index.find(&entry.name)?);
        };
        let likeness = |card: &Card| {
            let picture = Loc::disk(&*card.get("art").to_text());
            let has_id = !entry.id.is_empty() && *card.get("id").to_text() == entry.id;
            let has_set = card.get("set").to_text().split(", ").any(|set| set.eq_ignore_ascii_case(&entry.set));
            let has_picture = picture.stem().eq_ignore_ascii_case(&file_stem(&entry.picture));
            [has_id, has_set, has_picture]
        };
        // Of equals, `max_by_key` takes the last.
        let best = namesakes.iter().rev().max_by_key(|card| likeness(&self.index.deck.cards[**card]))?;
        self.index.spelling(*best).or_else(|| Some(one_line(&entry.name)))
    }
}
