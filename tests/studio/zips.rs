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
