//! `shape`: the outline that a deck's cards are cut to, or that each card's `cut` names.

use super::yaml::Node;
use super::{Card, Deck, Purpose, is_blank};
use crate::diag::{Code, Diagnostic, Report, Result};
use crate::geom::Outline;

const MIXED: &str = "mixed";
/// What `shape` may be.
pub const SHAPES: &[&str] = &["card", "square", "round", "hex", MIXED];
/// The field that names a card's outline, in a deck whose shape is mixed. In any other it is ordinary data.
pub const CUT: &str = "cut";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    All(Outline),
    Mixed,
}

impl Shape {
    pub(super) fn read(node: &Node) -> Result<Self> {
        let text = node.text()?;
        if text.trim().eq_ignore_ascii_case(MIXED) {
            return Ok(Self::Mixed);
        }
        Outline::named(text).map(Self::All).ok_or_else(|| unknown(text, SHAPES).at(&node.span))
    }
}

fn unknown(typed: &str, known: &[&str]) -> Diagnostic {
    Diagnostic::error(Code::Shape, format!("there is no shape `{typed}`")).suggest(&typed.to_lowercase(), known)
}

impl Deck {
    /// The outline of a card that names none.
    pub fn usual_outline(&self) -> Outline {
        match self.look.shape {
            Some(Shape::All(outline)) => outline,
            Some(Shape::Mixed) | None => Outline::Card,
        }
    }

    pub fn outline_of(&self, card: &Card) -> Outline {
        if !self.is_mixed() {
            return self.usual_outline();
        }
        // A card that is borrowed from a deck of one shape keeps that shape, and its `cut` was ordinary data there.
        match card.origin.look.shape {
            Some(Shape::All(outline)) => outline,
            Some(Shape::Mixed) | None => Outline::named(&card.get(CUT).to_text()).unwrap_or_default(),
        }
    }

    pub fn is_mixed(&self) -> bool {
        self.look.shape == Some(Shape::Mixed)
    }

    /// Whether the field names each card's outline.
    pub fn is_cut_field(&self, field: &str) -> bool {
        field == CUT && self.is_mixed()
    }

    /// What a field is for in this deck.
    pub fn purpose(&self, field: &str) -> Purpose {
        if self.is_cut_field(field) { Purpose::Layout } else { Purpose::of(field) }
    }

    /// Reports each `cut` that names no outline.
    pub(super) fn check_cuts(&self, report: &mut Report) {
        if !self.is_mixed() {
            return;
        }
        for card in &self.cards {
            let cut = card.get(CUT);
            let has_its_decks = matches!(card.origin.look.shape, Some(Shape::All(_)));
            if !has_its_decks && !is_blank(cut) && Outline::named(&cut.to_text()).is_none() {
                report.push(
                    unknown(&cut.to_text(), &Outline::ALL.map(Outline::name)).at(card.span_of(CUT)).card(card.label()),
                );
            }
        }
    }
}
