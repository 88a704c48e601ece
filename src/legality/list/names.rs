//! From words as a player types them to a card, a near miss, or a kind of card.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::printing;
use crate::deck::format::{CardNames, faces, loosen};
use crate::deck::{Card, Deck};
use crate::diag::nearest;
use crate::expr::Value;

/// The names with the most letter pairs in common that are compared in full, when looking for the nearest.
const SHORTLIST: usize = 48;
/// Searches whose results are kept. Lists from one site repeat the same headings and footers.
const REMEMBERED: usize = 4_096;
/// The bytes in a field's value that can name several kinds of card at once. A longer one is prose.
const LONGEST_TYPE_LINE: usize = 60;
/// Names that are offered for one slip.
const OFFERED: usize = 3;
/// Fewer bytes than this are a part of too many names to mean one.
const SHORTEST_PART: usize = 3;

/// A deck's cards, ready to be looked up.
pub struct Index {
    pub deck: Arc<Deck>,
    pub(super) names: CardNames,
    /// Whether some name starts with `#` or `//`.
    pub(super) has_names_like_comments: bool,
    spellings: OnceLock<Vec<Spelling>>,
    searches: Mutex<FxHashMap<String, Likeness>>,
    kinds: OnceLock<FxHashSet<String>>,
}

/// A loosened name, or one face of it.
struct Spelling {
    text: String,
    pairs: u128,
    card: usize,
}

/// The cards whose names some words are like.
#[derive(Clone, Default)]
pub(super) struct Likeness {
    /// Those that the words could be a slip for, nearest first.
    pub slips: Vec<usize>,
    /// If there are none of those, the ones whose names have the words in them.
    pub holders: Vec<usize>,
    /// Whether some name has them as whole words.
    pub is_part: bool,
}

fn letter_pairs(text: &str) -> u128 {
    text.as_bytes().windows(2).fold(0, |bits, pair| bits | 1 << ((u32::from(pair[0]) * 37 + u32::from(pair[1])) % 127))
}

/// Whether loosened `text` has `words` in it, and not as part of longer words.
fn has_words(text: &str, words: &str) -> bool {
    format!(" {text} ").contains(&format!(" {words} "))
}

pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// The kinds that a value names: itself, and each item if it is a list kept as text, such as `Sentry - Tracer`.
fn kinds_in(value: &str) -> impl Iterator<Item = &str> {
    let items = value.split([';', ',', '/', '.', '—', '–', '|']).flat_map(|item| item.split(" - "));
    std::iter::once(value).chain(items)
}

/// The short texts in a card's fields, other than its name.
fn short_values(card: &Card) -> impl Iterator<Item = &str> {
    let values = card.values.values[1..].iter().flat_map(Value::items);
    values.filter_map(Value::as_str).filter(|text| text.len() <= LONGEST_TYPE_LINE)
}

/// A heading, and the singular of it if it could be a plural.
fn singulars(heading: &str) -> Vec<String> {
    let heading = loosen(heading);
    let endings = [("", ""), ("s", ""), ("es", ""), ("ies", "y")];
    endings.iter().filter_map(|(plural, single)| Some(format!("{}{single}", heading.strip_suffix(plural)?))).collect()
}

impl Index {
    pub fn new(deck: Arc<Deck>) -> Self {
        Self {
            names: CardNames::new(&deck.cards),
            has_names_like_comments: deck.cards.iter().any(|card| is_comment(card.name())),
            deck,
            spellings: OnceLock::new(),
            searches: Mutex::default(),
            kinds: OnceLock::new(),
        }
    }

    /// The card with this name, in any letter case, or else with this `id`.
    pub(super) fn find_strictly(&self, name: &str) -> Option<usize> {
        self.names.variant(name).or_else(|| self.names.strictly(name)).or_else(|| self.names.with_id(name))
    }

