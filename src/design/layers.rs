//! A template's layers as an editor lists them, and where each is on one card. Lengths on the card are in millimetres.

use std::collections::BTreeMap;
use std::sync::Arc;

use roxmltree::Node;
use rustc_hash::FxHashMap;
use serde::Serialize;
use simplecss::StyleSheet;

use super::properties::{self, INHERITED, INKSCAPE, SODIPODI, style_entries};
use super::tag::Tag;
use super::tree::{self, Address, Tree};
use super::words;
use crate::diag::{Diagnostic, Result, Source};
use crate::frame::{Bounds, Transform};
use crate::geom::Length;
use crate::limits;
use crate::template::Drawn;

/// Bytes in a value that is shown. Longer ones are outlines and embedded pictures.
const LONGEST_VALUE: usize = 2_000;
/// The copies of a repeated layer that can be clicked.
const MOST_SPOTS: usize = 50;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    pub id: String,
    /// The id of the group that it is in. The root has none.
    pub parent: Option<String>,
    pub tag: String,
    /// The name that it has been given, or nothing.
    name: String,
    is_locked: bool,
    /// Whether it is one of Inkscape's layers, which is not picked by a click as a group is.
    is_sheet: bool,
    /// Its own attributes, with those that styles give it.
    pub values: BTreeMap<String, String>,
    pub words: Option<String>,
    /// One for each time that it is drawn on this card.
    pub spots: Vec<Spot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Spot {
    /// Left, top, width and height, in its own units.
    pub room: [f32; 4],
    /// From its own units to the card.
    pub own: [f32; 6],
    /// From the units of what holds it to the card.
    pub outer: [f32; 6],
    /// Whether it draws nothing.
    is_empty: bool,
}

/// A transform to points, as one to millimetres, in SVG's order.
pub fn matrix(to_points: Transform) -> [f32; 6] {
    let scale = Length::pt(1.0).to_mm() as f32;
    let Transform { sx, ky, kx, sy, tx, ty } = to_points.post_scale(scale, scale);
    [sx, ky, kx, sy, tx, ty]
}

pub fn sides(bounds: Bounds) -> [f32; 4] {
    [bounds.left, bounds.top, bounds.width(), bounds.height()]
}

impl Spot {
    fn of(drawn: &Drawn) -> Option<Self> {
        let room = sides(drawn.extent);
        let has_room = room.iter().all(|side| side.is_finite()) && room[2] >= 0.0 && room[3] >= 0.0;
        let outer = drawn.to_points.pre_concat(drawn.origin.transform.invert()?);
        has_room.then(|| Self {
            room,
            own: matrix(drawn.to_points),
            outer: matrix(outer),
            is_empty: drawn.frame.is_empty(),
        })
    }
}

/// By where each element starts in `source`. What a `<use>` draws is its own, and not that of what it copies.
fn spots(source: &Arc<Source>, trace: &[Drawn]) -> FxHashMap<usize, Vec<Spot>> {
    let mut spots: FxHashMap<usize, Vec<Spot>> = FxHashMap::default();
    let mut next = 0;
    while let Some(drawn) = trace.get(next) {
        let span = &drawn.origin.span;
        next += 1;
        if span.text() == "<use" {
            next += drawn.inner;
        }
        if Arc::ptr_eq(&span.source, source) {
            let found = spots.entry(span.range().start).or_default();
            found.extend(Spot::of(drawn).filter(|_| found.len() < MOST_SPOTS));
        }
    }
    spots
}

struct Lister<'a> {
    tree: &'a Tree<'a>,
    sheet: StyleSheet<'a>,
    spots: FxHashMap<usize, Vec<Spot>>,
    layers: Vec<Layer>,
}

/// The root, and then every layer from the lowest up. A group comes before what it holds.
pub fn layers(source: &Arc<Source>, trace: &[Drawn]) -> Result<Vec<Layer>> {
    let tree = Tree::read(source)?;
    let css = properties::style_sheets(&tree);
    let mut lister =
        Lister { tree: &tree, sheet: StyleSheet::parse(&css), spots: spots(source, trace), layers: Vec::new() };
    lister.list(tree.root(), &Address::default(), None)?;
    Ok(lister.layers)
}

impl Lister<'_> {
    fn list(&mut self, element: Node<'_, '_>, address: &Address, parent: Option<&Address>) -> Result<()> {
        if self.layers.len() > limits::LAYERS {
            let problem = Diagnostic::limit(format!("this design has over {} layers", limits::LAYERS));
            return Err(problem.hint("save its artwork as a picture of its own, and start a design from that"));
        }
        let tag = Tag::of(self.tree, element);
        let name = element.attribute((INKSCAPE, "label")).or(element.attribute("data-name"));
        self.layers.push(Layer {
            id: address.to_string(),
            parent: parent.map(Address::to_string),
            tag: tree::tag_of(element).to_owned(),
            name: name.unwrap_or_default().to_owned(),
            is_locked: element.has_attribute((SODIPODI, "insensitive")) || element.has_attribute("data-locked"),
            is_sheet: element.attribute((INKSCAPE, "groupmode")) == Some("layer"),
            values: self.values(element),
            words: tree::is_text(element).then(|| words::read(element, &tag)),
            spots: self.spots.remove(&element.range().start).unwrap_or_default(),
        });
        if parent.is_none() || tree::is_holder(element) {
            for (place, child) in tree::elements(element).enumerate().filter(|(_, child)| tree::is_layer(*child)) {
                self.list(child, &address.child(place), Some(address))?;
            }
        }
        Ok(())
    }

    /// A text is shown with the look of its first words, which a span round them may give.
    fn values(&self, element: Node<'_, '_>) -> BTreeMap<String, String> {
        let mut values = self.own_values(element);
        let has_words = |node: &Node<'_, '_>| node.is_text() && !node.text().unwrap_or_default().trim().is_empty();
        if tree::is_text(element)
            && let Some(first) = element.descendants().find(has_words)
        {
            let spans: Vec<_> = first.ancestors().skip(1).take_while(|span| *span != element).collect();
            for span in spans.into_iter().rev() {
                values.extend(self.own_values(span).into_iter().filter(|(name, _)| INHERITED.contains(&name.as_str())));
            }
        }
        values
    }

    fn own_values(&self, element: Node<'_, '_>) -> BTreeMap<String, String> {
        let is_ours =
            |attribute: &roxmltree::Attribute<'_, '_>| attribute.namespace().is_none() || attribute.name() == "href";
        let written = element.attributes().filter(is_ours).map(|attribute| (attribute.name(), attribute.value()));
        let styled = style_entries(element.attribute("style").unwrap_or_default());
        let all = written.chain(properties::sheet_entries(&self.sheet, element)).chain(styled);
        let is_shown = |(name, value): &(&str, &str)| !matches!(*name, "style" | "d") && value.len() <= LONGEST_VALUE;
        all.filter(is_shown).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }
}
