//! Saving a change to a design. One that is built in is copied into the deck by its first change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Easel, Work, art, version_of_text};
use crate::design::{self, Address, Change, Subject};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, Source};
use crate::edit::yaml::{Operation, Step};
use crate::expr::Value;
use crate::studio::pictures;
use crate::studio::state::Studio;
use crate::workbench::{Edit, TableEdit};

#[derive(Deserialize)]
pub struct Finished {
    #[serde(flatten)]
    work: Work,
    /// What Undo is to call it, such as `moving Name`.
    label: String,
    /// The path of an uploaded picture that the changes name.
    picture: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Redesigned {
    version: String,
    /// The layers that were added or reordered. `None` if every layer is still where it was.
    landed: Option<Vec<String>>,
    /// Its place among the steps that Undo takes back.
    moment: Option<u64>,
}

pub fn save(studio: &Studio, finished: Finished, report: &mut Report) -> Outcome<Redesigned> {
    let Finished { work, label, picture } = finished;
    let easel = Easel::up_to_date(studio, &work.shown, report)?;
    let subject = easel.subject_as_seen(&work.version, report)?;
    let mut changes = work.changes;
    let mut edits = Vec::new();
    if let Some(path) = &picture {
        edits.push(report.require(adding_picture(studio, &easel, &subject, path))?);
    }
    if let Some(focus) = work.focus {
        changes.extend(report.require(art::changes_for_focus(&easel, &subject))?);
        let index = work.shown.card.as_ref().and_then(|card| card.index(&easel.painted.snapshot));
        edits.push(report.require(focusing(&easel, index, focus))?);
    }
    let edited = report.require(design::edited(&subject.source, &changes))?;
    if changes.iter().any(|change| matches!(change, Change::Reorder { .. })) {
        report.require(check_keeps_names(&easel, &subject, &edited.source))?;
    }
    let text = &edited.source.text;
    match &subject.file {
        _ if *text == subject.source.text => {}
        Some(file) => {
            edits.push(Edit::SaveTemplate { file: file.clone(), text: text.clone(), replacing: work.version })
        }
        None => edits.extend(report.require(adopting(&easel, &subject, text))?),
    }
    let moment = studio.with_bench(report, |bench, report| {
        bench.apply(&Edit::Batch(edits).called(label), report)?;
        Ok(bench.moments().undo)
    })?;
    let landed = edited.landed.map(|layers| layers.iter().map(Address::to_string).collect());
    Ok(Redesigned { version: version_of_text(&edited.source), landed, moment })
}

/// A design in a folder of its own would look for the picture there.
fn adding_picture(studio: &Studio, easel: &Easel, subject: &Subject, path: &str) -> Result<Edit> {
    let project = easel.painted.project();
    let bytes = waiting(studio, easel, path)?;
    let folder = subject.file.as_ref().map_or_else(|| project.folder(), |file| file.folder());
    let root = project.folder();
    let within = folder.on_disk().zip(root.on_disk()).and_then(|(folder, root)| folder.strip_prefix(root).ok());
    let path = within.unwrap_or("".as_ref()).join(path).to_string_lossy().into_owned();
    Ok(Edit::AddFile { path, bytes })
}

/// The picture that was uploaded as `path`.
pub(super) fn waiting(studio: &Studio, easel: &Easel, path: &str) -> Result<Vec<u8>> {
    let picture = pictures::named(studio, easel.painted.project(), std::iter::once(&path.to_owned()));
    let gone = || Diagnostic::error(Code::MissingPicture, "that picture has not arrived").hint("choose it again");
    picture.map(|picture| picture.bytes.clone()).ok_or_else(gone)
}

/// `index` is where the card is that the page named, which no other may stand in for.
fn focusing(easel: &Easel, index: Option<usize>, focus: String) -> Result<Edit> {
    let index = index.ok_or_else(|| Diagnostic::error(Code::CardChanged, "this card is no longer in the deck"))?;
    let is_second_face = easel.surface.side != easel.surface.named_by;
    let field = if is_second_face { format!("back_{}", art::FOCUS) } else { art::FOCUS.to_owned() };
    Ok(Edit::SetCard { card: easel.painted.snapshot.seen(index), fields: vec![(field, focus)] })
}

/// The edits that save `text` as a new file, and have the cards that share the easel's design drawn from it.
pub(super) fn adopting(easel: &Easel, subject: &Subject, text: &str) -> Result<Vec<Edit>> {
    let adoption = design::adoption(subject, text, easel.painted.project(), easel.painter(), &easel.surface)?;
    let mut edits: Vec<Edit> = adoption.files.into_iter().map(|(path, bytes)| Edit::AddFile { path, bytes }).collect();
    let seen = |(index, fields)| (easel.painted.snapshot.seen(index), fields);
    if !adoption.cards.is_empty() {
        edits.push(TableEdit::Set(adoption.cards.into_iter().map(seen).collect()).into());
    }
    for (key, value) in adoption.deck {
        edits.push(Edit::Setting { path: vec![Step::Key(key)], operation: Operation::Set(Value::typed(&value)) });
    }
    Ok(edits)
}

/// A layer that leaves its group leaves the names that the group gives, and no card could be drawn without them.
fn check_keeps_names(easel: &Easel, subject: &Subject, edited: &Arc<Source>) -> Result<()> {
    let unknown_names = |source: &Arc<Source>| {
        let problems = easel.painter().sketch(&easel.surface, source, subject.folder.clone()).problems;
        problems.iter().filter(|problem| problem.code == Code::UnknownName).count()
    };
    let after = unknown_names(edited);
    if after == 0 || after <= unknown_names(&subject.source) {
        return Ok(());
    }
    let problem = Diagnostic::error(Code::Edit, "this layer uses values that its group works out for each card");
    Err(problem.hint("leave it in the group, or add a new layer outside it"))
}
