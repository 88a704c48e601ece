//! A table's columns become fields, and its rows cards.

use std::sync::Arc;

use super::cards::{Cell, Row, Rows, fill, origin};
use super::columns::{self, canonical, field_name};
use super::spreadsheet::{FILE_KEYS, Spreadsheet, scalar};
use super::table::{self, Sheets, Table, some_of};
use super::yaml::{Entry, Kind, Node};
use super::{FieldType, Origin, OriginKind, copies_column, html};
use crate::diag::{Code, Diagnostic, Hint, Report, Result, Span};
use crate::files::Loc;

const COUNT: &str = "count";
/// What stands for a heading under `columns` to give a field no column.
const NO_COLUMN: &str = "none";

/// Where a field comes from. One with no column is switched off, and no alias may take its place.
struct FieldSource<'a> {
    field: String,
    column: Option<usize>,
    span: &'a Span,
}

impl Rows<'_> {
    pub(super) fn file_entry(&mut self, entry: &Node, report: &mut Report) -> Result<()> {
        if matches!(entry.kind, Kind::Map(_)) {
            entry.check_keys(&FILE_KEYS, "a `file` entry", report);
        }
        let spreadsheet = Spreadsheet::named(self.files, self.file, entry, self.fields.keys().map(String::as_str))?;
        let defaults = self.defaults(entry)?;
        self.spreadsheet(spreadsheet, entry.entries_under("columns")?, &defaults, report)
    }

    /// Adds a file's rows. Each of `renames` gives a field and the heading that it comes from, or `none`.
    pub(super) fn spreadsheet(
        &mut self,
        mut spreadsheet: Spreadsheet,
        renames: &[Entry],
        defaults: &[Cell],
        report: &mut Report,
    ) -> Result<()> {
        let contents = spreadsheet.read(self.files, report)?;
        check_renames(renames, &contents.tables, &spreadsheet.file)?;
        let origin = origin(OriginKind::Table, &spreadsheet.file);
        spreadsheet.sheets_unread = contents.unread;
        for table in contents.tables {
            let mut sources = sources(&table, renames)?;
            // What the deck itself gives the field comes before what the file only implies.
            sources.retain(|source| {
                source.column != table.implied || source.column.is_none() || !self.is_supplied(&source.field, defaults)
            });
            self.find_copies(&table, &mut sources, renames, &spreadsheet, report);
            let spans: Vec<&Span> = sources.iter().map(|source| source.span).collect();
            let keys = self.keys_for(sources.iter().map(|source| source.field.clone()).collect(), &spans)?;
            let mut keys_of = vec![Vec::new(); table.headings.len()];
            for (source, key) in sources.iter().zip(keys) {
                let (Some(column), Some(key)) = (source.column, key) else { continue };
                keys_of[column].push(key);
                spreadsheet.columns.push((self.keys[key as usize].clone(), column));
            }
            let used = table.rows.iter().flat_map(|row| &row.cells).filter(|cell| !keys_of[cell.column].is_empty());
            let with_html: Vec<&table::Cell> = used.filter(|cell| html::find(cell.text()).is_some()).collect();
            if let Some(problem) = html::warning(&with_html) {
                report.push(problem);
            }
            if let Some(sheet) = table.sheet {
                spreadsheet.sheets_read.push(sheet);
            }
            self.add_rows(table.rows, &keys_of, defaults, &origin, report)?;
        }
        self.spreadsheets.push(spreadsheet);
        Ok(())
    }

    /// `keys_of` has the fields that each column gives.
    fn add_rows(
        &mut self,
        rows: Vec<table::Row>,
        keys_of: &[Vec<u32>],
        defaults: &[Cell],
        origin: &Arc<Origin>,
        report: &mut Report,
    ) -> Result<()> {
        self.rows.reserve(rows.len());
        for row in rows {
            let mut cells = Vec::with_capacity(row.cells.len() + defaults.len());
            for cell in &row.cells {
                for &key in &keys_of[cell.column] {
                    if let Some(problem) = self.fault(cell, key) {
                        report.push(problem);
                    }
                    // A sheet that hides its zeros still means no copies by one.
                    if !cell.marks.is_hidden || self.is_a_number(key) {
                        cells.push(Cell { key, value: cell.value.clone(), span: cell.span.clone() });
                    }
                }
            }
            fill(&mut cells, defaults);
            self.push(Row { cells, span: row.span, origin: origin.clone() })?;
        }
        Ok(())
    }

    fn is_a_number(&self, key: u32) -> bool {
        let field = &*self.keys[key as usize];
        let kind = self.fields.get(field).and_then(|field| field.kind);
        field == COUNT || matches!(kind, Some(FieldType::Integer | FieldType::Number))
    }

    fn is_computed(&self, field: &str) -> bool {
        self.fields.get(field).is_some_and(|field| field.from.is_some())
    }

    fn is_supplied(&self, field: &str, defaults: &[Cell]) -> bool {
        let has_default = defaults.iter().any(|cell| &*self.keys[cell.key as usize] == field);
        self.is_computed(field) || (field == "name" && has_default)
    }

    /// Takes a column such as `Anzahl` for the copies where there is no deck file to say so, and else asks about it.
    fn find_copies<'t>(
        &self,
        table: &'t Table,
        sources: &mut Vec<FieldSource<'t>>,
        renames: &[Entry],
        spreadsheet: &Spreadsheet,
        report: &mut Report,
    ) {
        if self.is_computed(COUNT) || sources.iter().any(|source| canonical(&source.field) == COUNT) {
            return;
        }
        let is_under_own_name =
            |source: &&FieldSource<'_>| renames.iter().all(|rename| field_name(&rename.key) != source.field);
        let columns = sources.iter().filter(is_under_own_name).filter_map(|source| source.column);
        let Some(candidate) = copies_column::candidate(table, columns) else { return };
        let heading = &table.headings[candidate.column];
        if candidate.is_sure && spreadsheet.named_at.is_none() {
            sources.push(FieldSource { field: COUNT.into(), column: Some(candidate.column), span: &heading.span });
            return;
        }
        let how_to_map = |mapping: &str| match renames {
            [] => spreadsheet.how_to_add(&format!("columns: {{{mapping}}}")),
            _ => format!("add to its `columns`: {mapping}"),
        };
        let message =
            format!("the column `{}` may be the number of copies, but it is read as an ordinary field", heading.text);
        report.push(
            Diagnostic::warning(Code::TableCopies, message)
                .at(&heading.span)
                .hint(Hint::MapCopies(format!("if it is, {}", how_to_map(&copies_mapping(&heading.text)))))
                .hint(format!("if not, {}", how_to_map(&format!("{COUNT}: {NO_COLUMN}")))),
        );
    }

    /// Warns of the sheets of cards that no entry of the deck reads.
    pub(super) fn name_unread_sheets(&self, report: &mut Report) {
        for spreadsheet in &self.spreadsheets {
            let is_read = |sheet: &&String| {
                self.spreadsheets
                    .iter()
                    .any(|other| other.file == spreadsheet.file && other.sheets_read.contains(sheet))
            };
            let unread: Vec<&String> = spreadsheet.sheets_unread.iter().filter(|sheet| !is_read(sheet)).collect();
            if unread.is_empty() {
                continue;
            }
            let message = format!(
                "`{}` has {} of cards, which {} not read: {}",
                spreadsheet.file,
                if unread.len() == 1 { "what may be another sheet" } else { "what may be other sheets" },
                if unread.len() == 1 { "is" } else { "are" },
                some_of(&unread, |sheet| format!("`{sheet}`")),
            );
            let how_to_read = |sheets: Vec<&String>| {
                let names: Vec<String> = sheets.into_iter().map(|sheet| scalar(sheet)).collect();
                let setting = format!("sheet: [{}]", names.join(", "));
                match spreadsheet.sheets {
                    Sheets::All => format!("write in place of `sheet: all`: {setting}"),
                    _ => spreadsheet.how_to_add(&setting),
                }
            };
            let mut problem = Diagnostic::warning(Code::TableSheet, message)
                .hint(format!("to read more, {}", how_to_read(spreadsheet.sheets_read.iter().chain(unread).collect())))
                .hint(format!("to read no more, {}", how_to_read(spreadsheet.sheets_read.iter().collect())));
            problem.span.clone_from(&spreadsheet.named_at);
            report.push(problem);
        }
    }

    /// A broken formula stops the deck only in a field that is sure to matter: other columns are often workings.
    fn fault(&self, cell: &table::Cell, key: u32) -> Option<Diagnostic> {
        let table::Fault { message, hint } = cell.fault()?;
        let field = &*self.keys[key as usize];
        let matters = table::is_common(field) || self.fields.contains_key(field);
        let problem = if matters { Diagnostic::error } else { Diagnostic::warning };
        Some(problem(Code::TableFormula, format!("{field}: {message}")).at(&cell.span).hint(hint))
    }
}

