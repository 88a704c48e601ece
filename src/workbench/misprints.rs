//! What an edit would newly get wrong on paper. The deck's old problems are for `check` to give.

use rustc_hash::FxHashMap;

use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::print;
use crate::project::Project;

/// What makes two problems the same, though an edit may have moved the lines that they point at.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'a> {
    code: Code,
    message: &'a str,
    card: Option<&'a str>,
}

fn likeness(problem: &Diagnostic) -> Likeness<'_> {
    Likeness { code: problem.code, message: &problem.message, card: problem.card.as_deref() }
}

/// A deck, and the warnings from loading it.
#[derive(Clone, Copy)]
pub struct Loaded<'a> {
    pub project: &'a Project,
    pub warnings: &'a Report,
}

impl Loaded<'_> {
    /// What is wrong with the pictures that `before` has is no news, so they need not be read through.
    fn problems(self, before: Loaded<'_>) -> Report {
        let mut problems = self.warnings.clone();
        print::preflight_trusting(self.project, Some(&before.project.deck), &mut problems);
        problems
    }
}

/// Reports the problems that `after` has and `before` had not, and fails if one is an error.
pub fn check_new(before: Loaded<'_>, after: Loaded<'_>, report: &mut Report) -> Outcome<()> {
    let found = after.problems(before);
    if found.is_empty() {
        return Ok(());
    }
    let old = before.problems(before);
    let mut unmatched: FxHashMap<Likeness<'_>, usize> = FxHashMap::default();
    for problem in old.iter() {
        *unmatched.entry(likeness(problem)).or_default() += 1;
    }
    let mut new = Vec::new();
    for problem in found.iter() {
        match unmatched.get_mut(&likeness(problem)) {
            Some(left) if *left > 0 => *left -= 1,
            _ => new.push(problem.clone()),
        }
    }
    report.check(new)
}
