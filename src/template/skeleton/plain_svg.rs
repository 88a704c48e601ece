//! Writes a tree out as SVG for the converter, with a marker in place of each text and picture.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::layout::{self, Stacking};
use super::{Key, Slot, legible};
use crate::diag::{Code, Diagnostic};
use crate::frame::{Bounds, Image};
use crate::limits;
use crate::memo::Memo;
use crate::svg::{self, MARKER, escape};
use crate::template::dom::{Attribute, Element, Node};
use crate::template::fill::{Filler, Filter, Placement};
use crate::template::picture::PictureSlot;
use crate::template::references::{References, urls};
use crate::template::text_slot::{self, Seat, TextSlot};
use crate::template::text_style::{Inherited, length};
use crate::template::{Problem, avoid, parts, typeset};

/// Attributes that place an element or its contents, and mean nothing on a group that stands in for it.
pub(super) const GEOMETRY: [&str; 10] =
    ["x", "y", "dx", "dy", "width", "height", "href", "viewBox", "preserveAspectRatio", "rotate"];
/// Attributes that act on an element as a whole, after its filter.
const OUTER: [&str; 7] = ["transform", "transform-origin", "opacity", "clip-path", "mask", "mix-blend-mode", "filter"];
/// Properties that the converter reads only from `style`.
const STYLE_ONLY: [&str; 3] = ["mix-blend-mode", "isolation", "font-kerning"];

#[derive(Default)]
pub struct Plain {
    pub text: String,
    pub slots: Vec<Slot>,
    pub images: Vec<Arc<Image>>,
    pub problems: Vec<Problem>,
    pub needs_holes: bool,
    /// The holes in each text that the converter sets itself.
    pub outlined: Vec<Vec<usize>>,
}

/// What becomes of text and pictures in a part of the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Marked,
    /// They are only definitions, and each `<use>` gets its own copy.
    Skipped,
    /// The converter draws them, as it must in a mask, clip or pattern.
    Drawn,
}

pub(super) struct Writer<'a> {
    pub out: Plain,
    pub references: &'a References<'a>,
    filler: &'a Filler<'a>,
    has_holes: bool,
    pub traced: bool,
    blurred_shadows: usize,
    /// The ids of the elements that some text avoids.
    pub obstacles: FxHashSet<&'a str>,
    pub stacking: Stacking,
    /// What percentages are of.
    pub view: Bounds,
}

