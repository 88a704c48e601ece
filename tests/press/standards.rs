//! What PDF/X asks of a file, read with `lopdf`, and what is reported before a press sees it.

use std::collections::BTreeSet;

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object};

use super::plates::veiled;
use super::{FRONTS, coated, deck, with};
use crate::common::Folder;

/// Every key and name in the file, and every operator of its pages, forms and patterns.
fn words_of(pdf: &Document) -> BTreeSet<String> {
    fn in_dictionary(dictionary: &Dictionary, words: &mut BTreeSet<String>) {
        for (key, value) in dictionary {
            words.insert(String::from_utf8_lossy(key).into_owned());
            in_object(value, words);
        }
    }
    fn in_object(object: &Object, words: &mut BTreeSet<String>) {
        match object {
            Object::Name(name) => words.extend([String::from_utf8_lossy(name).into_owned()]),
            Object::Dictionary(dictionary) => in_dictionary(dictionary, words),
            Object::Stream(stream) => in_dictionary(&stream.dict, words),
            Object::Array(items) => items.iter().for_each(|item| in_object(item, words)),
            _ => {}
        }
    }
    let contents: Vec<_> = pdf.page_iter().flat_map(|page| pdf.get_page_contents(page)).collect();
    let mut words = BTreeSet::new();
    for (id, object) in &pdf.objects {
        in_object(object, &mut words);
        if let Object::Stream(stream) = object
            && (stream.dict.has(b"BBox") || contents.contains(id))
        {
            let operations = Content::decode(&stream.decompressed_content().unwrap()).unwrap().operations;
            words.extend(operations.into_iter().map(|operation| operation.operator));
        }
    }
    words
}

fn text(dictionary: &Dictionary, key: &str) -> String {
    String::from_utf8_lossy(dictionary.get(key.as_bytes()).unwrap().as_str().unwrap()).into_owned()
}

/// Holds the file to each rule of its standard that the manual lists, and gives its words.
#[track_caller]
fn assert_conforms(folder: &Folder, name: &str, standard: &str) -> BTreeSet<String> {
    let pdf = Document::load_mem(&folder.bytes(name)).unwrap();
    let words = words_of(&pdf);
    let mut banned = vec!["DeviceRGB", "CalRGB", "ICCBased", "rg", "RG", "Multiply"];
    let follow = |object| pdf.dereference(object).unwrap().1;
    let catalog = pdf.catalog().unwrap();
    let info = follow(pdf.trailer.get(b"Info").unwrap()).as_dict().unwrap();
    if standard == "x-1a" {
        banned.extend(["SMask", "Group", "ca", "CA", "BM", "gs"]);
        assert_eq!(pdf.version, "1.3");
        assert_eq!(
            [text(info, "GTS_PDFXVersion"), text(info, "GTS_PDFXConformance")],
            ["PDF/X-1:2001", "PDF/X-1a:2001"]
        );
    } else {
        assert_eq!(pdf.version, "1.6");
        let packet = &follow(catalog.get(b"Metadata").unwrap()).as_stream().unwrap().content;
        let xmp = roxmltree::Document::parse(str::from_utf8(packet).unwrap()).unwrap();
        let value = |name: &str| xmp.descendants().find(|node| node.has_tag_name(name)).unwrap().text().unwrap();
        assert_eq!(
            [value("GTS_PDFXVersion"), value("Trapped"), value("li")],
            ["PDF/X-4", "False", &text(info, "Title")]
        );
        let digits = |date: &str| date.chars().filter(char::is_ascii_digit).collect::<String>();
        assert_eq!(digits(value("ModifyDate")), digits(&text(info, "ModDate")));
        assert!(value("DocumentID").starts_with("uuid:"));
    }
    assert_eq!(
        banned.into_iter().filter(|word| words.contains(*word)).collect::<Vec<_>>(),
        [""; 0],
        "{name} as {standard}"
    );
    assert!(text(info, "CreationDate").starts_with("D:20") && pdf.trailer.has(b"ID"));
    assert_eq!(info.get(b"Trapped").unwrap().as_name().unwrap(), b"False");
    assert!(pdf.page_iter().all(|page| pdf.get_dictionary(page).unwrap().has(b"TrimBox")));

    let intent = catalog.get(b"OutputIntents").unwrap().as_array().unwrap()[0].as_dict().unwrap();
    assert_eq!(intent.get(b"S").unwrap().as_name().unwrap(), b"GTS_PDFX");
    let profile = follow(intent.get(b"DestOutputProfile").unwrap()).as_stream().unwrap();
    assert_eq!(profile.dict.get(b"N").unwrap().as_i64().unwrap(), 4);
    assert_eq!(&profile.decompressed_content().unwrap()[12..20], b"prtrCMYK");
    words
}

