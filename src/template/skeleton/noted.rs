//! Writes the marked groups round an element that is nudged, or whose drawing is noted.

use std::sync::Arc;

use super::plain_svg::{Mode, Writer};
use super::{Slot, layout};
use crate::frame::Transform;
use crate::template::dom::Element;
use crate::template::fill::Origin;
use crate::template::nudge::Nudge;
use crate::template::text_slot::Seat;
use crate::template::text_style::Inherited;

/// An element's transform, unless it has none or only the converter knows what it comes to.
fn own_transform(element: &Element) -> Option<Transform> {
    if element.get("transform-origin").is_some() {
        return None;
    }
    let svgtypes::Transform { a, b, c, d, e, f } = element.get("transform")?.parse().ok()?;
    Some(Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32))
}

impl Writer<'_> {
    pub fn element(&mut self, element: &Element, inherited: &Inherited, mode: Mode) {
        if self.stacking.seat != Seat::Loose && !layout::is_upright(element) {
            self.stacking.seat = Seat::Loose;
        }
        if mode != Mode::Marked {
            return self.unnoted(element, inherited, mode);
        }
        match element.attribute("data-nudge").map(Nudge::read) {
            None => self.noted(element, inherited),
            Some(Ok(nudge)) => {
                self.open_marked(Slot::Nudge(nudge));
                self.noted(element, inherited);
                self.out.text.push_str("</g>");
            }
            Some(Err(problem)) => {
                self.out.problems.push(problem.into());
                self.noted(element, inherited);
            }
        }
    }

    fn noted(&mut self, element: &Element, inherited: &Inherited) {
        let obstacle = element.get("id").filter(|id| self.obstacles.contains(id));
        let is_traced = self.traced && (layout::draws(element) || matches!(&*element.name, "g" | "a"));
        if obstacle.is_none() && !is_traced {
            return self.unnoted(element, inherited, Mode::Marked);
        }
        let origin =
            Origin { span: element.span.clone(), obstacle: obstacle.map(Arc::from), transform: Transform::identity() };
        let Some(transform) = own_transform(element).filter(|_| is_traced) else {
            return self.marked_as(origin, element, inherited);
        };
        let mut upright = element.clone();
        upright.attributes.retain(|attribute| &*attribute.name != "transform");
        self.open("g", element, |name| name == "transform");
        self.marked_as(Origin { transform, ..origin }, &upright, inherited);
        self.out.text.push_str("</g>");
    }

    fn marked_as(&mut self, origin: Origin, element: &Element, inherited: &Inherited) {
        self.open_marked(Slot::Origin(origin));
        self.unnoted(element, inherited, Mode::Marked);
        self.out.text.push_str("</g>");
    }
}
