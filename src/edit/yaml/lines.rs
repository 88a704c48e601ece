//! The lines, comments and blank space around the parts of a YAML file.

use std::ops::Range;

use super::layout::Slot;
pub use crate::edit::Splice;
use crate::edit::{line_end, line_start, next_line};

/// White space as YAML counts it. A no-break space is text.
pub const WHITE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Gives each of `places` the text of the place that `order` names for it.
pub fn reordered(text: &str, places: &[Range<usize>], order: &[usize]) -> Vec<Splice> {
    let moves = places.iter().zip(order);
    moves.map(|(place, from)| Splice::replace(place.clone(), &text[places[*from].clone()])).collect()
}

/// The first byte from `at` on that is neither white space nor in a comment.
pub fn next_token(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len() - text[at..].trim_start_matches(WHITE).len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = line_end(text, at);
    }
}

pub fn column(text: &str, at: usize) -> usize {
    at - line_start(text, at)
}

pub fn spaces(count: usize) -> String {
    " ".repeat(count)
}

pub fn is_blank(text: &str) -> bool {
    text.trim_start_matches(WHITE).is_empty()
}

pub fn is_comment(text: &str) -> bool {
    text.trim_start_matches(WHITE).starts_with('#')
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(WHITE).len()
}

/// From `at` to the end of its line.
pub fn rest_of_line(text: &str, at: usize) -> &str {
    &text[at..line_end(text, at)]
}

/// Whether only indentation comes before `at` on its line.
pub fn starts_line(text: &str, at: usize) -> bool {
    is_blank(&text[line_start(text, at)..at])
}

/// Where the line above the one that holds `at` starts.
pub fn line_above(text: &str, at: usize) -> Option<usize> {
    let before = &text[..line_start(text, at)];
    let before = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\r', '\n']))?;
    Some(line_start(text, before.len()))
}

/// Where each line starts that is below the line of `range.start`, and starts before `range.end`.
pub fn lines_below(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    let starts = std::iter::successors(Some(next_line(text, range.start)), |line| Some(next_line(text, *line)));
    starts.take_while(move |line| *line < range.end)
}

/// The end of the last line of a slot in a block, counting the comments below it that are indented further.
pub fn end_with_comments(text: &str, slot: &Slot) -> usize {
    let column = column(text, slot.start);
    let mut end = line_end(text, slot.end());
    for start in lines_below(text, end..text.len()) {
        let line = rest_of_line(text, start);
        if is_comment(line) && indent_of(line) > column {
            end = start + line.len();
        } else if !is_blank(line) {
            break;
        }
    }
    end
}

/// Where the comments start that stand right above `at` and level with it. With none, that is `at`.
pub fn start_with_comments(text: &str, at: usize) -> usize {
    if !starts_line(text, at) {
        return at;
    }
    let column = column(text, at);
    let mut start = at;
    while let Some(above) = line_above(text, start) {
        let line = rest_of_line(text, above);
        if !is_comment(line) || indent_of(line) != column {
            break;
        }
        start = above + column;
    }
    start
}

/// The whole lines of `range`, each with its line ending.
pub fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    line_start(text, range.start)..next_line(text, range.end)
}

/// The whole lines of `range`, and a blank line that only sets them apart.
pub fn lines_and_gap(text: &str, range: Range<usize>) -> Range<usize> {
    let lines = whole_lines(text, range);
    match line_above(text, lines.start) {
        Some(above) if is_blank(rest_of_line(text, above)) && is_blank(rest_of_line(text, lines.end)) => {
            above..lines.end
        }
        _ => lines,
    }
}
