//! What is on the front and the back of a box.

use crate::common::pdf::Page;
use crate::common::{Folder, assert_near};

fn drawing(width: f64, height: f64, colour: &str, words: &str) -> String {
    format!(
        r#"<svg width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
        <rect width="{width}" height="{height}" fill="{colour}"/><text x="4" y="20" font-size="4">{words}</text></svg>"#
    )
}

fn boxed(folder: &Folder, flags: &[&str]) -> Page {
    folder.run(&[&["box", "-o", "b.pdf"], flags].concat()).ok();
    folder.pdf("b.pdf").pages.remove(0)
}

#[test]
fn a_template_or_a_picture_covers_either_face_and_colours_the_rest() {
    let deck =
        "name: Steam\nvars: {ages: 10+}\nbox: {cover: front.svg, back_cover: back.png}\ncards: [{name: A, count: 40}]";
    let front = drawing(63.5, 88.9, "#800000", "{{ name }}: {{ total }}, {{ ages }}. {{ blurb }}");
    let folder = Folder::with(&[("deck.yaml", deck), ("front.svg", &front), ("rules.md", "2 \\* 3 \\*")]);
    image::RgbImage::from_pixel(660, 914, [0, 90, 0].into()).save(folder.path("back.png")).unwrap();
    let page = boxed(&folder, &[]);
    assert!(page.text().contains("Steam: 40, 10+. 2 * 3 *"), "{}", page.text());
    let red = page.filled([0x80, 0, 0]);
    let is_reddish = |[red, green, blue]: [u8; 3]| red > 100 && green < 20 && blue < 20;
    let panels = page.shapes.iter().filter(|shape| shape.fill.is_some_and(is_reddish) && shape.stroke == shape.fill);
    assert_eq!(panels.count(), 7, "the walls, the lid, its tongue and the bottom have the cover's colour");
    let cover = red.last().unwrap().shown.unwrap();
    let back = page.pictures.last().unwrap().bounds;
    for face in [cover, back] {
        assert_near(face.width, 66.0, 0.1);
        assert_near(face.height, 91.4, 0.1);
    }
    assert!(back.x > cover.right());

    // A drawing of another shape loses nothing.
    folder.write("wide.svg", drawing(120.0, 60.0, "#000080", "Wide"));
    folder.run(&["box", "--cover", "wide.svg"]).ok().says("not the shape of the box, 66 × 91.4 mm");
    let page = boxed(&folder, &["--cover", "wide.svg"]);
    assert_near(page.filled([0, 0, 0x80]).last().unwrap().shown.unwrap().height, 33.0, 0.1);
    assert!(!page.text().contains("Steam: 40"));
}

#[test]
fn a_cover_that_cannot_print_is_an_error_with_its_place() {
    let folder = Folder::with(&[
        ("d/deck.yaml", "cards: [{name: A}]\nbox: {cover: gone.png}"),
        ("d/slip.svg", &drawing(66.0, 91.4, "red", "{{ nmae }}")),
        ("outside.svg", &drawing(66.0, 91.4, "red", "")),
    ]);
    folder.run(&["box", "d"]).exits(1).says("deck.yaml:2").says("gone.png");
    folder.run(&["box", "d", "--cover", "slip.svg"]).exits(1).says("slip.svg:2").says("did you mean `name`?");
    folder.run(&["box", "d", "--cover", "../outside.svg"]).exits(1).says("outside the deck's folder");
    assert!(!folder.path("out").exists());
}

#[test]
fn the_cards_back_is_the_front_only_if_it_speaks_for_the_whole_game() {
    for (words, others_back, is_used) in
        [("STEAM", "a.svg", true), ("Engine Card", "a.svg", false), ("STEAM", "none", false), ("", "none", true)]
    {
        let deck = format!("name: Steam\ncards: [{{name: A, back: a.svg}}, {{name: B, back: {others_back}}}]");
        let folder = Folder::with(&[("deck.yaml", &deck), ("a.svg", &drawing(63.5, 88.9, "#f0f0e1", words))]);
        let page = boxed(&folder, &[]);
        assert_eq!(!page.filled([0xf0, 0xf0, 0xe1]).is_empty(), is_used, "{words} {others_back}");
        assert!(page.text().to_lowercase().matches("steam").count() >= 5, "{}", page.text());
    }
}

#[test]
fn the_rules_html_is_never_on_the_box() {
    for (rules, blurb) in [
        (
            "<p align=\"center\"><img src=\"logo.png\"></p>\n\nRace <b>very</b> <a href=\"x\">far</a>.",
            Some("Race very far."),
        ),
        ("# Steam\n\n<div>Race</div>\n\n## Setup\n\nRace.", None),
        ("Race for <G> and <R>.", None),
        ("![logo](gone.png)\n\nRace &amp; {Go}.<!-- draft -->", Some("Race & win.")),
    ] {
        let folder = Folder::with(&[("deck.yaml", "keywords: {Go: win}\ncards: [{name: A}]"), ("rules.md", rules)]);
        let text = boxed(&folder, &[]).text();
        assert!(!text.contains('<') && blurb.map_or(!text.contains("Race"), |blurb| text.contains(blurb)), "{text}");
    }
}

#[test]
fn a_wide_cover_lies_on_its_side_and_is_not_cropped() {
    let deck = "size: poker landscape\ncards: [{name: A, count: 40}]";
    let folder = Folder::with(&[("deck.yaml", deck), ("wide.svg", &drawing(88.9, 63.5, "#800000", "Wide title"))]);
    image::RgbImage::new(1050, 750).save(folder.path("wide.png")).unwrap();
    let run = folder.run(&["box", "-o", "b.pdf", "--cover", "wide.svg", "--back-cover", "wide.png"]).ok();
    assert!(!run.stderr.contains("not the shape"), "{}", run.stderr);
    let page = folder.pdf("b.pdf").pages.remove(0);
    let angle_of = |words: &str| page.texts.iter().find(|text| text.text.contains(words)).unwrap().angle;
    let turned = angle_of("Wide title");

    folder.write("tall.svg", drawing(63.5, 88.9, "#800000", "Tall title"));
    let page = boxed(&folder, &["--cover", "tall.svg"]);
    let upright = page.texts.iter().find(|text| text.text.contains("Tall title")).unwrap().angle;
    assert_eq!((turned - upright).rem_euclid(180), 90);
}

#[test]
fn check_warns_of_a_cover_that_is_missing() {
    let folder = Folder::with(&[("deck.yaml", "box: {back_cover: nope.png}\ncards: [{name: A}]")]);
    folder.run(&["check"]).ok().says("nope.png");
    folder.run(&["check", "--strict"]).exits(1);
}
