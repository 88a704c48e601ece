//! A frame to a content stream.
//!
//! Between items, opacity, dashes, masks and the text mode are always at their defaults, so shared art can inherit them.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::file::local_name;
use super::numbers::{deflate, number};
use super::resources::Resource;
use super::survey::Survey;
use super::text;
use crate::frame::{
    Art, Bounds, Cap, Colour, Effect, Frame, GlyphRun, Gradient, Id, Ink, Item, Join, Paint, Path, PathSegment, Shape,
    Stop, Stroke, Style, Transform,
};

/// Significant figures for coordinates, and for transforms, whose errors are magnified.
const COORDINATE: u32 = 5;
const MATRIX: u32 = 7;

pub struct Stream {
    /// Compressed.
    pub bytes: Vec<u8>,
    pub resources: Vec<Resource>,
}

/// What the stream has set. `None` is not known.
#[derive(Clone, Copy, Default)]
struct State {
    transform: Transform,
    fill: Option<Colour>,
    stroke: Option<Colour>,
    line: Option<(f32, Cap, Join, f32)>,
}

pub struct Encoder<'a> {
    pub out: Vec<u8>,
    pub survey: &'a Survey,
    resources: IndexMap<Id, Resource, FxBuildHasher>,
    state: State,
}

pub fn encode(frame: &Frame, transform: Transform, survey: &Survey) -> Stream {
    let mut encoder =
        Encoder { out: Vec::with_capacity(1 << 15), survey, resources: IndexMap::default(), state: State::default() };
    encoder.transform(transform);
    encoder.frame(frame);
    Stream { bytes: deflate(&encoder.out), resources: encoder.resources.into_values().collect() }
}

