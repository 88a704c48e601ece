//! The routes of the Table screen, and starting from a link or a listed spreadsheet.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::server::{DECK, Studio, each, picture};
use crate::common::Folder;

/// A request to write cells, each given as its field, what it held, and what is typed.
fn writing(token: &str, rows: &[(&Value, Value)]) -> Value {
    let rows: Vec<Value> = rows.iter().map(|(card, cells)| json!({"card": card, "cells": cells})).collect();
    json!({"token": token, "rows": rows})
}

/// A sheet on loopback that gives whatever its text is now, and the link that Share would give for it.
fn shared_sheet(text: &str) -> (Arc<Mutex<String>>, String) {
    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let link = format!("http://{}/spreadsheets/d/1aB/edit?usp=sharing#gid=7", server.server_addr());
    let text = Arc::new(Mutex::new(text.to_owned()));
    let served = text.clone();
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let is_export = request.url() == "/spreadsheets/d/1aB/export?format=csv&gid=7";
            let reply = tiny_http::Response::from_string(served.lock().unwrap().clone());
            let _ = request.respond(reply.with_status_code(if is_export { 200 } else { 404 }));
        }
    });
    (text, link)
}

#[test]
fn a_cell_that_will_not_do_is_given_back_and_the_rest_are_saved_once() {
    let studio = Studio::usual();
    let cards = studio.deck()["cards"].take();
    let request = writing(
        "first",
        &[
            (&cards[0], json!([["cost", "1", "lots"], ["text", "Draw a card.", "Soak."]])),
            (&Value::Null, json!([["name", "", "Hail"], ["cost", "", "9"]])),
            (&Value::Null, json!([["count", "", "2"]])),
        ],
    );
    let rows = studio.post("cells", request.clone())["rows"].take();
    assert_eq!(rows[0]["objections"]["cost"]["message"], "`lots` is not a number");
    assert_eq!((&rows[1]["id"], &rows[1]["objections"]["cost"]["code"]), (&studio.id(3), &json!("field-value")));
    assert_eq!(rows[2]["problem"]["message"], "this card would be empty");
    assert_eq!(studio.post("cells", request)["rows"], rows);
    assert_eq!(studio.deck_file(), DECK.replace("Draw a card.", "Soak.") + "  - {name: Hail}\n");
    studio.post("undo", json!({}));
    assert_eq!(studio.deck_file(), DECK);
}

#[test]
fn only_a_cell_that_was_changed_elsewhere_clashes() {
    let studio = Studio::usual();
    let cards = studio.deck()["cards"].take();
    let theirs = DECK.replace("cost: 1", "cost: 4").replace("  - {name: Sun, cost: 2, count: 2}\n", "");
    studio.folder.write("game/deck.yaml", &theirs);
    let rain = json!([["cost", "1", "3"], ["text", "Draw a card.", "Soak."]]);
    let rows = studio.post("cells", writing("a", &[(&cards[0], rain), (&cards[1], json!([["cost", "2", "0"]]))]));
    assert_eq!(rows["rows"][0]["objections"]["cost"]["code"], "card-changed");
    assert_eq!(rows["rows"][1]["problem"]["code"], "card-changed");
    assert_eq!(studio.refused("rows-delete", json!({"cards": [cards[0]]}))["code"], "card-changed");
    assert_eq!(studio.refused("rows-order", json!({"cards": [cards[2], cards[1]]}))["code"], "card-changed");
    assert_eq!(studio.deck_file(), theirs.replace("Draw a card.", "Soak."));
}

#[test]
fn the_view_tells_typed_from_worked_out_and_puts_problems_in_their_cells() {
    let csv = "name,cost,art\nRain,1,\nSun,2,gone.png\n";
    let studio = Studio::with(&[("deck.yaml", "fields: {corner: {from: cost * 10}}\ncards: c.csv"), ("c.csv", csv)]);
    let deck = studio.deck();
    assert_eq!(each(&deck["table"]["columns"], "field"), json!(["name", "cost", "art", "corner", "count"]));
    assert_eq!(deck["cards"][0]["typed"], json!({"corner": "", "count": ""}));
    assert_eq!(deck["cards"][1]["blamed"], json!(["art"]));
    // The second card is not drawn again, so its problem is still that of the old text.
    studio.post("cells", writing("a", &[(&deck["cards"][0], json!([["name", "Rain", "A much longer rain"]]))]));
    assert_eq!(studio.deck()["cards"][1]["blamed"], json!(["art"]));
}

#[test]
fn pictures_are_saved_and_undone_together_and_only_within_the_folder() {
    let cards = "cards: [{name: Rain}, {name: Sun, art: pics/Sun.svg}, {name: Fog, art: ../fog.svg}]";
    let studio = Studio::with(&[("deck.yaml", cards), ("art/rain.svg", "mine")]);
    let deck = studio.deck();
    let offer = |at: usize, name: &str| {
        let ticket = studio.post_bytes(&format!("art?{name}"), &[], picture("red").as_bytes()).json()["ticket"].take();
        json!({"ticket": ticket, "card": deck["cards"][at]})
    };
    let request =
        json!({"field": "art", "matches": [offer(0, "..%2FRain.svg"), offer(1, "sun.svg"), offer(2, "fog.svg")]});
    studio.post("art-attach", request.clone());
    assert_eq!(studio.deck_file(), cards.replace("Rain}", "Rain, art: art/rain-2.svg}").replace("../", "art/"));
    assert_eq!(studio.folder.read("game/pics/Sun.svg"), picture("red"));
    assert_eq!(studio.folder.read("game/art/rain.svg"), "mine");
    assert!(!studio.folder.path("fog.svg").exists());
    assert_eq!(studio.post("undo", json!({}))["undone"], "adding 3 pictures");
    assert!(!studio.folder.path("game/pics/Sun.svg").exists());
    assert_eq!(studio.refused("art-attach", request)["code"], "missing-picture");
    assert_eq!(studio.post_bytes("art?page.html", &[], b"").json()["refused"][0]["code"], "bad-picture");
}

