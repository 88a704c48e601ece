//! Writes a custom set and its decklists.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{RELATED, REVERSE_RELATED, corrected_name};
use crate::deck::{Card, Copies, Role};
use crate::exchange::{Export, List, Written, columns, distinct, file_stem, xml};
use crate::files::is_device_name;

/// The most bytes in a picture's name, which leaves room for its ending on every file system.
const STEM_BYTES: usize = 199;
/// Fields that have a place of their own in a card, and so are not among its properties.
const NOT_PROPERTIES: [&str; 4] = ["text", "token", RELATED, REVERSE_RELATED];

/// The name, without an ending, that Cockatrice looks for in `pics/CUSTOM` for each card of the deck.
/// `None` where that name is another card's too, or is one that Windows refuses.
pub fn picture_stems(export: &Export<'_>) -> Vec<Option<String>> {
    let mut taken = FxHashSet::default();
    let stem = |name: String| {
        let stem = corrected_name(&name);
        let is_usable =
            !stem.trim().is_empty() && !stem.contains('|') && stem.len() <= STEM_BYTES && !is_device_name(&stem);
        (is_usable && taken.insert(stem.to_lowercase())).then_some(stem)
    };
    export.names().into_iter().map(stem).collect()
}

/// A set with the cards of the pool, and a `.cod` for each list. `wide` has the indexes of the cards on their sides.
pub fn write(export: &Export<'_>, wide: &FxHashSet<usize>) -> Written {
    let set = file_stem(&export.deck.id);
    let names = export.names();
    let mut files = Written::from([(format!("{set}.xml"), database(export, &set, &names, wide))]);
    for (stem, list) in export.named_lists() {
        files.insert(format!("{stem}.cod"), decklist(list, &names));
    }
    files
}

/// Cockatrice's schema fixes the order of a card's elements.
fn database(export: &Export<'_>, set: &str, names: &[String], wide: &FxHashSet<usize>) -> String {
    let deck = export.deck;
    let is_property =
        |field: &&str| !NOT_PROPERTIES.contains(field) && deck.roles().named(Role::Text).all(|text| text != *field);
    let fields: Vec<&str> = export.fields().filter(is_property).collect();
    let tags = distinct(fields.iter().map(|field| tag(field)).collect(), str::to_owned, |tag, n| format!("{tag}_{n}"));
    let mut out = format!("{}<cockatrice_carddatabase version=\"4\">\n  <sets>\n", xml::DECLARATION);
    let set_names = xml::element("name", set) + &xml::element("longname", &deck.name);
    out += &format!("    <set>{set_names}<settype>Custom</settype></set>\n  </sets>\n  <cards>\n");
    for &index in export.pool {
        let card = &deck.cards[index];
        let mut lines =
            vec![xml::element("name", &names[index]), xml::element("text", &deck.plain_in_role(card, Role::Text))];
        let own = tags.iter().zip(&fields).map(|(tag, field)| (tag.as_str(), deck.plain(card, field)));
        let mut properties: IndexMap<&str, String> = own.filter(|(_, text)| !text.is_empty()).collect();
        add_known_properties(export, card, &mut properties);
        lines.push("<prop>".into());
        lines.extend(properties.iter().map(|(tag, text)| format!("  {}", xml::element(tag, text))));
        lines.push("</prop>".into());

        let rarity = properties.get("rarity").map(|rarity| format!(" rarity=\"{}\"", xml::escaped(rarity)));
        lines.push(format!("<set num=\"{}\"{}>{set}</set>", card.number, rarity.unwrap_or_default()));
        for (field, tag) in [(RELATED, "related"), (REVERSE_RELATED, "reverse-related")] {
            lines.extend(deck.plain(card, field).lines().map(|name| xml::element(tag, name)));
        }
        if matches!(deck.plain(card, "token").to_lowercase().as_str(), "1" | "true" | "yes") {
            lines.push("<token>1</token>".into());
        }
        lines.push("<tablerow>1</tablerow>".into());
        if wide.contains(&index) {
            lines.push("<landscapeOrientation>1</landscapeOrientation>".into());
        }
        out += &format!("    <card>\n      {}\n    </card>\n", lines.join("\n      "));
    }
    out + "  </cards>\n</cockatrice_carddatabase>\n"
}

/// A field's name as an element's.
fn tag(field: &str) -> String {
    let tag = columns::original(field).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if let Some(format) = tag.strip_prefix("format_") {
        return format!("format-{format}");
    }
    if tag.starts_with(|c: char| c.is_ascii_alphabetic()) { tag } else { format!("_{tag}") }
}

/// Fills in the properties that Cockatrice's deck editor and table show, sort and group by.
fn add_known_properties(export: &Export<'_>, card: &Card, properties: &mut IndexMap<&str, String>) {
    let cost = export.in_role(card, Role::Cost, &["manacost", "mana_cost", "cost", "corner"]);
    let kind = export.in_role(card, Role::Type, &["type"]);
    let main_type = kind.split(['—', '–']).flat_map(|part| part.split(" - ")).next().unwrap_or_default();
    let power = export.first_of(card, &["power", "attack"]);
    let toughness = export.first_of(card, &["toughness", "health", "defence", "defense"]);
    let strength =
        if power.is_empty() || toughness.is_empty() { String::new() } else { format!("{power}/{toughness}") };
    let total = if cost.is_empty() { String::new() } else { total_cost(&cost).to_string() };
    for (tag, text) in [("maintype", main_type.trim().to_owned()), ("manacost", cost), ("cmc", total), ("pt", strength)]
    {
        if !text.is_empty() {
            properties.entry(tag).or_insert(text);
        }
    }
}

/// A cost as one number. `2GG` and `{2}{G}{G/W}` are both 4, an `X` is 0, and words beside a number only name its unit.
fn total_cost(cost: &str) -> f64 {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let symbol = |text: &str| if text.eq_ignore_ascii_case("x") { 0.0 } else { number(text).unwrap_or(1.0) };
    if let Some(whole) = number(cost) {
        return whole;
    }
    let mut total = 0.0;
    for (index, part) in cost.split(['{', '}']).enumerate() {
        let is_in_braces = index % 2 == 1;
        if is_in_braces {
            total += symbol(part);
            continue;
        }
        total += part.split(|c: char| !c.is_ascii_digit()).filter_map(number).sum::<f64>();
        if !part.contains(char::is_lowercase) {
            total += part.matches(char::is_uppercase).map(symbol).sum::<f64>();
        }
    }
    total
}

/// Zones other than `main` go in the sideboard.
fn decklist(list: &List, names: &[String]) -> String {
    let mut main = String::new();
    let mut side = String::new();
    for zone in &list.zones {
        let lines = if zone.is_main() { &mut main } else { &mut side };
        for Copies { card, count } in zone.cards.iter().filter(|copies| copies.count > 0) {
            lines.push_str(&format!("    <card number=\"{count}\" name=\"{}\"/>\n", xml::escaped(&names[*card])));
        }
    }
    let mut cod = format!("{}<cockatrice_deck version=\"1\">\n", xml::DECLARATION);
    cod += &format!("  {}\n  <comments></comments>\n", xml::element("deckname", &list.name));
    for (zone, lines) in [("main", main), ("side", side)] {
        if !lines.is_empty() {
            cod += &format!("  <zone name=\"{zone}\">\n{lines}  </zone>\n");
        }
    }
    cod + "</cockatrice_deck>\n"
}
