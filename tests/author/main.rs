//! The commands for authors.

mod add;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod import;
mod new;
mod pull;
