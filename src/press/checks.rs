//! What a press rejects, or prints badly.

use rayon::prelude::*;

use super::layers::{Layer, Layers, Leaf, needs_flattening};
use super::{Prepress, Press};
use crate::colour::Inks;
use crate::diag::{Code, Diagnostic, Span};
use crate::frame::{Bounds, Effect, Frame, GlyphRun, Item, Paint, Role, Shape, Transform, magnification};

/// In points. Smaller text blurs when its inks are a little out of line.
const SMALL_TEXT: f32 = 8.0;
/// In points. A plate may not hold a thinner line.
const HAIRLINE: f32 = 0.25;
/// A rectangle thinner than this many points only holds a stack open, and is not meant to be seen.
const SPACER: f32 = 0.05;
/// Sizes come through transforms, and so are a little off what was written.
const ROUNDING: f32 = 0.005;
/// Less of an ink than this, out of 255, does not show when it is out of line.
const TRACE: u8 = 25;
/// The share of a line of text that has to become pixels to be worth a warning.
const BURIED: f32 = 0.5;

/// A face or a page to check.
pub struct Proof<'a> {
    pub frame: &'a Frame,
    pub trim: Bounds,
    /// The card's name, or such as `page 2`.
    pub label: String,
    /// Where the card is written. A page has none.
    pub span: Option<&'a Span>,
}

/// The worst of one kind of fault on a proof.
struct Fault {
    /// The smaller, the worse.
    size: f32,
    message: String,
}

#[derive(Default)]
struct Faults {
    small_text: Option<Fault>,
    hairline: Option<Fault>,
    buried_text: Option<Fault>,
}

