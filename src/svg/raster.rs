//! Frames and filtered groups to pixels.

use resvg::tiny_skia::Pixmap;

use usvg::filtra_types::{self, Primitive};

use super::{NAMESPACES, Resources, convert, escape, fragment, parse, parse_to_render, write};
use crate::bitmap::Bitmap;
use crate::diag::{Diagnostic, Result};
use crate::frame::{Bounds, Frame, Transform, magnification};
use crate::limits;

/// The most pixels that one filtered part is drawn with. A larger part gets a lower resolution.
const FILTER_PIXELS: f32 = 6e6;

/// Draws the part of `frame` within `view` as rows of red, green, blue and alpha bytes.
pub fn rasterise(frame: &Frame, view: Bounds, width: u32, height: u32) -> Result<Vec<u8>> {
    let mut images = Vec::new();
    let to_pixels = Transform::from_scale(width as f32 / view.width(), height as f32 / view.height());
    let body = write::fitted_fragment(frame, &mut images, to_pixels);
    let view_box = format!("{} {} {} {}", view.left, view.top, view.width(), view.height());
    let text = format!(
        r#"<svg {NAMESPACES} width="{width}" height="{height}" viewBox="{view_box}" preserveAspectRatio="none">{body}</svg>"#
    );
    let tree = parse_to_render(&text, &images)?;
    check_tiles(tree.root(), Transform::identity(), true)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Diagnostic::limit("the picture would be too large"))?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap.take_demultiplied())
}

/// `frame` under the CSS `filter`, which may refer to the elements in `definitions`. `view` is what percentages are of.
pub fn filtered(frame: &Frame, filter: &str, definitions: &str, view: Bounds, pixels_per_unit: f32) -> Result<Frame> {
    let mut images = Vec::new();
    let body = fragment(frame, &mut images, 0);
    let filter = escape(filter);
    let width = view.width();
    let height = view.height();
    let text = format!(
        r#"<svg {NAMESPACES} width="{width}" height="{height}"><defs>{definitions}</defs><g filter="{filter}">{body}</g></svg>"#
    );
    Ok(convert::frame(
        parse(&text, &Resources { images: &images, pixels_per_unit, ..Resources::default() })?.root(),
        pixels_per_unit,
    ))
}

/// What a filtered group covers in its parent's units, and the scale that it is drawn at.
fn canvas(group: &usvg::Group, scale: f32) -> Option<(Bounds, f32)> {
    let bounds = Bounds::from(group.layer_bounding_box()?.to_rect()).transformed(group.transform());
    let most =
        (FILTER_PIXELS / (bounds.width() * bounds.height())).sqrt().min(8192.0 / bounds.width().max(bounds.height()));
    Some((bounds, scale.min(most)))
}

/// About how many pixel operations the filters within `parent` take.
pub(super) fn work(parent: &usvg::Group, scale: f32) -> f32 {
    let of_node = |node: &usvg::Node| {
        let mut total = 0.0;
        node.subroots(|root| total += work(root, scale));
        let usvg::Node::Group(group) = node else { return total };
        let (bounds, scale) = canvas(group, scale)
            .filter(|_| !group.filters().is_empty())
            .unwrap_or((Bounds::new(0.0, 0.0, 0.0, 0.0), scale));
        let inner = scale * magnification(group.transform());
        let per_pixel = |node: &filtra_types::Node<usvg::Group>| match &node.primitive {
            Primitive::Turbulence(noise) => 4.0 * noise.num_octaves as f32,
            Primitive::ConvolveMatrix(convolve) => convolve.kernel.len() as f32 / 4.0,
            Primitive::Morphology(morph) => morph.radius_x * morph.radius_y * inner * inner / 4.0,
            _ => 0.0,
        } + 1.0;
        let per_pixel: f32 = group.filters().iter().flat_map(|filter| filter.nodes()).map(per_pixel).sum();
        total + bounds.width() * bounds.height() * scale * scale * per_pixel + work(group, inner)
    };
    parent.children().iter().map(of_node).sum()
}

/// `resvg` draws the whole of a pattern's tile, however little of it shows. Unless `as_pixels`, only what is under a
/// filter is drawn that way.
pub(super) fn check_tiles(group: &usvg::Group, outer: Transform, as_pixels: bool) -> Result<()> {
    let to_pixels = outer.pre_concat(group.transform());
    let as_pixels = as_pixels || !group.filters().is_empty();
    let check_pattern = |pattern: &usvg::Pattern| {
        let (across, down) = to_pixels.pre_concat(pattern.transform()).get_scale();
        let pixels = (pattern.rect().width() * across).ceil() * (pattern.rect().height() * down).ceil();
        if as_pixels && pixels > limits::PICTURE_PIXELS as f32 {
            return Err(Diagnostic::limit("a pattern's tile is too large to draw as pixels")
                .hint("make the pattern's width and height no larger than the card"));
        }
        check_tiles(pattern.root(), Transform::from_scale(across, down), as_pixels)
    };
    for node in group.children() {
        match node {
            usvg::Node::Path(path) => {
                let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
                for paint in paints {
                    if let Some(usvg::Paint::Pattern(pattern)) = paint {
                        check_pattern(pattern)?;
                    }
                }
            }
            usvg::Node::Group(inner) => {
                let within = to_pixels.pre_concat(inner.transform());
                let is_filtered = as_pixels || !inner.filters().is_empty();
                let mut result = Ok(());
                node.subroots(|root| {
                    if result.is_ok() {
                        result = check_tiles(root, within, is_filtered);
                    }
                });
                result?;
                check_tiles(inner, to_pixels, as_pixels)?;
            }
            usvg::Node::Text(text) => check_tiles(text.flattened(), to_pixels, as_pixels)?,
            usvg::Node::Image(_) => {}
        }
    }
    Ok(())
}

/// A group with all its effects, as a picture placed in its parent's units.
pub(super) fn node(node: &usvg::Node, group: &usvg::Group, scale: f32) -> Option<Frame> {
    let (bounds, scale) = canvas(group, scale)?;
    let width = (bounds.width() * scale).ceil();
    let height = (bounds.height() * scale).ceil();
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    // `render_node` shifts by the node's place in the whole document, which has to be undone.
    let shift = node.abs_layer_bounding_box()?;
    let transform = Transform::from_scale(scale, scale).pre_translate(shift.x() - bounds.left, shift.y() - bounds.top);
    resvg::render_node(node, transform, &mut pixmap.as_mut())?;
    let bitmap = Bitmap::from_rgba(pixmap.width(), pixmap.height(), pixmap.take_demultiplied())?;
    Some(bitmap.frame(Bounds::new(bounds.left, bounds.top, width / scale, height / scale).unit()))
}
