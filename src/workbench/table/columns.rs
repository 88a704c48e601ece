//! Adding a field, changing what it holds, and removing it.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::Holds;
use super::naming::{column_of, from_another_deck};
use crate::deck::{Deck, FieldType, OriginKind, field_name, is_standard};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::edit::table::Editor;
use crate::expr::{Map, Value};
use crate::workbench::cards::Home;
use crate::workbench::misprints::{self, Loaded};
use crate::workbench::trial::Trial;

/// The keys of a declaration that only a number can satisfy.
const FOR_NUMBERS: [&str; 3] = ["min", "max", "counts_as"];

/// The field that `heading` would give, unless the deck has that name already.
pub fn new_field(deck: &Deck, heading: &str) -> Result<String> {
    let field = field_name(heading);
    let refusal = |message: String| Err(Diagnostic::error(Code::BadName, message).hint("choose another name"));
    if !field.contains(char::is_alphanumeric) {
        return Err(Diagnostic::error(Code::BadName, "a field's name needs a letter or digit"));
    }
    if deck.keys.contains(field.as_str()) {
        return refusal(format!("there is already a field `{field}`"));
    }
    if is_standard(&field) || field == "each" {
        return refusal(format!("`{field}` has a meaning of its own in every deck"));
    }
    let is_zone = deck.formats.values().any(|format| format.zones.contains(field.as_str()));
    if is_zone || deck.vars.get(&field).is_some() {
        return refusal(format!("the deck has a {} called `{field}`", if is_zone { "zone" } else { "value" }));
    }
    Ok(field)
}

/// Refuses a field that the deck lacks, or that no deck can be without.
pub fn check_is_own(deck: &Deck, field: &str) -> Result<()> {
    if !deck.keys.contains(field) {
        return Err(Diagnostic::error(Code::Changed, format!("the deck no longer has a field `{field}`")));
    }
    if matches!(field, "name" | "count") {
        return Err(Diagnostic::error(
            Code::Edit,
            format!("every deck has the field `{field}`, so it cannot be changed"),
        ));
    }
    Ok(())
}

