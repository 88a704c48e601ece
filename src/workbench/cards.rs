//! Where a card is written, and that file's text after a change to it.

use std::sync::Arc;

use super::{Policy, Snapshot, writable};
use crate::deck::{Card, Deck, OriginKind, Spreadsheet, table};
use crate::diag::{Code, Diagnostic, Hint, Report, Result, Source};
use crate::edit::{self, CardFields, Fields, Place};
use crate::expr::Value;
use crate::files::{self, Loc};

/// A file that cards can be written in.
#[derive(Clone, Copy)]
pub enum Home<'a> {
    DeckFile,
    Table(&'a Spreadsheet),
}

/// A change to the cards of one file. Each card is named by the byte where it starts.
pub enum Change<'a> {
    Append(&'a Fields),
    Set {
        at: usize,
        fields: &'a Fields,
    },
    Remove {
        at: usize,
    },
    Insert {
        place: Place,
        cards: &'a [Vec<(String, Value)>],
    },
    SetAll(&'a [CardFields]),
    RemoveAll(&'a [usize]),
    /// These cards, in this order, take the places that they have between them.
    Reorder(&'a [usize]),
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Edit, message)
}

impl<'a> Home<'a> {
    /// Where `card` is written, or where to change it instead.
    pub fn of(deck: &'a Deck, card: &Card) -> Result<Self> {
        let home = match card.origin.kind {
            OriginKind::Inline => Ok(Self::DeckFile),
            OriginKind::Each => {
                Err(refusal("this card is one of several that an `each` makes").hint("change its lists"))
            }
            OriginKind::OtherDeck => Err(refusal(format!("this card belongs to `{}`", card.origin.file))
                .hint("change it there, or leave it out with `where:` beside `deck:` and add your own")),
            OriginKind::Table => match deck.spreadsheets.iter().find(|sheet| sheet.file == card.origin.file) {
                Some(sheet) => Self::table(sheet),
                None => Err(refusal(format!("this card is in `{}`, which cannot be changed", card.origin.file))),
            },
        };
        home.map_err(|problem| problem.or_at(&card.span).card(card.label()))
    }

    /// A new card goes last: in a spreadsheet if that is the only entry, or the last and gives it no defaults.
    pub fn of_new_card(deck: &'a Deck) -> Result<Self> {
        let Some(sheet) = deck.spreadsheets.last() else { return Ok(Self::DeckFile) };
        let Some(named_at) = &sheet.named_at else { return Self::table(sheet) };
        let editor = edit::yaml::Editor::new(&named_at.source)?;
        let Some(entries) = editor.list() else { return Self::table(sheet) };
        let is_last = entries.last().is_some_and(|last| last.span.range().contains(&named_at.range().start));
        match Self::table(sheet) {
            Ok(table) if is_last && !sheet.has_defaults => Ok(table),
            _ => Ok(Self::DeckFile),
        }
    }

    /// Says where to make a change instead, if this spreadsheet cannot take it.
    pub fn table(sheet: &'a Spreadsheet) -> Result<Self> {
        let file = &sheet.file;
        let problem = match (&sheet.url, table::kind(file)) {
            (None, Some(table::Kind::Delimited)) => return Ok(Self::Table(sheet)),
            (Some(url), _) => refusal(format!("`{file}` is a copy, which is replaced when it is next downloaded"))
                .hint(Hint::EditAtLink(url.text.clone())),
            (None, _) => refusal(format!("`{file}` can be read but not changed"))
                .hint("make the change in the program that made it, or save it as CSV"),
        };
        Err(match &sheet.named_at {
            Some(span) => problem.at(span),
            None => problem,
        })
    }

    pub fn file(self, deck: &'a Deck) -> &'a Loc {
        match self {
            Self::DeckFile => &deck.file,
            Self::Table(sheet) => &sheet.file,
        }
    }

    /// The text of `file`, which holds `bytes`.
    pub fn source(self, file: &Loc, bytes: &[u8]) -> Result<Arc<Source>> {
        match self {
            Self::DeckFile => files::source(file.to_string(), bytes),
            Self::Table(sheet) => sheet.source(bytes, &mut Report::default()),
        }
    }

    /// The bytes for the file to hold `text`, when it holds `old` now.
    pub fn encode(self, text: &str, old: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::DeckFile => Ok(files::encode(text, old)),
            Self::Table(sheet) => sheet.encode(text, old),
        }
    }

    /// The text of the file after `change`.
    pub fn rewritten(self, source: &Arc<Source>, change: Change<'_>) -> Result<String> {
        match self {
            Self::DeckFile => {
                let editor = edit::yaml::Editor::new(source)?;
                match change {
                    Change::Append(fields) => editor.append(fields),
                    Change::Set { at, fields } => editor.set(at, fields),
                    Change::Remove { at } => editor.remove(at),
                    Change::Insert { place, cards } => editor.insert(place, cards),
                    Change::SetAll(cards) => editor.set_all(cards),
                    Change::RemoveAll(cards) => editor.remove_all(cards),
                    Change::Reorder(cards) => editor.reorder(cards),
                }
            }
            Self::Table(sheet) => {
                let editor = edit::table::Editor::new(source, sheet)?;
                match change {
                    Change::Append(fields) => editor.append(fields),
                    Change::Set { at, fields } => editor.set(at, fields),
                    Change::Remove { at } => editor.remove(at),
                    Change::Insert { place, cards } => editor.insert(place, cards),
                    Change::SetAll(cards) => editor.set_all(cards),
                    Change::RemoveAll(cards) => editor.remove_all(cards),
                    Change::Reorder(cards) => editor.reorder(cards),
                }
            }
        }
    }
}

impl Snapshot {
    /// The file that holds the card with this index, or would hold a new one; or why it cannot be changed.
    pub fn home_of(&self, card: Option<usize>, policy: Policy) -> Result<&Loc> {
        let deck = &self.project.deck;
        writable(&self.project, &deck.file, policy)?;
        let home = match card {
            Some(index) => Home::of(deck, &deck.cards[index])?,
            None => Home::of_new_card(deck)?,
        };
        let file = home.file(deck);
        let path = writable(&self.project, file, policy)?;
        files::check_writable(&**self.project.host(), path)?;
        Ok(file)
    }
}
