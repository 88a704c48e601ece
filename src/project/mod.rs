//! The verbs. Each runs the stages below it and gives values and problems; none prints or exits.

pub mod author;
pub mod export;
pub mod game;
mod open;
pub mod play;
pub mod print;

pub use open::{OpenOptions, Project, built_in_decks};
