//! The part that each field plays on a card: declared with `role`, or else guessed from its heading and its values.

mod auto;
mod colours;
mod guess;
mod heading;
mod profile;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use super::yaml::{Entry, Node};
use super::{Card, Deck, Purpose, field_name, reverse, table};
use crate::diag::{Code, Diagnostic, Result, Span};
use crate::expr::Value;
pub use auto::AUTO;
pub use colours::Tint;
pub use heading::translated_field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Type,
    Cost,
    Text,
    Flavour,
    Art,
    /// A number or a short sign, shown with its label.
    Stat,
    /// Small print.
    Detail,
    /// For the designer alone.
    Private,
}

impl Role {
    pub const ALL: [Self; 9] = [
        Self::Name,
        Self::Type,
        Self::Cost,
        Self::Text,
        Self::Flavour,
        Self::Art,
        Self::Stat,
        Self::Detail,
        Self::Private,
    ];

    /// The word for it in a deck file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Type => "type",
            Self::Cost => "cost",
            Self::Text => "text",
            Self::Flavour => "flavour",
            Self::Art => "art",
            Self::Stat => "stat",
            Self::Detail => "detail",
            Self::Private => "private",
        }
    }

    /// Reads the `role` in the declaration of a field.
    pub(super) fn read(field: &Entry, node: &Node) -> Result<Self> {
        let typed = node.text()?;
        let word = typed.trim().to_lowercase().replace("flavor", "flavour");
        let Some(role) = Self::ALL.into_iter().find(|role| role.name() == word) else {
            let problem = Diagnostic::error(Code::Field, format!("there is no role `{typed}`"));
            return Err(problem.at(&node.span).suggest(typed, Self::ALL.map(Self::name)));
        };
        let name = field_name(&field.key);
        if role == Self::Private && matches!(Purpose::of(&name), Purpose::Name | Purpose::Count) {
            let message = format!("`{name}` cannot be private, since decklists and exports need it");
            let hint = format!("put what is private in a field of another name, such as `working_{name}`");
            return Err(Diagnostic::error(Code::Field, message).at(&node.span).hint(hint));
        }
        Ok(role)
    }
}

/// One field, and the role that it has.
#[derive(Clone, Debug)]
pub struct FieldRole {
    pub field: Arc<str>,
    /// Its heading as it was typed, with spaces for underscores.
    pub label: Arc<str>,
    pub role: Role,
    /// Whether the deck file gives the role. Otherwise it is a guess.
    pub is_declared: bool,
    /// Whether the deck file or its heading says what it is for. Otherwise only its values suggest that.
    pub is_named: bool,
    /// Whether any card has a value in it.
    pub is_used: bool,
    /// Whether most cards have.
    is_usual: bool,
    /// Whether its heading is no more than a word for cost, so that a number in the corner needs no label.
    pub is_plain_cost: bool,
    /// Where its heading or key was first typed.
    pub heading: Option<Span>,
}

/// The roles of a deck's fields.
#[derive(Clone, Debug)]
pub struct Roles {
    /// In the order of the deck's keys. A field that only steers printing, such as `count` or a translation, is absent.
    pub fields: Vec<FieldRole>,
    palette: colours::Palette,
}

impl Roles {
    /// The fields that have `role`, in order.
    pub fn with(&self, role: Role) -> impl Iterator<Item = &FieldRole> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    /// Those of them that are declared or headed as such, which is sure enough to tell another tool.
    pub fn named(&self, role: Role) -> impl Iterator<Item = &str> {
        self.with(role).filter(|each| each.is_named).map(|each| &*each.field)
    }

    pub fn of(&self, field: &str) -> Option<Role> {
        self.fields.iter().find(|each| &*each.field == field).map(|each| each.role)
    }

    /// All that a drawing takes from them, as text to compare.
    pub fn summary(&self) -> String {
        let fields: Vec<_> = self.fields.iter().map(|it| (&it.label, it.role, it.is_declared, it.is_used)).collect();
        format!("{fields:?} {:?}", self.palette)
    }

    /// The colour of a card, and which of the deck's kinds it is.
    pub fn tint(&self, card: &Card) -> Tint {
        self.palette.tint(card)
    }
}

impl Deck {
    /// Worked out when first asked for, since that reads every value.
    pub fn roles(&self) -> &Roles {
        self.roles.get_or_init(|| {
            let fields = guess::roles(self);
            let palette = colours::Palette::new(self, &fields);
            Roles { fields, palette }
        })
    }

    /// Whether the deck file declares the field `private`. A translation, or a field for the back, follows its original.
    pub fn is_private(&self, field: &str) -> bool {
        let declared = |field: &str| self.fields.get(field).and_then(|field| field.role);
        let original = heading::translated_field(field).unwrap_or(field);
        let on_front = original.strip_prefix(reverse::PREFIX).unwrap_or(original);
        let role = [field, original, on_front].into_iter().find_map(declared);
        role == Some(Role::Private)
    }

    /// A field's heading as it was typed, with spaces for underscores.
    pub fn label_of(&self, field: &str) -> String {
        heading::label(field, self.headings.get(field))
    }

    /// The fields that are translations of `field`, or stand for it on the back.
    pub fn companions<'a>(&'a self, field: &'a str) -> impl Iterator<Item = &'a str> {
        self.keys.iter().map(|key| &**key).filter(move |key| {
            let original = heading::translated_field(key).unwrap_or(key);
            *key != field && (original == field || original.strip_prefix(reverse::PREFIX) == Some(field))
        })
    }

    /// The guessed roles and colours as text to compare, if a drawing has asked for them.
    pub fn roles_if_used(&self) -> Option<String> {
        self.roles.get().map(Roles::summary)
    }

    /// Whether the deck is one spreadsheet, with no deck file.
    pub fn is_bare(&self) -> bool {
        table::is_table(&self.file)
    }

    /// What to write, and where, to give `field` a role.
    pub fn how_to_declare(&self, field: &str, role: Role) -> String {
        let key = in_yaml(field);
        let setting = format!("role: {}", role.name());
        if self.is_bare() {
            let cards = in_yaml(&self.file.name());
            let deck = format!("{{cards: {cards}, template: auto, fields: {{{key}: {{{setting}}}}}}}");
            format!("save this beside the spreadsheet as deck.yaml, and use that: {deck}")
        } else if self.fields.contains_key(field) {
            format!("give `{field}` this under `fields`: {setting}")
        } else if self.fields.is_empty() {
            format!("add this to the deck file: fields: {{{key}: {{{setting}}}}}")
        } else {
            format!("add this under `fields`: {key}: {{{setting}}}")
        }
    }
}

/// `text`, in quotes if YAML could read it as anything else.
fn in_yaml(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.'));
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

/// Whether a value would print nothing.
pub fn is_blank(value: &Value) -> bool {
    value.items().iter().all(|item| item.is_none() || item.as_str().is_some_and(|text| text.trim().is_empty()))
}
