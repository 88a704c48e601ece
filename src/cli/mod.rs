//! The command line. Only this module prints or exits.

mod args;
mod author;
mod cards;
mod export;
mod game;
mod play;
mod print;
pub(crate) mod problems;
mod progress;
mod roles;
#[cfg(feature = "server")]
mod serve;
mod shell;
pub(crate) mod term;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diag::{Code, Report};
use crate::limits::STACK_BYTES;

/// Print card games from YAML or spreadsheets, and check decks against their rules.
#[derive(Parser)]
#[command(name = "coverstock", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Print(Box<print::Command>),
    Cards(cards::Args),
    #[command(flatten)]
    Author(author::Command),
    Check(play::check::Args),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Game(Box<game::Command>),
    Export(Box<export::Args>),
    #[cfg(feature = "server")]
    Serve(serve::Args),
    Completions(shell::Args),
}

/// The exit statuses, which are released.
const FINE: u8 = 0;
const BAD_INPUT: u8 = 1;
const WRONG_USAGE: u8 = 2;
/// What Rust exits with after a panic.
const CRASHED: u8 = 101;

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    // Where threads cannot be had, the work is done on this one.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global();
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::from(CRASHED)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let Some(command) = Cli::parse().command else {
        shell::welcome();
        return ExitCode::SUCCESS;
    };
    // The studio's work is shown on its page.
    #[cfg(feature = "server")]
    let is_watched = !matches!(command, Command::Serve(_));
    #[cfg(not(feature = "server"))]
    let is_watched = true;
    if is_watched {
        progress::watch();
    }
    let mut report = Report::default();
    let succeeded = match command {
        Command::Print(command) => print::run(*command, &mut report).is_ok(),
        Command::Cards(args) => cards::run(&args, &mut report).is_ok(),
        Command::Author(command) => author::run(command, &mut report).is_ok(),
        Command::Check(args) => play::check::run(&args, &mut report),
        Command::Play(command) => play::run(command, &mut report).is_ok(),
        Command::Game(command) => game::run(*command, &mut report).is_ok(),
        Command::Export(args) => export::run(&args, &mut report).is_ok(),
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(&args, &mut report).is_ok(),
        Command::Completions(args) => {
            shell::completions(&args, &mut Cli::command());
            true
        }
    };
    let status = if report.has(Code::Usage) {
        WRONG_USAGE
    } else if succeeded && !report.has_errors() {
        FINE
    } else {
        BAD_INPUT
    };
    // Whatever a command leaves in the report is shown here.
    term::show(&report);
    drop(progress::hidden());
    ExitCode::from(status)
}
