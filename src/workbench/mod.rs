//! One open deck: its edits, undo and redo, and what needs drawing again. Every editor goes through it.
//!
//! The files are the only truth. An edit is worked out from them as they are, tried in memory, and saved at once, so
//! the workbench holds no work that a crash could lose, and other programs may change the files at any time.

mod cards;
mod edit;
mod fields;
mod history;
mod identity;
mod matching;
mod misprints;
mod painted;
mod planned;
mod preview;
mod renaming;
mod snapshot;
mod table;
#[cfg(test)]
mod tests;
mod trial;
mod writable;

use std::sync::Arc;

use crate::decklists;
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::files::{self, Loc, Reads};
use crate::project::{OpenOptions, Project};
pub use edit::{Applied, Edit, Policy, Seen, Typed, version_of};
pub use fields::{Reader, as_typed, objection, questions};
pub use history::Moments;
use history::{Direction, History, Step};
pub use identity::CardId;
use identity::Identities;
pub use painted::{KeptPainter, Painted, face_key};
pub use renaming::{Defined, Rename};
pub use snapshot::Snapshot;
pub use table::{Holds, NewCards, TableEdit};
use trial::Trial;
pub use writable::writable;

/// How often an edit is worked out again because someone else saved first. Each time, one of them got through.
const MOST_TRIES: usize = 200;

pub struct Workbench {
    file: Loc,
    options: OpenOptions,
    policy: Policy,
    /// Tells this workbench from any that had the deck before it.
    run: u64,
    /// What the last load read. `None` has the deck read afresh.
    reads: Option<Reads>,
    view: View,
    painted: Option<Arc<Painted>>,
    identities: Identities,
    history: History,
}

/// The deck at one moment.
#[derive(Clone, Default)]
pub struct View {
    /// Changes whenever the rest does, or a template, picture or font.
    pub revision: u32,
    /// The last that loaded.
    pub snapshot: Option<Arc<Snapshot>>,
    /// Why the files as they are now do not load.
    pub failure: Arc<[Diagnostic]>,
}

impl Workbench {
    /// Nothing is read until it is needed.
    pub fn new(file: Loc, options: OpenOptions, policy: Policy) -> Self {
        // A page left open from an earlier run, or on another deck, must not take a revision of this for its own.
        let run = options.host.now().as_micros() as u64;
        let revision = run as u32;
        Self {
            run,
            file,
            options,
            policy,
            reads: None,
            view: View { revision, ..View::default() },
            painted: None,
            identities: Identities::default(),
            history: History::default(),
        }
    }

    pub fn file(&self) -> &Loc {
        &self.file
    }

    /// The deck as its files are now. They are read again only if they have changed.
    pub fn view(&mut self) -> View {
        if self.is_stale() {
            self.load();
        }
        self.view.clone()
    }

    /// The deck as its files are now, unless they have errors. Its warnings stay in the snapshot.
    pub fn current(&mut self, report: &mut Report) -> Outcome<Arc<Snapshot>> {
        let view = self.view();
        report.check(view.failure.iter().cloned())?;
        view.snapshot.ok_or_else(|| report.fail(Diagnostic::error(Code::MissingDeck, "the deck could not be read")))
    }

    /// The last deck that loaded, for work that need not wait until its files are mended.
    pub fn last_loaded(&mut self, report: &mut Report) -> Outcome<Arc<Snapshot>> {
        match self.view().snapshot {
            Some(snapshot) => Ok(snapshot),
            None => self.current(report),
        }
    }

    /// The last deck that loaded, with every card drawn. This does not look for changes; [`Self::view`] does.
    pub fn painted(&mut self) -> Option<Arc<Painted>> {
        let snapshot = self.view.snapshot.as_ref()?;
        let is_up_to_date = self.painted.as_ref().is_some_and(|painted| Arc::ptr_eq(&painted.snapshot, snapshot));
        if !is_up_to_date {
            self.painted = Some(Arc::new(Painted::new(snapshot.clone(), &self.options, self.painted.as_deref())));
        }
        self.painted.clone()
    }

    /// Makes an edit and saves it, whole, or else changes nothing.
    pub fn apply(&mut self, edit: &Edit, report: &mut Report) -> Outcome<Applied> {
        let mut tries = 0;
        loop {
            tries += 1;
            let mut problems = Report::default();
            let outcome = self.try_once(edit, &mut problems);
            if outcome.is_ok() || !self.is_overtaken() || tries == MOST_TRIES {
                report.extend(problems);
                return outcome;
            }
        }
    }

