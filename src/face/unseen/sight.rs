//! What stands between a text and its reader: the card's edge, the clips and masks that it is in, and all that is drawn later.

use std::sync::Arc;

use tiny_skia_path::Point;

use super::coat::{self, Coat, Coater, Coats, Cut};
use super::{LARGE_LETTERS, letters};
use crate::frame::{Bounds, Digest, Effect, Frame, Id, Item, Path, Transform, magnification};
use crate::geom::{self, Length, Outline, Size};
use crate::template::{Lettered, Letters, Notes};

/// The share of a letter's ink that must get through for it to be read.
const LEGIBLE: f32 = 0.12;
/// Areas are rounded out to this many points, so that cards whose texts are of like lengths share their coats.
const AREA_STEP: f32 = 12.0;
/// Later letters count as shapes once they are this many times the size of a text's own.
const DWARFING: f32 = 2.5;

/// Why a point of the card cannot be seen.
#[derive(Clone, Copy)]
pub enum Obstruction {
    Edge,
    /// It is outside the area that a filter draws.
    Filter,
    /// A clip or mask, counted from the innermost that the text is in.
    Cut {
        nth: usize,
        is_mask: bool,
    },
    /// `shape` is the bounds of what is on top at `point`.
    Cover {
        point: Point,
        shape: Option<Bounds>,
    },
}

/// The part of the paper that is left once a card is cut out.
#[derive(Clone, Copy)]
pub struct Trim {
    pub size: Size,
    pub outline: Outline,
}

impl Trim {
    fn contains(self, point: Point) -> bool {
        let on_face = geom::Point { x: Length::pt(point.x.into()), y: Length::pt(point.y.into()) };
        self.outline.depth(self.size, on_face) >= Length::ZERO
    }
}

pub struct Sight {
    /// From the text's units to points from the trim's top left corner.
    pub to_card: Transform,
    /// That of the groups that the text is in, unless its letters allow for them, as outlined ones do.
    pub opacity: f32,
    trim: Trim,
    /// Where the cuts and covers hold.
    area: Bounds,
    /// Each with its number among all the cuts that the text is in, from the innermost.
    cuts: Vec<(usize, Cut)>,
    covers: Vec<Coat>,
    /// What the filters that it is under leave of the card.
    filter_area: Option<Bounds>,
}

impl Sight {
    /// Whether nothing can hide any of `bounds`, which is on the card.
    pub fn is_clear(&self, bounds: Bounds) -> bool {
        // Every outline is convex.
        bounds.corners().into_iter().all(|corner| self.trim.contains(corner))
            && self.filter_area.is_none_or(|area| area.contains(bounds))
            && self.cuts.iter().all(|(_, cut)| cut.spares(bounds))
            && !self.covers.iter().any(|coat| coat.touches(bounds))
    }

    pub fn obstruction(&self, point: Point) -> Option<Obstruction> {
        if !self.trim.contains(point) {
            return Some(Obstruction::Edge);
        }
        let spot = Bounds::new(point.x, point.y, 0.0, 0.0);
        if self.filter_area.is_some_and(|area| !area.contains(spot)) {
            return Some(Obstruction::Filter);
        }
        if !self.area.contains(spot) {
            return None;
        }
        for (nth, cut) in &self.cuts {
            if cut.lets_through(point) < LEGIBLE {
                return Some(Obstruction::Cut { nth: *nth, is_mask: matches!(cut, Cut::Mask { .. }) });
            }
        }
        let is_covered = 1.0 - coat::tone_at(&self.covers, point).opacity < LEGIBLE;
        is_covered.then(|| Obstruction::Cover { point, shape: coat::top_shape(&self.covers, point) })
    }
}

/// The sight of each of `texts` on a face.
pub fn sights(frame: &Frame, texts: &[Lettered], notes: &Notes, trim: Trim, cache: &Coats) -> Vec<Sight> {
    let mut search = Search {
        texts,
        marks: texts.iter().map(last_mark).collect(),
        filtered: notes.filtered.iter().map(|filtered| filtered.pixels.items.last().and_then(mark)).collect(),
        notes,
        has_outlines: texts.iter().any(|text| matches!(text.letters, Letters::Outlined(_))),
        trim,
        cache,
        levels: Vec::new(),
        filter_area: None,
        found: texts.iter().map(|_| None).collect(),
    };
    search.visit(frame, None, Transform::identity());
    // A text that has left nothing to find it by can still be held to the card's edge.
    let alone = |text: &Lettered| Sight {
        to_card: text.to_points,
        opacity: 1.0,
        trim,
        area: Bounds::EMPTY,
        cuts: Vec::new(),
        covers: Vec::new(),
        filter_area: None,
    };
    search.found.into_iter().zip(texts).map(|(sight, text)| sight.unwrap_or_else(|| alone(text))).collect()
}

/// What an item is known again by, in the frame that it has become a part of.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// The address of a run of glyphs.
    Run(usize),
    Shape(Bounds, usize),
    /// An icon or a picture, and where it is put.
    Placed(Id),
}

fn shape_mark(path: &Path) -> Mark {
    Mark::Shape(path.bounds().into(), path.len())
}

