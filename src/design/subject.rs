//! The template that a side is edited in, and what it takes to make a built-in one or a picture the deck's own.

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
use crate::geom::{CARD_SIZES, Length, Size};
use crate::project::Project;

/// How far a new design's background reaches past the trim: an eighth of an inch, which print services ask for.
const BLEED: Length = Length::mm(3.2);
/// The folder of what the built-in frames share, as they name it.
const PARTS: &str = "frames";
const BACK: &str = "-back";

pub struct Subject {
    pub source: Arc<Source>,
    /// The folder that its paths start from.
    pub folder: Loc,
    /// Its file, unless it is built in or has only been made for editing.
    pub file: Option<Loc>,
    /// What a copy of it is called.
    stem: String,
    /// The size that it is drawn for, if it takes any and is not meant for poker cards.
    pub size: Option<Size>,
    /// The built-in back that goes with it.
    back: Option<String>,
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

/// What has to be saved for a side to be drawn from a file of the deck's own.
pub struct Adoption {
    /// The design, from the deck's folder.
    pub path: String,
    /// That and what it needs, by path.
    pub files: Vec<(String, Vec<u8>)>,
    /// Settings that it has to be given so that the rest of the card stays as it is.
    pub settings: Vec<(&'static str, String)>,
}

fn templates() -> Loc {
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
            return Self::round_picture(&reference.text, &reference.folder, painter, surface, report).map(Some);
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

    /// How to save `text`, which is this design as it has been changed, as the one for `surface`.
    pub fn adoption(&self, text: &str, project: &Project, painter: &Painter, surface: &Surface) -> Adoption {
        let mut text = text.to_owned();
        let mut files = Vec::new();
        if self.folder == templates() && text.contains(&format!("{PARTS}/")) {
            let folder = free_parts_folder(project);
            text = text.replace(&format!("{PARTS}/"), &format!("{folder}/"));
            files.extend(parts().into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
        }
        let path = free_path(project, &self.stem);
        files.push((path.clone(), text.into_bytes()));
        let settings =
            if surface.named_by == Side::Front { self.kept_settings(project, painter, surface) } else { Vec::new() };
        Adoption { path, files, settings }
    }

    /// A built-in frame brings its size and its back only while the deck names it, so the deck has to name those.
    fn kept_settings(&self, project: &Project, painter: &Painter, surface: &Surface) -> Vec<(&'static str, String)> {
        let look = project.deck.look_of(&surface.card, &project.files);
        let mut settings = Vec::new();
        let is_resizable = self.source.text.contains("data-resizable");
        let size = self.size.unwrap_or(surface.size);
        if look.size.is_none() && is_resizable && !size.same(Size::POKER) {
            let preset = CARD_SIZES.iter().find(|(_, preset)| preset.same(size)).map(|(name, _)| (*name).to_owned());
            let measured = || format!("{}x{}mm", length(size.width.to_mm()), length(size.height.to_mm()));
            settings.push(("size", preset.unwrap_or_else(measured)));
        }
        if look.back.is_none() {
            let matching = painter.surface(&surface.card, Side::Back).reference.map(|back| back.text);
            settings.extend(self.back.clone().or(matching).map(|back| ("back", back)));
        }
        settings
    }
}

/// What the built-in frames share, by name.
fn parts() -> Vec<(String, Vec<u8>)> {
    let built_in = Files::built_in();
    let read = |file: &Loc| Some((file.name().into_owned(), Vec::from(built_in.bytes(file).ok()?)));
    built_in.list(&templates().join(PARTS)).iter().filter_map(read).collect()
}

/// `stem`, `stem-2` and so on.
fn names_from(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned()).chain((2..).map(move |number| format!("{stem}-{number}")))
}

/// The first folder that holds no other file by the name of one of the parts.
fn free_parts_folder(project: &Project) -> String {
    let parts = parts();
    let is_free = |folder: &String| {
        parts.iter().all(|(name, bytes)| {
            let there = project.files.find(&project.folder().join(&format!("{folder}/{name}")));
            there.is_none_or(|file| project.files.bytes(&file).is_ok_and(|old| old.as_ref() == bytes.as_slice()))
        })
    };
    names_from(PARTS).find(is_free).unwrap_or_default()
}

fn free_path(project: &Project, stem: &str) -> String {
    let mut paths = names_from(stem).map(|name| format!("{name}.svg"));
    paths.find(|path| project.files.find(&project.folder().join(path)).is_none()).unwrap_or_default()
}
