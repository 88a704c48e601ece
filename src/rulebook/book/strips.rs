//! Blocks to strips: the slices of a column that a page break never goes through.

use std::rc::Rc;

use super::markdown::{Block, BlockKind, ShownCard, Words};
use super::{Picture, Rulebook, lines};
use crate::diag::{Code, Diagnostic, Span};
use crate::frame::{Bounds, Colour, Frame, Transform};
use crate::text::{self, Align, FontSpec, Fonts, Style};
use crate::theme::{BOLD, REGULAR, Theme, filled, fitted};

pub const INK: Colour = Colour([0x1f, 0x1f, 0x24]);
/// Strengths of the deck's colour: for the ground of a panel or a table's row, and for a line under something.
pub const GROUND_TINT: f32 = 0.08;
pub const LINE_TINT: f32 = 0.4;
/// In points.
pub const LINE_WIDTH: f32 = 0.5;
/// In points: how far the ground of a panel's strip reaches into the next, so that no seam shows.
const GROUND_OVERLAP: f32 = 0.3;

// The rest are in ems of the body.
const GAP_AFTER_HEADING: f32 = 0.3;
const GAP_IN_QUOTE: f32 = 0.5;
const GAP_IN_LIST: f32 = 0.25;
const GAP_BEFORE_MAJOR_HEADING: f32 = 1.15;
const GAP_BEFORE_MINOR_HEADING: f32 = 0.8;
/// By level. Deeper headings take the last.
const HEADING_SIZES: [f32; 4] = [1.7, 1.4, 1.08, 1.0];
const MAJOR_HEADING_LINE_HEIGHT: f32 = 1.2;
/// The room above a major heading's underline, and what the underline adds to its height.
const UNDERLINE_GAP: f32 = 0.05;
const UNDERLINE_ROOM: f32 = 0.2;
const LIST_INDENT: f32 = 0.95;
const DIGIT_WIDTH: f32 = 0.55;
/// Between an item's bullet or number and its text.
const MARKER_GAP: f32 = 0.4;
const PANEL_PADDING: f32 = 0.4;
const GAP_BETWEEN_CARDS: f32 = 0.6;

// As shares of a card's true size.
const LARGEST_CARD: f32 = 0.75;
/// A card goes in the next row sooner than make its own smaller than this.
const SMALLEST_CARD: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Strip {
    /// From its top left corner.
    pub frame: Frame,
    pub height: f32,
    /// Room above it, except at the top of a column.
    pub space_before: f32,
    /// Whether the next strip should share its column.
    pub keep_with_next: bool,
    /// What goes above it at the top of a column: its table's headings.
    pub table_head: Option<Rc<Strip>>,
}

/// Sets blocks at one size, and gathers what would misprint.
pub struct Setter<'a> {
    pub fonts: &'a Fonts,
    pub theme: &'a Theme,
    pub book: &'a Rulebook,
    /// That of the body, and so the length of an em.
    pub size: f32,
    pub line_height: f32,
    /// The tallest that a strip may be.
    pub tallest: f32,
    pub problems: Vec<Diagnostic>,
}

