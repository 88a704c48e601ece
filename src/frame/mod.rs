//! A finished picture: placed shapes, images and glyphs, with `y` running down. Every output draws from this.

mod bleed;
mod bounds;
mod contour;
mod cut;
mod digest;
mod font;
mod image;
mod paint;
mod rim;
mod stretch;

use std::sync::Arc;

use tiny_skia_path::Point;
pub use tiny_skia_path::{Path, PathBuilder, PathSegment, Transform};

pub use bleed::made_bleed;
pub use bounds::Bounds;
pub use cut::{corner_curves, cut_path};
pub use digest::{Digest, Id};
pub use font::{Font, FontData};
pub use image::{IccProfile, Image, ImageFormat, ImageSource, JpegCoding, Later};
pub use paint::{Cap, Colour, Gradient, GradientShape, Ink, Join, Paint, Pattern, Stop, Stroke, Style};
pub use rim::{made_rim, reaching_the_cut};
pub use stretch::Stretch;

#[derive(Clone, Default)]
pub struct Frame {
    /// Drawn in order, each over those before it.
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub enum Item {
    Shape(Arc<Shape>),
    Text(Arc<GlyphRun>),
    /// Fills the square from (0, 0) to (1, 1).
    Image(Arc<Image>),
    Group(Effect, Frame),
    Art(Arc<Art>),
}

#[derive(Clone)]
pub struct Shape {
    pub path: Path,
    pub even_odd: bool,
    pub style: Style,
}

/// Glyphs of one font, size and style, in the order that they are seen.
#[derive(Clone)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f32,
    /// How far each glyph leans right for its height, where a font has no italic of its own.
    pub slant: f32,
    pub style: Arc<Style>,
    pub glyphs: Vec<Glyph>,
    /// The characters that the glyphs stand for, in their order.
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u16,
    /// How many bytes of the run's text it stands for.
    pub bytes: u16,
    pub x: f32,
    pub y: f32,
}

/// What a group does to its contents.
#[derive(Clone)]
pub enum Effect {
    Transform(Transform),
    Clip(Arc<Clip>),
    /// The contents are drawn apart, then laid on with this opacity and CSS blend mode.
    Layer {
        opacity: f32,
        blend: &'static str,
    },
    /// The contents show where `art` is light, or if not `by_luminance`, where it is opaque.
    Mask {
        art: Arc<Art>,
        by_luminance: bool,
    },
}

pub struct Clip {
    pub path: Path,
    pub even_odd: bool,
}

/// A frame that is known by its contents, so that an output can store it once however often it is drawn.
pub struct Art {
    pub id: Id,
    pub frame: Frame,
    pub bounds: Bounds,
    /// How many items it comes to with all shared art written out.
    pub weight: usize,
    /// It is no part of the id, as it does not change how the art is drawn.
    pub role: Role,
}

/// What art is for, which matters to whatever redraws a face.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Drawing,
    /// A code that a machine reads, and so has to print exactly.
    Barcode,
    TextShadow,
    /// A picture of a card on a box or in a rulebook, whose small print is not there to be read.
    Miniature,
}

impl Art {
    pub fn new(frame: Frame) -> Arc<Self> {
        Self::with_role(frame, Role::Drawing)
    }

    pub fn with_role(mut frame: Frame, role: Role) -> Arc<Self> {
        frame.items.shrink_to_fit();
        Arc::new(Self { id: Digest::of(&frame), bounds: frame.bounds(), weight: frame.weight(), frame, role })
    }
}

impl Frame {
    pub fn push(&mut self, item: impl Into<Item>) {
        self.items.push(item.into());
    }

