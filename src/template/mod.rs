//! SVG templates: parsed once, then filled in for each set of values. They know nothing of cards.
//!
//! Filling in has two parts. Expressions that change the drawing (`data-if`, `data-for`, attributes) pick a
//! *skeleton*, which is converted once and kept. Text and pictures are *holes* in it, filled each time.

mod avoid;
mod cascade;
mod compose;
mod directives;
mod dom;
mod expand;
mod fill;
mod library;
pub mod mentions;
mod nudge;
mod page;
mod parts;
mod picture;
mod pixels;
mod proof;
mod qr;
mod quota;
mod quotes;
mod references;
mod setting;
mod skeleton;
mod split_words;
mod stack;
mod text_slot;
mod text_style;
mod typeset;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::diag::{Diagnostic, Outcome, Report, Result, Source, Span};
use crate::expr::{Expr, Names, Scope, Value};
use crate::files::{Files, Loc};
use crate::frame::{Colour, Frame, Transform};
use crate::geom::Size;
use crate::memo::Memo;
pub use dom::{document, tag_length};
pub use expand::Hole;
pub use fill::Drawn;
pub use library::{Found, IconPath, Library, NamedStyle, built_in_icons};
pub use nudge::Nudge;
use page::Page;
pub use proof::{Lettered, Letters, Notes, Proof, Window};
pub use setting::{INVISIBLE, Omission, Reason, Setting};
pub use text_slot::gives_room;

pub struct Template {
    root: directives::Element,
    page: Page,
    /// The folder that its own paths start from.
    folder: Loc,
    /// The names in `data-optional`.
    optional: Vec<String>,
    /// A picture's text is only text: it has no placeholders and no markup.
    is_picture: bool,
    skeletons: Memo<skeleton::Key, Result<Arc<skeleton::Skeleton>>>,
    /// Whether any of its text may flow round other elements.
    avoids: bool,
    /// The names that its loops and `data-let`s give.
    locals: Vec<directives::Binding>,
    serial: u64,
}

/// Where the elements of a template are on one face.
#[derive(Default)]
pub struct Trace {
    /// In the order that they are drawn. A group comes before what it holds.
    pub drawn: Vec<Drawn>,
    pub windows: Vec<Window>,
    /// From the template's units to points from the trim's top left corner.
    pub to_points: Transform,
}

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

/// The values to fill a template with.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub scope: Scope<'a>,
    /// The folders that a path among the values may start from, before the template's own.
    pub folders: &'a [Loc],
    /// Rewrites a value before its markup is read.
    pub wording: &'a dyn for<'t> Fn(&'t str) -> Cow<'t, str>,
    /// What `currentColor` is.
    colour: Option<Colour>,
    /// How many pictures this one is within.
    depth: usize,
}

impl<'a> Request<'a> {
    pub fn new(scope: Scope<'a>) -> Self {
        Self { scope, folders: &[], wording: &|text| Cow::Borrowed(text), colour: None, depth: 0 }
    }
}

/// Something that would misprint.
#[derive(Clone)]
pub struct Problem {
    /// Placed in the template.
    pub diagnostic: Diagnostic,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum Cause {
    /// The template, whatever its values.
    Template,
    /// An expression failed on these values.
    Expression,
    /// This expression gave this value.
    Value(Expr, Arc<str>),
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, cause: Cause::Template }
    }
}

/// The names that every template has.
const OWN_NAMES: [&str; 2] = ["card_width", "card_height"];

