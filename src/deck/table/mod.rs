//! Spreadsheets, read into headings and rows.

use super::Setting;
use crate::diag::{Diagnostic, Report, Result, Span};
use crate::expr::Value;
use crate::files::{Files, Loc};

pub struct Table {
    pub headings: Vec<Setting>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// One for each heading, or fewer.
    pub cells: Vec<Cell>,
    pub span: Span,
}

pub struct Cell {
    pub value: Value,
    pub span: Span,
}

#[derive(Default)]
pub struct Options<'a> {
    /// The sheet of a workbook.
    pub sheet: Option<Setting>,
    /// Field names that the deck expects among the headings, which help to tell the heading row from a title.
    pub expected: &'a [String],
}

/// Whether the file's name says that it is a spreadsheet.
pub fn is_table(file: &Loc) -> bool {
    file.extension() == "csv"
}

pub fn read(files: &Files, file: &Loc, _options: &Options<'_>, _report: &mut Report) -> Result<Table> {
    let source = files.text(file)?;
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(source.text.as_bytes());
    let mut table = Table { headings: Vec::new(), rows: Vec::new() };
    for record in reader.records() {
        let record = record.map_err(|error| Diagnostic::error("table", error.to_string()))?;
        let span = source.line_span(record.position().map_or(1, |position| position.line() as usize));
        if table.headings.is_empty() {
            table.headings = record.iter().map(|text| Setting { text: text.into(), span: span.clone() }).collect();
        } else {
            let cells =
                record.iter().map(|text| Cell { value: Value::typed(text.trim()), span: span.clone() }).collect();
            table.rows.push(Row { cells, span });
        }
    }
    Ok(table)
}
