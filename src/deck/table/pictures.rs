//! Gives each picture in or over a sheet's cells to its card.

use std::collections::BTreeMap;

use super::{Cell, Marks, Row, Table, column_name, is_common, some_of};
use crate::deck::{Purpose, field_name};
use crate::diag::{Code, Diagnostic, Report};
use crate::files::names_picture;

/// A picture that lies over the cells. Rows and columns count from 0.
pub struct Floating {
    pub row: usize,
    /// `None` if it is tied to the page, and not to a cell.
    pub column: Option<usize>,
    /// Empty if the workbook does not hold it.
    pub path: String,
}

/// A picture on its way to a cell.
struct Picture {
    /// The line of the table's text that stands for its row.
    line: usize,
    column: Option<usize>,
    path: String,
    is_in_cell: bool,
}

/// Why a picture is left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Elsewhere,
    Kind,
    NoCard,
    NoRoom,
}

impl Loss {
    fn problem(self, places: &str) -> Diagnostic {
        let (why, hint) = match self {
            Self::Elsewhere => (
                "is only linked to, as by `IMAGE`, and pictures are never fetched",
                "put the picture itself in the cell, or save it in the deck's folder and give that path",
            ),
            Self::Kind => ("is of a kind that cannot be printed", "use PNG, JPEG or WebP"),
            Self::NoCard => ("is on no card's row", "move it so that its top edge is in the row of its card"),
            Self::NoRoom => ("is for a card that has its art already", "give it a column of its own, with a heading"),
        };
        Diagnostic::warning(Code::TablePicture, format!("a picture that {why} is left out: {places}")).hint(hint)
    }
}

/// Makes each picture the value of a cell: of its own column if that is for pictures, and else of the card's art.
pub fn place(table: &mut Table, floating: Vec<Floating>, report: &mut Report) {
    let mut losses: BTreeMap<Loss, Vec<Picture>> = BTreeMap::new();
    let mut pictures = take_from_cells(table);
    let heading_line = table.heading_span.line();
    for Floating { row, column, path } in floating {
        // One beside the title or the headings is a logo.
        if row + 1 > heading_line {
            pictures.push(Picture { line: row + 1, column, path, is_in_cell: false });
        }
    }
    if pictures.is_empty() {
        return;
    }
    pictures.sort_by_key(|picture| (picture.line, !picture.is_in_cell, picture.column));

    let columns = Columns::of(table);
    let source = table.heading_span.source.clone();
    let mut rows: BTreeMap<usize, Row> = table.rows.drain(..).map(|row| (row.span.line(), row)).collect();
    let mut homeless = Vec::new();
    for picture in pictures {
        let is_printable = picture.path.starts_with("data:") || names_picture(&picture.path);
        if !is_printable {
            losses.entry(if picture.path.is_empty() { Loss::Elsewhere } else { Loss::Kind }).or_default().push(picture);
        } else if let Some(column) = columns.home_of(&picture)
            && rows.get(&picture.line).is_none_or(|row| row.get(column).is_none())
        {
            let row = rows.entry(picture.line).or_insert_with(|| Row::new(Vec::new(), source.line_span(picture.line)));
            put(row, column, &picture.path);
        } else {
            homeless.push(picture);
        }
    }

    let gives_art = columns.first_of_pictures(table, &rows);
    if !homeless.is_empty() || gives_art.is_some() {
        let art = columns.art.unwrap_or_else(|| table.add_column("art", &rows));
        for row in rows.values_mut() {
            if let Some(cell) = gives_art.and_then(|column| row.get(column)) {
                let path = cell.text().to_owned();
                put(row, art, &path);
            }
        }
        for picture in homeless {
            match rows.get_mut(&picture.line).filter(|row| !row.cells.is_empty()) {
                Some(row) if row.get(art).is_none() => put(row, art, &picture.path),
                Some(_) => losses.entry(Loss::NoRoom).or_default().push(picture),
                None => losses.entry(Loss::NoCard).or_default().push(picture),
            }
        }
    }
    table.rows = rows.into_values().collect();
    for (loss, pictures) in losses {
        let places = some_of(&pictures, |picture| match picture.column {
            Some(column) => format!("{}{}", column_name(column), picture.line),
            None => format!("row {}", picture.line),
        });
        report.push(loss.problem(&places).at(&source.line_span(pictures[0].line)));
    }
}

/// Empties the cells that are pictures, or formulas for them.
fn take_from_cells(table: &mut Table) -> Vec<Picture> {
    const FORMULA: &str = "=IMAGE(";
    let mut pictures = Vec::new();
    for row in &mut table.rows {
        row.cells.retain(|cell| {
            let is_formula = cell.text().get(..FORMULA.len()).is_some_and(|start| start.eq_ignore_ascii_case(FORMULA));
            if cell.marks.is_picture || is_formula {
                let path = if is_formula { String::new() } else { cell.text().to_owned() };
                pictures.push(Picture { line: row.span.line(), column: Some(cell.column), path, is_in_cell: true });
            }
            !cell.marks.is_picture && !is_formula
        });
    }
    pictures
}

fn put(row: &mut Row, column: usize, path: &str) {
    let at = row.cells.partition_point(|cell| cell.column < column);
    row.cells.insert(at, Cell { column, value: path.into(), marks: Marks::PICTURE, span: row.span.clone() });
}

/// What a table's columns are to pictures.
struct Columns {
    art: Option<usize>,
    /// For each column, whether it has a heading.
    is_headed: Vec<bool>,
    /// For each column, whether its heading and the lack of anything typed in it leave it free for pictures.
    is_free: Vec<bool>,
}

impl Columns {
    fn of(table: &Table) -> Self {
        let fields: Vec<String> = table.fields().collect();
        let is_art = |field: &String| Purpose::of(field) == Purpose::Picture;
        let mut is_free: Vec<bool> = fields.iter().map(|field| !field.is_empty() && !is_common(field)).collect();
        for cell in table.rows.iter().flat_map(|row| &row.cells) {
            if let Some(is_free) = is_free.get_mut(cell.column) {
                *is_free = false;
            }
        }
        for (field, is_free) in fields.iter().zip(&mut is_free) {
            *is_free |= is_art(field);
        }
        Self {
            art: fields.iter().position(is_art),
            is_headed: fields.iter().map(|field| !field.is_empty()).collect(),
            is_free,
        }
    }

    /// The column that a picture belongs to by where it is.
    fn home_of(&self, picture: &Picture) -> Option<usize> {
        let column = picture.column?;
        let suits = if picture.is_in_cell { &self.is_headed } else { &self.is_free };
        (suits.get(column) == Some(&true)).then_some(column)
    }

    /// The column of pictures that gives the art, in a table with no heading for that.
    fn first_of_pictures(&self, table: &Table, rows: &BTreeMap<usize, Row>) -> Option<usize> {
        if self.art.is_some() {
            return None;
        }
        let is_for_front = |column: &usize| Purpose::of(&field_name(&table.headings[*column].text)) != Purpose::Layout;
        let pictures = rows.values().flat_map(|row| &row.cells).filter(|cell| cell.marks.is_picture);
        pictures.map(|cell| cell.column).filter(|column| self.is_free[*column]).filter(is_for_front).min()
    }
}
