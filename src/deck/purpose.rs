//! What fields are for: which of them say something about a card, and which only choose how it is printed.

use rustc_hash::FxHashSet;

use super::Deck;
use crate::expr::Value;

/// The most values that a field can have and still sort cards into a few kinds, such as types or factions.
pub const FEW_KINDS: usize = 20;
/// Characters past which a value is a sentence, and not the name of a kind.
pub const LONGEST_KIND: usize = 40;

/// What a field's name alone says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Name,
    /// Tells cards of one name apart.
    Id,
    /// How many copies to print.
    Count,
    /// Chooses the card's template, back or size.
    Layout,
    /// Gives the built-in template its colour.
    Colour,
    Picture,
    /// Sentences, which need translating and are never a kind of card.
    Prose,
    /// Anything else, which is the game's own.
    Game,
}

impl Purpose {
    pub fn of(field: &str) -> Self {
        match field {
            "name" => Self::Name,
            "id" => Self::Id,
            "count" => Self::Count,
            "template" | "back" | "size" => Self::Layout,
            "colour" | "color" => Self::Colour,
            "art" | "image" => Self::Picture,
            "text" | "flavour" | "flavor" => Self::Prose,
            _ => Self::Game,
        }
    }

    /// Whether the field changes how a card looks and not what it says.
    pub fn is_for_show(self) -> bool {
        matches!(self, Self::Layout | Self::Colour | Self::Picture)
    }

    /// Whether the field is one to list under a card's name.
    pub fn is_detail(self) -> bool {
        !self.is_for_show() && !matches!(self, Self::Name | Self::Count)
    }
}

impl Deck {
    /// Whether the field sorts the cards into a few kinds, each of which most likely has a frame of its own.
    pub fn is_kind(&self, field: &str) -> bool {
        let values = || self.cards.iter().map(|card| card.get(field));
        if !values().all(|value| matches!(value, Value::Text(_))) {
            return false;
        }
        let has_choices = self.fields.get(field).is_some_and(|field| !field.one_of.is_empty());
        let different: FxHashSet<_> = values().map(Value::as_str).collect();
        has_choices || different.len() <= FEW_KINDS.min(self.cards.len() / 2)
    }
}
