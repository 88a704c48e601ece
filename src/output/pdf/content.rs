//! A frame to a content stream.
//!
//! Between items, opacity, dashes, masks and the text mode are always at their defaults, so shared art can inherit them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tiny_skia_path::Point;

use super::file::NAME_PREFIX;
use super::numbers::{decimal, deflate, number};
use super::resources::Resource;
use super::space::{Levels, Space, shares};
use super::survey::Survey;
use super::{gradients, text};
use crate::frame::{
    Art, Bounds, Cap, Effect, Frame, GlyphRun, Id, Ink, Item, Join, Paint, Path, PathSegment, Stroke, Style, Transform,
};

/// Significant figures for coordinates, and for transforms, whose errors are magnified.
const COORDINATE: u32 = 5;
const MATRIX: u32 = 7;
/// Enough to tell 256 levels apart.
const COLOUR: u32 = 3;
/// Room for a usual page's stream, in bytes.
const FIRST_CAPACITY: usize = 1 << 15;

#[derive(Clone)]
pub struct Stream {
    /// Compressed.
    pub bytes: Vec<u8>,
    pub resources: Vec<Resource>,
}

/// What the stream has set. `None` is not known.
#[derive(Clone, Copy, Default)]
struct State {
    transform: Transform,
    fill: Option<Levels>,
    stroke: Option<Levels>,
    line: Option<LineStyle>,
}

#[derive(Clone, Copy, PartialEq)]
struct LineStyle {
    width: f32,
    cap: Cap,
    join: Join,
    miter_limit: f32,
}

pub struct Encoder<'a> {
    pub out: Vec<u8>,
    pub survey: &'a Survey,
    space: Space<'a>,
    resources: IndexMap<Id, Resource, FxBuildHasher>,
    state: State,
}

pub fn encode(frame: &Frame, transform: Transform, survey: &Survey, space: Space<'_>) -> Stream {
    let mut encoder = Encoder {
        out: Vec::with_capacity(FIRST_CAPACITY),
        survey,
        space,
        resources: IndexMap::default(),
        state: State::default(),
    };
    encoder.transform(transform);
    encoder.frame(frame);
    Stream { bytes: deflate(&encoder.out), resources: encoder.resources.into_values().collect() }
}

/// What a style is painted onto.
#[derive(Clone, Copy)]
enum Figure<'a> {
    Path { path: &'a Path, even_odd: bool },
    Text(&'a GlyphRun),
}

/// What is done to a figure in one pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Painting {
    Fill,
    Stroke,
    Both,
}

impl Painting {
    fn path_operator(self, even_odd: bool) -> &'static str {
        match self {
            Self::Fill if even_odd => "f*",
            Self::Fill => "f",
            Self::Both if even_odd => "B*",
            Self::Both => "B",
            Self::Stroke => "S",
        }
    }
}

