//! Folds style sheets and `style` attributes into plain attributes, so that later steps look in one place.

use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::dom::{Attribute, Element, Node};
use crate::colour;

pub fn apply(root: &Element) -> Element {
    let sheets = root.descendants().into_iter().filter(|element| &*element.name == "style");
    let css: String = sheets
        .flat_map(|sheet| &sheet.children)
        .filter_map(|node| if let Node::Text(text, _) = node { Some(&**text) } else { None })
        .collect();
    styled(Place { element: root, parent: None, index: 0 }, &StyleSheet::parse(&css))
}

/// An element, with what a selector may ask about its surroundings.
#[derive(Clone, Copy)]
struct Place<'a> {
    element: &'a Element,
    parent: Option<&'a Place<'a>>,
    /// Its index among its parent's children.
    index: usize,
}

impl simplecss::Element for Place<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.parent.copied()
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let earlier = self.parent?.element.children[..self.index].iter().enumerate();
        earlier.rev().find_map(|(index, node)| {
            if let Node::Element(element) = node { Some(Self { element, index, ..*self }) } else { None }
        })
    }

    fn has_local_name(&self, name: &str) -> bool {
        *self.element.name == *name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.element.get(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}

fn styled(place: Place<'_>, sheet: &StyleSheet<'_>) -> Element {
    let element = place.element;
    let mut made = Element {
        name: element.name.clone(),
        attributes: element.attributes.clone(),
        children: Vec::new(),
        span: element.span.clone(),
    };
    made.attributes.retain(|attribute| &*attribute.name != "style");
    let from_sheet = sheet
        .rules
        .iter()
        .filter(|rule| rule.selector.matches(&place))
        .flat_map(|rule| rule.declarations.iter().copied());
    let inline = element.attribute("style");
    let own = inline.into_iter().flat_map(|style| style.value.split(';')).filter_map(declaration);
    let mut declarations: Vec<Declaration<'_>> = from_sheet.chain(own).collect();
    declarations.sort_by_key(|declaration| declaration.important);
    let span = inline.map_or(&element.span, |style| &style.span);
    for (name, value) in declarations.into_iter().flat_map(longhands) {
        if !matches!(name, "id" | "href" | "xmlns")
            && !element.attribute(name).is_some_and(|attribute| attribute.forced)
        {
            made.set(Attribute { name: name.into(), value: value.into(), span: span.narrowed(value), forced: false });
        }
    }
    for attribute in &mut made.attributes {
        if let Some(value) = respelt(&attribute.name, &attribute.value) {
            attribute.value = value.into();
        }
    }
    for (index, child) in element.children.iter().enumerate() {
        match child {
            Node::Element(child) if &*child.name == "style" => {}
            Node::Element(element) => {
                made.children.push(Node::Element(styled(Place { element, parent: Some(&place), index }, sheet)))
            }
            other => made.children.push(other.clone()),
        }
    }
    made
}

/// The properties whose value is a colour or other paint.
pub const COLOURS: [&str; 5] = ["fill", "stroke", "color", "stop-color", "flood-color"];

/// A value that editors and browsers know, in the older spelling that the converter reads.
pub fn respelt(name: &str, value: &str) -> Option<String> {
    if name == "transform" {
        return (value.contains("deg") || value.contains("px")).then(|| value.replace("deg", "").replace("px", ""));
    }
    if !COLOURS.contains(&name) {
        return None;
    }
    let (function, arguments) = value.trim().split_once('(')?;
    if let Some(on_screen) = function.strip_suffix("icc-color") {
        return Some(on_screen.trim().to_owned());
    }
    if let Some(colour) = colour::device_cmyk(value) {
        return Some(colour.to_string());
    }
    let is_spaced = matches!(function, "rgb" | "rgba" | "hsl" | "hsla") && !arguments.contains(',');
    if !is_spaced {
        return None;
    }
    let arguments = arguments.strip_suffix(')')?.replace("deg", "");
    let (channels, alpha) = arguments.split_once('/').unwrap_or((&arguments, "1"));
    let alpha = super::text_style::length(alpha, 1.0, 1.0)?;
    Some(format!("{}a({},{alpha})", &function[..3], channels.split_whitespace().collect::<Vec<_>>().join(",")))
}

/// One declaration at a time, so that one which the tokenizer cannot read does not hide the rest.
fn declaration(text: &str) -> Option<Declaration<'_>> {
    let (name, value) = text.split_once(':')?;
    let important = value.trim_end().strip_suffix("!important");
    let plain =
        Declaration { name: name.trim(), value: important.unwrap_or(value).trim(), important: important.is_some() };
    if text.contains("/*") { DeclarationTokenizer::from(text).next() } else { Some(plain) }
}

fn longhands(Declaration { name, value, .. }: Declaration<'_>) -> Vec<(&str, &str)> {
    match name {
        "marker" => vec![("marker-start", value), ("marker-mid", value), ("marker-end", value)],
        "font" => {
            let Ok(font) = svgtypes::FontShorthand::from_str(value) else { return Vec::new() };
            vec![
                ("font-style", font.font_style.unwrap_or("normal")),
                ("font-weight", font.font_weight.unwrap_or("normal")),
                ("font-stretch", font.font_stretch.unwrap_or("normal")),
                ("font-variant", font.font_variant.unwrap_or("normal")),
                ("font-size", font.font_size),
                ("font-family", font.font_family),
            ]
        }
        _ => vec![(name, value)],
    }
}
