//! Bitmaps as PDF images. Where PDF allows it, a file's compressed data goes in as it is.

use std::io;
use std::sync::Arc;

use pdf_writer::{Filter, Name, Obj, Ref, Str};

use super::file::File;
use super::numbers::deflate;
use super::resources::Resource;
use super::space::Space;
use crate::bitmap::png::{self, Packed, Rows};
use crate::bitmap::{self, Samples};
use crate::colour::{self, Model, Separation};
use crate::diag::Result;
use crate::frame::{Colour, IccProfile, Image, ImageFormat, ImageSource, JpegCoding};

/// PDF's number for rows that each name their PNG filter.
const PNG_PREDICTOR: i32 = 15;
/// The two compressors are tried on this many stretches of a picture, of this many bytes.
const TRIALS: usize = 6;
const TRIAL_BYTES: usize = 12 << 10;
/// The quick compressor is used unless it makes a picture this many times as large.
const QUICK_ALLOWANCE: f32 = 1.15;
/// A JPEG must be at most this share of the size of what it replaces. Flat art and lettering do not gain that much,
/// and are where its losses show.
const JPEG_SHARE: f32 = 0.67;
/// How far under the limit on ink a JPEG is made at each try, and how far under it must come out, in levels.
const ROOM_FOR_ERRORS: [u32; 3] = [24, 48, 80];
const DECODERS_DIFFER: u32 = 4;

/// An image's streams, ready to write.
pub struct Stored {
    colours: Plane,
    /// `None` if it is opaque.
    alpha: Option<Plane>,
    profile: Option<Arc<IccProfile>>,
}

struct Plane {
    model: Model,
    /// If there is one, each sample is a place in it.
    palette: Option<Vec<u8>>,
    coding: Coding,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Coding {
    Jpeg(JpegCoding),
    /// Rows that are filtered and compressed as in a PNG.
    Rows {
        bits: u8,
    },
}

impl Plane {
    fn of_jpeg(coding: JpegCoding, bytes: Vec<u8>) -> Self {
        let model = match coding {
            JpegCoding::Grey => Model::Grey,
            JpegCoding::YCbCr | JpegCoding::Rgb => Model::Rgb,
            JpegCoding::Cmyk { .. } => Model::Cmyk,
        };
        Self { model, palette: None, coding: Coding::Jpeg(coding), bytes }
    }

    fn of_rows(model: Model, filtered: &[u8]) -> Self {
        Self { model, palette: None, coding: Coding::Rows { bits: 8 }, bytes: compressed(filtered) }
    }

    fn lossless(image: &Image, model: Model, samples: &[u8]) -> Self {
        Self::of_rows(model, &differenced(samples, image.width as usize * model.channels()))
    }

    fn lossy(image: &Image, model: Model, samples: &[u8], quality: u8) -> Option<Self> {
        let coding = match model {
            Model::Grey => JpegCoding::Grey,
            Model::Rgb => JpegCoding::YCbCr,
            Model::Cmyk => JpegCoding::Cmyk { inverted: true },
        };
        Some(Self::of_jpeg(coding, bitmap::jpeg(samples, model, image.width, image.height, quality)?))
    }

    /// All of one colour, at a bit to a pixel. Some viewers would draw an image of one pixel with a mask as coarse.
    fn even(image: &Image, model: Model, colour: &[u8]) -> Self {
        let rows = vec![0; (1 + image.width.div_ceil(8) as usize) * image.height as usize];
        Self { model, palette: Some(colour.repeat(2)), coding: Coding::Rows { bits: 1 }, bytes: deflate(&rows) }
    }

