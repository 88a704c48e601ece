//! A deck with its host, the files that it may read, and a painter for it. The verbs are functions of a [`Project`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::deck::{self, Card, Deck};
use crate::diag::{Outcome, Report, Source};
use crate::expr::Expr;
use crate::face::{self, Painter};
use crate::files::{Files, Loc, Reads};
use crate::geom::Size;
use crate::host;
use crate::progress::Task;

/// Where decks are, and how they are read.
#[derive(Clone)]
pub struct OpenOptions {
    pub host: host::Shared,
    pub deck: deck::Options,
    /// Further folders that the deck may read.
    pub roots: Vec<PathBuf>,
    /// Notes what is read, even by a deck that fails to load.
    pub reads: Reads,
}

impl OpenOptions {
    pub fn on(host: &host::Shared) -> Self {
        Self { host: host.clone(), deck: deck::Options::default(), roots: Vec::new(), reads: Reads::default() }
    }

    /// These options, with a fresh record of what is read.
    pub fn recording(&self) -> Self {
        Self { reads: Reads::recording(), ..self.clone() }
    }

    /// A reader that reaches `roots`. Loading a deck with it adds the deck's own folders.
    pub fn files(&self) -> Files {
        let files = Files::new(&self.host).noting(&self.reads);
        for root in &self.roots {
            files.allow(&Loc::disk(root));
        }
        files
    }
}

#[derive(Clone)]
pub struct Project {
    pub deck: Arc<Deck>,
    pub files: Arc<Files>,
    /// The translation that the deck was read in.
    pub lang: Option<String>,
}

/// How cards are to be drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drawing {
    /// Makes misprints warnings.
    pub draft: bool,
    pub max_dpi: Option<f32>,
}

impl Project {
    /// Opens a folder, a file, or a deck by its name.
    pub fn open(name: &Path, options: &OpenOptions, report: &mut Report) -> Outcome<Self> {
        let file = report.require(deck::locate(&options.host, name))?;
        Self::load(options.files(), &file, &options.deck, report)
    }

    /// Reads the deck in `file` through `files`, which may hold unsaved edits.
    pub fn load(files: Files, file: &Loc, options: &deck::Options, report: &mut Report) -> Outcome<Self> {
        let _task = Task::uncounted("Reading the deck");
        let deck = deck::load(&files, file, options, report)?;
        Ok(Self { deck: Arc::new(deck), files: Arc::new(files), lang: options.lang.clone() })
    }

    pub fn host(&self) -> &host::Shared {
        self.files.host()
    }

    /// The folder that the deck's own paths start from.
    pub fn folder(&self) -> Loc {
        self.deck.file.folder()
    }

    pub fn painter(&self, drawing: Drawing, report: &mut Report) -> Painter {
        let options = face::Options { draft: drawing.draft, max_dpi: drawing.max_dpi, lang: self.lang.clone() };
        Painter::new(self.deck.clone(), self.files.clone(), &options, report)
    }

    /// A card's size, which only drawing it can tell when that is left to its template.
    pub fn size_of(&self, painter: &Painter, card: &Card) -> Size {
        match self.deck.look_of(card, &self.files).size {
            Some((size, _)) => size,
            None => painter.paint(card).0.front.size,
        }
    }

    /// The indexes of the cards for which `condition` holds; all of them if there is none.
    pub fn select(&self, condition: Option<&Arc<Source>>, report: &mut Report) -> Outcome<Vec<usize>> {
        let Some(source) = condition else { return Ok((0..self.deck.cards.len()).collect()) };
        let condition = report.require(Expr::parse(&source.text, &source.whole()))?;
        self.deck.select(&condition, report)
    }
}

/// The names of the decks in the binary.
pub fn built_in_decks() -> Vec<String> {
    let folders = deck::decks_in(Files::built_in().host(), &Loc::built_in("decks"));
    folders.iter().map(|folder| folder.name().into_owned()).collect()
}
