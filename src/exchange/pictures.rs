//! Pictures of finished cards: their size, and a template that shows nothing else.

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder};

use crate::bitmap::{self, Unusable};
use crate::diag::{Code, Diagnostic, Result};
use crate::files::names_picture;
use crate::geom::{CARD_SIZES, Length, Size};
use crate::limits;

/// The bleed that print services ask for: an eighth of an inch.
const BLEED: Length = Length::pt(9.0);
/// The resolutions at which cards are usually saved for printing.
const USUAL_DPI: [f64; 2] = [300.0, 600.0];
/// How far a picture's proportions may be from its card's, as a share of them.
const SHAPE_TOLERANCE: f64 = 0.03;
/// How far they may be from those of a card with its bleed, for that alone to show that the picture has bleed.
const BLEED_TOLERANCE: f64 = 0.006;
/// Proportions that a picture is likely to have for other reasons, although some cards with bleed have them too.
const COMMON_ASPECTS: [f64; 3] = [2.0 / 3.0, 3.0 / 4.0, 3.0 / 5.0];
/// The sides of a card of no known shape, in millimetres.
const LONGER_SIDE: f64 = 88.0;
const SHORTEST_SIDE: f64 = 5.0;

/// A file's name without the ending that makes it a picture's, if it has one.
pub fn without_ending(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, _)) if names_picture(name) => stem,
        _ => name,
    }
}

fn unreadable(name: &str, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Code::Import, format!("cannot read the picture `{name}`: {why}")).hint("save it as PNG or JPEG")
}

fn decoder<'a>(name: &str, bytes: &'a [u8]) -> Result<impl ImageDecoder + 'a> {
    bitmap::decoder(bytes).map_err(|unusable| match unusable {
        Unusable::Damaged(cause) => unreadable(name, cause),
        Unusable::TooLarge { .. } => {
            let message = format!("`{name}` has more than the limit of {} pixels", limits::PICTURE_PIXELS);
            Diagnostic::limit(message).hint("300 or 600 dpi is enough")
        }
    })
}

/// The picture, the right way up and in sRGB.
pub fn decode(name: &str, bytes: &[u8]) -> Result<DynamicImage> {
    decoder(name, bytes)?;
    bitmap::upright_in_srgb(bytes).map_err(|mut problem| {
        problem.code = Code::Import;
        problem.message = problem.message.replacen("the picture", &format!("the picture `{name}`"), 1);
        problem
    })
}

/// The sides of a picture as it is seen: in pixels, or an SVG's own units.
#[derive(Clone, Copy)]
pub struct Dimensions {
    pub width: f64,
    pub height: f64,
}

impl Dimensions {
    pub fn aspect(self) -> f64 {
        self.width / self.height
    }

    pub fn has_common_aspect(self) -> bool {
        let upright = self.aspect().min(self.turned().aspect());
        COMMON_ASPECTS.iter().any(|common| (upright / common - 1.0).abs() < BLEED_TOLERANCE / 2.0)
    }

    pub fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

pub fn dimensions(name: &str, bytes: &[u8]) -> Result<Dimensions> {
    if name.to_lowercase().ends_with(".svg") {
        return svg_dimensions(bytes).ok_or_else(|| unreadable(name, "it has no viewBox, width or height"));
    }
    let mut decoder = decoder(name, bytes)?;
    let (width, height) = decoder.dimensions();
    let is_turned = matches!(
        decoder.orientation(),
        Ok(Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH)
    );
    let stored = Dimensions { width: width.into(), height: height.into() };
    Ok(if is_turned { stored.turned() } else { stored })
}

fn svg_dimensions(bytes: &[u8]) -> Option<Dimensions> {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(std::str::from_utf8(bytes).ok()?);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => break root,
            Event::Eof => return None,
            _ => {}
        }
    };
    let attribute = |name: &str| Some(root.try_get_attribute(name).ok()??.value.into_owned());
    let length = |name: &str| Some(attribute(name)?.parse::<svgtypes::Length>().ok()?.number);
    let view = attribute("viewBox").and_then(|text| text.parse::<svgtypes::ViewBox>().ok());
    let sides = match view {
        Some(view) => Dimensions { width: view.w, height: view.h },
        None => Dimensions { width: length("width")?, height: length("height")? },
    };
    (sides.width > 0.0 && sides.height > 0.0).then_some(sides)
}

/// The card that a picture shows.
#[derive(Clone)]
pub struct Shape {
    /// As a deck file writes it.
    pub name: String,
    pub size: Size,
    /// How far the picture runs past each edge.
    pub bleed: Length,
}

