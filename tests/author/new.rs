//! `new`

use crate::common::Folder;

#[test]
fn every_starter_is_clean_and_takes_cards() {
    for starter in ["dvorak", "ccg", "playing", "party"] {
        let folder = Folder::new();
        folder.run(&["new", "space_pirates", "--starter", starter]).ok().says("coverstock build space_pirates");
        assert!(folder.read("space_pirates/deck.yaml").contains("\nname: Space Pirates\n"));
        folder.run(&["check", "space_pirates", "--strict"]).ok();
        folder.run(&["add", "space_pirates", "--name", "Parrot", "--text", "Repeat that, please."]).ok();
        folder.run(&["add", "space_pirates", "--name", "Plank"]).ok();
        folder.run(&["check", "space_pirates", "--strict"]).ok();
        folder.run(&["cards", "space_pirates"]).ok().says("Parrot").says("Plank");
    }
}

#[test]
fn the_ccg_format_tells_legal_from_illegal() {
    let folder = Folder::new();
    folder.run(&["new", "#1 duel", "--starter", "ccg"]).ok();
    folder.run(&["check", "#1 duel", "--strict", "--decklist", "#1 duel/decklists/ember.txt"]).ok();
    folder.write("mixed.txt", folder.read("#1 duel/decklists/ember.txt") + "1 Undertow\n");
    folder.run(&["check", "#1 duel", "--decklist", "mixed.txt"]).exits(1).says("Loyalty");
}

#[test]
fn an_expansion_has_the_game_and_its_rules() {
    let folder = Folder::new();
    for game in ["curmudgeon", "meow", "yukk"] {
        folder.run(&["new", game, "--from", game]).ok();
        folder.run(&["check", game, "--strict"]).ok();
    }
    folder
        .run(&["add", "curmudgeon", "--name", "Draught", "--type", "Event"])
        .exits(1)
        .says("cost: a value is required");
    folder.run(&["add", "curmudgeon", "--name", "Draught", "--type", "Event", "--cost", "1"]).ok();
    folder.run(&["cards", "curmudgeon"]).ok().says("42 cards");
    folder.run(&["new", "other", "--from", "mewo"]).exits(1).says("did you mean `meow`");
}

#[test]
fn nothing_is_replaced() {
    let folder = Folder::with(&[("mine/card.svg", "my own")]);
    folder.run(&["new", "mine", "--starter", "party"]).exits(1).says("card.svg` is already there");
    assert!(folder.read("mine/card.svg") == "my own" && !folder.path("mine/deck.yaml").exists());
    folder.run(&["new", "mine"]).ok();
    folder.run(&["new", "mine"]).exits(1).says("deck.yaml` is already there");
}

#[test]
fn two_added_cards_are_in_the_pdf() {
    let folder = Folder::new();
    folder.run(&["new", "picnic"]).ok();
    folder.run(&["add", "picnic", "--name", "Wasp", "--type", "Thing", "--text", "Buzz."]).ok();
    folder.run(&["add", "picnic", "--name", "Newspaper", "--type", "Action", "--text", "Swat."]).ok();
    folder.run(&["build", "picnic"]).ok();
    let text = lopdf::Document::load(folder.path("out/picnic.pdf")).unwrap().extract_text(&[1]).unwrap();
    let text: String = text.split_whitespace().collect();
    assert!(["Wasp", "Buzz.", "Newspaper", "Swat."].iter().all(|word| text.contains(word)), "{text}");
}
