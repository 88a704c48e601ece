//! Pictures go into a PDF with no loss, and are read no more than they have to be.

use std::io::Read;
use std::process::{Command, Stdio};

use image::ImageFormat;
use png::{BitDepth, ColorType, Filter};

use super::{FRONTS, WHOLE_CARD, deck, painting, picture, png, with};
use crate::common::Folder;

const SIDE: u32 = 37;

fn random_png(kind: ColorType, depth: BitDepth, filter: Filter, is_opaque: bool) -> Vec<u8> {
    let mut dice = fastrand::Rng::with_seed(kind as u64 * 100 + depth as u64 + filter as u64 * 1000);
    let row = (SIDE as usize * kind.samples() * depth as usize).div_ceil(8);
    let mut data: Vec<u8> = (0..row * SIDE as usize).map(|_| dice.u8(..)).collect();
    if is_opaque {
        for pixel in data.chunks_mut(kind.samples()) {
            pixel[kind.samples() - 1] = u8::MAX;
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE, SIDE);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    encoder.set_filter(filter);
    if kind == ColorType::Indexed {
        encoder.set_palette((0..3 << depth as u8).map(|_| dice.u8(..)).collect::<Vec<u8>>());
    }
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    bytes
}

/// A card for each file, on a page of its own.
fn built(files: &[Vec<u8>], flags: &[&str]) -> Folder {
    let yaml = format!("fields: {{art: {{from: \"n ~ '.png'\"}}}}\ncards: [{{each: {{n: 1..{}}}}}]", files.len());
    let folder = deck(WHOLE_CARD, &yaml);
    for (number, file) in (1..).zip(files) {
        folder.write(&format!("{number}.png"), file);
    }
    folder.run(&with(&FRONTS, flags)).ok();
    folder
}

const FILTERS: [Filter; 6] = [Filter::NoFilter, Filter::Sub, Filter::Up, Filter::Avg, Filter::Paeth, Filter::Adaptive];

#[test]
#[ignore = "needs pdfimages"]
fn every_kind_of_png_comes_out_of_the_pdf_as_it_went_in() {
    let mut files = Vec::new();
    for kind in [ColorType::Grayscale, ColorType::Rgb, ColorType::GrayscaleAlpha, ColorType::Rgba] {
        files.extend(FILTERS.map(|filter| random_png(kind, BitDepth::Eight, filter, false)));
        files.push(random_png(kind, BitDepth::Sixteen, Filter::Paeth, false));
    }
    for depth in [BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight] {
        files
            .extend([ColorType::Indexed, ColorType::Grayscale].map(|kind| random_png(kind, depth, Filter::Sub, false)));
    }
    // This one is large enough for the quick compressor.
    let mut veiled = image::DynamicImage::from(painting(400, 400)).into_rgba8();
    veiled[(200, 200)][3] = 7;
    files.push(png(veiled));

    let folder = built(&files, &[]);
    folder.tool("pdfimages", &["-png", "a.pdf", "found"]);
    let mut found = (0..).map(|number| picture(&folder, &format!("found-{number:03}.png")));
    for (index, file) in files.iter().enumerate() {
        let given = image::load_from_memory(file).unwrap();
        assert!(found.next().unwrap() == given.to_rgb8(), "the colours of picture {index}");
        if given.color().has_alpha() {
            let mask = found.next().unwrap();
            let is_same = mask.pixels().zip(given.to_rgba8().pixels()).all(|(mask, pixel)| mask[0] == pixel[3]);
            assert!(is_same, "the opacity of picture {index}");
        }
    }
}

#[test]
fn an_opaque_picture_has_no_mask_whatever_its_filter() {
    let files = FILTERS.map(|filter| random_png(ColorType::Rgba, BitDepth::Eight, filter, true));
    assert_eq!(built(&files, &[]).pdf("a.pdf").count("Image"), files.len());
}

#[test]
fn a_pngs_data_is_not_compressed_again() {
    let file = png(painting(100, 100));
    let start = file.windows(4).position(|name| name == b"IDAT").unwrap() + 4;
    let folder = built(&[file.clone(), png(painting(9, 9))], &[]);
    assert!(folder.pdf("a.pdf").pages[0].pictures[0].bytes.starts_with(&file[start..start + 2000]));
}

#[test]
fn jpeg_shrinks_a_painting_and_leaves_flat_art_alone() {
    let flat =
        image::RgbImage::from_fn(400, 400, |x, y| [if (x / 25 + y / 25) % 2 == 0 { 255 } else { 0 }, 0, 0].into());
    let files = [png(painting(400, 400)), png(flat)];
    let pages = built(&files, &["--jpeg", "85"]).pdf("a.pdf").pages;
    let stored = &pages[0].pictures[0].bytes;
    assert!(stored.len() * 4 < files[0].len());
    let decoded = image::load_from_memory_with_format(stored, ImageFormat::Jpeg).unwrap().into_rgb8();
    let error: usize = decoded.iter().zip(&*painting(400, 400)).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < decoded.len() * 4, "the mean error is under four levels");
    assert!(image::guess_format(&pages[1].pictures[0].bytes).is_err());

    Folder::new().run(&["build", "yukk", "--jpeg", "0"]).exits(2).says("from 1 to 100");
}

