//! `tts`: sheets of faces, and the saved object that deals them in Tabletop Simulator.

use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::canvas::{Canvas, Side, is_wide, trimmed, turned, upright};
use super::cards::{self, Drawn, SizeKey, tally};
use super::{Export, ExportOptions, File, Scope, Tick};
use crate::deck::{Deck, Role};
use crate::diag::{Diagnostic, Hint, Outcome, Report, Result, counted};
use crate::exchange::{List, file_stem};
use crate::face::Face;
use crate::frame::{Art, Digest, Frame};
use crate::geom::{Length, Outline, Size};

use crate::output::pixels::Pixels;
use crate::project::Project;
use crate::sheet;

/// The most cards, counting copies, in one saved object.
const MOST_CARDS: u64 = 10_000;
/// A sheet's largest grid, and the pixels along each of its sides.
const COLUMNS: u32 = 10;
const ROWS: u32 = 7;
const SHEET_PIXELS: u32 = 4096;
/// The last slot stays empty, because the importer in the game takes it for the face of a hidden card.
const FACES: usize = (COLUMNS * ROWS) as usize - 1;
const DPI: f32 = 300.0;
/// A card's `CardID` is this many times its sheet's number, plus its slot.
const IDS_PER_SHEET: usize = 100;
/// How piles lie on the table, in the game's units.
const PILES_IN_A_ROW: usize = 8;
const PILE_PITCH: usize = 4;
const ROW_PITCH: usize = 5;

/// Where a card's face is.
struct Slot {
    /// From 1.
    sheet: usize,
    id: usize,
    size: Size,
    kind: PieceKind,
    is_sideways: bool,
}

/// What the pieces of one sheet, or of one pile, have in common. A card on its side is of the same kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PieceKind {
    size: SizeKey,
    outline: Outline,
}

impl PieceKind {
    fn of(face: &Face) -> Self {
        Self { size: SizeKey::of(sheet::upright(face.cut().size())), outline: face.outline }
    }
}

/// A face the way up that the game cuts its shape from a picture: a card upright, and a hex lying on a side.
fn for_its_slot(face: &Face, side: Side) -> Face {
    if face.outline != Outline::Hex {
        return upright(face, side);
    }
    let hex = trimmed(face);
    if is_wide(hex.size) { hex } else { turned(&hex, side.turn()) }
}

/// A custom deck's `Type`. The one left out, 2, is a hex with rounded corners.
fn shape_type(outline: Outline) -> u8 {
    match outline {
        Outline::Card => 0,
        Outline::Square => 1,
        Outline::Hex => 3,
        Outline::Round => 4,
    }
}

struct Table<'a> {
    deck: &'a Deck,
    /// Each sheet's entry for `CustomDeck`.
    sheets: Vec<Value>,
    /// By the card's index in the deck.
    slots: FxHashMap<usize, Slot>,
    files: IndexMap<String, File>,
    name: String,
    url: &'a str,
}

pub fn plan(project: &Project, scope: &Scope, options: &ExportOptions, report: &mut Report) -> Outcome<Export> {
    let deck = &project.deck;
    let lists = &scope.lists[..];
    let cards = cards::draw_listed(project, lists, options, report)?;
    if cards.iter().map(|drawn| drawn.copies).sum::<u64>() > MOST_CARDS {
        let problem = Diagnostic::limit(format!("a Tabletop Simulator export has at most {MOST_CARDS} cards"));
        return Err(report.fail(problem.hint(Hint::ExportPart)));
    }
    let name = file_stem(if let [list] = lists { &list.name } else { &deck.id });
    let url = options.url.as_deref().unwrap_or_default();
    let mut table = Table { deck, sheets: Vec::new(), slots: FxHashMap::default(), files: IndexMap::new(), name, url };
    let mut by_kind: IndexMap<_, Vec<&Drawn<'_>>> = IndexMap::new();
    for drawn in &cards {
        by_kind.entry(PieceKind::of(&drawn.faces.front)).or_default().push(drawn);
    }
    for cards in by_kind.values().flat_map(|cards| cards.chunks(FACES)) {
        table.add_sheet(cards);
    }

    let object = json!({"SaveName": inert(&deck.name), "ObjectStates": table.piles(lists)});
    let saved = format!("{}.json", table.name);
    let mut advice: Vec<Hint> =
        vec![format!("Copy {saved} into Tabletop Simulator's Saves/Saved Objects folder.").into()];
    if url.starts_with("file:") {
        advice.extend(["Only this computer can see its pictures.".into(), Hint::PutOnline]);
    } else {
        advice.push(format!("It looks for its pictures at {url}").into());
    }
    Ok(Export {
        summary: format!("{}; {}", tally(&cards), counted(table.sheets.len(), "sheet")),
        files: table.files.into_values().chain([File::ready(saved, format!("{object:#}\n"))]).collect(),
        label: options.label_with(project, lists),
        advice,
    })
}

