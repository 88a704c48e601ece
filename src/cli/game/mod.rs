//! The commands for the rest of a game: its box and its rulebook.

use crate::diag::Report;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _report: &mut Report) -> Option<()> {
    match command {}
}
