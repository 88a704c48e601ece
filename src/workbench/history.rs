//! The edits that can be undone and made again.

use std::sync::Arc;

use super::identity::Roster;
use crate::diag::{Code, Diagnostic};
use crate::files::Rewrite;

/// Edits that can be undone.
const MOST_STEPS: usize = 200;
/// Bytes that they may hold between them. The last edit is kept whatever its size.
const MOST_BYTES: usize = 256 << 20;

/// One saved edit. It holds whole files, so undoing it gives back every byte.
pub struct Step {
    /// Such as `deleting Umbrella`.
    pub label: String,
    pub rewrites: Vec<Rewrite>,
    pub before: Arc<Roster>,
    pub after: Arc<Roster>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    pub fn nothing_there(self) -> Diagnostic {
        let verb = match self {
            Self::Back => "undo",
            Self::Forward => "redo",
        };
        Diagnostic::error(Code::Undo, format!("there is nothing to {verb}"))
    }
}

impl Step {
    pub fn rewrites_for(&self, direction: Direction) -> Vec<Rewrite> {
        match direction {
            Direction::Back => self.rewrites.iter().rev().map(Rewrite::reversed).collect(),
            Direction::Forward => self.rewrites.clone(),
        }
    }

    fn bytes(&self) -> usize {
        let versions = self.rewrites.iter().flat_map(|rewrite| [&rewrite.before, &rewrite.after]);
        versions.flatten().map(Vec::len).sum()
    }
}

/// A number for the edit that would be undone, and for the one that would be made again. A later edit has a greater
/// one, even in a later run, so an editor that has steps of its own can tell which came first.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub undo: Option<u64>,
    pub redo: Option<u64>,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    steps: Vec<Step>,
    /// For each step, how many had been recorded with it.
    serials: Vec<u64>,
    recorded: u64,
    /// How many of them are in effect. The rest have been undone.
    done: usize,
}

impl History {
    pub fn record(&mut self, step: Step) {
        self.steps.truncate(self.done);
        self.serials.truncate(self.done);
        self.recorded += 1;
        self.steps.push(step);
        self.serials.push(self.recorded);
        let is_too_much =
            |steps: &[Step]| steps.len() > MOST_STEPS || steps.iter().map(Step::bytes).sum::<usize>() > MOST_BYTES;
        while self.steps.len() > 1 && is_too_much(&self.steps) {
            self.steps.remove(0);
            self.serials.remove(0);
        }
        self.done = self.steps.len();
    }

    pub fn next(&self, direction: Direction) -> Option<&Step> {
        match direction {
            Direction::Back => self.steps[..self.done].last(),
            Direction::Forward => self.steps.get(self.done),
        }
    }

    /// `start` is greater than any moment of an earlier run.
    pub fn moments(&self, start: u64) -> Moments {
        let (done, undone) = self.serials.split_at(self.done);
        Moments { undo: done.last().map(|serial| start + serial), redo: undone.first().map(|serial| start + serial) }
    }

    /// Forgets the last step that is in effect, and those that were undone after it.
    pub fn forget_last(&mut self) -> Option<Step> {
        self.done = self.done.checked_sub(1)?;
        self.serials.truncate(self.done);
        self.steps.drain(self.done..).next()
    }

    /// Moves past the step that [`Self::next`] gave.
    pub fn advance(&mut self, direction: Direction) {
        match direction {
            Direction::Back => self.done -= 1,
            Direction::Forward => self.done += 1,
        }
    }
}
