use super::{colour, names, picture, rows, swatches};
use crate::common::Folder;

const DECK: &str = r#"cards:
  - {name: No, type: Thing, count: 2, text: "2*3*4 and +1/+1 and */*"}
  - {name: 007, text: "<b>Salt & pepper</b> {{ 7*7 }}"}
  - {name: 1.10, text: "=1+1 [add(1,2)] 50%r"}
  - {name: "Crème / “brûlée”?", text: "One line.\nAnother | one."}
"#;

/// What each card of a deck prints.
fn printed(folder: &Folder, deck: &str) -> Vec<String> {
    let template = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
        <text font-size="3" data-box="3 3 57 80">{{ name }}: {{ text }}</text></svg>"#;
    let cards = folder.run(&["cards", deck, "--json"]).ok().json();
    let wording = |card: &serde_json::Value| serde_json::json!({"name": card["name"], "text": card["text"]});
    let cards: Vec<_> = cards.as_array().unwrap().iter().map(wording).collect();
    folder.write("plain/t.svg", template);
    folder
        .write("plain/deck.yaml", serde_json::json!({"template": "t.svg", "back": "none", "cards": cards}).to_string());
    folder.run(&["build", "plain", "-o", "plain.pdf", "--layout", "single"]).ok();
    folder.pdf("plain.pdf").pages.iter().flat_map(|page| &page.texts).map(|line| line.text.clone()).collect()
}

#[test]
fn lackey_and_cockatrice_come_back_through_import_with_the_same_names_and_text() {
    let folder = Folder::with(&[("d/deck.yaml", DECK)]);
    let before = printed(&folder, "d");
    assert_eq!(before[1], "007: <b>Salt & pepper</b> {{ 7*7 }}");
    for (kind, file) in [("lackey", "lackey/d/sets/carddata.txt"), ("cockatrice", "cockatrice/d.xml")] {
        folder.run(&["export", kind, "d", "-o", kind]).ok();
        let back = format!("from-{kind}");
        folder.run(&["import", file, "-o", &back]).ok();
        assert_eq!(printed(&folder, &back), before, "{kind}");
    }
    for line in folder.read("lackey/d/sets/carddata.txt").lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let file = format!("lackey/d/sets/setimages/{}/{}.jpg", cells[1], cells[2]);
        assert_eq!(picture(&folder, &file).dimensions(), (600, 840));
    }
    assert!(folder.path("lackey/d/sets/setimages/general/cardback.jpg").is_file());
    assert_eq!(names(&folder, "cockatrice/pics/CUSTOM"), ["007.jpg", "1.10.jpg", "Crème   “brûlée”.jpg", "No.jpg"]);
    let set = folder.read("cockatrice/d.xml");
    assert!(!roxmltree::Document::parse(&set).unwrap().descendants().any(|node| node.has_tag_name("b")));
}

#[test]
fn a_name_that_cannot_be_a_file_gets_a_warning_for_cockatrice() {
    let folder = Folder::with(&[("d/deck.yaml", "cards: [{name: CON}]")]);
    folder.run(&["export", "cockatrice", "d", "-o", "o"]).ok().says("this name cannot be a file's");
    assert!(!folder.path("o/pics").exists());
}

#[test]
fn mush_and_csv_keep_text_inert_and_follow_a_decklist() {
    let folder = Folder::with(&[("d/deck.yaml", DECK), ("mine.txt", "2 1.10\n")]);
    for kind in ["mush", "csv"] {
        folder.run(&["export", kind, "d", "-o", "o", "--decklist", "mine.txt"]).ok().says("2 cards");
    }
    let card = "loadcard 1.10/T/=1+1 \\[add\\(1,2)\\] 50\\%r\n";
    assert_eq!(folder.read("o/mine.mush.txt"), format!("cleardeck\n{card}{card}"));
    assert_eq!(rows(&folder, "o/mine.csv"), [["1.10", "2", "", "'=1+1 [add(1,2)] 50%r"]]);
}

