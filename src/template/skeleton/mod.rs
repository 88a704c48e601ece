//! Builds a skeleton: one outcome of a template's directives, converted to art with gaps for its holes.

mod layout;
mod legible;
mod noted;
mod plain_svg;

use std::sync::{Arc, Mutex, PoisonError};

use super::expand::{self, Step};
use super::fill::{self, Filler, Part, Placement, Wrapper};
use super::nudge::Nudge;
use super::picture::PictureSlot;
use super::proof::{Lettered, Letters, Notes};
use super::references::References;
use super::setting::{self, Setting};
use super::text_slot::TextSlot;
use super::{Problem, cascade, stack, typeset};
use crate::diag::Result;
use crate::frame::{self, Art, Bounds, Colour, Effect, Transform, magnification};
use crate::svg::{self, Converted, FontWanted};
use crate::text::FontSpec;

/// All that a skeleton depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub steps: Vec<Step>,
    pub size: [u32; 2],
    pub colour: Option<Colour>,
    pub depth: usize,
    /// Whether each element notes what it draws.
    pub traced: bool,
    /// Each hole's text, when some are drawn into the skeleton itself.
    pub holes: Option<Vec<HoleText>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HoleText {
    pub given: Arc<str>,
    /// With its keywords written out.
    pub worded: Box<str>,
}

#[derive(Default)]
pub struct Skeleton {
    pub parts: Vec<Part>,
    pub problems: Vec<Problem>,
    /// It has a hole in a place that cannot be filled later, such as a mask, so its key must have the holes too.
    pub needs_holes: bool,
    /// Some text flows round other elements.
    pub has_obstacles: bool,
    /// One for each hole.
    pub settings: Arc<[Option<Setting>]>,
    /// Where the values went that are drawn into the skeleton itself.
    pub notes: Notes,
}

/// What a marker in the plain SVG stands for.
enum Slot {
    /// The marked group holds a marker for the paint of each span. `relative` is for each span too.
    Text {
        slot: Arc<TextSlot>,
        relative: Vec<typeset::RelativeInks>,
    },
    Picture(Arc<PictureSlot>),
    Filter(Arc<fill::Filter>),
    Origin(fill::Origin),
    Nudge(Nudge),
    /// The marked group holds a marked group for each child.
    Stack(stack::Rules),
    Child(stack::Claim),
}

pub fn build(filler: &Filler<'_>, key: &Key) -> Skeleton {
    let mut skeleton = Skeleton::default();
    if let Err(problem) = convert(filler, key, &mut skeleton) {
        skeleton.problems.push(problem.into());
    }
    skeleton
}

fn convert(filler: &Filler<'_>, key: &Key, skeleton: &mut Skeleton) -> Result<()> {
    let Some(root) = expand::replay(&filler.template.root, &key.steps) else { return Ok(()) };
    let root = cascade::apply(&root);
    let plain = plain_svg::write(&root, &References::new(&root)?, filler, key);
    if plain.needs_holes {
        skeleton.needs_holes = true;
        return Ok(());
    }
    skeleton.problems = plain.problems;
    let missing = Mutex::new(Vec::new());
    let font = |wanted: &FontWanted<'_>| {
        let fonts = &filler.library.fonts;
        let spec = FontSpec::new(wanted.families, wanted.weight, wanted.italic);
        let Some(character) = wanted.for_character else { return Some(fonts.primary(&spec).font) };
        let found = fonts.fallback(&spec, &character.to_string(), false);
        if found.is_none() {
            missing.lock().unwrap_or_else(PoisonError::into_inner).push(character);
        }
        found.map(|chosen| chosen.font)
    };
    let to_points = filler.view.to_points;
    let resources =
        svg::Resources { images: &plain.images, font: &font, pixels_per_unit: filler.pixels_per_unit(to_points) };
    let document = svg::convert(&plain.text, &resources).map_err(|problem| problem.at(&root.span))?;
    let missing = missing.into_inner().unwrap_or_else(PoisonError::into_inner);
    skeleton.problems.extend(crate::text::missing_glyphs(&missing).map(|problem| problem.at(&root.span).into()));
    let mut assembler =
        Assembler { filler, slots: &plain.slots, problems: &mut skeleton.problems, mobility: Mobility::Still };
    skeleton.parts = assembler.parts(document.nodes, Placement::new(to_points));
    skeleton.has_obstacles = skeleton.parts.iter().any(Part::has_obstacles);
    skeleton.settings = setting::survey(&root).into();
    if !document.outlined.is_empty() {
        skeleton.notes = filler.notes.take();
    }
    for outlined in document.outlined {
        let Some(values) = plain.outlined.get(outlined.number) else { continue };
        skeleton.notes.texts.push(Lettered {
            values: values.clone(),
            bounds: outlined.bounds,
            to_points: to_points.pre_concat(outlined.to_document),
            overflows: false,
            letters: Letters::Outlined(Arc::new(outlined)),
        });
    }
    Ok(())
}

