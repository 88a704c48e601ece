//! The commands that end on paper.

mod blank;
mod build;
mod calibrate;
pub mod finish_args;
mod runs;
pub(super) mod sheet_args;
pub(super) mod summary;

use crate::diag::{Outcome, Report};
pub use runs::SelectionArgs;

#[derive(clap::Subcommand)]
pub enum Command {
    Build(build::Args),
    Blank(blank::Args),
    Calibrate(calibrate::Args),
    Printed(runs::PrintedArgs),
    Diff(runs::DiffArgs),
}

pub fn run(command: Command, report: &mut Report) -> Outcome<()> {
    match command {
        Command::Build(args) => build::run(&args, report),
        Command::Blank(args) => blank::run(&args, report),
        Command::Calibrate(args) => calibrate::run(&args, report),
        Command::Printed(args) => runs::printed(&args, report),
        Command::Diff(args) => runs::diff(&args, report),
    }
}
