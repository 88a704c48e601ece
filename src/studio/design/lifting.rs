//! The card in bands, for a drag that only moves layers.

use serde::{Deserialize, Serialize};

use super::{Easel, Shown};
use crate::design::{self, Address};
use crate::diag::{Outcome, Report};
use crate::studio::state::Studio;
use crate::studio::view;

/// Past this many pictures, drawing the card again is quicker.
const MOST_BANDS: usize = 9;

#[derive(Deserialize)]
pub struct Moving {
    #[serde(flatten)]
    shown: Shown,
    version: String,
    layers: Vec<Address>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lifted {
    /// From the lowest up. There are none if there would be too many.
    bands: Vec<LiftedBand>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LiftedBand {
    svg: String,
    moves: bool,
}

pub fn lift(studio: &Studio, moving: Moving, report: &mut Report) -> Outcome<Lifted> {
    let easel = Easel::of(studio, &moving.shown, report)?;
    let subject = easel.subject_as_seen(&moving.version, report)?;
    let sketch = easel.painter().sketch(&easel.surface, &subject.source, subject.folder);
    let mut bands = report.require(design::bands(&subject.source, &sketch.trace.drawn, &moving.layers))?;
    if bands.len() > MOST_BANDS {
        bands.clear();
    }
    let shown =
        |band: design::Band| LiftedBand { svg: view::over_bleed(&band.frame, sketch.face.size), moves: band.moves };
    Ok(Lifted { bands: bands.into_iter().map(shown).collect() })
}
