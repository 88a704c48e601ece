//! Counts of cards by the value of a field.

use indexmap::IndexMap;

use crate::deck::{Copies, Deck, FEW_KINDS, LONGEST_KIND, Purpose};
use crate::expr::Value;

/// The widest curve whose gaps are filled.
const WIDEST_CURVE: usize = 20;
/// Fields that are counted unasked.
const MOST_TALLIES: usize = 8;
/// A curve that is more than this many times as wide as it has values goes up in steps.
const SPARSEST_CURVE: f64 = 3.0;

pub struct Tally {
    /// The field or expression.
    pub by: String,
    /// Each value and the copies that have it: numbers in order, other values commonest first, `none` last.
    pub counts: Vec<(Value, u64)>,
    /// Over the copies that have a number, if all that have a value do.
    pub average: Option<f64>,
}

/// Counts `values`, each with its copies. A list counts under each of its items.
pub fn tally<'a>(by: &str, values: impl Iterator<Item = (&'a Value, u32)>) -> Tally {
    let mut counts: IndexMap<Option<String>, (Value, u64)> = IndexMap::new();
    for (value, copies) in values {
        let items = if value.items().is_empty() { &[Value::None] } else { value.items() };
        let keyed: IndexMap<_, _> =
            items.iter().map(|item| ((!item.is_none()).then(|| item.group_key()), item)).collect();
        for (key, item) in keyed {
            let (_, total) = counts.entry(key).or_insert_with(|| (item.clone(), 0));
            *total += u64::from(copies);
        }
    }
    let none = counts.shift_remove(&None);
    let numbers: Vec<(f64, u64)> =
        counts.values().filter_map(|(value, copies)| Some((value.as_number()?, *copies))).collect();
    let is_curve = !numbers.is_empty() && numbers.len() == counts.len();
    let total = numbers.iter().map(|(_, copies)| *copies as f64).sum::<f64>();
    let average = is_curve.then(|| numbers.iter().map(|(number, copies)| number * *copies as f64).sum::<f64>() / total);
    let low = numbers.iter().map(|(number, _)| *number).fold(f64::MAX, f64::min);
    let high = numbers.iter().map(|(number, _)| *number).fold(f64::MIN, f64::max);
    // A gap in a curve is worth seeing, unless the values go up in steps such as tens.
    if is_curve
        && high - low <= WIDEST_CURVE as f64
        && high - low <= numbers.len() as f64 * SPARSEST_CURVE
        && numbers.iter().all(|(number, _)| number.fract() == 0.0)
    {
        for gap in (low as i64..high as i64).map(|number| Value::Number(number as f64)) {
            counts.entry(Some(gap.group_key())).or_insert((gap, 0));
        }
    }
    let mut counts: Vec<(Value, u64)> = counts.into_values().collect();
    let rank = |value: &Value| value.as_number().unwrap_or(f64::INFINITY);
    counts.sort_by(|a, b| rank(&a.0).total_cmp(&rank(&b.0)).then(b.1.cmp(&a.1)));
    if let Some(none) = none {
        counts.push(none);
    }
    Tally { by: by.into(), counts, average }
}

/// In many games a colour is a faction. Who made a card up says nothing about how it plays.
fn may_be_kind(field: &str) -> bool {
    matches!(Purpose::of(field), Purpose::Game | Purpose::Colour) && field != "creator"
}

/// Tallies of the fields that sort cards into a few kinds, and of `cost`.
pub fn usual(deck: &Deck, pile: &[Copies]) -> Vec<Tally> {
    let is_telling = |tally: &Tally| {
        let values = || tally.counts.iter().filter(|(value, copies)| !value.is_none() && *copies > 0);
        let is_word =
            |value: &Value| value.to_text().chars().count() <= LONGEST_KIND && !value.to_text().starts_with('#');
        let is_shared = tally.average.is_some() || values().count() < pile.len();
        let is_kind =
            (2..=FEW_KINDS).contains(&values().count()) && is_shared && values().all(|(value, _)| is_word(value));
        is_kind || (tally.by == "cost" && values().next().is_some())
    };
    let of = |field: &str| tally(field, pile.iter().map(|copies| (deck.cards[copies.card].get(field), copies.count)));
    let fields = deck.keys.iter().filter(|field| may_be_kind(field));
    let tallies = fields.map(|field| of(field)).filter(is_telling).enumerate();
    tallies.filter(|(index, tally)| *index < MOST_TALLIES || tally.by == "cost").map(|(_, tally)| tally).collect()
}
