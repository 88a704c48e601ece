//! What it takes to make a built-in design or a picture the deck's own, with every other card left as it is.

use indexmap::IndexMap;

use super::numbers::length;
use super::refusal;
use super::subject::{Subject, templates};
use crate::deck::{Card, Look, OriginKind};
use crate::diag::Result;
use crate::face::{Painter, Side, Surface};
use crate::files::{Files, Loc};
use crate::geom::{CARD_SIZES, Size};
use crate::project::Project;

/// The folder of what the built-in frames share, as they name it.
const PARTS: &str = "frames";
/// The field that gives a double-faced card's second face a design of its own.
const SECOND_TEMPLATE: &str = "back_template";

/// Keys and their new values.
pub type Settings = Vec<(String, String)>;

/// What has to be saved for a side to be drawn from a file of the deck's own.
#[derive(Default)]
pub struct Adoption {
    /// The design and what it needs, by their paths from the deck's folder.
    pub files: Vec<(String, Vec<u8>)>,
    pub deck: Settings,
    /// By the card's index.
    pub cards: IndexMap<usize, Settings>,
}

/// The field or the setting that names the design of `surface`.
fn naming_key(surface: &Surface) -> &'static str {
    let is_second_face = surface.side != surface.named_by;
    if is_second_face && !surface.card.get(SECOND_TEMPLATE).is_none() {
        SECOND_TEMPLATE
    } else {
        surface.named_by.key()
    }
}

/// The indexes of the cards that name their design just as the card of `surface` does.
pub fn sharers(project: &Project, surface: &Surface) -> Vec<usize> {
    let deck = &project.deck;
    let key = naming_key(surface);
    let of_look = |look: &Look| {
        let reference = if surface.named_by == Side::Back { &look.back } else { &look.template };
        reference.as_ref().map(|reference| reference.folder.join(&reference.text))
    };
    let named = |card: &Card| {
        let own = card.get(key).to_string();
        let inherited = if own.is_empty() { of_look(&deck.look).or_else(|| of_look(&card.origin.look)) } else { None };
        (own, inherited)
    };
    let wanted = named(&surface.card);
    (0..deck.cards.len()).filter(|index| named(&deck.cards[*index]) == wanted).collect()
}

/// How to save `text`, which is `subject` as it has been changed, as the design for `surface`.
pub fn adoption(
    subject: &Subject,
    text: &str,
    project: &Project,
    painter: &Painter,
    surface: &Surface,
) -> Result<Adoption> {
    let is_placeless = subject.folder != templates() && subject.folder != project.folder();
    if is_placeless {
        let problem = refusal("this picture belongs to another deck");
        return Err(problem.hint("change it in that deck, or start a new design in this one"));
    }
    let sharers = sharers(project, surface);
    let mut plan = Plan { subject, project, painter, surface, sharers, adoption: Adoption::default() };
    let path = plan.add_files(text);
    plan.name(&path)?;
    // A built-in frame brings its size and its back only while the deck names it, so the deck has to name those.
    if surface.named_by == Side::Front {
        plan.keep_sizes();
        plan.keep_back()?;
    }
    Ok(plan.adoption)
}

struct Plan<'a> {
    subject: &'a Subject,
    project: &'a Project,
    painter: &'a Painter,
    surface: &'a Surface,
    /// In order.
    sharers: Vec<usize>,
    adoption: Adoption,
}

