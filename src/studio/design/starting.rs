//! Starting a new design for one side. The old one's file stays where it is.

use serde::{Deserialize, Serialize};

use super::saving::{adopting, waiting};
use super::{Easel, Shown};
use crate::design::{Start, Subject};
use crate::diag::{Outcome, Report};
use crate::face::Surface;
use crate::files::Loc;
use crate::studio::pictures;
use crate::studio::state::{Nothing, Studio};
use crate::studio::view::{self, Size};
use crate::workbench::Edit;

#[derive(Deserialize)]
pub struct Choice {
    #[serde(flatten)]
    shown: Shown,
    /// A built-in design. With neither this nor `upload`, the card starts empty.
    frame: Option<String>,
    /// The path of an uploaded SVG or picture.
    upload: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frames {
    frames: Vec<FrameSample>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FrameSample {
    name: String,
    svg: String,
    size: Size,
}

/// The card in each built-in design for its side.
pub fn frames(studio: &Studio, shown: Shown, report: &mut Report) -> Outcome<Frames> {
    let easel = Easel::of(studio, &shown, report)?;
    let project = easel.painted.project();
    let has_size = project.deck.look_of(&easel.surface.card, &project.files).size.is_some();
    let mut frames = Vec::new();
    for name in Start::built_in_names(shown.side) {
        let start = Start::BuiltIn(name.clone());
        let subject = Subject::starting(&start, project, easel.painter(), &easel.surface, report)?;
        let size = subject.size.filter(|_| !has_size).unwrap_or(easel.surface.size);
        let surface = Surface { size, ..easel.surface.clone() };
        let face = easel.painter().glimpse(&surface, &subject.source, subject.folder);
        frames.push(FrameSample { name, svg: view::svg(&face, false), size: Size::of(&face) });
    }
    Ok(Frames { frames })
}

pub fn start(studio: &Studio, choice: Choice, report: &mut Report) -> Outcome<Nothing> {
    let mut easel = Easel::up_to_date(studio, &choice.shown, report)?;
    // A double-faced card is given a back of its own.
    easel.surface.named_by = easel.surface.side;
    let project = easel.painted.project();
    let mut painter = easel.painted.painter.clone();
    let mut edits = Vec::new();
    let start = match (choice.frame, choice.upload) {
        (Some(name), _) => Start::BuiltIn(name),
        (None, None) => Start::Blank,
        (None, Some(path)) if Loc::disk(&path).extension() == "svg" => {
            let bytes = report.require(waiting(studio, &easel, &path))?;
            Start::Drawing { name: Loc::disk(&path).name().into_owned(), bytes }
        }
        (None, Some(path)) => {
            let bytes = report.require(waiting(studio, &easel, &path))?;
            if let Some(picture) = pictures::named(studio, project, std::iter::once(&path)) {
                painter = pictures::painter_with(studio, &easel.painted, &picture);
            }
            edits.push(Edit::AddFile { path: path.clone(), bytes });
            Start::Picture(path)
        }
    };
    let subject = Subject::starting(&start, project, &painter.painter, &easel.surface, report)?;
    edits.extend(report.require(adopting(&easel, &subject, &subject.source.text))?);
    let edit = Edit::Batch(edits).called("starting a new design");
    studio.with_bench(report, |bench, report| bench.apply(&edit, report))?;
    Ok(Nothing {})
}
