//! A random legal list: a random leader, the smallest legal list round it, then many swaps that keep it legal.

use super::fix::{Fix, Fixer, binds};
use super::{Dice, leader_zones};
use crate::deck::format::Format;
use crate::deck::{Copies, Deck};
use crate::diag::Result;
use crate::expr::Budget;
use crate::legality::list::{Change, Index};
use crate::legality::{Entry, Judge};
use crate::progress::Task;

/// The leaders that a list is built round in turn, until one gives a legal list.
const LEADER_TRIES: usize = 12;
/// The size of the main zone in a format that allows it to be empty.
const USUAL_SIZE: u32 = 40;
/// The most copies that are swapped at once.
const PLAYSET: u32 = 4;
/// One swap in this many takes only part of a line.
const PART_SWAPS: usize = 12;
const SWAPS_A_CARD: usize = 40;
/// Swaps tried, times the cards in the list.
const MOST_WORK: usize = 400_000;

/// The additions that make a random legal list out of an empty one.
pub fn list(index: &Index, format: &Format, dice: &mut Dice) -> Result<Fix> {
    let _task = Task::uncounted("Searching for a legal list");
    let mut fixer = Fixer::new(index, format);
    dice.shuffle(&mut fixer.cards);
    let changes = match fixer.fix(&[])? {
        Fix::Found { changes, .. } => changes,
        other => return Ok(other),
    };
    let entry = |change: Change| Entry { zone: change.zone, card: change.card, copies: change.delta as u32 };
    let mut walk =
        Walk { deck: &index.deck, format, fixer: &fixer, dice, entries: changes.into_iter().map(entry).collect() };
    let leader = walk.choose_leader()?;
    walk.fill();
    walk.swap(leader);
    walk.entries.sort_by_key(|entry| (entry.zone, entry.card));
    // The order can matter to a rule, so the tidied list is checked once more.
    let changes =
        walk.entries.iter().map(|entry| Change { zone: entry.zone, card: entry.card, delta: entry.copies.into() });
    Ok(if walk.is_legal(&walk.entries) {
        Fix::Found { changes: changes.collect(), least: 0 }
    } else {
        fixer.fix(&[])?
    })
}

struct Walk<'a> {
    deck: &'a Deck,
    format: &'a Format,
    fixer: &'a Fixer<'a>,
    dice: &'a mut Dice,
    entries: Vec<Entry>,
}

impl Walk<'_> {
    fn is_legal(&self, entries: &[Entry]) -> bool {
        let judge = Judge::new(self.deck, self.format, entries, &self.fixer.budget);
        self.format.rules.iter().filter(|rule| binds(rule)).all(|rule| judge.finding(rule).passes())
    }

    fn size(&self, zone: usize) -> u32 {
        self.entries.iter().filter(|entry| entry.zone == zone).map(|entry| entry.copies).sum()
    }

    /// Rebuilds the list round a random card of its first small zone, and gives that zone.
    fn choose_leader(&mut self) -> Result<Option<usize>> {
        let Some(&zone) = leader_zones(self.format, &self.entries).first() else { return Ok(None) };
        let budget = Budget::default();
        let judge = Judge::new(self.deck, self.format, &self.entries, &budget);
        let condition = self.format.conditions().find(|condition| condition.zone == zone);
        let is_admitted = |&&card: &&usize| {
            let Some(condition) = condition else { return true };
            judge.value(condition.term, Some(Copies { card, count: 1 })).is_ok_and(|value| value.is_true())
        };
        let cards: Vec<usize> = self.fixer.cards.iter().filter(is_admitted).take(LEADER_TRIES).copied().collect();
        for card in cards {
            if let Some(entries) = self.fixer.complete(&[Entry { zone, card, copies: 1 }])? {
                self.entries = entries;
                return Ok(Some(zone));
            }
        }
        Ok(None)
    }

    /// Adds copies of a random card to `entries`, and keeps the result if it is legal.
    fn try_adding(&mut self, mut entries: Vec<Entry>, zone: usize, copies: u32) {
        let Some(&card) = self.fixer.cards.get(self.dice.below(self.fixer.cards.len())) else { return };
        entries.retain(|entry| entry.copies > 0);
        match entries.binary_search_by_key(&(zone, card), |entry| (entry.zone, entry.card)) {
            Ok(at) => entries[at].copies += copies,
            Err(at) => entries.insert(at, Entry { zone, card, copies }),
        }
        if self.is_legal(&entries) {
            self.entries = entries;
        }
    }

    /// Gives the main zone a usual size, if no rule made it have any cards.
    fn fill(&mut self) {
        self.entries.sort_by_key(|entry| (entry.zone, entry.card));
        let main = self.format.main();
        if self.size(main) > 0 {
            return;
        }
        for _ in 0..USUAL_SIZE as usize * SWAPS_A_CARD {
            if self.size(main) < USUAL_SIZE {
                self.try_adding(self.entries.clone(), main, 1);
            }
        }
    }

    fn swap(&mut self, leader: Option<usize>) {
        let size: usize = self.entries.iter().map(|entry| entry.copies as usize).sum();
        for _ in 0..(size * SWAPS_A_CARD).min(MOST_WORK / size.max(1)) {
            let mut entries = self.entries.clone();
            let at = self.dice.below(entries.len());
            let Entry { zone, copies, .. } = entries[at];
            // Mostly a whole line is swapped, so that the list keeps its playsets as a real one would.
            let is_whole = copies <= PLAYSET && self.dice.below(PART_SWAPS) > 0;
            let moved = if is_whole { copies } else { 1 + self.dice.below(copies.min(PLAYSET) as usize) as u32 };
            entries[at].copies -= moved;
            if Some(zone) != leader {
                self.try_adding(entries, zone, moved);
            }
        }
    }
}
