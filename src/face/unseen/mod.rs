//! Words of a card that will not be seen.
//!
//! Nothing is drawn as pixels. Each text's box is held to what is drawn over it, which is worked out once for the cards
//! that share it. Only a text whose box is touched has its lines tried, and only then its letters.

mod coat;
mod letters;
mod region;
mod report;
mod sight;
mod tone;

use std::cell::OnceCell;
use std::mem::discriminant;

use rustc_hash::FxHashSet;

use super::{Occasion, Painter};
use crate::deck::Card;
use crate::diag::Diagnostic;
use crate::frame::Frame;
use crate::geom::Size;
use crate::template::{Drawn, Hole, INVISIBLE, Lettered, Omission, Proof, Reason, Setting, Template};
use crate::{limits, markup};
pub use coat::Coats;
use letters::{Loss, Word};
use sight::{Sight, Trim};

/// The size in points from which letters can cover others as a shape does.
const LARGE_LETTERS: f32 = 18.0;
/// Text that is no more opaque than this is a watermark, which is meant to go behind things and off the edge.
const WATERMARK: f32 = 0.25;
/// The built-in names that belong to a card as its fields do.
const NUMBERS: [&str; 2] = ["number", "copy_number"];
/// The built-in names that hold many of a card's fields.
const WHOLE_CARD: [&str; 2] = ["card", super::roles::NAME];

/// One face that has been drawn, and is being checked.
pub struct Proofing<'a> {
    pub painter: &'a Painter,
    pub template: &'a Template,
    pub card: &'a Card,
    pub size: Size,
    pub occasion: Occasion<'a>,
    pub frame: &'a Frame,
    pub proof: &'a Proof<'a>,
    pub inquiry: Inquiry<'a>,
}

/// What is worked out only once something is in doubt.
#[derive(Default)]
pub struct Inquiry<'a> {
    /// For each value, the names of the card's own that it is made from.
    fields: OnceCell<Vec<Vec<&'a str>>>,
    /// What each element draws.
    trace: OnceCell<Vec<Drawn>>,
}

/// One place where the template shows values, or would.
struct Showing<'a> {
    /// Indexes in the proof's values, of those that are the card's own.
    values: Vec<usize>,
    words: Vec<Word>,
    /// That of its most opaque letters.
    opacity: f32,
    /// `None` if it is not drawn at all.
    text: Option<&'a Lettered>,
    /// The words that can be seen, run together, and those that cannot. Both are [`folded`].
    seen: String,
    lost: FxHashSet<String>,
}

/// Words of one value that are lost in one way.
struct Finding<'a> {
    value: usize,
    setting: &'a Setting,
    /// `None` if the value is not drawn at all.
    loss: Option<Loss>,
    /// Each is a stretch of words that follow one another.
    phrases: Vec<String>,
    /// The place of its last word among those of its text.
    last_word: usize,
}

impl<'a> Proofing<'a> {
    pub fn unseen_words(&self) -> Vec<Diagnostic> {
        let all = &self.proof.notes.texts;
        let texts = &all[..all.len().min(limits::CHECKED_TEXTS)];
        let trim = Trim { size: self.size, outline: self.occasion.outline };
        let sights = sight::sights(self.frame, texts, &self.proof.notes, trim, &self.painter.coats);
        let undrawn = self.undrawn_values();
        let is_in_doubt = |(text, sight): (&Lettered, &Sight)| !text.overflows && letters::is_in_doubt(text, sight);
        let mut problems = Vec::new();
        if all.len() > texts.len() {
            problems.push(self.too_many_texts());
        }
        if undrawn.is_empty() && !texts.iter().zip(&sights).any(is_in_doubt) {
            return problems;
        }
        let mut showings: Vec<Showing<'_>> =
            texts.iter().zip(&sights).map(|(text, sight)| self.drawn(text, sight)).collect();
        for value in undrawn {
            let words =
                self.printed(value).split_whitespace().map(|word| Word { text: word.to_owned(), loss: None }).collect();
            showings.push(Showing::new(vec![value], words, 0.0, None));
        }
        for showing in &showings {
            for finding in self.findings(showing, &showings) {
                problems.extend(self.report(&finding));
            }
        }
        problems
    }