#[test]
fn damage_deep_in_a_large_picture_is_found_by_check_and_by_adding_its_card() {
    let whole = png(painting(500, 700));
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 1;
    let folder = deck(WHOLE_CARD, "cards:\n- {name: Old, art: old.png}");
    folder.write("old.png", &whole);
    folder.write("damaged.png", &damaged);
    folder.write("cut.png", &whole[..whole.len() - 999]);
    for art in ["art=damaged.png", "art=cut.png"] {
        folder.run(&["add", "--name", "New", "--field", art]).exits(1).says("cannot be read");
    }
    folder.write("old.png", &damaged);
    folder.run(&["check"]).exits(1).says("the picture `old.png` cannot be read");
}

#[test]
fn a_pdf_that_is_too_large_to_send_says_how_to_shrink_it() {
    // Bytes after a JPEG's end are kept, and cost no time.
    let mut large = super::cmyk_jpeg([0, 0, 0, 50], jpeg_encoder::ColorType::Cmyk);
    let folder = deck(WHOLE_CARD, "cards: [{art: a.jpg}]");
    folder.write("a.jpg", &large);
    assert!(!folder.run(&FRONTS).ok().stderr.contains("too large"));
    large.resize(25_500_000, 0);
    large.extend([0xff, 0xd9]);
    folder.write("a.jpg", &large);
    folder.run(&FRONTS).ok().says("a.pdf is 26 MB").says("--jpeg 85 --max-dpi 300");
    assert!(!folder.run(&with(&FRONTS, &["--jpeg", "85", "--max-dpi", "300"])).ok().stderr.contains("too large"));
}

#[test]
#[ignore = "needs script"]
fn long_work_shows_progress_on_a_terminal() {
    let folder = deck(WHOLE_CARD, "cards: [{art: a.png}]");
    folder.write("a.png", png(painting(500, 700)));
    // Nothing reads the PDF until the bar has been seen, so the work is as long as it needs to be.
    let wait = "for _ in $(seq 300); do [ -e seen ] || sleep 0.1; done; cat > a.pdf";
    let line = format!("'{}' build -o /dev/stdout | ({wait})", env!("CARGO_BIN_EXE_coverstock"));
    let mut terminal = Command::new("script");
    terminal
        .args(["-qec", &line, "/dev/null"])
        .current_dir(folder.path(""))
        .env("TERM", "xterm")
        .env("SHELL", "/bin/sh");
    let mut child = terminal.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut screen = child.stdout.take().unwrap();
    let mut shown = String::new();
    let mut more = [0; 4096];
    while let Ok(count @ 1..) = screen.read(&mut more) {
        shown += &String::from_utf8_lossy(&more[..count]);
        if shown.contains("Writing the PDF") {
            folder.write("seen", "");
        }
    }
    assert!(child.wait().unwrap().success() && shown.contains("Writing the PDF"), "{shown}");
    assert_eq!(folder.pdf("a.pdf").pages[0].pictures.last().unwrap().pixels, (500, 700));
}
