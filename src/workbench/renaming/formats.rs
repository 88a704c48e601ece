//! Renaming a format or one of its zones, which other formats, rules and saved lists name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Rename, spliced};
use crate::deck::field_name;
use crate::deck::format::{Format, heirs};
use crate::deck::yaml::{Entry, Kind, Node};
use crate::decklists::Referee;
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, Source, capitalised};
use crate::edit::Splice;
use crate::edit::yaml::Step;
use crate::expr;
use crate::legality::list::format_comments;
use crate::project::Project;
use crate::workbench::table::{below, from_another_deck};
use crate::workbench::trial::Trial;

/// The paths of the items under `key` that `is_it` picks. A single value is a list of one.
fn items_named(node: &Node, key: &str, path: &[Step], is_it: impl Fn(&str) -> bool) -> Vec<Vec<Step>> {
    let items = node.get(key).map(Node::items).unwrap_or_default();
    let named = items.iter().enumerate().filter(|(_, item)| item.text().is_ok_and(&is_it));
    named.map(|(index, _)| below(path, [key.into(), index.into()])).collect()
}

fn path_of(format: &Entry) -> [Step; 2] {
    ["formats".into(), (*format.key).into()]
}

/// What a format does with a card that has no heading. It goes by the names `main` and `sideboard`.
fn sorting_of(format: &Format) -> (usize, Vec<usize>) {
    (format.main(), format.sorting().map(|condition| condition.zone).collect())
}

