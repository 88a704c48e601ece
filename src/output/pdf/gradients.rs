//! Gradients as PDF shadings.

use std::sync::Arc;

use pdf_writer::{Dict, Name};

use super::images::device_space;
use super::space::{LevelStop, Space, shares};
use crate::colour::Model;
use crate::frame::{Art, Bounds, Colour, Gradient, GradientShape, Ink, Paint, Shape, Stop, Style};

// PDF's numbers for the kinds of shading and of function.
const AXIAL_SHADING: i32 = 2;
const RADIAL_SHADING: i32 = 3;
const EXPONENTIAL_FUNCTION: i32 = 2;
const STITCHING_FUNCTION: i32 = 3;
/// A mask is larger than what it covers by this share, so that its own edge never shows.
const MASK_MARGIN: f32 = 0.05;

/// PDF gradients have no opacity, so one that fades needs a grey twin as a mask.
pub fn opacity_mask(paint: &Paint, over: Bounds) -> Option<Arc<Art>> {
    let Paint::Gradient(gradient) = paint else { return None };
    let fades = gradient.stops.iter().any(|stop| stop.opacity < 1.0);
    if !fades {
        return None;
    }
    let grey = |stop: &Stop| Stop { colour: Colour([(stop.opacity * 255.0).round() as u8; 3]), opacity: 1.0, ..*stop };
    let paint = Paint::Gradient(Arc::new(Gradient { stops: gradient.stops.iter().map(grey).collect(), ..**gradient }));
    let path = over.grown(over.width().max(over.height()) * MASK_MARGIN).path()?;
    let style = Style { fill: Some(Ink { paint, opacity: 1.0 }), ..Style::default() };
    Some(Art::new(Shape::new(path, style).into()))
}

pub fn write_shading(mut dict: Dict<'_>, gradient: &Gradient, space: Space<'_>) {
    let kind = match gradient.shape {
        GradientShape::Linear(_) => AXIAL_SHADING,
        GradientShape::Radial(_) => RADIAL_SHADING,
    };
    let coordinates: &[f32] = match &gradient.shape {
        GradientShape::Linear(ends) => ends,
        GradientShape::Radial(circles) => circles,
    };
    dict.pair(Name(b"ShadingType"), kind).pair(Name(b"ColorSpace"), device_space(space.model()));
    dict.insert(Name(b"Coords")).array().items(coordinates.iter().copied());
    dict.insert(Name(b"Extend")).array().items([true, true]);
    write_function(dict.insert(Name(b"Function")).dict(), &space.stops(&gradient.stops), space.model());
}

/// A straight blend between each two stops, stitched together.
fn write_function(mut joined: Dict<'_>, own_stops: &[LevelStop], model: Model) {
    // The function has to run from 0 to 1, so the end colours are carried out to there.
    let mut stops = Vec::with_capacity(own_stops.len() + 2);
    if let Some(first) = own_stops.first() {
        stops.push(LevelStop { offset: 0.0, ..*first });
    }
    stops.extend_from_slice(own_stops);
    if let Some(last) = own_stops.last() {
        stops.push(LevelStop { offset: 1.0, ..*last });
    }
    let stretches: Vec<&[LevelStop]> = stops.windows(2).filter(|pair| pair[1].offset > pair[0].offset).collect();
    joined.pair(Name(b"FunctionType"), STITCHING_FUNCTION).insert(Name(b"Domain")).array().items([0, 1]);
    joined.insert(Name(b"Bounds")).array().items(stretches.iter().skip(1).map(|pair| pair[0].offset));
    joined.insert(Name(b"Encode")).array().items(stretches.iter().flat_map(|_| [0, 1]));
    let mut functions = joined.insert(Name(b"Functions")).array();
    for pair in stretches {
        let mut blend = functions.push().dict();
        blend
            .pair(Name(b"FunctionType"), EXPONENTIAL_FUNCTION)
            .pair(Name(b"N"), 1)
            .insert(Name(b"Domain"))
            .array()
            .items([0, 1]);
        for (key, stop) in [b"C0", b"C1"].into_iter().zip(pair) {
            blend.insert(Name(key)).array().items(shares(stop.levels).into_iter().take(model.channels()));
        }
    }
}
