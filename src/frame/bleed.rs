//! Bleed for art that has none.

use super::{Art, Bounds, Effect, Frame, Item, Paint, Shape, Transform};

/// How near the trim, in points, art has to come to count as reaching it. The mirrors stand this far inside too,
/// so that no seam shows.
const TOUCH: f32 = 0.3;

/// What to draw under `frame` so that whatever reaches the edge of `trim` carries on for `bleed` past it.
/// A plain background is enlarged; anything else is mirrored. Text is left out.
pub fn made_bleed(frame: &Frame, trim: Bounds, bleed: f32) -> Frame {
    let (inner, outer) = (trim.grown(-TOUCH), trim.grown(bleed));
    let mut first = None;
    let edge = at_edge(frame, Transform::identity(), inner, &mut first);
    match first {
        None => Frame::default(),
        Some((_, bounds)) if bounds.grown(TOUCH).contains(outer) => Frame::default(),
        Some((Item::Shape(shape), bounds)) if edge.weight() == 1 && bounds.contains(inner) && is_plain(&shape) => {
            outer.path().map_or_else(Frame::default, |path| Shape::new(path, shape.style.clone()).into())
        }
        Some(_) => Art::new(mirrored(edge, inner, outer)).into(),
    }
}

fn is_plain(shape: &Shape) -> bool {
    let solid =
        shape.style.fill.as_ref().is_some_and(|fill| matches!(fill.paint, Paint::Solid(_)) && fill.opacity == 1.0);
    solid && shape.style.stroke.is_none() && Bounds::of_rectangle(&shape.path).is_some()
}

/// The items that reach outside `inner`. `first` gets the lowest of them, and its bounds.
fn at_edge(frame: &Frame, to_card: Transform, inner: Bounds, first: &mut Option<(Item, Bounds)>) -> Frame {
    let mut kept = Frame::default();
    for item in frame.items.iter().filter(|item| !matches!(item, Item::Text(_))) {
        match item {
            Item::Group(effect @ Effect::Transform(transform), contents) => {
                kept.append(at_edge(contents, to_card.pre_concat(*transform), inner, first).under(effect.clone()));
            }
            _ if inner.contains(item.bounds().transformed(to_card)) => {}
            Item::Art(art) => kept.append(at_edge(&art.frame, to_card, inner, first)),
            Item::Group(effect, contents) => {
                let contents = at_edge(contents, to_card, inner, &mut None).under(effect.clone());
                *first =
                    first.take().or((!contents.is_empty()).then(|| (item.clone(), item.bounds().transformed(to_card))));
                kept.append(contents);
            }
            _ => {
                first.get_or_insert_with(|| (item.clone(), item.bounds().transformed(to_card)));
                kept.push(item.clone());
            }
        }
    }
    kept
}

fn mirrored(edge: Frame, inner: Bounds, outer: Bounds) -> Frame {
    let edge = Art::new(edge);
    // For each axis: the stretch that a copy fills, and the scale and shift that put it there.
    let bands = |outer: (f32, f32), inner: (f32, f32)| {
        [
            ((inner.0 - TOUCH, inner.1 + TOUCH), 1.0, 0.0),
            ((outer.0, inner.0), -1.0, 2.0 * inner.0),
            ((inner.1, outer.1), -1.0, 2.0 * inner.1),
        ]
    };
    let mut copies = Frame::default();
    for ((top, bottom), scale_y, shift_y) in bands((outer.top, outer.bottom), (inner.top, inner.bottom)) {
        for ((left, right), scale_x, shift_x) in bands((outer.left, outer.right), (inner.left, inner.right)) {
            if scale_x < 0.0 || scale_y < 0.0 {
                let copy = Frame::from(edge.clone())
                    .transformed(Transform::from_row(scale_x, 0.0, 0.0, scale_y, shift_x, shift_y));
                copies.append(copy.clipped(Bounds { left, top, right, bottom }));
            }
        }
    }
    copies
}
