//! Formats, decklists and the deck-building commands.

mod check;
mod docs;
mod doubts;
mod dressed;
mod edit;
mod fix;
mod games;
mod lists;
mod mistakes;
mod nearest;
mod odds;
mod piles;
mod shared;
mod sites;
mod translated;

use crate::common::{Folder, Run};
use serde_json::Value;

const CARDS: &str = "\
cards:
  - {name: Queen Ash, type: Leader, colour: red, size_of_deck: 4}
  - {name: King Reed, type: Leader, colour: blue, size_of_deck: 6}
  - {name: Spark, type: Event, colour: red, cost: 1}
  - {name: Ember, type: Event, colour: red, cost: 2}
  - {name: Wave, type: Ally, colour: blue, cost: 3}
  - {name: Pebble, type: Ally, cost: 0}
";

const FORMAT: &str = "\
formats:
  duel:
    zones:
      leader: {where: type == \"Leader\"}
      main: {}
      sideboard: {}
    rules:
      - {name: One leader, zone: leader, exactly: 1}
      - {name: Size, min: 'leader[0].size_of_deck'}
      - {name: Copies, zone: [main, sideboard], per: name, max: 3}
      - {name: Colour, require: 'colour in [none, leader[0].colour]'}
";

/// A small game with a leader and a sideboard.
fn duel() -> Folder {
    Folder::with(&[("deck.yaml", &format!("{CARDS}{FORMAT}"))])
}

/// The same cards with one format of these rules, each of which is on line 11 or after.
fn with_rules(rules: &[&str]) -> Folder {
    let rules: String = rules.iter().map(|rule| format!("      - {rule}\n")).collect();
    Folder::with(&[("deck.yaml", &format!("{CARDS}formats:\n  only:\n    rules:\n{rules}"))])
}

fn check(folder: &Folder, list: &str) -> Run {
    folder.write("list.txt", list);
    folder.run(&["check", ".", "--decklist", "list.txt", "--json"])
}

/// One key of each problem in a run's JSON.
fn each(run: &Run, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    run.json()["problems"].as_array().unwrap().iter().map(|problem| text(&problem[key])).collect()
}

/// The copies that `fix --json` adds and removes.
fn changes(json: &Value) -> u64 {
    json["changes"].as_array().unwrap().iter().map(|change| change["delta"].as_i64().unwrap().unsigned_abs()).sum()
}
