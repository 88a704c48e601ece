//! What a drawing lays over one area of the card, in a form that can be asked about any point there.

use std::sync::Arc;

use tiny_skia_path::Point;

use super::region::{Region, Share, overlaps};
use super::tone::{self, Picture, SHEER, Tone, moved};
use crate::frame::{
    Bounds, Colour, Effect, Gradient, Id, Image, Ink, Item, Paint, Path, Style, Transform, magnification,
};
use crate::memo::Memo;

pub const UNIT_SQUARE: Bounds = Bounds { left: 0.0, top: 0.0, right: 1.0, bottom: 1.0 };
/// The share of light that a mask may take away without dimming anything.
const FULL: f32 = 0.9;

pub enum Coat {
    /// `bounds` are those of the whole shape, by which it can be found again.
    Area {
        region: Region,
        fill: Fill,
        bounds: Bounds,
    },
    Faded(f32, Vec<Coat>),
    Cut(Cut, Vec<Coat>),
    Shared(Arc<[Coat]>),
}

pub enum Fill {
    Even(Tone),
    /// Each of these has the transform from the card to its own units.
    Gradient(Arc<Gradient>, Transform),
    Picture(Arc<Picture>, Transform),
    Tiles {
        coats: Vec<Coat>,
        tile: Bounds,
        to_tile: Transform,
    },
}

/// A clip or a mask.
pub enum Cut {
    Clip(Region),
    Mask { coat: Box<Coat>, by_luminance: bool },
}

/// What has been worked out for the cards of a deck, which mostly share their art and the places of their texts.
#[derive(Default)]
pub struct Coats {
    known: Memo<Key, Arc<[Coat]>>,
    pictures: Arc<Memo<Id, Arc<Picture>>>,
}

impl Coats {
    /// A cache that shares only the pictures with this one.
    pub fn for_one_question(&self) -> Self {
        Self { known: Memo::default(), pictures: self.pictures.clone() }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    art: Id,
    /// The bits of its transform and of the area.
    place: [u32; 10],
    is_mask: bool,
}

/// Turns items into coats.
#[derive(Clone, Copy)]
pub struct Coater<'a> {
    pub cache: &'a Coats,
    pub area: Bounds,
    /// In a mask, sheer paint and the colours of pictures count too.
    pub is_mask: bool,
    /// The size in points from which letters count as shapes, as when a star from a font serves as a badge.
    pub large_letters: f32,
}

