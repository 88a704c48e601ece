//! `pull`, against a server on loopback.

use std::io::Read;

use tiny_http::{Header, Response, Server};

use crate::common::Folder;

const OLD: &str = "name,text\nOld,Rest.\n";
const NEW: &str = "name,text\nRope,Tie.\nSaw,Cut.\n";

/// Starts a server that lasts as long as the test program, and gives its address.
fn serve() -> String {
    let server = Server::http("127.0.0.1:0").unwrap();
    let address = format!("http://{}", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let header = |text: &str| text.parse::<Header>().unwrap();
            let text = |text: &str| Response::from_string(text).boxed();
            let reply = match request.url() {
                "/spreadsheets/d/1aB/export?format=csv&gid=7" => {
                    text("").with_status_code(307).with_header(header("Location: /new"))
                }
                "/new" => text(NEW),
                "/sign-in" => text("<p>Sign in\n<p>to continue").with_header(header("Content-Type: text/html")),
                "/mislabelled" => text("<!DOCTYPE html>\n<p>Sign in"),
                "/private" => text(NEW).with_status_code(401),
                "/empty" => text(""),
                "/json" => text("{\n\"error\": \"quota\"\n}"),
                "/sorry" => text("Sorry\nTry again later\n"),
                "/endless" => {
                    Response::new(200.into(), vec![], std::io::repeat(b'a').take(65 << 20), None, None).boxed()
                }
                _ => text(NEW).with_status_code(500),
            };
            let _ = request.respond(reply);
        }
    });
    address
}

fn linked(file: &str, url: &str) -> Folder {
    Folder::with(&[("game/deck.yaml", &format!("cards:\n  - file: {file}\n    url: {url}\n"))])
}

#[test]
fn a_share_link_fills_and_refreshes_the_file() {
    let folder = linked("data/cards.csv", &format!("{}/spreadsheets/d/1aB/edit?usp=sharing#gid=7", serve()));
    folder.run(&["cards", "game"]).exits(1).says("coverstock pull");
    folder.run(&["pull", "game"]).ok().says("updated, 2 cards");
    folder.run(&["pull", "game"]).ok().says("unchanged");
    folder.write("game/data/cards.csv", OLD);
    folder.run(&["cards", "game"]).ok().says("Old");
    folder.run(&["pull", "game"]).ok();
    assert_eq!(folder.read("game/data/cards.csv"), NEW);
}

#[test]
fn a_bad_reply_keeps_the_old_file() {
    let address = serve();
    for (path, cause) in [
        ("sign-in", "web page"),
        ("mislabelled", "web page"),
        ("private", "sign in"),
        ("broken", "error 500"),
        ("empty", "nothing in it"),
        ("json", "no cards"),
        ("sorry", "none of its headings"),
        ("endless", "64 MiB"),
    ] {
        let folder = linked("cards.csv", &format!("{address}/{path}"));
        folder.write("game/cards.csv", OLD);
        folder.run(&["pull", "game"]).exits(1).says(cause).says("deck.yaml:3");
        assert_eq!(folder.read("game/cards.csv"), OLD);
    }
}

#[test]
fn only_a_spreadsheet_in_the_deck_is_written() {
    let url = format!("{}/new", serve());
    let folder = linked("../cards.csv", &url);
    folder.run(&["pull", "game"]).exits(1).says("outside the deck's folder");
    assert!(!folder.path("cards.csv").exists());
    linked("deck.yaml", &url).run(&["pull", "game"]).exits(1).says("only a spreadsheet");
    linked("cards.csv", "cards.csv").run(&["pull", "game"]).exits(1).says("starts with https");
    Folder::with(&[("deck.yaml", "cards: []")]).run(&["pull"]).exits(1).says("no spreadsheet with a `url`");
}

#[cfg(unix)]
#[test]
fn a_link_to_another_folder_is_not_followed() {
    let folder = linked("data/cards.csv", &format!("{}/new", serve()));
    folder.write("elsewhere/keep", "");
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("game/data")).unwrap();
    folder.run(&["pull", "game"]).exits(1).says("outside the deck's folder");
}
