//! The choices that decide a layout.

use super::{Axis, Correction, register};
use crate::geom::{Length, Outline, Point, Rect, Size};

/// An option that users pick by name.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &'static [(&'static str, Self)];

    fn named(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        if let Some((_, choice)) = Self::ALL.iter().find(|(known, _)| *known == name) {
            return Ok(*choice);
        }
        let names: Vec<&str> = Self::ALL.iter().map(|(known, _)| *known).collect();
        Err(format!("`{text}` is not one of {}", names.join(", ")))
    }

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, choice)| *choice == self).map_or("", |(name, _)| name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duplex {
    #[default]
    LongEdge,
    ShortEdge,
    /// Fronts and backs are printed in two passes.
    Manual,
    /// Fronts and backs share a page, which is folded.
    Fold,
    None,
}

impl Duplex {
    /// Whether the backs go on the other side of the paper.
    pub fn is_two_sided(self) -> bool {
        matches!(self, Self::LongEdge | Self::ShortEdge | Self::Manual)
    }

    /// How the paper turns over, given how it would be turned `by_hand`.
    pub fn flip(self, by_hand: Flip) -> Flip {
        match self {
            Self::ShortEdge => Flip::ShortEdge,
            Self::Manual => by_hand,
            _ => Flip::LongEdge,
        }
    }
}

impl Choice for Duplex {
    const ALL: &'static [(&'static str, Self)] = &[
        ("long-edge", Self::LongEdge),
        ("short-edge", Self::ShortEdge),
        ("manual", Self::Manual),
        ("fold", Self::Fold),
        ("none", Self::None),
    ];
}

/// The edge of the paper about which it is turned over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flip {
    #[default]
    LongEdge,
    ShortEdge,
}

impl Choice for Flip {
    const ALL: &'static [(&'static str, Self)] = &[("long-edge", Self::LongEdge), ("short-edge", Self::ShortEdge)];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    #[default]
    Front,
    Back,
    None,
}

impl Choice for Marks {
    const ALL: &'static [(&'static str, Self)] = &[("front", Self::Front), ("back", Self::Back), ("none", Self::None)];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// As many cards as the paper takes.
    #[default]
    Grid,
    /// One side of one card on each page, for print shops.
    Single,
}

impl Choice for Layout {
    const ALL: &'static [(&'static str, Self)] = &[("grid", Self::Grid), ("single", Self::Single)];
}

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub paper: Size,
    pub layout: Layout,
    pub duplex: Duplex,
    /// How the paper is turned between the passes of manual duplex.
    pub manual_flip: Flip,
    /// Whether the second pass meets the last sheet first.
    pub reverse_backs: bool,
    pub marks: Marks,
    /// Moves back pages.
    pub back_offset: Point,
    /// A measured printer's correction. With one, every page stands upright, because drivers differ in which way
    /// they turn a page that does not.
    pub printer: Option<Correction>,
    /// The least distance from a card to the paper's edge.
    pub margin: Length,
    pub gap: Option<Length>,
    pub bleed: Option<Length>,
    /// The radius of the guides for rounding corners; zero for none.
    pub corners: Length,
    /// Draws each cut across the whole sheet, in place of marks in the margin.
    pub cut_lines: bool,
    /// Draws the marks for a cutting machine, in place of all the guides for cutting by hand.
    pub register: bool,
    /// Divides a piece that is larger than the paper among several sheets.
    pub tile: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            paper: Size::LETTER,
            layout: Layout::default(),
            duplex: Duplex::default(),
            manual_flip: Flip::default(),
            reverse_backs: false,
            marks: Marks::default(),
            back_offset: Point::default(),
            printer: None,
            // A quarter of an inch is safe on nearly every printer, and is what nine poker cards leave on Letter.
            margin: Length::mm(6.35),
            gap: None,
            bleed: None,
            corners: Length::ZERO,
            cut_lines: false,
            register: false,
            tile: false,
        }
    }
}

impl Setup {
    /// Print shops want an eighth of an inch.
    pub fn bleed(&self) -> Length {
        self.bleed.unwrap_or(if self.layout == Layout::Single { Length::pt(9.0) } else { Length::mm(3.0) })
    }

    /// Cards share their cuts unless asked not to. Tokens and tiles cannot, and a machine would make a shared cut twice.
    pub fn gap(&self, outline: Outline) -> Length {
        let shares_cuts = outline.is_rectangle() && !self.register;
        self.gap.unwrap_or(if shares_cuts { Length::ZERO } else { self.bleed() * 2.0 })
    }

    /// The bleed that a piece has toward a neighbour.
    pub fn rim(&self, outline: Outline) -> Length {
        self.bleed().min(self.gap(outline) / 2.0)
    }

    /// The lines about which `page` may turn over. A fold may run either way, but a printer has one way for a job.
    pub(super) fn axes(&self, page: Size) -> Vec<Axis> {
        let is_upright = page.width <= page.height;
        if self.duplex == Duplex::Fold {
            vec![Axis::Vertical, Axis::Horizontal]
        } else if is_upright == (self.flip() == Flip::LongEdge) {
            vec![Axis::Vertical]
        } else {
            vec![Axis::Horizontal]
        }
    }

    /// Where on `page` fronts may go. Across a fold, they are `gap` from their backs.
    pub(super) fn room(&self, page: Size, axis: Axis, gap: Length) -> Rect {
        let room = Rect::new(Length::ZERO, Length::ZERO, page).grown(-self.margin);
        match axis {
            _ if self.duplex != Duplex::Fold => room,
            Axis::Vertical => Rect::from_edges((page.width + gap) / 2.0, room.y, room.right(), room.bottom()),
            Axis::Horizontal => Rect::from_edges(room.x, (page.height + gap) / 2.0, room.right(), room.bottom()),
        }
    }

    /// The choice of rectangles within that room that keep clear of a cutting machine's marks. There is at least one.
    pub(super) fn rooms(&self, page: Size, axis: Axis, gap: Length) -> Vec<Rect> {
        let room = self.room(page, axis, gap);
        if !self.register {
            return vec![room];
        }
        register::rooms(page, self.bleed()).into_iter().map(|clear| clear.intersection(room)).collect()
    }

    pub fn flip(&self) -> Flip {
        self.duplex.flip(self.manual_flip)
    }

    /// How a back page is moved, as it is viewed.
    pub fn back_correction(&self) -> Correction {
        let measured = self.printer.unwrap_or_default().on_page(self.flip());
        Correction { shift: self.back_offset, skew: 0.0 }.after(measured)
    }
}
