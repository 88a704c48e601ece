//! From what a user types to a deck's own fields and values.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Typed;
use crate::deck::{Card, Deck, SPELLINGS, canonical, field_name};
use crate::diag::{Code, Diagnostic, Hint, Report, Result, nearest};
use crate::expr::Value;

/// A field to ask for, and the values that it allows if they are few.
pub struct Question {
    pub field: String,
    pub choices: Vec<String>,
}

/// The fields to ask for in a new card: those that cards have and that are not computed, with the count last.
pub fn questions(deck: &Deck) -> Vec<Question> {
    let mut fields: Vec<&str> = deck.keys.iter().map(|key| &**key).filter(|key| *key != "count").collect();
    if fields == ["name"] {
        fields.extend(["type", "text"]);
    }
    fields.push("count");
    fields.retain(|field| deck.fields.get(*field).is_none_or(|declared| declared.from.is_none()));
    let question = |field: &str| {
        let choices = deck.fields.get(field).map_or(&[][..], |declared| &declared.one_of);
        Question { field: field.to_owned(), choices: choices.iter().map(Value::to_string).collect() }
    };
    fields.into_iter().map(question).collect()
}

/// Why `text` will not do for `field`, if the deck says so.
pub fn objection(deck: &Deck, field: &str, text: &str) -> Option<Diagnostic> {
    deck.fields.get(field)?.accept(&Value::typed(text)).err()
}

/// The field that a typed name means in this deck.
fn field_for(deck: &Deck, typed: &str) -> String {
    let name = field_name(typed);
    if deck.keys.contains(name.as_str()) { name } else { canonical(typed) }
}

/// A new card's fields in the deck's own spelling, such as `flavor` for `flavour`. Warns of a likely slip.
pub fn respelt(deck: &Deck, typed: &Typed, report: &mut Report) -> Typed {
    let given: Vec<String> = typed.iter().map(|(name, _)| field_for(deck, name)).collect();
    let is_free = |other: &str| deck.keys.contains(other) && given.iter().all(|field| field != other);
    let mut respelt = typed.clone();
    for ((name, _), field) in respelt.iter_mut().zip(&given) {
        if deck.keys.contains(field.as_str()) {
            continue;
        }
        let mut spellings = SPELLINGS.iter().filter(|pair| pair.contains(&field.as_str())).flatten();
        if let Some(other) = spellings.find(|other| is_free(other)) {
            *name = (*other).to_owned();
        } else if let Some(near) = nearest(field, deck.keys.iter().map(|key| &**key)).first() {
            let problem = Diagnostic::warning(Code::NewField, format!("no other card has the field `{field}`"));
            report.push(problem.hint(Hint::DidYouMean((*near).to_owned())));
        }
    }
    respelt
}

/// Each field and the value to write in it.
pub fn values(deck: &Deck, typed: &Typed) -> Result<Vec<(String, Value)>> {
    Reader::new(deck).values(typed)
}

/// Reads what is typed for many cards, and looks through the deck only once for each field.
pub struct Reader<'a> {
    deck: &'a Deck,
    holds_lists: FxHashMap<String, bool>,
}

impl<'a> Reader<'a> {
    pub fn new(deck: &'a Deck) -> Self {
        Self { deck, holds_lists: FxHashMap::default() }
    }

    /// Text becomes a list in a field where other cards have one.
    pub fn values(&mut self, typed: &Typed) -> Result<Vec<(String, Value)>> {
        let mut seen = FxHashSet::default();
        let mut values = Vec::new();
        for (name, text) in typed {
            let field = field_for(self.deck, name);
            if field.is_empty() || field == "each" || !seen.insert(field.clone()) {
                let message = format!("`{name}` is given twice or is not a field's name");
                return Err(Diagnostic::error(Code::Usage, message));
            }
            let text = text.trim().replace("\r\n", "\n");
            let has_a_list = || self.deck.cards.iter().any(|card| matches!(card.get(&field), Value::List(_)));
            let is_list = *self.holds_lists.entry(field.clone()).or_insert_with(has_a_list);
            let value = if is_list && !text.is_empty() { list_of(&text) } else { Value::typed(&text) };
            values.push((field, value));
        }
        Ok(values)
    }
}

/// What is written in each of a card's fields, as a user would type it to get the same.
pub fn as_typed(card: &Card) -> Typed {
    let text_of = |value: &Value| match value {
        Value::List(items) => items.iter().map(item_text).collect::<Vec<_>>().join(", "),
        single => single.to_string(),
    };
    card.typed_values().map(|(field, value)| (field.to_owned(), text_of(&value))).collect()
}

const SEPARATORS: [char; 2] = [',', ';'];

/// An item that would not be read back as one goes in quotes, as it would in a spreadsheet.
fn item_text(item: &Value) -> String {
    let text = item.to_string();
    let needs_quotes = text.contains(SEPARATORS) || text.starts_with('"') || text.trim() != text;
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn list_of(text: &str) -> Value {
    let mut items = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (item, after) = quoted_item(rest).unwrap_or_else(|| {
            let (item, after) = rest.split_once(SEPARATORS).unwrap_or((rest, ""));
            (Value::typed(item.trim()), after)
        });
        items.push(item);
        rest = after.trim_start();
    }
    items.into_iter().filter(|item| !item.is_none()).collect()
}

/// The item in quotes that `text` starts with, and what follows its separator.
fn quoted_item(text: &str) -> Option<(Value, &str)> {
    let mut item = String::new();
    let mut rest = text.strip_prefix('"')?;
    loop {
        let (part, after) = rest.split_once('"')?;
        item.push_str(part);
        let Some(after_doubled) = after.strip_prefix('"') else {
            let after = after.trim_start();
            let next = if after.is_empty() { after } else { after.strip_prefix(SEPARATORS)? };
            return Some((Value::Text(item.into()), next));
        };
        item.push('"');
        rest = after_doubled;
    }
}
