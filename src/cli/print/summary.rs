//! Writes what a command has laid out, and says how much paper it needs and how to set the printer.

use std::path::Path;

use indexmap::IndexMap;

use super::finish_args;
use crate::cli::term;
use crate::diag::{Outcome, Report, counted};
use crate::files::{Output, Outputs};
use crate::geom::{CARD_SIZES, PAPER_SIZES, Size};
use crate::print::{CutPaths, Printout};
use crate::sheet::{Duplex, Flip, Layout, Setup, Sheet, register, upright};

const TRUE_SIZE: &str = "at actual size (100%, not \"fit to page\")";
/// More sizes of card than this are counted and not named.
const NAMED_SIZES: usize = 3;

/// Writes a printout, with any cut paths beside it, and says what it is. Gives the advice on printing it.
pub fn deliver(
    printout: &Printout,
    cuts: &[CutPaths],
    path: &Path,
    outputs: &Outputs,
    report: &mut Report,
) -> Outcome<String> {
    let mut files = printout.pdfs(path);
    let names = names_of(&files);
    files.extend(cuts.iter().map(|cut| cut.output(path)));
    report.require(outputs.write(&files))?;

    announce(path, format!("{}: {}", names.join(" and "), contents(printout)));
    for (cut, file) in cuts.iter().zip(&files[names.len()..]) {
        let which = match cut.sheets.len() {
            1 => format!("sheet {}", cut.sheets.end),
            _ => format!("sheets {} to {}", cut.sheets.start + 1, cut.sheets.end),
        };
        announce(path, format!("{}: cut paths for {which}, front side up", file.path.display()));
    }
    if cuts.is_empty() {
        for stale in CutPaths::left_behind(printout, path, &**outputs.host()) {
            let file = stale.display();
            term::note(format!(
                "{file} was made for an earlier build, and may not fit this one. --cut-paths replaces it."
            ));
        }
    } else {
        for stale in CutPaths::remove_stale(cuts, path, outputs) {
            announce(path, format!("{}: removed, as it was for an earlier build", stale.display()));
        }
    }
    let mut advice = advice(&printout.setup, &names);
    if printout.sheets.iter().any(Sheet::is_shared) && !printout.setup.register {
        advice += "\nWhere sizes share a sheet, cut the groups apart first.";
    }
    if printout.sheets.iter().any(|sheet| sheet.tile.is_some()) {
        advice += "\nTo join a large piece, start from part A1. Trim each part's top and left strips, and glue it over \
                   the strips of the parts before it.";
    }
    if printout.setup.register && printout.sheets.iter().any(|sheet| sheet.tile.is_none()) {
        advice += &format!("\nFor the cutter, choose {}.", register::settings());
        if cuts.is_empty() {
            advice += " `build --cut-paths` writes the paths for it.";
        }
    }
    for (file, document) in files.iter().zip(&printout.documents) {
        for note in finish_args::notes(&**outputs.host(), &file.path, document) {
            advice += &format!("\n{note}");
        }
    }
    Ok(advice)
}

pub fn names_of(files: &[Output<'_>]) -> Vec<String> {
    files.iter().map(|file| file.path.display().to_string()).collect()
}

/// Such as `45 cards, poker; 10 pages on 5 sheets of Letter`.
fn contents(printout: &Printout) -> String {
    let mut runs: Vec<Size> = printout.pieces.iter().map(|piece| piece.size).collect();
    runs.dedup();
    let mut sizes = IndexMap::new();
    for size in runs {
        sizes.entry(upright(size).to_string()).or_insert_with(|| size.describe(&CARD_SIZES));
    }
    let sizes = if sizes.len() > NAMED_SIZES {
        counted(sizes.len(), "size")
    } else {
        sizes.into_values().collect::<Vec<_>>().join(" and ")
    };
    let pages = printout.documents.iter().map(|document| document.pages.len()).sum();
    let mut line = format!("{}, {sizes}; {}", counted(printout.pieces.len(), "card"), counted(pages, "page"));
    if printout.setup.layout == Layout::Grid {
        let paper = printout.setup.paper.describe(&PAPER_SIZES);
        line += &format!(" on {} of {paper}", counted(printout.sheets.len(), "sheet"));
    }
    line
}

/// Says what was written, where it cannot end up inside a PDF that went to standard output.
pub fn announce(path: &Path, line: String) {
    if path.starts_with("/dev") { term::note(line) } else { term::out(line) }
}

/// How to print the files called `names`.
pub fn advice(setup: &Setup, names: &[String]) -> String {
    let edge = if setup.flip() == Flip::LongEdge { "long" } else { "short" };
    match setup.duplex {
        _ if setup.layout == Layout::Single => {
            format!("Each page is one side of a card, with {} of bleed outside its TrimBox.", setup.bleed())
        }
        Duplex::LongEdge | Duplex::ShortEdge => format!("Print {TRUE_SIZE}, two-sided, flipped on the {edge} edge."),
        Duplex::None => format!("Print {TRUE_SIZE}, one-sided."),
        Duplex::Fold => format!(
            "Print {TRUE_SIZE}, one-sided. Fold each sheet on the dashed line with the cards outside, glue it, then cut."
        ),
        Duplex::Manual => steps_by_hand(setup, &names[0], &names[1]),
    }
}

fn steps_by_hand(setup: &Setup, fronts: &str, backs: &str) -> String {
    let end = if setup.flip() == Flip::LongEdge { "the same end" } else { "the other end" };
    let first_back = if setup.reverse_backs { "last" } else { "first" };
    let mut steps = format!(
        "1. Print {fronts} {TRUE_SIZE}, one-sided.\n\
         2. Without sorting the stack, put it back in the tray to print on the blank side, with {end} going in first.\n\
         3. Print {backs} the same way. It starts with the back of the {first_back} sheet."
    );
    if setup.printer.is_none() {
        steps += "\nTo learn which way and order your printer needs, run `coverstock calibrate --duplex manual`.";
    }
    steps
}
