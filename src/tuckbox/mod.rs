//! `box`: a tuck box for a deck or a decklist.

mod covers;
pub mod plan;

use std::ops::RangeInclusive;

use crate::deck::{Card, Copies};

use crate::diag::{self, Code, Diagnostic, Hint, Outcome, Report};
use crate::geom::{Length, PAPER_SIZES, Size};
use crate::output::pdf::{Document, Page};
use crate::print::{self, Selection, SheetOptions};
use crate::project::{Drawing, Project};
use crate::rulebook;
use crate::sheet::{Setup, upright};
use crate::theme::DeckLook;
use covers::CoverPainter;
pub use covers::missing as missing_covers;
use plan::{Artwork, BoxPlan, MOST_BOXES};

/// The thicknesses that one card can be given.
const THICKNESSES: RangeInclusive<Length> = Length::mm(0.05)..=Length::mm(10.0);
/// What a sleeve adds to a card's width and height.
const SLEEVE: Size = Size::mm(3.5, 4.0);

/// What the cards are made of.
#[derive(Clone, Copy, Debug)]
pub struct Stock {
    pub thickness: Length,
    pub is_sleeved: bool,
}

impl Stock {
    const CARD: Self = Self { thickness: Length::mm(0.33), is_sleeved: false };

    /// Reads `card`, `paper`, `sleeved` or one card's thickness.
    pub fn named(text: &str) -> Result<Self, String> {
        let plain = |thickness: Length| Self { thickness, is_sleeved: false };
        match text.trim().to_lowercase().as_str() {
            "card" => Ok(Self::CARD),
            "paper" => Ok(plain(Length::mm(0.12))),
            "sleeved" => Ok(Self { thickness: Length::mm(0.55), is_sleeved: true }),
            other => match other.parse() {
                Ok(thickness) if THICKNESSES.contains(&thickness) => Ok(plain(thickness)),
                _ => Err("write card, paper, sleeved, or one card's thickness from 0.05mm to 10mm".to_owned()),
            },
        }
    }
}

#[derive(Clone, Default)]
pub struct BoxOptions {
    /// Its paper and margin are used.
    pub sheet: SheetOptions,
    pub selection: Selection,
    /// How many cards it holds, in place of their own number.
    pub count: Option<u32>,
    pub stock: Option<Stock>,
    /// The measured height of all the cards, in place of the count times the stock.
    pub stack: Option<Length>,
    /// The paths, from the deck's folder, of pictures or templates for its front and its back.
    pub cover: Option<String>,
    pub back_cover: Option<String>,
    pub draft: bool,
}

impl BoxOptions {
    pub fn stack_height(text: &str) -> Result<Length, String> {
        let height: Length = text.parse()?;
        if height > Length::ZERO { Ok(height) } else { Err("a stack's height is above 0".to_owned()) }
    }
}

pub struct TuckBox {
    pub document: Document,
    pub plan: BoxPlan,
    pub count: usize,
}

/// The pages of a box, or of several if the stack is too deep for the paper.
pub fn make(project: &Project, options: &BoxOptions, report: &mut Report) -> Outcome<TuckBox> {
    report.clean(|report| {
        let deck = &project.deck;
        let settled = options.sheet.for_deck(project, report);
        let boxed = boxed(project, &options.selection, report)?;
        let cards: Vec<&Card> = boxed.iter().map(|copies| &deck.cards[copies.card]).collect();
        let count = options.count.map_or_else(|| Copies::total(&boxed), |count| count as usize);

        let painter = project.painter(Drawing { draft: options.draft, max_dpi: settled.max_dpi }, report);
        let stock = options.stock.unwrap_or(Stock::CARD);
        let measurer = project.painter(Drawing::default(), &mut Report::default()).trusting_pictures_of(deck);
        let card = largest(cards.iter().map(|card| project.size_of(&measurer, card)), stock);
        let stack = options.stack.unwrap_or(stock.thickness * count as f64);
        let plan = report.require(plan(card, count, stack, &settled.setup))?;

        // A box needs no rules, and their faults are for `rules` to give.
        let blurb = rulebook::read_words(project, &mut Report::default()).ok().and_then(|book| book.blurb());
        let blurb = blurb.as_ref().map(|blurb| blurb.text.as_str());
        let covers = CoverPainter { project, painter: &painter, inside: plan.inside, blurb, count };
        let mut front = covers.paint(options.cover.as_deref(), deck.covers.front.as_ref(), report);
        let back = covers.paint(options.back_cover.as_deref(), deck.covers.back.as_ref(), report);
        let mut look = DeckLook::of(&painter, &cards, report);
        match &front {
            Some(own) => look.theme = look.theme.matching(&own.sample),
            None if deck.outline_of(cards[0]).is_rectangle() => front = covers::from_back(&look, &deck.name, card),
            None => {}
        }
        let artwork = Artwork { fonts: painter.fonts(), theme: &look.theme, title: &deck.name, blurb, front, back };
        let pages = plan.pages(&artwork, count).into_iter().map(|frame| Page { size: plan.page, frame, trim: None });
        let mut document = Document::new(format!("{} box", deck.name), pages.collect(), None);
        settled.finish.apply(&mut document, project, report);
        Ok(TuckBox { document, plan, count })
    })
}

fn boxed(project: &Project, selection: &Selection, report: &mut Report) -> Outcome<Vec<Copies>> {
    let cards = print::chosen(project, selection, report)?;
    if cards.is_empty() {
        let problem = Diagnostic::error(Code::NoCards, format!("{} has no cards to box", project.deck.name));
        return Err(report.fail(problem.hint("add a card, or raise a `count` above 0")));
    }
    Ok(cards)
}

/// The upright size that takes any of `sizes`.
fn largest(sizes: impl Iterator<Item = Size>, stock: Stock) -> Size {
    let sleeve = if stock.is_sleeved { SLEEVE } else { Size::default() };
    let mut most = Size::default();
    for size in sizes.map(upright) {
        most.width = most.width.max(size.width + sleeve.width);
        most.height = most.height.max(size.height + sleeve.height);
    }
    most
}

fn plan(card: Size, count: usize, stack: Length, setup: &Setup) -> diag::Result<BoxPlan> {
    let on = |paper: Size| BoxPlan::new(card, count, stack, paper, setup.margin);
    if let Some(plan) = on(setup.paper) {
        return Ok(plan);
    }
    let paper = setup.paper.describe(&PAPER_SIZES);
    let fits_when_empty = BoxPlan::new(card, 1, Length::ZERO, setup.paper, setup.margin).is_some();
    let problem = if fits_when_empty {
        Diagnostic::limit(format!("a stack of {stack} needs more than the limit of {MOST_BOXES} boxes from {paper}"))
    } else {
        let message = format!("a box for cards of {card} does not fit on {paper}, even in two parts");
        Diagnostic::error(Code::BoxTooLarge, message)
    };
    let larger = PAPER_SIZES.iter().find(|(_, paper)| on(*paper).is_some()).map(|(name, _)| *name);
    Err(problem.hint(Hint::PaperForBox(larger)))
}
