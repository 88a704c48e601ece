//! Draws a frame as pixels of ink.
//!
//! The renderer knows only red, green and blue. So the frame is drawn twice, once with those standing for cyan, magenta
//! and yellow and once for black. Inks are thus blended as a press's own software would blend them: black text stays on
//! its plate, given inks stay as they are, and a patch meets the shapes round it with no seam.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::bitmap::{self, Samples};
use crate::colour::{self, Inks, Model, Separation};
use crate::diag::Result;
use crate::frame::{
    Art, Bounds, Colour, Digest, Effect, Frame, GlyphRun, Gradient, Id, Image, ImageSource, Item, Paint, Pattern,
    Shape, Stop, Style, Transform,
};
use crate::svg;

/// The levels by which drawing through a layer may change a pixel that the layer leaves alone.
const ROUNDING: u8 = 1;

/// Rows of cyan, magenta, yellow and black bytes for the part of `frame` within `view`, all of which it covers.
pub fn draw(frame: &Frame, view: Bounds, width: u32, height: u32, separation: &Arc<Separation>) -> Result<Vec<u8>> {
    if !blends_light(frame) {
        return in_inks(frame, view, width, height, separation);
    }
    // Such a blend is worked out in RGB, and only the pixels that it changes take their inks from that.
    let unblended = without_light_blends(frame);
    let mut inks = in_inks(&unblended, view, width, height, separation)?;
    let before = bitmap::without_alpha(svg::rasterise(&unblended, view, width, height)?);
    let after = bitmap::without_alpha(svg::rasterise(frame, view, width, height)?);
    let blended = separation.pixels(after.clone(), Model::Rgb, None)?;
    let changes = before.as_chunks::<3>().0.iter().zip(after.as_chunks::<3>().0);
    let pixels = inks.as_chunks_mut::<4>().0.iter_mut().zip(blended.as_chunks::<4>().0);
    for ((pixel, blended), (before, after)) in pixels.zip(changes) {
        if before.iter().zip(after).any(|(before, after)| before.abs_diff(*after) > ROUNDING) {
            *pixel = *blended;
        }
    }
    Ok(inks)
}

fn in_inks(frame: &Frame, view: Bounds, width: u32, height: u32, separation: &Arc<Separation>) -> Result<Vec<u8>> {
    let to_pixels = Transform::from_scale(width as f32 / view.width(), height as f32 / view.height());
    let mut plater = Plater { separation, plate: Plate::Colours, pictures: FxHashMap::default() };
    let mut inks = svg::rasterise(&plater.frame(frame, to_pixels), view, width, height)?;
    plater.plate = Plate::Black;
    let blacks = svg::rasterise(&plater.frame(frame, to_pixels), view, width, height)?;
    for (pixel, black) in inks.as_chunks_mut::<4>().0.iter_mut().zip(blacks.as_chunks::<4>().0) {
        *pixel = [!pixel[0], !pixel[1], !pixel[2], !black[0]];
    }
    colour::limit(&mut inks, separation.most());
    Ok(inks)
}

/// Whether it is a blend mode that would look quite different if it were worked out in inks.
fn is_light_blend(effect: &Effect) -> bool {
    matches!(effect, Effect::Layer { blend, .. } if !matches!(*blend, "normal" | "multiply"))
}

fn blends_light(frame: &Frame) -> bool {
    frame.items.iter().any(|item| match item {
        Item::Group(effect, inner) => is_light_blend(effect) || blends_light(inner),
        Item::Art(art) => blends_light(&art.frame),
        Item::Shape(_) | Item::Text(_) | Item::Image(_) => false,
    })
}

fn without_light_blends(frame: &Frame) -> Frame {
    let mut kept = Frame::default();
    for item in &frame.items {
        match item {
            Item::Group(effect, _) if is_light_blend(effect) => {}
            Item::Group(effect, inner) => kept.append(without_light_blends(inner).under(effect.clone())),
            Item::Art(art) => kept.append(without_light_blends(&art.frame)),
            Item::Shape(_) | Item::Text(_) | Item::Image(_) => kept.push(item.clone()),
        }
    }
    kept
}

