//! Edits to the cards that are written in a deck file, where a field may go by several names.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::change::{Action, Change};
use super::layout::Part;
use super::tree::{Pair, Tree};
use super::write::{Item, Models, Writer};
use super::{File, by_hand, plan};
use crate::deck::yaml::{Entry, Kind, Node};
use crate::deck::{canonical, field_name};
use crate::diag::{Code, Diagnostic, Result, Source, Span};
use crate::edit::{CardFields, Fields, Place, scalar};
use crate::expr::Value;
use crate::limits;

/// A deck file with its `cards` found. `at`, in each edit, is the byte where the card starts.
#[derive(Clone)]
pub struct Editor {
    file: File,
    cards: Entry,
}

/// A new deck file. With no `cards`, the settings have to name some.
pub fn document(settings: &Fields, cards: &[Vec<(String, Value)>]) -> String {
    let writer = Writer::for_new_file();
    let settings = settings.iter().map(|(key, value)| Pair { key: key.as_str().into(), value: Tree::of_value(value) });
    let mut text = writer.document(&Tree::map(settings.collect()), None).join("\n") + "\n";
    for (index, card) in cards.iter().enumerate() {
        text.push_str(if index == 0 { "\ncards:\n" } else { "\n" });
        for line in writer.block_item(&Item { key: None, value: card_of(card) }, Models::default()) {
            text.push_str(&format!("  {line}\n"));
        }
    }
    text
}

/// `text` as a YAML value on a line of its own.
pub fn quoted(text: &str) -> String {
    scalar::text(text, false, None)
}

/// A field holds text or a list, so a mapping is written as it prints.
fn field_value(value: &Value) -> Tree {
    match value {
        Value::None => Tree::Null,
        Value::List(items) => Tree::List(items.iter().map(field_value).collect()),
        other => Tree::Text(other.to_text()),
    }
}

fn card_of(fields: &Fields) -> Tree {
    let filled = fields.iter().filter(|(_, value)| !value.is_none());
    Tree::map(filled.map(|(key, value)| Pair { key: key.as_str().into(), value: field_value(value) }).collect())
}

/// The entry of `card` that gives `field`, under its own name or another.
fn entry_for<'a>(card: &'a Node, field: &str) -> Option<&'a Entry> {
    let entries = card.entries().unwrap_or_default();
    let named = entries.iter().find(|entry| field_name(&entry.key) == field);
    named.or_else(|| entries.iter().find(|entry| canonical(&entry.key) == field))
}

/// `fields`, with each name spelt as in `model`.
fn spelt_like(model: Option<&Node>, fields: &Fields) -> Vec<(String, Value)> {
    let mut spelt = Vec::new();
    for (field, value) in fields {
        let is_taken = |key: &str| fields.iter().any(|(other, _)| other != field && *other == field_name(key));
        let key = match model.and_then(|model| entry_for(model, field)) {
            Some(entry) if !is_taken(&entry.key) => entry.key.to_string(),
            _ => field.clone(),
        };
        spelt.push((key, value.clone()));
    }
    spelt
}

impl Editor {
    pub fn new(source: &Arc<Source>) -> Result<Self> {
        Self::of(File::read(source).map_err(|_| by_hand(&source.line_span(1)))?)
    }

    fn of(file: File) -> Result<Self> {
        let cards = entry_for(&file.root, "cards").cloned().ok_or_else(|| by_hand(&file.source.line_span(1)))?;
        Ok(Self { file, cards })
    }

    /// The entries under `cards`, if that is a list or empty.
    pub fn list(&self) -> Option<&[Node]> {
        matches!(self.cards.value.kind, Kind::List(_) | Kind::Null).then(|| self.cards.value.items())
    }

    /// Adds a card at the end, written like the one before it.
    pub fn append(&self, fields: &Fields) -> Result<String> {
        self.insert(Place::End, &[fields.to_vec()])
    }

    /// Adds cards, written like the one before them.
    pub fn insert(&self, place: Place, cards: &[Vec<(String, Value)>]) -> Result<String> {
        let items = self.list().ok_or_else(|| {
            Diagnostic::error(Code::Edit, "`cards` is a single entry, so no card can follow it")
                .at(&self.cards.key_span)
                .hint("make it a list, by starting the entry with `- ` on a line of its own")
        })?;
        let index = match place {
            Place::Before(at) => self.index_at(at)?,
            Place::After(at) => self.index_at(at)? + 1,
            Place::End => items.len(),
        };
        let model = items[..index].iter().rev().chain(&items[index..]).find(|item| matches!(item.kind, Kind::Map(_)));
        let mut new: Vec<Tree> = cards.iter().map(|fields| card_of(&spelt_like(model, fields))).collect();
        // Only one item at a time can end a list, so the last goes in first and the others go before it.
        let last = Vec::from_iter(new.pop());
        Ok(self.clone().with_items(index, last)?.with_items(index, new)?.into_text())
    }

