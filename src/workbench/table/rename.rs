//! Renaming a field, in the cards and in all that uses it.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;

use super::columns::{check_is_own, new_field};
use super::naming::{column_of, from_another_deck};
use crate::deck::{Deck, Purpose, Reference, field_name};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, Source};
use crate::edit::table::Editor;
use crate::edit::{Splice, with_splices};
use crate::expr::{self, Sight};
use crate::files::Loc;
use crate::project::Project;
use crate::template::mentions::{self, Mentions};
use crate::workbench::cards::Home;
use crate::workbench::trial::Trial;

/// The template of a deck that names none.
const USUAL_TEMPLATE: &str = "dvorak";
const STAT_ICONS: &str = "stat_icons";
/// Names that templates and rules have besides the fields. A field of that name would take their place.
const BUILT_IN_NAMES: [&str; 12] = [
    "number",
    "total",
    "is_blank",
    "is_back",
    "copy_number",
    "copy_count",
    "drawn_for",
    "card_shape",
    "card_width",
    "card_height",
    "roles",
    "loop",
];

struct Renaming {
    old: String,
    new: String,
    /// The new name as it was typed.
    heading: String,
}

/// A template, or a file of parts, that names the field.
struct User {
    file: Loc,
    source: Arc<Source>,
    mentions: Mentions,
}

impl Renaming {
    /// Refuses a new name that an expression could not use, or that one uses for something else.
    fn check_usable(&self, locals: &[String]) -> Result<()> {
        let new = &self.new;
        if !expr::is_plain_name(new) {
            let message = format!("a template or a rule uses this field, and could not call it `{new}`");
            let hint = "start the name with a letter, and use only plain letters, digits and spaces";
            return Err(Diagnostic::error(Code::BadName, message).hint(hint));
        }
        if locals.contains(new) || BUILT_IN_NAMES.contains(&new.as_str()) {
            let message = format!("`{new}` means something else in a template or a rule that uses this field");
            return Err(Diagnostic::error(Code::BadName, message).hint("choose another name"));
        }
        Ok(())
    }

    /// `text` with the new name at each of `places`, whose first range takes all of it.
    fn applied(&self, text: &str, places: &[Vec<Range<usize>>]) -> Result<String> {
        let mut splices = Vec::new();
        for ranges in places {
            for (index, range) in ranges.iter().enumerate() {
                splices.push(Splice::replace(range.clone(), if index == 0 { self.new.as_str() } else { "" }));
            }
        }
        with_splices(text, splices)
            .ok_or_else(|| Diagnostic::error(Code::Edit, "this is written in a way that cannot be changed safely"))
    }
}

