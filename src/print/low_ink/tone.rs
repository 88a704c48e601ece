//! How dark inks are. Darkness runs from 0 for paper to 1 for black.

use crate::frame::{Colour, Ink, Paint};

#[derive(Clone, Copy, PartialEq)]
pub struct Tone {
    pub darkness: f32,
    pub opacity: f32,
}

impl Tone {
    /// A gradient has the average darkness of its stops, and the least of their opacity.
    pub fn of(ink: &Ink) -> Self {
        match &ink.paint {
            Paint::Solid(colour) | Paint::Black(colour) => Self { darkness: darkness(*colour), opacity: ink.opacity },
            Paint::Gradient(gradient) => {
                let stops = &gradient.stops;
                Self {
                    darkness: stops.iter().map(|stop| darkness(stop.colour) / stops.len() as f32).sum(),
                    opacity: stops.iter().map(|stop| stop.opacity).fold(1.0, f32::min) * ink.opacity,
                }
            }
            // A pattern is texture, so it counts as nothing.
            Paint::Pattern(_) => Self { darkness: 0.0, opacity: 0.0 },
        }
    }
}

/// By the usual weights for luma.
pub fn darkness(Colour([red, green, blue]): Colour) -> f32 {
    1.0 - (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)) / 255.0
}

pub fn grey(darkness: f32) -> Colour {
    Colour([grey_level(darkness); 3])
}

pub fn grey_level(darkness: f32) -> u8 {
    (255.0 * (1.0 - darkness)).round() as u8
}
