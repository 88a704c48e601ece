//! `{name}` and keywords in card text. They are substituted, never evaluated.

use std::borrow::Cow;

use super::{Card, Deck, Role};
use crate::{limits, markup};

/// How far a keyword's text may use other keywords.
const DEPTH: usize = 4;

impl Deck {
    /// `text` with `{name}` and keywords written out. Other tokens and the markup remain.
    pub fn wording<'a>(&self, text: &'a str, card: &Card) -> Cow<'a, str> {
        if !text.contains('{') {
            return Cow::Borrowed(text);
        }
        let mut out = String::new();
        self.write_out(text, card.name(), DEPTH, &mut 0, &mut out);
        Cow::Owned(out)
    }

    /// What `{token}` stands for away from any card, if it is a keyword. `name` takes the place of a card's.
    pub fn keyword_wording(&self, token: &str, name: &str) -> Option<String> {
        let wording = self.keyword(token)?;
        let mut out = String::new();
        self.write_out(&wording, name, DEPTH - 1, &mut 0, &mut out);
        Some(out)
    }

    /// What a card has in one role, as it prints and without its styles. Several texts each have a line.
    pub fn plain_in_role(&self, card: &Card, role: Role) -> String {
        let mut texts: Vec<String> = self.roles().named(role).map(|field| self.plain(card, field)).collect();
        // A field that has the role's own name may have lost it to its values, as a very long `type` does.
        if texts.is_empty() && self.fields.get(role.name()).is_none_or(|field| field.role.is_none()) {
            texts.push(self.plain(card, role.name()));
        }
        texts.retain(|text| !text.trim().is_empty());
        if !matches!(role, Role::Text | Role::Flavour) {
            texts.truncate(1);
        }
        texts.join("\n")
    }

    /// A field as it prints, without its styles. A private field does not print.
    pub fn plain(&self, card: &Card, field: &str) -> String {
        if self.is_private(field) {
            return String::new();
        }
        markup::plain_styled(&self.wording(&card.get(field).to_text(), card), &|name| self.styles.get_index_of(name))
    }

    /// `spent` counts the bytes of keywords gone through. Past the limit, tokens are left as they are.
    fn write_out(&self, text: &str, name: &str, depth: usize, spent: &mut usize, out: &mut String) {
        let mut done = 0;
        for (range, token) in markup::tokens(text) {
            out.push_str(&text[done..range.start]);
            done = range.end;
            if out.ends_with(']') && self.styles.contains_key(token) {
                out.push_str(&text[range]);
                continue;
            }
            let may_go_on = depth > 0 && *spent <= limits::TEXT_BYTES;
            let keyword = if may_go_on { self.keyword(token) } else { None };
            match keyword {
                Some(wording) => {
                    *spent += wording.len() + 1;
                    self.write_out(&wording, name, depth - 1, spent, out);
                }
                None if token == "name" && out.len() <= limits::TEXT_BYTES => out.push_str(name),
                None => out.push_str(&text[range]),
            }
        }
        out.push_str(&text[done..]);
    }

    /// The name of the longest keyword that `token` starts with.
    pub fn keyword_in(&self, token: &str) -> Option<&str> {
        let matches = self.keywords.keys().filter_map(|keyword| Some((words_after(token, keyword)?, keyword)));
        matches.min_by_key(|(rest, _)| rest.len()).map(|(_, keyword)| keyword.as_str())
    }

    /// The text of the keyword that `token` starts with, with the words after it as `{1}`, `{2}` and so on.
    fn keyword(&self, token: &str) -> Option<String> {
        let keyword = self.keyword_in(token)?;
        fill_slots(&self.keywords[keyword].text, words_after(token, keyword)?)
    }
}

/// What follows `keyword` in `token`, if the token starts with it as whole words in any letter case.
fn words_after<'a>(token: &'a str, keyword: &str) -> Option<&'a str> {
    let (head, rest) = token.split_at_checked(keyword.len())?;
    let ends_word = rest.is_empty() || rest.starts_with(' ');
    (ends_word && head.to_lowercase() == keyword.to_lowercase()).then(|| rest.trim_start())
}

/// `{1}` in a keyword's text, or `{1|card|cards}`, which is the first form for one and the second for any other value.
struct Slot<'a> {
    number: usize,
    forms: Option<[&'a str; 2]>,
}

impl<'a> Slot<'a> {
    fn read(token: &'a str) -> Option<Self> {
        match token.split('|').collect::<Vec<_>>()[..] {
            [number] => Some(Self { number: number.parse().ok()?, forms: None }),
            [number, one, many] => Some(Self { number: number.parse().ok()?, forms: Some([one, many]) }),
            _ => None,
        }
    }

    fn filled(&self, value: &'a str) -> &'a str {
        match self.forms {
            None => value,
            Some([one, _]) if value.trim_matches('*').trim_start_matches(['+', '-', '−']) == "1" => one,
            Some([_, many]) => many,
        }
    }
}

/// `wording` with `words` in place of `{1}`, `{2}` and so on. `None` if there are words and no slots for them.
fn fill_slots(wording: &str, words: &str) -> Option<String> {
    let mut slots = Vec::new();
    for (range, token) in markup::tokens(wording) {
        if let Some(slot) = Slot::read(token) {
            slots.push((range, slot));
        }
    }
    let last_slot = slots.iter().map(|(_, slot)| slot.number).max().unwrap_or(0);
    // The last value takes all the words that are left, as in {Protection from red}.
    let values: Vec<&str> = words.splitn(last_slot, ' ').filter(|value| !value.is_empty()).collect();
    if values.is_empty() != words.is_empty() {
        return None;
    }
    let mut out = String::new();
    let mut done = 0;
    for (range, slot) in slots {
        let Some(value) = slot.number.checked_sub(1).and_then(|index| values.get(index)) else { continue };
        out.push_str(&wording[done..range.start]);
        out.push_str(slot.filled(value));
        done = range.end;
        if out.len() > limits::TEXT_BYTES {
            break;
        }
    }
    Some(out + &wording[done..])
}