/// One warning for each kind of fault, since cards share their templates.
pub fn warnings(press: &Press, proofs: &[Proof<'_>]) -> Vec<Diagnostic> {
    let prepress = Prepress::new(press);
    let faults: Vec<Faults> = proofs.par_iter().map(|proof| Search::through(&prepress, proof)).collect();
    let warning = |code: Code, way_out: &str, of: fn(&Faults) -> &Option<Fault>| {
        let found = proofs.iter().zip(&faults).filter_map(|(proof, faults)| Some((proof, of(faults).as_ref()?)));
        summed_up(found.collect(), code, way_out)
    };
    let for_text = format!("make it black or grey, or at least {SMALL_TEXT} pt");
    let for_lines = format!("make lines at least {HAIRLINE} pt, or 0.09 mm, wide");
    let for_buried = "make the text solid, and draw it after whatever is transparent";
    [
        warning(Code::SmallText, &for_text, |faults| &faults.small_text),
        warning(Code::Hairline, &for_lines, |faults| &faults.hairline),
        warning(Code::FlattenedText, for_buried, |faults| &faults.buried_text),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn summed_up(found: Vec<(&Proof<'_>, &Fault)>, code: Code, way_out: &str) -> Option<Diagnostic> {
    let (worst, fault) = found.iter().min_by(|a, b| a.1.size.total_cmp(&b.1.size))?;
    let problem = match worst.span {
        Some(span) => Diagnostic::warning(code, &fault.message).at(span).card(&worst.label),
        None => Diagnostic::warning(code, format!("{}: {}", worst.label, fault.message)),
    };
    let problem = problem.hint(way_out);
    let mut others: Vec<&str> =
        found.iter().map(|(proof, _)| &*proof.label).filter(|label| *label != worst.label).collect();
    // A card's front and back follow each other.
    others.dedup();
    Some(problem.also_of(&others, if worst.span.is_some() { "other card" } else { "other page" }))
}

fn note(worst: &mut Option<Fault>, size: f32, message: impl FnOnce() -> String) {
    if worst.as_ref().is_none_or(|fault| size < fault.size - ROUNDING) {
        *worst = Some(Fault { size, message: message() });
    }
}

fn first_words(item: &Item) -> Option<&GlyphRun> {
    match item {
        Item::Text(run) if !run.text.trim().is_empty() => Some(run),
        Item::Group(_, inner) => inner.items.iter().find_map(first_words),
        Item::Art(art) => art.frame.items.iter().find_map(first_words),
        _ => None,
    }
}

struct Search<'a> {
    press: &'a Press,
    trim: Bounds,
    faults: Faults,
}

impl<'a> Search<'a> {
    fn through(prepress: &Prepress<'a>, proof: &Proof<'_>) -> Faults {
        let mut search = Self { press: prepress.press, trim: proof.trim, faults: Faults::default() };
        let frame = prepress.blacken(proof.frame, 1.0);
        search.frame(&frame, Transform::identity());
        if frame.has_text()
            && frame.items.iter().any(|item| needs_flattening(item, search.press.standard))
            && let Some(layers) = Layers::of(prepress, &frame, proof.trim, 1.0)
        {
            search.layers(&layers);
        }
        search.faults
    }

    fn frame(&mut self, frame: &Frame, to_points: Transform) {
        for item in &frame.items {
            match item {
                _ if item.bounds().transformed(to_points).intersection(self.trim).is_empty() => {}
                Item::Text(run) => self.text(run, magnification(to_points)),
                Item::Shape(shape) => self.shape(shape, to_points),
                Item::Group(Effect::Transform(own), inner) => self.frame(inner, to_points.pre_concat(*own)),
                Item::Group(_, inner) => self.frame(inner, to_points),
                Item::Art(art) if art.role == Role::Miniature => {}
                Item::Art(art) => self.frame(&art.frame, to_points),
                Item::Image(_) => {}
            }
        }
    }

    fn text(&mut self, run: &GlyphRun, scale: f32) {
        let size = run.size * scale;
        if size >= SMALL_TEXT - ROUNDING || run.text.trim().is_empty() {
            return;
        }
        let inks: Inks = match run.style.inks().next().map(|ink| &ink.paint) {
            Some(Paint::Solid(_) | Paint::Gradient(_)) => self.press.separation.inks(run.style.colour()),
            _ => return,
        };
        if inks.0.iter().filter(|level| **level > TRACE).count() > 1 {
            note(&mut self.faults.small_text, size, || {
                format!("`{}` is {size:.1} pt and needs several inks ({inks}), so it may print blurred", run.quoted())
            });
        }
    }

    fn shape(&mut self, shape: &Shape, to_points: Transform) {
        if shape.style.inks().all(|ink| ink.opacity == 0.0) {
            return;
        }
        let width = match (&shape.style.fill, &shape.style.stroke) {
            (_, Some(stroke)) => stroke.width * magnification(to_points),
            // Some editors draw a rule as a thin rectangle.
            (Some(_), None) => {
                let Some(bounds) = Bounds::of_rectangle(&shape.path) else { return };
                let bounds = bounds.transformed(to_points);
                let width = bounds.width().min(bounds.height());
                if width < SPACER {
                    return;
                }
                width
            }
            (None, None) => return,
        };
        // An outline in the colour of its fill only makes the shape a little larger.
        let is_one_colour = matches!(
            (&shape.style.fill, &shape.style.stroke),
            (Some(fill), Some(stroke)) if fill.paint.solid().is_some() && fill.paint.solid() == stroke.ink.paint.solid()
        );
        if width > 0.0 && width < HAIRLINE - ROUNDING && !is_one_colour {
            let place = Bounds::from(shape.path.bounds()).transformed(to_points);
            note(&mut self.faults.hairline, width, || {
                let [x, y] = [place.left, place.top].map(|points| points.max(0.0) * 25.4 / 72.0);
                format!(
                    "a line of {width:.2} pt, {x:.0} mm from the left and {y:.0} mm from the top, may break up or vanish"
                )
            });
        }
    }

    fn layers(&mut self, layers: &Layers) {
        let is_buried = |leaf: &&Leaf| match leaf.layer {
            Layer::Flattened => !leaf.bounds.is_empty(),
            Layer::Below => layers.hidden_share(leaf) > BURIED,
            Layer::Top => false,
        };
        if let Some(run) = layers.leaves.iter().filter(is_buried).find_map(|leaf| first_words(&leaf.item)) {
            note(&mut self.faults.buried_text, 0.0, || {
                format!("`{}` is transparent or under something that is, so it becomes pixels", run.quoted())
            });
        }
    }
}
