//! `rules`: a deck's `rules.md`, on paper or on cards.

pub mod book;
mod read;

use crate::deck::Card;
use crate::diag::{Outcome, Report};
use crate::face::{Face, Faces};
use crate::frame::{Art, Frame};
use crate::geom::{Outline, Size};
use crate::output::pdf::{Document, Page};
use crate::print::{Entry, Job, Printout, SheetOptions};
use crate::project::{Drawing, Project};
use crate::sheet::{Duplex, Flip, Setup, upright};
use crate::theme::DeckLook;
use book::{Format, Rulebook};
pub use read::{file_of, place_of, read};

#[derive(Clone, Debug, Default)]
pub struct RulesOptions {
    pub sheet: SheetOptions,
    /// Makes the pages the size of the deck's cards.
    pub as_cards: bool,
    pub draft: bool,
}

pub enum Rules {
    Sheet(Document),
    /// Laid out as `build` lays out cards.
    Cards(Box<Printout>),
}

/// Sets the deck's `rules.md`.
pub fn set(project: &Project, options: &RulesOptions, report: &mut Report) -> Outcome<Rules> {
    report.clean(|report| {
        let deck = &project.deck;
        let mut book = read(project, report)?;
        let settled = options.sheet.for_deck(project, report);
        let setup = settled.setup;
        let painter = project.painter(Drawing { draft: options.draft, max_dpi: settled.max_dpi }, report);
        let cards: Vec<&Card> = deck.cards.iter().collect();
        let theme = DeckLook::of(&painter, &cards, report).theme;
        book.place_icons(&theme, &|token, colour, report| painter.icon(token, colour, report), report);
        let title = format!("{} rules", deck.name);
        if !options.as_cards {
            let size = upright(setup.paper);
            let pages = book::pages(&book, &theme, painter.fonts(), Format::Sheet(size, setup.margin), report)?;
            let mut document = document(title, pages, size, &setup);
            settled.finish.apply(&mut document, project, report);
            return Ok(Rules::Sheet(document));
        }
        let size = upright(match (cards.first(), &deck.look.size) {
            (Some(card), _) => project.size_of(&painter, card),
            (None, Some((size, _))) => *size,
            (None, None) => Size::POKER,
        });
        let pages = book::pages(&book, &theme, painter.fonts(), Format::Card(size), report)?;
        let job = Job { title, entries: cards_of(&book, &pages, size, &setup) };
        Ok(Rules::Cards(Box::new(job.print(&settled, &[project], painter.fonts(), report)?)))
    })
}

/// Upright pages turn like a book's, whichever way the printer is set for cards.
fn document(title: String, pages: Vec<Frame>, size: Size, setup: &Setup) -> Document {
    let is_two_sided = pages.len() > 1 && matches!(setup.duplex, Duplex::LongEdge | Duplex::ShortEdge);
    let pages = pages.into_iter().map(|frame| Page { size, frame, trim: None }).collect();
    Document::new(title, pages, is_two_sided.then_some(Flip::LongEdge))
}

/// Two pages to a card, or one if only fronts are printed.
fn cards_of(book: &Rulebook, pages: &[Frame], size: Size, setup: &Setup) -> Vec<Entry> {
    let face = |page: &Frame| Face { art: Art::new(page.clone()), size, outline: Outline::Card };
    let card = |sides: &[Frame]| Entry {
        faces: Faces { front: face(&sides[0]), back: sides.get(1).map(face) },
        copies: 1,
        label: book.title.clone(),
        span: book.start.clone(),
        source: book.start.clone(),
    };
    let pages_to_a_card = if setup.duplex == Duplex::None { 1 } else { 2 };
    pages.chunks(pages_to_a_card).map(card).collect()
}
