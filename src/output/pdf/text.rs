//! A glyph run as PDF text.

use tiny_skia_path::Point;

use super::content::{Encoder, Painting};
use super::fonts::{UNITS_PER_EM, UsedGlyph};
use super::numbers::{decimal, rounded};
use super::resources::Resource;
use crate::frame::{Glyph, GlyphRun};

/// In thousandths of an em. A glyph this near to where the last one leaves the pen needs no adjustment.
const LEAST_ADJUSTMENT: f32 = 0.6;

pub fn show(encoder: &mut Encoder<'_>, run: &GlyphRun, painting: Painting) {
    let Some(subset) = encoder.survey.fonts.get(&run.font.id) else { return };
    encoder.op(&[], "BT");
    encoder.name(Resource::Font(run.font.id)).op(&[run.size], "Tf");
    match painting {
        Painting::Fill => {}
        Painting::Stroke => encoder.op(&[], "1 Tr"),
        Painting::Both => encoder.op(&[], "2 Tr"),
    }
    let mut line = Line { pen: None, thousandths: UNITS_PER_EM / run.size };
    let mut rest = run.text.as_bytes();
    for cluster in run.glyphs.chunk_by(|_, next| next.bytes == 0) {
        let text = rest.split_off(..usize::from(cluster[0].bytes)).unwrap_or_default();
        let first = subset.glyph(cluster[0].id);
        // A glyph has one meaning in the font's table. Where it means something else, the text is spelt out.
        if cluster.len() == 1 && first.text.bytes().eq(text.iter().copied()) {
            line.glyph(encoder, run, &cluster[0], first);
            continue;
        }
        line.end(encoder);
        let units: String = String::from_utf8_lossy(text).encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        encoder.op(&[], &format!("/Span<</ActualText<FEFF{units}>>>BDC"));
        for glyph in cluster {
            line.glyph(encoder, run, glyph, subset.glyph(glyph.id));
        }
        line.end(encoder);
        encoder.op(&[], "EMC");
    }
    line.end(encoder);
    encoder.op(&[], if painting == Painting::Fill { "ET" } else { "0 Tr ET" });
}

/// Glyphs on one baseline, which go in one `TJ` array.
struct Line {
    /// Where the next glyph would land, while an array is open.
    pen: Option<Point>,
    /// How many thousandths of an em there are in one of the frame's units.
    thousandths: f32,
}

impl Line {
    fn glyph(&mut self, encoder: &mut Encoder<'_>, run: &GlyphRun, glyph: &Glyph, used: &UsedGlyph) {
        let x = match self.pen {
            Some(Point { x, y }) if y == glyph.y => {
                let back = (x - glyph.x) * self.thousandths;
                if back.abs() < LEAST_ADJUSTMENT {
                    x
                } else {
                    let back = rounded(back.into());
                    encoder.out.push(b')');
                    decimal(&mut encoder.out, back, 0);
                    encoder.out.push(b'(');
                    x - back as f32 / self.thousandths
                }
            }
            _ => {
                self.end(encoder);
                encoder.op(&[1.0, 0.0, run.slant, -1.0, glyph.x, glyph.y], "Tm[(");
                // The line break after an operator would be part of the string.
                encoder.out.pop();
                glyph.x
            }
        };
        for byte in used.code.to_be_bytes() {
            match byte {
                b'(' | b')' | b'\\' => encoder.out.extend([b'\\', byte]),
                b'\r' => encoder.out.extend(b"\\r"),
                _ => encoder.out.push(byte),
            }
        }
        self.pen = Some(Point::from_xy(x + used.advance * run.size, glyph.y));
    }

    fn end(&mut self, encoder: &mut Encoder<'_>) {
        if self.pen.take().is_some() {
            encoder.op(&[], ")]TJ");
        }
    }
}
