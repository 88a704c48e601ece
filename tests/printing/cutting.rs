//! Lines across the sheet, and the marks for a cutting machine.

use super::{FRONT, cards_on, numbered};
use crate::common::assert_near;
use crate::common::pdf::{Page, Rect};

const GREY: [u8; 3] = [0x80; 3];

fn lines(page: &Page) -> Vec<Vec<(f64, f64)>> {
    page.shapes.iter().filter(|shape| shape.stroke == Some(GREY)).flat_map(|shape| shape.parts.clone()).collect()
}

#[test]
fn cut_lines_cross_the_sheet_on_every_edge_of_every_card() {
    let folder = numbered(9, &["poker"]);
    for (gap, count) in [("0", 8), ("2mm", 12)] {
        folder.run(&["build", "-o", "a.pdf", "--paper", "a4", "--gap", gap, "--cut-lines"]).ok();
        let pages = folder.pdf("a.pdf").pages;
        let lines = lines(&pages[0]);
        assert_eq!(lines.len(), count);
        for (x, y) in cards_on(&pages[0], FRONT).into_iter().flat_map(|(_, corners)| corners) {
            assert!(lines.iter().any(|line| (line[0].0 - x).abs() < 0.01 && line[0].1 < 3.0 && line[1].1 > 288.0));
            assert!(lines.iter().any(|line| (line[0].1 - y).abs() < 0.01 && line[0].0 < 3.0 && line[1].0 > 207.0));
        }
        assert!(pages.iter().all(|page| page.shapes.iter().all(|shape| shape.stroke != Some([0; 3]))));
    }
    folder.run(&["build", "-o", "a.pdf", "--cut-lines", "--marks", "back"]).ok();
    assert_eq!(folder.pdf("a.pdf").pages.iter().map(|page| lines(page).len()).collect::<Vec<_>>(), [0, 8]);
    folder.run(&["build", "--cut-lines", "--marks", "none"]).ok().says("--cut-lines does nothing here");
}

#[test]
fn a_cut_line_never_crosses_a_card_of_another_size() {
    let folder = numbered(6, &["poker", "mini", "30x30mm"]);
    folder.run(&["build", "-o", "a.pdf", "--cut-lines"]).ok().says("on 1 sheet");
    let page = &folder.pdf("a.pdf").pages[0];
    assert_eq!((lines(page).len(), cards_on(page, FRONT).len()), (15, 6));
    for line in lines(page) {
        let band = Rect { x: line[0].0, y: line[0].1, width: line[1].0 - line[0].0, height: line[1].1 - line[0].1 };
        for (name, corners) in cards_on(page, FRONT) {
            let (a, b) = (corners[0], corners[2]);
            let card = Rect { x: a.0.min(b.0), y: a.1.min(b.1), width: (a.0 - b.0).abs(), height: (a.1 - b.1).abs() };
            assert!(!overlap(band, card), "{name}");
        }
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() - 0.01 && b.x < a.right() - 0.01 && a.y < b.bottom() - 0.01 && b.y < a.bottom() - 0.01
}

#[test]
fn a_cutters_marks_are_alone_in_their_corners_and_the_cut_paths_have_them_too() {
    for (paper, sizes) in [("letter", &["poker"][..]), ("a4", &["mini landscape", "30x30mm"])] {
        let folder = numbered(13, sizes);
        let run = folder.run(&["build", "-o", "a.pdf", "--paper", paper, "--register", "--cut-paths"]);
        run.ok().says("Type 1 registration marks, 20 mm long and 0.5 mm thick, with an inset of 10 mm");
        let pages = folder.pdf("a.pdf").pages;
        let (right, bottom) = (pages[0].width - 30.0, pages[0].height - 30.0);
        let corner = |x: f64, y: f64| Rect { x, y, width: 20.0, height: 20.0 };
        let corners = [corner(10.0, 10.0), corner(right, 10.0), corner(10.0, bottom)];
        let marks = [Rect { width: 5.0, height: 5.0, ..corners[0] }, corners[1], corners[2]];
        let assert_is = |found: [f64; 4], mark: Rect| {
            for (found, wanted) in found.into_iter().zip([mark.x, mark.y, mark.width, mark.height]) {
                assert_near(found, wanted, 0.01);
            }
        };
        for front in pages.iter().step_by(2) {
            assert!(front.height > front.width);
            for (corner, mark) in corners.into_iter().zip(marks) {
                let inked: Vec<_> =
                    front.shapes.iter().filter(|shape| shape.shown.is_some_and(|ink| overlap(ink, corner))).collect();
                let [shape] = inked[..] else { panic!("{inked:?}") };
                assert_is([shape.bounds.x, shape.bounds.y, shape.bounds.width, shape.bounds.height], mark);
                assert!(shape.fill == Some([0; 3]) || (shape.stroke_width - 0.5).abs() < 0.01);
            }
            let brackets: Vec<_> = front.shapes.iter().filter(|shape| shape.stroke == Some([0; 3])).collect();
            assert_eq!(brackets.len(), 2, "there are no marks for cutting by hand");
            assert_near(brackets[0].parts[0][1].0 - brackets[0].parts[0][1].1, front.width - 20.0, 0.01);
            assert_near(brackets[1].parts[0][1].1 - brackets[1].parts[0][1].0, front.height - 20.0, 0.01);
        }
        assert!(pages[1].filled([0; 3]).is_empty());

        let tree = usvg::Tree::from_str(&folder.read("a-cut-1.svg"), &Default::default(), &Default::default()).unwrap();
        for (id, mark) in ["regmark-tl", "regmark-tr", "regmark-bl"].into_iter().zip(marks) {
            let found = tree.node_by_id(id).unwrap().abs_bounding_box().unwrap();
            assert_is(
                [found.x(), found.y(), found.width(), found.height()].map(|side| f64::from(side) * 25.4 / 96.0),
                mark,
            );
        }
    }
    numbered(1, &["poker"]).run(&["build", "--register", "--duplex", "fold"]).exits(1).says("on a folded sheet");
    numbered(1, &["190x250mm"]).run(&["build", "--register"]).exits(1).says("between a cutting machine's marks");
}

#[test]
fn cut_paths_of_an_earlier_build_are_removed_and_no_other_file() {
    let folder =
        crate::common::Folder::with(&[("deck.yaml", "cards: [{name: A, count: 10}]"), ("a-cut-7.svg", "<svg/>")]);
    folder.run(&["build", "--cut-paths", "-o", "a.pdf"]).ok();
    folder.run(&["build", "--cut-paths", "-o", "b.pdf"]).ok();
    folder.write("deck.yaml", "cards: [{name: A, count: 18}]");
    folder.run(&["build", "--cut-paths", "-o", "a.pdf"]).ok().says("a-cut-2.svg: removed");
    let is_there = ["a-cut-1.svg", "a-cut-2.svg", "a-cut-7.svg", "b-cut-2.svg"].map(|name| folder.path(name).exists());
    assert_eq!(is_there, [true, false, true, true]);
}

#[test]
fn cut_paths_that_a_new_build_leaves_behind_are_named_unless_they_still_fit() {
    let folder = numbered(9, &["poker"]);
    let build = |flags: &[&str]| folder.run(&[&["build", "-o", "a.pdf", "--register"], flags].concat()).ok();
    build(&["--paper", "letter", "--cut-paths"]);
    assert!(!build(&["--paper", "letter"]).stderr.contains("earlier build"));
    build(&["--paper", "a4"]).says("a-cut-1.svg was made for an earlier build");
    assert!(folder.path("a-cut-1.svg").exists());
}
