//! Formats: named sets of legality rules.

use super::Deck;
use super::yaml::Node;
use crate::diag::Report;

#[derive(Default)]
pub struct Formats;

/// Reads the `formats` of a deck and of the decks that it extends, furthest ancestor first.
pub fn read(_layers: &[Node], _deck: &Deck, _report: &mut Report) -> Formats {
    Formats
}
