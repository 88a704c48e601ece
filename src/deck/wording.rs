//! `{name}` and keywords in card text. They are substituted, never evaluated.

use std::borrow::Cow;

use super::{Card, Deck};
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
        self.write_out(text, card, DEPTH, &mut 0, &mut out);
        Cow::Owned(out)
    }

    /// A field as it prints, without its styles.
    pub fn plain(&self, card: &Card, field: &str) -> String {
        markup::plain(&self.wording(&card.get(field).to_text(), card))
    }

    /// `spent` counts the bytes of keywords gone through. Past the limit, tokens are left as they are.
    fn write_out(&self, text: &str, card: &Card, depth: usize, spent: &mut usize, out: &mut String) {
        let mut done = 0;
        for (range, token) in markup::tokens(text) {
            out.push_str(&text[done..range.start]);
            done = range.end;
            match (depth > 0 && *spent <= limits::TEXT_BYTES).then(|| self.keyword(token)).flatten() {
                Some(wording) => {
                    *spent += wording.len() + 1;
                    self.write_out(&wording, card, depth - 1, spent, out);
                }
                None if token == "name" && out.len() <= limits::TEXT_BYTES => out.push_str(card.name()),
                None => out.push_str(&text[range]),
            }
        }
        out.push_str(&text[done..]);
    }

    /// The text of the longest keyword that `token` starts with, with the words after it as `{1}`, `{2}` and so on.
    fn keyword(&self, token: &str) -> Option<String> {
        let follows = |keyword: &str| {
            let (head, rest) = token.split_at_checked(keyword.len())?;
            (head.to_lowercase() == keyword.to_lowercase() && (rest.is_empty() || rest.starts_with(' ')))
                .then(|| rest.trim_start())
        };
        let matches = self.keywords.iter().filter_map(|(keyword, wording)| Some((follows(keyword)?, &wording.text)));
        let (rest, wording) = matches.min_by_key(|(rest, _)| rest.len())?;
        let slots: Vec<_> = markup::tokens(wording)
            .into_iter()
            .filter_map(|(range, slot)| Some((range, slot.parse::<usize>().ok()?)))
            .collect();
        // The last value takes all the words that are left, as in {Protection from red}.
        let values: Vec<&str> = rest
            .splitn(slots.iter().map(|(_, slot)| *slot).max().unwrap_or(0), ' ')
            .filter(|value| !value.is_empty())
            .collect();
        if values.is_empty() != rest.is_empty() {
            return None;
        }
        let (mut out, mut done) = (String::new(), 0);
        for (range, value) in
            slots.into_iter().filter_map(|(range, slot)| Some((range, *values.get(slot.checked_sub(1)?)?)))
        {
            out.extend([&wording[done..range.start], value]);
            done = range.end;
            if out.len() > limits::TEXT_BYTES {
                break;
            }
        }
        Some(out + &wording[done..])
    }
}
