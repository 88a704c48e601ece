//! `data-nudge`: an element is drawn away from where its stack puts it, and keeps its room there.

use super::dom::Attribute;
use crate::diag::{Code, Diagnostic, Result};
use crate::frame::{Bounds, Transform};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Nudge {
    pub right: f32,
    pub down: f32,
    /// Clockwise, about its middle.
    pub degrees: f32,
}

impl Nudge {
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.split([' ', ',', '\n']).filter(|word| !word.is_empty());
        let numbers: Option<Vec<f32>> = words.map(|word| word.parse().ok().filter(|n: &f32| n.is_finite())).collect();
        match numbers?[..] {
            [right, down] => Some(Self { right, down, degrees: 0.0 }),
            [right, down, degrees] => Some(Self { right, down, degrees }),
            _ => None,
        }
    }

    pub(super) fn read(given: &Attribute) -> Result<Self> {
        Self::parse(&given.value).ok_or_else(|| {
            Diagnostic::error(Code::BadTemplate, "`data-nudge` is two or three numbers: right, down and degrees")
                .at(&given.span)
        })
    }

    /// What it does to an element that has this room.
    pub(super) fn transform(self, room: Bounds) -> Transform {
        let shift = Transform::from_translate(self.right, self.down);
        if room.is_empty() {
            return shift;
        }
        let across = room.left + room.width() / 2.0;
        let down = room.top + room.height() / 2.0;
        shift.pre_concat(Transform::from_rotate_at(self.degrees, across, down))
    }
}
