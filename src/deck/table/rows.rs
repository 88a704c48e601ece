//! Tells the cards from the other rows below the headings: totals, titles of sections, notes and unused rows.

use rustc_hash::FxHashMap;

use super::words::{COUNTED, REMARKS, SERIALS, TICKED, TOTALS, UNTICKED, words};
use super::{Cell, Layout, Row, Struck, Table, column_name, quoted, some_of};
use crate::diag::{Code, Diagnostic, Report};

/// The longest text that can be the label of a total.
const LABEL_BYTES: usize = 60;
/// A row with one cell stands out only where every card fills this many.
const FULL_ROW: usize = 3;

/// Why a row is no card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Total,
    Title,
    Note,
    Struck,
    /// It holds only what was filled down the sheet ahead of the cards.
    Unused,
}

impl Reason {
    fn words(self) -> &'static str {
        match self {
            Self::Total => "adds up the others",
            Self::Title => "is the title of a section",
            Self::Note => "is a note",
            Self::Struck => "is struck out",
            Self::Unused => "is not filled in",
        }
    }
}

/// Takes out of `table` the rows that are not cards and the text that is struck out, and names them.
pub(super) fn keep_cards(table: &mut Table, layout: Layout, report: &mut Report) {
    let name = table.name_column();
    drop_empty(table, name);
    let mut sorter = Sorter::new(table, name);
    sorter.find_marked();
    sorter.find_totals();
    sorter.find_unused();
    if layout == Layout::ByHand {
        sorter.find_lone_cells(report);
    }
    let reasons = sorter.reasons;
    if let Some(problem) = left_out(&table.rows, &reasons) {
        report.push(problem);
    }
    table.left_out = reasons.iter().flatten().count();
    let mut reasons = reasons.into_iter();
    table.rows.retain(|_| reasons.next().flatten().is_none());
    drop_struck(table, report);
}

fn is_unticked(cell: &Cell) -> bool {
    let text = cell.text();
    UNTICKED.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn is_box(cell: &Cell) -> bool {
    is_unticked(cell) || TICKED.iter().any(|word| word.eq_ignore_ascii_case(cell.text()))
}

/// Drops the rows that look empty: those with nothing but unticked boxes and hidden values.
fn drop_empty(table: &mut Table, name: Option<usize>) {
    let is_blank = |cell: &Cell| cell.marks.is_hidden || (Some(cell.column) != name && is_unticked(cell));
    let looks_empty = |row: &Row| row.cells.iter().all(is_blank);
    if !table.rows.iter().any(looks_empty) {
        return;
    }
    // For each column, how many more of its cells are boxes than are not.
    let mut lead = vec![0_isize; table.headings.len()];
    for cell in table.rows.iter().flat_map(|row| &row.cells) {
        lead[cell.column] += if cell.marks.is_hidden || is_box(cell) { 1 } else { -1 };
    }
    // Where there is nothing but boxes, they are the cards.
    let has_more = table.rows.iter().flat_map(|row| &row.cells).any(|cell| !is_box(cell));
    let is_of_boxes = |cell: &Cell| cell.marks.is_hidden || lead[cell.column] > 0;
    table.rows.retain(|row| !(has_more && looks_empty(row) && row.cells.iter().all(is_of_boxes)));
}

fn drop_struck(table: &mut Table, report: &mut Report) {
    let is_struck = |cell: &Cell| cell.marks.struck != Struck::No;
    let struck: Vec<&Cell> = table.rows.iter().flat_map(|row| &row.cells).filter(|cell| is_struck(cell)).collect();
    let Some(first) = struck.first() else { return };
    let places = some_of(&struck, |cell| format!("{}{}", column_name(cell.column), cell.span.line()));
    let problem = Diagnostic::warning(Code::TableStruckOut, format!("struck-out text is left out, in {places}"));
    report.push(problem.at(&first.span).hint("delete it, or take the line off it to have it printed"));
    for row in &mut table.rows {
        row.cells.retain(|cell| cell.marks.struck != Struck::Wholly);
    }
}

/// The warning that names each row with a reason.
fn left_out(rows: &[Row], reasons: &[Option<Reason>]) -> Option<Diagnostic> {
    let judged = || rows.iter().zip(reasons).filter_map(|(row, reason)| Some((row, (*reason)?)));
    let (first, _) = judged().next()?;
    let named: Vec<(&Row, Reason)> = judged().filter(|(_, reason)| *reason != Reason::Unused).collect();
    let mut parts = Vec::new();
    if !named.is_empty() {
        parts.push(some_of(&named, |(row, reason)| {
            let label = row.cells.iter().find(|cell| is_words(cell)).unwrap_or(&row.cells[0]);
            format!("row {} ({}) {}", row.span.line(), quoted(label.text()), reason.words())
        }));
    }
    let unused: Vec<&Row> = judged().filter(|(_, reason)| *reason == Reason::Unused).map(|(row, _)| row).collect();
    match unused[..] {
        [] => {}
        [only] => parts.push(format!("row {} {}", only.span.line(), Reason::Unused.words())),
        [top, .., bottom] => {
            parts.push(format!("rows {} to {} are not filled in", top.span.line(), bottom.span.line()))
        }
    }
    let opening = if judged().count() == 1 { "a row that is no card is" } else { "rows that are not cards are" };
    let has_total = reasons.contains(&Some(Reason::Total));
    let code = if has_total { Code::TableTotal } else { Code::TableRow };
    let problem = Diagnostic::warning(code, format!("{opening} left out: {}", parts.join(", and ")));
    let hint = "move totals, titles and notes above the headings or to another sheet; if one is a card, fill it in like the others";
    Some(problem.at(&first.span).hint(hint))
}

fn is_words(cell: &Cell) -> bool {
    cell.value.as_number().is_none() && !cell.marks.is_hidden && !is_unticked(cell)
}

/// The row's one cell, if it shows no other.
fn lone_cell(row: &Row) -> Option<&Cell> {
    let mut shown = row.cells.iter().filter(|cell| !cell.marks.is_hidden && !is_unticked(cell));
    let first = shown.next()?;
    (shown.next().is_none() && is_words(first) && !first.marks.is_picture).then_some(first)
}

/// What the words of a row say about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    /// It has only numbers.
    None,
    /// `Total`, which a card could be called too.
    Total,
    /// `Total cards`.
    TotalOfCards,
    /// `Deck size`.
    Cards,
    /// `Creatures total`.
    EndsInTotal,
    /// `Total creatures`, or `Total Recall`.
    HasTotal,
    Other,
}

