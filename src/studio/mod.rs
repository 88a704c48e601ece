//! The studio: a page for the browser, and the answers to its requests. It draws, judges and saves nothing itself.
//!
//! Only `server` knows HTTP, so that anything else that can carry bytes can stand in its place.

mod book;
mod box_pictures;
mod bring;
#[cfg(feature = "browser")]
pub mod browser;
mod cards;
mod choice;
mod covers;
mod cutting;
#[cfg(test)]
mod declarations;
mod design;
mod exports;
mod filing;
mod form;
mod formats;
mod hints;
mod kinds;
mod known;
mod lists;
mod modules;
mod order;
mod organiser;
mod paper;
mod pictures;
mod press_profiles;
mod preview;
mod print;
mod printers;
mod problems;
mod request;
mod routes;
mod ruling;
mod runs;
#[cfg(feature = "server")]
mod server;
mod settings;
mod setup;
mod shelf;
mod start;
mod state;
mod table;
mod verdicts;
mod view;
mod window;
mod wording;
mod zips;

#[cfg(feature = "server")]
pub use server::Server;
