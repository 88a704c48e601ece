//! A rule or a zone that is being written: how the lists would stand under it, and saving it.

use serde::{Deserialize, Serialize};

use super::formats::{is_within, is_written_at, own_format, own_rules, own_zone};
use super::problems::Problem;
use super::state::{Nothing, Studio};
use super::verdicts::Verdicts;
use super::{form, setup};
use crate::deck::format::{Format, Rule, Test, heirs};
use crate::deck::yaml::{self, Entry, Node};
use crate::decklists::format_named;
use crate::diag::{Code, Diagnostic, Outcome, Report, capitalised};
use crate::edit::yaml::{Operation, Step};
use crate::project::Project;
use crate::sentences::{Change, Gap, Glossary, Sentence, Vocabulary, Written, rule_changes, zone_changes};
use crate::workbench::{Defined, Edit, Rename};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleDraft {
    format: String,
    /// A zone has the sentence's name and its conditions on cards. A new one gets a rule for any bounds.
    #[serde(default)]
    is_zone: bool,
    /// What it takes the place of, unless it is new.
    was: Option<Former>,
    sentence: Sentence,
    /// For a new zone, the format's own rules that are to count it as well.
    #[serde(default)]
    joins: Vec<Former>,
}

/// A rule or a zone as the page saw it. Another program may have moved or changed it since.
#[derive(Deserialize)]
struct Former {
    /// `None` if it is inherited.
    place: Option<usize>,
    written: Written,
    sentence: Sentence,
}

/// What saving a draft would come to.
#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RuleTrial {
    /// What the file would have, unless a blank is empty.
    written: Option<Written>,
    /// That, read again, so that expressions which fit a shape can become menus.
    reread: Option<Sentence>,
    problems: Vec<RuleProblem>,
    /// Whether what it takes the place of has been changed or removed by someone else.
    is_overtaken: bool,
    /// `None` if it could not be saved.
    verdicts: Option<Verdicts>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleProblem {
    /// The key of the rule that it is in, or empty.
    key: String,
    problem: Problem,
}

/// A draft, worked out against the deck file as it is.
struct Plan {
    edit: Edit,
    written: Written,
    reread: Sentence,
    /// Where the rule will be among the format's own.
    place: usize,
}

const OVERTAKEN: &str = "was";

fn gap(key: &'static str, message: impl Into<String>, hint: &str) -> Gap {
    Gap { key, problem: Diagnostic::error(Code::Rule, message).hint(hint) }
}

fn overtaken() -> Gap {
    let problem = Diagnostic::error(Code::Changed, "this has been changed or removed elsewhere since you opened it");
    Gap { key: OVERTAKEN, problem }
}

pub fn try_out(studio: &Studio, draft: RuleDraft, report: &mut Report) -> Outcome<RuleTrial> {
    studio.with_bench(report, |bench, report| {
        let snapshot = bench.current(report)?;
        let plan = match draft.plan(&snapshot.project, report)? {
            Ok(plan) => plan,
            Err(Gap { key, problem }) => {
                let problems = vec![RuleProblem { key: key.to_owned(), problem: Problem::of(&problem) }];
                return Ok(RuleTrial { problems, is_overtaken: key == OVERTAKEN, ..RuleTrial::default() });
            }
        };
        let mut errors = Report::default();
        let mut trial = RuleTrial::default();
        match bench.tried(&plan.edit, &mut errors) {
            Ok(project) => {
                let doubts = &report.require(format_named(&project.deck, &draft.format))?.doubts;
                trial.problems = draft.placed(doubts, plan.place);
                trial.verdicts = Some(Verdicts::of(&project, &snapshot.lists, &draft.format, report)?);
            }
            Err(_) => trial.problems = draft.placed(&errors, plan.place),
        }
        Ok(RuleTrial { written: Some(plan.written), reread: Some(plan.reread), ..trial })
    })
}

pub fn save(studio: &Studio, draft: RuleDraft, report: &mut Report) -> Outcome<Nothing> {
    report.require(form::check_untranslated(studio))?;
    studio.with_bench(report, |bench, report| {
        bench.apply_planned(report, |snapshot, report| {
            let plan = draft.plan(&snapshot.project, report)?;
            report.require(plan.map(|plan| plan.edit).map_err(|gap| gap.problem))
        })
    })?;
    Ok(Nothing {})
}

