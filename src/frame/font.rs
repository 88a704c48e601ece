//! One face of a font file: its measurements and outlines.

use std::sync::Arc;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use super::{Digest, Id, Path, PathBuilder, Transform};
use crate::memo::Memo;

pub type FontData = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Lengths are in ems.
pub struct Font {
    pub id: Id,
    pub data: FontData,
    /// The face's place in a collection.
    pub index: u32,
    /// The weight that a variable font is set to.
    pub variable_weight: Option<f32>,
    pub postscript_name: String,
    pub face: skrifa::Font,
    pub units_per_em: f32,
    /// The share of the em that is above the baseline, as Inkscape reckons it for laying out lines.
    pub ascent: f32,
    pub cap_height: f32,
    pub is_colour: bool,
    pub has_ascii: bool,
    outlines: Memo<u16, Option<Arc<Path>>>,
}

impl Font {
    /// Opens a face, at `weight` if it is variable. `None` if it cannot be read.
    pub fn new(data: FontData, index: u32, postscript_name: &str, weight: f32) -> Option<Self> {
        let tables = FontRef::from_index((*data).as_ref(), index).ok()?;
        let axis = tables.axes().get_by_tag(Tag::new(b"wght"));
        let variable_weight = axis.map(|axis| weight.max(axis.min_value()).min(axis.max_value()));
        let face = skrifa::Font::new(data.clone(), index)?;
        let face = match variable_weight {
            Some(weight) => face.instance_builder().variations([(Tag::new(b"wght"), weight)]).build(),
            None => face,
        };
        let metrics = tables.metrics(Size::new(1.0), LocationRef::default());
        let typographic =
            tables.os2().ok().map(|os2| (f32::from(os2.s_typo_ascender()), f32::from(os2.s_typo_descender())));
        let (above, below) = typographic.filter(|(above, _)| *above > 0.0).unwrap_or((metrics.ascent, metrics.descent));
        let height_of_h = || {
            tables
                .glyph_metrics(Size::new(1.0), LocationRef::default())
                .bounds(tables.charmap().map('H')?)
                .map(|bounds| bounds.y_max)
        };
        Some(Self {
            id: Digest::default()
                .id(Digest::of_bytes((*data).as_ref()))
                .numbers(&[index as f32, variable_weight.unwrap_or(0.0)])
                .finish(),
            index,
            variable_weight,
            postscript_name: postscript_name.to_owned(),
            units_per_em: f32::from(Some(metrics.units_per_em).filter(|units| *units > 0)?),
            ascent: Some(above / (above + below.abs())).filter(|share| share.is_finite()).unwrap_or(0.8),
            cap_height: height_of_h().or(metrics.cap_height).filter(|height| *height > 0.0).unwrap_or(0.7),
            is_colour: [b"COLR", b"CBDT", b"sbix", b"SVG "]
                .iter()
                .any(|tag| tables.table_data(Tag::new(tag)).is_some()),
            has_ascii: (' '..='~').all(|c| has(&face, c)),
            face,
            data,
            outlines: Memo::default(),
        })
    }

    pub fn has(&self, c: char) -> bool {
        has(&self.face, c)
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.data).as_ref(), self.index).ok()
    }

    /// How far the pen moves after a glyph, before any kerning.
    pub fn advance(&self, glyph: u16) -> f32 {
        let metrics = self.tables().map(|tables| tables.glyph_metrics(Size::unscaled(), self.face.normalized_coords()));
        metrics.and_then(|metrics| metrics.advance_width(glyph.into())).unwrap_or(0.0) / self.units_per_em
    }

    /// A glyph's outline, with `y` up.
    pub fn outline(&self, glyph: u16) -> Option<Path> {
        self.outlines.get(&glyph, || self.read_outline(glyph).map(Arc::new)).map(|path| Path::clone(&path))
    }

    fn read_outline(&self, glyph: u16) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), self.face.normalized_coords());
        self.tables()?.outline_glyphs().get(GlyphId::from(glyph))?.draw(settings, &mut pen).ok()?;
        pen.0.finish()?.transform(Transform::from_scale(1.0 / self.units_per_em, 1.0 / self.units_per_em))
    }
}

fn has(face: &skrifa::Font, c: char) -> bool {
    face.charmap().map_unicode(c).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
