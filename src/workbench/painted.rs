//! A deck with every card drawn. After a change, only the cards that it touches are drawn again.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Snapshot;
use crate::deck::{Card, Deck};
use crate::diag::{Code, Diagnostic, Report};
use crate::face::{Face, Faces, Painter};
use crate::files::{Loc, Reads};
use crate::frame::Digest;
use crate::project::{Drawing, OpenOptions, Project};
use crate::{check, legality};

/// Photographs are shrunk to this for the screen.
const SCREEN_DPI: f32 = 300.0;

pub struct Painted {
    pub snapshot: Arc<Snapshot>,
    pub painter: Arc<KeptPainter>,
    /// One for each card.
    pub cards: Vec<Drawn>,
    /// Each face by its [`face_key`].
    pub faces: FxHashMap<String, Face>,
    /// Those that are no one card's.
    pub problems: Report,
    /// How many cards had to be drawn for this.
    pub redrawn: usize,
    /// Whether a card passed a limit, so that those after it were left blank.
    is_cut_short: bool,
}

#[derive(Clone)]
pub struct Drawn {
    pub faces: Faces,
    /// All that is wrong with the card itself.
    pub problems: Vec<Diagnostic>,
    /// A digest of all that its drawing took from the card.
    inputs: u128,
    /// What drawing it found, in the card or in its templates.
    misprints: Vec<Diagnostic>,
}

/// A painter that serves for as long as the deck's settings and the files that it has read stay the same.
pub struct KeptPainter {
    pub painter: Painter,
    problems: Report,
    settings: String,
    /// The deck that it was made for, whose roles it goes on using.
    deck: Arc<Deck>,
    reads: Reads,
}

impl KeptPainter {
    /// `unsaved` are files that it is to see though they are not there yet.
    pub fn new(project: &Project, options: &OpenOptions, unsaved: Vec<(Loc, Vec<u8>)>) -> Self {
        let options = options.recording();
        let mut files = options.files();
        for folder in &project.deck.folders {
            files.allow(folder);
        }
        for (file, bytes) in unsaved {
            files.add_unsaved(file, bytes);
        }
        let watched = Project { files: Arc::new(files), ..project.clone() };
        let mut problems = Report::default();
        let painter = watched.painter(Drawing { draft: false, max_dpi: Some(SCREEN_DPI) }, &mut problems);
        let deck = project.deck.clone();
        Self { painter, problems, settings: deck.drawing_settings(), deck, reads: options.reads }
    }

    /// Roles are guessed from the cards, so a change to one card can move a field on all of them.
    fn serves(&self, deck: &Deck) -> bool {
        self.settings == deck.drawing_settings()
            && self.deck.roles_if_used().is_none_or(|roles| roles == deck.roles().summary())
    }
}

/// A name for a face that changes exactly when its picture does.
pub fn face_key(face: &Face) -> String {
    let size = [face.size.width.to_f32(), face.size.height.to_f32()];
    format!("{:x}", Digest::default().id(face.art.id).numbers(&size).finish())
}

fn inputs(card: &Card) -> u128 {
    let mut digest = Digest::default();
    digest.bytes(format!("{:?}", card.origin).as_bytes());
    for (field, value) in card.values.iter().filter(|(_, value)| !value.is_none()) {
        digest.bytes(field.as_bytes()).bytes(format!("{value:?}").as_bytes());
    }
    digest.finish()
}

