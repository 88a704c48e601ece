//! The deck and its faces, as the page is given them. Lengths are in millimetres.

use std::collections::BTreeMap;

use serde::Serialize;

use super::problems::Problem;
use super::state::Studio;
use super::table::layout::{self, TableLayout};
use super::{kinds, known};
use crate::deck::{self, table};
use crate::face::Face;
use crate::frame::{Bounds, Frame};
use crate::geom::Length;
use crate::workbench::{Painted, face_key};
use crate::{expr, svg};

/// Bytes in an uploaded picture.
pub const UPLOAD_BYTES: u64 = 20 << 20;
/// What the guides show past the trim.
const BLEED: Length = Length::mm(3.0);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    revision: u32,
    /// Cards keep their identities for as long as this stays the same.
    run: String,
    /// Why the files do not load; `deck` is then the last that did.
    failure: Vec<Problem>,
    /// What Undo would take back.
    undo: Option<String>,
    redo: Option<String>,
    /// Greater for a later edit, so that the page can put its own steps among these.
    undo_moment: Option<u64>,
    redo_moment: Option<u64>,
    deck: Option<Deck>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Deck {
    id: String,
    name: String,
    file: String,
    built_in: bool,
    /// That of a card that names none.
    outline: &'static str,
    bleed: f64,
    upload_bytes: u64,
    /// Whether it has a deck file that can be changed.
    has_settings: bool,
    /// The fields that have few values, the most useful first.
    kinds: Vec<String>,
    vars: Vec<Var>,
    languages: Vec<String>,
    keys: Vec<String>,
    table: TableLayout,
    formats: Vec<String>,
    lists: Vec<String>,
    problems: Vec<Problem>,
    /// How many cards had to be drawn again for this view.
    redrawn: usize,
    cards: Vec<Card>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    /// Stays with the card wherever it moves and whatever is written on it.
    id: String,
    /// Its place in this view, and no other.
    index: usize,
    /// Changes when what is written on the card does.
    stamp: String,
    label: String,
    count: u32,
    values: Values,
    /// What is typed in a field, where that is not its value.
    typed: BTreeMap<String, String>,
    front: String,
    back: Option<String>,
    size: Size,
    outline: &'static str,
    problems: Vec<Problem>,
    /// For each problem, the field that it points at.
    blamed: Vec<Option<String>>,
}

/// One of the deck's `vars` that can be given another value for a print.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Var {
    name: String,
    value: String,
}

/// Each value that a card has, as it prints.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Values(BTreeMap<String, Value>);

/// A list's items stay apart.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Value {
    Single(String),
    List(Vec<String>),
}

/// Width and height.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Size(pub f64, pub f64);

pub fn revision(studio: &Studio) -> u32 {
    studio.look().view.revision
}

pub fn view(studio: &Studio) -> View {
    let shown = studio.look();
    View {
        revision: shown.view.revision,
        run: shown.view.snapshot.as_ref().map(|snapshot| snapshot.run.to_string()).unwrap_or_default(),
        failure: Problem::list(&shown.view.failure),
        undo: shown.undo,
        redo: shown.redo,
        undo_moment: shown.moments.undo,
        redo_moment: shown.moments.redo,
        deck: shown.painted.as_deref().map(Deck::of),
    }
}

impl Deck {
    fn of(painted: &Painted) -> Self {
        let project = painted.project();
        let deck = &project.deck;
        Self {
            id: deck.id.clone(),
            name: deck.name.clone(),
            file: project.files.absolute(&deck.file).to_string(),
            built_in: deck.file.on_disk().is_none(),
            outline: deck.usual_outline().name(),
            bleed: BLEED.to_mm(),
            upload_bytes: UPLOAD_BYTES,
            has_settings: deck.file.on_disk().is_some() && !table::is_table(&deck.file),
            kinds: kinds::kinds(deck),
            vars: deck.vars.iter().filter_map(|(name, value)| Var::of(name, value)).collect(),
            languages: kinds::languages(deck),
            keys: deck.keys.iter().map(ToString::to_string).collect(),
            table: TableLayout::of(&painted.snapshot),
            formats: deck.formats.values().map(|format| format.name.clone()).collect(),
            lists: painted.snapshot.lists.iter().map(|list| list.name().into_owned()).collect(),
            problems: Problem::list(&painted.problems),
            redrawn: painted.redrawn,
            cards: (0..deck.cards.len()).map(|index| Card::of(painted, index)).collect(),
        }
    }
}

impl Card {
    pub fn of(painted: &Painted, index: usize) -> Self {
        let card = &painted.project().deck.cards[index];
        let drawn = &painted.cards[index];
        let seen = painted.snapshot.seen(index);
        Self {
            id: known::id_at(&painted.snapshot, index),
            index,
            stamp: seen.stamp,
            label: card.label(),
            count: card.count,
            values: Values::of(card),
            typed: layout::typed_otherwise(card),
            front: face_key(&drawn.faces.front),
            back: drawn.faces.back.as_ref().map(face_key),
            size: Size::of(&drawn.faces.front),
            outline: drawn.faces.front.outline.name(),
            problems: Problem::list(&drawn.problems),
            blamed: layout::blamed_fields(card, &drawn.problems),
        }
    }
}

impl Var {
    fn of(name: &str, value: &expr::Value) -> Option<Self> {
        let is_single = !matches!(value, expr::Value::List(_) | expr::Value::Map(_));
        is_single.then(|| Self { name: name.to_owned(), value: value.to_string() })
    }
}

impl Values {
    pub fn of(card: &deck::Card) -> Self {
        let mut values = BTreeMap::new();
        for (field, value) in card.values.iter() {
            let shown = match value {
                expr::Value::None => continue,
                expr::Value::List(items) => Value::List(items.iter().map(ToString::to_string).collect()),
                single => Value::Single(single.to_string()),
            };
            values.insert(field.to_string(), shown);
        }
        Self(values)
    }
}

impl Size {
    pub fn of(face: &Face) -> Self {
        Self(face.size.width.to_mm(), face.size.height.to_mm())
    }
}

/// A part of a card of this size, in a picture that reaches as far as the guides do.
pub fn over_bleed(frame: &Frame, size: crate::geom::Size) -> String {
    svg::brief_document(frame, Bounds::from(size).grown(BLEED.to_f32()))
}

pub fn svg(face: &Face, with_bleed: bool) -> String {
    let trim = Bounds::from(face.size);
    if with_bleed { over_bleed(&face.with_bleed(BLEED), face.size) } else { svg::brief_document(&face.art.frame, trim) }
}
