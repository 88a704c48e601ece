//! Shadows of text. They are shapes or pixels, never glyphs, so that a search of the PDF finds each word once.

use std::ops::Range;
use std::sync::Arc;

use crate::bitmap;
use crate::diag::Diagnostic;
use crate::frame::{
    Art, Bounds, Colour, Digest, Frame, Image, ImageSource, Ink, Item, Paint, Role, Shape, Style, Transform,
};
use crate::svg::Coverage;

/// A blur has no fine detail, so it needs only a few pixels to its radius. It gets the greater number where that is
/// no finer than the least for an em, since a viewer may show large pixels as squares.
const PIXELS_TO_A_BLUR: Range<f32> = 3.0..6.0;
const PIXELS_TO_AN_EM: Range<f32> = 24.0..60.0;
/// A larger shadow gets a lower resolution.
const MOST_PIXELS: f32 = 6e6;
/// How far a blur shows, in its radii.
const BLUR_REACH: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Shadow {
    pub right: f32,
    pub down: f32,
    /// The radius, as CSS has it: twice the standard deviation.
    pub blur: f32,
    /// `None` is the colour of the text.
    pub colour: Option<Colour>,
    pub opacity: f32,
}

impl Shadow {
    /// The shadow of `lettering`, which is set in `style` at `scale` of its size.
    pub fn cast(&self, lettering: &Frame, style: &super::Style, scale: f32) -> Frame {
        let colour = self.colour.unwrap_or(style.paint.colour());
        let ink = Ink { paint: Paint::Solid(colour), opacity: self.opacity };
        let radius = self.blur * scale;
        let shadow = if radius > 0.0 {
            blurred(lettering, &ink, colour, radius, style.size * scale)
        } else {
            silhouette(lettering, &ink)
        };
        Frame::from(Art::with_role(shadow, Role::TextShadow))
            .transformed(Transform::from_translate(self.right * scale, self.down * scale))
    }
}

fn silhouette(frame: &Frame, ink: &Ink) -> Frame {
    let inked = |style: &Style| style.with_inks(|own| own.clone_from(ink));
    let mut made = Frame::default();
    for item in &frame.items {
        match item {
            Item::Text(run) => {
                if let Some(outline) = run.outline() {
                    made.push(Shape::new(outline, inked(&run.style)));
                }
            }
            Item::Shape(shape) => made.push(Shape { style: inked(&shape.style), ..Shape::clone(shape) }),
            Item::Group(effect, inner) => made.append(silhouette(inner, ink).under(effect.clone())),
            Item::Art(art) => made.append(silhouette(&art.frame, ink)),
            Item::Image(_) => {}
        }
    }
    made
}

/// A picture of the blur, which is not worked out until an output needs it.
fn blurred(lettering: &Frame, ink: &Ink, colour: Colour, radius: f32, em: f32) -> Frame {
    let sharp = silhouette(lettering, ink);
    let region = sharp.bounds().grown(radius * BLUR_REACH);
    if region.is_empty() {
        return sharp;
    }
    let smooth = (PIXELS_TO_AN_EM.start / em).max(PIXELS_TO_A_BLUR.start / radius).min(PIXELS_TO_A_BLUR.end / radius);
    let most = (MOST_PIXELS / (region.width() * region.height()))
        .sqrt()
        .min(MOST_PIXELS / region.width().max(region.height()));
    let pixels_per_unit = smooth.min(PIXELS_TO_AN_EM.end / em).min(most);
    let width = (region.width() * pixels_per_unit).ceil() as u32;
    let height = (region.height() * pixels_per_unit).ceil() as u32;
    if width == 0 || height == 0 {
        return sharp;
    }
    let view = Bounds::new(region.left, region.top, width as f32 / pixels_per_unit, height as f32 / pixels_per_unit);
    let id = Digest::default().id(Digest::of(&sharp)).numbers(&[radius, pixels_per_unit]).finish();

    // Glyphs take far less room than their outlines, so it is they that are kept.
    let lettering = lettering.clone();
    let ink = ink.clone();
    let opacities = move || {
        let mut coverage =
            Coverage::new(view, width, height).ok_or_else(|| Diagnostic::limit("a shadow is too large"))?;
        coverage.add(&silhouette(&lettering, &ink));
        let mut levels = bitmap::blurred(coverage.levels().to_vec(), width, height, radius / 2.0 * pixels_per_unit)?;
        if ink.opacity < 1.0 {
            let share = (ink.opacity * 256.0) as u16;
            for level in &mut levels {
                *level = ((u16::from(*level) * share + 128) >> 8) as u8;
            }
        }
        Ok(levels)
    };
    let source = ImageSource::Tint { colour, opacities: Box::new(opacities) };
    let image = Image { id, width, height, has_alpha: true, profile: None, source };
    Frame::from(Item::Image(Arc::new(image))).transformed(view.unit())
}