pub fn write<'a>(root: &'a Element, references: &'a References<'a>, filler: &'a Filler<'a>, key: &Key) -> Plain {
    let view = filler.view.view_box;
    let mut writer = Writer {
        out: Plain::default(),
        references,
        filler,
        has_holes: key.holes.is_some(),
        traced: key.traced,
        blurred_shadows: 0,
        obstacles: if filler.template.avoids {
            root.descendants().into_iter().flat_map(avoid::ids).collect()
        } else {
            FxHashSet::default()
        },
        stacking: Stacking::default(),
        view,
    };
    let colour = filler.request.colour.map(|colour| format!(r#" color="{colour}""#)).unwrap_or_default();
    let Bounds { left: x, top: y, .. } = view;
    let width = view.width();
    let height = view.height();
    writer.put(format_args!(
        r#"<svg {} width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"{colour}>"#,
        svg::NAMESPACES
    ));
    writer.open("g", root, |name| !GEOMETRY.contains(&name));
    writer.children(root, &Inherited::new(filler.request.colour).within(root), Mode::Marked);
    writer.out.text.push_str("</g></svg>");
    writer.out
}

/// What percentages are of within an `<svg>` that is inside another.
fn inner_view(svg: &Element, style: &Inherited, outer: Bounds) -> Bounds {
    let side = |name, whole| svg.get(name).and_then(|value| length(value, style.size, whole)).unwrap_or(whole);
    match svg.get("viewBox").and_then(|text| text.parse::<svgtypes::ViewBox>().ok()) {
        Some(view) => Bounds::new(view.x as f32, view.y as f32, view.w as f32, view.h as f32),
        None => Bounds::new(0.0, 0.0, side("width", outer.width()), side("height", outer.height())),
    }
}

/// Whether a `filter` ends by laying what it was given, unchanged, over whatever it has made of that.
fn keeps_source(filter: &str, references: &References<'_>) -> bool {
    let mut ids = urls(filter);
    let Some(id) = ids.next() else {
        let functions = filter.matches('(').count() - filter.matches("rgb").count() - filter.matches("hsl").count();
        return functions == filter.matches("drop-shadow(").count();
    };
    let Some(definition) = references.get(id).filter(|_| ids.next().is_none()) else { return false };
    let Some(last) = definition.elements().last() else { return false };
    let takes_source = |step: &Element| step.get("in") == Some("SourceGraphic");
    match &*last.name {
        "feDropShadow" => takes_source(last) || definition.elements().count() == 1,
        "feMerge" => last.elements().last().is_some_and(takes_source),
        "feComposite" => takes_source(last) && last.get("operator").is_none_or(|operator| operator == "over"),
        "feBlend" => takes_source(last) && last.get("mode").is_none_or(|mode| mode == "normal"),
        _ => false,
    }
}

/// Adds the holes of a text that the converter will set. It passes over elements that it does not know.
fn shown_holes(element: &Element, style: &Inherited, holes: &mut Vec<usize>) {
    if !matches!(&*element.name, "text" | "tspan" | "textPath" | "a") || element.get("display") == Some("none") {
        return;
    }
    for child in &element.children {
        match child {
            Node::Element(span) => shown_holes(span, &style.within(span), holes),
            Node::Hole(hole) if style.size > 0.0 => holes.push(*hole),
            Node::Hole(_) | Node::Text(..) => {}
        }
    }
}

impl Writer<'_> {
    fn put(&mut self, text: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.out.text.write_fmt(text);
    }

    /// Writes an opening tag with those of `element`'s attributes that are `wanted`.
    pub fn open(&mut self, tag: &str, element: &Element, wanted: impl Fn(&str) -> bool) {
        self.put(format_args!("<{tag}"));
        let mut style = String::new();
        for attribute in &element.attributes {
            let name = &*attribute.name;
            let value = &attribute.value;
            let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            let is_ours =
                name.starts_with("data-") || name == "xmlns" || name == "style" || value.starts_with("coverstock-");
            match name {
                _ if !wanted(name) || is_ours || !(is_name || name == "xml:space") => {}
                // The converter would drop the element, where editors and browsers draw it plain.
                "filter" if self.references.lacks_filter(value) => {}
                _ if STYLE_ONLY.contains(&name) => style.extend([name, ":", value, ";"]),
                _ => self.put(format_args!(r#" {name}="{}""#, escape(value))),
            }
        }
        if !style.is_empty() {
            self.put(format_args!(r#" style="{}""#, escape(&style)));
        }
        self.out.text.push('>');
    }

    fn marker(&mut self, slot: Slot) -> usize {
        self.out.slots.push(slot);
        self.out.slots.len() - 1
    }

    /// Opens a group that comes back from the converter as `slot`.
    pub fn open_marked(&mut self, slot: Slot) {
        let number = self.marker(slot);
        self.put(format_args!(r#"<g id="{MARKER}{number}">"#));
    }

    fn rectangle(&mut self, number: usize, bounds: Bounds, paint: &str) {
        let Bounds { left: x, top: y, .. } = bounds;
        let width = bounds.width();
        let height = bounds.height();
        self.put(format_args!(
            r#"<rect id="{MARKER}{number}" x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#
        ));
    }

    fn children(&mut self, parent: &Element, style: &Inherited, mode: Mode) {
        // A `<switch>` chooses among its own children, so they cannot be put in groups.
        let traced = self.traced;
        self.traced &= &*parent.name != "switch";
        for child in parent.elements() {
            self.check_claims(child);
            self.stacking.seat = Seat::Loose;
            self.element(child, style, mode);
        }
        self.traced = traced;
    }

    pub fn unnoted(&mut self, element: &Element, inherited: &Inherited, mode: Mode) {
        let recoloured = legible::recoloured(element, inherited);
        let element = recoloured.as_ref().unwrap_or(element);
        let is_measured = mode == Mode::Marked
            && self.references.has_relative_cut(element)
            && element.get("display") != Some("none")
            && text_slot::is_unmeasured(element);
        let mode = if is_measured { Mode::Drawn } else { mode };
        match element.get("filter") {
            Some(filter) if self.references.lacks_filter(filter) => self.unfiltered(element, inherited, mode),
            Some(filter) if filter != "none" && mode == Mode::Marked && self.is_unfinished(element) => {
                self.filtered(element, filter, inherited)
            }
            _ => self.unfiltered(element, inherited, mode),
        }
    }

    /// Whether each card has work to do on what `element` draws: filling in its text and pictures, or stretching it.
    fn is_unfinished(&self, element: &Element) -> bool {
        self.stacking.is_elastic || self.references.has_slots(element)
    }

    /// A filter over something unfinished has to wait for it, so it becomes a slot around it.
    fn filtered(&mut self, element: &Element, filter: &str, inherited: &Inherited) {
        let references = self.references;
        let outer = std::mem::take(&mut self.out.text);
        let seat = self.stacking.seat;
        for first in urls(filter).filter_map(|id| references.get(id)) {
            for definition in std::iter::successors(Some(first), |filter| references.linked(filter)) {
                let elastic = self.stacking.is_elastic.then(|| layout::with_elastic_region(definition));
                self.unfiltered(elastic.as_ref().unwrap_or(definition), inherited, Mode::Drawn);
            }
        }
        let definitions = std::mem::replace(&mut self.out.text, outer);
        self.stacking.seat = seat;
        let keeps_source = keeps_source(filter, references);
        self.open("g", element, |name| OUTER.contains(&name) && name != "filter");
        self.open_marked(Slot::Filter(Arc::new(Filter {
            value: filter.to_owned(),
            definitions,
            keeps_source,
            stretched: Memo::default(),
            span: element.span.clone(),
        })));
        let mut inner = element.clone();
        inner.attributes.retain(|attribute| !OUTER.contains(&&*attribute.name));
        self.unfiltered(&inner, inherited, Mode::Marked);
        self.out.text.push_str("</g></g>");
    }

    fn unfiltered(&mut self, element: &Element, inherited: &Inherited, mode: Mode) {
        let style = inherited.within(element);
        let hidden = element.get("display") == Some("none") && mode == Mode::Marked;
        let mode = match &*element.name {
            "clipPath" | "mask" | "pattern" | "marker" | "filter" => Mode::Drawn,
            "defs" | "symbol" => Mode::Skipped,
            _ if hidden => Mode::Skipped,
            _ => mode,
        };
        if mode != Mode::Skipped {
            self.out.problems.extend(self.references.broken_in(element).map(Problem::from));
        }
        let holds_part = element.get(parts::HOLDS_PART).is_some();
        let target = if holds_part { element.elements().next() } else { self.references.linked(element) };
        if mode != Mode::Skipped
            && let Some(kind) = element.attribute("data-stack")
            && self.stack(element, kind, &style, mode)
        {
            return;
        }
        match &*element.name {
            "text" | "flowRoot" | "image" if mode == Mode::Skipped => {}
            "text" | "flowRoot" => self.text(element, &style, mode),
            "image" => self.picture(element, &style, mode),
            "use"
                if mode != Mode::Skipped
                    && target.is_some_and(|target| {
                        holds_part
                            || self.references.has_slots(target)
                            || (mode == Mode::Marked && self.stacking.is_elastic)
                    }) =>
            {
                if let Some(target) = target {
                    self.copy(element, target, &style, mode);
                }
            }
            name => {
                self.open(name, element, |_| true);
                let outer = self.view;
                self.view = if name == "svg" { inner_view(element, &style, outer) } else { outer };
                self.children(element, &style, mode);
                self.view = outer;
                self.put(format_args!("</{name}>"));
            }
        }
    }

    /// Writes out what a `<use>` stands for, so that its text and pictures get markers of their own.
    fn copy(&mut self, user: &Element, target: &Element, style: &Inherited, mode: Mode) {
        let along = |name, whole| user.get(name).and_then(|value| length(value, style.size, whole)).unwrap_or(0.0);
        let shift = format!("translate({} {})", along("x", self.view.width()), along("y", self.view.height()));
        if mode == Mode::Drawn && target.is_text() {
            // A clip may hold text, but not a group.
            let mut text = target.clone();
            let transform =
                [user.get("transform").unwrap_or_default(), &shift, target.get("transform").unwrap_or_default()]
                    .join(" ");
            text.set(Attribute {
                name: "transform".into(),
                value: transform.into(),
                span: user.span.clone(),
                forced: false,
            });
            return self.element(&text, style, mode);
        }
        self.open("g", user, |name| !GEOMETRY.contains(&name));
        self.put(format_args!(r#"<g transform="{shift}">"#));
        self.check_claims(target);
        let mut copy = target.clone();
        if matches!(&*target.name, "symbol" | "svg") {
            copy.name = "svg".into();
            for size in ["width", "height"].into_iter().filter_map(|name| user.attribute(name)) {
                copy.set(size.clone());
            }
        }
        self.element(&copy, style, mode);
        self.out.text.push_str("</g></g>");
    }

    fn text(&mut self, text: &Element, style: &Inherited, mode: Mode) {
        if mode == Mode::Drawn || text_slot::is_exotic(text, style) {
            return self.outlined_text(text, style);
        }
        let slot =
            match TextSlot::read(text, style, self.references, self.view, self.stacking.seat, &self.stacking.avoids) {
                Ok(slot) => Arc::new(slot),
                Err(problem) => return self.out.problems.push(problem.into()),
            };
        if !slot.has_box()
            && let Some(given) = text.attribute("data-avoid")
        {
            let problem = Diagnostic::warning(Code::BadTemplate, "text with no box cannot flow round anything");
            self.out.problems.push(problem.at(&given.span).hint("give it a `data-box`, or put it in a stack").into());
        }
        let blurred = |span: &Inherited| span.shadows.iter().filter(|shadow| shadow.blur > 0.0).count();
        self.blurred_shadows += slot.spans.iter().map(blurred).max().unwrap_or(0);
        if self.blurred_shadows > limits::BLURRED_SHADOWS {
            let message = format!("this template has over {} blurred text shadows", limits::BLURRED_SHADOWS);
            return self
                .out
                .problems
                .push(Diagnostic::limit(message).at(&text.span).hint("leave the blur out of some").into());
        }
        let used = slot.paragraphs.iter().flat_map(|paragraph| &paragraph.runs).map(|run| &slot.spans[run.span]);
        self.out.problems.extend(used.filter_map(|span| typeset::font_problem(self.filler.library, span, text)));
        let inks = |span: &Inherited| typeset::RelativeInks {
            fill: self.references.is_relative_gradient(&span.fill),
            stroke: self.references.is_relative_gradient(&span.stroke),
        };
        let relative = slot.spans.iter().map(inks).collect();
        let bounds = slot.rough_bounds();
        self.open("g", text, |name| !GEOMETRY.contains(&name));
        self.open_marked(Slot::Text { slot, relative });
        self.span_markers(text, bounds, &mut 0);
        self.out.text.push_str("</g></g>");
    }

    fn span_markers(&mut self, element: &Element, bounds: Bounds, next: &mut usize) {
        self.rectangle(*next, bounds, "");
        *next += 1;
        for span in text_slot::spans_of(element) {
            self.open("g", span, |name| name == "opacity" || !(GEOMETRY.contains(&name) || OUTER.contains(&name)));
            self.span_markers(span, bounds, next);
            self.out.text.push_str("</g>");
        }
    }

    /// Writes a text for the converter to set, with an `id` that has its letters listed if it has values.
    fn outlined_text(&mut self, text: &Element, style: &Inherited) {
        let mut holes = Vec::new();
        shown_holes(text, style, &mut holes);
        if holes.is_empty() {
            return self.drawn_text(text, style);
        }
        let mut named = text.clone();
        named.set(Attribute::new("id", &format!("{}{}", svg::OUTLINED, self.out.outlined.len()), &text.span));
        self.out.outlined.push(holes);
        self.drawn_text(&named, style);
    }

    fn drawn_text(&mut self, element: &Element, style: &Inherited) {
        self.out.problems.extend(typeset::font_problem(self.filler.library, style, element));
        self.open(&element.name, element, |_| true);
        for child in &element.children {
            match child {
                Node::Element(span) => self.drawn_text(span, &style.within(span)),
                Node::Text(text, _) => self.out.text.push_str(&escape(text)),
                Node::Hole(_) if !self.has_holes => self.out.needs_holes = true,
                Node::Hole(hole) => {
                    let worded = (self.filler.request.wording)(&self.filler.holes[*hole].text);
                    let plain = crate::markup::plain_styled(&worded, &|name| self.filler.library.style_named(name));
                    self.out.text.push_str(&escape(&plain));
                }
            }
        }
        self.put(format_args!("</{}>", element.name));
    }

    fn picture(&mut self, image: &Element, style: &Inherited, mode: Mode) {
        let slot = match PictureSlot::read(image, style, self.view) {
            Ok(slot) => slot,
            Err(problem) => return self.out.problems.push(problem.into()),
        };
        self.open("g", image, |name| !GEOMETRY.contains(&name));
        if mode == Mode::Marked {
            let bounds = slot.rough_bounds();
            let number = self.marker(Slot::Picture(Arc::new(slot)));
            self.rectangle(number, bounds, r#"fill="black" stroke="none""#);
        } else if slot.is_hole() && !self.has_holes {
            self.out.needs_holes = true;
        } else {
            let frame = slot.draw(
                self.filler,
                Placement { clipped: true, ..Placement::new(self.filler.view.to_points) },
                &mut self.out.problems,
            );
            let fragment = svg::fragment(&frame, &mut self.out.images, self.out.text.len());
            self.put(format_args!(r#"<g stroke="none">{fragment}</g>"#));
        }
        self.out.text.push_str("</g>");
    }
}
