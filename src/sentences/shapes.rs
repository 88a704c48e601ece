//! The phrases that sentences are made of.

use serde::Serialize;

/// The name of the shape that holds any expression as it was written.
pub const EXPRESSION: &str = "expression";

/// The place in a sentence that a phrase can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PhraseSlot"))]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    /// A condition on one card, for `where` and `require`.
    Card,
    /// A condition on a whole list, for `when`.
    List,
    /// For `min`, `max` and `exactly`.
    Bound,
    /// What `sum` adds up.
    Total,
    /// What `per` and `distinct` tell cards apart by.
    Group,
}

/// What a field holds, which decides what can be said of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FieldHolds"))]
#[serde(rename_all = "lowercase")]
pub enum Holds {
    Text,
    Number,
    List,
    Answer,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PhraseShape"))]
#[serde(rename_all = "camelCase")]
pub struct Shape {
    pub name: &'static str,
    pub slot: Slot,
    /// Blanks are in braces. The words in square brackets tell it from the other shapes, and head their menu.
    /// Where those have a `/`, the words after it are for a requirement.
    pub words: &'static str,
    /// What that menu calls it, if it has no such words.
    pub label: &'static str,
    /// What its `{field}` may hold.
    pub holds: &'static [Holds],
    /// The expression, with each blank in capitals.
    #[serde(skip)]
    pub pattern: &'static str,
}

const ANY: &[Holds] = &[Holds::Text, Holds::Number, Holds::List, Holds::Answer];
const SINGLE: &[Holds] = &[Holds::Text, Holds::Number];
const TEXT: &[Holds] = &[Holds::Text];
const NUMBER: &[Holds] = &[Holds::Number];
const LIST: &[Holds] = &[Holds::List];
const ANSWER: &[Holds] = &[Holds::Answer];
const KINDS: &[Holds] = &[Holds::Text, Holds::List];

const fn card(name: &'static str, holds: &'static [Holds], words: &'static str, pattern: &'static str) -> Shape {
    Shape { name, slot: Slot::Card, words, label: "", holds, pattern }
}

const fn list(name: &'static str, holds: &'static [Holds], words: &'static str, pattern: &'static str) -> Shape {
    Shape { slot: Slot::List, ..card(name, holds, words, pattern) }
}

const fn bound(name: &'static str, label: &'static str, words: &'static str, pattern: &'static str) -> Shape {
    Shape { name, slot: Slot::Bound, words, label, holds: NUMBER, pattern }
}

const fn total(name: &'static str, label: &'static str, words: &'static str, pattern: &'static str) -> Shape {
    Shape { slot: Slot::Total, ..bound(name, label, words, pattern) }
}

/// An expression is read as the first of these that it fits. No condition's pattern has an `or` or an `if` outside
/// brackets, so conditions can be joined with `and` as they stand.
pub const SHAPES: &[Shape] = &[
    card("is", SINGLE, "{field} [is/must be] {value}", "FIELD == VALUE"),
    card("is-not", SINGLE, "{field} [is not/must not be] {value}", "FIELD != VALUE"),
    card("one-of", SINGLE, "{field} [is one of/must be one of] {values}", "FIELD in VALUES"),
    card("none-of", SINGLE, "{field} [is none of/must be none of] {values}", "FIELD not in VALUES"),
    card("at-least", NUMBER, "{field} [is at least/must be at least] {number}", "FIELD >= NUMBER"),
    card("at-most", NUMBER, "{field} [is at most/must be at most] {number}", "FIELD <= NUMBER"),
    card("above", NUMBER, "{field} [is more than/must be more than] {number}", "FIELD > NUMBER"),
    card("below", NUMBER, "{field} [is less than/must be less than] {number}", "FIELD < NUMBER"),
    card("contains", TEXT, "{field} [contains/must contain] {text}", "TEXT in FIELD"),
    card("include", LIST, "{field} [include/must include] {value}", "VALUE in FIELD"),
    card("exclude", LIST, "{field} [do not include/must not include] {value}", "VALUE not in FIELD"),
    card("any-of", LIST, "{field} [include any of/must include one of] {values}", "FIELD is not disjoint(VALUES)"),
    card("among", LIST, "{field} [are all among/must all be among] {values}", "FIELD is subset(VALUES)"),
    card("yes", ANSWER, "{field} [is yes/must be yes]", "FIELD"),
    card("no", ANSWER, "{field} [is not yes/must not be yes]", "not FIELD"),
    card("filled", SINGLE, "{field} [is filled in/must be filled in]", "FIELD is not none"),
    card("empty", SINGLE, "{field} [is empty/must be empty]", "FIELD is none"),
    card("same", SINGLE, "{field} [is the same as the/must be the same as the] {zone}’s", "FIELD == ZONE[0].FIELD"),
    card("differs", SINGLE, "{field} [differs from the/must differ from the] {zone}’s", "FIELD != ZONE[0].FIELD"),
    card(
        "same-or",
        SINGLE,
        "{field} [is either the/must be either the] {zone}’s or {value}",
        "FIELD in [ZONE[0].FIELD, VALUE]",
    ),
    card("within", NUMBER, "{field} [is at most the/must be at most the] {zone}’s {other}", "FIELD <= ZONE[0].OTHER"),
    card(
        "among-zone",
        KINDS,
        "{field} [are among the/must be among the] {zone}’s",
        "FIELD is subset(ZONE | values(\"FIELD\"))",
    ),
    card(
        "outside-zone",
        KINDS,
        "{field} [go outside the/must go outside the] {zone}’s",
        "FIELD is not subset(ZONE | values(\"FIELD\"))",
    ),
    card(
        "shares",
        LIST,
        "{field} [share one with the/must share one with the] {zone}’s",
        "FIELD is not disjoint(ZONE | values(\"FIELD\"))",
    ),
    card(
        "among-first",
        LIST,
        "{field} [are among the first/must be among the first] {zone}’s",
        "FIELD is subset(ZONE[0].FIELD)",
    ),
    card(
        "outside-first",
        LIST,
        "{field} [go outside the first/must go outside the first] {zone}’s",
        "FIELD is not subset(ZONE[0].FIELD)",
    ),
    list("has", ANY, "{zone} [has] {card}", "CARD in ZONE | values(\"name\")"),
    list("lacks", ANY, "{zone} [does not have] {card}", "CARD not in ZONE | values(\"name\")"),
    list("has-kind", KINDS, "{zone} [has a card with the] {field} {value}", "VALUE in ZONE | values(\"FIELD\")"),
    list("lacks-kind", KINDS, "{zone} [has no card with the] {field} {value}", "VALUE not in ZONE | values(\"FIELD\")"),
    list("led-by", SINGLE, "{zone} [starts with a card whose] {field} is {value}", "ZONE[0].FIELD == VALUE"),
    list("larger", ANY, "{zone} [has at least] {number} cards", "ZONE | length >= NUMBER"),
    list("smaller", ANY, "{zone} [has at most] {number} cards", "ZONE | length <= NUMBER"),
    bound("number", "A number", "{number}", "NUMBER"),
    bound("leader", "Set by a leader", "the {zone}’s {other}", "ZONE[0].OTHER"),
    bound("share", "A share of the deck", "1 for every {number} in {zone}", "ZONE | length // NUMBER"),
    bound("own-or", "A number, or the card’s own", "{number} (or its own {field})", "FIELD | default(NUMBER)"),
    bound("own", "The card’s own", "its own {field}", "FIELD"),
    Shape {
        holds: LIST,
        ..bound(
            "lifted",
            "A number that a card lifts, by a list",
            "{number} (or any number, if its {field} include {value} and {zone} has {card})",
            "none if VALUE in FIELD and CARD in ZONE | values(\"name\") else NUMBER",
        )
    },
    Shape {
        holds: TEXT,
        ..bound(
            "lifted-kind",
            "A number that a card lifts, by a kind",
            "{number} (or any number, if its {field} is {value} and {zone} has {card})",
            "none if FIELD == VALUE and CARD in ZONE | values(\"name\") else NUMBER",
        )
    },
    bound("var", "One of the deck’s values", "the deck’s {var}", "VAR"),
    total("total", "Counting every copy", "{field}", "FIELD"),
    total("total-once", "Counting each card once", "{field} (counting each card once)", "FIELD / copies"),
    total("table", "From a table of names", "{table} (by name)", "TABLE[name]"),
    Shape { name: "field", slot: Slot::Group, words: "{field}", label: "A field", holds: ANY, pattern: "FIELD" },
];
