//! The colours whose inks a deck gives. Drawing keeps only how they look, so they are found again where they were written.

use rustc_hash::FxHashMap;

use crate::colour::{self, Given, Inks};
use crate::diag::{Code, Diagnostic, Report};
use crate::files::Loc;
use crate::frame::Colour;
use crate::project::Project;

/// The endings of the files that may hold a colour, other than tables of cards.
const ENDINGS: [&str; 3] = ["svg", "yaml", "yml"];

pub fn given_inks(projects: &[&Project], report: &mut Report) -> FxHashMap<Colour, Inks> {
    let mut found = Vec::new();
    for Project { deck, files, .. } in projects {
        for file in files.opened().into_iter().map(Loc::disk).filter(|file| ENDINGS.contains(&&*file.extension())) {
            // It has been read once, and any fault in it reported.
            if let Ok(source) = files.text(&file) {
                found.extend(colour::given_in(&source.text));
            }
        }
        let values = deck.cards.iter().flat_map(|card| card.values.iter()).chain(deck.vars.iter());
        found.extend(values.filter_map(|(_, value)| value.as_str()).flat_map(colour::given_in));
    }
    let mut given = FxHashMap::default();
    for Given { colour, inks } in found {
        let first = *given.entry(colour).or_insert(inks);
        if first != inks {
            let message = format!("{first} and {inks} are both given for {colour}, which prints with the first");
            report.push(
                Diagnostic::warning(Code::GivenInks, message).hint("use one of them, or make them look different"),
            );
        }
    }
    given
}
