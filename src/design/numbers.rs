//! Numbers and transforms, written as a person would write them.

use crate::frame::Transform;

/// A thousandth of a unit is finer than any printer, even where a unit is an inch's 25th.
const LENGTH_PLACES: usize = 3;
/// A scale's error grows with the distance that it is applied over.
const FACTOR_PLACES: usize = 5;
/// How far from a right angle a transform's axes may be, for it to be written as a turn and a scale.
const SQUARE: f32 = 1e-5;

fn rounded(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    let text = text.trim_end_matches('0').trim_end_matches('.');
    if text == "-0" { "0".to_owned() } else { text.to_owned() }
}

pub fn length(number: impl Into<f64>) -> String {
    rounded(number.into(), LENGTH_PLACES)
}

fn factor(number: f32) -> String {
    rounded(number.into(), FACTOR_PLACES)
}

pub fn lengths(numbers: &[f64]) -> String {
    numbers.iter().copied().map(length).collect::<Vec<_>>().join(" ")
}

/// The numbers in a list, unless one has a unit or is no number.
pub fn read_list(text: &str) -> Option<Vec<f64>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}

pub fn read_transform(text: &str) -> Option<Transform> {
    // Editors write CSS's units here, which mean what no unit does.
    let svgtypes::Transform { a, b, c, d, e, f } = text.replace("deg", "").replace("px", "").parse().ok()?;
    Some(Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32))
}

/// As a move, a turn and a scale, where it is those. It is empty if it changes nothing.
pub fn transform(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> String {
    let across = sx.hypot(ky);
    let down = (sx * sy - ky * kx) / across;
    let is_skewed = (sx * kx + ky * sy).abs() > SQUARE * (across * down).abs();
    if is_skewed || !down.is_normal() {
        let [a, b, c, d] = [sx, ky, kx, sy].map(factor);
        return format!("matrix({a} {b} {c} {d} {} {})", length(tx), length(ty));
    }
    let mut steps = vec![
        format!("translate({} {})", length(tx), length(ty)),
        format!("rotate({})", length(ky.atan2(sx).to_degrees())),
    ];
    if factor(across) == factor(down) {
        steps.push(format!("scale({})", factor(across)));
    } else {
        steps.push(format!("scale({} {})", factor(across), factor(down)));
    }
    steps.retain(|step| !matches!(step.as_str(), "translate(0 0)" | "rotate(0)" | "scale(1)"));
    steps.join(" ")
}
