//! Finds and reads pictures.

use std::sync::Arc;

use base64::Engine;

use super::icons::built_in_icon;
use super::{Found, Library};
use crate::bitmap::{self, Bitmap};
use crate::diag::{Code, Diagnostic, Report, Result, Source};
use crate::expr::Scope;
use crate::files::{self, Loc};
use crate::frame::{Bounds, Colour, Frame, Later};
use crate::geom::{Length, Size};
use crate::limits;
use crate::template::Template;
use crate::template::picture::{Fit, blurred};
use crate::text::Icon;

/// A drawing depends on its colour and depth, and a bitmap on the box that it is shrunk for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum PictureKey {
    Drawing { place: Place, colour: Option<Colour>, depth: usize },
    Bitmap { place: Place, at_most: Option<PixelBox> },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PixelBox {
    width: u32,
    height: u32,
    /// Whether a picture has to cover the box, rather than fit within it.
    covers: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Place {
    File(Loc),
    /// A `data:` address, and the folder of the file that holds it.
    Embedded(Arc<str>, Loc),
}

#[derive(Clone)]
pub enum Picture {
    /// `pixels` is its size before any shrinking.
    Bitmap {
        bitmap: Bitmap,
        pixels: (f32, f32),
    },
    Drawing(Icon),
}

/// How a picture will be used.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub colour: Option<Colour>,
    pub depth: usize,
    /// The width and height of its box in points, if known, and whether it has to cover that.
    pub on_paper: Option<(f32, f32)>,
    pub covers: bool,
}

impl Picture {
    /// Its own width and height, in CSS pixels.
    pub fn size(&self) -> (f32, f32) {
        match self {
            Self::Bitmap { pixels, .. } => *pixels,
            Self::Drawing(drawing) => (drawing.view.width() / 0.75, drawing.view.height() / 0.75),
        }
    }

    pub fn frame(&self, to: Bounds) -> Frame {
        match self {
            Self::Bitmap { bitmap, .. } => bitmap.frame(to.unit()),
            Self::Drawing(Icon { art, view }) => {
                Frame::from(art.clone()).transformed(to.unit().pre_scale(1.0 / view.width(), 1.0 / view.height()))
            }
        }
    }
}

impl Library {
    /// A bitmap that fills a whole face of `size`. If its shape says that it includes the usual ⅛ inch of bleed, that is used.
    pub fn whole_face(&self, file: &Loc, size: Size, problems: &mut Vec<Diagnostic>) -> Frame {
        let trim = Bounds::from(size);
        let bled = trim.grown(Length::pt(9.0).to_f32());
        let found = self.load(
            Place::File(file.clone()),
            Wanted { on_paper: Some((bled.width(), bled.height())), covers: true, ..Wanted::default() },
        );
        problems.extend(found.problems.iter().cloned());
        let Some(picture) = found.value else { return Frame::default() };
        let (width, height) = picture.size();
        let misfit = |room: Bounds| (width / height / (room.width() / room.height()) - 1.0).abs();
        let room = if misfit(trim) > 0.02 && misfit(bled) < 0.01 { bled } else { trim };
        if misfit(room) > 0.04 {
            let problem = Diagnostic::warning(
                Code::TemplateShape,
                format!("`{file}` is not the shape of the card, {size}, so its edges are cut off"),
            );
            problems.push(problem.hint("crop the picture, or change the deck's `size`"));
        }
        let placed = Fit::Cover(0.5, 0.5).place((width, height), room);
        problems.extend(blurred(&picture, placed.width(), placed.height()));
        picture.frame(placed)
    }

