//! Fills a skeleton's holes.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::expand::Hole;
use super::nudge::Nudge;
use super::page::View;
use super::picture::PictureSlot;
use super::proof::{Filtered, Notes};
use super::stack::Stack;
use super::{Library, Problem, Request, Template, typeset};
use crate::diag::{Result, Span};
use crate::frame::{Art, Bounds, Digest, Effect, Frame, Id, Stretch, Transform, magnification};
use crate::memo::Memo;
use crate::svg;

/// The resolution of filtered parts, in pixels to the inch.
const FILTER_DPI: f32 = 400.0;
/// The pixels along the longer side of a picture's filtered parts, as its size on paper is not known.
const PICTURE_FILTER_PIXELS: f32 = 1200.0;

pub enum Part {
    /// `extent` is the room that it takes in a stack.
    Fixed {
        art: Arc<Art>,
        extent: Bounds,
    },
    Wrapped(Wrapper, Vec<Part>),
    Text(Box<typeset::Text>),
    Picture(Arc<PictureSlot>),
    Stack(Box<Stack>),
}

/// What is done to some parts together.
pub enum Wrapper {
    /// Innermost first.
    Effects(Vec<Effect>),
    Filter(Arc<Filter>),
    /// A note is made of what they draw.
    Origin(Origin),
    Nudge(Nudge),
}

/// An element of a template.
#[derive(Clone)]
pub struct Origin {
    /// The start of its opening tag.
    pub span: Span,
    /// Its `id`, if some text flows round it.
    pub obstacle: Option<Arc<str>>,
    /// Its own transform, if that has been put outside the note, so that a turned element keeps its true box.
    pub transform: Transform,
}

/// What one element drew on one face.
#[derive(Clone)]
pub struct Drawn {
    pub origin: Origin,
    /// Its items, without the clips and filters of the groups that it is in.
    pub frame: Frame,
    /// The room that it has. A text's or picture's box and a stack have room even where they draw nothing.
    pub extent: Bounds,
    /// From the units of `frame` and `extent` to points from the trim's top left corner.
    pub to_points: Transform,
    /// How many of the notes that follow are of elements within it.
    pub inner: usize,
}

/// Where a part is on the card.
#[derive(Clone, Copy)]
pub struct Placement {
    pub to_points: Transform,
    pub clipped: bool,
    /// Whether it is in a stack that has been reported as too full.
    pub overflows: bool,
    /// How a stack resizes it.
    pub stretch: Option<Stretch>,
}

pub struct Filter {
    pub value: String,
    /// The `<filter>` elements that `value` names.
    pub definitions: String,
    /// Whether it only adds something behind what it is given, as a drop shadow does.
    pub keeps_source: bool,
    /// What it has made of shapes that a stack stretched. Panels come in few sizes, and filters are slow.
    pub stretched: Memo<Id, Result<Frame>>,
    pub span: Span,
}

impl Part {
    /// Whether it has to be drawn anew for each card.
    pub fn is_live(&self) -> bool {
        match self {
            Self::Fixed { .. } => false,
            Self::Wrapped(Wrapper::Origin(_), _) | Self::Stack(_) => true,
            Self::Wrapped(_, parts) => parts.iter().any(Self::is_live),
            Self::Text(text) => text.slot.is_live(),
            Self::Picture(slot) => slot.is_hole(),
        }
    }
}

impl Wrapper {
    pub fn transform(&self) -> Transform {
        let Self::Effects(effects) = self else { return Transform::identity() };
        if let Some(Effect::Transform(transform)) = effects.last() { *transform } else { Transform::identity() }
    }

    pub fn is_obstacle(&self) -> bool {
        matches!(self, Self::Origin(origin) if origin.obstacle.is_some())
    }
}

impl Placement {
    pub fn new(to_points: Transform) -> Self {
        Self { to_points, clipped: false, overflows: false, stretch: None }
    }

    /// Where the contents of `wrapper` are.
    pub fn within(self, wrapper: &Wrapper) -> Self {
        let Wrapper::Effects(effects) = wrapper else { return self };
        let transform = wrapper.transform();
        let clips = effects.iter().any(|effect| matches!(effect, Effect::Clip(_) | Effect::Mask { .. }));
        Self {
            to_points: self.to_points.pre_concat(transform),
            clipped: self.clipped || clips,
            stretch: self.stretch.and_then(|stretch| stretch.under(transform)),
            ..self
        }
    }

    /// A box of the template, as a stack resizes it.
    pub fn resized(self, bounds: Bounds) -> Bounds {
        self.stretch.map_or(bounds, |stretch| stretch.bounds(bounds))
    }
}

/// One drawing of a template.
pub struct Filler<'a> {
    pub template: &'a Template,
    pub library: &'a Library,
    pub request: &'a Request<'a>,
    pub holes: &'a [Hole<'a>],
    pub view: View,
    /// How much text it has set so far.
    pub text_bytes: Cell<usize>,
    /// What the elements that are noted have drawn so far, in the order that they start.
    pub drawn: RefCell<Vec<Drawn>>,
    /// What text flows round.
    pub obstacles: RefCell<Vec<Drawn>>,
    /// Where its values have gone so far.
    pub notes: RefCell<Notes>,
}

