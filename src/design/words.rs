//! What a text says, with its placeholders, as lines that can be typed.

use roxmltree::Node;

use super::properties::INHERITED;
use super::tag::{Tag, attribute_text};
use super::tree::{self, Tree};
use super::{Splice, refusal};
use crate::diag::Result;
use crate::template;

/// The pieces of text that make one paragraph.
type Line<'a, 't> = Vec<Node<'a, 't>>;

/// Whether the places of its spans are only where an editor last wrapped it.
fn is_wrapped(tag: &Tag) -> bool {
    ["shape-inside", "inline-size"].iter().any(|name| tag.property(name).is_some_and(template::gives_room))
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

/// What each piece of a line adds to it, without the spaces that only lay the file out.
fn said_by_each(line: &Line<'_, '_>, tag: &Tag) -> Vec<String> {
    let keeps_spaces = is_wrapped(tag);
    let mut pieces = Vec::new();
    let mut last = None;
    for piece in line {
        let mut said = String::new();
        for letter in piece.text().unwrap_or_default().chars() {
            let letter = if letter.is_whitespace() && !keeps_spaces { ' ' } else { letter };
            let is_spare = letter.is_whitespace() && last.is_none_or(|last| last == ' ' && !keeps_spaces);
            if !is_spare {
                said.push(letter);
                last = Some(letter);
            }
        }
        pieces.push(said);
    }
    for said in pieces.iter_mut().rev() {
        said.truncate(said.trim_end().len());
        if !said.is_empty() {
            break;
        }
    }
    pieces
}

fn said(line: &Line<'_, '_>, tag: &Tag) -> String {
    said_by_each(line, tag).concat()
}

pub fn read(text: Node<'_, '_>, tag: &Tag) -> String {
    lines(text, tag).iter().map(|line| said(line, tag)).collect::<Vec<_>>().join("\n")
}

pub fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;")
}

/// Whether a piece of text is all that its place in `text` holds, which is not so of an entity or beside `<![CDATA[`.
fn is_plain(tree: &Tree<'_>, text: Node<'_, '_>, piece: &Node<'_, '_>) -> bool {
    let range = piece.range();
    let is_cdata = tree.text[range.clone()].contains("<![") || tree.text[range.end..].starts_with("<![");
    text.range().contains(&range.start) && !is_cdata
}

/// A box puts each paragraph below the last. Without one, a line has to say how far down it is.
fn has_box(text: Node<'_, '_>) -> bool {
    tree::tag_of(text) == "flowRoot"
        || text.has_attribute("data-box")
        || text.parent_element().is_some_and(tree::is_stack)
}

/// The child of `text` that holds all of the line with this index and nothing of the others, if there is one.
fn own_span<'a, 't>(text: Node<'a, 't>, lines: &[Line<'a, 't>], index: usize) -> Option<Node<'a, 't>> {
    let span = lines[index][0].ancestors().find(|node| node.is_element() && node.parent() == Some(text))?;
    let is_within = |piece: &Node<'_, '_>| span.range().contains(&piece.range().start);
    let is_blank = |piece: &Node<'_, '_>| piece.text().unwrap_or_default().trim().is_empty();
    let has_others = lines.iter().filter(|line| line.iter().any(is_within)).count() > 1;
    (lines[index].iter().all(|piece| is_within(piece) || is_blank(piece)) && !has_others).then_some(span)
}

/// Words that stay keep their spans, and so their looks.
pub fn set(tree: &Tree<'_>, text: Node<'_, '_>, words: &str) -> Result<Vec<Splice>> {
    if !tree::is_text(text) {
        return Err(refusal("only a text has words"));
    }
    let tag = Tag::of(tree, text);
    let old = lines(text, &tag);
    let mut new: Vec<String> = words.lines().map(str::to_owned).collect();
    if is_wrapped(&tag) && tree::tag_of(text) != "flowRoot" {
        let keeps_breaks = tag.property("white-space").is_some_and(|spaces| spaces.starts_with("pre"));
        new = vec![new.join(if keeps_breaks { "\n" } else { " " })];
    }
    if old.is_empty() || !old.iter().flatten().all(|piece| is_plain(tree, text, piece)) {
        return Ok(vec![written_afresh(tree, text, tag, &new)]);
    }
    let spans: Vec<Option<Node<'_, '_>>> = (0..old.len()).map(|index| own_span(text, &old, index)).collect();
    // A line can be put before others only where they make room for it by themselves.
    let starts_line =
        |span: &Node<'_, '_>| span.has_attribute("x") || span.has_attribute("y") || tree::tag_of(*span) == "flowPara";
    let makes_room = has_box(text) && spans.iter().flatten().all(starts_line);
    let can_shift = spans.iter().all(Option::is_some) && (new.len() < old.len() || makes_room);
    let was: Vec<String> = old.iter().map(|line| said(line, &tag)).collect();
    let kept_at_end = if can_shift { lines_kept_at_end(&was, &new) } else { 0 };
    let old_end = old.len() - kept_at_end;
    let (new, new_end) = new.split_at(new.len() - kept_at_end);

    let mut splices = Vec::new();
    for (line, words) in old[old_end..].iter().zip(new_end) {
        splices.extend(reworded(line, &tag, words));
    }
    for (index, line) in old[..old_end].iter().enumerate() {
        match (new.get(index), spans[index]) {
            (Some(words), _) => splices.extend(reworded(line, &tag, words)),
            (None, Some(span)) => splices.push(Splice::new(span.range(), "")),
            (None, None) => splices.extend(reworded(line, &tag, "")),
        }
    }
    if let Some(added) = new.get(old_end..).filter(|added| !added.is_empty()) {
        let model = spans[old_end.saturating_sub(1)];
        let at = match spans.get(old_end) {
            Some(Some(next)) => next.range().start,
            _ => tree.closing_tag(text),
        };
        let paragraphs: String = added.iter().map(|words| paragraph(tree, text, model, words, true)).collect();
        splices.push(Splice::new(at..at, paragraphs));
    }
    Ok(splices)
}

