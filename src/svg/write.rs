//! A frame to SVG text. Glyphs become outlines, so the result needs no fonts and holds none of a user's text.

use std::fmt::{Arguments, Display, Write};
use std::sync::Arc;

use base64::Engine;
use rustc_hash::FxHashMap;

use super::lettering;
use super::{IMAGE, NAMESPACES};
use crate::bitmap::{self, Portable};
use crate::diag::{Diagnostic, Result};
use crate::frame::{
    Bounds, Digest, Effect, Frame, GradientShape, Id, Image, ImageFormat, Ink, Item, Paint, Path, PathSegment, Style,
    Transform,
};
use crate::geom::Length;

/// A whole SVG file that shows the part of `frame` within `view`, which is in points, at true size. A picture whose
/// file has changed since the frame was made is left out.
pub fn document(frame: &Frame, view: Bounds) -> String {
    Writer::default().document(frame, view)
}

/// As [`document`], but it fails rather than leave a picture out.
pub fn checked_document(frame: &Frame, view: Bounds) -> Result<String> {
    let mut writer = Writer::default();
    let text = writer.document(frame, view);
    writer.failure.map_or(Ok(text), Err)
}

/// As [`document`], with letters in fewer digits, for a page that draws it again and again.
pub fn brief_document(frame: &Frame, view: Bounds) -> String {
    Writer { has_short_letters: true, ..Writer::default() }.document(frame, view)
}

/// As [`document`], with pictures that are not much finer than `dpi`.
pub fn for_screen(frame: &Frame, view: Bounds, dpi: f32) -> String {
    let to_pixels = Transform::from_scale(dpi / 72.0, dpi / 72.0);
    Writer { to_pixels: Some(to_pixels), ..Writer::default() }.document(frame, view)
}

/// Elements that draw `frame` within another document, whose images are `images`. `number` keeps their ids apart.
pub fn fragment(frame: &Frame, images: &mut Vec<Arc<Image>>, number: usize) -> String {
    Writer { number, ..Writer::default() }.fragment(frame, images)
}

/// As [`fragment`], with pictures that are not much finer than the pixels that they will be drawn on.
pub(super) fn fitted_fragment(frame: &Frame, images: &mut Vec<Arc<Image>>, to_pixels: Transform) -> String {
    Writer { to_pixels: Some(to_pixels), ..Writer::default() }.fragment(frame, images)
}

#[derive(Default)]
struct Writer {
    number: usize,
    out: String,
    definitions: String,
    /// The number of each thing defined so far.
    defined: FxHashMap<Id, usize>,
    /// The images so far, if they are linked by index rather than embedded.
    linked: Option<Vec<Arc<Image>>>,
    /// From the present units to the pixels that they will be seen as, if pictures are to be fitted to those.
    to_pixels: Option<Transform>,
    has_short_letters: bool,
    /// Why a picture was left out.
    failure: Option<Diagnostic>,
}

struct Matrix(Transform);

impl Display for Matrix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Transform { sx, ky, kx, sy, tx, ty } = self.0;
        write!(f, "matrix({sx} {ky} {kx} {sy} {tx} {ty})")
    }
}

struct Data<'a>(&'a Path);

impl Display for Data<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for segment in self.0.segments() {
            match segment {
                PathSegment::MoveTo(p) => write!(f, "M{} {}", p.x, p.y),
                PathSegment::LineTo(p) => write!(f, "L{} {}", p.x, p.y),
                PathSegment::QuadTo(a, p) => write!(f, "Q{} {} {} {}", a.x, a.y, p.x, p.y),
                PathSegment::CubicTo(a, b, p) => write!(f, "C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, p.x, p.y),
                PathSegment::Close => f.write_char('Z'),
            }?;
        }
        Ok(())
    }
}

fn rule(even_odd: bool) -> &'static str {
    if even_odd { "evenodd" } else { "nonzero" }
}

