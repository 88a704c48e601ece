//! What a renamed keyword or style must not change: the words that are printed, and what the rules make of a card.

use super::Rename;
use super::tokens::Search;
use crate::deck::format::{Format, Term};
use crate::deck::{Card, Copies, Deck};
use crate::diag::{Code, Diagnostic, Report, Result};
use crate::expr::{Budget, Value};
use crate::face::Faces;
use crate::files::Loc;
use crate::frame::{Frame, Item};
use crate::legality::{Entry, Judge};
use crate::project::{Drawing, Project};
use crate::rulebook;
use crate::workbench::cards::Home;

pub fn check(before: &Project, after: &Project, rename: &Rename) -> Result<()> {
    let old_name = Search { deck: &before.deck, rename };
    // A keyword is found in any letter case, so such a change leaves nothing behind and takes nothing over.
    if rename.old.to_lowercase() != rename.new.to_lowercase() {
        check_is_gone(after, &old_name)?;
        let onward = Rename { old: rename.new.clone(), ..rename.clone() };
        check_was_free(before, &Search { deck: &after.deck, rename: &onward })?;
    }
    check_rules(&before.deck, &after.deck, &old_name)?;
    let was = letters_of(before);
    // Drawing has opened the designs.
    check_designs(before, &rename.old)?;
    match was.iter().zip(letters_of(after)).position(|(was, is)| *was != is) {
        Some(index) => Err(refusal(format!("{} would no longer print as it does", after.deck.cards[index].label()))),
        None => Ok(()),
    }
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error(Code::Edit, message)
}

/// The rulebook on one line, since a token may run over the end of one.
fn rules_of(project: &Project) -> String {
    let source = rulebook::file_of(project).and_then(|file| project.files.text(&file).ok());
    source.map(|source| source.text.split_whitespace().collect::<Vec<_>>().join(" ")).unwrap_or_default()
}

fn check_is_gone(after: &Project, search: &Search<'_>) -> Result<()> {
    let old = &search.rename.old;
    let on_one_line = "write it there on one line first";
    if search.is_in(&rules_of(after)) {
        return Err(refusal(format!("the rulebook would still say `{{{old}}}`")).hint(on_one_line));
    }
    let Some(card) = after.deck.cards.iter().find(|card| search.fields_of(card).next().is_some()) else {
        return Ok(());
    };
    let mut problem = refusal(format!("{} would still say `{{{old}}}`, in `{}`", card.label(), card.origin.file));
    // Where the card cannot be changed, this says where it can.
    problem.hints = Home::of(&after.deck, card).err().map_or_else(|| vec![on_one_line.into()], |why| why.hints.clone());
    Err(problem.at(&card.span))
}

/// Refuses a name that was between braces already, such as an icon's, and would now mean something else there.
fn check_was_free(before: &Project, search: &Search<'_>) -> Result<()> {
    let deck = &before.deck;
    let user = match deck.cards.iter().find(|card| search.fields_of(card).next().is_some()) {
        Some(card) => card.label(),
        None if deck.keywords.values().any(|wording| search.is_in(&wording.text)) => "a keyword".to_owned(),
        None if search.is_in(&rules_of(before)) => "the rulebook".to_owned(),
        None => return Ok(()),
    };
    let message = format!("{user} has `{{{}}}` already, for something else", search.rename.old);
    Err(Diagnostic::error(Code::BadName, message).hint("choose another name"))
}

/// A design may test a card's text, as in `'{Ward}' in text`.
fn check_designs(project: &Project, old: &str) -> Result<()> {
    let uses = [format!("{{{old}}}"), format!("{{{old} "), format!("'{old}' in ")].map(|words| words.to_lowercase());
    for file in project.files.opened().iter().map(Loc::disk).filter(|file| file.extension() == "svg") {
        let text = project.files.text(&file).map(|source| source.text.to_lowercase()).unwrap_or_default();
        if uses.iter().any(|words| text.contains(words)) {
            return Err(refusal(format!("the design `{}` has `{old}` in it", file.name())).hint("change that first"));
        }
    }
    Ok(())
}

/// A rule such as `"Ward" in text` sees the text as it is typed.
fn check_rules(before: &Deck, after: &Deck, search: &Search<'_>) -> Result<()> {
    let is_changed = |index: &usize| search.fields_of(&before.cards[*index]).next().is_some();
    let changed: Vec<usize> = (0..before.cards.len()).filter(is_changed).collect();
    for (old_format, new_format) in before.formats.values().zip(after.formats.values()) {
        for (old_rule, new_rule) in old_format.rules.iter().zip(&new_format.rules) {
            let differs =
                |(was, is)| answers(before, old_format, was, &changed) != answers(after, new_format, is, &changed);
            if old_rule.terms().zip(new_rule.terms()).any(differs) {
                let message =
                    format!("the rule `{}` reads the cards' text, and would judge them differently", old_rule.name);
                return Err(refusal(message).hint("change or remove that rule first"));
            }
        }
    }
    Ok(())
}

/// What a term gives for each of `cards`, in a list that has them all in every zone. Text is left out, as it is renamed.
fn answers(deck: &Deck, format: &Format, term: &Term, cards: &[usize]) -> Vec<Option<Value>> {
    let in_zone = |zone| cards.iter().map(move |&card| Entry { zone, card, copies: 1 });
    let entries: Vec<Entry> = (0..format.zones.len()).flat_map(in_zone).collect();
    let budget = Budget::default();
    let judge = Judge::new(deck, format, &entries, &budget);
    let answer = |&card: &usize| judge.value(term, Some(Copies { card, count: 1 })).ok();
    cards.iter().map(answer).map(|value| value.filter(|value| !value.to_text().contains('{'))).collect()
}

/// The letters on each card. A frame may choose its layout by the length of a text as it is typed, so no more is compared.
fn letters_of(project: &Project) -> Vec<String> {
    let mut unheard = Report::default();
    let cards: Vec<&Card> = project.deck.cards.iter().collect();
    let faces = project.painter(Drawing::default(), &mut unheard).paint_all(&cards, &mut unheard);
    faces.iter().map(letters_on).collect()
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