/// How many lines come after those that were added or removed, judged by which are most like which.
fn lines_kept_at_end(old: &[String], new: &[String]) -> usize {
    let pairs = old.len().min(new.len());
    let mut gain = 0.0;
    let mut best_gain = 0.0;
    let mut best = 0;
    for kept in 1..=pairs {
        // One more line is paired from the end, in place of from the start.
        gain += strsim::sorensen_dice(&old[old.len() - kept], &new[new.len() - kept]);
        gain -= strsim::sorensen_dice(&old[pairs - kept], &new[pairs - kept]);
        if gain > best_gain {
            best_gain = gain;
            best = kept;
        }
    }
    best
}

/// Changes only the pieces that hold the stretch in which `words` differ from the line.
fn reworded(line: &Line<'_, '_>, tag: &Tag, words: &str) -> Vec<Splice> {
    let pieces = said_by_each(line, tag);
    let old = pieces.concat();
    let same_bytes = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
    };
    let from = same_bytes(&mut old.chars().zip(words.chars()));
    let after = same_bytes(&mut old[from..].chars().rev().zip(words[from..].chars().rev()));
    let to = old.len() - after;
    let mut typed = Some(&words[from..words.len() - after]);
    let mut splices = Vec::new();
    let mut start = 0;
    for (node, piece) in line.iter().zip(&pieces) {
        let end = start + piece.len();
        // What is only added goes on from the piece before it, and what replaces something takes that one's look.
        let takes_it = if from == to { from <= end } else { from < end };
        let inserted = if takes_it { typed.take() } else { None };
        let head = &piece[..from.clamp(start, end) - start];
        let tail = &piece[to.clamp(start, end) - start..];
        let new = [head, inserted.unwrap_or_default(), tail].concat();
        if new != *piece {
            splices.push(Splice::new(node.range(), escaped(&new)));
        }
        start = end;
    }
    splices
}

fn written_afresh(tree: &Tree<'_>, text: Node<'_, '_>, mut tag: Tag, lines: &[String]) -> Splice {
    let region = tree::elements(text).find(|child| tree::tag_of(*child) == "flowRegion");
    let region = region.map_or("", |region| &tree.text[region.range()]);
    let inside: String = match lines {
        [only] if tree::tag_of(text) != "flowRoot" => escaped(only),
        _ => lines.iter().enumerate().map(|(index, words)| paragraph(tree, text, None, words, index > 0)).collect(),
    };
    tag.open();
    Splice::new(text.range(), format!("{}{region}{inside}</{}>", tag.text(), tree.written_name(text)))
}

/// A new line of `text`, in the look of the span `model` if there is one.
fn paragraph(tree: &Tree<'_>, text: Node<'_, '_>, model: Option<Node<'_, '_>>, words: &str, is_later: bool) -> String {
    let is_flowed = tree::tag_of(text) == "flowRoot";
    let name = format!("{}{}", tree.prefix(text), if is_flowed { "flowPara" } else { "tspan" });
    let mut opening = format!("<{name}");
    if !is_flowed {
        let x = model.and_then(|span| span.attribute("x")).or(text.attribute("x"));
        opening += &format!(" {}", attribute_text("x", x.unwrap_or("0")));
    }
    if is_later && !has_box(text) {
        opening += r#" dy="1.2em""#;
    }
    if let Some(model) = model.map(|span| Tag::of(tree, span)) {
        let is_look = |name: &str| INHERITED.contains(&name) || matches!(name, "style" | "class");
        for (name, value) in model.entries().filter(|(name, _)| is_look(name)) {
            opening += &format!(" {}", attribute_text(name, value));
        }
    }
    format!("{opening}>{}</{name}>", escaped(words))
}
