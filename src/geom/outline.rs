//! The outlines that cards, tokens and tiles are cut to.

use super::{Length, Point, Rect, Size};

/// A regular hexagon's width from side to side, as a share of its width from corner to corner.
pub const HEX_RATIO: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outline {
    /// A rectangle, whose corners people may round.
    #[default]
    Card,
    /// A token with sharp corners.
    Square,
    /// The ellipse that fills the card's size.
    Round,
    /// The largest regular hexagon in the middle of the card's size, so that tiles meet whichever way they are turned.
    /// It stands on a corner if the size is taller than wide, and otherwise on a side.
    Hex,
}

impl Outline {
    pub const ALL: [Self; 4] = [Self::Card, Self::Square, Self::Round, Self::Hex];

    pub fn name(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Square => "square",
            Self::Round => "round",
            Self::Hex => "hex",
        }
    }

    pub fn named(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|outline| outline.name().eq_ignore_ascii_case(text.trim()))
    }

    /// Whether straight cuts across the paper part it from its neighbours.
    pub fn is_rectangle(self) -> bool {
        matches!(self, Self::Card | Self::Square)
    }

    /// The box round the cut of a face of this size, from the face's top left corner.
    pub fn bounds(self, face: Size) -> Rect {
        let mut size = face;
        if self == Self::Hex && stands_on_a_corner(face) {
            size.height = face.height.min(face.width / HEX_RATIO);
            size.width = size.height * HEX_RATIO;
        } else if self == Self::Hex {
            size.width = face.width.min(face.height / HEX_RATIO);
            size.height = size.width * HEX_RATIO;
        }
        Rect::new((face.width - size.width) / 2.0, (face.height - size.height) / 2.0, size)
    }

    /// The box round a cut whose every edge has moved out by `by`, given the box round the cut itself.
    pub fn grown(self, bounds: Rect, by: Length) -> Rect {
        let mut across = by;
        let mut down = by;
        // A corner moves further than the sides that meet in it.
        if self == Self::Hex && stands_on_a_corner(bounds.size()) {
            down = by / HEX_RATIO;
        } else if self == Self::Hex {
            across = by / HEX_RATIO;
        }
        Rect::from_edges(bounds.x - across, bounds.y - down, bounds.right() + across, bounds.bottom() + down)
    }

    /// How far inside the cut a point on a face of this size is. Outside, it is negative.
    pub fn depth(self, face: Size, point: Point) -> Length {
        let half_width = face.width / 2.0;
        let half_height = face.height / 2.0;
        // Every outline is its own mirror image both ways, so one quarter stands for all.
        let across = (point.x - half_width).max(half_width - point.x);
        let down = (point.y - half_height).max(half_height - point.y);
        match self {
            Self::Card | Self::Square => (half_width - across).min(half_height - down),
            Self::Round => {
                let x = across / half_width;
                let y = down / half_height;
                let outward = x.hypot(y);
                // An oval's edge is further off along its length than across it, for the same share of the way out.
                let slope = (x / half_width.to_pt()).hypot(y / half_height.to_pt()) / outward;
                let deepest = half_width.min(half_height);
                if slope > 0.0 { Length::pt((1.0 - outward) / slope).min(deepest) } else { deepest }
            }
            Self::Hex => {
                let bounds = self.bounds(face);
                let to_a_side = bounds.width.min(bounds.height) / 2.0;
                let [toward_side, toward_corner] =
                    if stands_on_a_corner(face) { [across, down] } else { [down, across] };
                to_a_side - toward_side.max(toward_side / 2.0 + toward_corner * HEX_RATIO)
            }
        }
    }
}

fn stands_on_a_corner(size: Size) -> bool {
    !size.width.fits(size.height)
}

/// The corners, clockwise, of the hexagon that `bounds` are the box round.
pub fn hex_corners(bounds: Rect) -> [Point; 6] {
    let shares = if stands_on_a_corner(bounds.size()) {
        [[0.5, 0.0], [1.0, 0.25], [1.0, 0.75], [0.5, 1.0], [0.0, 0.75], [0.0, 0.25]]
    } else {
        [[0.25, 0.0], [0.75, 0.0], [1.0, 0.5], [0.75, 1.0], [0.25, 1.0], [0.0, 0.5]]
    };
    shares.map(|[across, down]| Point { x: bounds.x + bounds.width * across, y: bounds.y + bounds.height * down })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hex_is_regular_in_any_size_and_grows_evenly() {
        for face in [Size::mm(50.0, 50.0), Size::mm(80.0, 30.0), Size::POKER, Size::mm(43.3, 50.0)] {
            let bounds = Outline::Hex.bounds(face);
            assert!(face.fits(bounds.size()) && (bounds.width.fits(face.width) || bounds.height.fits(face.height)));
            let corners = hex_corners(bounds);
            let radius = bounds.width.max(bounds.height).to_mm() / 2.0;
            for (at, corner) in corners.iter().enumerate() {
                let next = corners[(at + 1) % 6];
                assert!(((next.x - corner.x).to_mm().hypot((next.y - corner.y).to_mm()) - radius).abs() < 1e-6);
                assert!(Outline::Hex.depth(face, *corner).to_mm().abs() < 1e-6);
            }
            for corner in hex_corners(Outline::Hex.grown(bounds, Length::mm(3.0))) {
                assert!((Outline::Hex.depth(face, corner).to_mm() + 3.0).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn an_ovals_depth_is_true_at_its_ends_and_at_its_sides() {
        let depth = |x: f64, y: f64| {
            Outline::Round.depth(Size::mm(60.0, 16.0), Point { x: Length::mm(x), y: Length::mm(y) }).to_mm()
        };
        for (found, wanted) in [(depth(2.0, 8.0), 2.0), (depth(30.0, -1.0), -1.0), (depth(30.0, 8.0), 8.0)] {
            assert!((found - wanted).abs() < 1e-6, "{found} is not {wanted}");
        }
    }
}
