//! A rule as limits on slots, with the zones that it reads held as they are in one list.
//!
//! The limits never shut out a list that passes the rule and looks the same to it. They may let in one that fails,
//! as when a sum depends on `copies`; the search finds that out from the checker.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::limit::{Block, Limit};
use super::{Slot, Task};
use crate::deck::Copies;
use crate::deck::format::{Measure, Rule, Term, Test};
use crate::diag::{Code, Result};
use crate::expr::Value;
use crate::legality::{Entry, Judge, group_keys};

/// How many more copies of a card than the list has a rule about `copies` is tried on. Beyond, it is taken not to change.
const COPIES_TRIED: u32 = 64;

/// The work of one evaluation.
pub const EVALUATION: usize = 30;

/// The cards of a deck, in sets that have the same value for every field that a rule names.
pub fn alike(task: &Task<'_>, rule: &Rule) -> Vec<Vec<usize>> {
    let mut fields: Vec<usize> = rule.terms().flat_map(|term| term.uses.fields.iter().copied()).collect();
    fields.sort_unstable();
    fields.dedup();
    let mut sets: IndexMap<String, Vec<usize>, FxBuildHasher> = IndexMap::default();
    for (index, card) in task.deck.for_rules().cards.iter().enumerate() {
        let values: Vec<&Value> = fields.iter().map(|&field| &card.values.values[field]).collect();
        sets.entry(format!("{values:?}")).or_default().push(index);
    }
    task.spend(task.deck.cards.len() * EVALUATION);
    sets.into_values().collect()
}

/// What a card is to a rule that measures.
struct Part {
    groups: Vec<String>,
    share: f64,
    values: Vec<String>,
    bounds: [Option<f64>; 2],
}

#[derive(Default)]
struct Group {
    limit: Limit,
    values: IndexMap<String, Vec<Slot>, FxBuildHasher>,
}

pub struct Compiler<'a> {
    pub task: &'a Task<'a>,
    pub rule: &'a Rule,
    pub alike: &'a [Vec<usize>],
    /// The list whose zones the rule sees.
    pub entries: &'a [Entry],
    /// Take each card's `copies` to stay as they are too. That is a guess, which may shut out legal lists.
    pub guess: bool,
}

/// The value, or `None` for a mistake, which no legal list makes. Only a runaway expression ends the search.
pub fn tolerate<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(problem) if problem.code == Code::Limit => Err(problem),
        other => Ok(other.ok()),
    }
}

