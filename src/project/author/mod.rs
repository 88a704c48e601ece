//! The verbs for authors: starting, extending and importing decks.

mod add;
mod change;
mod draft;
mod import;
mod new;
mod pull;

pub use change::{Change, Typed};
pub use import::{ImportOptions, Outcome, import};
pub use new::{STARTERS, new, new_from};
pub use pull::pull;
