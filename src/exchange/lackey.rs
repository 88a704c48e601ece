//! LackeyCCG: a plugin's `carddata.txt`, which is tab-separated with no quoting, and `.dek` decklists.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::export::{distinct, file_stem};
use super::{Export, Imported, Written, Zones, field_for, literal, note, xml};
use crate::deck::{Deck, field_name};
use crate::diag::{Report, Result, Source, capitalised};

/// The field that keeps a card's `ImageFile`.
pub const PICTURE: &str = "imagefile";
/// What stands for a line break, which the file cannot hold.
const BREAK: &str = " | ";

/// Whether the text starts with the three columns that every `carddata.txt` has.
pub fn is_card_data(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    first.split('\t').take(3).map(|heading| field_name(heading).replace('_', "")).eq(["name", "set", PICTURE])
}

pub fn read(source: &Arc<Source>, report: &mut Report) -> Result<Imported> {
    let mut lines = source.text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let top = lines.next().map_or("", |(line, _)| line).trim();
    let mut fields = distinct(top.split('\t').map(field_for).collect(), str::to_owned, |name, n| format!("{name}_{n}"));
    fields.iter_mut().skip(2).take(1).for_each(|third| *third = PICTURE.into());
    let mut imported = Imported::default();
    for (line, number) in lines.filter(|(line, _)| line.trim() != top) {
        if line.split('\t').skip(fields.len()).any(|cell| !cell.trim().is_empty()) {
            report.push(note("the cells past the last heading are left out").at(&source.line_span(number)));
        }
        let text = |field: &str, cell: &str| match field {
            "set" | PICTURE => cell.to_owned(),
            _ => literal(&cell.replace(BREAK, "\n").replace("\\|", "|")),
        };
        imported.push(fields.iter().zip(line.split('\t')).map(|(field, cell)| (field, text(field, cell))))?;
    }
    Ok(imported)
}

pub fn read_list(source: &Arc<Source>) -> Result<Zones> {
    let document = xml::parse(source)?;
    let zone = |zone: roxmltree::Node<'_, '_>| {
        let mut copies: IndexMap<String, u32> = IndexMap::new();
        for name in xml::children(zone, "card").flat_map(|card| xml::children(card, "name")) {
            *copies.entry(xml::text(name)).or_default() += 1;
        }
        let name = zone.attribute("name").filter(|name| *name != "Deck").unwrap_or("main");
        (name.to_lowercase(), copies.into_iter().collect())
    };
    Ok(xml::children(document.root_element(), "superzone").map(zone).collect())
}

/// The plugin's folder, which goes in Lackey's `plugins`.
fn plugin(deck: &Deck) -> String {
    file_stem(&deck.id)
}

/// Where the cards' pictures go, and the path of the picture of their back.
pub fn picture_places(deck: &Deck) -> (String, String) {
    let plugin = plugin(deck);
    (format!("{plugin}/sets/setimages/{plugin}"), format!("{plugin}/sets/setimages/general/cardback.jpg"))
}

fn zone_name(zone: &str) -> String {
    if zone == "main" { "Deck".into() } else { capitalised(zone) }
}

fn cell(text: &str) -> String {
    text.replace('|', "\\|").replace('\n', BREAK).replace(char::is_control, " ")
}

/// A plugin with every card of the deck, and a `.dek` for each list.
pub fn write(export: &Export<'_>) -> Written {
    let (plugin, names) = (plugin(export.deck), export.names());
    // Lackey adds `.jpg` to a name with no ending.
    let picture = |card: usize| export.picture(card).map_or("", |file| file.strip_suffix(".jpg").unwrap_or(file));
    let fields: Vec<&str> = export.fields().filter(|field| *field != PICTURE).collect();
    let heading = |field: &&str| if *field == "set" { "Card_set".into() } else { cell(&capitalised(field)) };
    let mut data = ["Name", "Set", "ImageFile"]
        .map(String::from)
        .into_iter()
        .chain(fields.iter().map(heading))
        .collect::<Vec<_>>()
        .join("\t");
    for (index, card) in export.deck.cards.iter().enumerate() {
        data += &format!("\n{}\t{plugin}\t{}", cell(&names[index]), cell(picture(index)));
        data.extend(fields.iter().map(|field| format!("\t{}", cell(&export.deck.plain(card, field)))));
    }
    let mut files = vec![
        (format!("{plugin}/plugininfo.txt"), plugin_info(export).into_bytes()),
        (format!("{plugin}/sets/carddata.txt"), (data + "\n").into_bytes()),
    ];
    for (stem, list) in export.named_lists() {
        let mut dek = format!("<deck version=\"0.8\">\n\t<meta>\n\t\t{}\n\t</meta>\n", xml::element("game", &plugin));
        for (zone, cards) in &list.zones {
            dek += &format!("\t<superzone name=\"{}\">\n", xml::escaped(&zone_name(zone)));
            for &(card, copies) in cards {
                let (id, name) = (xml::escaped(picture(card)), xml::escaped(&cell(&names[card])));
                dek += &format!("\t\t<card><name id=\"{id}\">{name}</name><set>{plugin}</set></card>\n")
                    .repeat(copies as usize);
            }
            dek += "\t</superzone>\n";
        }
        files.push((format!("{plugin}/decks/{stem}.dek"), (dek + "</deck>\n").into_bytes()));
    }
    files
}

/// A table with the lists' zones, a hand and a discard pile, and buttons for what most games need.
fn plugin_info(export: &Export<'_>) -> String {
    let listed = export.lists.iter().flat_map(|list| &list.zones).map(|(zone, _)| zone_name(zone));
    let in_decks: IndexSet<String> = std::iter::once("Deck".into()).chain(listed).collect();
    let in_play: IndexSet<&str> =
        ["Hand"].into_iter().chain(in_decks.iter().map(String::as_str)).chain(["Discard"]).collect();
    let entry =
        |kind: &str, label: &str, rest: &str| format!("<{kind}>{}{rest}</{kind}>\n", xml::element("label", label));
    let mut info = format!("<plugin>\n{}", entry("playerstat", "Score", ""));
    info.extend(
        in_decks.iter().map(|zone| entry("deckzone", zone, if zone == "Deck" { "<shuffle>yes</shuffle>" } else { "" })),
    );
    for zone in in_play {
        let seen_by = match zone {
            "Deck" => "",
            "Discard" => "<visibletoowner>yes</visibletoowner><visibletoothers>yes</visibletoothers>",
            _ => "<visibletoowner>yes</visibletoowner>",
        };
        info += &entry("gamezone", zone, seen_by);
    }
    for (kind, label, action) in [
        ("generalfunction", "Draw", "DRAWCARD"),
        ("generalfunction", "Next turn", "NEXTTURN"),
        ("generalfunction", "Roll a die", "ROLLD6"),
        ("generalfunction", "Flip a coin", "FLIPCOIN"),
        ("cardfunction", "Sideways", "MAKERIGHT90DEGREES"),
        ("cardfunction", "Upright", "MAKERIGHT0DEGREES"),
        ("cardfunction", "Turn over", "TURNOVER"),
    ] {
        info += &entry(kind, label, &format!("<kind>{action}</kind><includeasbutton>yes</includeasbutton>"));
    }
    info + "</plugin>\n"
}
