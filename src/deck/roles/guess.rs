//! Gives each field a role. A heading is believed only where the values bear it out.

use std::sync::Arc;

use super::auto::has_values;
use super::heading::{self, Words};
use super::profile::Profile;
use super::{FieldRole, Role, colours, is_blank, words};
use crate::deck::{Card, Deck, FEW_KINDS, Purpose, copies_column, reverse};
use crate::files::{Files, Loc};
use crate::geom::Size;

// The widest value, in Latin letters, that each place on a card can take.
const WIDEST_STAT: usize = 12;
const WIDEST_COST: usize = 60;
const WIDEST_NAME: usize = 80;
const WIDEST_TYPE: usize = 80;
const WIDEST_DETAIL: usize = 80;

/// A field whose role is being worked out.
struct Column {
    given: FieldRole,
    words: Words,
    values: Profile,
    /// Whether neither the deck file nor the heading says what it is, so that it may fill a role that no field has.
    is_open: bool,
}

pub fn roles(deck: &Deck) -> Vec<FieldRole> {
    let mut columns: Vec<Column> = deck.keys.iter().filter_map(|field| Column::new(deck, field)).collect();
    keep_one(&mut columns, Role::Name, Column::by_values);
    keep_one(&mut columns, Role::Art, |_| Role::Private);
    keep_one(
        &mut columns,
        Role::Cost,
        |column| if column.values.widest <= WIDEST_STAT { Role::Stat } else { Role::Text },
    );
    fill(&mut columns, Role::Name, Column::could_be_name);
    fill(&mut columns, Role::Type, Column::could_be_type);
    columns.into_iter().map(|column| column.given).collect()
}

/// Leaves `role` to the fields that declare it, or else to the likeliest one. The others take `instead`.
fn keep_one(columns: &mut [Column], role: Role, instead: impl Fn(&Column) -> Role) {
    let mut rivals: Vec<&mut Column> = columns.iter_mut().filter(|column| column.given.role == role).collect();
    rivals.sort_by_key(|column| {
        let is_own_name = &*column.given.field == role.name();
        (!column.given.is_declared, !column.given.is_used, !is_own_name, column.is_open)
    });
    for column in rivals.into_iter().skip(1) {
        if !column.given.is_declared && column.given.is_used {
            column.given.role = instead(column);
        }
    }
}

/// Gives `role` to the first open field that suits it, unless a field has it already.
fn fill(columns: &mut [Column], role: Role, suits: impl Fn(&Column) -> bool) {
    if columns.iter().any(|column| column.given.role == role && column.is_enough()) {
        return;
    }
    if let Some(column) = columns.iter_mut().find(|column| column.is_open && suits(column)) {
        column.given.role = role;
        column.is_open = false;
    }
}

/// Whether the field tells the printing what to do, and says nothing to a player.
pub(super) fn only_steers(deck: &Deck, field: &str) -> bool {
    let values = || deck.cards.iter().map(|card| card.get(field)).filter(|value| !is_blank(value));
    let texts = || values().map(|value| value.to_text());
    let has = |other: &str| deck.keys.contains(other);
    let is_its_art = |card: &Card| card.get(field).is_none() || card.get(field).to_text() == card.get("art").to_text();
    match field {
        "count" | "back" => true,
        _ if deck.is_cut_field(field) => true,
        _ if copies_column::gives_the_count(deck, field) => true,
        // A game may have sizes of its own, such as Large.
        "size" => texts().all(|text| Size::card(&text).is_ok()),
        // Another tool's sheet may name a kind of card here, which is all that tells its kinds apart.
        "template" => texts().all(|text| text.contains('.') || is_built_in(&text)),
        "fit" => texts().all(|text| matches!(&*text, "contain" | "cover")),
        "focus" | "back_focus" if texts().all(|text| is_point(&text)) => true,
        "focus" => (has("art") || has("image")) && texts().all(|text| is_focus(&text)),
        _ if field.strip_prefix(reverse::PREFIX).is_some_and(has) && is_double_faced(deck) => true,
        // The pictures in a workbook's column are given to `art` as well, and are drawn from there.
        _ if field != "art" && has_values(deck, field) && deck.cards.iter().all(is_its_art) => true,
        _ if Purpose::of(field) == Purpose::Colour => texts().all(|text| colours::is_code(&text)),
        _ => heading::translated_field(field).is_some_and(|base| has(base) && has_values(deck, base)),
    }
}

fn is_double_faced(deck: &Deck) -> bool {
    let is_same = |back: &str| back.trim().eq_ignore_ascii_case("same");
    deck.look.back.as_ref().is_some_and(|back| is_same(&back.text))
        || deck.cards.iter().any(|card| card.get("back").as_str().is_some_and(is_same))
}

fn is_built_in(template: &str) -> bool {
    Files::built_in().is_file(&Loc::built_in("templates").join(&format!("{template}.svg")))
}

/// Whether it starts with two percentages, as a picture's place does when the studio has panned it.
fn is_point(text: &str) -> bool {
    let is_share = |word: &&str| word.strip_suffix('%').is_some_and(|number| number.parse::<f32>().is_ok());
    text.split_whitespace().take_while(is_share).count() == 2
}

fn is_focus(text: &str) -> bool {
    text.contains('%') || Words::new(text).has("top bottom left right center centre middle")
}

