//! An edit worked out in memory, before anything is saved.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::cards::{Change, Home};
use super::edit::AddedCard;
use super::identity::Identities;
use super::misprints::{self, Loaded};
use super::{Applied, CardId, Edit, Policy, Seen, Snapshot, Typed, fields, version_of, writable};
use crate::deck::{Deck, table};
use crate::decklists::{ListEdit, Referee};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result, Source, counted};
use crate::edit::yaml::{self, Operation, Step};
use crate::files::{self, Loc, Rewrite};
use crate::project::{OpenOptions, Project};

pub struct Trial<'a> {
    pub(super) before: &'a Snapshot,
    pub(super) options: &'a OpenOptions,
    pub(super) policy: Policy,
    /// The deck with the edits so far, unless `is_stale`.
    pub(super) project: Project,
    pub(super) warnings: Report,
    pub(super) is_stale: bool,
    /// Whether an edit has touched the deck, and not only its lists.
    is_deck_changed: bool,
    /// Whether a file turned out to have changed since the deck was loaded.
    pub is_overtaken: bool,
    pub(super) identities: Identities,
    /// In the order in which they were last changed, so that a picture is saved before the card that names it.
    rewrites: IndexMap<Loc, Rewrite>,
    pub(super) applied: Applied,
}

/// An edit that is ready to be saved.
pub struct Tried {
    pub rewrites: Vec<Rewrite>,
    pub identities: Identities,
    pub applied: Applied,
}

fn not_one_card() -> Diagnostic {
    Diagnostic::error(Code::Edit, "this would not be read as one card").hint("give it a name or text")
}

impl<'a> Trial<'a> {
    pub fn new(before: &'a Snapshot, options: &'a OpenOptions, policy: Policy, identities: Identities) -> Self {
        Self {
            before,
            options,
            policy,
            project: before.project.clone(),
            warnings: Report::default(),
            is_stale: false,
            is_deck_changed: false,
            is_overtaken: false,
            identities,
            rewrites: IndexMap::new(),
            applied: Applied::default(),
        }
    }

    /// Makes an edit, and gives what to call it.
    pub fn make(&mut self, edit: &Edit, report: &mut Report) -> Outcome<String> {
        match edit {
            Edit::AddCard(typed) => self.add_card(typed, report),
            Edit::SetCard { card, fields } => self.set_card(card, fields, report),
            Edit::RemoveCard(card) => self.remove_card(card, report),
            Edit::Table(edit) => self.change_table(edit, report),
            Edit::Setting { path, operation } => report.require(self.change_setting(path, operation)),
            Edit::Rename(rename) => self.rename(rename, report),
            Edit::AddFile { path, bytes } => report.require(self.add_file(path, bytes)),
            Edit::SaveTemplate { file, text, replacing } => report.require(self.save_template(file, text, replacing)),
            Edit::SaveList { file, text, replacing } => {
                report.require(self.save_list(file, text, replacing.as_deref()))
            }
            Edit::MoveList { file, version, to } => report.require(self.move_list(file, version, to.as_deref())),
            Edit::ChangeList { file, format, edit } => self.change_list(file, format.as_deref(), edit, report),
            Edit::SaveRulebook { text, replacing } => report.require(self.save_rulebook(text, replacing.as_deref())),
            Edit::Called { label, edit } => self.make(edit, report).map(|_| label.clone()),
            Edit::Batch(edits) => {
                let mut labels = Vec::new();
                for edit in edits {
                    let label = self.make(edit, report)?;
                    // A picture comes with the card that shows it, and that is what the user did.
                    if edits.len() == 1 || !matches!(edit, Edit::AddFile { .. }) {
                        labels.push(label);
                    }
                }
                Ok(if labels.len() == 1 { labels.remove(0) } else { counted(edits.len(), "change") })
            }
        }
    }

    /// Holds the deck that the edits give to the policy.
    pub fn finish(mut self, report: &mut Report) -> Outcome<Tried> {
        self.bring_up_to_date(report)?;
        if self.policy.must_print && self.is_deck_changed {
            let before = Loaded { project: &self.before.project, warnings: &self.before.warnings };
            misprints::check_new(before, Loaded { project: &self.project, warnings: &self.warnings }, report)?;
        }
        let rewrites = self.rewrites.into_values().filter(|rewrite| rewrite.before != rewrite.after).collect();
        Ok(Tried { rewrites, identities: self.identities, applied: self.applied })
    }

