//! How much of each pixel a frame covers, whatever its colours. This is far quicker than drawing it.

use resvg::tiny_skia::{FillRule, Mask};

use crate::frame::{Bounds, Effect, Frame, Item, Path, Style, Transform, magnification};

pub struct Coverage {
    mask: Mask,
    to_pixels: Transform,
}

fn rule(even_odd: bool) -> FillRule {
    if even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}

impl Coverage {
    /// Nothing yet, over `view`.
    pub fn new(view: Bounds, width: u32, height: u32) -> Option<Self> {
        let to_pixels = view.unit().invert()?.post_scale(width as f32, height as f32);
        Some(Self { mask: Mask::new(width, height)?, to_pixels })
    }

    /// Adds all that `frame` may draw on. Opacity, masks and dashes are passed over, and a picture covers its box.
    pub fn add(&mut self, frame: &Frame) {
        cover(&mut self.mask, frame, self.to_pixels);
    }

    /// A byte for each pixel, in rows.
    pub fn levels(&self) -> &[u8] {
        self.mask.data()
    }
}

fn cover(mask: &mut Mask, frame: &Frame, to_pixels: Transform) {
    for item in &frame.items {
        match item {
            Item::Shape(shape) => paint(mask, &shape.path, shape.even_odd, &shape.style, to_pixels),
            Item::Text(run) => {
                if let Some(outline) = run.outline() {
                    paint(mask, &outline, false, &run.style, to_pixels);
                }
            }
            Item::Image(_) => {
                if let Some(square) = Bounds::new(0.0, 0.0, 1.0, 1.0).path() {
                    mask.fill_path(&square, FillRule::Winding, true, to_pixels);
                }
            }
            Item::Art(art) => cover(mask, &art.frame, to_pixels),
            Item::Group(Effect::Transform(own), inner) => cover(mask, inner, to_pixels.pre_concat(*own)),
            Item::Group(Effect::Clip(clip), inner) => {
                let Some(mut clipped) = Mask::new(mask.width(), mask.height()) else { continue };
                cover(&mut clipped, inner, to_pixels);
                clipped.intersect_path(&clip.path, rule(clip.even_odd), true, to_pixels);
                for (level, more) in mask.data_mut().iter_mut().zip(clipped.data()) {
                    *level = level.saturating_add(*more);
                }
            }
            Item::Group(_, inner) => cover(mask, inner, to_pixels),
        }
    }
}

fn paint(mask: &mut Mask, path: &Path, even_odd: bool, style: &Style, to_pixels: Transform) {
    if style.fill.is_some() {
        mask.fill_path(path, rule(even_odd), true, to_pixels);
    }
    if let Some(outline) = style.stroke.as_ref().and_then(|stroke| stroke.outline(path, magnification(to_pixels))) {
        mask.fill_path(&outline, FillRule::Winding, true, to_pixels);
    }
}
