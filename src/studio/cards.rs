//! Saving and removing cards, and undoing that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::form::{self, Draft};
use super::state::{Nothing, Studio};
use super::view::Card;
use super::{known, pictures};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::workbench::{self, Edit, Painted, Seen, Workbench};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Saved {
    /// The card, and where it is or was.
    Done {
        id: String,
        index: usize,
    },
    Clash {
        conflict: Conflict,
    },
}

/// Another program changed the card first, and nothing was saved.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Conflict {
    /// What it has become, unless it is gone.
    theirs: Option<Box<Card>>,
    /// What is typed in its fields now.
    typed: BTreeMap<String, String>,
}

/// The edit that the page offered to undo or redo. Another tab may have made a later one.
#[derive(Deserialize)]
pub struct Offered {
    step: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Undone {
    /// What the edit was, such as `deleting Umbrella`.
    undone: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Redone {
    redone: String,
}

pub fn save(studio: &Studio, draft: Draft, report: &mut Report) -> Outcome<Saved> {
    let painted = studio.shown(report)?;
    report.require(check_not_empty(&draft, &painted))?;
    let mut fields = draft.typed(&painted);
    let mut edits = Vec::new();
    if let Some(picture) = pictures::named(studio, painted.project(), draft.fields.values()) {
        edits.push(Edit::AddFile { path: picture.path.clone(), bytes: picture.bytes.clone() });
    }
    commit(studio, &draft, report, |card| {
        match card {
            Some(card) => edits.push(Edit::SetCard { card, fields }),
            None => {
                fields.retain(|(_, text)| !text.trim().is_empty());
                edits.push(Edit::AddCard(fields));
            }
        }
        Edit::Batch(edits)
    })
}

/// A card with nothing on it is most likely a slip, and is hard to find again.
fn check_not_empty(draft: &Draft, painted: &Painted) -> Result<()> {
    let index = draft.index(&painted.snapshot);
    if draft.card.is_some() && index.is_none() {
        // That it has gone is the thing to say.
        return Ok(());
    }
    let cards = &painted.project().deck.cards;
    let mut fields: BTreeMap<_, _> = index.iter().flat_map(|index| workbench::as_typed(&cards[*index])).collect();
    fields.extend(draft.fields.clone());
    if fields.iter().all(|(name, text)| name == "count" || text.trim().is_empty()) {
        let problem = Diagnostic::error(Code::Edit, "this card is empty");
        return Err(problem.hint("give it a name or some text; for cards to write on, print blank cards"));
    }
    Ok(())
}

pub fn remove(studio: &Studio, draft: Draft, report: &mut Report) -> Outcome<Saved> {
    commit(studio, &draft, report, |card| Edit::Batch(card.into_iter().map(Edit::RemoveCard).collect()))
}

/// Applies the edit that `make` gives for the draft's card, which is `None` if that is new.
fn commit(
    studio: &Studio,
    draft: &Draft,
    report: &mut Report,
    make: impl FnOnce(Option<Seen>) -> Edit,
) -> Outcome<Saved> {
    report.require(form::check_untranslated(studio))?;
    studio.with_bench(report, |bench, report| {
        let before = bench.current(report)?;
        let index = draft.index(&before);
        let seen = match (&draft.card, index) {
            (None, _) => None,
            (Some(known), Some(index)) => Some(Seen { stamp: known.stamp.clone(), ..before.seen(index) }),
            (Some(_), None) => return Ok(clash(studio, bench, draft)),
        };
        let edited = seen.as_ref().map(|seen| seen.id);
        let applied = match bench.apply(&make(seen), report) {
            Err(_) if report.has(Code::CardChanged) => return Ok(clash(studio, bench, draft)),
            outcome => outcome?,
        };
        let Some(id) = edited.or(applied.added.first().map(|added| added.id)) else {
            return Err(report.fail(Diagnostic::error(Code::Edit, "no card was named")));
        };
        let now = bench.view().snapshot.and_then(|after| after.index_of(id));
        Ok(Saved::Done { id: known::id_of(&before, id), index: now.or(index).unwrap_or_default() })
    })
}

fn clash(studio: &Studio, bench: &mut Workbench, draft: &Draft) -> Saved {
    let mut conflict = Conflict { theirs: None, typed: BTreeMap::new() };
    if let Some(painted) = studio.painted_on(bench)
        && let Some(index) = draft.index(&painted.snapshot)
    {
        conflict.theirs = Some(Box::new(Card::of(&painted, index)));
        conflict.typed.extend(workbench::as_typed(&painted.project().deck.cards[index]));
    }
    Saved::Clash { conflict }
}

impl Offered {
    fn check(&self, next: Option<&str>) -> Result<()> {
        match (&self.step, next) {
            (Some(offered), Some(next)) if offered != next => {
                Err(Diagnostic::error(Code::Undo, format!("the next step is now {next}, and not {offered}")))
            }
            _ => Ok(()),
        }
    }
}

pub fn undo(studio: &Studio, offered: Offered, report: &mut Report) -> Outcome<Undone> {
    studio.with_bench(report, |bench, report| {
        report.require(offered.check(bench.undoable()))?;
        Ok(Undone { undone: report.require(bench.undo())? })
    })
}

pub fn pass_over(studio: &Studio, offered: Offered, report: &mut Report) -> Outcome<Nothing> {
    studio.with_bench(report, |bench, report| {
        report.require(offered.check(bench.undoable()))?;
        report.require(bench.pass_over())
    })?;
    Ok(Nothing {})
}

pub fn redo(studio: &Studio, offered: Offered, report: &mut Report) -> Outcome<Redone> {
    studio.with_bench(report, |bench, report| {
        report.require(offered.check(bench.redoable()))?;
        Ok(Redone { redone: report.require(bench.redo())? })
    })
}
