//! Edits that an editor works out from the deck itself: trying one unsaved, and saving one from the deck that it fits.

use super::trial::Trial;
use super::{Applied, Edit, MOST_TRIES, Snapshot, Workbench};
use crate::diag::{Outcome, Report};
use crate::project::Project;

impl Workbench {
    /// The deck as it would be after `edit`. Nothing is saved.
    pub fn tried(&mut self, edit: &Edit, report: &mut Report) -> Outcome<Project> {
        let before = self.current(report)?;
        let mut trial = Trial::new(&before, &self.options, self.policy, self.identities.clone());
        trial.make(edit, report)?;
        trial.deck(report).cloned()
    }

    /// Saves the edit that `plan` makes from the deck. If another program saves first, `plan` is asked again, since a
    /// place in a list may then hold something else.
    pub fn apply_planned(
        &mut self,
        report: &mut Report,
        plan: impl Fn(&Snapshot, &mut Report) -> Outcome<Edit>,
    ) -> Outcome<Applied> {
        let mut tries = 0;
        loop {
            tries += 1;
            let snapshot = self.current(report)?;
            let edit = plan(&snapshot, report)?;
            if self.is_overtaken() && tries < MOST_TRIES {
                continue;
            }
            let mut problems = Report::default();
            let outcome = self.try_once(&edit, &mut problems);
            if outcome.is_ok() || !self.is_overtaken() || tries >= MOST_TRIES {
                report.extend(problems);
                return outcome;
            }
        }
    }
}
