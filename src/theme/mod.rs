//! A colour and a title font taken from a deck's own art, for the things that go with its cards.

mod look;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::frame::{
    Art, Bounds, Clip, Colour, Effect, Frame, GlyphRun, Item, Path, Role, Shape, Stroke, Style, Transform,
    magnification,
};
use crate::guides;
use crate::svg;
use crate::text::{self, Align, FontSpec, Fonts, Paragraph, TextBox};
pub use look::DeckLook;

// Font weights.
pub const REGULAR: u16 = 400;
pub const BOLD: u16 = 700;

/// For a deck whose art has no colour to take.
const PLAIN: Colour = Colour([0x26, 0x32, 0x48]);
/// The lightest that the colour may be and still give white text a contrast of 5 to 1.
const MOST_LUMINANCE: f32 = 0.16;

/// The pixels along each side of the small picture that colours are counted in.
const THUMBNAIL_PIXELS: u32 = 48;
/// A pixel counts if its alpha is over this.
const OPAQUE: u8 = 200;
/// A pixel is too pale to count if no channel is under this.
const PALE: u8 = 150;
/// What a grey pixel counts for. A coloured one counts for its chroma more.
const GREY_WEIGHT: u32 = 8;
/// Sorts each channel into six levels, so that like colours count together.
const BIN_WIDTH: u8 = 43;

const TITLE_LINE_HEIGHT: f32 = 1.1;
/// In points.
const LEAST_TITLE_SIZE: f32 = 4.0;
/// Text with fewer letters is a number or a symbol, whose font would not suit a title.
const LEAST_TITLE_LETTERS: usize = 3;

// From one card of a fan to the next: how far it moves across and down, in card widths, and turns, in degrees.
const FAN_SPREAD: f32 = 0.42;
const FAN_DROOP: f32 = 0.07;
const FAN_TURN: f32 = 11.0;
// The white border and the grey line around a card in a fan, in card widths.
const BORDER_WIDTH: f32 = 0.02;
const EDGE_WIDTH: f32 = 0.004;
const EDGE: Colour = Colour([0x55; 3]);

/// One side of a card.
#[derive(Clone)]
pub struct Sample {
    pub art: Arc<Art>,
    pub trim: Bounds,
    /// What it is cut to.
    pub outline: Option<Path>,
}

#[derive(Clone)]
pub struct Theme {
    /// Dark enough to carry white text.
    pub colour: Colour,
    pub title_font: FontSpec,
    /// A few different cards to show.
    pub fronts: Vec<Sample>,
}

impl Theme {
    pub fn of(back: Option<&Sample>, fronts: Vec<Sample>) -> Self {
        let samples = || back.into_iter().chain(&fronts);
        let title_font = samples().find_map(Sample::title_font).unwrap_or_else(|| FontSpec::new("serif", BOLD, false));
        let colour = samples().find_map(Sample::main_colour).map_or(PLAIN, darkened);
        Self { colour, title_font, fronts }
    }

    /// This theme in the colour and the lettering of `cover`, as far as that has any.
    pub fn matching(self, cover: &Sample) -> Self {
        Self {
            colour: cover.main_colour().map_or(self.colour, darkened),
            title_font: cover.title_font().unwrap_or(self.title_font),
            ..self
        }
    }

    /// The colour thinned with white; `strength` is from 0 to 1.
    pub fn tint(&self, strength: f32) -> Colour {
        Colour(self.colour.0.map(|channel| (255.0 - (255.0 - f32::from(channel)) * strength).round() as u8))
    }

    /// White words in the title font, in the middle of `bounds` from top to bottom, and at most `size`.
    pub fn title(&self, fonts: &Fonts, words: &str, size: f32, bounds: Bounds, align: Align) -> text::Set {
        let style = text::Style {
            line_height: TITLE_LINE_HEIGHT,
            ..text::Style::new(self.title_font.clone(), size, Colour::WHITE)
        };
        let room = TextBox { bounds, valign: Align::Middle, min_size: LEAST_TITLE_SIZE };
        text::set_in_box(fonts, &[Paragraph::plain(words, &style, align)], &room)
    }

    /// The sample cards, spread as in a hand, as large as they fit in `bounds`.
    pub fn fan(&self, bounds: Bounds) -> Frame {
        let mut hand = Frame::default();
        let mut reach = Bounds::EMPTY;
        let width = self.fronts.first().map_or(0.0, |card| card.trim.width());
        for (index, card) in self.fronts.iter().enumerate() {
            // How many places right of the middle this card is.
            let step = index as f32 - (self.fronts.len() - 1) as f32 / 2.0;
            let place = Transform::from_translate(step * width * FAN_SPREAD, step * step * width * FAN_DROOP)
                .pre_rotate(step * FAN_TURN)
                .pre_translate(-card.trim.width() / 2.0, -card.trim.height() / 2.0);
            reach = reach.union(card.trim.transformed(place));
            hand.append(card.cut_out().transformed(place));
        }
        hand.transformed(fitted(reach, bounds, f32::min))
    }
}

/// Centres `from` on `to`. With `f32::min` as `choose` it fits inside, and with `f32::max` it covers.
pub fn fitted(from: Bounds, to: Bounds, choose: fn(f32, f32) -> f32) -> Transform {
    let scale = choose(to.width() / from.width(), to.height() / from.height());
    Transform::from_translate(f32::midpoint(to.left, to.right), f32::midpoint(to.top, to.bottom))
        .pre_scale(scale, scale)
        .pre_translate(-f32::midpoint(from.left, from.right), -f32::midpoint(from.top, from.bottom))
}

