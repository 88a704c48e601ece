//! The commands for authors.

#[path = "../common/mod.rs"]
mod common;
mod pull;
