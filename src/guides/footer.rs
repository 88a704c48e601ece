//! The line at the foot of a sheet: what the sheet is, and a bar that shows whether it printed at true size.

use super::path_of;
use crate::frame::{Art, Colour, Frame, Shape, Stroke, Style, Transform};
use crate::geom::{Length, Point};
use crate::sheet::Footer;
use crate::text::{self, Align, FontSpec, Fonts, Paragraph, Set};

const INK: Colour = Colour([0x33; 3]);
/// In characters.
const LONGEST_TITLE: usize = 60;
const BAR_LENGTH: Length = Length::mm(50.0);
const BAR_DIVISIONS: u8 = 10;
// In points.
const TEXT_SIZE: f32 = 6.5;
const BAR_LINE_WIDTH: f32 = 0.4;
const END_TICK: f64 = 5.0;
const CENTIMETRE_TICK: f64 = 3.2;
const SMALL_TICK: f64 = 1.8;

/// `title` and `details`, and a bar to measure, as much as fits.
pub fn footer(fonts: &Fonts, place: Footer, title: &str, details: &str) -> Frame {
    let title: String = title.chars().map(|c| if c.is_control() { ' ' } else { c }).take(LONGEST_TITLE).collect();
    let wordings = [&format!("{title}  ·  {details}"), details];
    let bar_start = place.length - BAR_LENGTH;
    let caption = format!("At true size this bar is {BAR_LENGTH} long");
    let caption = set_line(fonts, &caption, bar_start.to_f32() - TEXT_SIZE, Align::End);

    let mut frame = Frame::default();
    if let Some(words) = first_that_fits(fonts, &wordings, caption.bounds.left - TEXT_SIZE * 2.0) {
        frame.append(words);
        frame.push(Art::new(caption.frame));
        frame.append(bar(bar_start));
    } else if let Some(words) = first_that_fits(fonts, &wordings, place.length.to_f32()) {
        frame.append(words);
    }

    let cos = if place.is_turned { 0.0 } else { 1.0 };
    let sin = if place.is_turned { -1.0 } else { 0.0 };
    frame.transformed(Transform::from_row(cos, sin, -sin, cos, place.start.x.to_f32(), place.start.y.to_f32()))
}

/// The first of `wordings` that has all its glyphs and is no wider than `room`.
fn first_that_fits(fonts: &Fonts, wordings: &[&str], room: f32) -> Option<Frame> {
    for words in wordings {
        let set = set_line(fonts, words, 0.0, Align::Start);
        if set.missing.is_empty() && set.bounds.right <= room {
            return Some(set.frame);
        }
    }
    None
}

pub(super) fn set_line(fonts: &Fonts, words: &str, x: f32, align: Align) -> Set {
    let style = text::Style::new(FontSpec::new("sans-serif", 400, false), TEXT_SIZE, INK);
    text::set_at(fonts, &Paragraph::plain(words, &style, align), (x, 0.0), None)
}

fn bar(start: Length) -> Frame {
    let point = |division: u8, height: f64| Point {
        x: start + BAR_LENGTH * (f64::from(division) / f64::from(BAR_DIVISIONS)),
        y: Length::pt(-height),
    };
    let mut lines = Vec::new();
    for division in 0..=BAR_DIVISIONS {
        lines.push([point(division, 0.0), point(division, tick_height(division))]);
    }
    lines.push([point(0, 0.0), point(BAR_DIVISIONS, 0.0)]);
    let Some(path) = path_of(&lines) else { return Frame::default() };
    // As art, it is stored once for all the sheets.
    Art::new(Shape::new(path, Style::stroked(Stroke::new(INK, BAR_LINE_WIDTH))).into()).into()
}

fn tick_height(division: u8) -> f64 {
    if division == 0 || division == BAR_DIVISIONS {
        END_TICK
    } else if division.is_multiple_of(2) {
        CENTIMETRE_TICK
    } else {
        SMALL_TICK
    }
}
