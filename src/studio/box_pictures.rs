//! The pictures and drawings in a deck's folder that could cover its box.

use serde::Serialize;

use super::state::{Nothing, Studio};
use crate::diag::{Outcome, Report};
use crate::files::names_picture;

/// A longer menu would be of no use.
const MOST_OFFERED: usize = 500;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoxPictures {
    /// From the deck's folder.
    paths: Vec<String>,
}

/// Those in the deck's folder, and then those in the folders within it.
pub fn list(studio: &Studio, _: Nothing, report: &mut Report) -> Outcome<BoxPictures> {
    let snapshot = studio.current(report)?;
    let project = &snapshot.project;
    let entries = project.files.list(&project.folder());
    let mut paths: Vec<String> = entries.iter().map(|entry| entry.name().into_owned()).collect();
    for folder in entries.iter().filter(|entry| !entry.name().starts_with('.') && !project.files.is_file(entry)) {
        paths.extend(project.files.list(folder).iter().map(|file| format!("{}/{}", folder.name(), file.name())));
    }
    paths.retain(|path| names_picture(path));
    paths.truncate(MOST_OFFERED);
    Ok(BoxPictures { paths })
}