impl Trial<'_> {
    pub(super) fn rename_field(&mut self, field: &str, heading: &str, report: &mut Report) -> Outcome<String> {
        let deck = self.project.deck.clone();
        report.require(check_is_own(&deck, field))?;
        let heading = heading.trim();
        let new =
            if field_name(heading) == field { field.to_owned() } else { report.require(new_field(&deck, heading))? };
        if new != field {
            report.require(check_needs_no_name(&deck, field))?;
        }
        // A translation, or a field for the back, is known by its original's name.
        for other in deck.companions(field).filter(|_| new != field) {
            let heading = match other.strip_prefix(field) {
                Some(ending) => format!("{new}{ending}"),
                None => other.replacen(&format!("_{field}"), &format!("_{new}"), 1),
            };
            let new = report.require(new_field(&deck, &heading))?;
            self.rename_one(&Renaming { old: other.to_owned(), new, heading }, report)?;
        }
        self.rename_one(&Renaming { old: field.to_owned(), new: new.clone(), heading: heading.to_owned() }, report)?;

        // A role is guessed from the heading, and a new heading must not move the field about the card.
        if let Some(role) = deck.roles().of(field)
            && self.project.deck.roles().of(&new) != Some(role)
            && !deck.is_bare()
        {
            report.require(self.declare(&new, "role", Some(role.name().into())))?;
            self.reload_in_place(report)?;
        }
        report.require(self.rename_stat_icon(field, &new))?;
        report.require(check_does_the_same(&deck, &self.project, field, &new))?;
        self.check_still_draws(report)?;
        Ok(format!("renaming {} to {heading}", deck.label_of(field)))
    }

    /// The built-in frames look a stat's icon up by its heading.
    fn rename_stat_icon(&mut self, old: &str, new: &str) -> Result<()> {
        let file = self.deck_file()?;
        let icons = file.root.get("vars").and_then(|vars| vars.entries_under(STAT_ICONS).ok()).unwrap_or_default();
        let starts = icons.iter().filter(|icon| field_name(&icon.key) == old).map(|icon| icon.key_span.range().start);
        let label = self.project.deck.label_of(new);
        self.rekey_at(&file, &starts.collect(), Some(&label))
    }

    fn rename_one(&mut self, renaming: &Renaming, report: &mut Report) -> Outcome<()> {
        let deck = self.project.deck.clone();
        for index in 0..deck.spreadsheets.len() {
            report.require(self.rename_column(&deck, index, renaming))?;
        }
        let Renaming { old, new, .. } = renaming;
        if old != new {
            report.require(self.rename_in_templates(renaming))?;
            report.require(self.rename_in_expressions(&deck, renaming))?;
            report.require(self.rekey(old, Some(new)))?;
        }
        self.reload_in_place(report)?;
        if old != new && self.project.deck.keys.contains(old.as_str()) {
            return Err(report.fail(from_another_deck(old)));
        }
        Ok(())
    }

    /// A spreadsheet that is not ours to change keeps its heading, and the deck file gives that the new name.
    fn rename_column(&mut self, deck: &Deck, index: usize, Renaming { old, new, heading }: &Renaming) -> Result<()> {
        let sheet = &deck.spreadsheets[index];
        let Some(column) = column_of(sheet, old) else { return Ok(()) };
        let file = self.deck_file()?;
        if let Some(entry) = file.sheet_entry(index)
            && let Some(mapping) = entry.mapping(old)
        {
            return self.rekey_at(&file, &BTreeSet::from([mapping.key_span.range().start]), Some(new));
        }
        match Home::table(sheet) {
            Ok(home) => self
                .rewrite_home(deck, home, |source| Editor::new(source, sheet)?.rename_column(column, heading))
                .map(drop),
            Err(_) if old == new => Ok(()),
            Err(_) => self.map_column(index, new, old),
        }
    }

    fn rename_in_expressions(&mut self, deck: &Deck, renaming: &Renaming) -> Result<()> {
        for written in self.deck_file()?.expressions(deck) {
            let found = expr::mentions(written.text, &renaming.old, Sight { locals: &[], zones: &written.zones });
            if !found.is_empty() {
                renaming.check_usable(&[])?;
                let places: Vec<_> = found.into_iter().map(|range| vec![range]).collect();
                self.set_setting(&written.path, renaming.applied(written.text, &places)?.into())?;
            }
        }
        Ok(())
    }

    fn rename_in_templates(&mut self, renaming: &Renaming) -> Result<()> {
        let project = self.project.clone();
        for User { file, source, mentions } in users(&project, &renaming.old) {
            let is_built_in = file.on_disk().is_none();
            let has_values = project.deck.cards.iter().any(|card| !card.get(&renaming.old).is_none());
            // A spreadsheet alone is given whichever template shows all of it.
            if is_built_in && (project.deck.is_bare() || !(has_values || can_adopt(&project, &file, &mentions))) {
                continue;
            }
            renaming.check_usable(&mentions.locals)?;
            let text = renaming.applied(&source.text, &mentions.places)?;
            if is_built_in {
                self.adopt_template(&project, &file, text, &mentions, &renaming.old)?;
            } else if self.text(&file)?.text != source.text {
                let problem = Diagnostic::error(Code::Changed, format!("`{file}` has changed since it was read"));
                return Err(problem.hint("try again"));
            } else {
                self.write_text(&file, &text)?;
            }
        }
        Ok(())
    }

    /// Gives the deck its own copy of its built-in front, which knows the field by its old name only.
    fn adopt_template(
        &mut self,
        project: &Project,
        file: &Loc,
        text: String,
        found: &Mentions,
        field: &str,
    ) -> Result<()> {
        if !can_adopt(project, file, found) {
            let message = format!("the built-in design `{}` knows `{field}` only by that name", file.stem());
            return Err(Diagnostic::error(Code::Edit, message).hint("give the deck a design of its own first"));
        }
        let name = super::source::free_name(project, "card", "svg");
        self.add_file(&name, text.as_bytes())?;
        self.set_setting(&["template".into()], name.into())
    }

    /// Refuses a field that a rule or another field is worked out from.
    pub(super) fn check_is_unused(&mut self, field: &str) -> Result<()> {
        let deck = self.project.deck.clone();
        let own = ["fields".into(), field.into()];
        for written in self.deck_file()?.expressions(&deck).iter().filter(|written| !written.path.starts_with(&own)) {
            if !expr::mentions(written.text, field, Sight { locals: &[], zones: &written.zones }).is_empty() {
                let user = if written.path[0] == own[0] { "another field" } else { "a rule" };
                let message = format!("{user} needs `{field}`, in `{}`", written.text);
                return Err(Diagnostic::error(Code::Edit, message).hint("change or remove that first"));
            }
        }
        Ok(())
    }
}

