//! MUSHcode that loads a deck: `cleardeck`, then `loadcard TITLE/T/TEXT ("FLAVOUR")` for each copy.

use std::sync::Arc;

use super::{Export, Imported, Written, literal, note};
use crate::diag::{Report, Result, Source};

const COMMAND: &str = "loadcard ";

pub fn is_mushcode(text: &str) -> bool {
    text.lines().take(20).any(|line| line.starts_with(COMMAND))
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '\n' => out.push_str("%r"),
            '%' | '[' | ']' | '{' | '}' | ';' | '\\' => out.extend(['\\', c]),
            // A MUSH calls `add(1,2)` at the start of an argument even without brackets.
            '(' if out.ends_with(|before: char| !before.is_whitespace()) || out.split_whitespace().count() == 1 => {
                out.push_str("\\(")
            }
            c => out.push(if c.is_control() { ' ' } else { c }),
        }
    }
    out
}

fn unescaped(code: &str) -> String {
    let (mut out, mut letters) = (String::new(), code.chars().peekable());
    while let Some(c) = letters.next() {
        match c {
            '\\' => out.extend(letters.next()),
            '%' if letters.next_if(|next| matches!(next, 'r' | 'R')).is_some() => out.push('\n'),
            c => out.push(c),
        }
    }
    literal(&out.replace(SLASH, "/"))
}

/// Stands for a slash in a title, where a real one would end it.
const SLASH: &str = "\u{2215}";

/// A file for each list. A card is a Thing if its type starts with that word, and otherwise an Action.
pub fn write(export: &Export<'_>) -> Written {
    let line = |&(card, copies): &(usize, u32)| {
        let card = &export.deck.cards[card];
        let title = escaped(&export.deck.plain(card, "name")).replace('/', SLASH);
        let kind = if export.deck.plain(card, "type").to_lowercase().starts_with("thing") { 'T' } else { 'A' };
        let flavour = Some(export.flavour(card)).filter(|flavour| !flavour.is_empty());
        let flavour = flavour.map_or_else(String::new, |flavour| format!(" (\"{}\")", escaped(&flavour)));
        format!("{COMMAND}{title}/{kind}/{}{flavour}\n", escaped(&export.deck.plain(card, "text")))
            .repeat(copies as usize)
    };
    let file = |(stem, list): (String, &super::List)| {
        let lines: String = list.zones.iter().flat_map(|(_, cards)| cards).map(line).collect();
        (format!("{stem}.mush.txt"), format!("cleardeck\n{lines}").into_bytes())
    };
    export.named_lists().map(file).collect()
}

pub fn read(source: &Arc<Source>, report: &mut Report) -> Result<Imported> {
    let mut imported = Imported::default();
    for (line, number) in
        source.text.lines().map(str::trim).zip(1..).filter(|(line, _)| !matches!(*line, "" | "cleardeck"))
    {
        let parts: Vec<&str> = line.strip_prefix(COMMAND).unwrap_or_default().splitn(3, '/').collect();
        let [title, kind, body] = parts[..] else {
            report.push(note("this line is not a card, so it is left out").at(&source.line_span(number)));
            continue;
        };
        let (text, flavour) = body.strip_suffix("\")").and_then(|body| body.rsplit_once(" (\"")).unwrap_or((body, ""));
        let kind = match kind {
            "T" => "Thing",
            "A" => "Action",
            other => other,
        };
        imported.push(
            [("name", title), ("type", kind), ("text", text), ("flavour", flavour)]
                .map(|(key, code)| (key, unescaped(code))),
        )?;
    }
    Ok(imported)
}
