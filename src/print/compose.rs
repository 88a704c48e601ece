//! Puts faces on sheets, giving pages to write.

use std::path::Path;

use rayon::prelude::*;

use super::documents::{Sides, beside, documents, pdf_output};
use crate::deck::{Card, Deck};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result, Span};
use crate::face::{Face, Faces};
use crate::files::Output;
use crate::frame::{Art, Bounds, Frame, Transform, cut_path};
use crate::geom::{CARD_SIZES, Length, PAPER_SIZES, Size};
use crate::output::pdf::{Document, Page};
use crate::progress::Task;
use crate::sheet::{self, Correction, Duplex, Layout, Marks, Misfit, Piece, Place, Setup, Sheet};
use crate::text::Fonts;
use crate::{guides, limits};

/// The cosine and sine of each number of quarter turns, exactly.
const QUARTER_TURNS: [(f32, f32); 4] = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];

/// Cards to print together.
pub struct Job {
    pub title: String,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub faces: Faces,
    pub copies: u32,
    /// What to call the card, and where its size was set, should it be too large.
    pub label: String,
    pub span: Span,
    /// Where the card itself is written.
    pub source: Span,
}

impl Entry {
    pub(super) fn of_card(deck: &Deck, card: &Card, faces: Faces, copies: u32) -> Self {
        let decks_size = deck.look.size.as_ref().map(|(_, span)| span);
        let span = card.cell("size").or(decks_size).unwrap_or(&card.span);
        Self { faces, copies, label: card.label(), span: span.clone(), source: card.span.clone() }
    }

    fn piece(&self) -> Piece {
        let front = &self.faces.front;
        Piece { size: front.cut().size(), outline: front.outline }
    }
}

/// A job laid out.
pub struct Printout {
    /// One, or the fronts and then the backs of manual duplex.
    pub documents: Vec<Document>,
    pub sheets: Vec<Sheet>,
    pub pieces: Vec<Piece>,
    /// As it was carried out: a job with no backs is not duplex.
    pub setup: Setup,
}

/// A job's copies, each with its place on a sheet.
struct Imposed<'a> {
    /// The entry that each piece is a copy of.
    entries: Vec<&'a Entry>,
    pieces: Vec<Piece>,
    sheets: Vec<Sheet>,
    setup: Setup,
}

impl Job {
    /// `setup`, less what this job has no use for.
    fn actual(&self, setup: &Setup) -> Setup {
        let has_backs = self.entries.iter().any(|entry| entry.copies > 0 && entry.faces.back.is_some());
        let duplex = match setup.duplex {
            _ if !has_backs => Duplex::None,
            Duplex::Fold | Duplex::ShortEdge if setup.layout == Layout::Single => Duplex::LongEdge,
            duplex => duplex,
        };
        let marks = if duplex == Duplex::None && setup.marks == Marks::Back { Marks::Front } else { setup.marks };
        let register = setup.register && setup.layout == Layout::Grid;
        Setup { duplex, marks, register, ..*setup }
    }

    fn impose(&self, setup: &Setup, report: &mut Report) -> Outcome<Imposed<'_>> {
        if self.entries.iter().map(|entry| u64::from(entry.copies)).sum::<u64>() > limits::TOTAL_COPIES {
            return Err(
                report.fail(Diagnostic::limit(format!("a print run has at most {} cards", limits::TOTAL_COPIES)))
            );
        }
        let setup = self.actual(setup);
        report.require(check_registration(&setup))?;
        let entries: Vec<&Entry> =
            self.entries.iter().flat_map(|entry| std::iter::repeat_n(entry, entry.copies as usize)).collect();
        let pieces: Vec<Piece> = entries.iter().map(|entry| entry.piece()).collect();
        let sheets = report.clean(|report| match sheet::impose(&pieces, &setup) {
            Ok(sheets) => Ok(sheets),
            Err(Misfit::TooManyTiles(sheets)) => {
                let limit = limits::TILED_SHEETS;
                let message = format!("the pieces in parts need {sheets} sheets, past the limit of {limit}");
                Err(report.fail(Diagnostic::limit(message).hint("print fewer copies, or use larger paper")))
            }
            Err(Misfit::TooLarge(misfits)) => {
                report.extend(misfits.into_iter().map(|piece| too_large(entries[piece], &setup)));
                Ok(Vec::new())
            }
        })?;
        Ok(Imposed { entries, pieces, sheets, setup })
    }

    /// The sheets that the job needs, unless a card is too large for the paper.
    pub fn sheets(&self, setup: &Setup, report: &mut Report) -> Outcome<Vec<Sheet>> {
        Ok(self.impose(setup, report)?.sheets)
    }

    pub fn lay_out(&self, setup: &Setup, fonts: &Fonts, report: &mut Report) -> Outcome<Printout> {
        let _task = Task::uncounted("Laying out sheets");
        let Imposed { entries, pieces, sheets, setup } = self.impose(setup, report)?;
        if sheets.is_empty() {
            let problem = Diagnostic::error(Code::NoCards, format!("{} has no cards to print", self.title));
            return Err(report.fail(problem.hint("add a card, raise a `count` above 0, or choose more cards")));
        }
        let composer = Composer { title: &self.title, entries: &entries, setup: &setup, fonts, total: sheets.len() };
        let sides = sheets.par_iter().enumerate().map(|(index, sheet)| composer.sides(index, sheet)).collect();
        Ok(Printout { documents: documents(&self.title, sides, &setup), sheets, pieces, setup })
    }
}