impl Template {
    /// `files` is where its parts are read from. A picture has none.
    fn parse(source: &Arc<Source>, folder: Loc, files: Option<&Files>, report: &mut Report) -> Outcome<Self> {
        let is_picture = files.is_none();
        let mut root = report.require(dom::parse(source))?;
        if let Some(files) = files {
            report.extend(pixels::mend_old_inkscape(&mut root));
            let imported = parts::import(&mut root, &folder, files, report);
            report.require(imported)?;
            report.extend(avoid::unknown_ids(&root));
            split_words::join(&mut root);
            setting::mark_variations(&mut root);
        }
        let avoids = avoid::is_mentioned(&root);
        let page = report.require(Page::read(&root))?;
        let optional = root
            .get("data-optional")
            .unwrap_or_default()
            .split([' ', ',', '\n'])
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect();
        let root = report.clean(|report| Ok(directives::compile(root, is_picture, report)))?;
        let mut locals = Vec::new();
        root.gather_locals(&mut locals);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        Ok(Self { root, page, folder, optional, is_picture, avoids, locals, serial, skeletons: Memo::default() })
    }

    /// Where the template starts.
    pub fn span(&self) -> &Span {
        &self.root.plain.span
    }

    /// The trimmed size that the template states, unless it takes any.
    pub fn size(&self) -> Option<Size> {
        self.page.size()
    }

    /// Its size as a picture, which even a page with no units has.
    pub fn picture_size(&self) -> Size {
        self.page.picture_size()
    }

    /// A warning if [`Self::size`] is a guess.
    pub fn size_doubt(&self) -> Option<Diagnostic> {
        self.page.size_doubt().map(|problem| problem.at(self.span()))
    }

    /// An error unless the template can be drawn at `size`.
    pub fn check_shape(&self, size: Size) -> Result<()> {
        self.page.check_shape(size).map_err(|problem| problem.at(self.span()))
    }

    /// A problem for each name that is neither in `names` nor the template's own.
    pub fn check_names(&self, names: &Names<'_>) -> Vec<Diagnostic> {
        let built_ins: Vec<&str> =
            names.built_ins.iter().copied().chain(OWN_NAMES).chain(self.optional.iter().map(String::as_str)).collect();
        let mut problems = Vec::new();
        self.root.visit_expressions(&mut Vec::new(), &mut |expr, locals| {
            problems.extend(expr.check(&Names { locals, built_ins: &built_ins, ..*names }))
        });
        problems
    }

    /// Whether any of its expressions uses `name`.
    pub fn mentions(&self, name: &str) -> bool {
        let mut found = false;
        self.root.visit_expressions(&mut Vec::new(), &mut |expr, _| found |= expr.field_names().contains(&name));
        found
    }

    /// Whether any of its expressions has `name.key`.
    pub fn mentions_key(&self, name: &str, key: &str) -> bool {
        let mut found = false;
        self.root.visit_expressions(&mut Vec::new(), &mut |expr, _| found |= expr.has_key(name, key));
        found
    }

    /// Whether any of its expressions uses a name that is `wanted`, and is not the template's own.
    pub fn mentions_any(&self, wanted: impl Fn(&str) -> bool) -> bool {
        let mut found = false;
        self.root.visit_expressions(&mut Vec::new(), &mut |expr, locals| {
            let is_wanted = |name: &&str| !locals.contains(name) && !OWN_NAMES.contains(name) && wanted(name);
            found |= expr.field_names().iter().any(is_wanted);
        });
        found
    }

    /// The names that one of its expressions uses, and those that its local names come from.
    pub fn sources<'a>(&'a self, expr: &'a Expr) -> Vec<&'a str> {
        let mut names = expr.field_names();
        let mut done = 0;
        while let Some(&name) = names.get(done) {
            for local in self.locals.iter().filter(|local| &*local.name == name) {
                for source in local.value.field_names() {
                    if !names.contains(&source) {
                        names.push(source);
                    }
                }
            }
            done += 1;
        }
        names
    }

    /// The names in its `data-optional`.
    pub fn optional_names(&self) -> &[String] {
        &self.optional
    }

    /// Draws the template at `size`, in points from the trim's top left corner.
    pub fn draw(&self, library: &Library, size: Size, request: &Request<'_>, problems: &mut Vec<Problem>) -> Frame {
        self.fill(library, size, request, None, &mut Proof::default(), problems)
    }

