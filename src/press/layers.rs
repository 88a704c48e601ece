//! Sorts what a frame draws into three layers: shapes below, a patch of pixels, and shapes on top.
//!
//! The patch is a picture of everything that is not on top, shown only where something needs flattening. So text that
//! nothing is laid over stays text, and so does all that lies outside the patch.

use std::sync::Arc;

use super::{Prepress, Standard};
use crate::frame::{Art, Bounds, Colour, Effect, Frame, GlyphRun, Ink, Item, Paint, Shape, Style, Transform};
use crate::svg::{self, Coverage};

/// The side in points of the squares by which overlaps are judged. It is four pixels at 300 dpi.
const CELL: f32 = 0.96;
/// A larger piece gets larger squares, and so a coarser patch.
const MOST_CELLS: f32 = 1500.0;
/// Each thing is taken to be wider by this many squares, so that nothing thin slips between them.
const SPREAD: f32 = 1.5;
/// What is behind faint text is looked at in pixels of this many squares, and at most so many each way.
const SAMPLE_CELLS: f32 = 2.0;
const MOST_SAMPLES: f32 = 400.0;
/// Faint text becomes solid if that changes no part of it by more than this many levels in 255.
const UNNOTICED: f32 = 16.0;

/// Whether `standard` cannot have the item as it is. X-4 allows blend modes, but they could pass the limit on ink.
pub fn needs_flattening(item: &Item, standard: Standard) -> bool {
    let any = |frame: &Frame| frame.items.iter().any(|item| needs_flattening(item, standard));
    let is_x1a = standard == Standard::X1a;
    let in_ink = |ink: &Ink| match &ink.paint {
        Paint::Pattern(pattern) => (is_x1a && ink.opacity < 1.0) || any(&pattern.art.frame),
        _ => is_x1a && !ink.is_opaque(),
    };
    match item {
        Item::Shape(shape) => shape.style.inks().any(in_ink),
        Item::Text(run) => run.style.inks().any(in_ink),
        Item::Image(image) => is_x1a && image.has_alpha,
        Item::Art(art) => any(&art.frame),
        Item::Group(Effect::Transform(_) | Effect::Clip(_), inner) => any(inner),
        Item::Group(Effect::Layer { blend, .. }, inner) => is_x1a || *blend != "normal" || any(inner),
        Item::Group(Effect::Mask { .. }, inner) => is_x1a || any(inner),
    }
}

pub fn overlap(a: Bounds, b: Bounds) -> bool {
    /// Cards that share a cut may overlap by this much in rounding.
    const TOUCH: f32 = 0.01;
    let shared = a.intersection(b);
    !shared.is_empty() && shared.width() > TOUCH && shared.height() > TOUCH
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Below,
    Flattened,
    Top,
}

/// An item that is moved between layers as a whole.
pub struct Leaf {
    pub item: Item,
    pub layer: Layer,
    to_view: Transform,
    /// What its clips leave of the view.
    shown: Bounds,
    pub bounds: Bounds,
}

/// The squares that a view is divided into.
#[derive(Clone, Copy)]
pub struct Grid {
    pub view: Bounds,
    pub cell: f32,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    fn over(view: Bounds, scale: f32) -> Self {
        let cell = (CELL / scale).max(view.width().max(view.height()) / MOST_CELLS);
        let columns = (view.width() / cell).ceil();
        let rows = (view.height() / cell).ceil();
        let view = Bounds::new(view.left, view.top, columns * cell, rows * cell);
        Self { view, cell, columns: columns as usize, rows: rows as usize }
    }

    fn coverage(self) -> Option<Coverage> {
        Some(Coverage::new(self.view, self.columns as u32, self.rows as u32)?.spreading(SPREAD))
    }

    /// The share of the squares under `bounds` that `coverage` reaches into.
    fn share(self, coverage: &Coverage, bounds: Bounds) -> f32 {
        let span = |from: f32, to: f32, count: usize| {
            ((from / self.cell) as usize).min(count)..((to / self.cell).ceil() as usize).min(count)
        };
        let columns = span(bounds.left - self.view.left, bounds.right - self.view.left, self.columns);
        let rows = span(bounds.top - self.view.top, bounds.bottom - self.view.top, self.rows);
        if columns.is_empty() || rows.is_empty() {
            return 0.0;
        }
        let all = columns.len() * rows.len();
        let in_row = |row: usize| {
            coverage.levels()[row * self.columns..][columns.clone()].iter().filter(|level| **level > 0).count()
        };
        rows.map(in_row).sum::<usize>() as f32 / all as f32
    }
}

