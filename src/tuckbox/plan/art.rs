//! What is printed on a box's panels.

use super::net::{Net, Panel, Role};
use super::shapes::MM;
use crate::frame::{Bounds, Colour, Frame, Join, Shape, Stroke, Style, Transform, made_bleed, magnification};
use crate::guides;
use crate::text::{self, Align, FontSpec, Fonts, Paragraph, TextBox};
use crate::theme::{BOLD, REGULAR, Sample, Theme, filled, fitted};

/// How far colour runs past the cut.
pub const BLEED: f32 = 1.5 * MM;
const GLUE_GROUND: Colour = Colour([0xee; 3]);
const GLUE_INK: Colour = Colour([0x55; 3]);

const BLURB: Lettering = Lettering { weight: REGULAR, size: 8.0, colour: Colour::WHITE };
const CONTENTS_ON_BOTTOM: Lettering = Lettering { weight: BOLD, size: 8.0, colour: Colour::WHITE };
const GLUE_LABEL: Lettering = Lettering { weight: BOLD, size: 7.0, colour: GLUE_INK };
const JOINT_LABEL: Lettering = Lettering { weight: BOLD, size: 6.5, colour: GLUE_INK };
// In points.
const LEAST_TEXT_SIZE: f32 = 5.0;
const MOST_TITLE_SIZE: f32 = 36.0;

// The layout of a front that has no cover.
const FRONT_SHOWCASE: Band = Band { top: 0.08, bottom: 0.92 };
/// Where the title goes on a cover that has none.
const TITLE_PLATE: Band = Band { top: 0.74, bottom: 0.91 };
// The layout of the back.
const SHOWCASE_ALONE: Band = Band { top: 0.1, bottom: 0.85 };
const SHOWCASE_OVER_BLURB: Band = Band { top: 0.1, bottom: 0.69 };
const BLURB_BAND: Band = Band { top: 0.7, bottom: 0.88 };
const CONTENTS_BAND: Band = Band { top: 0.89, bottom: 0.96 };
/// The part of its place that a title may fill.
const TITLE_BAND: Band = Band { top: 0.13, bottom: 0.87 };

// As shares of the width, on each side.
const BACK_MARGIN: f32 = 0.08;
const TITLE_MARGIN: f32 = 0.07;
/// A title's size, as a share of the height of its place.
const TITLE_SIZE: f32 = 0.62;
/// Balancing takes less than this percentage of the width from each side of the blurb.
const BALANCING_LIMIT: u8 = 25;

/// A deck's look, for its box.
pub struct Artwork<'a> {
    pub fonts: &'a Fonts,
    pub theme: &'a Theme,
    pub title: &'a str,
    /// A sentence or two about the game.
    pub blurb: Option<&'a str>,
    pub front: Option<Cover>,
    pub back: Option<Cover>,
}

/// Art for a whole face of the box.
pub struct Cover {
    pub sample: Sample,
    /// Whether it may lose a little at its edges to fill the face. Otherwise all of it shows, with a border.
    pub fills: bool,
    /// Whether the game's name goes over it.
    pub needs_title: bool,
}

/// The letters that show where one part of a box is glued to the other.
#[derive(Clone, Copy)]
pub struct Joints {
    /// On this part's tab.
    pub tab: char,
    /// Of the other part's tab, which goes under this part's first side.
    pub side: char,
}

#[derive(Clone, Copy)]
struct Lettering {
    weight: u16,
    size: f32,
    colour: Colour,
}

/// A strip across a panel, whose edges are shares of the panel's height.
#[derive(Clone, Copy)]
struct Band {
    top: f32,
    bottom: f32,
}

impl Band {
    fn of(self, panel: Bounds) -> Bounds {
        Bounds { top: panel.top + panel.height() * self.top, bottom: panel.top + panel.height() * self.bottom, ..panel }
    }
}

