//! The studio's engine as a WebAssembly module. `web/worker/host.js` is the other side of each function here.

use std::time::Duration;

use coverstock::browser::{self, Downloaded, Found, Supplier, Surroundings};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = coverstockHost)]
extern "C" {
    fn read(file: &str, most: f64) -> Option<Vec<u8>>;
    fn list(folder: &str) -> Option<Vec<String>>;
    /// Nothing for nothing, no numbers for a folder, and a file's size and version.
    fn stamp(path: &str) -> Option<Vec<f64>>;
    fn write(file: &str, bytes: &[u8]);
    fn remove(file: &str);
    fn locale() -> String;
    /// Milliseconds since the start of 1970.
    fn now() -> f64;
    fn progress(task: &str, done: usize, total: usize);
    #[wasm_bindgen(js_name = builtInPaths)]
    fn built_in_paths() -> Vec<String>;
    #[wasm_bindgen(js_name = builtIn)]
    fn built_in(path: &str) -> Vec<u8>;
    #[wasm_bindgen(js_name = fontLabel)]
    fn font_label(path: &str) -> Vec<u8>;
    fn panicked(message: &str);
    fn download(url: &str) -> Option<Answered>;
}

#[wasm_bindgen]
extern "C" {
    type Answered;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Answered) -> u16;
    #[wasm_bindgen(method, getter, js_name = mediaType)]
    fn media_type(this: &Answered) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Answered) -> Vec<u8>;
}

struct Worker;

impl Surroundings for Worker {
    fn read(&self, file: &str, most: u64) -> Option<Vec<u8>> {
        read(file, most as f64)
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        list(folder)
    }

    fn find(&self, path: &str) -> Option<Found> {
        Some(match stamp(path)?[..] {
            [bytes, version] => Found::File { bytes: bytes as u64, version: version as u64 },
            _ => Found::Folder,
        })
    }

    fn write(&self, file: &str, bytes: &[u8]) {
        write(file, bytes);
    }

    fn remove(&self, file: &str) {
        remove(file);
    }

    fn locale(&self) -> String {
        locale()
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }

    fn download(&self, url: &str) -> Option<Downloaded> {
        let reply = download(url)?;
        Some(Downloaded { status: reply.status(), media_type: reply.media_type(), bytes: reply.bytes() })
    }
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
    browser::watch_progress(progress);
    browser::supply_built_in(built_in_paths(), Supplier { whole: built_in, font_label });
}

#[wasm_bindgen]
pub struct Engine(browser::Engine);

#[wasm_bindgen]
pub struct Reply(browser::Reply);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(deck: Option<String>) -> Self {
        Self(browser::Engine::new(Worker, deck.as_deref()))
    }

    pub fn answer(&self, address: &str, body: Option<Vec<u8>>) -> Reply {
        Reply(self.0.answer(address, body))
    }

    #[wasm_bindgen(js_name = openDeck)]
    pub fn open_deck(&self) -> Option<String> {
        self.0.open_deck()
    }
}

#[wasm_bindgen]
impl Reply {
    #[wasm_bindgen(getter)]
    pub fn status(&self) -> u16 {
        self.0.status
    }

    #[wasm_bindgen(getter, js_name = mediaType)]
    pub fn media_type(&self) -> String {
        self.0.media_type.to_owned()
    }

    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.bytes
    }
}
