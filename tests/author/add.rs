//! `add`

use crate::common::Folder;

const DECK: &str = "# My game\nfields:\n  cost: {type: integer, max: 5}\ncards:\n  - name: Rope  # a favourite\n    flavor: Long.\n\n# The end\n";

#[test]
fn a_card_joins_the_deck_file_and_nothing_else_changes() {
    let folder = Folder::with(&[("deck.yaml", DECK)]);
    let flags =
        ["--name", "No", "--text", "-1: gain {coin}", "--flavour", "Sharp.", "--corner", "2", "--field", "Qty=3"];
    folder.run(&[&["add", "."], &flags[..]].concat()).ok().says("Added No to deck.yaml");
    let card = "  - name: No\n    cost: 2\n    text: \"-1: gain {coin}\"\n    flavor: Sharp.\n    count: 3\n";
    assert_eq!(folder.read("deck.yaml"), DECK.replace("Long.\n", &format!("Long.\n{card}")));
}

#[test]
fn a_bad_card_is_refused() {
    let folder = Folder::with(&[("deck.yaml", DECK)]);
    folder.run(&["add", ".", "--name", "Saw", "--cost", "9"]).exits(1).says("above the most").says("not added");
    folder.run(&["add", ".", "--name", "Saw", "--count", "-1"]).exits(1).says("whole number");
    folder.run(&["add", ".", "--name", "Saw", "--field", "title=Axe"]).exits(2).says("twice");
    folder.run(&["add", "."]).exits(2).says("--name");
    assert_eq!(folder.read("deck.yaml"), DECK);
    folder.run(&["add", ".", "--name", "Saw", "--field", "cots=1"]).ok().says("did you mean `cost`");
}

#[test]
fn a_spreadsheet_keeps_its_encoding_and_separator() {
    let folder = Folder::with(&[("deck.yaml", "cards: {file: a.csv, columns: {name: Nom}}")]);
    folder.write("a.csv", b"Nom;Qty\r\nCaf\xe9;2\r\n");
    folder.run(&["add", ".", "--name", "Thé; vert", "--count", "3", "--text", "=1+1"]).ok().says("a.csv");
    assert_eq!(folder.bytes("a.csv"), b"Nom;Qty;text\r\nCaf\xe9;2\r\n\"Th\xe9; vert\";3;'=1+1\r\n");
    assert_eq!(folder.run(&["cards", ".", "--json"]).json()[1]["text"], "=1+1");
}

#[test]
fn a_source_that_cannot_be_changed_says_what_to_do() {
    let folder = Folder::with(&[
        ("a.json", r#"[{"name": "Rope"}]"#),
        ("a.csv", "name\nRope\n"),
        ("pulled.yaml", "cards: {file: a.csv, url: 'http://127.0.0.1/sheet'}"),
        ("list.yaml", "cards:\n  - a.json\n"),
    ]);
    let add = |deck: &str| folder.run(&["add", deck, "--name", "Saw"]);
    add("a.json").exits(1).says("save it as CSV");
    add("pulled.yaml").exits(1).says("make the change at http://127.0.0.1/sheet");
    add("curmudgeon").exits(1).says("--from curmudgeon");
    add("list.yaml").ok();
    assert_eq!(folder.read("list.yaml"), "cards:\n  - a.json\n  - name: Saw\n");
}

#[test]
fn only_the_new_card_has_to_print() {
    let long = "Far too many words. ".repeat(300);
    let deck = format!("cards:\n  - {{name: Old, text: {long}}}\n  - {{name: Lost, art: gone.png}}\n");
    let folder = Folder::with(&[("deck.yaml", &deck)]);
    folder.run(&["add", ".", "--name", "Wordy", "--text", &long]).exits(1).says("Wordy");
    folder.run(&["add", ".", "--name", "Old", "--text", &long]).exits(1);
    folder.run(&["add", ".", "--name", "Unseen", "--art", "gone.png"]).exits(1).says("gone.png");
    assert_eq!(folder.read("deck.yaml"), deck);
    assert_eq!(folder.run(&["add", ".", "--name", "Fine"]).ok().stderr, "");
}
