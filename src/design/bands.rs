//! A face cut into bands, so that a page can slide some layers between the others without drawing it again.

use std::sync::Arc;

use super::tree::{Address, Tree};
use crate::diag::{Result, Source};
use crate::frame::Frame;
use crate::template::Drawn;

/// Layers that lie next to each other in depth, and all move or all stay.
pub struct Band {
    /// In points from the trim's top left corner.
    pub frame: Frame,
    pub moves: bool,
}

/// From the lowest up. They lack the clips and filters of the groups that hold the `moving` layers.
pub fn bands(source: &Arc<Source>, trace: &[Drawn], moving: &[Address]) -> Result<Vec<Band>> {
    let tree = Tree::read(source)?;
    let starts: Vec<usize> = tree.layers(moving)?.iter().map(|layer| layer.range().start).collect();
    let is_moving = |drawn: &Drawn| {
        let span = &drawn.origin.span;
        Arc::ptr_eq(&span.source, source) && starts.contains(&span.range().start)
    };
    let mut bands: Vec<Band> = Vec::new();
    let mut next = 0;
    while let Some(drawn) = trace.get(next) {
        next += 1;
        let moves = is_moving(drawn);
        if !moves && trace[next..next + drawn.inner].iter().any(is_moving) {
            continue;
        }
        next += drawn.inner;
        let frame = drawn.frame.clone().transformed(drawn.to_points);
        match bands.last_mut() {
            Some(band) if band.moves == moves => band.frame.append(frame),
            _ => bands.push(Band { frame, moves }),
        }
    }
    Ok(bands)
}
