//! What a build says when it is done: how much paper it needs, and how to set the printer.

use std::path::Path;

use crate::cli::term;
use crate::diag::{Report, counted};
use crate::geom::{CARD_SIZES, PAPER_SIZES};
use crate::project::print::Printout;
use crate::sheet::{Duplex, Flip, Layout};

/// Writes a printout and says what it is. Gives the advice on printing it.
pub fn deliver(printout: &Printout, path: &Path, report: &mut Report) -> Option<String> {
    let paths = report.take(printout.write(path))?;
    let names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    let sizes: indexmap::IndexSet<String> =
        printout.sheets.iter().map(|sheet| printout.pieces[sheet.fronts[0].piece].size.describe(&CARD_SIZES)).collect();
    let cards = format!("{}, {}", counted(printout.pieces.len(), "card"), Vec::from_iter(sizes).join(" and "));
    let pages = counted(printout.documents.iter().map(|document| document.pages.len()).sum(), "page");
    let paper = match printout.setup.layout {
        Layout::Grid => format!(
            " on {} of {}",
            counted(printout.sheets.len(), "sheet"),
            printout.setup.paper.describe(&PAPER_SIZES)
        ),
        Layout::Single => String::new(),
    };
    let line = format!("{}: {cards}; {pages}{paper}", names.join(" and "));
    if path.starts_with("/dev") {
        term::note(line)
    } else {
        term::out(line)
    }
    Some(advice(printout, &names))
}

fn advice(printout: &Printout, names: &[String]) -> String {
    const TRUE_SIZE: &str = "at actual size (100%, not \"fit to page\")";
    let setup = &printout.setup;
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
        Duplex::Manual => format!(
            "1. Print {} {TRUE_SIZE}, one-sided.\n\
             2. Keep the stack in order, and put it back in the tray to print on the blank side, turned over on its {edge} edge.\n\
             3. Print {} the same way. It starts with the back of the {} sheet.\n\
             Try two sheets first: --flip mends backs that are upside down, and --back-order mends backs on the wrong sheet.",
            names[0],
            names[1],
            if setup.reverse_backs { "last" } else { "first" },
        ),
    }
}
