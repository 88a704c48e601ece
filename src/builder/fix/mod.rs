//! The legal list nearest to a given one.
//!
//! With the zones that a rule reads held still, the rule is a set of linear limits on card counts (`compile`), and an
//! integer program finds the fewest changes that meet them (`solve`). `search` starts with only the rules that read
//! no zone. When a solution breaks another, it divides all lists into those that look the same to that rule and those
//! that do not (`split`), and goes on with the cheapest part. The real checker has the last word on every answer.

mod compile;
mod greedy;
mod limit;
mod program;
mod search;
mod solve;
mod split;

use std::cell::Cell;

use indexmap::IndexMap;

use crate::deck::Deck;
use crate::deck::format::{Format, Rule};
use crate::diag::{Result, Severity};
use crate::expr::Budget;
use crate::legality::list::{Change, Index};
use crate::legality::{Entry, Judge};
use crate::progress;
use limit::{Block, Limit};
use search::Search;

/// Cards that may be added to a list.
pub const MOST_ADDED: u32 = 10_000;

/// The work that one search may do, in steps of about the time it takes to look at one card. Counting work rather
/// than time gives the same answer on every machine.
const EFFORT: u64 = 150_000_000;
/// The work for showing that rules still conflict without one of them.
const NARROWING_EFFORT: u64 = EFFORT / 6;
/// The work for building a list round one leader, of which several may be tried.
const COMPLETING_EFFORT: u64 = EFFORT / 20;

pub enum Fix {
    /// No legal list is fewer than `least` changes away.
    Found { changes: Vec<Change>, least: u64 },
    /// No list meets all of these rules, given as indexes in the format.
    Conflict(Vec<usize>),
    /// The work ran out with nothing found or proved.
    Unknown,
}

/// A card in a zone, whose count is to be chosen.
type Slot = usize;

/// The slots that have copies, in the order that they will have in the list.
type Counts = IndexMap<Slot, u32>;

/// A list, and how many changes it is from the start.
#[derive(Clone)]
struct Candidate {
    counts: Counts,
    cost: u64,
}

/// What a search or a solver came to.
struct Solution {
    /// The nearest list found.
    found: Option<Candidate>,
    /// No list that would do is nearer than this. `None` if it is proved that there is no such list.
    least: Option<u64>,
}

/// What stays the same throughout.
struct Task<'a> {
    deck: &'a Deck,
    format: &'a Format,
    start: Counts,
    /// Every slot that may be used, in the order in which copies are added to them.
    slots: Vec<Slot>,
    budget: &'a Budget,
    kept: &'a Kept,
    work: Cell<u64>,
}

impl Task<'_> {
    fn slot(&self, zone: usize, card: usize) -> Slot {
        zone * self.deck.cards.len() + card
    }

    fn entry(&self, slot: Slot, copies: u32) -> Entry {
        Entry { zone: slot / self.deck.cards.len(), card: slot % self.deck.cards.len(), copies }
    }

    fn entries(&self, counts: &Counts) -> Vec<Entry> {
        counts.iter().map(|(&slot, &copies)| self.entry(slot, copies)).collect()
    }

    fn judge<'a>(&'a self, entries: &'a [Entry]) -> Judge<'a> {
        self.spend(entries.iter().map(|entry| entry.copies as usize).sum());
        Judge::new(self.deck, self.format, entries, self.budget)
    }

    fn spend(&self, steps: usize) {
        self.work.set(self.work.get() + steps as u64);
    }

    /// The limits that hold each kept slot at the copies that it starts with.
    fn keeping(&self) -> Block {
        let mut block = Block::default();
        if self.kept.zones.is_empty() && self.kept.cards.is_empty() {
            return block;
        }
        // With each slot capped at its start, one limit on their sum is enough to keep every one there.
        let mut held = Limit::default();
        for &slot in &self.slots {
            let Entry { zone, card, .. } = self.entry(slot, 0);
            if self.kept.zones.contains(&zone) || self.kept.cards.contains(&card) {
                let copies = self.start.get(&slot).copied().unwrap_or(0);
                block.caps.push((slot, copies));
                if copies > 0 {
                    held.terms.push((slot, 1.0));
                }
            }
        }
        held.min = Some(held.value(&self.start));
        block.push(held);
        block
    }

    /// What turns the start into `counts`: removals, then additions.
    fn changes(&self, counts: &Counts) -> Vec<Change> {
        let held = |counts: &Counts, slot: &Slot| i64::from(counts.get(slot).copied().unwrap_or(0));
        let slots = self.start.keys().chain(counts.keys().filter(|slot| !self.start.contains_key(*slot)));
        let change = |slot: &Slot| {
            let Entry { zone, card, .. } = self.entry(*slot, 0);
            Change { zone, card, delta: held(counts, slot) - held(&self.start, slot) }
        };
        let mut changes: Vec<Change> = slots.map(change).filter(|change| change.delta != 0).collect();
        changes.sort_by_key(|change| change.delta > 0);
        changes
    }
}

