//! The deck that `export site` gives to players. The browser tests run the builder itself.

use std::io::{Cursor, Read};

use super::names;
use crate::common::{Folder, Run, repo};

const CARD: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <text x="5" y="9" font-size="4">{{ name }}</text><text x="5" y="19" font-size="4">{{ SHOWN }}</text></svg>"#;
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>"#;

/// Exports with a web build of one file.
fn export(folder: &Folder, deck: &str, more: &[&str]) -> Run {
    let manifest = serde_json::json!({"coverstock": env!("CARGO_PKG_VERSION"), "folder": "v-1", "files": ["a.js"]});
    folder.write("app/app.json", manifest.to_string());
    folder.write("app/v-1/a.js", "script");
    folder.write("app/v-1/player.html", "<title>{{title}}</title>{{game}}");
    folder.run(&[&["export", "site", deck, "-o", "site", "--app", "app"], more].concat())
}

/// Unpacks the published deck as `given`, and gives all that is in it as text.
fn published(folder: &Folder) -> String {
    let game = names(folder, "site/builder").into_iter().find(|name| name.ends_with(".zip")).unwrap();
    assert!(folder.read("site/builder/index.html").ends_with(&game));
    let game = format!("site/builder/{game}");
    folder.run(&["import", &game, "-o", "given"]).ok();
    let mut archive = zip::ZipArchive::new(Cursor::new(folder.bytes(&game))).unwrap();
    let mut all = Vec::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        all.extend(file.name_raw());
        file.read_to_end(&mut all).unwrap();
    }
    String::from_utf8_lossy(&all).into_owned()
}

#[test]
fn players_get_the_cards_and_rules_and_nothing_else_of_the_sources() {
    let base = "# SECRET\nformats: {duel: {rules: [{name: Cheap, require: cost < 3}]}}\n\
        cards: [{name: Out, cost: 1, ready: yes, art: out.svg}, {name: SECRET, cost: 9, ready: no}]";
    let deck = "name: A <b>\nextends: base\nfields: {notes: {role: private}}\n\
        cards: [data/cards.csv, {deck: base, where: ready}]";
    let folder = Folder::with(&[
        ("base/deck.yaml", base),
        ("base/out.svg", PICTURE),
        ("d/deck.yaml", deck),
        ("d/data/cards.csv", "name,cost,notes,art\nRain,007,SECRET,rain.svg\nSun,2,,sun.png\n"),
        ("d/data/rain.svg", PICTURE),
        ("d/SECRET.svg", PICTURE),
        ("d/decklists/SECRET.txt", "1 Sun"),
        ("cheap.txt", "1 Sun\n1 Out"),
        ("dear.txt", "1 Rain"),
    ]);
    image::RgbImage::new(900, 900).save(folder.path("d/sun.png")).unwrap();
    export(&folder, "d", &[]).ok().says("with a deck builder");
    assert!(folder.read("site/index.html").contains("href=\"builder/index.html\""));
    assert!(folder.read("site/builder/index.html").contains("A &lt;b&gt;"));
    assert_eq!(folder.read("site/builder/v-1/a.js"), "script");
    let all = published(&folder);
    assert!(!all.contains("SECRET") && !all.contains("notes") && all.contains("007"), "{all}");
    folder.run(&["check", "given", "--decklist", "cheap.txt"]).ok();
    folder.run(&["check", "given", "--decklist", "dear.txt"]).exits(1).says("Cheap");
}

#[test]
fn a_private_field_that_is_needed_is_refused() {
    let needs = [
        ("formats: {duel: {rules: [{name: Fair, require: power < 3}]}}", "a rule needs `power`"),
        ("template: card.svg", "a template or a computed field needs `power`"),
    ];
    for (setting, message) in needs {
        let deck = format!(
            "{setting}\nfields: {{notes: {{role: private}}, power: {{role: private}}}}\n\
             cards: [{{name: Rain, notes: x, power: 2}}]"
        );
        let folder = Folder::with(&[("d/deck.yaml", &deck), ("d/card.svg", &CARD.replace("SHOWN", "power"))]);
        export(&folder, "d", &[]).exits(1).says(message).says("--no-app");
        assert!(!folder.path("site").exists());
        folder.run(&["export", "site", "d", "-o", "site", "--no-app"]).ok();
    }
}

#[test]
fn a_site_with_no_builder_says_why() {
    let folder = Folder::with(&[
        ("d/deck.yaml", "cards: [{name: Rain, art: ../far/a.svg}, {name: Sun}]"),
        ("far/a.svg", PICTURE),
    ]);
    folder.run(&["export", "site", "d", "--root", "far"]).ok().says("no web build").says("--app");
    export(&folder, "d", &["--only", "Sun"]).ok().says("cards that were not chosen");
    export(&folder, "d", &["--root", "far"]).ok().says("Rain would look different");
    assert!(!folder.path("site/builder").exists() && !folder.read("site/index.html").contains("builder"));
    folder.run(&["export", "site", "d", "--root", "far", "--app", "far"]).exits(1).says("not a web build");
}

