//! A deck's zip opens again as the same deck, or says that it will not.

use serde_json::{Value, json};

use super::server::Studio;
use crate::common::Folder;

/// Downloads the deck as `sent.zip`, and gives the reply.
fn download(files: &[(&str, &str)], deck: &str) -> (Studio, Value) {
    let studio = Studio::serving(Folder::with(files), &[deck]);
    let packed = studio.post("pack", json!({}));
    studio.folder.write("sent.zip", studio.get(&format!("zip/{}", packed["id"].as_str().unwrap())).body);
    (studio, packed)
}

#[test]
fn an_expansion_opens_with_its_game_however_it_is_unzipped() {
    let base = ("base/deck.yaml", "cards: [{name: Rain}]");
    let more = ("more/deck.yaml", "extends: ../base\ncards: [{deck: base}, {name: Hail}]");
    let (studio, packed) = download(&[base, more, ("base/out/a.pdf", "")], "more");
    assert_eq!(packed["problems"], json!([]));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(studio.folder.bytes("sent.zip"))).unwrap();
    archive.extract(studio.folder.path("by-hand")).unwrap();
    studio.folder.run(&["cards", "by-hand/more"]).ok().says("Rain").says("Hail");
    assert!(!studio.folder.path("by-hand/more/base/out").exists());

    let (_, packed) = download(&[base, ("more/deck.yaml", "extends: base\ncards: [{name: A, count: lots}]")], "more");
    assert!(packed["problems"][0]["message"].as_str().unwrap().contains("may lack the other decks"));
}

#[test]
fn a_deck_file_of_another_name_is_the_one_that_opens() {
    let files =
        [("g/base.yaml", "cards: [{name: Rain}]"), ("g/more.yaml", "extends: base.yaml\ncards: [{name: Hail}]")];
    let (studio, _) = download(&files, "g/more.yaml");
    studio.folder.run(&["import", "sent.zip"]).ok();
    let cards = |deck: &str| studio.folder.run(&["cards", deck, "--json"]).ok().json();
    assert_eq!(cards("sent"), cards("g/more.yaml"));
}

const PICTURE: &str = r#"<svg width="9mm" height="9mm" viewBox="0 0 9 9"><circle r="9"/></svg>"#;

#[test]
fn whatever_the_deck_uses_is_in_its_zip() {
    let deck = "box: {cover: out/c.svg}\ncards: [{name: A, art: out/a.svg}, {name: B, art_fr: b.svg}]";
    for name in ["g/deck.yaml", "g/game.yaml"] {
        let mut files = vec![(name, deck), ("g/rules.md", "![A table](out/d.svg)"), ("g/out/old.pdf", "")];
        files.extend(["g/out/a.svg", "g/b.svg", "g/out/c.svg", "g/out/d.svg"].map(|file| (file, PICTURE)));
        let (studio, packed) = download(&files, name);
        assert_eq!((&packed["problems"], &packed["files"]), (&json!([]), &json!(6)), "{name}");
        studio.folder.run(&["import", "sent.zip"]).ok();
        studio.folder.run(&["check", "sent", "--strict"]).ok();
        studio.folder.run(&["rules", "sent"]).ok();
    }
}

#[test]
fn a_zip_that_lacks_something_says_so() {
    let said = |packed: &Value| packed["problems"][0]["message"].as_str().unwrap_or_default().to_owned();
    let files = [
        ("base/deck.yaml", "cards: [{name: Old, art: a.svg}]"),
        ("base/a.svg", PICTURE),
        ("more/deck.yaml", "cards: [{deck: ../base}, {name: New, art: base/a.svg}]"),
        ("more/base/a.svg", &PICTURE.replace("9\"/>", "4\"/>")),
    ];
    assert!(said(&download(&files, "more").1).contains("both have a `base/a.svg`"));

    let folder = Folder::with(&[("g/deck.yaml", "cards: [{name: A, art: ../far/a.svg}]"), ("far/a.svg", PICTURE)]);
    let packed = Studio::serving(folder, &["g", "--root", "far"]).post("pack", json!({}));
    assert!(said(&packed).contains("lacks 1 file from outside the deck's folder"), "{packed}");

    let hidden = [("g/deck.yaml", "cards: [{name: A, art: .art/b.svg}]"), ("g/.art/b.svg", PICTURE)];
    assert!(said(&download(&hidden, "g").1).contains("hidden in it, such as `b.svg`"));
}
