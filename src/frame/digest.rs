//! Names for frames that depend on their contents alone, and are the same on every run and machine.

use super::{Effect, Frame, GradientShape, Ink, Item, Paint, Path, Style, Transform};

pub type Id = u128;

#[derive(Default)]
pub struct Digest(Vec<u8>);

impl Digest {
    pub fn of(frame: &Frame) -> Id {
        let mut digest = Self(Vec::with_capacity(4096));
        digest.frame(frame);
        digest.finish()
    }

    pub fn of_bytes(bytes: &[u8]) -> Id {
        xxhash_rust::xxh3::xxh3_128(bytes)
    }

    pub fn finish(&self) -> Id {
        Self::of_bytes(&self.0)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend((bytes.len() as u32).to_le_bytes());
        self.0.extend(bytes);
        self
    }

    pub fn id(&mut self, id: Id) -> &mut Self {
        self.0.extend(id.to_le_bytes());
        self
    }

    pub fn numbers(&mut self, numbers: &[f32]) -> &mut Self {
        self.0.extend((numbers.len() as u32).to_le_bytes());
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self
    }

    pub fn transform(&mut self, t: Transform) -> &mut Self {
        self.numbers(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty])
    }

    pub fn paint(&mut self, paint: &Paint) -> &mut Self {
        match paint {
            Paint::Solid(colour) => self.bytes(&colour.0),
            Paint::Black(colour) => self.bytes(b"k").bytes(&colour.0),
            Paint::Pattern(pattern) => self
                .bytes(b"p")
                .id(pattern.art.id)
                .numbers(&[pattern.width, pattern.height])
                .transform(pattern.transform),
            Paint::Gradient(gradient) => {
                for stop in &gradient.stops {
                    self.bytes(b"s").bytes(&stop.colour.0).numbers(&[stop.offset, stop.opacity]);
                }
                match &gradient.shape {
                    GradientShape::Linear(ends) => self.numbers(ends),
                    GradientShape::Radial(circles) => self.numbers(circles),
                }
                .transform(gradient.transform)
            }
        }
    }

    fn ink(&mut self, ink: &Ink) -> &mut Self {
        self.paint(&ink.paint).numbers(&[ink.opacity])
    }

    fn style(&mut self, style: &Style) -> &mut Self {
        self.0.extend([style.fill.is_some(), style.stroke.is_some(), style.stroke_first].map(u8::from));
        if let Some(fill) = &style.fill {
            self.ink(fill);
        }
        if let Some(stroke) = &style.stroke {
            self.ink(&stroke.ink)
                .numbers(&[stroke.width, stroke.miter_limit, stroke.dash_offset])
                .numbers(&stroke.dashes);
            self.0.extend([stroke.cap as u8, stroke.join as u8]);
        }
        self
    }

    fn path(&mut self, path: &Path, even_odd: bool) -> &mut Self {
        self.0.extend(path.verbs().iter().map(|verb| *verb as u8).chain([0xfe + u8::from(even_odd)]));
        self.0.extend(path.points().iter().flat_map(|point| [point.x, point.y]).flat_map(f32::to_le_bytes));
        self
    }

    fn frame(&mut self, frame: &Frame) -> &mut Self {
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.bytes(b"S").path(&shape.path, shape.even_odd).style(&shape.style),
                Item::Image(image) => self.bytes(b"I").id(image.id),
                Item::Art(art) => self.bytes(b"A").id(art.id),
                Item::Group(Effect::Transform(transform), inner) => self.bytes(b"T").transform(*transform).frame(inner),
                Item::Group(Effect::Clip(clip), inner) => self.bytes(b"C").path(&clip.path, clip.even_odd).frame(inner),
                Item::Group(Effect::Layer { opacity, blend }, inner) => {
                    self.bytes(blend.as_bytes()).numbers(&[*opacity]).frame(inner)
                }
                Item::Group(Effect::Mask { art, by_luminance }, inner) => {
                    self.bytes(&[u8::from(*by_luminance)]).id(art.id).frame(inner)
                }
                Item::Text(run) => {
                    self.bytes(b"G")
                        .id(run.font.id)
                        .numbers(&[run.size, run.slant])
                        .style(&run.style)
                        .bytes(run.text.as_bytes());
                    for glyph in &run.glyphs {
                        let mut bytes = [0; 10];
                        bytes[..2].copy_from_slice(&glyph.id.to_le_bytes());
                        bytes[2..6].copy_from_slice(&glyph.x.to_le_bytes());
                        bytes[6..].copy_from_slice(&glyph.y.to_le_bytes());
                        self.0.extend_from_slice(&bytes);
                    }
                    &mut *self
                }
            };
        }
        self.bytes(b"")
    }
}