impl Column {
    fn new(deck: &Deck, field: &Arc<str>) -> Option<Self> {
        let declared = deck.fields.get(&**field).and_then(|field| field.role);
        let declared = declared.or(deck.is_private(field).then_some(Role::Private));
        if declared.is_none() && only_steers(deck, field) {
            return None;
        }
        let heading = deck.headings.get(field).cloned();
        let label = heading::label(field, heading.as_ref());
        let values = Profile::new(deck, field);
        let words = Words::new(&label);
        let given = FieldRole {
            field: field.clone(),
            label: label.as_str().into(),
            role: Role::Detail,
            is_declared: declared.is_some(),
            is_named: false,
            is_used: values.filled > 0,
            is_plain_cost: words.is(words::COST),
            is_usual: values.filled * 2 > deck.cards.len(),
            heading,
        };
        let mut column = Self { given, words, values, is_open: false };
        let known = declared.or_else(|| column.by_heading());
        column.is_open = known.is_none();
        column.given.is_named = known.is_some();
        column.given.role = known.unwrap_or_else(|| column.by_values());
        Some(column)
    }

    /// The role that the heading names and the values allow. The more telling words come first, so that
    /// `Flavor Text` is flavour, `Set Name` a detail and `Art Notes` private.
    fn by_heading(&self) -> Option<Role> {
        let heading = &self.words;
        let values = &self.values;
        let is_prose = values.mostly(values.sentences);
        let is_numbers = values.mostly(values.numbers);
        let is_files = values.mostly(values.pictures + values.links);
        let is_words = !is_numbers && !is_files && !values.mostly(values.answers);
        let is_within = |widest: usize| values.widest <= widest && !is_files;
        match &*self.given.field {
            "name" => return Some(Role::Name),
            "text" => return Some(Role::Text),
            "flavour" | "flavor" => return Some(Role::Flavour),
            "template" => return None,
            _ => {}
        }
        // In German, `Art` is a card's type.
        let is_german_type = heading.is("art kartenart") && values.filled > 0 && values.capitalised == values.filled;
        let role = if heading.has(words::NOTES) && !is_numbers {
            Role::Private
        } else if is_german_type && !is_files && !is_prose {
            Role::Type
        } else if heading.is(words::NUMBER) && values.is_kinds() && is_within(WIDEST_STAT) {
            Role::Stat
        } else if heading.has(words::DETAIL) && !heading.has(words::STAT) && is_within(WIDEST_DETAIL) && !is_prose {
            Role::Detail
        } else if heading.has_part(words::ART) && (is_words || is_files) {
            // Sentences here describe a picture that is yet to be drawn.
            if is_prose { Role::Private } else { Role::Art }
        } else if heading.has_part(words::FLAVOUR) && is_words {
            Role::Flavour
        } else if heading.has_part(words::COST) && is_within(WIDEST_COST) && !values.mostly(values.answers) {
            Role::Cost
        } else if self.names_kind() && is_words && is_within(WIDEST_TYPE) && !self.reads_as_text() {
            Role::Type
        } else if heading.has_part(words::TEXT) && is_words {
            Role::Text
        } else if (heading.has_part(words::NAME) || heading.is(words::CARD)) && is_words && is_within(WIDEST_NAME) {
            Role::Name
        } else if heading.has(words::STAT) && is_within(WIDEST_STAT) {
            Role::Stat
        } else {
            return None;
        };
        Some(role)
    }

    fn names_kind(&self) -> bool {
        self.words.has_part(words::TYPE) || self.words.has(words::FACTION)
    }

    /// Whether a field with a kind in its heading holds rules after all, as `Class Ability` does.
    fn reads_as_text(&self) -> bool {
        self.words.has_part(words::TEXT) && (self.values.sentences > 0 || !self.values.is_kinds())
    }

    fn by_values(&self) -> Role {
        let values = &self.values;
        if values.mostly(values.pictures) && self.given.role != Role::Art {
            Role::Art
        } else if values.mostly(values.pictures + values.links) {
            Role::Private
        } else if values.is_row_numbers() {
            Role::Detail
        } else if values.mostly(values.numbers) && values.widest <= WIDEST_STAT {
            Role::Stat
        } else if values.mostly(values.quotations) {
            Role::Flavour
        } else if values.sentences > 0 || values.widest > WIDEST_DETAIL {
            Role::Text
        } else if values.is_kinds() || values.mostly(values.codes + values.answers) {
            Role::Detail
        } else {
            Role::Text
        }
    }

    /// Whether no other field need share its role. A type that few cards have, or that nearly all differ in, sorts nothing.
    fn is_enough(&self) -> bool {
        let sorts = self.given.is_usual && self.values.different <= FEW_KINDS;
        self.given.is_used && (self.given.is_declared || self.given.role != Role::Type || sorts)
    }

    fn could_be_name(&self) -> bool {
        let values = &self.values;
        self.given.role == Role::Text
            && self.given.is_usual
            && values.is_varied()
            && values.widest <= WIDEST_NAME
            && !values.mostly(values.sentences)
    }

    fn could_be_type(&self) -> bool {
        let values = &self.values;
        self.given.role == Role::Detail && self.given.is_usual && values.is_kinds() && values.answers == 0
    }
}