impl RuleDraft {
    /// Fails if the format cannot be changed at all. A gap is for the user to fill.
    fn plan(&self, project: &Project, report: &mut Report) -> Outcome<Result<Plan, Gap>> {
        let deck = &project.deck;
        let file = setup::deck_file(project, report)?;
        let Some((format, node)) =
            deck.formats.get(&self.format).zip(file.as_ref().and_then(|file| own_format(file, &self.format)))
        else {
            let message = format!("this deck's file has no format `{}`", self.format);
            return Err(report.fail(Diagnostic::error(Code::UnknownFormat, message)));
        };
        let vocabulary = Vocabulary::of(deck);
        let mut zones = (*format.zones).clone();
        if self.is_zone {
            zones.insert(self.sentence.name.trim().into());
        }
        let heirs = file.as_ref().map(|file| heirs(file, &self.format)).unwrap_or_default();
        let glossary = Glossary::new(deck, &vocabulary, &zones);
        let planner = Planner { draft: self, format, node, heirs, layers: &deck.layers, glossary };
        Ok(if self.is_zone { planner.zone() } else { planner.rule() })
    }

    /// Each problem with the key that it is in. Warnings about other rules are left out.
    fn placed(&self, problems: &[Diagnostic], place: usize) -> Vec<RuleProblem> {
        // They point into the text that was tried, so its tree says where the draft is.
        let texts = problems.iter().filter_map(|problem| problem.span.as_ref()).map(|span| &span.source);
        let mut sources: Vec<_> = texts.collect();
        sources.dedup_by_key(|source| &source.name);
        let files: Vec<Node> =
            sources.iter().filter_map(|source| yaml::parse(source, &mut Report::default()).ok()).collect();
        let nodes: Vec<&Node> = files.iter().filter_map(|file| self.node_in(file, place)).collect();
        let mut placed = Vec::new();
        for problem in problems {
            let node = nodes.iter().find(|node| is_within(problem, &node.span));
            if node.is_none() && !problem.is_error() {
                continue;
            }
            let entries = node.and_then(|node| node.entries().ok()).unwrap_or_default();
            let entry = entries.iter().find(|entry| is_within(problem, &entry.value.span));
            let key = entry.map(|entry| entry.key.to_lowercase()).unwrap_or_default();
            placed.push(RuleProblem { key, problem: Problem::of(problem) });
        }
        placed.truncate(super::problems::MOST_PROBLEMS);
        placed
    }

    fn node_in<'a>(&self, file: &'a Node, place: usize) -> Option<&'a Node> {
        let format = own_format(file, &self.format)?;
        if self.is_zone { own_zone(format, self.sentence.name.trim())?.node } else { own_rules(format).get(place) }
    }
}

/// The places of a format's own rules that have this name.
fn namesakes(format: &Node, name: &str) -> Vec<usize> {
    let is_named = |(_, rule): &(usize, &Node)| Written::of_node(rule).get("name") == Some(name);
    own_rules(format).iter().enumerate().filter(is_named).map(|(place, _)| place).collect()
}

/// The edit that names one of a format's own rules.
fn naming(format: &str, place: usize, name: &str) -> Edit {
    let path = vec!["formats".into(), Step::from(format), "rules".into(), place.into(), "name".into()];
    Edit::Setting { path, operation: Operation::Set(name.into()) }
}

struct Naming {
    name: String,
    edits: Vec<Edit>,
}

struct Planner<'a> {
    draft: &'a RuleDraft,
    format: &'a Format,
    /// The format as the deck file has it.
    node: &'a Node,
    /// The file's formats that build on it, at any remove.
    heirs: Vec<&'a Entry>,
    /// The deck's file, and then those that it extends.
    layers: &'a [Node],
    glossary: Glossary<'a>,
}