    fn with_items(self, index: usize, new: Vec<Tree>) -> Result<Self> {
        let route = self.route_to_cards()?;
        let mut expected = self.trees();
        let change = |card: &Tree| {
            let action = if expected.is_empty() {
                Action::Replace(Tree::List(vec![card.clone()]))
            } else {
                Action::Insert(index, Item { key: None, value: card.clone() })
            };
            Change { route: route.clone(), action }
        };
        let changes: Vec<Change> = new.iter().map(change).collect();
        expected.splice(index..index, new);
        let place = self.cards.key_span.clone();
        self.changed(&changes, Tree::List(expected), &place)
    }

    pub fn set(&self, at: usize, fields: &Fields) -> Result<String> {
        self.set_all(&[CardFields { at, fields: fields.to_vec() }])
    }

    /// Changes one field of every card at a time, so the file is read once for each field and not for each cell.
    pub fn set_all(&self, cards: &[CardFields]) -> Result<String> {
        let mut waiting = Vec::new();
        for CardFields { at, fields } in cards {
            // Values go in before any come out, so that the card is never empty on the way.
            let filled = fields.iter().filter(|(_, value)| !value.is_none());
            let emptied = fields.iter().filter(|(_, value)| value.is_none());
            waiting.push((self.index_at(*at)?, filled.chain(emptied)));
        }
        let rounds = cards.iter().map(|card| card.fields.len()).max().unwrap_or(0);
        if rounds.saturating_sub(1).saturating_mul(self.file.source.text.len()) > limits::EDIT_WORK {
            return Err(plan::too_much().at(&self.cards.key_span));
        }
        let mut editor = self.clone();
        for _ in 0..rounds {
            let mut trees = editor.trees();
            let mut changes = Vec::new();
            let mut place = editor.cards.key_span.clone();
            for (index, fields) in &mut waiting {
                let Some((field, value)) = fields.next() else { continue };
                if let Some(change) = editor.set_one(*index, field, value, &mut trees[*index])? {
                    changes.push(change);
                    place = editor.cards.value.items()[*index].span.clone();
                }
            }
            let expected = if editor.list().is_some() { Tree::List(trees) } else { trees.remove(0) };
            editor = editor.changed(&changes, expected, &place)?;
        }
        Ok(editor.into_text())
    }

    /// The change that sets one field, if any is needed. `tree` becomes what the card is then to say.
    fn set_one(&self, index: usize, field: &str, value: &Value, tree: &mut Tree) -> Result<Option<Change>> {
        let card = &self.cards.value.items()[index];
        let found = entry_for(card, field);
        let written = found.map(|entry| entry.value.to_value()).unwrap_or_default();
        let stops_being_a_list = matches!(written, Value::List(_)) && matches!(value, Value::Text(_));
        if written.to_string() == value.to_string() && !stops_being_a_list {
            return Ok(None);
        }
        let key = found.map_or(field, |entry| &entry.key);
        let mut route = self.route_to_cards()?;
        if self.list().is_some() {
            route.push(index);
        }
        let part = self.written(&route, &card.span)?;
        let Tree::Map { pairs, .. } = tree else { return Err(by_hand(&card.span)) };
        let action = match part.slot_of(key) {
            Some(slot) if value.is_none() => Action::Remove(slot),
            Some(slot) => {
                route.push(slot);
                Action::Replace(field_value(value))
            }
            // A field that is merged in from another card is overridden, even to empty it.
            None => Action::Insert(part.slots.len(), Item { key: Some(key.to_owned()), value: field_value(value) }),
        };
        match pairs.iter().position(|pair| &*pair.key == key) {
            Some(pair) if matches!(action, Action::Remove(_)) => {
                pairs.remove(pair);
            }
            Some(pair) => pairs[pair].value = field_value(value),
            None => pairs.push(Pair { key: key.into(), value: field_value(value) }),
        }
        Ok(Some(Change { route, action }))
    }

