//! What the Settings screen shows: the deck file's own settings, its fields, and its first card in each frame.

use std::sync::Arc;

use serde::Serialize;

use super::problems::Problem;
use super::state::{Nothing, POLICY, Studio};
use super::view::{self, Size};
use super::wording::{IconSample, NamedStyle};
use crate::deck::yaml::{self, Entry, Node};
use crate::deck::{AUTO, Deck, FieldRole, Role, field_name};
use crate::diag::{Outcome, Report};
use crate::face::frame_names;
use crate::geom::CARD_SIZES;
use crate::project::Project;
use crate::workbench;

/// The deck's own drawings that are offered as a front or a back.
const MOST_OWN_DESIGNS: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// Why nothing can be changed here, if so.
    locked: Option<Problem>,
    /// These four are as the deck file has them, or empty.
    size: String,
    shape: String,
    template: String,
    back: String,
    /// Each preset's name and measurements.
    sizes: Vec<(&'static str, String)>,
    shapes: Vec<&'static str>,
    own_designs: Vec<String>,
    roles: Vec<&'static str>,
    columns: Vec<Column>,
    keywords: Vec<Named>,
    vars: Vec<Named>,
    /// The vars that have no form, and are changed in the file.
    other_vars: Vec<String>,
    styles: Vec<NamedStyle>,
    /// The families that every computer would draw alike: the deck's own, and the built-in ones.
    fonts: Vec<String>,
    icons: Vec<IconSample>,
    built_in_icons: Vec<IconSample>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Column {
    /// Its key under `fields`, as that is or would be written.
    key: String,
    label: String,
    role: &'static str,
    example: String,
    /// The type, if the declaration is no more than that, as in `cost: integer`.
    short_for: Option<String>,
    /// Whether another deck declares it, all of which a declaration here would replace.
    is_inherited: bool,
    may_be_copies: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    name: String,
    /// A list has an item on each line, and a table a `name: value`.
    text: String,
    form: NamedForm,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum NamedForm {
    Single,
    List,
    Table,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Samples {
    frames: Vec<Sample>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sample {
    template: String,
    svg: String,
    size: Size,
}

pub fn setup(studio: &Studio, _: Nothing, report: &mut Report) -> Outcome<Setup> {
    let snapshot = studio.current(report)?;
    let project = &snapshot.project;
    let deck = &project.deck;
    let painted = studio.shown(report)?;
    let painter = &painted.painter.painter;
    let file = deck_file(project, report)?;
    let text_of = |key: &str| Some(file.as_ref()?.get(key)?.text().ok()?.to_owned());
    let under = |key: &str| file.as_ref().and_then(|file| file.entries_under(key).ok()).unwrap_or_default();
    Ok(Setup {
        locked: workbench::writable(project, &deck.file, POLICY).err().as_ref().map(Problem::of),
        size: text_of("size").unwrap_or_default(),
        shape: text_of("shape").unwrap_or_default(),
        template: text_of("template").unwrap_or_default(),
        back: text_of("back").unwrap_or_default(),
        sizes: CARD_SIZES.iter().map(|(name, size)| (*name, size.to_string())).collect(),
        shapes: crate::deck::SHAPES.to_vec(),
        own_designs: own_designs(project),
        roles: Role::ALL.map(Role::name).to_vec(),
        columns: deck.roles().fields.iter().map(|field| Column::of(deck, field, under("fields"))).collect(),
        keywords: under("keywords").iter().filter_map(Named::of).collect(),
        vars: under("vars").iter().filter_map(Named::of).collect(),
        other_vars: under("vars")
            .iter()
            .filter(|var| Named::of(var).is_none())
            .map(|var| var.key.to_string())
            .collect(),
        styles: under("styles").iter().map(NamedStyle::of).collect(),
        fonts: painter.fonts().local_families(),
        icons: IconSample::own(under("icons"), painter),
        built_in_icons: IconSample::built_in(deck, painter),
    })
}

pub fn deck_file(project: &Project, report: &mut Report) -> Outcome<Option<Node>> {
    if project.deck.is_bare() {
        return Ok(None);
    }
    let source = report.require(project.files.text(&project.deck.file))?;
    yaml::parse(&source, report).map(Some)
}

fn own_designs(project: &Project) -> Vec<String> {
    let drawings = project.files.list(&project.folder()).into_iter().filter(|file| file.extension() == "svg");
    drawings.take(MOST_OWN_DESIGNS).map(|file| file.name().into_owned()).collect()
}

/// Whether a field is a spreadsheet's column of whole numbers, in a deck that has no column of copies.
fn may_be_copies(deck: &Deck, field: &str) -> bool {
    let is_a_column =
        |wanted: &str| deck.spreadsheets.iter().flat_map(|sheet| &sheet.columns).any(|(name, _)| **name == *wanted);
    let mut values = deck.cards.iter().map(|card| card.get(field)).filter(|value| !value.is_none()).peekable();
    let is_whole = |number: f64| number >= 0.0 && number.fract() == 0.0;
    is_a_column(field)
        && !is_a_column("count")
        && values.peek().is_some()
        && values.all(|value| value.as_number().is_some_and(is_whole))
}

impl Column {
    fn of(deck: &Deck, field: &FieldRole, declarations: &[Entry]) -> Self {
        let name = &*field.field;
        let declaration = declarations.iter().find(|entry| field_name(&entry.key) == name);
        let example = deck.cards.iter().map(|card| card.get(name)).find(|value| !value.is_none());
        let is_short = |entry: &&Entry| !entry.value.is_null();
        Self {
            key: declaration.map_or(name, |entry| &entry.key).to_owned(),
            label: field.label.to_string(),
            role: field.role.name(),
            example: example.map(ToString::to_string).unwrap_or_default(),
            short_for: declaration.filter(is_short).and_then(|entry| entry.value.text().ok()).map(str::to_owned),
            may_be_copies: may_be_copies(deck, name),
            is_inherited: declaration.is_none() && deck.fields.contains_key(name),
        }
    }
}

impl Named {
    /// `None` for what lines of text could not give back as it is, such as a list of lists.
    fn of(entry: &Entry) -> Option<Self> {
        let is_one_line = |text: &&str| !text.is_empty() && text.trim() == *text && !text.contains(['\n', '\r']);
        let item = |node: &Node| node.text().ok().filter(is_one_line).map(str::to_owned);
        // The page splits a line at its last colon, since a card's name may have one.
        let row = |row: &Entry| {
            let value = item(&row.value).filter(|value| !value.contains(':') && is_one_line(&&*row.key))?;
            Some(format!("{}: {value}", row.key))
        };
        let (form, lines): (NamedForm, Option<Vec<String>>) = match &entry.value.kind {
            yaml::Kind::Null => return None,
            yaml::Kind::Scalar(text) => (NamedForm::Single, Some(vec![text.to_string()])),
            yaml::Kind::List(items) => (NamedForm::List, items.iter().map(item).collect()),
            yaml::Kind::Map(rows) => (NamedForm::Table, rows.iter().map(row).collect()),
        };
        Some(Self { name: entry.key.to_string(), text: lines?.join("\n"), form })
    }
}

/// The deck's first card in each built-in frame.
pub fn samples(studio: &Studio, _: Nothing, report: &mut Report) -> Outcome<Samples> {
    let painted = studio.shown(report)?;
    let deck = &painted.project().deck;
    let first = deck.cards.first().cloned().unwrap_or_else(|| deck.blank_card(1));
    let sample = |template: &str| {
        let mut card = first.clone();
        Arc::make_mut(&mut card.values).insert("template", template.into());
        // What is wrong with a frame for this deck is shown once it is chosen.
        let (faces, _) = painted.painter.painter.paint(&card);
        Sample { template: template.to_owned(), svg: view::svg(&faces.front, false), size: Size::of(&faces.front) }
    };
    Ok(Samples { frames: std::iter::once(AUTO).chain(frame_names()).map(sample).collect() })
}