fn check_registration(setup: &Setup) -> Result<()> {
    if !setup.register || setup.duplex != Duplex::Fold {
        return Ok(());
    }
    let message = "a cutting machine cannot find its marks on a folded sheet";
    Err(Diagnostic::error(Code::PrintSetting, message).hint(Hint::PrintBothSides))
}

fn too_large(entry: &Entry, setup: &Setup) -> Diagnostic {
    let limit = if setup.register {
        "between a cutting machine's marks".to_owned()
    } else {
        format!("with margins of {}", setup.margin)
    };
    let message = format!(
        "a card of {} does not fit on {}{} {limit}",
        entry.piece().size,
        if setup.duplex == Duplex::Fold { "half of " } else { "" },
        setup.paper.describe(&PAPER_SIZES),
    );
    let takes_it = |paper: Size| sheet::impose(&[entry.piece()], &Setup { paper, ..*setup }).is_ok();
    let larger = PAPER_SIZES.iter().find(|(_, paper)| takes_it(*paper)).map(|(name, _)| *name);
    let problem = Diagnostic::error(Code::CardTooLarge, message).at(&entry.span).card(&entry.label);
    let problem = problem.hint(Hint::PaperForCard(larger));
    match sheet::impose(&[entry.piece()], &Setup { tile: true, ..*setup }) {
        Ok(parts) if parts.len() > 1 => problem.hint(Hint::Tile(parts.len())),
        _ => problem,
    }
}

impl Printout {
    /// The PDF at `path`, or for manual duplex `…-fronts.pdf` and `…-backs.pdf` beside it.
    pub fn pdfs(&self, path: &Path) -> Vec<Output<'_>> {
        match &self.documents[..] {
            [fronts, backs] => {
                vec![pdf_output(beside(path, "fronts.pdf"), fronts), pdf_output(beside(path, "backs.pdf"), backs)]
            }
            documents => documents.iter().map(|document| pdf_output(path.to_owned(), document)).collect(),
        }
    }
}

struct Composer<'a> {
    title: &'a str,
    /// The entry that each piece is a copy of.
    entries: &'a [&'a Entry],
    setup: &'a Setup,
    fonts: &'a Fonts,
    /// Sheets in the job.
    total: usize,
}

