//! A picture has the same colours in every output, and they are those that its profile gives it.

use base64::Engine;
use image::ImageEncoder;
use jpeg_encoder::ColorType;

use super::{FRONTS, WHOLE_CARD, assert_close, cmyk_jpeg, coated, deck, lcms, middle, picture};
use crate::common::Folder;

const GREEN: [u8; 3] = [48, 160, 80];
/// Adobe's segment of a JPEG, saying that the channels are stored as they are.
const UNTRANSFORMED: &[u8] = b"\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0";

/// The middle of the one card as a PNG, on the site, and in the picture that its SVG holds.
fn exported(folder: &Folder) -> [[f64; 3]; 3] {
    folder.run(&["export", "png", "--dpi", "20", "-o", "png"]).ok();
    folder.run(&["export", "site", "-o", "site"]).ok();
    folder.run(&["export", "svg", "-o", "svg"]).ok();
    let svg = folder.read("svg/fronts/001-a.svg");
    let data = svg.split_once(";base64,").unwrap().1.split_once('"').unwrap().0;
    folder.write("inner", base64::engine::general_purpose::STANDARD.decode(data).unwrap());
    ["png/fronts/001-a.png", "site/cards/001-a.jpg", "inner"].map(|name| middle(&picture(folder, name)))
}

fn printed(folder: &Folder) -> [f64; 3] {
    folder.run(&FRONTS).ok();
    folder.tool("pdftoppm", &["-png", "-r", "20", "-singlefile", "a.pdf", "page"]);
    middle(&picture(folder, "page.png"))
}

fn card_of(name: &str, file: &[u8]) -> Folder {
    let folder = deck(WHOLE_CARD, &format!("cards: [{{name: A, art: {name}}}]"));
    folder.write(name, file);
    folder
}

fn green_png(profile: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(profile).unwrap();
    encoder.write_image(&GREEN.repeat(64 * 64), 64, 64, image::ExtendedColorType::Rgb8).unwrap();
    bytes
}

fn green_jpeg(given_as: ColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    jpeg_encoder::Encoder::new(&mut bytes, 100).encode(&GREEN.repeat(64 * 64), 64, 64, given_as).unwrap();
    bytes
}

fn assert_is_green_in_every_output(jpeg: &[u8]) {
    let folder = card_of("a.jpg", jpeg);
    for colour in exported(&folder).into_iter().chain([printed(&folder)]) {
        assert_close(&colour, &GREEN.map(f64::from), 3.0);
    }
}

#[test]
#[ignore = "needs pdftoppm"]
fn a_jpeg_that_holds_red_green_and_blue_keeps_its_colours() {
    let plain = green_jpeg(ColorType::Ycbcr);
    // The first 20 bytes end with JFIF's segment.
    assert_is_green_in_every_output(&[&plain[..2], UNTRANSFORMED, &plain[20..]].concat());
}

#[test]
#[ignore = "needs pdftoppm"]
fn a_jpeg_whose_segments_disagree_is_printed_as_a_browser_shows_it() {
    let plain = green_jpeg(ColorType::Rgb);
    assert_is_green_in_every_output(&[&plain[..20], UNTRANSFORMED, &plain[20..]].concat());
}

#[test]
#[ignore = "needs transicc"]
fn a_cmyk_jpeg_looks_as_it_would_in_print() {
    let inks = [65, 5, 90, 10];
    for coding in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        let folder = card_of("a.jpg", &cmyk_jpeg(inks, coding));
        let wanted = &lcms(&folder, &coated(), "*sRGB", &[&inks])[0];
        for colour in exported(&folder) {
            assert_close(&colour, wanted, 6.0);
        }
    }
}

#[test]
#[ignore = "needs transicc and pdftoppm"]
fn an_embedded_profile_is_applied() {
    let profile = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let folder = card_of("a.png", &green_png(profile.clone()));
    folder.write("p3.icc", profile);
    let wanted: Vec<f64> = lcms(&folder, "p3.icc", "*sRGB", &[&GREEN])[0].iter().map(|level| level.max(0.0)).collect();
    assert!(wanted[0] < 10.0, "the profile makes a difference");
    for colour in exported(&folder).into_iter().chain([printed(&folder)]) {
        assert_close(&colour, &wanted, 3.0);
    }
}

#[test]
fn a_profile_that_is_srgb_is_left_out_and_a_damaged_one_is_reported() {
    let folder = card_of("a.png", &green_png(moxcms::ColorProfile::new_srgb().encode().unwrap()));
    assert!(!folder.run(&FRONTS).ok().stderr.contains("profile"));
    assert!(!folder.bytes("a.pdf").windows(8).any(|word| word == b"ICCBased"));
    folder.write("a.png", green_png(vec![7; 300]));
    folder.run(&FRONTS).ok().says("the picture `a.png` has a colour profile that cannot be read");
}
