//! One rule as a sentence, and back.

use serde::{Deserialize, Serialize};

use super::phrase::{Phrase, unfinished};
use super::shapes::Slot;
use super::{Glossary, Written};
use crate::deck::field_name;
use crate::deck::format::MAIN;
use crate::diag::Diagnostic;
use crate::expr::Value;

/// What a rule asks of its cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SentenceAsks"))]
#[serde(rename_all = "lowercase")]
pub enum Asks {
    /// How many there are.
    #[default]
    Count,
    Sum,
    Distinct,
    Require,
    /// Nothing: it switches off the inherited rule of its name.
    Off,
}

/// The parts are named for the rule's keys. Those that `asks` has no use for are ignored, so an editor can keep them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Sentence {
    pub name: String,
    pub asks: Asks,
    pub zone: Vec<String>,
    pub when: Vec<Phrase>,
    #[serde(rename = "where")]
    pub filter: Vec<Phrase>,
    pub per: Vec<Phrase>,
    pub require: Vec<Phrase>,
    /// Each of these has one phrase at most.
    pub sum: Vec<Phrase>,
    pub distinct: Vec<Phrase>,
    pub min: Vec<Phrase>,
    pub max: Vec<Phrase>,
    pub exactly: Vec<Phrase>,
    pub is_warning: bool,
    pub message: String,
}

/// What keeps a sentence from being written, and the key that it is in.
#[derive(Debug)]
pub struct Gap {
    pub key: &'static str,
    pub problem: Diagnostic,
}

impl Sentence {
    pub fn read(written: &Written, glossary: &Glossary<'_>) -> Self {
        let conditions =
            |key: &str, slot| written.get(key).map(|text| Phrase::read_all(text, slot, glossary)).unwrap_or_default();
        let each = |key: &str, slot| written.all(key).iter().map(|text| Phrase::read(text, slot, glossary)).collect();
        let has = |key: &str| written.get(key).is_some();
        let is_off = written.get("when").is_some_and(|when| Value::typed(when) == Value::Bool(false));
        let asks = if is_off {
            Asks::Off
        } else if has("require") {
            Asks::Require
        } else if has("sum") {
            Asks::Sum
        } else if has("distinct") {
            Asks::Distinct
        } else {
            Asks::Count
        };
        Self {
            name: written.get("name").unwrap_or_default().to_owned(),
            asks,
            zone: zones(written, glossary),
            when: if is_off { Vec::new() } else { conditions("when", Slot::List) },
            filter: conditions("where", Slot::Card),
            per: each("per", Slot::Group),
            require: conditions("require", Slot::Card),
            sum: each("sum", Slot::Total),
            distinct: each("distinct", Slot::Group),
            min: each("min", Slot::Bound),
            max: each("max", Slot::Bound),
            exactly: each("exactly", Slot::Bound),
            is_warning: written.get("severity").is_some_and(|severity| severity.eq_ignore_ascii_case("warning")),
            message: written.get("message").unwrap_or_default().to_owned(),
        }
    }

    pub fn write(&self, glossary: &Glossary<'_>) -> Result<Written, Gap> {
        let mut writer = Writer { written: Written::default(), glossary };
        writer.written.set("name", [self.name.trim().to_owned()]);
        if self.asks == Asks::Off {
            writer.written.set("when", ["false".to_owned()]);
            return Ok(writer.written);
        }
        if self.zone.is_empty() {
            return Err(Gap { key: "zone", problem: unfinished("choose at least one zone") });
        }
        writer.written.set_zones(self.zone.clone());
        writer.conditions("when", &self.when, Slot::List)?;
        writer.conditions("where", &self.filter, Slot::Card)?;
        writer.each("per", &self.per, Slot::Group)?;
        match self.asks {
            Asks::Require => writer.conditions("require", needed("require", &self.require)?, Slot::Card)?,
            Asks::Sum => writer.each("sum", needed("sum", &self.sum)?, Slot::Total)?,
            Asks::Distinct => writer.each("distinct", needed("distinct", &self.distinct)?, Slot::Group)?,
            Asks::Count | Asks::Off => {}
        }
        if self.asks != Asks::Require {
            writer.each("min", &self.min, Slot::Bound)?;
            writer.each("max", &self.max, Slot::Bound)?;
            writer.each("exactly", &self.exactly, Slot::Bound)?;
        }
        writer.written.set("severity", self.is_warning.then(|| "warning".to_owned()));
        writer.written.set("message", [self.message.trim().to_owned()]);
        Ok(writer.written)
    }

    /// Its conditions on cards alone, which are all that a zone has.
    pub fn write_as_zone(&self, glossary: &Glossary<'_>) -> Result<Written, Gap> {
        let mut writer = Writer { written: Written::default(), glossary };
        writer.conditions("where", &self.filter, Slot::Card)?;
        Ok(writer.written)
    }

    pub fn has_bounds(&self) -> bool {
        [&self.min, &self.max, &self.exactly].iter().any(|bound| !bound.is_empty())
    }
}

/// The rule's zones as the format spells them.
fn zones(written: &Written, glossary: &Glossary<'_>) -> Vec<String> {
    let spelt = |name: &str| {
        let mut known = glossary.names.zones.into_iter().flatten();
        known.find(|zone| field_name(zone) == field_name(name)).map_or(name, |zone| zone).to_owned()
    };
    match written.all("zone") {
        [] => vec![spelt(MAIN)],
        names => names.iter().map(|name| spelt(name)).collect(),
    }
}

fn needed<'a>(key: &'static str, phrases: &'a [Phrase]) -> Result<&'a [Phrase], Gap> {
    if phrases.is_empty() {
        return Err(Gap { key, problem: unfinished("say what the rule is about") });
    }
    Ok(phrases)
}

struct Writer<'a> {
    written: Written,
    glossary: &'a Glossary<'a>,
}

impl Writer<'_> {
    fn conditions(&mut self, key: &'static str, phrases: &[Phrase], slot: Slot) -> Result<(), Gap> {
        let text = Phrase::write_all(phrases, slot, self.glossary).map_err(|problem| Gap { key, problem })?;
        self.written.set(key, text);
        Ok(())
    }

    fn each(&mut self, key: &'static str, phrases: &[Phrase], slot: Slot) -> Result<(), Gap> {
        let texts: Result<Vec<String>, _> = phrases.iter().map(|phrase| phrase.write(slot, self.glossary)).collect();
        self.written.set(key, texts.map_err(|problem| Gap { key, problem })?);
        Ok(())
    }
}
