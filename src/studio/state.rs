//! What the studio holds between requests: the workbench, and what has been made for the page to fetch.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};

use super::shelf::Shelf;
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::face::Face;
use crate::files::Loc;
use crate::output::pdf::Document;
use crate::print::CutPaths;
use crate::project::OpenOptions;
use crate::workbench::{KeptPainter, Painted, Policy, Snapshot, View, Workbench};

/// The page shows a card as it is typed, so it may be saved unfinished. The page is never trusted with a path.
pub const POLICY: Policy = Policy { must_print: false, is_confined: true };

pub struct Studio {
    pub options: OpenOptions,
    /// The whole path of the open deck's file. It is held while a request about that deck is answered.
    open_file: RwLock<String>,
    /// `None` until a deck is chosen.
    bench: Mutex<Option<Workbench>>,
    /// The one before the last is kept, for a page that has not caught up yet.
    painted: Shelf<Painted, 2>,
    pub pictures: Shelf<WaitingPicture, 8>,
    pub table: super::table::kept::Kept,
    pub jobs: Shelf<Job, 4>,
    pub zips: Shelf<Zip, 1>,
    next_ticket: AtomicU64,
}

/// A picture that was dropped or drawn on a card, which waits in memory until the card is saved.
pub struct WaitingPicture {
    /// From the deck's folder, as a card names it.
    pub path: String,
    pub file: Loc,
    pub bytes: Vec<u8>,
    pub painter: Mutex<Option<StandIn>>,
}

/// A painter that sees a waiting picture.
pub struct StandIn {
    pub painter: Arc<KeptPainter>,
    /// It is out of date once the deck has another painter than this.
    pub in_place_of: Weak<KeptPainter>,
}

/// Sheets that have been laid out.
pub struct Job {
    pub ticket: String,
    pub documents: Vec<Document>,
    pub cuts: Vec<CutPaths>,
}

/// An export that is ready to download.
pub struct Zip {
    pub ticket: String,
    pub bytes: Vec<u8>,
}

/// All that the page is shown of the open deck.
#[derive(Default)]
pub struct Shown {
    pub view: View,
    pub painted: Option<Arc<Painted>>,
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub moments: crate::workbench::Moments,
}

impl Studio {
    pub fn new(file: Option<Loc>, options: OpenOptions) -> Self {
        let studio = Self {
            // A ticket from an earlier run must not fetch one of this run's jobs.
            next_ticket: AtomicU64::new(options.host.now().as_micros() as u64),
            options,
            open_file: RwLock::default(),
            bench: Mutex::default(),
            painted: Shelf::default(),
            pictures: Shelf::default(),
            table: Default::default(),
            jobs: Shelf::default(),
            zips: Shelf::default(),
        };
        if let Some(file) = file {
            studio.open(file);
        }
        studio
    }

    fn lock(&self) -> MutexGuard<'_, Option<Workbench>> {
        self.bench.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts another deck on the workbench.
    pub fn open(&self, file: Loc) {
        let mut open_file = self.open_file.write().unwrap_or_else(PoisonError::into_inner);
        *open_file = self.options.files().absolute(&file).to_string();
        *self.lock() = Some(Workbench::new(file, self.options.clone(), POLICY));
    }

    /// The file of the deck that is open, whether or not it loads.
    pub fn deck_file(&self) -> Option<Loc> {
        self.lock().as_ref().map(|bench| bench.file().clone())
    }

    /// Runs `work` if the deck in `file` is open, and keeps it open meanwhile.
    pub fn while_open<T>(
        &self,
        file: &str,
        report: &mut Report,
        work: impl FnOnce(&mut Report) -> Outcome<T>,
    ) -> Outcome<T> {
        let open_file = self.open_file.read().unwrap_or_else(PoisonError::into_inner);
        if *open_file != file {
            let problem = Diagnostic::error(Code::MissingDeck, "another deck has been opened in the studio");
            return Err(report.fail(problem.hint("open this one again; what you were doing is kept")));
        }
        work(report)
    }

    /// Runs `work` on the workbench. Other requests wait, so it sees no change but its own.
    pub fn with_bench<T>(
        &self,
        report: &mut Report,
        work: impl FnOnce(&mut Workbench, &mut Report) -> Outcome<T>,
    ) -> Outcome<T> {
        match self.lock().as_mut() {
            Some(bench) => work(bench, report),
            None => Err(report.fail(no_deck())),
        }
    }

    /// The deck as its files are now, drawn.
    pub fn look(&self) -> Shown {
        let mut bench = self.lock();
        let Some(bench) = bench.as_mut() else { return Shown::default() };
        Shown {
            view: bench.view(),
            painted: self.painted_on(bench),
            undo: bench.undoable().map(str::to_owned),
            redo: bench.redoable().map(str::to_owned),
            moments: bench.moments(),
        }
    }

    /// The deck drawn, with its faces kept for the page to fetch.
    pub fn painted_on(&self, bench: &mut Workbench) -> Option<Arc<Painted>> {
        let painted = bench.painted()?;
        self.painted.keep(painted.clone());
        Some(painted)
    }

    /// The cards that the page shows, without a look at the files if they have been read once.
    pub fn shown(&self, report: &mut Report) -> Outcome<Arc<Painted>> {
        self.with_bench(report, |bench, report| {
            if bench.painted().is_none() {
                bench.current(report)?;
            }
            self.painted_on(bench).ok_or_else(|| report.fail(no_deck()))
        })
    }

    /// The deck as its files are now, unless they have errors.
    pub fn current(&self, report: &mut Report) -> Outcome<Arc<Snapshot>> {
        self.with_bench(report, |bench, report| bench.current(report))
    }

    /// The cards as they were last drawn, with no wait for a drawing that is under way.
    pub fn last_painted(&self) -> Option<Arc<Painted>> {
        self.painted.find(|_| true)
    }

    pub fn face(&self, key: &str) -> Option<Face> {
        self.painted.find(|painted| painted.faces.contains_key(key))?.faces.get(key).cloned()
    }

    /// A name by which the page can fetch something that has been made for it.
    pub fn ticket(&self) -> String {
        format!("{:x}", self.next_ticket.fetch_add(1, Ordering::Relaxed))
    }
}

fn no_deck() -> Diagnostic {
    Diagnostic::error(Code::MissingDeck, "no deck is open").hint("start one, or open one")
}

/// A request or a reply that says nothing.
#[derive(serde::Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Nothing {}