impl Writer {
    fn document(&mut self, frame: &Frame, view: Bounds) -> String {
        self.frame(frame);
        let millimetres = |points: f32| (Length::pt(points.into()).to_mm() * 1000.0).round() / 1000.0;
        let size = format!(r#"width="{}mm" height="{}mm""#, millimetres(view.width()), millimetres(view.height()));
        let view_box = format!("{} {} {} {}", view.left, view.top, view.width(), view.height());
        format!("<svg {NAMESPACES} {size} viewBox=\"{view_box}\">\n{}</svg>\n", self.elements())
    }

    fn fragment(mut self, frame: &Frame, images: &mut Vec<Arc<Image>>) -> String {
        self.linked = Some(std::mem::take(images));
        self.frame(frame);
        let text = self.elements();
        *images = self.linked.unwrap_or_default();
        text
    }

    /// The elements written, after what they refer to.
    fn elements(&self) -> String {
        format!("<defs>\n{}</defs>\n{}", self.definitions, self.out)
    }

    fn put(&mut self, text: Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.out.write_fmt(text);
    }

    /// Has `write` define something under the id that it is given, unless `key` is defined already.
    fn define(&mut self, key: Option<Id>, write: impl FnOnce(&mut Self, &str)) -> String {
        let next = self.defined.len();
        let number = *self.defined.entry(key.unwrap_or(next as Id)).or_insert(next);
        let id = format!("coverstock-{}-{number}", self.number);
        if number == next {
            let outer = std::mem::take(&mut self.out);
            // What is defined once may be used at any size.
            let to_pixels = self.to_pixels.take();
            write(self, &id);
            self.to_pixels = to_pixels;
            let definition = std::mem::replace(&mut self.out, outer);
            self.definitions.push_str(&definition);
        }
        id
    }

    fn frame(&mut self, frame: &Frame) {
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.path(&shape.path, shape.even_odd, &shape.style),
                Item::Text(run) => {
                    let shortened = |outline: Path| lettering::shortened(&outline, run.size);
                    let outline =
                        if self.has_short_letters { run.outline().and_then(shortened) } else { run.outline() };
                    if let Some(path) = outline {
                        self.path(&path, false, &run.style);
                    }
                }
                Item::Image(image) => self.image(image),
                Item::Art(art) => self.frame(&art.frame),
                Item::Group(effect, inner) => {
                    let attribute = self.effect(effect);
                    self.put(format_args!("<g {attribute}>\n"));
                    let outer = self.to_pixels;
                    if let Effect::Transform(transform) = effect {
                        self.to_pixels = outer.map(|outer| outer.pre_concat(*transform));
                    }
                    self.frame(inner);
                    self.to_pixels = outer;
                    self.out.push_str("</g>\n");
                }
            }
        }
    }

    fn effect(&mut self, effect: &Effect) -> String {
        match effect {
            Effect::Transform(transform) => format!(r#"transform="{}""#, Matrix(*transform)),
            Effect::Layer { opacity, blend } => {
                format!(r#"opacity="{opacity}" style="isolation:isolate;mix-blend-mode:{blend}""#)
            }
            Effect::Clip(clip) => {
                let id = self.define(None, |writer, id| {
                    writer.put(format_args!(
                        "<clipPath id=\"{id}\"><path clip-rule=\"{}\" d=\"{}\"/></clipPath>\n",
                        rule(clip.even_odd),
                        Data(&clip.path)
                    ));
                });
                format!(r#"clip-path="url(#{id})""#)
            }
            Effect::Mask { art, by_luminance } => {
                let id = self.define(Some(art.id ^ Id::from(*by_luminance)), |writer, id| {
                    let area = if art.bounds.is_empty() { Bounds::new(0.0, 0.0, 1.0, 1.0) } else { art.bounds };
                    let kind = if *by_luminance { "luminance" } else { "alpha" };
                    writer.put(format_args!(
                        r#"<mask id="{id}" maskUnits="userSpaceOnUse" mask-type="{kind}" x="{}" y="{}" "#,
                        area.left, area.top
                    ));
                    writer.put(format_args!(r#"width="{}" height="{}">"#, area.width(), area.height()));
                    writer.frame(&art.frame);
                    writer.out.push_str("</mask>\n");
                });
                format!(r#"mask="url(#{id})""#)
            }
        }
    }

    fn path(&mut self, path: &Path, even_odd: bool, style: &Style) {
        let fill = style.fill.as_ref().map_or_else(|| r#"fill="none""#.into(), |ink| self.ink("fill", ink));
        let stroke = style.stroke.as_ref().map(|stroke| (stroke, self.ink("stroke", &stroke.ink)));
        self.put(format_args!(r#"<path {fill} fill-rule="{}""#, rule(even_odd)));
        if let Some((stroke, ink)) = stroke {
            let cap = ["butt", "round", "square"][stroke.cap as usize];
            let join = ["miter", "round", "bevel"][stroke.join as usize];
            self.put(format_args!(
                r#" {ink} stroke-width="{}" stroke-linecap="{cap}" stroke-linejoin="{join}" stroke-miterlimit="{}""#,
                stroke.width, stroke.miter_limit
            ));
            if !stroke.dashes.is_empty() {
                let dashes: Vec<String> = stroke.dashes.iter().map(f32::to_string).collect();
                self.put(format_args!(
                    r#" stroke-dasharray="{}" stroke-dashoffset="{}""#,
                    dashes.join(" "),
                    stroke.dash_offset
                ));
            }
            if style.stroke_first {
                self.out.push_str(r#" paint-order="stroke""#);
            }
        }
        self.put(format_args!(" d=\"{}\"/>\n", Data(path)));
    }

    fn ink(&mut self, attribute: &str, ink: &Ink) -> String {
        let paint = match &ink.paint {
            Paint::Solid(colour) | Paint::Black(colour) => colour.to_string(),
            other => format!(
                "url(#{})",
                self.define(Some(Digest::default().paint(other).finish()), |writer, id| writer.paint_server(other, id))
            ),
        };
        let opacity =
            if ink.opacity < 1.0 { format!(r#" {attribute}-opacity="{}""#, ink.opacity) } else { String::new() };
        format!(r#"{attribute}="{paint}"{opacity}"#)
    }

    fn paint_server(&mut self, paint: &Paint, id: &str) {
        match paint {
            Paint::Solid(_) | Paint::Black(_) => {}
            Paint::Pattern(pattern) => {
                let width = pattern.width;
                let height = pattern.height;
                let matrix = Matrix(pattern.transform);
                self.put(format_args!(r#"<pattern id="{id}" patternUnits="userSpaceOnUse" width="{width}" height="{height}" patternTransform="{matrix}">"#));
                self.frame(&pattern.art.frame);
                self.out.push_str("</pattern>\n");
            }
            Paint::Gradient(gradient) => {
                let (tag, shape) = match gradient.shape {
                    GradientShape::Linear([x1, y1, x2, y2]) => {
                        ("linearGradient", format!(r#"x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#))
                    }
                    GradientShape::Radial([fx, fy, fr, x, y, r]) => {
                        ("radialGradient", format!(r#"fx="{fx}" fy="{fy}" fr="{fr}" cx="{x}" cy="{y}" r="{r}""#))
                    }
                };
                self.put(format_args!(
                    r#"<{tag} id="{id}" gradientUnits="userSpaceOnUse" gradientTransform="{}" {shape}>"#,
                    Matrix(gradient.transform)
                ));
                for stop in &gradient.stops {
                    self.put(format_args!(
                        r#"<stop offset="{}" stop-color="{}" stop-opacity="{}"/>"#,
                        stop.offset, stop.colour, stop.opacity
                    ));
                }
                self.put(format_args!("</{tag}>\n"));
            }
        }
    }

    fn image(&mut self, image: &Arc<Image>) {
        let image = &self.to_pixels.map_or_else(|| image.clone(), |to_pixels| bitmap::fitted(image, to_pixels));
        let id = self.define(Some(image.id), |writer, id| {
            let href = if let Some(images) = &mut writer.linked {
                images.push(image.clone());
                format!("{IMAGE}{}", images.len() - 1)
            } else {
                match bitmap::for_browser(image) {
                    Ok(file) => data_address(&file),
                    Err(problem) => return writer.failure = Some(problem),
                }
            };
            let Image { width, height, .. } = **image;
            let scale = Matrix(Transform::from_scale(1.0 / width as f32, 1.0 / height as f32));
            writer.put(format_args!("<image id=\"{id}\" width=\"{width}\" height=\"{height}\" transform=\"{scale}\" xlink:href=\"{href}\"/>\n"));
        });
        self.put(format_args!("<use xlink:href=\"#{id}\"/>\n"));
    }
}

fn data_address(file: &Portable) -> String {
    let kind = match file.format {
        ImageFormat::Jpeg(_) => "jpeg",
        ImageFormat::Png => "png",
        ImageFormat::WebP => "webp",
    };
    format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(&*file.bytes))
}