struct Assembler<'a> {
    filler: &'a Filler<'a>,
    slots: &'a [Slot],
    problems: &'a mut Vec<Problem>,
    mobility: Mobility,
}

/// What a stack may do to a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mobility {
    Still,
    Moved,
    Resized,
}

impl Assembler<'_> {
    /// Whatever is the same on every card is drawn now, once.
    fn parts(&mut self, nodes: Vec<Converted>, place: Placement) -> Vec<Part> {
        let mut parts = Vec::new();
        for node in nodes {
            let Some(part) = self.part(node, place) else { continue };
            if matches!(part, Part::Fixed { .. }) || part.is_live() || self.mobility == Mobility::Resized {
                parts.push(part);
                continue;
            }
            let part = [part];
            let extent =
                if self.mobility == Mobility::Moved { self.filler.extent(&part, place) } else { Bounds::EMPTY };
            parts.push(Part::Fixed { art: Art::new(self.filler.fill(&part, place, self.problems)), extent });
        }
        // In a stack, a shape that shows nothing still takes room.
        if self.mobility == Mobility::Still {
            parts.retain(|part| !matches!(part, Part::Fixed { art, .. } if art.frame.is_empty()));
        }
        parts
    }

    fn part(&mut self, node: Converted, place: Placement) -> Option<Part> {
        match node {
            Converted::Fixed(frame, extent) => Some(Part::Fixed { art: Art::new(frame), extent }),
            Converted::Group(effects, inner) => Some(self.wrapped(Wrapper::Effects(effects), inner, place)),
            Converted::Marker(number, _) => match self.slots.get(number)? {
                Slot::Picture(slot) => Some(Part::Picture(slot.clone())),
                _ => None,
            },
            Converted::Marked(number, inner) => match self.slots.get(number)? {
                Slot::Filter(filter) => Some(self.wrapped(Wrapper::Filter(filter.clone()), inner, place)),
                Slot::Origin(origin) => Some(self.measured(Wrapper::Origin(origin.clone()), inner, place)),
                Slot::Nudge(nudge) => Some(self.measured(Wrapper::Nudge(*nudge), inner, place)),
                Slot::Stack(rules) if is_drawable(place.to_points) => Some(self.stack(rules, inner, place)),
                Slot::Text { slot, relative } if is_drawable(place.to_points) => {
                    let mut paints = vec![frame::Style::default(); slot.spans.len()];
                    span_paints(inner, 1.0, &mut paints);
                    let text = typeset::Text::new(slot.clone(), paints, relative.clone(), self.filler.library);
                    Some(Part::Text(Box::new(text)))
                }
                _ => None,
            },
        }
    }

    fn wrapped(&mut self, wrapper: Wrapper, inner: Vec<Converted>, place: Placement) -> Part {
        let parts = self.parts(inner, place.within(&wrapper));
        Part::Wrapped(wrapper, parts)
    }

    /// For a wrapper that needs the extent of what it holds, which is kept as it is for a stack's child.
    fn measured(&mut self, wrapper: Wrapper, inner: Vec<Converted>, place: Placement) -> Part {
        let outer = self.mobility;
        self.mobility = outer.max(Mobility::Moved);
        let part = self.wrapped(wrapper, inner, place);
        self.mobility = outer;
        part
    }

    fn stack(&mut self, rules: &stack::Rules, nodes: Vec<Converted>, place: Placement) -> Part {
        let outer = self.mobility;
        let mut children = Vec::new();
        for node in nodes {
            if let Converted::Marked(number, inner) = node
                && let Some(Slot::Child(claim)) = self.slots.get(number)
            {
                self.mobility = if claim.is_elastic(rules) { Mobility::Resized } else { Mobility::Moved };
                children.push(stack::Child::new(claim.clone(), self.parts(inner, place)));
            }
        }
        self.mobility = outer;
        Part::Stack(Box::new(stack::Stack { rules: rules.clone(), children }))
    }
}

fn is_drawable(transform: Transform) -> bool {
    magnification(transform).is_normal()
}

/// Collects each span's paint from its marker. A span's opacity becomes that of its inks.
fn span_paints(nodes: Vec<Converted>, opacity: f32, paints: &mut [frame::Style]) {
    for node in nodes {
        match node {
            Converted::Marker(index, style) => {
                if let Some(paint) = paints.get_mut(index) {
                    *paint = style.faded(opacity);
                }
            }
            Converted::Group(effects, inner) => {
                let own = effects
                    .iter()
                    .map(|effect| if let Effect::Layer { opacity, .. } = effect { *opacity } else { 1.0 });
                span_paints(inner, opacity * own.product::<f32>(), paints);
            }
            _ => {}
        }
    }
}
