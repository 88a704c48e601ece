//! Which inks one press needs for a colour.

use std::sync::{Arc, LazyLock, OnceLock};

use moxcms::{ColorProfile, ProfileClass, ProfileText};
use rustc_hash::FxHashMap;

use super::{COATED, Conversion, Inks, Model, colour_cube, in_srgb, profile, unusable_profile};
use crate::diag::Result;
use crate::frame::{Colour, Digest, IccProfile, Id, Stop};
use crate::memo::Memo;

/// A grey no lighter than this is black. Designers seldom write black as 0, and solid black ink is no darker.
const BLACK_LEVEL: u8 = 0x28;
/// Two stops are blended in this many steps, since a straight line between their inks would not be the same colours.
const GRADIENT_STEPS: u8 = 8;
/// The levels of each channel at which a profile is searched for its own limit on ink.
const LIMIT_PROBES: [u8; 6] = [0, 16, 40, 80, 160, 255];
/// The offset in a profile of its major version.
const VERSION_AT: usize = 8;

/// From a picture's profile, or from sRGB, to a press's.
type Route = (Option<Id>, Id);
static TO_PRESS: LazyLock<Memo<Route, Option<Conversion>>> = LazyLock::new(Memo::default);

/// The profile of a press and its paper.
#[derive(Clone)]
pub struct PressProfile {
    pub icc: Arc<IccProfile>,
    /// What it calls itself.
    pub name: String,
    /// The name of its printing condition in the ICC's registry, if that is known.
    pub registered_as: Option<&'static str>,
    from_srgb: Conversion,
}

impl PressProfile {
    pub fn coated() -> std::result::Result<Self, &'static str> {
        Ok(Self { registered_as: Some("FOGRA39"), ..Self::of(COATED.clone())? })
    }

    /// The error goes on from the name of the file.
    pub fn read(bytes: Vec<u8>) -> std::result::Result<Self, &'static str> {
        Self::of(profile(bytes.into()))
    }

    fn of(icc: Arc<IccProfile>) -> std::result::Result<Self, &'static str> {
        let parsed = ColorProfile::new_from_slice(&icc.bytes).map_err(|_| "is not an ICC profile, or is damaged")?;
        if Model::of(&parsed) != Some(Model::Cmyk) || parsed.profile_class != ProfileClass::OutputDevice {
            return Err("is not the profile of a CMYK press");
        }
        let from_srgb = TO_PRESS.get(&(None, icc.id), || Conversion::new(&ColorProfile::new_srgb(), &parsed));
        let from_srgb = from_srgb.ok_or("has no table from colours to inks that can be used")?;
        let name = match parsed.description {
            Some(ProfileText::PlainString(name)) => name,
            Some(ProfileText::Description(text)) => text.ascii_string,
            Some(ProfileText::Localizable(texts)) => {
                texts.into_iter().next().map(|text| text.value).unwrap_or_default()
            }
            None => String::new(),
        };
        let name: String = name.chars().filter(|c| !c.is_control()).collect();
        let name = if name.trim().is_empty() { "an unnamed profile".to_owned() } else { name.trim().to_owned() };
        Ok(Self { icc, name, registered_as: None, from_srgb })
    }

    pub fn version(&self) -> u8 {
        self.icc.bytes[VERSION_AT]
    }

    /// The most ink that it gives any colour, to the nearest ten per cent.
    fn own_limit(&self) -> u32 {
        let inks = self.from_srgb.apply(&colour_cube(&LIMIT_PROBES)).unwrap_or_default();
        let most = inks.as_chunks().0.iter().map(|inks| Inks(*inks).total()).max().unwrap_or(0);
        ((most as f32 / 25.5).round() as u32 * 10).max(100)
    }
}

pub struct Separation {
    /// The same for separations that give the same inks.
    pub id: Id,
    pub profile: PressProfile,
    /// The most ink at any point, in per cent.
    pub ink_limit: u32,
    given: FxHashMap<Colour, Inks>,
    /// For each grey, the amount of black ink that is as light.
    blacks: OnceLock<Vec<u8>>,
}

/// A stop of a gradient.
#[derive(Clone, Copy)]
pub struct InkStop {
    pub offset: f32,
    pub inks: Inks,
    pub opacity: f32,
}

fn between<const N: usize>(from: [u8; N], to: [u8; N], share: f32) -> [u8; N] {
    std::array::from_fn(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8)
}

impl Separation {
    /// With no `ink_limit`, that of the profile holds. `given` are colours whose inks the deck has chosen.
    pub fn new(profile: PressProfile, ink_limit: Option<u32>, given: FxHashMap<Colour, Inks>) -> Self {
        let ink_limit = ink_limit.unwrap_or_else(|| profile.own_limit());
        let mut digest = Digest::default();
        digest.id(profile.icc.id).numbers(&[ink_limit as f32]);
        for (colour, inks) in &given {
            digest.bytes(&colour.0).bytes(&inks.0);
        }
        Self { id: digest.finish(), profile, ink_limit, given, blacks: OnceLock::new() }
    }

