//! Spreadsheets, read into headings and rows.

pub mod delimited;
mod headings;
mod json;
mod numerals;
mod pictures;
mod rows;
mod survey;
pub(super) mod words;
mod workbook;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Setting, field_name};
use crate::diag::{Code, Diagnostic, Report, Result, Source, Span};
use crate::expr::Value;
use crate::files::Loc;
pub use crate::files::names_picture;
use crate::limits;
pub use headings::is_common;

/// Cells with something in them, in all that is read of one file, whether or not they are part of a card.
pub const FILLED_CELLS: usize = 4_000_000;
/// The rows and columns that spreadsheet programs have.
const LAST_ROW: usize = 1 << 20;
const LAST_COLUMN: usize = 1 << 14;

/// What stands in a cell whose formula was saved without its result.
const NO_RESULT: &str = "#FORMULA!";
/// What spreadsheets show for a formula that fails.
const ERRORS: [&str; 10] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!", "#SPILL!", "#CALC!"];

/// What is read of one file.
pub struct Contents {
    /// At least one.
    pub tables: Vec<Table>,
    /// The sheets that may hold cards too, and that the deck neither names nor rules out by naming others.
    pub unread: Vec<String>,
}

pub struct Table {
    /// The name of its sheet, in a file that has sheets.
    pub sheet: Option<String>,
    /// One for each column. A column with no heading has empty text.
    pub headings: Vec<Setting>,
    /// The whole row of headings.
    pub heading_span: Span,
    /// A column that the file only implies: of pictures under no heading, or of the keys that cards are under.
    pub implied: Option<usize>,
    /// The cards.
    pub rows: Vec<Row>,
    /// How many rows were taken for totals, titles and the like.
    pub left_out: usize,
}

#[derive(Clone)]
pub struct Row {
    /// The cells that have something in them, from left to right.
    pub cells: Vec<Cell>,
    pub span: Span,
    /// The number of cells that were written, empty ones included.
    pub width: usize,
}

#[derive(Clone)]
pub struct Cell {
    pub column: usize,
    pub value: Value,
    pub marks: Marks,
    pub span: Span,
}

/// What a workbook says of a cell besides its value.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    struck: Struck,
    /// How many columns to its right it is merged with.
    merged_columns: u16,
    /// Whether its value is the path of a picture that is in the sheet.
    is_picture: bool,
    /// Whether it is a number that its format shows as nothing.
    pub is_hidden: bool,
}

impl Marks {
    const NONE: Self = Self { struck: Struck::No, merged_columns: 0, is_picture: false, is_hidden: false };
    const PICTURE: Self = Self { is_picture: true, ..Self::NONE };
    const HIDDEN: Self = Self { is_hidden: true, ..Self::NONE };
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Struck {
    #[default]
    No,
    /// The cell's value is what is left.
    Partly,
    Wholly,
}

/// Whether a table's rows may be arranged for the eye, with titles and notes among them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    ByHand,
    ByProgram,
}

/// All that a sheet holds, before its headings are found.
struct Cells {
    source: Arc<Source>,
    rows: Vec<Row>,
    floating: Vec<pictures::Floating>,
}

/// The sheets that a deck asks for.
#[derive(Clone, Debug, Default)]
pub enum Sheets {
    #[default]
    First,
    /// `sheet: all`, which is the sheet of that name if there is one.
    All,
    /// Every sheet that holds cards, whatever it is called.
    OfCards,
    Named(Vec<Setting>),
}

pub struct Options<'a> {
    pub sheets: &'a Sheets,
    /// Field names that the deck expects among the headings, which help to tell the heading row from a title.
    pub expected: &'a [String],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Delimited,
    Workbook,
    Json,
}

/// The kind of spreadsheet that the file's name says it is.
pub fn kind(file: &Loc) -> Option<Kind> {
    match file.extension().as_str() {
        "csv" | "tsv" | "tab" | "txt" => Some(Kind::Delimited),
        "xlsx" | "xlsm" | "ods" | "fods" | "xls" | "xlsb" | "numbers" => Some(Kind::Workbook),
        "json" | "jsonl" | "ndjson" => Some(Kind::Json),
        _ => None,
    }
}