impl Label {
    fn of(row: &Row) -> Self {
        let mut all = Vec::new();
        for (index, cell) in row.cells.iter().filter(|cell| is_words(cell)).enumerate() {
            if cell.text().len() > LABEL_BYTES {
                return Self::Other;
            }
            let own = words(cell.text());
            let is_plain = own.iter().all(|word| TOTALS.has_word(word) || COUNTED.has_word(word));
            if !is_plain && (index > 0 || !own.iter().any(|word| TOTALS.has_word(word))) {
                return Self::Other;
            }
            all.extend(own);
        }
        let Some(last) = all.last() else {
            return if row.cells.iter().any(is_words) { Self::Other } else { Self::None };
        };
        if !all.iter().any(|word| TOTALS.has_word(word)) {
            Self::Cards
        } else if all.len() == 1 {
            Self::Total
        } else if all.iter().all(|word| TOTALS.has_word(word) || COUNTED.has_word(word)) {
            Self::TotalOfCards
        } else if TOTALS.has_word(last) {
            Self::EndsInTotal
        } else {
            Self::HasTotal
        }
    }
}

/// The numbers in some cards, by column.
#[derive(Default)]
struct Sums {
    cards: usize,
    columns: FxHashMap<usize, Sum>,
}

#[derive(Default)]
struct Sum {
    total: f64,
    greatest: f64,
}

impl Sums {
    fn add(&mut self, row: &Row) {
        self.cards += 1;
        for cell in &row.cells {
            if let Some(number) = cell.value.as_number() {
                let sum = self.columns.entry(cell.column).or_default();
                sum.total += number;
                sum.greatest = sum.greatest.max(number);
            }
        }
    }

    /// Whether `test` holds for any number in `row` and the column above it.
    fn any(&self, row: &Row, test: impl Fn(f64, &Sum) -> bool) -> bool {
        row.cells.iter().any(|cell| match (cell.value.as_number(), self.columns.get(&cell.column)) {
            (Some(number), Some(sum)) => test(number, sum),
            _ => false,
        })
    }

    fn are_in(&self, row: &Row) -> bool {
        const ROUNDING: f64 = 1e-6;
        self.cards > 1 && self.any(row, |number, sum| (number - sum.total).abs() < ROUNDING)
    }
}

struct Sorter<'a> {
    table: &'a Table,
    name: Option<usize>,
    labels: Vec<Label>,
    /// The columns that nearly every row which is plainly a card fills.
    usual: Vec<usize>,
    /// One for each row.
    reasons: Vec<Option<Reason>>,
}