    /// The deck with the edits so far.
    pub fn deck(&mut self, report: &mut Report) -> Outcome<&Project> {
        self.bring_up_to_date(report)?;
        Ok(&self.project)
    }

    // Files.

    /// What `file` holds with the edits so far.
    pub(super) fn contents(&mut self, file: &Loc) -> Result<Option<Vec<u8>>> {
        if !self.rewrites.contains_key(file) {
            let path = writable(&self.project, file, self.policy)?;
            let before = files::contents(&*self.options.host, path)?;
            self.rewrites.insert(file.clone(), Rewrite { file: path.to_owned(), after: before.clone(), before });
        }
        Ok(self.rewrites[file].after.clone())
    }

    pub(super) fn bytes(&mut self, file: &Loc) -> Result<Vec<u8>> {
        self.contents(file)?
            .ok_or_else(|| Diagnostic::error(Code::MissingFile, format!("there is no file at `{file}`")))
    }

    pub(super) fn text(&mut self, file: &Loc) -> Result<Arc<Source>> {
        files::source(file.to_string(), &self.bytes(file)?)
    }

    pub(super) fn write(&mut self, file: &Loc, bytes: Vec<u8>) -> Result<()> {
        self.replace(file, Some(bytes))
    }

    /// `None` removes the file.
    fn replace(&mut self, file: &Loc, after: Option<Vec<u8>>) -> Result<()> {
        self.contents(file)?;
        if let Some(rewrite) = self.rewrites.shift_remove(file) {
            self.rewrites.insert(file.clone(), Rewrite { after, ..rewrite });
        }
        Ok(())
    }

    /// Writes text in the encoding that the file has.
    pub(super) fn write_text(&mut self, file: &Loc, text: &str) -> Result<()> {
        let old = self.contents(file)?.unwrap_or_default();
        self.write(file, files::encode(text, &old))
    }

    pub(super) fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result<String> {
        let file = self.project.folder().join(path);
        if self.contents(&file)?.is_some_and(|old| old != bytes) {
            return Err(Diagnostic::error(Code::Changed, format!("another file has been saved as `{file}`"))
                .hint("it was left as it is"));
        }
        self.write(&file, bytes.to_vec())?;
        self.is_stale = true;
        Ok(format!("adding {path}"))
    }

    fn save_template(&mut self, file: &Loc, text: &str, replacing: &str) -> Result<String> {
        if version_of(self.text(file)?.text.as_bytes()) != replacing {
            let problem = Diagnostic::error(Code::Changed, format!("`{file}` has been changed by another program"));
            return Err(problem.hint("it was left as it is"));
        }
        self.write_text(file, text)?;
        Ok(format!("the change to {}", file.name()))
    }

    // The deck.

    pub(super) fn load(&mut self, report: &mut Report) -> Outcome<()> {
        let mut files = self.options.files();
        for (file, rewrite) in &self.rewrites {
            if let Some(bytes) = &rewrite.after {
                files.add_unsaved(file.clone(), bytes.clone());
            }
        }
        let mut problems = Report::default();
        let loaded = Project::load(files, &self.before.project.deck.file, &self.options.deck, &mut problems);
        report.check(problems.iter().filter(|problem| problem.is_error()).cloned())?;
        self.project = loaded?;
        self.warnings = problems;
        self.is_stale = false;
        self.is_deck_changed = true;
        Ok(())
    }

    fn bring_up_to_date(&mut self, report: &mut Report) -> Outcome<()> {
        if self.is_stale {
            self.load(report)?;
            self.identities.follow(&self.project.deck);
        }
        Ok(())
    }

