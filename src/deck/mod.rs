//! Deck files and spreadsheets, read into checked cards and formats. Holding a [`Deck`] means that it passed.

mod cards;
mod columns;
mod compute;
mod copies;
pub mod copies_column;
mod field;
pub mod format;
mod html;
mod load;
mod locate;
mod purpose;
mod reverse;
mod roles;
mod settings;
mod shape;
mod sheets;
mod spreadsheet;
pub mod table;
mod translate;
mod wording;
pub mod yaml;

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use crate::diag::{Diagnostic, Outcome, Report, Span};
use crate::expr::{Budget, Expr, Keys, Map, Names, Scope, Value};
use crate::files::{Files, Loc};
use crate::geom::Size;
pub use cards::is_card_entry;
pub use columns::{SPELLINGS, canonical, field_name, is_standard};
pub use compute::Made;
pub use copies::Copies;
pub use field::{Field, FieldType};
pub use html::find as find_html;
pub use load::{Options, load};
pub use locate::{DECK_FILES, decks_in, is_deck_file, locate};
pub use purpose::{FEW_KINDS, LONGEST_KIND, Purpose};
pub use roles::{AUTO, FieldRole, Role, is_blank, translated_field};
pub use shape::{CUT, SHAPES, Shape};
pub use spreadsheet::{Spreadsheet, linked};

/// A game's card definitions.
pub struct Deck {
    /// The name of its folder, or of its file if that is not `deck.yaml`. Output files are named after it.
    pub id: String,
    pub name: String,
    pub file: Loc,
    /// Its own folder, then those of the decks that it names.
    pub folders: Vec<Loc>,
    /// Its deck file, then those that it extends. A spreadsheet that stands alone has none.
    pub layers: Vec<yaml::Node>,
    pub look: Look,
    pub covers: Covers,
    /// Defaults for `build`'s flags, as written. Whoever uses one checks its value.
    pub print: IndexMap<String, Setting>,
    pub vars: Arc<Map>,
    pub icons: IndexMap<String, Reference>,
    pub keywords: IndexMap<String, Setting>,
    pub styles: IndexMap<String, Style>,
    /// The declared fields.
    pub fields: IndexMap<String, Field>,
    /// Every field name, declared or not. The first two are `name` and `count`.
    pub keys: Arc<Keys>,
    pub cards: Vec<Card>,
    /// The spreadsheets that its own `cards` name.
    pub spreadsheets: Vec<Spreadsheet>,
    pub formats: format::Formats,
    pub legal_in: Vec<Setting>,
    /// A warning for each card that has text with no translation into the language asked for.
    pub untranslated: Vec<Diagnostic>,
    /// The same cards without the translation, if there is one and there are rules.
    original: Option<Arc<Self>>,
    /// Where each field's heading or key was first typed.
    headings: cards::Headings,
    roles: OnceLock<roles::Roles>,
}

/// How cards are drawn unless they say otherwise.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub size: Option<(Size, Span)>,
    pub template: Option<Reference>,
    pub back: Option<Reference>,
    pub shape: Option<Shape>,
}

impl Look {
    /// This look, with its gaps filled from `other`.
    fn or(&self, other: &Self) -> Self {
        Self {
            size: self.size.clone().or_else(|| other.size.clone()),
            template: self.template.clone().or_else(|| other.template.clone()),
            back: self.back.clone().or_else(|| other.back.clone()),
            shape: self.shape.or(other.shape),
        }
    }
}

/// The pictures or templates for the two faces of the deck's box.
#[derive(Clone, Debug, Default)]
pub struct Covers {
    pub front: Option<Reference>,
    pub back: Option<Reference>,
}

/// Text from a deck file, and its place there.
#[derive(Clone, Debug)]
pub struct Setting {
    pub text: String,
    pub span: Span,
}

/// A named style for words in card text. Whoever draws with it checks its values.
#[derive(Clone, Debug)]
pub struct Style {
    pub properties: IndexMap<String, Setting>,
    pub span: Span,
}

/// The path or built-in name of a template or picture, and the folder that a path starts from.
#[derive(Clone, Debug)]
pub struct Reference {
    pub text: String,
    pub folder: Loc,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Card {
    /// A value for each of the deck's `keys`, computed ones included.
    pub values: Arc<Map>,
    pub count: u32,
    /// Its place in the deck, from 1.
    pub number: usize,
    /// The whole entry or row.
    pub span: Span,
    /// Where each typed value stands, by its index in `keys`.
    cells: Vec<(u32, Span)>,
    /// What was typed in each declared field, which its default, type or `from` may have made into something else.
    as_typed: Box<[(u32, Value)]>,
    pub origin: Arc<Origin>,
}

/// Where a group of cards was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub kind: OriginKind,
    /// The file that holds them; their paths start from its folder.
    pub file: Loc,
    /// The look of the deck that they were borrowed from, if they were.
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OriginKind {
    Inline,
    Each,
    Table,
    OtherDeck,
}

impl Card {
    /// The card's name; empty if it has none.
    pub fn name(&self) -> &str {
        self.values.values[0].as_str().unwrap_or_default()
    }

    /// What messages call the card.
    pub fn label(&self) -> String {
        if self.name().trim().is_empty() { format!("card {}", self.number) } else { self.name().to_owned() }
    }

    /// The value of a field; `none` if the deck has no such field.
    pub fn get(&self, field: &str) -> &Value {
        self.values.get(field).unwrap_or(&Value::None)
    }

    /// Where the field's value was typed, if it was.
    pub fn cell(&self, field: &str) -> Option<&Span> {
        let index = self.values.keys.get_index_of(field)?;
        self.cells.iter().find(|(key, _)| *key as usize == index).map(|(_, span)| span)
    }

