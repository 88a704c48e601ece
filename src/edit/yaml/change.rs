//! The small changes that every edit is made of.

use std::borrow::Cow;
use std::sync::Arc;

use super::layout::{self, Form, Part, Slot};
use super::lines::Splice;
use super::tree::Tree;
use super::write::{Item, Manner, Writer};
use super::{block, flow};
use crate::diag::Source;
use crate::edit::{scalar, with_splices};

pub struct Change {
    /// The slots that lead from the top of the file to the part that changes.
    pub route: Vec<usize>,
    pub action: Action,
}

pub enum Action {
    Replace(Tree),
    /// Makes a single value into a list of one. A simple list is to hold no lists or mappings.
    Wrap {
        is_simple: bool,
    },
    Insert(usize, Item),
    Remove(usize),
    Rename(usize, String),
    /// Gives each slot the text of the slot with this number.
    Reorder(Vec<usize>),
}

/// The part that a change is about, with what is around it.
pub struct Site<'a> {
    pub text: &'a str,
    pub part: &'a Part,
    /// The slot that holds the part, unless it is the whole document.
    pub slot: Option<&'a Slot>,
    /// The collection that has that slot.
    pub parent: Option<&'a Part>,
    pub writer: Writer<'a>,
}

/// `source` after each change in turn. There is no result if one of them leaves text that cannot be read.
pub fn apply_all(source: &Arc<Source>, root: &Part, changes: &[Change], manner: Manner) -> Option<Arc<Source>> {
    let mut source = source.clone();
    for (index, change) in changes.iter().enumerate() {
        let root = if index == 0 { Cow::Borrowed(root) } else { Cow::Owned(layout::read(&source)?) };
        let splices = Site::find(&source.text, &root, &change.route, manner)?.splices(&change.action);
        source = Source::new(&source.name, with_splices(&source.text, splices)?);
    }
    Some(source)
}

/// `source` after changes to parts that lie apart from each other. However many they are, it is not read again.
pub fn apply_together(source: &Arc<Source>, root: &Part, changes: &[Change], manner: Manner) -> Option<Arc<Source>> {
    let mut splices = Vec::new();
    for change in changes {
        splices.extend(Site::find(&source.text, root, &change.route, manner)?.splices(&change.action));
    }
    Some(Source::new(&source.name, with_splices(&source.text, splices)?))
}

impl<'a> Site<'a> {
    fn find(text: &'a str, root: &'a Part, route: &[usize], manner: Manner) -> Option<Self> {
        let part = root.descend(route)?;
        let mut site = Self { text, part, slot: None, parent: None, writer: Writer::new(text, root, route, manner) };
        if let Some((last, above)) = route.split_last() {
            let parent = root.descend(above)?;
            site.slot = parent.slots.get(*last);
            site.parent = Some(parent);
        }
        Some(site)
    }

    fn is_in_flow(&self) -> bool {
        self.parent.is_some_and(|parent| parent.form.is_flow())
    }

    fn splices(&self, action: &Action) -> Vec<Splice> {
        let is_flow = self.part.form.is_flow();
        match action {
            Action::Replace(value) if self.is_in_flow() => flow::replace(self, value),
            Action::Replace(value) => block::replace(self, value),
            Action::Wrap { is_simple } if self.is_in_flow() || (*is_simple && self.suits_brackets()) => {
                flow::wrap(self)
            }
            Action::Wrap { .. } => block::wrap(self),
            Action::Insert(_, item) if self.opens_into_block(item) => block::replace(self, &item.alone()),
            Action::Insert(index, item) if is_flow => flow::insert(self, *index, item),
            Action::Insert(index, item) => block::insert(self, *index, item),
            Action::Remove(index) if is_flow => flow::remove(self, *index),
            Action::Remove(index) => block::remove(self, *index),
            Action::Rename(index, name) => self.rename(*index, name),
            Action::Reorder(order) if is_flow => flow::reorder(self, order),
            Action::Reorder(order) => block::reorder(self, order),
        }
    }

    /// Whether the part is one line that would mean the same in brackets.
    fn suits_brackets(&self) -> bool {
        let written = &self.text[self.part.body.clone()];
        match self.part.form {
            Form::Plain => scalar::text(written, true, None) == written,
            Form::Quoted(_) => !written.contains(['\r', '\n']),
            _ => false,
        }
    }

    /// Whether the part is a `[]` or `{}` that only stands in for a block with nothing in it yet.
    fn opens_into_block(&self, item: &Item) -> bool {
        let has_comment = self.text[self.part.body.clone()].contains('#');
        if !self.part.slots.is_empty() || self.is_in_flow() || has_comment {
            return false;
        }
        let is_list_item = self.slot.is_some_and(|slot| slot.key.is_none());
        !is_list_item && (item.key.is_some() || item.value.is_collection())
    }

    fn rename(&self, index: usize, name: &str) -> Vec<Splice> {
        let Some(key) = &self.part.slots[index].key else { return Vec::new() };
        vec![Splice::replace(key.range.clone(), scalar::text(name, self.part.form.is_flow(), key.quote))]
    }
}
