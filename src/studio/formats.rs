//! What the Rules screen shows: a format's zones and rules as sentences, and each saved list's verdict in it.

use serde::{Deserialize, Serialize};

use super::problems::Problem;
use super::setup;
use super::state::Studio;
use super::verdicts::Verdicts;
use crate::deck::field_name;
use crate::deck::format::{self, Test};
use crate::deck::yaml::{Kind, Node};
use crate::diag::{Diagnostic, Outcome, Report, Span};
use crate::sentences::{Glossary, SHAPES, Sentence, Shape, Vocabulary, Written};

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Wanted {
    /// The deck's first is given if it has none of this name.
    format: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Formats {
    /// A rule is removed by its place, which holds for this revision only.
    revision: u32,
    shapes: Vec<Shape>,
    vocabulary: Vocabulary,
    /// The formats that the deck's own cards are held to.
    legal_in: Vec<String>,
    /// `None` if the deck has no formats.
    format: Option<Format>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Format {
    name: String,
    /// Whether the deck's own file has it, and not only a deck that this one extends.
    is_own: bool,
    extends: Option<String>,
    /// The zone for cards that no other takes.
    main: String,
    /// Each sentence has the zone's name and its conditions.
    zones: Vec<Rule>,
    /// Those that it inherits, then its own.
    rules: Vec<Rule>,
    verdicts: Verdicts,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    /// Its place among the format's own, unless it is inherited.
    place: Option<usize>,
    /// For a zone of its own that is not in a plain list, its key in the file.
    key: Option<String>,
    /// For a zone, whether the format would still have it without its own entry.
    is_in_base: bool,
    written: Written,
    sentence: Sentence,
    doubts: Vec<Problem>,
}

pub fn formats(studio: &Studio, wanted: Wanted, report: &mut Report) -> Outcome<Formats> {
    let snapshot = studio.current(report)?;
    let deck = &snapshot.project.deck;
    let vocabulary = Vocabulary::of(deck);
    let mut shown = None;
    if let Some(format) = deck.formats.get(&wanted.format).or(deck.formats.values().next()) {
        let file = setup::deck_file(&snapshot.project, report)?;
        let node = file.as_ref().and_then(|file| own_format(file, &format.name));
        let reader = Reader { format, node, glossary: Glossary::new(deck, &vocabulary, &format.zones) };
        shown = Some(reader.format(Verdicts::of(&snapshot.project, &snapshot.lists, &format.name, report)?));
    }
    let legal_in = deck.legal_in.iter().map(|format| format.text.clone()).collect();
    Ok(Formats { revision: snapshot.revision, shapes: SHAPES.to_vec(), vocabulary, legal_in, format: shown })
}

/// The format of just this name in a deck file.
pub fn own_format<'a>(file: &'a Node, name: &str) -> Option<&'a Node> {
    file.entries_under("formats").ok()?.iter().find(|entry| *entry.key == *name).map(|entry| &entry.value)
}

pub fn own_rules(format: &Node) -> &[Node] {
    format.get("rules").map(Node::items).unwrap_or_default()
}

/// A zone as a format has it.
pub struct OwnZone<'a> {
    pub place: usize,
    /// `None` in a plain list of names.
    pub node: Option<&'a Node>,
}

pub fn own_zone<'a>(format: &'a Node, name: &str) -> Option<OwnZone<'a>> {
    let zones = format.get("zones")?;
    let is_it = |other: &str| field_name(other) == field_name(name);
    if let Kind::Map(entries) = &zones.kind {
        let place = entries.iter().position(|entry| is_it(&entry.key))?;
        return Some(OwnZone { place, node: Some(&entries[place].value) });
    }
    let place = zones.items().iter().position(|item| item.text().is_ok_and(is_it))?;
    Some(OwnZone { place, node: None })
}

/// Whether `rule` was read from `node`. The two may come from different readings of one text.
pub fn is_written_at(rule: &format::Rule, node: &Node) -> bool {
    node.span.source.name == rule.span.source.name && node.span.range() == rule.span.range()
}

/// Whether a problem is somewhere in `span`. The two may come from different readings of one text.
pub fn is_within(problem: &Diagnostic, span: &Span) -> bool {
    problem
        .span
        .as_ref()
        .is_some_and(|at| at.source.name == span.source.name && span.range().contains(&at.range().start))
}

struct Reader<'a> {
    format: &'a format::Format,
    /// The format as the deck's own file has it.
    node: Option<&'a Node>,
    glossary: Glossary<'a>,
}

impl Reader<'_> {
    fn format(&self, verdicts: Verdicts) -> Format {
        let format = self.format;
        Format {
            name: format.name.clone(),
            is_own: self.node.is_some(),
            extends: self.node.and_then(|node| node.get("extends")).map(|base| base.to_value().to_string()),
            main: format.zones[format.main()].to_string(),
            zones: (0..format.zones.len()).map(|zone| self.zone(zone)).collect(),
            rules: self.rules(),
            verdicts,
        }
    }

    fn rule(&self, place: Option<usize>, written: Written, span: Option<&Span>) -> Rule {
        let doubts = self.format.doubts.iter().filter(|doubt| span.is_some_and(|span| is_within(doubt, span)));
        let sentence = Sentence::read(&written, &self.glossary);
        Rule { place, key: None, is_in_base: false, written, sentence, doubts: doubts.map(Problem::of).collect() }
    }

    fn zone(&self, zone: usize) -> Rule {
        let name = &self.format.zones[zone];
        let admits = |rule: &&format::Rule| matches!(rule.test, Test::Admit(_)) && rule.zones == [zone];
        let condition = self.format.rules.iter().find(admits);
        let written = condition.map(|rule| Written::of_rule(rule, self.format)).unwrap_or_default();
        let own = self.node.and_then(|node| own_zone(node, name));
        let mut rule = self.rule(own.as_ref().map(|own| own.place), written, condition.map(|rule| &rule.span));
        rule.key = own.and_then(|own| own.node).map(|_| name.to_string());
        rule.is_in_base = zone < self.format.inherited_zones;
        rule.sentence.name = name.to_string();
        rule
    }

    fn rules(&self) -> Vec<Rule> {
        let own = self.node.map(own_rules).unwrap_or_default();
        let is_own = |rule: &format::Rule| own.iter().any(|node| is_written_at(rule, node));
        let mut rules = Vec::new();
        for rule in &self.format.rules {
            if !matches!(rule.test, Test::Admit(_)) && !is_own(rule) {
                rules.push(self.rule(None, Written::of_rule(rule, self.format), Some(&rule.span)));
            }
        }
        for (place, node) in own.iter().enumerate().filter(|(_, node)| !node.is_null()) {
            rules.push(self.rule(Some(place), Written::of_node(node), Some(&node.span)));
        }
        rules
    }
}