    /// Where the field's value was typed, or else where the card was.
    pub fn span_of(&self, field: &str) -> &Span {
        self.cell(field).unwrap_or(&self.span)
    }

    /// The values as they were typed, before any was checked or computed.
    fn typed_cells(&self) -> impl Iterator<Item = cards::Cell> + '_ {
        self.cells.iter().map(|(key, span)| {
            let declared = self.as_typed.iter().find(|(declared, _)| declared == key);
            let value = declared.map_or(&self.values.values[*key as usize], |(_, value)| value);
            cards::Cell { key: *key, value: value.clone(), span: span.clone() }
        })
    }

    /// Each field that has something typed in it, and that value.
    pub fn typed_values(&self) -> impl Iterator<Item = (&str, Value)> {
        let filled = self.typed_cells().filter(|cell| !cell.value.is_none());
        filled.map(|cell| (&*self.values.keys[cell.key as usize], cell.value))
    }

    /// Each field that has something typed in it, and that text.
    pub fn typed(&self) -> impl Iterator<Item = (&str, Arc<str>)> {
        self.typed_values().map(|(field, value)| (field, value.to_text()))
    }

    /// Names the card in a problem that an expression had with it, and shows where the card is.
    pub fn blame(&self, problem: Diagnostic) -> Diagnostic {
        problem.card(self.label()).related(&self.span, "on this card")
    }

    /// The card as `cards --json` gives it.
    pub fn to_json(&self) -> serde_json::Value {
        Value::Map(self.values.clone()).to_json()
    }
}

impl Deck {
    /// The deck as its rules see it. They are written in one language, and give the same verdict in any other.
    pub fn for_rules(&self) -> &Self {
        self.original.as_deref().unwrap_or(self)
    }

    /// The names that an expression about one card can use.
    pub fn names(&self) -> Names<'_> {
        Names { card: Some(&self.keys), vars: Some(&self.vars.keys), ..Names::default() }
    }

    /// What an expression about `card` sees.
    pub fn scope<'a>(&'a self, card: &'a Card) -> Scope<'a> {
        Scope { card: Some(&card.values), vars: Some(&self.vars), ..Scope::default() }
    }

    /// The indexes of the cards for which `condition` holds.
    pub fn select(&self, condition: &Expr, report: &mut Report) -> Outcome<Vec<usize>> {
        self.check_expression(condition, &["number"], report)?;
        let budget = Budget::default();
        let mut chosen = Vec::new();
        for (index, card) in self.cards.iter().enumerate() {
            let built_ins = &[("number", card.number.into())];
            let holds = condition.holds(&Scope { built_ins, budget: Some(&budget), ..self.scope(card) });
            if report.require(holds.map_err(|problem| card.blame(problem)))? {
                chosen.push(index);
            }
        }
        Ok(chosen)
    }

    /// Reports the unknown names and likely slips in an expression about one card.
    pub fn check_expression(&self, expr: &Expr, built_ins: &[&str], report: &mut Report) -> Outcome<()> {
        let names = Names { built_ins, ..self.names() };
        let mut problems = expr.check(&names);
        problems.extend(expr.lint(&names, &self.vars, &|field| format::column(self, field)));
        report.check(problems)
    }

    /// How a card is drawn: its own `size`, `template` and `back`, else the deck's.
    pub fn look_of(&self, card: &Card, files: &Files) -> Look {
        let reference = |field: &str| {
            let value = card.get(field);
            if value.is_none() {
                return None;
            }
            let text = value.to_string();
            let folder = self.folders_of(card).find(|folder| files.find(&folder.join(&text)).is_some());
            Some(Reference {
                folder: folder.unwrap_or_else(|| card.origin.file.folder()),
                text,
                span: card.span_of(field).clone(),
            })
        };
        let size = card.get("size").as_str().and_then(|text| Size::card(text).ok());
        let size = size.map(|size| (size, card.span_of("size").clone()));
        let shape = Some(Shape::All(self.outline_of(card)));
        let own = Look { size, template: reference("template"), back: reference("back"), shape };
        own.or(&self.look).or(&card.origin.look)
    }

    /// A field's name as it was first typed, such as `Hit Points`, unless that was another name for it.
    pub fn spelling<'a>(&'a self, field: &'a str) -> &'a str {
        let typed = self.headings.get(field).map(|span| span.text().trim_matches(['"', '\'']));
        typed.filter(|typed| field_name(typed) == field).unwrap_or(field)
    }

    /// The folders that a path on `card` may start from, likeliest first.
    pub fn folders_of<'a>(&'a self, card: &Card) -> impl Iterator<Item = Loc> + 'a {
        std::iter::once(card.origin.file.folder()).chain(self.folders.iter().cloned())
    }

    /// All that a drawing takes from the deck rather than from its card, as text to compare.
    pub fn drawing_settings(&self) -> String {
        let Self { name, look, vars, icons, keywords, styles, keys, folders, cards, .. } = self;
        format!("{:?}", (name, look, vars, icons, keywords, styles, keys, folders, cards.len()))
    }

    /// A card with nothing written on it.
    pub fn blank_card(&self, number: usize) -> Card {
        let values = Map { keys: self.keys.clone(), values: vec![Value::None; self.keys.len()], closed: true };
        let origin = Origin { kind: OriginKind::Inline, file: self.file.clone(), look: Look::default() };
        let span = crate::diag::Source::new(self.file.to_string(), "").span(0..0);
        Card {
            values: Arc::new(values),
            count: 1,
            number,
            span,
            cells: Vec::new(),
            as_typed: Box::default(),
            origin: Arc::new(origin),
        }
    }
}
