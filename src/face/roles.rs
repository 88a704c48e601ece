//! The name `roles` in a template: a card's values, sorted by the part that each plays.

use std::sync::Arc;

use super::Painter;
use crate::deck::{Card, FieldRole, Purpose, Role, is_blank};
use crate::diag::{Code, Diagnostic, Hint, Severity, Span};
use crate::expr::{Map, Value};
use crate::files::Loc;
use crate::template::{Cause, Template};

pub const NAME: &str = "roles";

/// Between the values of several fields that share the type line.
const BETWEEN_TYPES: &str = " · ";

/// Fewer missing pictures than this are reported card by card.
const FEWEST_MISSING_TOGETHER: usize = 4;

/// What a template takes from `roles`.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    any: bool,
    art: bool,
    /// A template that shows even the small print means to show everything, so what it is not given is reported.
    details: bool,
}

/// A card's picture: the path of one that can be drawn, or of one that cannot be found.
#[derive(Default)]
struct Art {
    found: Value,
    missing: Value,
}

impl Painter {
    fn role_uses(&self, template: &Template) -> Uses {
        self.role_uses.get(&template.serial(), || {
            // A template that lists it as optional means a field of that name.
            if template.optional_names().iter().any(|name| name == NAME) || !template.mentions(NAME) {
                return Uses::default();
            }
            if self.has_own_roles() && !is_built_in(template) {
                return Uses::default();
            }
            Uses { any: true, art: template.mentions_key(NAME, "art"), details: template.mentions_key(NAME, "details") }
        })
    }

    /// Whether the deck has a field or a var called `roles`.
    fn has_own_roles(&self) -> bool {
        self.deck.keys.contains(NAME) || self.deck.vars.get(NAME).is_some()
    }

    /// The card's values as a built-in template sees them, where they differ. It was not written for this deck, so it
    /// must neither show a private field nor take the deck's own `roles` for ours.
    pub(super) fn values_for_built_in(&self, template: &Template, card: &Card, roles: &Value) -> Option<Arc<Map>> {
        let has_private = self.deck.fields.values().any(|field| field.role == Some(Role::Private));
        let is_shadowed = !roles.is_none() && self.has_own_roles();
        if !(has_private || is_shadowed) || !is_built_in(template) {
            return None;
        }
        let mut values = Map::clone(&card.values);
        for field in self.deck.keys.iter().filter(|field| self.deck.is_private(field)) {
            values.insert(field, Value::None);
        }
        if is_shadowed {
            values.insert(NAME, roles.clone());
        }
        Some(Arc::new(values))
    }

    /// The value of `roles` for `card`, which is `none` for a template that has no use for it.
    pub(super) fn roles(
        &self,
        template: &Template,
        card: &Card,
        folders: &[Loc],
        problems: &mut Vec<Diagnostic>,
    ) -> Value {
        let uses = self.role_uses(template);
        if !uses.any {
            return Value::None;
        }
        let roles = self.deck.roles();
        let filled = |role: Role| roles.with(role).filter(|field| !is_blank(card.get(&field.field)));
        let labelled = |field: &FieldRole| entry(&field.label, card.get(&field.field));
        // The corner always shows the same field, or a player could not tell which cost it was.
        let corner = roles.with(Role::Cost).find(|field| field.is_used).or(roles.with(Role::Cost).next());
        let is_corner = |field: &FieldRole| corner.is_some_and(|corner| corner.field == field.field);
        let cost_label = corner.filter(|field| !field.is_plain_cost).map(|field| Value::Text(field.label.clone()));
        let stats = filled(Role::Cost).filter(|field| !is_corner(field)).chain(filled(Role::Stat));
        let has_one_text = roles.with(Role::Text).filter(|field| field.is_used).count() <= 1;
        let texts = filled(Role::Text).map(|field| {
            let label = if has_one_text { "" } else { &field.label };
            entry(label, card.get(&field.field))
        });
        let art = match filled(Role::Art).next() {
            Some(field) if uses.art => self.art(field, card, folders, problems),
            _ => Art::default(),
        };
        // One that has a role is the game's own, and no instruction about the picture.
        let instruction = |field: &str| if roles.of(field).is_none() { card.get(field).clone() } else { Value::None };
        if uses.details {
            problems.extend(filled(Role::Private).filter(|field| !field.is_declared).map(|field| self.left_off(field)));
        }
        let tint = roles.tint(card);
        let entries = [
            ("name", joined(card, filled(Role::Name), " ")),
            ("type", joined(card, filled(Role::Type), BETWEEN_TYPES)),
            ("cost", joined(card, filled(Role::Cost).filter(|field| is_corner(field)), "")),
            ("cost_label", cost_label.unwrap_or_default()),
            ("flavour", joined(card, filled(Role::Flavour), "\n")),
            ("art", art.found),
            ("missing_art", art.missing),
            ("fit", instruction("fit")),
            ("focus", instruction("focus")),
            ("texts", texts.collect()),
            ("stats", stats.map(labelled).collect()),
            ("details", filled(Role::Detail).map(labelled).collect()),
            ("colour", tint.colour.into()),
            ("kind", tint.kind.map_or(Value::None, Value::from)),
        ];
        Map { closed: true, ..entries.into_iter().collect() }.into()
    }

