//! The commands for the rest of a game: its box and its rulebook.

mod rules;
mod tuckbox;

use std::path::Path;

use crate::cli::print::summary;
use crate::cli::term;
use crate::diag::{Report, counted};
use crate::files;
use crate::geom::PAPER_SIZES;
use crate::output::pdf::{self, Document};
use crate::sheet::upright;

#[derive(clap::Subcommand)]
pub enum Command {
    Box(tuckbox::Args),
    Rules(rules::Args),
}

pub fn run(command: Command, report: &mut Report) -> Option<()> {
    match command {
        Command::Box(args) => tuckbox::run(&args, report),
        Command::Rules(args) => rules::run(&args, report),
    }
}

/// Writes a PDF, and says what it is after any warnings.
fn deliver(document: &Document, path: &Path, what: &str, report: &mut Report) -> Option<()> {
    report.take(files::write_with(path, |out| pdf::write(document, out)))?;
    term::show(&std::mem::take(report));
    let paper = upright(document.pages.first()?.size).describe(&PAPER_SIZES);
    let line = format!("{}: {what}; {} of {paper}", path.display(), counted(document.pages.len(), "page"));
    summary::announce(path, line);
    Some(())
}
