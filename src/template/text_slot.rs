//! Reads a text element: where its text goes, and its paragraphs of styled literals and holes.

use std::sync::Arc;

use super::avoid::{self, Target};
use super::dom::{Attribute, Element, Node, UNDRAWN};
use super::references::References;
use super::text_style::{Inherited, Spaces, length};
use crate::diag::{Code, Diagnostic, Result, Span};
use crate::frame::Bounds;
use crate::geom::Length;
use crate::text::Align;

/// The size that text may shrink to unless it says otherwise.
const SMALLEST_POINTS: f64 = 6.0;

pub struct TextSlot {
    pub room: Room,
    /// Where it goes in its box, if it says.
    pub valign: Option<Align>,
    pub min_size: MinSize,
    pub avoids: Vec<Target>,
    pub paragraphs: Vec<Paragraph>,
    /// The text element's properties, then those of each span within it, in order.
    pub spans: Vec<Inherited>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Room {
    /// Each paragraph starts from a point, and wraps only if there is a width.
    Free(Option<f32>),
    Box(Bounds),
    /// Its stack gives it a box on each card.
    Stacked,
}

/// What an element is to the stack that it may be in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Seat {
    /// It is in no stack, or only within one of a stack's children.
    #[default]
    Loose,
    Child,
    GrowingChild,
}

impl Seat {
    /// Whether a text or a stack gets its box from the stack that it is in.
    pub fn gives_box(self, element: &Element) -> bool {
        self == Self::GrowingChild || (self == Self::Child && element.get("data-box").is_none())
    }
}

#[derive(Clone, Copy)]
pub enum MinSize {
    OnPaper(Length),
    Units(f32),
}

#[derive(Default)]
pub struct Paragraph {
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub dy: f32,
    pub runs: Vec<Run>,
}

impl Paragraph {
    /// Its runs one at a time, except that those which the template's own markup may span go together,
    /// as in `**{{ name }}**` or `{{{ cost }}}`.
    pub fn stretches(&self) -> impl Iterator<Item = &[Run]> {
        let in_one_style = self.runs.chunk_by(|a, b| a.span == b.span && !a.is_shift() && !b.is_shift());
        in_one_style.flat_map(|runs| runs.chunks(if runs.iter().any(Run::opens_markup) { runs.len() } else { 1 }))
    }

    /// The index of the span that it starts in.
    pub fn first_span(&self) -> usize {
        self.runs.first().map_or(0, |run| run.span)
    }

    fn is_blank(&self) -> bool {
        self.runs.iter().all(|run| matches!(&run.source, Source::Literal(text) if text.trim().is_empty()))
    }
}

/// A stretch of a paragraph in one style.
pub struct Run {
    pub source: Source,
    /// An index in the slot's `spans`.
    pub span: usize,
}

impl Run {
    fn is_shift(&self) -> bool {
        matches!(self.source, Source::Shift(..))
    }

    fn opens_markup(&self) -> bool {
        matches!(&self.source, Source::Literal(text) if text.contains('*') || text.ends_with('{') || text.contains("]{"))
    }
}

/// Where a run's text comes from.
pub enum Source {
    Literal(Arc<str>),
    Hole(usize),
    /// No text: it moves what follows, right and down.
    Shift(f32, f32),
}

/// How the `tspan`s of a text element are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// One with a position starts a paragraph.
    Placed,
    /// Their positions are where an editor last wrapped the text, and mean nothing.
    Wrapped,
}

fn bad(message: &str, span: &Span) -> Diagnostic {
    Diagnostic::error(Code::BadTemplate, message).at(span)
}

/// The elements within a text element that hold text.
pub fn spans_of(element: &Element) -> impl Iterator<Item = &Element> {
    element.elements().filter(|child| is_span(child))
}

fn is_span(element: &Element) -> bool {
    !matches!(&*element.name, "flowRegion" | UNDRAWN) && element.get("display") != Some("none")
}

/// Whether the text needs what only the SVG renderer can do, such as following a path or moving single letters.
pub fn is_exotic(text: &Element, style: &Inherited) -> bool {
    let moves_letters = |element: &Element| {
        let values = |name: &str| {
            element
                .get(name)
                .unwrap_or_default()
                .split([' ', ','])
                .filter(|value| !value.is_empty())
                .map(|value| value.parse::<f32>().unwrap_or(1.0))
        };
        let any_after = |name: &str, skipped: usize| values(name).skip(skipped).any(|value| value != 0.0);
        &*element.name == "textPath"
            || element.get("textLength").is_some()
            || any_after("rotate", 0)
            || ["x", "y", "dx", "dy"].iter().any(|name| any_after(name, 1))
    };
    !wraps(text) && (style.is_vertical || text.descendants().into_iter().any(moves_letters))
}

fn wraps(text: &Element) -> bool {
    &*text.name == "flowRoot"
        || ["data-box", "shape-inside", "inline-size"].iter().any(|name| text.get(name).is_some_and(gives_room))
}

/// Whether this value of a property such as `inline-size` gives a text room to wrap in.
pub fn gives_room(value: &str) -> bool {
    !matches!(value, "auto" | "none" | "0")
}

