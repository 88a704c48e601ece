//! The verbs for authors: starting, extending and importing decks.

mod pull;

pub use pull::pull;
