//! Edits to CSV and TSV. Only the cells that change are rewritten.

use std::ops::Range;
use std::sync::Arc;

use super::{CardFields, Fields, Place, Splice, line_ending, next_line, with_splices};
use crate::deck::table::delimited::Dialect;
use crate::deck::table::{self, Table};
use crate::deck::{Spreadsheet, field_name};
use crate::diag::{Code, Diagnostic, Report, Result, Source};
use crate::expr::Value;

/// A table as it is written. `at`, in each edit, is the byte where a card's row starts.
pub struct Editor<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    spreadsheet: &'a Spreadsheet,
    dialect: Dialect,
    table: Table,
    /// Whether the file quotes every cell, as its headings show.
    quotes_all: bool,
}

/// The row of headings, which gains a column for each field that has none.
struct Headings {
    /// Exactly as written.
    cells: Vec<String>,
    added: Vec<(String, usize)>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a Arc<Source>, spreadsheet: &'a Spreadsheet) -> Result<Self> {
        let table = table::read_delimited(source, &spreadsheet.expected, &mut Report::default())?;
        let dialect = Dialect::of(source, &spreadsheet.expected);
        let quotes_all = dialect.fields(&source.text, table.heading_span.range().start).iter().all(|cell| cell.quoted);
        Ok(Self { source, text: &source.text, spreadsheet, dialect, table, quotes_all })
    }

    /// Adds a row below the last card.
    pub fn append(&self, fields: &Fields) -> Result<String> {
        self.insert(Place::End, &[fields.to_vec()])
    }

    pub fn insert(&self, place: Place, cards: &[Vec<(String, Value)>]) -> Result<String> {
        let end = match place {
            Place::After(at) => self.row(at)?.end,
            // A row ends before its line ending, and the new ones each start with one.
            Place::Before(at) => self.text[..self.row(at)?.start].trim_end_matches(['\r', '\n']).len(),
            Place::End => self.table.rows.last().map_or(&self.table.heading_span, |row| &row.span).range().end,
        };
        let mut headings = self.headings();
        let mut rows = String::new();
        for fields in cards {
            let empty = vec![String::new(); headings.cells.len()];
            rows.push_str(line_ending(self.text));
            rows.push_str(&self.filled(empty, fields, &mut headings)?);
        }
        self.checked(vec![self.rewritten(&headings), Splice::insert(end, rows)])
    }

    pub fn set(&self, at: usize, fields: &Fields) -> Result<String> {
        self.set_all(&[CardFields { at, fields: fields.to_vec() }])
    }

    pub fn set_all(&self, cards: &[CardFields]) -> Result<String> {
        let mut headings = self.headings();
        let mut splices = Vec::new();
        for CardFields { at, fields } in cards {
            splices.push(Splice::replace(self.row(*at)?, self.filled(self.cells(*at), fields, &mut headings)?));
        }
        splices.push(self.rewritten(&headings));
        self.checked(splices)
    }

    pub fn remove(&self, at: usize) -> Result<String> {
        self.remove_all(&[at])
    }

    pub fn remove_all(&self, cards: &[usize]) -> Result<String> {
        let mut splices = Vec::new();
        for at in cards {
            let row = self.row(*at)?;
            splices.push(Splice::delete(row.start..next_line(self.text, row.end)));
        }
        self.checked(splices)
    }

    /// Puts these cards, in this order, in the places that they have between them.
    pub fn reorder(&self, cards: &[usize]) -> Result<String> {
        let mut places = cards.to_vec();
        places.sort_unstable();
        let mut splices = Vec::new();
        for (place, card) in places.into_iter().zip(cards) {
            splices.push(Splice::replace(self.row(place)?, &self.text[self.row(*card)?]));
        }
        self.checked(splices)
    }

    /// Adds an empty column after the last.
    pub fn add_column(&self, heading: &str) -> Result<String> {
        let mut headings = self.headings();
        self.check_is_free(&field_name(heading))?;
        headings.cells.push(self.dialect.cell(heading, self.quotes_all));
        self.checked(vec![self.rewritten(&headings)])
    }

    pub fn rename_column(&self, column: usize, heading: &str) -> Result<String> {
        let mut headings = self.headings();
        headings.cells[column] = self.dialect.cell(heading, self.quotes_all);
        self.checked(vec![self.rewritten(&headings)])
    }

    /// Takes a column out of the headings and of every row below them, totals included.
    pub fn remove_column(&self, column: usize) -> Result<String> {
        let top = self.table.heading_span.range().start;
        let mut splices = Vec::new();
        for row in self.dialect.rows(self.source, usize::MAX)? {
            let range = row.span.range();
            let mut cells = self.cells(range.start);
            // A row of one cell may be a title, which belongs to no column.
            let is_title = cells.len() == 1 && self.row(range.start).is_err() && range.start != top;
            if range.start >= top && column < cells.len() && !is_title {
                cells.remove(column);
                splices.push(Splice::replace(range, self.joined(&cells)));
            }
        }
        self.checked(splices)
    }

    fn row(&self, at: usize) -> Result<Range<usize>> {
        let rows = &self.table.rows;
        let found = rows.binary_search_by_key(&at, |row| row.span.range().start);
        found.map(|index| rows[index].span.range()).map_err(|_| {
            Diagnostic::error(Code::Edit, format!("that card is no longer in `{}`", self.spreadsheet.file))
        })
    }

    /// The cells of a row, exactly as written.
    fn cells(&self, at: usize) -> Vec<String> {
        self.dialect.fields(self.text, at).into_iter().map(|cell| self.text[cell.range].to_owned()).collect()
    }

    fn joined(&self, cells: &[String]) -> String {
        cells.join(&char::from(self.dialect.separator).to_string())
    }

    fn headings(&self) -> Headings {
        Headings { cells: self.cells(self.table.heading_span.range().start), added: Vec::new() }
    }

    fn rewritten(&self, headings: &Headings) -> Splice {
        Splice::replace(self.table.heading_span.range(), self.joined(&headings.cells))
    }

    fn check_is_free(&self, field: &str) -> Result<()> {
        if self.table.fields().any(|heading| heading == field) {
            let message = format!("the deck's `columns` put the column `{field}` to another use, or to none");
            return Err(Diagnostic::error(Code::Edit, message).at(&self.table.heading_span));
        }
        Ok(())
    }

    /// The row of `cells` with `fields` written in it.
    fn filled(&self, mut cells: Vec<String>, fields: &Fields, headings: &mut Headings) -> Result<String> {
        for (field, value) in fields {
            let known = self.spreadsheet.columns.iter().find(|(name, _)| **name == **field).map(|(_, column)| column);
            let added = headings.added.iter().find(|(name, _)| name == field).map(|(_, column)| column);
            let column = match known.or(added) {
                Some(column) => *column,
                None if value.is_none() => continue,
                None => {
                    self.check_is_free(field)?;
                    headings.added.push((field.clone(), headings.cells.len()));
                    headings.cells.push(self.dialect.cell(field, self.quotes_all));
                    headings.cells.len() - 1
                }
            };
            cells.resize(cells.len().max(column + 1), String::new());
            let was_quoted = cells[column].starts_with('"') && cells[column].ends_with('"');
            cells[column] = self.dialect.cell(&value.to_text(), self.quotes_all || was_quoted);
        }
        Ok(self.joined(&cells))
    }

    /// The text after `splices`, unless a card would then pass for a total or a title, or one of those for a card.
    fn checked(&self, splices: Vec<Splice>) -> Result<String> {
        let text = with_splices(self.text, splices)
            .ok_or_else(|| Diagnostic::error(Code::Edit, "this changes one card twice"))?;
        let source = Source::new(self.spreadsheet.file.to_string(), text.as_str());
        let table = table::read_delimited(&source, &self.spreadsheet.expected, &mut Report::default())?;
        if table.left_out == self.table.left_out {
            return Ok(text);
        }
        let problem = if table.left_out > self.table.left_out {
            Diagnostic::error(
                Code::Edit,
                format!("after this change, a card in `{}` would pass for a total, a title or a note", source.name),
            )
            .hint("fill it in like the other cards")
        } else {
            Diagnostic::error(
                Code::Edit,
                format!("after this change, a total, a title or a note in `{}` would pass for a card", source.name),
            )
            .hint("move those above the headings, or start each such row with `# ` or `Total`")
        };
        Err(problem)
    }
}
