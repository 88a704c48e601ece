//! PDFs, exports and printers: each is what the command line gives.

use serde_json::{Value, json};

use super::server::{DECK, Studio};

fn pdf(studio: &Studio, order: Value) -> Vec<u8> {
    studio.get(&format!("pdf/{}/0", studio.post("print", order)["id"].as_str().unwrap())).body
}

#[test]
fn each_pdf_has_the_bytes_that_its_command_writes() {
    let studio = Studio::with(&[
        ("deck.yaml", DECK),
        ("rules.md", "# Rules\nTake turns."),
        ("wet.txt", "2 Rain"),
        ("decklists/dry.txt", "Rain\n3 Fog"),
    ]);
    let sun = studio.deck()["cards"][1].take();
    for (order, command) in [
        (json!({"paper": "a4", "duplex": "short-edge"}), "build game --paper a4 --duplex short-edge"),
        (json!({"list": {"name": "wet", "text": "2 Rain"}}), "build game --decklist game/wet.txt"),
        (json!({"savedList": "dry.txt", "where": "cost > 1"}), "build game --decklist dry --where cost>1"),
        (
            json!({"duplex": "short-edge", "gap": "6mm", "bleed": "2mm", "margin": "9mm", "corners": "3mm", "marks": "back"}),
            "build game --duplex short-edge --gap 6mm --bleed 2mm --margin 9mm --corners 3mm --marks back",
        ),
        (json!({"layout": "single", "maxDpi": "150 dpi"}), "build game --layout single --max-dpi 150"),
        (
            json!({"layout": "single", "pageOrder": "back-first", "jpeg": "85"}),
            "build game --layout single --page-order back-first --jpeg 85",
        ),
        (
            json!({"cutLines": "true", "tile": "true", "paper": "80x80mm"}),
            "build game --cut-lines --tile --paper 80x80mm",
        ),
        (json!({"register": "true"}), "build game --register"),
        (json!({"backOffset": "1mm,2mm"}), "build game --back-offset 1mm,2mm"),
        (
            json!({"what": "blanks", "frame": "plain", "size": "tarot", "blankCount": "5", "start": "7"}),
            "blank --style plain --size tarot --count 5 --start 7",
        ),
        (json!({"what": "blanks", "blankFields": {"cost": "2"}}), "blank --deck game --field cost=2"),
        (json!({"what": "box", "boxCount": "60", "stack": "25mm"}), "box game --count 60 --stack 25mm"),
        (json!({"what": "rules", "asCards": "yes"}), "rules game --cards"),
        (json!({"picked": [sun], "fill": "yes", "lowInk": "yes"}), "build game --only Sun --fill blanks --low-ink"),
        (json!({"what": "blanks"}), "blank --deck game"),
        (json!({"what": "box", "stock": "sleeved"}), "box game --stock sleeved"),
        (json!({"what": "rules", "booklet": "yes"}), "rules game --booklet"),
        (json!({"what": "rules"}), "rules game"),
        (json!({"what": "calibration", "paper": "a4"}), "calibrate --paper a4"),
    ] {
        studio.folder.run(&command.split(' ').chain(["-o", "own.pdf"]).collect::<Vec<_>>()).ok();
        assert!(pdf(&studio, order) == studio.folder.bytes("own.pdf"), "{command}");
    }
}

#[test]
fn what_would_misprint_is_refused_unless_it_is_a_draft() {
    let studio = Studio::with(&[("deck.yaml", "cards: [{name: Rain, art: gone.png}]")]);
    assert_eq!(studio.refused("print", json!({}))["code"], "missing-picture");
    assert_eq!(studio.refused("print", json!({"paper": "papyrus"}))["code"], "print-setting");
    let job = studio.post("print", json!({"draft": "yes", "duplex": "manual"}));
    assert_eq!((&job["problems"][0]["severity"], &job["documents"][1]["pages"]), (&json!("warning"), &json!(1)));
    assert!(studio.get(&format!("sheet/{}/1/0", job["id"].as_str().unwrap())).text().contains("width=\"215.9mm\""));
}

#[test]
fn a_calibrated_printer_is_the_one_that_the_command_would_save() {
    let studio = Studio::usual();
    let measured =
        json!({"name": "Den", "sheet": {"paper": "a4"}, "flip": "long-edge", "readings": ["4", "-2", "4", "-2"]});
    studio.post("printer", measured.clone());
    assert_eq!(studio.post("printer", measured)["exists"], true);
    studio.folder.run(&["calibrate", "--paper", "a4", "--save", "Own", "--readings", "4,-2,4,-2"]).ok();
    assert_eq!(studio.folder.read(".config/printers/Den.yaml"), studio.folder.read(".config/printers/Own.yaml"));
    assert_eq!(studio.post("outputs", json!({}))["printers"], json!(["Den", "Own"]));
    studio.folder.run(&["build", "game", "--printer", "Den", "-o", "own.pdf"]).ok();
    assert!(pdf(&studio, json!({"printer": "Den"})) == studio.folder.bytes("own.pdf"));
    studio.refused(
        "printer",
        json!({"name": "../up", "sheet": {}, "flip": "long-edge", "readings": ["0", "0", "0", "0"]}),
    );
}

#[test]
fn an_export_is_a_zip_of_the_files_that_the_command_writes() {
    let studio = Studio::usual();
    let id = studio.post("export", json!({"kind": "svg"}))["id"].take();
    let zip = studio.get(&format!("zip/{}", id.as_str().unwrap())).body;
    zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap().extract(studio.folder.path("zipped")).unwrap();
    studio.folder.run(&["export", "svg", "game", "-o", "own"]).ok();
    let mut compared = 0;
    let mut waiting = vec![studio.folder.path("own")];
    while let Some(path) = waiting.pop() {
        let name = path.strip_prefix(studio.folder.path("own")).unwrap();
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !name.to_string_lossy().starts_with('.') {
            assert_eq!(std::fs::read(studio.folder.path("zipped").join(name)).unwrap(), std::fs::read(&path).unwrap());
            compared += 1;
        }
    }
    assert!(compared > 3);
}
