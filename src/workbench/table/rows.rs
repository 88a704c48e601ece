//! Changing, adding, removing and moving many cards at once.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::NewCards;
use crate::deck::{Card, Deck, is_standard};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, counted};
use crate::edit::yaml::Operation;
use crate::edit::{CardFields, Place};
use crate::expr::{Map, Value};
use crate::files::Loc;
use crate::workbench::cards::{Change, Home};
use crate::workbench::edit::AddedCard;
use crate::workbench::identity::Stamp;
use crate::workbench::trial::Trial;
use crate::workbench::{CardId, Reader, Seen, Typed};

/// A card that the deck is to have after an edit.
#[derive(Clone, Copy)]
pub struct Expected {
    /// `None` for a new card.
    pub id: Option<CardId>,
    /// What it is to say, unless the edit changes that.
    pub stamp: Option<Stamp>,
}

/// What is to be done in each file, and the index of a card that is there.
struct ByFile<T>(IndexMap<Loc, (usize, Vec<T>)>);

impl<T> ByFile<T> {
    fn new() -> Self {
        Self(IndexMap::new())
    }

    fn add(&mut self, deck: &Deck, index: usize, work: T) -> Result<()> {
        let file = Home::of(deck, &deck.cards[index])?.file(deck);
        self.0.entry(file.clone()).or_insert((index, Vec::new())).1.push(work);
        Ok(())
    }
}

fn start_of(card: &Card) -> usize {
    card.span.range().start
}

/// `Umbrella`, or `3 cards`.
fn name_of<'a>(mut cards: impl ExactSizeIterator<Item = &'a Card>) -> String {
    match (cards.len(), cards.next()) {
        (1, Some(only)) => only.label(),
        (count, _) => counted(count, "card"),
    }
}

fn gone() -> Diagnostic {
    Diagnostic::error(Code::CardChanged, "that card has been removed since it was read")
}

