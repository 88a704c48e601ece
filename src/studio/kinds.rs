//! The fields that sort a deck's cards into a few kinds, and the languages that it is written in.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use crate::deck::{Deck, FEW_KINDS, LONGEST_KIND, Purpose};
use crate::expr::Value;

/// How likely a field is to be what someone filters by. The first is the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Type,
    Choice,
    Word,
    Number,
    /// It steers how cards are printed, and says nothing about the game.
    Printing,
}

/// Every field that has few values, the most useful first.
pub fn kinds(deck: &Deck) -> Vec<String> {
    let mut kinds: Vec<(Use, &str)> =
        deck.keys.iter().filter_map(|field| Some((use_of(deck, field)?, &**field))).collect();
    kinds.sort_by(|a, b| a.0.cmp(&b.0));
    kinds.into_iter().map(|(_, field)| field.to_owned()).collect()
}

fn use_of(deck: &Deck, field: &str) -> Option<Use> {
    let purpose = Purpose::of(field);
    if matches!(purpose, Purpose::Name | Purpose::Id | Purpose::Prose | Purpose::Picture) {
        return None;
    }
    let values = few_values(deck, field)?;
    let is_on_every_card = deck.cards.iter().all(|card| !card.get(field).is_none());
    let tells_cards_apart = values.len() > 1 || (values.len() == 1 && !is_on_every_card);
    if !tells_cards_apart {
        return None;
    }
    let has_choices = deck.fields.get(field).is_some_and(|declared| !declared.one_of.is_empty());
    Some(match purpose {
        Purpose::Game if field == "type" => Use::Type,
        Purpose::Game if has_choices => Use::Choice,
        Purpose::Game if values.iter().all(|value| value.parse::<f64>().is_ok()) => Use::Number,
        Purpose::Game => Use::Word,
        _ => Use::Printing,
    })
}

/// The different values of a field, or items of a list, unless they are many or long.
fn few_values(deck: &Deck, field: &str) -> Option<FxHashSet<Arc<str>>> {
    let mut values = FxHashSet::default();
    for card in &deck.cards {
        let items = match card.get(field) {
            Value::None => continue,
            Value::List(items) => &items[..],
            single => std::slice::from_ref(single),
        };
        for text in items.iter().map(Value::to_text) {
            let is_long = text.chars().count() > LONGEST_KIND;
            values.insert(text);
            if is_long || values.len() > FEW_KINDS {
                return None;
            }
        }
    }
    Some(values)
}

/// The codes of the translations: `fr` for a deck with `text_fr`, and `pt_br` for one with `name_pt_br`.
pub fn languages(deck: &Deck) -> Vec<String> {
    let is_code = |code: &str| {
        let is_part = |part: &str| (2..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_lowercase());
        code.split('_').next().is_some_and(|language| language.len() == 2) && code.split('_').all(is_part)
    };
    let mut codes = IndexSet::new();
    for (base, code) in deck.keys.iter().filter_map(|key| key.split_once('_')) {
        if matches!(Purpose::of(base), Purpose::Name | Purpose::Prose) && is_code(code) {
            codes.insert(code.to_owned());
        }
    }
    codes.into_iter().collect()
}
