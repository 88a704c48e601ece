//! Drawing on a card: where its picture goes, and the strokes of a drawing that is there already.

use std::sync::Arc;

use base64::Engine;
use serde::Serialize;

use super::form::{self, Draft};
use super::pictures;
use super::state::Studio;
use super::view::{self, Size};
use crate::deck::Card;
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::expr::Value;
use crate::face::Face;
use crate::frame::{Bounds, Effect, Frame, Item, Transform};
use crate::geom::Length;
use crate::workbench::Painted;

/// The size of a picture that stands in for the card's own, in points.
#[derive(Clone, Copy)]
struct Probe {
    width: f32,
    height: f32,
}

/// No real picture has these shapes.
const WIDE: Probe = Probe { width: 997.0, height: 13.0 };
const TALL: Probe = Probe { width: 13.0, height: 997.0 };
const DOT: Probe = Probe { width: 1.0, height: 1.0 };

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PictureWindow {
    /// The card with an empty picture.
    svg: String,
    size: Size,
    outline: &'static str,
    /// The picture's left, top, width and height.
    place: [f64; 4],
    /// Strokes to go on with.
    drawing: Option<Drawing>,
    /// Whether the card has a picture that a drawing would take the place of.
    has_other_picture: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    size: Size,
    strokes: Vec<Stroke>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stroke {
    d: String,
    colour: String,
    width: f64,
}

/// The box is found by drawing the card with a very wide picture and with a very tall one. Between them they reach
/// each of its edges, whether the template fits a picture inside or covers the box with it.
pub fn open(studio: &Studio, draft: Draft, report: &mut Report) -> Outcome<PictureWindow> {
    let painted = studio.shown(report)?;
    let card = draft.made(studio, &painted, report)?.card;
    let field = form::picture_field(&painted).unwrap_or_default();
    let reach = |probe: Probe| {
        let face = drawn_with(&painted, &card, &field, probe, r#"<rect width="100%" height="100%"/>"#);
        find(&face.art.frame, probe, Transform::identity(), face.size.into())
    };
    let Some((wide, tall)) = reach(WIDE).zip(reach(TALL)) else {
        let problem = Diagnostic::error(Code::NoPicture, "this card's template has no place for a picture");
        return Err(report.fail(problem.hint("give it an <image> with data-set-href=\"art\"")));
    };
    let place = wide.union(tall);
    let empty = drawn_with(&painted, &card, &field, DOT, "");
    let picture = picture_of(studio, &painted, &card, &field);
    let drawing = picture.and_then(|bytes| drawing(std::str::from_utf8(&bytes).ok()?));
    Ok(PictureWindow {
        svg: view::svg(&empty, false),
        size: Size::of(&empty),
        outline: empty.outline.name(),
        place: [place.left, place.top, place.width(), place.height()].map(|side| Length::pt(side.into()).to_mm()),
        has_other_picture: drawing.is_none() && !card.get(&field).is_none(),
        drawing,
    })
}

/// The card's front, with an SVG of `shapes` in `field`.
fn drawn_with(painted: &Painted, card: &Card, field: &str, Probe { width, height }: Probe, shapes: &str) -> Face {
    let picture = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}">{shapes}</svg>"#
    );
    let address = format!("data:image/svg+xml;base64,{}", base64::prelude::BASE64_STANDARD.encode(picture));
    let mut card = card.clone();
    Arc::make_mut(&mut card.values).insert(field, Value::Text(address.into()));
    painted.painter.painter.paint(&card).0.front
}

/// The picture that the card has now, whether it is saved or waiting.
fn picture_of(studio: &Studio, painted: &Painted, card: &Card, field: &str) -> Option<Vec<u8>> {
    let project = painted.project();
    let path = card.get(field).to_string();
    if let Some(waiting) = pictures::named(studio, project, std::iter::once(&path)) {
        return Some(waiting.bytes.clone());
    }
    project.deck.folders_of(card).find_map(|folder| project.files.bytes(&folder.join(&path)).ok()).map(Vec::from)
}

/// What can be seen, within `visible`, of the first picture in `frame` that is `size` large.
fn find(frame: &Frame, size: Probe, transform: Transform, visible: Bounds) -> Option<Bounds> {
    frame.items.iter().find_map(|item| match item {
        Item::Art(art) if (art.bounds.width() - size.width).abs() + (art.bounds.height() - size.height).abs() < 0.5 => {
            let seen = art.bounds.transformed(transform).intersection(visible);
            if seen.is_empty() { None } else { Some(seen) }
        }
        Item::Art(art) => find(&art.frame, size, transform, visible),
        Item::Group(Effect::Transform(inner), frame) => find(frame, size, transform.pre_concat(*inner), visible),
        Item::Group(Effect::Clip(clip), frame) => {
            let clip = Bounds::from(clip.path.bounds());
            find(frame, size, transform, visible.intersection(clip.transformed(transform)))
        }
        Item::Group(_, frame) => find(frame, size, transform, visible),
        _ => None,
    })
}

/// The size and strokes of an SVG that is still as the page's pen wrote it.
fn drawing(text: &str) -> Option<Drawing> {
    let document = roxmltree::Document::parse(text).ok()?;
    let root = document.root_element();
    if root.attribute("class") != Some("pen-drawing") {
        return None;
    }
    let (width, height) = root.attribute("viewBox")?.strip_prefix("0 0 ")?.split_once(' ')?;
    let strokes = root.children().filter(roxmltree::Node::is_element).map(stroke).collect::<Option<_>>()?;
    Some(Drawing { size: Size(width.parse().ok()?, height.parse().ok()?), strokes })
}

fn stroke(path: roxmltree::Node<'_, '_>) -> Option<Stroke> {
    if !path.has_tag_name("path") || path.attributes().len() != 3 {
        return None;
    }
    Some(Stroke {
        d: path.attribute("d")?.to_owned(),
        colour: path.attribute("stroke")?.to_owned(),
        width: path.attribute("stroke-width")?.parse().ok()?,
    })
}
