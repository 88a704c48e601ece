//! Adding, removing, copying, reordering and grouping layers.

use roxmltree::Node;

use super::geometry::{surround, written_transform};
use super::properties::{self, INHERITED, style_entries};
use super::tag::{Tag, attribute_text};
use super::tree::{self, Tree};
use super::{Attributes, NewElement, Splice, apply, numbers, refusal, words};
use crate::diag::Result;
use crate::frame::Transform;

const INDENT: &str = "  ";
/// What can be added. None of these runs a script.
const ADDABLE: [&str; 7] = ["g", "rect", "ellipse", "line", "polygon", "text", "image"];

/// The line break and indent for a new element in `holder`.
fn lead_within(tree: &Tree<'_>, holder: Node<'_, '_>) -> String {
    if let Some(last) = holder.last_element_child() {
        return tree.lead(last).to_owned();
    }
    let own = tree.lead(holder);
    format!("{}{INDENT}", if own.is_empty() { tree.line_break() } else { own })
}

fn landing(at: usize, lead: &str, markup: &str) -> Splice {
    Splice { range: at..at, text: format!("{lead}{markup}"), lands_at: Some(lead.len()) }
}

/// Puts `markup` after all else in `holder`.
fn append(tree: &Tree<'_>, holder: Node<'_, '_>, markup: &str) -> Splice {
    let lead = lead_within(tree, holder);
    let mut tag = Tag::of(tree, holder);
    if tag.is_closed() {
        tag.open();
        let start = tag.text() + &lead;
        let text = format!("{start}{markup}{}</{}>", tree.lead(holder), tree.written_name(holder));
        return Splice { range: tag.range(), text, lands_at: Some(start.len()) };
    }
    let closing = tree.closing_tag(holder);
    landing(tree.text[..closing].trim_end().len(), &lead, markup)
}

fn opening(name: &str, values: &Attributes) -> Result<String> {
    let mut tag = format!("<{name}");
    for (attribute, value) in values {
        properties::check(attribute, value)?;
        tag += &format!(" {}", attribute_text(attribute, value));
    }
    Ok(tag)
}

fn markup(element: &NewElement, prefix: &str, lead: &str) -> Result<String> {
    if !ADDABLE.contains(&element.tag.as_str()) {
        return Err(refusal(format!("a `{}` cannot be added", element.tag)));
    }
    let name = format!("{prefix}{}", element.tag);
    let tag = opening(&name, &element.values)?;
    let inner_lead = if lead.is_empty() { String::new() } else { format!("{lead}{INDENT}") };
    let mut inside = words::escaped(&element.words);
    for child in &element.children {
        inside += &inner_lead;
        inside += &markup(child, prefix, &inner_lead)?;
    }
    if !element.children.is_empty() {
        inside += lead;
    }
    Ok(if inside.is_empty() { format!("{tag}/>") } else { format!("{tag}>{inside}</{name}>") })
}

pub fn add(tree: &Tree<'_>, holder: Node<'_, '_>, element: &NewElement) -> Result<Vec<Splice>> {
    let markup = markup(element, tree.prefix(holder), &lead_within(tree, holder))?;
    Ok(vec![append(tree, holder, &markup)])
}

/// An element's line goes with it, unless something else is on that line.
fn removal(tree: &Tree<'_>, layer: Node<'_, '_>) -> Splice {
    let rest = tree.text[layer.range().end..].trim_start_matches([' ', '\t']);
    let ends_line = rest.starts_with(['\r', '\n']);
    Splice::new(if ends_line { tree.with_lead(layer) } else { layer.range() }, "")
}

pub fn remove(tree: &Tree<'_>, layers: &[Node<'_, '_>]) -> Vec<Splice> {
    layers.iter().map(|layer| removal(tree, *layer)).collect()
}

/// An element's text with these of its tags in place of those in the file.
fn rewritten(tree: &Tree<'_>, element: Node<'_, '_>, tags: &[Tag]) -> String {
    let start = element.range().start;
    let within = |tag: &Tag| Splice::new(tag.range().start - start..tag.range().end - start, tag.text());
    apply(&tree.text[element.range()], tags.iter().map(within).collect()).text
}

/// A copy has no ids, so what it refers to is shared with the original.
pub fn duplicate(tree: &Tree<'_>, layers: &[Node<'_, '_>]) -> Vec<Splice> {
    let mut splices = Vec::new();
    for layer in layers {
        let mut tags: Vec<Tag> = layer.descendants().filter(Node::is_element).map(|node| Tag::of(tree, node)).collect();
        for tag in &mut tags {
            tag.remove("id");
        }
        splices.push(landing(layer.range().end, tree.lead(*layer), &rewritten(tree, *layer, &tags)));
    }
    splices
}

/// From the units within `holder` to the root's, as the file has them.
fn to_root(tree: &Tree<'_>, holder: Node<'_, '_>) -> Transform {
    let groups = holder.ancestors().filter(|node| tree::is_holder(*node));
    groups.fold(Transform::identity(), |inner, group| written_transform(&Tag::of(tree, group)).pre_concat(inner))
}

/// A group's attributes, and the properties in its `style`.
fn entries(group: &Tag) -> Vec<(&str, &str)> {
    let style = style_entries(group.get("style").unwrap_or_default());
    group.entries().filter(|(name, _)| *name != "style").chain(style).collect()
}

fn is_passed_on(name: &str) -> bool {
    INHERITED.contains(&name.trim_start_matches("data-set-"))
}

