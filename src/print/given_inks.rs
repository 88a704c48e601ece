//! The colours whose inks a deck gives. Drawing keeps only how they look, so they are found again where they were written.

use rustc_hash::FxHashMap;

use crate::colour::{self, Given, Inks};
use crate::diag::{Code, Diagnostic, Report};
use crate::expr::Value;
use crate::files::Loc;
use crate::frame::Colour;
use crate::project::Project;

pub fn given_inks(projects: &[&Project], report: &mut Report) -> FxHashMap<Colour, Inks> {
    let mut found = Vec::new();
    for Project { deck, files, .. } in projects {
        for file in files.opened().into_iter().map(Loc::disk).filter(|file| file.extension() == "svg") {
            // It has been read once, and any fault in it reported.
            let Ok(source) = files.text(&file) else { continue };
            let text = without_comments(&source.text);
            found.extend(colour::given_in(&text));
            if let Some(place) = colour::unreadable_in(&text) {
                let message = "these inks are put together by an expression, so the press gets only how they look";
                let problem = Diagnostic::warning(Code::GivenInks, message).at(&source.span(place));
                report.push(problem.hint("write the whole `device-cmyk(…)` in the template, a card's value or a var"));
            }
        }
        for (_, value) in deck.cards.iter().flat_map(|card| card.values.iter()).chain(deck.vars.iter()) {
            match value {
                Value::Text(text) => found.extend(colour::given_in(text)),
                Value::List(_) | Value::Map(_) => found.extend(colour::given_in(&value.to_json().to_string())),
                _ => {}
            }
        }
        let properties = deck.styles.values().flat_map(|style| style.properties.values());
        found.extend(properties.flat_map(|property| colour::given_in(&property.text)));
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

/// An SVG's text with spaces for its comments, so that all else keeps its place.
fn without_comments(svg: &str) -> String {
    let mut text = svg.to_owned();
    let mut done = 0;
    while let Some(start) = svg[done..].find("<!--").map(|at| done + at) {
        done = svg[start..].find("-->").map_or(svg.len(), |at| start + at);
        text.replace_range(start..done, &" ".repeat(done - start));
    }
    text
}
