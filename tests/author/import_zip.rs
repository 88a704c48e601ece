//! `import` and `serve`, given a zip.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::common::Folder;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_deck_comes_out_as_it_went_in_even_with_a_mistake() {
    let folder = Folder::new();
    let deck = "# Mine\r\ncards: [{name: Rain\r\n";
    folder.write("Weather.ZIP", zipped(&[("w/deck.yaml", deck), ("w/art/a.txt", "a"), ("w/.git/config", "x")]));
    folder.run(&["import", "Weather.ZIP"]).ok().says("Unpacked 2 files").says("1 hidden file");
    assert_eq!([folder.read("Weather/deck.yaml"), folder.read("Weather/art/a.txt")], [deck, "a"]);
    assert!(!folder.path("Weather/.git").exists());
    folder.run(&["import", "Weather.ZIP"]).exits(1).says("already there");
    folder.run(&["serve", "Weather.ZIP"]).exits(1).says("serve that folder");
}

#[test]
fn a_zipped_spreadsheet_brings_its_pictures() {
    let folder = Folder::new();
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>"#;
    folder.write("w.zip", zipped(&[("cards.csv", "name,art\nRain,art/rain.svg\n"), ("art/rain.svg", picture)]));
    folder.run(&["import", "w.zip"]).ok().says("Imported 1 card");
    folder.run(&["check", "w", "--strict"]).ok();
}

#[test]
fn a_zip_reaches_nothing_outside_its_folder() {
    let folder = Folder::with(&[("mine/deck.yaml", "cards: [{name: Secret}]")]);
    folder.write("a.zip", zipped(&[("deck.yaml", "cards: []"), ("../mine/more.txt", "x")]));
    folder.run(&["import", "a.zip"]).exits(1).says("outside the deck's folder");
    assert!(!folder.path("a").exists() && !folder.path("mine/more.txt").exists());

    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("deck.yaml", "../mine/deck.yaml", SimpleFileOptions::default()).unwrap();
    folder.write("b.zip", writer.finish().unwrap().into_inner());
    folder.run(&["import", "b.zip"]).exits(1).says("a link");

    for (name, named) in [("c", "mine"), ("d", "../mine"), ("e", "../mine/deck.yaml"), ("f", "MINE")] {
        folder.write("x.zip", zipped(&[("deck.yaml", &format!("cards: [{{deck: {named}}}]"))]));
        folder.run(&["import", "x.zip", "-o", name]).ok();
        folder.run(&["cards", name]).exits(1).says("within its own folder");
    }

    folder.write("y.zip", zipped(&[("deck.yaml", r#"cards: [{deck: " .."}]"#)]));
    folder.run(&["import", "y.zip", "-o", "mine/within"]).ok();
    folder.run(&["cards", "mine/within"]).exits(1);

    folder.write("cut.zip", &zipped(&[("deck.yaml", "cards: []")])[..40]);
    folder.run(&["import", "cut.zip"]).exits(1).says("cannot unpack");
}

#[test]
fn the_deck_or_the_sheet_is_found_among_other_files() {
    let folder = Folder::new();
    let deck = "cards: [{name: Rain}]";
    let sheet = "name\nRain\n";
    folder.write("a.zip", zipped(&[("g/deck.yaml", deck), ("README.txt", "Hello")]));
    folder.run(&["import", "a.zip"]).ok().says("`README.txt`");
    assert_eq!(folder.read("a/deck.yaml"), deck);

    let beside = [
        ("cards.csv", sheet),
        ("_config.yml", "theme: x"),
        ("old/deck.yaml", deck),
        ("rules.md", "# Play"),
        ("decklists/b.txt", "1 Rain"),
    ];
    folder.write("b.zip", zipped(&beside));
    folder.run(&["import", "b.zip"]).ok().says("Imported 1 card");
    assert_eq!([folder.read("b/rules.md"), folder.read("b/decklists/b.txt")], ["# Play", "1 Rain"]);

    for (files, why) in [
        (&[("g/deck.yaml", deck), ("h/deck.yaml", deck)][..], "several decks"),
        (&[("a.csv", sheet), ("b.csv", sheet)], "several spreadsheets"),
        (&[], "holds no files"),
    ] {
        folder.write("c.zip", zipped(files));
        folder.run(&["import", "c.zip"]).exits(1).says(why);
    }
}

#[test]
fn a_picture_named_on_a_mac_is_found() {
    let folder = Folder::new();
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>"#;
    let deck = "cards: [{name: Sword, art: \u{e9}p\u{e9}e.svg}]";
    folder.write("w.zip", zipped(&[("deck.yaml", deck), ("e\u{301}pe\u{301}e.svg", picture), ("Icon\r", "")]));
    folder.run(&["import", "w.zip"]).ok();
    folder.run(&["check", "w", "--strict"]).ok();
}
