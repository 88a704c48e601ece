//! A declared field: what its values may be, and how typed text becomes one.

use super::Role;
use super::yaml::{Entry, Kind, Node};
use crate::diag::{Code, Diagnostic, Hint, Report, Result};
use crate::expr::{Expr, Value};

const KEYS: [&str; 9] = ["type", "one_of", "min", "max", "required", "default", "counts_as", "from", "role"];

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// `None` leaves values as typed.
    pub kind: Option<FieldType>,
    pub one_of: Vec<Value>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub required: bool,
    pub default: Value,
    /// Text that prints as it is and counts as a number.
    pub counts_as: Vec<(String, f64)>,
    pub from: Option<Expr>,
    /// `None` leaves it to be guessed.
    pub role: Option<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Text,
    Integer,
    Number,
    Boolean,
    List,
}

impl FieldType {
    const ALL: [Self; 5] = [Self::Text, Self::Integer, Self::Number, Self::Boolean, Self::List];

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::List => "list",
        }
    }

    /// A typed value as one of this type.
    fn convert(self, value: &Value) -> Result<Value> {
        match (self, value) {
            (Self::List, Value::None | Value::List(_)) => Ok(value.items().iter().cloned().collect()),
            (Self::List, _) => {
                let text = value.to_text();
                let items = text.split([';', ',', '\n']).map(|item| Value::typed(item.trim()));
                Ok(items.filter(|item| !item.is_none()).collect())
            }
            (_, Value::None) => Ok(Value::None),
            (_, Value::List(_) | Value::Map(_)) => {
                let message = format!("expected {}, but found {}", self.name(), value.describe());
                Err(invalid(message).hint("if this is text, put it in quotes"))
            }
            (Self::Text, _) => Ok(Value::Text(value.to_text())),
            (Self::Boolean, _) => Ok(Value::Bool(as_boolean(value)?)),
            (Self::Integer | Self::Number, _) => {
                let number = as_number(value).map_err(|problem| problem.hint(Hint::CountAs))?;
                if self == Self::Integer && number.fract() != 0.0 {
                    return Err(invalid(format!("{value} is not a whole number")));
                }
                Ok(Value::Number(number))
            }
        }
    }

    fn read(node: &Node) -> Result<Self> {
        let text = node.text()?;
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Diagnostic::error(Code::Field, format!("there is no field type `{text}`"))
                .at(&node.span)
                .suggest(text, Self::ALL.map(Self::name))
        })
    }
}

impl Field {
    /// Reads a declaration. `cost: integer` is short for `cost: {type: integer}`.
    pub(super) fn read(entry: &Entry, report: &mut Report) -> Self {
        let node = &entry.value;
        let short = matches!(node.kind, Kind::Scalar(_)).then_some(node);
        if short.is_none() {
            node.check_keys(&KEYS, "a field", report);
        }
        let declared_number = |node: &Node| as_number(&node.to_value()).map_err(|problem| problem.at(&node.span));
        let declared_boolean = |node: &Node| as_boolean(&node.to_value()).map_err(|problem| problem.at(&node.span));
        let stand_ins = node.get("counts_as").and_then(|node| report.take(node.entries())).unwrap_or_default();
        let mut field = Self {
            kind: short.or(node.get("type")).and_then(|node| report.take(FieldType::read(node))),
            one_of: node.get("one_of").map_or_else(Vec::new, |node| node.items().iter().map(Node::to_value).collect()),
            min: node.get("min").and_then(|node| report.take(declared_number(node))),
            max: node.get("max").and_then(|node| report.take(declared_number(node))),
            required: node.get("required").and_then(|node| report.take(declared_boolean(node))).unwrap_or(false),
            default: node.get("default").map(Node::to_value).unwrap_or_default(),
            counts_as: Vec::new(),
            from: None,
            role: node.get("role").and_then(|node| report.take(Role::read(entry, node))),
        };
        for stand_in in stand_ins {
            if let Some(number) = report.take(declared_number(&stand_in.value)) {
                field.counts_as.push((stand_in.key.to_string(), number));
            }
        }
        field.from = node.get("from").and_then(|node| report.take(node.expr()));
        if let (Some(min), Some(max)) = (field.min, field.max)
            && min > max
        {
            report.push(
                Diagnostic::error(Code::Field, format!("`{}` has a `min` above its `max`", entry.key)).at(&node.span),
            );
        }
        field
    }

    /// Checks a typed or computed value, and gives it the field's type. The problem's message follows the field's name.
    pub fn accept(&self, value: &Value) -> Result<Value> {
        let value = if value.is_none() { &self.default } else { value };
        let stands_for = |text: &str| self.counts_as.iter().find(|(key, _)| key.eq_ignore_ascii_case(text.trim()));
        if let Some((_, number)) = value.as_str().and_then(stands_for) {
            return Ok(Value::Numeral(value.to_text(), *number));
        }
        if self.required && value.items().is_empty() {
            return Err(invalid("a value is required").hint("fill it in"));
        }
        let value = match self.kind {
            Some(kind) => kind.convert(value)?,
            None => value.clone(),
        };
        match &value {
            Value::List(items) => items.iter().map(|item| self.allowed(item)).collect(),
            single => self.allowed(single),
        }
    }

    /// Holds one value to `one_of`, `min` and `max`. A choice in another letter case becomes the declared one.
    fn allowed(&self, value: &Value) -> Result<Value> {
        if value.is_none() {
            return Ok(Value::None);
        }
        if self.min.is_some() || self.max.is_some() {
            let number = as_number(value)?;
            if let Some(min) = self.min
                && number < min
            {
                return Err(invalid(format!("{value} is below the least allowed, {min}")));
            }
            if let Some(max) = self.max
                && number > max
            {
                return Err(invalid(format!("{value} is above the most allowed, {max}")));
            }
        }
        if self.one_of.is_empty() || self.one_of.contains(value) {
            return Ok(value.clone());
        }
        let text = value.to_string();
        let choices = || self.one_of.iter().map(Value::to_string);
        let found = choices().position(|choice| choice.to_lowercase() == text.trim().to_lowercase());
        found
            .map(|index| self.one_of[index].clone())
            .ok_or_else(|| invalid(format!("`{text}` is not one of the choices")).suggest(&text, choices()))
    }
}

fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::FieldValue, message)
}

/// A number as people type one: padded, or with a decimal comma where that cannot be a thousands separator.
pub(super) fn as_number(value: &Value) -> Result<f64> {
    let text = value.as_str().unwrap_or_default().trim();
    let read = |text: &str| Value::typed(text).as_number();
    if let Some(number) = value.as_number().or_else(|| read(text)) {
        return Ok(number);
    }
    let not_a_number = || invalid(format!("`{value}` is not a number"));
    let (whole, part) = text.split_once(',').ok_or_else(not_a_number)?;
    let number = read(&format!("{whole}.{part}")).ok_or_else(not_a_number)?;
    if part.len() == 3 && whole != "0" {
        let problem = invalid(format!("`{text}` could be two different numbers"));
        return Err(problem.hint(format!("write {whole}{part} or {whole}.{part}")));
    }
    Ok(number)
}

fn as_boolean(value: &Value) -> Result<bool> {
    match value.to_text().trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Ok(true),
        "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(invalid(format!("`{value}` is not yes or no"))),
    }
}
