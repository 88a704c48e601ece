//! An image to its pixels.

use std::borrow::Cow;
use std::io::Cursor;

use image::{DynamicImage, GrayImage, RgbImage, RgbaImage};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Bitmap, Unusable, damaged, decoder, is_opaque, without_alpha};
use crate::colour::{self, Model, Separation};
use crate::diag::Result;
use crate::frame::{Colour, Image, ImageFormat, ImageSource, JpegCoding};

/// An image's pixels, with colour and opacity apart.
pub struct Samples {
    pub model: Model,
    pub colours: Vec<u8>,
    /// `None` if it is opaque.
    pub alpha: Option<Vec<u8>>,
}

/// Pixels of a byte to a channel, in the image's own colours. CMYK is held as if it were RGBA.
struct Decoded {
    model: Model,
    pixels: DynamicImage,
}

/// A file's pixels as it stores them, with no regard to its profile.
pub(super) fn file(bytes: &[u8]) -> Result<DynamicImage> {
    DynamicImage::from_decoder(decoder(bytes).map_err(Unusable::problem)?).map_err(damaged)
}

fn wrong_size() -> crate::diag::Diagnostic {
    damaged("its pixels do not fill it")
}

/// The inks of a CMYK JPEG. `image` would turn them into RGB by a rule of thumb, which gives far brighter colours than any press.
pub fn cmyk_jpeg(bytes: &[u8], inverted: bool) -> Result<Vec<u8>> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut inks = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options).decode().map_err(damaged)?;
    if inverted {
        for ink in &mut inks {
            *ink = !*ink;
        }
    }
    Ok(inks)
}

impl Decoded {
    fn of(image: &Image) -> Result<Self> {
        let four_channels = |model: Model, bytes: Vec<u8>| {
            let pixels = RgbaImage::from_raw(image.width, image.height, bytes).ok_or_else(wrong_size)?;
            Ok(Self { model, pixels: pixels.into() })
        };
        match &image.source {
            ImageSource::File { format: ImageFormat::Jpeg(JpegCoding::Cmyk { inverted }), bytes } => {
                four_channels(Model::Cmyk, cmyk_jpeg(&bytes()?, *inverted)?)
            }
            ImageSource::File { bytes, .. } => Ok(Self::in_bytes(file(&bytes()?)?)),
            ImageSource::Rgba(pixels) => four_channels(Model::Rgb, pixels()?),
            ImageSource::Cmyk(inks) => four_channels(Model::Cmyk, inks()?),
            ImageSource::Shrunk(original) => Ok(Self::of(original)?.resized(image.width, image.height)),
            ImageSource::Tint { colour: Colour([red, green, blue]), opacities } => {
                let pixels: Vec<[u8; 4]> = opacities()?.into_iter().map(|alpha| [*red, *green, *blue, alpha]).collect();
                four_channels(Model::Rgb, pixels.into_flattened())
            }
        }
    }

    fn in_bytes(pixels: DynamicImage) -> Self {
        let kind = pixels.color();
        match (kind.has_color(), kind.has_alpha()) {
            (false, false) => Self { model: Model::Grey, pixels: pixels.into_luma8().into() },
            (false, true) => Self { model: Model::Grey, pixels: pixels.into_luma_alpha8().into() },
            (true, false) => Self { model: Model::Rgb, pixels: pixels.into_rgb8().into() },
            (true, true) => Self { model: Model::Rgb, pixels: pixels.into_rgba8().into() },
        }
    }

    /// Changes each channel of colour by its pixel's opacity, where that is less than full.
    fn weigh(&mut self, change: impl Fn(u32, u32) -> u32) {
        let (bytes, size): (&mut [u8], usize) = match (&mut self.pixels, self.model) {
            (DynamicImage::ImageRgba8(pixels), Model::Rgb) => (pixels, 4),
            (DynamicImage::ImageLumaA8(pixels), _) => (pixels, 2),
            _ => return,
        };
        for pixel in bytes.chunks_exact_mut(size) {
            if let [channels @ .., alpha] = pixel
                && *alpha < u8::MAX
            {
                for channel in channels {
                    *channel = change(u32::from(*channel), u32::from(*alpha)).min(255) as u8;
                }
            }
        }
    }

    fn resized(mut self, width: u32, height: u32) -> Self {
        // A clear pixel may have any colour, which must not stain its neighbours.
        self.weigh(|channel, alpha| (channel * alpha + 127) / 255);
        // Averaging blocks is quick, and smooth enough once they are two pixels wide.
        self.pixels = if width <= self.pixels.width().div_ceil(2) {
            self.pixels.thumbnail_exact(width, height)
        } else {
            self.pixels.resize_exact(width, height, image::imageops::CatmullRom)
        };
        self.weigh(|channel, alpha| (channel * 255 + alpha / 2).checked_div(alpha).unwrap_or(0));
        self
    }

