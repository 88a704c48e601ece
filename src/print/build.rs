//! `build` and its dry run: decks to a printout.

use rayon::prelude::*;

use super::SheetOptions;
use super::compose::{Entry, Job, Printout};
use super::low_ink::LowInk;
use crate::deck::{Card, Copies, Deck};
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::face::{Face, Painter};
use crate::geom::{HEX_RATIO, Size};
use crate::memo::Memo;
use crate::project::{Drawing, Project};
use crate::sheet::Setup;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    pub sheet: SheetOptions,
    pub draft: bool,
    /// Puts blank cards in the last sheet's empty places.
    pub fill_blanks: bool,
    /// Redraws the cards in black and grey lines.
    pub low_ink: bool,
}

/// The cards to print from one deck.
pub struct Chosen<'a> {
    pub project: &'a Project,
    pub cards: Vec<Copies>,
}

/// Draws every face and lays out the sheets, reporting what would misprint.
pub fn preflight(project: &Project, report: &mut Report) {
    preflight_trusting(project, None, report);
}

/// As [`preflight`], but the pictures that the cards of `trusted` name are taken to be whole.
pub fn preflight_trusting(project: &Project, trusted: Option<&Deck>, report: &mut Report) {
    let settled = SheetOptions::default().for_deck(project, report);
    let mut painter = project.painter(Drawing { draft: false, max_dpi: settled.max_dpi }, report);
    if let Some(deck) = trusted {
        painter = painter.trusting_pictures_of(deck);
    }
    // A card with no copies may still be asked for by a decklist.
    let one_of_each: Vec<Copies> = (0..project.deck.cards.len()).map(|card| Copies { card, count: 1 }).collect();
    let job = Job { title: String::new(), entries: entries(project, &painter, &one_of_each, report) };
    // Only the problems are wanted, and they are in the report.
    let _ = job.sheets(&settled.setup, report);
    // This may have to look at pictures, and finds nothing that would refuse an edit.
    if trusted.is_none() {
        job.check_for_press(&settled.finish, &[project], report);
    }
}

/// Lays out the cards of several decks together, as the first one's `print` says.
pub fn build(decks: &[Chosen<'_>], options: &BuildOptions, report: &mut Report) -> Outcome<Printout> {
    let Some(first) = decks.first() else {
        return Err(report.fail(Diagnostic::error(Code::MissingDeck, "there is no deck to print")));
    };
    report.clean(|report| {
        let settled = options.sheet.for_deck(first.project, report);
        let drawing = Drawing { draft: options.draft, max_dpi: settled.max_dpi };
        let painters: Vec<Painter> =
            decks.iter().map(|deck| deck.project.painter(drawing, report).drawing_for(settled.destination())).collect();
        let names: Vec<&str> = decks.iter().map(|deck| deck.project.deck.name.as_str()).collect();
        let mut job = Job { title: names.join(", "), entries: Vec::new() };
        for (deck, painter) in decks.iter().zip(&painters) {
            job.entries.extend(entries(deck.project, painter, &deck.cards, report));
        }
        if options.fill_blanks {
            let last = decks.len() - 1;
            fill_with_blanks(&mut job, decks[last].project, &painters[last], &settled.setup, report)?;
        }
        if options.low_ink {
            save_ink(&mut job);
        }
        let projects: Vec<&Project> = decks.iter().map(|deck| deck.project).collect();
        job.print(&settled, &projects, painters[0].fonts(), report)
    })
}

fn entries(project: &Project, painter: &Painter, chosen: &[Copies], report: &mut Report) -> Vec<Entry> {
    let deck = &project.deck;
    let cards: Vec<&Card> = chosen.iter().map(|copies| &deck.cards[copies.card]).collect();
    let mut entries = Vec::with_capacity(cards.len());
    let mut numbered = 0;
    for (faces, copies) in painter.paint_all(&cards, report).into_iter().zip(chosen) {
        let card = &deck.cards[copies.card];
        if painter.numbers_copies(card) {
            for faces in painter.paint_copies(card, copies.count, &mut numbered, report) {
                entries.push(Entry::of_card(deck, card, faces, 1));
            }
        } else {
            entries.push(Entry::of_card(deck, card, faces, copies.count));
        }
    }
    entries
}

/// Adds the most blanks that need no further sheet.
fn fill_with_blanks(
    job: &mut Job,
    project: &Project,
    painter: &Painter,
    setup: &Setup,
    report: &mut Report,
) -> Outcome<()> {
    let blank = project.deck.blank_card(0);
    let entry = Entry::of_card(&project.deck, &blank, painter.paint_blank(&blank, report), 0);
    let sheets = job.sheets(setup, report)?.len();
    let area = |size: Size| size.width.to_pt() * size.height.to_pt();
    // The boxes round staggered pieces overlap.
    let most_on_a_sheet = (area(setup.paper) / area(entry.faces.front.cut().size()) / HEX_RATIO.powi(2)) as u32;
    let blanks = job.entries.len();
    job.entries.push(entry);

    let mut fit = 0;
    let mut too_many = most_on_a_sheet + 1;
    while too_many - fit > 1 {
        let tried = u32::midpoint(fit, too_many);
        job.entries[blanks].copies = tried;
        if job.sheets(setup, &mut Report::default()).is_ok_and(|with_blanks| with_blanks.len() <= sheets) {
            fit = tried;
        } else {
            too_many = tried;
        }
    }
    job.entries[blanks].copies = fit;
    Ok(())
}

fn save_ink(job: &mut Job) {
    let low_ink = LowInk::default();
    let redrawn = Memo::default();
    let redraw = |face: &mut Face| face.art = redrawn.get(&face.art.id, || low_ink.redraw(&face.art.frame, face.size));
    job.entries.par_iter_mut().for_each(|entry| {
        redraw(&mut entry.faces.front);
        if let Some(back) = &mut entry.faces.back {
            redraw(back);
        }
    });
}
