//! The objects that content streams refer to.

use std::io;
use std::sync::Arc;

use pdf_writer::types::{PaintType, TilingType};
use pdf_writer::{Dict, Filter, Name, Rect, Ref};

use super::content::{self, Stream};
use super::file::File;
use super::fonts::Program;
use super::numbers::deflate;
use super::survey::Survey;
use crate::bitmap;
use crate::diag::capitalised;
use crate::frame::{Art, Bounds, Digest, Gradient, GradientShape, Id, Image, ImageFormat, Paint, Stop, Transform};

pub enum Resource {
    /// A group is drawn apart and then laid on as a whole.
    Form {
        art: Arc<Art>,
        is_group: bool,
    },
    Image(Arc<Image>),
    Font(Id),
    Opacity {
        opacity: f32,
        blend: &'static str,
    },
    Mask {
        art: Arc<Art>,
        by_luminance: bool,
    },
    /// A gradient or tiles, under the transform of the stream that paints with them.
    Pattern(Paint, Transform),
}

/// The slow part of a resource, which any thread can make.
pub enum Prepared {
    Nothing,
    Stream(Stream),
    /// Compressed colours, and compressed opacities if there are any.
    Samples(Vec<u8>, Option<Vec<u8>>),
    Font(Program),
}

fn matrix(t: Transform) -> [f32; 6] {
    [t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(|number| if number.is_finite() { number } else { 0.0 })
}

impl Resource {
    pub const CATEGORIES: [&'static [u8]; 4] = [b"XObject", b"Font", b"ExtGState", b"Pattern"];

    pub fn category(&self) -> &'static [u8] {
        Self::CATEGORIES[match self {
            Self::Form { .. } | Self::Image(_) => 0,
            Self::Font(_) => 1,
            Self::Opacity { .. } | Self::Mask { .. } => 2,
            Self::Pattern(..) => 3,
        }]
    }

    /// The same for resources that would be written the same.
    pub fn key(&self) -> Id {
        match self {
            Self::Form { art, is_group } => art.id ^ Id::from(*is_group),
            Self::Mask { art, by_luminance } => art.id ^ (2 + Id::from(*by_luminance)),
            Self::Image(image) => image.id,
            Self::Font(id) => *id,
            Self::Opacity { opacity, blend } => Digest::default().numbers(&[*opacity]).bytes(blend.as_bytes()).finish(),
            Self::Pattern(paint, transform) => Digest::default().paint(paint).transform(*transform).finish(),
        }
    }

    pub fn prepare(&self, survey: &Survey) -> io::Result<Prepared> {
        let stream = |art: &Art| Prepared::Stream(content::encode(&art.frame, Transform::identity(), survey));
        Ok(match self {
            Self::Form { art, .. } => stream(art),
            Self::Pattern(Paint::Pattern(pattern), _) => stream(&pattern.art),
            Self::Font(id) => Prepared::Font(survey.fonts[id].program()?),
            Self::Image(image) if !matches!(image.format, ImageFormat::Jpeg { .. }) => {
                let (colours, alpha) = bitmap::samples(image)
                    .map_err(|problem| io::Error::new(io::ErrorKind::InvalidData, problem.message.clone()))?;
                Prepared::Samples(
                    deflate(&differenced(&colours, image.width as usize * 3)),
                    alpha.map(|alpha| deflate(&differenced(&alpha, image.width as usize))),
                )
            }
            _ => Prepared::Nothing,
        })
    }

    pub fn write(&self, id: Ref, prepared: Prepared, survey: &Survey, file: &mut File<'_>) -> io::Result<()> {
        match (self, prepared) {
            (Self::Font(font), Prepared::Font(program)) => survey.fonts[font].write(id, &program, file),
            (Self::Form { art, is_group }, Prepared::Stream(stream)) => form(id, art, *is_group, stream, file),
            (Self::Image(image), Prepared::Samples(colours, alpha)) => {
                let mask = alpha.map(|alpha| (file.reserve(), alpha));
                mask.iter().try_for_each(|(mask, alpha)| write_image(*mask, image, alpha, 1, None, file))?;
                write_image(id, image, &colours, 3, mask.map(|(mask, _)| mask), file)
            }
            (Self::Image(image), _) => {
                let channels = if let ImageFormat::Jpeg { channels, .. } = image.format { channels } else { 3 };
                write_image(id, image, &image.bytes, channels, None, file)
            }
            (Self::Opacity { opacity, blend }, _) => file.object(id, |chunk| {
                let mode: String = blend.split('-').map(capitalised).collect();
                chunk
                    .ext_graphics(id)
                    .non_stroking_alpha(*opacity)
                    .stroking_alpha(*opacity)
                    .pair(Name(b"BM"), Name(mode.as_bytes()));
            }),
            (Self::Mask { art, by_luminance }, _) => {
                let group = file.refer(Self::Form { art: art.clone(), is_group: true });
                let kind = if *by_luminance {
                    pdf_writer::types::MaskType::Luminosity
                } else {
                    pdf_writer::types::MaskType::Alpha
                };
                file.object(id, |chunk| {
                    chunk.ext_graphics(id).soft_mask().subtype(kind).group(group);
                })
            }
            (Self::Pattern(Paint::Pattern(pattern), transform), Prepared::Stream(stream)) => {
                let resources = file.resources(stream.resources)?;
                file.object(id, |chunk| {
                    let mut tiles = chunk.tiling_pattern(id, &stream.bytes);
                    tiles
                        .paint_type(PaintType::Colored)
                        .tiling_type(TilingType::ConstantSpacing)
                        .matrix(matrix(transform.pre_concat(pattern.transform)));
                    tiles
                        .bbox(Rect::new(0.0, 0.0, pattern.width, pattern.height))
                        .x_step(pattern.width)
                        .y_step(pattern.height);
                    tiles.filter(Filter::FlateDecode).pair(Name(b"Resources"), resources);
                })
            }
            (Self::Pattern(Paint::Gradient(gradient), transform), _) => file.object(id, |chunk| {
                let mut pattern = chunk.shading_pattern(id);
                shading(
                    pattern.matrix(matrix(transform.pre_concat(gradient.transform))).insert(Name(b"Shading")).dict(),
                    gradient,
                );
            }),
            _ => Err(io::Error::other("a PDF resource was not prepared")),
        }
    }
}

fn form(id: Ref, art: &Art, is_group: bool, stream: Stream, file: &mut File<'_>) -> io::Result<()> {
    let resources = file.resources(stream.resources)?;
    let bounds = art
        .bounds
        .grown(art.bounds.width().max(art.bounds.height()) * 0.01)
        .intersection(Bounds::new(-1e7, -1e7, 2e7, 2e7));
    let bounds = if bounds.is_empty() { Bounds::new(0.0, 0.0, 1.0, 1.0) } else { bounds };
    file.object(id, |chunk| {
        let mut form = chunk.form_xobject(id, &stream.bytes);
        form.bbox(Rect::new(bounds.left, bounds.top, bounds.right, bounds.bottom));
        if is_group {
            form.group().transparency().isolated(true).color_space().device_rgb();
        }
        form.filter(Filter::FlateDecode).pair(Name(b"Resources"), resources);
    })
}

/// Rows as PNG's "up" filter leaves them, which compress far better.
fn differenced(samples: &[u8], row: usize) -> Vec<u8> {
    const UP: u8 = 2;
    let (mut out, blank) = (Vec::with_capacity(samples.len() + samples.len() / row), vec![0; row]);
    for (this, above) in samples.chunks(row).zip(std::iter::once(&blank[..]).chain(samples.chunks(row))) {
        out.push(UP);
        out.extend(this.iter().zip(above).map(|(this, above)| this.wrapping_sub(*above)));
    }
    out
}

fn write_image(
    id: Ref,
    image: &Image,
    bytes: &[u8],
    channels: u8,
    mask: Option<Ref>,
    file: &mut File<'_>,
) -> io::Result<()> {
    file.object(id, |chunk| {
        let mut object = chunk.image_xobject(id, bytes);
        let space: &[u8] = match channels {
            1 => b"DeviceGray",
            4 => b"DeviceCMYK",
            _ => b"DeviceRGB",
        };
        object
            .width(image.width as i32)
            .height(image.height as i32)
            .bits_per_component(8)
            .color_space_name(Name(space));
        if let Some(mask) = mask {
            object.s_mask(mask);
        }
        match image.format {
            ImageFormat::Jpeg { inverted: true, .. } => {
                object.decode([1.0, 0.0].repeat(4)).filter(Filter::DctDecode);
            }
            ImageFormat::Jpeg { .. } => {
                object.filter(Filter::DctDecode);
            }
            _ => {
                let mut parameters = object.filter(Filter::FlateDecode).insert(Name(b"DecodeParms")).dict();
                parameters
                    .pair(Name(b"Predictor"), 12)
                    .pair(Name(b"Colors"), i32::from(channels))
                    .pair(Name(b"Columns"), image.width as i32);
            }
        }
    })
}

fn shading(mut dict: Dict<'_>, gradient: &Gradient) {
    let (kind, coordinates) = match &gradient.shape {
        GradientShape::Linear(ends) => (2, &ends[..]),
        GradientShape::Radial(circles) => (3, &circles[..]),
    };
    dict.pair(Name(b"ShadingType"), kind).pair(Name(b"ColorSpace"), Name(b"DeviceRGB"));
    dict.insert(Name(b"Coords")).array().items(coordinates.iter().copied());
    dict.insert(Name(b"Extend")).array().items([true, true]);
    let (first, last) = (
        gradient.stops.first().map(|stop| Stop { offset: 0.0, ..*stop }),
        gradient.stops.last().map(|stop| Stop { offset: 1.0, ..*stop }),
    );
    let stops: Vec<Stop> = first.into_iter().chain(gradient.stops.iter().copied()).chain(last).collect();
    let stretches: Vec<&[Stop]> = stops.windows(2).filter(|pair| pair[1].offset > pair[0].offset).collect();
    let mut joined = dict.insert(Name(b"Function")).dict();
    joined.pair(Name(b"FunctionType"), 3).insert(Name(b"Domain")).array().items([0, 1]);
    joined.insert(Name(b"Bounds")).array().items(stretches.iter().skip(1).map(|pair| pair[0].offset));
    joined.insert(Name(b"Encode")).array().items(stretches.iter().flat_map(|_| [0, 1]));
    let mut functions = joined.insert(Name(b"Functions")).array();
    for pair in stretches {
        let mut blend = functions.push().dict();
        blend.pair(Name(b"FunctionType"), 2).pair(Name(b"N"), 1).insert(Name(b"Domain")).array().items([0, 1]);
        for (key, stop) in [b"C0", b"C1"].into_iter().zip(pair) {
            blend.insert(Name(key)).array().items(stop.colour.0.map(|channel| f32::from(channel) / 255.0));
        }
    }
}
