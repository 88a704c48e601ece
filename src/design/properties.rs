//! An element's properties, which may be attributes, parts of its `style`, or given by a style sheet.

use std::ops::Range;

use roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, StyleSheet};

use super::tag::Tag;
use super::tree::{self, Tree};
use super::{Splice, Values, refusal};
use crate::diag::Result;

pub const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
pub const SODIPODI: &str = "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// The properties that what a group or a text holds takes from it.
pub const INHERITED: [&str; 22] = [
    "fill",
    "fill-opacity",
    "fill-rule",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-linejoin",
    "stroke-linecap",
    "stroke-dasharray",
    "paint-order",
    "color",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "letter-spacing",
    "text-anchor",
    "text-align",
    "text-shadow",
    "text-transform",
    "line-height",
    "white-space",
];
/// The other properties that a style can give.
const UNINHERITED: [&str; 3] = ["opacity", "display", "filter"];
/// Drawing programs read these only from `style`.
const STYLE_ONLY: [&str; 5] = ["text-align", "text-shadow", "text-transform", "line-height", "white-space"];
/// Inkscape prefers this to the font properties, so it has to go when they change.
const INKSCAPE_FONT: &str = "-inkscape-font-specification";

/// Where each `name: value` of a `style` is, without its semicolon.
fn declarations(style: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    style.split(';').map(move |part| {
        let range = start..start + part.len();
        start = range.end + 1;
        range
    })
}

fn declared(style: &str, name: &str) -> Option<Range<usize>> {
    let has_name =
        |range: &Range<usize>| style[range.clone()].split_once(':').is_some_and(|(own, _)| own.trim() == name);
    declarations(style).filter(has_name).last()
}

pub fn style_entries(style: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = declarations(style).filter_map(|range| style[range].split_once(':'));
    pairs.map(|(name, value)| (name.trim(), value.trim()))
}

impl Tag {
    /// From its `style`, else from the attribute.
    pub fn property(&self, name: &str) -> Option<&str> {
        let styled = style_entries(self.get("style").unwrap_or_default()).filter(|(own, _)| *own == name).last();
        styled.map(|(_, value)| value).or(self.get(name))
    }

    /// Writes it where it has effect. `is_styled` says that an attribute would lose to a style sheet.
    pub fn set_property(&mut self, name: &str, value: &str, is_styled: bool) {
        let mut style = self.get("style").unwrap_or_default().to_owned();
        let can_be_styled = INHERITED.contains(&name) || UNINHERITED.contains(&name);
        let joins_style = is_styled || (!style.is_empty() && self.get(name).is_none());
        if let Some(range) = declared(&style, name) {
            let old = &style[range.clone()];
            let old_value = old.split_once(':').map_or("", |(_, value)| value.trim_start());
            style.replace_range(range.end - old_value.len()..range.end, value);
        } else if STYLE_ONLY.contains(&name) || (can_be_styled && joins_style) {
            let separator = if style.trim().is_empty() || style.trim_end().ends_with(';') { "" } else { ";" };
            style.extend([separator, name, ":", value]);
        } else {
            return self.set(name, value);
        }
        self.set("style", &style);
    }

    pub fn remove_property(&mut self, name: &str) {
        self.remove(name);
        let Some(mut style) = self.get("style").map(str::to_owned) else { return };
        while let Some(range) = declared(&style, name) {
            let is_last = range.end == style.len();
            let with_semicolon =
                if is_last { range.start.saturating_sub(1)..range.end } else { range.start..range.end + 1 };
            style.replace_range(with_semicolon, "");
            if style.trim().is_empty() {
                self.remove("style");
            } else {
                self.set("style", &style);
            }
        }
    }
}

/// Refuses what could not be written as an attribute, or would run as a script if the file were opened in a browser.
pub fn check(name: &str, value: &str) -> Result<()> {
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let is_script = name.to_ascii_lowercase().starts_with("on");
    if !is_name || is_script || name == "xmlns" {
        return Err(refusal(format!("a layer cannot be given `{name}`")));
    }
    if value.contains(';') && (INHERITED.contains(&name) || UNINHERITED.contains(&name)) {
        return Err(refusal(format!("`{value}` is not a value for `{name}`")).hint("leave out the semicolon"));
    }
    Ok(())
}