#[test]
fn x_1a_has_no_transparency_and_keeps_its_text_and_x_4_keeps_both() {
    let folder = veiled();
    for standard in ["x-1a", "x-4"] {
        let run =
            folder.run(&with(&FRONTS, &["--pdf", standard])).ok().says("ISO Coated v2 300%").says("at most 300% ink");
        assert!(!run.stderr.contains("becomes pixels"), "{}", run.stderr);
        let words = assert_conforms(&folder, "a.pdf", standard);
        assert_eq!(words.contains("SMask"), standard == "x-4");
        let pdf = Document::load_mem(&folder.bytes("a.pdf")).unwrap();
        assert!(words.contains("TJ") && words.contains("k") && pdf.get_pages().len() == 1);
        let found = folder.pdf("a.pdf").text();
        assert!(found.contains("Shadowed") && found.contains("Faint"), "{found}");
    }
}

#[test]
fn sheets_blanks_boxes_and_rulebooks_are_made_for_a_press() {
    let body = r##"<rect width="180" height="252" fill="#fed"/><circle r="9" cx="30" cy="30" opacity=".5"/><text x="20" y="90">{{ name }}</text>"##;
    let folder = deck(body, "name: Salt & Pepper\nprint: {pdf: X-1a}\ncards: [{name: Salt, count: 3}]");
    folder.write("rules.md", "# Salt\n\nPlay a card.\n");
    for command in [&["build"][..], &["blank", "--deck", "."], &["box"], &["rules"]] {
        folder.run(&with(command, &["-o", "a.pdf"])).ok().says("PDF/X-1a:2001");
        assert_conforms(&folder, "a.pdf", "x-1a");
    }
    folder.run(&["box", "-o", "a.pdf", "--pdf", "x-4"]).ok();
    assert_conforms(&folder, "a.pdf", "x-4");
    folder
        .run(&["build", "-o", "a.pdf", "--pdf", "rgb", "--ink-limit", "240"])
        .ok()
        .says("--ink-limit does nothing here");
    assert!(words_of(&Document::load_mem(&folder.bytes("a.pdf")).unwrap()).contains("rg"));
}

#[test]
fn a_shops_profile_is_used_and_one_that_will_not_do_is_refused() {
    let folder = deck("", "print: {pdf: x-1a, profile: shop.icc}\ncards: [{}]");
    folder.run(&FRONTS).exits(1).says("shop.icc").says("deck.yaml:3");
    let mut profile = std::fs::read(coated()).unwrap();
    folder.write("shop.icc", &profile);
    folder.run(&FRONTS).ok();
    assert!(folder.bytes("a.pdf").windows(8).any(|word| word == b"(Custom)"));

    profile[8] = 4;
    folder.write("new.icc", &profile);
    folder.write("cut.icc", &profile[..5000]);
    folder.write("screen.icc", moxcms::ColorProfile::new_srgb().encode().unwrap());
    for (file, why) in
        [("new.icc", "use --pdf x-4"), ("cut.icc", "`cut.icc`"), ("screen.icc", "not the profile of a CMYK press")]
    {
        folder.run(&with(&FRONTS, &["--profile", file])).exits(1).says(why);
    }
    folder.run(&with(&FRONTS, &["--ink-limit", "40"])).exits(2).says("from 100 to 400");
    folder.write("deck.yaml", format!("print: {{pdf: x-4, profile: '{}'}}\ncards: [{{}}]", coated()));
    folder.run(&FRONTS).exits(1).says("outside the deck's folder");
}

