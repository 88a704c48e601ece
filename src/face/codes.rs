//! QR codes that the cut goes through, which then cannot be scanned.

use crate::diag::{Code, Diagnostic};
use crate::frame::{Effect, Frame, Item, Role, Transform};
use crate::geom::{Length, Outline, Point, Size};

/// A warning if a code on the face is not wholly within its cut. Its white margin may go.
pub fn cut_off(frame: &Frame, size: Size, outline: Outline) -> Option<Diagnostic> {
    let is_outside =
        |x: f32, y: f32| outline.depth(size, Point { x: Length::pt(x.into()), y: Length::pt(y.into()) }) < Length::ZERO;
    has_code_at(frame, Transform::identity(), &is_outside).then(|| {
        Diagnostic::warning(Code::UnseenText, "a QR code runs off the card, so it will not scan")
            .hint("move it further in")
    })
}

/// Whether a corner of a code's dark part is at a point that `is_wanted`.
fn has_code_at(frame: &Frame, to_card: Transform, is_wanted: &dyn Fn(f32, f32) -> bool) -> bool {
    frame.items.iter().any(|item| match item {
        Item::Art(art) if art.role == Role::Barcode => art.frame.items.last().is_some_and(|dark| {
            let mut corners = dark.bounds().corners();
            to_card.map_points(&mut corners);
            corners.iter().any(|corner| is_wanted(corner.x, corner.y))
        }),
        Item::Group(Effect::Transform(own), inner) => has_code_at(inner, to_card.pre_concat(*own), is_wanted),
        Item::Group(_, inner) => has_code_at(inner, to_card, is_wanted),
        // Other art is what cards share, and a code is drawn for each card.
        Item::Art(_) | Item::Shape(_) | Item::Text(_) | Item::Image(_) => false,
    })
}
