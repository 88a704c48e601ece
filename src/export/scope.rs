//! Which cards an export holds.

use rustc_hash::FxHashMap;

use super::ExportOptions;
use crate::deck::Copies;
use crate::decklists;
use crate::diag::{Outcome, Report};
use crate::exchange::List;
use crate::print;
use crate::project::Project;

pub struct Scope {
    /// The decklists, or else the deck's own counts, with only the chosen cards and copies.
    pub lists: Vec<List>,
    /// The indexes of the cards for a set or a gallery. One with no copies is among them, as a player may choose it.
    pub pool: Vec<usize>,
    /// What `build` would print.
    pub to_print: Vec<Copies>,
}

impl Scope {
    pub fn of(project: &Project, options: &ExportOptions, report: &mut Report) -> Outcome<Self> {
        let selection = &options.selection;
        let mut lists = match &selection.picked {
            Some(picked) => vec![List::of_copies(&project.deck, picked.clone())],
            None => decklists::contents_or_whole(project, &selection.decklists, report)?,
        };
        let mut pool = print::passing(project, selection, report)?;
        let to_print = print::wanted(project, selection, options.changed, report)?.cards;
        // The copies that are wanted go to the lists in turn, since a change is not to any one of them.
        let mut wanted: FxHashMap<usize, u32> = FxHashMap::default();
        for Copies { card, count } in &to_print {
            let total = wanted.entry(*card).or_default();
            *total = total.saturating_add(*count);
        }
        if options.changed {
            pool.retain(|card| wanted.contains_key(card));
        }
        for zone in lists.iter_mut().flat_map(|list| &mut list.zones) {
            zone.cards.retain(|copies| pool.binary_search(&copies.card).is_ok());
            for copies in &mut zone.cards {
                let left = wanted.entry(copies.card).or_default();
                copies.count = copies.count.min(*left);
                *left -= copies.count;
            }
        }
        Ok(Self { lists, pool, to_print })
    }
}