/// A rectangle of one colour.
pub fn filled(bounds: Bounds, colour: Colour) -> Frame {
    guides::drawn(bounds.path(), Style::filled(colour))
}

impl Sample {
    /// The largest word or words on it.
    pub fn title(&self) -> Option<Arc<GlyphRun>> {
        let mut largest = LargestText::default();
        largest.search(&self.art.frame, 1.0);
        largest.run
    }

    fn title_font(&self) -> Option<FontSpec> {
        let font = &self.title()?.font;
        let weight = font.variable_weight.map_or(REGULAR, |weight| weight as u16);
        Some(FontSpec::new(&font.postscript_name, weight, false))
    }

    /// The colour that covers most of it, with strong colours counting for more, and pale ones for nothing.
    fn main_colour(&self) -> Option<Colour> {
        let pixels = svg::rasterise(&self.art.frame, self.trim, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS).ok()?;
        let mut bins: BTreeMap<[u8; 3], ColourBin> = BTreeMap::new();
        for &[red, green, blue, alpha] in pixels.as_chunks::<4>().0 {
            let weakest = red.min(green).min(blue);
            let strongest = red.max(green).max(blue);
            if alpha > OPAQUE && weakest < PALE {
                let rgb = [red, green, blue];
                let bin = bins.entry(rgb.map(|channel| channel / BIN_WIDTH)).or_default();
                bin.add(rgb, u32::from(strongest - weakest) + GREY_WEIGHT);
            }
        }
        let fullest = bins.into_values().max_by_key(|bin| bin.weight)?;
        Some(fullest.average())
    }

    /// The box round all of [`Self::cut_out`].
    pub fn cut_out_bounds(&self) -> Bounds {
        let cut = self.outline.as_ref().map_or(self.trim, |path| path.bounds().into());
        cut.grown(self.trim.width() * BORDER_WIDTH / 2.0)
    }

    /// The card as it looks once cut, with a white border to set it off.
    pub fn cut_out(&self) -> Frame {
        let Some(path) = self.outline.clone() else { return Frame::default() };
        let border = Stroke::new(Colour::WHITE, self.trim.width() * BORDER_WIDTH);
        let paper = Style { stroke: Some(border), ..Style::filled(Colour::WHITE) };
        let clip = Effect::Clip(Arc::new(Clip { path: path.clone(), even_odd: false }));
        let edge = Stroke::new(EDGE, self.trim.width() * EDGE_WIDTH);

        let mut frame = Frame::from(Shape::new(path.clone(), paper));
        frame.append(Frame::from(self.art.clone()).under(clip));
        frame.push(Shape::new(path, Style::stroked(edge)));
        Frame::from(Art::with_role(frame, Role::Miniature))
    }
}

/// The largest words found so far.
#[derive(Default)]
struct LargestText {
    /// As printed.
    size: f32,
    run: Option<Arc<GlyphRun>>,
}

impl LargestText {
    /// `scale` is how much the groups around `frame` enlarge it.
    fn search(&mut self, frame: &Frame, scale: f32) {
        for item in &frame.items {
            match item {
                Item::Text(run) if run.size * scale > self.size && is_wording(&run.text) => {
                    self.size = run.size * scale;
                    self.run = Some(run.clone());
                }
                Item::Group(Effect::Transform(by), inner) => self.search(inner, scale * magnification(*by)),
                Item::Group(_, inner) => self.search(inner, scale),
                Item::Art(art) => self.search(&art.frame, scale),
                _ => {}
            }
        }
    }
}

fn is_wording(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).count() >= LEAST_TITLE_LETTERS
}

/// Pixels of much the same colour.
#[derive(Default)]
struct ColourBin {
    weight: u32,
    /// Each channel, times each pixel's weight.
    sums: [u32; 3],
}

impl ColourBin {
    fn add(&mut self, rgb: [u8; 3], weight: u32) {
        self.weight += weight;
        for (sum, channel) in self.sums.iter_mut().zip(rgb) {
            *sum += u32::from(channel) * weight;
        }
    }

    fn average(&self) -> Colour {
        Colour(self.sums.map(|sum| (sum / self.weight) as u8))
    }
}

/// Takes a light colour down, the weaker channels fastest, so that it deepens and does not turn muddy.
fn darkened(colour: Colour) -> Colour {
    const DEEPENING: f32 = 1.06;
    // A power alone would never darken a channel that is full.
    const DIMMING: f32 = 0.985;
    let mut rgb = colour.0.map(|channel| f32::from(channel) / 255.0);
    while luminance(rgb) > MOST_LUMINANCE {
        rgb = rgb.map(|channel| channel.powf(DEEPENING) * DIMMING);
    }
    Colour(rgb.map(|channel| (channel * 255.0).round() as u8))
}

/// Relative luminance, with sRGB's weights and a plain gamma for its curve.
fn luminance([red, green, blue]: [f32; 3]) -> f32 {
    const GAMMA: f32 = 2.2;
    0.2126 * red.powf(GAMMA) + 0.7152 * green.powf(GAMMA) + 0.0722 * blue.powf(GAMMA)
}