impl Encoder<'_> {
    pub fn op(&mut self, numbers: &[f32], operator: &str) {
        self.precise_op(numbers, COORDINATE, operator);
    }

    fn precise_op(&mut self, numbers: &[f32], digits: u32, operator: &str) {
        for value in numbers {
            number(&mut self.out, *value, digits);
        }
        self.out.extend(operator.as_bytes());
        self.out.push(b'\n');
    }

    /// Appends the name of a resource.
    pub fn name(&mut self, resource: Resource) -> &mut Self {
        let resource = resource.in_space(self.space);
        let entry = self.resources.entry(resource.key());
        self.out.push(b'/');
        self.out.extend(NAME_PREFIX.as_bytes());
        decimal(&mut self.out, entry.index() as i64, 0);
        self.out.push(b' ');
        entry.or_insert(resource);
        self
    }

    fn saved(&mut self, draw: impl FnOnce(&mut Self)) {
        let outer = self.state;
        self.op(&[], "q");
        draw(self);
        self.op(&[], "Q");
        self.state = outer;
    }

    fn transform(&mut self, t: Transform) {
        if !t.is_identity() {
            self.precise_op(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty], MATRIX, "cm");
            self.state.transform = self.state.transform.pre_concat(t);
        }
    }

    fn frame(&mut self, frame: &Frame) {
        for item in &frame.items {
            match item {
                Item::Shape(shape) => {
                    self.paint(Figure::Path { path: &shape.path, even_odd: shape.even_odd }, &shape.style, item)
                }
                Item::Text(run) => self.paint(Figure::Text(run), &run.style, item),
                Item::Art(art) if art.bounds.is_empty() => {}
                Item::Art(art) if self.survey.repeats(art) => {
                    self.name(Resource::Form { art: art.clone(), is_group: false }).op(&[], "Do")
                }
                Item::Art(art) => self.frame(&art.frame),
                Item::Image(_) => {
                    self.saved(|this| this.group(&Effect::Transform(Transform::identity()), &Frame::from(item.clone())))
                }
                Item::Group(effect, inner) => self.saved(|this| this.group(effect, inner)),
            }
        }
    }

    /// The caller saves and restores the graphics state.
    fn group(&mut self, effect: &Effect, inner: &Frame) {
        match effect {
            // It flattens its contents to nothing.
            Effect::Transform(transform) if transform.invert().is_none() => {}
            Effect::Transform(transform) => {
                if let [Item::Image(image)] = &inner.items[..] {
                    // An image's first row is at the top of its square, which for PDF is y = 1.
                    self.transform(transform.pre_concat(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 1.0)));
                    self.name(Resource::Image(image.clone())).op(&[], "Do");
                } else {
                    self.transform(*transform);
                    self.frame(inner);
                }
            }
            Effect::Clip(clip) => {
                self.path(&clip.path, true);
                self.op(&[], if clip.even_odd { "W* n" } else { "W n" });
                self.frame(inner);
            }
            Effect::Layer { opacity, blend } => self.layer(Resource::Opacity { opacity: *opacity, blend }, inner),
            Effect::Mask { art, .. } if art.bounds.is_empty() => {}
            Effect::Mask { art, by_luminance } => {
                self.layer(Resource::Mask { art: art.clone(), by_luminance: *by_luminance }, inner);
            }
        }
    }

    /// Draws `inner` apart, and lays it on under a graphics state.
    fn layer(&mut self, state: Resource, inner: &Frame) {
        self.name(state).op(&[], "gs");
        self.name(Resource::Form { art: Art::new(inner.clone()), is_group: true }).op(&[], "Do");
    }

    /// `any_start` lets a rectangle be written as one, which dashes would show.
    fn path(&mut self, path: &Path, any_start: bool) {
        if any_start && let Some(rect) = Bounds::of_rectangle(path) {
            // One figure more, as the far edges are sums.
            self.precise_op(&[rect.left, rect.top, rect.width(), rect.height()], COORDINATE + 1, "re");
            return;
        }
        let mut start = Point::zero();
        let mut pen = Point::zero();
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => {
                    self.op(&[to.x, to.y], "m");
                    start = to;
                    pen = to;
                }
                PathSegment::LineTo(to) => {
                    self.op(&[to.x, to.y], "l");
                    pen = to;
                }
                PathSegment::QuadTo(handle, to) => {
                    let a = cubic_handle(pen, handle);
                    let b = cubic_handle(to, handle);
                    self.op(&[a.x, a.y, b.x, b.y, to.x, to.y], "c");
                    pen = to;
                }
                PathSegment::CubicTo(a, b, to) => {
                    self.op(&[a.x, a.y, b.x, b.y, to.x, to.y], "c");
                    pen = to;
                }
                PathSegment::Close => {
                    self.op(&[], "h");
                    pen = start;
                }
            }
        }
    }

    fn paint(&mut self, figure: Figure<'_>, style: &Style, item: &Item) {
        let is_plain = |ink: &Ink| ink.paint.solid().is_some() && ink.opacity == 1.0;
        let fill = style.fill.as_ref();
        let stroke = style.stroke.as_ref();
        let plain = style.inks().all(is_plain) && stroke.is_none_or(|stroke| stroke.dashes.is_empty());
        if plain && !(style.stroke_first && stroke.is_some()) {
            self.pass(figure, fill, stroke, item);
            return;
        }
        if style.stroke_first {
            self.stroke_apart(figure, style, item);
        }
        if fill.is_some() {
            self.saved(|this| this.pass(figure, fill, None, item));
        }
        if !style.stroke_first {
            self.stroke_apart(figure, style, item);
        }
    }

    /// Draws the style's stroke, if it has one, in a pass of its own.
    fn stroke_apart(&mut self, figure: Figure<'_>, style: &Style, item: &Item) {
        let Some(stroke) = &style.stroke else { return };
        // Text is written once, so that it is found once: a separate stroke follows its outlines.
        // So does a gradient or a pattern, which some viewers turn black on stroked text.
        if let Figure::Text(run) = figure
            && (style.fill.is_some() || stroke.ink.paint.solid().is_none())
            && let Some(outline) = run.outline()
        {
            let outline = Figure::Path { path: &outline, even_odd: false };
            self.saved(|this| this.pass(outline, None, Some(stroke), item));
        } else {
            self.saved(|this| this.pass(figure, None, Some(stroke), item));
        }
    }

    fn pass(&mut self, figure: Figure<'_>, fill: Option<&Ink>, stroke: Option<&Stroke>, item: &Item) {
        let painting = match (fill, stroke) {
            (None, None) => return,
            (Some(_), None) => Painting::Fill,
            (None, Some(_)) => Painting::Stroke,
            (Some(_), Some(_)) => Painting::Both,
        };
        if let Some(fill) = fill {
            self.ink(fill, false, item);
        }
        if let Some(stroke) = stroke {
            self.ink(&stroke.ink, true, item);
            self.line(stroke);
        }
        match figure {
            Figure::Text(run) => text::show(self, run, painting),
            Figure::Path { path, even_odd } => {
                self.path(path, stroke.is_none_or(|stroke| stroke.dashes.is_empty()));
                self.op(&[], painting.path_operator(even_odd));
            }
        }
    }

    fn ink(&mut self, ink: &Ink, strokes: bool, item: &Item) {
        if ink.opacity < 1.0 {
            self.name(Resource::Opacity { opacity: ink.opacity, blend: "normal" }).op(&[], "gs");
        }
        let current = if strokes { &mut self.state.stroke } else { &mut self.state.fill };
        let levels = match ink.paint {
            Paint::Solid(colour) => Some(self.space.levels(colour)),
            Paint::Black(colour) => Some(self.space.black_levels(colour)),
            Paint::Gradient(_) | Paint::Pattern(_) => None,
        };
        if let Some(levels) = levels {
            if *current != Some(levels) {
                *current = Some(levels);
                self.precise_op(&shares(levels)[..self.space.model().channels()], COLOUR, self.space.operator(strokes));
            }
            return;
        }
        *current = None;
        if let Some(art) = gradients::opacity_mask(&ink.paint, item.bounds()) {
            self.name(Resource::Mask { art, by_luminance: true }).op(&[], "gs");
        }
        self.op(&[], if strokes { "/Pattern CS" } else { "/Pattern cs" });
        let pattern = Resource::Pattern(ink.paint.clone(), self.state.transform);
        self.name(pattern).op(&[], if strokes { "SCN" } else { "scn" });
    }

    fn line(&mut self, stroke: &Stroke) {
        let line =
            LineStyle { width: stroke.width, cap: stroke.cap, join: stroke.join, miter_limit: stroke.miter_limit };
        if self.state.line != Some(line) {
            self.state.line = Some(line);
            self.op(&[stroke.width], "w");
            self.op(&[f32::from(stroke.cap as u8)], "J");
            self.op(&[f32::from(stroke.join as u8)], "j");
            self.op(&[stroke.miter_limit], "M");
        }
        if !stroke.dashes.is_empty() {
            self.out.push(b'[');
            self.op(&stroke.dashes, "]");
            self.op(&[stroke.dash_offset.rem_euclid(stroke.dashes.iter().sum())], "d");
        }
    }
}

/// PDF has no quadratic curves. The same curve as a cubic has its handles two thirds of the way to the quadratic's.
fn cubic_handle(end: Point, handle: Point) -> Point {
    Point::from_xy((end.x + 2.0 * handle.x) / 3.0, (end.y + 2.0 * handle.y) / 3.0)
}