impl Table<'_> {
    fn add_sheet(&mut self, cards: &[&Drawn<'_>]) {
        let fronts: Vec<Face> = cards.iter().map(|drawn| for_its_slot(&drawn.faces.front, Side::Front)).collect();
        let sheet = self.sheets.len() + 1;
        let Face { size, outline, .. } = fronts[0];
        let blank = Face { art: Art::new(Frame::default()), size, outline };
        let back =
            |drawn: &&Drawn<'_>| drawn.faces.back.as_ref().map_or(blank.clone(), |back| for_its_slot(back, Side::Back));
        let backs: Vec<Face> = cards.iter().map(back).collect();
        let grid = Grid::for_faces(cards.len(), size);
        let unique_backs = backs.iter().any(|back| back.art.id != backs[0].art.id);
        let face_url = self.picture(&format!("fronts-{sheet}"), fronts, grid);
        let back_url = if unique_backs {
            self.picture(&format!("backs-{sheet}"), backs, grid)
        } else {
            self.picture("back", backs[..1].to_vec(), Grid { columns: 1, rows: 1 })
        };
        self.sheets.push(json!({
            "FaceURL": face_url,
            "BackURL": back_url,
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": true,
            "UniqueBack": unique_backs,
            "Type": shape_type(outline),
        }));
        for (slot, drawn) in cards.iter().enumerate() {
            let front = &drawn.faces.front;
            let is_sideways = is_wide(front.cut().size()) != is_wide(size);
            let id = sheet * IDS_PER_SHEET + slot;
            self.slots.insert(drawn.index, Slot { sheet, id, size, kind: PieceKind::of(front), is_sideways });
        }
    }

    /// Plans a gapless grid of faces, and gives its address.
    fn picture(&mut self, role: &str, faces: Vec<Face>, grid: Grid) -> String {
        let cell = grid.cell(faces[0].size);
        // The game keeps pictures by their address, so a changed one needs a new name.
        let mut digest = Digest::default();
        digest.numbers(&[cell.view.right, cell.view.bottom]);
        for face in &faces {
            digest.id(face.art.id);
        }
        let path = format!("{}-{role}-{:08x}.png", self.name, digest.finish() as u32);
        let steps = faces.len();
        let make = move |tick: Tick<'_>| {
            let sheet = Mutex::new(Pixels::white(cell.width * grid.columns, cell.height * grid.rows));
            faces.par_iter().enumerate().try_for_each(|(slot, face)| -> Result<()> {
                let pixels = cell.pixels(face)?;
                let x = slot as u32 % grid.columns * cell.width;
                let y = slot as u32 / grid.columns * cell.height;
                sheet.lock().unwrap_or_else(PoisonError::into_inner).paste(&pixels, x, y);
                tick();
                Ok(())
            })?;
            sheet.into_inner().unwrap_or_else(PoisonError::into_inner).png(cell.dpi)
        };
        self.files.insert(path.clone(), File { path: path.clone(), steps, make: Box::new(make) });
        if self.url.is_empty() { path } else { format!("{}/{path}", self.url.trim_end_matches('/')) }
    }

    /// A pile for each zone of each list, and for each size and shape of card in it.
    fn piles(&self, lists: &[List]) -> Vec<Value> {
        let mut piles = Vec::new();
        for list in lists {
            let list_name = if list.name == self.deck.id { &self.deck.name } else { &list.name };
            for zone in &list.zones {
                let name = if zone.is_main() { list_name.clone() } else { format!("{list_name}: {}", zone.name) };
                let mut by_kind: IndexMap<PieceKind, Vec<usize>> = IndexMap::new();
                for copies in zone.cards.iter().filter(|copies| copies.count > 0) {
                    let pile = by_kind.entry(self.slots[&copies.card].kind).or_default();
                    pile.extend(std::iter::repeat_n(copies.card, copies.count as usize));
                }
                for cards in by_kind.values() {
                    piles.push(self.pile(&name, cards, piles.len()));
                }
            }
        }
        piles
    }

    fn pile(&self, name: &str, cards: &[usize], place: usize) -> Value {
        // The game has no deck of one card.
        if let [card] = cards {
            return self.card(*card, place);
        }
        let slots = || cards.iter().map(|card| &self.slots[card]);
        let size = self.slots[&cards[0]].size;
        json!({
            "Name": "DeckCustom",
            "Transform": transform(place, size),
            "Nickname": inert(name),
            "SidewaysCard": slots().all(|slot| slot.is_sideways),
            "DeckIDs": slots().map(|slot| slot.id).collect::<Vec<_>>(),
            "CustomDeck": self.custom_deck(slots()),
            "ContainedObjects": cards.iter().map(|card| self.card(*card, place)).collect::<Vec<_>>(),
        })
    }

    fn card(&self, index: usize, place: usize) -> Value {
        let card = &self.deck.cards[index];
        let slot = &self.slots[&index];
        json!({
            "Name": "Card",
            "Transform": transform(place, slot.size),
            "Nickname": inert(&self.deck.plain_in_role(card, Role::Name)),
            "Description": inert(&self.deck.plain_in_role(card, Role::Text)),
            "SidewaysCard": slot.is_sideways,
            "Hands": true,
            "HideWhenFaceDown": true,
            "CardID": slot.id,
            "CustomDeck": self.custom_deck(std::iter::once(slot)),
        })
    }

    fn custom_deck<'s>(&self, slots: impl Iterator<Item = &'s Slot>) -> Value {
        slots.map(|slot| (slot.sheet.to_string(), self.sheets[slot.sheet - 1].clone())).collect()
    }
}