impl Trial<'_> {
    pub(super) fn add_field(&mut self, heading: &str, holds: &Holds, report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        let heading = heading.trim();
        let field = report.require(new_field(&deck, heading))?;
        let mut has_column = false;
        if let Ok(home @ Home::Table(sheet)) = Home::of_new_card(&deck) {
            report.require(self.rewrite_home(&deck, home, |source| Editor::new(source, sheet)?.add_column(heading)))?;
            has_column = true;
        }
        if matches!(holds, Holds::Anything) && !has_column {
            report.require(self.set_setting(&["fields".into(), field.as_str().into()], Map::default().into()))?;
        }
        report.require(self.declare_holding(&field, holds))?;
        self.reload_as(&self.expected(), report)?;
        Ok(format!("adding the field {heading}"))
    }

    fn declare_holding(&mut self, field: &str, holds: &Holds) -> Result<()> {
        let was_list = self.project.deck.fields.get(field).is_some_and(|field| field.kind == Some(FieldType::List));
        let (kind, choices) = match holds {
            Holds::Anything => (None, None),
            Holds::Type(kind) | Holds::Numbers(kind, _) => (Some(*kind), None),
            Holds::OneOf(choices) if choices.is_empty() => {
                return Err(Diagnostic::error(Code::Field, "there are no choices").hint("put commas between them"));
            }
            Holds::OneOf(choices) => {
                let choices = choices.iter().map(|choice| Value::typed(choice.trim())).collect();
                (was_list.then_some(FieldType::List), Some(choices))
            }
        };
        if !matches!(kind, Some(FieldType::Integer | FieldType::Number)) {
            for key in FOR_NUMBERS {
                self.declare(field, key, None)?;
            }
        }
        self.declare(field, "type", kind.map(|kind| kind.name().into()))?;
        if let Holds::Numbers(_, stand_ins) = holds {
            self.declare_stand_ins(field, stand_ins)?;
        }
        // A list may have choices too, and they stay.
        if kind != Some(FieldType::List) || choices.is_some() {
            self.declare(field, "one_of", choices)?;
        }
        Ok(())
    }

    fn declare_stand_ins(&mut self, field: &str, typed: &[(String, String)]) -> Result<()> {
        let mut stand_ins = Vec::new();
        for (word, number) in typed {
            let Some(number) = Value::typed(number.trim()).as_number() else {
                let problem = Diagnostic::error(Code::Field, format!("`{word}` has no number to count as"));
                return Err(problem.hint(format!("write it as {word} = 0")));
            };
            stand_ins.push((word.clone(), number));
        }
        let declared = self.project.deck.fields.get(field).map(|field| &field.counts_as[..]).unwrap_or_default();
        if declared == stand_ins {
            return Ok(());
        }
        let mapping: Map = stand_ins.iter().map(|(word, number)| (word.as_str(), Value::Number(*number))).collect();
        self.declare(field, "counts_as", (!stand_ins.is_empty()).then(|| mapping.into()))
    }

    pub(super) fn retype_field(&mut self, field: &str, holds: &Holds, report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        report.require(check_is_own(&deck, field))?;
        if matches!(holds, Holds::Type(kind) | Holds::Numbers(kind, _) if *kind != FieldType::List) {
            // Only a list can be written in brackets, so these become words.
            let mut lists = IndexMap::new();
            for (index, card) in deck.cards.iter().enumerate() {
                let is_a_list = |(name, value): &(&str, Value)| *name == field && matches!(value, Value::List(_));
                if let Some((_, list)) = card.typed_values().find(is_a_list) {
                    lists.insert(index, vec![(field.to_owned(), Value::Text(list.to_text()))]);
                }
            }
            if !lists.is_empty() {
                self.set_values(lists, report)?;
            }
        }
        report.require(self.declare_holding(field, holds))?;
        self.reload_in_place(report)?;
        Ok(format!("the change to what {} holds", deck.label_of(field)))
    }

    /// The column becomes `count`, and keeps its heading in the spreadsheet.
    pub(super) fn count_by(&mut self, field: &str, report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        report.require(check_is_own(&deck, field))?;
        let refusal = |message: &str, hint: &str| Diagnostic::error(Code::Edit, message).hint(hint);
        if deck.cards.iter().any(|card| card.cell(field).is_some() && card.origin.kind != OriginKind::Table) {
            let hint = "copy its values into Copies, in the Table";
            return Err(report.fail(refusal("this field is not a column of a spreadsheet", hint)));
        }
        let heading = deck.spelling(field);
        for (index, sheet) in
            deck.spreadsheets.iter().enumerate().filter(|(_, sheet)| column_of(sheet, field).is_some())
        {
            if column_of(sheet, "count").is_some() {
                let hint = "copy these values into it, in the Table";
                return Err(report.fail(refusal("the spreadsheet has a column of copies already", hint)));
            }
            let mapped = self
                .deck_file()
                .map(|file| file.sheet_entry(index)?.mapping(field)?.value.text().ok().map(str::to_owned));
            let heading = report.require(mapped)?.unwrap_or_else(|| heading.to_owned());
            report.require(self.map_column(index, "count", &heading))?;
            // Templates and rules may know it by its own name.
            report.require(self.map_column(index, field, &heading))?;
        }
        self.reload_in_place(report)?;
        Ok(format!("taking the copies from {}", deck.label_of(field)))
    }

    pub(super) fn remove_field(&mut self, field: &str, report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        report.require(check_is_own(&deck, field))?;
        report.require(self.check_is_unused(field))?;
        for index in 0..deck.spreadsheets.len() {
            report.require(self.remove_column(&deck, index, field))?;
        }
        report.require(self.rekey(field, None))?;
        self.reload_in_place(report)?;
        if self.project.deck.keys.contains(field) {
            return Err(report.fail(from_another_deck(field)));
        }
        self.check_still_draws(report)?;
        Ok(format!("removing the field {}", deck.label_of(field)))
    }

    fn remove_column(&mut self, deck: &Deck, index: usize, field: &str) -> Result<()> {
        let sheet = &deck.spreadsheets[index];
        let Some(column) = column_of(sheet, field) else { return Ok(()) };
        let file = self.deck_file()?;
        let entry = file.sheet_entry(index);
        let mapping = entry.as_ref().and_then(|entry| entry.mapping(field));
        let heading =
            mapping.and_then(|mapping| mapping.value.text().ok()).map_or_else(|| field.to_owned(), field_name);
        if let Some(mapping) = mapping {
            self.rekey_at(&file, &BTreeSet::from([mapping.key_span.range().start]), None)?;
        }
        // The columns of several sheets have the same numbers.
        let is_one_sheet = sheet.sheets_read.len() <= 1;
        let is_shared = is_one_sheet && sheet.columns.iter().any(|(name, at)| *at == column && **name != *field);
        match Home::table(sheet) {
            _ if is_shared && mapping.is_some() => Ok(()),
            Ok(home) if !is_shared => {
                self.rewrite_home(deck, home, |source| Editor::new(source, sheet)?.remove_column(column)).map(drop)
            }
            _ => self.map_column(index, &heading, "none"),
        }
    }

    /// Refuses an edit after which a template would fail, such as for a name that it no longer knows.
    pub(super) fn check_still_draws(&self, report: &mut Report) -> Outcome<()> {
        let before = Loaded { project: &self.before.project, warnings: &self.before.warnings };
        let mut found = Report::default();
        let _ = misprints::check_new(before, Loaded { project: &self.project, warnings: &self.warnings }, &mut found);
        let is_fault = |problem: &Diagnostic| {
            matches!(problem.code, Code::UnknownName | Code::AmbiguousName | Code::ExpressionSyntax | Code::BadSvg)
        };
        let faults: Vec<Diagnostic> =
            found.into_iter().filter(|problem| problem.is_error() && is_fault(problem)).collect();
        if !faults.is_empty() {
            let problem = Diagnostic::error(Code::Edit, "the cards' design still needs this field");
            report.push(problem.hint("take it off the design first"));
        }
        report.check(faults)
    }
}