impl Trial<'_> {
    /// The cards as they are now.
    pub(super) fn expected(&self) -> Vec<Expected> {
        let roster = self.identities.roster();
        roster
            .ids
            .iter()
            .zip(&roster.stamps)
            .map(|(id, stamp)| Expected { id: Some(*id), stamp: Some(*stamp) })
            .collect()
    }

    /// Loads the deck, which has to have just these cards.
    pub(super) fn reload_as(&mut self, expected: &[Expected], report: &mut Report) -> Outcome<()> {
        self.load(report)?;
        let deck = &self.project.deck;
        if deck.cards.len() != expected.len() {
            let problem = Diagnostic::error(Code::Edit, "after this change, not every row would be read as one card");
            return Err(report.fail(problem.hint("give each a name or text, or delete its row")));
        }
        let roster = self.identities.assign(deck, expected.iter().map(|card| card.id).collect());
        let is_astray = |index: &usize| expected[*index].stamp.is_some_and(|stamp| stamp != roster.stamps[*index]);
        match (0..expected.len()).find(is_astray).map(|index| &deck.cards[index]) {
            None => Ok(()),
            Some(card) => {
                let problem = Diagnostic::error(Code::Edit, format!("this would change {} too", card.label()));
                Err(report.fail(problem.at(&card.span).hint("make the change in the file itself")))
            }
        }
    }

    /// Loads the deck after a change that leaves each card in its place.
    pub(in crate::workbench) fn reload_in_place(&mut self, report: &mut Report) -> Outcome<()> {
        let expected: Vec<Expected> =
            self.expected().into_iter().map(|card| Expected { stamp: None, ..card }).collect();
        self.reload_as(&expected, report)
    }

    pub(super) fn set_cards(&mut self, cards: &[(Seen, Typed)], report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        let mut reader = Reader::new(&deck);
        let mut changes = IndexMap::new();
        for (seen, typed) in cards {
            changes.insert(report.require(self.find(seen))?, report.require(reader.values(typed))?);
        }
        let indexes: Vec<usize> = changes.keys().copied().collect();
        self.set_values(changes, report)?;
        Ok(format!("the change to {}", name_of(indexes.iter().map(|index| &self.project.deck.cards[*index]))))
    }

    /// Writes values on the cards with these indexes.
    pub(super) fn set_values(
        &mut self,
        changes: IndexMap<usize, Vec<(String, Value)>>,
        report: &mut Report,
    ) -> Outcome<()> {
        let deck = self.project.deck.clone();
        let mut expected = self.expected();
        let mut emptied = FxHashSet::default();
        let mut by_file = ByFile::new();
        for (&index, fields) in &changes {
            expected[index].stamp = None;
            emptied.extend(fields.iter().filter(|(_, value)| value.is_none()).map(|(field, _)| field.as_str()));
            let work = CardFields { at: start_of(&deck.cards[index]), fields: fields.clone() };
            report.require(by_file.add(&deck, index, work))?;
        }
        for (index, cards) in by_file.0.into_values() {
            report.require(self.rewrite_card(Some(index), Change::SetAll(&cards)))?;
        }
        let will_have = |index: usize, field: &str| {
            let change = changes.get(&index).and_then(|fields| fields.iter().find(|(name, _)| name == field));
            change.map_or_else(|| deck.cards[index].cell(field).is_some(), |(_, value)| !value.is_none())
        };
        let is_lost = |field: &str| emptied.contains(field) && !(0..deck.cards.len()).any(|at| will_have(at, field));
        report.require(self.keep_fields(&deck, is_lost))?;
        self.reload_as(&expected, report)
    }

    /// Declares each field that only its values made known, and that `is_lost` with them. An emptied column stays.
    fn keep_fields(&mut self, deck: &Deck, is_lost: impl Fn(&str) -> bool) -> Result<()> {
        for field in deck.keys.iter() {
            let has_column = deck.spreadsheets.iter().flat_map(|sheet| &sheet.columns).any(|(name, _)| name == field);
            let is_known = has_column || is_standard(field) || deck.fields.contains_key(&**field);
            if !is_known && is_lost(field) && deck.cards.iter().any(|card| card.cell(field).is_some()) {
                self.change_setting(&["fields".into(), (**field).into()], &Operation::Set(Map::default().into()))?;
            }
        }
        Ok(())
    }

    pub(super) fn insert_cards(&mut self, new: &NewCards, report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        let mut reader = Reader::new(&deck);
        let cards: Result<Vec<_>> = new.cards.iter().map(|typed| reader.values(typed)).collect();
        let cards = report.require(cards)?;
        let mut expected = self.expected();
        let index = match new.before {
            Some(id) => report.require(expected.iter().position(|card| card.id == Some(id)).ok_or_else(gone))?,
            None => deck.cards.len(),
        };
        let (neighbour, place) = place_for(&deck, index);
        let file = report.require(self.rewrite_card(neighbour, Change::Insert { place, cards: &cards }))?;
        let added = index..index + cards.len();
        expected.splice(index..index, added.clone().map(|_| Expected { id: None, stamp: None }));
        self.reload_as(&expected, report)?;
        let roster = self.identities.roster();
        let cards = &self.project.deck.cards;
        for index in added.clone() {
            self.applied.added.push(AddedCard {
                id: roster.ids[index],
                label: cards[index].label(),
                file: file.clone(),
            });
        }
        Ok(format!("adding {}", name_of(cards[added].iter())))
    }

    pub(super) fn remove_cards(&mut self, cards: &[Seen], report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        let indexes: FxHashSet<usize> = report.require(cards.iter().map(|seen| self.find(seen)).collect())?;
        let mut by_file = ByFile::new();
        for &index in &indexes {
            report.require(by_file.add(&deck, index, start_of(&deck.cards[index])))?;
        }
        let is_kept = |index: &usize| !indexes.contains(index);
        let before = self.expected();
        let expected: Vec<Expected> = (0..before.len()).filter(is_kept).map(|index| before[index]).collect();
        for (index, cards) in by_file.0.into_values() {
            report.require(self.rewrite_card(Some(index), Change::RemoveAll(&cards)))?;
        }
        let is_lost = |field: &str| (0..before.len()).filter(is_kept).all(|at| deck.cards[at].cell(field).is_none());
        report.require(self.keep_fields(&deck, is_lost))?;
        self.reload_as(&expected, report)?;
        Ok(format!("deleting {}", name_of(indexes.iter().map(|index| &deck.cards[*index]))))
    }

    pub(super) fn reorder_cards(&mut self, cards: &[CardId], report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        let before = self.expected();
        let mut indexes: FxHashMap<CardId, usize> = self.identities.roster().ids.iter().copied().zip(0..).collect();
        let moving: Vec<usize> =
            report.require(cards.iter().map(|id| indexes.remove(id).ok_or_else(gone)).collect())?;
        let mut places = moving.clone();
        places.sort_unstable();
        let mut expected = before.clone();
        let mut by_file = ByFile::new();
        for (place, from) in places.into_iter().zip(moving).filter(|(place, from)| place != from) {
            let card = &deck.cards[from];
            report.require(by_file.add(&deck, from, start_of(card)))?;
            let other = &deck.cards[place].origin.file;
            if card.origin.file != *other {
                let message = format!("this would move {} from `{}` to `{other}`", card.label(), card.origin.file);
                let hint = "cards keep to their own file; copy its row and paste it there";
                return Err(report.fail(Diagnostic::error(Code::Edit, message).hint(hint)));
            }
            expected[place] = before[from];
        }
        for (index, cards) in by_file.0.into_values() {
            report.require(self.rewrite_card(Some(index), Change::Reorder(&cards)))?;
        }
        self.reload_as(&expected, report)?;
        Ok("the new order of the cards".into())
    }
}

/// Where cards that are to have `index` are written: the card whose file takes them, and their place in that.
fn place_for(deck: &Deck, index: usize) -> (Option<usize>, Place) {
    let Some(next) = deck.cards.get(index) else { return (None, Place::End) };
    match index.checked_sub(1).map(|above| &deck.cards[above]) {
        Some(above) if Home::of(deck, above).is_ok() => (Some(index - 1), Place::After(start_of(above))),
        _ => (Some(index), Place::Before(start_of(next))),
    }
}
