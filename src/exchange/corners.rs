//! Pictures of cards often have round corners that are clear. Printed, they would show white wherever the cut strays.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, Rgba, RgbaImage};

use crate::bitmap;

/// A corner's radius is at most one part in this many of the shorter side. A rounder picture is a token, and is left alone.
const CORNER_PARTS: u32 = 8;
/// How far past the first opaque pixel the colour is taken, since a smoothed edge is often tinged by an old background.
const INSET: u32 = 2;

/// The picture as a PNG whose corners carry on the colours beside them, if all four were clear.
pub fn filled(file: &[u8]) -> Option<Vec<u8>> {
    if !bitmap::decoder(file).ok()?.color_type().has_alpha() {
        return None;
    }
    let mut picture = bitmap::upright_in_srgb(file).ok()?.into_rgba8();
    let reach = picture.width().min(picture.height()) / CORNER_PARTS;
    let corners = [(false, false), (true, false), (false, true), (true, true)].map(|(is_right, is_bottom)| Corner {
        is_right,
        is_bottom,
        reach,
    });
    if reach <= INSET || !corners.iter().all(|corner| corner.is_rounded(&picture)) {
        return None;
    }
    for corner in corners {
        corner.fill(&mut picture);
    }
    let is_opaque = bitmap::is_opaque(&picture);
    let picture = DynamicImage::from(picture);
    let picture = if is_opaque { picture.into_rgb8().into() } else { picture };
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

#[derive(Clone, Copy)]
struct Corner {
    is_right: bool,
    is_bottom: bool,
    /// The side of the square that holds it.
    reach: u32,
}

impl Corner {
    /// The place of the pixel that is so far in from the corner.
    fn place(self, picture: &RgbaImage, across: u32, down: u32) -> (u32, u32) {
        let x = if self.is_right { picture.width() - 1 - across } else { across };
        let y = if self.is_bottom { picture.height() - 1 - down } else { down };
        (x, y)
    }

    fn pixel(self, picture: &RgbaImage, across: u32, down: u32) -> Rgba<u8> {
        picture[self.place(picture, across, down)]
    }

    fn is_opaque(self, picture: &RgbaImage, across: u32, down: u32) -> bool {
        self.pixel(picture, across, down)[3] == u8::MAX
    }

    fn is_rounded(self, picture: &RgbaImage) -> bool {
        !self.is_opaque(picture, 0, 0)
            && self.is_opaque(picture, self.reach, INSET)
            && self.is_opaque(picture, INSET, self.reach)
    }

    /// Works from the outside in, so that each pixel takes its colour from one that has not been changed.
    fn fill(self, picture: &mut RgbaImage) {
        for down in 0..self.reach {
            for across in 0..self.reach {
                let is_opaque = |step: &u32| self.is_opaque(picture, across + step, down + step);
                if let Some(step @ 1..) = (0..self.reach).find(is_opaque) {
                    let Rgba([red, green, blue, _]) = self.pixel(picture, across + step + INSET, down + step + INSET);
                    let place = self.place(picture, across, down);
                    picture[place] = Rgba([red, green, blue, u8::MAX]);
                }
            }
        }
    }
}