/// Refuses a rename after which a field that steered the printing would be printed, or the other way about.
fn check_does_the_same(before: &Deck, project: &Project, old: &str, new: &str) -> Result<()> {
    let after = &project.deck;
    let refusal = |what: String| {
        let message = format!("under this name, {what}");
        Err(Diagnostic::error(Code::BadName, message).hint("choose another name, or keep this one"))
    };
    if before.cards.iter().zip(&after.cards).any(|(was, is)| was.count != is.count) {
        return refusal("the cards would have other numbers of copies".into());
    }
    // A template that names its fields itself prints the same whatever their roles.
    if users(project, "roles").is_empty() {
        return Ok(());
    }
    for field in before.keys.iter() {
        let now = if **field == *old { new } else { field };
        let has_values = before.cards.iter().any(|card| !card.get(field).is_none());
        if !has_values || !after.keys.contains(now) {
            continue;
        }
        match (before.roles().of(field), after.roles().of(now)) {
            (None, Some(_)) => {
                return refusal(format!("`{field}` would be printed, and no longer say how a card looks"));
            }
            (Some(_), None) => return refusal(format!("`{field}` would no longer be printed")),
            _ => {}
        }
    }
    Ok(())
}

/// Refuses a field that does its work only under the name that it has.
fn check_needs_no_name(deck: &Deck, field: &str) -> Result<()> {
    // One that has a role is the game's own, such as a `size` of Large.
    let steers = deck.roles().of(field).is_none();
    let work = match Purpose::of(field) {
        Purpose::Id => "tells cards apart in decklists",
        Purpose::Layout if steers => "chooses how a card is printed",
        _ if steers && matches!(field, "fit" | "focus") => "places a card's picture",
        _ => return Ok(()),
    };
    Err(Diagnostic::error(Code::BadName, format!("`{field}` {work}, which it can do only under that name")))
}

/// The file of the template that `reference` names, as a painter finds it.
fn file_of(project: &Project, Reference { text, folder, .. }: &Reference) -> Option<Loc> {
    let with_ending = format!("{text}.svg");
    let places = [folder.join(text), folder.join(&with_ending), Loc::built_in("templates").join(&with_ending)];
    places.iter().find_map(|place| project.files.find(place))
}

fn front_of(project: &Project, reference: Option<&Reference>) -> Option<Loc> {
    match reference {
        Some(reference) => file_of(project, reference),
        None => Some(Loc::built_in("templates").join(&format!("{USUAL_TEMPLATE}.svg"))),
    }
}

/// Whether a built-in template is the deck's front, and is whole in one file.
fn can_adopt(project: &Project, file: &Loc, found: &Mentions) -> bool {
    front_of(project, project.deck.look.template.as_ref()).as_ref() == Some(file) && found.parts.is_empty()
}

/// The templates that name `field`: those of the cards, their parts, and then the deck's others.
fn users(project: &Project, field: &str) -> Vec<User> {
    let deck = &project.deck;
    let mut templates = IndexSet::new();
    let mut named = BTreeSet::new();
    let own_looks = deck.cards.iter().map(|card| deck.look_of(card, &project.files));
    for look in std::iter::once(deck.look.clone()).chain(own_looks) {
        let key = |reference: &Option<Reference>| reference.as_ref().map(|it| (it.text.clone(), it.folder.clone()));
        if named.insert([key(&look.template), key(&look.back)]) {
            templates.extend(front_of(project, look.template.as_ref()));
            templates.extend(look.back.and_then(|back| file_of(project, &back)));
        }
    }
    templates
        .extend([&deck.covers.front, &deck.covers.back].into_iter().flatten().filter_map(|it| file_of(project, it)));
    // Where decks share a folder, a template that this one does not use may be another's.
    let beside = project.files.list(&project.folder());
    let is_another_deck = |file: &Loc| *file != deck.file && file.is_yaml();
    if !beside.iter().any(is_another_deck) {
        templates.extend(beside);
    }

    let mut waiting: VecDeque<(Loc, Vec<String>)> = templates.into_iter().map(|file| (file, Vec::new())).collect();
    let mut read = BTreeSet::new();
    let mut users = Vec::new();
    while let Some((file, locals)) = waiting.pop_front() {
        if file.extension() != "svg" || !read.insert(file.clone()) {
            continue;
        }
        // One that cannot be read draws nothing, and is reported when it is drawn.
        let Ok(source) = project.files.text(&file) else { continue };
        let Ok(mentions) = mentions::find(&source, field, &locals) else { continue };
        for part in &mentions.parts {
            if let Some(parts) = project.files.find(&file.folder().join(&part.path)) {
                waiting.push_front((parts, part.locals.clone()));
            }
        }
        if !mentions.places.is_empty() {
            users.push(User { file, source, mentions });
        }
    }
    users
}