/// Gives a layer what it takes from `group`, less any expression that may use the group's own names.
fn inherit(layer: &mut Tag, group: &Tag) {
    let has_names = group.get("data-let").is_some() || group.get("data-for").is_some();
    let has =
        |name: &str| layer.property(name).is_some() || layer.property(name.trim_start_matches("data-set-")).is_some();
    let mut taken = entries(group);
    taken.retain(|(name, _)| is_passed_on(name) && !has(name) && !(has_names && name.starts_with("data-set-")));
    for (name, value) in taken {
        layer.set_property(name, value, false);
    }
}

pub fn reorder(
    tree: &Tree<'_>,
    layer: Node<'_, '_>,
    holder: Node<'_, '_>,
    below: Option<Node<'_, '_>>,
    units: Option<Transform>,
) -> Result<Vec<Splice>> {
    if holder.ancestors().any(|outer| outer == layer) {
        return Err(refusal("a group cannot go inside itself"));
    }
    if below.is_some_and(|below| below.parent() != Some(holder) || below == layer) {
        return Err(refusal("that layer is not in that group"));
    }
    let mut tag = Tag::of(tree, layer);
    if let Some(old) = layer.parent().filter(|old| *old != holder) {
        let left_behind = old.ancestors().take_while(|group| holder.ancestors().all(|outer| outer != *group));
        for group in left_behind {
            inherit(&mut tag, &Tag::of(tree, group));
        }
        let as_written = to_root(tree, holder).invert().unwrap_or_default().pre_concat(to_root(tree, old));
        let difference = units.filter(Transform::is_finite).unwrap_or(as_written);
        if !numbers::transform(difference).is_empty() {
            surround(&mut tag, difference, Transform::identity());
        }
    }
    let markup = rewritten(tree, layer, &[tag]);
    let arrival = match below {
        Some(below) => landing(tree.with_lead(below).start, tree.lead(below), &markup),
        None => append(tree, holder, &markup),
    };
    Ok(vec![removal(tree, layer), arrival])
}

/// A stack sizes only its own children, so a plain group must not come between. A `<use>` may stand for words.
fn is_sized_by_stack(layer: Node<'_, '_>) -> bool {
    let has_claim = layer.has_attribute("data-grow") || layer.has_attribute("data-backdrop");
    let takes_room = tree::is_text(layer) || tree::is_stack(layer) || tree::tag_of(layer) == "use";
    layer.parent_element().is_some_and(tree::is_stack) && (takes_room || has_claim)
}

/// The group takes the place of the highest of them.
pub fn group(tree: &Tree<'_>, layers: &[Node<'_, '_>], values: &Attributes) -> Result<Vec<Splice>> {
    let Some((highest, others)) = layers.split_last() else { return Err(refusal("no layer is selected")) };
    if others.iter().any(|layer| layer.parent() != highest.parent()) {
        return Err(refusal("these layers are in different groups").hint("drag them into the same one first"));
    }
    if layers.iter().any(|layer| is_sized_by_stack(*layer)) && values.iter().all(|(name, _)| name != "data-stack") {
        let problem = refusal("a stack lays this out, and could not once it was in a group");
        return Err(problem.hint("drag it out of the stack first, in the list of layers"));
    }
    let name = format!("{}g", tree.prefix(*highest));
    let lead = tree.lead(*highest);
    let indent = if lead.is_empty() { "" } else { INDENT };
    let mut text = opening(&name, values)? + ">";
    for layer in layers {
        text.extend([lead, indent, &tree.text[layer.range()]]);
    }
    text += &format!("{lead}</{name}>");
    let mut splices = remove(tree, others);
    splices.push(Splice { range: highest.range(), text, lands_at: Some(0) });
    Ok(splices)
}

/// Each layer is given what it took from the group, so that the card looks the same.
pub fn ungroup(tree: &Tree<'_>, group: Node<'_, '_>) -> Result<Vec<Splice>> {
    if !tree::is_holder(group) {
        return Err(refusal("that layer is not a group"));
    }
    let tag = Tag::of(tree, group);
    let is_dispensable = |name: &str, value: &str| {
        let is_label = name.contains(':') || matches!(name, "id" | "data-name" | "data-locked");
        let is_fixed_transform = name == "transform" && !value.contains("{{");
        is_label || is_fixed_transform || matches!((name, value), ("display", "inline") | ("opacity", "1"))
    };
    if let Some((name, _)) =
        entries(&tag).iter().find(|(name, value)| !is_passed_on(name) && !is_dispensable(name, value))
    {
        let problem = refusal(format!("the card would change without this group, because of its `{name}`"));
        return Err(problem.hint("drag its layers out of it instead"));
    }
    if tag.is_closed() {
        return Ok(vec![removal(tree, group)]);
    }
    let closing = tree.closing_tag(group);
    let mut splices = vec![
        Splice::new(tree.with_lead(group).start..tag.range().end, ""),
        Splice::new(tree.text[..closing].trim_end().len()..group.range().end, ""),
    ];
    for child in tree::elements(group).filter(|child| tree::is_layer(*child)) {
        let mut inner = Tag::of(tree, child);
        inherit(&mut inner, &tag);
        if !written_transform(&tag).is_identity() {
            surround(&mut inner, written_transform(&tag), Transform::identity());
        }
        splices.push(Splice { lands_at: Some(0), ..inner.splice() });
    }
    Ok(splices)
}
