//! A card and its templates give faces, or say what would misprint.

mod alike;
mod blank;
mod codes;
mod copies;
mod cover;
mod draft;
mod frames;
mod roles;
mod sketch;
mod unseen;

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::deck::{Card, Deck, Look, Reference};
use crate::diag::{Code, Diagnostic, Report, Severity};
use crate::expr::{Budget, Names, Scope, Value};
use crate::files::{self, Files, Loc};
use crate::frame::{self, Art, Frame, Transform};
use crate::geom::{Length, Outline, Rect, Size};
use crate::limits;
use crate::memo::Memo;
use crate::progress::Task;
use crate::template::{Cause, Found, IconPath, Library, NamedStyle, Problem, Proof, Request, Template};
use crate::text::Fonts;
use copies::Numbering;
pub use frames::{drawn_size, frame_names};
pub use sketch::{Side, Surface};

/// The names that every card's templates have, besides its fields and the deck's vars.
const BUILT_INS: [&str; 9] =
    ["number", "total", "is_blank", "is_back", "copy_number", "copy_count", "drawn_for", "card_shape", roles::NAME];
/// The problems that `--draft` prints in spite of.
const FORGIVEN_IN_DRAFT: [Code; 6] =
    [Code::Overflow, Code::MissingPicture, Code::MissingGlyph, Code::MissingFont, Code::BadPicture, Code::BadValue];
const DEFAULT_TEMPLATE: &str = "dvorak";
const DEFAULT_BACK: &str = "back";

/// One drawn side of a card, in points from the trim's top left corner.
#[derive(Clone)]
pub struct Face {
    /// Its id changes exactly when the drawing does.
    pub art: Arc<Art>,
    pub size: Size,
    pub outline: Outline,
}

impl Face {
    /// The box round its cut, which a hex may not fill its size with.
    pub fn cut(&self) -> Rect {
        self.outline.bounds(self.size)
    }

    /// The face with at least `bleed` of art past each edge.
    pub fn with_bleed(&self, bleed: Length) -> Frame {
        let Self { art, size, outline } = self;
        let made_bleed = |edge: &Frame| frame::made_bleed(edge, (*size).into(), bleed.to_f32());
        let mut frame = if outline.is_rectangle() {
            made_bleed(&art.frame)
        } else {
            made_bleed(&frame::reaching_the_cut(&art.frame, *size, *outline))
        };
        // Every placed card keeps one of these until the PDF is written.
        frame.items.reserve_exact(1);
        frame.push(art.clone());
        if !outline.is_rectangle() && bleed > Length::ZERO {
            frame.append(frame::made_rim(&art.frame, *size, *outline, bleed));
        }
        frame
    }
}

#[derive(Clone)]
pub struct Faces {
    pub front: Face,
    pub back: Option<Face>,
}

#[derive(Clone, Default)]
pub struct Options {
    /// Makes misprints warnings.
    pub draft: bool,
    pub max_dpi: Option<f32>,
    pub lang: Option<String>,
}

/// What faces are drawn for. A template sees it as `drawn_for`, and can keep its cutting lines from a print service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Sheets that are cut by hand.
    Home,
    /// A print service, which cuts by machine.
    Shop,
    Screen,
}

impl Destination {
    fn name(self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::Shop => "shop",
            Self::Screen => "screen",
        }
    }
}

/// What a face depends on besides its card.
#[derive(Clone, Copy)]
struct Occasion<'a> {
    /// For a blank: the values, in lower case, that it has only to choose its frame.
    blank: Option<&'a [String]>,
    is_back: bool,
    numbering: Numbering,
    /// A blank is cut like the card that it is modelled on, and a second face like the first.
    outline: Outline,
}

impl Occasion<'_> {
    fn front(numbering: Numbering, outline: Outline) -> Self {
        Self { blank: None, is_back: false, numbering, outline }
    }
}

/// What a `template` or `back` turned out to be.
#[derive(Clone)]
enum Design {
    Template(Arc<Template>),
    Bitmap(Loc),
}