impl Planner<'_> {
    fn rule(&self) -> Result<Plan, Gap> {
        let RuleDraft { sentence, was, .. } = self.draft;
        let name = sentence.name.trim();
        let former_name = was.as_ref().and_then(|was| was.written.get("name"));
        self.check_name(name, former_name)?;
        let place = was.as_ref().map(|was| self.find(was)).transpose()?.flatten();
        let naming = if was.is_some() && place.is_none() { self.name_for_inherited(name)? } else { None };
        let written = match &naming {
            Some(Naming { name, .. }) => Sentence { name: name.clone(), ..sentence.clone() }.write(&self.glossary)?,
            None => sentence.write(&self.glossary)?,
        };
        let changes = match was.as_ref().zip(place) {
            Some((was, place)) => {
                let old = Sentence::read(&was.written, &self.glossary).write(&self.glossary)?;
                rule_changes(self.node, Some((place, &old)), &written)
            }
            None => rule_changes(self.node, None, &written),
        };
        let label = if was.is_some() { "the change to the rule" } else { "adding the rule" };
        let mut edits = self.settings(changes);
        edits.extend(naming.into_iter().flat_map(|naming| naming.edits));
        if let Some(former) = former_name.filter(|former| *former != name) {
            edits.extend(self.renames_in_heirs(former, name)?);
        }
        Ok(Plan {
            edit: Edit::Batch(edits).called(format!("{label} {name}").trim_end()),
            reread: Sentence::read(&written, &self.glossary),
            place: place.unwrap_or(own_rules(self.node).len()),
            written,
        })
    }

    /// An inherited rule with no name goes by its place, as in `Rule 2`, which another may come to have. So it is named
    /// before it is replaced.
    fn name_for_inherited(&self, name: &str) -> Result<Option<Naming>, Gap> {
        let Some(rule) = self.format.rules.iter().find(|rule| rule.name == name) else { return Ok(None) };
        let is_it = |node: &Node| !node.has("name") && is_written_at(rule, node);
        for (depth, file) in self.layers.iter().enumerate() {
            for base in file.entries_under("formats").unwrap_or_default() {
                let Some(place) = own_rules(&base.value).iter().position(is_it) else { continue };
                if depth > 0 {
                    let message = "a rule takes the place of an inherited one by its name, and this one has none";
                    return Err(gap("name", message, "name it first, in the deck that this one extends"));
                }
                let is_free = |new: &String| self.format.rules.iter().all(|other| other.name != *new);
                let mut names = (place + 1..).map(|number| format!("Rule {number} of {}", base.key));
                let new = names.find(is_free).unwrap_or_default();
                let mut edits = vec![naming(&base.key, place, &new)];
                // Another format may replace it already, by the name that it went by.
                for heir in heirs(file, &base.key) {
                    edits.extend(namesakes(&heir.value, name).into_iter().map(|place| naming(&heir.key, place, &new)));
                }
                return Ok(Some(Naming { name: new, edits }));
            }
        }
        Ok(None)
    }

    /// A rule takes the place of any inherited one of its name, which must never come about by chance.
    fn check_name(&self, name: &str, former: Option<&str>) -> Result<(), Gap> {
        let was = self.draft.was.as_ref();
        let is_inherited = was.is_some_and(|was| was.place.is_none());
        // A zone's condition goes by the zone's name, and is never replaced by a rule.
        let is_named = |rule: &&Rule| rule.name == name && !matches!(rule.test, Test::Admit(_));
        if is_inherited && self.format.rules.iter().filter(is_named).count() > 1 {
            let message = format!("several inherited rules are called `{name}`, and this would replace them all");
            return Err(gap("name", message, "give them different names in the format that they come from"));
        }
        if former == Some(name) {
            return Ok(());
        }
        if is_inherited {
            let hint = "switch that one off and add another, if you want a new name";
            return Err(gap("name", "a rule takes the place of an inherited one by having its name", hint));
        }
        if !namesakes(self.node, name).is_empty() || self.format.rules.iter().any(|rule| rule.name == name) {
            return Err(gap("name", format!("there is already a `{name}`"), "choose another name"));
        }
        if let Some(heir) = self.heirs.iter().find(|heir| !namesakes(&heir.value, name).is_empty()) {
            let message = format!("`{}` has a rule of this name, which would take this one's place there", heir.key);
            return Err(gap("name", message, "choose another name"));
        }
        Ok(())
    }

    /// A rule that replaces this one, or switches it off, does so by its name, and has to follow a change of that.
    fn renames_in_heirs(&self, former: &str, name: &str) -> Result<Vec<Edit>, Gap> {
        let mut edits = Vec::new();
        for heir in &self.heirs {
            for place in namesakes(&heir.value, former) {
                if namesakes(self.node, former).len() > 1 {
                    let message = format!("`{}` replaces this rule and another by the name that they share", heir.key);
                    return Err(gap("name", message, "take that out first"));
                }
                if name.is_empty() {
                    return Err(gap("name", format!("`{}` knows this rule by its name", heir.key), "give it one"));
                }
                edits.push(naming(&heir.key, place, name));
            }
        }
        Ok(edits)
    }

    /// Where the rule is now among the format's own, unless it is inherited.
    fn find(&self, was: &Former) -> Result<Option<usize>, Gap> {
        let rules = own_rules(self.node);
        let Some(place) = was.place else {
            let is_replaced = rules.iter().any(|rule| Written::of_node(rule).get("name") == was.written.get("name"));
            return if is_replaced { Err(overtaken()) } else { Ok(None) };
        };
        let is_it = |place: &usize| rules.get(*place).is_some_and(|rule| Written::of_node(rule) == was.written);
        Some(place).filter(is_it).or_else(|| (0..rules.len()).find(is_it)).map(Some).ok_or_else(overtaken)
    }

    fn zone(&self) -> Result<Plan, Gap> {
        let RuleDraft { sentence, was, .. } = self.draft;
        let name = sentence.name.trim();
        if !name.chars().any(char::is_alphanumeric) {
            return Err(gap("name", "a zone needs a name", "it is the heading in a player's list"));
        }
        if was.is_none() && self.format.zone(name).is_some() {
            return Err(gap("name", format!("there is already a zone `{name}`"), "choose another name"));
        }
        let written = sentence.write_as_zone(&self.glossary)?;
        // All else is changed under the name that it has, and then it is renamed.
        let former_name = was.as_ref().map_or(name, |was| &was.sentence.name);
        let own = own_zone(self.node, former_name).map(|own| own.node.map(Written::of_node).unwrap_or_default());
        if was.as_ref().is_some_and(|was| own.as_ref() != was.place.map(|_| &was.written)) {
            return Err(overtaken());
        }
        let old = own.map(|own| Sentence::read(&own, &self.glossary).write_as_zone(&self.glossary)).transpose()?;
        let mut changes = zone_changes(self.node, former_name, old.as_ref(), &written);
        if was.is_none() && sentence.has_bounds() {
            changes.extend(rule_changes(self.node, None, &self.size_rule(name)?));
        }
        for rule in self.draft.joins.iter().filter(|_| was.is_none()) {
            changes.extend(self.widened(rule, name)?);
        }
        let label = if was.is_some() { "the change to the zone" } else { "adding the zone" };
        let reread = Sentence { filter: Sentence::read(&written, &self.glossary).filter, ..sentence.clone() };
        let mut edits = self.settings(changes);
        if former_name != name {
            let what = Defined::Zone { format: self.draft.format.clone() };
            edits.push(Edit::Rename(Rename { what, old: former_name.to_owned(), new: name.to_owned() }));
        }
        let edit = Edit::Batch(edits).called(format!("{label} {name}"));
        Ok(Plan { edit, written, reread, place: 0 })
    }

    /// The changes that have a rule count one more zone.
    fn widened(&self, rule: &Former, zone: &str) -> Result<Vec<Change>, Gap> {
        let Ok(Some(place)) = self.find(rule) else {
            let name = rule.written.get("name").unwrap_or("a rule");
            return Err(gap(
                "joins",
                format!("`{name}` has been changed elsewhere"),
                "choose again which rules count it",
            ));
        };
        let mut sentence = Sentence::read(&rule.written, &self.glossary);
        let old = sentence.write(&self.glossary)?;
        sentence.zone.push(zone.to_owned());
        Ok(rule_changes(self.node, Some((place, &old)), &sentence.write(&self.glossary)?))
    }

    /// The rule that holds a new zone to the draft's bounds.
    fn size_rule(&self, zone: &str) -> Result<Written, Gap> {
        let name = format!("{} size", capitalised(zone));
        self.check_name(&name, None)?;
        let Sentence { min, max, exactly, .. } = self.draft.sentence.clone();
        Sentence { name, zone: vec![zone.to_owned()], min, max, exactly, ..Sentence::default() }.write(&self.glossary)
    }

    fn settings(&self, changes: Vec<Change>) -> Vec<Edit> {
        let setting = |Change { path, operation }: Change| {
            let format: [Step; 2] = ["formats".into(), self.draft.format.as_str().into()];
            Edit::Setting { path: format.into_iter().chain(path).collect(), operation }
        };
        changes.into_iter().map(setting).collect()
    }
}