    /// Looks for the picture first, so that a template leaves no hole for one that is not there.
    fn art(&self, field: &FieldRole, card: &Card, folders: &[Loc], problems: &mut Vec<Diagnostic>) -> Art {
        let value = card.get(&field.field);
        let Some(problem) = self.library.missing_picture(&value.to_text(), folders) else {
            return Art { found: value.clone(), missing: Value::None };
        };
        let mut problem = match self.most_art_missing(field) {
            Some(for_all) => for_all,
            None => problem.at(card.span_of(&field.field)).card(card.label()),
        };
        // A guess must not stop a build: the column may name pictures for another tool.
        if !field.is_declared && Purpose::of(&field.field) != Purpose::Picture {
            problem.severity = Severity::Warning;
        }
        problems.push(problem);
        Art { found: Value::None, missing: value.clone() }
    }

    /// One problem for the whole field if most of its pictures are not there, as when a sheet comes without its folder.
    fn most_art_missing(&self, field: &FieldRole) -> Option<Diagnostic> {
        self.artless.get(&field.field, || {
            let mut named = 0;
            let mut faults = Vec::new();
            for card in self.deck.cards.iter().filter(|card| !is_blank(card.get(&field.field))) {
                let folders: Vec<Loc> = self.deck.folders_of(card).collect();
                named += 1;
                faults.extend(self.library.missing_picture(&card.get(&field.field).to_text(), &folders));
            }
            if faults.len() < FEWEST_MISSING_TOGETHER || faults.len() * 2 <= named {
                return None;
            }
            let first = &faults[0];
            let message =
                format!("{} of the {named} pictures in `{}` are missing; {}", faults.len(), field.label, first.message);
            let problem = Diagnostic::error(Code::MissingPicture, message).at(field.heading.as_ref()?);
            let advice = "save the pictures in the deck's folder, and give each one's path with its ending";
            Some(problem.hint(advice).hint(self.role_hint(field, Role::Private)))
        })
    }

    fn left_off(&self, field: &FieldRole) -> Diagnostic {
        let message = format!("`{}` looks like notes, links or file names, so it is left off the cards", field.label);
        let problem = Diagnostic::warning(Code::UnusedColumn, message)
            .hint(self.role_hint(field, Role::Text))
            .hint(self.role_hint(field, Role::Private));
        match &field.heading {
            Some(heading) => problem.at(heading),
            None => problem,
        }
    }

    fn role_hint(&self, field: &FieldRole, role: Role) -> Hint {
        let aim = if role == Role::Private { "to leave it off for good" } else { "to print it" };
        format!("{aim}, {}", self.deck.how_to_declare(&field.field, role)).into()
    }

    /// The cell that a value from `roles` was typed in, if one caused a problem. Of several that were joined, it is the longest.
    pub(super) fn role_cell<'c>(&self, template: &Template, card: &'c Card, cause: &Cause) -> Option<&'c Span> {
        let Cause::Value(expr, text) = cause else { return None };
        // A template may draw some fields by name as well.
        let is_own_value = |field: &&str| card.get(field).to_text() == *text;
        if !self.role_uses(template).any || expr.field_names().iter().any(is_own_value) {
            return None;
        }
        let shown = self.deck.roles().fields.iter().filter(|field| field.role != Role::Private);
        let values = shown.map(|field| (field, card.get(&field.field).to_text()));
        let within = values.filter(|(_, value)| !value.trim().is_empty() && text.contains(&**value));
        let (field, _) = within.rev().max_by_key(|(_, value)| value.len())?;
        card.cell(&field.field)
    }
}

fn is_built_in(template: &Template) -> bool {
    template.span().source.name.starts_with("<built in>")
}

fn entry(label: &str, value: &Value) -> Value {
    Map::from_iter([("label", label.into()), ("value", value.clone())]).into()
}

/// One value stays as it is, so that a number is still a number. A word that two fields share is given once.
fn joined<'a>(card: &Card, fields: impl Iterator<Item = &'a FieldRole>, between: &str) -> Value {
    let mut values: Vec<&Value> = fields.map(|field| card.get(&field.field)).collect();
    values.dedup_by(|one, other| one.to_text().to_lowercase() == other.to_text().to_lowercase());
    match values[..] {
        [] => Value::None,
        [only] => only.clone(),
        _ => values.iter().map(|value| value.to_text()).collect::<Vec<_>>().join(between).into(),
    }
}
