//! The other cards that a design draws, with those first that are likeliest to show what is wrong with it.

use indexmap::IndexMap;
use serde::Serialize;

use crate::deck::Role;
use crate::diag::Diagnostic;
use crate::studio::known;
use crate::workbench::Painted;

const MOST_OTHERS: usize = 12;
/// Cards with problems leave room for the others.
const MOST_TROUBLED: usize = 6;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OtherCard {
    id: String,
    /// Such as `Longest text`.
    why: String,
}

pub fn worst(painted: &Painted, sharers: &[usize]) -> Vec<OtherCard> {
    let deck = &painted.project().deck;
    let mut chosen: IndexMap<usize, String> = IndexMap::new();
    let mut choose = |index: usize, why: String| {
        chosen.entry(index).or_insert(why);
    };
    let problems = |index: usize| &painted.cards[index].problems;
    let letters = |index: usize, field: &str| deck.cards[index].get(field).to_string().chars().count();

    let mut troubled: Vec<usize> = sharers.iter().copied().filter(|index| !problems(*index).is_empty()).collect();
    troubled.sort_by_key(|index| !problems(*index).iter().any(Diagnostic::is_error));
    for index in troubled.into_iter().take(MOST_TROUBLED) {
        let is_error = problems(index).iter().any(Diagnostic::is_error);
        choose(index, if is_error { "Will not print" } else { "Has a warning" }.to_owned());
    }
    for role in [Role::Text, Role::Name, Role::Flavour, Role::Cost, Role::Stat] {
        for field in deck.roles().with(role) {
            let longest = sharers.iter().copied().rev().max_by_key(|index| letters(*index, &field.field));
            let shortest = sharers.iter().map(|index| letters(*index, &field.field)).min().unwrap_or_default();
            if let Some(index) = longest.filter(|index| letters(*index, &field.field) > shortest) {
                choose(index, format!("Longest {}", field.label.to_lowercase()));
            }
        }
    }
    // A design often has a look for each type.
    if let Some(field) = deck.roles().with(Role::Type).next() {
        let mut seen = Vec::new();
        for index in sharers {
            let kind = deck.cards[*index].get(&field.field).to_string();
            if seen.len() < MOST_OTHERS && !kind.is_empty() && !seen.contains(&kind) {
                seen.push(kind.clone());
                choose(*index, kind);
            }
        }
    }
    for index in sharers.iter().take(MOST_OTHERS) {
        choose(*index, String::new());
    }
    let other = |(index, why)| OtherCard { id: known::id_at(&painted.snapshot, index), why };
    chosen.into_iter().take(MOST_OTHERS).map(other).collect()
}
