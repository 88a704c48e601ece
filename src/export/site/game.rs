//! The deck that a site's players are given. It is opened and drawn as a browser would, and held to the real one.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flat::Flattener;
use crate::deck::yaml::{Kind, Node};
use crate::deck::{self, Card, DECK_FILES, Deck};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Span};
use crate::export::needs::{Needs, drawn_afresh};
use crate::expr::Value;
use crate::face::Faces;
use crate::files::zipped::Tree;
use crate::files::{Files, Loc};
use crate::host::{self, Memory};
use crate::project::Project;

/// The keys of a rule whose values are words for people.
const PROSE: [&str; 5] = ["name", "message", "severity", "zone", "extends"];

/// The deck's files with no private field in them. It is refused if something needs one, and is `None`, with a warning,
/// if its cards would differ for any other reason.
pub fn for_players(project: &Project, report: &mut Report) -> Outcome<Option<Tree>> {
    let deck = &project.deck;
    let private: Vec<&str> = deck.keys.iter().map(|key| &**key).filter(|key| deck.is_private(key)).collect();
    for field in &private {
        if let Some(span) = in_rules(deck, field, &PROSE) {
            return Err(report.fail(needed("a rule", field).at(span)));
        }
    }
    let mut names = FxHashSet::default();
    let has_namesakes = deck.cards.iter().any(|card| !names.insert(card.name().to_lowercase()));
    if has_namesakes && private.contains(&"id") {
        return Err(report.fail(needed("a list that tells cards of one name apart", "id")));
    }
    report.extend(private.iter().filter_map(|field| told_apart_by(deck, field)));
    if let Some((name, span)) = translated_for_a_rule(deck) {
        let message = format!("the site has no deck builder, because a rule would read the translation of `{name}`");
        let hint = "publish the deck builder in the language that the rules are written in";
        report.push(Diagnostic::warning(Code::NoBuilder, message).at(span).hint(hint));
        return Ok(None);
    }

    let needs = drawn_afresh(project);
    let flattener = Flattener::new(project, &needs.files);
    let tree = report.require(flattener.without(&private))?;
    let Some(why) = difference(project, &needs, &tree, &private) else { return Ok(Some(tree)) };

    let differs_without = |fields: &[&str]| {
        flattener.without(fields).is_ok_and(|tree| difference(project, &needs, &tree, fields).is_some())
    };
    if !private.is_empty() && !differs_without(&[]) {
        let field = private.iter().find(|field| differs_without(&[field])).unwrap_or(&private[0]);
        return Err(report.fail(needed("a template or a computed field", field)));
    }
    let problem = Diagnostic::warning(Code::NoBuilder, format!("the site has no deck builder, because {why}"));
    report.push(problem.hint("a browser has only the built-in fonts and what is in the deck's own folder"));
    Ok(None)
}

/// A warning if lists may choose among cards of one name by a private field, such as a set's code.
fn told_apart_by(deck: &Deck, field: &str) -> Option<Diagnostic> {
    let is_public = |key: &&Arc<str>| !deck.is_private(key) && ***key != *"count";
    let mut firsts: FxHashMap<String, &Card> = FxHashMap::default();
    let card = deck.cards.iter().find(|card| {
        let first = *firsts.entry(card.name().to_lowercase()).or_insert(card);
        let differs_in = |key: &str| first.get(key) != card.get(key);
        let is_one_word = card.get(field).to_text().split_whitespace().count() == 1;
        is_one_word && differs_in(field) && deck.keys.iter().filter(is_public).any(|key| differs_in(key))
    })?;
    let name = card.name();
    let value = card.get(field);
    let message =
        format!("the deck builder cannot tell which card `{name} ({value})` is, because `{field}` is private");
    let hint = format!("if lists name cards in that way, give `{field}` another role");
    Some(Diagnostic::warning(Code::PrivateField, message).at(&card.span).hint(hint))
}

/// A field or a var that a translation changes, and where a rule uses it. Players get the translation alone.
fn translated_for_a_rule(deck: &Deck) -> Option<(&str, &Span)> {
    let original = deck.for_rules();
    let is_translated =
        |key: &&Arc<str>| original.cards.iter().zip(&deck.cards).any(|(was, is)| was.get(key) != is.get(key));
    let fields = original.keys.iter().filter(is_translated).map(|key| &**key);
    let vars = original.vars.iter().filter(|(name, value)| deck.vars.get(name) != Some(value)).map(|(name, _)| &**name);
    // Grouping by a field comes to the same if just the same cards are alike in both languages.
    let groups_alike = |key: &str| {
        let pairs =
            original.cards.iter().zip(&deck.cards).map(|(was, is)| (was.get(key).to_string(), is.get(key).to_string()));
        let pairs: FxHashSet<(String, String)> = pairs.collect();
        let (firsts, seconds): (FxHashSet<_>, FxHashSet<_>) = pairs.iter().cloned().unzip();
        original.keys.contains(key) && firsts.len() == pairs.len() && seconds.len() == pairs.len()
    };
    let with_grouping = [&PROSE[..], &["per", "distinct"]].concat();
    let passed_over = |name: &str| if groups_alike(name) { &with_grouping[..] } else { &PROSE[..] };
    fields.chain(vars).find_map(|name| Some((name, in_rules(deck, name, passed_over(name))?)))
}