    /// The card that a name or an `id` means, allowing for missing accents and the like.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_strictly(name).or_else(|| self.names.find(name))
    }

    /// Every card that `name` covers: all of that name, or the one with that `id`.
    pub fn all_named(&self, name: &str) -> Vec<usize> {
        let Some(card) = self.find(name) else { return Vec::new() };
        match self.names.find(name) {
            Some(first) if self.names.printings(&first).contains(&card) => self.names.printings(&first).to_vec(),
            _ => vec![card],
        }
    }

    /// What a decklist has to say to mean this card: its name, else its `id`, else its name and a value in brackets.
    pub fn spelling(&self, card: usize) -> Option<String> {
        let on_one_line =
            |field| self.deck.cards[card].get(field).to_text().split_whitespace().collect::<Vec<_>>().join(" ");
        let plain = ["name", "id"].into_iter().map(on_one_line).find(|text| self.find_strictly(text) == Some(card));
        plain.or_else(|| Some(format!("{} {}", on_one_line("name"), printing::telling_suffix(self, card)?)))
    }

    /// Up to three names that `typed` could be a slip for, or a part of.
    pub fn nearest(&self, typed: &str) -> Vec<&str> {
        let likeness = self.likeness(typed);
        let mut names: Vec<&str> =
            likeness.slips.iter().chain(&likeness.holders).map(|&card| self.deck.cards[card].name()).collect();
        names.dedup();
        names
    }

    pub(super) fn likeness(&self, typed: &str) -> Likeness {
        let typed = loosen(typed);
        if let Some(known) = self.searches.lock().ok().and_then(|searches| searches.get(&typed).cloned()) {
            return known;
        }
        let likeness = self.search(&typed);
        if let Ok(mut searches) = self.searches.lock()
            && searches.len() < REMEMBERED
        {
            searches.insert(typed, likeness.clone());
        }
        likeness
    }

    fn spellings(&self) -> &[Spelling] {
        self.spellings.get_or_init(|| {
            let mut seen = FxHashSet::default();
            let mut spellings = Vec::with_capacity(self.deck.cards.len());
            for (index, card) in self.deck.cards.iter().enumerate().filter(|(_, card)| seen.insert(card.name())) {
                for text in std::iter::once(card.name()).chain(faces(card.name())).map(loosen) {
                    if !text.is_empty() {
                        spellings.push(Spelling { pairs: letter_pairs(&text), text, card: index });
                    }
                }
            }
            spellings
        })
    }

    fn search(&self, typed: &str) -> Likeness {
        let spellings = self.spellings();
        let wanted = letter_pairs(typed);
        let mut ranked: Vec<(u32, usize)> =
            spellings.iter().map(|spelling| (spelling.pairs ^ wanted).count_ones()).zip(0..).collect();
        if ranked.len() > SHORTLIST {
            ranked.select_nth_unstable(SHORTLIST);
            ranked.truncate(SHORTLIST);
        }
        ranked.sort_unstable();
        let shortlist = || ranked.iter().map(|&(_, at)| &spellings[at]);
        let mut likeness = Likeness::default();
        for near in nearest(typed, shortlist().map(|spelling| spelling.text.as_str())) {
            likeness.slips.extend(shortlist().filter(|spelling| spelling.text == near).map(|spelling| spelling.card));
        }
        likeness.slips.truncate(OFFERED);
        if !likeness.slips.is_empty() || typed.len() < SHORTEST_PART {
            return likeness;
        }
        for spelling in spellings.iter().filter(|name| name.pairs & wanted == wanted && name.text.contains(typed)) {
            likeness.is_part = likeness.is_part || has_words(&spelling.text, typed);
            if likeness.holders.len() < OFFERED {
                likeness.holders.push(spelling.card);
            }
        }
        likeness
    }

    /// Whether `heading` is the value of some card's field or a word of its `type`, or the plural of one.
    pub(super) fn is_kind(&self, heading: &str) -> bool {
        let kinds = self.kinds.get_or_init(|| {
            let values: FxHashSet<&str> = self.deck.cards.iter().flat_map(short_values).collect();
            let types: FxHashSet<&str> = self.deck.cards.iter().filter_map(|card| card.get("type").as_str()).collect();
            let type_words = types.into_iter().flat_map(str::split_whitespace);
            values.into_iter().flat_map(kinds_in).chain(type_words).map(loosen).collect()
        });
        singulars(heading).iter().any(|kind| !kind.is_empty() && kinds.contains(kind))
    }

    /// Whether this card is of the kind that `heading` names.
    pub(super) fn is_of_kind(&self, card: usize, heading: &str) -> bool {
        let wanted = singulars(heading);
        let mut kinds = short_values(&self.deck.cards[card]).flat_map(kinds_in).map(loosen);
        kinds.any(|kind| wanted.iter().any(|wanted| has_words(&kind, wanted)))
    }
}