    /// Takes a card out, with the comments inside it. Those above and below it stay.
    pub fn remove(&self, at: usize) -> Result<String> {
        self.remove_all(&[at])
    }

    pub fn remove_all(&self, cards: &[usize]) -> Result<String> {
        let mut indexes = cards.iter().map(|at| self.index_at(*at)).collect::<Result<BTreeSet<usize>>>()?;
        // The last item of a list takes the comma before it, so it goes by itself.
        let Some(last) = indexes.pop_last() else { return Ok(self.clone().into_text()) };
        let last = BTreeSet::from([last - indexes.len()]);
        Ok(self.clone().without(&indexes)?.without(&last)?.into_text())
    }

    fn without(self, indexes: &BTreeSet<usize>) -> Result<Self> {
        let Some(first) = indexes.first() else { return Ok(self) };
        let place = self.cards.value.items()[*first].span.clone();
        let route = self.route_to_cards()?;
        let list = self.written(&route, &place)?.form;
        if !list.is_list() {
            return Err(by_hand(&place));
        }
        let kept = self.trees().into_iter().enumerate().filter(|(index, _)| !indexes.contains(index));
        let cards: Vec<Tree> = kept.map(|(_, card)| card).collect();
        let expected = if cards.is_empty() && list.is_block() { Tree::Null } else { Tree::List(cards) };
        let removal = |index: &usize| Change { route: route.clone(), action: Action::Remove(*index) };
        let changes: Vec<Change> = indexes.iter().map(removal).collect();
        match self.clone().changed(&changes, expected.clone(), &place) {
            // Brackets on lines of their own cannot always be read with nothing between them.
            Err(_) if !expected.has_children() && list.is_flow() => {
                self.changed(&[Change { route, action: Action::Replace(expected.clone()) }], expected, &place)
            }
            changed => changed,
        }
    }

    /// Puts these cards, in this order, in the places that they have between them. Their comments go with them.
    pub fn reorder(&self, cards: &[usize]) -> Result<String> {
        let moving = cards.iter().map(|at| self.index_at(*at)).collect::<Result<Vec<usize>>>()?;
        let mut places = moving.clone();
        places.sort_unstable();
        let trees = self.trees();
        let mut order: Vec<usize> = (0..trees.len()).collect();
        for (place, from) in places.into_iter().zip(moving) {
            order[place] = from;
        }
        let place = &self.cards.key_span;
        let route = self.route_to_cards()?;
        if !self.written(&route, place)?.form.is_list() {
            return Err(by_hand(place));
        }
        let expected = Tree::List(order.iter().map(|from| trees[*from].clone()).collect());
        Ok(self.clone().changed(&[Change { route, action: Action::Reorder(order) }], expected, place)?.into_text())
    }

    fn index_at(&self, at: usize) -> Result<usize> {
        let items = self.cards.value.items();
        let start = |item: &Node| item.span.range().start;
        let found = match items.binary_search_by_key(&at, start) {
            Ok(index) => Some(index),
            // An alias has the place of its anchor, so the items are not always in order.
            Err(_) => items.iter().position(|item| start(item) == at),
        };
        found.ok_or_else(|| by_hand(&self.file.source.span(at..at)))
    }

    fn route_to_cards(&self) -> Result<Vec<usize>> {
        let slot = self.file.layout.slot_of(&self.cards.key).ok_or_else(|| by_hand(&self.cards.key_span))?;
        Ok(vec![slot])
    }

    /// The list or mapping at `route`, unless an alias stands there.
    fn written(&self, route: &[usize], place: &Span) -> Result<&Part> {
        match self.file.layout.descend(route) {
            Some(part) if part.form.is_list() || part.form.is_map() => Ok(part),
            _ => Err(by_hand(place)),
        }
    }

    fn trees(&self) -> Vec<Tree> {
        self.cards.value.items().iter().map(Tree::of_node).collect()
    }

    /// The deck after `changes`, if its cards are then `cards` and its settings are as they were.
    fn changed(self, changes: &[Change], cards: Tree, place: &Span) -> Result<Self> {
        if changes.is_empty() {
            return Ok(self);
        }
        let mut expected = self.file.tree.clone();
        if let Tree::Map { pairs, .. } = &mut expected
            && let Some(pair) = pairs.iter_mut().find(|pair| pair.key == self.cards.key)
        {
            pair.value = cards;
        }
        Self::of(self.file.changed_together(changes, &expected, place)?)
    }

    fn into_text(self) -> String {
        self.file.source.text.clone()
    }
}
