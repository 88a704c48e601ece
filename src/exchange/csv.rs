//! CSV for a spreadsheet program, in which no cell is a formula.

use super::{Export, List, Written};
use crate::deck::table::delimited::Dialect;

/// A table for each list, with a row for each card and its copies in `count`. Several zones add a `zone` column.
/// Keywords and `{name}` are written out and the markup stays, so the table prints as the deck does.
pub fn write(export: &Export<'_>) -> Written {
    let deck = export.deck;
    let row = |cells: Vec<String>| {
        cells.iter().map(|text| Dialect::COMMAS.cell(text, false)).collect::<Vec<_>>().join(",") + "\r\n"
    };
    let file = |(stem, list): (String, &List)| {
        let has_zones = list.zones.iter().any(|(zone, _)| zone != "main");
        let zone_heading = if deck.keys.contains("zone") { "decklist_zone" } else { "zone" };
        // The mark tells Excel that this is UTF-8.
        let mut text = String::from("\u{feff}");
        text += &row(deck
            .keys
            .iter()
            .map(|key| &**key)
            .chain(has_zones.then_some(zone_heading))
            .map(String::from)
            .collect());
        for (zone, &(card, copies)) in
            list.zones.iter().flat_map(|(zone, cards)| cards.iter().map(move |card| (zone, card)))
        {
            let card = &deck.cards[card];
            let mut cells: Vec<String> =
                card.values.values.iter().map(|value| deck.wording(&value.to_text(), card).into_owned()).collect();
            cells[1] = copies.to_string();
            cells.extend(has_zones.then(|| zone.clone()));
            text += &row(cells);
        }
        (format!("{stem}.csv"), text.into_bytes())
    };
    export.named_lists().map(file).collect()
}
