//! Edits at any path of a YAML file, which keep its comments and layout.
//!
//! An edit is first made to a plain `tree` of the file's values. `plan` turns the difference into small changes, and
//! `change` makes those in the text, where `layout` says that the parts are. The result is read back, and refused
//! unless it is the tree that was expected.

mod block;
mod cards;
mod change;
mod flow;
mod keys;
mod layout;
mod lines;
mod plan;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use std::sync::Arc;

use crate::deck::yaml::{self, Node};
use crate::diag::{Code, Diagnostic, Report, Result, Source, Span};
use crate::expr::Value;
use crate::limits;
pub use cards::{Editor, document, quoted};
use change::Change;
pub use keys::rekeyed;
use layout::{Form, Part};
use tree::Tree;
use write::Manner;

/// One step of a path from the top of a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The key that is spelt exactly so, or else the one that `Node::get` finds.
    Key(String),
    /// An item of a list, counted from 0. A single value is a list of one.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

#[derive(Clone, Debug)]
pub enum Operation {
    /// Replaces the value, or adds the key and any mappings that lead to it.
    Set(Value),
    /// Adds an item before the one that the path names, or at the end if the index is the list's length.
    Insert(Value),
    /// Takes out a key or an item. A key that is not there is no error. What is emptied becomes `[]` or `{}`.
    Remove,
}

/// The text of `source` after `operation` at `path`.
pub fn edited(source: &Arc<Source>, path: &[Step], operation: &Operation) -> Result<String> {
    check_depth(path, operation).map_err(|problem| problem.at(&source.line_span(1)))?;
    let file = File::read(source)?;
    let place = file.place_of(path);
    let mut expected = file.tree.clone();
    expected.apply(path, operation).map_err(|problem| problem.at(&place))?;
    // A file that loses its last key is left empty, rather than holding `{}`.
    if file.layout.form == Form::BlockMap && matches!(&expected, Tree::Map { pairs, .. } if pairs.is_empty()) {
        expected = Tree::Null;
    }
    let changes = plan::changes(&file.layout, &file.tree, &expected, path, operation);
    let changes = changes.map_err(|problem| problem.at(&place))?;
    // A block of text would swallow a comment that is indented below it. Quotes are safe there.
    let next = file
        .changed(&changes, Manner::LikeNeighbours, &expected, &place)
        .or_else(|_| file.changed(&changes, Manner::WithoutTextBlocks, &expected, &place))?;
    Ok(next.source.text.clone())
}

fn check_depth(path: &[Step], operation: &Operation) -> Result<()> {
    let fits = match (limits::YAML_DEPTH.checked_sub(path.len()), operation) {
        (None, _) => false,
        (Some(room), Operation::Set(value) | Operation::Insert(value)) => is_within(value, room),
        (Some(_), Operation::Remove) => true,
    };
    if fits {
        return Ok(());
    }
    Err(Diagnostic::limit(format!("this change is nested more than {} levels deep", limits::YAML_DEPTH)))
}

fn is_within(value: &Value, levels: usize) -> bool {
    let children: &[Value] = match value {
        Value::List(items) => items,
        Value::Map(map) => &map.values,
        _ => return true,
    };
    levels > 0 && children.iter().all(|child| is_within(child, levels - 1))
}

/// A YAML file that reads without error.
#[derive(Clone)]
struct File {
    source: Arc<Source>,
    root: Node,
    tree: Tree,
    layout: Part,
}

impl File {
    fn read(source: &Arc<Source>) -> Result<Self> {
        let unreadable = || by_hand(&source.line_span(1));
        let mut report = Report::default();
        let Ok(root) = yaml::parse(source, &mut report) else {
            return Err(report.iter().find(|problem| problem.is_error()).cloned().unwrap_or_else(unreadable));
        };
        let layout = layout::read(source).ok_or_else(unreadable)?;
        let mut tree = Tree::of_node(&root);
        tree.note_merges(&layout);
        Ok(Self { source: source.clone(), root, tree, layout })
    }

    /// The last part of `path` that the file has, for a message to point at.
    fn place_of(&self, path: &[Step]) -> Span {
        let mut node = &self.root;
        for step in path {
            let child = match step {
                Step::Index(index) => node.items().get(*index),
                Step::Key(key) => {
                    let entries = node.entries().unwrap_or_default();
                    let found = tree::find_key(entries.iter().map(|entry| &*entry.key), key);
                    found.map(|index| &entries[index].value)
                }
            };
            match child {
                Some(child) if !child.is_null() => node = child,
                _ => break,
            }
        }
        self.source.line_span(node.span.line())
    }

    /// The file after `changes`, if it then says what is `expected` and nothing else.
    fn changed(&self, changes: &[Change], manner: Manner, expected: &Tree, place: &Span) -> Result<Self> {
        if changes.len().saturating_sub(1).saturating_mul(self.source.text.len()) > limits::EDIT_WORK {
            return Err(plan::too_much().at(place));
        }
        let source = change::apply_all(&self.source, &self.layout, changes, manner).ok_or_else(|| by_hand(place))?;
        Self::read_as(&source, expected, place)
    }

    /// As [`Self::changed`], for changes to cards that lie apart from each other.
    fn changed_together(&self, changes: &[Change], expected: &Tree, place: &Span) -> Result<Self> {
        let source = change::apply_together(&self.source, &self.layout, changes, Manner::Card);
        Self::read_as(&source.ok_or_else(|| by_hand(place))?, expected, place)
    }

    fn read_as(source: &Arc<Source>, expected: &Tree, place: &Span) -> Result<Self> {
        match Self::read(source) {
            Ok(next) if next.tree.says(expected) => Ok(next),
            _ => Err(by_hand(place)),
        }
    }
}

fn by_hand(span: &Span) -> Diagnostic {
    Diagnostic::error(Code::Edit, "this is written in a way that cannot be changed safely")
        .at(span)
        .hint("make the change in a text editor; an anchor or alias may tie it to other parts of the file")
}