const MIXED: &str = "cards:
  - {name: Toad, type: Action - Slow, cost: 3, ink: red, rear: blue, back: own.svg, rarity: rare, attack: 1, health: 2}
  - {name: Newt, type: Actionable, cost: '{X}{2}{G/W}', ink: red, rear: '#ff0', count: 2, related: Toad}
  - {name: Pond, cost: 1GG, ink: '#0f0', rear: '#ff0', size: poker landscape}
";

fn mixed() -> Folder {
    let folder = swatches(MIXED);
    folder.write("d/own.svg", folder.read("d/back.svg"));
    folder
}

/// The colour of a JPEG at a point, with each channel either on or off.
fn hue(folder: &Folder, path: &str, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = picture(folder, path).get_pixel(x, y).0;
    [red, green, blue].map(|channel| channel / 128)
}

#[test]
fn lackey_keeps_a_cards_own_back() {
    let folder = mixed();
    folder.run(&["export", "lackey", "d", "-o", "o"]).ok();
    let data = folder.read("o/d/sets/carddata.txt");
    let images: Vec<&str> = data.lines().skip(1).map(|line| line.split('\t').nth(2).unwrap()).collect();
    assert_eq!(images, ["001-toad,001-toad-back", "002-newt", "003-pond"]);
    assert_eq!(hue(&folder, "o/d/sets/setimages/general/001-toad-back.jpg", 300, 400), [0, 0, 1]);
    assert_eq!(hue(&folder, "o/d/sets/setimages/general/cardback.jpg", 300, 400), [1, 1, 0]);
    assert!(folder.read("o/d/plugininfo.txt").contains("ISALLOWINGMULTIPLECARDBACKS"));
    assert!(folder.read("o/d/decks/d.dek").contains(r#"<name id="001-toad,001-toad-back">Toad</name>"#));
}

#[test]
fn cockatrice_gets_upright_pictures_and_the_properties_that_it_sorts_by() {
    let folder = mixed();
    folder.run(&["export", "cockatrice", "d", "-o", "o"]).ok();
    // Turned clockwise, as Cockatrice shows it, the white spot is at the top left again.
    assert_eq!(picture(&folder, "o/pics/CUSTOM/Pond.jpg").dimensions(), (600, 840));
    assert_eq!(hue(&folder, "o/pics/CUSTOM/Pond.jpg", 45, 795), [1, 1, 1]);
    assert_eq!(hue(&folder, "o/pics/CUSTOM/Pond.jpg", 555, 45), [0, 1, 0]);
    let text = folder.read("o/d.xml");
    let set = roxmltree::Document::parse(&text).unwrap();
    let column = |tag: &str| -> Vec<&str> {
        let cards = set.descendants().filter(|node| node.has_tag_name("card"));
        let found = cards.map(|card| card.descendants().find(|node| node.has_tag_name(tag)));
        found.map(|node| node.map_or("", |node| node.text().unwrap())).collect()
    };
    assert_eq!(column("manacost"), ["3", "{X}{2}{G/W}", "1GG"]);
    assert_eq!(column("cmc"), ["3", "3", "3"]);
    assert_eq!(column("maintype"), ["Action", "Actionable", ""]);
    assert_eq!(column("pt"), ["1/2", "", ""]);
    assert_eq!(column("related"), ["", "Toad", ""]);
    assert_eq!(column("landscapeOrientation"), ["", "", "1"]);
    let text = folder.read("o/d.cod");
    let list = roxmltree::Document::parse(&text).unwrap();
    let parts = list.root_element().children().filter(|node| node.is_element());
    assert_eq!(Vec::from_iter(parts.map(|node| node.tag_name().name())), ["deckname", "comments", "zone"]);
}

#[test]
fn mush_loads_every_type_but_action_as_a_thing() {
    let folder = mixed();
    folder.run(&["export", "mush", "d", "-o", "o"]).ok();
    let code = "cleardeck\nloadcard Toad/A/\nloadcard Newt/T/\nloadcard Newt/T/\nloadcard Pond/T/\n";
    assert_eq!(folder.read("o/d.mush.txt"), code);
}

#[test]
fn tts_puts_a_card_on_its_side_in_the_same_pile() {
    let folder = mixed();
    folder.run(&["export", "tts", "d", "-o", "o", "--where", "name != 'Toad'"]).ok();
    let object: serde_json::Value = serde_json::from_str(&folder.read("o/d.json")).unwrap();
    let [pile] = &object["ObjectStates"].as_array().unwrap()[..] else { panic!("{object}") };
    assert_eq!(pile["DeckIDs"], serde_json::json!([100, 100, 101]));
    assert_eq!(pile["SidewaysCard"], false);
    assert_eq!(pile["ContainedObjects"][2]["SidewaysCard"], true);
    assert_eq!(pile["CustomDeck"]["1"]["UniqueBack"], false);
}

#[test]
fn every_kind_takes_part_of_a_deck() {
    let folder = mixed();
    folder.write("mine.txt", "3 Toad\n1 Pond\n");
    let export = |kind: &str, flags: &[&str]| folder.run(&[&["export", kind, "d", "-o", kind], flags].concat());
    export("png", &["--only", "pond", "--dpi", "30"]).ok();
    assert_eq!(names(&folder, "png/fronts"), ["003-pond.png"]);
    assert_eq!(colour(&picture(&folder, "png/fronts/003-pond.png"), 50, 40), "#00ff00");
    export("mush", &["--decklist", "mine.txt", "--where", "ink == 'red'"]).ok();
    assert_eq!(folder.read("mush/mine.mush.txt"), format!("cleardeck\n{}", "loadcard Toad/A/\n".repeat(3)));
    export("cockatrice", &["--only", "Pond"]).ok().says("a set of 1 card");
    assert_eq!(names(&folder, "cockatrice/pics/CUSTOM"), ["Pond.jpg"]);
    assert!(!folder.read("cockatrice/d.xml").contains("Newt") && !folder.read("cockatrice/d.cod").contains("Newt"));
    export("site", &["--only", "Newt"]).ok().says("a gallery of 1 card");
    let sheet = &folder.pdf("site/d.pdf").pages[0];
    assert!(sheet.filled([0, 255, 0]).is_empty() && !sheet.filled([255, 0, 0]).is_empty());
    export("csv", &["--only", "Frog"]).exits(1).says("no card `Frog`");
    export("csv", &["--where", "name == 'Frog'"]).exits(1).says("no card of d is chosen");

    export("csv", &["--changed"]).exits(1).says("coverstock printed");
    folder.run(&["printed", "d"]).ok();
    export("csv", &["--changed"]).ok().says("nothing is new");
    assert!(!folder.path("csv").exists());
    folder.write("d/deck.yaml", folder.read("d/deck.yaml").replace("count: 2", "count: 5").replace("#0f0", "#0a0"));
    export("csv", &["--changed"]).ok();
    let copies: Vec<_> = rows(&folder, "csv/d.csv").into_iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(copies, ["Newt 3", "Pond 1"]);
}

#[test]
fn other_tools_find_a_cards_parts_by_their_roles() {
    let deck = "template: auto\nfields: {quip: {role: flavour}, toll: {role: cost}}\n\
        cards: [{name: Swat, kind: Action, toll: 2, effect: Destroy a wasp., quip: Got it.}]";
    let folder = Folder::with(&[("d/deck.yaml", deck)]);
    for kind in ["tts", "mush", "cockatrice"] {
        folder.run(&["export", kind, "d", "-o", kind]).ok();
    }
    assert!(folder.read("tts/d.json").contains(r#""Description": "Destroy a wasp.""#));
    assert!(folder.read("mush/d.mush.txt").contains(r#"loadcard Swat/A/Destroy a wasp. ("Got it.")"#));
    let set = folder.read("cockatrice/d.xml");
    for part in ["<text>Destroy a wasp.</text>", "<maintype>Action</maintype>", "<cmc>2</cmc>"] {
        assert!(set.contains(part), "{set}");
    }
}
