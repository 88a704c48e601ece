//! `import`

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::common::{Folder, Run};

/// Imports into `deck`, builds it, and gives the run and the cards.
pub fn import(folder: &Folder, args: &[&str]) -> (Run, Vec<Value>) {
    let run = folder.run(&[&["import", "-o", "deck"], args].concat()).ok();
    folder.run(&["build", "deck"]).ok();
    (run, serde_json::from_value(folder.run(&["cards", "deck", "--json"]).ok().json()).unwrap())
}

pub fn column(cards: &[Value], field: &str) -> Value {
    cards.iter().map(|card| card[field].clone()).collect()
}

pub fn save(folder: &Folder, name: &str, width: u32, height: u32) {
    folder.write(name, "");
    RgbImage::from_pixel(width, height, Rgb([200, 30, 30])).save(folder.path(name)).unwrap();
}

#[test]
fn wiki_source() {
    let page = "{{infobox|players=2}}\n==Rules==\n* Play '''fair'''.\n==Cards==\n<!-- {{card|title=Gone}} -->
{{Card\n | title = Rope &amp; Hook\n | type = Thing - Tool\n | bgcolor = 006\n | cornervalue = X
 | text = '''Action: '''Tie [[Knots|a knot]].<br/> 2*3 = ''six'' <nowiki>|''</nowiki>\n | creator=[[User:Ann|Ann]]\n}}
{{card|title=Rest|type=Action|bgcolor=0a0|text=<small>Zzz</small>|flavortext=*yawn*|image=bed.png|imgback=fff}}
{{card|title=Twin|type=Thing}}{{card|title=Twin|type=Thing}}";
    let folder = Folder::with(&[("page.txt", page)]);
    let (run, cards) = import(&folder, &["page.txt"]);
    run.says("`bed.png`").says("`imgback=fff` is left out").says("not a card").says("layout in `text`");
    assert_eq!(column(&cards, "name"), json!(["Rope & Hook", "Rest", "Twin"]));
    assert_eq!(cards[0]["text"], "**Action:** Tie a knot.\n2\\*3 = *six* |''");
    assert_eq!((&cards[0]["corner"], &cards[0]["creator"]), (&json!("X"), &json!("Ann")));
    assert_eq!(cards[1]["flavour"], "\\*yawn\\*");
    assert_eq!((column(&cards, "colour"), column(&cards, "count")), (json!([null, "#0a0", null]), json!([1, 1, 2])));
    assert_eq!(folder.read("deck/rules.md"), "# Deck\n\n## Rules\n- Play **fair**.\n");
    folder.run(&["import", "page.txt", "-o", "deck"]).exits(1).says("already there");
}

#[test]
fn a_copied_page() {
    let page = "Knots deck\nFrom a wiki\nCards\nRope\nThing - Tool\nAction: Draw a card.\nLong, too.\nCard by Ann
2/3\nAction\nThing\nX\nStorm\nWeather\nEach player discards a card.\nThen each player draws.\nPebble\nThing\nIt is grey.\n";
    let (run, cards) = import(&Folder::with(&[("page.txt", &page.replace('\n', "\r\n"))]), &["page.txt"]);
    run.says("Pebble: guessed that this is flavour").says("Storm: guessed that this is rules text");
    assert_eq!(column(&cards, "name"), json!(["Rope", "Action", "Storm", "Pebble"]));
    assert_eq!(column(&cards, "type"), json!(["Thing - Tool", "Thing", "Weather", "Thing"]));
    assert_eq!(column(&cards, "corner"), json!([null, "2/3", "X", null]));
    assert_eq!(column(&cards, "flavour"), json!(["Long, too.", null, null, "It is grey."]));
    assert_eq!(cards[0]["creator"], "Ann");
}

mod shared {
    use serde_json::json;

    use super::import;
    use crate::common::{Folder, shared};

    #[test]
    #[ignore = "needs ../shared"]
    fn a_real_wiki_page_and_lackey_export() {
        let page = shared("sources/curmudgeon-wiki-page.txt");
        let (_, cards) = import(&Folder::new(), &[page.to_str().unwrap()]);
        let of = |kind: &str| cards.iter().filter(|card| card["type"] == kind).count();
        assert_eq!((cards.len(), of("Thing"), of("Action"), of("Event")), (41, 20, 14, 7));
        assert_eq!(cards.iter().map(|card| card["corner"].as_u64().unwrap()).sum::<u64>(), 85);
        assert_eq!(cards.iter().filter(|card| card["text"].is_null()).count(), 1);
        let data = shared("real/designers/dvorak-lackey-export.txt");
        let (_, cards) = import(&Folder::new(), &[data.to_str().unwrap()]);
        assert_eq!((cards.len(), &cards[3]["name"]), (39, &json!("\"Extra Gore\" Setting")));
    }
}

