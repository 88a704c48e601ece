//! What a text says, with its placeholders, as lines that can be typed.

use roxmltree::Node;

use super::tag::{Tag, attribute_text};
use super::tree::{self, Tree};
use super::{Splice, refusal};
use crate::diag::Result;

/// The pieces of text that make one paragraph.
type Line<'a, 't> = Vec<Node<'a, 't>>;

/// Whether the places of its spans are only where an editor last wrapped it.
fn is_wrapped(tag: &Tag) -> bool {
    ["shape-inside", "inline-size"].iter().any(|name| tag.property(name).is_some_and(|value| value != "none"))
}

fn lines<'a, 't>(text: Node<'a, 't>, tag: &Tag) -> Vec<Line<'a, 't>> {
    let mut lines: Vec<Line<'a, 't>> = Vec::new();
    let mut starts_line = true;
    for node in text.descendants().skip(1) {
        let is_placed = !is_wrapped(tag) && (node.has_attribute("x") || node.has_attribute("y"));
        starts_line |= is_placed || tree::tag_of(node) == "flowPara";
        let is_note = node.parent().is_some_and(|parent| matches!(tree::tag_of(parent), "title" | "desc"));
        if !node.is_text() || is_note {
            continue;
        }
        match lines.last_mut() {
            Some(line) if !starts_line => line.push(node),
            _ if node.text().unwrap_or_default().trim().is_empty() => {}
            _ => {
                lines.push(vec![node]);
                starts_line = false;
            }
        }
    }
    lines
}

fn said(line: &Line<'_, '_>, tag: &Tag) -> String {
    let whole: String = line.iter().filter_map(Node::text).collect();
    if is_wrapped(tag) { whole.trim().to_owned() } else { whole.split_whitespace().collect::<Vec<_>>().join(" ") }
}

pub fn read(text: Node<'_, '_>, tag: &Tag) -> String {
    lines(text, tag).iter().map(|line| said(line, tag)).collect::<Vec<_>>().join("\n")
}

pub fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;")
}

/// Whether a piece of text is all that its place in the file holds, which is not so beside `<![CDATA[`.
fn is_plain(tree: &Tree<'_>, piece: &Node<'_, '_>) -> bool {
    let range = piece.range();
    !tree.text[range.clone()].contains("<![") && !tree.text[range.end..].starts_with("<![")
}

/// Lines that stay keep their spans, and so their looks.
pub fn set(tree: &Tree<'_>, text: Node<'_, '_>, words: &str) -> Result<Vec<Splice>> {
    if !tree::is_text(text) {
        return Err(refusal("only a text has words"));
    }
    let mut tag = Tag::of(tree, text);
    let old = lines(text, &tag);
    let keeps_breaks = is_wrapped(&tag) && tag.property("white-space").is_some_and(|spaces| spaces.starts_with("pre"));
    let new: Vec<&str> = if keeps_breaks { vec![words] } else { words.lines().collect() };
    if old.len() == new.len() && old.iter().flatten().all(|piece| is_plain(tree, piece)) {
        let mut splices = Vec::new();
        for (line, words) in old.iter().zip(new).filter(|(line, words)| said(line, &tag) != *words) {
            splices.push(Splice::new(line[0].range(), escaped(words)));
            let rest = line[1..].iter().filter(|piece| !piece.text().unwrap_or_default().trim().is_empty());
            splices.extend(rest.map(|piece| Splice::new(piece.range(), "")));
        }
        return Ok(splices);
    }
    let region = tree::elements(text).find(|child| tree::tag_of(*child) == "flowRegion");
    let region = region.map_or("", |region| &tree.text[region.range()]);
    let paragraphs = paragraphs(tree, text, &tag, &new);
    tag.open();
    Ok(vec![Splice::new(text.range(), format!("{}{region}{paragraphs}</{}>", tag.text(), tree.written_name(text)))])
}

fn paragraphs(tree: &Tree<'_>, text: Node<'_, '_>, tag: &Tag, lines: &[&str]) -> String {
    let prefix = tree.prefix(text);
    if tree::tag_of(text) == "flowRoot" {
        return lines.iter().map(|line| format!("<{prefix}flowPara>{}</{prefix}flowPara>", escaped(line))).collect();
    }
    if lines.len() < 2 || is_wrapped(tag) {
        return escaped(&lines.join(" "));
    }
    // A box puts each paragraph below the last. Without one, a line has to say how far down it is.
    let has_box = tag.get("data-box").is_some() || text.parent_element().is_some_and(tree::is_stack);
    let start = attribute_text("x", tag.get("x").unwrap_or("0"));
    let mut spans = String::new();
    for (index, line) in lines.iter().enumerate() {
        let down = if has_box || index == 0 { "" } else { r#" dy="1.2em""# };
        spans += &format!("<{prefix}tspan {start}{down}>{}</{prefix}tspan>", escaped(line));
    }
    spans
}
