//! Typed lengths, rectangles, and the named sizes of cards and paper.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
use std::str::FromStr;

/// A distance on paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(f64);

const PT_PER_MM: f64 = 72.0 / 25.4;

impl Length {
    pub const ZERO: Self = Self(0.0);
    /// Lengths this close are the same, so that three 63 mm cards fit in 189 mm.
    const TOLERANCE: f64 = 1e-3;

    pub const fn pt(points: f64) -> Self {
        Self(points)
    }

    pub const fn mm(millimetres: f64) -> Self {
        Self(millimetres * PT_PER_MM)
    }

    pub const fn to_pt(self) -> f64 {
        self.0
    }

    pub const fn to_mm(self) -> f64 {
        self.0 / PT_PER_MM
    }

    /// Points, at the precision that frames draw in.
    pub const fn to_f32(self) -> f32 {
        self.0 as f32
    }

    /// Whether `other` is no longer than this, give or take rounding.
    pub fn fits(self, other: Self) -> bool {
        other.0 <= self.0 + Self::TOLERANCE
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// Reads two lengths around a separator. A unit on the second serves for both, as in `63x88mm`.
    fn pair(text: &str, separators: &[char]) -> Option<(Self, Self)> {
        text.match_indices(separators).find_map(|(at, separator)| {
            let (first, first_unit) = number_and_unit(&text[..at])?;
            let (second, second_unit) = number_and_unit(&text[at + separator.len()..])?;
            let unit = second_unit.or(first_unit).or((first == 0.0 && second == 0.0).then_some(1.0))?;
            Some((Self(first * first_unit.unwrap_or(unit)), Self(second * unit)))
        })
    }
}

/// Splits `2.5in` into the number and the points in its unit, if it has one.
fn number_and_unit(text: &str) -> Option<(f64, Option<f64>)> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic() || c == '"').unwrap_or(text.len()));
    let unit = match unit {
        "" => None,
        "mm" => Some(PT_PER_MM),
        "cm" => Some(PT_PER_MM * 10.0),
        "in" | "inch" | "inches" | "\"" => Some(72.0),
        "pt" => Some(1.0),
        "pc" => Some(12.0),
        "px" => Some(0.75),
        _ => return None,
    };
    let number: f64 = number.trim().replace(',', ".").parse().ok()?;
    (number.abs() < 1e6).then_some((number, unit))
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match number_and_unit(text) {
            Some((number, Some(unit))) => Ok(Self(number * unit)),
            Some((0.0, None)) => Ok(Self::ZERO),
            _ => Err(format!("`{text}` is not a length; write a number and a unit, such as 3mm, 0.125in or 6pt")),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} mm", hundredths(self.to_mm()))
    }
}

fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Length {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Length {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

impl Div for Length {
    type Output = f64;
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}

/// A position or a shift. `x` runs right and `y` runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // With more commas, as in `1,5,2mm`, only a unit or a semicolon shows where the first length ends.
        let clear = text.contains(';') || text.matches(',').count() == 1;
        Length::pair(text, if text.contains(';') { &[';'] } else { &[','] })
            .filter(|_| clear)
            .map(|(x, y)| Self { x, y })
            .ok_or_else(|| format!("`{text}` is not a shift; write right and down with units, such as 1.5mm,-1mm"))
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: Length,
    pub height: Length,
}

/// Trimmed card sizes by name.
pub const CARD_SIZES: [(&str, Size); 12] = [
    ("poker", Size::POKER),
    ("tcg", Size::mm(63.0, 88.0)),
    ("bridge", Size::mm(57.15, 88.9)),
    ("tarot", Size::mm(69.85, 120.65)),
    ("euro", Size::mm(59.0, 92.0)),
    ("jumbo", Size::mm(88.9, 139.7)),
    ("mini", Size::mm(44.45, 63.5)),
    ("mini-american", Size::mm(41.0, 63.0)),
    ("mini-euro", Size::mm(44.0, 67.0)),
    ("japanese", Size::mm(59.0, 86.0)),
    ("square", Size::mm(88.9, 88.9)),
    ("small-square", Size::mm(63.5, 63.5)),
];

/// Paper sizes by name.
pub const PAPER_SIZES: [(&str, Size); 5] = [
    ("letter", Size::LETTER),
    ("a4", Size::A4),
    ("legal", Size::mm(215.9, 355.6)),
    ("a3", Size::mm(297.0, 420.0)),
    ("tabloid", Size::mm(279.4, 431.8)),
];

impl Size {
    pub const POKER: Self = Self::mm(63.5, 88.9);
    pub const LETTER: Self = Self::mm(215.9, 279.4);
    pub const A4: Self = Self::mm(210.0, 297.0);

    pub const fn mm(width: f64, height: f64) -> Self {
        Self { width: Length::mm(width), height: Length::mm(height) }
    }

    /// The same size after a quarter turn.
    pub fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// Whether `other` goes inside this as it stands.
    pub fn fits(self, other: Self) -> bool {
        self.width.fits(other.width) && self.height.fits(other.height)
    }

    /// Whether the two are the same, give or take rounding.
    pub fn same(self, other: Self) -> bool {
        self.fits(other) && other.fits(self)
    }

    /// Reads a card size: a preset, which `landscape` may follow, or `63x88mm`.
    pub fn card(text: &str) -> Result<Self, String> {
        Self::parse(text, "card", &CARD_SIZES)
    }

    /// Reads a paper size: a preset or `210x297mm`.
    pub fn paper(text: &str) -> Result<Self, String> {
        Self::parse(text, "paper", &PAPER_SIZES)
    }

    fn parse(text: &str, what: &str, presets: &[(&str, Self)]) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let name = lower.replace([' ', '_'], "-");
        let upright = name.strip_suffix("-landscape");
        if let Some((_, size)) = presets.iter().find(|(preset, _)| *preset == upright.unwrap_or(&name)) {
            return Ok(if upright.is_some() { size.turned() } else { *size });
        }
        match Length::pair(&lower, &['x', '×']).map(|(width, height)| Self { width, height }) {
            Some(size) if size.is_printable() => Ok(size),
            Some(size) => Err(format!("a {what} of {size} cannot be printed; each side must be from 5 mm to 2000 mm")),
            None => {
                let names: Vec<&str> = presets.iter().map(|(name, _)| *name).collect();
                Err(format!("`{text}` is not a {what} size; use {}, or write 63x88mm or 2.5x3.5in", names.join(", ")))
            }
        }
    }

    /// Whether each side is from 5 mm to 2 m.
    pub fn is_printable(self) -> bool {
        self.fits(Self::mm(5.0, 5.0)) && Self::mm(2000.0, 2000.0).fits(self)
    }

    /// The size in millimetres, after its name if `presets` has it: `poker (63.5 × 88.9 mm)`.
    pub fn describe(self, presets: &[(&str, Self)]) -> String {
        match presets.iter().find(|(_, size)| size.same(self) || size.turned().same(self)) {
            Some((name, _)) => format!("{name} ({self})"),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", hundredths(self.width.to_mm()), self.height)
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

    /// The rectangle with `by` added on every side.
    pub fn grown(self, by: Length) -> Self {
        Self::from_edges(self.x - by, self.y - by, self.right() + by, self.bottom() + by)
    }
}

/// The outline that a card is cut to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    /// A rectangle, whose corners people may round.
    #[default]
    Card,
    /// A token with sharp corners.
    Square,
    /// The ellipse that fills the card's size.
    Round,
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
