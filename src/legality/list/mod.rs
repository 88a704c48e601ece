//! Decklists: text, a card a line.

mod count;
mod edit;
mod groups;
mod line;
mod names;
mod parse;
mod printing;
mod rows;
mod stray;
mod suffix;
mod zones;

use std::ops::Range;
use std::sync::Arc;

use super::{Entry, Places};
use crate::diag::{Diagnostic, Source, Span};
pub use edit::{Change, Editor, heading};
pub use line::write as line;
pub use names::Index;
pub use parse::parse;
pub use zones::MAYBEBOARD;

/// Copies of all cards in a decklist.
const MOST_COPIES: u64 = 100_000;
const MOST_LINES: usize = 100_000;

fn too_long() -> Diagnostic {
    Diagnostic::limit(format!("a decklist has at most {MOST_LINES} lines and {MOST_COPIES} cards"))
}

/// Which zones a list's headings may name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headings {
    OfTheFormat,
    Any,
}

/// The name in each comment such as `# format: standard`.
pub fn format_comments(source: &Arc<Source>) -> impl Iterator<Item = Span> {
    let mut start = 0;
    source.text.split_inclusive(['\r', '\n']).filter_map(move |line| {
        start += line.len();
        let line_end = start;
        let comment = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !names::is_comment(comment) {
            return None;
        }
        let (label, value) = comment.trim_start_matches(['#', '/']).split_once(':')?;
        let name = value.trim_start();
        let name_start = line_end - name.len();
        let name = name.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        label.trim().eq_ignore_ascii_case("format").then(|| source.span(name_start..name_start + name.len()))
    })
}

/// A decklist as it was read.
pub struct Decklist {
    pub source: Arc<Source>,
    /// The format's zones, then any others that were allowed.
    pub zones: Vec<Arc<str>>,
    /// One for each line that names a card.
    pub entries: Vec<Entry>,
    /// One for each entry.
    lines: Vec<Line>,
    headings: Vec<Heading>,
    /// The titles, labels and totals that were passed over.
    skipped: Vec<Span>,
}

struct Line {
    /// From the count to the end of the suffix, without any `SB:` in front or note behind.
    span: Span,
    /// Where the count is in the source, if there is one.
    digits: Option<Range<usize>>,
    /// Whether its zone comes from a `where`, and not from a heading.
    is_sorted: bool,
}

struct Heading {
    span: Span,
    /// `None` for one that only groups cards.
    zone: Option<usize>,
    total: Option<rows::Total>,
    /// How many entries come before it.
    after: usize,
}

impl Decklist {
    fn empty(source: &Arc<Source>) -> Self {
        Self {
            source: source.clone(),
            zones: Vec::new(),
            entries: Vec::new(),
            lines: Vec::new(),
            headings: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// The zone of an entry, if the list names it and does not leave it to the zones' `where`.
    pub fn named_zone(&self, entry: usize) -> Option<&str> {
        (!self.lines[entry].is_sorted).then(|| &*self.zones[self.entries[entry].zone])
    }

    /// Where the zone's own name is, in any letter case, in each of its headings.
    pub fn names_in_headings(&self, zone: usize) -> Vec<Range<usize>> {
        // Neither change moves a byte.
        let plain = |text: &str| text.to_ascii_lowercase().replace('_', " ");
        let name = plain(&self.zones[zone]);
        let place = |heading: &Heading| {
            let start = heading.span.range().start + plain(heading.span.text()).find(&name)?;
            Some(start..start + name.len())
        };
        self.headings.iter().filter(|heading| heading.zone == Some(zone)).filter_map(place).collect()
    }

    pub fn places(&self) -> Places<'_> {
        let zone = |zone: usize| {
            let heading = self.headings.iter().find(|heading| heading.zone == Some(zone)).map(|heading| &heading.span);
            let first = || Some(&self.lines[self.entries.iter().position(|entry| entry.zone == zone)?].span);
            heading.or_else(first).cloned().unwrap_or_else(|| self.source.span(0..0))
        };
        Places {
            entries: self.lines.iter().map(|line| &line.span).collect(),
            zones: (0..self.zones.len()).map(zone).collect(),
        }
    }

    /// The copies under a heading: up to the next zone for a zone's, and up to the next heading for a group's.
    fn copies_under(&self, heading: usize) -> u64 {
        let this = &self.headings[heading];
        let later = &self.headings[heading + 1..];
        let next = later.iter().find(|next| this.zone.is_none() || next.zone.is_some());
        let under = &self.entries[this.after..next.map_or(self.entries.len(), |next| next.after)];
        under
            .iter()
            .filter(|entry| this.zone.is_none_or(|zone| zone == entry.zone))
            .map(|entry| u64::from(entry.copies))
            .sum()
    }
}
