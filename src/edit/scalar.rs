//! Values as YAML that reads back the same.

use crate::expr::Value;

/// `value` on one line. `in_flow` is for a place inside braces; `quote` is the kind that the old value had, if any.
pub fn value(value: &Value, in_flow: bool, quote: Option<char>) -> String {
    match value {
        Value::None => "null".into(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(|item| self::value(item, true, None)).collect::<Vec<_>>().join(", "))
        }
        other => text(&other.to_text(), in_flow, quote),
    }
}

pub fn text(text: &str, in_flow: bool, quote: Option<char>) -> String {
    let needs_escape =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    let is_one_line = !text.contains(needs_escape);
    let starts_plainly = text.starts_with(|c: char| c.is_alphanumeric() || "(+“‘".contains(c))
        || Value::typed(text).as_number().is_some();
    let has_syntax = text.contains(": ")
        || text.contains(" #")
        || text.ends_with([' ', ':'])
        || text == "null"
        || (in_flow && (text.contains([',', '[', ']', '{', '}', ':', '?']) || text.ends_with('-')));
    if quote.is_none() && is_one_line && starts_plainly && !has_syntax {
        return text.to_owned();
    }
    if is_one_line && quote.map_or(text.contains(['\\', '"']), |quote| quote == '\'') {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escaped = text.chars().map(|c| match c {
        '\n' => "\\n".to_owned(),
        '"' | '\\' => format!("\\{c}"),
        c if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        c => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
