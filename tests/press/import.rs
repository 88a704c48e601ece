//! A folder of finished cards from several sources, each judged by itself.

use image::{Rgba, RgbaImage};

use super::{picture, png};
use crate::common::Folder;

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);

/// A green card with a black border a twentieth of its shorter side, in magenta bleed.
fn card(width: u32, height: u32, bleed: u32) -> RgbaImage {
    let border = (width.min(height) - 2 * bleed) / 20;
    RgbaImage::from_fn(width, height, |x, y| match x.min(y).min(width - 1 - x).min(height - 1 - y) {
        depth if depth < bleed => Rgba([255, 0, 255, 255]),
        depth if depth < bleed + border => BLACK,
        _ => Rgba([48, 160, 80, 255]),
    })
}

/// Imports the folder `mixed`, and holds each of its cards to having a black border all round, and nothing else there.
fn assert_bordered(folder: &Folder, names: &[&str]) {
    folder.run(&["import", "mixed", "-o", "deck"]).ok().says("clear corners are filled");
    folder.run(&["export", "png", "deck", "--dpi", "100", "-o", "cards"]).ok();
    for (number, name) in (1..).zip(names) {
        let face = picture(folder, &format!("cards/fronts/{number:03}-{name}.png"));
        let (width, height) = face.dimensions();
        assert_eq!(width > height, *name == "wide", "{name}");
        for (x, y, pixel) in face.enumerate_pixels() {
            match x.min(y).min(width - 1 - x).min(height - 1 - y) {
                // Scaling blends the outermost pixel with what is past the cut.
                0 => assert!(pixel[0] < 100, "{name} is {pixel:?} at {x}, {y}"),
                1..9 => assert!(pixel.0.iter().all(|level| *level < 30), "{name} is {pixel:?} at {x}, {y}"),
                16.. => assert!(pixel[1] > 140 && pixel[0] < 70, "{name} is {pixel:?} at {x}, {y}"),
                _ => {}
            }
        }
    }
}

#[test]
fn bleed_turning_and_corners_are_judged_for_each_picture() {
    let folder = Folder::new();
    let mut rounded = card(250, 350, 0);
    for (x, y, pixel) in rounded.enumerate_pixels_mut() {
        if x.min(249 - x) + y.min(349 - y) < 9 {
            *pixel = Rgba([255, 255, 255, 0]);
        }
    }
    folder.write("mixed/bled.png", png(card(440, 600, 20)));
    folder.write("mixed/plain.png", png(card(500, 700, 0)));
    folder.write("mixed/rounded.png", png(rounded));
    folder.write("mixed/wide.png", png(card(600, 440, 20)));
    assert_bordered(&folder, &["bled", "plain", "rounded", "wide"]);
}

mod shared {
    use crate::common::{Folder, shared};

    #[test]
    #[ignore = "needs ../shared"]
    fn the_mixed_pictures_give_their_stated_results() {
        let folder = Folder::copy_of(&shared("cases/pictures"));
        super::assert_bordered(&folder, &["bled-300dpi", "bled-800dpi", "clear-corners", "plain", "wide"]);
    }
}
