//! The window in which one card's picture can be panned and zoomed.

use serde::Serialize;

use super::Easel;
use crate::design::{self, Change, Subject};
use crate::diag::{Code, Diagnostic, Result};
use crate::files::names_picture;
use crate::studio::form;
use crate::template::{Trace, Window};

/// The field that says which part of a card's picture shows.
pub const FOCUS: &str = "focus";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ArtWindow {
    /// Left, top, width and height.
    room: [f32; 4],
    /// Those of the whole picture.
    placed: [f32; 4],
    to_card: [f32; 6],
}

impl ArtWindow {
    pub fn of(window: &Window) -> Self {
        Self {
            room: design::sides(window.room),
            placed: design::sides(window.placed),
            to_card: design::matrix(window.to_points),
        }
    }
}

/// Where the card's own picture is drawn. An icon in its place has nothing to pan.
pub fn window<'t>(easel: &Easel, trace: &'t Trace) -> Option<&'t Window> {
    let path = easel.surface.card.get(&form::picture_field(&easel.painted)?).to_string();
    trace.windows.iter().find(|window| *window.path == path && names_picture(&path))
}

/// What the design needs before it follows a card's focus.
pub fn changes_for_focus(easel: &Easel, subject: &Subject) -> Result<Vec<Change>> {
    if easel.painted.project().deck.roles().of(FOCUS).is_some() {
        let problem = Diagnostic::error(Code::Edit, "this game has a field of its own called `focus`");
        return Err(problem.hint("a picture's place is kept under that name, so rename the field first"));
    }
    let trace = easel.painter().trace(&easel.surface, &subject.source, subject.folder.clone());
    match window(easel, &trace) {
        Some(window) => subject.following_focus(&window.span),
        None => Err(Diagnostic::error(Code::NoPicture, "this card shows no picture of its own")),
    }
}
