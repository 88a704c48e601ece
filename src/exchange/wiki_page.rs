//! A wiki page of cards, copied from a browser. Each card is a corner value if any, a title, a type, and its text.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Imported, literal, note};
use crate::diag::{Report, Result, Source, counted};

/// The types that every deck on the wiki has. Others are learnt from the page.
const TYPES: [&str; 2] = ["Thing", "Action"];
/// Words that are common in rules and rare in flavour.
const RULE_WORDS: &str = "card player opponent draw discard destroy play played turn hand deck pile target point gain \
    lose win control effect counter may each";
const CREDIT: &str = "Card by ";

/// A line with something on it, and its number.
type Line<'a> = (&'a str, usize);

/// The type without its subtype, if the line has the shape of one.
fn type_of(line: &str) -> Option<&str> {
    let main = line.split(['-', '–', '—', '/', '(']).next()?.trim();
    let is_words = main.starts_with(char::is_uppercase) && main.chars().all(|c| c.is_alphabetic() || c == ' ');
    (is_words && main.split(' ').count() <= 2 && line.len() < 50 && !line.ends_with(['.', '!', '?'])).then_some(main)
}

fn is_corner(line: &str) -> bool {
    let is_numeric = line.contains(|c: char| c.is_ascii_digit()) && !line.contains(' ') && !line.ends_with(['.', '!']);
    line.chars().count() <= if is_numeric { 7 } else { 2 }
}

/// How many words of a line sound like rules.
fn rule_words(line: &str) -> usize {
    let is_rule = |word: &&str| {
        let word = word.strip_suffix('s').unwrap_or(word);
        TYPES.contains(&word)
            || word.parse::<u8>().is_ok()
            || RULE_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
    };
    line.split(|c: char| !c.is_alphanumeric()).filter(is_rule).count()
}

/// The indexes of the lines that are a card's type.
fn type_lines(lines: &[Line<'_>]) -> Vec<usize> {
    let main = |at: usize| type_of(lines.get(at)?.0);
    let is_usual = |at: usize| main(at).is_some_and(|main| TYPES.contains(&main));
    let Some(first) = (1..lines.len()).find(|at| is_usual(*at)) else { return Vec::new() };
    // Another type shows itself by following a corner value and a title, or by following two different titles.
    let mut titles: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    let mut types: FxHashSet<&str> = TYPES.into_iter().collect();
    for (at, name) in (2..lines.len()).filter_map(|at| Some((at, main(at)?))) {
        if is_usual(at + 1) || is_usual(at - 1) || is_corner(lines[at - 1].0) || lines[at].0.starts_with(CREDIT) {
            continue;
        }
        let seen = titles.entry(name).or_default();
        seen.extend((at > first && !lines[at - 1].0.ends_with('.')).then_some(lines[at - 1].0));
        types.extend((seen.len() > 1 || is_corner(lines[at - 2].0) || (at > first && name == "Event")).then_some(name));
    }
    let mut found: Vec<usize> = Vec::new();
    let is_type = |at: usize| main(at).is_some_and(|main| types.contains(main));
    for at in (1..lines.len()).filter(|at| is_type(*at)) {
        // Of two such lines in a row, the first is a title.
        if found.last().is_none_or(|last| last + 1 < at) && (!is_type(at + 1) || is_type(at + 2)) {
            found.push(at);
        }
    }
    found
}

pub fn read(source: &Arc<Source>, report: &mut Report) -> Result<Imported> {
    let all = source.text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let lines: Vec<Line<'_>> = all.take_while(|(line, _)| !line.starts_with("Retrieved from")).collect();
    let types = type_lines(&lines);
    let start = |card: usize| {
        let free = card.checked_sub(1).map_or(0, |before| types[before] + 1);
        let title = types[card] - 1;
        if title > free && is_corner(lines[title - 1].0) { title - 1 } else { title }
    };
    let (mut imported, mut flavoured) = (Imported::default(), 0);
    for (card, &at) in types.iter().enumerate() {
        let mut body = &lines[at + 1..if card + 1 < types.len() { start(card + 1) } else { lines.len() }];
        let mut creator = "";
        if let Some(credit) = body.iter().position(|(line, _)| line.starts_with(CREDIT)) {
            let stray = body.get(credit + 1).map(|(_, number)| source.line_span(*number));
            report.extend(stray.map(|line| note("this belongs to no card, so it is left out").at(&line)));
            (creator, body) = (&body[credit].0[CREDIT.len()..], &body[..credit]);
        }
        let (title, mut flavour) = (lines[at - 1].0, "");
        if let Some(((last, number), above)) = body.split_last() {
            let is_flavour = rule_words(last) < if above.is_empty() { 1 } else { 2 };
            if is_flavour {
                (flavour, body, flavoured) = (last, above, flavoured + 1);
            }
            if is_flavour == above.is_empty() {
                let guess = note(format!("guessed that this is {}", if is_flavour { "flavour" } else { "rules text" }));
                report.push(guess.card(title).at(&source.line_span(*number)));
            }
        }
        let text = body.iter().map(|(line, _)| *line).collect::<Vec<_>>().join("\n");
        let corner = if start(card) + 1 < at { lines[at - 2].0 } else { "" };
        let fields = [
            ("name", title),
            ("type", lines[at].0),
            ("corner", corner),
            ("text", &text),
            ("flavour", flavour),
            ("creator", creator),
        ];
        imported.push(fields.map(|(key, text)| (key, literal(text))))?;
    }
    if types.is_empty() {
        return Ok(imported);
    }
    let guess = format!(
        "a copied page does not mark flavour: guessed that it is the last line of {}",
        counted(flavoured, "card")
    );
    report.push(note(guess).hint("read them over; the page's source, under Edit, also keeps styles and colours"));
    let above = &lines[..start(0)];
    imported.name = above
        .first()
        .filter(|_| above.get(1).is_some_and(|(line, _)| line.starts_with("From ")))
        .map(|(line, _)| (*line).into());
    let rules = above.iter().map(|(line, _)| *line).skip_while(|line| !line.to_lowercase().ends_with("rules"));
    let mut rules: Vec<&str> = rules.skip(1).collect();
    while rules.last().is_some_and(|line| is_heading(line)) {
        rules.pop();
    }
    let paragraph = |line: &&str| format!("{}{}", if is_heading(line) { "## " } else { "" }, literal(line));
    imported.rules = rules.iter().map(paragraph).collect::<Vec<_>>().join("\n\n");
    Ok(imported)
}

fn is_heading(line: &str) -> bool {
    line.len() < 40 && line.ends_with(char::is_alphanumeric)
}
