//! One expression as a phrase, and back.

use serde::{Deserialize, Serialize};

use super::shapes::{EXPRESSION, Holds, Shape, Slot};
use super::vocabulary::{Glossary, Vocabulary, attribute, parse, quoted};
use crate::diag::{Code, Diagnostic, Result};
use crate::expr::{Expr, Filling, Value};

/// A shape and what is in its blanks. Those that the shape lacks are ignored, so an editor can keep them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Phrase {
    pub shape: String,
    pub field: String,
    /// A field of a leader that is a number.
    pub other: String,
    pub zone: String,
    pub var: String,
    pub table: String,
    /// A card's name.
    pub card: String,
    /// One that `field` may have.
    pub value: String,
    pub values: Vec<String>,
    pub number: String,
    /// Words to look for, or the whole of an expression.
    pub text: String,
}

impl Phrase {
    fn expression(text: &str) -> Self {
        Self { shape: EXPRESSION.into(), text: text.into(), ..Self::default() }
    }

    pub fn read(text: &str, slot: Slot, glossary: &Glossary<'_>) -> Self {
        parse(text).and_then(|expr| Self::fitting(&expr, slot, glossary)).unwrap_or_else(|| Self::expression(text))
    }

    /// A phrase for each condition that `and` joins, if they all fit; otherwise the whole as one expression.
    pub fn read_all(text: &str, slot: Slot, glossary: &Glossary<'_>) -> Vec<Self> {
        let each = |expr: Expr| expr.conjuncts().iter().map(|part| Self::fitting(part, slot, glossary)).collect();
        parse(text).and_then(each).unwrap_or_else(|| vec![Self::expression(text)])
    }

    fn fitting(expr: &Expr, slot: Slot, glossary: &Glossary<'_>) -> Option<Self> {
        let mut shapes = glossary.patterns.iter().filter(|(shape, _)| shape.slot == slot);
        shapes.find_map(|(shape, pattern)| {
            let mut fillings = expr.fillings(pattern, &glossary.names)?;
            // How a value is written depends on its field.
            fillings.sort_by_key(|(hole, _)| hole != "FIELD");
            let mut phrase = Self { shape: shape.name.into(), ..Self::default() };
            for (hole, filling) in fillings {
                phrase.take(&hole, filling, shape, glossary)?;
            }
            Some(phrase)
        })
    }

    /// Puts what filled a hole in its blank, unless writing that back would give something else.
    fn take(&mut self, hole: &str, filling: Filling, shape: &Shape, glossary: &Glossary<'_>) -> Option<()> {
        let vocabulary = glossary.vocabulary;
        // A hole for a name is not filled by a text in quotes, unless the pattern has it so.
        let is_quoted = |hole: &str| [".", "\""].iter().any(|mark| shape.pattern.contains(&format!("{mark}{hole}")));
        let is_bare_too = shape.pattern.starts_with("FIELD");
        match (hole, filling) {
            ("FIELD", Filling::Field(name)) => self.field = name,
            ("FIELD", Filling::Value(Value::Text(name))) if is_quoted(hole) && is_bare_too => {
                (*name == self.field).then_some(())?;
            }
            ("FIELD", Filling::Value(Value::Text(name))) if is_quoted(hole) => self.field = name.to_string(),
            ("OTHER", Filling::Value(Value::Text(name))) if vocabulary.holds(&name) == Some(Holds::Number) => {
                self.other = name.to_string();
            }
            ("ZONE", Filling::Zone(name)) => self.zone = name,
            ("VAR", Filling::Var(name)) if vocabulary.vars.contains(&name) => self.var = name,
            ("TABLE", Filling::Var(name)) if vocabulary.tables.contains(&name) => self.table = name,
            ("CARD", Filling::Value(Value::Text(name))) if !name.is_empty() => self.card = name.to_string(),
            ("TEXT", Filling::Value(Value::Text(text))) if !text.is_empty() => self.text = text.to_string(),
            ("NUMBER", Filling::Value(number @ Value::Number(_))) => self.number = exactly(&number)?,
            ("VALUE", Filling::Value(value)) => self.value = self.as_typed(&value, vocabulary)?,
            ("VALUES", Filling::Value(Value::List(items))) if !items.is_empty() => {
                self.values = items.iter().map(|item| self.as_typed(item, vocabulary)).collect::<Option<_>>()?;
            }
            _ => return None,
        }
        if hole == "FIELD" {
            vocabulary.holds(&self.field).filter(|holds| shape.holds.contains(holds))?;
        }
        Some(())
    }