/// What goes under `columns` for `heading` to give the copies and stay a field.
fn copies_mapping(heading: &str) -> String {
    format!("{COUNT}: {}, {}: {}", scalar(heading), scalar(&field_name(heading)), scalar(heading))
}

/// The heading that an entry of `columns` names.
fn wanted(rename: &Entry) -> Result<&str> {
    if rename.value.is_null() { Ok(NO_COLUMN) } else { rename.value.text() }
}

/// Refuses a heading under `columns` that none of a file's tables has.
fn check_renames(renames: &[Entry], tables: &[Table], file: &Loc) -> Result<()> {
    for rename in renames {
        let wanted = wanted(rename)?;
        let is_there = tables.iter().flat_map(Table::fields).any(|field| field == field_name(wanted));
        if !is_there && !wanted.eq_ignore_ascii_case(NO_COLUMN) {
            let known = tables.iter().flat_map(|table| &table.headings).map(|heading| &heading.text);
            let problem = Diagnostic::error(Code::UnknownColumn, format!("`{file}` has no column `{wanted}`"));
            return Err(problem.at(&rename.value.span).suggest(wanted, known.filter(|text| !text.is_empty())));
        }
    }
    Ok(())
}

fn sources<'a>(table: &'a Table, renames: &'a [Entry]) -> Result<Vec<FieldSource<'a>>> {
    let fields: Vec<String> = table.fields().collect();
    let mut sources = Vec::new();
    for rename in renames {
        let wanted = wanted(rename)?;
        let column = fields.iter().position(|field| *field == field_name(wanted));
        // A heading that only another sheet has says nothing about this one.
        if column.is_some() || wanted.eq_ignore_ascii_case(NO_COLUMN) {
            sources.push(FieldSource { field: field_name(&rename.key), column, span: &rename.key_span });
        }
    }
    let renamed = sources.len();
    for (column, (field, heading)) in fields.into_iter().zip(&table.headings).enumerate() {
        if sources[..renamed].iter().all(|source| source.field != field && source.column != Some(column)) {
            sources.push(FieldSource { field, column: Some(column), span: &heading.span });
        }
    }
    sources.retain(|source| source.column.is_some() || columns::is_own_name(&source.field));
    sources.sort_by_key(|source| source.column);
    Ok(sources)
}
