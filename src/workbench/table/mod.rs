//! Edits to the deck as a table: to many cards at once, to a field of them all, and to the spreadsheet that they are in.

mod columns;
mod naming;
mod rename;
mod rows;
mod source;
#[cfg(test)]
mod tests;

use super::trial::Trial;
use super::{CardId, Edit, Seen, Typed, writable};
use crate::deck::FieldType;
use crate::diag::{Outcome, Report};
use crate::files::Loc;
pub(super) use naming::{below, from_another_deck};

/// Each reads and writes a file a few times at most, however many cards it changes.
#[derive(Clone, Debug)]
pub enum TableEdit {
    Set(Vec<(Seen, Typed)>),
    Insert(NewCards),
    Remove(Vec<Seen>),
    /// These cards, in this order, take the places that they have between them.
    Reorder(Vec<CardId>),
    AddField {
        heading: String,
        holds: Holds,
    },
    /// Renames a field on every card, and wherever a template, a rule or a computed field uses it.
    RenameField {
        field: String,
        heading: String,
    },
    RetypeField {
        field: String,
        holds: Holds,
    },
    RemoveField(String),
    /// Has a column of the spreadsheets give each card's number of copies.
    CountBy(String),
    /// Gives one of the deck's spreadsheets newer contents.
    Refresh {
        file: Loc,
        bytes: Vec<u8>,
    },
    /// Puts the cards of a workbook or a linked sheet in a file that can be edited.
    Convert(Loc),
}

#[derive(Clone, Debug)]
pub struct NewCards {
    /// The card that they go before. With none, they go last.
    pub before: Option<CardId>,
    pub cards: Vec<Typed>,
}

/// What a field may hold.
#[derive(Clone, Debug)]
pub enum Holds {
    Anything,
    Type(FieldType),
    /// Numbers of this type, and these words, each with the number that it counts as.
    Numbers(FieldType, Vec<(String, String)>),
    OneOf(Vec<String>),
}

impl From<TableEdit> for Edit {
    fn from(edit: TableEdit) -> Self {
        Self::Table(edit)
    }
}

impl Trial<'_> {
    pub(super) fn change_table(&mut self, edit: &TableEdit, report: &mut Report) -> Outcome<String> {
        let policy = self.policy;
        let project = self.deck(report)?;
        report.require(writable(project, &project.deck.file, policy))?;
        match edit {
            TableEdit::Set(cards) => self.set_cards(cards, report),
            TableEdit::Insert(cards) => self.insert_cards(cards, report),
            TableEdit::Remove(cards) => self.remove_cards(cards, report),
            TableEdit::Reorder(cards) => self.reorder_cards(cards, report),
            TableEdit::AddField { heading, holds } => self.add_field(heading, holds, report),
            TableEdit::RenameField { field, heading } => self.rename_field(field, heading, report),
            TableEdit::RetypeField { field, holds } => self.retype_field(field, holds, report),
            TableEdit::RemoveField(field) => self.remove_field(field, report),
            TableEdit::CountBy(field) => self.count_by(field, report),
            TableEdit::Refresh { file, bytes } => self.refresh(file, bytes, report),
            TableEdit::Convert(file) => self.convert(file, report),
        }
    }
}