    pub(super) fn change_setting(&mut self, path: &[Step], operation: &Operation) -> Result<String> {
        let file = self.project.deck.file.clone();
        if table::is_table(&file) {
            let problem =
                Diagnostic::error(Code::Edit, format!("`{file}` is a spreadsheet alone, which has no settings"));
            return Err(problem.hint("give it a deck.yaml that names it under `cards`"));
        }
        let text = yaml::edited(&self.text(&file)?, path, operation)?;
        self.write_text(&file, &text)?;
        self.is_stale = true;
        Ok(match path.first() {
            Some(Step::Key(key)) => format!("the change to `{key}`"),
            _ => "the change to the deck".to_owned(),
        })
    }

    fn save_rulebook(&mut self, text: &str, replacing: Option<&str>) -> Result<String> {
        let file = crate::rulebook::place_of(&self.project);
        let mut text = text.to_owned();
        // A file that has been deleted meanwhile is simply written again, since that loses nothing.
        if let Some(old) = self.contents(&file)? {
            if replacing != Some(&version_of(&old)) {
                return Err(Diagnostic::error(
                    Code::FileExists,
                    format!("`{file}` has been changed by another program"),
                ));
            }
            if self.text(&file)?.text.contains("\r\n") {
                text = text.replace("\r\n", "\n").replace('\n', "\r\n");
            }
        }
        self.write_text(&file, &text)?;
        Ok("the change to the rulebook".to_owned())
    }

    // Cards.

    /// The index of the card that an editor saw, if it still says what it did then.
    pub(super) fn find(&self, seen: &Seen) -> Result<usize> {
        let roster = self.identities.roster();
        let changed =
            |what: &str| Diagnostic::error(Code::CardChanged, format!("that card has been {what} since it was read"));
        let index = roster.ids.iter().position(|id| *id == seen.id).ok_or_else(|| changed("removed"))?;
        // An earlier edit of the same batch may have changed it, which is no surprise to the editor.
        let at_first = self.before.index_of(seen.id).map(|index| self.before.seen(index));
        if at_first.is_some_and(|at_first| at_first.stamp != seen.stamp) {
            return Err(changed("changed").card(self.project.deck.cards[index].label()));
        }
        Ok(index)
    }

    /// Changes the file that holds the card with this index, or would hold a new one. Gives that file.
    pub(super) fn rewrite_card(&mut self, index: Option<usize>, change: Change<'_>) -> Result<Loc> {
        let project = self.project.clone();
        let deck = &project.deck;
        writable(&project, &deck.file, self.policy)?;
        let home = match index {
            Some(index) => Home::of(deck, &deck.cards[index])?,
            None => Home::of_new_card(deck)?,
        };
        self.rewrite_home(deck, home, |source| home.rewritten(source, change))
    }

    /// Gives the file of `home` the text that `rewrite` makes of its present one. Gives that file.
    pub(super) fn rewrite_home(
        &mut self,
        deck: &Deck,
        home: Home<'_>,
        rewrite: impl FnOnce(&Arc<Source>) -> Result<String>,
    ) -> Result<Loc> {
        let file = home.file(deck);
        let old = self.bytes(file)?;
        let source = home.source(file, &old)?;
        // The places of its cards are those of the text that was loaded.
        let witness = deck.cards.iter().find(|card| card.origin.file == *file);
        if witness.is_some_and(|card| card.span.source.text != source.text) {
            self.is_overtaken = true;
            return Err(
                Diagnostic::error(Code::Changed, format!("`{file}` has changed since it was read")).hint("try again")
            );
        }
        self.write(file, home.encode(&rewrite(&source)?, &old)?)?;
        Ok(file.clone())
    }

    fn ids(&self) -> Vec<Option<CardId>> {
        self.identities.roster().ids.iter().copied().map(Some).collect()
    }

    /// Loads the deck after a change to one card, which has to leave it with just these.
    fn reload_with(&mut self, ids: Vec<Option<CardId>>, report: &mut Report) -> Outcome<()> {
        self.load(report)?;
        if self.project.deck.cards.len() != ids.len() {
            return Err(report.fail(not_one_card()));
        }
        self.identities.assign(&self.project.deck, ids);
        Ok(())
    }