/// Draws the cards of one deck. It keeps what it has read, so it must not outlive a change to the files.
pub struct Painter {
    deck: Arc<Deck>,
    files: Arc<Files>,
    library: Library,
    draft: bool,
    destination: Destination,
    designs: Memo<(String, Loc), Found<Design>>,
    /// Whether any template that has been read shows the number of a copy.
    has_numbered_copies: AtomicBool,
    /// By the template's serial number.
    role_uses: Memo<u64, roles::Uses>,
    /// By field, the problem that most of its pictures are missing.
    artless: Memo<Arc<str>, Option<Diagnostic>>,
    /// For each front, by its name and folder, a warning if all its cards would look the same.
    likenesses: Memo<(String, Loc), Option<Diagnostic>>,
    coats: unseen::Coats,
}

impl Painter {
    pub fn new(deck: Arc<Deck>, files: Arc<Files>, options: &Options, report: &mut Report) -> Self {
        let fonts = Fonts::new(&files, &deck.folders, options.lang.as_deref(), report);
        let icons = deck.icons.iter().map(|(token, icon)| {
            let path =
                IconPath { path: icon.text.as_str().into(), folder: icon.folder.clone(), span: icon.span.clone() };
            (token.clone(), path)
        });
        let mut library = Library::new(files.clone(), fonts, deck.vars.clone(), icons.collect(), options.max_dpi);
        library.keywords = deck.keywords.keys().cloned().collect();
        for (name, written) in &deck.styles {
            let mut style = NamedStyle::new(name, &written.span);
            for (property, value) in &written.properties {
                report.take(style.set(property, &value.text, &value.span));
            }
            library.add_style(style, report);
        }
        Self {
            deck,
            files,
            library,
            draft: options.draft,
            destination: Destination::Home,
            designs: Memo::default(),
            has_numbered_copies: AtomicBool::new(false),
            role_uses: Memo::default(),
            artless: Memo::default(),
            likenesses: Memo::default(),
            coats: unseen::Coats::default(),
        }
    }

    /// Has templates draw for `destination`, and not for a printer at home.
    pub fn drawing_for(self, destination: Destination) -> Self {
        Self { destination, ..self }
    }

    /// Reads only the headers of the pictures that the cards of `deck` name. Its faces must not be printed or recorded.
    pub fn trusting_pictures_of(mut self, deck: &Deck) -> Self {
        for card in &deck.cards {
            let texts = card.values.iter().filter_map(|(_, value)| value.as_str());
            for path in texts.filter(|text| files::names_picture(text)) {
                self.library.trusted.extend(deck.folders_of(card).map(|folder| folder.join(path)));
            }
        }
        self
    }

    pub fn fonts(&self) -> &Fonts {
        &self.library.fonts
    }

    /// The icon that `{token}` gives in text of `colour`, if there is one.
    pub fn icon(&self, token: &str, colour: frame::Colour, report: &mut Report) -> Option<crate::text::Icon> {
        let mut problems = Vec::new();
        let icon = self.library.icon(token, colour, &Request::new(Scope::default()), &mut problems);
        report.extend(problems.into_iter().map(|problem| problem.diagnostic));
        icon.ok()
    }

    /// Draws cards on every core. A card that has errors is still drawn as well as it can be.
    pub fn paint_all(&self, cards: &[&Card], report: &mut Report) -> Vec<Faces> {
        let (faces, problems): (Vec<Faces>, Vec<Vec<Diagnostic>>) = self.paint_each(cards).into_iter().unzip();
        report.extend(problems.into_iter().flatten());
        faces
    }

    /// As [`Self::paint_all`], with each card's problems beside its faces.
    pub fn paint_each(&self, cards: &[&Card]) -> Vec<(Faces, Vec<Diagnostic>)> {
        self.library.quota.clear();
        let task = Task::start("Drawing cards", cards.len());
        // Once a card passes a limit, the rest are left out: each could take as long to do the same.
        let stop_after = AtomicUsize::new(usize::MAX);
        let paint = |(index, card): (usize, &&Card)| {
            if index > stop_after.load(Ordering::Relaxed) {
                return (empty_faces(), Vec::new());
            }
            let (faces, problems) = self.sides(card, Numbering::first_of(card));
            if problems.iter().any(|problem| problem.code == Code::Limit) {
                stop_after.fetch_min(index, Ordering::Relaxed);
            }
            task.advance(1);
            (faces, problems)
        };
        let mut drawn: Vec<(Faces, Vec<Diagnostic>)> = cards.par_iter().enumerate().map(paint).collect();
        for (_, problems) in drawn.iter_mut().skip(stop_after.into_inner().saturating_add(1)) {
            problems.clear();
        }
        drawn
    }

