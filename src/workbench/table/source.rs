//! A workbook or a linked sheet, which is changed elsewhere: taking its newer contents, or taking its cards out of it.

use std::sync::Arc;

use indexmap::IndexSet;

use super::naming::below;
use crate::deck::table::delimited::Dialect;
use crate::deck::{Card, Deck, OriginKind, canonical, table};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::edit::yaml::Operation;
use crate::expr::{Map, Value};
use crate::files::{self, Loc};
use crate::project::Project;
use crate::workbench::trial::Trial;

/// The first of `stem.ending`, `stem-2.ending` and so on that the deck's folder lacks.
pub fn free_name(project: &Project, stem: &str, ending: &str) -> String {
    let mut name = format!("{stem}.{ending}");
    for number in 2.. {
        if project.files.find(&project.folder().join(&name)).is_none() {
            break;
        }
        name = format!("{stem}-{number}.{ending}");
    }
    name
}

/// The indexes of the deck's spreadsheets that are `file`. Each sheet of a workbook may have an entry of its own.
fn entries_for(deck: &Deck, file: &Loc) -> Result<Vec<usize>> {
    let found: Vec<usize> = (0..deck.spreadsheets.len()).filter(|at| deck.spreadsheets[*at].file == *file).collect();
    if found.is_empty() {
        return Err(Diagnostic::error(Code::Changed, format!("the deck no longer takes cards from `{file}`")));
    }
    Ok(found)
}

impl Trial<'_> {
    pub(super) fn refresh(&mut self, file: &Loc, bytes: &[u8], report: &mut Report) -> Outcome<String> {
        report.require(entries_for(&self.project.deck, file))?;
        report.require(self.write(file, bytes.to_vec()))?;
        self.is_stale = true;
        Ok(format!("refreshing {}", file.name()))
    }

    pub(super) fn convert(&mut self, file: &Loc, report: &mut Report) -> Outcome<String> {
        let project = self.project.clone();
        let entries = report.require(entries_for(&project.deck, file))?;
        if table::kind(file) == Some(table::Kind::Delimited) {
            report.require(self.unlink(&entries))?;
        } else {
            report.require(self.copy_out(&project, file, &entries))?;
        }
        self.reload_in_place(report)?;
        for (was, card) in project.deck.cards.iter().zip(&self.project.deck.cards) {
            let differs = |field: &&Arc<str>| was.get(field).to_text().trim() != card.get(field).to_text().trim();
            if let Some(field) = project.deck.keys.iter().find(differs) {
                let problem = Diagnostic::error(Code::Edit, format!("`{field}` would not read the same in a CSV file"));
                return Err(report.fail(problem.card(was.label()).hint(format!("go on changing it in `{file}`"))));
            }
        }
        Ok(format!("converting {}", file.name()))
    }

    fn unlink(&mut self, entries: &[usize]) -> Result<()> {
        let deck_file = self.deck_file()?;
        for entry in entries.iter().filter_map(|index| deck_file.sheet_entry(*index)) {
            if entry.node.has("url") {
                self.change_setting(&below(&entry.path, ["url".into()]), &Operation::Remove)?;
            }
        }
        Ok(())
    }

    /// Writes the cards of `file` as CSV, and has the deck read that in its place. The workbook is left where it is.
    fn copy_out(&mut self, project: &Project, file: &Loc, entries: &[usize]) -> Result<()> {
        let deck = &project.deck;
        let deck_file = self.deck_file()?;
        let entries: Vec<_> = entries.iter().filter_map(|index| deck_file.sheet_entry(*index)).collect();
        let Some((first, others)) = entries.split_first() else {
            let problem = Diagnostic::error(Code::Edit, format!("`{file}` is a spreadsheet alone, with no deck file"));
            return Err(problem.hint("start a deck from it on the first screen, and convert that"));
        };
        let is_its = |card: &&Card| card.origin.kind == OriginKind::Table && card.origin.file == *file;
        let cards: Vec<&Card> = deck.cards.iter().filter(is_its).collect();
        let copy = Columns::of(deck, file, &cards);
        // Beside the workbook, so that the paths of pictures start from the same folder.
        let typed = first.node.get("file").unwrap_or(first.node).text()?;
        let name = free_name(project, typed.rsplit_once('.').map_or(typed, |(stem, _)| stem), "csv");
        self.add_file(&name, &files::with_mark(&copy.text(deck, &cards)))?;
        for entry in others.iter().rev() {
            self.change_setting(&entry.path, &Operation::Remove)?;
        }
        let mut entry = Map::from_iter([("file", Value::from(name.as_str()))]);
        if !copy.mapped.values.is_empty() {
            entry.insert("columns", copy.mapped.into());
        }
        let is_path_enough = entry.values.len() == 1;
        self.set_setting(&first.path, if is_path_enough { name.into() } else { entry.into() })?;
        // JSON has lists of its own, which a cell does not.
        for field in copy.fields.iter().filter(|field| !deck.fields.contains_key(**field)) {
            if cards.iter().any(|card| matches!(card.get(field), Value::List(_))) {
                self.declare(field, "type", Some("list".into()))?;
            }
        }
        Ok(())
    }
}

/// The columns of a copy.
struct Columns<'a> {
    fields: Vec<&'a str>,
    /// What has to go under `columns`.
    mapped: Map,
}

impl<'a> Columns<'a> {
    fn of(deck: &'a Deck, file: &Loc, cards: &[&Card]) -> Self {
        let sheets = deck.spreadsheets.iter().filter(|sheet| sheet.file == *file);
        let in_columns = sheets.flat_map(|sheet| &sheet.columns).map(|(field, _)| &**field);
        let by_default = deck.keys.iter().filter(|field| cards.iter().any(|card| card.cell(field).is_some()));
        let all: IndexSet<&str> = in_columns.chain(by_default.map(|field| &**field)).collect();
        let mut copy = Self { fields: Vec::new(), mapped: Map::default() };
        for field in all.iter().copied() {
            // A column such as `Anzahl` gives the copies as well as itself.
            let place = |card: &Card, field: &str| card.cell(field).map(|cell| cell.range());
            let is_twin = |other: &&str| {
                *other != field
                    && cards.iter().any(|card| card.cell(field).is_some())
                    && cards.iter().all(|card| place(card, field) == place(card, other))
            };
            match all.iter().copied().find(is_twin).filter(|_| matches!(field, "count" | "art")) {
                Some(twin) => {
                    copy.mapped.insert(field, twin.into());
                    copy.mapped.insert(twin, twin.into());
                }
                None => copy.fields.push(field),
            }
            // A column such as `Title` must not be taken for the name now, if it was not before.
            let own = canonical(field);
            if own != field && !all.contains(own.as_str()) {
                copy.mapped.insert(&own, "none".into());
            }
        }
        copy
    }

    fn text(&self, deck: &Deck, cards: &[&Card]) -> String {
        let row = |cells: Vec<String>| {
            let cells: Vec<String> = cells.iter().map(|text| Dialect::COMMAS.cell(text, false)).collect();
            cells.join(",") + "\n"
        };
        let mut text = row(self.fields.iter().map(|field| deck.label_of(field)).collect());
        for card in cards {
            let typed: Vec<_> = card.typed().collect();
            let cell = |field: &&str| typed.iter().find(|(name, _)| name == field).map(|(_, text)| text.to_string());
            text += &row(self.fields.iter().map(|field| cell(field).unwrap_or_default()).collect());
        }
        text
    }
}
