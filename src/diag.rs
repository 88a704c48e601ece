//! Problems as values: what is wrong, where, and the way out.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A file's text, under the name that messages give it.
pub struct Source {
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    /// The place of a range of bytes, cut to fit the text.
    pub fn span(self: &Arc<Self>, bytes: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(bytes.start);
        let end = self.text.floor_char_boundary(bytes.end).max(start);
        Span { source: self.clone(), start: start as u32, end: end as u32 }
    }

    /// The place of a whole line, counted from 1, without its line ending.
    pub fn line_span(self: &Arc<Self>, line: usize) -> Span {
        let starts = self.line_starts();
        let start = starts[line.clamp(1, starts.len()) - 1];
        let length = self.text[start..].find(['\r', '\n']).unwrap_or(self.text.len() - start);
        self.span(start..start + length)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at + 1)).collect()
        })
    }
}

/// A stretch of a source.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The line that the span starts on, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_starts().partition_point(|&start| start <= self.start as usize)
    }

    /// The first place within the span that reads `text`, else the whole span.
    pub fn narrowed(&self, text: &str) -> Self {
        match self.text().find(text).map(|at| at + self.start as usize) {
            Some(start) if !text.is_empty() => self.source.span(start..start + text.len()),
            _ => self.clone(),
        }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// One problem. It is boxed so that a `Result` stays small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub severity: Severity,
    /// A stable name for the kind of problem, for scripts.
    pub code: &'static str,
    pub message: String,
    pub span: Option<Span>,
    /// A second place that bears on the problem, and what it is.
    pub related: Option<(Span, String)>,
    pub card: Option<String>,
    pub rule: Option<String>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    /// The code of a mistake in the command line, which exits with status 2.
    pub const USAGE: &'static str = "usage";

    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            severity,
            code,
            message,
            span: None,
            related: None,
            card: None,
            rule: None,
            hints: Vec::new(),
        }))
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// A refusal of input that is past one of the `limits`.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::error("limit", message)
    }

    pub fn at(mut self, span: &Span) -> Self {
        self.span = Some(span.clone());
        self
    }

    /// Places the problem at `span` unless it already has a place.
    pub fn or_at(self, span: &Span) -> Self {
        if self.span.is_some() { self } else { self.at(span) }
    }

    pub fn related(mut self, span: &Span, what: impl Into<String>) -> Self {
        self.related = Some((span.clone(), what.into()));
        self
    }

    pub fn card(mut self, name: impl Into<String>) -> Self {
        self.card = Some(name.into());
        self
    }

    pub fn rule(mut self, name: impl Into<String>) -> Self {
        self.rule = Some(name.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Offers the known name nearest to `typed`, or else all of them when they are few.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let names: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        match nearest(typed, names.iter().copied()).first() {
            Some(near) => self.hint(format!("did you mean `{near}`?")),
            None if (1..=24).contains(&names.len()) => self.hint(format!("choose from: {}", names.join(", "))),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The problem as `check --json` gives it. A key that does not apply is null.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "code": self.code,
            "message": std::iter::once(&self.message).chain(&self.hints).cloned().collect::<Vec<_>>().join("; "),
            "file": self.span.as_ref().map(|span| &span.source.name),
            "line": self.span.as_ref().map(Span::line),
            "card": self.card,
            "rule": self.rule,
        })
    }
}

impl Deref for Diagnostic {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// Up to three names that `typed` could be a slip for, nearest first.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).clamp(1, 5);
    let mut near: Vec<(usize, &str)> = known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= allowed * 3 && typed.len() <= 200)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .collect();
    near.sort_by_key(|(distance, _)| *distance);
    near.dedup();
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

/// `1 card`, `2 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `word` with a capital first letter.
pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A problem's message, its card, and its file and offset.
type Identity = (String, Option<String>, Option<(String, u32)>);

/// The problems of one run, in the order found. The same problem at the same place is kept once.
#[derive(Clone, Debug, Default)]
pub struct Report {
    problems: Vec<Diagnostic>,
    seen: FxHashSet<Identity>,
    errors: usize,
}

impl Report {
    pub fn push(&mut self, problem: Diagnostic) {
        let place = problem.span.as_ref().map(|span| (span.source.name.clone(), span.start));
        self.errors += usize::from(problem.is_error());
        if self.seen.insert((problem.message.clone(), problem.card.clone(), place)) {
            self.problems.push(problem);
        }
    }

    /// Keeps the value, or records the problem.
    pub fn take<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    /// Runs a step, and keeps its value only if it reported no error.
    pub fn clean<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.errors;
        step(self).filter(|_| self.errors == before)
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }
}

impl Deref for Report {
    type Target = [Diagnostic];
    fn deref(&self) -> &[Diagnostic] {
        &self.problems
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl IntoIterator for Report {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;
    fn into_iter(self) -> Self::IntoIter {
        self.problems.into_iter()
    }
}
