//! A template as XML, with the place of everything in its text.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use roxmltree::{Document, Node};
use serde::Deserialize;

use super::refusal;
use crate::diag::{Result, Source};
use crate::template;

const SVG: &str = "http://www.w3.org/2000/svg";
/// The elements that hold other layers.
const HOLDERS: [&str; 2] = ["g", "a"];
const LEAVES: [&str; 11] =
    ["rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "text", "flowRoot", "image", "use"];

/// Where an element is: its place among its parent's elements, from the root down, as in `2.0.5`. The root's is empty.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(try_from = "String")]
pub struct Address(Vec<usize>);

impl TryFrom<String> for Address {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        let steps = text.split_terminator('.').map(str::parse);
        Ok(Self(steps.collect::<std::result::Result<_, _>>()?))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<String> = self.0.iter().map(usize::to_string).collect();
        out.write_str(&steps.join("."))
    }
}

impl Address {
    pub(super) fn of(element: Node<'_, '_>) -> Self {
        let place = |node: Node<'_, '_>| node.prev_siblings().skip(1).filter(Node::is_element).count();
        let below_root = element.ancestors().filter(|node| node.parent_element().is_some());
        let mut steps: Vec<usize> = below_root.map(place).collect();
        steps.reverse();
        Self(steps)
    }

    pub(super) fn child(&self, place: usize) -> Self {
        Self([&self.0[..], &[place]].concat())
    }
}

pub struct Tree<'a> {
    pub text: &'a str,
    document: Document<'a>,
}

pub fn tag_of<'a>(node: Node<'a, '_>) -> &'a str {
    if matches!(node.tag_name().namespace(), None | Some(SVG)) { node.tag_name().name() } else { "" }
}

pub fn is_holder(node: Node<'_, '_>) -> bool {
    HOLDERS.contains(&tag_of(node))
}

pub fn is_layer(node: Node<'_, '_>) -> bool {
    is_holder(node) || LEAVES.contains(&tag_of(node))
}

pub fn is_text(node: Node<'_, '_>) -> bool {
    matches!(tag_of(node), "text" | "flowRoot")
}

pub fn is_stack(node: Node<'_, '_>) -> bool {
    node.has_attribute("data-stack") || node.has_attribute("data-set-stack")
}

pub fn elements<'a, 't>(parent: Node<'a, 't>) -> impl Iterator<Item = Node<'a, 't>> {
    parent.children().filter(Node::is_element)
}

impl<'a> Tree<'a> {
    pub fn read(source: &'a Arc<Source>) -> Result<Self> {
        Ok(Self { text: &source.text, document: template::document(source)? })
    }

    pub fn root(&self) -> Node<'_, 'a> {
        self.document.root_element()
    }

    /// Refuses a design with elements that an entity stands for, as all its uses would share one text.
    pub fn check_is_written_out(&self) -> Result<()> {
        let root = self.root();
        if root.descendants().filter(Node::is_element).all(|node| root.range().contains(&node.range().start)) {
            return Ok(());
        }
        let problem = refusal("some of this design's layers are XML entities, which cannot be changed here");
        Err(problem.hint("save it from Inkscape, which writes them out"))
    }

    pub fn find(&self, address: &Address) -> Result<Node<'_, 'a>> {
        let found = address.0.iter().try_fold(self.root(), |parent, place| elements(parent).nth(*place));
        found.ok_or_else(|| refusal("that layer is no longer in the design"))
    }

    pub fn layer(&self, address: &Address) -> Result<Node<'_, 'a>> {
        let found = self.find(address)?;
        if is_layer(found) { Ok(found) } else { Err(refusal("that is not a layer")) }
    }

    /// The root, or a group.
    pub fn holder(&self, address: &Address) -> Result<Node<'_, 'a>> {
        let found = self.find(address)?;
        if found == self.root() || is_holder(found) { Ok(found) } else { Err(refusal("only a group holds layers")) }
    }

    /// In the order of the file, and without those that are within another of them.
    pub fn layers(&self, addresses: &[Address]) -> Result<Vec<Node<'_, 'a>>> {
        let mut all = addresses.iter().map(|address| self.layer(address)).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|node| node.range().start);
        all.dedup_by(|later, earlier| earlier.range().contains(&later.range().start));
        Ok(all)
    }

    /// Those of the elements that start at these bytes.
    pub fn addresses_at(&self, starts: &[usize]) -> Vec<Address> {
        let is_wanted = |node: &Node<'_, '_>| node.is_element() && starts.contains(&node.range().start);
        self.root().descendants().filter(is_wanted).map(Address::of).collect()
    }

    /// The innermost element that holds this byte.
    pub fn element_around(&self, at: usize) -> Option<Node<'_, 'a>> {
        self.root().descendants().rfind(|node| node.is_element() && node.range().contains(&at))
    }

    /// The line break and indent before an element, or nothing if it does not start its line.
    pub fn lead(&self, node: Node<'_, '_>) -> &'a str {
        let before = &self.text[..node.range().start];
        let line = before.trim_end_matches([' ', '\t']);
        let Some(rest) = line.strip_suffix("\r\n").or(line.strip_suffix('\n')) else { return "" };
        &before[rest.len()..]
    }

    /// An element with its lead.
    pub fn with_lead(&self, node: Node<'_, '_>) -> Range<usize> {
        node.range().start - self.lead(node).len()..node.range().end
    }

    /// Where the closing tag starts, of an element that has one.
    pub fn closing_tag(&self, element: Node<'_, '_>) -> usize {
        element.range().start + self.text[element.range()].rfind('<').unwrap_or_default()
    }

    pub fn line_break(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// An element's name as it is written, with any prefix.
    pub fn written_name(&self, node: Node<'_, '_>) -> &'a str {
        let tag = &self.text[node.range().start + 1..];
        &tag[..tag.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(tag.len())]
    }

    /// What goes before the name of an element within `parent`, such as `svg:`.
    pub fn prefix(&self, parent: Node<'_, '_>) -> &'a str {
        let name = self.written_name(parent);
        &name[..name.find(':').map_or(0, |colon| colon + 1)]
    }
}
