//! Places lines of atoms in a frame.

use std::sync::Arc;

use unicode_bidi::BidiInfo;

use super::atoms::{Atom, Kind, Look, Text};
use super::shape::Shaped;
use super::wrap::{Line, Lines};
use super::{Align, Set};
use crate::frame::{self, Bounds, Frame, Glyph, GlyphRun, Item, Join, Shape, Stroke, Transform};

/// The lean of a faked italic, and the outline that fakes bold, in ems.
const FAKE_SLANT: f32 = 0.2;
const FAKE_BOLD: f32 = 0.035;

/// What lines are aligned to.
#[derive(Clone, Copy)]
pub enum Across {
    /// A left edge and a width.
    Box(f32, f32),
    Anchor(f32),
}

struct Pen<'a> {
    text: &'a Text<'a>,
    scale: f32,
    x: f32,
    y: f32,
    frame: Frame,
    /// The run being added to, and its look.
    run: Option<(usize, GlyphRun)>,
}

pub fn draw(text: &Text<'_>, lines: &Lines, across: Across, top: f32) -> Set {
    let mut pen = Pen { text, scale: lines.scale, x: 0.0, y: top, frame: Frame::default(), run: None };
    let mut bounds = Bounds::EMPTY;
    for line in &lines.lines {
        let atoms = &text.atoms[line.atoms.clone()];
        let (left, stretch) = start(text, line, across);
        (pen.x, pen.y) = (left, top + line.baseline);
        if !atoms.is_empty() {
            bounds = bounds.union(Bounds::new(left, pen.y - line.cap_height, line.width, line.cap_height));
        }
        if atoms.iter().all(|atom| atom.level.number() == 0) {
            (0..atoms.len()).for_each(|index| pen.atom(&atoms[index], stretch, index + 1 == atoms.len()));
        } else {
            let order = BidiInfo::reorder_visual(&atoms.iter().map(|atom| atom.level).collect::<Vec<_>>());
            order.into_iter().for_each(|index| pen.atom(&atoms[index], stretch, index + 1 == atoms.len()));
        }
    }
    pen.end_run();
    Set { frame: pen.frame, bounds, end: (pen.x, pen.y), missing: text.missing.clone(), overflow: None }
}

/// Where a line starts, and what each of its spaces gains.
fn start(text: &Text<'_>, line: &Line, across: Across) -> (f32, f32) {
    let block = &text.blocks[line.block];
    let (left, spare, mirrored) = match across {
        Across::Box(left, width) => (left, width - line.width, block.right_to_left),
        Across::Anchor(x) => (x, -line.width, false),
    };
    let spaces = || text.atoms[line.atoms.clone()].iter().filter(|atom| matches!(atom.kind, Kind::Space(_))).count();
    match (block.align, mirrored) {
        (Align::Justify, _) if line.wrapped && spare > 0.0 && spaces() > 0 => (left, spare / spaces() as f32),
        (Align::Middle, _) => (left + spare / 2.0, 0.0),
        (Align::Right, _) | (Align::End, false) | (Align::Start | Align::Justify, true) => (left + spare, 0.0),
        _ => (left, 0.0),
    }
}

impl Pen<'_> {
    fn atom(&mut self, atom: &Atom, stretch: f32, ends_line: bool) {
        let look = &self.text.looks[atom.look];
        let (size, y) = (look.style.size * self.scale, self.y - look.style.rise * self.scale);
        let mut width = atom.width * self.scale;
        match &atom.kind {
            Kind::SoftHyphen(_) if !ends_line => return,
            Kind::Glyphs(shaped) | Kind::SoftHyphen(shaped) => self.glyphs(atom.look, shaped, y),
            Kind::Space(shaped) => {
                self.glyphs(atom.look, shaped, y);
                width += stretch;
            }
            Kind::Picture(art, to_ems) => {
                let place = Transform::from_row(size, 0.0, 0.0, size, self.x, y).pre_concat(*to_ems);
                self.frame.append(Frame::from(art.clone()).transformed(place));
            }
            Kind::Shift(down) => self.y += down * self.scale,
            Kind::LineBreak => {}
        }
        for (_, drop) in
            [(look.style.underline, 0.1), (look.style.strike, -0.3)].into_iter().filter(|(wanted, _)| *wanted)
        {
            let rule = Bounds::new(self.x, y + drop * size, width, size * 0.06).path();
            self.frame.items.extend(rule.map(|path| Shape::new(path, frame::Style::clone(&look.style.paint)).into()));
        }
        self.x += width;
    }

    fn glyphs(&mut self, look_index: usize, shaped: &Shaped, y: f32) {
        let look = &self.text.looks[look_index];
        if self.run.as_ref().is_some_and(|(last, _)| *last != look_index && !self.text.looks[*last].draws_like(look)) {
            self.end_run();
        }
        let (size, spacing, x) = (look.style.size * self.scale, look.style.letter_spacing * self.scale, self.x);
        let (_, run) = self.run.get_or_insert_with(|| {
            let slant = if look.chosen.fake_italic { FAKE_SLANT } else { 0.0 };
            let room = self.text.atoms.len().min(128) * 4;
            (
                look_index,
                GlyphRun {
                    font: look.chosen.font.clone(),
                    size,
                    slant,
                    style: paint(look, size),
                    glyphs: Vec::with_capacity(room),
                    text: String::with_capacity(room),
                },
            )
        });
        run.text.push_str(&shaped.text);
        run.glyphs.extend(shaped.glyphs.iter().map(|glyph| Glyph {
            id: glyph.id,
            bytes: glyph.bytes,
            x: x + glyph.x * size + glyph.cluster as f32 * spacing,
            y: y + glyph.y * size,
        }));
    }

    fn end_run(&mut self) {
        if let Some((_, mut run)) = self.run.take() {
            run.glyphs.shrink_to_fit();
            run.text.shrink_to_fit();
            self.frame.push(Item::Text(Arc::new(run)));
        }
    }
}

fn paint(look: &Look<'_>, size: f32) -> Arc<frame::Style> {
    match (&look.style.paint.fill, &look.style.paint.stroke) {
        (Some(fill), None) if look.chosen.fake_bold => {
            let stroke = Stroke { join: Join::Round, ..Stroke::new(fill.clone(), size * FAKE_BOLD) };
            Arc::new(frame::Style { fill: Some(fill.clone()), stroke: Some(stroke), stroke_first: false })
        }
        _ => look.style.paint.clone(),
    }
}
