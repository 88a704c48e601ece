//! Where a template's own text names a field, so that the field can be renamed and no other byte changes.

use std::ops::Range;
use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};

use super::directives::{closing, opening};
use super::dom;
use crate::diag::{Result, Source};
use crate::expr::{self, Sight};

const CDATA: [&str; 2] = ["<![CDATA[", "]]>"];

#[derive(Default)]
pub struct Mentions {
    /// For each mention, the bytes that spell it. An editor may have split one word among several elements.
    pub places: Vec<Vec<Range<usize>>>,
    /// The names that the template gives with loops and `data-let`.
    pub locals: Vec<String>,
    /// The other files that it takes parts from.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub path: String,
    /// The local names that the part sees.
    pub locals: Vec<String>,
}

/// Finds `field` in a template, or in a file of parts that is given the local names `outer`.
pub fn find(source: &Arc<Source>, field: &str, outer: &[String]) -> Result<Mentions> {
    // This holds the file to the limits, and says what is wrong with it.
    dom::parse(source)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let mut search = Search { text: &source.text, field, locals: outer.to_vec(), found: Mentions::default() };
    if let Ok(document) = Document::parse_with_options(&source.text, options) {
        search.element(document.root_element(), false);
    }
    Ok(search.found)
}

/// Text with its entities read, and the bytes of the file that each of its own bytes came from.
#[derive(Default)]
struct Decoded {
    text: String,
    origins: Vec<Range<usize>>,
}

impl Decoded {
    fn of(file: &str, range: Range<usize>) -> Self {
        let mut decoded = Self::default();
        decoded.add(file, range);
        decoded
    }

    fn add(&mut self, file: &str, range: Range<usize>) {
        let mut at = range.start;
        let mut is_literal = false;
        while let Some(rest) = file.get(at..range.end)
            && let Some(first) = rest.chars().next()
        {
            let mark = CDATA[usize::from(is_literal)];
            if rest.starts_with(mark) {
                at += mark.len();
                is_literal = !is_literal;
                continue;
            }
            let entity = if first == '&' && !is_literal { entity(rest) } else { None };
            let (letter, length) = entity.unwrap_or((first, first.len_utf8()));
            self.text.push(if letter == '\u{a0}' { ' ' } else { letter });
            self.origins.resize(self.text.len(), at..at + length);
            at += length;
        }
    }

    /// Where `range` of the text is in the file.
    fn places(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let mut places: Vec<Range<usize>> = Vec::new();
        for origin in &self.origins[range] {
            match places.last_mut() {
                Some(last) if origin.start <= last.end => last.end = origin.end,
                _ => places.push(origin.clone()),
            }
        }
        places
    }
}

/// The letter of the entity that `text` starts with, and its length in bytes.
fn entity(text: &str) -> Option<(char, usize)> {
    let (name, _) = text[1..].split_once(';')?;
    let letter = match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })?,
    };
    Some((letter, name.len() + "&;".len()))
}

struct Search<'a> {
    text: &'a str,
    field: &'a str,
    /// Those that the element in hand sees.
    locals: Vec<String>,
    found: Mentions,
}

/// The words of one `<text>`, whose placeholders may run from one `<tspan>` into the next.
#[derive(Default)]
struct Words {
    decoded: Decoded,
    /// Where each piece starts, and the local names that it sees.
    pieces: Vec<(usize, Vec<String>)>,
}

