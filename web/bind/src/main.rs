//! Writes the JavaScript that joins the engine to a browser.
//!
//! This is what the `wasm-bindgen` command does. That has to be installed in just the version that the engine was built
//! with, and here the lock file sees to it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, folder] = &arguments[..] else { return Err("usage: coverstock-bind ENGINE.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("engine").remove_name_section(true).remove_producers_section(true);
    bindgen.web(true)?.generate(folder)?;
    Ok(())
}
