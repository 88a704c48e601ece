//! MUSHcode that loads a deck: `cleardeck`, then `loadcard TITLE/T/TEXT ("FLAVOUR")` for each copy. The Dvorax
//! engine's form, `loadcard COLOUR/TITLE/TYPE/TEXT`, is read too.

use std::sync::Arc;

use super::{Export, Imported, Written, export_title, literal, note, wiki};
use crate::deck::{Card, Role};
use crate::diag::{Report, Result, Source};

const COMMAND: &str = "loadcard ";
/// Stands for a slash in a title, where a real one would end it.
const SLASH: &str = "\u{2215}";
/// The lines at the top of a file among which a card is looked for.
const SEARCHED: usize = 60;

pub fn is_mushcode(text: &str) -> bool {
    text.lines().take(SEARCHED).any(|line| !commands(line).is_empty())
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
    let mut out = String::new();
    let mut letters = code.chars().peekable();
    while let Some(c) = letters.next() {
        match c {
            '\\' => out.extend(letters.next()),
            '%' => match letters.next_if(|next| matches!(next, 'r' | 'R' | 'b' | 'B' | 't' | 'T' | '%')) {
                Some('r' | 'R') => out.push('\n'),
                Some('%') | None => out.push('%'),
                Some(_) => out.push(' '),
            },
            c => out.push(c),
        }
    }
    let lines: Vec<&str> = out.lines().map(str::trim).collect();
    literal(&lines.join("\n").replace(SLASH, "/"))
}

/// A file for each list.
pub fn write(export: &Export<'_>) -> Written {
    let mut files = Written::new();
    for (stem, list) in export.named_lists() {
        let mut code = String::from("cleardeck\n");
        for copies in list.cards() {
            code += &command(export, &export.deck.cards[copies.card]).repeat(copies.count as usize);
        }
        files.insert(format!("{stem}.mush.txt"), code);
    }
    files
}

/// The line that loads one copy. As on the wiki, a card of any type but Action is a Thing.
fn command(export: &Export<'_>, card: &Card) -> String {
    let part = |role: Role| export.deck.plain_in_role(card, role);
    let title = escaped(&part(Role::Name)).replace('/', SLASH);
    let kind = part(Role::Type).to_lowercase();
    let kind = if kind.trim().split(|c: char| !c.is_alphabetic()).next() == Some("action") { 'A' } else { 'T' };
    let mut line = format!("{COMMAND}{title}/{kind}/{}", escaped(&part(Role::Text)));
    let flavour = part(Role::Flavour);
    if !flavour.is_empty() {
        line += &format!(" (\"{}\")", escaped(&flavour));
    }
    line + "\n"
}

/// What follows each `loadcard` on a line. A page that lost its line breaks has them all on one, after `cleardeck`.
fn commands(line: &str) -> Vec<&str> {
    let line = line.trim();
    if let Some(all) = line.strip_prefix("cleardeck loadcard ") {
        return all.split(" loadcard ").collect();
    }
    match line.split_at_checked(COMMAND.len()) {
        Some((command, card)) if command.eq_ignore_ascii_case(COMMAND) => vec![card.trim_start()],
        _ => Vec::new(),
    }
}

/// The parts of one `loadcard`, still as code.
struct Loaded<'a> {
    colour: Option<&'static str>,
    title: &'a str,
    kind: &'a str,
    body: &'a str,
}

impl<'a> Loaded<'a> {
    fn plain(card: &'a str) -> Option<Self> {
        // The wiki does not escape a slash in a title, so the title ends where the type shows itself.
        let marks = [("/T/", "Thing"), ("/A/", "Action"), ("/t/", "Thing"), ("/a/", "Action")];
        let found = marks.into_iter().filter_map(|(mark, kind)| {
            let (title, body) = card.split_once(mark)?;
            Some(Self { colour: None, title, kind, body })
        });
        found.min_by_key(|loaded| loaded.title.len())
    }

    fn dvorax(card: &'a str) -> Option<Self> {
        let (code, rest) = card.split_once('/')?;
        // An ANSI colour, which `h` may brighten.
        let colour = match code.strip_prefix('h').unwrap_or(code) {
            "r" => "#600",
            "g" => "#060",
            "b" => "#006",
            "y" => "#660",
            "m" => "#606",
            "c" => "#066",
            "x" => "#000",
            "w" => "#666",
            _ => return None,
        };
        Some(Self { colour: Some(colour), ..Self::with_type_in_full(rest)? })
    }

    fn with_type_in_full(card: &'a str) -> Option<Self> {
        let (title, rest) = card.split_once('/')?;
        // A title may hold a slash, which shows when a usual type comes after the next one.
        if let Some((more, after)) = rest.split_once('/')
            && !is_usual_type(more)
            && let Some((kind, body)) = after.split_once('/')
            && is_usual_type(kind)
        {
            return Some(Self { colour: None, title: &card[..title.len() + 1 + more.len()], kind, body });
        }
        let (kind, body) = rest.split_once('/')?;
        Some(Self { colour: None, title, kind, body })
    }
}

fn is_usual_type(text: &str) -> bool {
    matches!(text.split(" - ").next(), Some("Thing" | "Action"))
}

/// Reads code whose lines end in line feeds.
pub fn read(source: &Arc<Source>, report: &mut Report) -> Result<Imported> {
    let mut imported = Imported::default();
    let mut is_dvorax = false;
    for (line, number) in source.text.lines().map(str::trim).zip(1..) {
        let left_out = || note("this line is not a card, so it is left out").at(&source.line_span(number));
        let cards = commands(line);
        if let Some(title) = export_title(line) {
            imported.name = Some(title);
            is_dvorax = line.ends_with("(Dvorax)");
        } else if cards.is_empty() && !line.is_empty() && !line.eq_ignore_ascii_case("cleardeck") {
            let is_wikis_own = imported.name.is_some() && imported.cards.is_empty();
            if !is_wikis_own {
                report.push(left_out());
            }
        }
        for card in cards {
            let loaded = match (Loaded::dvorax(card), Loaded::plain(card)) {
                // `b/T/…` is a Thing called b, unless the cards before it were Dvorax's.
                (Some(_), Some(plain)) if !is_dvorax && !plain.title.contains('/') => Some(plain),
                (dvorax, plain) => dvorax.or(plain).or_else(|| Loaded::with_type_in_full(card)),
            };
            let Some(Loaded { colour, title, kind, body }) = loaded else {
                report.push(left_out());
                continue;
            };
            is_dvorax |= colour.is_some();
            let quoted = body.strip_suffix("\")").map(|body| format!(" {body}"));
            let (text, flavour) = quoted.as_ref().and_then(|body| body.rsplit_once(" (\"")).unwrap_or((body, ""));
            let colour = colour.filter(|colour| *colour != wiki::usual_colour(kind)).unwrap_or_default();
            let fields = [("name", title), ("type", kind), ("text", text), ("flavour", flavour), ("colour", colour)];
            imported.push(fields.map(|(key, code)| (key, unescaped(code))))?;
        }
    }
    Ok(imported)
}
