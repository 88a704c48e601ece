//! A rule's keys, each with its text.

use serde::{Deserialize, Serialize};

use crate::deck::format::{Format, MAIN, Measure, Rule, Term, Test};
use crate::deck::yaml::Node;
use crate::diag::Severity;
use crate::expr::Value;

/// The keys of a rule, in the order in which a new one has them.
const KEYS: [&str; 13] = [
    "name", "zone", "when", "where", "per", "require", "sum", "distinct", "min", "max", "exactly", "severity",
    "message",
];

/// Only `zone` and `per` can have more than one text. A key with none is not here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WrittenRule"))]
pub struct Written(Vec<(String, Vec<String>)>);

impl Written {
    /// A rule as a deck file has it, or a zone, whose one key is `where`.
    pub fn of_node(node: &Node) -> Self {
        let mut written = Self::default();
        for key in KEYS {
            let items = node.get(key).map(Node::items).unwrap_or_default();
            written.set(key, items.iter().filter_map(|item| item.text().ok()).map(str::to_owned));
        }
        written
    }

    /// A rule that has been read, perhaps from another deck's file.
    pub fn of_rule(rule: &Rule, format: &Format) -> Self {
        let text = |term: &Term| term.text().to_owned();
        let mut written = Self::default();
        if let Test::Admit(term) = &rule.test {
            written.set("where", [text(term)]);
            return written;
        }
        written.set("name", [rule.name.clone()]);
        written.set_zones(rule.zones.iter().map(|zone| format.zones[*zone].to_string()).collect());
        written.set("when", rule.when.iter().map(text));
        written.set("where", rule.filter.iter().map(text));
        written.set("per", rule.per.iter().map(text));
        match &rule.test {
            Test::Admit(term) | Test::Require(term) => written.set("require", [text(term)]),
            Test::Measure { measure, min, max } => {
                let key = if matches!(measure, Measure::Sum(_)) { "sum" } else { "distinct" };
                written.set(key, measure.term().map(text));
                let least = min.as_ref().map(text);
                let most = max.as_ref().map(text);
                if least == most {
                    written.set("exactly", least);
                } else {
                    written.set("min", least);
                    written.set("max", most);
                }
            }
        }
        written.set("severity", (rule.severity == Severity::Warning).then(|| "warning".to_owned()));
        written.set("message", rule.message.clone());
        written
    }

    /// Adds a key, unless it has no text.
    pub(super) fn set(&mut self, key: &str, texts: impl IntoIterator<Item = String>) {
        let texts: Vec<String> = texts.into_iter().filter(|text| !text.is_empty()).collect();
        if !texts.is_empty() {
            self.0.push((key.to_owned(), texts));
        }
    }

    /// The main zone alone goes without saying.
    pub(super) fn set_zones(&mut self, zones: Vec<String>) {
        if zones != [MAIN] {
            self.set("zone", zones);
        }
    }

    pub(super) fn all(&self, key: &str) -> &[String] {
        self.0.iter().find(|(own, _)| own == key).map_or(&[], |(_, texts)| texts)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).first().map(String::as_str)
    }

    /// The keys whose texts differ in `other`.
    pub(super) fn differences(&self, other: &Self) -> Vec<&'static str> {
        KEYS.into_iter().filter(|key| self.all(key) != other.all(key)).collect()
    }

    /// What a deck file has under `key`.
    pub(super) fn value(&self, key: &str) -> Option<Value> {
        match self.all(key) {
            [] => None,
            [text] => Some(Value::typed(text)),
            texts => Some(texts.iter().map(|text| Value::typed(text)).collect()),
        }
    }

    /// The whole rule, for a deck file.
    pub(super) fn to_value(&self) -> Value {
        let entries = KEYS.into_iter().filter_map(|key| Some((key, self.value(key)?)));
        Value::Map(std::sync::Arc::new(entries.collect()))
    }
}