fn in_rules<'a>(deck: &'a Deck, name: &str, passed_over: &[&str]) -> Option<&'a Span> {
    deck.layers.iter().filter_map(|layer| layer.get("formats")).find_map(|node| mention(node, name, passed_over))
}

fn needed(by: &str, field: &str) -> Diagnostic {
    Diagnostic::error(Code::PrivateField, format!("{by} needs `{field}`, which is private and so cannot be published"))
        .hint(format!("give `{field}` another role, or stop using it there"))
        .hint(Hint::GalleryAlone)
}

/// Where an expression below `node` has `field` as a word. A filter takes a field's name in quotes, so those count.
fn mention<'a>(node: &'a Node, field: &str, passed_over: &[&str]) -> Option<&'a Span> {
    match &node.kind {
        Kind::Null => None,
        Kind::Scalar(text) => {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.any(|word| word == field).then_some(&node.span)
        }
        Kind::List(items) => items.iter().find_map(|item| mention(item, field, passed_over)),
        Kind::Map(entries) => {
            let is_prose = |key: &str, value: &Node| passed_over.contains(&key) && !matches!(value.kind, Kind::Map(_));
            let expressions = entries.iter().filter(|entry| !is_prose(&entry.key, &entry.value));
            expressions.into_iter().find_map(|entry| mention(&entry.value, field, passed_over))
        }
    }
}

/// The first way in which the deck in `tree` is not the real one, apart from the fields `left_out`.
fn difference(real: &Project, needs: &Needs, tree: &Tree, left_out: &[&str]) -> Option<String> {
    // This host has no fonts of its own, as a browser has none.
    let memory = Memory::default();
    let folder = Loc::disk(&real.deck.id);
    for (path, bytes) in tree {
        memory.put(format!("{folder}/{path}"), bytes.clone());
    }
    let host: host::Shared = Arc::new(memory);
    let mut problems = Report::default();
    let loaded =
        Project::load(Files::new(&host), &folder.join(DECK_FILES[0]), &deck::Options::default(), &mut problems);
    let Ok(copy) = loaded else {
        return problems.into_iter().find(Diagnostic::is_error).map(|problem| problem.message.clone());
    };
    if copy.deck.cards.len() != real.deck.cards.len() {
        return Some("some of its cards would be lost".into());
    }
    let pairs = || real.deck.cards.iter().zip(&copy.deck.cards);
    if let Some(why) = pairs().find_map(|(card, other)| value_that_differs(&real.deck, card, other, left_out)) {
        return Some(why);
    }
    let drawn = drawn_afresh(&copy);
    let ids = |faces: &Faces| (faces.front.art.id, faces.back.as_ref().map(|back| back.art.id));
    let changed = needs.faces.iter().zip(&drawn.faces).position(|(one, other)| ids(one) != ids(other));
    let errors = |report: &Report| report.iter().filter(|problem| problem.is_error()).count();
    if changed.is_none() && errors(&drawn.problems) <= errors(&needs.problems) {
        return None;
    }
    let label = real.deck.cards.get(changed.unwrap_or(0)).map(Card::label).unwrap_or_default();
    let new = drawn.problems.iter().find(|problem| !needs.problems.has(problem.code));
    let cause = new.map(|problem| format!(": {}", problem.message)).unwrap_or_default();
    Some(format!("{label} would look different there{cause}"))
}

fn value_that_differs(deck: &Deck, card: &Card, other: &Card, left_out: &[&str]) -> Option<String> {
    let is_same = |one: &Value, other: &Value| one.to_json() == other.to_json() && one.to_text() == other.to_text();
    // The paths of files may have changed. What they lead to is compared when the cards are drawn.
    let compared = deck
        .keys
        .iter()
        .filter(|field| !left_out.contains(&&***field) && !super::flat::may_be_placed(field, card.get(field)));
    let field = compared.into_iter().find(|field| !is_same(card.get(field), other.get(field)))?;
    Some(format!("the `{field}` of {} would be read differently there", card.label()))
}
