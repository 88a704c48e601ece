//! ICC profiles: what a picture's numbers mean, and which inks give a colour. `moxcms` is used here alone.

mod inks;
mod separation;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

use crate::diag::{Code, Diagnostic, Result};
use crate::frame::{Digest, IccProfile, Id};
use crate::memo::Memo;
pub use inks::{Given, Inks, device_cmyk, given_in, unreadable_in};
pub use separation::{PressProfile, Separation, is_within, limit};

/// A profile that moves no colour by more than this many levels in 255 is sRGB under another name.
const SAME_AS_SRGB: u8 = 2;
/// The levels of each channel at which a profile is compared with sRGB.
const PROBES: [u8; 5] = [0, 40, 128, 200, 255];

/// Offset printing on coated paper. It stands for CMYK that names no profile of its own.
static COATED: LazyLock<Arc<IccProfile>> =
    LazyLock::new(|| profile(Cow::Borrowed(include_bytes!("../../profiles/ISOcoated_v2_300_bas.icc"))));

// A deck's pictures share a few profiles between them. These are known by their contents, so they never go stale.
static EMBEDDED: LazyLock<Memo<(Id, Model), Embedded>> = LazyLock::new(Memo::default);
static TO_SRGB: LazyLock<Memo<Id, Option<Conversion>>> = LazyLock::new(Memo::default);

/// What the channels of a pixel stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Grey,
    Rgb,
    /// Amounts of ink, with 0 for none.
    Cmyk,
}

impl Model {
    pub fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }

    fn of(profile: &ColorProfile) -> Option<Self> {
        match profile.color_space {
            DataColorSpace::Gray => Some(Self::Grey),
            DataColorSpace::Rgb => Some(Self::Rgb),
            DataColorSpace::Cmyk => Some(Self::Cmyk),
            _ => None,
        }
    }

    fn layout(self) -> Layout {
        match self {
            Self::Grey => Layout::Gray,
            Self::Rgb => Layout::Rgb,
            // `moxcms` has one layout for any four channels.
            Self::Cmyk => Layout::Rgba,
        }
    }
}

/// What a picture's own profile turned out to be.
#[derive(Clone)]
pub enum Embedded {
    /// It is sRGB, or it is for another kind of pixel, which every viewer passes over.
    Needless,
    Damaged,
    Profile(Arc<IccProfile>),
}

fn profile(bytes: Cow<'static, [u8]>) -> Arc<IccProfile> {
    Arc::new(IccProfile { id: Digest::of_bytes(&bytes), bytes })
}

/// Judges the profile of a picture whose pixels are of `model`.
pub fn embedded(bytes: Vec<u8>, model: Model) -> Embedded {
    let profile = profile(bytes.into());
    EMBEDDED.get(&(profile.id, model), || {
        let Ok(parsed) = ColorProfile::new_from_slice(&profile.bytes) else { return Embedded::Damaged };
        if Model::of(&parsed) != Some(model) {
            return Embedded::Needless;
        }
        // Working out a conversion from CMYK is slow, and it can never be sRGB.
        if model == Model::Cmyk {
            return Embedded::Profile(profile.clone());
        }
        match Conversion::to_srgb(&profile) {
            None => Embedded::Damaged,
            Some(conversion) if conversion.changes_nothing() => Embedded::Needless,
            Some(_) => Embedded::Profile(profile.clone()),
        }
    })
}

/// Pixels of `model` as red, green and blue bytes in sRGB.
pub fn in_srgb(pixels: &[u8], model: Model, profile: Option<&Arc<IccProfile>>) -> Result<Vec<u8>> {
    let profile = match (profile, model) {
        (Some(profile), _) => profile,
        (None, Model::Cmyk) => &*COATED,
        (None, Model::Rgb) => return Ok(pixels.to_vec()),
        (None, Model::Grey) => return Ok(pixels.iter().flat_map(|level| [*level; 3]).collect()),
    };
    Conversion::to_srgb(profile).and_then(|conversion| conversion.apply(pixels)).ok_or_else(unusable_profile)
}

fn unusable_profile() -> Diagnostic {
    Diagnostic::error(Code::BadPicture, "a picture's colour profile cannot be used").hint("save it again in sRGB")
}

/// From the numbers of one profile to those of another, by the perceptual intent.
#[derive(Clone)]
struct Conversion {
    from: Model,
    to: Model,
    transform: Arc<Transform8BitExecutor>,
}

impl Conversion {
    fn new(source: &ColorProfile, target: &ColorProfile) -> Option<Self> {
        let from = Model::of(source)?;
        let to = Model::of(target)?;
        let transform = source.create_transform_8bit(from.layout(), target, to.layout(), TransformOptions::default());
        Some(Self { from, to, transform: transform.ok()? })
    }

    fn to_srgb(profile: &IccProfile) -> Option<Self> {
        TO_SRGB.get(&profile.id, || {
            Self::new(&ColorProfile::new_from_slice(&profile.bytes).ok()?, &ColorProfile::new_srgb())
        })
    }

    fn apply(&self, pixels: &[u8]) -> Option<Vec<u8>> {
        let mut converted = vec![0; pixels.len() / self.from.channels() * self.to.channels()];
        self.transform.transform(pixels, &mut converted).ok()?;
        Some(converted)
    }

    /// Whether a conversion of grey or RGB to sRGB leaves every colour as it was.
    fn changes_nothing(&self) -> bool {
        let (probes, expected) = match self.from {
            Model::Grey => (PROBES.to_vec(), PROBES.map(|level| [level; 3]).concat()),
            _ => (colour_cube(&PROBES), colour_cube(&PROBES)),
        };
        self.apply(&probes)
            .is_some_and(|found| found.iter().zip(expected).all(|(found, level)| found.abs_diff(level) <= SAME_AS_SRGB))
    }
}

/// Every colour whose red, green and blue are each one of `levels`.
fn colour_cube(levels: &[u8]) -> Vec<u8> {
    let mut colours = Vec::new();
    for red in levels {
        for green in levels {
            for blue in levels {
                colours.extend([red, green, blue]);
            }
        }
    }
    colours
}
