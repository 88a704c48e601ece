//! The entries under `cards`, read into rows: inline cards, `each`, tables and other decks' cards.

use std::sync::Arc;

use indexmap::IndexMap;

use super::columns::{self, field_name};
use super::spreadsheet::{FILE_KEYS, Spreadsheet};
use super::table;
use super::yaml::{Entry, Kind, Node};
use super::{Deck, Field, Look, Origin, OriginKind, Purpose};
use crate::diag::{Code, Diagnostic, Report, Result, Span};
use crate::expr::{Keys, Value};
use crate::files::{Files, Loc};
use crate::limits;

pub const DECK_KEYS: [&str; 3] = ["deck", "where", "defaults"];

/// Where `name` is in every deck's keys.
pub const NAME_KEY: u32 = 0;

/// The place of each field's first heading or key.
pub type Headings = IndexMap<Arc<str>, Span>;

/// A card as it was typed, before its fields are checked or computed.
pub struct Row {
    pub cells: Vec<Cell>,
    pub span: Span,
    pub origin: Arc<Origin>,
}

#[derive(Clone)]
pub struct Cell {
    /// An index in the deck's keys.
    pub key: u32,
    pub value: Value,
    pub span: Span,
}

/// Gathers the rows of one deck and the names of their fields.
pub struct Rows<'a> {
    pub files: &'a Files,
    pub file: &'a Loc,
    pub fields: &'a IndexMap<String, Field>,
    pub keys: Keys,
    pub headings: Headings,
    pub rows: Vec<Row>,
    pub spreadsheets: Vec<Spreadsheet>,
}

/// The name of the deck that an entry borrows cards from. A card may have a field called `deck` too.
pub fn borrowed_deck(entry: &Node) -> Option<&Node> {
    entry.get("deck").filter(|_| is_directive(entry, &DECK_KEYS))
}

/// Whether an entry is a card or an `each`, rather than a spreadsheet or another deck.
pub fn is_card_entry(entry: &Node) -> bool {
    matches!(entry.kind, Kind::Map(_)) && !is_directive(entry, &FILE_KEYS) && borrowed_deck(entry).is_none()
}

/// Whether an entry has the first of `keys`, and nothing that only a card would have.
pub fn is_directive(entry: &Node, keys: &[&str]) -> bool {
    let is_card_key = |entry: &Entry| {
        let key = field_name(&entry.key);
        !keys.contains(&key.as_str()) && matches!(key.as_str(), "text" | "each" | "name" | "title")
    };
    entry.has(keys[0]) && !entry.entries().unwrap_or_default().iter().any(is_card_key)
}

impl<'a> Rows<'a> {
    pub fn new(files: &'a Files, file: &'a Loc, fields: &'a IndexMap<String, Field>) -> Self {
        let keys = ["name", "count"].into_iter().chain(fields.keys().map(String::as_str)).map(Arc::from).collect();
        Self { files, file, fields, keys, headings: Headings::new(), rows: Vec::new(), spreadsheets: Vec::new() }
    }

    /// Reads one item of `cards`, other than a `deck` entry.
    pub fn entry(&mut self, entry: &Node, is_whole_list: bool, report: &mut Report) -> Result<()> {
        match &entry.kind {
            Kind::Null => Ok(()),
            Kind::Scalar(text) if is_whole_list || table::is_table(&self.file.folder().join(text)) => {
                self.file_entry(entry, report)
            }
            Kind::Scalar(text) => Err(Diagnostic::error(Code::WrongType, "a card is written as `key: value` pairs")
                .at(&entry.span)
                .hint(format!("write `- name: {text}`"))),
            _ if is_directive(entry, &FILE_KEYS) => self.file_entry(entry, report),
            _ if entry.has("each") => self.each(entry),
            Kind::Map(entries)
                if !entries.is_empty() && entries.iter().all(|entry| matches!(entry.value.kind, Kind::Map(_))) =>
            {
                Err(Diagnostic::error(Code::WrongType, "a card's name is one of its fields, not a key above them")
                    .at(&entries[0].key_span)
                    .hint(format!("write `- name: {}`, with its other fields below", entries[0].key)))
            }
            _ => {
                let cells = self.cells(entry.entries()?.iter())?;
                let origin = match self.rows.last() {
                    Some(last) if last.origin.kind == OriginKind::Inline => last.origin.clone(),
                    _ => origin(OriginKind::Inline, self.file),
                };
                self.push(Row { cells, span: entry.span.clone(), origin })
            }
        }
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        if self.rows.len() >= limits::CARDS || self.rows.len() * self.keys.len() > limits::CELLS {
            return Err(too_many(&row.span));
        }
        self.rows.push(row);
        Ok(())
    }