/// What a style is painted onto.
#[derive(Clone, Copy)]
enum Figure<'a> {
    Path(&'a Path, bool),
    Text(&'a GlyphRun),
}

impl Encoder<'_> {
    pub fn op(&mut self, numbers: &[f32], operator: &str) {
        self.precise_op(numbers, COORDINATE, operator);
    }

    fn precise_op(&mut self, numbers: &[f32], digits: u32, operator: &str) {
        numbers.iter().for_each(|value| number(&mut self.out, *value, digits));
        self.out.extend(operator.as_bytes());
        self.out.push(b'\n');
    }

    /// Appends the name of a resource.
    pub fn name(&mut self, resource: Resource) -> &mut Self {
        let entry = self.resources.entry(resource.key());
        self.out.push(b'/');
        self.out.extend(local_name(entry.index()).as_bytes());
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
                Item::Shape(shape) => self.paint(Figure::Path(&shape.path, shape.even_odd), &shape.style, item),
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

    fn group(&mut self, effect: &Effect, inner: &Frame) {
        let state = match (effect, &inner.items[..]) {
            (Effect::Transform(transform), _) if transform.invert().is_none() => return,
            (Effect::Transform(transform), [Item::Image(image)]) => {
                // An image's first row is at the top of its square, which for PDF is y = 1.
                self.transform(transform.pre_concat(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 1.0)));
                return self.name(Resource::Image(image.clone())).op(&[], "Do");
            }
            (Effect::Transform(transform), _) => {
                self.transform(*transform);
                return self.frame(inner);
            }
            (Effect::Clip(clip), _) => {
                self.path(&clip.path, true);
                self.op(&[], if clip.even_odd { "W* n" } else { "W n" });
                return self.frame(inner);
            }
            (Effect::Mask { art, .. }, _) if art.bounds.is_empty() => return,
            (Effect::Layer { opacity, blend }, _) => Resource::Opacity { opacity: *opacity, blend },
            (Effect::Mask { art, by_luminance }, _) => Resource::Mask { art: art.clone(), by_luminance: *by_luminance },
        };
        self.name(state).op(&[], "gs");
        self.name(Resource::Form { art: Art::new(inner.clone()), is_group: true }).op(&[], "Do");
    }

    /// `any_start` lets a rectangle be written as one, which dashes would show.
    fn path(&mut self, path: &Path, any_start: bool) {
        if let Some(rect) = Bounds::of_rectangle(path).filter(|_| any_start) {
            return self.precise_op(&[rect.left, rect.top, rect.width(), rect.height()], COORDINATE + 1, "re");
        }
        let (mut start, mut pen) = Default::default();
        for segment in path.segments() {
            pen = match segment {
                PathSegment::MoveTo(to) => {
                    self.op(&[to.x, to.y], "m");
                    start = to;
                    to
                }
                PathSegment::LineTo(to) => {
                    self.op(&[to.x, to.y], "l");
                    to
                }
                PathSegment::QuadTo(handle, to) => {
                    let toward =
                        |end: tiny_skia_path::Point| [(end.x + 2.0 * handle.x) / 3.0, (end.y + 2.0 * handle.y) / 3.0];
                    self.op([toward(pen), toward(to), [to.x, to.y]].as_flattened(), "c");
                    to
                }
                PathSegment::CubicTo(a, b, to) => {
                    self.op(&[a.x, a.y, b.x, b.y, to.x, to.y], "c");
                    to
                }
                PathSegment::Close => {
                    self.op(&[], "h");
                    start
                }
            };
        }
    }

    fn paint(&mut self, figure: Figure<'_>, style: &Style, item: &Item) {
        let is_plain = |ink: &Ink| matches!(ink.paint, Paint::Solid(_)) && ink.opacity == 1.0;
        let (fill, stroke) = (style.fill.as_ref(), style.stroke.as_ref());
        let plain = style.inks().all(is_plain) && stroke.is_none_or(|stroke| stroke.dashes.is_empty());
        if plain && !(style.stroke_first && stroke.is_some()) {
            return self.pass(figure, fill, stroke, item);
        }
        // Text is written once, so that it is found once: a separate stroke follows its outlines.
        // So does a gradient or a pattern, which some viewers turn black on stroked text.
        let outline = match (figure, stroke) {
            (Figure::Text(run), Some(stroke)) if fill.is_some() || !matches!(stroke.ink.paint, Paint::Solid(_)) => {
                run.outline()
            }
            _ => None,
        };
        let mut passes =
            [(figure, fill, None), (outline.as_ref().map_or(figure, |path| Figure::Path(path, false)), None, stroke)];
        passes.rotate_left(usize::from(style.stroke_first));
        for (figure, fill, stroke) in passes.into_iter().filter(|(_, fill, stroke)| fill.is_some() || stroke.is_some())
        {
            self.saved(|this| this.pass(figure, fill, stroke, item));
        }
    }

    fn pass(&mut self, figure: Figure<'_>, fill: Option<&Ink>, stroke: Option<&Stroke>, item: &Item) {
        if let Some(fill) = fill {
            self.ink(fill, false, item);
        }
        if let Some(stroke) = stroke {
            self.ink(&stroke.ink, true, item);
            self.line(stroke);
        }
        match (figure, fill.is_some(), stroke.is_some()) {
            (_, false, false) => {}
            (Figure::Text(run), fills, strokes) => {
                text::show(self, run, u8::from(strokes) + u8::from(fills && strokes))
            }
            (Figure::Path(path, even_odd), fills, strokes) => {
                self.path(path, stroke.is_none_or(|stroke| stroke.dashes.is_empty()));
                self.op(
                    &[],
                    if fills { [["f", "f*"], ["B", "B*"]][usize::from(strokes)][usize::from(even_odd)] } else { "S" },
                );
            }
        }
    }

    fn ink(&mut self, ink: &Ink, strokes: bool, item: &Item) {
        if ink.opacity < 1.0 {
            self.name(Resource::Opacity { opacity: ink.opacity, blend: "normal" }).op(&[], "gs");
        }
        let solid = if let Paint::Solid(colour) = ink.paint { Some(colour) } else { None };
        let before = std::mem::replace(if strokes { &mut self.state.stroke } else { &mut self.state.fill }, solid);
        match solid.map(|colour| colour.0.map(|channel| f32::from(channel) / 255.0)) {
            Some(_) if before == solid => {}
            Some(channels) => self.precise_op(&channels, 3, if strokes { "RG" } else { "rg" }),
            None => {
                if let Some(art) = fading(&ink.paint, item.bounds()) {
                    self.name(Resource::Mask { art, by_luminance: true }).op(&[], "gs");
                }
                self.op(&[], if strokes { "/Pattern CS" } else { "/Pattern cs" });
                self.name(Resource::Pattern(ink.paint.clone(), self.state.transform))
                    .op(&[], if strokes { "SCN" } else { "scn" });
            }
        }
    }

    fn line(&mut self, stroke: &Stroke) {
        let line = Some((stroke.width, stroke.cap, stroke.join, stroke.miter_limit));
        if std::mem::replace(&mut self.state.line, line) != line {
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

/// PDF gradients have no opacity, so one that fades needs a grey twin as a mask.
fn fading(paint: &Paint, over: Bounds) -> Option<Arc<Art>> {
    let Paint::Gradient(gradient) = paint else { return None };
    gradient.stops.iter().find(|stop| stop.opacity < 1.0)?;
    let grey = |stop: &Stop| Stop { colour: Colour([(stop.opacity * 255.0).round() as u8; 3]), opacity: 1.0, ..*stop };
    let paint = Paint::Gradient(Arc::new(Gradient { stops: gradient.stops.iter().map(grey).collect(), ..**gradient }));
    Some(Art::new(
        Shape::new(
            over.grown(over.width().max(over.height()) * 0.05).path()?,
            Style { fill: Some(Ink { paint, opacity: 1.0 }), ..Style::default() },
        )
        .into(),
    ))
}
