//! Renames or removes one key in each of many mappings at once.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::File;
use super::change::{Action, Change};
use super::layout::Part;
use super::tree::{Pair, Tree};
use crate::deck::yaml::{Kind, Node};
use crate::diag::{Result, Source};

struct Rekeying<'a> {
    starts: &'a BTreeSet<usize>,
    to: Option<&'a str>,
}

/// The text of `source` with each key that starts at one of the bytes `starts` renamed, or with no `to` taken out.
pub fn rekeyed(source: &Arc<Source>, starts: &BTreeSet<usize>, to: Option<&str>) -> Result<String> {
    let Some(first) = starts.first() else { return Ok(source.text.clone()) };
    let file = File::read(source)?;
    let rekeying = Rekeying { starts, to };
    let mut changes = Vec::new();
    rekeying.plan(&file.layout, &mut Vec::new(), &mut changes);
    let next = file.changed_together(&changes, &rekeying.expected(&file.root), &source.span(*first..*first))?;
    Ok(next.source.text.clone())
}

impl Rekeying<'_> {
    fn plan(&self, part: &Part, route: &mut Vec<usize>, changes: &mut Vec<Change>) {
        for (index, slot) in part.slots.iter().enumerate() {
            if slot.key.as_ref().is_some_and(|key| self.starts.range(key.range.clone()).next().is_some()) {
                let action = self.to.map_or(Action::Remove(index), |to| Action::Rename(index, to.to_owned()));
                changes.push(Change { route: route.clone(), action });
            } else {
                route.push(index);
                self.plan(&slot.value, route, changes);
                route.pop();
            }
        }
    }

    /// An alias has the places of its anchor, so it is expected to follow that.
    fn expected(&self, node: &Node) -> Tree {
        match &node.kind {
            Kind::List(items) => Tree::List(items.iter().map(|item| self.expected(item)).collect()),
            Kind::Map(entries) => {
                let mut pairs = Vec::new();
                for entry in entries.iter() {
                    let key = match self.to {
                        _ if !self.starts.contains(&entry.key_span.range().start) => entry.key.clone(),
                        Some(to) => to.into(),
                        None => continue,
                    };
                    pairs.push(Pair { key, value: self.expected(&entry.value) });
                }
                Tree::map(pairs)
            }
            Kind::Null | Kind::Scalar(_) => Tree::of_node(node),
        }
    }
}
