//! Rows to cards: values take their declared types, computed fields are worked out, and counts are checked.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::cards::Row;
use super::field::as_number;
use super::{Card, Field};
use crate::diag::{Diagnostic, Report, Result, Span};
use crate::expr::{Budget, Expr, Keys, Map, Names, Scope, Value};
use crate::geom::Size;
use crate::limits;

const NAME: usize = 0;
const COUNT: usize = 1;

struct Computed<'a> {
    key: usize,
    field: &'a Field,
    from: &'a Expr,
    /// A field that names itself reworks the typed value. Otherwise a typed value wins.
    reworks: bool,
}

pub fn cards(
    rows: Vec<Row>,
    keys: &Arc<Keys>,
    fields: &IndexMap<String, Field>,
    vars: &Arc<Map>,
    report: &mut Report,
) -> Option<Vec<Card>> {
    let names = Names { card: Some(keys), vars: Some(&vars.keys), built_ins: &["number", "total"], ..Names::default() };
    let computed = report.clean(|report| {
        report.extend(fields.values().filter_map(|field| field.from.as_ref()).flat_map(|from| from.check(&names)));
        report.take(in_working_order(fields, keys))
    })?;
    let declared = fields.iter().filter_map(|(name, field)| Some((keys.get_index_of(name.as_str())?, field))).collect();
    let maker = Maker { keys, declared, computed, vars, total: rows.len(), budget: Budget::default() };
    let mut cards = Vec::with_capacity(rows.len());
    let mut copies = 0;
    for (index, row) in rows.into_iter().enumerate() {
        let (card, problems) = maker.card(row, index + 1);
        let runaway = problems.iter().any(|problem| problem.code == "limit");
        report.extend(problems);
        copies += u64::from(card.count);
        if copies > limits::TOTAL_COPIES {
            report.push(
                Diagnostic::limit(format!("a deck has at most {} copies in all", limits::TOTAL_COPIES)).at(&card.span),
            );
        }
        if runaway || copies > limits::TOTAL_COPIES {
            return None;
        }
        cards.push(card);
    }
    check_identities(&cards, report);
    Some(cards)
}

/// The computed fields, each after those that it uses.
fn in_working_order<'a>(fields: &'a IndexMap<String, Field>, keys: &Keys) -> Result<Vec<Computed<'a>>> {
    let mut waiting: IndexMap<&str, (&Field, &Expr, Vec<&str>)> = fields
        .iter()
        .filter_map(|(name, field)| field.from.as_ref().map(|from| (name.as_str(), (field, from, from.field_names()))))
        .collect();
    let mut order = Vec::new();
    while let Some((_, (_, first, _))) = waiting.first() {
        let ready = waiting
            .iter()
            .position(|(name, (_, _, uses))| uses.iter().all(|used| used == name || !waiting.contains_key(used)));
        let circle = || {
            let names: Vec<&str> = waiting.keys().copied().collect();
            Diagnostic::error(
                "field",
                format!("these fields are computed from each other in a circle: {}", names.join(", ")),
            )
            .at(&first.span)
        };
        let ready = ready.ok_or_else(circle)?;
        if let Some((name, (field, from, uses))) = waiting.shift_remove_index(ready) {
            order.extend(keys.get_index_of(name).map(|key| Computed {
                key,
                field,
                from,
                reworks: uses.contains(&name),
            }));
        }
    }
    Ok(order)
}

struct Maker<'a> {
    keys: &'a Arc<Keys>,
    declared: Vec<(usize, &'a Field)>,
    computed: Vec<Computed<'a>>,
    vars: &'a Arc<Map>,
    total: usize,
    budget: Budget,
}

