//! A tally of heavy faces. Each may be within its own limits, and a deck of them still fill the memory.
//!
//! Ordinary faces are not counted, so that a large deck of them is never refused.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::diag::{Diagnostic, Result};
use crate::limits::{HEAVY_FACE, SURPLUS_ELEMENTS, SURPLUS_TEXT_BYTES};

#[derive(Default)]
pub struct Surplus {
    elements: AtomicUsize,
    text_bytes: AtomicUsize,
}

impl Surplus {
    /// Starts a new task.
    pub fn clear(&self) {
        self.elements.store(0, Relaxed);
        self.text_bytes.store(0, Relaxed);
    }

    /// Counts a new skeleton, in which loops make this many elements.
    pub(super) fn add_elements(&self, elements: usize) -> Result<()> {
        add(&self.elements, elements, SURPLUS_ELEMENTS).ok_or_else(|| {
            Diagnostic::limit(format!("too many different faces have loops that make over {HEAVY_FACE} elements"))
                .hint("shorten the loops, or move what is the same on every card into an SVG picture")
        })
    }

    /// Counts the text of one face.
    pub(super) fn add_text(&self, bytes: usize) -> Result<()> {
        add(&self.text_bytes, bytes, SURPLUS_TEXT_BYTES).ok_or_else(|| {
            Diagnostic::limit(format!("too many faces have over {HEAVY_FACE} bytes of text"))
                .hint("look for a long text that is repeated on every card")
        })
    }
}

fn add(total: &AtomicUsize, amount: usize, most: usize) -> Option<()> {
    let Some(surplus) = amount.checked_sub(HEAVY_FACE) else { return Some(()) };
    (total.fetch_add(surplus, Relaxed) + surplus <= most).then_some(())
}
