//! A format's rules as sentences with blanks, which an editor can offer as menus.
//!
//! A sentence has a phrase for each expression of its rule. `shapes` lists the phrases, each with its words beside the
//! expression that they stand for, and that one list serves for reading and for writing. An expression that has none
//! of those shapes is kept whole, as a phrase of its own, so every rule is some sentence and none is ever misread.

mod changes;
mod phrase;
mod sentence;
mod shapes;
#[cfg(test)]
mod tests;
mod vocabulary;
mod written;

pub use changes::{Change, rule_changes, zone_changes};
pub use sentence::{Gap, Sentence};
pub use shapes::{SHAPES, Shape};
pub use vocabulary::{Glossary, Vocabulary};
pub use written::Written;
