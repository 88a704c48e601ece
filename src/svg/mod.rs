//! Plain SVG to frames and back. `usvg` and `resvg` are used here alone, and never reach the disk or the network.

mod convert;
mod coverage;
mod lettering;
mod outlined;
mod paint;
mod raster;
mod write;

use std::sync::{Arc, Mutex, PoisonError};

use crate::bitmap::{self, Portable};
use crate::diag::{Code, Diagnostic, Result};
use crate::frame::{Art, Bounds, Effect, Font, Frame, Image, ImageFormat, Style, Transform};
use crate::limits;
pub use crate::xml::escape;
pub use coverage::Coverage;
pub use outlined::{Letter, OUTLINED, Outlined};
pub use raster::{filtered, rasterise};
pub use write::{brief_document, checked_document, document, for_screen, fragment};

/// What an element's `id` starts with, before a number, to have it come back as a marker.
pub const MARKER: &str = "coverstock-marker-";

/// What an `href` starts with, before an index in [`Resources::images`].
pub const IMAGE: &str = "coverstock-image:";

/// Part of a converted document.
pub enum Converted {
    /// What has no marker in it, and the bounds of its shapes, seen or not, without their outlines and filters.
    Fixed(Frame, Bounds),
    /// Nodes with a marker among them, under these effects, innermost first.
    Group(Vec<Effect>, Vec<Converted>),
    /// A marked group.
    Marked(usize, Vec<Converted>),
    /// A marked shape: how it would have been painted.
    Marker(usize, Style),
}

/// A request for a font, as SVG text makes it.
pub struct FontWanted<'a> {
    pub families: &'a str,
    pub weight: u16,
    pub italic: bool,
    /// A character that the families' own font lacks.
    pub for_character: Option<char>,
}

/// What a document can refer to.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub images: &'a [Arc<Image>],
    pub font: &'a (dyn Fn(&FontWanted<'_>) -> Option<Arc<Font>> + Sync),
    /// The resolution at which filters are turned into pixels.
    pub pixels_per_unit: f32,
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Self { images: &[], font: &|_| None, pixels_per_unit: 1.0 }
    }
}

/// A converted document.
pub struct Document {
    pub nodes: Vec<Converted>,
    /// The texts whose `id` starts with [`OUTLINED`].
    pub outlined: Vec<Outlined>,
}

/// Converts a document, leaving a gap for each marker.
pub fn convert(text: &str, resources: &Resources<'_>) -> Result<Document> {
    let fonts = Fonts { resources, given: Mutex::default() };
    let tree = parse_with(text, &fonts, bitmap::for_template)?;
    let mut outlined = Vec::new();
    outlined::gather(tree.root(), 1.0, &fonts.given.lock().unwrap_or_else(PoisonError::into_inner), &mut outlined);
    Ok(Document { nodes: convert::nodes(tree.root(), resources.pixels_per_unit), outlined })
}

/// The colour picture that `font` has for a cluster of characters, one unit to the em, on a baseline at the origin.
pub fn colour_glyph(font: &Arc<Font>, cluster: &str) -> Option<Arc<Art>> {
    let text = format!(
        r#"<svg {NAMESPACES} width="1" height="1"><text transform="scale(.01)" font-size="100">{}</text></svg>"#,
        escape(cluster)
    );
    let tree = parse(&text, &Resources { font: &|_| Some(font.clone()), ..Resources::default() }).ok()?;
    let art = Art::new(convert::frame(tree.root(), 256.0));
    (!art.frame.is_empty()).then_some(art)
}

/// The attributes that a root element needs.
pub const NAMESPACES: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

fn parse(text: &str, resources: &Resources<'_>) -> Result<usvg::Tree> {
    parse_with(text, &Fonts { resources, given: Mutex::default() }, bitmap::for_template)
}

/// A tree that is only to be drawn as pixels.
fn parse_to_render(text: &str, images: &[Arc<Image>]) -> Result<usvg::Tree> {
    let resources = &Resources { images, ..Resources::default() };
    parse_with(text, &Fonts { resources, given: Mutex::default() }, bitmap::for_renderer)
}

fn parse_with(text: &str, fonts: &Fonts<'_>, file_of: fn(&Image) -> Result<Portable>) -> Result<usvg::Tree> {
    let resources = fonts.resources;
    let files = resources.images.iter().map(|image| file_of(image)).collect::<Result<Vec<Portable>>>()?;
    let by_index = |href: &str, _: &usvg::Options, _: &usvg::Resolvers<'_>| {
        let Portable { format, bytes } = files.get(href.strip_prefix(IMAGE)?.parse::<usize>().ok()?)?.clone();
        Some(match format {
            ImageFormat::Jpeg(_) => usvg::ImageKind::JPEG(bytes),
            ImageFormat::Png => usvg::ImageKind::PNG(bytes),
            ImageFormat::WebP => usvg::ImageKind::WEBP(bytes),
        })
    };
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(by_index) };
    let options = usvg::Options { font_family: "sans-serif".into(), font_size: 16.0, ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(text, &options, &usvg::Resolvers { image_href, font: fonts })
        .map_err(|error| Diagnostic::error(Code::BadSvg, format!("cannot draw this SVG: {error}")))?;
    if raster::work(tree.root(), resources.pixels_per_unit) > limits::FILTER_WORK {
        return Err(Diagnostic::limit("this SVG's filters would take too long to draw")
            .hint("use fewer or smaller filters, or export that part as a PNG"));
    }
    let scale = resources.pixels_per_unit;
    raster::check_tiles(tree.root(), Transform::from_scale(scale, scale), false)?;
    Ok(tree)
}

struct Fonts<'a> {
    resources: &'a Resources<'a>,
    /// A font's key is its place here.
    given: Mutex<Vec<Arc<Font>>>,
}

impl Fonts<'_> {
    fn select(&self, font: &usvg::Font, for_character: Option<char>) -> Option<usvg::FontKey> {
        let families: Vec<String> = font.families().iter().map(ToString::to_string).collect();
        let wanted = FontWanted {
            families: &families.join(","),
            weight: font.weight(),
            italic: font.style() != usvg::FontStyle::Normal,
            for_character,
        };
        let found = (self.resources.font)(&wanted)?;
        let mut given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
        let index = given.iter().position(|font| font.id == found.id).unwrap_or_else(|| {
            given.push(found);
            given.len() - 1
        });
        Some(usvg::FontKey(index as u64))
    }
}

impl usvg::FontResolver for Fonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        self.select(font, None)
    }

    fn select_fallback(&self, c: char, font: &usvg::Font, used: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        self.select(font, Some(c)).filter(|key| !used.contains(key))
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        let given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
        given.get(key.0 as usize).map(|font| usvg::FontData { data: font.data.clone(), index: font.index })
    }
}