fn mark(item: &Item) -> Option<Mark> {
    match item {
        Item::Text(run) => Some(Mark::Run(Arc::as_ptr(run).addr())),
        Item::Shape(shape) => Some(shape_mark(&shape.path)),
        Item::Group(Effect::Transform(place), inner) => match &inner.items[..] {
            [Item::Art(art)] => Some(Mark::Placed(Digest::default().id(art.id).transform(*place).finish())),
            [Item::Image(image)] => Some(Mark::Placed(Digest::default().id(image.id).transform(*place).finish())),
            _ => None,
        },
        Item::Group(..) | Item::Image(_) | Item::Art(_) => None,
    }
}

/// The mark of the last thing that a text draws, after which come only the things that may cover it.
fn last_mark(text: &Lettered) -> Option<TextMark> {
    let mut frame = match &text.letters {
        Letters::Set(frame) => frame,
        Letters::Outlined(outlined) => {
            return Some(TextMark {
                mark: shape_mark(outlined.last_shape.as_ref()?),
                from_text: Transform::identity(),
            });
        }
    };
    let mut to_text = Transform::identity();
    loop {
        let last = frame.items.last()?;
        if let Some(mark) = mark(last) {
            return Some(TextMark { mark, from_text: to_text.invert()? });
        }
        // A line that has been narrowed is in a group.
        let Item::Group(Effect::Transform(narrowing), inner) = last else { return None };
        to_text = to_text.pre_concat(*narrowing);
        frame = inner;
    }
}

struct TextMark {
    mark: Mark,
    /// From the text's units to those that the marked item is in.
    from_text: Transform,
}

/// A group that the search is within.
struct Level<'a> {
    effect: Option<&'a Effect>,
    /// The items after the one that it is at.
    later: &'a [Item],
    to_card: Transform,
}

struct Search<'a> {
    texts: &'a [Lettered],
    /// One for each text.
    marks: Vec<Option<TextMark>>,
    /// One for each filtered part in `notes`.
    filtered: Vec<Option<Mark>>,
    notes: &'a Notes,
    /// Only text that is drawn as outlines can be within shared art.
    has_outlines: bool,
    trim: Trim,
    cache: &'a Coats,
    levels: Vec<Level<'a>>,
    filter_area: Option<Bounds>,
    found: Vec<Option<Sight>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, frame: &'a Frame, effect: Option<&'a Effect>, to_card: Transform) {
        for (index, item) in frame.items.iter().enumerate() {
            self.levels.push(Level { effect, later: &frame.items[index + 1..], to_card });
            self.visit_item(item, to_card);
            self.levels.pop();
        }
    }

    fn visit_item(&mut self, item: &'a Item, to_card: Transform) {
        if let Some(mark) = mark(item) {
            for (index, text_mark) in self.marks.iter().enumerate() {
                if let Some(text_mark) = text_mark
                    && text_mark.mark == mark
                    && self.found[index].is_none()
                {
                    self.found[index] = Some(self.sight(&self.texts[index], to_card.pre_concat(text_mark.from_text)));
                    return;
                }
            }
            if let Some(index) = self.filtered.iter().position(|other| *other == Some(mark)) {
                let outer = self.filter_area;
                let own = item.bounds().transformed(to_card);
                self.filter_area = Some(outer.map_or(own, |outer| outer.intersection(own)));
                self.visit(&self.notes.filtered[index].source, None, to_card);
                self.filter_area = outer;
                return;
            }
        }
        match item {
            Item::Group(Effect::Transform(own), inner) => self.visit(inner, None, to_card.pre_concat(*own)),
            Item::Group(effect, inner) => self.visit(inner, Some(effect), to_card),
            Item::Art(art) if self.has_outlines => self.visit(&art.frame, None, to_card),
            _ => {}
        }
    }

    fn sight(&self, text: &Lettered, to_card: Transform) -> Sight {
        let size = letters::size(text) * magnification(to_card);
        // A text's bounds leave out its accents and tails.
        let reach = text.bounds.transformed(to_card).grown(size / 3.0);
        let area = Bounds {
            left: (reach.left / AREA_STEP).floor() * AREA_STEP,
            top: (reach.top / AREA_STEP).floor() * AREA_STEP,
            right: (reach.right / AREA_STEP).ceil() * AREA_STEP,
            bottom: (reach.bottom / AREA_STEP).ceil() * AREA_STEP,
        };
        let large_letters = LARGE_LETTERS.max(size * DWARFING);
        let coater = Coater { cache: self.cache, area, is_mask: false, large_letters };
        let mut sight = Sight {
            to_card,
            opacity: 1.0,
            trim: self.trim,
            area,
            cuts: Vec::new(),
            covers: Vec::new(),
            filter_area: self.filter_area,
        };
        let mut nth = 0;
        for level in self.levels.iter().rev() {
            coater.add_all(level.later, level.to_card, &mut sight.covers);
            match level.effect {
                Some(Effect::Layer { .. }) if matches!(text.letters, Letters::Outlined(_)) => {}
                Some(Effect::Layer { opacity, .. }) => sight.opacity *= opacity,
                Some(effect) => {
                    if let Some(cut) = coater.cut(effect, level.to_card) {
                        sight.cuts.push((nth, cut));
                    }
                    nth += 1;
                }
                None => {}
            }
        }
        sight
    }
}
