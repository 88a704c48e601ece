//! Puts pixels in place of transparency, a card at a time.

use std::sync::Arc;

use super::layers::{Grid, Layer, Layers, Leaf, needs_flattening, on_paper, overlap};
use super::{Prepress, plates};
use crate::frame::{
    Art, Bounds, Clip, Digest, Effect, Frame, Image, ImageSource, Item, Path, PathBuilder, Transform, magnification,
};

/// The pixels along each square of the grid: 300 dpi, or 600 where the patch has text in it.
const CELL_PIXELS: f32 = 4.0;
const CELL_PIXELS_FOR_TEXT: f32 = 8.0;
/// A patch with more pixels than this stays at the lower resolution.
const MOST_FINE_PIXELS: f32 = 16e6;
/// How far a patch may reach past what it is a picture of, in points.
const PATCH_REACH: f32 = 4.0;

impl Prepress<'_> {
    /// The part of `frame` within `view` as it looks on bare paper. `scale` is the points to a unit.
    pub(super) fn flatten(&self, frame: &Frame, view: Bounds, scale: f32) -> Frame {
        let needs_it = |item: &Item| needs_flattening(item, self.press.standard);
        if !frame.items.iter().any(needs_it) {
            return frame.clone();
        }
        // The cards on a sheet have nothing behind them, so each is done by itself, and a back only once.
        let bounds: Vec<Bounds> = frame.items.iter().map(Item::bounds).collect();
        let stands_alone = |index: usize| {
            let reach = match &frame.items[index] {
                Item::Group(Effect::Clip(_), _) => bounds[index],
                // Inside a stretch, a patch would be coarse one way.
                Item::Group(Effect::Transform(own), _) if !is_even(*own) => return false,
                Item::Group(Effect::Transform(_), _) | Item::Art(_) => bounds[index].grown(PATCH_REACH / scale),
                _ => return false,
            };
            !bounds[..index].iter().any(|earlier| overlap(*earlier, reach))
        };
        if (0..frame.items.len()).any(|index| needs_it(&frame.items[index]) && !stands_alone(index)) {
            // Places on a sheet differ in their last digits, which should not keep equal cards apart.
            let rough =
                [view.left, view.top, view.right, view.bottom, scale].map(|number| (number * 100.0).round() + 0.0);
            let key = Digest::default().id(Digest::of(frame)).numbers(&rough).finish();
            let [left, top, right, bottom, scale] = rough.map(|number| number / 100.0);
            let view = Bounds { left, top, right, bottom };
            return self.flattened.get(&key, || Art::new(self.patched(frame, view, scale))).into();
        }
        let mut made = Frame::default();
        for item in &frame.items {
            made.append(if needs_it(item) { self.flatten_inside(item, view, scale) } else { item.clone().into() });
        }
        made
    }

    fn flatten_inside(&self, item: &Item, view: Bounds, scale: f32) -> Frame {
        match item {
            Item::Group(effect @ Effect::Transform(own), inner) => match own.invert() {
                Some(undo) => {
                    self.flatten(inner, view.transformed(undo), scale * magnification(*own)).under(effect.clone())
                }
                None => Frame::default(),
            },
            Item::Group(effect @ Effect::Clip(clip), inner) => {
                self.flatten(inner, view.intersection(clip.path.bounds().into()), scale).under(effect.clone())
            }
            Item::Art(art) => self.flatten(&art.frame, view, scale),
            _ => self.patched(&Frame::from(item.clone()), view, scale),
        }
    }

    fn patched(&self, frame: &Frame, view: Bounds, scale: f32) -> Frame {
        let Some(layers) = Layers::of(self, frame, view, scale) else { return Frame::default() };
        // Text is kept even where the patch hides it, so that it can be searched for.
        let shows = |leaf: &Leaf| matches!(leaf.item, Item::Text(_)) || layers.hidden_share(leaf) < 1.0;
        let mut made = layers.select(|_, leaf| leaf.layer == Layer::Below && shows(leaf));
        made.append(self.patch(&layers).unwrap_or_default());
        made.append(layers.select(|_, leaf| leaf.layer == Layer::Top));
        made
    }

    fn patch(&self, layers: &Layers) -> Option<Frame> {
        let path = outline(layers.patch.levels(), layers.grid)?;
        let area = Bounds::from(path.bounds());
        let columns = (area.width() / layers.grid.cell).round();
        let rows = (area.height() / layers.grid.cell).round();
        let hides_text = |leaf: &Leaf| Frame::from(leaf.item.clone()).has_text() && layers.hidden_share(leaf) > 0.0;
        let is_fine =
            layers.leaves.iter().any(hides_text) && columns * rows * CELL_PIXELS_FOR_TEXT.powi(2) <= MOST_FINE_PIXELS;
        let cell_pixels = if is_fine { CELL_PIXELS_FOR_TEXT } else { CELL_PIXELS };
        let width = (columns * cell_pixels) as u32;
        let height = (rows * cell_pixels) as u32;

        let ground = layers.select(|_, leaf| leaf.layer != Layer::Top && !leaf.bounds.intersection(area).is_empty());
        let ground = on_paper(ground, area.grown(layers.grid.cell))?;
        let id =
            Digest::default().id(Digest::of(&ground)).id(self.press.separation.id).numbers(&[cell_pixels]).finish();
        let separation = self.press.separation.clone();
        let source = ImageSource::Cmyk(Box::new(move || plates::draw(&ground, area, width, height, &separation)));
        let image = Image { id, width, height, has_alpha: false, profile: None, source };
        let picture = Frame::from(Item::Image(Arc::new(image))).transformed(area.unit());
        Some(picture.under(Effect::Clip(Arc::new(Clip { path, even_odd: false }))))
    }
}

/// Whether a transform enlarges by the same each way.
fn is_even(transform: Transform) -> bool {
    let across = transform.sx.hypot(transform.ky);
    let down = transform.kx.hypot(transform.sy);
    (across - down).abs() <= across * 0.01
}

/// Rectangles that cover the squares whose level is not 0.
fn outline(levels: &[u8], grid: Grid) -> Option<Path> {
    let is_covered: Vec<bool> = levels.iter().map(|level| *level > 0).collect();
    let rows: Vec<&[bool]> = is_covered.chunks(grid.columns).collect();
    let x = |column: usize| grid.view.left + column as f32 * grid.cell;
    let y = |row: usize| grid.view.top + row as f32 * grid.cell;
    let mut path = PathBuilder::new();
    let mut row = 0;
    for band in rows.chunk_by(|above, below| above == below) {
        let mut column = 0;
        for run in band[0].chunk_by(|left, right| left == right) {
            if run[0] {
                let bounds =
                    Bounds { left: x(column), top: y(row), right: x(column + run.len()), bottom: y(row + band.len()) };
                path.push_path(&bounds.path()?);
            }
            column += run.len();
        }
        row += band.len();
    }
    path.finish()
}
