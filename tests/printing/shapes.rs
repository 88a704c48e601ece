//! Hex tiles, round tokens, and decks that mix them with cards.

use crate::common::pdf::{Page, Text};
use crate::common::{Folder, assert_near};

type Point = (f64, f64);

/// Each side writes its card's name from its middle, and draws nothing else.
const NAMED: &str = r#"<svg viewBox="0 0 10 10" data-resizable=""><text font-size="2"
    data-set-x="card_width / 2" data-set-y="card_height / 2">{{ name }}:{{ card_shape }}</text></svg>"#;

fn pieces(settings: &str, cards: &[String]) -> Folder {
    let deck = format!("template: side.svg\nback: side.svg\n{settings}\ncards: [{}]", cards.join(", "));
    Folder::with(&[("deck.yaml", &deck), ("side.svg", NAMED)])
}

fn alike(settings: &str, count: usize) -> Folder {
    pieces(settings, &(0..count).map(|number| format!("{{name: P{number}}}")).collect::<Vec<_>>())
}

fn names(page: &Page) -> Vec<&Text> {
    page.texts.iter().filter(|text| text.text.starts_with('P')).collect()
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The corners of each hexagon that is drawn as a guide.
fn hexagons(page: &Page) -> Vec<&[Point]> {
    let guides = page.shapes.iter().filter(|shape| shape.stroke == Some([0; 3]) && shape.parts.len() == 1);
    guides.map(|shape| &shape.parts[0][..]).filter(|corners| corners.len() == 6).collect()
}

#[test]
fn the_back_of_every_hex_lies_behind_its_front() {
    for size in ["50x50mm", "40x46.2mm", "poker"] {
        let folder = alike(&format!("shape: hex\nsize: {size}"), 30);
        for duplex in ["long-edge", "short-edge", "fold"] {
            folder.run(&["build", "-o", "a.pdf", "--duplex", duplex]).ok();
            let pages = folder.pdf("a.pdf").pages;
            let mut matched = 0;
            for sheet in pages.chunks(if duplex == "fold" { 1 } else { 2 }) {
                let (front, back) = (&sheet[0], &sheet[sheet.len() - 1]);
                let turns_sideways = match front.shapes.iter().find(|shape| shape.dashed) {
                    Some(fold) => fold.parts[0][0].0 == fold.parts[0][1].0,
                    None => (duplex == "long-edge") == (front.height > front.width),
                };
                let through = |(x, y): Point| if turns_sideways { (front.width - x, y) } else { (x, front.height - y) };
                for corners in hexagons(front) {
                    let middle = ((corners[0].0 + corners[3].0) / 2.0, (corners[0].1 + corners[3].1) / 2.0);
                    let ours = names(front).into_iter().find(|name| distance(name.start, middle) < 0.01).unwrap();
                    let theirs = names(back).into_iter().find(|name| distance(through(name.start), middle) < 0.01);
                    let theirs = theirs.unwrap_or_else(|| panic!("{size} {duplex}: nothing is behind {ours:?}"));
                    assert_eq!(ours.text, theirs.text);
                    // Seen through the paper, the back reads the other way along the same line.
                    let (end, other_end) = (ours.end, through(theirs.end));
                    assert_near(
                        distance((end.0.midpoint(other_end.0), end.1.midpoint(other_end.1)), middle),
                        0.0,
                        0.01,
                    );
                    matched += 1;
                }
            }
            assert_eq!(matched, 30, "{size} {duplex}");
        }
    }
}

#[test]
fn hexes_and_tokens_nest_with_their_full_bleed_between_them() {
    // Straight rows would hold 16 of these hexes, and 48 of these tokens.
    for (settings, across, on_a_sheet) in
        [("shape: hex\nsize: 50x50mm", 43.3, 21), ("shape: round\nsize: 28x28mm", 28.0, 50)]
    {
        let folder = alike(settings, 60);
        folder.run(&["build", "-o", "a.pdf", "--duplex", "none"]).ok();
        let page = &folder.pdf("a.pdf").pages[0];
        let middles: Vec<Point> = names(page).iter().map(|name| name.start).collect();
        assert_eq!(middles.len(), on_a_sheet, "{settings}");
        for middle in &middles {
            let others = middles.iter().filter(|other| *other != middle).map(|other| distance(*other, *middle));
            assert_near(others.fold(f64::MAX, f64::min), across + 6.0, 0.01);
        }
        // No cut crosses the paper, so the only guides are the outlines.
        assert_eq!(page.shapes.iter().filter(|shape| shape.stroke == Some([0; 3])).count(), on_a_sheet);
    }
}

#[test]
fn art_that_stops_at_the_cut_is_given_bleed_on_every_edge() {
    let hex = r##"<path d="M0 25L12.5 3.35H37.5L50 25L37.5 46.65H12.5z" fill="#f00"/>"##;
    let circle = r##"<circle cx="25" cy="25" r="25" fill="#f00"/>"##;
    let on_white = format!(r##"<rect width="50" height="50" fill="#fff"/>{hex}"##);
    let outlined = circle.replace(r##"fill="#f00""##, r##"fill="#0f0" stroke="#f00" stroke-width="1.5""##);
    let pieces = [("hex", hex, 21.65), ("hex", &on_white, 21.65), ("round", circle, 25.0), ("round", &outlined, 25.0)];
    for (shape, art, to_a_side) in pieces {
        let folder = Folder::with(&[
            ("deck.yaml", &format!("shape: {shape}\ntemplate: a.svg\nback: none\ncards: [{{name: A}}]")),
            ("a.svg", &format!(r#"<svg width="50mm" height="50mm" viewBox="0 0 50 50">{art}</svg>"#)),
        ]);
        folder.run(&["export", "png", ".", "-o", "o", "--bleed", "3mm", "--dpi", "254"]).ok();
        let picture = image::open(folder.path("o/fronts/001-a.png")).unwrap().to_rgb8();
        for side in 0..6 {
            let (sin, cos) = (f64::from(side) * 60.0 + 30.0).to_radians().sin_cos();
            for past in [0.0, 1.0, 2.7] {
                let at = |share: f64| ((28.0 + (to_a_side + past) * share) * 10.0) as u32;
                let [red, green, _] = picture.get_pixel(at(cos), at(sin)).0;
                assert!(red == 255 && green < 8, "{art}: side {side}, {past} mm past the cut");
            }
        }
    }
}

fn mixed() -> Folder {
    let cards = [
        "{name: P1, count: 2}",
        "{name: P2, cut: Round, size: 30x30mm, count: 3}",
        "{name: P3, cut: hex, size: 50x50mm}",
        "{name: P4, cut: ' hex', size: 43.301x50mm}",
        "{name: P5, cut: square, size: 30x30mm, count: 2}",
    ];
    pieces("shape: mixed\nsize: poker", &cards.map(str::to_owned))
}

#[test]
fn each_card_of_a_mixed_deck_has_its_own_outline() {
    let folder = mixed();
    folder.run(&["build", "-o", "a.pdf", "--cut-paths"]).ok().says("9 cards").says("on 1 sheet");
    let page = &folder.pdf("a.pdf").pages[0];
    let mut shapes: Vec<&str> = names(page).iter().map(|name| name.text.as_str()).collect();
    shapes.sort_unstable();
    shapes.dedup();
    assert_eq!(shapes, ["P1:card", "P2:round", "P3:hex", "P4:hex", "P5:square"]);
    assert_eq!(hexagons(page).len(), 2);

    let tree = usvg::Tree::from_str(&folder.read("a-cut-1.svg"), &Default::default(), &Default::default()).unwrap();
    let Some(usvg::Node::Group(cuts)) = tree.node_by_id("cut") else { panic!("no cuts") };
    let points = |cut: &usvg::Node| if let usvg::Node::Path(path) = cut { path.data().points().len() } else { 0 };
    let with = |count: usize| cuts.children().iter().filter(|cut| points(cut) == count).count();
    assert_eq!((with(4), with(6), cuts.children().len()), (4, 2, 9));
}

#[test]
fn tabletop_simulator_gets_a_pile_of_each_shape() {
    let folder = mixed();
    folder.run(&["export", "tts", "deck.yaml", "-o", "o", "--url", "https://example.org"]).ok();
    let saved = std::fs::read_dir(folder.path("o")).unwrap().map(|entry| entry.unwrap().file_name());
    let saved = saved
        .map(|name| name.into_string().unwrap())
        .find(|name| name.ends_with(".json") && !name.contains("coverstock"));
    let object: serde_json::Value = serde_json::from_str(&folder.read(&format!("o/{}", saved.unwrap()))).unwrap();
    let piles = object["ObjectStates"].as_array().unwrap();
    let sheets: Vec<_> =
        piles.iter().map(|pile| pile["CustomDeck"].as_object().unwrap().values().next().unwrap()).collect();
    assert_eq!(sheets.iter().map(|sheet| sheet["Type"].as_u64().unwrap()).collect::<Vec<_>>(), [0, 4, 3, 1]);
    // Both hexes fill their slots and lie on a side, and the one that stood on a corner is turned back by the game.
    let file = sheets[2]["FaceURL"].as_str().unwrap().replace("https://example.org", "o");
    let (width, height) = image::image_dimensions(folder.path(&file)).unwrap();
    assert_near(f64::from(height) / f64::from(width), 0.866, 0.002);
    let sideways: Vec<_> =
        piles[2]["ContainedObjects"].as_array().unwrap().iter().map(|hex| &hex["SidewaysCard"]).collect();
    assert_eq!(sideways, [false, true]);
}

#[test]
fn a_cut_is_checked_only_in_a_mixed_deck_and_a_borrowed_card_keeps_its_shape() {
    let cards = ["{name: P1, cut: hexx}".to_owned()];
    pieces("shape: mixed", &cards).run(&["check"]).exits(1).says("deck.yaml:4").says("did you mean `hex`?");
    let folder = pieces("size: poker", &["{name: P1, cut: hex}".to_owned()]);
    folder.run(&["build", "-o", "a.pdf"]).ok();
    assert!(folder.pdf("a.pdf").text().contains("P1:card"));

    folder.write("deck.yaml", "shape: mixed\ncards: [{name: A}, {deck: yukk-counters}]");
    folder.run(&["export", "png", ".", "-o", "o", "--dpi", "30"]).ok();
    let corner = |file: &str| image::open(folder.path(file)).unwrap().to_rgba8().get_pixel(0, 0).0[3];
    assert_eq!([corner("o/fronts/001-a.png"), corner("o/fronts/002-ire-1.png")], [255, 0]);
}

#[test]
fn words_in_a_corner_that_a_hex_cuts_off_are_reported() {
    let corner = r#"<svg width="50mm" height="50mm" viewBox="0 0 50 50"><text x="1" y="8" font-size="3">{{ name }}</text></svg>"#;
    let folder =
        Folder::with(&[("deck.yaml", "shape: square\ntemplate: a.svg\ncards: [{name: Fen}]"), ("a.svg", corner)]);
    folder.run(&["check", "--strict"]).ok();
    folder.write("deck.yaml", folder.read("deck.yaml").replace("square", "hex"));
    folder.run(&["check", "--strict"]).exits(1).says("will not be seen");
}
