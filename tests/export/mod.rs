//! `export`, with what it writes read back by other readers.

mod builder;
mod folder;
mod pictures;
mod site;
mod tools;
mod tts;

use std::fs;

use crate::common::{Folder, repo};
use image::RgbaImage;

/// A face of one flat colour, with a white spot near its top left corner. It has no bleed of its own.
const SWATCH: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9" data-resizable="">
  <rect data-set-width="card_width" data-set-height="card_height" data-set-fill="FIELD"/>
  <rect x="2" y="2" width="6" height="6" fill="#fff"/>
</svg>"##;

/// A folder with a deck whose cards' fronts are their `ink` and whose backs are their `rear`.
fn swatches(rest: &str) -> Folder {
    Folder::with(&[
        ("d/deck.yaml", &format!("template: front.svg\nback: back.svg\n{rest}")),
        ("d/front.svg", &SWATCH.replace("FIELD", "ink")),
        ("d/back.svg", &SWATCH.replace("FIELD", "rear")),
    ])
}

fn picture(folder: &Folder, path: &str) -> RgbaImage {
    image::load_from_memory(&folder.bytes(path)).unwrap().into_rgba8()
}

fn colour(picture: &RgbaImage, x: u32, y: u32) -> String {
    let [red, green, blue, _] = picture.get_pixel(x, y).0;
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn names(folder: &Folder, path: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(path)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn rows(folder: &Folder, path: &str) -> Vec<Vec<String>> {
    let mut table = csv::Reader::from_path(folder.path(path)).unwrap();
    table.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn the_manuals_examples_run() {
    for (page, made) in [("exporting", "pictures/fronts/001-wasp.png"), ("box-and-rules", "out/picnic-rules.pdf")] {
        let (text, folder) = (fs::read_to_string(repo(&format!("docs/{page}.md"))).unwrap(), Folder::new());
        for (info, body) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            match info.split_once("title=") {
                Some((_, name)) => folder.write(name, body),
                None if info == "text" => assert!(body.lines().all(|file| folder.path(file).is_file()), "{body}"),
                None => body.lines().for_each(|line| drop(folder.run(&Vec::from_iter(line.split(' ').skip(1))).ok())),
            }
        }
        assert!(folder.path(made).is_file());
    }
}