impl Maker<'_> {
    fn card(&self, row: Row, number: usize) -> (Card, Vec<Diagnostic>) {
        let mut values = vec![Value::None; self.keys.len()];
        let mut cells = Vec::with_capacity(row.cells.len());
        for cell in row.cells {
            values[cell.key as usize] = cell.value;
            cells.push((cell.key, cell.span));
        }
        let values = Arc::new(Map { keys: self.keys.clone(), values, closed: true });
        let mut card = Card { values, count: 0, number, span: row.span, cells, origin: row.origin };
        let mut problems = Vec::new();
        for &(key, field) in self.declared.iter().filter(|(_, field)| field.from.is_none()) {
            let accepted = field.accept(&card.values.values[key]);
            self.store(&mut card, key, accepted, None, &mut problems);
        }
        let is_computed = |key: usize| self.computed.iter().any(|computed| computed.key == key);
        for key in [NAME, COUNT].into_iter().filter(|key| !is_computed(*key)) {
            let value = card.values.values[key].clone();
            self.store(&mut card, key, Ok(value), None, &mut problems);
        }
        // A wrong value would only cause further errors in what is computed from it.
        if problems.is_empty() {
            self.compute(&mut card, &mut problems);
        }
        card.count = card.values.values[COUNT].as_number().unwrap_or(1.0) as u32;
        Arc::make_mut(&mut card.values).values[COUNT] = Value::Number(card.count.into());
        problems.extend(check_size(&card));
        let label = card.label();
        (card, problems.into_iter().map(|problem| problem.card(&label)).collect())
    }

    fn compute(&self, card: &mut Card, problems: &mut Vec<Diagnostic>) {
        let built_ins = [("number", card.number.into()), ("total", self.total.into())];
        for computed in &self.computed {
            let typed = &card.values.values[computed.key];
            let scope = Scope {
                card: Some(&card.values),
                vars: Some(self.vars),
                built_ins: &built_ins,
                budget: Some(&self.budget),
                ..Scope::default()
            };
            let from = (typed.is_none() || computed.reworks).then_some(computed.from);
            match from.map_or_else(|| Ok(typed.clone()), |from| from.eval(&scope)) {
                Ok(value) => {
                    self.store(card, computed.key, computed.field.accept(&value), from.map(|from| &from.span), problems)
                }
                Err(problem) => return problems.push(card.blame(problem)),
            }
        }
    }

    /// Sets a value, or records why it is wrong. `from` is the expression that gave it, if one did.
    fn store(
        &self,
        card: &mut Card,
        key: usize,
        value: Result<Value>,
        from: Option<&Span>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let value = value.and_then(|value| match (key, &value) {
            (NAME, Value::List(_) | Value::Map(_)) => {
                Err(Diagnostic::error("field-value", "a name is text").hint("put it in quotes"))
            }
            (NAME, Value::None | Value::Text(_)) => Ok(value),
            (NAME, _) => Ok(Value::Text(value.to_text())),
            (COUNT, _) => count(&value),
            _ => Ok(value),
        });
        let value = value.map_err(|mut problem| {
            problem.message = format!("{}: {}", self.keys[key], problem.message);
            problems.push(problem.at(from.unwrap_or(card.span_of(&self.keys[key]))));
        });
        Arc::make_mut(&mut card.values).values[key] = value.unwrap_or_default();
    }
}

fn count(value: &Value) -> Result<Value> {
    match as_number(value) {
        _ if value.to_text().trim().is_empty() => Ok(Value::Number(1.0)),
        Ok(number) if number > f64::from(limits::COPIES) => {
            Err(Diagnostic::limit(format!("{value} is over the limit of {} copies of a card", limits::COPIES)))
        }
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(Value::Number(number)),
        _ => Err(Diagnostic::error("count", format!("`{value}` is not a whole number of copies"))
            .hint("write digits such as 2; blank is 1, and 0 prints none")),
    }
}

fn check_size(card: &Card) -> Option<Diagnostic> {
    let value = Some(card.get("size")).filter(|value| !value.is_none())?;
    let message = Size::card(&value.to_text()).err()?;
    // A game may have sizes of its own, such as Large. Only an attempt at a measurement is a mistake.
    let is_measurement =
        value.to_text().starts_with(|c: char| c.is_ascii_digit()) && value.to_text().ends_with(['m', 'n']);
    let near_preset = !crate::diag::nearest(&value.to_text(), crate::geom::CARD_SIZES.map(|(name, _)| name)).is_empty();
    (is_measurement || near_preset).then(|| Diagnostic::error("size", message).at(card.span_of("size")))
}

/// Warns of different cards with one `id`, or with one name and no `id`.
fn check_identities(cards: &[Card], report: &mut Report) {
    let mut first_with: FxHashMap<(bool, Arc<str>), &Card> = FxHashMap::default();
    for card in cards {
        let has_id = !card.get("id").is_none();
        let field = if has_id { "id" } else { "name" };
        let identity = card.get(field).to_text();
        let first = *first_with.entry((has_id, identity.clone())).or_insert(card);
        let differs =
            || first.values.values[COUNT + 1..] != card.values.values[COUNT + 1..] || first.name() != card.name();
        if first.number != card.number && !identity.trim().is_empty() && differs() {
            let problem =
                Diagnostic::warning("repeated-name", format!("a different card also has the {field} `{identity}`"));
            let hint = if has_id {
                "give each its own"
            } else {
                "a decklist will mean the first; give each an `id` to tell them apart"
            };
            report.push(
                problem
                    .at(card.span_of(field))
                    .related(first.span_of(field), "the first")
                    .card(card.label())
                    .hint(hint),
            );
        }
    }
}