#[test]
fn wiki_source_with_an_infobox_entities_and_links() {
    let page = "{{Infobox\r| title = ''Knots'' &amp; Ties\r| date =\r}}\r__NOTOC__\r{|\r|\r{{Template:Card<!-- x -->|title=Rope
|type=Thing|text=&larr; &frac12; &#9829; &nosuch; [https://example.org '''see''' it] [1]<ul><li>a</li><li>b</li></ul>}}\r|}";
    let folder = Folder::with(&[("page.txt", page)]);
    let (run, cards) = import(&folder, &["page.txt"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_eq!(cards[0]["text"], "← ½ ♥ &nosuch; **see** it [1]\n• a\n• b");
    assert!(folder.read("deck/deck.yaml").contains("name: Knots & Ties\n"));
    assert!(!folder.path("deck/rules.md").exists());
}

#[test]
fn mushcode_for_either_engine() {
    let dvorax = "Dvorak Export: Knots (Dvorax)\n\nPaste these.\ncleardeck
loadcard hb/Rope/Thing - Tool/Tie +1/+1. %rPull. (\"Long.\")\nloadcard hg/Cut/Dry/Action/\nloadcard hw/T/Rule/(\"Tea.\")\nsay done";
    let folder = Folder::with(&[("page.txt", dvorax)]);
    let (run, cards) = import(&folder, &["page.txt"]);
    assert_eq!(run.says("page.txt:8").stderr.matches("warning").count(), 1);
    assert_eq!(column(&cards, "name"), json!(["Rope", "Cut/Dry", "T"]));
    assert_eq!(column(&cards, "type"), json!(["Thing - Tool", "Action", "Rule"]));
    assert_eq!(column(&cards, "text"), json!(["Tie +1/+1.\nPull.", null, null]));
    assert_eq!(column(&cards, "flavour"), json!(["Long.", null, "Tea."]));
    assert_eq!(column(&cards, "colour"), json!([null, "#060", null]));
    assert!(folder.read("deck/deck.yaml").contains("name: Knots\n"));

    let plain = "cleardeck loadcard b/T/One/two/three. loadcard Either/Or/A/Choose.";
    let (_, cards) = import(&Folder::with(&[("page.txt", plain)]), &["page.txt"]);
    assert_eq!(column(&cards, "name"), json!(["b", "Either/Or"]));
    assert_eq!(column(&cards, "text"), json!(["One/two/three.", "Choose."]));
}

#[test]
fn decklists_of_other_tools() {
    let mtgo = r#"<?xml version="1.0" encoding="utf-8"?>
<Deck xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><NetDeckID>0</NetDeckID>
  <Cards CatID="7" Quantity="1" Sideboard="true" Name="Saw" Annotation="0" />
  <Cards CatID="8" Quantity="2" Sideboard="false" Name="Rope" /><Cards CatID="9" Quantity="1" Sideboard="false" Name="Rope" />
</Deck>"#;
    let card = |name: &str, set: &str| format!("<card><name id='x'>{name}</name><set>{set}</set></card>");
    let lackey = format!(
        "\n<?xml version='1.0'?><!DOCTYPE deck [<!ENTITY a 'b'>]><!--{}--><deck><superzone name='Deck'>{}</superzone></deck>",
        "x".repeat(3000),
        [card("Hook & Eye", "A"), card("Rope", "A"), card("Rope", "B"), card("Rope", "A")].concat()
    );
    let folder = Folder::with(&[
        ("mtgo.dek", mtgo),
        ("lackey.dek", &lackey),
        ("entity.dek", &lackey.replace("Hook & Eye", "&a;")),
        ("bad.dek", &mtgo.replace("Quantity=\"2\"", "Quantity=\"two\"")),
        ("empty.dek", "<deck/>"),
    ]);
    let greek = b"<?xml version='1.0' encoding='ISO-8859-7'?><cockatrice_deck><zone><card name='\xd9'/></zone></cockatrice_deck>";
    folder.write("greek.cod", greek);
    for (file, list) in [
        ("mtgo.dek", "main:\n3 Rope\n\nsideboard:\n1 Saw\n"),
        ("lackey.dek", "main:\n1 Hook & Eye\n2 Rope (A)\n1 Rope (B)\n"),
        ("greek.cod", "main:\n1 Ω\n"),
    ] {
        folder.run(&["import", file, "-o", "o"]).ok();
        assert_eq!(folder.read(&format!("o/decklists/{}.txt", &file[..file.len() - 4])), list);
    }
    folder.run(&["import", "entity.dek"]).exits(1).says("entity.dek:2");
    folder.run(&["import", "bad.dek"]).exits(1).says("bad.dek:4");
    folder.run(&["import", "empty.dek"]).exits(1).says("found no cards");
}

#[test]
fn a_spreadsheet_gets_a_deck_file() {
    let folder = Folder::with(&[("my cards.csv", "Title;Qty\nRope;2\n"), ("letter.txt", "Dear reader,\nHello.\n")]);
    assert_eq!(import(&folder, &["my cards.csv"]).1, [json!({"name": "Rope", "count": 2})]);
    folder.run(&["import", "letter.txt"]).exits(1).says("found no cards");
    assert!(!folder.path("letter").exists());
}

#[test]
fn a_folder_of_pictures() {
    let folder = Folder::with(&[("in/notes.doc", "")]);
    for name in ["in/card_10.png", "in/card_2.JPG", "in/back.png"] {
        save(&folder, name, 825, 1425);
    }
    save(&folder, "in/Wide one.png", 1400, 1425);
    let (run, cards) = import(&folder, &["in"]);
    run.says("notes.doc").says("`Wide one.png` is not the shape of a tarot card");
    assert_eq!(column(&cards, "name"), json!(["Card 2", "Card 10", "Wide one"]));
    assert_eq!(folder.bytes("deck/art/card_2.jpg"), folder.bytes("in/card_2.JPG"));
    assert!(folder.read("deck/deck.yaml").contains("back: art/back.png"));
}

/// A sheet of 3 by 3 outlined cards of 150 by 210, off centre. All but the last have a patch of their own colour.
fn sheet(degrees: f32, gap: i32) -> RgbImage {
    let (sin, cos) = degrees.to_radians().sin_cos();
    RgbImage::from_fn(600, 800, |x, y| {
        let (x, y) = (x as f32 - 300.0, y as f32 - 400.0);
        let (x, y) = ((x * cos + y * sin + 255.0).floor() as i32, (y * cos - x * sin + 350.0).floor() as i32);
        let (column, row, x, y) = (x.div_euclid(150 + gap), y.div_euclid(210 + gap), x % (150 + gap), y % (210 + gap));
        match (x.min(149 - x).min(y).min(209 - y), row * 3 + column) {
            _ if !(0..3).contains(&column) || !(0..3).contains(&row) => Rgb([245, 243, 238]),
            (0..2, _) => Rgb([40; 3]),
            (60.., card @ 0..8) => Rgb([card as u8 * 25, 0, 200]),
            _ => Rgb([245, 243, 238]),
        }
    })
}

#[test]
fn a_scan_is_straightened_and_cut_at_the_outlines() {
    for (degrees, gap) in [(0.0, 0), (1.5, 0), (-2.0, 14)] {
        let folder = Folder::new();
        sheet(degrees, gap).save(folder.path("scan.png")).unwrap();
        let (run, cards) = import(&folder, &["scan.png", "--grid", "3x3"]);
        run.says("1 empty place");
        assert_eq!(cards.len(), 8);
        for (card, index) in cards.iter().zip(0..) {
            let picture = image::open(folder.path("deck").join(card["art"].as_str().unwrap())).unwrap().into_rgb8();
            let (width, height) = picture.dimensions();
            assert!(width.abs_diff(150) <= 4 && height.abs_diff(210) <= 4, "{degrees}°: {width} by {height}");
            assert_eq!([picture[(65, 65)], picture[(85, 145)]], [Rgb([index * 25, 0, 200]); 2]);
        }
        folder.run(&["import", "scan.png", "-o", "other"]).exits(2).says("--grid 3x3");
    }
}

#[test]
fn a_scan_with_no_margin_is_divided_evenly() {
    let folder = Folder::new();
    RgbImage::from_fn(300, 420, |x, y| Rgb([(x / 100 * 100) as u8, (y / 140 * 100) as u8, 90]))
        .save(folder.path("a.png"))
        .unwrap();
    assert_eq!(import(&folder, &["a.png", "--grid", "3x3"]).1.len(), 9);
    let last = image::open(folder.path("deck/art/card-9.png")).unwrap().into_rgb8();
    assert!(last.dimensions() == (100, 140) && last.pixels().all(|pixel| pixel.0 == [200, 200, 90]));
}

#[test]
fn a_games_own_template_column_is_data_though_one_value_names_a_built_in_design() {
    let folder = Folder::with(&[("cards.csv", "Name,Template\nImp,thing\nZap,action\nRear,back\n")]);
    folder.run(&["import", "cards.csv", "-o", "game"]).ok();
    folder.run(&["build", "game", "-o", "a.pdf"]).ok();
    assert!(["Imp", "Zap", "Rear"].iter().all(|name| folder.pdf("a.pdf").text().contains(name)));
}
