//! Draws a few of a deck's cards, to take a theme from.

use super::{Sample, Theme};
use crate::deck::Card;
use crate::diag::Report;
use crate::face::{Face, Faces, Painter};
use crate::frame::cut_path;
use crate::geom::Length;

/// How many cards a box or a rulebook shows.
const SHOWN: usize = 3;
/// The radius that their corners are shown cut to.
const CORNERS: Length = Length::mm(3.0);

pub struct DeckLook {
    pub theme: Theme,
    /// The first card's back.
    pub back: Option<Sample>,
    /// Whether the other cards have that back too, as far as can be told without drawing them all.
    pub is_back_shared: bool,
}

impl DeckLook {
    /// The look of `cards`, taken from a few across them.
    pub fn of(painter: &Painter, cards: &[&Card], report: &mut Report) -> Self {
        let count = cards.len().min(SHOWN);
        // The first card goes last, to lie on top.
        let shown: Vec<&Card> = (0..count).rev().map(|step| cards[step * cards.len() / count]).collect();
        let faces = painter.paint_all(&shown, report);
        let first_back = faces.last().and_then(|faces| faces.back.as_ref());
        let is_like_first =
            |faces: &Faces| faces.back.as_ref().map(|back| back.art.id) == first_back.map(|back| back.art.id);
        let names_first_back = |card: &&Card| card.get("back") == cards[0].get("back");
        let is_back_shared = faces.iter().all(is_like_first) && cards.iter().all(names_first_back);
        let back = first_back.map(Sample::of);
        let fronts = faces.iter().map(|faces| Sample::of(&faces.front)).collect();
        Self { theme: Theme::of(back.as_ref(), fronts), back, is_back_shared }
    }
}

impl Sample {
    pub fn of(face: &Face) -> Self {
        Self { art: face.art.clone(), trim: face.size.into(), outline: cut_path(face.cut(), face.outline, CORNERS) }
    }
}
