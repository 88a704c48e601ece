//! The command line. Only this module prints or exits.

mod args;
mod author;
mod cards;
mod play;
mod term;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diag::{Diagnostic, Report};

/// Print card games from YAML or spreadsheets, and check decks against their rules.
#[derive(Parser)]
#[command(name = "coverstock", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Cards(cards::Args),
    #[command(flatten)]
    Author(author::Command),
    #[command(flatten)]
    Play(play::Command),
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let mut report = Report::default();
    // A verb gives `None` when it failed. What it leaves in the report is shown here.
    let outcome = match Cli::parse().command {
        Command::Cards(args) => cards::run(&args, &mut report),
        Command::Author(command) => author::run(command, &mut report),
        Command::Play(command) => play::run(command, &mut report),
    };
    let status = match outcome {
        _ if report.iter().any(|problem| problem.code == Diagnostic::USAGE) => 2,
        Some(()) if !report.has_errors() => 0,
        _ => 1,
    };
    term::show(&report);
    ExitCode::from(status)
}
