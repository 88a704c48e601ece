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

fn spliced(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], new, &text[range.end..]].concat()
}