    /// As [`Self::draw`], and notes in `proof` what became of the values.
    pub fn draw_with_proof<'a>(
        &'a self,
        library: &Library,
        size: Size,
        request: &Request<'_>,
        proof: &mut Proof<'a>,
        problems: &mut Vec<Problem>,
    ) -> Frame {
        self.fill(library, size, request, None, proof, problems)
    }

    /// Where each element is drawn. This costs a conversion of its own, so that [`Self::draw`] pays nothing for it.
    pub fn trace(&self, library: &Library, size: Size, request: &Request<'_>) -> Trace {
        let mut drawn = Vec::new();
        let mut proof = Proof::default();
        self.fill(library, size, request, Some(&mut drawn), &mut proof, &mut Vec::new());
        let view = self.page.view(size);
        // The converter has already moved the elements by the view box's corner.
        let to_points = view.to_points.pre_translate(-view.view_box.left, -view.view_box.top);
        Trace { drawn, windows: proof.notes.windows, to_points }
    }

    /// Tells it from every other template, and from other drafts of the same file.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    fn fill<'a>(
        &'a self,
        library: &Library,
        size: Size,
        request: &Request<'_>,
        trace: Option<&mut Vec<Drawn>>,
        proof: &mut Proof<'a>,
        problems: &mut Vec<Problem>,
    ) -> Frame {
        let view = self.page.view(size);
        let dimensions = [view.trim.width(), view.trim.height()]
            .map(|length| Value::Number((f64::from(length) * 1e4).round() / 1e4));
        let optional = self.optional.iter().map(|name| (name.as_str(), Value::None));
        let built_ins: Vec<(&str, Value)> = request
            .scope
            .built_ins
            .iter()
            .cloned()
            .chain(OWN_NAMES.into_iter().zip(dimensions))
            .chain(optional)
            .collect();
        let request = Request { scope: Scope { built_ins: &built_ins, ..request.scope }, ..*request };
        let Some(values) = expand::evaluate(&self.root, &request.scope, problems) else { return Frame::default() };
        let mut key = skeleton::Key {
            steps: values.steps,
            size: [size.width, size.height].map(|side| side.to_f32().to_bits()),
            colour: request.colour,
            depth: request.depth,
            traced: trace.is_some(),
            holes: None,
        };
        let holes = &values.holes;
        let filler = || fill::Filler {
            template: self,
            library,
            request: &request,
            holes,
            view,
            text_bytes: Cell::new(0),
            drawn: RefCell::default(),
            obstacles: RefCell::default(),
            notes: RefCell::default(),
        };
        let skeleton_for = |key: &skeleton::Key| {
            self.skeletons.try_get(key, || {
                library.quota.add_elements(values.looped)?;
                Ok(Arc::new(skeleton::build(&filler(), key)))
            })
        };
        let drawn = skeleton_for(&key).and_then(|mut skeleton| {
            if skeleton.needs_holes {
                let texts = holes.iter().map(|hole| skeleton::HoleText {
                    given: hole.text.clone(),
                    worded: (request.wording)(&hole.text).into(),
                });
                key.holes = Some(texts.collect());
                skeleton = skeleton_for(&key)?;
            }
            problems.extend(skeleton.problems.iter().cloned());
            let filler = filler();
            let place = fill::Placement::new(view.to_points);
            let frame = if skeleton.has_obstacles {
                filler.fill_round_obstacles(&skeleton.parts, place, problems)
            } else {
                filler.fill(&skeleton.parts, place, problems)
            };
            if let Some(trace) = trace {
                *trace = filler.drawn.take();
            }
            library.quota.add_text(filler.text_bytes.get())?;
            proof.settings = skeleton.settings.clone();
            proof.notes = filler.notes.take();
            proof.notes.texts.extend_from_slice(&skeleton.notes.texts);
            proof.notes.filtered.extend_from_slice(&skeleton.notes.filtered);
            Ok(frame.transformed(view.to_points))
        });
        proof.values = values.holes;
        match drawn {
            Ok(frame) => frame,
            Err(problem) => {
                problems.push(problem.at(self.span()).into());
                Frame::default()
            }
        }
    }
}
