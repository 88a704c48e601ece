//! The code behind the `coverstock` command. The command line is the interface: this library has no stable API.

#[doc(hidden)]
pub mod cli;

mod bitmap;

mod builder;

mod deck;

mod diag;

mod edit;

mod exchange;

mod expr;

mod extras;

mod face;

mod files;

mod frame;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;

mod geom;

mod limits;

mod markup;

mod memo;

mod output;

mod project;

mod rules;

mod sheet;

mod studio;

mod svg;

mod template;

mod text;