#[test]
fn what_a_press_rejects_is_reported_and_only_for_a_press() {
    let body = r##"<text data-set-x="x" y="40" data-set-font-size="size" data-set-fill="ink">{{ name }}</text>
<path d="M20 100h100" stroke="#000" data-set-stroke-width="line"/>
<rect data-if="glass" x="10" y="25" width="160" height="30" fill="#fff" opacity=".2"/>"##;
    let cards = "fields: {x: {default: 20}, size: {default: 6}, ink: {default: black}, line: {default: 0.25}}
cards:
- {name: Sound}
- {name: Large, ink: teal, size: 8}
- {name: Small, ink: teal}
- {name: Thin, line: 0.1}
- {name: Edge, x: 3}
- {name: Glazed, glass: true}";
    let found = |print: &str| -> Vec<String> {
        let json = deck(body, &format!("print: {{{print}}}\n{cards}")).run(&["check", "--json"]).json();
        let problems = json["problems"].as_array().unwrap().iter();
        problems.map(|problem| format!("{} {}", problem["code"], problem["card"]).replace('"', "")).collect()
    };
    assert_eq!(found("pdf: x-1a"), ["small-text Small", "hairline Thin", "flattened-text Glazed", "safe-zone Edge"]);
    assert_eq!(found("pdf: x-4"), ["small-text Small", "hairline Thin", "safe-zone Edge"]);
    assert_eq!(found(""), [""; 0]);
}

#[test]
fn a_back_can_come_before_its_front() {
    let folder = Folder::with(&[("deck.yaml", "cards: [{name: Newt}, {name: Toad}]")]);
    folder.run(&["build", "-o", "a.pdf", "--layout", "single", "--page-order", "back-first"]).ok();
    let pages = folder.pdf("a.pdf").pages;
    let with_name = |name: &str| pages.iter().position(|page| page.text().contains(name));
    assert_eq!([with_name("Newt"), with_name("Toad")], [Some(1), Some(3)]);
    folder.run(&["build", "-o", "a.pdf", "--page-order", "back-first"]).ok().says("--page-order does nothing here");
}

#[test]
fn a_line_that_cannot_be_seen_is_no_hairline() {
    let strut = r#"<rect x="9" y="9" width=".01" height="8" fill-opacity="0"/>"#;
    deck(strut, "print: {pdf: x-4}\ncards: [{name: A}]").run(&["check", "--strict"]).ok();
    let playtest = "template: auto\nprint: {pdf: x-4}\ncards: [{name: A, cost: 1}]";
    assert!(!Folder::with(&[("deck.yaml", playtest)]).run(&["check"]).ok().stderr.contains("a line of"));
}

#[test]
fn the_small_pictures_of_cards_on_a_box_and_in_a_rulebook_are_not_warned_of() {
    let body = r#"<text x="20" y="40" font-size="8" fill="teal">{{ name }}</text>
<path d="M20 100h100" stroke="teal" stroke-width=".25"/>"#;
    let folder = deck(body, "print: {pdf: x-4}\ncards: [{name: Newt, count: 30}, {name: Toad}]");
    folder.write("rules.md", "Play a card.\n\n![[Newt]]");
    for command in ["box", "rules"] {
        let said = folder.run(&[command, "-o", "a.pdf"]).ok().stderr;
        assert!(!said.contains("several inks") && !said.contains("a line of"), "{said}");
        assert!(folder.pdf("a.pdf").text().contains("Newt"));
    }
}
