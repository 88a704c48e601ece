//! How the saved lists stand in one format.

use serde::Serialize;

use super::problems::Problem;
use crate::decklists::{Referee, Ruling};
use crate::diag::{Code, Outcome, Report};
use crate::files::Loc;
use crate::legality;
use crate::project::Project;

/// Saved lists that are judged after each change.
const MOST_LISTS: usize = 50;
/// Reasons that are given for one list.
const MOST_REASONS: usize = 4;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdicts {
    /// That of the deck's own cards and counts, if `legal_in` holds them to the format.
    deck: Option<Verdict>,
    lists: Vec<Verdict>,
    /// How many saved lists were not judged.
    more_lists: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The name of its file.
    list: String,
    /// The format that the list is in when none is asked for.
    usual_format: String,
    is_legal: bool,
    /// The first of what it breaks, errors before warnings.
    reasons: Vec<Problem>,
    more_reasons: usize,
}

impl Verdicts {
    pub fn of(project: &Project, lists: &[Loc], format: &str, report: &mut Report) -> Outcome<Self> {
        let deck = &project.deck;
        let referee = report.require(Referee::new(project, Some(format)))?;
        let usual = report.require(Referee::new(project, None))?;
        let mut verdicts = Vec::new();
        for list in lists.iter().take(MOST_LISTS) {
            let (ruling, usual_format) = match project.files.text(list) {
                Ok(source) => (referee.check(&source), usual.for_list(&source).format().name.clone()),
                Err(problem) => (Ruling { problems: vec![problem], ..Ruling::default() }, format.to_owned()),
            };
            // A rule that runs away would do so on every list, and keep the page waiting.
            let has_run_away =
                ruling.problems.iter().any(|problem| problem.code == Code::Limit && problem.rule.is_some());
            verdicts.push(Verdict::of(list.name().into_owned(), usual_format, ruling));
            if has_run_away {
                break;
            }
        }
        let holds_the_deck = deck.legal_in.iter().any(|wanted| wanted.text == format);
        let own_cards = holds_the_deck.then(|| {
            let problems = legality::check_own_cards(deck, referee.format()).problems;
            Verdict::of(deck.name.clone(), format.to_owned(), Ruling { problems, ..Ruling::default() })
        });
        Ok(Self { deck: own_cards, more_lists: lists.len() - verdicts.len(), lists: verdicts })
    }
}

impl Verdict {
    fn of(list: String, usual_format: String, ruling: Ruling) -> Self {
        let is_legal = ruling.is_legal();
        let mut reasons = ruling.problems;
        // A doubt about a rule is shown at that rule, and not again for each list.
        reasons.retain(|problem| problem.is_error() || matches!(problem.code, Code::Illegal | Code::Undecided));
        reasons.sort_by_key(|problem| !problem.is_error());
        Self {
            list,
            usual_format,
            is_legal,
            more_reasons: reasons.len().saturating_sub(MOST_REASONS),
            reasons: reasons.iter().take(MOST_REASONS).map(Problem::of).collect(),
        }
    }
}
