use std::fs;

use super::GAMES;
use crate::common::pdf::{Page, Pdf};
use crate::common::{Folder, assert_near, repo};

fn with_rules(text: &str) -> Folder {
    Folder::with(&[("d/deck.yaml", "name: Deck\ncards: [{name: Only}]"), ("d/rules.md", text)])
}

fn set(folder: &Folder, flags: &[&str]) -> Pdf {
    folder.run(&[&["rules", "d", "-o", "r.pdf"], flags].concat()).ok();
    folder.pdf("r.pdf")
}

const SINGLE_CARDS: [&str; 5] = ["--cards", "--layout", "single", "--bleed", "0"];

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

/// No line leaves the page's margin or runs into another.
fn assert_tidy(page: &Page, margin: f64) {
    // The cards in the title are small and tilted.
    let lines: Vec<_> =
        page.texts.iter().filter(|line| line.size > 4.9 && line.angle == 0 && !line.text.trim().is_empty()).collect();
    for (index, line) in lines.iter().enumerate() {
        let (left, right, y) = (line.start.0, line.end.0, line.start.1);
        assert!(left.min(y).min(page.width - right).min(page.height - y) > margin, "{line:?}");
        for other in &lines[..index] {
            let shared = right.min(other.end.0) - left.max(other.start.0);
            assert!(shared < 0.3 || (y - other.start.1).abs() > line.size.min(other.size) * 0.3, "{line:?} {other:?}");
        }
    }
}

#[test]
fn each_games_rules_are_all_there_in_order_on_sheets_and_on_cards() {
    let folder = Folder::new();
    for (game, _) in GAMES {
        let source = fs::read_to_string(repo(&format!("decks/{game}/rules.md"))).unwrap();
        for (flags, margin, most) in
            [(&["--paper", "letter"][..], 12.0, 2), (&["--paper", "a4"], 12.0, 2), (&SINGLE_CARDS, 3.5, 8)]
        {
            folder.run(&[&["rules", game, "-o", "r.pdf"], flags].concat()).ok();
            let pdf = folder.pdf("r.pdf");
            assert!(pdf.pages.len() <= most, "{game} {flags:?}");
            pdf.pages.iter().for_each(|page| assert_tidy(page, margin));
            let printed = letters(&pdf.text());
            let mut rest = printed.as_str();
            let body =
                source.lines().zip(source.lines().skip(1).chain([""])).filter(|(_, next)| !next.starts_with("|-"));
            for word in body.flat_map(|(line, _)| line.split([' ', '-'])).map(letters) {
                rest = rest.split_once(&word).unwrap_or_else(|| panic!("{game} {flags:?}: no {word}")).1;
            }
        }
    }
}

#[test]
fn each_kind_of_markdown_is_set_in_its_own_way() {
    let text = "# Title\n\nPlain **heavy** *leaning* `typed` [linked](https://example.org) <b>raw</b><!-- unseen -->\n\n\
        ## Section\n\n7. seventh\n8. eighth\n   - inner\n\n> quoted\n\n```\nfirst\n\n    second\n```\n\n\
        | Left | Right |\n|---|--:|\n| a | 1 |\n| bb | 1000 |\n\n![alt](a%20map.svg)\n";
    let folder = with_rules(text);
    let map = r##"<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="10mm" viewBox="0 0 2 1"><rect width="2" height="1" fill="#123456"/></svg>"##;
    folder.write("d/a map.svg", map);
    let pdf = set(&folder, &[]);
    let page = &pdf.pages[0];
    assert!(page.find("heavy").font.contains("Bold") && page.find("leaning").font.contains("Italic"));
    assert!(page.find("typed").font != page.find("Plain").font && page.find("Section").size > page.find("Plain").size);
    assert!(page.text().contains("linked <b> raw </b> Section 7. seventh 8. eighth • inner quoted"), "{}", page.text());
    assert!(page.find("inner").start.0 > page.find("eighth").start.0);
    let (first, second) = (page.find("first"), page.find("second"));
    assert!(second.start.1 - first.start.1 > first.size * 0.8 && second.end.0 > first.end.0 + 4.0);
    assert!((page.find("1000").end.0 - page.find("Right").end.0).abs() < 0.2);
    assert!((page.filled([0x12, 0x34, 0x56])[0].bounds.width - 20.0).abs() < 0.1);
}

