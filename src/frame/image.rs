//! A bitmap's size and where its pixels come from. A deck's pictures may be larger than memory, so none are kept here.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Colour, Id};
use crate::diag::Result;

/// Makes something when an output needs it, on any thread.
pub type Later<T> = Box<dyn Fn() -> Result<T> + Send + Sync>;

pub struct Image {
    pub id: Id,
    pub width: u32,
    pub height: u32,
    /// Whether it has room for transparency. It may still be opaque.
    pub has_alpha: bool,
    /// What its colours mean, unless that is sRGB, or CMYK that does not say.
    pub profile: Option<Arc<IccProfile>>,
    pub source: ImageSource,
}

pub enum ImageSource {
    File {
        format: ImageFormat,
        bytes: Later<Cow<'static, [u8]>>,
    },
    /// A larger image, scaled down to this one's size.
    Shrunk(Arc<Image>),
    /// One colour, with a byte of opacity for each pixel.
    Tint {
        colour: Colour,
        opacities: Later<Vec<u8>>,
    },
    /// Rows of red, green, blue and alpha bytes.
    Rgba(Later<Vec<u8>>),
    /// Rows of cyan, magenta, yellow and black bytes.
    Cmyk(Later<Vec<u8>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Jpeg(JpegCoding),
    Png,
    WebP,
}

/// What the channels of a JPEG hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JpegCoding {
    Grey,
    /// Lightness and two differences of colour, as nearly all have.
    YCbCr,
    Rgb,
    /// `inverted` is Adobe's way of storing it.
    Cmyk {
        inverted: bool,
    },
}

pub struct IccProfile {
    pub id: Id,
    pub bytes: Cow<'static, [u8]>,
}

impl Image {
    /// The kind of file that its pixels first came from.
    pub fn format(&self) -> Option<ImageFormat> {
        match &self.source {
            ImageSource::File { format, .. } => Some(*format),
            ImageSource::Shrunk(original) => original.format(),
            ImageSource::Tint { .. } | ImageSource::Rgba(_) | ImageSource::Cmyk(_) => None,
        }
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}