impl Plan<'_> {
    /// Whether the cards name their design themselves, so that the deck's setting would not reach them.
    fn is_by_card(&self) -> bool {
        !self.surface.card.get(naming_key(self.surface)).is_none()
    }

    fn set_on_card(&mut self, index: usize, key: &str, value: String) {
        self.adoption.cards.entry(index).or_default().push((key.to_owned(), value));
    }

    /// Gives the design's own path.
    fn add_files(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        let files = &mut self.adoption.files;
        if self.subject.folder == templates() && text.contains(&format!("{PARTS}/")) {
            let folder = free_parts_folder(self.project);
            text = text.replace(&format!("{PARTS}/"), &format!("{folder}/"));
            files.extend(parts().into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
        }
        let path = free_path(self.project, &self.subject.stem);
        files.push((path.clone(), text.into_bytes()));
        path
    }

    fn name(&mut self, path: &str) -> Result<()> {
        if !self.is_by_card() {
            return self.set_on_deck(self.surface.named_by, path, &self.surface.card);
        }
        for index in self.sharers.clone() {
            self.set_on_card(index, naming_key(self.surface), path.to_owned());
        }
        Ok(())
    }

    /// Replaces the design that `model` has. The deck's setting would also beat those of the decks that it borrows from,
    /// so where they differ its own cards are given the design one by one.
    fn set_on_deck(&mut self, side: Side, value: &str, model: &Card) -> Result<()> {
        let Self { project, painter, .. } = *self;
        let cards = &project.deck.cards;
        let design_of = |card: &Card| painter.surface(card, side).file;
        let replaced = design_of(model);
        let is_borrowed = |card: &Card| card.origin.kind == OriginKind::OtherDeck;
        let is_reached = |card: &Card| card.get(side.key()).is_none();
        let bystander = cards.iter().find(|card| is_borrowed(card) && is_reached(card) && design_of(card) != replaced);
        let Some(bystander) = bystander else {
            self.adoption.deck.push((side.key().to_owned(), value.to_owned()));
            return Ok(());
        };
        if is_borrowed(model) {
            let message =
                format!("this would also replace the design that {} has from its own deck", bystander.label());
            return Err(refusal(message).hint("open the deck that these cards come from, and change the design there"));
        }
        for (index, _) in cards.iter().enumerate().filter(|(_, card)| !is_borrowed(card) && is_reached(card)) {
            self.set_on_card(index, side.key(), value.to_owned());
        }
        Ok(())
    }

    fn keep_sizes(&mut self) {
        let Self { project, painter, .. } = *self;
        let deck = &project.deck;
        let is_resizable = self.subject.source.text.contains("data-resizable");
        let is_unsized = |card: &Card| deck.look_of(card, &project.files).size.is_none();
        // A second face is as large as the first.
        if !is_resizable || deck.look.size.is_some() || naming_key(self.surface) == SECOND_TEMPLATE {
            return;
        }
        let unsized_cards = (0..deck.cards.len()).filter(|index| is_unsized(&deck.cards[*index]));
        let (sharers, others): (Vec<usize>, Vec<usize>) =
            unsized_cards.partition(|index| self.sharers.binary_search(index).is_ok());
        let size_now = |index: usize| painter.surface(&deck.cards[index], Side::Front).size;
        let size = self.subject.size.or(sharers.first().map(|index| size_now(*index))).unwrap_or(self.surface.size);
        if size.same(Size::POKER) || (sharers.is_empty() && !deck.cards.is_empty()) {
            return;
        }
        let pinned: Vec<(usize, Size)> = if self.is_by_card() {
            sharers.into_iter().map(|index| (index, size)).collect()
        } else {
            self.adoption.deck.push(("size".to_owned(), size_name(size)));
            others.into_iter().map(|index| (index, size_now(index))).filter(|(_, own)| !own.same(size)).collect()
        };
        for (index, size) in pinned {
            self.set_on_card(index, "size", size_name(size));
        }
    }

    /// All of the deck's own cards get the back, as one with another than the rest would be a marked card.
    fn keep_back(&mut self) -> Result<()> {
        let deck = &self.project.deck;
        let has_none = |card: &&Card| deck.look_of(card, &self.project.files).back.is_none();
        let Some(card) = std::iter::once(&self.surface.card).chain(&deck.cards).find(has_none) else { return Ok(()) };
        if self.is_by_card() && deck.look.template.is_some() {
            return Ok(());
        }
        let of_new_frame = self.subject.back.clone().filter(|_| !self.is_by_card());
        let of_old_frame = self.painter.surface(card, Side::Back).reference.map(|back| back.text);
        match of_new_frame.or(of_old_frame) {
            Some(back) => self.set_on_deck(Side::Back, &back, card),
            None => Ok(()),
        }
    }
}

fn size_name(size: Size) -> String {
    match CARD_SIZES.iter().find(|(_, preset)| preset.same(size)) {
        Some((name, _)) => (*name).to_owned(),
        None => format!("{}x{}mm", length(size.width.to_mm()), length(size.height.to_mm())),
    }
}

/// What the built-in frames share, by name.
fn parts() -> Vec<(String, Vec<u8>)> {
    let built_in = Files::built_in();
    let read = |file: &Loc| Some((file.name().into_owned(), Vec::from(built_in.bytes(file).ok()?)));
    built_in.list(&templates().join(PARTS)).iter().filter_map(read).collect()
}

/// `stem`, `stem-2` and so on.
fn names_from(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned()).chain((2..).map(move |number| format!("{stem}-{number}")))
}

/// The first folder that holds no other file by the name of one of the parts.
fn free_parts_folder(project: &Project) -> String {
    let parts = parts();
    let is_free = |folder: &String| {
        parts.iter().all(|(name, bytes)| {
            let there = project.files.find(&project.folder().join(&format!("{folder}/{name}")));
            there.is_none_or(|file| project.files.bytes(&file).is_ok_and(|old| old.as_ref() == bytes.as_slice()))
        })
    };
    names_from(PARTS).find(is_free).unwrap_or_default()
}

fn free_path(project: &Project, stem: &str) -> String {
    let mut paths = names_from(stem).map(|name| format!("{name}.svg"));
    paths.find(|path| project.files.find(&project.folder().join(path)).is_none()).unwrap_or_default()
}