#[test]
fn long_things_run_on_from_card_to_card_and_lose_nothing() {
    let words: Vec<String> = (0..600).map(|number| format!("w{number}")).collect();
    let rows: String = (0..60).map(|row| format!("| r{row} | x |\n")).collect();
    let address = "abcdefghij".repeat(12);
    let text = format!("{}\n\n## Table\n\n| Head | Other |\n|-|-|\n{rows}\n{address}\n", words.join(" "));
    let pdf = set(&with_rules(&text), &SINGLE_CARDS);
    let all = pdf.text();
    assert_eq!(all.split(' ').filter(|word| word.starts_with('w')).collect::<Vec<_>>(), words);
    assert!(letters(&all).contains(&address[..30]) && all.contains("r59"));
    for page in &pdf.pages {
        assert_tidy(page, 3.5);
        assert_eq!(page.text().contains(" x "), page.text().contains("Head Other"), "{}", page.text());
        assert!(!page.text().contains("Table") || page.text().contains("r0"));
    }
}

#[test]
fn a_table_too_wide_for_a_card_becomes_entries() {
    let cell = "several words in here";
    let text = format!("| A | B | C | D | E |\n|-|-|-|-|-|\n| one | {cell} | {cell} | {cell} | {cell} |\n");
    let text = set(&with_rules(&text), &SINGLE_CARDS).text();
    let entries = format!("A: one B: {cell} C: {cell}");
    assert!(text.replace(' ', "").contains(&entries.replace(' ', "")), "{text}");
}

