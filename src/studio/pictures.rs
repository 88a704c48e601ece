//! Pictures that were dropped or drawn on a card. They wait in memory until the card is saved.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use super::state::{POLICY, StandIn, Studio, WaitingPicture};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::files::{self, Loc};
use crate::project::Project;
use crate::workbench::{self, KeptPainter, Painted};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Uploaded {
    /// What to write on the card.
    path: String,
}

/// Takes a picture, and gives the path that it will have. No file that is there is ever replaced.
pub fn upload(studio: &Studio, name: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<Uploaded> {
    let painted = studio.shown(report)?;
    let named = report.require(checked_name(name))?;
    let path = report.require(free_path(studio, painted.project(), &named, &bytes))?;
    let file = painted.project().folder().join(&path);
    studio.pictures.keep(Arc::new(WaitingPicture { path: path.clone(), file, bytes, painter: Mutex::default() }));
    Ok(Uploaded { path })
}

/// The name of an uploaded file, unless it is no picture.
pub fn checked_name(name: &str) -> Result<Loc> {
    let named = Loc::disk(name.replace('\\', "/"));
    if !files::names_picture(name) {
        let problem =
            Diagnostic::error(Code::BadPicture, format!("`{}` is not a kind of picture that prints", named.name()));
        return Err(problem.hint("use PNG, JPEG, WebP or SVG"));
    }
    Ok(named)
}

/// `art/name.png`, `art/name-2.png` and so on, without end.
pub fn paths_for(named: &Loc) -> impl Iterator<Item = String> {
    let stem = files::slug(&named.stem()).unwrap_or_else(|| "picture".into());
    let ending = named.extension();
    (1..).map(move |number| match number {
        1 => format!("art/{stem}.{ending}"),
        _ => format!("art/{stem}-{number}.{ending}"),
    })
}

/// The first path for a picture that holds no other.
fn free_path(studio: &Studio, project: &Project, named: &Loc, bytes: &[u8]) -> Result<String> {
    let mut paths = paths_for(named);
    loop {
        let path = paths.next().unwrap_or_default();
        let file = project.folder().join(&path);
        let saved = files::contents(&**project.host(), workbench::writable(project, &file, POLICY)?)?;
        // A picture that another unsaved card is waiting with keeps its name too.
        let waiting = studio.pictures.find(|other| other.file == file);
        if saved.is_none_or(|old| old == bytes) && waiting.is_none_or(|other| other.bytes == bytes) {
            return Ok(path);
        }
    }
}

/// The waiting picture that one of `values` names.
pub fn named<'a>(
    studio: &Studio,
    project: &Project,
    values: impl Iterator<Item = &'a String>,
) -> Option<Arc<WaitingPicture>> {
    values.filter(|value| files::names_picture(value)).find_map(|value| {
        let file = project.folder().join(value);
        studio.pictures.find(|picture| picture.path == *value && picture.file == file)
    })
}

/// A painter for the deck that also sees `picture`.
pub fn painter_with(studio: &Studio, painted: &Painted, picture: &WaitingPicture) -> Arc<KeptPainter> {
    let mut kept = picture.painter.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|kept| kept.in_place_of.as_ptr() != Arc::as_ptr(&painted.painter));
    let stand_in = kept.get_or_insert_with(|| {
        let unsaved = vec![(picture.file.clone(), picture.bytes.clone())];
        let painter = Arc::new(KeptPainter::new(painted.project(), &studio.options, unsaved));
        StandIn { painter, in_place_of: Arc::downgrade(&painted.painter) }
    });
    stand_in.painter.clone()
}
