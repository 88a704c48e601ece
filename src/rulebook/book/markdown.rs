//! Markdown to blocks. Raw HTML is text like any other, but for comments and `<br>`.

use std::ops::Range;
use std::sync::Arc;

pub use pulldown_cmark::Alignment;
use pulldown_cmark::{Event, LinkType, OffsetIter, Options, Parser, Tag};

use super::notes;
use crate::diag::{Diagnostic, Result, Source, Span};
use crate::files::names_picture;
use crate::frame::Colour;
use crate::text::Icon;

/// The limit on a rulebook's size.
const MOST_BYTES: usize = 1 << 20;
/// The limit on lists, quotes and styles within one another.
const MOST_DEPTH: usize = 24;

pub struct Block {
    pub kind: BlockKind,
    pub span: Span,
}

pub enum BlockKind {
    /// With its level, from 1.
    Heading(u8, Vec<Words>),
    Paragraph(Vec<Words>),
    /// With the first item's number, if they are numbered.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    Code(String),
    /// The first row has the headings.
    Table(Vec<Alignment>, Vec<Row>),
    Picture {
        path: String,
        description: String,
    },
    /// Cards of the deck, side by side.
    Cards(Vec<ShownCard>),
    Rule,
}

/// A side of a card, as `![[Name]]` or `![[Name|back]]` asks for it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ShownCard {
    pub name: String,
    pub is_back: bool,
}

/// What stands on its own, though it is written among words.
#[derive(Clone)]
enum Figure {
    /// By its path.
    Picture(String),
    Card(ShownCard),
}

/// The words of each cell.
pub type Row = Vec<Vec<Words>>;

/// A stretch of text in one style.
#[derive(Clone, Default)]
pub struct Words {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub strike: bool,
    pub code: bool,
    pub link: Option<Arc<str>>,
    /// What is drawn in place of the text, in each colour that text may have.
    pub icon: Option<Arc<[ColouredIcon]>>,
    /// Whether it is an HTML tag or block, as typed.
    pub is_html: bool,
    /// What the text describes.
    figure: Option<Figure>,
    /// For a card, whether words follow it on its line.
    is_in_sentence: bool,
}

/// An icon as it is drawn in text of one colour.
pub struct ColouredIcon {
    pub colour: Colour,
    pub icon: Icon,
}

impl Words {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Text in which braces are no tokens.
    pub fn literal(text: &str) -> Self {
        Self { code: true, ..Self::plain(text) }
    }

    /// Whether it opens a token that `next` goes on with, as when the file's line ends within one.
    fn goes_on_in(&self, next: &Self) -> bool {
        let is_open = self.text != "{" && self.text.rfind('{') > self.text.rfind('}');
        let is_prose = |words: &Self| !words.code && !words.is_html && words.figure.is_none();
        let style = |words: &Self| [words.bold, words.italic, words.strike];
        is_open && is_prose(self) && is_prose(next) && style(self) == style(next) && self.link == next.link
    }

    /// Other text in the same style.
    pub(super) fn with_text(&self, text: &str) -> Self {
        Self { text: text.to_owned(), ..self.clone() }
    }
}

impl Figure {
    /// Some editors write a picture in double brackets too.
    fn named(name: &str, is_back: bool) -> Self {
        if names_picture(name) {
            Self::Picture(name.to_owned())
        } else {
            Self::Card(ShownCard { name: name.to_owned(), is_back })
        }
    }
}

pub fn text_of(words: &[Words]) -> String {
    words.iter().map(|words| words.text.as_str()).collect()
}

pub fn parse(source: &Arc<Source>) -> Result<Vec<Block>> {
    if source.text.len() > MOST_BYTES {
        let limit = MOST_BYTES >> 20;
        return Err(Diagnostic::limit(format!("`{}` is larger than a rulebook's limit of {limit} MiB", source.name)));
    }
    // A lone carriage return ends a line too. Swapping it keeps every position.
    let text = if source.text.contains('\n') { source.text.clone() } else { source.text.replace('\r', "\n") };
    let text = notes::masked(&text);
    let mut options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    // Double brackets mean nothing in rules that show no card.
    options.set(Options::ENABLE_WIKILINKS, text.contains("![["));
    let events = Parser::new_ext(&text, options).into_offset_iter();
    let mut reader = Reader { events, source, is_escaped: false };
    reader.blocks(0)
}

struct Reader<'a> {
    events: OffsetIter<'a>,
    source: &'a Arc<Source>,
    /// Whether a backslash comes before the last event.
    is_escaped: bool,
}

struct PlacedEvent<'a> {
    event: Event<'a>,
    /// The bytes of the source that it stands for.
    range: Range<usize>,
}