impl Artwork<'_> {
    /// The net without its lines. `contents` says what is inside.
    pub(super) fn draw(&self, net: &Net, contents: &str, joints: Option<Joints>) -> Frame {
        let mut frame = self.grounds(net);
        for panel in &net.panels {
            frame.append(self.panel(panel, contents, joints));
        }
        if let Some(joints) = joints {
            // The mark is on a flap, where the finished box hides it.
            let room = net.first_dust_flap().bounds().grown(-BLEED);
            frame.append(self.words(&format!("↓ {} under this side", joints.side), JOINT_LABEL, room));
        }
        frame
    }

    /// The glue tabs' grey goes first, so that the colour of their neighbours bleeds over it.
    fn grounds(&self, net: &Net) -> Frame {
        let mut frame = Frame::default();
        for panel in &net.panels {
            if matches!(panel.role, Role::WallTab | Role::BottomTab) {
                frame.append(guides::drawn(panel.path(), Style::filled(GLUE_GROUND)));
            }
        }
        let bleed = Stroke { join: Join::Round, ..Stroke::new(self.theme.colour, BLEED * 2.0) };
        let coloured = Style { stroke: Some(bleed), ..Style::filled(self.theme.colour) };
        for panel in &net.panels {
            let is_hidden = matches!(panel.role, Role::DustFlap | Role::WallTab | Role::BottomTab);
            if !is_hidden && let Some(path) = panel.path() {
                frame.push(Shape::new(path, coloured.clone()));
            }
        }
        frame
    }

    fn panel(&self, panel: &Panel, contents: &str, joints: Option<Joints>) -> Frame {
        let bounds = panel.bounds();
        match panel.role {
            Role::Front => self.front(bounds),
            Role::Back => self.back(bounds, contents),
            Role::Side => sideways(bounds, |bounds| self.game_title(bounds)),
            Role::Lid => self.game_title(bounds),
            Role::Bottom => self.words(contents, CONTENTS_ON_BOTTOM, bounds.grown(-MM)),
            Role::WallTab => {
                let label = match joints {
                    Some(joints) => format!("GLUE {}", joints.tab),
                    None => "GLUE".to_owned(),
                };
                sideways(bounds, |bounds| self.glue_label(&label, bounds))
            }
            Role::BottomTab => self.glue_label("GLUE", bounds),
            Role::Tongue | Role::DustFlap => Frame::default(),
        }
    }

    fn front(&self, bounds: Bounds) -> Frame {
        match &self.front {
            Some(cover) => self.cover(cover, bounds, bounds),
            None => self.showcase(bounds, FRONT_SHOWCASE),
        }
    }

    /// `inked` is `bounds` and any bleed.
    fn cover(&self, cover: &Cover, bounds: Bounds, inked: Bounds) -> Frame {
        let Sample { art, trim, .. } = &cover.sample;
        let place = fitted(*trim, bounds, if cover.fills { f32::max } else { f32::min });
        let shown = if cover.fills { inked } else { trim.transformed(place) };
        let mut with_bleed = made_bleed(&art.frame, *trim, BLEED / magnification(place));
        with_bleed.push(art.clone());
        let mut frame = filled(shown, Colour::WHITE);
        frame.append(with_bleed.transformed(place).clipped(shown));
        if cover.needs_title {
            let plate = TITLE_PLATE.of(bounds);
            frame.append(filled(plate, self.theme.colour));
            frame.append(self.game_title(plate));
        }
        frame
    }

    fn back(&self, bounds: Bounds, contents: &str) -> Frame {
        if let Some(cover) = &self.back {
            // The back's top edge is cut, where the front's is folded.
            return self.cover(cover, bounds, Bounds { top: bounds.top - BLEED, ..bounds });
        }
        let column = narrowed(bounds, bounds.width() * BACK_MARGIN);
        let blurb = match self.blurb {
            Some(blurb) => self.balanced(blurb, BLURB_BAND.of(column)),
            None => Frame::default(),
        };
        let mut frame = self.showcase(bounds, if blurb.is_empty() { SHOWCASE_ALONE } else { SHOWCASE_OVER_BLURB });
        frame.append(blurb);
        let pale = Lettering { weight: BOLD, size: 7.0, colour: self.theme.tint(0.2) };
        frame.append(self.words(contents, pale, CONTENTS_BAND.of(column)));
        frame
    }

    /// The title over a few cards.
    fn showcase(&self, bounds: Bounds, band: Band) -> Frame {
        // The cards' band overlaps the title's and runs past the end, as the fan has a margin of its own.
        let title = Band { top: band.top, bottom: band.top + 0.15 };
        let cards = Band { top: band.top + 0.13, bottom: band.bottom + 0.02 };
        let margin = bounds.width().min(bounds.height()) * 0.05;
        let mut frame = self.game_title(title.of(bounds));
        frame.append(self.theme.fan(cards.of(bounds).grown(-margin)));
        frame
    }

    fn game_title(&self, bounds: Bounds) -> Frame {
        let room = TITLE_BAND.of(narrowed(bounds, bounds.width() * TITLE_MARGIN));
        let size = (bounds.height() * TITLE_SIZE).min(MOST_TITLE_SIZE);
        if_printable(self.theme.title(self.fonts, self.title, size, room, Align::Middle))
    }

    fn glue_label(&self, label: &str, bounds: Bounds) -> Frame {
        let room = Bounds { top: bounds.top + BLEED * 0.5, bottom: bounds.bottom - BLEED * 0.5, ..bounds };
        self.words(label, GLUE_LABEL, room)
    }

    /// The blurb in lines of much the same length, so that no word is left alone on the last.
    fn balanced(&self, blurb: &str, bounds: Bounds) -> Frame {
        let mut narrowest = self.set(blurb, BLURB, bounds);
        let height = narrowest.bounds.height();
        for percent in 1..BALANCING_LIMIT {
            let trial = self.set(blurb, BLURB, narrowed(bounds, bounds.width() * f32::from(percent) / 100.0));
            let is_as_tall = trial.overflow.is_none() && (trial.bounds.height() - height).abs() < 0.01;
            if !is_as_tall {
                break;
            }
            narrowest = trial;
        }
        if_printable(narrowest)
    }

    fn words(&self, words: &str, lettering: Lettering, bounds: Bounds) -> Frame {
        if_printable(self.set(words, lettering, bounds))
    }

    fn set(&self, words: &str, lettering: Lettering, bounds: Bounds) -> text::Set {
        let font = FontSpec::new("sans-serif", lettering.weight, false);
        let style = text::Style::new(font, lettering.size, lettering.colour);
        let room = TextBox { bounds, valign: Align::Middle, min_size: LEAST_TEXT_SIZE };
        text::set_in_box(self.fonts, &[Paragraph::plain(words, &style, Align::Middle)], &room)
    }
}

/// The words, unless they overflow or lack a glyph: they are only decoration.
fn if_printable(set: text::Set) -> Frame {
    if set.overflow.is_none() && set.missing.is_empty() { set.frame } else { Frame::default() }
}

fn narrowed(bounds: Bounds, each_side: f32) -> Bounds {
    Bounds { left: bounds.left + each_side, right: bounds.right - each_side, ..bounds }
}

/// What `draw` makes, turned to read downwards as on a book's spine.
fn sideways(bounds: Bounds, draw: impl FnOnce(Bounds) -> Frame) -> Frame {
    let quarter_turn = Transform::from_row(0.0, 1.0, -1.0, 0.0, bounds.right, bounds.top);
    draw(Bounds::new(0.0, 0.0, bounds.height(), bounds.width())).transformed(quarter_turn)
}
