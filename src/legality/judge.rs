//! Works out a rule on a list. The result is numbers; `explain` puts it into words.

use std::cell::OnceCell;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Entry;
use crate::deck::format::{Format, Measure, Rule, Term, Test};
use crate::deck::{Copies, Deck};
use crate::diag::{Code, Diagnostic, Result};
use crate::expr::{Budget, Expr, Map, Scope, Value};

/// Groups that one card may fall in under one rule.
const MOST_GROUPS: usize = 1_000;

/// How far a sum of decimals may miss its bound through rounding alone.
pub const NOISE: f64 = 1e-9;

type Ordered<K, V> = IndexMap<K, V, FxBuildHasher>;

/// A list, ready to be held to rules.
pub struct Judge<'a> {
    pub deck: &'a Deck,
    pub format: &'a Format,
    entries: &'a [Entry],
    zones: OnceCell<Arc<Map>>,
    budget: &'a Budget,
}

/// All the copies of a card in a rule's zones.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub card: usize,
    pub copies: u32,
    /// The index of its first entry.
    pub entry: usize,
}

impl Held {
    pub fn as_copies(self) -> Copies {
        Copies { card: self.card, count: self.copies }
    }
}

/// An error met while working out a rule.
pub struct Fault {
    /// The card that the rule was being tried on, if any.
    pub held: Option<Held>,
    pub problem: Diagnostic,
}

/// What a rule makes of a list.
pub enum Finding {
    /// Its `when` is false.
    Off,
    /// What stopped it being worked out.
    Unknown(Vec<Fault>),
    /// The cards that fail a `require`; `None` stands for the list as a whole.
    Failing(Vec<Option<Held>>),
    Measured(Vec<Group>),
}

/// A card in a group.
#[derive(Clone, Copy)]
pub struct Member {
    pub held: Held,
    /// What its copies add to a count or a sum.
    pub amount: f64,
}

/// One of the values that `distinct` counts.
pub struct Distinct {
    pub value: Value,
    /// The copies that have it.
    pub copies: u32,
}

/// What tells one group from the others under a rule's `per`.
pub struct GroupKey {
    /// The same for values that belong together, such as `7` and `007`.
    pub key: String,
    /// The value of each `per`.
    pub label: Vec<Value>,
}

/// The cards that are measured together.
#[derive(Default)]
pub struct Group {
    /// The value of each `per`.
    pub label: Vec<Value>,
    pub members: Vec<Member>,
    pub values: Ordered<String, Distinct>,
    pub found: f64,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// Whether `found` meets its bounds, give or take the noise in a sum of decimals.
pub fn within(found: f64, min: Option<f64>, max: Option<f64>) -> bool {
    min.is_none_or(|min| found >= min - NOISE) && max.is_none_or(|max| found <= max + NOISE)
}

impl Group {
    pub fn passes(&self) -> bool {
        within(self.found, self.min, self.max)
    }
}

impl Finding {
    pub fn passes(&self) -> bool {
        match self {
            Self::Off => true,
            Self::Unknown(_) => false,
            Self::Failing(cards) => cards.is_empty(),
            Self::Measured(groups) => groups.iter().all(Group::passes),
        }
    }
}

/// The groups that a card with these values for `per` falls in.
/// A list puts it in a group for each item, and a card with no value at all is in none.
pub fn group_keys(per: &[Value]) -> Result<Vec<GroupKey>> {
    if !per.is_empty() && per.iter().all(|value| value.items().is_empty()) {
        return Ok(Vec::new());
    }
    let mut groups = vec![GroupKey { key: String::new(), label: Vec::new() }];
    for value in per {
        let items = if value.items().is_empty() { &[Value::None] } else { value.items() };
        if groups.len() * items.len() > MOST_GROUPS {
            return Err(Diagnostic::limit(format!("`per` puts a card in more than {MOST_GROUPS} groups")));
        }
        let mut divided = Vec::with_capacity(groups.len() * items.len());
        for group in &groups {
            for item in items {
                let mut label = group.label.clone();
                label.push(item.clone());
                divided.push(GroupKey { key: format!("{}{}\0", group.key, item.group_key()), label });
            }
        }
        groups = divided;
    }
    groups.sort_by(|a, b| a.key.cmp(&b.key));
    groups.dedup_by(|a, b| a.key == b.key);
    Ok(groups)
}

impl<'a> Judge<'a> {
    pub fn new(deck: &'a Deck, format: &'a Format, entries: &'a [Entry], budget: &'a Budget) -> Self {
        Self { deck, format, entries, zones: OnceCell::new(), budget }
    }

    /// Each zone as a list with an item for each copy. Most rules never ask, so it is made on first use.
    fn zones(&self) -> &Arc<Map> {
        self.zones.get_or_init(|| {
            let copies = |entry: &Entry| {
                let card = &self.deck.for_rules().cards[entry.card];
                let values = self.format.card_names.values_for_rules(card).unwrap_or_else(|| card.values.clone());
                std::iter::repeat_n(Value::Map(values), entry.copies as usize)
            };
            let cards = |zone| self.entries.iter().filter(|entry| entry.zone == zone).flat_map(copies).collect();
            let values = (0..self.format.zones.len()).map(cards).collect();
            Arc::new(Map { keys: self.format.zones.clone(), values, closed: false })
        })
    }

