//! The Design screen's routes: which files they write, and what they refuse.

use serde_json::{Value, json};

use super::server::{DECK, Studio};
use crate::common::{Folder, repo};

const CARD: &str = r#"<svg viewBox="0 0 63.5 88.9"><rect width="9" height="9"/><text x="5" y="20" font-size="4">{{ name }}</text></svg>"#;

fn recolouring(studio: &Studio) -> Value {
    recolouring_of(studio, "front")
}

/// A request to colour the first layer of a side, as that is now.
fn recolouring_of(studio: &Studio, side: &str) -> Value {
    let drawing = studio.post("design", json!({"side": side}))["drawing"].take();
    let change = json!({"do": "set", "layer": drawing["layers"][1]["id"], "values": [["fill", "tan"]]});
    json!({"side": side, "version": drawing["version"], "label": "a colour", "changes": [change]})
}

#[test]
fn a_copy_of_a_frame_takes_no_file_of_the_users() {
    let deck = format!("template: auto\n{DECK}");
    let studio = Studio::with(&[("deck.yaml", &deck), ("modern.svg", "mine"), ("frames/parts.svg", "mine too")]);
    studio.post("design-start", json!({"side": "front", "frame": "modern"}));
    assert_eq!(studio.folder.read("game/modern.svg"), "mine");
    assert_eq!(studio.folder.read("game/frames/parts.svg"), "mine too");
    assert!(studio.folder.read("game/modern-2.svg").contains("frames-2/parts.svg#"));
    studio.folder.run(&["check", "game", "--strict"]).exits(0);
    studio.post("undo", json!({}));
    assert_eq!(studio.deck_file(), deck);
}

#[test]
fn cards_that_name_a_built_in_frame_themselves_get_its_copy() {
    let deck = "cards:\n  - {name: A, template: plain}\n  - {name: B}\n  - {name: C, template: plain}\n";
    let studio = Studio::with(&[("deck.yaml", deck)]);
    studio.post("design-save", recolouring(&studio));
    assert_eq!(studio.deck_file(), deck.replace("plain", "plain.svg"));
}

