//! The commands that end on paper.

mod blank;
mod build;
pub(super) mod sheet_args;
pub(super) mod summary;

use crate::diag::Report;

#[derive(clap::Subcommand)]
pub enum Command {
    Build(build::Args),
    Blank(blank::Args),
}

pub fn run(command: Command, report: &mut Report) -> Option<()> {
    match command {
        Command::Build(args) => build::run(&args, report),
        Command::Blank(args) => blank::run(&args, report),
    }
}
