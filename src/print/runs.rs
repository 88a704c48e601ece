//! `printed`, `diff` and `build --changed`: the deck against what is already on paper.

use std::path::PathBuf;
use std::sync::Arc;

use super::change::{CardChange, pair};
use super::record::{Printed, Record, look};
use super::{Selection, select};
use crate::deck::{Card, Copies, Deck};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report};
use crate::face::Painter;
use crate::project::{Drawing, Project};

/// A run that has been recorded.
pub struct Marked {
    pub record: PathBuf,
    pub copies: usize,
}

pub struct Wanted {
    pub cards: Vec<Copies>,
    /// How the cards differ from the record, if only what has changed is wanted.
    pub changes: Vec<CardChange>,
}

/// Records the chosen cards as printed. Part of a deck is added to the record, and a whole deck replaces it.
pub fn mark_printed(project: &Project, selection: &Selection, report: &mut Report) -> Outcome<Marked> {
    let record = report.require(Record::read(project))?;
    let compared = Comparison::new(project, record.cards.as_deref().unwrap_or_default(), selection, report)?;
    let mut cards: Vec<Printed> = compared.chosen().map(|index| compared.cards[index].now.clone()).collect();
    if !selection.is_whole_deck() {
        cards.extend(compared.others().cloned());
    }
    cards.sort_by_key(|card| card.number);
    report.require(record.save(project, &cards))?;
    Ok(Marked { copies: compared.copies, record: record.path })
}

/// How the chosen cards differ from the record. Only a whole deck shows which cards are gone.
pub fn changes(project: &Project, selection: &Selection, report: &mut Report) -> Outcome<Vec<CardChange>> {
    let Some(on_paper) = report.require(Record::read(project))?.cards else {
        let message = format!("no print run of {} has been marked", project.deck.name);
        return Err(report.fail(Diagnostic::error(Code::NeverPrinted, message).hint(Hint::MarkPrinted)));
    };
    let compared = Comparison::new(project, &on_paper, selection, report)?;
    let mut changes = Vec::new();
    for index in compared.chosen() {
        let card = &compared.cards[index];
        changes.extend(CardChange::between(compared.printed(index), Some((index, &card.now)), card.will_do));
    }
    if selection.is_whole_deck() {
        changes.extend(compared.others().filter_map(|gone| CardChange::between(Some(gone), None, false)));
    }
    Ok(changes)
}

/// The copies that are wanted: those chosen, or with `only_changed` those of them that are not on paper as they are.
pub fn wanted(project: &Project, selection: &Selection, only_changed: bool, report: &mut Report) -> Outcome<Wanted> {
    if !only_changed {
        return Ok(Wanted { cards: select::chosen(project, selection, report)?, changes: Vec::new() });
    }
    let changes = changes(project, selection, report)?;
    Ok(Wanted { cards: changes.iter().filter_map(CardChange::to_print).collect(), changes })
}

/// The cards on paper and the cards wanted, side by side.
struct Comparison<'a> {
    on_paper: &'a [Printed],
    /// One for each card in the deck.
    cards: Vec<Compared>,
    /// How many copies were chosen.
    copies: usize,
}

struct Compared {
    /// A card that was not chosen has no copies, and is not drawn.
    now: Printed,
    /// Its index among the cards on paper.
    partner: Option<usize>,
    /// Whether its printed copies differ in nothing but their numbering.
    will_do: bool,
}

impl<'a> Comparison<'a> {
    fn new(project: &Project, on_paper: &'a [Printed], selection: &Selection, report: &mut Report) -> Outcome<Self> {
        let deck = &project.deck;
        let mut now: Vec<Printed> = deck.cards.iter().map(|card| Printed::of(deck, card)).collect();
        for copies in select::chosen(project, selection, report)? {
            let card = &mut now[copies.card];
            card.copies = card.copies.saturating_add(copies.count);
        }
        let copies = now.iter().map(|card| card.copies as usize).sum();
        let partners = pair(on_paper, &now);
        let cards = now.into_iter().zip(partners).map(|(now, partner)| Compared { now, partner, will_do: false });
        let mut compared = Self { on_paper, cards: cards.collect(), copies };

        // What would misprint is for `build` to say, and a draft can be printed too.
        report.errors_only(|report| {
            let painter = project.painter(Drawing { draft: true, max_dpi: None }, report);
            compared.draw(deck, &painter, report);
            compared.forgive_renumbering(deck, &painter);
            Ok(())
        })?;
        if selection.has_own_copies() {
            compared.keep_spare_copies();
        }
        Ok(compared)
    }

    /// The indexes of the chosen cards.
    fn chosen(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|index| self.cards[*index].now.copies > 0)
    }

    /// What is on paper for the card with this index.
    fn printed(&self, index: usize) -> Option<&'a Printed> {
        Some(&self.on_paper[self.cards[index].partner?])
    }

    /// The printed cards that are none of the chosen ones.
    fn others(&self) -> impl Iterator<Item = &Printed> {
        let mut is_chosen = vec![false; self.on_paper.len()];
        for partner in self.chosen().filter_map(|index| self.cards[index].partner) {
            is_chosen[partner] = true;
        }
        self.on_paper.iter().zip(is_chosen).filter(|(_, is_chosen)| !is_chosen).map(|(card, _)| card)
    }

    fn draw(&mut self, deck: &Deck, painter: &Painter, report: &mut Report) {
        let chosen: Vec<usize> = self.chosen().collect();
        let cards: Vec<&Card> = chosen.iter().map(|index| &deck.cards[*index]).collect();
        for (index, faces) in chosen.into_iter().zip(painter.paint_all(&cards, report)) {
            let look = look(&faces);
            self.cards[index].will_do = self.printed(index).is_some_and(|was| was.look == look);
            self.cards[index].now.look = look;
        }
    }

    /// A card that looks different may only have moved, so it is drawn again with the numbers that it had.
    fn forgive_renumbering(&mut self, deck: &Deck, painter: &Painter) {
        let mut moved = Vec::new();
        let mut as_numbered = Vec::new();
        for index in self.chosen() {
            let Compared { now, will_do, .. } = &self.cards[index];
            if let Some(was) = self.printed(index)
                && !will_do
                && (was.number != now.number || was.total != now.total)
            {
                moved.push(index);
                as_numbered.push(numbered_as(deck, &deck.cards[index], was));
            }
        }
        let cards: Vec<&Card> = as_numbered.iter().collect();
        for (index, faces) in moved.into_iter().zip(painter.paint_all(&cards, &mut Report::default())) {
            self.cards[index].will_do = self.printed(index).is_some_and(|was| was.look == look(&faces));
        }
    }

    /// A list that needs fewer copies than there are leaves the rest in the box.
    fn keep_spare_copies(&mut self) {
        for card in self.cards.iter_mut().filter(|card| card.will_do) {
            let in_the_box = card.partner.map_or(0, |partner| self.on_paper[partner].copies);
            card.now.copies = card.now.copies.max(in_the_box);
        }
    }
}

/// `card` with the `number` and `total` that it had when it was printed.
fn numbered_as(deck: &Deck, card: &Card, was: &Printed) -> Card {
    let mut card = card.clone();
    card.number = was.number;
    // A card's own field is seen in place of the built-in name.
    if !deck.keys.contains("total") && !deck.vars.keys.contains("total") {
        Arc::make_mut(&mut card.values).insert("total", was.total.into());
    }
    card
}
