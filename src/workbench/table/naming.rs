//! Where a deck file names one of its fields.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::deck::yaml::{self, Entry, Kind, Node};
use crate::deck::{Deck, Role, Spreadsheet, field_name, is_card_entry};
use crate::diag::{Code, Diagnostic, Report, Result, Source};
use crate::edit::yaml::{Operation, Step, rekeyed};
use crate::expr::{Map, Value};
use crate::workbench::trial::Trial;

/// The keys of a rule that are expressions.
const RULE_EXPRESSIONS: [&str; 9] = ["where", "per", "require", "sum", "distinct", "min", "max", "exactly", "when"];

/// The deck file with the edits so far. A spreadsheet that stands alone has an empty one.
pub struct DeckFile {
    source: Arc<Source>,
    pub root: Node,
}

/// An expression in the deck file.
pub struct Written<'a> {
    pub path: Vec<Step>,
    pub text: &'a str,
    /// The zones that it can see.
    pub zones: Vec<String>,
}

/// An entry under `cards` that names a spreadsheet.
pub struct SheetEntry<'a> {
    pub path: Vec<Step>,
    pub node: &'a Node,
}

fn pairs<'a>(node: &'a Node, key: &str) -> &'a [Entry] {
    node.entries_under(key).unwrap_or_default()
}

fn entry_for<'a>(entries: &'a [Entry], field: &str) -> Option<&'a Entry> {
    entries.iter().find(|entry| field_name(&entry.key) == field)
}

/// `path`, and then these steps.
pub fn below(path: &[Step], steps: impl IntoIterator<Item = Step>) -> Vec<Step> {
    path.iter().cloned().chain(steps).collect()
}

impl DeckFile {
    pub fn declaration(&self, field: &str) -> Option<&Entry> {
        entry_for(pairs(&self.root, "fields"), field)
    }

    fn entries(&self) -> &[Node] {
        self.root.get("cards").map(Node::items).unwrap_or_default()
    }

    /// Where each key starts that declares `field`, or gives it a value. Those under `columns` are not among them.
    fn keys(&self, field: &str) -> BTreeSet<usize> {
        let mut mappings = vec![pairs(&self.root, "fields")];
        for entry in self.entries() {
            if is_card_entry(entry) {
                mappings.push(entry.entries().unwrap_or_default());
            }
            if !is_card_entry(entry) || entry.has("each") {
                mappings.extend([pairs(entry, "each"), pairs(entry, "defaults")]);
            }
        }
        let found = mappings.into_iter().filter_map(|entries| entry_for(entries, field));
        found.map(|entry| entry.key_span.range().start).collect()
    }

    /// The entry of the deck's spreadsheet with this index.
    pub fn sheet_entry(&self, index: usize) -> Option<SheetEntry<'_>> {
        let names_a_sheet = |entry: &Node| match entry.kind {
            Kind::Scalar(_) => true,
            _ => entry.has("file") && !is_card_entry(entry),
        };
        let (at, node) = self.entries().iter().enumerate().filter(|(_, entry)| names_a_sheet(entry)).nth(index)?;
        Some(SheetEntry { path: vec!["cards".into(), at.into()], node })
    }

    /// The expressions of its computed fields, zones and rules.
    pub fn expressions(&self, deck: &Deck) -> Vec<Written<'_>> {
        let mut found = Vec::new();
        for field in pairs(&self.root, "fields") {
            let path = ["fields".into(), (*field.key).into()];
            add_expressions(&field.value, "from", &path, &[], &mut found);
        }
        for format in pairs(&self.root, "formats") {
            let path = ["formats".into(), (*format.key).into()];
            let read = deck.formats.values().find(|read| read.name == *format.key);
            let zones: Vec<String> = read.iter().flat_map(|read| read.zones.iter()).map(ToString::to_string).collect();
            for zone in pairs(&format.value, "zones") {
                let path = below(&path, ["zones".into(), (*zone.key).into()]);
                add_expressions(&zone.value, "where", &path, &zones, &mut found);
            }
            for (index, rule) in format.value.get("rules").map(Node::items).unwrap_or_default().iter().enumerate() {
                let path = below(&path, ["rules".into(), index.into()]);
                for key in RULE_EXPRESSIONS {
                    add_expressions(rule, key, &path, &zones, &mut found);
                }
            }
        }
        found
    }
}

/// Adds the expression, or the list of them, that `node` has under `key`.
fn add_expressions<'a>(node: &'a Node, key: &str, path: &[Step], zones: &[String], found: &mut Vec<Written<'a>>) {
    for (index, item) in node.get(key).map(Node::items).unwrap_or_default().iter().enumerate() {
        if let Ok(text) = item.text() {
            found.push(Written { path: below(path, [key.into(), index.into()]), text, zones: zones.to_vec() });
        }
    }
}

