//! Puts icons in place of a rulebook's `{token}`s.

use std::sync::Arc;

use super::Rulebook;
use super::markdown::{self, ColouredIcon, Words};
use super::strips::INK;
use crate::diag::{Code, Diagnostic, Report, Span};
use crate::frame::Colour;
use crate::markup;
use crate::text::Icon;
use crate::theme::Theme;

/// Gives the icon for a token in text of a colour, if there is one.
type Lookup<'a> = &'a dyn Fn(&str, Colour, &mut Report) -> Option<Icon>;

struct Placer<'a> {
    lookup: Lookup<'a>,
    /// Those of the body, of headings and of a table's headings.
    colours: [Colour; 3],
    report: &'a mut Report,
}

impl Rulebook {
    /// A token with no icon stays as typed, with a warning.
    pub fn place_icons(&mut self, theme: &Theme, lookup: Lookup<'_>, report: &mut Report) {
        for words in self.title.iter().filter(|words| !words.code) {
            for (_, token) in markup::tokens(&words.text) {
                report.push(in_title(token).at(&self.start));
            }
        }
        let mut placer = Placer { lookup, colours: [INK, theme.colour, Colour::WHITE], report };
        markdown::rewrite(&mut self.blocks, &mut |words, span| placer.words(words, span));
    }
}

impl Placer<'_> {
    /// Splits each stretch of text at its tokens, and gives those their icons.
    fn words(&mut self, all: &mut Vec<Words>, span: &Span) {
        for mut words in std::mem::take(all) {
            if words.code {
                all.push(words);
                continue;
            }
            let text = std::mem::take(&mut words.text);
            let mut done = 0;
            for (range, token) in markup::tokens(&text) {
                all.push(words.with_text(&text[done..range.start]));
                done = range.end;
                let mut typed = words.with_text(&text[range]);
                typed.icon = self.icon(token);
                if typed.icon.is_none() {
                    self.report.push(unknown_token(token).at(&span.narrowed(&typed.text)));
                }
                all.push(typed);
            }
            all.push(words.with_text(&text[done..]));
        }
    }

    /// The token's icon in every colour, as the colour of its text is not known until that is set.
    fn icon(&mut self, token: &str) -> Option<Arc<[ColouredIcon]>> {
        let mut versions = Vec::new();
        for colour in self.colours {
            let icon = (self.lookup)(token, colour, self.report)?;
            versions.push(ColouredIcon { colour, icon });
        }
        Some(versions.into())
    }
}

fn unknown_token(token: &str) -> Diagnostic {
    Diagnostic::warning(Code::UnknownToken, format!("`{{{token}}}` is no icon or keyword, so it prints as typed"))
        .hint("add it to the deck's `icons` or `keywords`, or write `\\{` to keep the brace")
}

/// The title is also in each page's foot, and is set as plain words.
fn in_title(token: &str) -> Diagnostic {
    Diagnostic::warning(Code::UnknownToken, format!("a title has no icons, so `{{{token}}}` prints as typed"))
        .hint("say it in words, or write `\\{` to keep the brace")
}
