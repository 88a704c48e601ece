//! Writes out a rulebook's keywords, so that the rules say just what the cards do.

use super::Rulebook;
use super::markdown::{self, Words};
use crate::deck::Deck;
use crate::diag::{Diagnostic, Result};
use crate::markup::{self, Content};

/// The limit on what keywords add to a rulebook.
const MOST_BYTES: usize = 1 << 20;
/// What a keyword's `{name}` is, where there is no card.
const ANY_CARD: &str = "this card";

impl Rulebook {
    pub fn write_out_keywords(&mut self, deck: &Deck) -> Result<()> {
        let mut added = 0;
        let mut too_many = None;
        for words in std::mem::take(&mut self.title) {
            write_out(&words, deck, &mut added, &mut self.title);
        }
        if added > MOST_BYTES {
            too_many = Some(self.start.clone());
        }
        markdown::rewrite(&mut self.blocks, &mut |all, span| {
            for words in std::mem::take(all) {
                write_out(&words, deck, &mut added, all);
            }
            if added > MOST_BYTES {
                too_many.get_or_insert_with(|| span.clone());
            }
        });
        let Some(span) = too_many else { return Ok(()) };
        let message =
            format!("the keywords up to here come to more than a rulebook's limit of {} MiB", MOST_BYTES >> 20);
        Err(Diagnostic::limit(message).at(&span))
    }
}

/// `added` counts the bytes of wording. Past the limit, tokens are left as they are.
fn write_out(words: &Words, deck: &Deck, added: &mut usize, out: &mut Vec<Words>) {
    let tokens = if words.code { Vec::new() } else { markup::tokens(&words.text) };
    let mut done = 0;
    for (range, token) in tokens {
        if *added > MOST_BYTES {
            break;
        }
        let Some(wording) = deck.keyword_wording(token, ANY_CARD) else { continue };
        *added += wording.len();
        out.push(words.with_text(&words.text[done..range.start]));
        done = range.end;
        for run in markup::parse_styled(&wording, &|name| deck.styles.get_index_of(name)) {
            let mut style = words.with_text("");
            style.bold |= run.bold;
            style.italic |= run.italic;
            match run.content {
                Content::Token(token) => out.push(style.with_text(&format!("{{{token}}}"))),
                // A brace that was escaped stands apart from what follows it, so that it opens no token.
                Content::Text(text) => out.extend(text.split_inclusive('{').map(|part| style.with_text(part))),
            }
        }
    }
    out.push(words.with_text(&words.text[done..]));
}