impl Shape {
    /// A preset whose pixels these are at 300 or 600 dpi, with or without bleed; else the first of nearly that shape.
    pub fn of(picture: Dimensions) -> Self {
        let Dimensions { width, height } = picture;
        let presets = Self::presets();
        let exact = presets.iter().find(|shape| shape.has_pixels(width, height));
        let alike = presets.iter().find(|shape| shape.bleed == Length::ZERO && shape.suits(picture));
        if let Some(preset) = exact.or(alike) {
            return preset.clone();
        }
        let side = |pixels: f64| (pixels * LONGER_SIDE / width.max(height)).round().max(SHORTEST_SIDE);
        Self::sized(&format!("{}x{}mm", side(width), side(height)), Size::mm(side(width), side(height)))
    }

    /// Every named size, upright and on its side: first without bleed, and then with it.
    fn presets() -> Vec<Self> {
        let mut presets = Vec::new();
        for bleed in [Length::ZERO, BLEED] {
            for (name, size) in CARD_SIZES {
                presets.push(Self { name: name.to_owned(), size, bleed });
                presets.push(Self { name: format!("{name} landscape"), size: size.turned(), bleed });
            }
        }
        presets
    }

    /// Whether the card and its bleed have these pixels at a usual resolution, to within a point.
    fn has_pixels(&self, width: f64, height: f64) -> bool {
        USUAL_DPI.into_iter().any(|dpi| {
            let is_near =
                |pixels: f64, side: Length| (pixels * 72.0 / dpi - (side + self.bleed * 2.0).to_pt()).abs() < 1.0;
            is_near(width, self.size.width) && is_near(height, self.size.height)
        })
    }

    pub fn sized(name: &str, size: Size) -> Self {
        Self { name: name.into(), size, bleed: Length::ZERO }
    }

    /// The same card, lying the other way.
    pub fn turned(&self) -> Self {
        let size = self.size.turned();
        let name = match self.name.strip_suffix(" landscape") {
            Some(upright) => upright.to_owned(),
            None if CARD_SIZES.iter().any(|(preset, _)| *preset == self.name) => format!("{} landscape", self.name),
            None => format!("{}x{}mm", rounded(size.width), rounded(size.height)),
        };
        Self { name, size, bleed: self.bleed }
    }

    /// This card as a picture shows it: with bleed if the picture has just the pixels for that, or if `by_shape`, just
    /// the proportions.
    pub fn as_in(&self, picture: Dimensions, by_shape: bool) -> Self {
        let plain = Self { bleed: Length::ZERO, ..self.clone() };
        let bled = Self { bleed: BLEED, ..self.clone() };
        if plain.has_pixels(picture.width, picture.height) {
            return plain;
        }
        if bled.has_pixels(picture.width, picture.height) {
            return bled;
        }
        // A square is a square with bleed or without, so there the deck's other pictures decide.
        if (plain.misfit(picture) - bled.misfit(picture)).abs() < BLEED_TOLERANCE {
            return self.clone();
        }
        let has_its_shape = bled.misfit(picture) < BLEED_TOLERANCE.min(plain.misfit(picture));
        if by_shape && has_its_shape { bled } else { plain }
    }

    /// Whether only a picture's proportions say that it has this bleed.
    pub fn is_bleed_guessed(&self, picture: Dimensions) -> bool {
        self.bleed > Length::ZERO && !self.has_pixels(picture.width, picture.height)
    }

    /// How far a picture's proportions are from those of the card and its bleed, as a share of them.
    pub fn misfit(&self, picture: Dimensions) -> f64 {
        let own = (self.size.width + self.bleed * 2.0) / (self.size.height + self.bleed * 2.0);
        (picture.aspect() / own - 1.0).abs()
    }

    /// Whether a picture of these dimensions fills the card with next to nothing cut off.
    pub fn suits(&self, picture: Dimensions) -> bool {
        self.misfit(picture) < SHAPE_TOLERANCE
    }

    /// A template that fills the card with the picture in the field `art`.
    pub fn template(&self, fit: Fit) -> String {
        let width = self.size.width.to_mm();
        let height = self.size.height.to_mm();
        let bleed = self.bleed.to_mm();
        // Negating would write no bleed as `-0.000`.
        let x = 0.0 - bleed;
        let outer_width = width + 2.0 * bleed;
        let outer_height = height + 2.0 * bleed;
        let aspect = match fit {
            Fit::Crop => "xMidYMid slice",
            Fit::Stretch => "none",
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2}mm" height="{height:.2}mm" viewBox="0 0 {width:.2} {height:.2}">
  <image x="{x:.3}" y="{x:.3}" width="{outer_width:.2}" height="{outer_height:.2}" preserveAspectRatio="{aspect}" data-set-href="art"/>
</svg>
"#
        )
    }
}

/// What becomes of a picture that is not quite its card's shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Crop,
    /// As virtual tables do, whose pictures are seldom all one shape.
    Stretch,
}

/// In millimetres, to a hundredth.
fn rounded(length: Length) -> f64 {
    (length.to_mm() * 100.0).round() / 100.0
}