    /// Draws `other` on top.
    pub fn append(&mut self, other: Self) {
        self.items.extend(other.items);
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn under(self, effect: Effect) -> Self {
        match (&effect, &self.items[..]) {
            (_, []) => self,
            (Effect::Transform(transform), _) if transform.is_identity() => self,
            // One ink needs no layer to fade, and printers are slow with layers.
            (Effect::Layer { opacity, blend: "normal" }, [Item::Shape(shape)]) if shape.style.inks().count() == 1 => {
                Shape { style: shape.style.faded(*opacity), ..Shape::clone(shape) }.into()
            }
            _ => Item::Group(effect, self).into(),
        }
    }

    pub fn transformed(self, transform: Transform) -> Self {
        self.under(Effect::Transform(transform))
    }

    pub fn clipped(self, to: Bounds) -> Self {
        self.clipped_to(to.path())
    }

    /// What lies within `path`, which is nothing if there is no path.
    pub fn clipped_to(self, path: Option<Path>) -> Self {
        path.map_or_else(Self::default, |path| self.under(Effect::Clip(Arc::new(Clip { path, even_odd: false }))))
    }

    pub fn has_text(&self) -> bool {
        self.items.iter().any(|item| match item {
            Item::Text(_) => true,
            Item::Group(_, frame) => frame.has_text(),
            Item::Art(art) => art.frame.has_text(),
            Item::Shape(_) | Item::Image(_) => false,
        })
    }

    /// Whether drawing it twice is sure to look the same as drawing it once.
    pub fn is_opaque(&self) -> bool {
        self.items.iter().all(|item| match item {
            Item::Text(run) => run.style.inks().all(Ink::is_opaque),
            Item::Shape(shape) => shape.style.inks().all(Ink::is_opaque),
            Item::Group(Effect::Transform(_) | Effect::Clip(_), frame) => frame.is_opaque(),
            Item::Art(art) => art.frame.is_opaque(),
            Item::Group(..) | Item::Image(_) => false,
        })
    }

    /// How many items it comes to with all shared art written out.
    pub fn weight(&self) -> usize {
        let of = |item: &Item| match item {
            Item::Art(art) => art.weight,
            Item::Group(Effect::Mask { art, .. }, frame) => frame.weight().saturating_add(art.weight),
            Item::Group(_, frame) => frame.weight(),
            _ => 1,
        };
        self.items.iter().map(of).fold(0, usize::saturating_add)
    }
}

impl Shape {
    pub fn new(path: Path, style: Style) -> Self {
        Self { path, even_odd: false, style }
    }
}

impl GlyphRun {
    /// As much of its text as a warning quotes.
    pub fn quoted(&self) -> String {
        const CHARACTERS: usize = 40;
        self.text.trim().chars().take(CHARACTERS).collect()
    }

    /// From a glyph's own space, in ems with `y` up, to the frame's.
    pub fn place(&self, glyph: &Glyph) -> Transform {
        Transform::from_row(self.size, 0.0, self.size * self.slant, -self.size, glyph.x, glyph.y)
    }

    /// The run as one path, for outputs that carry no fonts.
    pub fn outline(&self) -> Option<Path> {
        let mut whole = PathBuilder::new();
        for glyph in &self.glyphs {
            if let Some(path) = self.font.outline(glyph.id).and_then(|path| path.transform(self.place(glyph))) {
                whole.push_path(&path);
            }
        }
        whole.finish()
    }
}

impl From<Shape> for Item {
    fn from(shape: Shape) -> Self {
        Self::Shape(Arc::new(shape))
    }
}

impl From<Arc<Art>> for Item {
    fn from(art: Arc<Art>) -> Self {
        Self::Art(art)
    }
}

impl<T: Into<Item>> From<T> for Frame {
    fn from(item: T) -> Self {
        Self { items: vec![item.into()] }
    }
}

/// How much a transform enlarges, on average.
pub fn magnification(transform: Transform) -> f32 {
    (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt()
}

/// The path with each end and handle where `moved` puts it.
pub fn with_points_moved(path: &Path, moved: impl Fn(Point) -> Point) -> Option<Path> {
    let mut made = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => made.move_to(moved(to).x, moved(to).y),
            PathSegment::LineTo(to) => made.line_to(moved(to).x, moved(to).y),
            PathSegment::QuadTo(a, to) => {
                let [a, to] = [a, to].map(&moved);
                made.quad_to(a.x, a.y, to.x, to.y);
            }
            PathSegment::CubicTo(a, b, to) => {
                let [a, b, to] = [a, b, to].map(&moved);
                made.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
            }
            PathSegment::Close => made.close(),
        }
    }
    made.finish()
}
