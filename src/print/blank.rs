//! `blank`: cards to write on.

use std::sync::Arc;

use super::SheetOptions;
use super::compose::{Entry, Job, Printout};
use crate::deck::{self, Card, field_name};
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::edit::yaml::quoted;
use crate::expr::Value;
use crate::files::{Files, Loc};
use crate::geom::Size;
use crate::host;
use crate::project::{Drawing, Project};
use crate::sheet::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlankStyle {
    /// With room for a title, type, corner value, picture and text.
    #[default]
    Ruled,
    Plain,
}

impl Choice for BlankStyle {
    const ALL: &'static [(&'static str, Self)] = &[("ruled", Self::Ruled), ("plain", Self::Plain)];
}

#[derive(Clone, Debug, Default)]
pub struct BlankOptions {
    pub sheet: SheetOptions,
    /// `None` fills one sheet.
    pub count: Option<u32>,
    /// The first card's number, if they are numbered.
    pub start: Option<usize>,
    /// Values that every blank has, such as the type whose frame is wanted.
    pub fields: Vec<(String, String)>,
}

/// Blanks in the frame and back of `project`.
pub fn blanks(project: &Project, options: &BlankOptions, report: &mut Report) -> Outcome<Printout> {
    report.clean(|report| {
        let deck = &project.deck;
        let settled = options.sheet.for_deck(project, report);
        let painter = project
            .painter(Drawing { draft: false, max_dpi: settled.max_dpi }, report)
            .drawing_for(settled.destination());
        let model = with_fields(deck.blank_card(0), &options.fields, report);
        let entry = |card: &Card, report: &mut Report| Entry::of_card(deck, card, painter.paint_blank(card, report), 1);

        let mut job = Job { title: format!("{} blanks", deck.name), entries: vec![entry(&model, report)] };
        let on_one_sheet = job.sheets(&settled.setup, report)?.first().map_or(1, |sheet| sheet.capacity as u32);
        let count = options.count.unwrap_or(on_one_sheet);
        match options.start {
            None => job.entries[0].copies = count,
            Some(start) => {
                job.entries.clear();
                for number in start..start + count as usize {
                    let mut card = model.clone();
                    card.number = number;
                    job.entries.push(entry(&card, report));
                }
            }
        }
        job.print(&settled, &[project], painter.fonts(), report)
    })
}

/// A deck with no cards in the built-in frame, for blanks that belong to no game. It declares `fields`.
pub fn blank_deck<'a>(
    host: &host::Shared,
    style: BlankStyle,
    size: Size,
    fields: impl Iterator<Item = &'a str>,
    report: &mut Report,
) -> Outcome<Project> {
    let template = match style {
        BlankStyle::Ruled => "dvorak",
        BlankStyle::Plain => "plain",
    };
    let declarations: String = fields.map(|name| format!("\n  {}: {{}}", quoted(name))).collect();
    let text = format!(
        "name: Dvorak\nsize: {}x{}mm\ntemplate: {template}\ncards: []\nfields:{declarations}\n",
        size.width.to_mm(),
        size.height.to_mm(),
    );
    let file = Loc::built_in("blank/deck.yaml");
    let mut files = Files::new(host);
    files.add_unsaved(file.clone(), text.into_bytes());
    Project::load(files, &file, &deck::Options::default(), report)
}

fn with_fields(mut card: Card, fields: &[(String, String)], report: &mut Report) -> Card {
    for (name, text) in fields {
        match card.values.keys.get_index_of(field_name(name).as_str()) {
            Some(index) => Arc::make_mut(&mut card.values).values[index] = Value::typed(text),
            None => {
                let problem = Diagnostic::error(Code::Usage, format!("the deck has no such field as `{name}`"));
                report.push(problem.suggest(name, card.values.keys.iter()));
            }
        }
    }
    card
}
