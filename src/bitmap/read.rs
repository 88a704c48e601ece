//! A picture's file to a `Bitmap`.

use std::borrow::Cow;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, RgbaImage};

use super::{Bitmap, UNPACKED_TO_CHECK, Unusable, damaged, decoder, encode, jpeg, png};
use crate::colour::{self, Embedded, Model};
use crate::diag::{Code, Diagnostic, Result};
use crate::frame::{Digest, IccProfile, Id, Image, ImageFormat, ImageSource, JpegCoding, Later};

/// Nearly every picture's header is within this much of its start.
pub const HEADER_BYTES: u64 = 64 << 10;

type Bytes = Cow<'static, [u8]>;

struct Header {
    format: ImageFormat,
    width: u32,
    height: u32,
    has_alpha: bool,
    orientation: Orientation,
    profile: Embedded,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self> {
        let kind = image::guess_format(bytes).ok();
        if !matches!(kind, Some(image::ImageFormat::Jpeg | image::ImageFormat::Png | image::ImageFormat::WebP)) {
            return Err(damaged("its kind is not supported"));
        }
        let mut header = decoder(bytes).map_err(Unusable::problem)?;
        let format = match kind {
            Some(image::ImageFormat::Jpeg) => ImageFormat::Jpeg(jpeg::coding(bytes).ok_or_else(bad_jpeg)?),
            Some(image::ImageFormat::Png) => ImageFormat::Png,
            _ => ImageFormat::WebP,
        };
        let model = match format {
            ImageFormat::Jpeg(JpegCoding::Cmyk { .. }) => Model::Cmyk,
            _ if header.color_type().has_color() => Model::Rgb,
            _ => Model::Grey,
        };
        let (width, height) = header.dimensions();
        Ok(Self {
            format,
            width,
            height,
            has_alpha: header.color_type().has_alpha(),
            orientation: header.orientation().unwrap_or(Orientation::NoTransforms),
            profile: match header.icc_profile() {
                Ok(Some(profile)) => colour::embedded(profile, model),
                _ => Embedded::Needless,
            },
        })
    }

    fn profile(&self) -> Option<Arc<IccProfile>> {
        match &self.profile {
            Embedded::Profile(profile) => Some(profile.clone()),
            Embedded::Needless | Embedded::Damaged => None,
        }
    }

    fn bitmap(&self, id: Id, format: ImageFormat, bytes: Later<Bytes>) -> Bitmap {
        let Self { width, height, has_alpha, orientation, .. } = *self;
        let source = ImageSource::File { format, bytes };
        Bitmap {
            image: Arc::new(Image { id, width, height, has_alpha, profile: self.profile(), source }),
            orientation,
            has_damaged_profile: matches!(self.profile, Embedded::Damaged),
        }
    }

    fn form(&self) -> Form {
        match self.format {
            ImageFormat::Jpeg(_) => Form::WithoutExif,
            _ if self.orientation == Orientation::NoTransforms => Form::AsItIs,
            _ => Form::EncodedAgain,
        }
    }

    /// The kind of file that [`Form::of`] gives.
    fn kept_format(&self) -> ImageFormat {
        if self.form() == Form::EncodedAgain { ImageFormat::Png } else { self.format }
    }

    /// Fails unless the file is whole.
    fn check(&self, bytes: &[u8]) -> Result<()> {
        match self.format {
            // Dropping its EXIF block checks it.
            ImageFormat::Jpeg(_) => Ok(()),
            ImageFormat::Png => png::check(bytes),
            ImageFormat::WebP => check_webp(bytes),
        }
    }
}

/// How a file is handed on. It must lose any EXIF tag, which would make browsers turn it a second time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    AsItIs,
    WithoutExif,
    EncodedAgain,
}

impl Form {
    fn of(self, file: Bytes) -> Result<Bytes> {
        Ok(match self {
            Self::AsItIs => file,
            Self::WithoutExif => jpeg::without_exif(&file).ok_or_else(bad_jpeg)?.into(),
            Self::EncodedAgain => encode::png(&super::decode::file(&file)?).into(),
        })
    }
}

fn bad_jpeg() -> Diagnostic {
    damaged("the JPEG is cut short, or of a rare kind")
}

/// A WebP has no checksums, but it does say how long it is. Any other damage to a large one is found when it is drawn.
fn check_webp(bytes: &[u8]) -> Result<()> {
    if let Some((&[_, _, _, _, length @ ..], rest)) = bytes.split_first_chunk::<8>()
        && rest.len() >= u32::from_le_bytes(length) as usize
        && bytes.len() > UNPACKED_TO_CHECK
    {
        return Ok(());
    }
    super::decode::file(bytes).map(drop)
}

fn held(bytes: Bytes) -> Later<Bytes> {
    Box::new(move || Ok(bytes.clone()))
}

impl Bitmap {
    /// Checks a picture that has no file of its own, and keeps its bytes.
    pub fn read(file: Bytes) -> Result<Self> {
        let header = Header::read(&file)?;
        header.check(&file)?;
        let bytes = header.form().of(file)?;
        Ok(header.bitmap(Digest::of_bytes(&bytes), header.kept_format(), held(bytes)))
    }

    /// Checks the picture in the file called `name`, and lets go of its bytes until they are needed.
    pub fn stored(name: String, read: Later<Bytes>) -> Result<Self> {
        let file = read()?;
        let header = Header::read(&file)?;
        header.check(&file)?;
        let form = header.form();
        let id = Digest::of_bytes(&form.of(file)?);
        let read_again = move || match form.of(read()?) {
            Ok(bytes) if Digest::of_bytes(&bytes) == id => Ok(bytes),
            _ => Err(Diagnostic::error(Code::Changed, format!("`{name}` was changed after its card was drawn"))
                .hint("try again")),
        };
        Ok(header.bitmap(id, header.kept_format(), Box::new(read_again)))
    }

    /// A picture of which only the first [`HEADER_BYTES`] have been read, if they hold its header. It has not been
    /// checked, and its id says nothing of its contents, so it will do for laying a card out but not for printing it.
    pub fn glimpsed(name: &str, start: &[u8], read: Later<Bytes>) -> Option<Self> {
        let header = Header::read(start).ok()?;
        let form = header.form();
        let id = Digest::default().bytes(name.as_bytes()).bytes(start).finish();
        Some(header.bitmap(id, header.kept_format(), Box::new(move || form.of(read()?))))
    }

    /// A picture from rows of red, green, blue and alpha bytes.
    pub fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Option<Self> {
        let bytes = encode::png(&DynamicImage::from(RgbaImage::from_raw(width, height, pixels)?));
        let header = Header {
            format: ImageFormat::Png,
            width,
            height,
            has_alpha: true,
            orientation: Orientation::NoTransforms,
            profile: Embedded::Needless,
        };
        Some(header.bitmap(Digest::of_bytes(&bytes), ImageFormat::Png, held(bytes.into())))
    }
}