/// Face down, in rows of piles.
fn transform(place: usize, size: Size) -> Value {
    let scale = (size.width.max(size.height) / Size::POKER.height * 100.0).round() / 100.0;
    json!({
        "posX": place % PILES_IN_A_ROW * PILE_PITCH, "posY": 1, "posZ": place / PILES_IN_A_ROW * ROW_PITCH,
        "rotX": 0, "rotY": 180, "rotZ": 180,
        "scaleX": scale, "scaleY": 1, "scaleZ": scale,
    })
}

/// The slots of a sheet.
#[derive(Clone, Copy)]
struct Grid {
    columns: u32,
    rows: u32,
}

impl Grid {
    /// The grid that gives `faces` the most pixels with the fewest slots. The importer wants two columns and two rows.
    fn for_faces(faces: usize, size: Size) -> Self {
        let slots = faces as u32 + 1;
        (2..=COLUMNS)
            .map(|columns| Self { columns, rows: slots.div_ceil(columns).max(2) })
            .filter(|grid| grid.rows <= ROWS)
            .min_by_key(|grid| (std::cmp::Reverse(grid.cell(size).width), grid.columns * grid.rows))
            .unwrap_or(Self { columns: COLUMNS, rows: ROWS })
    }

    fn cell(self, size: Size) -> Canvas {
        let most_dpi = |count: u32, side: Length| (SHEET_PIXELS / count) as f32 * 72.0 / side.to_f32();
        let dpi = DPI.min(most_dpi(self.columns, size.width)).min(most_dpi(self.rows, size.height));
        Canvas::around(size, Length::ZERO, dpi)
    }
}

/// Text in which nothing is one of the game's tags, such as `[b]` or `[ff0000]`: a zero-width space breaks each.
fn inert(text: &str) -> String {
    let is_tag = |after: &str| {
        let Some((tag, _)) = after.split_once(']') else { return false };
        let tag = tag.trim_start_matches('/').to_ascii_lowercase();
        let is_colour = matches!(tag.len(), 2 | 6 | 8) && tag.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_colour || tag.starts_with("url") || matches!(&*tag, "b" | "i" | "u" | "s" | "c" | "sub" | "sup" | "-")
    };
    let mut parts = text.split('[');
    let mut broken = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        broken += if is_tag(part) { "[\u{200b}" } else { "[" };
        broken += part;
    }
    broken
}