impl Composer<'_> {
    fn sides(&self, index: usize, sheet: &Sheet) -> Sides {
        let is_grid = self.setup.layout == Layout::Grid;
        let mut front = self.side(sheet, &sheet.fronts, Marks::Front, |faces| Some(&faces.front));
        let mut back = None;
        if self.setup.duplex != Duplex::None {
            let backs = self.side(sheet, &sheet.backs(), Marks::Back, |faces| faces.back.as_ref());
            if sheet.is_folded {
                front = self.folded(sheet, front, backs);
            } else if is_grid {
                back = Some(corrected(backs, sheet.size, self.setup));
            } else {
                back = Some(backs);
            }
        }
        if is_grid && let Some(place) = sheet.footer(self.setup) {
            front.append(guides::footer(self.fonts, place, self.title, &self.details(index, sheet)));
        }
        let trim = if is_grid { None } else { Some(sheet.fronts[0].trim) };
        let page = |mut frame: Frame| {
            frame.items.shrink_to_fit();
            Page { size: sheet.size, frame, trim }
        };
        Sides { front: page(front), back: back.map(page) }
    }

    /// Both sides on one page. The side with the marks goes on top, as they reach into the other's bleed.
    fn folded(&self, sheet: &Sheet, fronts: Frame, backs: Frame) -> Frame {
        let layers =
            if self.setup.marks == Marks::Back { [fronts.items, backs.items] } else { [backs.items, fronts.items] };
        let mut page = Frame { items: layers.concat() };
        page.append(guides::fold_marks(&sheet.fold_marks()));
        page
    }

    /// What the footer says after the title.
    fn details(&self, index: usize, sheet: &Sheet) -> String {
        let cards = if sheet.is_shared() && self.setup.register {
            "several sizes".to_owned()
        } else if sheet.is_shared() {
            "cut the groups apart first".to_owned()
        } else if let Some(tile) = sheet.tile {
            format!("part {}, of {} across and {} down", tile.name(), tile.columns, tile.rows)
        } else {
            self.entries[sheet.fronts[0].piece].piece().size.describe(&CARD_SIZES)
        };
        format!("Sheet {} of {}  ·  {cards}", index + 1, self.total)
    }

    fn side(&self, sheet: &Sheet, places: &[Place], side: Marks, face_of: fn(&Faces) -> Option<&Face>) -> Frame {
        let mut frame = Frame::default();
        for place in places {
            if let Some(face) = face_of(&self.entries[place.piece].faces) {
                frame.append(self.placed(face, place));
            }
        }
        if self.setup.layout == Layout::Grid {
            let marks = self.guides(sheet, places, side);
            if !marks.is_empty() {
                frame.push(Art::new(marks));
            }
        }
        frame
    }

    /// What one side has to cut by.
    fn guides(&self, sheet: &Sheet, places: &[Place], side: Marks) -> Frame {
        let setup = self.setup;
        let mut frame = Frame::default();
        if setup.register && sheet.tile.is_none() {
            if side == Marks::Front {
                for mark in guides::registration_marks(sheet.size) {
                    frame.append(mark);
                }
            }
            return frame;
        }
        // Parts are matched by their picture, and so are trimmed and joined face up.
        let marked_side = if sheet.tile.is_some() && setup.marks == Marks::Back { Marks::Front } else { setup.marks };
        if let Some(tile) = sheet.tile.as_ref().filter(|_| side == Marks::Front && marked_side == Marks::None) {
            // The parts cannot be joined without these, and they lie on what is cut off or covered.
            return guides::joins(self.fonts, tile);
        }
        if side != marked_side {
            return frame;
        }
        if setup.cut_lines {
            let footer = sheet.footer(setup).filter(|_| side == Marks::Front);
            frame.append(guides::cut_lines(&sheet.cut_lines(places, footer)));
        } else {
            frame.append(guides::cut_marks(&sheet.cut_marks(places)));
        }
        for place in places {
            let curves = guides::curve_guides(place.trim, self.entries[place.piece].piece().outline, setup.corners);
            frame.append(if sheet.tile.is_some() { curves.clipped(place.bleed.into()) } else { curves });
        }
        if let Some(tile) = &sheet.tile {
            frame.append(guides::joins(self.fonts, tile));
        }
        frame
    }

    fn placed(&self, face: &Face, place: &Place) -> Frame {
        let trim = Bounds::from(place.trim);
        let bleed = Bounds::from(place.bleed);
        let shows_no_bleed = face.outline.is_rectangle() && trim.grown(0.01).contains(bleed);
        let frame = if shows_no_bleed { face.art.clone().into() } else { face.with_bleed(self.setup.bleed()) };
        let corner = trim.corners()[usize::from(place.turns)];
        let (cos, sin) = QUARTER_TURNS[usize::from(place.turns)];
        let cut = face.cut();
        let to_page = Transform::from_row(cos, sin, -sin, cos, corner.x, corner.y)
            .pre_translate(-cut.x.to_f32(), -cut.y.to_f32());
        let mut frame = frame.transformed(to_page);
        // Tokens and tiles lie in one another's corners, so their bleed follows their outline.
        if !face.outline.is_rectangle() && self.setup.layout == Layout::Grid {
            let rim = face.outline.grown(place.trim, self.setup.rim(face.outline));
            frame = frame.clipped_to(cut_path(rim, face.outline, Length::ZERO));
        }
        frame.clipped(bleed)
    }
}

/// A back page, moved to make up for the printer's shift and skew.
pub fn corrected(back: Frame, page: Size, setup: &Setup) -> Frame {
    let Correction { shift, skew } = setup.back_correction();
    let turn = Transform::from_rotate_at(skew as f32, page.width.to_f32() / 2.0, page.height.to_f32() / 2.0);
    back.transformed(turn.post_translate(shift.x.to_f32(), shift.y.to_f32()))
}
