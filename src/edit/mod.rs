//! Changes to a user's deck file or spreadsheet that keep its comments, order and layout. Text in, text out.

mod scalar;
pub mod table;
#[cfg(test)]
mod tests;
pub mod yaml;

use std::ops::Range;

use crate::expr::Value;

/// Field names and their new values. `Value::None` empties a field.
pub type Fields = [(String, Value)];

/// New values for the card that starts at byte `at`.
pub struct CardFields {
    pub at: usize,
    pub fields: Vec<(String, Value)>,
}

/// Where new cards go: beside the card that starts at a byte, or after all the others.
#[derive(Clone, Copy)]
pub enum Place {
    Before(usize),
    After(usize),
    End,
}

/// The line ending that `text` uses.
fn line_ending(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// Where the line that holds byte `at` starts.
fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1)
}

/// Where the line that holds byte `at` ends, before its line ending.
fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

/// Where the line after the one that holds byte `at` starts.
fn next_line(text: &str, at: usize) -> usize {
    let end = line_end(text, at);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

/// New text for a range of the old.
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

/// `text` after all of `splices`. There is no result if one that adds text overlaps another.
pub fn with_splices(text: &str, mut splices: Vec<Splice>) -> Option<String> {
    splices.sort_by_key(|splice| splice.range.start);
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for splice in splices {
        // Two neighbours that are deleted may both claim the space between them.
        let start = if splice.text.is_empty() { splice.range.start.max(done) } else { splice.range.start };
        result.push_str(text.get(done..start)?);
        result.push_str(&splice.text);
        done = splice.range.end.max(done);
    }
    result.push_str(&text[done..]);
    Some(result)
}
