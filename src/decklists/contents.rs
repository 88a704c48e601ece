//! The cards that decklists name, for printing and exporting. Legality is not checked.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Referee;
use crate::deck::Copies;
use crate::diag::{Code, Diagnostic, Outcome, Report, Source, counted};
use crate::exchange;
use crate::legality::list::{Decklist, Headings, MAYBEBOARD};
use crate::project::Project;

/// One list's cards, in the order written. Lines for the same card and zone are added up.
pub struct Contents {
    /// The name of its file, without the folder or the ending.
    pub name: String,
    zones: Vec<Arc<str>>,
    entries: Vec<Entry>,
}

struct Entry {
    zone: usize,
    copies: Copies,
}

impl Contents {
    pub fn of(list: &Decklist) -> Self {
        let mut entries: IndexMap<(usize, usize), Entry> = IndexMap::new();
        for line in list.entries.iter().filter(|line| line.copies > 0) {
            let first = Entry { zone: line.zone, copies: Copies { card: line.card, count: 0 } };
            entries.entry((line.zone, line.card)).or_insert(first).copies.count += line.copies;
        }
        Self {
            name: Path::new(&list.source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            zones: list.zones.clone(),
            entries: entries.into_values().collect(),
        }
    }

    /// The cards to put on paper, which those in a maybeboard are not. A warning says how many that leaves out.
    pub fn to_print(&self, report: &mut Report) -> Vec<Copies> {
        let (aside, wanted): (Vec<&Entry>, Vec<&Entry>) =
            self.entries.iter().partition(|entry| &*self.zones[entry.zone] == MAYBEBOARD);
        let left_out: usize = aside.iter().map(|entry| entry.copies.count as usize).sum();
        if left_out > 0 {
            let message = format!("the maybeboard of `{}` is left out: {}", self.name, counted(left_out, "card"));
            report.push(Diagnostic::warning(Code::Maybeboard, message).hint("to have them, move them out of it"));
        }
        wanted.into_iter().map(|entry| entry.copies).collect()
    }

    /// The cards of the zone with this index.
    pub fn zone(&self, zone: usize) -> impl Iterator<Item = Copies> {
        self.entries.iter().filter(move |entry| entry.zone == zone).map(|entry| entry.copies)
    }

    fn for_exchange(self) -> exchange::List {
        let mut zones: IndexMap<String, Vec<Copies>> = IndexMap::new();
        for Entry { zone, copies } in self.entries {
            zones.entry(self.zones[zone].to_string()).or_default().push(copies);
        }
        let zones = zones.into_iter().map(|(name, cards)| exchange::Zone { name, cards }).collect();
        exchange::List { name: self.name, zones }
    }
}

/// The cards of each list. Every list is read, so that all their problems are reported together.
pub fn contents(project: &Project, lists: &[Arc<Source>], report: &mut Report) -> Outcome<Vec<Contents>> {
    let referee = report.require(Referee::new(project, None))?;
    let read: Vec<Outcome<Decklist>> =
        lists.iter().map(|list| referee.read_with(list, Headings::Any, report)).collect();
    read.into_iter().map(|list| Ok(Contents::of(&list?))).collect()
}

/// Each list by its zones, or with no lists the deck's own counts.
pub fn contents_or_whole(
    project: &Project,
    lists: &[Arc<Source>],
    report: &mut Report,
) -> Outcome<Vec<exchange::List>> {
    if lists.is_empty() {
        return Ok(vec![exchange::List::whole(&project.deck)]);
    }
    Ok(contents(project, lists, report)?.into_iter().map(Contents::for_exchange).collect())
}
