//! The built-in frames, each of which brings its own size and back to a deck that names neither.

use super::Painter;
use crate::deck::{Card, Reference};
use crate::files::Loc;
use crate::geom::Size;

/// Each is `templates/NAME.svg`, and is drawn for this size though it takes any.
const FRAMES: [(&str, Size); 8] = [
    ("classic", Size::POKER),
    ("full-art", Size::POKER),
    ("modern", Size::POKER),
    ("deck-builder", Size::POKER),
    ("landscape", Size::mm(88.9, 63.5)),
    ("tarot", Size::mm(69.85, 120.65)),
    ("word-game", Size::POKER),
    ("low-ink", Size::POKER),
];

/// What follows a frame's name in the name of its back.
const BACK: &str = "-back";

impl Painter {
    /// The deck's own `NAME.svg`, where `name` is that of a built-in frame or its back. Nobody who has a `classic.svg`
    /// and writes `classic` means ours.
    pub(super) fn own_frame(&self, name: &str, folder: &Loc) -> Option<Loc> {
        drawn_size(name.strip_suffix(BACK).unwrap_or(name))?;
        self.files.find(&folder.join(&format!("{name}.svg")))
    }

    /// The size that `template` is drawn for, if it is a built-in frame.
    pub(super) fn frame_size(&self, template: Option<&Reference>) -> Option<Size> {
        let Reference { text: name, folder, .. } = template?;
        let size = drawn_size(name)?;
        let is_replaced = self.files.find(&folder.join(name)).is_some() || self.own_frame(name, folder).is_some();
        (!is_replaced).then_some(size)
    }

    /// The back that goes with the deck's frame. A card's own template has no say, or it would be a marked card.
    pub(super) fn frame_back(&self, card: &Card) -> Option<Reference> {
        let of_deck = self.deck.look.template.clone().or_else(|| card.origin.look.template.clone());
        let template = of_deck.or_else(|| self.deck.look_of(self.deck.cards.first()?, &self.files).template)?;
        self.frame_size(Some(&template))?;
        Some(Reference { text: format!("{}{BACK}", template.text), ..template })
    }
}

pub fn frame_names() -> impl Iterator<Item = &'static str> {
    FRAMES.into_iter().map(|(name, _)| name)
}

/// The size that the built-in frame of this name is drawn for.
pub fn drawn_size(name: &str) -> Option<Size> {
    let (_, size) = FRAMES.iter().find(|(frame, _)| frame.eq_ignore_ascii_case(name))?;
    Some(*size)
}
