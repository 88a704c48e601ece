//! `export`: a deck as files for print services, virtual tables and the web.

mod address;
mod canvas;
mod cards;
mod deck_zip;
mod folder;
mod needs;
mod pictures;
mod record;
mod scope;
mod site;
mod tools;
mod tts;
mod vendors;

use std::path::PathBuf;

use rayon::prelude::*;

use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result};
use crate::face::Face;
use crate::geom::Length;
use crate::print::Selection;
use crate::progress::Task;
use crate::project::Project;
use crate::sheet::Choice;
pub use address::{address, local_url};
use canvas::Canvas;
pub use deck_zip::deck_zip;
use scope::Scope;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Png,
    Svg,
    GameCrafter,
    Mpc,
    Tts,
    Lackey,
    Cockatrice,
    Mush,
    Csv,
    Site,
}

impl Choice for Kind {
    const ALL: &'static [(&'static str, Self)] = &[
        ("png", Self::Png),
        ("svg", Self::Svg),
        ("gamecrafter", Self::GameCrafter),
        ("mpc", Self::Mpc),
        ("tts", Self::Tts),
        ("lackey", Self::Lackey),
        ("cockatrice", Self::Cockatrice),
        ("mush", Self::Mush),
        ("csv", Self::Csv),
        ("site", Self::Site),
    ];
}

impl Kind {
    /// What the kind is for, in a line.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Png => "A picture of each front and back",
            Self::Svg => "A drawing of each front and back",
            Self::GameCrafter => "Pictures to upload to The Game Crafter",
            Self::Mpc => "Pictures to upload to MakePlayingCards",
            Self::Tts => "Sheets and a saved object for Tabletop Simulator",
            Self::Lackey => "A plugin for LackeyCCG",
            Self::Cockatrice => "A custom set for Cockatrice",
            Self::Mush => "MUSHcode for the Dvorak engine",
            Self::Csv => "A table for a spreadsheet program",
            Self::Site => "A web gallery with search, the rules and the PDF",
        }
    }
}

#[derive(Clone, Default)]
pub struct ExportOptions {
    pub kind: Kind,
    pub selection: Selection,
    /// Whether to take only what is new or different since the deck was marked as printed.
    pub changed: bool,
    /// For `png`; 300 if not given.
    pub dpi: Option<f32>,
    /// For `png` and `svg`; none if not given.
    pub bleed: Option<Length>,
    /// For `tts`: the address that the export's folder will have.
    pub url: Option<String>,
    /// For `site`: the web build, which gives it a deck builder.
    pub app: Option<PathBuf>,
    pub draft: bool,
}

/// Takes a file's path within the export and its bytes, from any thread.
pub type Sink<'a> = &'a (dyn Fn(&str, Vec<u8>) -> Result<()> + Sync);

/// Called once for each step of making a file.
type Tick<'a> = &'a (dyn Fn() + Sync);
type Maker = Box<dyn Fn(Tick<'_>) -> Result<Vec<u8>> + Send + Sync>;

/// An export that has been checked and planned. Its files are drawn only as they are delivered.
pub struct Export {
    files: Vec<File>,
    /// A later export with the same label takes this one's place, and clears away what it no longer needs.
    label: String,
    /// What it holds, such as `45 cards, 825 × 1125 px`.
    pub summary: String,
    /// What to do with it next.
    pub advice: Vec<Hint>,
}

struct File {
    /// Relative, with `/` between its parts.
    path: String,
    /// A file of several steps is large and uses every core itself, so those are made one at a time.
    steps: usize,
    make: Maker,
}

impl File {
    fn new(path: impl Into<String>, make: impl Fn() -> Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { path: path.into(), steps: 1, make: Box::new(move |tick| make().inspect(|_| tick())) }
    }

    fn for_screen(path: String, face: &Face) -> Self {
        let face = face.clone();
        Self::new(path, move || Canvas::for_screen(face.size).jpeg(&face))
    }

    fn ready(path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        let contents = contents.into();
        Self::new(path, move || Ok(contents.clone()))
    }
}

impl Export {
    /// Each file's path within the export, with `/` between its parts.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Makes the files on every core and hands each to `sink`, in no fixed order. None is kept afterwards.
    pub fn deliver(&self, sink: Sink<'_>) -> Result<()> {
        let task = Task::start("Exporting", self.files.iter().map(|file| file.steps).sum());
        let tick = || task.advance(1);
        let deliver = |file: &File| sink(&file.path, (file.make)(&tick)?);
        self.files.par_iter().filter(|file| file.steps == 1).try_for_each(deliver)?;
        self.files.iter().filter(|file| file.steps != 1).try_for_each(deliver)
    }
}

/// Plans an export, and reports what is wrong with it. If only changes are wanted and there are none, it has no files.
pub fn plan(project: &Project, options: &ExportOptions, report: &mut Report) -> Outcome<Export> {
    report.clean(|report| {
        let scope = Scope::of(project, options, report)?;
        if options.changed && scope.pool.is_empty() {
            let summary = "nothing is new or different, so no file was written".into();
            return Ok(Export { files: Vec::new(), label: options.label(project), summary, advice: Vec::new() });
        }
        if scope.pool.is_empty() && options.selection.condition.is_some() {
            let problem = Diagnostic::error(Code::NoCards, format!("no card of {} is chosen", project.deck.name));
            return Err(report.fail(problem.hint(Hint::ListCards)));
        }
        let plan = match options.kind {
            Kind::Png | Kind::Svg | Kind::GameCrafter | Kind::Mpc => pictures::plan,
            Kind::Tts => tts::plan,
            Kind::Lackey | Kind::Cockatrice | Kind::Mush | Kind::Csv => tools::plan,
            Kind::Site => site::plan,
        };
        plan(project, &scope, options, report)
    })
}

impl ExportOptions {
    /// The label of an export whose files are the same whichever lists it is given.
    fn label(&self, project: &Project) -> String {
        format!("{} {}", self.kind.name(), project.deck.id)
    }

    /// The label of an export whose files are named after its lists, so that several can share a folder.
    fn label_with(&self, project: &Project, lists: &[crate::exchange::List]) -> String {
        let mut words = vec![self.label(project)];
        words.extend(lists.iter().map(|list| list.name.clone()));
        words.join(" ")
    }
}
