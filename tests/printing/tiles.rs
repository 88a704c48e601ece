//! A board on several sheets. The tests put it together as a person would, by its marks and its footers.

use std::collections::BTreeMap;

use crate::common::pdf::{Page, Rect};
use crate::common::{Folder, assert_near};

/// The board has a label at each of these steps across and down, which says where it is.
const STEP: usize = 40;

fn board(width: usize, height: usize, others: &str) -> Folder {
    let mut svg = format!(r#"<svg width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#);
    svg += r##"<rect width="100%" height="100%" fill="#cde"/>"##;
    for x in (7..width).step_by(STEP) {
        for y in (11..height).step_by(STEP) {
            let colour = format!("rgb({},{},90)", x % 256, y % 256);
            svg += &format!(r#"<circle cx="{x}" cy="{y}" r="17" fill="{colour}"/>"#);
            svg += &format!(r#"<text x="{x}" y="{y}" font-size="3">@{x},{y}</text>"#);
        }
    }
    let deck = format!("cards: [{{name: Board, template: board.svg, back: board.svg}}{others}]");
    Folder::with(&[("deck.yaml", &deck), ("board.svg", &(svg + "</svg>"))])
}

/// One sheet's part: what its four pairs of corner marks enclose, and where the footer says that it goes.
struct Part {
    cell: Rect,
    row: usize,
    column: usize,
}

impl Part {
    fn on(page: &Page) -> Self {
        let marks = page.shapes.iter().find(|shape| shape.stroke == Some([0; 3]) && shape.parts.len() == 8).unwrap();
        let (upright, level): (Vec<_>, Vec<_>) = marks.parts.iter().partition(|mark| mark[0].0 == mark[1].0);
        let (x, y) = (upright[0][0].0, level[0][0].1);
        let cell = Rect { x, y, width: upright[3][0].0 - x, height: level[3][0].1 - y };
        let name = page.text().split_once("part ").unwrap().1.as_bytes()[..2].to_vec();
        Self { cell, row: usize::from(name[0] - b'A'), column: usize::from(name[1] - b'1') }
    }

    /// Where a point of this sheet is once the parts are joined.
    fn joined(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let Rect { width, height, .. } = self.cell;
        (x - self.cell.x + width * self.column as f64, y - self.cell.y + height * self.row as f64)
    }
}

#[test]
fn the_parts_join_into_the_whole_board_on_both_sides() {
    for (width, height, paper, duplex, sheets) in
        [(508, 508, "letter", "long-edge", 6), (420, 297, "a4", "short-edge", 4), (200, 700, "a4", "long-edge", 4)]
    {
        let folder = board(width, height, "");
        folder
            .run(&["build", "-o", "a.pdf", "--tile", "--paper", paper, "--duplex", duplex])
            .ok()
            .says("start from part A1");
        let pages = folder.pdf("a.pdf").pages;
        assert_eq!(pages.len(), sheets * 2, "{width} × {height}");
        let mut seen: BTreeMap<(bool, String), usize> = BTreeMap::new();
        for sides in pages.chunks(2) {
            let part = Part::on(&sides[0]);
            let turns_sideways = (duplex == "long-edge") == (sides[0].height > sides[0].width);
            for (page, is_back) in sides.iter().zip([false, true]) {
                for label in page.texts.iter().filter(|text| text.text.starts_with('@')) {
                    let (x, y) = label.start;
                    let from_the_front = match (is_back, turns_sideways) {
                        (false, _) => (x, y),
                        (true, true) => (page.width - x, y),
                        (true, false) => (x, page.height - y),
                    };
                    if !part.cell.holds(from_the_front) {
                        continue;
                    }
                    let (across, down) = label.text[1..].split_once(',').unwrap();
                    let (x, y) = part.joined(from_the_front);
                    assert_near(if is_back { width as f64 - x } else { x }, across.parse().unwrap(), 0.01);
                    assert_near(y, down.parse().unwrap(), 0.01);
                    *seen.entry((is_back, label.text.clone())).or_default() += 1;
                }
            }
            // The picture runs on past every cut, and stays where a printer can print.
            let inked: Vec<Rect> =
                sides[0].filled([0xcc, 0xdd, 0xee]).iter().filter_map(|ground| ground.shown).collect();
            let (x, y) = part.cell.middle();
            for past in [
                (part.cell.x - 2.9, y),
                (part.cell.right() + 2.9, y),
                (x, part.cell.y - 2.9),
                (x, part.cell.bottom() + 2.9),
            ] {
                assert!(inked.iter().any(|ink| ink.holds(past)), "{past:?}");
            }
            assert!(inked.iter().all(|ink| ink.x.min(ink.y) > 6.3 && ink.right() < sides[0].width - 6.3), "{inked:?}");
        }
        assert_eq!(seen.len(), 2 * (width - 7).div_ceil(STEP) * (height - 11).div_ceil(STEP));
        assert!(seen.values().all(|times| *times == 1));
    }
}

#[test]
#[ignore = "needs poppler"]
fn the_pictures_of_the_parts_join_into_the_picture_of_the_whole() {
    const PIXELS_PER_MM: f64 = 2.0;
    let folder = board(508, 508, "");
    folder.run(&["build", "-o", "parts.pdf", "--tile", "--duplex", "none"]).ok();
    folder.run(&["build", "-o", "whole.pdf", "--layout", "single", "--bleed", "0", "--duplex", "none"]).ok();
    for name in ["parts", "whole"] {
        folder.tool("pdftoppm", &["-r", "50.8", "-png", &format!("{name}.pdf"), name]);
    }
    let picture = |name: String| image::open(folder.path(&name)).unwrap().to_rgb8();
    let whole = picture("whole-1.png".to_owned());
    let (mut compared, mut different) = (0, 0);
    for (page, number) in folder.pdf("parts.pdf").pages.iter().zip(1..) {
        let part = Part::on(page);
        for (x, y, pixel) in picture(format!("parts-{number}.png")).enumerate_pixels() {
            let point = ((f64::from(x) + 0.5) / PIXELS_PER_MM, (f64::from(y) + 0.5) / PIXELS_PER_MM);
            if part.cell.holds(point) {
                let (x, y) = part.joined(point);
                let wanted = whole.get_pixel((x * PIXELS_PER_MM) as u32, (y * PIXELS_PER_MM) as u32);
                compared += 1;
                different += usize::from((0..3).any(|channel| pixel[channel].abs_diff(wanted[channel]) > 100));
            }
        }
    }
    // Edges fall differently on the pixels of each page.
    assert!(compared >= 1014 * 1014 && different * 100 < compared, "{different} of {compared}");
}

#[test]
fn a_board_is_refused_with_a_way_out_and_cards_beside_it_print_as_ever() {
    let folder = board(508, 508, ", {name: Pawn, count: 9}");
    folder.run(&["check"]).exits(1).says("--tile prints it on 6 sheets");
    folder.write("deck.yaml", folder.read("deck.yaml") + "\nprint: {tile: true}");
    folder.run(&["check"]).ok();
    folder.run(&["build", "-o", "a.pdf", "--cut-paths"]).ok().says("on 7 sheets").says("cut paths for sheet 1,");
    let pages = folder.pdf("a.pdf").pages;
    assert_eq!(pages[0].text().matches("Pawn").count(), 9);
    assert!(pages[2].text().contains("Glue B1 over this strip") && pages[12].text().contains("lay the edge on A3"));
    folder.run(&["build", "--tile=false"]).exits(1);
    folder.write("deck.yaml", folder.read("deck.yaml").replace("name: Board", "name: Board, count: 400"));
    folder.run(&["build"]).exits(1).says("2400 sheets, past the limit of 2000");
}

#[test]
fn the_joins_are_shown_even_with_no_marks() {
    let folder = board(400, 200, "");
    folder.run(&["build", "-o", "a.pdf", "--tile", "--marks", "none"]).ok();
    assert!(folder.pdf("a.pdf").text().contains("Cut this strip off"));
}
