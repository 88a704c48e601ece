//! The Design screen: one side of one card, with its layers, and changes to the template that draws it.

mod art;
pub mod font;
pub mod icons;
pub mod lifting;
mod others;
pub mod saving;
pub mod starting;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::form;
use super::known::Known;
use super::problems::Problem;
use super::state::{POLICY, Studio};
use super::view::{self, Size};
use crate::deck::{FieldRole, Role};
use crate::design::{self, Change, Layer, Subject};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, Source};
use crate::face::{Painter, Side, Surface};
use crate::workbench::{self, Painted, version_of};
use art::ArtWindow;
use others::OtherCard;

/// What is on the easel.
#[derive(Deserialize)]
pub struct Shown {
    /// `None` for the first.
    card: Option<Known>,
    side: Side,
}

/// Changes that are being made to it.
#[derive(Deserialize)]
pub struct Work {
    #[serde(flatten)]
    shown: Shown,
    /// That of the design in which the page saw the layers that it names.
    version: String,
    #[serde(default)]
    changes: Vec<Change>,
    /// The card's new `focus`. An empty one takes it away.
    focus: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Design {
    /// `None` while the deck has no cards.
    card: Option<Known>,
    size: Size,
    outline: &'static str,
    /// `None` if nothing draws this side.
    drawing: Option<DesignDrawing>,
    /// Why it cannot be changed, if so.
    locked: Option<Problem>,
    /// The cards that this design finds hardest, worst first.
    others: Vec<OtherCard>,
    /// How many cards it draws.
    shared_by: usize,
    fields: Vec<DesignField>,
    fonts: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DesignDrawing {
    name: String,
    /// Whether it is a file already. If not, the first change makes one.
    is_saved: bool,
    version: String,
    /// With its bleed.
    svg: String,
    /// From the root's units to the card.
    to_card: [f32; 6],
    layers: Vec<Layer>,
    art: Option<ArtWindow>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignField {
    name: String,
    label: String,
    role: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Glimpse {
    svg: String,
}

/// A side of a card in the deck as it was last drawn.
struct Easel {
    painted: Arc<Painted>,
    index: Option<usize>,
    surface: Surface,
}

impl Easel {
    /// After a change every card is drawn again, and the one on the easel does not wait for that.
    fn of(studio: &Studio, shown: &Shown, report: &mut Report) -> Outcome<Self> {
        let painted = match studio.last_painted() {
            Some(painted) => painted,
            None => studio.shown(report)?,
        };
        Ok(Self::in_deck(painted, shown))
    }

    /// For a change that is to be saved, which has to be to the files as they are now.
    fn up_to_date(studio: &Studio, shown: &Shown, report: &mut Report) -> Outcome<Self> {
        studio.current(report)?;
        let easel = Self::in_deck(studio.shown(report)?, shown);
        report.require(form::check_untranslated(studio))?;
        Ok(easel)
    }

    fn in_deck(painted: Arc<Painted>, shown: &Shown) -> Self {
        let deck = &painted.project().deck;
        let asked = shown.card.as_ref().and_then(|card| card.index(&painted.snapshot));
        let index = asked.or((!deck.cards.is_empty()).then_some(0));
        let card = index.map_or_else(|| deck.blank_card(1), |index| deck.cards[index].clone());
        let surface = painted.painter.painter.surface(&card, shown.side);
        Self { painted, index, surface }
    }

    fn painter(&self) -> &Painter {
        &self.painted.painter.painter
    }

    fn subject(&self, report: &mut Report) -> Outcome<Option<Subject>> {
        Subject::of(self.painted.project(), self.painter(), &self.surface, report)
    }

    /// The design, if it is still as the page saw it.
    fn subject_as_seen(&self, version: &str, report: &mut Report) -> Outcome<Subject> {
        let subject = self.subject(report)?.filter(|subject| version_of_text(&subject.source) == version);
        subject.ok_or_else(|| {
            let problem = Diagnostic::error(Code::Changed, "the design has changed since this was shown");
            report.fail(problem.hint("nothing was saved; look at it again, and then make the change"))
        })
    }

    fn check_writable(&self, subject: Option<&Subject>) -> Result<()> {
        let project = self.painted.project();
        let file = subject.and_then(|subject| subject.file.as_ref()).unwrap_or(&project.deck.file);
        workbench::writable(project, file, POLICY).map(drop)
    }
}

fn version_of_text(source: &Source) -> String {
    version_of(source.text.as_bytes())
}

impl DesignField {
    fn of(field: &FieldRole) -> Self {
        Self { name: field.field.to_string(), label: field.label.to_string(), role: field.role.name() }
    }
}

pub fn show(studio: &Studio, shown: Shown, report: &mut Report) -> Outcome<Design> {
    let easel = Easel::of(studio, &shown, report)?;
    let deck = &easel.painted.project().deck;
    let subject = easel.subject(report)?;
    let sharers = design::sharers(easel.painted.project(), &easel.surface);
    let printable = deck.roles().fields.iter().filter(|field| field.role != Role::Private || !field.is_declared);
    let mut design = Design {
        card: easel.index.map(|index| Known::at(&easel.painted.snapshot, index)),
        size: Size(easel.surface.size.width.to_mm(), easel.surface.size.height.to_mm()),
        outline: easel.surface.outline.name(),
        drawing: None,
        locked: easel.check_writable(subject.as_ref()).err().as_ref().map(Problem::of),
        others: others::worst(&easel.painted, &sharers),
        shared_by: sharers.len(),
        fields: printable.map(DesignField::of).collect(),
        fonts: easel.painter().fonts().local_families(),
    };
    let Some(subject) = subject else { return Ok(design) };
    let sketch = easel.painter().sketch(&easel.surface, &subject.source, subject.folder.clone());
    design.size = Size::of(&sketch.face);
    design.drawing = Some(DesignDrawing {
        name: easel.surface.file.as_ref().map(|file| file.name().into_owned()).unwrap_or_default(),
        is_saved: subject.file.is_some(),
        version: version_of_text(&subject.source),
        svg: view::svg(&sketch.face, true),
        to_card: design::matrix(sketch.trace.to_points),
        layers: report.require(design::layers(&subject.source, &sketch.trace.drawn))?,
        art: art::window(&easel, &sketch.trace).map(ArtWindow::of),
        problems: Problem::list(&sketch.problems),
    });
    Ok(design)
}

/// The card as it would be with the work saved.
pub fn glimpse(studio: &Studio, work: Work, report: &mut Report) -> Outcome<Glimpse> {
    let easel = Easel::of(studio, &work.shown, report)?;
    let subject = easel.subject_as_seen(&work.version, report)?;
    let mut changes = work.changes;
    let mut surface = easel.surface.clone();
    if let Some(focus) = &work.focus {
        changes.extend(report.require(art::changes_for_focus(&easel, &subject))?);
        Arc::make_mut(&mut surface.card.values).insert(art::FOCUS, focus.as_str().into());
    }
    let edited = report.require(design::edited(&subject.source, &changes))?;
    let face = easel.painter().glimpse(&surface, &edited.source, subject.folder);
    Ok(Glimpse { svg: view::svg(&face, true) })
}
