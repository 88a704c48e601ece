//! Other tools' formats: bytes in and out.

pub mod cockatrice;
mod columns;
pub mod corners;
pub mod csv;
mod export;
pub mod lackey;
pub mod mtgo;
pub mod mush;
pub mod pictures;
pub mod scan;
#[cfg(test)]
mod tests;
pub mod wiki;
pub mod wiki_page;
mod wiki_text;
pub mod xml;

use std::sync::Arc;

use indexmap::IndexMap;

use crate::diag::{Code, Diagnostic, Result, Source};
use crate::{limits, markup};
pub use export::{Export, List, Written, Zone, distinct, file_stem};

const MAIN_ZONE: &str = "main";
const SIDEBOARD: &str = "sideboard";

/// A card from another tool: field names and card text, in order.
pub type Fields = Vec<(String, String)>;

/// What another tool's file holds.
#[derive(Default)]
pub struct Imported {
    pub name: Option<String>,
    pub cards: Vec<Fields>,
    /// Prose that came with the cards.
    pub rules: String,
}

/// A decklist from another tool: the entries of each zone, by the zone's name.
pub type Zones = IndexMap<String, Vec<Entry>>;

/// So many copies of the card with this name. The rest, which may be empty, tells cards of one name apart.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub copies: u32,
    pub set: String,
    /// The name of its picture, without an ending.
    pub picture: String,
    /// The `id` that the card has if it was imported from the same tool.
    pub id: String,
}

impl Imported {
    /// Adds a card without its empty fields.
    fn push<K: Into<String>>(&mut self, fields: impl IntoIterator<Item = (K, String)>) -> Result<()> {
        check_room(self.cards.len())?;
        let card = filled(fields);
        if !card.is_empty() {
            self.cards.push(card);
        }
        Ok(())
    }
}

/// Fails if a deck with so many cards can take no more.
pub fn check_room(cards: usize) -> Result<()> {
    if cards >= limits::CARDS {
        return Err(Diagnostic::limit(format!("a deck has at most {} cards", limits::CARDS)));
    }
    Ok(())
}

/// The fields that have something in them, without the spaces around it.
fn filled<K: Into<String>>(fields: impl IntoIterator<Item = (K, String)>) -> Fields {
    let mut card = Fields::new();
    for (key, text) in fields {
        let text = text.trim();
        if !text.is_empty() {
            card.push((key.into(), text.to_owned()));
        }
    }
    card
}

/// The text of a field; empty if the card has none.
pub fn field<'a>(card: &'a Fields, name: &str) -> &'a str {
    card.iter().find(|(key, _)| key == name).map_or("", |(_, text)| text)
}

/// `source` with every line ended by a line feed, which is all that the readers here know. Old Macs, and the
/// spreadsheets on newer ones, end lines with a carriage return alone.
pub fn with_line_feeds(source: Arc<Source>) -> Arc<Source> {
    if !source.text.contains('\r') {
        return source;
    }
    Source::new(source.name.clone(), source.text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Card text that prints `text` as it stands, apart from any `{token}`.
fn literal(text: &str) -> String {
    if markup::plain(text) == text { text.to_owned() } else { markup::escape(text) }
}

/// The deck's name, if `line` is the title that the Dvorak wiki puts above its exports.
fn export_title(line: &str) -> Option<String> {
    let title = line.trim().strip_prefix("Dvorak Export:")?;
    Some(title.trim_end_matches("(Dvorax)").trim().to_owned())
}

/// A warning about something that an import leaves behind or guesses.
pub fn note(message: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(Code::Import, message)
}

/// The first few of `names`, for a message.
pub fn some_of<T: AsRef<str>>(names: &[T]) -> String {
    const NAMED: usize = 5;
    let quoted: Vec<String> = names.iter().take(NAMED).map(|name| format!("`{}`", name.as_ref())).collect();
    quoted.join(", ") + if names.len() > NAMED { ", …" } else { "" }
}