#[test]
fn a_change_is_saved_once_and_a_glimpse_never() {
    let studio = Studio::with(&[("deck.yaml", "template: card.svg\ncards: [{name: A}]"), ("card.svg", CARD)]);
    let request = recolouring(&studio);
    assert!(studio.post("design-glimpse", request.clone())["svg"].as_str().unwrap().contains("#d2b48c"));
    assert_eq!(studio.folder.read("game/card.svg"), CARD);
    studio.post("design-save", request.clone());
    assert_eq!(studio.refused("design-save", request)["code"], "changed");
    assert_eq!(studio.folder.read("game/card.svg"), CARD.replace(r#"9"/>"#, r#"9" fill="tan"/>"#));
}

#[test]
fn a_design_neither_reads_nor_is_written_outside_the_folder() {
    let folder = Folder::with(&[("game/deck.yaml", "template: ../card.svg\ncards: [{name: A}]"), ("card.svg", CARD)]);
    let studio = Studio::serving(folder, &["game", "--root", "."]);
    assert_eq!(studio.post("design", json!({"side": "front"}))["locked"]["code"], "outside-folder");
    assert_eq!(studio.refused("design-save", recolouring(&studio))["code"], "outside-folder");
    assert_eq!(studio.folder.read("card.svg"), CARD);

    let studio = Studio::usual();
    studio.folder.write("private.svg", super::server::picture("#123456"));
    let mut request = recolouring(&studio);
    let values = json!([["href", studio.folder.path("private.svg")], ["width", "9"], ["height", "9"]]);
    request["changes"] = json!([{"do": "add", "within": "", "element": {"tag": "image", "values": values}}]);
    assert!(!studio.post("design-glimpse", request)["svg"].as_str().unwrap().contains("#123456"));
    for choice in
        [json!({"side": "front", "frame": "../private"}), json!({"side": "front", "upload": "../private.svg"})]
    {
        studio.refused("design-start", choice);
    }
    assert_eq!(studio.deck_file(), DECK);
}

#[test]
fn uploads_and_changes_have_their_limits() {
    let studio = Studio::usual();
    let font = std::fs::read(repo("templates/fonts/OswaldCard-Bold.ttf")).unwrap();
    assert_eq!(studio.post_bytes("font?..%2F..%5Cup.ttf", &[], &font).json()["family"], "Oswald Card");
    assert!(studio.folder.path("game/fonts/up.ttf").is_file());
    assert_eq!(studio.post_bytes("font?page.html", &[], &font).json()["refused"][0]["code"], "bad-font");
    assert_eq!(studio.post_bytes("font?a.ttf", &["Origin: http://other.example"], &font).status, 403);
    assert_eq!(studio.post_bytes("font?a.ttf", &[], &vec![0; (20 << 20) + 1]).status, 413);

    let mut request = recolouring(&studio);
    request["changes"] = vec![request["changes"][0].clone(); 501].into();
    assert_eq!(studio.refused("design-save", request)["code"], "limit");
    let deep = format!("<svg>{}", "<g>".repeat(100_000));
    let path = studio.post_bytes("picture?deep.svg", &[], deep.as_bytes()).json()["path"].take();
    assert_eq!(studio.refused("design-start", json!({"side": "front", "upload": path}))["code"], "limit");
}

#[test]
fn a_games_own_focus_field_is_never_written_over() {
    let deck = "fields: {focus: {role: stat}}\ncards: [{name: Monk, focus: 3, art: a.svg}]";
    let studio = Studio::with(&[("deck.yaml", deck), ("a.svg", &super::server::picture("#123456"))]);
    let design = studio.post("design", json!({"side": "front"}));
    let request = json!({
        "side": "front", "card": design["card"], "version": design["drawing"]["version"], "label": "", "focus": "top 2x",
    });
    assert!(studio.refused("design-save", request)["message"].as_str().unwrap().contains("of its own called `focus`"));
    assert_eq!(studio.deck_file(), deck);
}

/// Each card's size, and the key that its back's picture is known by.
fn looks(studio: &Studio) -> Vec<Value> {
    let cards = studio.deck()["cards"].take();
    cards.as_array().unwrap().iter().map(|card| json!([card["size"], card["back"]])).collect()
}

#[test]
fn a_copy_of_a_frame_leaves_every_card_its_size_and_its_back() {
    let decks = [
        "cards: [{name: A, template: classic}, {name: B, template: classic, back: gold.svg}, {name: C, template: modern}]",
        "template: tarot\ncards: [{name: A}, {name: B, template: classic}]",
        "template: tarot\ncards: [{name: A, size: poker, back: gold.svg}, {name: B}]",
        "template: classic\ncards: [{name: A, template: tarot}, {name: B}]",
        "template: modern\ncards: [{name: A}, {deck: meow-reference}]",
        "cards: [{name: A}, {deck: meow-reference}]",
    ];
    for deck in decks {
        let studio = Studio::with(&[("deck.yaml", deck), ("gold.svg", CARD)]);
        let before = looks(&studio);
        studio.post("design-save", recolouring(&studio));
        assert_ne!(studio.deck_file(), deck);
        assert_eq!(looks(&studio), before, "{}", studio.deck_file());
    }
}

#[test]
fn a_second_faces_own_frame_is_copied_for_that_face_alone() {
    let deck = "back: same\ntemplate: low-ink\ncards: [{name: A, back_template: plain}]";
    let studio = Studio::with(&[("deck.yaml", deck)]);
    studio.post("design-save", recolouring_of(&studio, "back"));
    assert_eq!(studio.deck_file(), deck.replace("plain", "plain.svg"));
}

#[test]
fn borrowed_cards_keep_the_designs_of_their_own_decks() {
    let deck = "cards: [{deck: a}, {deck: b}]";
    let others = [("a/deck.yaml", "template: plain\ncards: [{name: A}]"), ("b/deck.yaml", "cards: [{name: B}]")];
    let studio = Studio::with(&[("deck.yaml", deck), others[0], others[1]]);
    let refusal = studio.refused("design-save", recolouring(&studio));
    assert!(refusal["message"].as_str().unwrap().contains("that B has from its own deck"));
    assert_eq!(studio.deck_file(), deck);
}

#[test]
fn a_picture_in_another_folder_is_still_found_by_its_design() {
    let studio = Studio::with(&[("deck.yaml", "cards: sets/one.csv"), ("sets/one.csv", "name,back\nA,moon.png\n")]);
    image::RgbImage::new(750, 1050).save(studio.folder.path("game/sets/moon.png")).unwrap();
    let version = studio.post("design", json!({"side": "back"}))["drawing"]["version"].take();
    let name = json!({"do": "name", "layer": "0", "name": "The {{ moon"});
    studio.post("design-save", json!({"side": "back", "version": version, "label": "", "changes": [name]}));
    assert!(studio.folder.read("game/back.svg").contains(r#"href="sets/moon.png""#));
    studio.folder.run(&["check", "game"]).exits(0);
}

#[test]
fn a_layer_stays_with_the_names_that_it_uses() {
    let card = r#"<svg viewBox="0 0 63.5 88.9"><g data-let="w = 9"><rect data-set-width="w" height="9"/></g></svg>"#;
    let studio = Studio::with(&[("deck.yaml", "template: card.svg\ncards: [{name: A}]"), ("card.svg", card)]);
    let mut request = recolouring(&studio);
    request["changes"] = json!([{"do": "reorder", "layer": "0.0", "within": ""}]);
    assert!(studio.refused("design-save", request)["message"].as_str().unwrap().contains("its group works out"));
    assert_eq!(studio.folder.read("game/card.svg"), card);
}

#[test]
fn a_picture_under_any_heading_can_be_panned_again_and_again() {
    let deck = "template: classic\ncards: [{name: Monk, illustration: a.svg}]";
    let studio = Studio::with(&[("deck.yaml", deck), ("a.svg", &super::server::picture("#123456"))]);
    for focus in ["30% 60% 2x", "10% 20% 3x"] {
        let design = studio.post("design", json!({"side": "front"}));
        let version = &design["drawing"]["version"];
        studio.post(
            "design-save",
            json!({"side": "front", "card": design["card"], "version": version, "label": "", "focus": focus}),
        );
    }
    let fields = studio.post("design", json!({"side": "front"}))["fields"].take();
    assert!(fields.as_array().unwrap().iter().all(|field| field["name"] != "focus"), "{fields}");
}