    fn is_worth_more_than(&self, other: &Self) -> bool {
        self.bytes.len() as f32 <= other.bytes.len() as f32 * JPEG_SHARE
    }
}

/// `jpeg` is the quality at which a photograph or a painting is stored, if it may lose anything.
pub fn store(image: &Image, space: Space<'_>, jpeg: Option<u8>) -> Result<Stored> {
    if let ImageSource::Tint { colour, opacities } = &image.source {
        let colours = Plane::even(image, space.model(), &space.levels(*colour)[..space.model().channels()]);
        return Ok(Stored::new(image, colours, Some(opacities()?)));
    }
    match space {
        Space::Rgb => in_own_colours(image, jpeg),
        Space::Inks(separation) => in_inks(image, separation, jpeg),
        Space::Grey => {
            let Samples { colours, alpha, .. } = bitmap::samples(image)?;
            let greys: Vec<u8> = colours.as_chunks().0.iter().map(|colour| Colour(*colour).luminance()).collect();
            Ok(Stored::new(image, Plane::lossless(image, Model::Grey, &greys), alpha))
        }
    }
}

impl Stored {
    fn new(image: &Image, colours: Plane, alpha: Option<Vec<u8>>) -> Self {
        Self { colours, alpha: alpha.map(|alpha| Plane::lossless(image, Model::Grey, &alpha)), profile: None }
    }
}

fn in_inks(image: &Image, separation: &Separation, jpeg: Option<u8>) -> Result<Stored> {
    let Samples { model, colours, alpha } = bitmap::own_samples(image)?;
    let is_fit = model == Model::Cmyk && colour::is_within(&colours, separation.most());
    let inks = separation.pixels(colours, model, image.profile.as_ref())?;
    let as_given = if is_fit { undecoded(image)? } else { None };
    let exact = as_given.map_or_else(|| Plane::lossless(image, Model::Cmyk, &inks), |stored| stored.colours);
    let lossy = jpeg.and_then(|quality| jpeg_within(image, inks, quality, separation.most()));
    Ok(Stored::new(image, lossy.filter(|lossy| lossy.is_worth_more_than(&exact)).unwrap_or(exact), alpha))
}

/// A JPEG's errors can take a pixel past the limit on ink, so room is left for them until none does.
fn jpeg_within(image: &Image, mut inks: Vec<u8>, quality: u8, most: u32) -> Option<Plane> {
    for room in ROOM_FOR_ERRORS {
        colour::limit(&mut inks, (most - room).max(u8::MAX.into()));
        let plane = Plane::lossy(image, Model::Cmyk, &inks, quality)?;
        if colour::is_within(&bitmap::cmyk_jpeg(&plane.bytes, true).ok()?, most - DECODERS_DIFFER) {
            return Some(plane);
        }
    }
    None
}

fn in_own_colours(image: &Image, jpeg: Option<u8>) -> Result<Stored> {
    let as_given = match undecoded(image)? {
        Some(stored) if jpeg.is_none() => return Ok(stored),
        stored => stored,
    };
    let Samples { model, colours, alpha } = bitmap::own_samples(image)?;
    let lossy = |quality: u8| Plane::lossy(image, model, &colours, quality);
    let made = |colours: Plane, alpha| Stored { profile: image.profile.clone(), ..Stored::new(image, colours, alpha) };
    let is_shrunk_jpeg = as_given.is_none() && matches!(image.format(), Some(ImageFormat::Jpeg(_)));
    if is_shrunk_jpeg && let Some(colours) = lossy(jpeg.unwrap_or(bitmap::SHRUNK_QUALITY)) {
        return Ok(made(colours, None));
    }
    let mut stored = as_given.unwrap_or_else(|| made(Plane::lossless(image, model, &colours), alpha));
    if let Some(smaller) = jpeg.and_then(lossy).filter(|lossy| lossy.is_worth_more_than(&stored.colours)) {
        stored.colours = smaller;
    }
    Ok(stored)
}

/// The image from its file's own data, unless PDF cannot take that.
fn undecoded(image: &Image) -> Result<Option<Stored>> {
    let ImageSource::File { format, bytes } = &image.source else { return Ok(None) };
    let stored = |colours: Plane, alpha: Option<Plane>| Stored { colours, alpha, profile: image.profile.clone() };
    let rows = match format {
        ImageFormat::Jpeg(coding) => return Ok(Some(stored(Plane::of_jpeg(*coding, bytes()?.into_owned()), None))),
        ImageFormat::Png => png::rows(&bytes()?, image.width, image.height),
        ImageFormat::WebP => None,
    };
    Ok(rows.map(|rows| match rows {
        Rows::Packed(Packed { model, palette, data }) => {
            stored(Plane { model, palette, coding: Coding::Rows { bits: 8 }, bytes: data }, None)
        }
        Rows::Split { model, colours, alpha } => {
            stored(Plane::of_rows(model, &colours), alpha.map(|alpha| Plane::of_rows(Model::Grey, &alpha)))
        }
    }))
}

/// Rows as PNG's "up" filter leaves them, which compress far better.
fn differenced(samples: &[u8], row: usize) -> Vec<u8> {
    let mut out = Vec::with_capacity(samples.len() + samples.len() / row);
    let blank = vec![0; row];
    let mut above = blank.as_slice();
    for this in samples.chunks(row) {
        out.push(png::UP);
        out.extend(this.iter().zip(above).map(|(this, above)| this.wrapping_sub(*above)));
        above = this;
    }
    out
}

/// Searching for repeats is what makes compression slow, and a painting's grain has none to find. So a few stretches
/// are compressed with and without the search, to see whether it pays.
fn compressed(rows: &[u8]) -> Vec<u8> {
    let part = rows.len() / TRIALS;
    if part < 2 * TRIAL_BYTES {
        return deflate(rows);
    }
    let stretches: Vec<&[u8]> = rows.chunks_exact(part).map(|part| &part[part.len() / 2..][..TRIAL_BYTES]).collect();
    let trial = stretches.concat();
    let is_grainy = fdeflate::compress_to_vec(&trial).len() as f32 <= deflate(&trial).len() as f32 * QUICK_ALLOWANCE;
    if is_grainy { fdeflate::compress_to_vec(rows) } else { deflate(rows) }
}

pub fn write(id: Ref, image: &Image, stored: &Stored, file: &mut File<'_>) -> io::Result<()> {
    let mut mask = None;
    if let Some(alpha) = &stored.alpha {
        let mask_id = file.reserve();
        write_plane(mask_id, image, alpha, Links::default(), file)?;
        mask = Some(mask_id);
    }
    let profile = stored.profile.clone().map(|profile| file.refer(Resource::Profile(profile, stored.colours.model)));
    write_plane(id, image, &stored.colours, Links { mask, profile }, file)
}

/// The other objects that an image refers to.
#[derive(Clone, Copy, Default)]
struct Links {
    mask: Option<Ref>,
    profile: Option<Ref>,
}

pub fn device_space(model: Model) -> Name<'static> {
    match model {
        Model::Grey => Name(b"DeviceGray"),
        Model::Rgb => Name(b"DeviceRGB"),
        Model::Cmyk => Name(b"DeviceCMYK"),
    }
}

