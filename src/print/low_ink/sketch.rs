//! A picture as a pencil would have it: ink only where it is darker than its surroundings, so that any lettering in it
//! stays readable.

use std::sync::Arc;

use super::tone::{darkness, grey_level};
use crate::bitmap::{self, Bitmap, Samples};
use crate::frame::{Colour, Frame, Image, Item, Transform};

/// The longest side of a sketch, in pixels.
const MOST_PIXELS: usize = 1000;
/// A pixel's surroundings reach one part in this many of the longest side, and at least `LEAST_RADIUS` pixels.
const RADIUS_PARTS: usize = 200;
const LEAST_RADIUS: usize = 2;
/// The share of its own darkness that every pixel keeps, so that large shapes still show.
const WASH: f32 = 0.08;
/// A pixel that is darker than its surroundings by less than this is grain.
const GRAIN: f32 = 0.02;
/// How much any greater difference is strengthened.
const EDGE_GAIN: f32 = 2.5;

/// A picture that cannot be decoded stays as it is.
pub fn sketch(image: &Arc<Image>) -> Frame {
    match sketched(image) {
        Some(bitmap) => bitmap.frame(Transform::identity()),
        None => Item::Image(image.clone()).into(),
    }
}

fn sketched(image: &Image) -> Option<Bitmap> {
    let Samples { colours, alpha, .. } = bitmap::samples(image).ok()?;
    let full_width = image.width as usize;
    let full_height = image.height as usize;
    // The sketch takes one pixel in `step`, each way.
    let step = full_width.max(full_height).div_ceil(MOST_PIXELS);
    let width = full_width.div_ceil(step);
    let height = full_height.div_ceil(step);
    let source_of = |pixel: usize| pixel / width * step * full_width + pixel % width * step;
    let alpha_of = |pixel: usize| alpha.as_ref().map_or(u8::MAX, |alpha| alpha[source_of(pixel)]);

    let mut tones = Vec::with_capacity(width * height);
    for pixel in 0..width * height {
        let red = source_of(pixel) * 3;
        let colour = Colour([colours[red], colours[red + 1], colours[red + 2]]);
        tones.push(darkness(colour) * f32::from(alpha_of(pixel)) / 255.0);
    }
    let radius = (width.max(height) / RADIUS_PARTS).max(LEAST_RADIUS);
    let surroundings = blurred_and_transposed(&blurred_and_transposed(&tones, width, radius), height, radius);

    let mut rgba = Vec::with_capacity(tones.len() * 4);
    for (pixel, tone) in tones.iter().enumerate() {
        let edge = (tone - surroundings[pixel] - GRAIN).max(0.0);
        let level = grey_level((tone * WASH + edge * EDGE_GAIN).min(1.0));
        rgba.extend([level, level, level, alpha_of(pixel)]);
    }
    Bitmap::from_rgba(width as u32, height as u32, rgba)
}

/// Averages along each row, and makes the rows columns. Done twice, it is a box blur.
fn blurred_and_transposed(values: &[f32], width: usize, radius: usize) -> Vec<f32> {
    let height = values.len() / width;
    let mut transposed = vec![0.0; values.len()];
    for (y, row) in values.chunks(width).enumerate() {
        for x in 0..width {
            let near = &row[x.saturating_sub(radius)..(x + radius + 1).min(width)];
            transposed[x * height + y] = near.iter().sum::<f32>() / near.len() as f32;
        }
    }
    transposed
}
