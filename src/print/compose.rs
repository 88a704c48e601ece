//! Puts faces on sheets, giving pages to write.

use std::path::Path;

use rayon::prelude::*;

use super::documents::{Sides, beside, documents, pdf_output};
use crate::deck::{Card, Deck};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Span};
use crate::face::{Face, Faces};
use crate::files::Output;
use crate::frame::{Art, Bounds, Frame, Transform};
use crate::geom::{CARD_SIZES, Outline, PAPER_SIZES, Size};
use crate::output::pdf::{Document, Page};
use crate::progress::Task;
use crate::sheet::{self, Correction, Duplex, Layout, Marks, Piece, Place, Setup, Sheet};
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
    pub outline: Outline,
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
        Self {
            faces,
            copies,
            outline: deck.outline,
            label: card.label(),
            span: span.clone(),
            source: card.span.clone(),
        }
    }

    fn piece(&self) -> Piece {
        Piece { size: self.faces.front.size, outline: self.outline }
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
        Setup { duplex, marks, ..*setup }
    }

    fn impose(&self, setup: &Setup, report: &mut Report) -> Outcome<Imposed<'_>> {
        if self.entries.iter().map(|entry| u64::from(entry.copies)).sum::<u64>() > limits::TOTAL_COPIES {
            return Err(
                report.fail(Diagnostic::limit(format!("a print run has at most {} cards", limits::TOTAL_COPIES)))
            );
        }
        let setup = self.actual(setup);
        let entries: Vec<&Entry> =
            self.entries.iter().flat_map(|entry| std::iter::repeat_n(entry, entry.copies as usize)).collect();
        let pieces: Vec<Piece> = entries.iter().map(|entry| entry.piece()).collect();
        let sheets = report.clean(|report| match sheet::impose(&pieces, &setup) {
            Ok(sheets) => Ok(sheets),
            Err(misfits) => {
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

fn too_large(entry: &Entry, setup: &Setup) -> Diagnostic {
    let message = format!(
        "a card of {} does not fit on {}{} with margins of {}",
        entry.faces.front.size,
        if setup.duplex == Duplex::Fold { "half of " } else { "" },
        setup.paper.describe(&PAPER_SIZES),
        setup.margin
    );
    let takes_it = |paper: Size| sheet::impose(&[entry.piece()], &Setup { paper, ..*setup }).is_ok();
    let larger = PAPER_SIZES.iter().find(|(_, paper)| takes_it(*paper)).map(|(name, _)| *name);
    Diagnostic::error(Code::CardTooLarge, message).at(&entry.span).card(&entry.label).hint(Hint::PaperForCard(larger))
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
        if is_grid && let Some(place) = sheet.footer(self.setup.bleed()) {
            front.append(guides::footer(self.fonts, place, self.title, &self.details(index, sheet)));
        }
        let trim = if is_grid { None } else { Some(sheet.fronts[0].trim) };
        let page = |frame: Frame| Page { size: sheet.size, frame, trim };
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
        let cards = if sheet.is_shared() {
            "cut the groups apart first".to_owned()
        } else {
            self.entries[sheet.fronts[0].piece].faces.front.size.describe(&CARD_SIZES)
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
        if self.setup.marks == side && self.setup.layout == Layout::Grid {
            let mut marks = guides::cut_marks(&sheet.cut_marks(places));
            for place in places {
                marks.append(guides::curve_guides(place.trim, self.entries[place.piece].outline, self.setup.corners));
            }
            frame.push(Art::new(marks));
        }
        frame
    }

    fn placed(&self, face: &Face, place: &Place) -> Frame {
        let trim = Bounds::from(place.trim);
        let bleed = Bounds::from(place.bleed);
        let shows_no_bleed = trim.grown(0.01).contains(bleed);
        let frame = if shows_no_bleed { face.art.clone().into() } else { face.with_bleed(self.setup.bleed()) };
        let corner = trim.corners()[usize::from(place.turns)];
        let (cos, sin) = QUARTER_TURNS[usize::from(place.turns)];
        frame.transformed(Transform::from_row(cos, sin, -sin, cos, corner.x, corner.y)).clipped(bleed)
    }
}

/// A back page, moved to make up for the printer's shift and skew.
pub fn corrected(back: Frame, page: Size, setup: &Setup) -> Frame {
    let Correction { shift, skew } = setup.back_correction();
    let turn = Transform::from_rotate_at(skew as f32, page.width.to_f32() / 2.0, page.height.to_f32() / 2.0);
    back.transformed(turn.post_translate(shift.x.to_f32(), shift.y.to_f32()))
}