pub struct Layers {
    /// The frame, with only transforms and clips left above its leaves.
    tree: Frame,
    /// In the order that they are drawn.
    pub leaves: Vec<Leaf>,
    pub grid: Grid,
    /// Where the patch shows.
    pub patch: Coverage,
}

impl Layers {
    /// `None` if the view is empty. `scale` is the points to a unit.
    pub fn of(prepress: &Prepress<'_>, frame: &Frame, view: Bounds, scale: f32) -> Option<Self> {
        let standard = prepress.press.standard;
        let grid = Grid::over(view, scale);
        let tree = opened(frame, standard);
        let mut leaves = Vec::new();
        gather(&tree, Transform::identity(), grid.view, &mut leaves);
        let mut layers = Self { tree, leaves, grid, patch: grid.coverage()? };
        for index in 0..layers.leaves.len() {
            if needs_flattening(&layers.leaves[index].item, standard) {
                match layers.made_solid(prepress, index) {
                    Some(text) => layers.leaves[index].item = text,
                    None => layers.leaves[index].layer = Layer::Flattened,
                }
            }
        }
        // From the last drawn to the first: whatever is under something that is not on top cannot be on top itself.
        let mut over = grid.coverage()?;
        for leaf in layers.leaves.iter_mut().rev().filter(|leaf| !leaf.bounds.is_empty()) {
            if leaf.layer == Layer::Flattened {
                layers.patch.add(&leaf.placed());
            } else if grid.share(&over, leaf.bounds) > 0.0 {
                leaf.layer = Layer::Below;
            } else {
                continue;
            }
            over.add(&leaf.placed());
        }
        Some(layers)
    }

    /// The leaves that `is_wanted` picks by their place and themselves, each under its transforms and clips.
    pub fn select(&self, is_wanted: impl Fn(usize, &Leaf) -> bool) -> Frame {
        let mut leaves = self.leaves.iter().enumerate();
        rebuilt(&self.tree, &mut || {
            leaves.next().filter(|(index, leaf)| is_wanted(*index, leaf)).map(|(_, leaf)| leaf.item.clone())
        })
    }

    /// The share of a leaf's box that the patch hides.
    pub fn hidden_share(&self, leaf: &Leaf) -> f32 {
        if leaf.layer == Layer::Top || leaf.bounds.is_empty() { 0.0 } else { self.grid.share(&self.patch, leaf.bounds) }
    }

    /// Faint text in the solid colour that it comes to, if what is behind it is even enough for that.
    fn made_solid(&self, prepress: &Prepress<'_>, index: usize) -> Option<Item> {
        let Leaf { item: Item::Text(run), bounds, .. } = &self.leaves[index] else { return None };
        let Style { fill: Some(Ink { paint: Paint::Solid(own) | Paint::Black(own), opacity }), stroke: None, .. } =
            &*run.style
        else {
            return None;
        };
        // Solid letters would hide the words that show through faint ones.
        if self.leaves[..index].iter().any(|leaf| matches!(leaf.item, Item::Text(_)) && overlap(leaf.bounds, *bounds)) {
            return None;
        }
        let behind = self.behind(index, *bounds)?;
        let pixels = behind.as_chunks::<4>().0;
        let mut colour = *own;
        for (channel, level) in colour.0.iter_mut().enumerate() {
            let levels = || pixels.iter().map(|pixel| f32::from(pixel[channel]));
            let mean = levels().sum::<f32>() / pixels.len() as f32;
            if levels().any(|other| (other - mean).abs() * (1.0 - opacity) > UNNOTICED) {
                return None;
            }
            *level = (f32::from(*level) * opacity + mean * (1.0 - opacity)).round() as u8;
        }
        let mut ink = Ink::from(colour);
        prepress.blacken_ink(&mut ink);
        let style = Style { fill: Some(ink), ..Style::default() };
        Some(Item::Text(Arc::new(GlyphRun { style: Arc::new(style), ..GlyphRun::clone(run) })))
    }