/// Whether the file's name says that it is a spreadsheet.
pub fn is_table(file: &Loc) -> bool {
    kind(file).is_some()
}

pub fn read_workbook(file: &Loc, bytes: &[u8], options: &Options<'_>, report: &mut Report) -> Result<Contents> {
    workbook::read(file, bytes, options, report)
}

pub fn read_json(source: &Arc<Source>, options: &Options<'_>, report: &mut Report) -> Result<Contents> {
    json::read(source, options, report)
}

/// Reads CSV or TSV, whichever the text is.
pub fn read_delimited(source: &Arc<Source>, expected: &[String], report: &mut Report) -> Result<Table> {
    if is_web_page(&source.text) {
        let problem = Diagnostic::error(Code::Table, format!("`{}` is a web page, not a spreadsheet", source.name));
        return Err(problem.at(&source.line_span(1)).hint("download the sheet again, as CSV or XLSX"));
    }
    let dialect = delimited::Dialect::of(source, expected);
    let mut rows = dialect.rows(source, usize::MAX)?;
    if let Some(at) = headings::find(&rows, expected) {
        dialect.check_widths(&mut rows[at..], report);
    }
    shape(Cells { source: source.clone(), rows, floating: Vec::new() }, expected, report)
}

/// Splits a sheet into headings and cards.
fn shape(cells: Cells, expected: &[String], report: &mut Report) -> Result<Table> {
    let mut table = headings::split(&cells.source, cells.rows, expected, report)?;
    pictures::place(&mut table, cells.floating, report);
    headings::drop_unheaded(&mut table, report);
    table.finish(Layout::ByHand, report)
}

fn is_web_page(text: &str) -> bool {
    let start = text.trim_start().chars().take(16).collect::<String>().to_lowercase();
    ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--"].iter().any(|mark| start.starts_with(mark))
}

impl Contents {
    pub fn cards(&self) -> usize {
        self.tables.iter().map(|table| table.rows.len()).sum()
    }

    /// The field name of each column of each table; empty where it has no heading.
    pub fn fields(&self) -> Vec<String> {
        self.tables.iter().flat_map(Table::fields).collect()
    }
}

impl Sheets {
    const ALL: &str = "all";

    /// What a single word under `sheet` means.
    pub fn one(name: Setting) -> Self {
        if name.text.trim().eq_ignore_ascii_case(Self::ALL) { Self::All } else { Self::Named(vec![name]) }
    }

    fn is_all(&self) -> bool {
        matches!(self, Self::All | Self::OfCards)
    }

    /// The index in `names` of each sheet that is asked for by name. `None` leaves the choice to the reader.
    fn find(&self, file: &str, names: &[String]) -> Result<Option<Vec<usize>>> {
        let position = |wanted: &str| {
            let plain = |name: &str| name.trim().to_lowercase();
            names
                .iter()
                .position(|name| name == wanted)
                .or_else(|| names.iter().position(|name| plain(name) == plain(wanted)))
        };
        let wanted = match self {
            Self::First | Self::OfCards => return Ok(None),
            Self::All => return Ok(position(Self::ALL).map(|index| vec![index])),
            Self::Named(wanted) => wanted,
        };
        let mut found = Vec::new();
        for Setting { text, span } in wanted {
            let unknown = || Diagnostic::error(Code::UnknownSheet, format!("`{file}` has no sheet `{text}`"));
            let index = position(text).ok_or_else(|| unknown().at(span).suggest(text, names))?;
            if found.contains(&index) {
                let problem = Diagnostic::error(Code::UnknownSheet, format!("the sheet `{text}` is named twice"));
                return Err(problem.at(span).hint("remove one"));
            }
            found.push(index);
        }
        Ok(Some(found))
    }
}

impl Table {
    fn new(headings: Vec<Setting>, heading_span: Span, rows: Vec<Row>) -> Self {
        Self { sheet: None, headings, heading_span, implied: None, rows, left_out: 0 }
    }

