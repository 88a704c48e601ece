//! The objects that content streams refer to.

use std::io;
use std::sync::Arc;

use pdf_writer::types::{MaskType, PaintType, TilingType};
use pdf_writer::{Filter, Name, Rect, Ref};

use super::content::{self, Stream};
use super::file::File;
use super::fonts::Program;
use super::numbers::deflate;
use super::space::Space;
use super::survey::Survey;
use super::{gradients, images};
use crate::colour::Model;
use crate::diag::{Diagnostic, capitalised};
use crate::frame::{Art, Bounds, Digest, IccProfile, Id, Image, Paint, Pattern, Transform};

/// A form's box clips it, so it is larger than the art by this share, to spare smoothed edges.
const FORM_MARGIN: f32 = 0.01;
/// Keeps the box of unbounded art to numbers that viewers can read.
const LARGEST_FORM: Bounds = Bounds { left: -1e7, top: -1e7, right: 1e7, bottom: 1e7 };

#[derive(Clone)]
pub enum Resource {
    /// A group is drawn apart and then laid on as a whole.
    Form {
        art: Arc<Art>,
        is_group: bool,
    },
    Image(Arc<Image>),
    /// What the colours of an image mean.
    Profile(Arc<IccProfile>, Model),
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
    /// A resource as a mask of a PDF for a press uses it: in grey.
    Grey(Box<Resource>),
}

/// The slow part of a resource, which any thread can make.
pub enum Prepared {
    Nothing,
    Stream(Stream),
    Image(images::Stored),
    Font(Program),
}

fn unusable(problem: Diagnostic) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem.message.clone())
}

fn matrix(t: Transform) -> [f32; 6] {
    [t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(|number| if number.is_finite() { number } else { 0.0 })
}

/// A part of a resource dictionary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    XObject,
    Font,
    GraphicsState,
    Pattern,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::XObject, Self::Font, Self::GraphicsState, Self::Pattern];

    pub fn name(self) -> Name<'static> {
        match self {
            Self::XObject => Name(b"XObject"),
            Self::Font => Name(b"Font"),
            Self::GraphicsState => Name(b"ExtGState"),
            Self::Pattern => Name(b"Pattern"),
        }
    }
}

impl Resource {
    pub fn category(&self) -> Category {
        match self {
            // No stream names a profile.
            Self::Form { .. } | Self::Image(_) | Self::Profile(..) => Category::XObject,
            Self::Font(_) => Category::Font,
            Self::Opacity { .. } | Self::Mask { .. } => Category::GraphicsState,
            Self::Pattern(..) => Category::Pattern,
            Self::Grey(resource) => resource.category(),
        }
    }

    /// The resource as a stream in `space` needs it.
    pub fn in_space(self, space: Space<'_>) -> Self {
        match (&self, space) {
            (Self::Form { .. } | Self::Image(_) | Self::Pattern(..), Space::Grey) => Self::Grey(Box::new(self)),
            _ => self,
        }
    }

    /// The pixels that it holds once it is prepared.
    pub fn pixel_count(&self) -> u64 {
        if let Self::Image(image) = self { image.pixel_count() } else { 0 }
    }

    /// The same for resources that would be written the same.
    pub fn key(&self) -> Id {
        match self {
            // One art can be four resources, which the two lowest bits tell apart.
            Self::Form { art, is_group } => art.id ^ Id::from(*is_group),
            Self::Mask { art, by_luminance } => art.id ^ (2 + Id::from(*by_luminance)),
            Self::Image(image) => image.id,
            Self::Profile(profile, _) => profile.id,
            Self::Grey(resource) => Digest::default().bytes(b"grey").id(resource.key()).finish(),
            Self::Font(id) => *id,
            Self::Opacity { opacity, blend } => Digest::default().numbers(&[*opacity]).bytes(blend.as_bytes()).finish(),
            Self::Pattern(paint, transform) => Digest::default().paint(paint).transform(*transform).finish(),
        }
    }

    pub fn prepare(&self, survey: &Survey, space: Space<'_>, jpeg: Option<u8>) -> io::Result<Prepared> {
        let stream = |art: &Art| Prepared::Stream(content::encode(&art.frame, Transform::identity(), survey, space));
        Ok(match self {
            Self::Grey(resource) => resource.prepare(survey, Space::Grey, None)?,
            Self::Form { art, .. } => stream(art),
            Self::Pattern(Paint::Pattern(pattern), _) => stream(&pattern.art),
            Self::Font(id) => Prepared::Font(survey.fonts[id].program()?),
            Self::Image(image) => Prepared::Image(images::store(image, space, jpeg).map_err(unusable)?),
            _ => Prepared::Nothing,
        })
    }

