//! What the Print screen asks for, handed to the verb that makes it: cards, blanks, a box, the rules or a test sheet.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::choice::{Choice, Chosen};
use super::cutting::Cutting;
use super::paper::{Setting, Sheet};
use super::state::Studio;
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::geom::Size;
use crate::limits;
use crate::output::pdf;
use crate::print::{self, BlankOptions, BlankStyle, BuildOptions, Calibration, CutPaths};
use crate::print::{Printout, SheetOptions};
use crate::rulebook::{self, Rules, RulesOptions};
use crate::sheet::{Choice as _, Duplex, Setup};
use crate::tuckbox::{self, BoxOptions, Stock};

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum What {
    #[default]
    #[serde(rename = "")]
    Cards,
    Blanks,
    Box,
    Rules,
    Calibration,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Order {
    what: What,
    #[serde(flatten)]
    sheet: Sheet,
    #[serde(flatten)]
    choice: Choice,
    draft: Setting,

    fill: Setting,
    low_ink: Setting,
    cut_paths: Setting,

    /// A built-in frame for blanks, in place of the deck's own.
    frame: Setting,
    blank_count: Setting,
    start: Setting,
    size: Setting,
    blank_fields: BTreeMap<String, String>,

    stock: Setting,
    box_count: Setting,
    stack: Setting,
    cover: Setting,
    back_cover: Setting,

    as_cards: Setting,
    booklet: Setting,
}

/// What was laid out.
pub struct Laid {
    pub documents: Vec<pdf::Document>,
    pub cuts: Vec<CutPaths>,
    pub setup: Setup,
    pub cards: usize,
    /// Sheets of cards, which a box or a rulebook has none of.
    pub sheets: usize,
    pub cutting: Cutting,
}

impl Laid {
    fn cards(Printout { documents, sheets, pieces, setup }: Printout) -> Self {
        let cutting = Cutting::of(&sheets, &pieces, &setup);
        Self { documents, cuts: Vec::new(), setup, cards: pieces.len(), sheets: sheets.len(), cutting }
    }

    /// Pages that are not sheets of cards, such as a box for so many `cards`.
    fn pages(document: pdf::Document, setup: Setup, cards: usize) -> Self {
        let duplex = if document.flip.is_some() { Duplex::LongEdge } else { Duplex::None };
        Self {
            documents: vec![document],
            cuts: Vec::new(),
            setup: Setup { duplex, ..setup },
            cards,
            sheets: 0,
            cutting: Cutting::default(),
        }
    }
}

impl Order {
    pub fn lay_out(&self, studio: &Studio, report: &mut Report) -> Outcome<Laid> {
        let sheet = self.sheet.options(report)?;
        match self.what {
            What::Cards => self.cards(studio, sheet, report),
            What::Blanks => self.blanks(studio, sheet, report),
            What::Box => self.tuck_box(studio, sheet, report),
            What::Rules => self.rules(studio, sheet, report),
            What::Calibration => Ok(Laid::cards(Calibration::new(&studio.options.host, &sheet, report)?.sheet(report))),
        }
    }

    fn cards(&self, studio: &Studio, sheet: SheetOptions, report: &mut Report) -> Outcome<Laid> {
        let Chosen { project, selection } = self.choice.resolve(studio, report)?;
        let cards = print::wanted(&project, &selection, self.choice.changed, report)?.cards;
        if self.choice.changed && cards.is_empty() {
            return Err(report.fail(Diagnostic::error(Code::NoCards, "no card is new or different")));
        }
        let options = BuildOptions {
            sheet,
            draft: self.draft.is_set(),
            fill_blanks: self.fill.is_set(),
            low_ink: self.low_ink.is_set(),
        };
        let printout = print::build(&[print::Chosen { project: &project, cards }], &options, report)?;
        let cuts = if self.cut_paths.is_set() { printout.cut_paths() } else { Vec::new() };
        Ok(Laid { cuts, ..Laid::cards(printout) })
    }

    fn blanks(&self, studio: &Studio, sheet: SheetOptions, report: &mut Report) -> Outcome<Laid> {
        let mut options = BlankOptions {
            sheet,
            count: self.blank_count.whole_number("how many", 1..=limits::COPIES, report),
            start: self.start.whole_number("number them from", 1..=u32::MAX, report).map(|start| start as usize),
            fields: Vec::new(),
        };
        let project = match self.frame.read("frame", BlankStyle::named, report) {
            Some(style) => {
                let size = self.size.read("card size", Size::card, report).unwrap_or(Size::POKER);
                print::blank_deck(&studio.options.host, style, size, std::iter::empty(), report)?
            }
            None => {
                let project = self.choice.project(studio, report)?;
                // The page remembers a choice for a field that the deck may have lost since.
                let is_wanted =
                    |(name, text): &(String, String)| !text.is_empty() && project.deck.keys.contains(&**name);
                options.fields = self.blank_fields.clone().into_iter().filter(is_wanted).collect();
                project
            }
        };
        print::blanks(&project, &options, report).map(Laid::cards)
    }

    fn tuck_box(&self, studio: &Studio, sheet: SheetOptions, report: &mut Report) -> Outcome<Laid> {
        let Chosen { project, selection } = self.choice.resolve(studio, report)?;
        let setup = sheet.for_deck(&project, report).setup;
        let options = BoxOptions {
            sheet,
            selection,
            count: self.box_count.whole_number("cards it holds", 1..=limits::TOTAL_COPIES as u32, report),
            stock: self.stock.read("made of", Stock::named, report),
            stack: self.stack.read("measured stack", BoxOptions::stack_height, report),
            cover: self.cover.read("front of the box", |path| Ok(path.to_owned()), report),
            back_cover: self.back_cover.read("back of the box", |path| Ok(path.to_owned()), report),
            draft: self.draft.is_set(),
        };
        let made = tuckbox::make(&project, &options, report)?;
        Ok(Laid::pages(made.document, setup, made.count))
    }

    fn rules(&self, studio: &Studio, sheet: SheetOptions, report: &mut Report) -> Outcome<Laid> {
        let project = self.choice.project(studio, report)?;
        let setup = sheet.for_deck(&project, report).setup;
        let options = RulesOptions {
            sheet,
            draft: self.draft.is_set(),
            as_cards: self.as_cards.is_set(),
            as_booklet: self.booklet.is_set(),
        };
        Ok(match rulebook::set(&project, &options, report)? {
            Rules::Sheet(document) => Laid::pages(document, setup, 0),
            Rules::Cards(printout) | Rules::Booklet(printout) => Laid::cards(*printout),
        })
    }
}
