//! The `formats` of a deck file, with each `extends` followed.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{CardNames, Format, Formats, MAIN, MOST_FORMATS, MOST_RULES, MOST_ZONES, rule, vet};
use crate::deck::yaml::{Entry, Kind, Node};
use crate::deck::{Deck, field_name};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::expr::Budget;

struct WrittenZone<'a> {
    name: Arc<str>,
    /// Its `where`.
    condition: Option<&'a Node>,
}

struct WrittenRule<'a> {
    name: String,
    node: &'a Node,
}

/// Reads the `formats` of a deck and of the decks that it extends, furthest ancestor first.
pub fn read(layers: &[Node], deck: &Deck, report: &mut Report) -> Formats {
    let written: Vec<&Entry> =
        layers.iter().flat_map(|layer| report.take(layer.entries()).unwrap_or_default()).collect();
    if let Some(entry) = written.get(MOST_FORMATS) {
        report.push(Diagnostic::limit(format!("a deck has at most {MOST_FORMATS} formats")).at(&entry.key_span));
        return Formats::default();
    }
    let latest: IndexMap<&str, usize> = written.iter().enumerate().map(|(index, entry)| (&*entry.key, index)).collect();
    let mut formats = Formats::default();
    let card_names = Arc::new(CardNames::new(if written.is_empty() { &[] } else { &deck.cards }));
    let setting = rule::Setting { deck, card_names, budget: Budget::default() };
    for (&name, &index) in &latest {
        let Some(lineage) = report.take(lineage(&written, index)) else { continue };
        if let Ok(format) = format(name, &lineage, &setting, report) {
            formats.insert(name.into(), format);
        }
    }
    vet::formats(&mut formats, deck, report);
    for wanted in deck.legal_in.iter().filter(|wanted| !latest.contains_key(wanted.text.as_str())) {
        report.push(no_format(&wanted.text, latest.keys().copied()).at(&wanted.span));
    }
    formats
}

fn no_format<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    Diagnostic::error(Code::UnknownFormat, format!("there is no format `{name}`")).suggest(name, known)
}

/// A format and those that it extends, furthest ancestor first.
fn lineage<'a>(written: &[&'a Entry], index: usize) -> Result<Vec<&'a Node>> {
    let mut chain = vec![index];
    let mut child = index;
    while let Some(node) = written[child].value.get("extends") {
        let name = node.text()?;
        let last_before = |end: usize| written[..end].iter().rposition(|entry| *entry.key == *name);
        // A format that extends its own name means the one in the deck that this deck extends.
        let parent = if *written[child].key == *name { last_before(child) } else { None };
        let parent = parent.or_else(|| last_before(written.len()));
        child = parent.ok_or_else(|| no_format(name, written.iter().map(|entry| &*entry.key)).at(&node.span))?;
        if chain.contains(&child) {
            let names: Vec<&str> = chain.iter().chain([&child]).map(|&index| &*written[index].key).collect();
            let message = format!("formats extend each other in a circle: {}", names.join(" → "));
            return Err(Diagnostic::error(Code::FormatCircle, message).at(&node.span).hint("remove one `extends`"));
        }
        chain.push(child);
    }
    Ok(chain.into_iter().rev().map(|index| &written[index].value).collect())
}