/// Whether `element` is only lines of text, whose size is not known until they are set.
pub fn is_unmeasured(element: &Element) -> bool {
    match &*element.name {
        "text" => !wraps(element),
        "g" | "a" => element.get("data-stack").is_none() && element.elements().all(is_unmeasured),
        _ => false,
    }
}

impl TextSlot {
    /// `avoids` is what the stack that it is in avoids.
    pub fn read(
        text: &Element,
        style: &Inherited,
        references: &References<'_>,
        view: Bounds,
        seat: Seat,
        avoids: &[Target],
    ) -> Result<Self> {
        let (mut room, flow) = room(text, style, references, view)?;
        if seat.gives_box(text) {
            room = Room::Stacked;
        }
        let mut slot = Self {
            room,
            valign: None,
            min_size: MinSize::OnPaper(Length::pt(SMALLEST_POINTS)),
            avoids: Vec::new(),
            paragraphs: vec![Paragraph::default()],
            spans: Vec::new(),
            span: text.span.clone(),
        };
        if slot.has_box() {
            slot.read_box_rules(text)?;
            slot.avoids = avoid::targets(text, references, view);
        }
        if slot.is_stacked() {
            slot.avoids.extend_from_slice(avoids);
        }
        slot.gather(text, style.clone(), flow, view);
        for span in &mut slot.spans {
            if flow == Flow::Wrapped {
                if span.align != Align::Start {
                    span.anchor = span.align;
                }
                // In an editor, the end of a line is its right unless `direction` says otherwise, whatever the script.
                if span.anchor == Align::End && !span.is_right_to_left {
                    span.anchor = Align::Right;
                }
            } else if !matches!(room, Room::Free(_)) && span.anchor == Align::Start {
                span.anchor = span.align;
            }
        }
        Ok(slot)
    }

    fn read_box_rules(&mut self, text: &Element) -> Result<()> {
        if let Some(given) = text.attribute("data-valign") {
            self.valign = Some(match given.value.trim() {
                "top" => Align::Start,
                "middle" | "center" | "centre" => Align::Middle,
                "bottom" => Align::End,
                _ => return Err(bad("`data-valign` is top, middle or bottom", &given.span)),
            });
        }
        if let Some(given) = text.attribute("data-min-size") {
            self.min_size = match given.value.trim().parse() {
                Ok(units) => MinSize::Units(units),
                Err(_) => {
                    MinSize::OnPaper(given.value.parse::<Length>().map_err(|message| bad(&message, &given.span))?)
                }
            };
        }
        Ok(())
    }

    pub fn has_box(&self) -> bool {
        !matches!(self.room, Room::Free(_))
    }

    pub fn is_stacked(&self) -> bool {
        matches!(self.room, Room::Stacked)
    }

    /// Whether it has to be set anew for each card.
    pub fn is_live(&self) -> bool {
        self.has_holes() || self.is_stacked() || !self.avoids.is_empty()
    }

    fn gather(&mut self, element: &Element, style: Inherited, flow: Flow, view: Bounds) {
        let index = self.spans.len();
        let first = |name: &str, whole: f32| {
            if flow == Flow::Wrapped && index > 0 {
                return None;
            }
            length(element.get(name)?.split([' ', ',']).next()?, style.size, whole)
        };
        let x = first("x", view.width());
        let y = first("y", view.height());
        let dx = first("dx", view.width()).unwrap_or(0.0);
        let dy = first("dy", view.height()).unwrap_or(0.0);
        let starts_paragraph =
            x.is_some() || y.is_some() || matches!(&*element.name, "flowPara" | "flowDiv" | "flowLine");
        if starts_paragraph && !self.paragraphs.last().is_some_and(Paragraph::is_blank) {
            self.paragraphs.push(Paragraph::default());
        }
        if let Some(paragraph) = self.paragraphs.last_mut() {
            let at_start = starts_paragraph || index == 0;
            if starts_paragraph {
                *paragraph = Paragraph {
                    x: x.or(paragraph.x),
                    y: y.or(paragraph.y),
                    dy: if y.is_some() { 0.0 } else { paragraph.dy },
                    runs: Vec::new(),
                };
            }
            if at_start {
                paragraph.dy += dy;
            }
            let down = if at_start { 0.0 } else { dy };
            if dx != 0.0 || down != 0.0 {
                paragraph.runs.push(Run { source: Source::Shift(dx, down), span: index });
            }
        }
        self.spans.push(style.clone());
        if &*element.name == "flowPara" && element.children.is_empty() {
            // An empty paragraph in flowed text is a blank line, which a space that cannot break keeps open.
            self.add(Source::Shift(0.0, 0.0), index);
            self.add(Source::Literal("\u{a0}".into()), index);
        }
        for child in &element.children {
            match child {
                Node::Element(child) if is_span(child) => self.gather(child, style.within(child), flow, view),
                Node::Element(_) => {}
                Node::Text(text, _) if &*element.name == "flowRoot" && text.trim().is_empty() => {}
                Node::Text(text, _) => self.add(Source::Literal(spaced(text, style.spaces)), index),
                Node::Hole(hole) => self.add(Source::Hole(*hole), index),
            }
        }
    }

