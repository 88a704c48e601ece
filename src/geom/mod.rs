//! Typed lengths, rectangles, outlines, and the named sizes of cards and paper.

mod length;
mod outline;
mod size;

use std::str::FromStr;

pub use length::Length;
pub use outline::{HEX_RATIO, Outline, hex_corners};
pub use size::{CARD_SIZES, PAPER_SIZES, Size};

/// A position or a shift. `x` runs right and `y` runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let has_semicolon = text.contains(';');
        // With more commas, as in `1,5,2mm`, only a semicolon shows where the first length ends.
        let is_clear = has_semicolon || text.matches(',').count() == 1;
        let separator = if has_semicolon { ';' } else { ',' };
        match Length::pair(text, &[separator]) {
            Some([x, y]) if is_clear => Ok(Self { x, y }),
            _ => Err(format!("`{text}` is not a shift; write right and down with units, such as 1.5mm,-1mm")),
        }
    }
}

/// An upright rectangle, by its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: Length,
    pub y: Length,
    pub width: Length,
    pub height: Length,
}

impl Rect {
    pub fn new(x: Length, y: Length, size: Size) -> Self {
        Self { x, y, width: size.width, height: size.height }
    }

    pub fn from_edges(left: Length, top: Length, right: Length, bottom: Length) -> Self {
        Self { x: left, y: top, width: right - left, height: bottom - top }
    }

    pub fn right(self) -> Length {
        self.x + self.width
    }

    pub fn bottom(self) -> Length {
        self.y + self.height
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::from_edges(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    /// The part that both cover. If there is none, its width or its height is negative.
    pub fn intersection(self, other: Self) -> Self {
        Self::from_edges(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        )
    }

    /// The rectangle with `by` added on every side.
    pub fn grown(self, by: Length) -> Self {
        Self::from_edges(self.x - by, self.y - by, self.right() + by, self.bottom() + by)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_people_write_them() {
        for text in ["poker", "Poker", "2.5x3.5in", "63.5 x 88.9 mm", "6,35cm × 8,89cm", "240pxX336px", "2.5\"x3.5\""]
        {
            assert!(Size::card(text).unwrap().same(Size::POKER), "{text}");
        }
        assert!(Size::card("poker landscape").unwrap().same(Size::mm(88.9, 63.5)));
        for text in ["63x88", "pokr", "0x0mm", "-63x88mm", "1e9x2mm", "nanxnanmm", ""] {
            assert!(Size::card(text).is_err(), "{text}");
        }
    }

    #[test]
    fn shifts_need_a_unit_and_one_clear_separator() {
        let shift = Point { x: Length::mm(1.5), y: Length::mm(-1.0) };
        assert_eq!("1.5mm,-1mm".parse(), Ok(shift));
        assert_eq!("1,5; -1mm".parse(), Ok(shift));
        assert_eq!("0,0".parse(), Ok(Point::default()));
        assert!("1,2".parse::<Point>().is_err());
        assert!("1,5,2mm".parse::<Point>().is_err());
    }
}