impl Search<'_> {
    /// Looks through an element. Within a `<text>`, its words are given back for that to look through.
    fn element(&mut self, element: Node<'_, '_>, is_in_text: bool) -> Vec<(Range<usize>, Vec<String>)> {
        let outer = self.locals.len();
        self.attributes(element);
        let is_text = matches!(element.tag_name().name(), "text" | "flowRoot");
        let mut pieces = Vec::new();
        for child in element.children() {
            if child.is_text() {
                // The range of a text leaves out a CDATA section that continues it.
                let end = child.next_sibling().map_or_else(|| self.content_end(element), |next| next.range().start);
                pieces.push((child.range().start..end, self.locals.clone()));
            } else if child.is_element() {
                pieces.extend(self.element(child, is_in_text || is_text));
            }
        }
        self.locals.truncate(outer);
        if is_in_text {
            return pieces;
        }
        let mut words = Words::default();
        for (range, locals) in pieces {
            words.pieces.push((words.decoded.text.len(), locals));
            words.decoded.add(self.text, range);
        }
        for range in placeholders(&words.decoded.text) {
            let piece = words.pieces.iter().rfind(|(start, _)| *start < range.start);
            let locals = piece.map_or(&[][..], |(_, locals)| locals);
            let found = self.mentions(&words.decoded, range, locals);
            self.found.places.extend(found);
        }
        Vec::new()
    }

    /// Where the closing tag of `element` starts.
    fn content_end(&self, element: Node<'_, '_>) -> usize {
        self.text[..element.range().end].rfind('<').unwrap_or_default()
    }

    fn attributes(&mut self, element: Node<'_, '_>) {
        let mut attributes: Vec<_> = element.attributes().collect();
        // A loop's names are seen by `data-let`, and both are seen by the rest.
        attributes.sort_by_key(|attribute| (attribute.name() != "data-for", attribute.name() != "data-let"));
        for attribute in attributes {
            let value = Decoded::of(self.text, attribute.range_value());
            let whole = 0..value.text.len();
            match attribute.name() {
                "data-for" => self.repeat(&value),
                "data-let" => self.bindings(&value),
                "data-optional" => self.optional(&value),
                "data-if" | "data-qr" => self.expression(&value, whole),
                name if name.starts_with("data-set-") => self.expression(&value, whole),
                "href" if element.tag_name().name() == "use" && !value.text.contains("{{") => self.part(&value.text),
                _ => {
                    for range in placeholders(&value.text) {
                        self.expression(&value, range);
                    }
                }
            }
        }
    }

    fn mentions(&self, decoded: &Decoded, range: Range<usize>, locals: &[String]) -> Vec<Vec<Range<usize>>> {
        let found = expr::mentions(&decoded.text[range.clone()], self.field, Sight { locals, zones: &[] });
        found.into_iter().map(|name| decoded.places(range.start + name.start..range.start + name.end)).collect()
    }

    fn expression(&mut self, decoded: &Decoded, range: Range<usize>) {
        let found = self.mentions(decoded, range, &self.locals);
        self.found.places.extend(found);
    }

    fn give(&mut self, name: &str) {
        self.locals.push(name.trim().to_owned());
        self.found.locals.push(name.trim().to_owned());
    }

    fn repeat(&mut self, value: &Decoded) {
        let Some((names, over)) = value.text.split_once(" in ") else { return };
        self.expression(value, value.text.len() - over.len()..value.text.len());
        for name in names.split(',').chain(["loop"]) {
            self.give(name);
        }
    }

    fn bindings(&mut self, value: &Decoded) {
        let mut start = 0;
        for binding in super::directives::split_bindings(&value.text) {
            if let Some((name, _)) = binding.split_once('=') {
                self.expression(value, start + name.len() + 1..start + binding.len());
                self.give(name);
            }
            start += binding.len() + 1;
        }
    }

    fn optional(&mut self, value: &Decoded) {
        let mut start = 0;
        for name in value.text.split(|c: char| c.is_ascii_whitespace() || c == ',') {
            if name == self.field {
                self.found.places.push(value.places(start..start + name.len()));
            }
            start += name.len() + 1;
        }
    }

    fn part(&mut self, address: &str) {
        if let Some((path, _)) = address.trim().split_once('#')
            && !path.is_empty()
            && !path.contains(':')
        {
            let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned();
            self.found.parts.push(Part { path, locals: self.locals.clone() });
        }
    }
}

/// The inside of each `{{ }}`.
fn placeholders(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut done = 0;
    while let Some(open) = opening(&text[done..]) {
        let start = done + open + "{{".len();
        let Some(length) = closing(&text[start..]) else { break };
        found.push(start..start + length);
        done = start + length + "}}".len();
    }
    found
}