    fn key(&mut self, name: &str, span: &Span) -> Result<u32> {
        match self.keys.get_index_of(name) {
            Some(index) => Ok(index as u32),
            None if self.keys.len() < limits::FIELDS => Ok(self.keys.insert_full(name.into()).0 as u32),
            None => Err(Diagnostic::limit(format!("a deck has at most {} fields", limits::FIELDS)).at(span)),
        }
    }

    /// The key for each of `names`, with aliases worked out. An empty name has none.
    pub fn keys_for(&mut self, mut names: Vec<String>, spans: &[&Span]) -> Result<Vec<Option<u32>>> {
        columns::resolve_aliases(&mut names, |name| self.fields.get(name).is_some_and(|field| field.from.is_some()));
        let mut keys = Vec::with_capacity(names.len());
        for (name, span) in names.iter().zip(spans) {
            let key = if name.is_empty() { None } else { Some(self.key(name, span)?) };
            if key.is_some() && keys.contains(&key) {
                let problem = Diagnostic::error(Code::RepeatedField, format!("two headings both mean `{name}`"));
                return Err(problem
                    .at(span)
                    .hint("rename one; letter case, spaces and hyphens do not tell them apart"));
            }
            if let Some(key) = key {
                self.headings.entry(self.keys[key as usize].clone()).or_insert_with(|| Span::clone(span));
            }
            keys.push(key);
        }
        Ok(keys)
    }