impl<'a> Sorter<'a> {
    fn new(table: &'a Table, name: Option<usize>) -> Self {
        let labels: Vec<Label> = table.rows.iter().map(Label::of).collect();
        let mut filled = vec![0; table.headings.len()];
        let mut cards = 0;
        for (row, label) in table.rows.iter().zip(&labels) {
            if *label == Label::Other && lone_cell(row).is_none() {
                cards += 1;
                for cell in row.cells.iter().filter(|cell| !is_unticked(cell)) {
                    filled[cell.column] += 1;
                }
            }
        }
        let usual = (0..filled.len()).filter(|&column| cards > 0 && filled[column] * 5 >= cards * 4).collect();
        Self { table, name, labels, usual, reasons: vec![None; table.rows.len()] }
    }

    /// The indexes of the rows that are still taken for cards.
    fn remaining(&self) -> Vec<usize> {
        (0..self.reasons.len()).filter(|&at| self.reasons[at].is_none()).collect()
    }

    /// Whether `row` lacks something that cards have.
    fn is_sparse(&self, row: &Row) -> bool {
        self.usual.iter().any(|column| row.get(*column).is_none())
    }

    /// Finds the rows that a workbook shows to be no cards, by a line through them or by merged cells.
    fn find_marked(&mut self) {
        let headed = self.table.headings.iter().filter(|heading| !heading.text.is_empty()).count();
        let first_headed = self.table.headings.iter().position(|heading| !heading.text.is_empty());
        let is_struck = |cell: &Cell| cell.marks.struck == Struck::Wholly;
        for (row, reason) in self.table.rows.iter().zip(&mut self.reasons) {
            let has_struck_name = self.name.and_then(|name| row.get(name)).is_some_and(is_struck);
            let is_across = |cell: &Cell| {
                let width = usize::from(cell.marks.merged_columns) + 1;
                let starts_row = Some(cell.column) == first_headed || Some(cell.column) == self.name;
                width > 1 && (width >= headed || (width >= FULL_ROW && (starts_row || width * 2 >= headed)))
            };
            let is_all_struck = row.cells.iter().any(is_struck)
                && row.cells.iter().all(|cell| is_struck(cell) || cell.marks.is_picture);
            if has_struck_name || is_all_struck {
                *reason = Some(Reason::Struck);
            } else if row.cells.iter().any(is_across) && lone_cell(row).is_some() {
                *reason = Some(Reason::Title);
            }
        }
    }

    fn find_totals(&mut self) {
        let rows = &self.table.rows;
        let last = rows.iter().rposition(|row| lone_cell(row).is_none());
        let mut all = Sums::default();
        let mut section = Sums::default();
        let mut all_have_words = true;
        for (at, row) in rows.iter().enumerate() {
            let label = self.labels[at];
            // A sum counts the rows that are struck out too.
            if label == Label::Other || self.reasons[at].is_some() {
                if lone_cell(row).is_none() {
                    all.add(row);
                    section.add(row);
                }
                continue;
            }
            let adds_up = all.are_in(row) || section.are_in(row);
            let is_last = Some(at) == last;
            let is_sparse = self.is_sparse(row);
            let has_number = row.cells.iter().any(|cell| cell.text().contains(|c: char| c.is_ascii_digit()));
            // A total that was typed, or saved as CSV, goes stale when the cards change.
            let is_stale = is_last && all.cards > 1 && all.any(row, |number, sum| number > sum.greatest);
            let is_total = match label {
                Label::None => adds_up && is_last && all_have_words,
                Label::Total => has_number && (adds_up || is_sparse || is_stale),
                Label::TotalOfCards => has_number && (is_sparse || row.cells.len() > 1),
                Label::Cards => adds_up && (is_sparse || is_last),
                Label::EndsInTotal => adds_up && row.cells.iter().filter(|cell| is_words(cell)).count() == 1,
                Label::HasTotal => adds_up && is_sparse,
                Label::Other => false,
            };
            if is_total {
                self.reasons[at] = Some(Reason::Total);
                section = Sums::default();
            } else {
                all_have_words &= label != Label::None;
                all.add(row);
                section.add(row);
            }
        }
        self.find_notes_below_total();
    }

    /// What follows the last total is a footer, unless any of it is filled in like a card.
    fn find_notes_below_total(&mut self) {
        let Some(total) = self.reasons.iter().rposition(|reason| *reason == Some(Reason::Total)) else { return };
        let has_cards_above = self.reasons[..total].contains(&None);
        let is_note = |row: &Row| row.cells.len() < FULL_ROW && self.is_sparse(row);
        if has_cards_above && self.table.rows[total + 1..].iter().all(is_note) {
            for reason in &mut self.reasons[total + 1..] {
                reason.get_or_insert(Reason::Note);
            }
        }
    }

