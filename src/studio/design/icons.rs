//! The icons that can be put on a design, drawn for choosing.

use serde::Serialize;

use crate::diag::{Outcome, Report};
use crate::frame::Colour;
use crate::studio::form;
use crate::studio::state::{Nothing, Studio};
use crate::svg;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignIcons {
    icons: Vec<DesignIcon>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignIcon {
    name: String,
    /// What an `<image>` names it by.
    path: String,
    svg: String,
}

pub fn all(studio: &Studio, _: Nothing, report: &mut Report) -> Outcome<DesignIcons> {
    let painted = studio.shown(report)?;
    let deck = &painted.project().deck;
    let drawn = |name: String| {
        // One that cannot be drawn is reported on the cards that use it.
        let icon = painted.painter.painter.icon(&name, Colour::BLACK, &mut Report::default())?;
        let path = deck.icons.get(&name).map_or(&name, |own| &own.text).clone();
        Some(DesignIcon { name, path, svg: svg::document(&icon.art.frame, icon.view) })
    };
    Ok(DesignIcons { icons: form::icons(deck).into_iter().filter_map(drawn).collect() })
}
