//! `check`, for a deck itself: what would misprint, what is untranslated, and whether its own cards are legal.

use crate::deck::Deck;
use crate::deck::format::Format;
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result};
use crate::project::Project;
use crate::{decklists, legality, print, tuckbox};

/// Checks the deck, holding its own cards to `format`, or else to those in `legal_in`. Gives the formats' names.
/// What is wrong with the deck is in `report`; this fails only if the check could not be made.
pub fn deck(project: &Project, format: Option<&str>, report: &mut Report) -> Outcome<Vec<String>> {
    let deck = &project.deck;
    if is_a_decklist(deck) {
        let problem = Diagnostic::error(Code::Usage, format!("`{}` is a decklist, not a deck", deck.file));
        return Err(report.fail(problem.hint(Hint::CheckAsDecklist(deck.file.to_string()))));
    }
    let formats = report.require(own_formats(deck, format))?;
    print::preflight(project, report);
    report.extend(tuckbox::missing_covers(project));
    report.extend(deck.untranslated.iter().cloned());
    for format in &formats {
        for mut problem in legality::check_own_cards(deck, format).problems {
            problem.message = format!("{} ({} in format {})", problem.message, deck.id, format.name);
            report.push(problem);
        }
    }
    Ok(formats.into_iter().map(|format| format.name.clone()).collect())
}

/// The format that was asked for, or else those that the deck claims to be legal in.
pub fn own_formats<'a>(deck: &'a Deck, asked: Option<&str>) -> Result<Vec<&'a Format>> {
    match asked {
        Some(name) => Ok(vec![decklists::format_named(deck, name)?]),
        None => deck.legal_in.iter().map(|name| decklists::format_named(deck, &name.text)).collect(),
    }
}

/// Whether this is a text file of lines such as `3 Name`, which was read as a spreadsheet.
fn is_a_decklist(deck: &Deck) -> bool {
    let starts_with_a_count = |text: &str| {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < text.len() && rest.trim_start_matches(['x', 'X']).starts_with(' ')
    };
    let counted_lines = || deck.cards.iter().filter(|card| starts_with_a_count(card.span.text())).count();
    deck.file.extension() == "txt"
        && deck.cards.iter().all(|card| card.name().is_empty())
        && counted_lines() * 2 > deck.cards.len()
}
