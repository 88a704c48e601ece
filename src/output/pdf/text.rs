//! A glyph run as PDF text.

use super::content::Encoder;
use super::numbers::decimal;
use super::resources::Resource;
use crate::frame::{Glyph, GlyphRun};

/// Shows `run` in text rendering `mode`: 0 fills, 1 strokes and 2 does both.
pub fn show(encoder: &mut Encoder<'_>, run: &GlyphRun, mode: u8) {
    let Some(subset) = encoder.survey.fonts.get(&run.font.id) else { return };
    encoder.op(&[], "BT");
    encoder.name(Resource::Font(run.font.id)).op(&[run.size], "Tf");
    if mode != 0 {
        encoder.op(&[mode.into()], "Tr");
    }
    let mut line = Line { pen: None, thousandths: 1000.0 / run.size };
    let mut rest = run.text.as_str();
    for cluster in run.glyphs.chunk_by(|_, next| next.bytes == 0) {
        let text;
        (text, rest) = rest.split_at_checked(cluster[0].bytes.into()).unwrap_or(("", rest));
        // A glyph has one meaning in the font's table. Where it means something else, the text is spelt out.
        let is_spelt = cluster.len() > 1 || subset.glyph(cluster[0].id).text.as_bytes() != text.as_bytes();
        if is_spelt {
            line.end(encoder);
            let units: String = text.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
            encoder.op(&[], &format!("/Span<</ActualText<FEFF{units}>>>BDC"));
        }
        for glyph in cluster {
            let known = subset.glyph(glyph.id);
            line.glyph(encoder, run, glyph, known.code, known.advance * run.size);
        }
        if is_spelt {
            line.end(encoder);
            encoder.op(&[], "EMC");
        }
    }
    line.end(encoder);
    encoder.op(&[], if mode == 0 { "ET" } else { "0 Tr ET" });
}

/// Glyphs on one baseline, which go in one `TJ` array.
struct Line {
    /// Where the next glyph would land, while an array is open.
    pen: Option<(f32, f32)>,
    thousandths: f32,
}

impl Line {
    fn glyph(&mut self, encoder: &mut Encoder<'_>, run: &GlyphRun, glyph: &Glyph, code: u16, advance: f32) {
        let x = match self.pen {
            Some((x, y)) if y == glyph.y => {
                let back = (x - glyph.x) * self.thousandths;
                if back.abs() < 0.6 {
                    x
                } else {
                    encoder.out.push(b')');
                    decimal(&mut encoder.out, back.round() as i64, 0);
                    encoder.out.push(b'(');
                    x - back.round() / self.thousandths
                }
            }
            _ => {
                self.end(encoder);
                encoder.op(&[1.0, 0.0, run.slant, -1.0, glyph.x, glyph.y], "Tm[(");
                encoder.out.pop();
                glyph.x
            }
        };
        for byte in code.to_be_bytes() {
            match byte {
                b'(' | b')' | b'\\' => encoder.out.extend([b'\\', byte]),
                b'\r' => encoder.out.extend(b"\\r"),
                _ => encoder.out.push(byte),
            }
        }
        self.pen = Some((x + advance, glyph.y));
    }

    fn end(&mut self, encoder: &mut Encoder<'_>) {
        if self.pen.take().is_some() {
            encoder.op(&[], ")]TJ");
        }
    }
}