/// Finds legal lists in one format.
pub struct Fixer<'a> {
    deck: &'a Deck,
    format: &'a Format,
    /// The cards that may be added, best first. One that a decklist cannot name is left out.
    pub cards: Vec<usize>,
    pub budget: Budget,
    pub kept: Kept,
}

/// What a fix leaves as it is.
#[derive(Clone, Default)]
pub struct Kept {
    pub zones: Vec<usize>,
    /// Indexes in the deck.
    pub cards: Vec<usize>,
}

/// Whether breaking the rule makes a list illegal.
pub fn binds(rule: &Rule) -> bool {
    rule.severity == Severity::Error
}

impl<'a> Fixer<'a> {
    pub fn new(index: &'a Index, format: &'a Format) -> Self {
        let cards = (0..index.deck.cards.len()).filter(|&card| index.spelling(card).is_some()).collect();
        Self { deck: &index.deck, format, cards, budget: Budget::default(), kept: Kept::default() }
    }

    fn task(&self, entries: &[Entry]) -> Task<'_> {
        let Self { deck, format, budget, kept, .. } = self;
        let mut task = Task { deck, format, start: Counts::new(), slots: Vec::new(), budget, kept, work: Cell::new(0) };
        for entry in entries.iter().filter(|entry| entry.copies > 0) {
            *task.start.entry(task.slot(entry.zone, entry.card)).or_default() += entry.copies;
        }
        let main = format.main();
        let zones = std::iter::once(main).chain((0..format.zones.len()).filter(|zone| *zone != main));
        let others = zones.flat_map(|zone| self.cards.iter().map(move |&card| (zone, card)));
        let others = others.map(|(zone, card)| task.slot(zone, card)).filter(|slot| !task.start.contains_key(slot));
        task.slots = task.start.keys().copied().chain(others).collect();
        task
    }

    fn binding(&self) -> Vec<usize> {
        (0..self.format.rules.len()).filter(|&rule| binds(&self.format.rules[rule])).collect()
    }

    /// The fewest changes that make `entries` legal.
    pub fn fix(&self, entries: &[Entry]) -> Result<Fix> {
        let _task = progress::Task::uncounted("Searching for a legal list");
        let task = self.task(entries);
        let mut search = Search::new(&task);
        let rules = self.binding();
        let result = search.run(&rules, EFFORT, &[])?;
        match (result.found, result.least) {
            (Some(nearest), Some(least)) => Ok(Fix::Found { changes: task.changes(&nearest.counts), least }),
            (None, Some(_)) => Ok(Fix::Unknown),
            (_, None) => self.narrow(&task, &mut search, rules).map(Fix::Conflict),
        }
    }

    /// Drops each of some conflicting rules that the rest are shown to conflict without.
    fn narrow(&self, task: &Task<'_>, search: &mut Search<'_>, mut rules: Vec<usize>) -> Result<Vec<usize>> {
        search.takes_any = true;
        let reads_zones = |rule: &usize| self.format.rules[*rule].terms().any(|term| term.uses.zones);
        // The rules that played no part in the proof go first, all together.
        let idle: Vec<usize> =
            rules.iter().copied().filter(|rule| reads_zones(rule) && search.dead_ends[*rule] == 0).collect();
        let trials: Vec<Vec<usize>> = std::iter::once(idle).chain(rules.iter().rev().map(|&rule| vec![rule])).collect();
        let until = task.work.get() + EFFORT;
        for dropped in trials {
            let rest: Vec<usize> = rules.iter().copied().filter(|rule| !dropped.contains(rule)).collect();
            if rest.len() < rules.len()
                && task.work.get() < until
                && search.run(&rest, NARROWING_EFFORT, &[])?.least.is_none()
            {
                rules = rest;
            }
        }
        Ok(rules)
    }

    /// A small legal list that has all of `kept`, if a short search finds one.
    pub fn complete(&self, kept: &[Entry]) -> Result<Option<Vec<Entry>>> {
        let task = self.task(kept);
        let result = Search::new(&task).run(&self.binding(), COMPLETING_EFFORT, kept)?;
        Ok(result.found.map(|nearest| task.entries(&nearest.counts)))
    }
}
