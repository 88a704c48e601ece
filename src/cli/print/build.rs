//! `build`

use std::path::PathBuf;
use std::time::Duration;

use super::sheet_args::{OutputArgs, SheetArgs};
use super::summary;
use crate::cli::args::OpenArgs;
use crate::cli::term;
use crate::diag::{Diagnostic, Report};
use crate::files::Reads;
use crate::project::print::{BuildOptions, Selection};
use crate::project::{OpenOptions, Project};

/// How often `--watch` looks for changes.
const WATCH_INTERVAL: Duration = Duration::from_millis(150);

/// Make a PDF of a deck's cards, ready to print
#[derive(clap::Args)]
pub struct Args {
    /// Folders, YAML files, spreadsheets or names [default: the deck in this folder, else all of ./decks]
    #[arg(value_name = "DECK")]
    decks: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// Print this list's cards and copies; several share their sheets
    #[arg(long, value_name = "FILE")]
    decklist: Vec<PathBuf>,
    /// Print only the cards for which this holds, such as 'cost > 2'
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<String>,
    /// Put blank cards in the last sheet's empty places
    #[arg(long, value_name = "WITH", value_parser = ["blanks"])]
    fill: Option<String>,
    /// Print in spite of overflowing text and missing pictures, fonts and glyphs
    #[arg(long)]
    draft: bool,
    /// Build again whenever a file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    open: OpenArgs,
}

pub fn run(args: &Args, report: &mut Report) -> Option<()> {
    if !args.watch {
        return build(args, &args.open.options(), report);
    }
    loop {
        let (open, mut problems) =
            (OpenOptions { reads: Reads::recording(), ..args.open.options() }, Report::default());
        args.decks.iter().chain(&args.decklist).for_each(|path| open.reads.note(path));
        open.reads.note(".".as_ref());
        build(args, &open, &mut problems);
        term::show(&problems);
        term::note("Watching for changes; Ctrl-C stops.");
        while open.reads.changed().is_empty() {
            std::thread::sleep(WATCH_INTERVAL);
        }
        // An editor may save in several steps.
        std::thread::sleep(WATCH_INTERVAL);
    }
}

fn build(args: &Args, open: &OpenOptions, report: &mut Report) -> Option<()> {
    let projects = Project::open_all(&args.decks, open, report);
    if args.output.output.is_some() && report.has_errors() {
        return None;
    }
    if let Some(problem) = misuse(args, &projects) {
        report.push(problem);
        return None;
    }
    let selection = Selection { decklists: args.decklist.clone(), condition: args.condition.clone() };
    let options = BuildOptions {
        sheet: args.sheet.options(),
        selection,
        draft: args.draft,
        fill_blanks: args.fill.is_some(),
        lang: open.deck.lang.clone(),
    };
    let mut advice = indexmap::IndexSet::new();
    for together in projects.chunks(if args.output.output.is_some() { usize::MAX } else { 1 }) {
        let printout = Project::build(together, &options, report);
        advice.extend(
            printout.and_then(|printout| summary::deliver(&printout, &args.output.path(&together[0].deck.id), report)),
        );
    }
    // Warnings come first, so that the build ends on what to do next.
    if !report.has_errors() {
        term::show(&std::mem::take(report));
    }
    advice.iter().for_each(term::note);
    Some(())
}

fn misuse(args: &Args, projects: &[Project]) -> Option<Diagnostic> {
    if projects.len() > 1 && !args.decklist.is_empty() {
        return Some(
            Diagnostic::error(Diagnostic::USAGE, "--decklist needs one deck")
                .hint("name the deck that the list is for"),
        );
    }
    let clashes = |(index, project): &(usize, &Project)| {
        projects[..*index].iter().any(|other| other.deck.id.eq_ignore_ascii_case(&project.deck.id))
    };
    let (_, project) = projects.iter().enumerate().find(clashes).filter(|_| args.output.output.is_none())?;
    let problem = Diagnostic::error(
        Diagnostic::USAGE,
        format!("two decks would both be written to {}", args.output.path(&project.deck.id).display()),
    );
    Some(problem.hint("build them one at a time with -o, or together into one PDF with -o"))
}
