//! The smallest changes that put a rule or a zone in a deck file.

use super::Written;
use crate::deck::format::MAIN;
use crate::deck::yaml::{Kind, Node};
use crate::edit::yaml::{Operation, Step};
use crate::expr::{Map, Value};

/// A change at a path from the format.
pub struct Change {
    pub path: Vec<Step>,
    pub operation: Operation,
}

/// Adds `rule` after the last of `format`'s, or puts it in place of the one at an index.
///
/// `old` has that index, and what the old rule's sentence writes. Only the keys that differ from that are touched, so
/// the others keep their author's spelling.
pub fn rule_changes(format: &Node, old: Option<(usize, &Written)>, rule: &Written) -> Vec<Change> {
    let Some((index, old)) = old else {
        let count = format.get("rules").map_or(0, |rules| rules.items().len());
        return vec![match count {
            0 => Change {
                path: vec!["rules".into()],
                operation: Operation::Set([rule.to_value()].into_iter().collect()),
            },
            _ => Change { path: vec!["rules".into(), count.into()], operation: Operation::Insert(rule.to_value()) },
        }];
    };
    key_changes(&["rules".into(), index.into()], old, rule)
}

fn key_changes(path: &[Step], old: &Written, new: &Written) -> Vec<Change> {
    let change = |key: &str| Change {
        path: path.iter().cloned().chain([key.into()]).collect(),
        operation: new.value(key).map_or(Operation::Remove, Operation::Set),
    };
    let mut changes: Vec<Change> = old.differences(new).into_iter().map(change).collect();
    // A rule that lost its only key first would be written afresh, and lose its layout.
    changes.sort_by_key(|change| matches!(change.operation, Operation::Remove));
    changes
}

/// Gives `format` the zone `name`. `old` is what the zone's sentence writes, if the format has it as its own.
pub fn zone_changes(format: &Node, name: &str, old: Option<&Written>, zone: &Written) -> Vec<Change> {
    let path: Vec<Step> = vec!["zones".into()];
    let zones = format.get("zones");
    if let Some(Node { kind: Kind::Map(entries), .. }) = zones
        && !entries.is_empty()
    {
        let path = vec!["zones".into(), name.into()];
        return match old {
            Some(old) => key_changes(&path, old, zone),
            None => vec![Change { path, operation: Operation::Set(zone.to_value()) }],
        };
    }
    // A plain list of names has no room for a condition, so it becomes a mapping.
    let mut names: Vec<&str> =
        zones.iter().flat_map(|zones| zones.items()).filter_map(|item| item.text().ok()).collect();
    // With no zones a format has `main`, which naming another would take away.
    if names.is_empty() && format.get("extends").is_none() {
        names.push(MAIN);
    }
    let mut all = Map::default();
    // A zone with a condition, such as a leader's, is listed before those that take the rest.
    if zone.get("where").is_some() && !names.contains(&name) {
        all.insert(name, Value::None);
    }
    for name in names {
        all.insert(name, Map::default().into());
    }
    all.insert(name, zone.to_value());
    vec![Change { path, operation: Operation::Set(all.into()) }]
}
