//! The commands for authors.

mod pull;

use crate::diag::Report;

#[derive(clap::Subcommand)]
pub enum Command {
    Pull(pull::Args),
}

pub fn run(command: Command, report: &mut Report) -> Option<()> {
    match command {
        Command::Pull(args) => pull::run(&args, report),
    }
}
