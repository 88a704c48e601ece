//! The studio's server, spoken to as its page speaks to it. `tests/browser` drives the page itself.

mod cards;
mod designs;
mod guards;
mod lists;
mod model;
mod paper;
mod rules;
mod saving;
mod server;
mod table;
mod wording;
mod zips;
