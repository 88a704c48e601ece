//! The template that a side is edited in.

use std::sync::Arc;

use super::numbers::length;
use super::tag::attribute_text;
use super::tree::{Address, Tree};
use super::{Change, refusal};
use crate::deck::AUTO;
use crate::diag::{Outcome, Report, Result, Source, Span};
use crate::face::{Painter, Side, Surface, drawn_size, frame_names};
use crate::files::{self, Files, Loc};
use crate::frame::Bounds;
use crate::geom::{Length, Size};
use crate::project::Project;

/// How far a new design's background reaches past the trim: an eighth of an inch, which print services ask for.
const BLEED: Length = Length::mm(3.2);
const BACK: &str = "-back";

pub struct Subject {
    pub source: Arc<Source>,
    /// The folder that its paths start from.
    pub folder: Loc,
    /// Its file, unless it is built in or has only been made for editing.
    pub file: Option<Loc>,
    /// What a copy of it is called.
    pub(super) stem: String,
    /// The size that it is drawn for, if it takes any and is not meant for poker cards.
    pub size: Option<Size>,
    /// The built-in back that goes with it.
    pub(super) back: Option<String>,
}

/// What a new design starts from.
pub enum Start {
    Blank,
    BuiltIn(String),
    /// A path from the deck's folder.
    Picture(String),
    Drawing {
        name: String,
        bytes: Vec<u8>,
    },
}

pub(super) fn templates() -> Loc {
    Loc::built_in("templates")
}

fn plain_name(side: Side) -> &'static str {
    if side == Side::Front { "front" } else { "back" }
}

/// A template of one element, whose units are millimetres.
fn page(size: Size, element: &str) -> String {
    let width = length(size.width.to_mm());
    let height = length(size.height.to_mm());
    let page = format!(r#"width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}""#);
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {page}>\n  {element}\n</svg>\n")
}

/// The attributes of a box that is given in points.
fn placed(bounds: Bounds) -> String {
    let [x, y, width, height] = super::sides(bounds).map(|side| length(Length::pt(side.into()).to_mm()));
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

impl Start {
    /// The built-in designs for a side.
    pub fn built_in_names(side: Side) -> Vec<String> {
        match side {
            Side::Front => [AUTO].into_iter().chain(frame_names()).chain(["dvorak"]).map(str::to_owned).collect(),
            Side::Back => frame_names().map(|name| format!("{name}{BACK}")).chain(["back".to_owned()]).collect(),
        }
    }
}

impl Subject {
    /// What `surface` is drawn from now. `None` if that is nothing.
    pub fn of(project: &Project, painter: &Painter, surface: &Surface, report: &mut Report) -> Outcome<Option<Self>> {
        let Some(file) = &surface.file else { return Ok(None) };
        if let Some(reference) = surface.reference.as_ref().filter(|_| surface.is_bitmap) {
            // A copy is saved in the deck's folder, so its path has to start from there.
            let subject = match file.path_from(&project.folder()) {
                Some(path) => Self::round_picture(&path, &project.folder(), painter, surface, report),
                None => Self::round_picture(&reference.text, &reference.folder, painter, surface, report),
            };
            return subject.map(Some);
        }
        let mut subject = Self::made(report.require(project.files.text(file))?, file.folder(), &file.stem());
        if file.folder() != templates() {
            subject.file = Some(file.clone());
        }
        Ok(Some(subject))
    }

    pub fn starting(
        start: &Start,
        project: &Project,
        painter: &Painter,
        surface: &Surface,
        report: &mut Report,
    ) -> Outcome<Self> {
        match start {
            Start::Blank => {
                let ground = placed(Bounds::from(surface.size).grown(BLEED.to_f32()));
                let element = format!(r##"<rect data-name="Background" {ground} fill="#ffffff"/>"##);
                let source = Source::new("the new design", page(surface.size, &element));
                Ok(Self::made(source, project.folder(), plain_name(surface.side)))
            }
            Start::BuiltIn(name) => {
                if !Start::built_in_names(surface.side).contains(name) {
                    return Err(report.fail(refusal(format!("there is no built-in design `{name}`"))));
                }
                let source = report.require(Files::built_in().text(&templates().join(&format!("{name}.svg"))))?;
                let size = drawn_size(name).filter(|size| !size.same(Size::POKER));
                let back = drawn_size(name).map(|_| format!("{name}{BACK}"));
                Ok(Self { size, back, ..Self::made(source, templates(), name) })
            }
            Start::Picture(path) => Self::round_picture(path, &project.folder(), painter, surface, report),
            Start::Drawing { name, bytes } => {
                let source = report.require(files::source(name.clone(), bytes))?;
                report.require(Tree::read(&source).map(drop))?;
                Ok(Self::made(source, project.folder(), &Loc::disk(name).stem()))
            }
        }
    }

    fn made(source: Arc<Source>, folder: Loc, stem: &str) -> Self {
        let stem = files::slug(stem).unwrap_or_else(|| "design".to_owned());
        Self { source, folder, file: None, stem, size: None, back: None }
    }

    /// A template that draws what the picture alone would.
    fn round_picture(
        path: &str,
        folder: &Loc,
        painter: &Painter,
        surface: &Surface,
        report: &mut Report,
    ) -> Outcome<Self> {
        let bounds = report.clean(|report| Ok(painter.whole_face_bounds(&folder.join(path), surface.size, report)))?;
        let link = attribute_text("href", path);
        let element = format!(r#"<image data-name="Background" {} {link} data-fit="cover"/>"#, placed(bounds));
        let source = Source::new("the new design", page(surface.size, &element));
        Ok(Self::made(source, folder.clone(), plain_name(surface.side)))
    }

    /// The changes after which the picture that is written at `span` follows each card's `focus`.
    pub fn following_focus(&self, span: &Span) -> Result<Vec<Change>> {
        let tree = Tree::read(&self.source)?;
        let is_here = Arc::ptr_eq(&span.source, &self.source);
        let image = tree.element_around(span.range().start).filter(|_| is_here);
        let Some(image) = image.filter(|image| !image.has_attribute("data-set-focus")) else { return Ok(Vec::new()) };
        let set = |layer: Address, name: &str, value: &str| Change::Set {
            layer,
            values: vec![(name.to_owned(), Some(value.trim().to_owned()))],
        };
        // The design must still print when no card has a focus any more.
        let optional = tree.root().attribute("data-optional").unwrap_or_default();
        let mut changes = vec![set(Address::of(image), "data-set-focus", "focus")];
        if !optional.split([' ', ',']).any(|name| name == "focus") {
            changes.push(set(Address::default(), "data-optional", &format!("{optional} focus")));
        }
        Ok(changes)
    }
}