#[derive(Clone, Copy)]
enum Plate {
    Colours,
    Black,
}

impl Plate {
    /// No ink is white.
    fn colour(self, Inks([cyan, magenta, yellow, black]): Inks) -> Colour {
        match self {
            Self::Colours => Colour([!cyan, !magenta, !yellow]),
            Self::Black => Colour([!black; 3]),
        }
    }
}

struct Plater<'a> {
    separation: &'a Arc<Separation>,
    plate: Plate,
    /// Each picture's inks, which are worked out once for both plates, and not at all if the renderer still has those.
    pictures: FxHashMap<Id, Arc<OnceLock<Result<Samples>>>>,
}

impl Plater<'_> {
    fn frame(&mut self, frame: &Frame, to_pixels: Transform) -> Frame {
        Frame { items: frame.items.iter().map(|item| self.item(item, to_pixels)).collect() }
    }

    fn item(&mut self, item: &Item, to_pixels: Transform) -> Item {
        match item {
            Item::Shape(shape) => Shape { style: self.style(&shape.style, to_pixels), ..Shape::clone(shape) }.into(),
            Item::Text(run) => Item::Text(Arc::new(GlyphRun {
                style: Arc::new(self.style(&run.style, to_pixels)),
                ..GlyphRun::clone(run)
            })),
            Item::Image(image) => Item::Image(self.image(bitmap::fitted(image, to_pixels))),
            Item::Art(art) => Art::new(self.frame(&art.frame, to_pixels)).into(),
            Item::Group(effect @ Effect::Transform(own), inner) => {
                Item::Group(effect.clone(), self.frame(inner, to_pixels.pre_concat(*own)))
            }
            // A mask keeps its own colours, which are not printed.
            Item::Group(effect, inner) => Item::Group(effect.clone(), self.frame(inner, to_pixels)),
        }
    }

    fn style(&mut self, style: &Style, to_pixels: Transform) -> Style {
        style.with_inks(|ink| ink.paint = self.paint(&ink.paint, to_pixels))
    }

    fn paint(&mut self, paint: &Paint, to_pixels: Transform) -> Paint {
        match paint {
            Paint::Solid(colour) => Paint::Solid(self.plate.colour(self.separation.inks(*colour))),
            Paint::Black(colour) => Paint::Solid(self.plate.colour(self.separation.black(*colour))),
            Paint::Gradient(gradient) => {
                let stops = self.separation.gradient(&gradient.stops).into_iter();
                let stops = stops.map(|stop| Stop {
                    offset: stop.offset,
                    colour: self.plate.colour(stop.inks),
                    opacity: stop.opacity,
                });
                Paint::Gradient(Arc::new(Gradient { stops: stops.collect(), ..**gradient }))
            }
            Paint::Pattern(pattern) => {
                let art = Art::new(self.frame(&pattern.art.frame, to_pixels.pre_concat(pattern.transform)));
                Paint::Pattern(Arc::new(Pattern { art, ..**pattern }))
            }
        }
    }

    fn image(&mut self, image: Arc<Image>) -> Arc<Image> {
        let Image { id, width, height, has_alpha, .. } = *image;
        let plate = self.plate;
        let separation = self.separation.clone();
        let inks = self.pictures.entry(id).or_default().clone();
        let id = Digest::default().id(id).id(separation.id).bytes(&[plate as u8]).finish();
        let pixels = move || {
            let inks = inks.get_or_init(|| bitmap::separated(&image, &separation));
            let Samples { colours, alpha, .. } = inks.as_ref().map_err(Clone::clone)?;
            let mut pixels = colours.clone();
            for (index, pixel) in pixels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let Colour([red, green, blue]) = plate.colour(Inks(*pixel));
                *pixel = [red, green, blue, alpha.as_ref().map_or(u8::MAX, |alpha| alpha[index])];
            }
            Ok(pixels)
        };
        Arc::new(Image { id, width, height, has_alpha, profile: None, source: ImageSource::Rgba(Box::new(pixels)) })
    }
}
