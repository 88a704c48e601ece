//! Tables: a grid where there is room for one, and otherwise a short entry for each row.

use std::rc::Rc;

use super::lines::{self, Widths};
use super::markdown::{Alignment, Row, Words, text_of};
use super::strips::{GROUND_TINT, LINE_TINT, LINE_WIDTH, Setter, Strip};
use crate::diag::Span;
use crate::frame::{self, Bounds, Colour};
use crate::text::{Align, Style};
use crate::theme::filled;

// In ems of the body.
/// A column that wraps is hard to read if it is narrower than this.
const READABLE_WIDTH: f32 = 6.5;
const CELL_TEXT_SIZE: f32 = 0.95;
const CELL_PADDING: f32 = 0.4;
const ENTRY_INDENT: f32 = 0.8;
const ENTRY_GAP: f32 = 0.35;
/// A table that is no taller, which is about a dozen rows, is never broken.
const SHORT_TABLE: f32 = 22.0;

const CELL_LINE_HEIGHT: f32 = 1.25;
/// The padding above and below a cell's text, as a share of that beside it.
const VERTICAL_PADDING: f32 = 0.6;
/// In points. Rounding must not wrap the text that a column was measured by.
const SLACK: f32 = 0.1;

/// The widths that a column can use, with its padding.
struct ColumnNeeds {
    least: f32,
    /// With none of its cells wrapped.
    ideal: f32,
}

