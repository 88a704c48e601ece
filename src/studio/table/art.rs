//! Many pictures at once, each for a card. They wait in memory, so that all are saved and undone as one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kept::Picture;
use crate::deck::{Card, Role};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, counted};
use crate::files::{self, Loc};
use crate::limits;
use crate::project::Project;
use crate::studio::known::Known;
use crate::studio::state::{Nothing, POLICY, Studio};
use crate::studio::{form, pictures};
use crate::workbench::{self, Edit, Snapshot, TableEdit};

/// The field that is given to a deck that has none for pictures.
const USUAL_FIELD: &str = "art";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    ticket: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArtPlace {
    /// The field that holds a card's picture, or would.
    field: String,
    /// The field that holds its name, which in a spreadsheet may have any heading.
    name: String,
    /// Bytes in all the pictures of one drop.
    most: usize,
}

#[derive(Deserialize)]
pub struct Matches {
    field: String,
    matches: Vec<Match>,
}

#[derive(Deserialize)]
struct Match {
    ticket: String,
    card: Known,
}

pub fn place(studio: &Studio, _: Nothing, report: &mut Report) -> Outcome<ArtPlace> {
    let painted = studio.shown(report)?;
    let field = form::picture_field(&painted).unwrap_or_else(|| USUAL_FIELD.into());
    let named = painted.project().deck.roles().with(Role::Name).find(|field| field.is_used);
    let name = named.map_or("name", |named| &named.field).to_owned();
    Ok(ArtPlace { field, name, most: limits::DROPPED_PICTURE_BYTES })
}

pub fn upload(studio: &Studio, name: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<Waiting> {
    let named = report.require(pictures::checked_name(name))?;
    let ticket = studio.ticket();
    studio.table.tray.with(|waiting| {
        waiting.push_back(Arc::new(Picture { ticket: ticket.clone(), named, bytes }));
        // Those of a drop that was given up make room.
        let mut total: usize = waiting.iter().map(|picture| picture.bytes.len()).sum();
        while total > limits::DROPPED_PICTURE_BYTES || waiting.len() > limits::DROPPED_PICTURES {
            total -= waiting.pop_front().map_or(0, |oldest| oldest.bytes.len());
        }
    });
    Ok(Waiting { ticket })
}

/// Saves each picture in the deck's folder, and names it on its card. No file that is there is replaced.
pub fn attach(studio: &Studio, Matches { field, matches }: Matches, report: &mut Report) -> Outcome<Nothing> {
    let waiting = studio.table.tray.with(|waiting| waiting.clone());
    super::change(studio, report, |snapshot, report| {
        let mut placing = Placing { snapshot, field: &field, files: BTreeMap::new(), cards: Vec::new() };
        for Match { ticket, card } in &matches {
            let picture = waiting.iter().find(|picture| picture.ticket == *ticket).ok_or_else(|| {
                Diagnostic::error(Code::MissingPicture, "the studio no longer has these pictures")
                    .hint("drop them again")
            });
            let placed = picture.and_then(|picture| placing.add(picture, card));
            report.require(placed)?;
        }
        let label = format!("adding {}", counted(placing.files.len(), "picture"));
        let add = |(path, picture): (String, &Picture)| Edit::AddFile { path, bytes: picture.bytes.clone() };
        let mut edits: Vec<Edit> = placing.files.into_iter().map(add).collect();
        edits.push(Edit::Table(TableEdit::Set(placing.cards)));
        Ok(Edit::Batch(edits).called(label))
    })?;
    studio.table.tray.with(|waiting| waiting.retain(|picture| matches.iter().all(|it| it.ticket != picture.ticket)));
    Ok(Nothing {})
}

struct Placing<'a> {
    snapshot: &'a Snapshot,
    field: &'a str,
    /// By their paths from the deck's folder.
    files: BTreeMap<String, &'a Picture>,
    cards: Vec<(workbench::Seen, workbench::Typed)>,
}

impl<'a> Placing<'a> {
    fn add(&mut self, picture: &'a Picture, card: &Known) -> Result<()> {
        let project = &self.snapshot.project;
        let seen = super::rows::seen(card, self.snapshot)?;
        let card = self.snapshot.index_of(seen.id).map(|index| &project.deck.cards[index]);
        // A card that names this very file has only been waiting for it, so even a workbook's card can be given it.
        if let Some(path) = card.and_then(|card| awaited_path(project, card, self.field, &picture.named))
            && self.is_free(&path, picture)?
        {
            self.files.insert(path, picture);
            return Ok(());
        }
        for path in pictures::paths_for(&picture.named) {
            if self.is_free(&path, picture)? {
                self.cards.push((seen, vec![(self.field.to_owned(), path.clone())]));
                self.files.insert(path, picture);
                break;
            }
        }
        Ok(())
    }

    /// Whether no other picture is at `path`, or is going there.
    fn is_free(&self, path: &str, picture: &Picture) -> Result<bool> {
        let project = &self.snapshot.project;
        let file = project.folder().join(path);
        let saved = files::contents(&**project.host(), workbench::writable(project, &file, POLICY)?)?;
        let coming = self.files.get(path).map(|other| &other.bytes);
        Ok(saved.iter().chain(coming).all(|bytes| *bytes == picture.bytes))
    }
}

/// The path on `card`, if that ends in the name of `picture` and lies within the deck's folder.
fn awaited_path(project: &Project, card: &Card, field: &str, picture: &Loc) -> Option<String> {
    let path = card.get(field).as_str()?;
    let file = project.folder().join(path);
    let is_it = file.name().to_lowercase() == picture.name().to_lowercase() && !path.contains(':');
    (is_it && workbench::writable(project, &file, POLICY).is_ok()).then(|| path.to_owned())
}