    fn add(&mut self, source: Source, span: usize) {
        if let Some(paragraph) = self.paragraphs.last_mut() {
            paragraph.runs.push(Run { source, span });
        }
    }

    /// The index of each hole in it.
    pub fn holes(&self) -> impl Iterator<Item = usize> {
        let runs = self.paragraphs.iter().flat_map(|paragraph| &paragraph.runs);
        runs.filter_map(|run| if let Source::Hole(hole) = run.source { Some(hole) } else { None })
    }

    pub fn has_holes(&self) -> bool {
        self.holes().next().is_some()
    }

    /// Roughly where the text will be, for effects that are measured from it.
    pub fn rough_bounds(&self) -> Bounds {
        if let Room::Box(bounds) = self.room {
            return bounds;
        }
        let first = &self.paragraphs[0];
        let size = self.spans[0].size.max(1e-3);
        Bounds::new(first.x.unwrap_or(0.0) - size, first.y.unwrap_or(0.0) - size, size * 2.0, size * 1.25)
    }
}

fn spaced(text: &str, spaces: Spaces) -> Arc<str> {
    match spaces {
        Spaces::KeepLines => text.into(),
        Spaces::Keep => text.replace(['\n', '\r', '\t'], " ").into(),
        Spaces::Collapse => {
            let edge = |at_edge: bool| if at_edge { " " } else { "" };
            let words = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            let is_space = |c: char| c.is_ascii_whitespace();
            [edge(text.starts_with(is_space)), &words, edge(text.ends_with(is_space) && !words.is_empty())]
                .concat()
                .into()
        }
    }
}

fn room(text: &Element, style: &Inherited, references: &References<'_>, view: Bounds) -> Result<(Room, Flow)> {
    let region = text.elements().find(|child| &*child.name == "flowRegion").and_then(|region| region.elements().next());
    let shape =
        region.map(|shape| references.linked(shape).unwrap_or(shape)).or(references.by_url(text, "shape-inside"));
    let width =
        text.get("inline-size").and_then(|width| length(width, style.size, view.width())).filter(|width| *width > 0.0);
    let flow = if shape.is_some() || width.is_some() { Flow::Wrapped } else { Flow::Placed };
    let bounds = match (text.attribute("data-box"), shape) {
        (Some(given), _) => read_box(given, style.size, view)?,
        (None, Some(shape)) => {
            let padding =
                text.get("shape-padding").and_then(|padding| length(padding, style.size, view.width())).unwrap_or(0.0);
            let bounds = shape_bounds(shape, view).ok_or_else(|| {
                bad("text can flow only in a rectangle, circle or ellipse", &text.span)
                    .hint("draw a rectangle for it, or give it a `data-box`")
            })?;
            bounds.grown(-padding)
        }
        (None, None) if text.get("shape-inside").is_some_and(|shape| shape.contains("url(")) => {
            return Err(bad("the shape that this text flows in is missing", &text.span));
        }
        (None, None) => return Ok((Room::Free(width), flow)),
    };
    Ok((Room::Box(bounds), flow))
}

/// A `data-box`. `em` is the font size, and `view` is what percentages are of.
pub fn read_box(given: &Attribute, em: f32, view: Bounds) -> Result<Bounds> {
    let words = given.value.split([' ', ',', '\n']).filter(|word| !word.is_empty());
    let wholes = [view.width(), view.height()].into_iter().cycle();
    let lengths: Option<Vec<f32>> = words.zip(wholes).map(|(word, whole)| length(word, em, whole)).collect();
    match lengths.as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => Ok(Bounds::new(x, y, width, height)),
        _ => Err(bad("`data-box` is four numbers: x, y, and a width and height above zero", &given.span)),
    }
}

/// A rectangle, or the largest one within a circle or an ellipse.
pub fn shape_bounds(shape: &Element, view: Bounds) -> Option<Bounds> {
    let across = |name: &str| shape.get(name).and_then(|value| length(value, 16.0, view.width())).unwrap_or(0.0);
    let down = |name: &str| shape.get(name).and_then(|value| length(value, 16.0, view.height())).unwrap_or(0.0);
    let inscribed = |rx: f32, ry: f32| {
        let half_width = rx * std::f32::consts::FRAC_1_SQRT_2;
        let half_height = ry * std::f32::consts::FRAC_1_SQRT_2;
        Bounds::new(across("cx") - half_width, down("cy") - half_height, half_width * 2.0, half_height * 2.0)
    };
    let bounds = match &*shape.name {
        "rect" => Bounds::new(across("x"), down("y"), across("width"), down("height")),
        "circle" => inscribed(across("r"), across("r")),
        "ellipse" => inscribed(across("rx"), down("ry")),
        _ => return None,
    };
    let t: svgtypes::Transform = shape.get("transform").and_then(|text| text.parse().ok()).unwrap_or_default();
    let [a, b, c, d, e, f] = [t.a, t.b, t.c, t.d, t.e, t.f].map(|number| number as f32);
    Some(bounds.transformed(crate::frame::Transform::from_row(a, b, c, d, e, f)))
}
