//! Changes to any part of the deck file.

use serde::Deserialize;
use serde_json::Value as Json;

use super::state::{Nothing, Studio};
use super::{form, pictures};
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::edit::yaml::{Operation, Step};
use crate::expr::{Map, Value};
use crate::frame::Colour;
use crate::project::{Drawing, Project};
use crate::workbench::{Edit, Rename};

/// Changes that are saved and undone as one.
#[derive(Deserialize)]
pub struct Changes {
    changes: Vec<Change>,
    /// For changes that name a place in a list: the revision of the deck in which the page saw that.
    revision: Option<u32>,
    /// What Undo is to call them, such as `adding the keyword Ward`.
    label: Option<String>,
}

#[derive(Deserialize)]
struct Change {
    path: Vec<Part>,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Part {
    Key(String),
    Index(usize),
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Action {
    Set { value: Json },
    Insert { value: Json },
    Remove,
}

pub fn change(studio: &Studio, Changes { changes, revision, label }: Changes, report: &mut Report) -> Outcome<Nothing> {
    report.require(form::check_untranslated(studio))?;
    let snapshot = studio.current(report)?;
    let icons: Vec<NewIcon> = changes.iter().filter_map(Change::icon).collect();
    let is_lettering = !icons.is_empty() || changes.iter().any(Change::is_to_a_style);
    let mut edits = Vec::new();
    if let Some(picture) = pictures::named(studio, &snapshot.project, icons.iter().map(|icon| &icon.path)) {
        edits.push(Edit::AddFile { path: picture.path.clone(), bytes: picture.bytes.clone() });
    }
    edits.extend(changes.into_iter().map(Change::edit));
    let edit = match label {
        Some(label) => Edit::Batch(edits).called(label),
        None => Edit::Batch(edits),
    };
    studio.with_bench(report, |bench, report| {
        if is_lettering {
            check_lettering(&snapshot.project, &bench.tried(&edit, report)?, &icons, report)?;
        }
        bench.apply_planned(report, |now, report| {
            if revision.is_some_and(|seen| seen != now.revision) {
                let problem = Diagnostic::error(Code::Changed, "the deck has changed since this was shown");
                return Err(report.fail(problem.hint("look at it again first")));
            }
            Ok(edit.clone())
        })
    })?;
    Ok(Nothing {})
}

pub fn rename(studio: &Studio, rename: Rename, report: &mut Report) -> Outcome<Nothing> {
    report.require(form::check_untranslated(studio))?;
    studio.with_bench(report, |bench, report| bench.apply(&Edit::Rename(rename), report))?;
    Ok(Nothing {})
}

struct NewIcon {
    token: String,
    path: String,
}

/// Refuses a style or an icon that cannot be drawn. A deck loads with those, and only a painter finds the fault.
fn check_lettering(before: &Project, after: &Project, icons: &[NewIcon], report: &mut Report) -> Outcome<()> {
    let mut old = Report::default();
    before.painter(Drawing::default(), &mut old);
    let mut new = Report::default();
    let painter = after.painter(Drawing::default(), &mut new);
    for icon in icons {
        painter.icon(&icon.token, Colour::BLACK, &mut new);
    }
    let is_new = |problem: &Diagnostic| old.iter().all(|other| other.message != problem.message);
    report.check(new.into_iter().filter(|problem| problem.is_error() && is_new(problem)))
}

impl Change {
    fn icon(&self) -> Option<NewIcon> {
        match (&self.path[..], &self.action) {
            ([Part::Key(key), Part::Key(token)], Action::Set { value: Json::String(path) }) if key == "icons" => {
                Some(NewIcon { token: token.clone(), path: path.clone() })
            }
            _ => None,
        }
    }

    fn is_to_a_style(&self) -> bool {
        matches!(self.path.first(), Some(Part::Key(key)) if key == "styles")
    }

    fn edit(self) -> Edit {
        let step = |part: Part| match part {
            Part::Key(key) => Step::Key(key),
            Part::Index(index) => Step::Index(index),
        };
        let operation = match self.action {
            Action::Set { value } => Operation::Set(value_of(value)),
            Action::Insert { value } => Operation::Insert(value_of(value)),
            Action::Remove => Operation::Remove,
        };
        Edit::Setting { path: self.path.into_iter().map(step).collect(), operation }
    }
}

/// The value as it would be read if it were typed in the deck file.
fn value_of(json: Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::String(text) => Value::typed(&text),
        Json::Bool(_) | Json::Number(_) => Value::typed(&json.to_string()),
        Json::Array(items) => items.into_iter().map(value_of).collect(),
        Json::Object(entries) => entries.into_iter().map(|(key, json)| (key, value_of(json))).collect::<Map>().into(),
    }
}
