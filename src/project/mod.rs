//! The verbs. Each runs the stages below it and gives values and problems; none prints or exits.

pub mod author;
mod open;
pub mod play;
mod preflight;

pub use open::{OpenOptions, Project};
