//! The colours that a stream is written in.

use crate::colour::{Model, Separation};
use crate::frame::{Colour, Stop};

#[derive(Clone, Copy)]
pub enum Space<'a> {
    Rgb,
    Inks(&'a Separation),
    /// That of the masks in a PDF for a press, which may have no RGB.
    Grey,
}

/// The levels of a colour. Any past those of its model are 0.
pub type Levels = [u8; 4];

/// A stop of a gradient.
#[derive(Clone, Copy)]
pub struct LevelStop {
    pub offset: f32,
    pub levels: Levels,
}

impl Space<'_> {
    pub fn model(self) -> Model {
        match self {
            Self::Rgb => Model::Rgb,
            Self::Inks(_) => Model::Cmyk,
            Self::Grey => Model::Grey,
        }
    }

    /// The space of a mask that is used in this one.
    pub fn of_masks(self) -> Self {
        if let Self::Inks(_) = self { Self::Grey } else { self }
    }

    pub fn levels(self, colour: Colour) -> Levels {
        let Colour([red, green, blue]) = colour;
        match self {
            Self::Rgb => [red, green, blue, 0],
            Self::Inks(separation) => separation.inks(colour).0,
            Self::Grey => [colour.luminance(), 0, 0, 0],
        }
    }

    /// As [`Self::levels`], for a colour that a press is to print in black ink alone.
    pub fn black_levels(self, colour: Colour) -> Levels {
        if let Self::Inks(separation) = self { separation.black(colour).0 } else { self.levels(colour) }
    }

    pub fn stops(self, stops: &[Stop]) -> Vec<LevelStop> {
        if let Self::Inks(separation) = self {
            return separation
                .gradient(stops)
                .iter()
                .map(|stop| LevelStop { offset: stop.offset, levels: stop.inks.0 })
                .collect();
        }
        stops.iter().map(|stop| LevelStop { offset: stop.offset, levels: self.levels(stop.colour) }).collect()
    }

    /// The operator that sets the colour of fills, or of strokes.
    pub fn operator(self, strokes: bool) -> &'static str {
        let [fill, stroke] = match self {
            Self::Rgb => ["rg", "RG"],
            Self::Inks(_) => ["k", "K"],
            Self::Grey => ["g", "G"],
        };
        if strokes { stroke } else { fill }
    }
}

pub fn shares(levels: Levels) -> [f32; 4] {
    levels.map(|level| f32::from(level) / 255.0)
}
