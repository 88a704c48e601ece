//! Moving, resizing and turning a layer. Its own numbers change where they can, and else its transform.

use roxmltree::Node;

use super::numbers::{self, length, lengths, read_list, read_transform};
use super::tag::Tag;
use super::tree::{self, Tree};
use super::{Splice, refusal};
use crate::diag::{Result, Source};
use crate::expr::Expr;
use crate::frame::Transform;
use crate::template::Nudge;

/// No card is this many units across, and past it the numbers lose their last places.
const FARTHEST: f64 = 1e6;

/// What a change does to one direction: `at * scale + shift`.
#[derive(Clone, Copy)]
struct Axis {
    scale: f64,
    shift: f64,
}

#[derive(Clone, Copy)]
struct Mapping {
    across: Axis,
    down: Axis,
}

impl Axis {
    fn moving(shift: f64) -> Self {
        Self { scale: 1.0, shift }
    }

    /// A line has no thickness to scale.
    fn between(start: f64, size: f64, new_start: f64, new_size: f64) -> Self {
        let scale = if size > 0.0 { new_size / size } else { 1.0 };
        Self { scale, shift: new_start - start * scale }
    }

    fn place(self, at: f64) -> f64 {
        at * self.scale + self.shift
    }

    /// For a length, which only scales.
    fn of_sizes(self) -> Self {
        Self { shift: 0.0, ..self }
    }
}

impl Mapping {
    fn moving([right, down]: [f64; 2]) -> Self {
        Self { across: Axis::moving(right), down: Axis::moving(down) }
    }

    fn transform(self) -> Transform {
        let Self { across, down } = self;
        Transform::from_row(across.scale as f32, 0.0, 0.0, down.scale as f32, across.shift as f32, down.shift as f32)
    }

    /// The attributes that say where an element with this name is, and what becomes of each number in them.
    fn attributes(self, element: &str) -> Option<Vec<(&'static str, Vec<Axis>)>> {
        let Self { across, down } = self;
        let width = across.of_sizes();
        let height = down.of_sizes();
        let is_even = (across.scale - down.scale).abs() < 1e-4;
        let is_move = is_even && across.scale == 1.0;
        let x = ("x", vec![across]);
        let y = ("y", vec![down]);
        let cx = ("cx", vec![across]);
        let cy = ("cy", vec![down]);
        Some(match element {
            "rect" | "image" => vec![x, y, ("width", vec![width]), ("height", vec![height])],
            "circle" if is_even => vec![cx, cy, ("r", vec![width])],
            "ellipse" => vec![cx, cy, ("rx", vec![width]), ("ry", vec![height])],
            "line" => vec![("x1", vec![across]), ("y1", vec![down]), ("x2", vec![across]), ("y2", vec![down])],
            "polygon" | "polyline" => vec![("points", vec![across, down])],
            "use" if is_move => vec![x, y],
            "text" | "tspan" if is_move => vec![x, y, ("data-box", vec![across, down, width, height])],
            _ => return None,
        })
    }
}

fn check_numbers(numbers: &[f64]) -> Result<()> {
    if numbers.iter().all(|number| number.abs() < FARTHEST) {
        Ok(())
    } else {
        Err(refusal("that is too far off the card"))
    }
}

/// Whether something of the element's, such as its clip, would stay behind if only its own numbers changed.
fn is_tied_down(tag: &Tag) -> bool {
    tag.entries().any(|(_, value)| value.contains("url("))
}

/// The element's tag with its own numbers mapped, unless they are not plain numbers.
fn with_numbers_mapped(tree: &Tree<'_>, element: Node<'_, '_>, mapping: Mapping) -> Option<Tag> {
    let mut tag = Tag::of(tree, element);
    let name = tree::tag_of(element);
    if is_tied_down(&tag) {
        return None;
    }
    for (attribute, axes) in mapping.attributes(name)? {
        if tag.get(&format!("data-set-{}", attribute.trim_start_matches("data-"))).is_some() {
            return None;
        }
        let is_size = matches!(attribute, "width" | "height" | "r" | "rx" | "ry");
        // A span with no place follows on, and a box places its own text.
        let is_optional = name == "tspan" || attribute == "data-box" || tag.get("data-box").is_some();
        let old = match tag.get(attribute) {
            Some(text) => read_list(text)?,
            None if is_size && axes[0].scale != 1.0 => return None,
            None if is_size || is_optional => continue,
            None => vec![0.0],
        };
        let new: Vec<f64> = old.iter().zip(axes.iter().cycle()).map(|(number, axis)| axis.place(*number)).collect();
        if lengths(&new) != lengths(&old) {
            tag.set(attribute, &lengths(&new));
        }
    }
    Some(tag)
}

