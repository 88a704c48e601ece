//! The one expression language, for templates, computed fields, rules and `--where`.
//!
//! The syntax is Jinja's and `minijinja` parses it. Evaluation is ours, because Jinja orders any two values
//! and we must not: `"high" > 3` is an error here, and a cell such as `007` is both a number and its text.

mod compared;
mod eval;
mod filters;
mod lint;
mod mentions;
mod names;
mod ops;
mod pattern;
mod predicates;
mod reading;
mod reason;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Result, Span};
pub use compared::{Context, Reliance, Speller, Usage};
pub use eval::{Budget, Scope};
pub use mentions::{Sight, is_plain_name, mentions, zone_mentions};
pub use names::{Names, Uses};
pub use ops::number;
pub use pattern::Filling;
pub use reading::{Gist, Reading};
use syntax::Node;
pub use value::{Keys, Map, Value};

/// A parsed expression and the place where it was written.
#[derive(Clone, Debug)]
pub struct Expr {
    root: Arc<Node>,
    text: Arc<str>,
    pub span: Span,
}

impl Expr {
    pub fn parse(text: &str, span: &Span) -> Result<Self> {
        let root = syntax::parse(text).map_err(|problem| problem.at(span))?;
        Ok(Self { root: Arc::new(root), text: text.into(), span: span.clone() })
    }

    /// The expression as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Works out the value. An error is placed at the expression; the caller adds the card.
    pub fn eval(&self, scope: &Scope<'_>) -> Result<Value> {
        eval::run(&self.root, scope).map_err(|problem| problem.at(&self.span))
    }

    /// Whether the value counts as true.
    pub fn holds(&self, scope: &Scope<'_>) -> Result<bool> {
        self.eval(scope).map(|value| value.is_true())
    }
}

fn type_error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Expression, message)
}
