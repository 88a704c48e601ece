//! What became of a template's values on one face, for whoever checks that they can be seen.

use std::sync::Arc;

use super::expand::Hole;
use super::fill::{Filler, Placement};
use super::setting::Setting;
use super::text_slot::{Source, TextSlot};
use crate::diag::Span;
use crate::frame::{Bounds, Frame, Transform};
use crate::svg::Outlined;

#[derive(Default)]
pub struct Proof<'a> {
    pub values: Vec<Hole<'a>>,
    /// Where each of `values` stands in the template. A picture's path has no setting.
    pub settings: Arc<[Option<Setting>]>,
    pub notes: Notes,
}

#[derive(Clone, Default)]
pub struct Notes {
    /// The texts that have values in them.
    pub texts: Vec<Lettered>,
    pub filtered: Vec<Filtered>,
    pub windows: Vec<Window>,
}

/// A picture that a value names, as it was fitted to its box.
#[derive(Clone)]
pub struct Window {
    pub path: Arc<str>,
    pub room: Bounds,
    /// The whole picture, of which the room may show only a part.
    pub placed: Bounds,
    pub to_points: Transform,
    /// Within its `<image>`.
    pub span: Span,
}

/// A text as it was drawn.
#[derive(Clone)]
pub struct Lettered {
    /// Indexes in the proof's `values`.
    pub values: Vec<usize>,
    pub letters: Letters,
    pub bounds: Bounds,
    /// From its units to points from the trim's top left corner.
    pub to_points: Transform,
    /// Whether it has been reported already, as too long for its room.
    pub overflows: bool,
}

#[derive(Clone)]
pub enum Letters {
    /// Its items, which the face's frame has too.
    Set(Frame),
    Outlined(Arc<Outlined>),
}

/// A part that a filter has turned into pixels.
#[derive(Clone)]
pub struct Filtered {
    pub pixels: Frame,
    pub source: Frame,
}

impl Filler<'_> {
    /// Notes a text that has been set as `frame`.
    pub fn note_text(&self, slot: &TextSlot, frame: &Frame, bounds: Bounds, place: Placement) {
        if !self.is_true_size() {
            return;
        }
        let mut values = Vec::new();
        for paragraph in &slot.paragraphs {
            for run in &paragraph.runs {
                if let Source::Hole(hole) = run.source
                    && slot.spans[run.span].size > 0.0
                {
                    values.push(hole);
                }
            }
        }
        if !values.is_empty() {
            self.notes.borrow_mut().texts.push(Lettered {
                values,
                letters: Letters::Set(frame.clone()),
                bounds,
                to_points: place.to_points,
                overflows: place.overflows,
            });
        }
    }
}