impl Compiler<'_> {
    pub fn block(&self) -> Result<Block> {
        let block =
            tolerate(self.limits(&self.task.judge(self.entries))).map_err(|problem| problem.rule(&self.rule.name))?;
        Ok(block.unwrap_or_else(Block::impossible))
    }

    fn slots(&self, card: usize) -> impl Iterator<Item = Slot> {
        self.rule.zones.iter().map(move |&zone| self.task.slot(zone, card))
    }

    fn value(&self, judge: &Judge<'_>, term: &Term, card: Option<Copies>) -> Result<Value> {
        self.task.spend(EVALUATION + if term.uses.zones { self.entries.len() * 4 } else { 0 });
        judge.value(term, card)
    }

    fn keeps(&self, judge: &Judge<'_>, card: Copies) -> Result<bool> {
        self.rule.filter.as_ref().map_or(Ok(true), |filter| Ok(self.value(judge, filter, Some(card))?.is_true()))
    }

    fn bounds(&self, judge: &Judge<'_>, terms: [&Option<Term>; 2], card: Option<Copies>) -> Result<[Option<f64>; 2]> {
        let bound = |term: &Option<Term>| {
            let Some(term) = term else { return Ok(None) };
            let bound = self.value(judge, term, card).and_then(|value| term.bound(&value));
            // Only the first card of a group is asked, so one that cannot answer may still come second.
            if term.uses.card() { Ok(tolerate(bound)?.flatten()) } else { bound }
        };
        Ok([bound(terms[0])?, bound(terms[1])?])
    }

    fn limits(&self, judge: &Judge<'_>) -> Result<Block> {
        let rule = self.rule;
        if !rule.when.as_ref().map_or(Ok(true), |when| self.value(judge, when, None).map(|value| value.is_true()))? {
            return Ok(Block::default());
        }
        let reads_copies = rule.terms().any(|term| term.uses.built_ins);
        match &rule.test {
            Test::Require(term) if !term.uses.card() && rule.filter.is_none() => {
                Ok(if self.value(judge, term, None)?.is_true() { Block::default() } else { Block::impossible() })
            }
            Test::Admit(term) | Test::Require(term) => self.each_card(reads_copies, |card| {
                Ok(!self.keeps(judge, card)? || self.value(judge, term, Some(card))?.is_true())
            }),
            Test::Measure { measure, min, max } if !reads_copies || self.guess => {
                self.measured(judge, measure, [min, max])
            }
            Test::Measure { measure: Measure::Copies, min, max } if rule.per.is_empty() => {
                let [_, max] = self.bounds(judge, [min, max], None)?;
                self.each_card(true, |card| {
                    Ok(!self.keeps(judge, card)? || max.is_none_or(|max| f64::from(card.count) <= max))
                })
            }
            Test::Measure { .. } => Ok(Block::default()),
        }
    }

    /// Holds each card between the fewest and the most copies that `allows`.
    fn each_card(&self, reads_copies: bool, allows: impl Fn(Copies) -> Result<bool>) -> Result<Block> {
        let tried = if reads_copies { COPIES_TRIED + self.task.start.values().max().unwrap_or(&0) } else { 1 };
        let mut block = Block::default();
        for cards in self.alike {
            let first = |copies: &mut dyn Iterator<Item = u32>| -> Result<Option<u32>> {
                for copies in copies {
                    if tolerate(allows(Copies { card: cards[0], count: copies }))? == Some(true) {
                        return Ok(Some(copies));
                    }
                }
                Ok(None)
            };
            let Some(fewest) = first(&mut (1..=tried))? else {
                block.caps.extend(cards.iter().flat_map(|&card| self.slots(card)).map(|slot| (slot, 0)));
                continue;
            };
            let most = first(&mut (fewest + 1..=tried).rev())?.unwrap_or(fewest);
            if !reads_copies {
                continue;
            }
            let min = Some(f64::from(fewest));
            let max = (most < tried).then_some(f64::from(most));
            for &card in cards {
                let terms = self.slots(card).map(|slot| (slot, 1.0)).collect();
                block.push(Limit { terms, gate: self.slots(card).collect(), min, max, sets: Vec::new() });
            }
        }
        self.task.spend(block.caps.len());
        Ok(block)
    }

    fn part(&self, judge: &Judge<'_>, measure: &Measure, bounds: [&Option<Term>; 2], card: Copies) -> Result<Part> {
        let mut part = Part { groups: Vec::new(), share: 0.0, values: Vec::new(), bounds: [None; 2] };
        if !self.keeps(judge, card)? {
            return Ok(part);
        }
        let value = |term| self.value(judge, term, Some(card));
        let per = self.rule.per.iter().map(value).collect::<Result<Vec<_>>>()?;
        part.groups = group_keys(&per)?.into_iter().map(|group| group.key).collect();
        match measure {
            Measure::Copies => part.share = 1.0,
            Measure::Sum(term) => part.share = term.share(&value(term)?)?,
            Measure::Distinct(term) => part.values = value(term)?.items().iter().map(Value::group_key).collect(),
        }
        part.values.sort_unstable();
        part.values.dedup();
        if !per.is_empty() && !part.groups.is_empty() {
            part.bounds = self.bounds(judge, bounds, Some(card))?;
        }
        Ok(part)
    }

    fn measured(&self, judge: &Judge<'_>, measure: &Measure, bounds: [&Option<Term>; 2]) -> Result<Block> {
        let is_split = !self.rule.per.is_empty();
        let mut groups: IndexMap<String, Group, FxBuildHasher> = IndexMap::default();
        if !is_split {
            let [min, max] = self.bounds(judge, bounds, None)?;
            groups.entry(String::new()).or_default().limit = Limit { min, max, ..Limit::default() };
        }
        let mut held: FxHashMap<usize, u32> = FxHashMap::default();
        if self.rule.terms().any(|term| term.uses.built_ins) {
            let within = self.entries.iter().filter(|entry| self.rule.zones.contains(&entry.zone));
            for entry in within {
                *held.entry(entry.card).or_default() += entry.copies;
            }
        }
        let mut block = Block::default();
        for cards in self.alike.iter().flat_map(|cards| cards.chunk_by(|a, b| held.get(a) == held.get(b))) {
            let slots = || cards.iter().flat_map(|&card| self.slots(card));
            let card = Copies { card: cards[0], count: held.get(&cards[0]).copied().unwrap_or(1) };
            let Some(part) = tolerate(self.part(judge, measure, bounds, card))? else {
                block.caps.extend(slots().map(|slot| (slot, 0)));
                continue;
            };
            for key in part.groups {
                let Group { limit, values } = groups.entry(key).or_default();
                if is_split {
                    // Any of a group's cards may come first, so the loosest of their bounds is the one that is sure.
                    let [min, max] = if limit.gate.is_empty() { part.bounds } else { [limit.min, limit.max] };
                    limit.min = min.zip(part.bounds[0]).map(|(a, b)| a.min(b));
                    limit.max = max.zip(part.bounds[1]).map(|(a, b)| a.max(b));
                    limit.gate.extend(slots());
                }
                if part.share != 0.0 {
                    limit.terms.extend(slots().map(|slot| (slot, part.share)));
                }
                for value in &part.values {
                    values.entry(value.clone()).or_default().extend(slots());
                }
            }
        }
        for Group { limit, values } in groups.into_values() {
            self.task.spend(limit.size() + EVALUATION);
            block.push(Limit { sets: values.into_values().collect(), ..limit });
        }
        Ok(block)
    }
}