    fn samples(self) -> Samples {
        let Self { model, pixels } = self;
        if model == Model::Cmyk || !pixels.color().has_alpha() {
            return Samples { model, colours: pixels.into_bytes(), alpha: None };
        }
        let bytes = pixels.into_bytes();
        if model == Model::Grey {
            let (colours, alpha): (Vec<u8>, Vec<u8>) =
                bytes.as_chunks().0.iter().map(|[grey, alpha]| (*grey, *alpha)).unzip();
            return Samples { model, colours, alpha: alpha.iter().any(|alpha| *alpha < u8::MAX).then_some(alpha) };
        }
        let alpha = (!is_opaque(&bytes)).then(|| bytes.as_chunks::<4>().0.iter().map(|pixel| pixel[3]).collect());
        Samples { model, colours: without_alpha(bytes), alpha }
    }

    /// `image` is what these are the pixels of.
    fn in_srgb(self, image: &Image) -> Result<DynamicImage> {
        if image.profile.is_none() && self.model != Model::Cmyk {
            return Ok(self.pixels);
        }
        let width = self.pixels.width();
        let height = self.pixels.height();
        let Samples { model, colours, alpha } = self.samples();
        let colours = colour::in_srgb(&colours, model, image.profile.as_ref())?;
        let pixels = match alpha {
            None => RgbImage::from_raw(width, height, colours).map(DynamicImage::from),
            Some(alpha) => RgbaImage::from_raw(width, height, with_alpha(&colours, &alpha)).map(DynamicImage::from),
        };
        pixels.ok_or_else(wrong_size)
    }
}

fn with_alpha(colours: &[u8], alpha: &[u8]) -> Vec<u8> {
    let pixel = |([red, green, blue], alpha): (&[u8; 3], &u8)| [*red, *green, *blue, *alpha];
    colours.as_chunks().0.iter().zip(alpha).map(pixel).collect::<Vec<_>>().into_flattened()
}

/// An image's pixels in its own colours, which its profile gives the meaning of.
pub fn own_samples(image: &Image) -> Result<Samples> {
    Ok(Decoded::of(image)?.samples())
}

/// An image's pixels as red, green and blue in sRGB.
pub fn samples(image: &Image) -> Result<Samples> {
    let mut samples = own_samples(image)?;
    if samples.model != Model::Rgb || image.profile.is_some() {
        samples.colours = colour::in_srgb(&samples.colours, samples.model, image.profile.as_ref())?;
        samples.model = Model::Rgb;
    }
    Ok(samples)
}

/// An image's pixels as the inks of a press.
pub fn separated(image: &Image, separation: &Separation) -> Result<Samples> {
    let Samples { model, colours, alpha } = own_samples(image)?;
    Ok(Samples { model: Model::Cmyk, colours: separation.pixels(colours, model, image.profile.as_ref())?, alpha })
}

pub(super) fn in_srgb(image: &Image) -> Result<DynamicImage> {
    Decoded::of(image)?.in_srgb(image)
}

/// The picture in a file, as it is meant to be seen.
pub fn upright_in_srgb(file: &[u8]) -> Result<DynamicImage> {
    let bitmap = Bitmap::read(Cow::Owned(file.to_vec()))?;
    let mut pixels = in_srgb(&bitmap.image)?;
    pixels.apply_orientation(bitmap.orientation);
    Ok(pixels)
}

/// An image scaled to `side` pixels each way, as rows of red, green, blue and alpha bytes.
pub fn miniature(image: &Image, side: u32) -> Result<Vec<u8>> {
    // Scaling it twice would be no better.
    let image = if let ImageSource::Shrunk(original) = &image.source { original } else { image };
    let Decoded { model, pixels } = Decoded::of(image)?;
    let small = Decoded { model, pixels: pixels.thumbnail_exact(side, side) };
    Ok(small.in_srgb(image)?.into_rgba8().into_raw())
}

/// Rows of one channel under a Gaussian blur, whose standard `deviation` is in pixels.
pub fn blurred(levels: Vec<u8>, width: u32, height: u32, deviation: f32) -> Result<Vec<u8>> {
    let sharp = GrayImage::from_raw(width, height, levels).ok_or_else(wrong_size)?;
    if !deviation.is_normal() {
        return Ok(sharp.into_raw());
    }
    let blur = image::imageops::GaussianBlurParameters::new_from_sigma(deviation);
    Ok(DynamicImage::from(sharp).blur_advanced(blur).into_bytes())
}
