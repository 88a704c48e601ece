//! Formats: named sets of legality rules.

mod doubts;
mod names;
mod read;
mod rule;
mod vet;

use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Deck, field_name};
use crate::diag::{Diagnostic, Severity, Span};
use crate::expr::{Expr, Keys, Names, Usage, Uses};
pub use names::{CardNames, faces, fold, loosen};
pub use read::{heirs, read};
pub use vet::column;

/// Formats in a deck.
const MOST_FORMATS: usize = 200;
/// Zones in a format.
pub const MOST_ZONES: usize = 32;
/// Rules in a format.
const MOST_RULES: usize = 1_000;

pub const MAIN: &str = "main";
pub const SIDEBOARD: &str = "sideboard";

/// A deck's formats, in the order written.
pub type Formats = IndexMap<String, Format>;

#[derive(Clone, Debug)]
pub struct Format {
    pub name: String,
    /// The names of the zones. A zone is known by its index here.
    pub zones: Arc<Keys>,
    /// How many of them, from the first, it has from the format that it extends.
    pub inherited_zones: usize,
    /// The `where` of each zone that has one, then the rules as written.
    pub rules: Vec<Rule>,
    /// Warnings that a rule may not do what it seems to. They go with every verdict.
    pub doubts: Vec<Diagnostic>,
    /// Shared by all the formats of a deck.
    pub card_names: Arc<CardNames>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub span: Span,
    pub zones: Vec<usize>,
    pub when: Option<Term>,
    /// The rule's `where`.
    pub filter: Option<Term>,
    /// Cards with the same value for all of these make a group.
    pub per: Vec<Term>,
    pub test: Test,
    pub severity: Severity,
    pub message: Option<String>,
}

/// What a rule asks of the cards that it picks.
#[derive(Clone, Debug)]
pub enum Test {
    /// A zone's `where`, which each of its cards must pass.
    Admit(Term),
    Require(Term),
    Measure {
        measure: Measure,
        min: Option<Term>,
        max: Option<Term>,
    },
}

#[derive(Clone, Debug)]
pub enum Measure {
    Copies,
    Sum(Term),
    Distinct(Term),
}

/// What a card must pass to be in a zone.
#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub zone: usize,
    pub term: &'a Term,
}

/// One of a rule's expressions, and what it depends on.
#[derive(Clone, Debug)]
pub struct Term {
    /// What is worked out: the expression, made to match names and ids as a decklist does.
    expr: Expr,
    written: Box<Expr>,
    pub uses: Uses,
}

impl Deref for Term {
    type Target = Expr;
    fn deref(&self) -> &Expr {
        &self.expr
    }
}

impl Format {
    /// What stands in for a format when a deck has none: the usual zones, and no rules.
    pub fn without_rules() -> Self {
        Self {
            inherited_zones: 0,
            name: String::new(),
            zones: Arc::new([MAIN, SIDEBOARD].into_iter().map(Arc::from).collect()),
            rules: Vec::new(),
            doubts: Vec::new(),
            card_names: Arc::default(),
        }
    }

    /// The zone with this name, in any letter case.
    pub fn zone(&self, name: &str) -> Option<usize> {
        let name = field_name(name);
        self.zones.iter().position(|zone| field_name(zone) == name)
    }

    /// The `where` of each zone that has one.
    pub fn conditions(&self) -> impl Iterator<Item = Condition<'_>> {
        self.rules.iter().map_while(|rule| match &rule.test {
            Test::Admit(term) => Some(Condition { zone: rule.zones[0], term }),
            _ => None,
        })
    }

    /// The zones that take a card with no heading if it passes their `where`. A sideboard is always a choice.
    pub fn sorting(&self) -> impl Iterator<Item = Condition<'_>> {
        let sideboard = self.zone(SIDEBOARD);
        self.conditions().filter(move |condition| Some(condition.zone) != sideboard)
    }

    /// Where a card with no heading goes when no `where` accepts it, and what hands are drawn from.
    pub fn main(&self) -> usize {
        if let Some(main) = self.zone(MAIN) {
            return main;
        }
        let sideboard = self.zone(SIDEBOARD);
        let in_play = || (0..self.zones.len()).filter(|zone| Some(*zone) != sideboard);
        let takes_any_card = |zone: &usize| self.conditions().all(|condition| condition.zone != *zone);
        in_play().find(takes_any_card).or_else(|| in_play().next_back()).unwrap_or(0)
    }

    /// The names that this format's expressions about a card can use.
    pub fn names<'a>(&'a self, deck: &'a Deck) -> Names<'a> {
        Names { zones: Some(&self.zones), built_ins: &["copies"], ..deck.names() }
    }
}

impl Rule {
    /// What the rule does with the value of one of its own terms.
    pub fn usage(&self, term: &Term) -> Usage {
        let is_it = |other: &Term| std::ptr::eq(other, term);
        match &self.test {
            Test::Admit(tested) | Test::Require(tested) if is_it(tested) => Usage::Condition,
            Test::Measure { measure: Measure::Distinct(counted), .. } if is_it(counted) => Usage::Grouping,
            _ if self.when.iter().chain(&self.filter).any(is_it) => Usage::Condition,
            _ if self.per.iter().any(is_it) => Usage::Grouping,
            _ => Usage::Other,
        }
    }

    /// Every expression in the rule.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let tested = match &self.test {
            Test::Admit(term) | Test::Require(term) => [Some(term), None, None],
            Test::Measure { measure, min, max } => [measure.term(), min.as_ref(), max.as_ref()],
        };
        self.when.iter().chain(&self.filter).chain(&self.per).chain(tested.into_iter().flatten())
    }
}

impl Measure {
    pub fn term(&self) -> Option<&Term> {
        match self {
            Self::Copies => None,
            Self::Sum(term) | Self::Distinct(term) => Some(term),
        }
    }
}
