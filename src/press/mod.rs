//! Frames made ready for a printing press, and what a press would reject in them.

mod black;
mod checks;
mod flatten;
mod layers;
mod plates;

use std::sync::Arc;
use std::time::Duration;

use crate::colour::Separation;
use crate::frame::{Art, Bounds, Frame, Id};
use crate::memo::Memo;
pub use checks::{Proof, warnings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// It allows no transparency.
    X1a,
    X4,
}

impl Standard {
    pub fn name(self) -> &'static str {
        match self {
            Self::X1a => "PDF/X-1a:2001",
            Self::X4 => "PDF/X-4",
        }
    }
}

/// What a PDF is made for.
pub struct Press {
    pub standard: Standard,
    pub separation: Arc<Separation>,
    /// The time since the start of 1970. Both standards have a file say when it was made.
    pub date: Duration,
}

impl Press {
    /// Such as `PDF/X-4 for ISO Coated v2, with at most 300% ink`.
    pub fn description(&self) -> String {
        let Separation { profile, ink_limit, .. } = &*self.separation;
        format!("{} for {}, with at most {ink_limit}% ink", self.standard.name(), profile.name)
    }
}

/// Prepares the pages of one document, and whatever they share only once.
pub struct Prepress<'a> {
    press: &'a Press,
    /// By an art's id and the bits of its scale.
    blackened: Memo<(Id, u32), Arc<Art>>,
    flattened: Memo<Id, Arc<Art>>,
}

impl<'a> Prepress<'a> {
    pub fn new(press: &'a Press) -> Self {
        Self { press, blackened: Memo::default(), flattened: Memo::default() }
    }

    /// The page with its fine black marked for black ink alone, and without what the standard does not allow.
    pub fn page(&self, frame: &Frame, page: Bounds) -> Frame {
        self.flatten(&self.blacken(frame, 1.0), page, 1.0)
    }
}
