//! A spreadsheet is copied as it is, with the pictures that it names, and the deck file says how to read it.

use indexmap::{IndexMap, IndexSet};

use crate::deck::table::{self, Sheets, Table, quoted, some_of};
use crate::deck::{Purpose, Spreadsheet, canonical, copies_column, field_name};
use crate::diag::{Code, Diagnostic, Report, Result};
use crate::expr::{Map, Value};
use crate::files::{Files, Loc};
use crate::starter::NewFolder;

/// Bytes in all the pictures that are copied.
const PICTURE_BYTES: usize = 1 << 30;

/// What goes under `columns`: for each field, its heading.
type Columns = IndexMap<String, String>;

/// Sheets that follow one another and are read in the same way.
struct Entry {
    sheets: Vec<String>,
    columns: Columns,
}

/// Adds `file` and its pictures to `new`, and gives what the deck file has under `cards`.
pub fn copy(files: &Files, file: &Loc, new: &mut NewFolder, report: &mut Report) -> Result<Value> {
    let mut spreadsheet = Spreadsheet::alone(file);
    spreadsheet.sheets = Sheets::OfCards;
    // Its warnings are given when the new deck is loaded.
    let contents = spreadsheet.read(files, &mut Report::default())?;
    new.add(file.name(), files.bytes(file)?);
    files.allow(&file.folder());
    let mut pictures = Pictures::beside(files, file);
    let mut entries: Vec<Entry> = Vec::new();
    for table in &contents.tables {
        pictures.copy(table, new)?;
        let columns = columns(table, files, &pictures);
        let sheets = Vec::from_iter(table.sheet.clone());
        match entries.last_mut() {
            Some(last) if last.columns == columns => last.sheets.extend(sheets),
            _ => entries.push(Entry { sheets, columns }),
        }
    }
    if !pictures.missing.is_empty() {
        let missing: Vec<&String> = pictures.missing.iter().collect();
        let message =
            format!("these pictures are not in the folder of `{file}`: {}", some_of(&missing, |path| quoted(path)));
        let hint = "put each in the new deck's folder, and give its path from there";
        report.push(Diagnostic::warning(Code::MissingPicture, message).hint(hint));
    }
    if !contents.unread.is_empty() {
        let sheets = some_of(&contents.unread, |sheet| format!("`{sheet}`"));
        let message = format!("these sheets of `{file}` may hold cards too, but are not read: {sheets}");
        report.push(
            Diagnostic::warning(Code::TableSheet, message).hint("to read one, add its name under `sheet` in deck.yaml"),
        );
    }
    Ok(match &entries[..] {
        [only] if only.columns.is_empty() && only.sheets.is_empty() => file.name().as_ref().into(),
        _ => entries.iter().map(|entry| entry.value(&file.name())).collect(),
    })
}

impl Entry {
    fn value(&self, file: &str) -> Value {
        let mut entry = Map::default();
        entry.insert("file", file.into());
        if !self.sheets.is_empty() {
            entry.insert("sheet", self.sheets.iter().map(|sheet| Value::from(sheet.as_str())).collect());
        }
        if !self.columns.is_empty() {
            let columns: Map = self.columns.iter().map(|(field, heading)| (field, heading.as_str().into())).collect();
            entry.insert("columns", columns.into());
        }
        entry.into()
    }
}