    fn add_card(&mut self, typed: &Typed, report: &mut Report) -> Outcome<String> {
        let deck = self.deck(report)?.deck.clone();
        let typed = fields::respelt(&deck, typed, report);
        let values = report.require(fields::values(&deck, &typed))?;
        let file = report.require(self.rewrite_card(None, Change::Append(&values)))?;
        let mut ids = self.ids();
        ids.push(None);
        self.reload_with(ids, report)?;
        let index = deck.cards.len();
        let label = self.project.deck.cards[index].label();
        self.applied.added.push(AddedCard { id: self.identities.roster().ids[index], label: label.clone(), file });
        Ok(format!("adding {label}"))
    }

    fn set_card(&mut self, seen: &Seen, typed: &Typed, report: &mut Report) -> Outcome<String> {
        let deck = self.deck(report)?.deck.clone();
        let index = report.require(self.find(seen))?;
        let fields = report.require(fields::values(&deck, typed))?;
        let at = deck.cards[index].span.range().start;
        report.require(self.rewrite_card(Some(index), Change::Set { at, fields: &fields }))?;
        self.reload_with(self.ids(), report)?;
        Ok(format!("the change to {}", self.project.deck.cards[index].label()))
    }

    fn remove_card(&mut self, seen: &Seen, report: &mut Report) -> Outcome<String> {
        let deck = self.deck(report)?.deck.clone();
        let index = report.require(self.find(seen))?;
        let card = &deck.cards[index];
        report.require(self.rewrite_card(Some(index), Change::Remove { at: card.span.range().start }))?;
        let mut ids = self.ids();
        ids.remove(index);
        self.reload_with(ids, report)?;
        Ok(format!("deleting {}", card.label()))
    }

    // Decklists.

    fn save_list(&mut self, path: &Path, text: &str, replacing: Option<&str>) -> Result<String> {
        let file = Loc::disk(path);
        // A list that has been deleted meanwhile is simply written again, since that loses nothing.
        if let Some(old) = self.contents(&file)?
            && replacing != Some(&version_of(&old))
        {
            let message = match replacing {
                None => format!("`{file}` is there already"),
                Some(_) => format!("`{file}` has been changed by another program"),
            };
            return Err(Diagnostic::error(Code::FileExists, message).hint("choose another name, or delete it first"));
        }
        self.write_text(&file, text)?;
        let saved = self.contents(&file)?;
        self.applied.saved_lists.extend(saved);
        Ok(format!("saving {}", file.name()))
    }

    fn move_list(&mut self, path: &Path, version: &str, to: Option<&Path>) -> Result<String> {
        let file = Loc::disk(path);
        let Some(bytes) = self.contents(&file)?.filter(|bytes| version_of(bytes) == version) else {
            let problem =
                Diagnostic::error(Code::Changed, format!("`{}` has been changed by another program", file.name()));
            return Err(problem.hint("open it again first"));
        };
        let Some(new) = to.map(Loc::disk) else {
            self.replace(&file, None)?;
            return Ok(format!("deleting {}", file.name()));
        };
        if new != file {
            if self.contents(&new)?.is_some() {
                let problem = Diagnostic::error(Code::FileExists, format!("there is already a `{}`", new.name()));
                return Err(problem.hint("choose another name"));
            }
            // The new file comes first, so that a crash between the two leaves both.
            self.write(&new, bytes.clone())?;
            self.replace(&file, None)?;
        }
        self.applied.saved_lists.push(bytes);
        Ok(format!("renaming {}", file.name()))
    }

    fn change_list(
        &mut self,
        path: &Path,
        format: Option<&str>,
        edit: &ListEdit,
        report: &mut Report,
    ) -> Outcome<String> {
        let referee = Referee::new(self.deck(report)?, format);
        let referee = report.require(referee)?;
        let file = Loc::disk(path);
        let source = report.require(self.text(&file).map_err(|problem| match problem.code {
            Code::MissingFile => problem.hint(Hint::StartList),
            _ => problem,
        }))?;
        let changed = referee.change(&source, edit, report)?;
        if !changed.changes.is_empty() {
            report.require(self.write_text(&file, &changed.text))?;
        }
        self.applied.lists.push(changed);
        Ok(format!("the change to {}", file.name()))
    }
}