impl Coater<'_> {
    pub fn add_all(&self, items: &[Item], to_card: Transform, coats: &mut Vec<Coat>) {
        for item in items {
            self.add(item, to_card, coats);
        }
    }

    fn reaches(&self, bounds: Bounds, to_card: Transform) -> bool {
        overlaps(bounds.transformed(to_card), self.area)
    }

    fn add(&self, item: &Item, to_card: Transform, coats: &mut Vec<Coat>) {
        match item {
            Item::Text(run) => {
                if run.size * magnification(to_card) >= self.large_letters
                    && self.reaches(item.bounds(), to_card)
                    && let Some(outline) = run.outline()
                {
                    self.add_shape(&outline, false, &run.style, to_card, coats);
                }
            }
            Item::Shape(shape) if self.reaches(item.bounds(), to_card) => {
                self.add_shape(&shape.path, shape.even_odd, &shape.style, to_card, coats)
            }
            Item::Image(image) if self.reaches(UNIT_SQUARE, to_card) => {
                coats.extend(self.shared(image.id, to_card, |coats| self.add_image(image, to_card, coats)))
            }
            Item::Art(art) if self.reaches(art.bounds, to_card) => {
                // What is kept must not depend on the text that first asked for it.
                let large_letters = if self.is_mask { 0.0 } else { super::LARGE_LETTERS };
                let coater = Self { large_letters, ..*self };
                coats.extend(self.shared(art.id, to_card, |coats| coater.add_all(&art.frame.items, to_card, coats)))
            }
            Item::Group(effect, inner) => self.add_group(effect, &inner.items, to_card, coats),
            Item::Shape(_) | Item::Image(_) | Item::Art(_) => {}
        }
    }

    fn shared(&self, art: Id, t: Transform, add: impl FnOnce(&mut Vec<Coat>)) -> Option<Coat> {
        let Bounds { left, top, right, bottom } = self.area;
        let place = [t.sx, t.ky, t.kx, t.sy, t.tx, t.ty, left, top, right, bottom].map(f32::to_bits);
        let coats = self.cache.known.get(&Key { art, place, is_mask: self.is_mask }, || {
            let mut coats = Vec::new();
            add(&mut coats);
            coats.into()
        });
        if coats.is_empty() { None } else { Some(Coat::Shared(coats)) }
    }

    fn add_group(&self, effect: &Effect, items: &[Item], to_card: Transform, coats: &mut Vec<Coat>) {
        match effect {
            Effect::Transform(own) => return self.add_all(items, to_card.pre_concat(*own), coats),
            // A blend mode lets what is below show through, however opaque the paint.
            Effect::Layer { opacity, blend } if !self.is_mask && (*opacity < SHEER || *blend != "normal") => return,
            Effect::Clip(clip) if !self.reaches(clip.path.bounds().into(), to_card) => return,
            _ => {}
        }
        let mut inner = Vec::new();
        self.add_all(items, to_card, &mut inner);
        if inner.is_empty() {
            return;
        }
        match (effect, self.cut(effect, to_card)) {
            (Effect::Layer { opacity, .. }, _) => coats.push(Coat::Faded(*opacity, inner)),
            (_, Some(cut)) => coats.push(Coat::Cut(cut, inner)),
            (_, None) => coats.append(&mut inner),
        }
    }

    /// The effect as a cut, if it is a clip or a mask that takes anything from the area.
    pub fn cut(&self, effect: &Effect, to_card: Transform) -> Option<Cut> {
        let cut = match effect {
            Effect::Clip(clip) => Cut::Clip(Region::new(&clip.path, clip.even_odd, to_card, self.area)),
            Effect::Mask { art, by_luminance } => {
                let mut coats = Vec::new();
                Self { is_mask: true, ..*self }.add(&Item::Art(art.clone()), to_card, &mut coats);
                Cut::Mask { coat: Box::new(Coat::Shared(coats.into())), by_luminance: *by_luminance }
            }
            Effect::Transform(_) | Effect::Layer { .. } => return None,
        };
        if cut.spares(self.area) { None } else { Some(cut) }
    }

    fn add_shape(&self, path: &Path, even_odd: bool, style: &Style, to_card: Transform, coats: &mut Vec<Coat>) {
        if let Some(ink) = &style.fill {
            coats.extend(self.inked(path, even_odd, ink, to_card));
        }
        // Words can be read between dashes.
        if let Some(stroke) = &style.stroke
            && stroke.dashes.is_empty()
            && let Some(outline) = stroke.outline(path, magnification(to_card))
        {
            coats.extend(self.inked(&outline, false, &stroke.ink, to_card));
        }
    }

    fn inked(&self, path: &Path, even_odd: bool, ink: &Ink, to_card: Transform) -> Option<Coat> {
        if !self.is_mask && greatest_opacity(ink) < SHEER {
            return None;
        }
        let region = Region::new(path, even_odd, to_card, self.area);
        if region.share_of(self.area) == Share::Nothing {
            return None;
        }
        let fill = match &ink.paint {
            Paint::Solid(colour) | Paint::Black(colour) => Fill::Even(Tone::of(*colour, 1.0)),
            Paint::Gradient(gradient) => {
                Fill::Gradient(gradient.clone(), to_card.pre_concat(gradient.transform).invert()?)
            }
            Paint::Pattern(pattern) => {
                let tile = Bounds::new(0.0, 0.0, pattern.width, pattern.height);
                let mut coats = Vec::new();
                Self { area: tile, ..*self }.add(&Item::Art(pattern.art.clone()), Transform::identity(), &mut coats);
                Fill::Tiles { coats, tile, to_tile: to_card.pre_concat(pattern.transform).invert()? }
            }
        };
        let coat = Coat::Area { region, fill, bounds: Bounds::from(path.bounds()).transformed(to_card) };
        Some(if ink.opacity < 1.0 { Coat::Faded(ink.opacity, vec![coat]) } else { coat })
    }

    fn add_image(&self, image: &Arc<Image>, to_card: Transform, coats: &mut Vec<Coat>) {
        let Some(square) = UNIT_SQUARE.path() else { return };
        let Some(to_picture) = to_card.invert() else { return };
        let region = Region::new(&square, false, to_card, self.area);
        if !self.is_mask && region.share_of(self.area) == Share::Nothing {
            return;
        }
        let fill = if self.is_mask || image.has_alpha {
            Fill::Picture(self.cache.pictures.get(&image.id, || Picture::new(image)), to_picture)
        } else {
            Fill::Even(Tone::of(Colour::WHITE, 1.0))
        };
        coats.push(Coat::Area { region, fill, bounds: UNIT_SQUARE.transformed(to_card) });
    }
}

