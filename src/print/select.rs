//! Which cards to print, and how many of each.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::deck::{Card, Copies};
use crate::decklists;
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Source};
use crate::legality::list::Index;
use crate::project::Project;

#[derive(Clone, Default)]
pub struct Selection {
    /// These cards and copies, in place of the deck's or any list's.
    pub picked: Option<Vec<Copies>>,
    /// These lists' cards and copies, in place of the deck's.
    pub decklists: Vec<Arc<Source>>,
    pub condition: Option<Arc<Source>>,
    /// Names or ids; none leaves every card in.
    pub only: Vec<String>,
}

impl Selection {
    pub fn is_whole_deck(&self) -> bool {
        !self.has_own_copies() && self.condition.is_none() && self.only.is_empty()
    }

    /// Whether the copies are its own, and not the deck's counts.
    pub fn has_own_copies(&self) -> bool {
        self.picked.is_some() || !self.decklists.is_empty()
    }
}

/// The cards that `selection` means, in printing order.
pub fn chosen(project: &Project, selection: &Selection, report: &mut Report) -> Outcome<Vec<Copies>> {
    let mut chosen = if let Some(picked) = &selection.picked {
        picked.clone()
    } else if selection.decklists.is_empty() {
        project.deck.own_copies()
    } else {
        let lists = decklists::contents(project, &selection.decklists, report)?;
        lists.iter().flat_map(|list| list.to_print(report)).collect()
    };
    let passing = passing(project, selection, report)?;
    chosen.retain(|copies| copies.count > 0 && passing.binary_search(&copies.card).is_ok());
    Ok(chosen)
}

/// The indexes, in order, of the cards that the condition, names and picks of `selection` leave in.
pub fn passing(project: &Project, selection: &Selection, report: &mut Report) -> Outcome<Vec<usize>> {
    let mut passing = project.select(selection.condition.as_ref(), report)?;
    let is_named = report.clean(|report| Ok(named(project, &selection.only, report)))?;
    passing.retain(|card| is_named[*card]);
    if let Some(picked) = &selection.picked {
        let picked: FxHashSet<usize> = picked.iter().map(|copies| copies.card).collect();
        passing.retain(|card| picked.contains(card));
    }
    Ok(passing)
}

/// Whether each card is among `names`. A name means every card that has it, and an id means one.
fn named(project: &Project, names: &[String], report: &mut Report) -> Vec<bool> {
    let cards = &project.deck.cards;
    if names.is_empty() {
        return vec![true; cards.len()];
    }
    let index = Index::new(project.deck.clone());
    let mut is_named = vec![false; cards.len()];
    for name in names {
        let Some(first) = index.find(name) else {
            let hint = index.nearest(name).first().map_or(Hint::ListCards, |near| Hint::DidYouMean(near.to_string()));
            report.push(Diagnostic::error(Code::UnknownCard, format!("the deck has no card `{name}`")).hint(hint));
            continue;
        };
        let has_id = |card: &Card| card.get("id").to_text().to_lowercase() == name.trim().to_lowercase();
        let is_by_id = has_id(&cards[first]) && !cards[first].name().eq_ignore_ascii_case(name.trim());
        for (is_named, card) in is_named.iter_mut().zip(cards) {
            *is_named |= if is_by_id { has_id(card) } else { card.name() == cards[first].name() };
        }
        is_named[first] = true;
    }
    is_named
}