impl<'a> Reader<'a> {
    /// The next event within the open element.
    fn next(&mut self, depth: usize) -> Result<Option<PlacedEvent<'a>>> {
        match self.events.next() {
            None | Some((Event::End(_), _)) => Ok(None),
            Some((_, range)) if depth > MOST_DEPTH => {
                let message = format!("lists, quotes and styles are nested past the limit of {MOST_DEPTH} levels");
                Err(Diagnostic::limit(message).at(&self.source.span(range)))
            }
            Some((event, range)) => {
                self.is_escaped = self.source.text[..range.start].ends_with('\\');
                Ok(Some(PlacedEvent { event, range }))
            }
        }
    }

    /// What `read` makes of each child of the open element.
    fn children<T>(&mut self, depth: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut children = Vec::new();
        while self.next(depth)?.is_some() {
            children.push(read(self)?);
        }
        Ok(children)
    }

    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        // The items of a tight list hold words with no paragraph around them.
        let mut loose = Vec::new();
        let mut loose_range = 0..0;
        let inner = depth + 1;
        let plain = Words::default();
        while let Some(PlacedEvent { event, range }) = self.next(depth)? {
            let kind = match event {
                Event::Start(Tag::Paragraph) => BlockKind::Paragraph(self.words(&plain, inner)?),
                Event::Start(Tag::Heading { level, .. }) => BlockKind::Heading(level as u8, self.words(&plain, inner)?),
                Event::Start(Tag::BlockQuote(_)) => BlockKind::Quote(self.blocks(inner)?),
                Event::Start(Tag::List(start)) => {
                    BlockKind::List(start, self.children(inner, |list| list.blocks(inner))?)
                }
                Event::Start(Tag::CodeBlock(_)) => {
                    let code = text_of(&self.words(&plain, inner)?);
                    BlockKind::Code(code.trim_end().into())
                }
                Event::Start(Tag::HtmlBlock) => {
                    let html = text_of(&self.words(&plain, inner)?);
                    BlockKind::Paragraph(vec![Words { is_html: true, ..Words::plain(html_as_text(&html).trim()) }])
                }
                Event::Start(Tag::Table(alignments)) => BlockKind::Table(alignments, self.rows(inner)?),
                Event::Rule => BlockKind::Rule,
                event => {
                    loose_range = if loose.is_empty() { range.clone() } else { loose_range.start..range.end };
                    self.inline(PlacedEvent { event, range }, &plain, inner, &mut loose)?;
                    continue;
                }
            };
            push(&mut blocks, BlockKind::Paragraph(std::mem::take(&mut loose)), self.source.span(loose_range.clone()));
            push(&mut blocks, kind, self.source.span(range));
        }
        push(&mut blocks, BlockKind::Paragraph(loose), self.source.span(loose_range));
        Ok(blocks)
    }

    fn rows(&mut self, depth: usize) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        while let Some(row) = self.next(depth)? {
            let mut cells = Row::new();
            let mut end = row.range.start;
            while let Some(cell) = self.next(depth)? {
                cells.push(self.words(&Words::default(), depth)?);
                end = cell.range.end;
            }
            // Markdown drops the cells that have no heading. Their words stay, in the last cell.
            let spare = self.source.text.get(end..row.range.end).unwrap_or_default();
            let spare = spare.trim_matches(|c: char| c == '|' || c.is_whitespace());
            if let Some(last) = cells.last_mut().filter(|_| !spare.is_empty()) {
                last.push(Words::plain(format!(" | {spare}")));
            }
            rows.push(cells);
        }
        Ok(rows)
    }

    fn words(&mut self, style: &Words, depth: usize) -> Result<Vec<Words>> {
        let mut words = Vec::new();
        while let Some(placed) = self.next(depth)? {
            self.inline(placed, style, depth, &mut words)?;
        }
        Ok(words)
    }

    fn inline(&mut self, placed: PlacedEvent<'_>, style: &Words, depth: usize, out: &mut Vec<Words>) -> Result<()> {
        let mut words = style.clone();
        match placed.event {
            Event::Start(Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. }) => {
                let after_bar = text_of(&self.words(style, depth + 1)?);
                words.text = dest_url.trim().to_owned();
                let is_back = after_bar != *dest_url && after_bar.trim().eq_ignore_ascii_case("back");
                words.figure = Some(Figure::named(&words.text, is_back));
                words.is_in_sentence = goes_on_in_words(&self.source.text[placed.range.end..]);
            }
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, .. }) => {
                self.words(style, depth + 1)?;
                words.text = self.source.text[placed.range].to_owned();
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                words.text = text_of(&self.words(style, depth + 1)?);
                words.figure = Some(Figure::Picture(dest_url.to_string()));
            }
            Event::Start(tag) => {
                match tag {
                    Tag::Emphasis => words.italic = true,
                    Tag::Strong => words.bold = true,
                    Tag::Strikethrough => words.strike = true,
                    Tag::Link { dest_url, .. } => words.link = Some(dest_url.as_ref().into()),
                    _ => {}
                }
                out.extend(self.words(&words, depth + 1)?);
                return Ok(());
            }
            // An escaped brace stands apart, so that it opens no token.
            Event::Text(text) if self.is_escaped && text.starts_with('{') => {
                out.push(style.with_text("{"));
                words.text = notes::unmasked(&text[1..]);
            }
            Event::Text(text) | Event::Html(text) => words.text = notes::unmasked(&text),
            Event::InlineHtml(html) => {
                words.text = html_as_text(&notes::unmasked(&html));
                words.is_html = true;
            }
            Event::Code(text) => {
                words.text = notes::unmasked(&text);
                words.code = true;
            }
            Event::HardBreak => words.text = "\n".into(),
            _ => words.text = " ".into(),
        }
        match out.last_mut() {
            Some(last) if last.goes_on_in(&words) => last.text += &words.text,
            _ => out.push(words),
        }
        Ok(())
    }
}

