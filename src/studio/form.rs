//! A card that is being edited: what has been typed, and its form.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::known::Known;
use super::problems::Problem;
use super::state::{POLICY, Studio};

use crate::deck::{CUT, Deck, FieldType, Made, Purpose, Role, SPELLINGS};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result};
use crate::files::names_picture;
use crate::geom::Outline;
use crate::template;
use crate::workbench::{self, Painted, Snapshot, Typed};

#[derive(Deserialize)]
pub struct Draft {
    /// `None` for a new card.
    pub card: Option<Known>,
    /// The fields that were changed, as typed.
    #[serde(default)]
    pub fields: BTreeMap<String, String>,
    #[serde(default)]
    pub bleed: bool,
    #[serde(default)]
    pub back: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    /// The card as it is now, unless it is new or gone.
    card: Option<Known>,
    /// What is typed in its fields, before anything is worked out.
    typed: BTreeMap<String, String>,
    fields: Vec<Field>,
    /// The field that holds the card's picture.
    picture: Option<String>,
    /// Where the card is kept, unless it is `locked`.
    file: Option<String>,
    locked: Option<Problem>,
    /// What card text can have between braces.
    keywords: Vec<String>,
    icons: Vec<String>,
    styles: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    name: String,
    /// Such as `integer`, if it is declared.
    kind: Option<&'static str>,
    choices: Vec<String>,
    required: bool,
    fallback: String,
    /// The expression that gives it.
    computed: Option<String>,
    /// Whether the deck has it yet.
    used: bool,
    /// Whether it holds sentences.
    prose: bool,
}

impl Draft {
    /// The index of the card in `snapshot`, unless it is new or gone.
    pub fn index(&self, snapshot: &Snapshot) -> Option<usize> {
        self.card.as_ref()?.index(snapshot)
    }

    /// What was typed, in the order of the form.
    pub fn typed(&self, painted: &Painted) -> Typed {
        let order = field_names(painted);
        let mut typed: Typed = self.fields.clone().into_iter().collect();
        typed.sort_by_key(|(name, _)| order.iter().position(|field| field == name).unwrap_or(usize::MAX));
        typed
    }

    /// The card with what was typed.
    pub fn made(&self, studio: &Studio, painted: &Painted, report: &mut Report) -> Outcome<Made> {
        studio.with_bench(report, |bench, report| {
            let index = self.index(&painted.snapshot);
            if self.card.is_some() && index.is_none() {
                let problem = Diagnostic::error(Code::CardChanged, "this card is no longer in the deck");
                return Err(report.fail(problem.hint("saving offers to add it again as a new card")));
            }
            let typed: Typed = self.fields.clone().into_iter().collect();
            report.require(bench.preview(&painted.snapshot, index, &typed))
        })
    }
}

/// Refuses edits through a translation, which would put its words in the original's place.
pub fn check_untranslated(studio: &Studio) -> Result<()> {
    if studio.options.deck.lang.is_some() {
        let problem = Diagnostic::error(Code::Edit, "cards cannot be edited while a translation is shown");
        return Err(problem.hint(Hint::LeaveTranslation));
    }
    Ok(())
}

/// The names of a card's fields: the deck's, then those that its template could also draw, then the count.
fn field_names(painted: &Painted) -> Vec<String> {
    let mut names: Vec<String> = painted.project().deck.keys.iter().map(ToString::to_string).collect();
    let mut drawable = painted.painter.painter.optional_fields();
    if painted.project().deck.is_mixed() {
        drawable.push(CUT.to_owned());
    }
    for name in drawable {
        let spellings = SPELLINGS.iter().find(|pair| pair.contains(&name.as_str())).map_or(&[][..], |pair| pair);
        if !names.iter().any(|known| *known == name || spellings.contains(&known.as_str())) {
            names.push(name);
        }
    }
    names.sort_by_key(|name| name == "count");
    names
}

/// The deck's own icons, then the built-in ones.
pub fn icons(deck: &Deck) -> Vec<String> {
    // `*` stands for every other token.
    let own = deck.icons.keys().filter(|token| *token != "*").cloned();
    let all: IndexSet<String> = own.chain(template::built_in_icons()).collect();
    all.into_iter().collect()
}

/// The field that holds a card's picture.
pub fn picture_field(painted: &Painted) -> Option<String> {
    let deck = &painted.project().deck;
    let mut names = field_names(painted);
    names.retain(|name| deck.fields.get(name).is_none_or(|field| field.from.is_none()));
    let has_pictures = |name: &str| {
        Purpose::of(name) != Purpose::Layout
            && deck.cards.iter().any(|card| card.get(name).as_str().is_some_and(names_picture))
    };
    let by_name =
        names.iter().find(|name| Purpose::of(name) == Purpose::Picture || deck.roles().of(name) == Some(Role::Art));
    by_name.or_else(|| names.iter().find(|name| has_pictures(name))).cloned()
}

/// The fields to show for a card, and where it is kept or why it cannot be changed here.
pub fn form(studio: &Studio, draft: Draft, report: &mut Report) -> Outcome<Form> {
    let painted = studio.shown(report)?;
    let deck = &painted.project().deck;
    let index = draft.index(&painted.snapshot);
    let field = |name: String| {
        let declared = deck.fields.get(&name);
        let kind = match declared.and_then(|field| field.kind) {
            None if name == "count" => Some(FieldType::Integer),
            kind => kind,
        };
        let mut choices: Vec<String> =
            declared.iter().flat_map(|field| &field.one_of).map(ToString::to_string).collect();
        if choices.is_empty() && deck.is_cut_field(&name) {
            choices = Outline::ALL.map(|outline| outline.name().to_owned()).into();
        }
        Field {
            kind: kind.map(FieldType::name),
            choices,
            required: declared.is_some_and(|field| field.required),
            fallback: declared.map(|field| field.default.to_string()).unwrap_or_default(),
            computed: declared.and_then(|field| field.from.as_ref()).map(|from| from.text().to_owned()),
            used: deck.keys.contains(name.as_str()),
            prose: Purpose::of(&name) == Purpose::Prose
                || matches!(deck.roles().of(&name), Some(Role::Text | Role::Flavour)),
            name,
        }
    };
    let home = check_untranslated(studio).and_then(|()| painted.snapshot.home_of(index, POLICY));
    Ok(Form {
        keywords: deck.keywords.keys().cloned().collect(),
        icons: icons(deck),
        styles: deck.styles.keys().cloned().collect(),
        card: index.map(|index| Known::at(&painted.snapshot, index)),
        typed: index.iter().flat_map(|index| workbench::as_typed(&deck.cards[*index])).collect(),
        fields: field_names(&painted).into_iter().map(field).collect(),
        picture: picture_field(&painted),
        file: home.as_ref().ok().map(|file| file.name().into_owned()),
        locked: home.as_ref().err().map(Problem::of),
    })
}
