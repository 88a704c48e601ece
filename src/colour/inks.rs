//! Amounts of cyan, magenta, yellow and black, and how a template writes them.

use std::ops::Range;

use super::{Model, in_srgb};
use crate::frame::Colour;

const DEVICE: &str = "device-cmyk(";
const INKSCAPE: &str = "icc-color(";
/// The longest that `#rrggbb icc-color(…)` is taken to be, so that a file with no closing bracket is not searched twice.
const LONGEST: usize = 200;

/// Each is out of 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inks(pub [u8; 4]);

impl Inks {
    pub fn black(level: u8) -> Self {
        Self([0, 0, 0, level])
    }

    pub fn total(self) -> u32 {
        let [cyan, magenta, yellow, black] = self.0;
        u32::from(cyan) + u32::from(magenta) + u32::from(yellow) + u32::from(black)
    }

    /// The nearest colour whose total is at most `most`. Black takes the place of the grey that the other three make
    /// together, and if that is not enough they are thinned alike.
    pub fn limited(self, most: u32) -> Self {
        if self.total() <= most {
            return self;
        }
        let [cyan, magenta, yellow, black] = self.0.map(f32::from);
        // Black adds the less darkness, the more there is already.
        let gain = 1.0 - black / 255.0;
        let grey = ((self.total() - most) as f32 / (3.0 - gain)).min(cyan).min(magenta).min(yellow);
        let black = (black + grey * gain).floor();
        let colours = [cyan, magenta, yellow].map(|ink| ink - grey);
        let share = ((most as f32 - black) / colours.iter().sum::<f32>().max(1.0)).min(1.0);
        let [cyan, magenta, yellow] = colours.map(|ink| (ink * share) as u8);
        Self([cyan, magenta, yellow, black as u8])
    }

    /// Four shares, each from 0 to 1 or a percentage.
    fn read(shares: &str) -> Option<Self> {
        let level = |word: &str| {
            let share = match word.strip_suffix('%') {
                Some(percent) => percent.parse::<f32>().ok()? / 100.0,
                None => word.parse().ok()?,
            };
            (0.0..=1.0).contains(&share).then(|| (share * 255.0).round() as u8)
        };
        let words = shares.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        Some(Self(words.map(level).collect::<Option<Vec<u8>>>()?.try_into().ok()?))
    }

    /// How the inks look on coated paper. It is never plain black or white, which a deck has other uses for.
    fn appearance(self) -> Option<Colour> {
        let [red, green, blue]: [u8; 3] = in_srgb(&self.0, Model::Cmyk, None).ok()?.try_into().ok()?;
        Some(match Colour([red, green, blue]) {
            _ if self.total() == 0 => Colour::WHITE,
            Colour::BLACK => Colour([0, 0, 1]),
            Colour::WHITE => Colour([255, 255, 254]),
            colour => colour,
        })
    }
}

impl std::fmt::Display for Inks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [cyan, magenta, yellow, black] = self.0.map(|level| (f32::from(level) / 2.55).round());
        write!(f, "C{cyan} M{magenta} Y{yellow} K{black}")
    }
}

/// The colour that stands for `device-cmyk(…)` everywhere but on a press.
pub fn device_cmyk(value: &str) -> Option<Colour> {
    Inks::read(value.trim().strip_prefix(DEVICE)?.strip_suffix(')')?)?.appearance()
}

/// A colour for which a deck has given the inks.
pub struct Given {
    pub colour: Colour,
    pub inks: Inks,
}

/// Where `text` has a `device-cmyk(` that does not go on with four plain numbers, as when an expression gives one.
pub fn unreadable_in(text: &str) -> Option<Range<usize>> {
    let is_unreadable = |at: &usize| arguments(text, at + DEVICE.len()).and_then(Inks::read).is_none();
    let at = text.match_indices(DEVICE).map(|(at, _)| at).find(is_unreadable)?;
    Some(at..at + DEVICE.len())
}

/// What stands from `start` to the next bracket.
fn arguments(text: &str, start: usize) -> Option<&str> {
    let rest = &text[start..text.floor_char_boundary(start + LONGEST)];
    rest.split_once(')').map(|(arguments, _)| arguments)
}

/// Each `device-cmyk(…)` in `text`, and each `#rrggbb icc-color(profile, …)`, which is how Inkscape saves CMYK.
pub fn given_in(text: &str) -> Vec<Given> {
    let device = |(at, _): (usize, _)| {
        let inks = Inks::read(arguments(text, at + DEVICE.len())?)?;
        Some(Given { colour: inks.appearance()?, inks })
    };
    let inkscape = |(at, _): (usize, _)| {
        let before = text[text.ceil_char_boundary(at.saturating_sub(LONGEST))..at].trim_end();
        let svgtypes::Color { red, green, blue, .. } = before[before.rfind('#')?..].parse().ok()?;
        let (_profile, shares) = arguments(text, at + INKSCAPE.len())?.split_once(',')?;
        Some(Given { colour: Colour([red, green, blue]), inks: Inks::read(shares)? })
    };
    text.match_indices(DEVICE).filter_map(device).chain(text.match_indices(INKSCAPE).filter_map(inkscape)).collect()
}

#[cfg(test)]
mod tests {
    use super::Inks;

    #[test]
    fn no_colour_is_left_over_a_limit_and_none_under_it_is_changed() {
        let mut dice = fastrand::Rng::with_seed(4);
        for _ in 0..20_000 {
            let inks = Inks(std::array::from_fn(|_| if dice.bool() { dice.u8(..) } else { 255 * dice.u8(..2) }));
            let most = dice.u32(255..=1020);
            let limited = inks.limited(most);
            if inks.total() <= most {
                assert_eq!(limited, inks);
            } else {
                assert!((most - 5..=most).contains(&limited.total()), "{inks:?} under {most} is {limited:?}");
                assert!(limited.0[3] >= inks.0[3]);
            }
        }
    }
}