impl Trial<'_> {
    pub(super) fn rename_format(&mut self, rename: &Rename, report: &mut Report) -> Outcome<()> {
        let before = self.project.clone();
        report.require(self.rewrite_format(rename))?;
        self.reload_in_place(report)?;
        report.require(self.rewrite_lists(&before, |referee, source| {
            let is_old = |name: &str| name.to_lowercase() == rename.old.to_lowercase();
            let names =
                format_comments(source).filter(|name| is_old(name.text()) && referee.format().name == rename.old);
            names.map(|name| Splice::replace(name.range(), &rename.new)).collect()
        }))
    }

    fn rewrite_format(&mut self, rename: &Rename) -> Result<()> {
        let Rename { old, new, .. } = rename;
        let deck = self.project.deck.clone();
        deck.formats.get(old).ok_or_else(|| rename.gone())?;
        rename.check_is_free(deck.formats.keys().map(String::as_str))?;
        let file = self.deck_file()?;
        let mut paths = items_named(&file.root, "legal_in", &[], |name| name == old);
        for format in file.root.entries_under("formats")? {
            paths.extend(items_named(&format.value, "extends", &path_of(format), |name| name == old));
        }
        for path in paths {
            self.set_setting(&path, new.as_str().into())?;
        }
        self.rekey_in("formats", old, new)
    }

    pub(super) fn rename_zone(&mut self, format: &str, rename: &Rename, report: &mut Report) -> Outcome<()> {
        let before = self.project.clone();
        let family = report.require(self.rewrite_zone(format, rename))?;
        self.reload_in_place(report)?;
        for name in &family {
            if sorting_of(&before.deck.formats[name]) != sorting_of(&self.project.deck.formats[name]) {
                let problem = Diagnostic::error(Code::BadName, "cards with no heading would go to another zone");
                return Err(report.fail(problem.hint("the names `main` and `sideboard` have that meaning")));
            }
        }
        report.require(self.rewrite_lists(&before, |referee, source| {
            let format = referee.format();
            let zone = format.zone(&rename.old).filter(|_| family.contains(&format.name));
            let places = zone.map(|zone| referee.read_leniently(source).names_in_headings(zone)).unwrap_or_default();
            let heading = capitalised(&rename.new.replace('_', " "));
            places.into_iter().map(|range| Splice::replace(range, &heading)).collect()
        }))
    }

    /// Gives the names of the formats that have the zone: this one, and those that build on it.
    fn rewrite_zone(&mut self, name: &str, rename: &Rename) -> Result<Vec<String>> {
        let Rename { old, new, .. } = rename;
        let deck = self.project.deck.clone();
        let format = deck.formats.get(name).ok_or_else(|| rename.gone())?;
        if format.zone(old).ok_or_else(|| rename.gone())? < format.inherited_zones {
            let message = format!("`{old}` comes from the format that `{name}` builds on");
            return Err(Diagnostic::error(Code::Edit, message).hint("rename it there"));
        }
        let file = self.deck_file()?;
        let own = file.root.entries_under("formats")?.iter().find(|entry| *entry.key == *name);
        let mut family = vec![own.ok_or_else(|| from_another_deck(name))?];
        family.extend(heirs(&file.root, name));
        let is_old = |name: &str| field_name(name) == field_name(old);
        let mut paths = Vec::new();
        for entry in &family {
            rename
                .check_is_free(deck.formats[&*entry.key].zones.iter().map(|zone| &**zone).filter(|it| !is_old(it)))?;
            paths.extend(items_named(&entry.value, "zones", &path_of(entry), is_old));
            for (index, rule) in entry.value.get("rules").map(Node::items).unwrap_or_default().iter().enumerate() {
                paths.extend(items_named(
                    rule,
                    "zone",
                    &below(&path_of(entry), ["rules".into(), index.into()]),
                    is_old,
                ));
            }
        }
        let is_in_family = |path: &[Step]| family.iter().any(|entry| path.starts_with(&path_of(entry)));
        for written in file.expressions(&deck).iter().filter(|written| is_in_family(&written.path)) {
            let spelt = written.zones.iter().find(|zone| is_old(zone)).unwrap_or(old);
            let places = expr::zone_mentions(written.text, spelt);
            if places.is_empty() {
                continue;
            }
            if !expr::is_plain_name(new) {
                let message = format!("a rule uses this zone's cards, and could not call it `{new}`");
                return Err(Diagnostic::error(Code::BadName, message).hint("use only plain letters, digits and `_`"));
            }
            let splices = places.into_iter().map(|range| Splice::replace(range, new)).collect();
            self.set_setting(&written.path, spliced(written.text, splices)?.into())?;
        }
        for path in paths {
            self.set_setting(&path, new.as_str().into())?;
        }

        // The keys go last, since the paths above lead through them.
        let family: Vec<String> = family.iter().map(|entry| entry.key.to_string()).collect();
        let file = self.deck_file()?;
        let mut keys = BTreeSet::new();
        for entry in
            file.root.entries_under("formats")?.iter().filter(|entry| family.iter().any(|it| **it == *entry.key))
        {
            if let Some(Node { kind: Kind::Map(zones), .. }) = entry.value.get("zones") {
                keys.extend(zones.iter().filter(|zone| is_old(&zone.key)).map(|zone| zone.key_span.range().start));
            }
        }
        self.rekey_at(&file, &keys, Some(new))?;
        Ok(family)
    }

    /// Makes the changes that `plan` gives for each saved list, which then has to be read just as it was `before`.
    fn rewrite_lists(&mut self, before: &Project, plan: impl Fn(&Referee, &Arc<Source>) -> Vec<Splice>) -> Result<()> {
        let old_referee = Referee::new(before, None)?;
        let new_referee = Referee::new(&self.project, None)?;
        for file in &self.before.lists {
            // One that is no text is no list either.
            let Ok(old) = before.files.text(file) else { continue };
            let splices = plan(&old_referee.for_list(&old), &old);
            let is_changed = !splices.is_empty();
            let new = Source::new(&old.name, spliced(&old.text, splices)?);
            if old_referee.reading_of(&old) != new_referee.reading_of(&new) {
                let message = format!("the list `{}` would no longer be read as it is", file.name());
                return Err(
                    Diagnostic::error(Code::Edit, message).hint("choose another name, or change that list first")
                );
            }
            if !is_changed {
                continue;
            }
            if self.text(file)?.text != old.text {
                self.is_overtaken = true;
                let problem = Diagnostic::error(Code::Changed, format!("`{file}` has changed since it was read"));
                return Err(problem.hint("try again"));
            }
            self.write_text(file, &new.text)?;
        }
        Ok(())
    }
}