impl Painted {
    pub(super) fn new(snapshot: Arc<Snapshot>, options: &OpenOptions, old: Option<&Self>) -> Self {
        let deck = &snapshot.project.deck;
        let old = old.filter(|old| !old.is_cut_short && old.is_fresh() && old.painter.serves(deck));
        let painter = match old {
            Some(old) => old.painter.clone(),
            None => Arc::new(KeptPainter::new(&snapshot.project, options, Vec::new())),
        };
        let mut report = snapshot.warnings.clone();
        let Redrawn { mut cards, count } = draw(deck, &painter.painter, old, &mut report);
        let is_cut_short = report.has(Code::Limit);
        report.extend(painter.problems.iter().chain(&deck.untranslated).cloned());
        for format in report.take(check::own_formats(deck, None)).unwrap_or_default() {
            report.extend(legality::check_own_cards(deck, format).problems);
        }
        let problems = share_out(deck, &mut cards, report);
        let mut faces = FxHashMap::default();
        for Drawn { faces: Faces { front, back }, .. } in &cards {
            for face in std::iter::once(front).chain(back) {
                faces.insert(face_key(face), face.clone());
            }
        }
        Self { snapshot, painter, cards, faces, problems, redrawn: count, is_cut_short }
    }

    pub fn project(&self) -> &Project {
        &self.snapshot.project
    }

    /// Whether the templates, pictures and fonts are as they were.
    pub(super) fn is_fresh(&self) -> bool {
        !self.painter.reads.have_changed(&**self.project().host())
    }

    /// The drawing of the card that stood where `card` does, if it will do for that.
    fn drawing_for(&self, card: &Card, inputs: u128) -> Option<Drawn> {
        let was = self.project().deck.cards.get(card.number - 1)?;
        let drawn = &self.cards[card.number - 1];
        // A misprint points at a line, so it is found again if the card has moved.
        let is_in_place = || was.span.line() == card.span.line() && was.span.text() == card.span.text();
        let will_do = drawn.inputs == inputs && (drawn.misprints.is_empty() || is_in_place());
        will_do.then(|| drawn.clone())
    }
}

struct Redrawn {
    cards: Vec<Drawn>,
    /// How many could not be taken from the last drawing.
    count: usize,
}

fn draw(deck: &Deck, painter: &Painter, old: Option<&Painted>, shared: &mut Report) -> Redrawn {
    let inputs: Vec<u128> = deck.cards.par_iter().map(inputs).collect();
    let mut cards: Vec<Option<Drawn>> =
        deck.cards.iter().zip(&inputs).map(|(card, inputs)| old?.drawing_for(card, *inputs)).collect();
    let wanted: Vec<&Card> = deck.cards.iter().filter(|card| cards[card.number - 1].is_none()).collect();
    let drawn = painter.paint_each(&wanted);
    let is_cut_short = drawn.iter().flat_map(|(_, problems)| problems).any(|problem| problem.code == Code::Limit);
    for (card, (faces, mut misprints)) in wanted.iter().zip(drawn) {
        if is_cut_short {
            shared.extend(std::mem::take(&mut misprints));
        }
        let index = card.number - 1;
        cards[index] = Some(Drawn { faces, problems: Vec::new(), inputs: inputs[index], misprints });
    }
    let cards = cards.into_iter().flatten().collect();
    Redrawn { cards, count: wanted.len() }
}

/// Gives each problem in `report` to the card that it names. The rest, and those of the cards' templates, are the deck's.
fn share_out(deck: &Deck, cards: &mut [Drawn], report: Report) -> Report {
    let mut shared = Report::default();
    for card in cards.iter_mut() {
        card.problems.clear();
        for problem in card.misprints.iter().cloned() {
            if problem.card.is_some() {
                card.problems.push(problem);
            } else {
                shared.push(problem);
            }
        }
    }
    let mut by_label: FxHashMap<String, Vec<&Card>> = FxHashMap::default();
    for card in &deck.cards {
        by_label.entry(card.label()).or_default().push(card);
    }
    for problem in report {
        let namesakes = problem.card.as_ref().and_then(|label| by_label.get(label)).map_or(&[][..], Vec::as_slice);
        match namesakes.iter().find(|card| is_within(&problem, card)).or(namesakes.first()) {
            Some(card) => cards[card.number - 1].problems.push(problem),
            None => shared.push(problem),
        }
    }
    shared
}

/// Whether the problem points into the lines of `card`.
fn is_within(problem: &Diagnostic, card: &Card) -> bool {
    let Some(span) = &problem.span else { return false };
    span.source.name == card.span.source.name && card.span.range().contains(&span.range().start)
}