    /// The field name of each column; empty where it has no heading.
    pub fn fields(&self) -> impl Iterator<Item = String> {
        self.headings.iter().map(|heading| field_name(&heading.text))
    }

    /// The column that says what each card is called, in any language.
    fn name_column(&self) -> Option<usize> {
        let own = self.fields().position(|field| super::canonical(&field) == "name");
        own.or_else(|| self.headings.iter().position(|heading| words::NAMES.has(&heading.text)))
    }

    /// Adds the implied column, to the right of every cell in `rows`.
    fn add_column(&mut self, heading: &str, rows: &BTreeMap<usize, Row>) -> usize {
        let widest = rows.values().filter_map(|row| row.cells.last()).map(|cell| cell.column + 1).max();
        let column = self.headings.len().max(widest.unwrap_or(0));
        self.headings.resize(column, Setting { text: String::new(), span: self.heading_span.clone() });
        self.headings.push(Setting { text: heading.into(), span: self.heading_span.clone() });
        self.implied = Some(column);
        column
    }

    /// Leaves only the cards, and holds those to the limits.
    fn finish(mut self, layout: Layout, report: &mut Report) -> Result<Self> {
        let source = self.heading_span.source.clone();
        if self.headings.iter().filter(|heading| !heading.text.is_empty()).count() > limits::FIELDS {
            return Err(past_limit(&source.name, limits::FIELDS, "columns with headings").at(&self.heading_span));
        }
        numerals::read_decimal_commas(&mut self);
        rows::keep_cards(&mut self, layout, report);
        match self.rows.get(limits::CARDS) {
            Some(row) => Err(past_limit(&source.name, limits::CARDS, "rows of cards").at(&row.span)),
            None => Ok(self),
        }
    }
}

impl Row {
    /// A row of a file that does not write empty cells.
    fn new(cells: Vec<Cell>, span: Span) -> Self {
        Self { cells, span, width: usize::MAX }
    }

    pub fn get(&self, column: usize) -> Option<&Cell> {
        let at = self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?;
        Some(&self.cells[at])
    }

    /// Whether an empty row lies between `above` and this.
    fn is_apart_from(&self, above: &Self) -> bool {
        let end = above.span.range().end;
        above.span.source.span(end..end).line() + 1 < self.span.line()
    }
}

/// Why a cell has no value, and the way out.
pub struct Fault {
    pub message: String,
    pub hint: &'static str,
}

impl Cell {
    fn new(column: usize, value: Value, span: Span) -> Self {
        Self { column, value, marks: Marks::NONE, span }
    }

    /// Its text; empty for a list or a mapping.
    pub fn text(&self) -> &str {
        self.value.as_str().unwrap_or_default()
    }

    /// What is wrong, if the cell holds a spreadsheet's error in place of a value.
    pub fn fault(&self) -> Option<Fault> {
        let text = self.value.as_str()?;
        if text == NO_RESULT {
            let hint = "open the file in a spreadsheet program and save it again";
            return Some(Fault { message: "this formula was saved without its result".into(), hint });
        }
        ERRORS
            .contains(&text)
            .then(|| Fault { message: format!("this cell holds the error {text}"), hint: "correct its formula" })
    }
}

/// A column as spreadsheets name it: A, B, … AA.
pub fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

fn past_limit(file: &str, limit: usize, what: &str) -> Diagnostic {
    Diagnostic::limit(format!("`{file}` has more than the limit of {limit} {what}"))
        .hint("delete what is not part of the cards, or split the table")
}

/// A cell's text for a message: on one line, cut short if it is long, and in backticks.
pub fn quoted(text: &str) -> String {
    const CHARACTERS: usize = 40;
    let start: String = text.chars().take_while(|c| *c != '\n').take(CHARACTERS).collect();
    if start.len() < text.len() { format!("`{start}…`") } else { format!("`{start}`") }
}

/// A list for a message, which names the first few items and counts the rest.
pub fn some_of<T>(items: &[T], name: impl Fn(&T) -> String) -> String {
    const NAMED: usize = 20;
    let names: Vec<String> = items.iter().take(NAMED).map(name).collect();
    match items.len().saturating_sub(NAMED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