    pub fn write(
        &self,
        id: Ref,
        prepared: Prepared,
        survey: &Survey,
        space: Space<'_>,
        file: &mut File<'_>,
    ) -> io::Result<()> {
        match (self, prepared) {
            (Self::Grey(resource), prepared) => resource.write(id, prepared, survey, Space::Grey, file),
            (Self::Font(font), Prepared::Font(program)) => survey.fonts[font].write(id, &program, file),
            (Self::Form { art, is_group }, Prepared::Stream(stream)) => {
                form(id, art, is_group.then_some(space.model()), stream, file)
            }
            (Self::Image(image), Prepared::Image(stored)) => images::write(id, image, &stored, file),
            (Self::Profile(profile, model), _) => file.object(id, |chunk| {
                chunk.icc_profile(id, &deflate(&profile.bytes)).n(model.channels() as i32).filter(Filter::FlateDecode);
            }),
            (Self::Opacity { opacity, blend }, _) => file.object(id, |chunk| {
                let mode: String = blend.split('-').map(capitalised).collect();
                chunk
                    .ext_graphics(id)
                    .non_stroking_alpha(*opacity)
                    .stroking_alpha(*opacity)
                    .pair(Name(b"BM"), Name(mode.as_bytes()));
            }),
            (Self::Mask { art, by_luminance }, _) => {
                let group = file.refer(Self::Form { art: art.clone(), is_group: true }.in_space(space.of_masks()));
                let kind = if *by_luminance { MaskType::Luminosity } else { MaskType::Alpha };
                file.object(id, |chunk| {
                    chunk.ext_graphics(id).soft_mask().subtype(kind).group(group);
                })
            }
            (Self::Pattern(Paint::Pattern(pattern), transform), Prepared::Stream(stream)) => {
                tiling(id, pattern, *transform, stream, file)
            }
            (Self::Pattern(Paint::Gradient(gradient), transform), _) => file.object(id, |chunk| {
                let mut pattern = chunk.shading_pattern(id);
                pattern.matrix(matrix(transform.pre_concat(gradient.transform)));
                gradients::write_shading(pattern.insert(Name(b"Shading")).dict(), gradient, space);
            }),
            _ => Err(io::Error::other("a PDF resource was not prepared")),
        }
    }
}

/// `group` is what its colours are blended in, if it is drawn apart.
fn form(id: Ref, art: &Art, group: Option<Model>, stream: Stream, file: &mut File<'_>) -> io::Result<()> {
    let resources = file.resources(stream.resources)?;
    let margin = art.bounds.width().max(art.bounds.height()) * FORM_MARGIN;
    let bounds = art.bounds.grown(margin).intersection(LARGEST_FORM);
    let bounds = if bounds.is_empty() { Bounds::new(0.0, 0.0, 1.0, 1.0) } else { bounds };
    file.object(id, |chunk| {
        let mut form = chunk.form_xobject(id, &stream.bytes);
        form.bbox(Rect::new(bounds.left, bounds.top, bounds.right, bounds.bottom));
        if let Some(model) = group {
            form.group().transparency().isolated(true).pair(Name(b"CS"), images::device_space(model));
        }
        form.filter(Filter::FlateDecode).pair(Name(b"Resources"), resources);
    })
}

fn tiling(id: Ref, pattern: &Pattern, transform: Transform, stream: Stream, file: &mut File<'_>) -> io::Result<()> {
    let resources = file.resources(stream.resources)?;
    file.object(id, |chunk| {
        let mut tiles = chunk.tiling_pattern(id, &stream.bytes);
        tiles
            .paint_type(PaintType::Colored)
            .tiling_type(TilingType::ConstantSpacing)
            .matrix(matrix(transform.pre_concat(pattern.transform)));
        tiles.bbox(Rect::new(0.0, 0.0, pattern.width, pattern.height)).x_step(pattern.width).y_step(pattern.height);
        tiles.filter(Filter::FlateDecode).pair(Name(b"Resources"), resources);
    })
}