/// Whether words or punctuation come next on this line, and not only markup or another figure.
fn goes_on_in_words(markdown: &str) -> bool {
    let line = markdown.lines().next().unwrap_or_default();
    let end = ["![", "<", "&nbsp;"].iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len());
    line[..end].contains(|c: char| c.is_alphanumeric() || ".,;:!?".contains(c))
}

/// Adds a block, unless it is an empty paragraph. A paragraph's pictures and cards become blocks of their own.
fn push(blocks: &mut Vec<Block>, kind: BlockKind, span: Span) {
    let BlockKind::Paragraph(mut words) = kind else {
        blocks.push(Block { kind, span });
        return;
    };
    // A sentence that mentions cards keeps their names, and they are shown after it.
    let is_card = |words: &Words| matches!(words.figure, Some(Figure::Card(_)));
    if words.iter().any(|words| is_card(words) && words.is_in_sentence) {
        let cards: Vec<Words> = words.iter().filter(|words| is_card(words)).cloned().collect();
        for name in words.iter_mut().filter(|words| is_card(words)) {
            name.figure = None;
        }
        words.extend(cards);
    }
    let first = blocks.len();
    for part in words.chunk_by(|a, b| a.figure.is_none() && b.figure.is_none()) {
        let kind = match &part[0].figure {
            Some(Figure::Picture(path)) => BlockKind::Picture { path: path.clone(), description: part[0].text.clone() },
            Some(Figure::Card(card)) => {
                if let Some(Block { kind: BlockKind::Cards(row), .. }) = blocks[first..].last_mut() {
                    row.push(card.clone());
                    continue;
                }
                BlockKind::Cards(vec![card.clone()])
            }
            None if text_of(part).trim().is_empty() => continue,
            None => BlockKind::Paragraph(part.to_vec()),
        };
        blocks.push(Block { kind, span: span.clone() });
    }
}

/// Drops comments and turns `<br>` into a line break. A comment that is never closed stays as typed.
fn html_as_text(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some((before, comment)) = rest.split_once("<!--") {
        let Some((_, after)) = comment.split_once("-->") else { break };
        text += before;
        rest = after;
    }
    text += rest;
    for tag in ["<br>", "<br/>", "<br />", "<BR>"] {
        text = text.replace(tag, "\n");
    }
    text
}

/// The blocks, and all the blocks within them.
pub fn walk(blocks: &[Block]) -> Vec<&Block> {
    let mut all = Vec::new();
    for block in blocks {
        all.push(block);
        match &block.kind {
            BlockKind::Quote(inner) => all.extend(walk(inner)),
            BlockKind::List(_, items) => all.extend(items.iter().flat_map(|item| walk(item))),
            _ => {}
        }
    }
    all
}

/// Lets `change` rewrite the words of each heading, paragraph and cell, which it is given with their block's place.
pub fn rewrite(blocks: &mut [Block], change: &mut impl FnMut(&mut Vec<Words>, &Span)) {
    for Block { kind, span } in blocks {
        match kind {
            BlockKind::Heading(_, words) | BlockKind::Paragraph(words) => change(words, span),
            BlockKind::List(_, items) => {
                for item in items {
                    rewrite(item, change);
                }
            }
            BlockKind::Quote(inner) => rewrite(inner, change),
            BlockKind::Table(_, rows) => {
                for cell in rows.iter_mut().flatten() {
                    change(cell, span);
                }
            }
            BlockKind::Code(_) | BlockKind::Picture { .. } | BlockKind::Cards(_) | BlockKind::Rule => {}
        }
    }
}