    /// A small picture of what is drawn within `bounds` before the leaf at `index`, other than text.
    fn behind(&self, index: usize, bounds: Bounds) -> Option<Vec<u8>> {
        // The scale is the same for each text, so that a picture behind them is shrunk once.
        let pixel = self.grid.cell * SAMPLE_CELLS;
        let count = |length: f32| (length / pixel).floor().clamp(1.0, MOST_SAMPLES);
        let width = count(bounds.width());
        let height = count(bounds.height());
        let view = Bounds::new(bounds.left, bounds.top, width * pixel, height * pixel);
        let is_behind =
            |at: usize, leaf: &Leaf| at < index && !matches!(leaf.item, Item::Text(_)) && overlap(leaf.bounds, view);
        let frame = on_paper(self.select(is_behind), view.grown(pixel))?;
        svg::rasterise(&frame, view, width as u32, height as u32).ok()
    }
}

pub fn on_paper(frame: Frame, paper: Bounds) -> Option<Frame> {
    let mut whole = Frame::from(Shape::new(paper.path()?, Style::filled(Colour::WHITE)));
    whole.append(frame);
    Some(whole)
}

impl Leaf {
    fn placed(&self) -> Frame {
        let frame = Frame::from(self.item.clone()).transformed(self.to_view);
        if self.shown.contains(frame.bounds()) { frame } else { frame.clipped(self.shown) }
    }
}

/// The frame with shared art and idle layers taken apart, where that frees text or narrows what is flattened.
fn opened(frame: &Frame, standard: Standard) -> Frame {
    let has_blends = |frame: &Frame| frame.items.iter().any(|item| needs_flattening(item, Standard::X4));
    let mut made = Frame::default();
    for item in &frame.items {
        match item {
            Item::Art(art) if art.frame.has_text() || needs_flattening(item, standard) => {
                made.append(opened(&art.frame, standard));
            }
            Item::Group(effect @ (Effect::Transform(_) | Effect::Clip(_)), inner) => {
                made.push(Item::Group(effect.clone(), opened(inner, standard)));
            }
            Item::Group(Effect::Layer { opacity, blend: "normal" }, inner) if *opacity >= 1.0 && !has_blends(inner) => {
                made.append(opened(inner, standard));
            }
            Item::Group(Effect::Layer { opacity, blend: "normal" }, inner) => match faded_text(inner, *opacity) {
                Some(text) => made.append(opened(&text, standard)),
                None => made.push(item.clone()),
            },
            _ => made.push(item.clone()),
        }
    }
    made
}

/// A frame of nothing but filled text, with each run faded by itself. Letters do not overlap, so that looks the same.
fn faded_text(frame: &Frame, opacity: f32) -> Option<Frame> {
    let faded = |item: &Item| match item {
        Item::Text(run) if run.style.stroke.is_none() => {
            Some(Item::Text(Arc::new(GlyphRun { style: Arc::new(run.style.faded(opacity)), ..GlyphRun::clone(run) })))
        }
        Item::Group(effect @ Effect::Transform(_), inner) => {
            Some(Item::Group(effect.clone(), faded_text(inner, opacity)?))
        }
        Item::Art(art) => Some(Art::new(faded_text(&art.frame, opacity)?).into()),
        _ => None,
    };
    Some(Frame { items: frame.items.iter().map(faded).collect::<Option<_>>()? })
}

fn gather(tree: &Frame, to_view: Transform, shown: Bounds, leaves: &mut Vec<Leaf>) {
    for item in &tree.items {
        let bounds = match item {
            Item::Group(Effect::Transform(own), inner) => {
                gather(inner, to_view.pre_concat(*own), shown, leaves);
                continue;
            }
            Item::Group(Effect::Clip(clip), inner) => {
                gather(
                    inner,
                    to_view,
                    shown.intersection(Bounds::from(clip.path.bounds()).transformed(to_view)),
                    leaves,
                );
                continue;
            }
            // A run's own bounds leave room for any glyph, and would overlap its neighbours.
            Item::Text(run) => {
                run.outline().map_or(Bounds::EMPTY, |path| Bounds::from(path.bounds()).grown(run.style.reach()))
            }
            _ => item.bounds(),
        };
        let bounds = bounds.transformed(to_view).intersection(shown);
        leaves.push(Leaf { item: item.clone(), layer: Layer::Top, to_view, shown, bounds });
    }
}

/// The tree with what `next` gives in place of each leaf, in the order of [`gather`].
fn rebuilt(tree: &Frame, next: &mut dyn FnMut() -> Option<Item>) -> Frame {
    let mut made = Frame::default();
    for item in &tree.items {
        match item {
            Item::Group(effect @ (Effect::Transform(_) | Effect::Clip(_)), inner) => {
                made.append(rebuilt(inner, next).under(effect.clone()));
            }
            _ => made.items.extend(next()),
        }
    }
    made
}
