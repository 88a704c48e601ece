//! HTML in a table's cells, which other card tools draw and which prints here as it is typed.

use super::table::{Cell, quoted};
use crate::diag::{Code, Diagnostic};

const TAGS: [&str; 21] = [
    "b", "strong", "i", "em", "br", "p", "div", "u", "s", "span", "font", "img", "sup", "sub", "small", "big",
    "center", "ul", "ol", "li", "hr",
];
const ENTITIES: [&str; 7] = ["&nbsp;", "&amp;", "&quot;", "&lt;", "&gt;", "&mdash;", "&#39;"];

/// The first tag or entity in `text`.
pub fn find(text: &str) -> Option<&str> {
    // Looking for one byte is many times quicker than looking for either of two letters.
    if !text.contains('<') && !text.contains('&') {
        return None;
    }
    for (at, _) in text.match_indices(['<', '&']) {
        let rest = &text[at..];
        let found = ENTITIES.into_iter().find(|entity| rest.starts_with(entity)).or_else(|| tag(rest));
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The tag that `text` starts with.
fn tag(text: &str) -> Option<&str> {
    const TAG_BYTES: usize = 300;
    let inside = text[..text.floor_char_boundary(TAG_BYTES)].strip_prefix('<')?.split_once('>')?.0;
    let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
    let is_known = TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name.trim_matches('/')));
    // A game may write its own symbols as `<B>` or `<U>`, and never closes them.
    let is_symbol = name.len() == 1 && name.starts_with(char::is_uppercase);
    let is_prose = !attributes.trim_matches(['/', ' ']).is_empty() && !attributes.contains('=');
    (is_known && !is_symbol && !is_prose).then(|| &text[..inside.len() + 2])
}

/// The warning for the cells of one table that hold HTML.
pub fn warning(cells: &[&Cell]) -> Option<Diagnostic> {
    let first = cells.first()?;
    let example = find(first.text())?;
    let others = match cells.len() - 1 {
        0 => String::new(),
        1 => ", here and in 1 more cell".into(),
        more => format!(", here and in {more} more cells"),
    };
    let message = format!("HTML such as {} prints as it is typed{others}", quoted(example));
    let hint = "write **bold**, *italic*, a line break or \\n for `<br>`, and a token such as {coin} for an icon";
    Some(Diagnostic::warning(Code::TableHtml, message).at(&first.span.narrowed(example)).hint(hint))
}
