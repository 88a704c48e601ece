//! The manual's examples run, and its keys are those of the schema and the program.

use std::collections::BTreeSet;

use crate::common::{Folder, repo, words};

fn page(name: &str) -> String {
    std::fs::read_to_string(repo("docs").join(name)).unwrap().replace("\r\n", "\n")
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let found: Vec<&str> =
        page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn accepted_documented_and_schema_keys_are_the_same() {
    let folder = Folder::new();
    folder.run(&["new", "d"]).ok();
    assert!(folder.read("d/deck.yaml").starts_with("# yaml-language-server: $schema=deck.schema.json\n"));
    let schema: serde_json::Value = serde_json::from_str(&folder.read("d/deck.schema.json")).unwrap();
    let page = page("deck-file.md");
    for (heading, definition, deck) in [
        ("The deck file", "", "{qqqq: 1, cards: []}"),
        ("`print`", "/definitions/print", "{print: {qqqq: 1}, cards: []}"),
        ("`box`", "/definitions/box", "{box: {qqqq: 1}, cards: []}"),
        ("A field", "/definitions/field", "{fields: {a: {qqqq: 1}}, cards: []}"),
        ("A `file` entry", "/definitions/file", "cards: {file: a.csv, qqqq: 1}"),
        ("A `deck` entry", "/definitions/borrowed", "cards: {deck: d, qqqq: 1}"),
        ("A format", "/definitions/format", "{formats: {a: {qqqq: 1}}, cards: []}"),
        ("A zone", "/definitions/zone", "{formats: {a: {zones: {main: {qqqq: 1}}}}, cards: []}"),
        ("A rule", "/definitions/rule", "{formats: {a: {rules: [{name: b, qqqq: 1}]}}, cards: []}"),
    ] {
        folder.write("probe/deck.yaml", deck);
        let run = folder.run(&["cards", "probe"]).exits(1);
        let listed = run.stderr.split_once("choose from: ").unwrap().1.lines().next().unwrap();
        let accepted: BTreeSet<&str> = listed.split(", ").collect();
        let properties = schema.pointer(&format!("{definition}/properties")).unwrap().as_object().unwrap();
        assert_eq!(properties.keys().map(String::as_str).collect::<BTreeSet<_>>(), accepted, "schema: {heading}");
        let section = page.split_once(&format!("### {heading}\n")).unwrap().1.split("\n#").next().unwrap();
        let documented = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        assert_eq!(documented.collect::<BTreeSet<_>>(), accepted, "docs/deck-file.md: {heading}");
    }
}

#[test]
fn the_example_decks_pass_their_checks() {
    let (decks, spreadsheets) = (page("deck-file.md"), page("spreadsheets.md"));
    let folder = Folder::with(&[("cards.csv", blocks(&spreadsheets, "csv\n")[0])]);
    folder.run(&["check", "cards.csv", "--strict"]).ok();
    for example in [blocks(&decks, "yaml\n"), blocks(&spreadsheets, "yaml\n")].concat() {
        folder.write("deck.yaml", example);
        folder.run(&["check", "."]).ok();
    }
}

#[test]
fn the_example_commands_run() {
    let (page, folder) = (page("authoring.md"), Folder::new());
    for line in blocks(&page, "sh\n").into_iter().flat_map(str::lines) {
        folder.run(&words(line, '"')[1..]).ok();
    }
}