pub fn greatest_opacity(ink: &Ink) -> f32 {
    match &ink.paint {
        Paint::Gradient(gradient) => ink.opacity * gradient.stops.iter().map(|stop| stop.opacity).fold(0.0, f32::max),
        Paint::Solid(_) | Paint::Black(_) | Paint::Pattern(_) => ink.opacity,
    }
}

/// The tone of coats that are each laid over those before.
pub fn tone_at(coats: &[Coat], point: Point) -> Tone {
    let mut tone = Tone::default();
    for coat in coats {
        tone = coat.tone(point).over(tone);
    }
    tone
}

/// The bounds of the topmost shape that is more than sheer at `point`.
pub fn top_shape(coats: &[Coat], point: Point) -> Option<Bounds> {
    match coats.iter().rfind(|coat| coat.tone(point).opacity >= SHEER)? {
        Coat::Area { bounds, .. } => Some(*bounds),
        Coat::Faded(_, inner) | Coat::Cut(_, inner) => top_shape(inner, point),
        Coat::Shared(inner) => top_shape(inner, point),
    }
}

impl Coat {
    fn tone(&self, point: Point) -> Tone {
        match self {
            Self::Area { region, fill, .. } if region.contains(point) => fill.tone(point),
            Self::Area { .. } => Tone::default(),
            Self::Faded(opacity, inner) => tone_at(inner, point).faded(*opacity),
            Self::Cut(cut, inner) => tone_at(inner, point).faded(cut.lets_through(point)),
            Self::Shared(inner) => tone_at(inner, point),
        }
    }

    /// Whether it may lay anything within `within`.
    pub fn touches(&self, within: Bounds) -> bool {
        match self {
            Self::Area { bounds, .. } if !overlaps(*bounds, within) => false,
            Self::Area { fill: Fill::Picture(picture, to_picture), .. } => {
                picture.is_dense_within(within.transformed(*to_picture))
            }
            Self::Area { region, .. } => region.share_of(within) != Share::Nothing,
            Self::Cut(Cut::Clip(region), _) if region.share_of(within) == Share::Nothing => false,
            Self::Faded(_, inner) | Self::Cut(_, inner) => inner.iter().any(|coat| coat.touches(within)),
            Self::Shared(inner) => inner.iter().any(|coat| coat.touches(within)),
        }
    }

    /// Whether, as a mask, it is sure to let all of `within` show.
    fn is_open_over(&self, within: Bounds, by_luminance: bool) -> bool {
        let top_is_open = |coats: &[Self]| {
            coats.iter().rfind(|coat| coat.touches(within)).is_some_and(|coat| coat.is_open_over(within, by_luminance))
        };
        match self {
            Self::Area { region, fill: Fill::Even(tone), .. } => {
                (!by_luminance || tone.light >= FULL) && region.share_of(within) == Share::All
            }
            Self::Area { .. } | Self::Faded(..) => false,
            Self::Cut(cut, inner) => cut.spares(within) && top_is_open(inner),
            Self::Shared(inner) => top_is_open(inner),
        }
    }
}

impl Fill {
    fn tone(&self, point: Point) -> Tone {
        match self {
            Self::Even(tone) => *tone,
            Self::Gradient(gradient, to_gradient) => tone::in_gradient(gradient, moved(point, *to_gradient)),
            Self::Picture(picture, to_picture) => picture.tone(moved(point, *to_picture)),
            Self::Tiles { coats, tile, to_tile } => {
                let Point { x, y } = moved(point, *to_tile);
                tone_at(coats, Point::from_xy(x.rem_euclid(tile.width()), y.rem_euclid(tile.height())))
            }
        }
    }
}

impl Cut {
    /// The share of what is at `point` that shows.
    pub fn lets_through(&self, point: Point) -> f32 {
        match self {
            Self::Clip(region) => f32::from(region.contains(point)),
            Self::Mask { coat, by_luminance: true } => coat.tone(point).light,
            Self::Mask { coat, by_luminance: false } => coat.tone(point).opacity,
        }
    }

    /// Whether it is sure to take nothing from `within`.
    pub fn spares(&self, within: Bounds) -> bool {
        match self {
            Self::Clip(region) => region.share_of(within) == Share::All,
            Self::Mask { coat, by_luminance } => coat.is_open_over(within, *by_luminance),
        }
    }
}
