//! Renaming what a deck file defines, there and wherever the deck's files use it. Fields are renamed in `table`.
//!
//! Each rename is checked by its effect: a card has to say what it did, and a list has to be read as it was.

mod effects;
mod formats;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::BTreeSet;

use serde::Deserialize;

use super::table::from_another_deck;
use super::trial::Trial;
use super::writable;
use crate::deck::field_name;
use crate::deck::yaml::Entry;
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::edit::{Splice, with_splices};

/// What would end a name early in a token, a cell, a YAML value or a list's heading.
const MARKS: &str = "{}[]<>\"'\\|#:,;*&";
const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Defined {
    Keyword,
    Style,
    Format,
    Zone { format: String },
}

#[derive(Clone, Debug, Deserialize)]
pub struct Rename {
    #[serde(flatten)]
    pub what: Defined,
    pub old: String,
    pub new: String,
}

impl Rename {
    fn check_name(&self) -> Result<()> {
        let refusal = |message: String| Err(Diagnostic::error(Code::BadName, message).hint("choose another name"));
        if !self.new.starts_with(char::is_alphanumeric) || self.new.ends_with(char::is_whitespace) {
            return refusal("a name starts with a letter or a digit, and has no space at its end".into());
        }
        if self.new.chars().count() > LONGEST_NAME {
            return Err(Diagnostic::limit(format!("a name has at most {LONGEST_NAME} characters")));
        }
        match self.new.chars().find(|mark| MARKS.contains(*mark) || mark.is_control()) {
            Some(mark) => refusal(format!("a name cannot have `{mark}` in it")),
            None => Ok(()),
        }
    }

    /// Refuses a new name that is one of `taken`, unless that is the old one in other letters.
    fn check_is_free<'a>(&self, mut taken: impl Iterator<Item = &'a str>) -> Result<()> {
        match taken.find(|name| *name != self.old && field_name(name) == field_name(&self.new)) {
            Some(name) => {
                Err(Diagnostic::error(Code::BadName, format!("there is already a `{name}`"))
                    .hint("choose another name"))
            }
            None => Ok(()),
        }
    }

    fn gone(&self) -> Diagnostic {
        Diagnostic::error(Code::Changed, format!("this deck no longer has `{}`", self.old))
            .hint("look at it again first")
    }
}

fn spliced(text: &str, mut splices: Vec<Splice>) -> Result<String> {
    // An alias has the places of its anchor.
    splices.sort_by_key(|splice| splice.range.start);
    splices.dedup_by_key(|splice| splice.range.start);
    with_splices(text, splices)
        .ok_or_else(|| Diagnostic::error(Code::Edit, "this is written in a way that cannot be changed safely"))
}

impl Trial<'_> {
    pub(super) fn rename(&mut self, rename: &Rename, report: &mut Report) -> Outcome<String> {
        let policy = self.policy;
        let project = self.deck(report)?;
        report.require(writable(project, &project.deck.file, policy))?;
        report.require(rename.check_name())?;
        match &rename.what {
            Defined::Keyword | Defined::Style => self.rename_token(rename, report)?,
            Defined::Format => self.rename_format(rename, report)?,
            Defined::Zone { format } => self.rename_zone(format, rename, report)?,
        }
        Ok(format!("renaming {} to {}", rename.old, rename.new))
    }

    /// Renames the key `old` in one section of the deck file, such as `styles`.
    fn rekey_in(&mut self, section: &str, old: &str, new: &str) -> Result<()> {
        let has_it = |entry: &&Entry| *entry.key == *old;
        let mut bases = self.project.deck.layers.iter().skip(1);
        if bases.any(|base| base.entries_under(section).unwrap_or_default().iter().any(|entry| has_it(&entry))) {
            return Err(from_another_deck(old));
        }
        let file = self.deck_file()?;
        let entry = file.root.entries_under(section)?.iter().find(has_it).ok_or_else(|| from_another_deck(old))?;
        self.rekey_at(&file, &BTreeSet::from([entry.key_span.range().start]), Some(new))
    }
}
