//! Pixels to PNG and JPEG files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageError};

use crate::bitmap::{self, is_opaque, without_alpha};
use crate::colour::Model;
use crate::diag::{Code, Diagnostic, Result};

const JPEG_QUALITY: u8 = 88;
/// The bytes of a PNG's signature and header, which its resolution follows.
const PNG_HEADER: usize = 33;
const PNG_COMPRESSION: CompressionType = CompressionType::Level(4);
const METRES_PER_INCH: f64 = 0.0254;

/// Rows of red, green, blue and alpha bytes.
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Pixels {
    pub fn white(width: u32, height: u32) -> Self {
        Self { width, height, rgba: vec![255; width as usize * height as usize * 4] }
    }

    /// Copies `other`, which must fit, with its top left corner at `x` and `y`.
    pub fn paste(&mut self, other: &Self, x: u32, y: u32) {
        for (row, line) in other.rgba.chunks_exact(other.width as usize * 4).enumerate() {
            let start = ((y as usize + row) * self.width as usize + x as usize) * 4;
            self.rgba[start..start + line.len()].copy_from_slice(line);
        }
    }

    /// A PNG that records `dpi`. It has an alpha channel only if it needs one.
    pub fn png(self, dpi: f32) -> Result<Vec<u8>> {
        let Self { width, height, rgba } = self;
        let is_opaque = is_opaque(&rgba);
        let kind = if is_opaque { ExtendedColorType::Rgb8 } else { ExtendedColorType::Rgba8 };
        let samples = if is_opaque { without_alpha(rgba) } else { rgba };
        let mut file = Vec::new();
        PngEncoder::new_with_quality(&mut file, PNG_COMPRESSION, FilterType::Up)
            .write_image(&samples, width, height, kind)
            .map_err(failed)?;
        file.splice(PNG_HEADER..PNG_HEADER, resolution_chunk(dpi));
        Ok(file)
    }

    pub fn jpeg(self) -> Result<Vec<u8>> {
        bitmap::jpeg(&without_alpha(self.rgba), Model::Rgb, self.width, self.height, JPEG_QUALITY)
            .ok_or_else(|| Diagnostic::limit("the picture is too long for a JPEG"))
    }
}

/// A PNG's `pHYs` chunk: its length, its name, the pixels per unit each way, the unit and a checksum.
fn resolution_chunk(dpi: f32) -> Vec<u8> {
    const DATA_LENGTH: u32 = 9;
    const UNIT_IS_METRE: u8 = 1;
    let per_metre = ((f64::from(dpi) / METRES_PER_INCH).round() as u32).to_be_bytes();
    let body = [b"pHYs".as_slice(), &per_metre, &per_metre, &[UNIT_IS_METRE]].concat();
    let mut check = flate2::Crc::new();
    check.update(&body);
    [DATA_LENGTH.to_be_bytes().as_slice(), &body, &check.sum().to_be_bytes()].concat()
}

fn failed(error: ImageError) -> Diagnostic {
    Diagnostic::error(Code::CannotWrite, format!("cannot make the picture: {error}"))
}