impl Setter<'_> {
    pub fn table(&mut self, alignments: &[Alignment], rows: &[Row], width: f32, span: &Span) -> Vec<Strip> {
        let mut strips = self.grid_or_entries(alignments, rows, width, span);
        let height: f32 = strips.iter().map(|strip| strip.space_before + strip.height).sum();
        if height <= self.tallest.min(self.size * SHORT_TABLE)
            && let Some((_, before_the_last)) = strips.split_last_mut()
        {
            for strip in before_the_last {
                strip.keep_with_next = true;
            }
        }
        strips
    }

    fn grid_or_entries(&mut self, alignments: &[Alignment], rows: &[Row], width: f32, span: &Span) -> Vec<Strip> {
        if let Some(widths) = self.column_widths(alignments.len(), rows, width) {
            let grid = self.grid(alignments, rows, &widths, span);
            // Any row may have to start a page, under the headings.
            if grid.iter().all(|row| row.height + grid[0].height <= self.tallest) {
                return grid;
            }
        }
        self.entries(rows, width, span)
    }

    fn cell_style(&self, row: usize) -> Style {
        let size = self.size * CELL_TEXT_SIZE;
        let style = if row == 0 {
            Style { paint: frame::Style::filled(Colour::WHITE).into(), ..self.strong(size) }
        } else {
            Style { size, ..self.body() }
        };
        Style { line_height: CELL_LINE_HEIGHT, ..style }
    }

    fn cell_padding(&self) -> f32 {
        self.size * CELL_PADDING
    }

    /// Each column's width with its padding, unless they would be too narrow.
    fn column_widths(&self, columns: usize, rows: &[Row], width: f32) -> Option<Vec<f32>> {
        let needs: Vec<ColumnNeeds> = (0..columns).map(|column| self.column_needs(column, rows)).collect();
        let least: f32 = needs.iter().map(|column| column.least).sum();
        let ideal: f32 = needs.iter().map(|column| column.ideal).sum();
        if least > width {
            return None;
        }
        let mut widths = Vec::new();
        for column in needs {
            if ideal <= width {
                // Nothing wraps, and the columns grow in proportion.
                widths.push(column.ideal * width / ideal);
            } else {
                // The spare room goes to each column by how much more it could use.
                widths.push(column.least + (column.ideal - column.least) * (width - least) / (ideal - least));
            }
        }
        Some(widths)
    }

    fn column_needs(&self, column: usize, rows: &[Row]) -> ColumnNeeds {
        let mut widest = Widths::default();
        for (row, cells) in rows.iter().enumerate() {
            let Some(cell) = cells.get(column) else { continue };
            let widths = lines::widths(self.fonts, cell, &self.cell_style(row));
            widest.on_one_line = widest.on_one_line.max(widths.on_one_line);
            widest.longest_word = widest.longest_word.max(widths.longest_word);
        }
        let least = widest.longest_word.max(widest.on_one_line.min(self.size * READABLE_WIDTH));
        let padded = |width: f32| width + self.cell_padding() * 2.0 + SLACK;
        ColumnNeeds { least: padded(least), ideal: padded(widest.on_one_line) }
    }

    /// A strip for each row.
    fn grid(&mut self, alignments: &[Alignment], rows: &[Row], widths: &[f32], span: &Span) -> Vec<Strip> {
        let width = widths.iter().sum();
        let mut strips = Vec::new();
        let mut head = None;
        for (row, cells) in rows.iter().enumerate() {
            let rows_after = rows.len() - 1 - row;
            let mut strip = self.row_text(cells, &self.cell_style(row), alignments, widths, span);
            let mut ground = filled(Bounds::new(0.0, 0.0, width, strip.height), self.row_colour(row));
            if rows_after == 0 {
                let line = Bounds::new(0.0, strip.height - LINE_WIDTH, width, LINE_WIDTH);
                ground.append(filled(line, self.theme.tint(LINE_TINT)));
            }
            strip.underlay(ground);
            // The headings keep two rows with them, and the last row is never alone.
            strip.keep_with_next = (row < 2 && rows_after > 0) || rows_after == 1;
            if row == 0 {
                head = Some(Rc::new(strip.clone()));
            } else {
                strip.table_head = head.clone();
            }
            strips.push(strip);
        }
        strips
    }

    /// A row's cells side by side, as tall as the tallest.
    fn row_text(&mut self, cells: &Row, style: &Style, alignments: &[Alignment], widths: &[f32], span: &Span) -> Strip {
        let padding = self.cell_padding();
        let mut strip = Strip::default();
        let mut left = 0.0;
        for ((cell, width), alignment) in cells.iter().zip(widths).zip(alignments) {
            let align = match alignment {
                Alignment::Center => Align::Middle,
                Alignment::Right => Align::End,
                Alignment::Left | Alignment::None => Align::Start,
            };
            let mut top = padding * VERTICAL_PADDING;
            for mut line in self.paragraph(cell, style, align, width - padding * 2.0, span) {
                line.shift(left + padding, top);
                top += line.height;
                strip.frame.append(line.frame);
            }
            strip.height = strip.height.max(top + padding * VERTICAL_PADDING);
            left += width;
        }
        strip
    }

    /// The headings are on the deck's colour, and the rows under them are striped.
    fn row_colour(&self, row: usize) -> Colour {
        if row == 0 {
            self.theme.colour
        } else if row.is_multiple_of(2) {
            self.theme.tint(GROUND_TINT)
        } else {
            Colour::WHITE
        }
    }

    fn entries(&mut self, rows: &[Row], width: f32, span: &Span) -> Vec<Strip> {
        let Some((headings, body)) = rows.split_first() else { return Vec::new() };
        if body.is_empty() {
            // A table of headings alone is one entry, with no labels.
            return self.entry(headings, &vec![Vec::new(); headings.len()], width, span);
        }
        let labels: Row = headings.iter().map(|heading| label_for(heading)).collect();
        let mut strips = Vec::new();
        for cells in body {
            strips.extend(self.entry(cells, &labels, width, span));
        }
        strips
    }

    /// A row as its first cell in bold, then an indented line for each other cell. Each starts with its label.
    fn entry(&mut self, cells: &Row, labels: &Row, width: f32, span: &Span) -> Vec<Strip> {
        let mut strips = Vec::new();
        for (column, (cell, label)) in cells.iter().zip(labels).enumerate() {
            if cell.is_empty() {
                continue;
            }
            let is_first = column == 0;
            let is_last = column + 1 == cells.len();
            let mut words = label.clone();
            for part in &mut words {
                part.italic = !is_first;
            }
            words.extend_from_slice(cell);
            let style = if is_first { self.strong(self.size) } else { self.body() };
            let indent = if is_first { 0.0 } else { self.size * ENTRY_INDENT };
            for mut line in self.paragraph(&words, &style, Align::Start, width - indent, span) {
                line.shift(indent, 0.0);
                line.keep_with_next |= !is_last;
                strips.push(line);
            }
        }
        if let Some(first) = strips.first_mut() {
            first.space_before = self.size * ENTRY_GAP;
        }
        strips
    }
}

fn label_for(heading: &[Words]) -> Vec<Words> {
    if text_of(heading).is_empty() { Vec::new() } else { [heading, &[Words::plain(": ")]].concat() }
}
