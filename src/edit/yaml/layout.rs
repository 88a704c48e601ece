//! Where the parts of a YAML file start and end in its text.

use std::ops::Range;

use crate::deck::yaml::{Entry, Kind, Node};
use crate::edit::{line_end, line_start, next_line, spliced};

pub fn is_flow(node: &Node) -> bool {
    matches!(node.kind, Kind::List(_) | Kind::Map(_)) && node.span.text().starts_with(['[', '{'])
}

/// Whether `entry` is written in `card`, rather than merged in from an earlier one.
pub fn is_own(card: &Node, entry: &Entry) -> bool {
    entry.key_span.range().start >= card.span.range().start
}

/// The end of the last line that belongs to the key or dash at byte `at`: those that are indented further.
/// A key also owns dashes that are level with it.
pub fn block_end(text: &str, at: usize, is_key: bool) -> usize {
    lines_end(text, at, |rest| is_key && is_item(rest))
}

/// The end of the last line of the block mapping whose first key is at byte `at`.
pub fn mapping_end(text: &str, at: usize) -> usize {
    lines_end(text, at, |rest| !rest.starts_with('#'))
}

fn lines_end(text: &str, at: usize, owns_level_line: impl Fn(&str) -> bool) -> usize {
    let column = at - line_start(text, at);
    let (mut end, mut line) = (line_end(text, at), next_line(text, at));
    while line < text.len() {
        let whole = &text[line..line_end(text, line)];
        let rest = whole.trim_start();
        let indent = whole.len() - rest.len();
        if !rest.is_empty() && (indent > column || (indent == column && owns_level_line(rest))) {
            end = line + whole.len();
        } else if !rest.is_empty() && !rest.starts_with('#') {
            break;
        }
        line = next_line(text, line);
    }
    end
}

fn is_item(line: &str) -> bool {
    line.strip_prefix('-').is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

/// Each item of the block list under `entry`, from its dash to the end of its last line.
pub fn block_items(text: &str, entry: &Entry) -> Vec<Range<usize>> {
    let key = entry.key_span.range().start;
    let (mut items, mut line, end) = (Vec::new(), next_line(text, key), block_end(text, key, true));
    while line < end {
        let rest = text[line..line_end(text, line)].trim_start();
        let start = line_end(text, line) - rest.len();
        if is_item(rest) {
            line = block_end(text, start, false);
            items.push(start..line);
        }
        line = next_line(text, line);
    }
    items
}

/// From just after the colon of `entry` to the end of its value.
pub fn value_range(text: &str, entry: &Entry, in_flow: bool) -> Range<usize> {
    let key = entry.key_span.range();
    let start = text[key.end..].find(':').map_or(key.end, |at| key.end + at + 1);
    let rest = text[start..].trim_start_matches([' ', '\t']);
    let first = text.len() - rest.len();
    let word = rest.split(|c: char| c.is_whitespace() || ",]}".contains(c)).next().unwrap_or_default();
    let value = entry.value.span.range();
    let end = match &entry.value.kind {
        _ if word.starts_with('*') => first + word.len(),
        Kind::Null if matches!(word, "~" | "null") => first + word.len(),
        Kind::Null => start,
        Kind::Scalar(_) if word.starts_with(['|', '>']) => block_end(text, key.start, false),
        Kind::Scalar(_) => value.end,
        _ if in_flow || is_flow(&entry.value) => value.end,
        _ => block_end(text, key.start, true),
    };
    start..end.max(start)
}

/// The text without the whole lines of `range`, and without a blank line that only set them apart.
pub fn without_lines(text: &str, range: Range<usize>) -> String {
    let (start, end) = (line_start(text, range.start), next_line(text, range.end));
    let is_blank = |line: usize| text[line..line_end(text, line)].trim().is_empty();
    let above = text[..start].strip_suffix("\r\n").map_or(start.saturating_sub(1), str::len);
    let above = line_start(text, above);
    spliced(text, if is_blank(above) && is_blank(end) { above } else { start }..end, "")
}

/// The text without an item or pair that stands inside brackets, and without its comma.
pub fn without_flow_item(text: &str, item: Range<usize>) -> String {
    let (before, after) = (text[..item.start].trim_end_matches(' '), text[item.end..].trim_start_matches(' '));
    let rest = after.strip_prefix(',').map(|rest| rest.trim_start_matches(' '));
    match rest {
        _ if before.ends_with(['\n', '\r']) && rest.unwrap_or(after).starts_with(['\n', '\r', '#']) => {
            without_lines(text, item)
        }
        Some(rest) => [&text[..item.start], rest].concat(),
        None => [before.strip_suffix(',').unwrap_or(&text[..item.start]), &text[item.end..]].concat(),
    }
}

/// The text without one entry of `card`. A comment on its line stays.
pub fn without_entry(text: &str, card: &Node, entry: &Entry) -> String {
    let range = entry.key_span.range().start..value_range(text, entry, is_flow(card)).end;
    let rest = text[range.end..].trim_start();
    if is_flow(card) {
        without_flow_item(text, range)
    } else if card.entries().is_ok_and(|entries| entries.len() == 1) {
        spliced(text, range, "{}")
    } else if range.start == card.span.range().start || text[range.end..line_end(text, range.end)].contains('#') {
        // What follows moves up, behind the dash or into the key's place.
        [&text[..range.start], rest].concat()
    } else {
        spliced(text, line_start(text, range.start)..next_line(text, range.end), "")
    }
}