/// As [`with_numbers_mapped`], with the spans of a text.
fn numbers_mapped(tree: &Tree<'_>, layer: Node<'_, '_>, mapping: Mapping) -> Option<Vec<Tag>> {
    let is_placed = |node: &Node<'_, '_>| *node == layer || (tree::is_text(layer) && node.is_element());
    let is_note = |node: &Node<'_, '_>| matches!(tree::tag_of(*node), "title" | "desc");
    let placed = layer.descendants().filter(|node| is_placed(node) && !is_note(node));
    placed.map(|element| with_numbers_mapped(tree, element, mapping)).collect()
}

pub fn written_transform(tag: &Tag) -> Transform {
    tag.property("transform").and_then(read_transform).unwrap_or_default()
}

fn write_transform(tag: &mut Tag, transform: Transform) {
    match numbers::transform(transform) {
        text if text.is_empty() => tag.remove_property("transform"),
        text => tag.set_property("transform", &text, false),
    }
}

/// An expression for a transform, with fixed ones before and after it. It is written `'A ' ~ (expression) ~ ' B'`.
struct Surrounded {
    outer: Transform,
    expression: String,
    inner: Transform,
}

impl Surrounded {
    fn read(text: &str) -> Option<Self> {
        let (outer, rest) = text.strip_prefix('\'')?.split_once(" ' ~ (")?;
        let (expression, inner) = rest.strip_suffix('\'')?.rsplit_once(") ~ ' ")?;
        Some(Self { outer: read_transform(outer)?, expression: expression.to_owned(), inner: read_transform(inner)? })
    }

    /// An expression that gives nothing leaves the transform that the file has.
    fn of(tag: &Tag, expression: &str) -> Self {
        Self::read(expression).unwrap_or_else(|| Self {
            outer: Transform::identity(),
            expression: format!("({expression}) or '{}'", numbers::transform(written_transform(tag))),
            inner: Transform::identity(),
        })
    }

    fn text(&self) -> String {
        format!("'{} ' ~ ({}) ~ ' {}'", numbers::transform(self.outer), self.expression, numbers::transform(self.inner))
    }
}

/// Puts `outer` before the element's transform, and `inner` after it.
pub fn surround(tag: &mut Tag, outer: Transform, inner: Transform) {
    if let Some(expression) = tag.get("data-set-transform") {
        let mut surrounded = Surrounded::of(tag, expression);
        surrounded.outer = outer.pre_concat(surrounded.outer);
        surrounded.inner = surrounded.inner.pre_concat(inner);
        tag.set("data-set-transform", &surrounded.text());
    }
    match tag.property("transform").filter(|text| text.contains("{{")) {
        Some(text) => tag.set_property("transform", &round_placeholders(text, outer, inner), false),
        None => write_transform(tag, outer.pre_concat(written_transform(tag)).pre_concat(inner)),
    }
}

/// As [`surround`], for a transform that has placeholders. The steps that have them stay as they are written.
fn round_placeholders(text: &str, outer: Transform, inner: Transform) -> String {
    let first = text.find("{{").unwrap_or_default();
    let last = text.rfind("}}").unwrap_or(first).max(first);
    let start = text[..first].rfind(')').map_or(0, |bracket| bracket + 1);
    let end = text[last..].find(')').map_or(text.len(), |bracket| last + bracket + 1);
    let (before, kept, after) = match (read_transform(&text[..start]), read_transform(&text[end..])) {
        (Some(before), Some(after)) => (before, &text[start..end], after),
        _ => (Transform::identity(), text, Transform::identity()),
    };
    let before = numbers::transform(outer.pre_concat(before));
    let after = numbers::transform(after.pre_concat(inner));
    format!("{before} {} {after}", kept.trim()).trim().to_owned()
}

/// A stack would put such a layer back, so it is nudged.
fn is_nudged(layer: Node<'_, '_>) -> bool {
    layer.has_attribute("data-nudge") || layer.ancestors().skip(1).any(tree::is_stack)
}

fn nudged(mut tag: Tag, change: impl FnOnce(&mut Nudge)) -> Result<Vec<Splice>> {
    if tag.get("data-set-nudge").is_some() {
        return Err(refusal("an expression places this layer").hint("change its `data-set-nudge`"));
    }
    let mut nudge = tag.get("data-nudge").and_then(Nudge::parse).unwrap_or_default();
    change(&mut nudge);
    let shift = lengths(&[nudge.right.into(), nudge.down.into()]);
    match length(nudge.degrees % 360.0).as_str() {
        "0" if shift == "0 0" => tag.remove("data-nudge"),
        "0" => tag.set("data-nudge", &shift),
        degrees => tag.set("data-nudge", &format!("{shift} {degrees}")),
    }
    Ok(vec![tag.splice()])
}

