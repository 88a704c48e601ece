//! The built-in games, built by the binary alone in an empty folder.

use crate::common::{Folder, Run};

#[test]
fn each_game_has_its_cards_and_pages_on_both_papers() {
    let folder = Folder::new();
    for (game, cards, pages) in [("yukk", 45, 10), ("curmudgeon", 41, 10), ("meow", 104, 24)] {
        for paper in ["letter", "a4"] {
            let run = folder.run(&["build", game, "--paper", paper]).ok().says(&format!("{cards} cards"));
            assert!(!run.stderr.contains("warning"), "{}", run.stderr);
            assert_eq!(folder.pdf(&format!("out/{game}.pdf")).pages.len(), pages);
        }
        let text = folder.pdf(&format!("out/{game}.pdf")).text();
        for card in folder.run(&["cards", game, "--json"]).json().as_array().unwrap() {
            assert!(text.contains(card["name"].as_str().unwrap()), "{card}");
        }
    }
}

#[test]
fn the_bytes_depend_on_neither_cores_nor_system_fonts() {
    let folder = Folder::new();
    let decks = ["yukk", "yukk-counters", "curmudgeon", "curmudgeon-tracker", "meow", "meow-reference"];
    folder.run(&[&["build", "--out", "a"], &decks[..]].concat()).ok();
    let mut alone = folder.command();
    alone
        .args(["build", "--out", "b"])
        .args(decks)
        .env("RAYON_NUM_THREADS", "1")
        .env("COVERSTOCK_SYSTEM_FONTS", "nowhere");
    Run::of(&mut alone).ok();
    Run::of(folder.command().args(["build", "--out", "c"]).args(decks).env("RAYON_NUM_THREADS", "7")).ok();
    for deck in decks {
        let bytes = |run: &str| folder.bytes(&format!("{run}/{deck}.pdf"));
        assert!(bytes("a") == bytes("b") && bytes("a") == bytes("c"), "{deck}");
    }
}

#[test]
fn a_decklist_prints_just_its_cards_and_copies() {
    let folder = Folder::with(&[("list.txt", "3 Snuff\n2x herbal tea\nOxygen\n")]);
    folder.run(&["build", "curmudgeon", "--decklist", "list.txt", "-o", "list.pdf"]).ok().says("6 cards");
    let pdf = folder.pdf("list.pdf");
    let copies = |name: &str| pdf.pages[0].texts.iter().filter(|text| text.text == name).count();
    assert_eq!(
        (pdf.pages.len(), copies("Snuff"), copies("Herbal Tea"), copies("Oxygen"), copies("Spite")),
        (2, 3, 2, 1, 0)
    );
}

#[test]
fn no_deck_named_means_this_folder_else_all_of_decks() {
    let folder =
        Folder::with(&[("decks/a/deck.yaml", "cards: [{name: A}]"), ("decks/b/deck.yaml", "cards: [{name: B}]")]);
    folder.run(&["build"]).ok();
    assert!(folder.path("out/a.pdf").exists() && folder.path("out/b.pdf").exists());
    folder.write("deck.yaml", "cards: [{name: Here}]");
    folder.run(&["build", "-o", "here.pdf"]).ok();
    assert!(folder.pdf("here.pdf").text().starts_with("Here"));
    Folder::new().run(&["build"]).exits(1).says("yukk");
    Folder::new().run(&[]).ok().says("coverstock new");
    Folder::new().run(&["completions", "bash"]).ok().says("--back-offset");
}

#[test]
fn a_maybeboard_is_not_printed_but_a_sideboard_is() {
    let deck = "cards: [{name: Oar}, {name: Tern}, {name: Reef}]";
    let folder = Folder::with(&[("deck.yaml", deck), ("list.txt", "2 Oar\nSideboard\n1 Tern\nConsidering\n4 Reef\n")]);
    let run = folder.run(&["build", ".", "--decklist", "list.txt", "-o", "list.pdf"]);
    run.ok().says("3 cards").says("the maybeboard of `list` is left out: 4 cards");
}
