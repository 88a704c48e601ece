//! Lines such as `[^1]: Optional` and `[Setup]: shuffle`. Markdown takes the word for a link's address and prints
//! nothing, so the colon is hidden from the parser unless an address really follows or a link needs one.

use rustc_hash::FxHashSet;

/// Stands for such a colon. It is one byte too, so every position holds, and no font prints it.
const MASK: &str = "\u{1a}";

pub fn masked(markdown: &str) -> String {
    let mut masked = markdown.to_owned();
    let linked = linked_labels(markdown);
    let mut start = 0;
    for line in markdown.split_inclusive('\n') {
        if let Some((label, rest)) = labelled(line) {
            let after_colon = start + line.len() - rest.len();
            let word = markdown[after_colon..].split_whitespace().next().unwrap_or_default();
            let is_meant = is_address(word) || linked.contains(&label.to_lowercase());
            if label.starts_with('^') || !is_meant {
                masked.replace_range(after_colon - 1..after_colon, MASK);
            }
        }
        start += line.len();
    }
    masked
}

/// The labels that links such as `[words][label]` go by, and those that people write comments under.
fn linked_labels(markdown: &str) -> FxHashSet<String> {
    let labels = markdown.split("][").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    labels.chain(["//", "comment"]).map(str::to_lowercase).collect()
}

pub fn unmasked(text: &str) -> String {
    text.replace(MASK, ":")
}

/// What is in the brackets that start a line, and what follows their colon. The line may be in a list or a quote.
fn labelled(line: &str) -> Option<(&str, &str)> {
    let is_marker = |c: char| c.is_whitespace() || c.is_ascii_digit() || "\u{feff}>-*+.)".contains(c);
    let (label, rest) = line.trim_start_matches(is_marker).strip_prefix('[')?.split_once(']')?;
    Some((label, rest.strip_prefix(':')?))
}

/// `#` and `<>` count, since `[//]: # (words)` is a common way to write a comment.
fn is_address(word: &str) -> bool {
    let has_ending =
        word.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic) && ending.len() > 1);
    let is_path = word.trim_start_matches('.').starts_with('/');
    word.starts_with(['#', '<']) || word.contains("://") || word.starts_with("data:") || is_path || has_ending
}