    /// Finds the rows below the last named card that hold only running numbers, boxes and formulas that give nothing.
    fn find_unused(&mut self) {
        let Some(name) = self.name else { return };
        let rows = &self.table.rows;
        let remaining = self.remaining();
        let named = remaining.iter().take_while(|&&at| rows[at].get(name).is_some()).count();
        let is_filler = |cell: &Cell| {
            let heading = &self.table.headings[cell.column].text;
            let is_serial = || heading == "#" || SERIALS.has(heading);
            match cell.value.as_number() {
                Some(number) => number == 0.0 || is_serial(),
                None => is_box(cell) || cell.fault().is_some() || matches!(cell.text(), "-" | "No" | "no"),
            }
        };
        let is_unused = |at: &usize| rows[*at].get(name).is_none() && rows[*at].cells.iter().all(is_filler);
        if named > 0 && remaining[named..].iter().all(is_unused) {
            for &at in &remaining[named..] {
                self.reasons[at] = Some(Reason::Unused);
            }
        }
    }

    /// Judges the rows with one cell among full ones. Any may be a card with only a name, so each needs a further sign.
    fn find_lone_cells(&mut self, report: &mut Report) {
        if self.usual.len() < 2 {
            return;
        }
        let rows = &self.table.rows;
        let remaining = self.remaining();
        let lone: Vec<Option<&Cell>> = remaining.iter().map(|&at| lone_cell(&rows[at])).collect();
        let last_card = lone.iter().rposition(Option::is_none).unwrap_or(0);
        // The table opens with one, and each has full rows below it.
        let divides_table = self.usual.len() >= FULL_ROW
            && lone.first().is_some_and(Option::is_some)
            && lone[..last_card].iter().flatten().count() > 1
            && lone[..=last_card].windows(2).all(|pair| pair[0].is_none() || pair[1].is_none());
        let mut doubtful = Vec::new();
        for (index, &at) in remaining.iter().enumerate() {
            let Some(cell) = lone[index] else { continue };
            let is_set_apart = at > 0 && rows[at].is_apart_from(&rows[at - 1]);
            if index > last_card {
                if is_remark(cell.text()) || is_decorated(cell.text()) {
                    self.reasons[at] = Some(Reason::Note);
                }
            } else if divides_table || is_decorated(cell.text()) || self.is_kind_of(cell, &rows[remaining[index + 1]]) {
                self.reasons[at] = Some(Reason::Title);
            }
            if self.reasons[at].is_none() && is_set_apart && self.usual.len() >= FULL_ROW {
                doubtful.push(cell);
            }
        }
        if let Some(first) = doubtful.first() {
            let named = some_of(&doubtful, |cell| format!("row {} ({})", cell.span.line(), quoted(cell.text())));
            let problem =
                Diagnostic::warning(Code::TableRow, format!("a title or note may have been taken for a card: {named}"));
            let hint = "start a title or note with `# ` to leave it out; for a card, remove the empty row above it";
            report.push(problem.at(&first.span).hint(hint));
        }
    }

    /// Whether `title` is the plural of a value in `card`, as `Spells` is of its type.
    fn is_kind_of(&self, title: &Cell, card: &Row) -> bool {
        const ENDINGS: [&str; 6] = ["s", "es", "e", "n", "en", " cards"];
        let title = title.text().to_lowercase();
        let is_plural_of = |value: &Cell| {
            title.strip_prefix(&value.text().to_lowercase()).is_some_and(|ending| ENDINGS.contains(&ending))
        };
        card.cells.iter().filter(|cell| Some(cell.column) != self.name).any(is_plural_of)
    }
}

/// Such as `--- Spells ---`, `# Spells` or `Spells:`.
fn is_decorated(text: &str) -> bool {
    const OPENINGS: [&str; 9] = ["--", "==", "~~", "__", "//", "##", "# ", "— ", "***"];
    let is_opened = OPENINGS.iter().any(|opening| text.starts_with(opening));
    // Three asterisks with no space after them are bold italics.
    let is_markup = text.starts_with("***") && !text.trim_start_matches('*').starts_with(' ');
    ((is_opened && !is_markup) || text.ends_with(':')) && text.contains(char::is_alphabetic)
}

/// Such as `Updated 3 May` or `Note: costs are final`.
fn is_remark(text: &str) -> bool {
    let opens_like_one = words(text).first().is_some_and(|word| REMARKS.has_word(word));
    text.starts_with('©') || (opens_like_one && text.contains(|c: char| c == ':' || c.is_ascii_digit()))
}