#[test]
fn a_linked_sheet_starts_a_deck_and_stays_its_source_until_it_is_converted() {
    let (sheet, link) = shared_sheet("Name,Text\nRope,Tie.\n");
    let studio = Studio::serving(Folder::new(), &[]);
    assert_eq!(studio.post("from-link", json!({"url": link, "name": "Tool Shed"}))["cards"], 1);
    let deck = studio.deck();
    let source = &deck["table"]["sources"][0];
    assert_eq!((&deck["name"], &source["link"]), (&json!("Tool Shed"), &json!(link)));
    let untie = |token| writing(token, &[(&studio.deck()["cards"][0], json!([["text", "Tie.", "Untie."]]))]);
    assert_eq!(studio.post("cells", untie("a"))["rows"][0]["problem"]["code"], "edit");

    let named = json!({"file": source["file"]});
    assert_eq!(studio.post("sheet-refresh", named.clone())["isChanged"], false);
    *sheet.lock().unwrap() = "<!DOCTYPE html><p>Sign in".into();
    assert_eq!(studio.refused("sheet-refresh", named.clone())["code"], "pull");
    assert_eq!(studio.refused("from-link", json!({"url": link, "name": "Other"}))["code"], "pull");
    assert!(!studio.folder.path("other").exists());
    *sheet.lock().unwrap() = "Name,Text\nRope,Tie.\nSaw,Cut.\n".into();
    studio.post("sheet-refresh", named.clone());
    studio.folder.run(&["pull", "tool-shed"]).ok().says("unchanged, 2 cards");
    studio.post("undo", json!({}));

    studio.post("sheet-convert", named);
    studio.post("cells", untie("b"));
    assert_eq!(studio.folder.read("tool-shed/cards.csv"), "Name,Text\nRope,Untie.\n");
}

#[test]
fn only_a_listed_spreadsheet_starts_a_deck() {
    let cards = "name,art\nRope,rope.svg\n";
    let files = [("tools.csv", cards), ("rope.svg", &picture("red")), ("deep/more.csv", cards), ("~$tools.xlsx", "")];
    let studio = Studio::serving(Folder::with(&files), &[]);
    assert_eq!(studio.post("choices", json!({}))["spreadsheets"], json!(["tools.csv"]));
    assert_eq!(studio.refused("from-folder", json!({"name": "deep/more.csv"}))["code"], "missing-file");
    assert_eq!(studio.refused("from-link", json!({"url": "deep/more.csv", "name": "x"}))["code"], "pull");
    studio.post("from-folder", json!({"name": "tools.csv"}));
    assert_eq!(studio.folder.read("tools/rope.svg"), picture("red"));
    studio.folder.run(&["check", "tools", "--strict"]).ok();
}

#[test]
fn the_guards_hold_for_the_tables_routes() {
    let pool = r#"[{"name": "Rain", "cost": 1}]"#;
    let deck = "cards: [../pool.csv, own.json]";
    let files = [("game/deck.yaml", deck), ("game/own.json", pool), ("pool.csv", "name,cost\nSun,2\n")];
    let studio = Studio::serving(Folder::with(&files), &["game", "--root", "."]);
    let host = format!("Host: {}", studio.host);
    let calls = ["cells", "rows-delete", "rows-order", "field", "art-attach", "sheet-refresh", "from-link"];
    for route in calls.into_iter().chain(["sheet-convert", "from-folder", "art?a.png", "workbook?a"]) {
        assert_eq!(studio.post_bytes(route, &["Origin: null"], b"{}").status, 403, "{route}");
        let line = format!("POST /_studio/{route}");
        assert_eq!(studio.send(&line, &[&host, "Content-Length: 0"], b"").status, 403, "{route}");
        assert_eq!(studio.send(&line, &[&host, "X-Coverstock: 1", "Content-Length: 20971521"], b"").status, 413);
    }
    let view = studio.deck();
    let replaced = |file: &str, bytes: &str| {
        let query = percent_encoding::utf8_percent_encode(file, percent_encoding::NON_ALPHANUMERIC);
        studio.post_bytes(&format!("workbook?{query}"), &[], bytes.as_bytes()).json()["refused"][0]["code"].clone()
    };
    let source = |at: usize| view["table"]["sources"][at]["file"].as_str().unwrap();
    assert_eq!(replaced(view["file"].as_str().unwrap(), "cards: []"), "missing-file");
    assert_eq!(replaced(source(0), "name\nx\n"), "outside-folder");
    assert!(replaced(source(1), "[{").is_string());
    assert_eq!(studio.refused("rows-delete", json!({"cards": [view["cards"][0]]}))["code"], "outside-folder");
    let rename = json!({"do": "rename", "field": "cost", "heading": "Price"});
    assert_eq!(studio.refused("field", rename)["code"], "outside-folder");
    for (file, text) in files {
        assert_eq!(studio.folder.read(file), text);
    }
    assert_eq!(replaced(source(1), &pool.replace("Rain", "Hail")), Value::Null);
    assert_eq!(studio.deck()["cards"][1]["label"], "Hail");
}
