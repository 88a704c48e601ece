//! Pixels to the bytes of a file.

use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use crate::colour::Model;

pub(super) fn png(pixels: &DynamicImage) -> Vec<u8> {
    png_with(pixels, CompressionType::Fast, FilterType::Adaptive)
}

/// A PNG that takes next to no time to write or to read.
pub(super) fn uncompressed_png(pixels: &DynamicImage) -> Vec<u8> {
    png_with(pixels, CompressionType::Uncompressed, FilterType::NoFilter)
}

fn png_with(pixels: &DynamicImage, compression: CompressionType, filter: FilterType) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Writing decoded pixels to memory cannot fail.
    let _ = pixels.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, filter));
    bytes
}

/// A JPEG, unless a side is too long for one. CMYK is stored inverted, as Adobe does.
pub fn jpeg(colours: &[u8], model: Model, width: u32, height: u32, quality: u8) -> Option<Vec<u8>> {
    let kind = match model {
        Model::Grey => ColorType::Luma,
        Model::Rgb => ColorType::Rgb,
        Model::Cmyk => ColorType::Cmyk,
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, quality);
    // Colour at half the resolution would blur the lettering in a picture of a whole card.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    encoder.encode(colours, width.try_into().ok()?, height.try_into().ok()?, kind).ok()?;
    Some(bytes)
}

pub fn is_opaque(rgba: &[u8]) -> bool {
    rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX)
}

/// Drops each fourth byte in place, as a picture can be too large to copy lightly.
pub fn without_alpha(mut bytes: Vec<u8>) -> Vec<u8> {
    let count = bytes.len() / 4;
    let samples = bytes.as_mut_slice();
    for pixel in 0..count {
        let from = pixel * 4;
        let to = pixel * 3;
        samples[to] = samples[from];
        samples[to + 1] = samples[from + 1];
        samples[to + 2] = samples[from + 2];
    }
    bytes.truncate(count * 3);
    bytes
}
