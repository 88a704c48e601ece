//! How one card differs from its printed self, and which printed card that is.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::record::Printed;
use crate::deck::{Copies, Purpose};
use crate::files::names_picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    /// It looks different, and its words or numbers changed.
    Reworded,
    /// It looks different, though it says the same.
    Redrawn,
    /// It looks the same, and has more or fewer copies.
    Recounted,
    /// It looks the same, and a field that is not drawn changed.
    Unseen,
    /// It would look the same, if `number` and `total` were as they were.
    Renumbered,
}

#[derive(Clone, Debug, Serialize)]
pub struct FieldChange {
    pub field: String,
    pub old: Option<String>,
    pub new: Option<String>,
}

/// As `diff --json` gives it.
#[derive(Clone, Debug, Serialize)]
pub struct CardChange {
    pub change: ChangeKind,
    pub card: String,
    pub id: Option<String>,
    pub old_copies: u32,
    pub new_copies: u32,
    /// The copies to print, and the printed copies to take out.
    pub print: u32,
    pub take_out: u32,
    pub fields: Vec<FieldChange>,
    /// What the printed card is called.
    #[serde(skip)]
    pub old_card: String,
    /// Its index in the deck, unless it is gone.
    #[serde(skip)]
    pub index: Option<usize>,
}

impl FieldChange {
    /// Whether the card now says something else, and has not just been given another frame, colour or picture.
    fn is_wording(&self) -> bool {
        let is_colour = |hex: &str| matches!(hex.len(), 6 | 8) && hex.chars().all(|c| c.is_ascii_hexdigit());
        let is_look = |text: &String| text.strip_prefix('#').is_some_and(is_colour) || names_picture(text);
        !Purpose::of(&self.field).is_for_show() && !self.old.iter().chain(&self.new).all(is_look)
    }
}

impl CardChange {
    /// The copies that have to be printed for it, if any do.
    pub fn to_print(&self) -> Option<Copies> {
        let card = self.index?;
        (self.print > 0).then_some(Copies { card, count: self.print })
    }

    /// What happened to a card, if anything did. `new` is its index in the deck and how it is now.
    /// `will_do` is whether its printed copies are still good to play with.
    pub fn between(old: Option<&Printed>, new: Option<(usize, &Printed)>, will_do: bool) -> Option<Self> {
        let (index, new) = new.unzip();
        let card = new.or(old)?;
        let old_copies = old.map_or(0, |card| card.copies);
        let new_copies = new.map_or(0, |card| card.copies);
        let fields = old.zip(new).map(|(old, new)| changed_fields(old, new)).unwrap_or_default();
        let change = match (old, new) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ if !will_do && fields.iter().any(FieldChange::is_wording) => ChangeKind::Reworded,
            _ if !will_do => ChangeKind::Redrawn,
            _ if old_copies != new_copies => ChangeKind::Recounted,
            _ if !fields.is_empty() => ChangeKind::Unseen,
            (Some(old), Some(new)) if old.look != new.look => ChangeKind::Renumbered,
            _ => return None,
        };
        let kept = if will_do { old_copies.min(new_copies) } else { 0 };
        Some(Self {
            change,
            card: card.label(),
            id: card.id.clone(),
            old_copies,
            new_copies,
            print: new_copies - kept,
            take_out: old_copies - kept,
            fields,
            old_card: old.unwrap_or(card).label(),
            index,
        })
    }
}

fn changed_fields(old: &Printed, new: &Printed) -> Vec<FieldChange> {
    let names = new.fields.keys().chain(old.fields.keys().filter(|name| !new.fields.contains_key(*name)));
    let change = |name: &String| FieldChange {
        field: name.clone(),
        old: old.fields.get(name).cloned(),
        new: new.fields.get(name).cloned(),
    };
    names.map(change).filter(|change| change.old != change.new).collect()
}

/// For each card now, the index of the printed card that it is: by `id`, else by name. Among cards that share one,
/// those that say the same find each other first, and the rest go in order.
pub fn pair(old: &[Printed], new: &[Printed]) -> Vec<Option<usize>> {
    let mut partners = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for round in ROUNDS {
        let mut waiting: FxHashMap<String, Waiting> = FxHashMap::default();
        for (index, card) in old.iter().enumerate() {
            if !is_taken[index]
                && let Some(key) = round.key(card)
            {
                let waiting = waiting.entry(key).or_default();
                let queue = if card.id.is_some() { &mut waiting.with_id } else { &mut waiting.without_id };
                queue.push_back(index);
            }
        }
        for (partner, card) in partners.iter_mut().zip(new).filter(|(partner, _)| partner.is_none()) {
            let Some(waiting) = round.key(card).and_then(|key| waiting.get_mut(&key)) else { continue };
            *partner = waiting.without_id.pop_front();
            // Two different ids are two different cards, unless they say just the same.
            if partner.is_none() && (round.by_id || round.needs_same_fields || card.id.is_none()) {
                *partner = waiting.with_id.pop_front();
            }
            if let Some(index) = partner {
                is_taken[*index] = true;
            }
        }
    }
    partners
}

/// One way of finding a card's printed self.
struct Round {
    /// Otherwise it goes by name, which also pairs a card that gained or lost its id.
    by_id: bool,
    needs_same_fields: bool,
}

/// The surest way first.
const ROUNDS: [Round; 4] = [
    Round { by_id: true, needs_same_fields: true },
    Round { by_id: true, needs_same_fields: false },
    Round { by_id: false, needs_same_fields: true },
    Round { by_id: false, needs_same_fields: false },
];

impl Round {
    /// What two cards must share to be paired, unless this one has no id to go by.
    fn key(&self, card: &Printed) -> Option<String> {
        let known_by = if self.by_id { card.id.as_ref()? } else { &card.name };
        Some(if self.needs_same_fields { format!("{known_by:?}{:?}", card.fields) } else { known_by.clone() })
    }
}

/// The indexes of the printed cards with one key that have no partner yet, in order.
#[derive(Default)]
struct Waiting {
    with_id: VecDeque<usize>,
    without_id: VecDeque<usize>,
}
