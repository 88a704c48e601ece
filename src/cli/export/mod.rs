//! The commands for other tools and services.

use crate::diag::Report;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _report: &mut Report) -> Option<()> {
    match command {}
}
