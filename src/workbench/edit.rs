//! What an editor can ask of the workbench, and what it is told.

use std::path::PathBuf;

use super::{CardId, Rename, TableEdit};
use crate::decklists::{Changed, ListEdit};
use crate::edit::yaml::{Operation, Step};
use crate::files::Loc;
use crate::frame::Digest;

/// Field names and values as typed. An empty value empties the field.
pub type Typed = Vec<(String, String)>;

#[derive(Clone, Debug)]
pub enum Edit {
    /// Adds a card after the last.
    AddCard(Typed),
    SetCard {
        card: Seen,
        fields: Typed,
    },
    RemoveCard(Seen),
    /// Changes many cards at once, or a field of them all.
    Table(TableEdit),
    /// Sets, adds or removes at any path of the deck file.
    Setting {
        path: Vec<Step>,
        operation: Operation,
    },
    /// Renames a keyword, a style, a format or a zone, wherever the deck's files have it.
    Rename(Rename),
    /// Adds a file, such as a picture, at a path from the deck's folder. It never takes the place of another.
    AddFile {
        path: String,
        bytes: Vec<u8>,
    },
    /// Writes a template. `replacing` is the [`version_of`] the text that the editor read.
    SaveTemplate {
        file: Loc,
        text: String,
        replacing: String,
    },
    /// Writes a decklist. `replacing` is the [`version_of`] the file that the editor read, or `None` for a new list.
    SaveList {
        file: PathBuf,
        text: String,
        replacing: Option<String>,
    },
    /// Renames a decklist, or with no `to` deletes it, if it is still the `version` that the editor read.
    MoveList {
        file: PathBuf,
        version: String,
        to: Option<PathBuf>,
    },
    /// Changes a decklist as its file has it now.
    ChangeList {
        file: PathBuf,
        format: Option<String>,
        edit: ListEdit,
    },
    /// Writes `rules.md`. `replacing` is the [`version_of`] the file that the editor read, or `None` if there was none.
    SaveRulebook {
        text: String,
        replacing: Option<String>,
    },
    /// An edit that Undo is to call by its editor's own words, such as `adding the rule Copies`.
    Called {
        label: String,
        edit: Box<Edit>,
    },
    /// Edits in order, which are saved and undone as one. The deck has to load only before an edit that needs it, and
    /// at the end.
    Batch(Vec<Edit>),
}

impl Edit {
    pub fn called(self, label: impl Into<String>) -> Self {
        Self::Called { label: label.into(), edit: Box::new(self) }
    }
}

/// A card as an editor last saw it. An edit to it is refused if what is written on it has changed since.
#[derive(Clone, Debug)]
pub struct Seen {
    pub id: CardId,
    pub stamp: String,
}

/// What a front end holds edits to.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Refuses an edit that would make a card misprint. An editor that shows the card lets its user save unfinished work.
    pub must_print: bool,
    /// Writes only within the deck's own folder, for requests that no person typed as a path.
    pub is_confined: bool,
}

/// What an edit did.
#[derive(Default)]
pub struct Applied {
    pub added: Vec<AddedCard>,
    /// One for each [`Edit::ChangeList`].
    pub lists: Vec<Changed>,
    /// The file as written, for each list that was saved or renamed.
    pub saved_lists: Vec<Vec<u8>>,
}

pub struct AddedCard {
    pub id: CardId,
    pub label: String,
    pub file: Loc,
}

/// A name for a file's contents.
pub fn version_of(bytes: &[u8]) -> String {
    format!("{:x}", Digest::of_bytes(bytes))
}