pub fn shift(tree: &Tree<'_>, layer: Node<'_, '_>, by: [f64; 2]) -> Result<Vec<Splice>> {
    check_numbers(&by)?;
    let mut tag = Tag::of(tree, layer);
    let mapping = Mapping::moving(by);
    if is_nudged(layer) {
        return nudged(tag, |nudge| {
            // `by` is in the units within the nudge, which may be turned.
            let turned = Transform::from_rotate(nudge.degrees).pre_concat(mapping.transform());
            nudge.right += turned.tx;
            nudge.down += turned.ty;
        });
    }
    let has_transform = tag.property("transform").is_some() || tag.get("data-set-transform").is_some();
    if !has_transform && let Some(tags) = numbers_mapped(tree, layer, mapping) {
        return Ok(tags.iter().map(Tag::splice).collect());
    }
    surround(&mut tag, mapping.transform(), Transform::identity());
    Ok(vec![tag.splice()])
}

pub fn resize(tree: &Tree<'_>, layer: Node<'_, '_>, from: [f64; 4], to: [f64; 4]) -> Result<Vec<Splice>> {
    check_numbers(&[from, to].concat())?;
    let [left, top, width, height] = to;
    let is_lost = |old: f64, new: f64| old > 0.0 && (new <= 0.0 || length(new) == "0");
    if is_lost(from[2], width) || is_lost(from[3], height) {
        return Err(refusal("a layer needs a width and a height above zero"));
    }
    let mapping = Mapping {
        across: Axis::between(from[0], from[2], left, width),
        down: Axis::between(from[1], from[3], top, height),
    };
    let name = tree::tag_of(layer);
    let is_placed_by_stack = layer.parent_element().is_some_and(tree::is_stack);
    let mut tag = Tag::of(tree, layer);
    if tree::is_text(layer) || tree::is_stack(layer) {
        if tree::is_text(layer) && tag.get("data-box").is_some() && !is_placed_by_stack {
            follow_box(&mut tag, Mapping { down: Axis::moving(top - from[1]), ..mapping });
        }
        // Scaling would squash the letters.
        tag.set("data-box", &lengths(&to));
        drop_expression(&mut tag, layer, "box")?;
    } else if let Some(mapped) = with_numbers_mapped(tree, layer, mapping).filter(|_| !is_grown(layer)) {
        tag = mapped;
    } else if name == "image" || (name == "rect" && is_placed_by_stack) {
        for (side, attribute) in ["x", "y", "width", "height"].into_iter().enumerate() {
            let is_worked_out = tag.get(&format!("data-set-{attribute}")).is_some();
            if !is_worked_out || length(from[side]) != length(to[side]) {
                tag.set(attribute, &length(to[side]));
                drop_expression(&mut tag, layer, attribute)?;
            }
        }
    } else {
        surround(&mut tag, Transform::identity(), mapping.transform());
    }
    if is_placed_by_stack {
        tag.remove("data-grow");
    }
    Ok(vec![tag.splice()])
}

/// A loop over one item only names a value.
fn is_repeated(element: Node<'_, '_>) -> bool {
    let Some((_, over)) = element.attribute("data-for").and_then(|text| text.split_once(" in ")) else { return false };
    !Expr::parse(over, &Source::new("", over).whole()).is_ok_and(|expr| expr.is_list_of_one())
}

/// Lets an attribute's own value count. A repeated layer's copies would then all be in one place, or of one size.
fn drop_expression(tag: &mut Tag, layer: Node<'_, '_>, attribute: &str) -> Result<()> {
    let directive = format!("data-set-{attribute}");
    if tag.get(&directive).is_some() && layer.ancestors().any(is_repeated) {
        let problem = refusal("an expression places each copy of this layer");
        return Err(problem.hint(format!("change its `{directive}`")));
    }
    tag.remove(&directive);
    Ok(())
}

/// A drawing program does not know a text's box, and shows the text from its `x` and `y`.
fn follow_box(tag: &mut Tag, mapping: Mapping) {
    for (name, axis) in [("x", mapping.across), ("y", mapping.down)] {
        if let Some(at) = tag.get(name).and_then(|text| text.parse::<f64>().ok()) {
            tag.set(name, &length(axis.place(at)));
        }
    }
}

/// Whether its stack draws it larger than its own numbers say.
fn is_grown(layer: Node<'_, '_>) -> bool {
    layer.has_attribute("data-grow") && layer.parent_element().is_some_and(tree::is_stack)
}

pub fn turn(tree: &Tree<'_>, layer: Node<'_, '_>, degrees: f64, about: [f64; 2]) -> Result<Vec<Splice>> {
    check_numbers(&[degrees, about[0], about[1]])?;
    let mut tag = Tag::of(tree, layer);
    if is_nudged(layer) {
        return nudged(tag, |nudge| nudge.degrees += degrees as f32);
    }
    if tag.property("transform").is_none() && tag.get("data-set-transform").is_none() {
        tag.set("transform", &format!("rotate({})", lengths(&[degrees, about[0], about[1]])));
    } else {
        let turn = Transform::from_rotate_at(degrees as f32, about[0] as f32, about[1] as f32);
        surround(&mut tag, turn, Transform::identity());
    }
    Ok(vec![tag.splice()])
}
