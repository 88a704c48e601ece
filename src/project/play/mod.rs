//! The verbs for players: legality, statistics and decklists.

mod check;
mod lists;
mod referee;

pub use check::Ruling;
pub use referee::Referee;
