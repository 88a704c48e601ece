//! An opening tag, whose attributes can be changed while all else in it stays as it was typed.

use std::ops::Range;

use roxmltree::Node;

use super::Splice;
use super::tree::Tree;
use crate::template;

pub struct Tag {
    range: Range<usize>,
    /// `<` and the element's name.
    start: String,
    attributes: Vec<Attribute>,
    /// From the last attribute to the `>`.
    end: String,
}

struct Attribute {
    /// Space, and any namespace that is declared before it.
    lead: String,
    /// With its prefix.
    name: String,
    /// As it is in the file, unless it has been removed.
    written: Option<String>,
    value: String,
}

/// A value between `quote`s. Other quotes and `>` stay as they are, so that an expression can be read.
fn quoted(value: &str, quote: char) -> String {
    let mut text = String::from(quote);
    for character in value.chars() {
        match character {
            '&' => text.push_str("&amp;"),
            '<' => text.push_str("&lt;"),
            '"' if quote == '"' => text.push_str("&quot;"),
            '\'' if quote == '\'' => text.push_str("&apos;"),
            '\n' => text.push_str("&#10;"),
            _ => text.push(character),
        }
    }
    text.push(quote);
    text
}

pub fn attribute_text(name: &str, value: &str) -> String {
    format!("{name}={}", quoted(value, '"'))
}

impl Tag {
    pub fn of(tree: &Tree<'_>, element: Node<'_, '_>) -> Self {
        let text = tree.text;
        let first = element.range().start;
        let mut done = first + 1 + tree.written_name(element).len();
        let start = text[first..done].to_owned();
        let mut attributes = Vec::new();
        for attribute in element.attributes() {
            let written = &text[attribute.range()];
            attributes.push(Attribute {
                lead: text[done..attribute.range().start].to_owned(),
                name: written.split('=').next().unwrap_or_default().trim().to_owned(),
                written: Some(written.to_owned()),
                value: attribute.value().to_owned(),
            });
            done = attribute.range().end;
        }
        let last = done + template::tag_length(&text[done..]);
        Self { range: first..last, start, attributes, end: text[done..last].to_owned() }
    }

    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Whether it is also its own closing tag.
    pub fn is_closed(&self) -> bool {
        self.end.ends_with("/>")
    }

    /// Makes a tag that closes itself into one that needs closing.
    pub fn open(&mut self) {
        if let Some(rest) = self.end.strip_suffix("/>") {
            self.end = format!("{}>", rest.trim_end());
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let kept = self.attributes.iter().filter(|attribute| attribute.written.is_some());
        kept.map(|attribute| (attribute.name.as_str(), attribute.value.as_str()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.entries().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        if self.get(name) == Some(value) {
            return;
        }
        if let Some(old) = self.attributes.iter_mut().find(|attribute| attribute.name == name) {
            let quote = old.written.as_ref().and_then(|written| written.chars().last()).unwrap_or('"');
            old.written = Some(format!("{name}={}", quoted(value, quote)));
            old.value = value.to_owned();
            return;
        }
        let lead = self.new_lead();
        let written = Some(attribute_text(name, value));
        self.attributes.push(Attribute { lead, name: name.to_owned(), written, value: value.to_owned() });
    }

    /// A new attribute gets a line of its own where all the others have one, as Inkscape writes them.
    fn new_lead(&self) -> String {
        let has_own_line = |attribute: &Attribute| attribute.lead.contains('\n');
        match self.attributes.last() {
            Some(last) if self.attributes.iter().all(has_own_line) => {
                last.lead[last.lead.trim_end().len()..].to_owned()
            }
            _ => " ".to_owned(),
        }
    }

    pub fn remove(&mut self, name: &str) {
        for attribute in self.attributes.iter_mut().filter(|attribute| attribute.name == name) {
            attribute.written = None;
        }
    }

    pub fn text(&self) -> String {
        let mut text = self.start.clone();
        for Attribute { lead, written, .. } in &self.attributes {
            match written {
                Some(written) => text.extend([lead.as_str(), written]),
                None => text.push_str(lead.trim_end()),
            }
        }
        text + &self.end
    }

    pub fn splice(&self) -> Splice {
        Splice::new(self.range(), self.text())
    }
}
