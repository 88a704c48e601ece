//! The studio in a browser's worker, which hands it the requests that `server` would.

use std::sync::Arc;

use super::request;
pub use super::request::Reply;
use super::state::Studio;
use crate::files::Loc;
pub use crate::files::{Supplier, supply_built_in};
use crate::host::{self, Browser};
pub use crate::host::{Downloaded, Found, Surroundings};
pub use crate::progress::watch_progress;
use crate::project::OpenOptions;

pub struct Engine(Studio);

impl Engine {
    /// `deck` is the path of a deck's file, or what [`Engine::open_deck`] once gave.
    pub fn new(surroundings: impl Surroundings + 'static, deck: Option<&str>) -> Self {
        let host: host::Shared = Arc::new(Browser(surroundings));
        // Problems name files by the path that the deck was opened with, and the storage's own folder means nothing.
        let storage = format!("{}/", host.working_folder().display());
        let file = deck.map(|deck| Loc::from_shown(deck.strip_prefix(&storage).unwrap_or(deck)));
        Self(Studio::new(file, OpenOptions::on(&host)))
    }

    /// `address` is a route, with any query after it.
    pub fn answer(&self, address: &str, body: Option<Vec<u8>>) -> Reply {
        let (route, query) = address.split_once('?').unwrap_or((address, ""));
        request::answer(&self.0, route, query, body)
    }

    pub fn open_deck(&self) -> Option<String> {
        self.0.deck_file().map(|file| self.0.options.files().absolute(&file).to_string())
    }
}