    /// The limit as a total of levels.
    pub fn most(&self) -> u32 {
        self.ink_limit * 255 / 100
    }

    pub fn is_given(&self, colour: Colour) -> bool {
        self.given.contains_key(&colour)
    }

    pub fn inks(&self, colour: Colour) -> Inks {
        let inks = match self.given.get(&colour) {
            Some(inks) => *inks,
            None if colour == Colour::WHITE => Inks::default(),
            None => {
                Inks(self.profile.from_srgb.apply(&colour.0).and_then(|inks| inks.try_into().ok()).unwrap_or_default())
            }
        };
        inks.limited(self.most())
    }

    /// The black ink alone that is as light as `colour`.
    pub fn black(&self, colour: Colour) -> Inks {
        Inks::black(self.black_level(colour.luminance()))
    }

    fn black_level(&self, grey: u8) -> u8 {
        match grey {
            ..=BLACK_LEVEL => u8::MAX,
            u8::MAX => 0,
            _ => self.blacks.get_or_init(|| self.match_blacks())[usize::from(grey)],
        }
    }

    fn match_blacks(&self) -> Vec<u8> {
        let tints: Vec<u8> = (0..=u8::MAX).flat_map(|level| Inks::black(level).0).collect();
        let Ok(looks) = in_srgb(&tints, Model::Cmyk, Some(&self.profile.icc)) else {
            return (0..=u8::MAX).rev().collect();
        };
        let greys: Vec<u8> = looks.as_chunks().0.iter().map(|look| Colour(*look).luminance()).collect();
        let matching = |grey: u8| greys.iter().position(|look| *look <= grey).map_or(u8::MAX, |level| level as u8);
        (0..=u8::MAX).map(matching).collect()
    }

    pub fn gradient(&self, stops: &[Stop]) -> Vec<InkStop> {
        let inked = |stop: &Stop| InkStop { offset: stop.offset, inks: self.inks(stop.colour), opacity: stop.opacity };
        let mut made: Vec<InkStop> = stops.first().map(inked).into_iter().collect();
        for pair in stops.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            // Between given inks, the designer means the inks to be blended.
            let is_straight = from.colour == to.colour || self.is_given(from.colour) || self.is_given(to.colour);
            if !is_straight && to.offset > from.offset {
                for step in 1..GRADIENT_STEPS {
                    let share = f32::from(step) / f32::from(GRADIENT_STEPS);
                    made.push(inked(&Stop {
                        offset: from.offset + (to.offset - from.offset) * share,
                        colour: Colour(between(from.colour.0, to.colour.0, share)),
                        opacity: from.opacity + (to.opacity - from.opacity) * share,
                    }));
                }
            }
            made.push(inked(&to));
        }
        made
    }

    /// A picture's pixels as inks. CMYK keeps its numbers whatever its profile, and grey is black ink alone.
    pub fn pixels(&self, pixels: Vec<u8>, model: Model, profile: Option<&Arc<IccProfile>>) -> Result<Vec<u8>> {
        let mut inks = match model {
            Model::Cmyk => pixels,
            Model::Grey => {
                let levels: Vec<u8> = (0..=u8::MAX).collect();
                let looks = in_srgb(&levels, Model::Grey, profile)?;
                let blacks: Vec<Inks> = looks.as_chunks().0.iter().map(|look| self.black(Colour(*look))).collect();
                pixels.iter().flat_map(|grey| blacks[usize::from(*grey)].0).collect()
            }
            Model::Rgb => {
                let mut inks =
                    self.conversion(profile).and_then(|to_inks| to_inks.apply(&pixels)).ok_or_else(unusable_profile)?;
                // A trace of ink would show as a box round a picture on bare paper.
                for (inks, colour) in inks.as_chunks_mut::<4>().0.iter_mut().zip(pixels.as_chunks::<3>().0) {
                    if *colour == Colour::WHITE.0 {
                        *inks = [0; 4];
                    }
                }
                inks
            }
        };
        limit(&mut inks, self.most());
        Ok(inks)
    }

    fn conversion(&self, source: Option<&Arc<IccProfile>>) -> Option<Conversion> {
        let Some(source) = source else { return Some(self.profile.from_srgb.clone()) };
        let parsed = |profile: &IccProfile| ColorProfile::new_from_slice(&profile.bytes).ok();
        TO_PRESS.get(&(Some(source.id), self.profile.icc.id), || {
            Conversion::new(&parsed(source)?, &parsed(&self.profile.icc)?)
        })
    }
}

/// Holds each pixel's total to `most`.
pub fn limit(inks: &mut [u8], most: u32) {
    for pixel in inks.as_chunks_mut().0 {
        *pixel = Inks(*pixel).limited(most).0;
    }
}

pub fn is_within(inks: &[u8], most: u32) -> bool {
    inks.as_chunks().0.iter().all(|pixel| Inks(*pixel).total() <= most)
}