    /// The picture at `path` from the first of `folders` that has it, or the built-in icon of that name.
    pub fn picture<'a>(
        &self,
        path: &Arc<str>,
        folders: impl Iterator<Item = &'a Loc> + Clone,
        wanted: Wanted,
    ) -> Found {
        match self.place(path, folders) {
            Ok(Some(place)) => self.load(place, wanted),
            Ok(None) => Found::new(None, []),
            Err(problem) => problem.into(),
        }
    }

    /// Why [`Self::picture`] would find nothing at `path`, if it would not. The picture is not read.
    pub fn missing_picture(&self, path: &Arc<str>, folders: &[Loc]) -> Option<Diagnostic> {
        self.place(path, folders.iter()).err()
    }

    fn place<'a>(&self, path: &Arc<str>, mut folders: impl Iterator<Item = &'a Loc> + Clone) -> Result<Option<Place>> {
        let Some(first) = folders.clone().next() else { return Ok(None) };
        if path.starts_with("data:") {
            return Ok(Some(Place::Embedded(path.clone(), first.clone())));
        }
        if path.starts_with("http://") || path.starts_with("https://") {
            return Err(Diagnostic::error(
                Code::MissingPicture,
                format!("`{path}` is a web address, and pictures are never fetched"),
            )
            .hint("save it in the deck's folder and give that path"));
        }
        let in_folder = |folder: &Loc| self.found.get(&(path.clone(), folder.clone()), || self.find(path, folder));
        match folders.find_map(in_folder).or_else(|| built_in_icon(path).filter(|icon| self.files.is_file(icon))) {
            Some(file) => Ok(Some(Place::File(file))),
            None => Err(self.files.missing(
                &first.join(path.trim_start_matches("file://")),
                Code::MissingPicture,
                "picture",
            )),
        }
    }

    /// Editors write a path as an address, with `%20` for a space.
    fn find(&self, path: &str, folder: &Loc) -> Option<Loc> {
        let decoded = percent_encoding::percent_decode_str(path.trim_start_matches("file://")).decode_utf8_lossy();
        let on_drive = decoded.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":"));
        self.files.find(&folder.join(path)).or_else(|| self.files.find(&folder.join(on_drive.unwrap_or(&decoded))))
    }

    pub(super) fn load(&self, place: Place, wanted: Wanted) -> Found {
        if wanted.depth > limits::PICTURE_DEPTH {
            return Diagnostic::limit(format!("pictures are nested more than {} deep", limits::PICTURE_DEPTH))
                .hint("look for a picture that holds itself")
                .into();
        }
        let is_drawing = match &place {
            Place::File(file) => file.extension() == "svg",
            Place::Embedded(address, _) => address.starts_with("data:image/svg"),
        };
        let pixels = |points: f32, dpi: f32| (points / 72.0 * dpi).ceil() as u32;
        let at_most = wanted.on_paper.zip(self.max_dpi).map(|((width, height), dpi)| PixelBox {
            width: pixels(width, dpi),
            height: pixels(height, dpi),
            covers: wanted.covers,
        });
        let key = if is_drawing {
            PictureKey::Drawing { place, colour: wanted.colour, depth: wanted.depth }
        } else {
            PictureKey::Bitmap { place, at_most }
        };
        self.pictures.get(&key, || {
            let found = match &key {
                PictureKey::Drawing { place, .. } => self.drawing(place, wanted),
                PictureKey::Bitmap { place, .. } => self.bitmap(place, at_most),
            };
            found.unwrap_or_else(Found::from)
        })
    }

    fn bitmap(&self, place: &Place, at_most: Option<PixelBox>) -> Result<Found> {
        let named = |mut problem: Diagnostic| {
            if let Place::File(file) = place {
                problem.message = problem.message.replacen("the picture", &format!("the picture `{file}`"), 1);
            }
            problem
        };
        let read = match place {
            Place::File(file) => self.bitmap_in(file),
            Place::Embedded(address, _) => Bitmap::read(embedded(address)?.into()),
        };
        let mut bitmap = read.map_err(named)?;
        let doubt = bitmap.has_damaged_profile.then(|| {
            let message = "the picture has a colour profile that cannot be read, so its colours may be off";
            named(Diagnostic::warning(Code::BadProfile, message).hint("save it again, in sRGB"))
        });
        let pixels = bitmap.size();
        if let Some(room) = at_most {
            let across = room.width as f32 / pixels.0;
            let down = room.height as f32 / pixels.1;
            let factor = if room.covers { across.max(down) } else { across.min(down) };
            // A picture that is only a little too fine is not worth encoding again.
            if factor < 0.95 {
                bitmap = bitmap.shrunk(factor);
            }
        }
        Ok(Found::new(Some(Picture::Bitmap { bitmap, pixels }), doubt))
    }

    /// The bitmap in a file, which is read again whenever an output needs its pixels.
    pub fn bitmap_in(&self, file: &Loc) -> Result<Bitmap> {
        let reader = || -> Later<files::Bytes> {
            let files = self.files.clone();
            let file = file.clone();
            Box::new(move || files.bytes(&file))
        };
        let name = file.to_string();
        if self.trusted.contains(file)
            && let Ok(start) = self.files.start(file, bitmap::HEADER_BYTES)
            && let Some(bitmap) = Bitmap::glimpsed(&name, &start, reader())
        {
            return Ok(bitmap);
        }
        Bitmap::stored(name, reader())
    }

    fn drawing(&self, place: &Place, wanted: Wanted) -> Result<Found> {
        let (source, folder) = match place {
            Place::File(file) => (self.files.text(file)?, file.folder()),
            Place::Embedded(address, folder) => (
                Source::new(
                    "an embedded picture",
                    files::decode(&embedded(address)?).map(|(text, _)| text).unwrap_or_default(),
                ),
                folder.clone(),
            ),
        };
        let mut report = Report::default();
        let template = Template::parse(&source, folder, None, &mut report).ok();
        let drawn = template.and_then(|template| self.draw_alone(&template, Scope::default(), wanted, &mut report));
        Ok(Found::new(drawn.map(Picture::Drawing), report))
    }

    /// Whether `file` is a bitmap rather than a template.
    pub fn is_bitmap(&self, file: &Loc) -> bool {
        file.extension() != "svg"
            && self.files.start(file, bitmap::HEADER_BYTES).is_ok_and(|start| bitmap::is_bitmap(&start))
    }
}

/// The bytes of a `data:` address.
fn embedded(address: &str) -> Result<Vec<u8>> {
    let damaged =
        || Diagnostic::error(Code::BadPicture, "the embedded picture is damaged").hint("place it in the SVG again");
    let (kind, data) = address.split_once(',').ok_or_else(damaged)?;
    let bytes: Vec<u8> = percent_encoding::percent_decode_str(data).collect();
    if !kind.ends_with(";base64") {
        return Ok(bytes);
    }
    let packed: Vec<u8> = bytes.into_iter().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    base64::engine::general_purpose::STANDARD_NO_PAD.decode(packed).map_err(|_| damaged())
}