    /// The text that [`Self::literal`] writes as just this value.
    fn as_typed(&self, value: &Value, vocabulary: &Vocabulary) -> Option<String> {
        match value {
            Value::Number(_) => exactly(value).filter(|text| self.is_written_bare(text, vocabulary)),
            Value::Text(text) if !text.is_empty() && !self.is_written_bare(text, vocabulary) => Some(text.to_string()),
            _ => None,
        }
    }

    /// Whether a value of the field is written as a number. `007` and `+2` are not, as they would lose their looks.
    fn is_written_bare(&self, text: &str, vocabulary: &Vocabulary) -> bool {
        let number = Value::typed(text).as_number();
        !vocabulary.is_always_text(&self.field)
            && number.is_some_and(|number| Value::Number(number).to_string() == text)
    }

    fn literal(&self, text: &str, vocabulary: &Vocabulary) -> String {
        if self.is_written_bare(text, vocabulary) { text.to_owned() } else { quoted(text) }
    }

    /// The expression that it stands for.
    pub fn write(&self, slot: Slot, glossary: &Glossary<'_>) -> Result<String> {
        if self.shape == EXPRESSION {
            return filled(self.text.trim(), "write the expression").map(str::to_owned);
        }
        let mut shapes = glossary.patterns.iter().map(|(shape, _)| shape);
        let shape = shapes.find(|shape| shape.name == self.shape && shape.slot == slot);
        let mut rest = shape.ok_or_else(|| unfinished("choose what it says"))?.pattern;
        let mut text = String::new();
        while let Some(start) = rest.find(|c: char| c.is_ascii_uppercase()) {
            let (before, from_hole) = rest.split_at(start);
            let end = from_hole.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(from_hole.len());
            let (hole, after) = from_hole.split_at(end);
            rest = after;
            if let Some(before) = before.strip_suffix('.') {
                text += before;
                text += &attribute(self.field_in(hole)?);
            } else if let Some(before) = before.strip_suffix('"') {
                text += before;
                text += &quoted(self.field_in(hole)?);
                rest = after.trim_start_matches('"');
            } else {
                text += before;
                text += &self.blank(hole, glossary)?;
            }
        }
        Ok(text + rest)
    }

    /// Conditions that must all hold, as one expression; nothing if there are none.
    pub fn write_all(phrases: &[Self], slot: Slot, glossary: &Glossary<'_>) -> Result<Option<String>> {
        let mut parts = Vec::new();
        for phrase in phrases {
            let text = phrase.write(slot, glossary)?;
            let needs_brackets = phrase.shape == EXPRESSION && phrases.len() > 1;
            parts.push(if needs_brackets { format!("({text})") } else { text });
        }
        Ok((!parts.is_empty()).then(|| parts.join(" and ")))
    }

    fn field_in(&self, hole: &str) -> Result<&str> {
        filled(if hole == "OTHER" { &self.other } else { &self.field }, "choose a field")
    }

    fn blank(&self, hole: &str, glossary: &Glossary<'_>) -> Result<String> {
        Ok(match hole {
            "ZONE" => glossary.reference("zones", filled(&self.zone, "choose a zone")?),
            "VAR" => glossary.reference("vars", filled(&self.var, "choose one of the deck's values")?),
            "TABLE" => glossary.reference("vars", filled(&self.table, "choose a table")?),
            "CARD" => quoted(filled(&self.card, "choose a card")?),
            "TEXT" => quoted(filled(&self.text, "write the words to look for")?),
            "VALUE" => self.literal(filled(&self.value, "choose a value")?, glossary.vocabulary),
            "VALUES" if self.values.is_empty() => return Err(unfinished("choose at least one")),
            "VALUES" => {
                let items: Vec<String> =
                    self.values.iter().map(|value| self.literal(value, glossary.vocabulary)).collect();
                format!("[{}]", items.join(", "))
            }
            "NUMBER" => {
                let typed = filled(self.number.trim(), "write a number")?;
                let number = Value::typed(typed).as_number();
                Value::Number(number.ok_or_else(|| unfinished(&format!("`{typed}` is not a number")))?).to_string()
            }
            _ => glossary.reference("card", self.field_in(hole)?),
        })
    }
}

/// A number as it prints, unless that rounds it.
fn exactly(number: &Value) -> Option<String> {
    let text = number.to_string();
    (Value::typed(&text).as_number() == number.as_number()).then_some(text)
}

fn filled<'a>(blank: &'a str, what_to_do: &str) -> Result<&'a str> {
    if blank.is_empty() { Err(unfinished(what_to_do)) } else { Ok(blank) }
}

pub fn unfinished(what_to_do: &str) -> Diagnostic {
    Diagnostic::error(Code::Rule, what_to_do)
}
