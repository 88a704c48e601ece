//! Rules as sentences: every recipe of the cookbook, and changes that touch only what they must.

use std::fs;

use serde_json::{Value, json};

use super::server::{Studio, each};
use crate::common::repo;

fn cookbook(file: &str) -> String {
    fs::read_to_string(repo("docs/examples/cookbook").join(file)).unwrap()
}

fn format(studio: &Studio, name: &str) -> Value {
    studio.post("formats", json!({"format": name}))["format"].take()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// A draft that changes `rule`, as the route gave it.
fn draft(format: &str, rule: &Value, change: Value) -> Value {
    let mut sentence = rule["sentence"].clone();
    sentence.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
    json!({"format": format, "was": rule, "sentence": sentence})
}

fn number(number: u32) -> Value {
    json!([{"shape": "number", "number": number.to_string()}])
}

fn has_expression(rule: &Value) -> bool {
    rule["sentence"].to_string().contains(r#""shape":"expression""#)
}

#[test]
fn every_recipe_is_sentences_that_make_the_same_format_again() {
    let cards = cookbook("cards.csv");
    let original = Studio::with(&[("deck.yaml", &cookbook("deck.yaml")), ("cards.csv", &cards)]);
    let bare = "cards: cards.csv\nfields: {colours: list, traits: list}\n";
    let remade = Studio::with(&[("deck.yaml", bare), ("cards.csv", &cards)]);
    let names = original.deck()["formats"].take();
    let recipes = fs::read_to_string(repo("docs/cookbook.md")).unwrap().matches("\n## ").count();
    // The last heading is a whole game.
    assert_eq!(items(&names).len(), recipes - 1);

    for name in items(&names).iter().map(|name| name.as_str().unwrap()) {
        let recipe = format(&original, name);
        let start =
            if recipe["extends"].is_null() { json!({"rules": []}) } else { json!({"extends": recipe["extends"]}) };
        remade.post("settings", json!({"changes": [{"do": "set", "path": ["formats", name], "value": start}]}));
        for (kind, is_zone) in [("zones", true), ("rules", false)] {
            for part in items(&recipe[kind]).iter().filter(|part| !part["place"].is_null()) {
                assert!(!has_expression(part), "{name}: {part}");
                let zones = format(&remade, name)["zones"].take();
                let was =
                    items(&zones).iter().find(|zone| is_zone && zone["sentence"]["name"] == part["sentence"]["name"]);
                remade.post(
                    "rule-save",
                    json!({"format": name, "isZone": is_zone, "was": was, "sentence": part["sentence"]}),
                );
            }
        }
        for (ending, is_legal) in [("legal", true), ("illegal", false)] {
            let list = format!("{name}-{ending}.txt");
            let verdicts = [&original, &remade].map(|studio| {
                studio.folder.write(&format!("game/decklists/{list}"), cookbook(&format!("decklists/{list}")));
                let verdict = format(studio, name)["verdicts"]["lists"][0].take();
                fs::remove_file(studio.folder.path(&format!("game/decklists/{list}"))).unwrap();
                (verdict["isLegal"].clone(), each(&verdict["reasons"], "message"))
            });
            assert_eq!(verdicts[0].0, is_legal, "{list}");
            assert_eq!(verdicts[0], verdicts[1], "{list}");
            let path = repo("docs/examples/cookbook/decklists").join(&list);
            let args = ["check", "game", "--strict", "--format", name, "--decklist", path.to_str().unwrap()];
            remade.folder.run(&args).exits(i32::from(!is_legal));
        }
    }
}

#[test]
fn the_whole_game_needs_an_expression_only_for_its_sliding_scale() {
    let deck = fs::read_to_string(repo("docs/examples/netrunner/deck.yaml")).unwrap();
    let cards = "id,name,type,side,faction,influence,influence_limit,min_deck,deck_limit,agenda_points\n\
                 1,Boss,identity,corp,blue,,15,45,1,\n2,Plan,agenda,corp,neutral_corp,1,,,3,2\n";
    let studio = Studio::with(&[("deck.yaml", &deck), ("cards.csv", cards)]);
    let rules = format(&studio, "standard")["rules"].take();
    let with_expressions: Vec<_> = items(&rules).iter().filter(|rule| has_expression(rule)).collect();
    assert_eq!((items(&rules).len(), with_expressions.len()), (8, 1));
    assert_eq!(with_expressions[0]["sentence"]["name"], "agenda-points");
}

const GAME: &str = "\
cards:
  - {name: Imp, type: Unit, cost: 1}
  - {name: Bolt, type: Spell, cost: 2}
formats:
  duel:
    zones: [main, sideboard]
    rules:
      - {name: Size, min: 2}
      # Units are cheap.
      - name: Units
        where: type=='Unit'
        max: 3  # for now
  cup: {extends: duel}
";

fn game() -> Studio {
    Studio::with(&[("deck.yaml", GAME), ("decklists/mine.txt", "3 Imp\n")])
}

#[test]
fn a_draft_is_judged_unsaved_and_saving_changes_only_its_own_key() {
    let studio = game();
    let tighter = draft("duel", &format(&studio, "duel")["rules"][1], json!({"max": number(2)}));
    let verdict = studio.post("rule-try", tighter.clone())["verdicts"]["lists"][0].take();
    assert_eq!(verdict["isLegal"], false);
    assert!(verdict["reasons"][0]["message"].as_str().unwrap().starts_with("Units: 3 of Imp, at most 2"));
    assert_eq!(studio.deck_file(), GAME);
    studio.post("rule-save", tighter);
    assert_eq!(studio.deck_file(), GAME.replace("max: 3", "max: 2"));
    assert_eq!(studio.post("undo", json!({}))["undone"], "the change to the rule Units");
    assert_eq!(studio.deck_file(), GAME);
}

#[test]
fn a_problem_is_given_with_the_key_that_it_is_in() {
    let studio = game();
    let rule = format(&studio, "duel")["rules"][1].take();
    let expression = |text: &str| json!([{"shape": "expression", "text": text}]);
    for (change, key, code, can_be_saved) in [
        (json!({"where": expression("tpye == 'Unit'")}), "where", "unknown-name", false),
        (json!({"max": expression("3 +")}), "max", "expression-syntax", false),
        (json!({"max": [{"shape": "number", "number": "three"}]}), "max", "rule", false),
        (json!({"when": expression("cost > 1")}), "when", "rule", false),
        (json!({"where": expression("name == 'Impp'")}), "where", "", true),
        (json!({"name": "Size"}), "name", "rule", false),
        (json!({"zone": []}), "zone", "rule", false),
    ] {
        let draft = draft("duel", &rule, change);
        let trial = studio.post("rule-try", draft.clone());
        assert_eq!(each(&trial["problems"], "key"), json!([key]), "{trial}");
        assert_eq!(trial["verdicts"].is_object(), can_be_saved);
        if !can_be_saved {
            assert_eq!(studio.refused("rule-save", draft)["code"], code);
        }
    }
    assert_eq!(studio.deck_file(), GAME);
}

#[test]
fn a_rule_is_followed_when_it_moves_and_left_alone_when_it_changes() {
    let studio = game();
    let tighter = draft("duel", &format(&studio, "duel")["rules"][1], json!({"max": number(2)}));
    let moved = GAME.replace("rules:\n", "rules:\n      - {name: New, max: 60}\n");
    studio.folder.write("game/deck.yaml", &moved);
    studio.post("rule-save", tighter.clone());
    assert_eq!(studio.deck_file(), moved.replace("max: 3", "max: 2"));

    let changed = GAME.replace("max: 3", "max: 30");
    studio.folder.write("game/deck.yaml", &changed);
    assert_eq!(studio.post("rule-try", tighter.clone())["isOvertaken"], true);
    assert_eq!(studio.refused("rule-save", tighter)["code"], "changed");
    assert_eq!(studio.deck_file(), changed);
}

#[test]
fn an_inherited_rule_is_replaced_or_switched_off_but_never_by_chance() {
    let studio = game();
    let rules = format(&studio, "cup")["rules"].take();
    assert_eq!(each(&rules, "place"), json!([null, null]));
    let namesake = json!({"format": "cup", "sentence": {"name": "Size", "zone": ["main"], "max": number(9)}});
    assert_eq!(studio.refused("rule-save", namesake)["message"], "there is already a `Size`");
    studio.post("rule-save", draft("cup", &rules[0], json!({"min": number(4)})));
    assert_eq!(format(&studio, "cup")["verdicts"]["lists"][0]["isLegal"], false);
    assert_eq!(format(&studio, "duel")["verdicts"]["lists"][0]["isLegal"], true);
    studio.post("rule-save", draft("cup", &rules[1], json!({"asks": "off"})));
    assert!(studio.deck_file().contains("rules: [{name: Size, min: 4}, {name: Units, when: false}]}"));

    let units = format(&studio, "duel")["rules"][1].take();
    studio.post("rule-save", draft("duel", &units, json!({"name": "Troops"})));
    assert!(studio.deck_file().contains("{name: Troops, when: false}"));
    let rule =
        |format: &str| json!({"format": format, "sentence": {"name": "Cap", "zone": ["main"], "max": number(9)}});
    studio.post("rule-save", rule("cup"));
    assert!(studio.refused("rule-save", rule("duel"))["message"].as_str().unwrap().starts_with("`cup` has a rule"));
}

#[test]
fn a_new_zone_keeps_the_others_and_comes_with_its_size() {
    let studio = game();
    let condition = json!([{"shape": "is", "field": "type", "value": "Spell"}]);
    let sentence = json!({"name": "signature spell", "where": condition, "exactly": number(1)});
    studio.post("rule-save", json!({"format": "duel", "isZone": true, "sentence": sentence}));
    let duel = format(&studio, "duel");
    assert_eq!(each(&each(&duel["zones"], "sentence"), "name"), json!(["signature spell", "main", "sideboard"]));
    assert_eq!(duel["verdicts"]["lists"][0]["reasons"][0]["rule"], "Signature spell size");
    studio.folder.write("both.txt", "2 Imp\n1 Bolt\n");
    studio.folder.run(&["check", "game", "--strict", "--decklist", "both.txt"]).exits(0);
    studio.post("undo", json!({}));
    assert_eq!(studio.deck_file(), GAME);
}

#[test]
fn an_inherited_rule_is_not_switched_off_with_another_of_its_name() {
    let deck = GAME.replace("name: Units", "name: Size");
    let studio = Studio::with(&[("deck.yaml", &deck)]);
    let off = draft("cup", &format(&studio, "cup")["rules"][0], json!({"asks": "off"}));
    assert!(studio.refused("rule-save", off)["message"].as_str().unwrap().contains("would replace them all"));
    assert_eq!(studio.deck_file(), deck);
}

#[test]
fn a_number_in_a_field_of_words_is_matched_as_words() {
    let deck = "fields: {set: text}\ncards: [{name: A, set: 1}]\nformats: {f: {rules: []}}";
    let studio = Studio::with(&[("deck.yaml", deck), ("decklists/a.txt", "1 A")]);
    let condition = json!([{"shape": "is", "field": "set", "value": "1"}]);
    let sentence = json!({"name": "Ban", "zone": ["main"], "where": condition, "max": number(0)});
    studio.post("rule-save", json!({"format": "f", "sentence": sentence}));
    let saved = format(&studio, "f");
    assert_eq!(saved["verdicts"]["lists"][0]["isLegal"], false);
    assert!(!has_expression(&saved["rules"][0]));
}

#[test]
fn an_unnamed_rule_stays_switched_off_when_another_takes_its_place() {
    let deck = "cards: [{name: A}]\nformats:\n  base: {rules: [{min: 1}, {min: 2}, {min: 3}]}\n  cup: {extends: base}\n  \
        lax: {extends: base, rules: [{name: Rule 2, min: 0}, {name: Rule 3, min: 0}]}\n";
    let studio = Studio::with(&[("deck.yaml", deck)]);
    studio.post("rule-save", draft("cup", &format(&studio, "cup")["rules"][1], json!({"asks": "off"})));
    studio.folder.write("two.txt", "1 A");
    studio.folder.run(&["check", "game", "--decklist", "two.txt", "--format", "lax"]).ok();
    studio.folder.write("game/deck.yaml", studio.deck_file().replace("{min: 1}, ", ""));
    let run = studio.folder.run(&["check", "game", "--decklist", "two.txt", "--format", "cup", "--json"]).exits(1);
    let said = run.json().to_string();
    assert!(said.contains("at least 3") && !said.contains("at least 2"), "{said}");
}
