//! What every writer takes and gives.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::MAIN_ZONE;
use crate::deck::{Card, Copies, Deck, Role};
use crate::files::is_device_name;
use crate::markup;

/// The text of each file to write, by its path within the output folder, with `/` between its parts.
pub type Written = IndexMap<String, String>;

/// The most characters of a name that go in a file's name.
const STEM_LENGTH: usize = 60;

pub struct Export<'a> {
    pub deck: &'a Deck,
    /// The indexes of the cards that make up the set.
    pub pool: &'a [usize],
    /// The decklists, or else [`List::whole`].
    pub lists: &'a [List],
}

pub struct List {
    pub name: String,
    pub zones: Vec<Zone>,
}

pub struct Zone {
    pub name: String,
    pub cards: Vec<Copies>,
}

impl List {
    /// A deck's own cards and counts.
    pub fn whole(deck: &Deck) -> Self {
        Self::of_copies(deck, deck.own_copies())
    }

    /// Some of a deck's cards, under its name.
    pub fn of_copies(deck: &Deck, cards: Vec<Copies>) -> Self {
        Self { name: deck.id.clone(), zones: vec![Zone { name: MAIN_ZONE.into(), cards }] }
    }

    /// The cards of every zone.
    pub fn cards(&self) -> impl Iterator<Item = Copies> {
        self.zones.iter().flat_map(|zone| &zone.cards).copied()
    }
}

impl Zone {
    pub fn is_main(&self) -> bool {
        self.name == MAIN_ZONE
    }
}

impl Export<'_> {
    /// The text of the first of `fields` that the card has.
    pub(super) fn first_of(&self, card: &Card, fields: &[&str]) -> String {
        fields.iter().map(|field| self.deck.plain(card, field)).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// The text of the field that is declared to have `role`, else of the first of the `usual` fields, else of the
    /// field whose heading says that it has.
    pub(super) fn in_role(&self, card: &Card, role: Role, usual: &[&str]) -> String {
        let declared = self.deck.roles().with(role).filter(|each| each.is_declared).map(|each| &*each.field);
        let text = self.first_of(card, &declared.chain(usual.iter().copied()).collect::<Vec<_>>());
        if text.is_empty() { self.deck.plain_in_role(card, role) } else { text }
    }

    /// The fields worth showing, other than the name and count.
    pub(super) fn fields(&self) -> impl Iterator<Item = &str> {
        let fields = self.deck.keys.iter().map(|key| &**key);
        fields.filter(|field| self.deck.purpose(field).is_detail() && !self.deck.is_private(field))
    }

    /// A different one-line name for each card, for tools that know a card by its name alone.
    pub fn names(&self) -> Vec<String> {
        let own = |card: &Card| markup::plain(&card.label()).replace(char::is_control, " ").trim().to_owned();
        distinct(self.deck.cards.iter().map(own).collect(), str::to_owned, |name, n| format!("{name} ({n})"))
    }

    /// Each list, with a name for its file that no other has.
    pub(super) fn named_lists(&self) -> impl Iterator<Item = (String, &List)> {
        let stems = self.lists.iter().map(|list| file_stem(&list.name)).collect();
        distinct(stems, str::to_lowercase, |stem, n| format!("{stem}-{n}")).into_iter().zip(self.lists)
    }
}

/// `names`, with a number on each that has the same `key` as an earlier one.
pub fn distinct(names: Vec<String>, key: fn(&str) -> String, numbered: fn(&str, usize) -> String) -> Vec<String> {
    let mut taken: FxHashSet<String> = names.iter().map(|name| key(name)).collect();
    let mut last_numbers: FxHashMap<String, usize> = FxHashMap::default();
    let mut different = Vec::with_capacity(names.len());
    for name in names {
        let number = last_numbers.entry(key(&name)).or_default();
        *number += 1;
        if *number == 1 {
            different.push(name);
            continue;
        }
        while !taken.insert(key(&numbered(&name, *number))) {
            *number += 1;
        }
        different.push(numbered(&name, *number));
    }
    different
}

/// `name` as a file name that every system accepts.
pub fn file_stem(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(STEM_LENGTH).collect();
    if stem.is_empty() || is_device_name(&stem) { format!("{stem}_deck") } else { stem }
}