#[test]
fn page_two_is_behind_page_one_and_is_kept_when_only_fronts_print() {
    let folder = with_rules(&"Some words to fill the card.\n\n".repeat(45));
    let pdf = set(&folder, &["--cards"]);
    let (first, second) = (pdf.pages[0].find("1 / 3"), pdf.pages[1].find("2 / 3"));
    // Both numbers end 4.5 mm from their card's right edge.
    assert!((first.end.0 + second.end.0 - (215.9 + 63.5 - 9.0)).abs() < 0.3 && first.end.1 == second.end.1);
    let pdf = set(&folder, &["--cards", "--duplex", "none"]);
    assert_eq!((pdf.pages.len(), pdf.text().matches("Some words").count()), (1, 45));
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let text = "# Café\n\nOne “line”\nand more.\n\n- a\n- b\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n```\nx\ny\n```\n";
    let folder = with_rules(text);
    set(&folder, &[]);
    let clean = folder.bytes("r.pdf");
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    for bytes in
        [format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), text.replace('\n', "\r").into(), wide, windows]
    {
        folder.write("d/rules.md", &bytes);
        set(&folder, &[]);
        assert!(folder.bytes("r.pdf") == clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn what_cannot_be_set_is_an_error_with_its_place() {
    let cases = [
        ("Fine.\n\n![a](gone.png)\n".to_owned(), "rules.md:3"),
        ("![a](../outside.png)".to_owned(), "outside the deck's folder"),
        ("![a](https://example.org/a.png)".to_owned(), "never fetched"),
        ("Fine.\n\nOdd \u{10fffd}\n".to_owned(), "U+10FFFD"),
        (">".repeat(5000) + " deep", "limit of 24 levels"),
        ("word ".repeat(220_000), "limit of 1 MiB"),
        ("---\n\n".repeat(15_000), "limit of 500"),
    ];
    for (text, message) in cases {
        let folder = with_rules(&text);
        folder.run(&["rules", "d", "--cards"]).exits(1).says(message);
        assert!(!folder.path("out").exists());
    }
    let folder = Folder::with(&[("d/deck.yaml", "size: 30x30mm\ntemplate: plain\ncards: [{name: A}]")]);
    folder.run(&["rules", "d"]).exits(1).says("save them beside the deck as rules.md");
    folder.write("d/Rules.md", "Short.");
    folder.run(&["rules", "d", "--cards"]).exits(1).says("leaves no room for rules");
}

#[test]
fn pasted_text_with_no_break_spaces_still_wraps_between_words() {
    let text = ["several", "whole", "words"].repeat(10).join(" ");
    assert!(set(&with_rules(&text.replace(' ', "\u{a0}")), &SINGLE_CARDS).text().contains(&text));
}

#[test]
fn tokens_are_icons_except_in_code_and_after_a_backslash() {
    let folder =
        with_rules("Pay {dot}, not `{dot}` or \\{dot}.\n\n## A {dot}\n\n- {dot} {nope}\n\n| {dot} |\n|---|\n| {dot} |");
    folder.write("d/deck.yaml", "icons: {dot: dot.svg}\ncards: [{name: Only}]");
    folder.write("d/dot.svg", r##"<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="#f00"/></svg>"##);
    folder.run(&["rules", "d", "-o", "r.pdf"]).ok().says("`{nope}` is no icon");
    let page = &folder.pdf("r.pdf").pages[0];
    assert_eq!((page.filled([255, 0, 0]).len(), page.text().replace(' ', "").matches("{dot}").count()), (5, 2));
    assert_near(page.filled([255, 0, 0])[0].bounds.bottom(), page.find("Pay").start.1, 0.2);
}

fn with_cards(text: &str) -> Folder {
    let deck = "name: Deck\ntemplate: a.svg\nback: b.svg\n\
        keywords: {Ward: '**Ward {1}** *({name} stops {1} {1|hit|hits}.)* {Twice}', Twice: 'Again \\{x}'}\n\
        cards: [{name: Marsh Newt}, {name: Heron, id: h1}, {name: Pool, size: 127x177.8mm, back: none}]";
    let side = |colour: &str| {
        format!(
            r#"<svg viewBox="0 0 63.5 88.9"><rect width="63.5" height="88.9" fill="{colour}"/>
            <text x="5" y="20" font-size="5">({{{{ name }}}})</text></svg>"#
        )
    };
    Folder::with(&[
        ("d/deck.yaml", deck),
        ("d/a.svg", &side("#010203")),
        ("d/b.svg", &side("#030201")),
        ("d/rules.md", text),
    ])
}

#[test]
fn cards_are_shown_by_name_side_by_side_and_at_one_scale() {
    let folder = with_cards("See ![[marsh newt]] ![[h1]]\n![[Heron | back]] then [[this]] and `![[Pool]]`.");
    let page = &set(&folder, &[]).pages[0];
    // The title has small cards of its own.
    let shown = |colour| page.filled(colour).into_iter().map(|card| card.bounds).filter(|card| card.y > 50.0);
    let cards: Vec<_> = shown([1, 2, 3]).chain(shown([3, 2, 1])).collect();
    assert_eq!(cards.len(), 3);
    for pair in cards.windows(2) {
        assert!(pair[0].right() < pair[1].x && pair[0].width > 25.0, "{pair:?}");
        assert_near(pair[0].y, pair[1].y, 0.01);
        assert_near(pair[0].width, pair[1].width, 0.01);
    }
    let text = page.text();
    let (sentence, _) = text.split_once("(Marsh Newt) (Heron) (Heron)").unwrap();
    assert!(sentence.contains("See marsh newt h1 Heron then [[this]] and ![[Pool]]"), "{text}");

    folder.run(&["export", "site", "d", "-o", "site"]).ok();
    assert_eq!(folder.read("site/rules.html").matches("<img src=\"rules/card-").count(), 3);
    // A card that is larger than the page is made to fit.
    let pdf = set(&with_cards("![[Pool]]"), &SINGLE_CARDS);
    let card = pdf.pages[0].filled([1, 2, 3])[0].bounds;
    assert!(card.x > 4.4 && card.bottom() < 84.5, "{card:?}");

    let alone = set(&with_cards("**![[h1]]**&nbsp;![[h1]] <!-- two -->"), &[]).text();
    assert!(!alone.contains("h1"), "{alone}");

    with_cards("Fine.\n\n![[Herron]]").run(&["rules", "d"]).exits(1).says("rules.md:3").says("did you mean `Heron`?");
    with_cards("![[Pool|back]]").run(&["rules", "d"]).exits(1).says("`Pool` has no back");
}

#[test]
fn keywords_are_written_out_as_on_the_cards() {
    let folder = with_cards("First.\n\n- {Ward 2}, not `{Ward 2}` or \\{Ward 2}\n\n| A |\n|-|\n| {ward 1} |");
    assert!(!folder.run(&["rules", "d", "-o", "r.pdf"]).ok().stderr.contains("warning"));
    let page = &folder.pdf("r.pdf").pages[0];
    let text = page.text().replace(' ', "");
    assert!(
        text.contains("Ward2(thiscardstops2hits.)Again{x},not{Ward2}or{Ward2}") && text.contains("stops1hit."),
        "{text}"
    );
    assert!(page.find("Ward 2").font.contains("Bold") && page.find("stops").font.contains("Italic"));

    let folder = with_rules(&"{Long} ".repeat(200));
    folder.write("d/deck.yaml", format!("keywords: {{Long: {}}}\ncards: [{{name: A}}]", "word ".repeat(2000)));
    folder.run(&["rules", "d"]).exits(1).says("limit of 1 MiB");
}

#[test]
fn a_short_table_is_never_broken_wherever_it_falls() {
    let rows: String = (0..8).map(|row| format!("| r{row} | x |\n")).collect();
    let on_cards = (6..24).step_by(3).map(|lines| (lines, &SINGLE_CARDS[..]));
    // On a sheet, it is evening out the last two columns that would break it.
    for (lines, flags) in on_cards.chain([0, 3, 6, 70].map(|lines| (lines, &[][..]))) {
        let text = format!("{}| Head | Other |\n|-|-|\n{rows}\nThe end.", "A line.\n\n".repeat(lines));
        assert_eq!(set(&with_rules(&text), flags).text().matches("Head Other").count(), 1, "{lines} {flags:?}");
    }
}

#[test]
fn no_word_is_lost_to_a_spare_cell_a_line_break_or_a_card_in_a_sentence() {
    let deck = "keywords: {Sting: 'Deal {1} damage'}\ncards: [{name: Wasp}]";
    let text = "Draw a ![[Wasp]], and you lose.\n\nSome say {Sting\n2}.\n\n| A | B |\n|---|---|\n| one | two | three |\n| four |\n";
    let folder = Folder::with(&[("d/deck.yaml", deck), ("d/rules.md", text)]);
    let printed = set(&folder, &[]).text().replace(' ', "");
    for words in ["DrawaWasp,andyoulose.", "SomesayDeal2damage.", "two|threefour"] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
    folder.run(&["box", "d", "-o", "b.pdf"]).ok();
    assert!(folder.pdf("b.pdf").text().contains("and you lose."));
}

#[test]
fn a_line_that_looks_like_a_links_address_is_printed_unless_it_is_one() {
    let text = "Draw two.[^1] See [the site] or [Setup].

[^1]: Optional

[Setup]: shuffle

> [Note]: fast/slow

- [Note]: again.

```
[Code]: kept
```

[the site]: https://example.org/secret

[//]: # (secret)

[//]: secret

[comment]: secret (too strong)

See [the FAQ][f].

[f]: secret/faq
";
    let printed = set(&with_rules(text), &[]).text().replace(' ', "");
    let lines = ["two.[^1]", "See the site or [Setup].", "[^1]: Optional", "[Setup]: shuffle", "[Note]: fast/slow"];
    for wanted in lines.into_iter().chain(["[Note]: again.", "[Code]: kept"]) {
        assert!(printed.contains(&wanted.replace(' ', "")), "{wanted} in {printed}");
    }
    assert!(!printed.contains("secret"));
}

#[test]
fn a_title_has_its_keywords_written_out_and_warns_of_an_icon() {
    let folder = with_rules("# {Game} Rules\n\nPlay.");
    folder.write("d/deck.yaml", "keywords: {Game: '*Picnic*'}\ncards: [{name: Only}]");
    assert!(set(&folder, &[]).text().contains("Picnic Rules"));
    folder.write("d/rules.md", "# Get {coin}\n\nPlay.");
    folder.run(&["rules", "d", "-o", "r.pdf"]).ok().says("a title has no icons, so `{coin}` prints as typed");
    folder.write("d/rules.md", "# Get \\{coin}\n\nPlay.");
    assert!(!folder.run(&["rules", "d", "-o", "r.pdf"]).ok().stderr.contains("warning"));
    assert!(folder.pdf("r.pdf").text().contains("Get {coin}"));
}
