//! The tests fold the sheets as a person would, and read the page numbers.

use crate::common::pdf::{Page, Text};
use crate::common::{Folder, assert_near};

fn with_rules(paragraphs: usize) -> Folder {
    let text = "Some words to fill the page.\n\n".repeat(paragraphs);
    Folder::with(&[("deck.yaml", "name: Deck\ncards: [{name: Only}]"), ("rules.md", &text)])
}

/// The page numbers, which read as `3 / 7`.
fn numbers(page: &Page) -> impl Iterator<Item = (usize, &Text)> {
    page.texts.iter().filter_map(|text| Some((text.text.split_once(" / ")?.0.parse().ok()?, text)))
}

/// The numbers left and right of the fold, with the side held upright. 0 is a blank page.
fn left_and_right(side: &Page, is_on_its_head: bool) -> [usize; 2] {
    let mut found = [0; 2];
    for (number, text) in numbers(side) {
        assert_eq!(text.angle, if is_on_its_head { 180 } else { 0 });
        assert!((text.start.0 - side.width / 2.0).abs() > 100.0, "the number is away from the fold");
        found[usize::from((text.start.0 > side.width / 2.0) != is_on_its_head)] = number;
    }
    found
}

/// The pages as they are met in the folded booklet, from each sheet's outside and inside.
fn read_through(sheets: &[[[usize; 2]; 2]]) -> Vec<usize> {
    let first_half = sheets.iter().flat_map(|[outside, inside]| [outside[1], inside[0]]);
    let second_half = sheets.iter().rev().flat_map(|[outside, inside]| [inside[1], outside[0]]);
    first_half.chain(second_half).collect()
}

#[test]
fn the_folded_sheets_read_in_order_however_the_paper_turns() {
    let folder = with_rules(170);
    for (flags, is_long_edge) in [
        (&[][..], false),
        (&["--duplex", "long-edge", "--paper", "a4"], true),
        (&["--duplex", "manual"], true),
        (&["--duplex", "manual", "--flip", "short-edge"], false),
    ] {
        let run =
            folder.run(&[&["rules", "--booklet", "-o", "r.pdf"], flags].concat()).ok().says("2 sheets").says("staple");
        let sides = if flags.contains(&"manual") {
            let backs = folder.pdf("r-backs.pdf").pages;
            folder.pdf("r-fronts.pdf").pages.into_iter().zip(backs).flat_map(<[Page; 2]>::from).collect()
        } else {
            run.says(if is_long_edge { "on the long edge" } else { "on the short edge" });
            folder.pdf("r.pdf").pages
        };
        assert!(sides.iter().all(|side| side.width > side.height));
        let sheet = |sides: &[Page]| [left_and_right(&sides[0], false), left_and_right(&sides[1], is_long_edge)];
        let mut pages = read_through(&sides.chunks(2).map(sheet).collect::<Vec<_>>());
        while pages.last() == Some(&0) {
            pages.pop();
        }
        assert!(pages.len() > 4 && pages.iter().copied().eq(1..=pages.len()), "{flags:?}: {pages:?}");
        assert_eq!(sides.iter().map(|side| side.text().matches("Some words").count()).sum::<usize>(), 170);
    }
    folder.run(&["rules", "--booklet", "--duplex", "none"]).exits(1).says("on both sides");
}

#[test]
fn a_booklet_the_size_of_a_card_has_each_page_behind_its_own() {
    let folder = with_rules(110);
    folder
        .run(&["rules", "--booklet", "--cards", "-o", "r.pdf"])
        .ok()
        .says("2 cards, 127 × 88.9 mm")
        .says("Cut the pieces out");
    let pages = folder.pdf("r.pdf").pages;
    let turns_sideways = pages[0].width > pages[0].height;
    let mut matched = 0;
    for (number, back) in numbers(&pages[1]) {
        let partner = if number % 2 == 0 { number - 1 } else { number + 1 };
        let Some((_, front)) = numbers(&pages[0]).find(|(other, _)| *other == partner) else { continue };
        // Both numbers are in the leaf's outer corner.
        let (x, y) = back.start;
        let through = if turns_sideways { (pages[0].width - x, y) } else { (x, pages[0].height - y) };
        assert!((through.0 - front.end.0).hypot(through.1 - front.end.1) < 0.5, "{front:?} {back:?}");
        matched += 1;
    }
    assert!(matched >= 3, "{matched}");
}

#[test]
fn a_calibrated_printer_gets_upright_pages_with_their_backs_moved() {
    let folder = with_rules(110);
    folder.write(".config/printers/office.yaml", "coverstock: 1\npaper: A4\nback_offset: 1mm,-2mm\n");
    folder.run(&["rules", "--booklet", "--printer", "office", "--duplex", "long-edge", "-o", "r.pdf"]).ok();
    let pages = folder.pdf("r.pdf").pages;
    assert!(pages[0].height > pages[0].width);
    let middle_of = |side: &Page, wanted: usize| {
        let (_, text) = numbers(side).find(|(number, _)| *number == wanted).unwrap();
        (text.start.0, (text.start.1 + text.end.1) / 2.0)
    };
    // A leaf's two numbers are both at its outer corner, so one lies behind the other.
    let front = middle_of(&pages[0], 1);
    let back = middle_of(&pages[1], 2);
    assert_near(back.0 - (pages[0].width - front.0), 1.0, 0.05);
    assert_near(back.1 - front.1, -2.0, 0.05);
}

#[test]
fn a_booklet_for_a_press_names_its_profile_whatever_the_cards_layout_is() {
    let folder = with_rules(3);
    folder.write("deck.yaml", "print: {pdf: x-4, layout: single}\ncards: [{name: Only}]");
    let run = folder.run(&["rules", "--booklet", "-o", "a.pdf"]).ok();
    run.says("flipped on the short edge").says("a.pdf is written as PDF/X-4");
}