/// The export draws the published cards and compares them itself, and leaves the builder out if they differ.
fn assert_has_builder(folder: &Folder, deck: &str) {
    export(folder, deck, &["--draft"]).ok().says("a deck builder;");
}

#[test]
fn a_starter_and_an_expansion_of_a_built_in_game_can_be_published() {
    let folder = Folder::with(&[("more/deck.yaml", "extends: yukk\ncards: [{deck: yukk, where: number < 2}]")]);
    folder.run(&["new", "party", "--starter", "party"]).ok();
    for deck in ["more", "party"] {
        assert_has_builder(&folder, deck);
    }
}

#[test]
fn a_deck_stored_by_the_first_release_can_be_published() {
    assert_has_builder(&Folder::copy_of(&repo("tests/stored/v1/harbour")), ".");
}

mod shared {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn a_designers_workbook_can_be_published() {
        assert_has_builder(&Folder::copy_of(&crate::common::shared("real/designers")), "spider-monkey.xlsx");
    }
}

#[test]
fn a_field_stays_private_in_the_decks_that_take_its_cards() {
    let base = "fields: {balance: {role: private}}\ncards: [{name: Rain, balance: SECRET}]";
    for deck in ["cards: [{deck: base}]", "extends: base\nfields: {balance: text}\ncards: [{name: A, balance: SECRET}]"]
    {
        let folder = Folder::with(&[("base/deck.yaml", base), ("d/deck.yaml", deck)]);
        export(&folder, "d", &[]).ok().says("with a deck builder");
        assert!(!published(&folder).contains("SECRET") && !folder.read("site/index.html").contains("SECRET"), "{deck}");
    }
}

#[test]
fn what_would_be_published_or_misjudged_unawares_is_said() {
    let twins = "fields: {id: {role: private}}\ncards: [{name: Guard, id: G1}, {name: Guard, id: G2}]";
    export(&Folder::with(&[("d/deck.yaml", twins)]), "d", &[]).exits(1).says("needs `id`");
    let noted = "template: auto\ncards: [{name: Rain, notes: Too strong}]";
    export(&Folder::with(&[("d/deck.yaml", noted)]), "d", &[]).ok().says("is published with the cards");
}

#[test]
fn a_translation_has_a_builder_unless_a_rule_would_read_it() {
    let deck = |rule: &str| {
        let cards = "cards: [{name: Rope, name_fr: Corde, type: Thing, type_fr: Objet}, {name: Axe, type: Thing}]";
        Folder::with(&[("d/deck.yaml", &format!("formats: {{duel: {{rules: [{rule}]}}}}\n{cards}"))])
    };
    export(&deck("{per: name, max: 2}"), "d", &["--lang", "fr"]).ok().says("with a deck builder");
    export(&deck("{per: type, max: 1}"), "d", &["--lang", "fr"]).ok().says("the translation of `type`");
    let folder = deck("{where: type == 'Thing', max: 2}");
    export(&folder, "d", &["--lang", "fr"]).ok().says("a rule would read the translation of `type`");
    assert!(!folder.path("site/builder").exists());
    export(&folder, "d", &[]).ok().says("with a deck builder");
}

#[test]
fn cards_that_a_private_field_tells_apart_are_warned_of() {
    let said = |cost: u32| {
        let cards = format!("cards: [{{name: Rain, cost: 1, set: A}}, {{name: Rain, cost: {cost}, set: B}}]");
        let folder = Folder::with(&[("d/deck.yaml", &format!("fields: {{set: {{role: private}}}}\n{cards}"))]);
        export(&folder, "d", &[]).ok().stderr
    };
    assert!(said(5).contains("cannot tell which card `Rain (B)` is"));
    assert!(!said(1).contains("cannot tell"));
}

#[test]
fn players_do_not_get_the_designers_own_printer_cutter_or_press() {
    let own =
        "back_offset: '4mm,-3mm', register: true, layout: single, page_order: back-first, pdf: x-4, profile: a.icc";
    let site_with = |print: &str| {
        let cards = "cards: [{name: Rain}, {name: Board, size: 400x400mm}]";
        let folder = Folder::with(&[("d/deck.yaml", &format!("print: {{gap: 7mm, {print}}}\n{cards}"))]);
        export(&folder, "d", &[]).ok().says("with a deck builder");
        (folder.bytes("site/d.pdf"), published(&folder))
    };
    let (pdf, game) = site_with(own);
    assert!(game.contains("gap: 7mm"), "{game}");
    assert!((pdf, game) == site_with(""));
}