    fn setting(&self, value: usize) -> Option<&'a Setting> {
        self.proof.settings.get(value)?.as_ref()
    }

    /// The card's values that no text has, though the template does not hide them on purpose.
    fn undrawn_values(&self) -> Vec<usize> {
        let mut is_drawn = vec![false; self.proof.values.len()];
        for text in &self.proof.notes.texts {
            for value in &text.values {
                is_drawn[*value] = true;
            }
        }
        let mut undrawn = Vec::new();
        for (value, is_drawn) in is_drawn.into_iter().enumerate() {
            if !is_drawn
                && let Some(setting) = self.setting(value)
                && !setting.is_stencil
                && !setting.omissions.iter().any(|omission| omission.is_deliberate)
                && self.is_cards_own(value)
            {
                undrawn.push(value);
            }
        }
        undrawn
    }

    /// The names of the card's own that a value is made from.
    fn fields(&self, value: usize) -> &[&'a str] {
        let is_own =
            |name: &&str| self.painter.deck.keys.contains(*name) || NUMBERS.contains(name) || WHOLE_CARD.contains(name);
        let of = |value: &'a Hole<'a>| self.template.sources(value.expr).into_iter().filter(is_own).collect();
        &self.inquiry.fields.get_or_init(|| self.proof.values.iter().map(of).collect())[value]
    }

    fn is_cards_own(&self, value: usize) -> bool {
        !self.proof.values[value].text.trim().is_empty() && !self.fields(value).is_empty()
    }

    /// A value with its keywords written out and without its markup.
    fn printed(&self, value: usize) -> String {
        let deck = &self.painter.deck;
        markup::plain_styled(&deck.wording(&self.proof.values[value].text, self.card), &|name| {
            deck.styles.get_index_of(name)
        })
    }

    fn drawn(&self, text: &'a Lettered, sight: &Sight) -> Showing<'a> {
        let mut values = text.values.clone();
        values.retain(|value| self.is_cards_own(*value));
        let mut words = if values.is_empty() { Vec::new() } else { letters::words(text, sight) };
        self.name_icons(&values, &mut words);
        Showing::new(values, words, letters::opacities(text).greatest * sight.opacity, Some(text))
    }

    /// Spells each icon as its token, if the values have just as many of those.
    fn name_icons(&self, values: &[usize], words: &mut [Word]) {
        let icons: Vec<&mut Word> = words.iter_mut().filter(|word| word.text == letters::ICON).collect();
        if icons.is_empty() {
            return;
        }
        let mut tokens = Vec::new();
        for value in values {
            let worded = self.painter.deck.wording(&self.proof.values[*value].text, self.card);
            tokens.extend(markup::tokens(&worded).into_iter().map(|(_, token)| format!("{{{token}}}")));
        }
        if tokens.len() != icons.len() {
            tokens = vec!["{…}".to_owned(); icons.len()];
        }
        for (icon, token) in icons.into_iter().zip(tokens) {
            icon.text = token;
        }
    }

    fn findings(&self, showing: &Showing<'_>, all: &[Showing<'_>]) -> Vec<Finding<'a>> {
        let mut findings: Vec<Finding<'_>> = Vec::new();
        let is_watermark = showing.opacity > INVISIBLE && showing.opacity <= WATERMARK;
        if is_watermark || showing.text.is_some_and(|text| text.overflows) || showing.lost.is_empty() {
            return findings;
        }
        let spellings: Vec<String> = showing.values.iter().map(|value| folded(&self.printed(*value))).collect();
        let copies: Vec<Vec<&Showing<'_>>> =
            showing.values.iter().map(|value| self.copies(*value, showing, all)).collect();
        // Words come in the order of their values, so each is looked for from the value of the word before.
        let mut current = 0;
        for (index, word) in showing.words.iter().enumerate() {
            let spelling = folded(&word.text);
            let mut candidates = (current..spellings.len()).chain(0..current);
            let within = candidates.find(|at| spellings[*at].contains(&spelling) || spelling.contains(&spellings[*at]));
            current = within.unwrap_or(current);
            // The template's own words count when a value has pushed them out of sight, but not when it gives them no ink.
            let is_spacer = within.is_none() && matches!(word.loss, Some(Loss::NoInk));
            if !showing.loses(word) || is_spacer || copies[current].iter().any(|copy| copy.shows(&spelling)) {
                continue;
            }
            let value = showing.values[current];
            let Some(setting) = self.setting(value) else { continue };
            match findings.iter_mut().find(|finding| finding.value == value && is_same_loss(finding.loss, word.loss)) {
                Some(finding) => finding.add(&word.text, index),
                None => findings.push(Finding {
                    value,
                    setting,
                    loss: word.loss,
                    phrases: vec![word.text.clone()],
                    last_word: index,
                }),
            }
        }
        findings.retain(|finding| !self.is_stencil_too(finding.value));
        findings
    }

    /// The other places where the same field is drawn as strongly, as it is over its own outline or in a second corner.
    fn copies<'s>(&self, value: usize, showing: &Showing<'_>, all: &'s [Showing<'s>]) -> Vec<&'s Showing<'s>> {
        let least = showing.opacity.min(2.0 * WATERMARK);
        let is_copy = |other: &&Showing<'_>| {
            other.opacity >= least
                && !other.seen.is_empty()
                && other.values.iter().any(|other| self.is_same_field(value, *other))
        };
        all.iter().filter(|other| !std::ptr::eq(*other, showing)).filter(is_copy).collect()
    }

    fn is_same_field(&self, value: usize, other: usize) -> bool {
        let expr = self.proof.values[value].expr;
        let other_expr = self.proof.values[other].expr;
        // The turns of a loop over a list show different things, though they may be spelt alike.
        let is_other_turn = || {
            value != other
                && std::ptr::eq(expr, other_expr)
                && !expr.field_names().iter().any(|name| self.painter.deck.keys.contains(*name))
        };
        let fields = self.fields(value);
        let is_shared = |field: &&str| {
            fields.contains(field) && (!WHOLE_CARD.contains(field) || expr.span.text() == other_expr.span.text())
        };
        self.fields(other).iter().any(is_shared) && !is_other_turn()
    }

    /// Whether the same field also shapes a clip or a mask, as when letters are filled with a picture.
    fn is_stencil_too(&self, value: usize) -> bool {
        let is_stencil = |other: &usize| self.setting(*other).is_some_and(|setting| setting.is_stencil);
        (0..self.proof.values.len()).filter(is_stencil).any(|other| self.is_same_field(value, other))
    }
}

