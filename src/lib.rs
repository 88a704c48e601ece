//! The code behind the `coverstock` command. The command line is the interface: this library has no stable API.

// Without a front end nothing calls the core. It is still compiled, to show that it needs no operating system.
#![cfg_attr(not(all(feature = "cli", feature = "server", feature = "pull")), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "browser")]
#[doc(hidden)]
pub use studio::browser;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;

mod bitmap;
mod builder;
mod check;
mod colour;
mod deck;
mod decklists;
mod design;
mod diag;
mod edit;
mod exchange;
mod export;
mod expr;
mod face;
mod files;
mod frame;
mod geom;
mod guides;
mod host;
mod import;
mod legality;
mod limits;
mod markup;
mod memo;
mod output;
mod press;
mod print;
mod progress;
mod project;
#[cfg(any(feature = "pull", feature = "browser"))]
mod pull;
mod rulebook;
mod sentences;
mod sheet;
mod starter;
mod studio;
mod svg;
mod template;
mod text;
mod theme;
mod tuckbox;
mod workbench;
mod xml;
