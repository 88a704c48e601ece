//! The face of a card that is being edited, as it would be saved, and what is wrong with each field.

use std::collections::BTreeMap;

use serde::Serialize;

use super::form::Draft;
use super::pictures;
use super::problems::Problem;
use super::state::Studio;
use super::view::{self, Size, Values};
use super::wording::{self, UndefinedToken};
use crate::deck::{Card, Deck};
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::expr::Value;
use crate::face::Painter;

/// Changed fields that are each tried as the cause of a problem. Every try draws the card again.
const MOST_SUSPECTS: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    svg: String,
    size: Size,
    outline: &'static str,
    has_back: bool,
    has_bleed: bool,
    values: Values,
    /// By field, what keeps the card from being saved.
    objections: BTreeMap<String, Problem>,
    /// By field, what keeps it from printing right.
    remarks: BTreeMap<String, Problem>,
    /// By field, the tokens that could be made keywords, icons or styles.
    undefined: BTreeMap<String, Vec<UndefinedToken>>,
    /// Those that are no one field's.
    problems: Vec<Problem>,
}

pub fn preview(studio: &Studio, draft: Draft, report: &mut Report) -> Outcome<Preview> {
    let painted = studio.shown(report)?;
    let made = draft.made(studio, &painted, report)?;
    let painter = match pictures::named(studio, painted.project(), draft.fields.values()) {
        Some(picture) => pictures::painter_with(studio, &painted, &picture),
        None => painted.painter.clone(),
    };
    let (faces, mut problems) = painter.painter.paint(&made.card);
    let mut remarks = BTreeMap::new();
    if made.objections.is_empty() {
        remarks = take_remarks(&painted.project().deck, &painter.painter, &made.card, &draft, &mut problems);
    } else {
        // A template fails in many ways on a value that is missing or wrong, and the field says it better.
        problems.retain(|problem| matches!(problem.code, Code::Overflow | Code::MissingPicture | Code::BadPicture));
    }
    let mut objections = BTreeMap::new();
    for objection in made.objections {
        match objection.field {
            Some(field) => {
                objections.insert(field.to_string(), Problem::of(&objection.problem));
            }
            None => problems.push(objection.problem),
        }
    }
    let face = match &faces.back {
        Some(back) if draft.back => back,
        _ => &faces.front,
    };
    Ok(Preview {
        svg: view::svg(face, draft.bleed),
        size: Size::of(face),
        outline: face.outline.name(),
        has_back: faces.back.is_some(),
        has_bleed: draft.bleed,
        values: Values::of(&made.card),
        objections,
        remarks,
        undefined: wording::undefined(&painted.project().deck, &painter.painter, &made.card),
        problems: Problem::list(&problems),
    })
}

/// Moves each problem that one typed field causes out of `problems`, and gives them by field.
///
/// A template may use a value in any way, so the cause is found by drawing the card without it.
fn take_remarks(
    deck: &Deck,
    painter: &Painter,
    card: &Card,
    draft: &Draft,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<String, Problem> {
    let mut remarks = BTreeMap::new();
    let suspects: Vec<&String> = draft.fields.keys().filter(|field| !card.get(field).is_none()).collect();
    if problems.is_empty() || suspects.len() > MOST_SUSPECTS {
        return remarks;
    }
    let problems_without = |field: &'_ String| {
        let emptied = deck.retyped(card, &[(field.clone(), Value::None)]).ok()?;
        emptied.objections.is_empty().then(|| painter.paint(&emptied.card).1)
    };
    let trials: Vec<_> = suspects.into_iter().filter_map(|field| Some((field, problems_without(field)?))).collect();
    problems.retain(|problem| {
        let mut cures = trials.iter().filter(|(_, left)| left.iter().all(|other| other.code != problem.code));
        match (cures.next(), cures.next()) {
            (Some((field, _)), None) if !remarks.contains_key(*field) => {
                remarks.insert((*field).clone(), Problem::of(problem));
                false
            }
            _ => true,
        }
    });
    remarks
}