    /// Draws one card, as a task of its own.
    pub fn paint(&self, card: &Card) -> (Faces, Vec<Diagnostic>) {
        self.library.quota.clear();
        self.sides(card, Numbering::first_of(card))
    }

    fn sides(&self, card: &Card, numbering: Numbering) -> (Faces, Vec<Diagnostic>) {
        let mut problems = Vec::new();
        let look = self.deck.look_of(card, &self.files);
        let occasion = Occasion::front(numbering, self.deck.outline_of(card));
        let front = self.front(card, &look, occasion, &mut problems);
        let back = self.back(card, &look, front.size, Occasion { is_back: true, ..occasion }, &mut problems);
        for problem in problems.iter_mut().filter(|problem| self.draft && FORGIVEN_IN_DRAFT.contains(&problem.code)) {
            problem.severity = Severity::Warning;
        }
        (Faces { front, back }, problems)
    }

    /// The fields that the deck's template would draw if a card had them.
    pub fn optional_fields(&self) -> Vec<String> {
        match self.design(self.deck.look.template.as_ref(), DEFAULT_TEMPLATE, &mut Vec::new()) {
            Some(Design::Template(template)) => template.optional_names().to_vec(),
            _ => Vec::new(),
        }
    }

    fn front(&self, card: &Card, look: &Look, occasion: Occasion<'_>, problems: &mut Vec<Diagnostic>) -> Face {
        let design = self.front_design(look.template.as_ref(), problems);
        problems.extend(self.all_alike(look, design.as_ref()));
        let Some(size) = self.front_size(look, design.as_ref(), problems) else { return empty_faces().front };
        let frame = self.draw(design, look.template.as_ref(), card, size, occasion, problems);
        Face { art: Art::new(frame), size, outline: occasion.outline }
    }

    /// The size of a card whose front is `design`, unless that cannot be printed.
    fn front_size(&self, look: &Look, design: Option<&Design>, problems: &mut Vec<Diagnostic>) -> Option<Size> {
        let own_size = if let Some(Design::Template(template)) = design
            && look.size.is_none()
        {
            problems.extend(template.size_doubt());
            template.size().map(|size| (size, template.span()))
        } else {
            None
        };
        let size = match (&look.size, own_size) {
            (Some((size, _)), _) => *size,
            (None, Some((size, _))) if size.is_printable() => size,
            (None, Some((size, span))) => {
                problems.push(
                    Diagnostic::error(Code::Size, format!("a card of {size} cannot be printed"))
                        .at(span)
                        .hint("give the deck a `size`, such as poker"),
                );
                return None;
            }
            (None, None) => self.frame_size(look.template.as_ref()).unwrap_or(Size::POKER),
        };
        Some(size)
    }

    /// The card that the back shows, if `back` is `same`. A file of that name comes first.
    fn reverse(&self, card: &Card, look: &Look, problems: &mut Vec<Diagnostic>) -> Option<Card> {
        let back = look.back.as_ref()?;
        if !back.text.trim().eq_ignore_ascii_case("same") || self.files.find(&back.folder.join(&back.text)).is_some() {
            return None;
        }
        match self.deck.reverse(card) {
            Ok(made) => {
                problems.extend(made.objections.into_iter().map(|objection| objection.in_full(card)));
                Some(made.card)
            }
            Err(problem) => {
                problems.push(problem);
                Some(card.clone())
            }
        }
    }

