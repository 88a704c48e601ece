//! A deck and one of its formats, ready for any number of decklists.

use std::sync::Arc;

use crate::deck::format::Format;
use crate::deck::{Deck, field_name};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result, Source, Span, nearest};
use crate::expr::Budget;
use crate::legality::Entry;
use crate::legality::list::{self, Decklist, Headings, Index};
use crate::project::Project;

/// It is cheap to clone, as it is for each list that names a format of its own.
#[derive(Clone)]
pub struct Referee {
    pub(super) index: Arc<Index>,
    /// An index in the deck's formats.
    format: usize,
    /// Whether the format is settled, whatever a list says.
    is_settled: bool,
    /// Stands in for the format in a deck that has none.
    no_rules: Arc<Format>,
    /// Warnings about the deck's files that could bear on a verdict.
    pub(super) deck_doubts: Arc<[Diagnostic]>,
}

#[derive(PartialEq)]
pub struct Reading {
    /// An index in the deck's formats.
    format: usize,
    entries: Vec<Entry>,
    errors: usize,
}

/// A comment such as `# format: standard` that names one of the deck's formats.
struct Remembered {
    format: usize,
    /// Where the name is.
    span: Span,
}

/// The index of the format with this name, in any letter case.
fn format_index(deck: &Deck, name: &str) -> Option<usize> {
    let in_any_case = || deck.formats.keys().position(|own| own.to_lowercase() == name.to_lowercase());
    deck.formats.get_index_of(name).or_else(in_any_case)
}

/// The format with this name, in any letter case.
pub fn format_named<'a>(deck: &'a Deck, name: &str) -> Result<&'a Format> {
    let formats = &deck.formats;
    if let Some(index) = format_index(deck, name) {
        return Ok(&formats[index]);
    }
    let problem = Diagnostic::error(Code::Usage, format!("{} has no format `{name}`", deck.name));
    Err(if formats.is_empty() { problem.hint("add it under `formats`") } else { problem.suggest(name, formats.keys()) })
}

impl Referee {
    /// Prepares to work with decklists in the format named, or else in each list's own, or else in the deck's first.
    pub fn new(project: &Project, format: Option<&str>) -> Result<Self> {
        let deck = &project.deck;
        let asked = format.map(|name| format_named(deck, name)).transpose()?;
        Ok(Self {
            index: Arc::new(Index::new(deck.clone())),
            format: asked.and_then(|format| deck.formats.get_index_of(&format.name)).unwrap_or(0),
            is_settled: asked.is_some(),
            no_rules: Arc::new(Format::without_rules()),
            deck_doubts: Arc::new([]),
        })
    }

    /// Lets a list's own format come before the one that was named.
    pub fn deferring_to_lists(self) -> Self {
        Self { is_settled: false, ..self }
    }

    /// Takes the warnings from opening the deck, and gives those that could bear on a verdict with every ruling.
    pub fn doubting(self, warnings: &[Diagnostic]) -> Self {
        Self { deck_doubts: super::doubts::bearing_on_verdicts(self.deck(), warnings).into(), ..self }
    }

    /// The referee for one list, settled on the format that applies to it.
    pub fn for_list(&self, source: &Arc<Source>) -> Self {
        let own = if self.is_settled { None } else { self.remembered(source) };
        Self { format: own.map_or(self.format, |own| own.format), is_settled: true, ..self.clone() }
    }

    fn remembered(&self, source: &Arc<Source>) -> Option<Remembered> {
        list::format_comments(source)
            .find_map(|span| Some(Remembered { format: format_index(self.deck(), span.text())?, span }))
    }

    /// The list's text, with its comment naming this format if it has such a comment.
    pub fn with_own_format(&self, source: &Arc<Source>) -> Arc<Source> {
        let mut text = source.text.clone();
        if let Some(remembered) = self.remembered(source) {
            text.replace_range(remembered.span.range(), &self.format().name);
        }
        Source::new(&source.name, text)
    }

    /// A warning for a comment that names no format, and is likely meant to.
    pub(super) fn misspelt_format(&self, source: &Arc<Source>) -> Option<Diagnostic> {
        if self.is_settled || self.remembered(source).is_some() {
            return None;
        }
        list::format_comments(source).find_map(|span| {
            let near = *nearest(span.text(), self.deck().formats.keys().map(String::as_str)).first()?;
            let message = format!("there is no format `{}`, so this is only a comment", span.text());
            Some(Diagnostic::warning(Code::UnknownFormat, message).at(&span).hint(Hint::DidYouMean(near.into())))
        })
    }

    /// It has no name and no rules if the deck has no formats.
    pub fn format(&self) -> &Format {
        self.deck().formats.get_index(self.format).map_or(&self.no_rules, |(_, format)| format)
    }

    pub(super) fn headings(&self) -> Headings {
        if self.deck().formats.is_empty() { Headings::Any } else { Headings::OfTheFormat }
    }

    pub fn deck(&self) -> &Deck {
        &self.index.deck
    }

    /// Reads a decklist without judging it. It fails on a line that cannot be read.
    pub fn read(&self, source: &Arc<Source>, report: &mut Report) -> Outcome<Decklist> {
        self.read_with(source, self.headings(), report)
    }

    pub(super) fn read_with(&self, source: &Arc<Source>, headings: Headings, report: &mut Report) -> Outcome<Decklist> {
        report.clean(|report| Ok(self.parse(source, headings, report)))
    }

    /// Reads what it can of a decklist, and says nothing of the rest.
    pub fn read_leniently(&self, source: &Arc<Source>) -> Decklist {
        self.parse(source, self.headings(), &mut Report::default())
    }

    /// What a list comes to, whatever its format and its zones are called.
    pub fn reading_of(&self, source: &Arc<Source>) -> Reading {
        let mut problems = Report::default();
        let list = self.parse(source, self.headings(), &mut problems);
        Reading {
            format: self.for_list(source).format,
            entries: list.entries,
            errors: problems.iter().filter(|problem| problem.is_error()).count(),
        }
    }

    fn parse(&self, source: &Arc<Source>, headings: Headings, report: &mut Report) -> Decklist {
        list::parse(&self.index, self.for_list(source).format(), source, headings, &Budget::default(), report)
    }

    /// The line of a decklist that means so many copies of the card with this index.
    pub fn line(&self, card: usize, count: u32) -> Result<String> {
        list::line(&self.index, card, count)
    }

    /// The index of the zone that a user named.
    pub(super) fn zone(&self, list: &Decklist, name: &str) -> Result<usize> {
        let wanted = field_name(name);
        match list.zones.iter().position(|zone| field_name(zone) == wanted) {
            Some(zone) => Ok(zone),
            None if matches!(wanted.as_str(), "main" | "deck") => Ok(self.format().main()),
            None => {
                Err(Diagnostic::error(Code::Usage, format!("there is no zone `{name}`")).suggest(name, &list.zones))
            }
        }
    }
}
