//! The code behind the `coverstock` command. The command line is the interface: this library has no stable API.

#[doc(hidden)]
pub mod cli;

mod builder;

mod deck;

mod diag;

mod edit;

mod exchange;

mod expr;

mod files;

mod geom;

mod limits;

mod markup;

mod project;

mod rules;
