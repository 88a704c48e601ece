//! A rulebook in Markdown, set as pages of paper or of cards.

mod flow;
mod icons;
mod keywords;
mod layout;
mod lines;
pub mod markdown;
mod notes;
mod pages;
mod strips;
mod table;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::deck::find_html;
use crate::diag::{Result, Source, Span};
use crate::frame::{Bounds, Frame};
use crate::markup;
pub use layout::Format;
use markdown::{Block, BlockKind, ShownCard, Words, text_of};
pub use pages::{Binding, PAGES_TO_A_FOLDED_SHEET, pages};

/// In characters. A longer paragraph would not fit on the back of a box.
const LONGEST_BLURB: usize = 240;

/// A picture in the rules.
#[derive(Clone)]
pub struct Picture {
    pub frame: Frame,
    /// Its natural size, in points.
    pub bounds: Bounds,
}

/// A sentence or two that sum up the game.
pub struct Blurb {
    pub text: String,
    /// The index of the block that it is.
    pub block: usize,
}

pub struct Rulebook {
    title: Vec<Words>,
    /// Its first line.
    pub start: Span,
    /// Without the title.
    pub blocks: Vec<Block>,
    /// By their paths as written.
    pub pictures: FxHashMap<String, Picture>,
    pub cards: FxHashMap<ShownCard, Picture>,
}

impl Rulebook {
    /// The title is the heading that the text starts with, else `name`. The pictures and cards are left to be read.
    pub fn read(source: &Arc<Source>, name: &str) -> Result<Self> {
        let mut blocks = markdown::parse(source)?;
        let mut title = vec![Words::literal(name)];
        if let Some(Block { kind: BlockKind::Heading(1, words), .. }) = blocks.first() {
            title = words.clone();
            blocks.remove(0);
        }
        Ok(Self {
            title,
            start: source.line_span(1),
            blocks,
            pictures: FxHashMap::default(),
            cards: FxHashMap::default(),
        })
    }

    pub fn title(&self) -> String {
        text_of(&self.title)
    }

    /// The paragraph that the rules open with, without its HTML, if it is short enough and has no icons.
    pub fn blurb(&self) -> Option<Blurb> {
        let block = self.blocks.iter().position(|block| !is_ornament(block))?;
        let BlockKind::Paragraph(all) = &self.blocks[block].kind else { return None };
        // A picture in the middle of the paragraph has parted it.
        let mut rest =
            self.blocks[block + 1..].iter().take_while(|next| next.span.range() == self.blocks[block].span.range());
        if rest.any(|part| !is_ornament(part)) {
            return None;
        }
        let mut text = String::new();
        for words in all {
            if !words.is_html || words.text.trim().is_empty() {
                text += &words.text;
            } else if !is_surely_a_tag(words) {
                // It may be a game's own symbol, without which the words would say something else.
                return None;
            }
        }
        if text.chars().count() > LONGEST_BLURB || !markup::tokens(&text).is_empty() {
            return None;
        }
        Some(Blurb { text: text.trim().to_owned(), block })
    }
}

/// Whether the block is of the sort that stands over a game's first words, such as a logo.
fn is_ornament(block: &Block) -> bool {
    match &block.kind {
        BlockKind::Picture { .. } | BlockKind::Cards(_) => true,
        BlockKind::Paragraph(all) => all.iter().all(|words| words.is_html || words.text.trim().is_empty()),
        _ => false,
    }
}

fn is_surely_a_tag(words: &Words) -> bool {
    find_html(&words.text).is_some() || words.text.contains('=') || words.text.starts_with("</")
}
