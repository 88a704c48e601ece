//! Renaming a keyword or a style, which cards and the rulebook name between braces.

use super::{Defined, Rename, effects, spliced};
use crate::deck::yaml::{Kind, Node};
use crate::deck::{Card, Deck, translated_field};
use crate::diag::{Outcome, Report, Result};
use crate::edit::Splice;
use crate::workbench::cards::Home;
use crate::workbench::trial::Trial;
use crate::{markup, rulebook};

/// Finds a name in text, as the deck read it before the rename.
pub struct Search<'a> {
    pub deck: &'a Deck,
    pub rename: &'a Rename,
}

impl Search<'_> {
    /// The new name for each use of the old one in `text`, which starts at the byte `offset` of its file.
    fn splices(&self, text: &str, offset: usize) -> Vec<Splice> {
        let Rename { what, old, new } = self.rename;
        let mut splices = Vec::new();
        for (range, token) in markup::tokens(text) {
            let is_style = text[..range.start].ends_with(']') && self.deck.styles.contains_key(token);
            let is_it = match what {
                Defined::Style => is_style && token == old,
                _ => !is_style && self.deck.keyword_in(token) == Some(old),
            };
            if is_it {
                let start = offset + range.start + 1;
                splices.push(Splice::replace(start..start + old.len(), new));
            }
        }
        splices
    }

    /// Only values are looked at, so comments stay, and YAML's own braces are not taken for tokens.
    fn through(&self, node: &Node, splices: &mut Vec<Splice>) {
        match &node.kind {
            Kind::Null => {}
            Kind::Scalar(value) => {
                // Between double quotes, two backslashes are one. A space keeps every byte in its place.
                let typed = node.span.text();
                let is_escaped = typed.matches('\\').count() > value.matches('\\').count();
                let text = if is_escaped { typed.replace(r"\\", r" \") } else { typed.to_owned() };
                splices.extend(self.splices(&text, node.span.range().start));
            }
            Kind::List(items) => {
                for item in items.iter() {
                    self.through(item, splices);
                }
            }
            Kind::Map(entries) => {
                for entry in entries.iter() {
                    self.through(&entry.value, splices);
                }
            }
        }
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.splices(text, 0).is_empty()
    }

    /// The fields in which `card` has the old name.
    pub fn fields_of<'c>(&self, card: &'c Card) -> impl Iterator<Item = &'c str> {
        let using = card.values.iter().filter(|(_, value)| self.is_in(&value.to_text()));
        using.map(|(field, _)| &**field)
    }
}

impl Trial<'_> {
    pub(super) fn rename_token(&mut self, rename: &Rename, report: &mut Report) -> Outcome<()> {
        let before = self.project.clone();
        let search = Search { deck: &before.deck, rename };
        report.require(self.rewrite_tokens(&search))?;
        self.reload_in_place(report)?;
        report.require(effects::check(&before, &self.project, rename))
    }

    fn rewrite_tokens(&mut self, search: &Search<'_>) -> Result<()> {
        let Search { deck, rename } = search;
        let (section, names): (&str, Vec<&str>) = match rename.what {
            Defined::Style => ("styles", deck.styles.keys().map(String::as_str).collect()),
            _ => ("keywords", deck.keywords.keys().map(String::as_str).collect()),
        };
        if !names.contains(&rename.old.as_str()) {
            return Err(rename.gone());
        }
        rename.check_is_free(names.iter().copied())?;

        let mut splices = Vec::new();
        search.through(&self.deck_file()?.root, &mut splices);
        self.rewrite_home(deck, Home::DeckFile, |source| spliced(&source.text, splices))?;
        let mut done = Vec::new();
        for sheet in &deck.spreadsheets {
            let is_user = |card: &Card| card.origin.file == sheet.file && search.fields_of(card).next().is_some();
            // A spreadsheet that cannot be changed may have the name only from the deck file's `defaults`.
            if let Ok(home) = Home::table(sheet)
                && !done.contains(&&sheet.file)
                && deck.cards.iter().any(is_user)
            {
                self.rewrite_home(deck, home, |source| spliced(&source.text, search.splices(&source.text, 0)))?;
                done.push(&sheet.file);
            }
        }
        if let Some(file) = rulebook::file_of(&self.project) {
            let text = self.project.files.text(&file)?.text.clone();
            if search.is_in(&text) {
                let text = &self.text(&file)?.text;
                self.write_text(&file, &spliced(text, search.splices(text, 0))?)?;
            }
        }

        self.rekey_in(section, &rename.old, &rename.new)?;
        // A translation is known by its original's name.
        let is_language = |ending: &str| ending.starts_with('_') && deck.keys.iter().any(|key| key.ends_with(ending));
        let is_translation = |name: &&str| {
            let is_known = translated_field(name) == Some(&rename.old);
            section == "keywords" && (is_known || name.strip_prefix(&rename.old).is_some_and(is_language))
        };
        for name in names.into_iter().filter(is_translation) {
            self.rekey_in(section, name, &name.replacen(&rename.old, &rename.new, 1))?;
        }
        Ok(())
    }
}