    fn back(
        &self,
        card: &Card,
        look: &Look,
        size: Size,
        occasion: Occasion<'_>,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Face> {
        if look.back.as_ref().is_some_and(|back| back.text.trim().eq_ignore_ascii_case("none")) {
            return None;
        }
        if let Some(reverse) = self.reverse(card, look, problems) {
            let template = self.deck.look_of(&reverse, &self.files).template;
            let design = self.front_design(template.as_ref(), problems);
            let frame = self.draw(design, template.as_ref(), &reverse, size, occasion, problems);
            return Some(Face { art: Art::new(frame), size, outline: occasion.outline });
        }
        let back = look.back.clone().or_else(|| self.frame_back(card));
        let design = self.back_design(back.as_ref(), problems);
        // A card that lies on its side among upright ones shares their back, or it would be a marked card.
        let has_own = |field: &str| !card.get(field).is_none();
        let usual = self.deck.look.size.as_ref().map_or(Size::POKER, |(size, _)| *size);
        let is_odd = (has_own("size") || has_own("template"))
            && !has_own("back")
            && !size.same(usual)
            && size.turned().same(usual);
        let turned = match &design {
            Some(Design::Template(back)) => {
                (is_odd || back.check_shape(size).is_err()) && back.check_shape(size.turned()).is_ok()
            }
            _ => is_odd,
        };
        let frame =
            self.draw(design, back.as_ref(), card, if turned { size.turned() } else { size }, occasion, problems);
        let turn = if turned {
            Transform::from_row(0.0, 1.0, -1.0, 0.0, size.width.to_f32(), 0.0)
        } else {
            Transform::identity()
        };
        Some(Face { art: Art::new(frame.transformed(turn)), size, outline: occasion.outline })
    }

    /// The file that `name` means: the deck's own, else a built-in one.
    fn find_design(&self, name: &str, folder: &Loc) -> Option<Loc> {
        let built_in = Loc::built_in("templates").join(&format!("{name}.svg"));
        self.files
            .find(&folder.join(name))
            .or_else(|| self.own_frame(name, folder))
            .or_else(|| self.files.find(&built_in).filter(|_| !name.contains(['/', '\\'])))
    }

    fn design(&self, reference: Option<&Reference>, default: &str, problems: &mut Vec<Diagnostic>) -> Option<Design> {
        let key = reference.map_or_else(
            || (default.to_owned(), Loc::built_in("templates")),
            |reference| (reference.text.clone(), reference.folder.clone()),
        );
        let Found { value: design, problems: faults } = self.designs.get(&key, || {
            let (name, folder) = &key;
            let Some(file) = self.find_design(name, folder) else {
                let problem = self.files.missing(&folder.join(name), Code::MissingTemplate, "template");
                return problem
                    .hint(format!("give an SVG's path from the deck's folder, or `{default}` for the built-in one"))
                    .into();
            };
            if self.library.is_bitmap(&file) {
                return Found::new(Some(Design::Bitmap(file)), []);
            }
            let (template, mut report) = self.library.template(&file);
            if let Some(template) = &template {
                report.extend(template.check_names(&Names { built_ins: &BUILT_INS, ..self.deck.names() }));
                self.has_numbered_copies.fetch_or(self.shows_copies(template), Ordering::Relaxed);
            }
            Found::new(template.map(Design::Template), report)
        });
        for fault in faults.iter().cloned() {
            problems.push(match reference {
                Some(reference) => fault.or_at(&reference.span),
                None => fault,
            });
        }
        design
    }

    fn draw(
        &self,
        design: Option<Design>,
        reference: Option<&Reference>,
        card: &Card,
        size: Size,
        occasion: Occasion<'_>,
        problems: &mut Vec<Diagnostic>,
    ) -> Frame {
        let template = match design {
            None => return Frame::default(),
            Some(Design::Template(template)) => template,
            Some(Design::Bitmap(file)) => {
                let mut faults = Vec::new();
                let frame = self.library.whole_face(&file, size, &mut faults);
                problems.extend(
                    faults
                        .into_iter()
                        .map(|fault| fault.or_at(reference.map_or(&card.span, |reference| &reference.span))),
                );
                return frame;
            }
        };
        problems.extend(template.check_shape(size).err());
        let mut faults = Vec::new();
        let mut proof = Proof::default();
        let draw =
            |request: &Request<'_>| template.draw_with_proof(&self.library, size, request, &mut proof, &mut faults);
        let frame = self.with_request(&template, card, occasion, problems, draw);
        // Where part of a template could not be drawn at all, that is what there is to say.
        let is_broken =
            |fault: &Problem| fault.diagnostic.is_error() && !FORGIVEN_IN_DRAFT.contains(&fault.diagnostic.code);
        let is_whole = !faults.iter().any(is_broken);
        for fault in faults {
            let cell = self.role_cell(&template, card, &fault.cause);
            let problem = placed(fault, card);
            problems.push(if let Some(cell) = cell { problem.at(cell) } else { problem });
        }
        if frame.weight() > limits::SVG_ELEMENTS {
            problems.push(
                Diagnostic::limit(format!(
                    "with its pictures written out, this face has over {} elements",
                    limits::SVG_ELEMENTS
                ))
                .at(template.span()),
            );
            return Frame::default();
        }
        if is_whole && occasion.blank.is_none() {
            let face = unseen::Proofing {
                painter: self,
                template: &template,
                card,
                size,
                occasion,
                frame: &frame,
                proof: &proof,
                inquiry: unseen::Inquiry::default(),
            };
            problems.extend(face.unseen_words());
            problems.extend(codes::cut_off(&frame, size, occasion.outline).map(|problem| problem.at(template.span())));
        }
        frame
    }

