//! Fonts cut down to the glyphs in use, with a table from each glyph back to its text.

use std::io;
use std::sync::Arc;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::file::File;
use super::numbers::deflate;
use crate::frame::{Digest, Font, GlyphRun};

const IDENTITY: SystemInfo<'static> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct Subset {
    font: Arc<Font>,
    /// The code of each of the font's glyphs; 0 if it is not used.
    codes: Vec<u16>,
    /// By code. The first is the font's sign for a missing glyph.
    glyphs: Vec<Used>,
}

pub struct Used {
    id: u16,
    pub code: u16,
    /// In ems.
    pub advance: f32,
    /// What it stood for when it was first met.
    pub text: Box<str>,
}

/// A subset's font program, compressed.
pub struct Program {
    bytes: Vec<u8>,
    is_cff: bool,
}

impl Subset {
    pub fn new(font: Arc<Font>) -> Self {
        Self {
            codes: Vec::new(),
            glyphs: vec![Used { id: 0, code: 0, advance: font.advance(0), text: "".into() }],
            font,
        }
    }

    pub fn add(&mut self, run: &GlyphRun) {
        let mut at = 0;
        for glyph in &run.glyphs {
            let (index, end) = (usize::from(glyph.id), at + usize::from(glyph.bytes));
            if self.codes.get(index).is_none_or(|code| *code == 0) && index > 0 {
                let code = self.glyphs.len() as u16;
                self.codes.resize(self.codes.len().max(index + 1), 0);
                self.codes[index] = code;
                self.glyphs.push(Used {
                    id: glyph.id,
                    code,
                    advance: self.font.advance(glyph.id),
                    text: run.text.get(at..end).unwrap_or_default().into(),
                });
            }
            at = end;
        }
    }

    pub fn glyph(&self, id: u16) -> &Used {
        &self.glyphs[self.codes.get(usize::from(id)).copied().map_or(0, usize::from)]
    }

    pub fn program(&self) -> io::Result<Program> {
        let remapper = GlyphRemapper::new_from_glyphs(&self.glyphs.iter().map(|glyph| glyph.id).collect::<Vec<_>>());
        let data = (*self.font.data).as_ref();
        let bytes = match self.font.variable_weight {
            Some(weight) => subsetter::subset_with_variations(
                data,
                self.font.index,
                &[(subsetter::Tag::new(b"wght"), weight)],
                &remapper,
            ),
            None => subsetter::subset(data, self.font.index, &remapper),
        };
        let bytes = bytes.map_err(|error| {
            io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the font {} cannot be embedded: {error}", self.font.postscript_name),
            )
        })?;
        let cff = skrifa::FontRef::new(&bytes).ok().and_then(|font| font.table_data(skrifa::Tag::new(b"CFF ")));
        Ok(Program { bytes: deflate(cff.map_or(&bytes, |table| table.as_bytes())), is_cff: cff.is_some() })
    }

    /// The font's name after six letters that depend on its glyphs, as PDF requires of a subset.
    fn name(&self) -> String {
        let ids: Vec<u8> = self.glyphs.iter().flat_map(|glyph| glyph.id.to_le_bytes()).collect();
        let hash = Digest::default().id(self.font.id).bytes(&ids).finish().to_le_bytes();
        let tag = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26));
        tag.chain(['+']).chain(self.font.postscript_name.chars().filter(char::is_ascii_graphic).take(100)).collect()
    }

    pub fn write(&self, id: Ref, program: &Program, file: &mut File<'_>) -> io::Result<()> {
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), SystemInfo { ordering: Str(b"UCS"), ..IDENTITY });
        self.glyphs
            .iter()
            .filter(|glyph| !glyph.text.is_empty())
            .for_each(|glyph| meanings.pair_with_multiple(glyph.code, glyph.text.chars()));
        let meanings = file.shared_stream(&deflate(&meanings.finish()))?;
        let (name, descendant, descriptor, data) = (self.name(), file.reserve(), file.reserve(), file.reserve());
        let name = Name(name.as_bytes());
        file.object(id, |chunk| {
            chunk
                .type0_font(id)
                .base_font(name)
                .encoding_predefined(Name(b"Identity-H"))
                .descendant_font(descendant)
                .to_unicode(meanings);
        })?;
        file.object(descendant, |chunk| {
            let mut font = chunk.cid_font(descendant);
            font.subtype(if program.is_cff { CidFontType::Type0 } else { CidFontType::Type2 })
                .base_font(name)
                .system_info(IDENTITY)
                .font_descriptor(descriptor);
            if !program.is_cff {
                font.cid_to_gid_map_predefined(Name(b"Identity"));
            }
            font.widths().consecutive(0, self.glyphs.iter().map(|glyph| glyph.advance * 1000.0));
        })?;
        file.object(descriptor, |chunk| {
            let (ascent, mut font) = ((self.font.ascent * 1000.0).round(), chunk.font_descriptor(descriptor));
            font.name(name)
                .flags(FontFlags::SYMBOLIC)
                .bbox(Rect::new(-1000.0, -600.0, 2500.0, 1400.0))
                .italic_angle(0.0);
            font.ascent(ascent)
                .descent(ascent - 1000.0)
                .cap_height((self.font.cap_height * 1000.0).round())
                .stem_v(80.0);
            font.pair(Name(if program.is_cff { b"FontFile3" } else { b"FontFile2" }), data);
        })?;
        file.object(data, |chunk| {
            let mut stream = chunk.stream(data, &program.bytes);
            stream.filter(Filter::FlateDecode);
            if program.is_cff {
                stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
            }
        })
    }
}
