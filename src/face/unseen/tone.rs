//! How opaque and how light a paint is at each point.

use std::sync::{Arc, OnceLock};

use tiny_skia_path::Point;

use crate::bitmap;
use crate::frame::{Bounds, Colour, Gradient, GradientShape, Image, Transform};

/// A picture is judged by a copy with this many pixels each way, in square blocks of the second.
const SIDE: usize = 256;
const BLOCK: usize = 8;
/// The opacity below which a paint is passed over, as nothing is lost under it.
pub const SHEER: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct Tone {
    pub opacity: f32,
    /// Its luminance times its opacity, which is what a mask lets through.
    pub light: f32,
}

impl Tone {
    pub fn of(Colour([red, green, blue]): Colour, opacity: f32) -> Self {
        let luminance = (0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)) / 255.0;
        Self { opacity, light: luminance * opacity }
    }

    pub fn faded(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, light: self.light * share }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { opacity: self.opacity + other.opacity, light: self.light + other.light }
    }

    pub fn over(self, under: Self) -> Self {
        self.plus(under.faded(1.0 - self.opacity))
    }
}

pub fn moved(mut point: Point, transform: Transform) -> Point {
    transform.map_point(&mut point);
    point
}

/// The tone at a point in the gradient's own units. A radial one is taken to start from the middle of its outer circle.
pub fn in_gradient(gradient: &Gradient, point: Point) -> Tone {
    let offset = match gradient.shape {
        GradientShape::Linear([x1, y1, x2, y2]) => {
            let along = Point::from_xy(x2 - x1, y2 - y1);
            along.dot(point - Point::from_xy(x1, y1)) / along.dot(along)
        }
        GradientShape::Radial([_, _, inner, x, y, outer]) => {
            (point.distance(Point::from_xy(x, y)) - inner) / (outer - inner)
        }
    };
    let passed = gradient.stops.partition_point(|stop| stop.offset <= offset);
    match (gradient.stops[..passed].last(), gradient.stops.get(passed)) {
        (Some(before), Some(after)) => {
            let share = (offset - before.offset) / (after.offset - before.offset);
            Tone::of(before.colour, before.opacity * (1.0 - share)).plus(Tone::of(after.colour, after.opacity * share))
        }
        (Some(only), None) | (None, Some(only)) => Tone::of(only.colour, only.opacity),
        (None, None) => Tone::default(),
    }
}

/// A picture over the unit square. Most are only near a text, so one is not decoded until a text reaches into its box.
pub struct Picture {
    image: Arc<Image>,
    /// One that cannot be decoded hides nothing.
    miniature: OnceLock<Option<Miniature>>,
}

impl Picture {
    pub fn new(image: &Arc<Image>) -> Arc<Self> {
        Arc::new(Self { image: image.clone(), miniature: OnceLock::new() })
    }

    fn miniature(&self) -> Option<&Miniature> {
        self.miniature.get_or_init(|| Miniature::new(&self.image)).as_ref()
    }

    pub fn tone(&self, point: Point) -> Tone {
        self.miniature().map_or_else(Tone::default, |miniature| miniature.tone(point))
    }

    /// Whether there may be more than sheer pixels within `bounds`.
    pub fn is_dense_within(&self, bounds: Bounds) -> bool {
        self.miniature().is_some_and(|miniature| miniature.is_dense_within(bounds))
    }
}

/// A small copy of a picture.
struct Miniature {
    pixels: Vec<[u8; 4]>,
    /// For each row of blocks, a bit for each block that has a pixel which is not sheer.
    dense_blocks: [u32; SIDE / BLOCK],
}

impl Miniature {
    fn new(image: &Image) -> Option<Self> {
        let bytes = bitmap::miniature(image, SIDE as u32).ok()?;
        let pixels = bytes.as_chunks::<4>().0.to_vec();
        let mut dense_blocks = [0; SIDE / BLOCK];
        for (at, pixel) in pixels.iter().enumerate() {
            if f32::from(pixel[3]) >= SHEER * 255.0 {
                dense_blocks[at / SIDE / BLOCK] |= 1 << (at % SIDE / BLOCK);
            }
        }
        Some(Self { pixels, dense_blocks })
    }

    fn pixel_at(share: f32) -> usize {
        ((share * SIDE as f32) as usize).min(SIDE - 1)
    }

    fn tone(&self, point: Point) -> Tone {
        let [red, green, blue, alpha] = self.pixels[Self::pixel_at(point.y) * SIDE + Self::pixel_at(point.x)];
        Tone::of(Colour([red, green, blue]), f32::from(alpha) / 255.0)
    }

    fn is_dense_within(&self, bounds: Bounds) -> bool {
        let block = |share: f32| Self::pixel_at(share) / BLOCK;
        let columns = (u32::MAX << block(bounds.left)) & (u32::MAX >> (SIDE / BLOCK - 1 - block(bounds.right)));
        (block(bounds.top)..=block(bounds.bottom)).any(|row| self.dense_blocks[row] & columns != 0)
    }
}
