//! One side of one card, drawn from a template that is being edited, and which element of it drew what.

use std::sync::Arc;

use super::{BUILT_INS, DEFAULT_BACK, DEFAULT_TEMPLATE, Design, Face, Numbering, Occasion, Painter};
use crate::deck::{Card, Reference};
use crate::diag::{Diagnostic, Report, Source};
use crate::expr::Names;
use crate::files::Loc;
use crate::frame::{Art, Bounds, Frame};
use crate::geom::{Outline, Size};
use crate::template::{Template, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Front,
    Back,
}

/// One side of one card, and what it is drawn from.
#[derive(Clone)]
pub struct Surface {
    /// On the back of a double-faced card, this has the back's values.
    pub card: Card,
    pub side: Side,
    /// The side whose setting names the design, which is the front for both faces of a double-faced card.
    pub named_by: Side,
    /// That setting, unless it is the default.
    pub reference: Option<Reference>,
    /// `None` if there is no back, or the file is missing.
    pub file: Option<Loc>,
    pub is_bitmap: bool,
    /// The size that the card has now.
    pub size: Size,
    pub outline: Outline,
}

pub struct Sketch {
    pub face: Face,
    pub problems: Vec<Diagnostic>,
    pub trace: Trace,
}

impl Side {
    /// The setting that names its design.
    pub fn key(self) -> &'static str {
        match self {
            Self::Front => "template",
            Self::Back => "back",
        }
    }
}

impl Painter {
    pub fn surface(&self, card: &Card, side: Side) -> Surface {
        // What is wrong with the card is said when it is drawn.
        let unheard = &mut Vec::new();
        let look = self.deck.look_of(card, &self.files);
        let front = self.front_design(look.template.as_ref(), unheard);
        let size = self.front_size(&look, front.as_ref(), unheard).unwrap_or(Size::POKER);
        let outline = self.deck.outline_of(card);
        let reverse = if side == Side::Back { self.reverse(card, &look, unheard) } else { None };
        let named_by = if reverse.is_some() { Side::Front } else { side };
        let card = reverse.unwrap_or_else(|| card.clone());
        let reference = match named_by {
            Side::Front => self.deck.look_of(&card, &self.files).template,
            Side::Back => look.back.or_else(|| self.frame_back(&card)),
        };
        let default = if named_by == Side::Front { DEFAULT_TEMPLATE } else { DEFAULT_BACK };
        let file = match &reference {
            Some(reference) => self.find_design(&reference.text, &reference.folder),
            None => self.find_design(default, &Loc::built_in("templates")),
        };
        let is_bitmap = file.as_ref().is_some_and(|file| self.library.is_bitmap(file));
        Surface { card, side, named_by, reference, file, is_bitmap, size, outline }
    }

    /// Where a picture lies when it is the whole of a face, in points from the trim's top left corner.
    pub fn whole_face_bounds(&self, picture: &Loc, size: Size, report: &mut Report) -> Bounds {
        let mut problems = Vec::new();
        let frame = self.library.whole_face(picture, size, &mut problems);
        report.extend(problems.into_iter().filter(Diagnostic::is_error));
        frame.bounds()
    }

    /// Draws `surface` from `source`, and does no more: it is for each step of a drag.
    pub fn glimpse(&self, surface: &Surface, source: &Arc<Source>, folder: Loc) -> Face {
        let Some(template) = self.unsaved(source, folder, &mut Report::default()) else { return surface.empty() };
        let size = self.size_of(surface, &template, &mut Vec::new());
        let frame = self.with_request(&template, &surface.card, surface.occasion(), &mut Vec::new(), |request| {
            template.draw(&self.library, size, request, &mut Vec::new())
        });
        Face { art: Art::new(frame), size, outline: surface.outline }
    }

    /// Draws `surface` from `source`, checks it as a build would, and traces it.
    pub fn sketch(&self, surface: &Surface, source: &Arc<Source>, folder: Loc) -> Sketch {
        let mut report = Report::default();
        let Some(template) = self.unsaved(source, folder, &mut report) else {
            return Sketch { face: surface.empty(), problems: report.into_iter().collect(), trace: Trace::default() };
        };
        report.extend(template.check_names(&Names { built_ins: &BUILT_INS, ..self.deck.names() }));
        let mut problems = Vec::new();
        let size = self.size_of(surface, &template, &mut problems);
        let card = &surface.card;
        let design = Some(Design::Template(template.clone()));
        let frame = self.draw(design, surface.reference.as_ref(), card, size, surface.occasion(), &mut problems);
        report.extend(problems);
        let trace = self.traced(surface, &template, size);
        let face = Face { art: Art::new(frame), size, outline: surface.outline };
        Sketch { face, problems: report.into_iter().collect(), trace }
    }

    /// Where the elements of `source` are on `surface`.
    pub fn trace(&self, surface: &Surface, source: &Arc<Source>, folder: Loc) -> Trace {
        let Some(template) = self.unsaved(source, folder, &mut Report::default()) else { return Trace::default() };
        self.traced(surface, &template, self.size_of(surface, &template, &mut Vec::new()))
    }

    fn traced(&self, surface: &Surface, template: &Template, size: Size) -> Trace {
        self.with_request(template, &surface.card, surface.occasion(), &mut Vec::new(), |request| {
            template.trace(&self.library, size, request)
        })
    }

    fn unsaved(&self, source: &Arc<Source>, folder: Loc, report: &mut Report) -> Option<Arc<Template>> {
        self.library.quota.clear();
        self.library.unsaved_template(source, folder, report)
    }

    /// A back that is printed on its side is edited upright.
    fn size_of(&self, surface: &Surface, template: &Arc<Template>, problems: &mut Vec<Diagnostic>) -> Size {
        let size = surface.size;
        if surface.side == Side::Back {
            let is_turned = template.check_shape(size).is_err() && template.check_shape(size.turned()).is_ok();
            return if is_turned { size.turned() } else { size };
        }
        if template.size().is_none() {
            return size;
        }
        let look = self.deck.look_of(&surface.card, &self.files);
        self.front_size(&look, Some(&Design::Template(template.clone())), problems).unwrap_or(size)
    }
}

impl Surface {
    fn occasion(&self) -> Occasion<'static> {
        Occasion {
            blank: None,
            is_back: self.side == Side::Back,
            numbering: Numbering::first_of(&self.card),
            outline: self.outline,
        }
    }

    fn empty(&self) -> Face {
        Face { art: Art::new(Frame::default()), size: self.size, outline: self.outline }
    }
}
