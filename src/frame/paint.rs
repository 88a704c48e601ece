//! How shapes and glyphs are coloured.

use std::sync::Arc;

use tiny_skia_path::{LineCap, LineJoin};

use super::{Art, Bounds, Path, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// The grey that is as light, by the weights that SVG's masks use.
    pub fn luminance(self) -> u8 {
        let [red, green, blue] = self.0.map(f32::from);
        (0.2126 * red + 0.7152 * green + 0.0722 * blue).round() as u8
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

#[derive(Clone, Default)]
pub struct Style {
    pub fill: Option<Ink>,
    pub stroke: Option<Stroke>,
    /// Whether the stroke goes under the fill.
    pub stroke_first: bool,
}

#[derive(Clone)]
pub struct Ink {
    pub paint: Paint,
    pub opacity: f32,
}

#[derive(Clone)]
pub enum Paint {
    Solid(Colour),
    /// A black or a grey that a press prints in black ink alone. Everywhere else it is solid.
    Black(Colour),
    Gradient(Arc<Gradient>),
    Pattern(Arc<Pattern>),
}

/// Past its ends, a gradient keeps the colour of its first or last stop.
#[derive(Clone)]
pub struct Gradient {
    pub shape: GradientShape,
    pub transform: Transform,
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy)]
pub enum GradientShape {
    /// From one point to another: x, y, x, y.
    Linear([f32; 4]),
    /// From one circle to another: x, y, radius, x, y, radius.
    Radial([f32; 6]),
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub offset: f32,
    pub colour: Colour,
    pub opacity: f32,
}

/// Tiles of `art`, the first with its corner at the origin.
#[derive(Clone)]
pub struct Pattern {
    pub art: Arc<Art>,
    pub width: f32,
    pub height: f32,
    pub transform: Transform,
}

#[derive(Clone)]
pub struct Stroke {
    pub ink: Ink,
    pub width: f32,
    pub cap: Cap,
    pub join: Join,
    pub miter_limit: f32,
    /// Empty for a solid line.
    pub dashes: Vec<f32>,
    pub dash_offset: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cap {
    Butt,
    Round,
    Square,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Join {
    Miter,
    Round,
    Bevel,
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        Self { paint: Paint::Solid(colour), opacity: 1.0 }
    }
}

impl Paint {
    /// Its colour, if it has just one.
    pub fn solid(&self) -> Option<Colour> {
        match self {
            Self::Solid(colour) | Self::Black(colour) => Some(*colour),
            Self::Gradient(_) | Self::Pattern(_) => None,
        }
    }
}

impl Ink {
    pub fn is_opaque(&self) -> bool {
        let covers = match &self.paint {
            Paint::Solid(_) | Paint::Black(_) => true,
            Paint::Gradient(gradient) => gradient.stops.iter().all(|stop| stop.opacity == 1.0),
            Paint::Pattern(_) => false,
        };
        covers && self.opacity == 1.0
    }
}

impl Stroke {
    pub fn new(ink: impl Into<Ink>, width: f32) -> Self {
        Self {
            ink: ink.into(),
            width,
            cap: Cap::Butt,
            join: Join::Miter,
            miter_limit: 4.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }

    /// The shape that it paints along `path`, as if it had no dashes. `scale` is how much that will be enlarged.
    pub fn outline(&self, path: &Path, scale: f32) -> Option<Path> {
        let line_cap = match self.cap {
            Cap::Butt => LineCap::Butt,
            Cap::Round => LineCap::Round,
            Cap::Square => LineCap::Square,
        };
        let line_join = match self.join {
            Join::Miter => LineJoin::Miter,
            Join::Round => LineJoin::Round,
            Join::Bevel => LineJoin::Bevel,
        };
        let pen = tiny_skia_path::Stroke {
            width: self.width,
            miter_limit: self.miter_limit,
            line_cap,
            line_join,
            dash: None,
        };
        path.stroke(&pen, scale)
    }
}

impl Style {
    pub fn filled(colour: Colour) -> Self {
        Self { fill: Some(colour.into()), ..Self::default() }
    }

    pub fn stroked(stroke: Stroke) -> Self {
        Self { stroke: Some(stroke), ..Self::default() }
    }

    pub fn inks(&self) -> impl Iterator<Item = &Ink> {
        self.fill.iter().chain(self.stroke.iter().map(|stroke| &stroke.ink))
    }

    /// The same style with each ink changed.
    pub fn with_inks(&self, mut change: impl FnMut(&mut Ink)) -> Self {
        let mut style = self.clone();
        if let Some(fill) = &mut style.fill {
            change(fill);
        }
        if let Some(stroke) = &mut style.stroke {
            change(&mut stroke.ink);
        }
        style
    }

    pub fn faded(&self, opacity: f32) -> Self {
        self.with_inks(|ink| ink.opacity *= opacity)
    }

    /// The style with gradients that were laid out over `from` laid out over `to`.
    pub fn refitted(&self, from: Bounds, to: Bounds) -> Self {
        let Some(change) = from.unit().invert().map(|undo| to.unit().pre_concat(undo)) else { return self.clone() };
        self.with_inks(|ink| {
            if let Paint::Gradient(gradient) = &mut ink.paint {
                Arc::make_mut(gradient).transform = change.pre_concat(gradient.transform);
            }
        })
    }

    /// The fill's colour, or the first of its gradient.
    pub fn colour(&self) -> Colour {
        match self.inks().next().map(|ink| &ink.paint) {
            Some(Paint::Solid(colour) | Paint::Black(colour)) => *colour,
            Some(Paint::Gradient(gradient)) => gradient.stops.first().map_or(Colour::BLACK, |stop| stop.colour),
            _ => Colour::BLACK,
        }
    }

    /// How far the stroke may reach past the outline.
    pub fn reach(&self) -> f32 {
        let corner = |stroke: &Stroke| if stroke.join == Join::Miter { stroke.miter_limit.max(1.5) } else { 1.5 };
        self.stroke.as_ref().map_or(0.0, |stroke| stroke.width / 2.0 * corner(stroke))
    }
}
