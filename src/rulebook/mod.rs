//! `rules`: a deck's `rules.md`, on paper or on cards, loose or as a booklet.

pub mod book;
mod booklet;
mod cards;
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
use book::{Binding, Format, Rulebook};
pub use read::{FILE, file_of, place_of, read, read_words};

#[derive(Clone, Debug, Default)]
pub struct RulesOptions {
    pub sheet: SheetOptions,
    /// Makes the pages the size of the deck's cards.
    pub as_cards: bool,
    /// Puts the pages two to a side, in the order for folding.
    pub as_booklet: bool,
    pub draft: bool,
}

pub enum Rules {
    Sheet(Document),
    /// Laid out as `build` lays out cards.
    Cards(Box<Printout>),
    /// Whole sheets to fold.
    Booklet(Box<Printout>),
}

/// Sets the deck's `rules.md`.
pub fn set(project: &Project, options: &RulesOptions, report: &mut Report) -> Outcome<Rules> {
    report.clean(|report| {
        let deck = &project.deck;
        let mut settled = options.sheet.for_deck(project, report);
        let binding = if options.as_booklet { Binding::Folded } else { Binding::Loose };
        if options.as_booklet {
            settled.setup.duplex = report.require(booklet::duplex(&options.sheet, &settled.setup))?;
        }
        let setup = settled.setup;
        let painter = project.painter(Drawing { draft: options.draft, max_dpi: settled.max_dpi }, report);
        let mut book = read(project, &painter, report)?;
        let cards: Vec<&Card> = deck.cards.iter().collect();
        let theme = DeckLook::of(&painter, &cards, report).theme;
        book.place_icons(&theme, &|token, colour, report| painter.icon(token, colour, report), report);
        let title = format!("{} rules", deck.name);
        let pages_in =
            |format, report: &mut Report| book::pages(&book, &theme, painter.fonts(), format, binding, report);
        if options.as_booklet && !options.as_cards {
            let page = booklet::half_of(setup.paper);
            let spreads = booklet::spreads(pages_in(Format::Sheet(page, setup.margin), report)?, page);
            let mut printout = booklet::on_paper(&title, spreads, booklet::two_across(page), setup);
            for document in &mut printout.documents {
                settled.finish.apply(document, project, report);
            }
            return Ok(Rules::Booklet(Box::new(printout)));
        }
        if !options.as_cards {
            let size = upright(setup.paper);
            let pages = pages_in(Format::Sheet(size, setup.margin), report)?;
            let mut document = document(title, pages, size, &setup);
            settled.finish.apply(&mut document, project, report);
            return Ok(Rules::Sheet(document));
        }
        let size = upright(match (cards.first(), &deck.look.size) {
            (Some(card), _) => project.size_of(&painter, card),
            (None, Some((size, _))) => *size,
            (None, None) => Size::POKER,
        });
        let pages = pages_in(Format::Card(size), report)?;
        let entries = match binding {
            Binding::Loose => cards_of(&book, &pages, size, &setup),
            Binding::Folded => cards_of(&book, &sides_to_fold(pages, size), booklet::two_across(size), &setup),
        };
        let job = Job { title, entries };
        Ok(Rules::Cards(Box::new(job.print(&settled, &[project], painter.fonts(), report)?)))
    })
}

/// Upright pages turn like a book's, whichever way the printer is set for cards.
fn document(title: String, pages: Vec<Frame>, size: Size, setup: &Setup) -> Document {
    let is_two_sided = pages.len() > 1 && matches!(setup.duplex, Duplex::LongEdge | Duplex::ShortEdge);
    let pages = pages.into_iter().map(|frame| Page { size, frame, trim: None }).collect();
    Document::new(title, pages, is_two_sided.then_some(Flip::LongEdge))
}

/// The outside and then the inside of each spread of a booklet that is cut out.
fn sides_to_fold(pages: Vec<Frame>, page: Size) -> Vec<Frame> {
    let mut sides = Vec::new();
    for mut spread in booklet::spreads(pages, page) {
        spread.inside.append(booklet::fold_marks(page));
        sides.extend([spread.outside, spread.inside]);
    }
    sides
}

/// Two pages to a card, or one if only fronts are printed.
fn cards_of(book: &Rulebook, pages: &[Frame], size: Size, setup: &Setup) -> Vec<Entry> {
    let face = |page: &Frame| Face { art: Art::new(page.clone()), size, outline: Outline::Card };
    let card = |sides: &[Frame]| Entry {
        faces: Faces { front: face(&sides[0]), back: sides.get(1).map(face) },
        copies: 1,
        label: book.title(),
        span: book.start.clone(),
        source: book.start.clone(),
    };
    let pages_to_a_card = if setup.duplex == Duplex::None { 1 } else { 2 };
    pages.chunks(pages_to_a_card).map(card).collect()
}