impl SheetEntry<'_> {
    /// What its `columns` say of `field`.
    pub fn mapping(&self, field: &str) -> Option<&Entry> {
        entry_for(pairs(self.node, "columns"), field)
    }
}

/// The column of a spreadsheet that gives `field`.
pub fn column_of(sheet: &Spreadsheet, field: &str) -> Option<usize> {
    sheet.columns.iter().find(|(name, _)| **name == *field).map(|(_, column)| *column)
}

impl Trial<'_> {
    pub(in crate::workbench) fn deck_file(&mut self) -> Result<DeckFile> {
        let deck = self.project.deck.clone();
        let source = if deck.is_bare() { Source::new(deck.file.to_string(), "") } else { self.text(&deck.file)? };
        let root = yaml::parse(&source, &mut Report::default()).map_err(|_| {
            Diagnostic::error(Code::Changed, format!("`{}` has changed since it was read", deck.file)).hint("try again")
        })?;
        Ok(DeckFile { source, root })
    }

    /// Renames every key of the deck file that is `field`, or with no `to` takes them out.
    pub(super) fn rekey(&mut self, field: &str, to: Option<&str>) -> Result<()> {
        let file = self.deck_file()?;
        self.rekey_at(&file, &file.keys(field), to)
    }

    pub(in crate::workbench) fn rekey_at(
        &mut self,
        file: &DeckFile,
        starts: &BTreeSet<usize>,
        to: Option<&str>,
    ) -> Result<()> {
        if starts.is_empty() {
            return Ok(());
        }
        let text = rekeyed(&file.source, starts, to)?;
        self.is_stale = true;
        self.write_text(&self.project.deck.file.clone(), &text)
    }

    pub(in crate::workbench) fn set_setting(&mut self, path: &[Step], value: Value) -> Result<()> {
        self.change_setting(path, &Operation::Set(value)).map(drop)
    }

    /// Says under `columns` which heading of the spreadsheet with this index gives `field`.
    pub(super) fn map_column(&mut self, sheet: usize, field: &str, heading: &str) -> Result<()> {
        let file = self.deck_file()?;
        let Some(entry) = file.sheet_entry(sheet) else {
            let problem =
                Diagnostic::error(Code::Edit, "this spreadsheet's columns can only be changed in its own program");
            return Err(problem.hint("or start a deck from it, on the first screen"));
        };
        if let Ok(path) = entry.node.text() {
            let columns = Map::from_iter([(field, heading.into())]);
            let keys = Map::from_iter([("file", path.into()), ("columns", columns.into())]);
            return self.set_setting(&entry.path, keys.into());
        }
        self.set_setting(&below(&entry.path, ["columns".into(), field.into()]), heading.into())
    }

    /// Declared fields come first, so this one would pass the others of its role on the card unless they are declared too.
    fn declare_those_before(&mut self, field: &str) -> Result<()> {
        let deck = self.project.deck.clone();
        let Some(role) = deck.roles().of(field).filter(|role| *role != Role::Private) else { return Ok(()) };
        for other in deck.roles().with(role).map(|other| &*other.field).take_while(|other| *other != field) {
            if !deck.fields.contains_key(other) && self.deck_file()?.declaration(other).is_none() {
                self.set_setting(&["fields".into(), other.into()], Map::default().into())?;
            }
        }
        Ok(())
    }

    /// Sets one key of a field's declaration, or with `None` takes it out.
    pub(super) fn declare(&mut self, field: &str, key: &str, value: Option<Value>) -> Result<()> {
        let file = self.deck_file()?;
        let declared = file.declaration(field);
        if declared.is_none() && self.project.deck.fields.contains_key(field) {
            return Err(from_another_deck(field));
        }
        if declared.is_none() && value.is_some() {
            self.declare_those_before(field)?;
        }
        let path = ["fields".into(), declared.map_or(field, |entry| &entry.key).into()];
        match (declared.and_then(|entry| entry.value.text().ok()), value) {
            // `cost: integer` is short for `cost: {type: integer}`.
            (Some(_), Some(value)) if key == "type" => self.set_setting(&path, value),
            (Some(_), None) if key == "type" => self.set_setting(&path, Map::default().into()),
            (Some(kind), Some(value)) => {
                self.set_setting(&path, Map::from_iter([("type", kind.into()), (key, value)]).into())
            }
            (None, Some(value)) => self.set_setting(&below(&path, [key.into()]), value),
            (None, None) if declared.is_some_and(|entry| entry.value.has(key)) => {
                self.change_setting(&below(&path, [key.into()]), &Operation::Remove).map(drop)
            }
            (_, None) => Ok(()),
        }
    }
}

pub fn from_another_deck(field: &str) -> Diagnostic {
    Diagnostic::error(Code::Edit, format!("`{field}` comes from another deck, which this one builds on"))
        .hint("change it there")
}