impl<'a> Showing<'a> {
    fn new(values: Vec<usize>, words: Vec<Word>, opacity: f32, text: Option<&'a Lettered>) -> Self {
        let mut seen = String::new();
        let mut lost = FxHashSet::default();
        for word in &words {
            if text.is_none() || word.loss.is_some() {
                lost.insert(folded(&word.text));
            } else {
                seen.push_str(&folded(&word.text));
            }
        }
        Self { values, words, opacity, text, seen, lost }
    }

    fn loses(&self, word: &Word) -> bool {
        self.text.is_none() || word.loss.is_some()
    }

    /// Whether it has a word that is spelt so, and loses none that is.
    fn shows(&self, spelling: &str) -> bool {
        !self.lost.contains(spelling) && self.seen.contains(spelling)
    }
}

impl Finding<'_> {
    fn add(&mut self, word: &str, index: usize) {
        match self.phrases.last_mut() {
            Some(phrase) if index == self.last_word + 1 => phrase.extend([" ", word]),
            _ => self.phrases.push(word.to_owned()),
        }
        self.last_word = index;
    }

    /// What in the template accounts for a value that has no ink or is not drawn.
    fn omission(&self) -> Option<&Omission> {
        let mut omissions = self.setting.omissions.iter();
        match self.loss {
            None => omissions.next(),
            Some(Loss::NoInk) => omissions.find(|omission| matches!(omission.reason, Reason::Inkless(_))),
            Some(Loss::OffPath) => omissions.find(|omission| omission.reason == Reason::Path),
            Some(Loss::Hidden(_)) => None,
        }
    }
}

fn is_same_loss(a: Option<Loss>, b: Option<Loss>) -> bool {
    match (a, b) {
        (Some(Loss::Hidden(a)), Some(Loss::Hidden(b))) => discriminant(&a) == discriminant(&b),
        _ => a.as_ref().map(discriminant) == b.as_ref().map(discriminant),
    }
}

/// Text without what a template's styles may change in it: case, spaces and the shape of quotes.
fn folded(text: &str) -> String {
    text.to_uppercase().replace(|c: char| c.is_whitespace() || "\"'‘’“”„«»\u{ad}".contains(c), "")
}
