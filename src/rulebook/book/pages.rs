//! Whole pages: the title, the columns and the page numbers.

use std::ops::Range;

use super::layout::{Format, Layout};
use super::markdown::Words;
use super::strips::{Setter, Strip};
use super::{Rulebook, flow, lines};
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::frame::{Bounds, Colour, Frame, Transform};
use crate::text::{self, Align, FontSpec, Fonts, Style};
use crate::theme::{REGULAR, Theme, filled};

/// The limit on a rulebook's pages.
const MOST_PAGES: usize = 500;
pub const PAGES_TO_A_FOLDED_SHEET: usize = 4;
/// The tallest strip, as a share of the first column. The rest is room for a heading above it.
const TALLEST_STRIP: f32 = 0.85;
/// In ems.
const BLOCK_GAP: f32 = 0.55;

// As shares of the height of the title's room.
const CARD_TITLE_SIZE: f32 = 0.7;
const SHEET_TITLE_SIZE: f32 = 0.5;
const TITLE_PADDING: f32 = 0.2;
const FAN_WIDTH: f32 = 1.6;

const FOOTER_INK: Colour = Colour([0x66; 3]);
// In ems of the footer.
const FOOTER_GAP: f32 = 0.35;
const PAGE_NUMBER_WIDTH: f32 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Loose,
    /// Folded into a booklet, in which pages face one another.
    Folded,
}

/// The whole text, set at one size.
#[derive(Default)]
struct Galley {
    strips: Vec<Strip>,
    /// Which strips are in each column.
    columns: Vec<Range<usize>>,
    problems: Vec<Diagnostic>,
}

/// The pages, in the largest text that needs no more sheets or cards than the smallest does.
pub fn pages(
    book: &Rulebook,
    theme: &Theme,
    fonts: &Fonts,
    format: Format,
    binding: Binding,
    report: &mut Report,
) -> Outcome<Vec<Frame>> {
    let layout = Layout::of(format);
    if layout.is_too_small() {
        let message = format!("a page of {} leaves no room for rules", format.size());
        let problem = Diagnostic::error(Code::PageTooSmall, message).hint("print them on a sheet of ordinary paper");
        return Err(report.fail(problem));
    }
    // A sheet's second side is worth saving; a card has two sides whatever is on them.
    let columns_worth_saving = match (binding, format) {
        (Binding::Folded, _) => layout.columns_per_page * PAGES_TO_A_FOLDED_SHEET,
        (Binding::Loose, Format::Sheet(..)) => layout.columns_per_page,
        (Binding::Loose, Format::Card(_)) => 2,
    };
    // Of equals, `min_by_key` takes the first, which has the largest text.
    let galleys = layout.text_sizes.iter().map(|&size| set_galley(book, theme, fonts, &layout, size));
    let galley = galleys.min_by_key(|galley| galley.columns.len().div_ceil(columns_worth_saving)).unwrap_or_default();
    report.extend(galley.problems);

    let count = galley.columns.len().div_ceil(layout.columns_per_page).max(1);
    if count > MOST_PAGES {
        let message = format!("these rules need {count} pages, past the limit of {MOST_PAGES}");
        return Err(report.fail(Diagnostic::limit(message)));
    }
    let mut pages = vec![Frame::default(); count];
    pages[0] = banner(&book.title(), theme, fonts, &layout, format, report);
    for (column, range) in galley.columns.into_iter().enumerate() {
        let place = Transform::from_translate(layout.column_left(column), layout.column_top(column));
        pages[column / layout.columns_per_page].append(flow::draw(&galley.strips[range]).transformed(place));
    }
    if count > 1 {
        for (index, page) in pages.iter_mut().enumerate() {
            // In a booklet, the number is on the edge away from the fold.
            let is_left_page = binding == Binding::Folded && index % 2 == 1;
            let side = if is_left_page { Align::Start } else { Align::End };
            page.append(footer(fonts, &layout, &book.title(), &format!("{} / {count}", index + 1), side));
        }
    }
    Ok(pages)
}

fn set_galley(book: &Rulebook, theme: &Theme, fonts: &Fonts, layout: &Layout, size: f32) -> Galley {
    let mut setter = Setter {
        fonts,
        theme,
        book,
        size,
        line_height: layout.line_height,
        tallest: layout.column_height(0) * TALLEST_STRIP,
        problems: Vec::new(),
    };
    let strips = setter.blocks(&book.blocks, layout.column_width(), BLOCK_GAP);
    let columns = flow::balanced(&strips, layout.columns_per_page, |column| layout.column_height(column));
    Galley { strips, columns, problems: setter.problems }
}

/// The title on the deck's colour. A sheet has room for a few cards beside it.
fn banner(title: &str, theme: &Theme, fonts: &Fonts, layout: &Layout, format: Format, report: &mut Report) -> Frame {
    let mut frame = filled(layout.banner, theme.colour);
    let room = layout.title;
    let set = match format {
        Format::Card(_) => theme.title(fonts, title, room.height() * CARD_TITLE_SIZE, room, Align::Middle),
        Format::Sheet(..) => {
            let fan_width = (room.height() * FAN_WIDTH).min(room.width() / 3.0);
            let fan = Bounds { left: room.right - fan_width, ..room };
            frame.append(theme.fan(fan));
            let padding = room.height() * TITLE_PADDING;
            let words = Bounds { left: room.left + padding, right: fan.left - padding, ..room };
            theme.title(fonts, title, room.height() * SHEET_TITLE_SIZE, words, Align::Start)
        }
    };
    if let Some(problem) = text::missing_glyphs(&set.missing) {
        report.push(problem);
    }
    if set.overflow.is_some() {
        let problem = Diagnostic::error(Code::Overflow, "the rules' title does not fit");
        report.push(problem.hint("shorten the first heading"));
    }
    frame.append(set.frame);
    frame
}

fn footer(fonts: &Fonts, layout: &Layout, title: &str, number: &str, number_side: Align) -> Frame {
    let style = Style::new(FontSpec::new("sans-serif", REGULAR, false), layout.footer_size, FOOTER_INK);
    let title_width = layout.body.width() - layout.footer_size * PAGE_NUMBER_WIDTH;
    let mut frame = if number_side == Align::End {
        first_line(fonts, title, &style, Align::Start, title_width)
    } else {
        let past_number = Transform::from_translate(layout.body.width() - title_width, 0.0);
        first_line(fonts, title, &style, Align::End, title_width).transformed(past_number)
    };
    frame.append(first_line(fonts, number, &style, number_side, layout.body.width()));
    let top = layout.body.bottom + layout.footer_size * FOOTER_GAP;
    frame.transformed(Transform::from_translate(layout.body.left, top))
}

/// As much of `text` as fits on one line.
fn first_line(fonts: &Fonts, text: &str, style: &Style, align: Align, width: f32) -> Frame {
    let set = lines::set(fonts, &[Words::plain(text)], style, align, width);
    lines::split(set.frame, style).into_iter().next().unwrap_or_default()
}
