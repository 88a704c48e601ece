use std::path::Path;

use super::phrase::Phrase;
use super::shapes::{EXPRESSION, Holds, Slot};
use super::{Glossary, SHAPES, Vocabulary};
use crate::deck;
use crate::diag::Report;
use crate::expr::Keys;
use crate::files::{Files, Loc};

const DECK: &str = r#"
vars: {players: 4, prices: {Imp: 2}, side: 1}
fields: {tags: list}
cards:
  - {name: Imp, type: Unit, cost: 1, tags: [red], unique: yes, side: Dark, "a/b": Left, if: Up}
  - {name: "1984", type: Spell, cost: 2, tags: [blue], unique: no, side: Light}
"#;

fn with_glossary(test: impl FnOnce(&Glossary<'_>)) {
    let files = Files::holding(&[("deck.yaml", DECK)]);
    let file = Loc::disk(Path::new("deck.yaml"));
    let deck = deck::load(&files, &file, &deck::Options::default(), &mut Report::default()).ok().unwrap();
    let vocabulary = Vocabulary::of(&deck);
    let zones: Keys = ["main", "leader", "side deck"].into_iter().map(Into::into).collect();
    test(&Glossary::new(&deck, &vocabulary, &zones));
}

/// Blanks for every shape, with the names and values that are hardest to write.
fn samples(holds: Holds) -> Vec<Phrase> {
    let fields: &[&str] = match holds {
        Holds::Text => &["type", "side", "a/b", "if"],
        Holds::Number => &["cost"],
        Holds::List => &["tags"],
        Holds::Answer => &["unique"],
    };
    let values = ["Unit", "3", "-1.5", "007", "yes", "FIELD", "The \"Imp\"\\ of O'Neil", "名前"];
    let mut samples = Vec::new();
    for (field, value) in fields.iter().flat_map(|field| values.map(|value| (field, value))) {
        samples.push(Phrase {
            field: (*field).into(),
            other: "cost".into(),
            zone: if value == "3" { "side deck" } else { "leader" }.into(),
            var: if value == "3" { "side" } else { "players" }.into(),
            table: "prices".into(),
            card: value.into(),
            value: value.into(),
            values: vec![value.into(), "Other".into()],
            number: if value == "3" { "-2" } else { "2.5" }.into(),
            text: value.into(),
            ..Phrase::default()
        });
    }
    samples
}

#[test]
fn every_shape_is_read_back_as_it_was_written() {
    with_glossary(|glossary| {
        assert_eq!(glossary.patterns.len(), SHAPES.len());
        for shape in SHAPES {
            for sample in shape.holds.iter().flat_map(|holds| samples(*holds)) {
                let text = Phrase { shape: shape.name.into(), ..sample }.write(shape.slot, glossary).unwrap();
                let read = Phrase::read(&text, shape.slot, glossary);
                assert_eq!(read.shape, shape.name, "{text}");
                assert_eq!(read.write(shape.slot, glossary).unwrap(), text);
            }
        }
    });
}

#[test]
fn a_shapes_words_have_the_blanks_of_its_pattern() {
    for shape in SHAPES {
        let mut holes: Vec<String> =
            shape.pattern.split(|c: char| !c.is_ascii_uppercase()).map(str::to_lowercase).collect();
        holes.retain(|hole| !hole.is_empty());
        holes.sort();
        holes.dedup();
        let mut blanks: Vec<&str> = shape.words.split(['{', '}']).skip(1).step_by(2).collect();
        blanks.sort();
        assert_eq!(blanks, holes, "{}", shape.name);
    }
}

#[test]
fn spacing_quotes_and_brackets_make_no_difference() {
    with_glossary(|glossary| {
        let read = Phrase::read_all("(card.type=='Unit') and not ('red' in tags) and cost>=2", Slot::Card, glossary);
        let written = Phrase::write_all(&read, Slot::Card, glossary).unwrap();
        assert_eq!(written.unwrap(), r#"type == "Unit" and "red" not in tags and cost >= 2"#);
    });
}

#[test]
fn what_only_resembles_a_shape_stays_an_expression() {
    with_glossary(|glossary| {
        for text in [
            r#"type == "Unit" or cost > 1"#,
            r#"type == "Unit" and (cost > 1 or unique)"#,
            r#"type == "Unit" if unique else cost > 1"#,
            r#""type" == "Unit""#,
            r#""tags" is subset(leader | values("tags"))"#,
            r#"tags is subset(leader | values("type"))"#,
            "type == leader[0].side",
            "type == leader[1].type",
            r#"cost == "3""#,
            "name == 1984",
            "cost == players",
            "cost >= 0.00000000001",
            "cost",
            "type in []",
            "1 <= cost <= 3",
            "type ==",
        ] {
            let read = Phrase::read_all(text, Slot::Card, glossary);
            assert_eq!((read.len(), &*read[0].shape, &*read[0].text), (1, EXPRESSION, text));
        }
    });
}

#[test]
fn an_expression_beside_other_conditions_keeps_its_meaning() {
    with_glossary(|glossary| {
        let mut phrases = Phrase::read_all("cost > 1 or unique", Slot::Card, glossary);
        phrases.extend(Phrase::read_all("type == 'Unit'", Slot::Card, glossary));
        let written = Phrase::write_all(&phrases, Slot::Card, glossary).unwrap();
        assert_eq!(written.unwrap(), r#"(cost > 1 or unique) and type == "Unit""#);
    });
}