fn format(name: &str, lineage: &[&Node], setting: &rule::Setting<'_>, report: &mut Report) -> Outcome<Format> {
    let mut zones: IndexMap<String, WrittenZone<'_>> = IndexMap::new();
    let mut rules: Vec<WrittenRule<'_>> = Vec::new();
    let mut inherited_zones = 0;
    for (depth, node) in lineage.iter().enumerate() {
        inherited_zones = zones.len();
        node.check_keys(&["extends", "zones", "rules"], "a format", report);
        let own_zones = node.get("zones").map(|node| read_zones(node, report)).unwrap_or_default();
        if depth == 0 && own_zones.is_empty() {
            zones.insert(MAIN.into(), WrittenZone { name: MAIN.into(), condition: None });
        }
        for zone in own_zones {
            zones.insert(field_name(&zone.name), zone);
        }
        let written = node.get("rules").map(Node::items).unwrap_or_default();
        if zones.len() > MOST_ZONES || rules.len() + written.len() > MOST_RULES {
            let message = format!("a format has at most {MOST_ZONES} zones and {MOST_RULES} rules");
            return Err(report.fail(Diagnostic::limit(message).at(&node.span)));
        }
        inherit(&mut rules, written, report);
    }
    let mut format = Format {
        name: name.into(),
        zones: Arc::new(zones.values().map(|zone| zone.name.clone()).collect()),
        inherited_zones,
        rules: Vec::new(),
        doubts: Vec::new(),
        card_names: setting.card_names.clone(),
    };
    // A rule with a mistake is left out, so that the others are still read and tried.
    let mut sound = Vec::new();
    for (index, zone) in zones.values().enumerate() {
        if let Some(condition) = zone.condition
            && let Ok(rule) = rule::admission(index, condition, &format, setting, report)
        {
            sound.push(rule);
        }
    }
    for WrittenRule { name, node } in rules {
        if let Ok(Some(rule)) = rule::read(&name, node, &format, setting, report) {
            sound.push(rule);
        }
    }
    format.rules = sound;
    Ok(format)
}

/// A plain list of names serves when no zone has a `where`.
fn read_zones<'a>(node: &'a Node, report: &mut Report) -> Vec<WrittenZone<'a>> {
    let mut zones = Vec::new();
    if let Kind::Map(entries) = &node.kind {
        for entry in entries.iter() {
            entry.value.check_keys(&["where"], "a zone", report);
            zones.push(WrittenZone { name: entry.key.clone(), condition: entry.value.get("where") });
        }
    } else {
        for item in node.items() {
            if let Some(name) = report.take(item.text()) {
                zones.push(WrittenZone { name: name.into(), condition: None });
            }
        }
    }
    zones
}

/// Adds `written` to the inherited `rules`. One with an inherited rule's name takes that rule's place.
fn inherit<'a>(rules: &mut Vec<WrittenRule<'a>>, written: &'a [Node], report: &mut Report) {
    let mut is_inherited = vec![true; rules.len()];
    let mut replaced = Vec::new();
    for node in written.iter().filter(|node| !node.is_null()) {
        let name = node.get("name").and_then(|name| report.take(name.text()));
        let name = name.map_or_else(|| format!("Rule {}", rules.len() + 1), str::to_owned);
        match (0..is_inherited.len()).find(|&index| is_inherited[index] && rules[index].name == name) {
            Some(index) => {
                rules[index].node = node;
                is_inherited[index] = false;
                replaced.push(name);
            }
            None => rules.push(WrittenRule { name, node }),
        }
    }
    // Several inherited rules may share a name, and one that replaces it stands for them all.
    for index in (0..is_inherited.len()).rev() {
        if is_inherited[index] && replaced.contains(&rules[index].name) {
            rules.remove(index);
        }
    }
}

/// The formats in a deck `file` that build on `format`, at any remove.
pub fn heirs<'a>(file: &'a Node, format: &str) -> Vec<&'a Entry> {
    let formats = file.entries_under("formats").unwrap_or_default();
    let mut heirs: Vec<&Entry> = Vec::new();
    let mut bases = vec![format];
    while let Some(base) = bases.pop() {
        // The deck has loaded, so there is no circle but that of a format which extends its own name.
        let builds_on_it = |entry: &&Entry| {
            *entry.key != *base
                && entry.value.get("extends").is_some_and(|name| name.text().is_ok_and(|name| name == base))
        };
        for heir in formats.iter().filter(builds_on_it) {
            bases.push(&heir.key);
            heirs.push(heir);
        }
    }
    heirs
}