    /// Runs `work` with what an expression sees.
    pub fn with_scope<T>(&self, needs_zones: bool, card: Option<Copies>, work: impl FnOnce(&Scope<'_>) -> T) -> T {
        let copies = card.map_or(0, |copies| copies.count) as usize;
        let card = card.map(|copies| &self.deck.for_rules().cards[copies.card]);
        let respelt = card.and_then(|card| self.format.card_names.values_for_rules(card));
        work(&Scope {
            card: respelt.as_ref().or(card.map(|card| &card.values)),
            vars: Some(&self.deck.for_rules().vars),
            zones: needs_zones.then(|| self.zones()),
            built_ins: &[("copies", copies.into())],
            budget: Some(self.budget),
            ..Scope::default()
        })
    }

    pub fn value(&self, term: &Term, card: Option<Copies>) -> Result<Value> {
        self.with_scope(term.uses.zones, card, |scope| Expr::eval(term, scope))
    }

    fn on(&self, term: &Term, held: Option<Held>) -> Result<Value> {
        self.value(term, held.map(Held::as_copies))
    }

    /// The cards in the rule's zones, in the order of the list.
    fn held(&self, rule: &Rule) -> Vec<Held> {
        let mut cards: Ordered<usize, Held> = Ordered::default();
        for (entry, &Entry { zone, card, copies }) in self.entries.iter().enumerate() {
            if copies > 0 && rule.zones.contains(&zone) {
                cards.entry(card).or_insert(Held { card, copies: 0, entry }).copies += copies;
            }
        }
        cards.into_values().collect()
    }

    pub fn finding(&self, rule: &Rule) -> Finding {
        let mut faults = Faults::default();
        let is_on = rule.when.as_ref().is_none_or(|when| faults.holds(None, || self.on(when, None)) == Some(true));
        let finding = if is_on { self.apply(rule, &mut faults) } else { Finding::Off };
        if faults.0.is_empty() { finding } else { Finding::Unknown(faults.0) }
    }

    fn apply(&self, rule: &Rule, faults: &mut Faults) -> Finding {
        let mut cards = self.held(rule);
        if let Some(filter) = &rule.filter {
            cards.retain(|&held| faults.holds(Some(held), || self.on(filter, Some(held))) == Some(true));
        }
        let mut failing = |term: &Term, mut cards: Vec<Option<Held>>| {
            cards.retain(|&held| faults.holds(held, || self.on(term, held)) == Some(false));
            Finding::Failing(cards)
        };
        match &rule.test {
            Test::Require(term) if !term.uses.card() && rule.filter.is_none() => failing(term, vec![None]),
            Test::Require(term) if !term.uses.card() => failing(term, cards.into_iter().take(1).map(Some).collect()),
            Test::Admit(term) | Test::Require(term) => failing(term, cards.into_iter().map(Some).collect()),
            Test::Measure { measure, min, max } => {
                let mut groups: Ordered<String, Group> = Ordered::default();
                if rule.per.is_empty() {
                    groups.insert(String::new(), Group::default());
                }
                for held in cards {
                    faults.attempt(Some(held), || self.add(rule, measure, held, &mut groups));
                }
                for group in groups.values_mut() {
                    // With `per`, a bound may come from a card, and the group's first is the one that is asked.
                    let first =
                        if rule.per.is_empty() { None } else { group.members.first().map(|member| member.held) };
                    group.min = self.bound(min.as_ref(), first, faults);
                    group.max = self.bound(max.as_ref(), first, faults);
                }
                Finding::Measured(groups.into_values().collect())
            }
        }
    }

    fn bound(&self, term: Option<&Term>, held: Option<Held>, faults: &mut Faults) -> Option<f64> {
        let term = term?;
        faults.attempt(held, || term.bound(&self.on(term, held)?)).flatten()
    }

    /// Counts a card in each of its groups.
    fn add(&self, rule: &Rule, measure: &Measure, held: Held, groups: &mut Ordered<String, Group>) -> Result<()> {
        let per = rule.per.iter().map(|term| self.on(term, Some(held))).collect::<Result<Vec<_>>>()?;
        let share = match measure {
            Measure::Copies => 1.0,
            Measure::Sum(term) => term.share(&self.on(term, Some(held))?)?,
            Measure::Distinct(_) => 0.0,
        };
        let values = match measure {
            Measure::Distinct(term) => self.on(term, Some(held))?,
            _ => Value::None,
        };
        let amount = share * f64::from(held.copies);
        for GroupKey { key, label } in group_keys(&per)? {
            let group = groups.entry(key).or_insert_with(|| Group { label, ..Group::default() });
            let before = group.values.len();
            for value in values.items() {
                let unseen = || Distinct { value: value.clone(), copies: 0 };
                group.values.entry(value.group_key()).or_insert_with(unseen).copies += held.copies;
            }
            group.found += amount + (group.values.len() - before) as f64;
            group.members.push(Member { held, amount });
        }
        Ok(())
    }
}

/// The errors met in one rule. After one for a runaway expression, nothing more is tried.
#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    fn attempt<T>(&mut self, held: Option<Held>, work: impl FnOnce() -> Result<T>) -> Option<T> {
        if self.0.last().is_some_and(|fault| fault.problem.code == Code::Limit) {
            return None;
        }
        match work() {
            Ok(value) => Some(value),
            Err(problem) => {
                self.0.push(Fault { held, problem });
                None
            }
        }
    }

    fn holds(&mut self, held: Option<Held>, work: impl FnOnce() -> Result<Value>) -> Option<bool> {
        self.attempt(held, work).map(|value| value.is_true())
    }
}
