//! How much of each pixel a frame covers, whatever its colours. This is far quicker than drawing it.

use resvg::tiny_skia::{FillRule, Mask};

use crate::frame::{Bounds, Colour, Effect, Frame, Item, Join, Path, Stroke, Style, Transform, magnification};

pub struct Coverage {
    mask: Mask,
    to_pixels: Transform,
    spread: Option<Stroke>,
}

fn rule(even_odd: bool) -> FillRule {
    if even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}

impl Coverage {
    /// Nothing yet, over `view`.
    pub fn new(view: Bounds, width: u32, height: u32) -> Option<Self> {
        let to_pixels = view.unit().invert()?.post_scale(width as f32, height as f32);
        Some(Self { mask: Mask::new(width, height)?, to_pixels, spread: None })
    }

    /// Has each outline that is added cover a band of this many pixels too, however thin its shape is.
    pub fn spreading(self, spread: f32) -> Self {
        Self { spread: Some(Stroke { join: Join::Bevel, ..Stroke::new(Colour::BLACK, spread) }), ..self }
    }

    /// Adds all that `frame` may draw on. Opacity, masks and dashes are passed over, and a picture covers its box.
    pub fn add(&mut self, frame: &Frame) {
        self.frame(frame, self.to_pixels);
    }

    /// A byte for each pixel, in rows.
    pub fn levels(&self) -> &[u8] {
        self.mask.data()
    }

    fn frame(&mut self, frame: &Frame, to_pixels: Transform) {
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.paint(&shape.path, shape.even_odd, &shape.style, to_pixels),
                Item::Text(run) => {
                    if let Some(outline) = run.outline() {
                        self.paint(&outline, false, &run.style, to_pixels);
                    }
                }
                Item::Image(_) => {
                    if let Some(square) = item.bounds().path() {
                        self.paint(&square, false, &Style::filled(Colour::BLACK), to_pixels);
                    }
                }
                Item::Art(art) => self.frame(&art.frame, to_pixels),
                Item::Group(Effect::Transform(own), inner) => self.frame(inner, to_pixels.pre_concat(*own)),
                Item::Group(Effect::Clip(clip), inner) => {
                    let Some(empty) = Mask::new(self.mask.width(), self.mask.height()) else { continue };
                    let before = std::mem::replace(&mut self.mask, empty);
                    self.frame(inner, to_pixels);
                    self.mask.intersect_path(&clip.path, rule(clip.even_odd), true, to_pixels);
                    for (level, more) in self.mask.data_mut().iter_mut().zip(before.data()) {
                        *level = level.saturating_add(*more);
                    }
                }
                Item::Group(_, inner) => self.frame(inner, to_pixels),
            }
        }
    }

    fn paint(&mut self, path: &Path, even_odd: bool, style: &Style, to_pixels: Transform) {
        if style.fill.is_some() {
            self.mask.fill_path(path, rule(even_odd), true, to_pixels);
        }
        if let Some(outline) = style.stroke.as_ref().and_then(|stroke| stroke.outline(path, magnification(to_pixels))) {
            self.mask.fill_path(&outline, FillRule::Winding, true, to_pixels);
        }
        if let Some(band) = self.spread.as_ref().and_then(|pen| pen.outline(&path.clone().transform(to_pixels)?, 1.0)) {
            self.mask.fill_path(&band, FillRule::Winding, true, Transform::identity());
        }
    }
}
