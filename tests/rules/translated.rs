//! A list has the same verdict in every language.

use crate::common::Folder;

const DECK: &str = r#"vars: {banned: [Bomb], banned_fr: [Rien]}
formats:
  duel:
    zones: {chief: {where: type == "Boss"}, main: {}}
    rules:
      - {name: One chief, zone: chief, exactly: 1}
      - {name: Things, where: type == "Thing", max: 2}
      - {name: Banned, where: name in banned, max: 0}
      - {name: Kings, require: 'chief[0].name == "King"'}
cards:
  - {name: King, name_fr: Roi, type: Boss, type_fr: Chef}
  - {name: Rope, name_fr: Corde, type: Thing, type_fr: Objet}
  - {name: Bomb, name_fr: Bombe, type: Action, type_fr: Sort}
"#;

#[test]
fn rules_see_the_cards_as_they_are_first_written() {
    let folder = Folder::with(&[("deck.yaml", DECK)]);
    let check = |list: &str| {
        folder.write("list.txt", list);
        folder.run(&["check", "--lang", "fr", "--decklist", "list.txt", "--strict"])
    };
    check("1 Roi\n2 Corde").ok();
    check("1 Roi\n3 Corde").exits(1).says("Things");
    check("1 Roi\n1 Bombe").exits(1).says("Banned").says("Bombe");
}

#[test]
fn a_translation_that_borrows_other_cards_says_that_its_verdicts_are_in_doubt() {
    let more = "extends: base\ncards: [{deck: base, where: type != 'Action'}]";
    let folder = Folder::with(&[("base/deck.yaml", DECK), ("more/deck.yaml", more), ("list.txt", "1 Roi")]);
    folder.run(&["check", "more", "--lang", "fr", "--decklist", "list.txt"]).says("its verdicts may be wrong");
}
