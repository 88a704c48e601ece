//! A few real cards of each starter and built-in game, to choose it by.

use serde::{Deserialize, Serialize};

use super::state::Studio;
use super::view;
use crate::deck::{self, DECK_FILES};
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::files::Loc;
use crate::project::{Drawing, Project, built_in_decks};
use crate::starter::{self, STARTERS};

const CARDS_SHOWN: usize = 3;
/// The cards are drawn small.
const PICTURE_DPI: f32 = 72.0;

#[derive(Deserialize)]
pub struct Wanted {
    /// A starter or a built-in deck.
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cover {
    name: String,
    outline: &'static str,
    /// Fronts, as SVG.
    cards: Vec<String>,
}

pub fn cover(studio: &Studio, Wanted { name }: Wanted, report: &mut Report) -> Outcome<Cover> {
    let folder = if STARTERS.contains(&name.as_str()) {
        starter::folder_of(&name)
    } else if built_in_decks().contains(&name) {
        Loc::built_in("decks").join(&name)
    } else {
        return Err(report.fail(Diagnostic::error(Code::MissingDeck, format!("there is no deck `{name}`"))));
    };
    let project =
        Project::load(studio.options.files(), &folder.join(DECK_FILES[0]), &deck::Options::default(), report)?;
    let painter = project.painter(Drawing { draft: true, max_dpi: Some(PICTURE_DPI) }, report);
    let deck = &project.deck;
    // Cards of one kind tend to stand together.
    let spread = deck.cards.iter().step_by(deck.cards.len().div_ceil(CARDS_SHOWN).max(1));
    let cards = spread.map(|card| view::svg(&painter.paint(card).0.front, false)).collect();
    Ok(Cover { name: deck.name.clone(), outline: deck.usual_outline().name(), cards })
}