    /// Calls `draw` with all that `template` sees of `card`.
    fn with_request<T>(
        &self,
        template: &Template,
        card: &Card,
        occasion: Occasion<'_>,
        problems: &mut Vec<Diagnostic>,
        draw: impl FnOnce(&Request<'_>) -> T,
    ) -> T {
        let Occasion { blank, is_back, numbering, outline } = occasion;
        let is_blank = blank.is_some();
        let numbered = |number: usize| if number == 0 { Value::None } else { number.into() };
        let total = match (is_blank, card.number) {
            (true, 0) => 0,
            (true, _) => self.deck.cards.len(),
            // A card that is being written counts, though it is not in the deck yet.
            (false, number) => self.deck.cards.len().max(number),
        };
        let folders: Vec<Loc> = self.deck.folders_of(card).collect();
        let roles = self.roles(template, card, &folders, problems);
        let for_built_in = self.values_for_built_in(template, card, &roles);
        let values = [
            numbered(card.number),
            numbered(total),
            Value::Bool(is_blank),
            Value::Bool(is_back),
            numbered(numbering.number as usize),
            numbered(numbering.count as usize),
            self.destination.name().into(),
            outline.name().into(),
            roles,
        ];
        let built_ins: Vec<(&str, Value)> = BUILT_INS.into_iter().zip(values).collect();
        let budget = Budget::default();
        let mut request = Request::new(Scope { built_ins: &built_ins, budget: Some(&budget), ..self.deck.scope(card) });
        let is_unprinted = |text: &str| blank.is_some_and(|words| words.contains(&text.to_lowercase()));
        let wording =
            wording(|text| if is_unprinted(text) { Cow::Borrowed("") } else { self.deck.wording(text, card) });
        request.scope.card = for_built_in.as_ref().or(request.scope.card);
        request.folders = &folders;
        request.wording = &wording;
        draw(&request)
    }
}

/// Gives a closure the lifetimes that a request needs.
fn wording<F: for<'t> Fn(&'t str) -> Cow<'t, str>>(rewrite: F) -> F {
    rewrite
}

fn empty_faces() -> Faces {
    Faces { front: Face { art: Art::new(Frame::default()), size: Size::POKER, outline: Outline::Card }, back: None }
}

/// Moves a problem with a value from the template to where the value was typed, and names the card.
fn placed(Problem { diagnostic, cause }: Problem, card: &Card) -> Diagnostic {
    match cause {
        Cause::Template => diagnostic,
        Cause::Expression => card.blame(diagnostic),
        Cause::Value(expr, text) => {
            let same_text = || {
                card.values
                    .iter()
                    .filter(|(_, value)| value.as_str() == Some(&text))
                    .find_map(|(field, _)| card.cell(field))
            };
            let typed = expr
                .field_names()
                .into_iter()
                .filter(|field| !card.get(field).is_none())
                .find_map(|field| card.cell(field));
            let diagnostic = if expr.span.source.name.starts_with("<built in>") {
                diagnostic
            } else {
                diagnostic.related(&expr.span, "drawn here")
            };
            diagnostic.at(typed.or_else(same_text).unwrap_or(&card.span)).card(card.label())
        }
    }
}
