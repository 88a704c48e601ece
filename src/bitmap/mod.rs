//! PNG, JPEG and WebP pictures. Reading one checks its file and keeps its header. Its pixels are decoded only for an
//! output that needs them, and always by `decode`, so that every output shows the same colours.

mod decode;
mod encode;
mod jpeg;
pub mod png;
mod portable;
mod read;
mod recent;

use std::io::Cursor;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageReader};

use crate::diag::{Code, Diagnostic};
use crate::frame::{Digest, Frame, Image, ImageSource, Item, Transform};
use crate::limits;
pub use decode::{Samples, blurred, cmyk_jpeg, miniature, own_samples, samples, separated, upright_in_srgb};
pub use encode::{is_opaque, jpeg, without_alpha};
pub use portable::{Portable, for_browser, for_renderer, for_template};
pub use read::HEADER_BYTES;

/// The quality of a JPEG that had to be shrunk.
pub const SHRUNK_QUALITY: u8 = 90;
/// Lengths and checksums find what a disk or a download has damaged. A file no larger than this is unpacked as well,
/// which is quick, and also finds what a faulty program wrote.
const UNPACKED_TO_CHECK: usize = 128 << 10;

/// A picture, and the turn that its EXIF tag asks for.
#[derive(Clone)]
pub struct Bitmap {
    image: Arc<Image>,
    orientation: Orientation,
    /// Whether it has a colour profile that cannot be read, and so is taken to have none.
    pub has_damaged_profile: bool,
}

/// Whether the bytes start like any kind of bitmap, supported or not.
pub fn is_bitmap(bytes: &[u8]) -> bool {
    let is_heif = bytes.get(4..8) == Some(b"ftyp");
    let is_photoshop = bytes.starts_with(b"8BPS");
    image::guess_format(bytes).is_ok() || is_heif || is_photoshop || bytes.starts_with(b"%PDF")
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Code::BadPicture, format!("the picture cannot be read: {cause}"))
        .hint("save it again as PNG, JPEG, WebP or SVG")
}

/// Why a picture cannot be decoded.
pub enum Unusable {
    Damaged(String),
    TooLarge { width: u32, height: u32 },
}

impl Unusable {
    fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    fn problem(self) -> Diagnostic {
        match self {
            Self::Damaged(cause) => damaged(cause),
            Self::TooLarge { width, height } => {
                let millions = limits::PICTURE_PIXELS / 1_000_000;
                let message =
                    format!("the picture has {width} × {height} pixels, over the limit of {millions} million");
                Diagnostic::limit(message).hint("scale it down; 1000 × 1400 fills a poker card")
            }
        }
    }
}

/// Reads a picture's header, and refuses it before any memory is set aside for its pixels.
pub fn decoder(bytes: &[u8]) -> std::result::Result<impl ImageDecoder + '_, Unusable> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Unusable::damaged)?;
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(Unusable::damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    // The limit is on memory too, which a picture of 16 bits a channel uses twice as fast.
    if pixels > limits::PICTURE_PIXELS || decoder.total_bytes() > limits::PICTURE_PIXELS * 4 {
        return Err(Unusable::TooLarge { width, height });
    }
    if pixels == 0 {
        return Err(Unusable::damaged("it has no pixels"));
    }
    Ok(decoder)
}

impl Bitmap {
    /// Its width and height in pixels, once upright.
    pub fn size(&self) -> (f32, f32) {
        let width = self.image.width as f32;
        let height = self.image.height as f32;
        let is_on_its_side = self.upright().sx == 0.0;
        if is_on_its_side { (height, width) } else { (width, height) }
    }

    /// Turns the unit square as the EXIF tag asks.
    fn upright(&self) -> Transform {
        let [a, b, c, d, e, f] = match self.orientation {
            Orientation::NoTransforms => [1, 0, 0, 1, 0, 0],
            Orientation::FlipHorizontal => [-1, 0, 0, 1, 1, 0],
            Orientation::Rotate180 => [-1, 0, 0, -1, 1, 1],
            Orientation::FlipVertical => [1, 0, 0, -1, 0, 1],
            Orientation::Rotate90FlipH => [0, 1, 1, 0, 0, 0],
            Orientation::Rotate90 => [0, 1, -1, 0, 1, 0],
            Orientation::Rotate270FlipH => [0, -1, -1, 0, 1, 1],
            Orientation::Rotate270 => [0, -1, 1, 0, 0, 1],
        }
        .map(|number: i8| f32::from(number));
        Transform::from_row(a, b, c, d, e, f)
    }

    /// The upright picture, filling the unit square under `transform`.
    pub fn frame(&self, transform: Transform) -> Frame {
        Frame::from(Item::Image(self.image.clone())).transformed(transform.pre_concat(self.upright()))
    }

    /// The picture with each side scaled by `factor`, which is below 1.
    pub fn shrunk(&self, factor: f32) -> Self {
        let side = |pixels: u32| ((pixels as f32 * factor).ceil() as u32).max(1);
        Self { image: shrunk(&self.image, side(self.image.width), side(self.image.height)), ..self.clone() }
    }
}

fn shrunk(image: &Arc<Image>, width: u32, height: u32) -> Arc<Image> {
    let original = match &image.source {
        ImageSource::Shrunk(original) => original,
        _ => image,
    };
    Arc::new(Image {
        id: Digest::default().id(original.id).numbers(&[width as f32, height as f32]).finish(),
        width,
        height,
        has_alpha: original.has_alpha,
        profile: original.profile.clone(),
        source: ImageSource::Shrunk(original.clone()),
    })
}

/// The image with no more detail than shows when `to_pixels` puts it on a screen or in a picture.
///
/// It is divided by a whole number, so that sizes which are nearly the same share one copy.
pub fn fitted(image: &Arc<Image>, to_pixels: Transform) -> Arc<Image> {
    let across = to_pixels.sx.hypot(to_pixels.ky);
    let down = to_pixels.kx.hypot(to_pixels.sy);
    let divisor = (image.width as f32 / across).min(image.height as f32 / down) as u32;
    if divisor < 2 {
        return image.clone();
    }
    shrunk(image, image.width.div_ceil(divisor), image.height.div_ceil(divisor))
}
