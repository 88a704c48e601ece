//! The templates, pictures, icons and fonts of one deck, each read once.

mod icons;
mod keywords;
mod pictures;
mod styles;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::quota::Quota;
use super::{Request, Template};
use crate::diag::{Diagnostic, Report, Source, Span};
use crate::expr::{Map, Scope};
use crate::files::{Files, Loc};
use crate::frame::{Art, Bounds, Colour};
use crate::limits;
use crate::memo::Memo;
use crate::text::{Fonts, Icon};
pub use icons::built_in_icons;
use pictures::PictureKey;
pub use pictures::{Picture, Wanted};
pub use styles::NamedStyle;

pub struct Library {
    pub fonts: Fonts,
    pub quota: Quota,
    /// The names of the deck's keywords, to offer in place of a token that is nearly one.
    pub keywords: Vec<String>,
    /// Bitmaps of which only the headers are read, because the faces will be measured and never printed.
    pub trusted: FxHashSet<Loc>,
    pub(super) styles: Vec<NamedStyle>,
    files: Arc<Files>,
    vars: Arc<Map>,
    icon_paths: IndexMap<String, IconPath>,
    max_dpi: Option<f32>,
    found: Memo<(Arc<str>, Loc), Option<Loc>>,
    templates: Memo<Loc, (Option<Arc<Template>>, Report)>,
    pictures: Memo<PictureKey, Found>,
    icons: Memo<(String, Colour, usize), Option<Found<Icon>>>,
    keyword_hints: Memo<String, Option<String>>,
}

/// The picture that a deck gives for a token.
pub struct IconPath {
    pub path: Arc<str>,
    /// The folder that the path starts from.
    pub folder: Loc,
    pub span: Span,
}

/// What could be read, and what was wrong with it.
#[derive(Clone)]
pub struct Found<T = Picture> {
    pub value: Option<T>,
    pub problems: Arc<[Diagnostic]>,
}

impl<T> Found<T> {
    pub fn new(value: Option<T>, problems: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { value, problems: problems.into_iter().collect() }
    }
}

impl<T> From<Diagnostic> for Found<T> {
    fn from(problem: Diagnostic) -> Self {
        Self::new(None, [problem])
    }
}

impl Library {
    /// `max_dpi` has pictures shrunk to that resolution.
    pub fn new(
        files: Arc<Files>,
        fonts: Fonts,
        vars: Arc<Map>,
        icon_paths: IndexMap<String, IconPath>,
        max_dpi: Option<f32>,
    ) -> Self {
        Self {
            fonts,
            quota: Quota::default(),
            keywords: Vec::new(),
            trusted: FxHashSet::default(),
            styles: Vec::new(),
            files,
            vars,
            icon_paths,
            max_dpi,
            found: Memo::default(),
            templates: Memo::default(),
            pictures: Memo::default(),
            icons: Memo::default(),
            keyword_hints: Memo::default(),
        }
    }

    /// The template in `file`, unless it has errors, and its problems.
    pub fn template(&self, file: &Loc) -> (Option<Arc<Template>>, Report) {
        self.templates.get(file, || {
            let mut report = Report::default();
            let source = report.take(self.files.text(file));
            let template =
                source.and_then(|source| Template::parse(&source, file.folder(), Some(&self.files), &mut report).ok());
            (template.map(Arc::new), report)
        })
    }

    /// A template that is being edited, whose paths start from `folder`. It is not kept.
    pub fn unsaved_template(&self, source: &Arc<Source>, folder: Loc, report: &mut Report) -> Option<Arc<Template>> {
        Template::parse(source, folder, Some(&self.files), report).ok().map(Arc::new)
    }

    /// Draws a template at its own size, cut to its page.
    fn draw_alone(&self, template: &Template, scope: Scope<'_>, wanted: Wanted, report: &mut Report) -> Option<Icon> {
        let size = template.page.picture_size();
        let mut problems = Vec::new();
        let frame = template.draw(
            self,
            size,
            &Request { colour: wanted.colour, depth: wanted.depth, ..Request::new(scope) },
            &mut problems,
        );
        report.extend(problems.into_iter().map(|problem| problem.diagnostic));
        let view = Bounds::from(size);
        let art = Art::new(if view.contains(frame.bounds()) { frame } else { frame.clipped(view) });
        if art.weight > limits::SVG_ELEMENTS {
            report.push(super::dom::too_many_elements().at(template.span()));
            return None;
        }
        Some(Icon { art, view })
    }
}
