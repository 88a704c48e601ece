//! The words that a deck gives to its sentences: its fields and their values, its vars, and a format's zones.

use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;

use super::shapes::{Holds, SHAPES, Shape};
use crate::deck::format::column;
use crate::deck::{Deck, FieldType, Purpose, Role};
use crate::diag::Source;
use crate::expr::{Expr, Keys, Names, Value};

/// Values of one field that a menu offers. Past this, a value is typed.
const MOST_VALUES: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vocabulary {
    fields: Vec<RuleField>,
    /// The vars that are numbers.
    pub(super) vars: Vec<String>,
    /// The vars that are mappings.
    pub(super) tables: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RuleField {
    name: String,
    holds: Holds,
    /// Whether it is about the game, and so worth offering. A rule may still name any other.
    is_offered: bool,
    /// In order; none if there are too many.
    values: Vec<String>,
    /// Whether its values are text even where they look like numbers.
    #[serde(skip)]
    is_always_text: bool,
}

impl Vocabulary {
    pub fn of(deck: &Deck) -> Self {
        let vars_that = |test: fn(&Value) -> bool| {
            deck.vars.iter().filter(|(_, value)| test(value)).map(|(name, _)| name.to_string()).collect()
        };
        Self {
            fields: deck.keys.iter().map(|field| RuleField::of(deck, field)).collect(),
            vars: vars_that(|value| value.as_number().is_some()),
            tables: vars_that(|value| matches!(value, Value::Map(_))),
        }
    }

    pub(super) fn holds(&self, field: &str) -> Option<Holds> {
        self.fields.iter().find(|known| known.name == field).map(|known| known.holds)
    }

    pub(super) fn is_always_text(&self, field: &str) -> bool {
        is_naming(field) || self.fields.iter().any(|known| known.name == field && known.is_always_text)
    }
}

impl RuleField {
    fn of(deck: &Deck, name: &str) -> Self {
        let mut cells = column(deck, name);
        cells.retain(|value| !value.is_none());
        let holds = holds(deck, name, &cells);
        let is_for_reading = matches!(deck.roles().of(name), Some(Role::Art | Role::Flavour));
        let is_about_the_game = !matches!(Purpose::of(name), Purpose::Count | Purpose::Layout | Purpose::Picture);
        let is_prose = Purpose::of(name) == Purpose::Prose || deck.roles().of(name) == Some(Role::Text);
        let values = if is_prose || is_for_reading { Vec::new() } else { values(&cells, holds) };
        let is_always_text = deck.fields.get(name).is_some_and(|declared| declared.kind == Some(FieldType::Text));
        let is_offered = is_about_the_game && !is_for_reading;
        Self { name: name.to_owned(), holds, is_offered, values, is_always_text }
    }
}

fn holds(deck: &Deck, field: &str, cells: &[&Value]) -> Holds {
    let all = |test: fn(&Value) -> bool| !cells.is_empty() && cells.iter().all(|cell| test(cell));
    match deck.fields.get(field).and_then(|declared| declared.kind) {
        Some(FieldType::List) => Holds::List,
        Some(FieldType::Integer | FieldType::Number) => Holds::Number,
        Some(FieldType::Boolean) => Holds::Answer,
        Some(FieldType::Text) => Holds::Text,
        None if is_naming(field) => Holds::Text,
        None if cells.iter().any(|cell| matches!(cell, Value::List(_))) => Holds::List,
        None if all(|cell| cell.as_number().is_some()) => Holds::Number,
        None if all(|cell| matches!(cell, Value::Bool(_) | Value::Answer(..))) => Holds::Answer,
        None => Holds::Text,
    }
}

/// Whether the field's values are names, even those that look like numbers.
fn is_naming(field: &str) -> bool {
    matches!(Purpose::of(field), Purpose::Name | Purpose::Id)
}

fn values(cells: &[&Value], holds: Holds) -> Vec<String> {
    let mut found: IndexSet<Arc<str>> = IndexSet::new();
    for item in cells.iter().flat_map(|cell| cell.items()).filter(|item| !item.is_none()) {
        found.insert(item.to_text());
        if found.len() > MOST_VALUES {
            return Vec::new();
        }
    }
    let mut found: Vec<String> = found.iter().map(ToString::to_string).collect();
    if holds == Holds::Number {
        let number = |text: &str| Value::typed(text).as_number().unwrap_or(f64::INFINITY);
        found.sort_by(|a, b| number(a).total_cmp(&number(b)));
    }
    found
}

/// All that is needed to read and write the sentences of one format.
pub struct Glossary<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) names: Names<'a>,
    /// Each shape, with its pattern parsed.
    pub(super) patterns: Vec<(&'static Shape, Expr)>,
}

impl<'a> Glossary<'a> {
    pub fn new(deck: &'a Deck, vocabulary: &'a Vocabulary, zones: &'a Keys) -> Self {
        // A var of that name would come before the number of copies, and the phrase would say what is not so.
        let is_shadowed = |shape: &Shape| shape.pattern.ends_with("copies") && deck.vars.get("copies").is_some();
        let shapes = SHAPES.iter().filter(|shape| !is_shadowed(shape));
        Self {
            vocabulary,
            names: Names { zones: Some(zones), ..deck.names() },
            patterns: shapes.filter_map(|shape| Some((shape, parse(shape.pattern)?))).collect(),
        }
    }

    /// How an expression names one of the fields, vars or zones, which `space` tells.
    pub(super) fn reference(&self, space: &str, name: &str) -> String {
        let Names { card, vars, zones, .. } = self.names;
        let owners = [card, vars, zones].into_iter().flatten().filter(|keys| keys.contains(name)).count();
        if owners <= 1 && is_plain(name) { name.to_owned() } else { format!("{space}{}", attribute(name)) }
    }
}

pub(super) fn parse(text: &str) -> Option<Expr> {
    Expr::parse(text, &Source::new("", text).whole()).ok()
}

/// Whether an expression can have this name as it stands.
fn is_plain(name: &str) -> bool {
    const OPERATORS: [&str; 7] = ["and", "or", "not", "in", "is", "if", "else"];
    !OPERATORS.contains(&name) && parse(name).is_some_and(|expr| expr.is_name(name))
}

/// What follows a card to give one of its fields.
pub(super) fn attribute(name: &str) -> String {
    if is_plain(name) { format!(".{name}") } else { format!("[{}]", quoted(name)) }
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
