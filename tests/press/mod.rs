//! Pictures, their colours, and PDFs for a press, held against poppler, Ghostscript and lcms2.

mod colours;
mod import;
mod pictures;
mod plates;
mod standards;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::common::{Folder, repo};

/// Each front alone on a page with no bleed, so that positions are the card's own.
const FRONTS: [&str; 9] = ["build", "-o", "a.pdf", "--layout", "single", "--bleed", "0", "--duplex", "none"];
const WHOLE_CARD: &str = r#"<image width="180" height="252" preserveAspectRatio="none" data-set-href="art"/>"#;

/// A deck of `yaml` whose template is `body`, on a poker card in points.
fn deck(body: &str, yaml: &str) -> Folder {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="180pt" height="252pt" viewBox="0 0 180 252">{body}</svg>"#
    );
    Folder::with(&[("card.svg", &svg), ("deck.yaml", &format!("template: card.svg\nback: none\n{yaml}\n"))])
}

fn with<'a>(command: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [command, more].concat()
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Slopes of colour with grain, as in a painting.
fn painting(width: u32, height: u32) -> RgbImage {
    let mut dice = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([x * 200 / width, y * 200 / height, 90].map(|level| level as u8 + dice.u8(..12)))
    })
}

/// A JPEG that is all of these inks, in per cent.
fn cmyk_jpeg(inks: [u8; 4], coding: jpeg_encoder::ColorType) -> Vec<u8> {
    let pixel = inks.map(|share| (f32::from(share) * 2.55).round() as u8);
    let mut bytes = Vec::new();
    jpeg_encoder::Encoder::new(&mut bytes, 100).encode(&pixel.repeat(64 * 64), 64, 64, coding).unwrap();
    bytes
}

fn coated() -> String {
    repo("profiles/ISOcoated_v2_300_bas.icc").to_str().unwrap().to_owned()
}

/// What lcms2 makes of each colour, by the perceptual intent. RGB is out of 255, and CMYK out of 100.
fn lcms(folder: &Folder, from: &str, to: &str, colours: &[&[u8]]) -> Vec<Vec<f64>> {
    let line = |colour: &&[u8]| colour.iter().map(|level| format!("{level} ")).collect::<String>() + "\n";
    folder.write("colours.txt", colours.iter().map(line).collect::<String>());
    let command = r#"transicc -n -t0 -c0 -i "$0" -o "$1" < colours.txt"#;
    let text = String::from_utf8(folder.tool("sh", &["-c", command, from, to])).unwrap();
    let numbers = |line: &str| line.split_whitespace().map(|number| number.parse().unwrap()).collect();
    let found: Vec<Vec<f64>> = text.lines().filter(|line| !line.trim().is_empty()).map(numbers).collect();
    assert_eq!(found.len(), colours.len(), "{text}");
    found
}

#[track_caller]
fn assert_close(found: &[f64], wanted: &[f64], within: f64) {
    let is_close = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= within);
    assert!(is_close && found.len() == wanted.len(), "{found:?} is not within {within} of {wanted:?}");
}

fn picture(folder: &Folder, name: &str) -> RgbImage {
    image::load_from_memory(&folder.bytes(name)).unwrap().into_rgb8()
}

fn middle(picture: &RgbImage) -> [f64; 3] {
    picture[(picture.width() / 2, picture.height() / 2)].0.map(f64::from)
}
