//! The rulebook's file and pages, and a deck's icons and styles.

use serde_json::{Value, json};

use super::server::{DECK, Studio, each, picture};
use crate::common::Folder;

#[test]
fn the_rulebook_is_set_unsaved_then_saved_and_undone() {
    let studio = Studio::usual();
    assert_eq!(studio.post("rulebook", json!({}))["version"], Value::Null);
    let long = "# Weather\n\n".to_owned() + &"Take a {coin} and a {cloud}.\n\n".repeat(150);
    let set = studio.post("rulebook-pages", json!({"text": long}));
    assert!(set["pages"].as_array().unwrap().len() > 1);
    assert_eq!((&set["problems"][0]["code"], &set["problems"][0]["line"]), (&json!("unknown-token"), &json!(3)));
    assert!(!studio.folder.path("game/rules.md").exists());
    let on_letter = studio.post("rulebook-pages", json!({"text": "Draw.", "paper": "letter"}));
    assert!((on_letter["pages"][0]["ratio"].as_f64().unwrap() - 8.5 / 11.0).abs() < 1e-6);

    assert_eq!(studio.post("rulebook-save", json!({"text": "Draw.\n"}))["isSaved"], true);
    assert_eq!(studio.folder.read("game/rules.md"), "Draw.\n");
    assert_eq!(studio.post("undo", json!({}))["undone"], "the change to the rulebook");
    assert!(!studio.folder.path("game/rules.md").exists());
}

#[test]
fn the_rulebook_keeps_its_name_its_line_endings_and_another_programs_change() {
    let studio = Studio::with(&[("deck.yaml", DECK), ("Rules.MD", "\u{feff}One.\r\n\r\nTwo.\r\n")]);
    let file = studio.post("rulebook", json!({}));
    assert_eq!(file["text"], "One.\n\nTwo.\n");
    let mine = json!({"text": "One.\n\nThree.\n", "version": file["version"]});
    studio.post("rulebook-save", mine.clone());
    assert_eq!(studio.folder.read("game/Rules.MD"), "\u{feff}One.\r\n\r\nThree.\r\n");

    let revision = studio.get("revision").json();
    studio.folder.write("game/Rules.MD", "Theirs.\n");
    assert_ne!(studio.get("revision").json(), revision);
    let refused = studio.post("rulebook-save", mine);
    assert_eq!((&refused["isSaved"], &refused["file"]["text"]), (&json!(false), &json!("Theirs.\n")));
    assert_eq!(studio.folder.read("game/Rules.MD"), "Theirs.\n");
}

#[test]
fn the_rulebook_and_icons_stay_within_the_folder() {
    let studio = Studio::usual();
    studio.folder.write("private.svg", picture("#123456"));
    let set = studio.post("rulebook-pages", json!({"text": "![](../private.svg)"}));
    assert_eq!(set["problems"][0]["code"], "outside-folder");
    assert!(!set["pages"].to_string().contains("#123456"));
    assert_eq!(studio.refused("settings", icon("../private.svg"))["code"], "outside-folder");

    assert_eq!(studio.refused("rulebook-picture", json!({"path": "../private.svg"}))["code"], "missing-picture");

    let built_in = Studio::serving(Folder::new(), &["meow"]);
    assert_eq!(built_in.post("rulebook", json!({}))["locked"]["code"], "built-in");
    assert_eq!(built_in.refused("rulebook-save", json!({"text": ""}))["code"], "built-in");
}

#[cfg(unix)]
#[test]
fn a_rulebook_that_links_out_of_the_folder_is_neither_read_nor_written() {
    let studio = Studio::usual();
    studio.folder.write("private.md", "Private.");
    std::os::unix::fs::symlink(studio.folder.path("private.md"), studio.folder.path("game/rules.md")).unwrap();
    assert_eq!(studio.post("rulebook", json!({}))["text"], "");
    assert_eq!(studio.refused("rulebook-save", json!({"text": "Mine."}))["code"], "outside-folder");
    assert_eq!(studio.folder.read("private.md"), "Private.");
}

fn icon(path: &str) -> Value {
    json!({"changes": [{"do": "set", "path": ["icons", "cloud"], "value": path}], "label": "adding the icon cloud"})
}

#[test]
fn an_icon_is_saved_and_undone_with_its_picture_unless_that_is_damaged() {
    let studio = Studio::usual();
    studio.post_bytes("picture?torn.png", &[], b"not a picture");
    assert_eq!(studio.refused("settings", icon("art/torn.png"))["code"], "bad-picture");
    assert!(studio.deck_file() == DECK && !studio.folder.path("game/art").exists());

    let drawing = picture("#123456").replace("<circle", "<script>ran()</script><circle");
    studio.post_bytes("picture?cloud.svg", &[], drawing.as_bytes());
    studio.post("settings", icon("art/cloud.svg"));
    assert_eq!(studio.folder.read("game/art/cloud.svg"), drawing);
    let shown = studio.post("setup", json!({}))["icons"][0]["svg"].to_string();
    assert!(shown.contains("#123456") && !shown.contains("ran()"));
    assert_eq!(studio.post("undo", json!({}))["undone"], "adding the icon cloud");
    assert!(studio.deck_file() == DECK && !studio.folder.path("game/art/cloud.svg").exists());
}

#[test]
fn a_style_that_cannot_be_drawn_is_refused() {
    let studio = Studio::usual();
    let change = json!({"changes": [{"do": "set", "path": ["styles", "hot", "fill"], "value": "reddish"}]});
    assert_eq!(studio.refused("settings", change)["code"], "bad-value");
    assert_eq!(studio.deck_file(), DECK);
}

#[test]
fn every_shape_that_is_offered_can_be_chosen() {
    let studio = Studio::usual();
    let shapes = studio.post("setup", json!({}))["shapes"].take();
    assert!(shapes.as_array().unwrap().len() > 2);
    for shape in shapes.as_array().unwrap() {
        studio.post("settings", json!({"changes": [{"do": "set", "path": ["shape"], "value": shape}]}));
    }
}

#[test]
fn only_tokens_that_print_as_typed_are_offered_for_defining() {
    let deck = format!("keywords: {{Wet: 'Slip {{puddle}}.'}}\nstyles: {{hot: {{fill: red}}}}\n{DECK}");
    let studio = Studio::with(&[("deck.yaml", &deck)]);
    let text = r"{Flying} {coin} {name} {Wet} [a]{hot} [b]{cold} \{plain} {Flying}";
    let undefined = studio.post("preview", studio.edit(0, json!({"text": text})))["undefined"]["text"].take();
    assert_eq!(each(&undefined, "token"), json!(["Flying", "puddle", "cold"]));
    assert_eq!(each(&undefined, "isStyle"), json!([false, false, true]));
}
