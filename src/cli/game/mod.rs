//! The commands for the rest of a game: its box and its rulebook.

mod rules;
mod tuckbox;

use std::path::Path;

use crate::cli::print::{finish_args, summary};
use crate::cli::{args, term};
use crate::diag::{Outcome, Report, counted};
use crate::geom::PAPER_SIZES;
use crate::output::pdf::Document;
use crate::print;
use crate::project::Project;
use crate::sheet::upright;

#[derive(clap::Subcommand)]
pub enum Command {
    Box(tuckbox::Args),
    Rules(rules::Args),
}

pub fn run(command: Command, report: &mut Report) -> Outcome<()> {
    match command {
        Command::Box(args) => tuckbox::run(&args, report),
        Command::Rules(args) => rules::run(&args, report),
    }
}

/// Writes a PDF, and says what it is after any warnings.
fn deliver(project: &Project, document: &Document, path: &Path, what: &str, report: &mut Report) -> Outcome<()> {
    let outputs = args::outputs(std::slice::from_ref(project), &[]);
    report.require(outputs.write(&[print::pdf_output(path.to_owned(), document)]))?;
    term::flush(report);
    let mut line = format!("{}: {what}; {}", path.display(), counted(document.pages.len(), "page"));
    if let Some(page) = document.pages.first() {
        line += &format!(" of {}", upright(page.size).describe(&PAPER_SIZES));
    }
    summary::announce(path, line);
    for note in finish_args::notes(&**project.host(), path, document) {
        term::note(note);
    }
    Ok(())
}