impl Filler<'_> {
    /// Whether lengths in points are true: a picture or an icon is scaled again when it is placed.
    pub fn is_true_size(&self) -> bool {
        self.request.depth == 0
    }

    pub fn pixels_per_unit(&self, to_points: Transform) -> f32 {
        if self.is_true_size() {
            return magnification(to_points) * (FILTER_DPI / 72.0);
        }
        let whole = self.view.trim.transformed(self.view.to_points);
        magnification(to_points) * (PICTURE_FILTER_PIXELS / whole.width().max(whole.height()))
    }

    pub fn fill(&self, parts: &[Part], place: Placement, problems: &mut Vec<Problem>) -> Frame {
        let mut frame = Frame { items: Vec::with_capacity(parts.len()) };
        for part in parts {
            match part {
                Part::Fixed { art, .. } => match place.stretch {
                    Some(stretch) => frame.append(stretch.frame(&art.frame)),
                    None => frame.push(art.clone()),
                },
                Part::Wrapped(wrapper, inner) => {
                    let extent = || place.resized(self.extent(inner, place));
                    frame.append(
                        self.wrap(wrapper, place, extent, problems, |place, problems| {
                            self.fill(inner, place, problems)
                        }),
                    );
                }
                Part::Text(text) => frame.append(text.draw(self, place, problems)),
                Part::Picture(slot) => frame.append(slot.draw(self, place, problems)),
                Part::Stack(stack) => frame.append(stack.draw(self, place, problems)),
            }
        }
        frame
    }

    /// Does what `wrapper` does to the frame that `draw` gives.
    pub fn wrap(
        &self,
        wrapper: &Wrapper,
        place: Placement,
        extent: impl FnOnce() -> Bounds,
        problems: &mut Vec<Problem>,
        draw: impl FnOnce(Placement, &mut Vec<Problem>) -> Frame,
    ) -> Frame {
        if let Wrapper::Nudge(nudge) = wrapper {
            let shift = nudge.transform(extent());
            let nudged = Placement { to_points: place.to_points.pre_concat(shift), ..place };
            return draw(nudged, problems).transformed(shift);
        }
        let inside = place.within(wrapper);
        let noted = self.drawn.borrow().len();
        let frame = draw(inside, problems);
        match wrapper {
            Wrapper::Effects(effects) => {
                let resized =
                    |effect: &Effect| inside.stretch.map_or_else(|| effect.clone(), |stretch| stretch.effect(effect));
                let frame = effects.iter().map(resized).fold(frame, Frame::under);
                match place.stretch {
                    Some(stretch) if inside.stretch.is_none() => stretch.scaled(frame),
                    _ => frame,
                }
            }
            Wrapper::Filter(filter) => self.filtered(frame, filter, place).unwrap_or_else(|problem| {
                problems.push(problem.at(&filter.span).into());
                Frame::default()
            }),
            Wrapper::Origin(origin) => {
                let drawn = Drawn {
                    origin: origin.clone(),
                    frame: frame.clone(),
                    extent: extent(),
                    to_points: place.to_points,
                    inner: self.drawn.borrow().len() - noted,
                };
                self.drawn.borrow_mut().insert(noted, drawn);
                frame
            }
            Wrapper::Nudge(_) => frame,
        }
    }

    fn filtered(&self, source: Frame, filter: &Filter, place: Placement) -> Result<Frame> {
        let pixels_per_unit = self.pixels_per_unit(place.to_points);
        let apply = || svg::filtered(&source, &filter.value, &filter.definitions, self.view.view_box, pixels_per_unit);
        if place.stretch.is_some() && !source.has_text() {
            return filter.stretched.get(&Digest::of(&source), apply);
        }
        let mut frame = apply()?;
        // Drawn again over its own pixels, text stays sharp and can be searched for.
        if filter.keeps_source && source.has_text() && source.is_opaque() {
            frame.append(source);
        } else if self.is_true_size() {
            self.notes.borrow_mut().filtered.push(Filtered { pixels: frame.clone(), source });
        }
        Ok(frame)
    }

    /// The room that parts take in a stack, as they were drawn in the template.
    pub fn extent(&self, parts: &[Part], place: Placement) -> Bounds {
        let of = |part: &Part| match part {
            Part::Fixed { extent, .. } => *extent,
            Part::Text(text) => text.extent(self),
            Part::Picture(slot) => slot.extent(self, place),
            Part::Stack(stack) => stack.rules.bounds.unwrap_or(Bounds::EMPTY),
            Part::Wrapped(wrapper, inner) => {
                let mut extent = self.extent(inner, place.within(wrapper));
                if let Wrapper::Effects(effects) = wrapper {
                    for effect in effects {
                        if let Effect::Clip(clip) = effect {
                            extent = extent.intersection(clip.path.bounds().into());
                        }
                    }
                }
                extent.transformed(wrapper.transform())
            }
        };
        parts.iter().map(of).fold(Bounds::EMPTY, Bounds::union)
    }
}