fn write_space(space: Obj<'_>, model: Model, profile: Option<Ref>) {
    match profile {
        Some(profile) => {
            space.array().item(Name(b"ICCBased")).item(profile);
        }
        None => space.primitive(device_space(model)),
    }
}

fn write_plane(id: Ref, image: &Image, plane: &Plane, links: Links, file: &mut File<'_>) -> io::Result<()> {
    let channels = plane.model.channels();
    file.object(id, |chunk| {
        let mut object = chunk.image_xobject(id, &plane.bytes);
        object.width(image.width as i32).height(image.height as i32);
        match &plane.palette {
            Some(palette) => {
                let colours = (palette.len() / channels).min(256);
                let mut space = object.insert(Name(b"ColorSpace")).array();
                space.item(Name(b"Indexed"));
                write_space(space.push(), plane.model, links.profile);
                space.item(colours as i32 - 1).item(Str(&palette[..colours * channels]));
            }
            None => write_space(object.insert(Name(b"ColorSpace")), plane.model, links.profile),
        }
        if let Some(mask) = links.mask {
            object.s_mask(mask);
        }
        match plane.coding {
            Coding::Jpeg(coding) => {
                object.bits_per_component(8).filter(Filter::DctDecode);
                if coding == (JpegCoding::Cmyk { inverted: true }) {
                    object.decode([1.0, 0.0].repeat(channels));
                } else if coding == JpegCoding::Rgb {
                    object.insert(Name(b"DecodeParms")).dict().pair(Name(b"ColorTransform"), 0);
                }
            }
            Coding::Rows { bits } => {
                object.bits_per_component(bits.into()).filter(Filter::FlateDecode);
                object
                    .insert(Name(b"DecodeParms"))
                    .dict()
                    .pair(Name(b"Predictor"), PNG_PREDICTOR)
                    .pair(Name(b"Colors"), if plane.palette.is_some() { 1 } else { channels as i32 })
                    .pair(Name(b"BitsPerComponent"), i32::from(bits))
                    .pair(Name(b"Columns"), image.width as i32);
            }
        }
    })
}
