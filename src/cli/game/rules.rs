//! `rules`

use std::path::Path;

use crate::cli::args::{self, DeckArgs};
use crate::cli::print::sheet_args::{OutputArgs, SheetArgs};
use crate::cli::print::{finish_args, summary};
use crate::cli::term;
use crate::diag::{Outcome, Report, counted};
use crate::geom::PAPER_SIZES;
use crate::print::Printout;
use crate::project::Project;
use crate::rulebook::{self, Rules, RulesOptions};

const FOLDING: &str =
    "Stack them in order with page 1 underneath, facing down. Fold the stack in half, and staple it on the fold.";

/// Print a deck's rules.md, as sheets, a booklet, or cards that go in the box
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    /// Make pages the size of the deck's cards
    #[arg(long)]
    cards: bool,
    /// Put the pages in the order for folding into a booklet, of half the paper's size or with --cards a card's
    #[arg(long)]
    booklet: bool,
    /// Print in spite of faults in the cards that it shows
    #[arg(long)]
    draft: bool,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    sheet: SheetArgs,
}

pub fn run(args: &Args, report: &mut Report) -> Outcome<()> {
    let project = args.deck.project(report)?;
    let options = RulesOptions {
        sheet: args.sheet.options(&project, report),
        as_cards: args.cards,
        as_booklet: args.booklet,
        draft: args.draft,
    };
    let path = |name: &str| args.output.path(&format!("{}-{name}", project.deck.id));
    match rulebook::set(&project, &options, report)? {
        Rules::Sheet(document) => super::deliver(&project, &document, &path("rules"), "the rules", report),
        Rules::Cards(printout) => {
            let outputs = args::outputs(std::slice::from_ref(&project), &[]);
            let name = if args.booklet { "rules-cards-booklet" } else { "rules-cards" };
            term::note(summary::deliver(&printout, &[], &path(name), &outputs, report)?);
            if args.booklet {
                term::note(format!("Cut the pieces out. {FOLDING}"));
            }
            Ok(())
        }
        Rules::Booklet(printout) => deliver_booklet(&project, &printout, &path("rules-booklet"), report),
    }
}

fn deliver_booklet(project: &Project, printout: &Printout, path: &Path, report: &mut Report) -> Outcome<()> {
    let files = printout.pdfs(path);
    report.require(args::outputs(std::slice::from_ref(project), &[]).write(&files))?;
    term::flush(report);
    let names = summary::names_of(&files);
    let sides: usize = printout.documents.iter().map(|document| document.pages.len()).sum();
    let sheets = counted(sides / 2, "sheet");
    let paper = printout.setup.paper.describe(&PAPER_SIZES);
    summary::announce(path, format!("{}: the rules as a booklet; {sheets} of {paper}", names.join(" and ")));
    term::note(format!("{}\n{FOLDING}", summary::advice(&printout.setup, &names)));
    for (file, document) in files.iter().zip(&printout.documents) {
        for note in finish_args::notes(&**project.host(), &file.path, document) {
            term::note(note);
        }
    }
    Ok(())
}