fn columns(table: &Table, files: &Files, pictures: &Pictures<'_>) -> Columns {
    let fields: Vec<String> = table.fields().collect();
    let texts = |column: usize| table.rows.iter().filter_map(move |row| row.get(column)).map(table::Cell::text);
    let mut columns = Columns::new();
    let mut give_too = |field: &str, column: usize| {
        let heading = &table.headings[column].text;
        columns.insert(field.into(), heading.clone());
        columns.insert(field_name(heading), heading.clone());
    };
    if fields.iter().all(|field| canonical(field) != "count")
        && let Some(copies) = copies_column::candidate(table, 0..fields.len())
        && copies.is_sure
    {
        give_too("count", copies.column);
    }
    let is_of_pictures = |column: &usize| {
        let is_copied = |text: &str| pictures.copied.contains(text);
        Purpose::of(&fields[*column]) == Purpose::Game
            && texts(*column).any(is_copied)
            && texts(*column).all(table::names_picture)
    };
    if fields.iter().all(|field| Purpose::of(field) != Purpose::Picture)
        && let Some(column) = (0..fields.len()).find(is_of_pictures)
    {
        give_too("art", column);
    }
    // A game's own `Back` or `Template` would be looked for as a file.
    let names_a_look = |text: &str| {
        let is_built_in = files.is_file(&Loc::built_in("templates").join(&format!("{}.svg", text.to_lowercase())));
        is_built_in || table::names_picture(text) || ["none", "same"].contains(&text.to_lowercase().as_str())
    };
    for (column, field) in fields.iter().enumerate() {
        // One of its values may be a built-in template's name by chance.
        let filled = || texts(column).filter(|text| !text.is_empty());
        let is_the_games = || filled().filter(|text| names_a_look(text)).count() * 2 < filled().count();
        if matches!(field.as_str(), "template" | "back") && is_the_games() {
            columns.insert(format!("game_{field}"), table.headings[column].text.clone());
        }
    }
    columns
}

/// The picture files that a spreadsheet's cells name.
struct Pictures<'a> {
    files: &'a Files,
    spreadsheet: &'a Loc,
    /// Where a path may start from: the spreadsheet's folder, and then each in that, as other tools have it.
    folders: Vec<Loc>,
    /// The paths, as the cells have them.
    copied: IndexSet<String>,
    missing: IndexSet<String>,
    bytes: usize,
}

impl<'a> Pictures<'a> {
    fn beside(files: &'a Files, spreadsheet: &'a Loc) -> Self {
        let mut folders = files.list(&spreadsheet.folder());
        folders.retain(|entry| entry.extension().is_empty() && !entry.name().starts_with('.'));
        folders.insert(0, spreadsheet.folder());
        Self { files, spreadsheet, folders, copied: IndexSet::new(), missing: IndexSet::new(), bytes: 0 }
    }

    fn copy(&mut self, table: &Table, new: &mut NewFolder) -> Result<()> {
        let inside_workbook = format!("{}/", self.spreadsheet.name());
        for cell in table.rows.iter().flat_map(|row| &row.cells) {
            let text = cell.text();
            let is_settled =
                self.copied.contains(text) || self.missing.contains(text) || text.starts_with(&inside_workbook);
            if is_settled || !table::names_picture(text) {
                continue;
            }
            let Some(path) = path_within(text) else {
                self.missing.insert(text.to_owned());
                continue;
            };
            let Some(file) = self.find(&path) else {
                self.missing.insert(text.to_owned());
                continue;
            };
            let bytes = self.files.bytes(&file)?;
            self.bytes += bytes.len();
            if self.bytes > PICTURE_BYTES {
                let message = format!("the pictures are larger than the limit of {} MiB in all", PICTURE_BYTES >> 20);
                return Err(Diagnostic::limit(message)
                    .at(&cell.span)
                    .hint("write a deck.yaml beside the spreadsheet instead"));
            }
            new.add(path, bytes);
            self.copied.insert(text.to_owned());
        }
        Ok(())
    }

    /// The file at `path` from the spreadsheet's folder, or from just one of the folders in that.
    fn find(&self, path: &str) -> Option<Loc> {
        let (own, inner) = self.folders.split_first()?;
        self.files.find(&own.join(path)).or_else(|| {
            let mut found: Vec<Loc> = inner.iter().filter_map(|folder| self.files.find(&folder.join(path))).collect();
            if found.len() == 1 { found.pop() } else { None }
        })
    }
}

/// A typed path with `/` between its parts, unless it could lead out of the folder that it starts from.
fn path_within(typed: &str) -> Option<String> {
    let parts: Vec<&str> = typed.split(['/', '\\']).filter(|part| *part != ".").collect();
    let leads_out = parts.iter().any(|part| part.is_empty() || part.trim() == ".." || part.contains(':'));
    (!leads_out).then(|| parts.join("/"))
}