pub fn set(tree: &Tree<'_>, element: Node<'_, '_>, values: &Values) -> Result<Vec<Splice>> {
    let css = style_sheets(tree);
    let styled = sheet_entries(&StyleSheet::parse(&css), element);
    let mut tag = Tag::of(tree, element);
    // A text's own spans would otherwise keep the look that they have.
    let spans = element.descendants().skip(1).filter(|node| tree::is_text(element) && node.is_element());
    let mut span_tags: Vec<Tag> = spans.map(|span| Tag::of(tree, span)).collect();
    for (name, value) in values {
        check(name, value.as_deref().unwrap_or_default())?;
        let name = if name == "href" { link_name(element) } else { name.clone() };
        match value {
            Some(value) => tag.set_property(&name, value, styled.iter().any(|(own, _)| *own == name)),
            None => tag.remove_property(&name),
        }
        if INHERITED.contains(&name.as_str()) {
            for span in &mut span_tags {
                span.remove_property(&name);
            }
        }
        if matches!(name.as_str(), "font-family" | "font-weight" | "font-style") {
            for each in span_tags.iter_mut().chain([&mut tag]) {
                each.remove_property(INKSCAPE_FONT);
            }
        }
    }
    Ok(span_tags.iter().chain([&tag]).map(Tag::splice).collect())
}

/// `href`, as the element spells it.
fn link_name(element: Node<'_, '_>) -> String {
    let is_old =
        element.attributes().any(|attribute| attribute.namespace() == Some(XLINK) && attribute.name() == "href");
    if is_old { prefixed(element, XLINK, "href") } else { None }.unwrap_or_else(|| "href".to_owned())
}

/// A name in another program's namespace, if the file declares that.
fn prefixed(element: Node<'_, '_>, namespace: &str, name: &str) -> Option<String> {
    Some(format!("{}:{name}", element.lookup_prefix(namespace)?))
}

/// A file from Inkscape gets Inkscape's label, so that both programs show the name.
pub fn rename(tree: &Tree<'_>, element: Node<'_, '_>, name: &str) -> Result<Vec<Splice>> {
    let mut tag = Tag::of(tree, element);
    let attribute = prefixed(element, INKSCAPE, "label").unwrap_or_else(|| "data-name".to_owned());
    if name.trim().is_empty() {
        tag.remove(&attribute);
        tag.remove("data-name");
    } else {
        tag.set(&attribute, name.trim());
    }
    Ok(vec![tag.splice()])
}

pub fn lock(tree: &Tree<'_>, element: Node<'_, '_>, locked: bool) -> Result<Vec<Splice>> {
    let mut tag = Tag::of(tree, element);
    let attribute = prefixed(element, SODIPODI, "insensitive").unwrap_or_else(|| "data-locked".to_owned());
    if locked {
        tag.set(&attribute, "true");
    } else {
        tag.remove(&attribute);
        tag.remove("data-locked");
    }
    Ok(vec![tag.splice()])
}

/// The text of all the file's `<style>`s.
pub fn style_sheets(tree: &Tree<'_>) -> String {
    let sheets = tree.root().descendants().filter(|node| tree::tag_of(*node) == "style");
    sheets.flat_map(|sheet| sheet.children()).filter_map(|node| node.text()).collect()
}

/// What `sheet` gives an element. A later entry beats an earlier.
pub fn sheet_entries<'s>(sheet: &StyleSheet<'s>, element: Node<'_, '_>) -> Vec<(&'s str, &'s str)> {
    let rules = sheet.rules.iter().filter(|rule| rule.selector.matches(&Selectable(element)));
    rules.flat_map(|rule| &rule.declarations).map(|declaration| (declaration.name, declaration.value)).collect()
}

struct Selectable<'a, 't>(Node<'a, 't>);

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
