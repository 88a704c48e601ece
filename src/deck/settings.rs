//! Everything in a deck file but its cards, with each deck that it extends laid underneath.

use indexmap::IndexMap;

use super::yaml::Node;
use super::{Covers, Field, Look, Reference, Role, Setting, Shape, Style, columns};
use crate::diag::{Code, Diagnostic, Report, Result};
use crate::expr::Map;
use crate::files::Loc;
use crate::geom::Size;
use crate::limits;

/// The newest version of the deck file that this program reads.
const VERSION: u32 = 1;

const KEYS: [&str; 17] = [
    "coverstock",
    "name",
    "extends",
    "size",
    "shape",
    "template",
    "back",
    "print",
    "box",
    "vars",
    "icons",
    "keywords",
    "fields",
    "styles",
    "cards",
    "legal_in",
    "formats",
];

const PRINT_KEYS: [&str; 18] = [
    "paper",
    "duplex",
    "marks",
    "cut_lines",
    "register",
    "tile",
    "back_offset",
    "margin",
    "gap",
    "bleed",
    "corners",
    "layout",
    "max_dpi",
    "jpeg",
    "pdf",
    "profile",
    "ink_limit",
    "page_order",
];

const BOX_KEYS: [&str; 2] = ["cover", "back_cover"];

/// What a named style may set.
const STYLE_KEYS: [&str; 13] = [
    "fill",
    "stroke",
    "stroke-width",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "font-variant",
    "letter-spacing",
    "baseline-shift",
    "text-decoration",
    "text-transform",
    "text-shadow",
];

#[derive(Default)]
pub struct Settings {
    pub look: Look,
    pub covers: Covers,
    pub print: IndexMap<String, Setting>,
    pub vars: Map,
    pub icons: IndexMap<String, Reference>,
    pub keywords: IndexMap<String, Setting>,
    pub styles: IndexMap<String, Style>,
    pub fields: IndexMap<String, Field>,
    /// The `formats` of each file, furthest ancestor first.
    pub formats: Vec<Node>,
    /// Each file that has been applied, the last one first.
    pub layers: Vec<Node>,
}

/// Refuses a file from a later release, before its unknown keys are reported as mistakes.
pub fn check_version(root: &Node) -> Result<()> {
    let Some(node) = root.get("coverstock") else { return Ok(()) };
    match node.text()?.parse::<u32>() {
        Ok(1..=VERSION) => Ok(()),
        Ok(later) if later > VERSION => Err(Diagnostic::error(
            Code::Version,
            format!("this deck is in format {later}, and this coverstock reads up to {VERSION}"),
        )
        .at(&node.span)
        .hint("install a newer coverstock")),
        _ => Err(Diagnostic::error(Code::Version, "`coverstock` is the file format's version")
            .at(&node.span)
            .hint(format!("write `coverstock: {VERSION}`"))),
    }
}

impl Settings {
    /// Lays the deck file `file` over what has been read so far.
    pub fn apply(&mut self, root: &Node, file: &Loc, report: &mut Report) {
        root.check_keys(&KEYS, "a deck", report);
        self.layers.insert(0, root.clone());
        let reference =
            |node: &Node| node.setting().map(|Setting { text, span }| Reference { text, span, folder: file.folder() });
        let size = |node: &Node| {
            let size =
                Size::card(node.text()?).map_err(|message| Diagnostic::error(Code::Size, message).at(&node.span))?;
            Ok((size, node.span.clone()))
        };
        let look = Look {
            size: root.get("size").and_then(|node| report.take(size(node))),
            template: root.get("template").and_then(|node| report.take(reference(node))),
            back: root.get("back").and_then(|node| report.take(reference(node))),
            shape: root.get("shape").and_then(|node| report.take(Shape::read(node))),
        };
        self.look = look.or(&self.look);
        if let Some(print) = root.get("print") {
            print.check_keys(&PRINT_KEYS, "`print`", report);
            for key in PRINT_KEYS {
                if let Some(node) = print.get(key)
                    && let Some(setting) = report.take(node.setting())
                {
                    self.print.insert(key.to_owned(), setting);
                }
            }
        }
        if let Some(covers) = root.get("box") {
            covers.check_keys(&BOX_KEYS, "`box`", report);
            let mut cover = |key: &str| covers.get(key).and_then(|node| report.take(reference(node)));
            self.covers.front = cover("cover").or(self.covers.front.take());
            self.covers.back = cover("back_cover").or(self.covers.back.take());
        }
        let entries = |key: &str, report: &mut Report| {
            root.get(key).and_then(|node| report.take(node.entries())).unwrap_or_default()
        };
        for entry in entries("vars", report) {
            self.vars.insert(&entry.key, entry.value.to_value());
        }
        for entry in entries("icons", report) {
            if let Some(icon) = report.take(reference(&entry.value)) {
                self.icons.insert(entry.key.to_string(), icon);
            }
        }
        for entry in entries("keywords", report) {
            if let Some(text) = report.take(entry.value.setting()) {
                self.keywords.insert(entry.key.to_string(), text);
            }
        }
        for entry in entries("styles", report) {
            if self.styles.len() >= limits::STYLES {
                report.push(
                    Diagnostic::limit(format!("a deck has at most {} styles", limits::STYLES)).at(&entry.value.span),
                );
                break;
            }
            self.styles.insert(entry.key.to_string(), style(&entry.value, report));
        }
        for entry in entries("fields", report) {
            let name = columns::field_name(&entry.key);
            let mut field = Field::read(entry, report);
            // An expansion that only gives a private field a type must not publish it.
            let privacy = self.fields.get(&name).and_then(|old| old.role).filter(|role| *role == Role::Private);
            field.role = field.role.or(privacy);
            self.fields.insert(name, field);
        }
        if let Some(formats) = root.get("formats") {
            self.formats.push(formats.clone());
        }
    }
}

fn style(node: &Node, report: &mut Report) -> Style {
    let mut style = Style { properties: IndexMap::new(), span: node.span.clone() };
    node.check_keys(&STYLE_KEYS, "a style", report);
    for entry in report.take(node.entries()).unwrap_or_default() {
        if let Some(value) = report.take(entry.value.setting()) {
            style.properties.insert(entry.key.to_string(), value);
        }
    }
    style
}
