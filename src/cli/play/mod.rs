//! The commands for players.

mod check;
mod draw;

use crate::diag::Report;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
}

pub fn run(command: Command, report: &mut Report) -> Option<()> {
    match command {
        Command::Check(args) => check::run(&args, report),
    }
}