    /// Takes back the last edit, unless one of its files has been changed since. Gives what the edit was.
    pub fn undo(&mut self) -> Result<String> {
        self.travel(Direction::Back)
    }

    /// Leaves the last edit as it is, so that Undo reaches those before it. Each of them still checks its own files.
    pub fn pass_over(&mut self) -> Result<String> {
        self.history.forget_last().map(|step| step.label).ok_or_else(|| Direction::Back.nothing_there())
    }

    /// Makes the last edit that was undone again.
    pub fn redo(&mut self) -> Result<String> {
        self.travel(Direction::Forward)
    }

    /// What [`Self::undo`] would take back, such as `deleting Umbrella`.
    pub fn undoable(&self) -> Option<&str> {
        self.history.next(Direction::Back).map(|step| step.label.as_str())
    }

    pub fn redoable(&self) -> Option<&str> {
        self.history.next(Direction::Forward).map(|step| step.label.as_str())
    }

    /// Where the edits that can be undone and made again stand in time.
    pub fn moments(&self) -> Moments {
        self.history.moments(self.run)
    }

    /// Whether the deck's files may no longer be as they were loaded.
    fn is_overtaken(&self) -> bool {
        self.reads.as_ref().is_none_or(|reads| reads.have_changed(&*self.options.host))
    }

    fn is_stale(&self) -> bool {
        // A deck that does not load is not drawn again, so its painter would look stale for ever.
        let is_drawn = |painted: &&Arc<Painted>| {
            self.view.failure.is_empty()
                && self.view.snapshot.as_ref().is_some_and(|now| Arc::ptr_eq(&painted.snapshot, now))
        };
        let has_stale_art = || self.painted.as_ref().filter(is_drawn).is_some_and(|painted| !painted.is_fresh());
        self.is_overtaken() || has_stale_art()
    }

    fn load(&mut self) {
        let options = self.options.recording();
        // The file is watched even if it is not there to be read.
        if let Some(path) = self.file.on_disk() {
            options.reads.note(&*options.host, path);
        }
        self.view.revision = self.view.revision.wrapping_add(1);
        let mut report = Report::default();
        match Project::load(options.files(), &self.file, &options.deck, &mut report) {
            Ok(project) => {
                let roster = self.identities.follow(&project.deck);
                let lists = decklists::saved(&project);
                let snapshot =
                    Snapshot { project, warnings: report, lists, run: self.run, revision: self.view.revision, roster };
                self.view.snapshot = Some(Arc::new(snapshot));
                self.view.failure = Arc::default();
            }
            Err(_) => self.view.failure = report.into_iter().filter(Diagnostic::is_error).collect(),
        }
        self.reads = Some(options.reads);
    }

    fn try_once(&mut self, edit: &Edit, report: &mut Report) -> Outcome<Applied> {
        // A list can be saved while the deck has an error, since that does not depend on the deck.
        let is_filing = matches!(edit, Edit::SaveList { .. } | Edit::MoveList { .. } | Edit::SaveRulebook { .. });
        let before = if is_filing { self.last_loaded(report)? } else { self.current(report)? };
        let mut trial = Trial::new(&before, &self.options, self.policy, self.identities.clone());
        let label = trial.make(edit, report);
        if trial.is_overtaken {
            self.reads = None;
        }
        let label = label?;
        let tried = trial.finish(report)?;
        if let Err(problem) = files::save(&*self.options.host, &tried.rewrites) {
            if problem.code == Code::Changed {
                self.reads = None;
            }
            return Err(report.fail(problem));
        }
        self.identities = tried.identities;
        if !tried.rewrites.is_empty() {
            let after = self.identities.roster();
            self.history.record(Step { label, rewrites: tried.rewrites, before: before.roster.clone(), after });
            // A change can keep a file's size and time, so a save does not rely on those.
            self.reads = None;
        }
        Ok(tried.applied)
    }

    fn travel(&mut self, direction: Direction) -> Result<String> {
        let step = self.history.next(direction).ok_or_else(|| direction.nothing_there())?;
        files::save(&*self.options.host, &step.rewrites_for(direction))?;
        let roster = if direction == Direction::Back { &step.before } else { &step.after };
        self.identities.restore(roster.clone());
        self.reads = None;
        let label = step.label.clone();
        self.history.advance(direction);
        Ok(label)
    }
}
