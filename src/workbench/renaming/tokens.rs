//! Renaming a keyword or a style, which cards and the rulebook name between braces.

use super::{Defined, Rename, spliced};
use crate::deck::yaml::{Kind, Node};
use crate::deck::{Card, Deck, translated_field};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::edit::Splice;
use crate::expr::{self, Sight};
use crate::face::Faces;
use crate::frame::{Frame, Item};
use crate::project::{Drawing, Project};
use crate::workbench::cards::Home;
use crate::workbench::trial::Trial;
use crate::{markup, rulebook};

/// Finds a name in text, as the deck read it before the rename.
struct Search<'a> {
    deck: &'a Deck,
    rename: &'a Rename,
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

    /// The fields in which `card` has the old name.
    fn fields_of<'c>(&self, card: &'c Card) -> impl Iterator<Item = &'c str> {
        let using = card.values.iter().filter(|(_, value)| !self.splices(&value.to_text(), 0).is_empty());
        using.map(|(field, _)| &**field)
    }
}

impl Trial<'_> {
    pub(super) fn rename_token(&mut self, rename: &Rename, report: &mut Report) -> Outcome<()> {
        let before = self.project.clone();
        let search = Search { deck: &before.deck, rename };
        report.require(self.rewrite_tokens(&search))?;
        self.reload_in_place(report)?;
        report.require(self.check_no_rule_reads_it(&search))?;
        report.require(check_prints_the_same(&before, &self.project, &search))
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
            if !search.splices(&text, 0).is_empty() {
                let text = &self.text(&file)?.text;
                self.write_text(&file, &spliced(text, search.splices(text, 0))?)?;
            }
        }

        self.rekey_in(section, &rename.old, &rename.new)?;
        // A translation is known by its original's name.
        let is_translation = |name: &&str| section == "keywords" && translated_field(name) == Some(&rename.old);
        for name in names.into_iter().filter(is_translation) {
            self.rekey_in(section, name, &name.replacen(&rename.old, &rename.new, 1))?;
        }
        Ok(())
    }

    /// An expression such as `"Ward" in text` sees the text as it is typed, and would now give other answers.
    fn check_no_rule_reads_it(&mut self, search: &Search<'_>) -> Result<()> {
        let Search { deck, rename } = search;
        let mut fields: Vec<&str> = deck.cards.iter().flat_map(|card| search.fields_of(card)).collect();
        fields.sort_unstable();
        fields.dedup();
        let old = rename.old.to_lowercase();
        if old == rename.new.to_lowercase() {
            return Ok(());
        }
        for written in self.deck_file()?.expressions(deck) {
            let sight = Sight { locals: &[], zones: &written.zones };
            let reads_text = fields.iter().any(|field| !expr::mentions(written.text, field, sight).is_empty());
            let without_new = written.text.replace(&format!("{{{}", rename.new), "");
            if reads_text && without_new.to_lowercase().contains(&old) {
                let message = format!("`{}` looks for `{}` in the cards' text", written.text, rename.old);
                return Err(Diagnostic::error(Code::Edit, message).hint("change or remove that first"));
            }
        }
        Ok(())
    }
}

fn check_prints_the_same(before: &Project, after: &Project, search: &Search<'_>) -> Result<()> {
    let Rename { old, new, .. } = search.rename;
    let is_same_name = old.to_lowercase() == new.to_lowercase();
    for card in after.deck.cards.iter().filter(|_| !is_same_name) {
        if search.fields_of(card).next().is_some() {
            // Where the card cannot be changed, this says where it can.
            let hints = Home::of(&after.deck, card).err().map(|problem| problem.hints.clone());
            let message = format!("{} would still say `{{{old}}}`, in `{}`", card.label(), card.origin.file);
            let mut problem = Diagnostic::error(Code::Edit, message).at(&card.span);
            problem.hints = hints.unwrap_or_else(|| vec!["write it there on one line first".into()]);
            return Err(problem);
        }
    }
    // A frame may choose its layout by the length of a text as it is typed, so only the words are compared.
    let drawn = |project: &Project| {
        let mut unheard = Report::default();
        let cards: Vec<&Card> = project.deck.cards.iter().collect();
        let faces = project.painter(Drawing::default(), &mut unheard).paint_all(&cards, &mut unheard);
        faces.iter().map(letters_on).collect::<Vec<_>>()
    };
    match std::iter::zip(drawn(before), drawn(after)).position(|(was, is)| was != is) {
        None => Ok(()),
        Some(index) => {
            let message = format!("{} would no longer print as it does", after.deck.cards[index].label());
            let hint = format!("it or its design has `{{{new}}}` already, or its design has `{{{old}}}`");
            Err(Diagnostic::error(Code::BadName, message).hint(hint))
        }
    }
}

fn letters_on(faces: &Faces) -> String {
    let mut letters = String::new();
    for face in std::iter::once(&faces.front).chain(&faces.back) {
        add_letters(&face.art.frame, &mut letters);
    }
    letters
}

fn add_letters(frame: &Frame, letters: &mut String) {
    for item in &frame.items {
        match item {
            Item::Text(run) => letters.extend(run.text.split_whitespace()),
            Item::Group(_, inner) => add_letters(inner, letters),
            Item::Art(art) => add_letters(&art.frame, letters),
            Item::Shape(_) | Item::Image(_) => {}
        }
    }
}
