//! An image as a file in sRGB, for a browser or for `resvg`, so that neither has colours to get wrong.

use std::sync::Arc;

use super::recent::Recent;
use super::{SHRUNK_QUALITY, decode, encode};
use crate::colour::Model;
use crate::diag::Result;
use crate::frame::{Image, ImageFormat, ImageSource, JpegCoding};

/// The card that is being edited is drawn again at each keystroke, and a frame's picture is on every card of an export.
static FOR_BROWSER: Recent = Recent::holding(32 << 20);
static FOR_RENDERER: Recent = Recent::holding(48 << 20);

#[derive(Clone)]
pub struct Portable {
    pub format: ImageFormat,
    pub bytes: Arc<Vec<u8>>,
}

impl Portable {
    fn png(bytes: Vec<u8>) -> Self {
        Self { format: ImageFormat::Png, bytes: Arc::new(bytes) }
    }

    /// The image's own file, if every reader shows that right.
    fn own(image: &Image) -> Result<Option<Self>> {
        match &image.source {
            ImageSource::File { format: ImageFormat::Jpeg(JpegCoding::Rgb | JpegCoding::Cmyk { .. }), .. } => Ok(None),
            ImageSource::File { format, bytes } if image.profile.is_none() => {
                Ok(Some(Self { format: *format, bytes: Arc::new(bytes()?.into_owned()) }))
            }
            _ => Ok(None),
        }
    }
}

/// A small file, to go inside an SVG.
pub fn for_browser(image: &Image) -> Result<Portable> {
    if let Some(own) = Portable::own(image)? {
        return Ok(own);
    }
    FOR_BROWSER.get(image.id, || {
        let pixels = decode::in_srgb(image)?;
        // Only what is for the screen is shrunk, and there a JPEG's losses do not show.
        let may_lose =
            matches!(image.source, ImageSource::Shrunk(_)) || matches!(image.format(), Some(ImageFormat::Jpeg(_)));
        let jpeg = pixels
            .as_rgb8()
            .filter(|_| may_lose)
            .and_then(|colours| encode::jpeg(colours, Model::Rgb, image.width, image.height, SHRUNK_QUALITY));
        Ok(match jpeg {
            Some(bytes) => Portable { format: ImageFormat::Jpeg(JpegCoding::YCbCr), bytes: Arc::new(bytes) },
            None => Portable::png(encode::png(&pixels)),
        })
    })
}

/// Pixels that have been decoded already, which `resvg` can take only as a file.
pub fn for_renderer(image: &Image) -> Result<Portable> {
    FOR_RENDERER.get(image.id, || Ok(Portable::png(encode::uncompressed_png(&decode::in_srgb(image)?))))
}

/// A file for `usvg` to place, which may come back out of it to be printed, and so loses nothing.
pub fn for_template(image: &Image) -> Result<Portable> {
    match Portable::own(image)? {
        Some(own) => Ok(own),
        None => Ok(Portable::png(encode::png(&decode::in_srgb(image)?))),
    }
}
