//! Problems as values: what is wrong, where, and the way out.

mod code;
mod hint;
mod report;
mod source;
mod words;

use std::ops::{Deref, DerefMut};

pub use code::Code;
pub use hint::Hint;
pub use report::{Outcome, Report};
pub use source::{Source, Span};
pub use words::{capitalised, counted, nearest};

/// What a step gives when it can fail in just one way, and has no report to write to.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// The most names that a hint lists in full.
const MOST_CHOICES: usize = 24;
/// How many more cards a problem names.
const MOST_OTHERS: usize = 6;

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
    pub code: Code,
    pub message: String,
    pub span: Option<Span>,
    /// A second place that bears on the problem, and what it is.
    pub related: Option<(Span, String)>,
    pub card: Option<String>,
    /// Whether the message has the card's name in it, so that a front end need not add that.
    pub names_card: bool,
    pub rule: Option<String>,
    pub hints: Vec<Hint>,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            severity,
            code,
            message,
            span: None,
            related: None,
            card: None,
            names_card: false,
            rule: None,
            hints: Vec::new(),
        }))
    }

    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// A refusal of input that is past one of the `limits`.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::error(Code::Limit, message)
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

    pub fn hint(mut self, hint: impl Into<Hint>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Offers the known name nearest to `typed`, or else all of them when they are few.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let names: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        match nearest(typed, names.iter().copied()).first() {
            Some(near) => self.hint(Hint::DidYouMean(near.to_string())),
            None if (1..=MOST_CHOICES).contains(&names.len()) => {
                self.hint(Hint::ChooseFrom(names.into_iter().map(str::to_owned).collect()))
            }
            None => self,
        }
    }

    /// Says that the problem holds for these `others` too, each of which is a `noun`.
    pub fn also_of(self, others: &[&str], noun: &str) -> Self {
        if others.is_empty() {
            return self;
        }
        let named = others[..others.len().min(MOST_OTHERS)].join(", ");
        let more = if others.len() > MOST_OTHERS { ", …" } else { "" };
        self.hint(format!("the same holds for {}: {named}{more}", counted(others.len(), noun)))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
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
