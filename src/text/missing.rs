//! The error for characters that no font can draw.

use indexmap::IndexSet;

use crate::diag::{Code, Diagnostic};

/// A whole script may be missing, and a few of its characters are enough to tell which.
const MOST_LISTED: usize = 5;

/// Names the characters of [`Set::missing`](super::Set::missing). Gives `None` if there are none.
pub fn missing_glyphs(missing: &[char]) -> Option<Diagnostic> {
    if missing.is_empty() {
        return None;
    }
    let distinct: IndexSet<char> = missing.iter().copied().collect();
    let listed: Vec<String> =
        distinct.iter().take(MOST_LISTED).map(|c| format!("`{c}` (U+{:04X})", u32::from(*c))).collect();
    let mut message = format!("no font has {}", listed.join(", "));
    if distinct.len() > listed.len() {
        message += &format!(" or {} more", distinct.len() - listed.len());
    }
    // A browser keeps the computer's fonts to itself.
    let hint = if cfg!(target_family = "wasm") {
        "add a font file that has it to the deck; the Noto fonts cover most scripts"
    } else {
        "put a font that has it in the deck's fonts/ folder, or install one; the Noto fonts cover most scripts"
    };
    Some(Diagnostic::error(Code::MissingGlyph, message).hint(hint))
}