impl Setter<'_> {
    pub fn body(&self) -> Style {
        Style {
            line_height: self.line_height,
            ..Style::new(FontSpec::new("sans-serif", REGULAR, false), self.size, INK)
        }
    }

    /// Bold, in the deck's colour.
    pub fn strong(&self, size: f32) -> Style {
        Style {
            line_height: self.line_height,
            ..Style::new(FontSpec::new("sans-serif", BOLD, false), size, self.theme.colour)
        }
    }

    /// `gap` is the room above each block, in ems.
    pub fn blocks(&mut self, blocks: &[Block], width: f32, gap: f32) -> Vec<Strip> {
        let mut strips: Vec<Strip> = Vec::new();
        let mut after_heading = false;
        for block in blocks {
            let mut own = self.block(block, width);
            if let Some(first) = own.first_mut() {
                first.space_before =
                    if after_heading { self.size * GAP_AFTER_HEADING } else { first.space_before.max(self.size * gap) };
            }
            after_heading = matches!(block.kind, BlockKind::Heading(..));
            strips.extend(own);
        }
        strips
    }

    fn block(&mut self, Block { kind, span }: &Block, width: f32) -> Vec<Strip> {
        match kind {
            BlockKind::Paragraph(words) => self.paragraph(words, &self.body(), Align::Start, width, span),
            BlockKind::Heading(level, words) => self.heading(*level, words, width, span),
            BlockKind::List(start, items) => self.list(*start, items, width, span),
            BlockKind::Table(alignments, rows) => self.table(alignments, rows, width, span),
            BlockKind::Quote(blocks) => self.quote(blocks, width),
            BlockKind::Code(text) => self.code(text, width, span),
            BlockKind::Picture { path, .. } => match self.book.pictures.get(path) {
                Some(picture) => vec![self.picture(picture, width)],
                // It could not be read, which has been reported.
                None => Vec::new(),
            },
            BlockKind::Cards(cards) => self.cards(cards, width),
            BlockKind::Rule => vec![self.rule(width)],
        }
    }

    /// A strip for each line. Neither the first line nor the last is left alone.
    pub fn paragraph(&mut self, words: &[Words], style: &Style, align: Align, width: f32, span: &Span) -> Vec<Strip> {
        let set = lines::set(self.fonts, words, style, align, width.max(1.0));
        if let Some(problem) = text::missing_glyphs(&set.missing) {
            self.problems.push(problem.at(&span.narrowed(&set.missing[0].to_string())));
        }
        if set.overflow.is_some() {
            let problem = Diagnostic::error(Code::Overflow, "this does not fit the width of the page").at(span);
            self.problems.push(problem.hint("nest it less deeply, or use larger pages"));
        }
        let lines = lines::split(set.frame, style);
        let count = lines.len();
        let height = style.size * style.line_height;
        let mut strips = Vec::new();
        for (line, frame) in lines.into_iter().enumerate() {
            let lines_after = count - 1 - line;
            let would_be_orphan = line == 0 && lines_after > 0;
            let would_leave_widow = lines_after == 1;
            let keep_with_next = would_be_orphan || would_leave_widow;
            strips.push(Strip { frame, height, keep_with_next, ..Strip::default() });
        }
        strips
    }

    /// The first two levels are major: they are in the title font, and underlined.
    fn heading(&mut self, level: u8, words: &[Words], width: f32, span: &Span) -> Vec<Strip> {
        let is_major = level <= 2;
        let ems = HEADING_SIZES[usize::from(level).clamp(1, HEADING_SIZES.len()) - 1];
        let mut style = self.strong(self.size * ems);
        if is_major {
            style.font = self.theme.title_font.clone();
            style.line_height = MAJOR_HEADING_LINE_HEIGHT;
        }
        let mut strips = self.paragraph(words, &style, Align::Start, width, span);
        for strip in &mut strips {
            strip.keep_with_next = true;
        }
        if let Some(first) = strips.first_mut() {
            let gap = if is_major { GAP_BEFORE_MAJOR_HEADING } else { GAP_BEFORE_MINOR_HEADING };
            first.space_before = self.size * gap;
        }
        if is_major && let Some(last) = strips.last_mut() {
            let underline = Bounds::new(0.0, last.height + self.size * UNDERLINE_GAP, width, LINE_WIDTH);
            last.frame.append(filled(underline, self.theme.tint(LINE_TINT)));
            last.height += self.size * UNDERLINE_ROOM;
        }
        strips
    }

    /// `start` is the first item's number, if they are numbered.
    fn list(&mut self, start: Option<u64>, items: &[Vec<Block>], width: f32, span: &Span) -> Vec<Strip> {
        let digits = match start {
            Some(start) => (start + items.len() as u64 - 1).to_string().len(),
            None => 0,
        };
        let indent = self.size * (LIST_INDENT + DIGIT_WIDTH * digits as f32);
        let mut strips = Vec::new();
        for (index, blocks) in items.iter().enumerate() {
            let marker = match start {
                Some(start) => format!("{}.", start + index as u64),
                None => "•".to_owned(),
            };
            strips.extend(self.list_item(marker, blocks, indent, width, span));
        }
        strips
    }

    fn list_item(&mut self, marker: String, blocks: &[Block], indent: f32, width: f32, span: &Span) -> Vec<Strip> {
        let mut strips = self.blocks(blocks, width - indent, GAP_IN_LIST);
        for strip in &mut strips {
            strip.shift(indent, 0.0);
        }
        // An empty item still needs a line for its marker.
        if strips.is_empty() {
            strips.push(Strip { height: self.size * self.line_height, ..Strip::default() });
        }
        let marker_width = indent - self.size * MARKER_GAP;
        for line in self.paragraph(&[Words::plain(marker)], &self.strong(self.size), Align::End, marker_width, span) {
            strips[0].underlay(line.frame);
        }
        strips
    }

    /// At its natural size, unless that is too wide or too tall.
    fn picture(&self, picture: &Picture, width: f32) -> Strip {
        let natural = picture.bounds;
        let height = natural.height().min(self.tallest).min(width * natural.height() / natural.width());
        let place = fitted(natural, Bounds::new(0.0, 0.0, width, height), f32::min);
        Strip { frame: picture.frame.clone().transformed(place), height, ..Strip::default() }
    }

    /// A board stands alone, or it would shrink the cards beside it past reading.
    fn cards(&self, shown: &[ShownCard], width: f32) -> Vec<Strip> {
        // One that could not be drawn has been reported.
        let cards: Vec<&Picture> = shown.iter().filter_map(|card| self.book.cards.get(card)).collect();
        let is_board = |card: &Picture| card.bounds.width() * SMALLEST_CARD > width;
        cards.chunk_by(|a, b| !is_board(a) && !is_board(b)).flat_map(|cards| self.rows_of_cards(cards, width)).collect()
    }

    /// A strip for each row. All have one scale, so that their sizes compare truly.
    fn rows_of_cards(&self, cards: &[&Picture], width: f32) -> Vec<Strip> {
        let gap = self.size * GAP_BETWEEN_CARDS;
        let row_width =
            |row: &[&Picture], scale: f32| row.iter().map(|card| card.bounds.width() * scale + gap).sum::<f32>() - gap;
        let fits = |per_row: &usize| cards.chunks(*per_row).all(|row| row_width(row, SMALLEST_CARD) <= width);
        let most_in_a_row = (1..=cards.len()).take_while(fits).last().unwrap_or(1);
        // Four cards look better as two and two than as three and one.
        let per_row = cards.len().div_ceil(cards.len().div_ceil(most_in_a_row).max(1)).max(1);

        let height_of = |row: &[&Picture]| row.iter().map(|card| card.bounds.height()).fold(0.0, f32::max);
        let mut scale = LARGEST_CARD;
        for row in cards.chunks(per_row) {
            let gaps = row_width(row, 0.0);
            scale = scale.min((width - gaps) / (row_width(row, 1.0) - gaps)).min(self.tallest / height_of(row));
        }
        let mut strips = Vec::new();
        for row in cards.chunks(per_row) {
            let mut strip = Strip { height: height_of(row) * scale, space_before: gap, ..Strip::default() };
            let mut left = (width - row_width(row, scale)) / 2.0;
            for card in row {
                let room = Bounds::new(left, 0.0, card.bounds.width() * scale, strip.height);
                strip.frame.append(card.frame.clone().transformed(fitted(card.bounds, room, f32::min)));
                left = room.right + gap;
            }
            strips.push(strip);
        }
        strips
    }

    /// A short line in the middle of the column.
    fn rule(&self, width: f32) -> Strip {
        let line = Bounds::new(width * 0.35, self.size * 0.5, width * 0.3, 0.6);
        Strip { frame: filled(line, self.theme.tint(0.5)), height: self.size, ..Strip::default() }
    }

    fn quote(&mut self, blocks: &[Block], width: f32) -> Vec<Strip> {
        let strips = self.blocks(blocks, self.width_in_panel(width), GAP_IN_QUOTE);
        self.panel(strips, width, Some(self.theme.colour))
    }

    fn code(&mut self, text: &str, width: f32, span: &Span) -> Vec<Strip> {
        // No-break spaces keep the indentation.
        let mut words = Words::plain(text.replace('\t', "    ").replace("  ", "\u{a0}\u{a0}"));
        words.code = true;
        let strips = self.paragraph(&[words], &self.body(), Align::Start, self.width_in_panel(width), span);
        self.panel(strips, width, None)
    }

    /// A panel has two paddings on its left, and one and a half on its right.
    fn width_in_panel(&self, width: f32) -> f32 {
        width - self.size * PANEL_PADDING * 3.5
    }

    /// Puts `strips` on a tinted ground. `bar` is the colour of a bar down its left edge.
    fn panel(&self, mut strips: Vec<Strip>, width: f32, bar: Option<Colour>) -> Vec<Strip> {
        let padding = self.size * PANEL_PADDING;
        let count = strips.len();
        for (index, strip) in strips.iter_mut().enumerate() {
            // The room between strips becomes part of them, so that the ground has no gaps.
            let above = if index == 0 { padding } else { strip.space_before };
            let below = if index + 1 == count { padding } else { 0.0 };
            strip.shift(padding * 2.0, above);
            strip.height = strip.height + above + below;
            strip.space_before = 0.0;

            let height = strip.height + GROUND_OVERLAP;
            let mut ground = filled(Bounds::new(0.0, 0.0, width, height), self.theme.tint(GROUND_TINT));
            if let Some(colour) = bar {
                ground.append(filled(Bounds::new(0.0, 0.0, padding / 2.0, height), colour));
            }
            strip.underlay(ground);
        }
        strips
    }
}

impl Strip {
    pub fn shift(&mut self, right: f32, down: f32) {
        self.frame = std::mem::take(&mut self.frame).transformed(Transform::from_translate(right, down));
        if let Some(head) = &mut self.table_head {
            Rc::make_mut(head).shift(right, 0.0);
        }
    }

    /// Draws `frame` before what the strip has.
    pub fn underlay(&mut self, mut frame: Frame) {
        frame.append(std::mem::take(&mut self.frame));
        self.frame = frame;
    }
}
