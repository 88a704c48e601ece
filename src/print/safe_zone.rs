//! Text so near the cut that a drifting blade may take it off.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::diag::{Code, Diagnostic, Span};
use crate::face::Face;
use crate::frame::{Bounds, Effect, Frame, Item, Transform};
use crate::geom::{Length, Outline, Point, Size};

/// How far print shops want text from the cut: an eighth of an inch.
pub const USUAL_MARGIN: Length = Length::pt(9.0);
/// Less than this, in points, is lost in rounding to pixels.
const TOLERANCE: f32 = 0.25;

/// A face, and the first card that has it.
pub struct Inspected<'a> {
    pub face: &'a Face,
    pub is_back: bool,
    pub label: String,
    pub span: &'a Span,
}

/// Where a point is from the nearest part of the cut.
#[derive(Clone, Copy)]
struct Gap {
    /// In points; negative outside the cut.
    distance: f32,
    edge: &'static str,
}

/// The text of a face that comes nearest to the cut.
struct Nearest {
    gap: Gap,
    text: String,
}

struct Offender<'a> {
    nearest: Nearest,
    named: &'a Inspected<'a>,
}

/// A warning for each edge that text comes within `margin` of. Cards share a template, so each covers many.
pub fn warnings(faces: &[Inspected<'_>], margin: impl Fn(Size) -> Length + Sync) -> Vec<Diagnostic> {
    let measure = |named| offence(named, &margin);
    let offenders: Vec<Offender<'_>> = faces.par_iter().filter_map(measure).collect();
    let mut by_edge: BTreeMap<_, Vec<Offender<'_>>> = BTreeMap::new();
    for offender in offenders {
        let is_back = offender.named.is_back;
        by_edge.entry((is_back, offender.nearest.gap.edge)).or_default().push(offender);
    }
    let mut warnings = Vec::new();
    for mut offenders in by_edge.into_values() {
        // Rounded, so that cards which differ by less than can be seen stay in the deck's order.
        let tenths = |offender: &Offender<'_>| (offender.nearest.gap.distance * 10.0).round();
        offenders.sort_by(|a, b| tenths(a).total_cmp(&tenths(b)));
        if let Some((worst, others)) = offenders.split_first() {
            warnings.push(warning(worst, others, margin(worst.named.face.size)));
        }
    }
    warnings
}

fn offence<'a>(named: &'a Inspected<'a>, margin: impl Fn(Size) -> Length) -> Option<Offender<'a>> {
    let trim = Bounds::from(named.face.size);
    let Face { size, outline, .. } = *named.face;
    let mut search = Search { size, outline, within: margin(size).to_f32() - TOLERANCE, nearest: None };
    search.frame(&named.face.art.frame, Transform::identity(), trim);
    Some(Offender { nearest: search.nearest?, named })
}

fn warning(worst: &Offender<'_>, others: &[Offender<'_>], margin: Length) -> Diagnostic {
    let Nearest { gap, text } = &worst.nearest;
    let place = match Length::pt(gap.distance.into()).to_mm() {
        ..0.0 => "crosses".to_owned(),
        distance => format!("is {distance:.1} mm from"),
    };
    let side = if worst.named.is_back { " of the back" } else { "" };
    let message = format!("text outside the safe zone: `{text}` {place} the {}{side}", gap.edge);
    let way_out = format!("cuts drift, so in the template keep text {:.1} mm inside", margin.to_mm());
    let problem =
        Diagnostic::warning(Code::SafeZone, message).at(worst.named.span).card(&worst.named.label).hint(way_out);
    let names: Vec<&str> = others.iter().map(|other| other.named.label.as_str()).collect();
    problem.also_of(&names, "other card")
}

/// Looks through one face for the text that is nearest to the cut.
struct Search {
    size: Size,
    outline: Outline,
    /// Only text nearer than this is of interest: the margin at first, and then the nearest so far.
    within: f32,
    nearest: Option<Nearest>,
}

impl Search {
    /// `shown` is the part of the card that clips leave.
    fn frame(&mut self, frame: &Frame, to_card: Transform, shown: Bounds) {
        for item in &frame.items {
            match item {
                Item::Text(run) => {
                    let Some(path) = run.outline().and_then(|path| path.transform(to_card)) else { continue };
                    let is_shown = |x: f32, y: f32| shown.grown(1.0).contains(Bounds::new(x, y, 0.0, 0.0));
                    for point in path.points().iter().filter(|point| is_shown(point.x, point.y)) {
                        let gap = self.gap(point.x, point.y);
                        if gap.distance < self.within {
                            self.within = gap.distance;
                            self.nearest = Some(Nearest { gap, text: run.quoted() });
                        }
                    }
                }
                Item::Group(Effect::Transform(transform), inner) => {
                    self.frame(inner, to_card.pre_concat(*transform), shown);
                }
                Item::Group(Effect::Clip(clip), inner) => {
                    let clip = Bounds::from(clip.path.bounds()).transformed(to_card);
                    self.frame(inner, to_card, shown.intersection(clip));
                }
                Item::Group(_, inner) => self.frame(inner, to_card, shown),
                Item::Art(art) => self.frame(&art.frame, to_card, shown),
                Item::Shape(_) | Item::Image(_) => {}
            }
        }
    }

    fn gap(&self, x: f32, y: f32) -> Gap {
        if !self.outline.is_rectangle() {
            let point = Point { x: Length::pt(x.into()), y: Length::pt(y.into()) };
            return Gap { distance: self.outline.depth(self.size, point).to_f32(), edge: "edge" };
        }
        let mut nearest = Gap { distance: x, edge: "left edge" };
        for gap in [
            Gap { distance: self.size.width.to_f32() - x, edge: "right edge" },
            Gap { distance: y, edge: "top edge" },
            Gap { distance: self.size.height.to_f32() - y, edge: "bottom edge" },
        ] {
            if gap.distance < nearest.distance {
                nearest = gap;
            }
        }
        nearest
    }
}
