//! What card text can have between braces: the deck's icons and styles, and the tokens that are none of them yet.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::deck::yaml::Entry;
use crate::deck::{Card, Deck};
use crate::diag::Report;
use crate::face::Painter;
use crate::frame::Colour;
use crate::{markup, svg, template};

/// Tokens of one field that are offered for defining.
const MOST_UNDEFINED: usize = 4;
/// The deck's own icons that are drawn beside their names.
const MOST_DRAWN: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IconSample {
    name: String,
    /// Its file, for one of the deck's own.
    path: String,
    /// `None` if it cannot be drawn alone.
    svg: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedStyle {
    name: String,
    properties: BTreeMap<String, String>,
}

/// A token that prints as it was typed.
#[derive(Serialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UndefinedToken {
    token: String,
    /// Whether it follows words in square brackets, as a style does.
    is_style: bool,
}

impl IconSample {
    fn of(name: &str, path: &str, painter: &Painter) -> Self {
        let icon = painter.icon(name, Colour::BLACK, &mut Report::default());
        let svg = icon.map(|icon| svg::document(&icon.art.frame, icon.view));
        Self { name: name.to_owned(), path: path.to_owned(), svg }
    }

    pub fn own(entries: &[Entry], painter: &Painter) -> Vec<Self> {
        let sample = |(index, entry): (usize, &Entry)| {
            let path = entry.value.text().unwrap_or_default();
            if index < MOST_DRAWN {
                Self::of(&entry.key, path, painter)
            } else {
                Self { name: entry.key.to_string(), path: path.to_owned(), svg: None }
            }
        };
        entries.iter().enumerate().map(sample).collect()
    }

    /// Those that the deck has not put its own in place of.
    pub fn built_in(deck: &Deck, painter: &Painter) -> Vec<Self> {
        let is_replaced = |name: &String| deck.icons.keys().any(|own| own == "*" || own.eq_ignore_ascii_case(name));
        let names = template::built_in_icons().into_iter().filter(|name| !is_replaced(name));
        names.map(|name| Self::of(&name, "", painter)).collect()
    }
}

impl NamedStyle {
    pub fn of(entry: &Entry) -> Self {
        let property = |entry: &Entry| Some((entry.key.to_string(), entry.value.text().ok()?.to_owned()));
        let properties = entry.value.entries().unwrap_or_default().iter().filter_map(property).collect();
        Self { name: entry.key.to_string(), properties }
    }
}

/// By field, the tokens on a card that are no keyword, icon or style.
pub fn undefined(deck: &Deck, painter: &Painter, card: &Card) -> BTreeMap<String, Vec<UndefinedToken>> {
    let mut by_field = BTreeMap::new();
    for (field, value) in card.values.iter() {
        let Some(text) = value.as_str() else { continue };
        let text = deck.wording(text, card);
        let mut found = Vec::new();
        for (range, token) in markup::tokens(&text) {
            let is_style = text[..range.start].ends_with(']');
            let is_known = (is_style && deck.styles.contains_key(token))
                || painter.icon(token, Colour::BLACK, &mut Report::default()).is_some();
            let undefined = UndefinedToken { token: token.to_owned(), is_style };
            if !is_known && !found.contains(&undefined) {
                found.push(undefined);
            }
            if found.len() == MOST_UNDEFINED {
                break;
            }
        }
        if !found.is_empty() {
            by_field.insert(field.to_string(), found);
        }
    }
    by_field
}
