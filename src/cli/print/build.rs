//! `build`

use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexSet;

use super::runs::{self, SelectionArgs};
use super::sheet_args::{OutputArgs, SheetArgs};
use super::summary;
use crate::cli::args::{self, OpenArgs};
use crate::cli::{roles, term};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};

use crate::print::{self, BuildOptions, CardChange, Chosen};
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
    #[command(flatten)]
    cards: SelectionArgs,
    /// Print only what is new or different since `printed`, and list the cards to take out
    #[arg(long)]
    changed: bool,
    /// Print black text and grey lines, for a playtest
    #[arg(long)]
    low_ink: bool,
    /// Also write the cuts as SVG, for a cutting machine
    #[arg(long)]
    cut_paths: bool,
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

pub fn run(args: &Args, report: &mut Report) -> Outcome<()> {
    if args.watch { watch(args) } else { build(args, &args.open.options(), report) }
}

fn watch(args: &Args) -> ! {
    loop {
        let open = args.open.options().recording();
        let host = &*open.host;
        // What is named may not be there yet, and a deck may appear in this folder.
        for path in args.decks.iter().chain(&args.cards.decklist).chain([&PathBuf::from(".")]) {
            open.reads.note(host, path);
        }
        let mut problems = Report::default();
        // A build that fails is tried again like any other.
        let _ = build(args, &open, &mut problems);
        term::show(&problems);
        term::note("Watching for changes; Ctrl-C stops.");
        while !open.reads.have_changed(host) {
            std::thread::sleep(WATCH_INTERVAL);
        }
        // An editor may save in several steps.
        std::thread::sleep(WATCH_INTERVAL);
    }
}

fn build(args: &Args, open: &OpenOptions, report: &mut Report) -> Outcome<()> {
    let is_one_pdf = args.output.output.is_some();
    // Decks that each have their own PDF are built even if another has errors.
    let projects = if is_one_pdf {
        report.clean(|report| Ok(args::open_all(&args.decks, open, report)))?
    } else {
        args::open_all(&args.decks, open, report)
    };
    report.require(check_usage(args, &projects))?;
    let mut advice: IndexSet<String> = projects.iter().filter_map(|project| roles::guesses(&project.deck)).collect();
    for together in projects.chunks(if is_one_pdf { usize::MAX } else { 1 }) {
        advice.extend(build_one(args, together, report).unwrap_or_default());
    }
    if !report.has_errors() {
        term::flush(report);
    }
    for line in advice {
        term::note(line);
    }
    discard(projects);
    Ok(())
}

/// Freeing a large deck takes a twentieth of its build, and the end of the program need not wait for that.
fn discard(large: impl Send + 'static) {
    rayon::spawn(move || drop(large));
}

/// Builds one PDF, and gives the advice on it.
fn build_one(args: &Args, projects: &[Project], report: &mut Report) -> Outcome<Vec<String>> {
    let mut changes = Vec::new();
    let decks: Vec<Outcome<Chosen<'_>>> =
        projects.iter().map(|project| choose(args, project, &mut changes, report)).collect();
    let decks = decks.into_iter().collect::<Outcome<Vec<_>>>()?;
    if args.changed && decks.iter().all(|deck| deck.cards.is_empty()) {
        let names: Vec<&str> = projects.iter().map(|project| project.deck.name.as_str()).collect();
        term::out(format_args!("{}: nothing new to print, so no PDF was written", term::inline(&names.join(", "))));
        runs::take_out(&changes);
        return Ok(Vec::new());
    }
    let options = BuildOptions {
        sheet: args.sheet.options(&projects[0], report),
        draft: args.draft,
        fill_blanks: args.fill.is_some(),
        low_ink: args.low_ink,
    };
    let printout = print::build(&decks, &options, report)?;
    let cuts = if args.cut_paths { printout.cut_paths() } else { Vec::new() };
    let path = args.output.path(&projects[0].deck.id);
    let outputs = args::outputs(projects, &args.cards.decklist);
    let mut advice = vec![summary::deliver(&printout, &cuts, &path, &outputs, report)?];
    if args.changed {
        runs::take_out(&changes);
        advice.push("Once they are printed, run `coverstock printed` again.".to_owned());
    }
    discard(printout);
    Ok(advice)
}

/// The cards to print from one deck. With `--changed`, how they differ from the record is added to `changes`.
fn choose<'a>(
    args: &Args,
    project: &'a Project,
    changes: &mut Vec<CardChange>,
    report: &mut Report,
) -> Outcome<Chosen<'a>> {
    let selection = args.cards.selection(project, report)?;
    let wanted = print::wanted(project, &selection, args.changed, report)?;
    changes.extend(wanted.changes);
    Ok(Chosen { project, cards: wanted.cards })
}

/// Refuses flags that make no sense for several decks.
fn check_usage(args: &Args, projects: &[Project]) -> Result<()> {
    let misuse = |message: String, way_out: &str| Err(Diagnostic::error(Code::Usage, message).hint(way_out));
    if projects.len() > 1 && !args.cards.only.is_empty() {
        return misuse("--only needs one deck".into(), "name the deck that has the card");
    }
    if projects.len() > 1 && !args.cards.decklist.is_empty() {
        return misuse("--decklist needs one deck".into(), "name the deck that the list is for");
    }
    let mut ids = IndexSet::new();
    for Project { deck, .. } in projects {
        if !ids.insert(deck.id.to_ascii_lowercase()) && args.output.output.is_none() {
            let message = format!("two decks would both be written to {}", args.output.path(&deck.id).display());
            return misuse(message, "build them one at a time with -o, or together into one PDF with -o");
        }
    }
    Ok(())
}
