//! Upright boxes in a frame's own units.

use tiny_skia_path::{Point, Rect};

use super::{Effect, Frame, GlyphRun, Item, Path, PathBuilder, Transform};
use crate::geom;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Bounds {
    /// Holds nothing, and adds nothing to a union.
    pub const EMPTY: Self =
        Self { left: f32::INFINITY, top: f32::INFINITY, right: f32::NEG_INFINITY, bottom: f32::NEG_INFINITY };

    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { left: x, top: y, right: x + width, bottom: y + height }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        !(self.left <= self.right && self.top <= self.bottom)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if shared.is_empty() { Self::EMPTY } else { shared }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn grown(self, by: f32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn corners(self) -> [Point; 4] {
        [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]
            .map(|(x, y)| Point::from_xy(x, y))
    }

    pub fn transformed(self, transform: Transform) -> Self {
        if self.is_empty() {
            return self;
        }
        let mut corners = self.corners();
        transform.map_points(&mut corners);
        corners.iter().fold(Self::EMPTY, |all, corner| all.union(Self::new(corner.x, corner.y, 0.0, 0.0)))
    }

    /// The transform that lays the unit square over these bounds.
    pub fn unit(self) -> Transform {
        Transform::from_row(self.width(), 0.0, 0.0, self.height(), self.left, self.top)
    }

    pub fn path(self) -> Option<Path> {
        Rect::from_ltrb(self.left, self.top, self.right, self.bottom).map(PathBuilder::from_rect)
    }

    /// The bounds of `path`, if it is nothing but an upright rectangle.
    pub fn of_rectangle(path: &Path) -> Option<Self> {
        let bounds = Self::from(path.bounds());
        let points =
            path.points().get(..4).filter(|_| path.points().len() == 4 || path.points()[4..] == path.points()[..1])?;
        let upright = points.windows(2).all(|pair| pair[0].x == pair[1].x || pair[0].y == pair[1].y);
        let straight = path.verbs().len() > path.points().len();
        (upright && straight && bounds.corners().iter().all(|corner| points.contains(corner))).then_some(bounds)
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self { left: rect.left(), top: rect.top(), right: rect.right(), bottom: rect.bottom() }
    }
}

/// In points.
impl From<geom::Rect> for Bounds {
    fn from(rect: geom::Rect) -> Self {
        Self {
            left: rect.x.to_f32(),
            top: rect.y.to_f32(),
            right: rect.right().to_f32(),
            bottom: rect.bottom().to_f32(),
        }
    }
}

/// In points, from the origin.
impl From<geom::Size> for Bounds {
    fn from(size: geom::Size) -> Self {
        Self::new(0.0, 0.0, size.width.to_f32(), size.height.to_f32())
    }
}

impl Frame {
    /// A box that holds all that is drawn. It may be larger than it needs to be.
    pub fn bounds(&self) -> Bounds {
        self.items.iter().map(Item::bounds).fold(Bounds::EMPTY, Bounds::union)
    }
}

impl Item {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Shape(shape) => Bounds::from(shape.path.bounds()).grown(shape.style.reach()),
            Self::Text(run) => run.origins().grown(run.size * 3.0 + run.style.reach()),
            Self::Image(_) => Bounds::new(0.0, 0.0, 1.0, 1.0),
            Self::Group(Effect::Transform(transform), frame) => frame.bounds().transformed(*transform),
            Self::Group(Effect::Clip(clip), frame) => frame.bounds().intersection(clip.path.bounds().into()),
            Self::Group(_, frame) => frame.bounds(),
            Self::Art(art) => art.bounds,
        }
    }
}

impl GlyphRun {
    fn origins(&self) -> Bounds {
        // Plain comparisons are quicker than `min` and `max`, which must allow for NaN on either side.
        let least = |a: f32, b: f32| if b < a { b } else { a };
        let most = |a: f32, b: f32| if b > a { b } else { a };
        self.glyphs.iter().fold(Bounds::EMPTY, |all, glyph| Bounds {
            left: least(all.left, glyph.x),
            top: least(all.top, glyph.y),
            right: most(all.right, glyph.x),
            bottom: most(all.bottom, glyph.y),
        })
    }
}
