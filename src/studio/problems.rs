//! Problems as the page is given them.

use serde::Serialize;

use super::hints;
use crate::diag::{Diagnostic, Span};

/// Problems in one list. A fault in every card would otherwise bury the page.
pub const MOST_PROBLEMS: usize = 100;
/// Characters of the line that a problem is on.
const EXCERPT_LENGTH: usize = 160;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    severity: Severity,
    code: &'static str,
    message: String,
    hints: Vec<String>,
    file: Option<String>,
    line: Option<usize>,
    card: Option<String>,
    rule: Option<String>,
    /// The line that it is on.
    excerpt: Option<String>,
}

impl Problem {
    pub fn of(problem: &Diagnostic) -> Self {
        let span = problem.span.as_ref();
        let excerpt =
            |span: &Span| span.source.line_span(span.line()).text().trim().chars().take(EXCERPT_LENGTH).collect();
        Self {
            severity: if problem.is_error() { Severity::Error } else { Severity::Warning },
            code: problem.code.name(),
            message: problem.message.clone(),
            hints: problem.hints.iter().filter_map(hints::worded).collect(),
            file: span.map(|span| span.source.name.clone()),
            line: span.map(Span::line),
            card: problem.card.clone(),
            rule: problem.rule.clone(),
            excerpt: span.map(excerpt),
        }
    }

    pub fn list(problems: &[Diagnostic]) -> Vec<Self> {
        problems.iter().take(MOST_PROBLEMS).map(Self::of).collect()
    }
}