    fn cells<'e>(&mut self, entries: impl Iterator<Item = &'e Entry>) -> Result<Vec<Cell>> {
        let entries: Vec<&Entry> = entries.collect();
        let is_bracketed = |entry: &&&Entry| {
            matches!(entry.value.kind, Kind::List(_))
                && entry.value.span.text().starts_with('[')
                && Purpose::of(&field_name(&entry.key)) == Purpose::Prose
                && !self.fields.contains_key(&field_name(&entry.key))
        };
        if let Some(entry) = entries.iter().find(is_bracketed) {
            let problem = Diagnostic::error(Code::Yaml, "YAML reads these brackets as a list").at(&entry.value.span);
            return Err(problem.hint("put the text in quotes, or declare the field with `type: list`"));
        }
        let spans: Vec<&Span> = entries.iter().map(|entry| &entry.key_span).collect();
        let keys = self.keys_for(entries.iter().map(|entry| field_name(&entry.key)).collect(), &spans)?;
        let mut cells = Vec::with_capacity(entries.len());
        for (entry, key) in entries.iter().zip(keys) {
            let Some(key) = key else { continue };
            let span = if entry.value.is_null() { &entry.key_span } else { &entry.value.span };
            cells.push(Cell { key, value: entry.value.to_value(), span: span.clone() });
        }
        Ok(cells)
    }

    pub fn defaults(&mut self, entry: &Node) -> Result<Vec<Cell>> {
        self.cells(entry.entries_under("defaults")?.iter())
    }

    /// One card for each combination, with the last field changing fastest.
    fn each(&mut self, entry: &Node) -> Result<()> {
        let is_shared = |entry: &&Entry| !matches!(field_name(&entry.key).as_str(), "each" | "defaults");
        let mut shared = self.cells(entry.entries()?.iter().filter(is_shared))?;
        fill(&mut shared, &self.defaults(entry)?);
        let axes = entry.entries_under("each")?;
        let spans: Vec<&Span> = axes.iter().map(|axis| &axis.key_span).collect();
        let keys = self.keys_for(axes.iter().map(|axis| field_name(&axis.key)).collect(), &spans)?;
        let mut choices: Vec<Vec<Cell>> = Vec::new();
        let mut total = usize::from(!axes.is_empty());
        for (axis, key) in axes.iter().zip(keys) {
            let Some(key) = key else { continue };
            let cells = axis_cells(&axis.value, key)?;
            total = total.saturating_mul(cells.len());
            choices.push(cells);
            if self.rows.len().saturating_add(total) > limits::CARDS {
                return Err(too_many(&axis.key_span));
            }
        }
        if total == 0 {
            return Err(Diagnostic::error(Code::WrongType, "this `each` makes no cards")
                .at(&entry.span)
                .hint("give every field a list, as in `each: {rank: [A, 2, 3]}`"));
        }
        let origin = origin(OriginKind::Each, self.file);
        for combination in 0..total {
            let mut stride = total;
            let mut cells = Vec::with_capacity(choices.len() + shared.len());
            for axis in &choices {
                stride /= axis.len();
                cells.push(axis[combination / stride % axis.len()].clone());
            }
            fill(&mut cells, &shared);
            self.push(Row { cells, span: entry.span.clone(), origin: origin.clone() })?;
        }
        Ok(())
    }

    /// Adds the cards of the deck that `entry` names. What this deck computes is worked out afresh.
    pub fn borrow(&mut self, entry: &Node, other: &Deck, report: &mut Report) -> Result<()> {
        entry.check_keys(&DECK_KEYS, "a `deck` entry", report);
        let chosen = match entry.get("where") {
            Some(condition) => other.select(&condition.expr()?, report).unwrap_or_default(),
            None => (0..other.cards.len()).collect(),
        };
        let defaults = self.defaults(entry)?;
        let keys = other.keys.iter().map(|name| self.key(name, &entry.span)).collect::<Result<Vec<u32>>>()?;
        for (field, heading) in &other.headings {
            self.headings.entry(field.clone()).or_insert_with(|| heading.clone());
        }
        for card in chosen.into_iter().map(|index| &other.cards[index]) {
            let recomputed = |name: &str| {
                card.cell(name).is_none() && self.fields.get(name).is_some_and(|field| field.from.is_some())
            };
            let mut cells = Vec::new();
            for ((name, value), &key) in card.values.iter().zip(&keys) {
                if !value.is_none() && !recomputed(name) {
                    cells.push(Cell { key, value: value.clone(), span: card.span_of(name).clone() });
                }
            }
            fill(&mut cells, &defaults);
            let origin = match self.rows.last() {
                Some(last) if last.origin.kind == OriginKind::OtherDeck && last.origin.file == card.origin.file => {
                    last.origin.clone()
                }
                _ => Arc::new(Origin {
                    kind: OriginKind::OtherDeck,
                    file: card.origin.file.clone(),
                    look: other.look.or(&card.origin.look),
                }),
            };
            self.push(Row { cells, span: card.span.clone(), origin })?;
        }
        Ok(())
    }
}

pub fn origin(kind: OriginKind, file: &Loc) -> Arc<Origin> {
    Arc::new(Origin { kind, file: file.clone(), look: Look::default() })
}

fn too_many(span: &Span) -> Diagnostic {
    Diagnostic::limit(format!("a deck has at most {} cards and {} values", limits::CARDS, limits::CELLS))
        .at(span)
        .hint("split it into several decks")
}

/// Adds each of `defaults` that `cells` lacks.
pub fn fill(cells: &mut Vec<Cell>, defaults: &[Cell]) {
    for default in defaults {
        if cells.iter().all(|cell| cell.key != default.key) {
            cells.push(default.clone());
        }
    }
}

/// The values of one field of an `each`, where `1..10` stands for those ten numbers.
fn axis_cells(node: &Node, key: u32) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for item in node.items() {
        let Some((first, last)) = range_ends(item) else {
            cells.push(Cell { key, value: item.to_value(), span: item.span.clone() });
            continue;
        };
        let steps = last.abs_diff(first);
        if cells.len() + steps as usize > limits::CARDS {
            return Err(too_many(&item.span));
        }
        let step = if last < first { -1.0 } else { 1.0 };
        for index in 0..=steps {
            let value = Value::Number(f64::from(first) + step * f64::from(index));
            cells.push(Cell { key, value, span: item.span.clone() });
        }
    }
    Ok(cells)
}

/// The first and last number of `1..10`. In quotes, that is only text.
fn range_ends(item: &Node) -> Option<(i32, i32)> {
    let text = item.text().ok()?;
    if text != item.span.text() {
        return None;
    }
    let (first, last) = text.split_once("..")?;
    Some((first.parse().ok()?, last.parse().ok()?))
}
