//! Print shops' colour profiles, which are kept beside the deck file.

use serde::Serialize;

use super::state::Studio;
use crate::colour::PressProfile;
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::files::{self, Loc};
use crate::workbench::Edit;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddedProfile {
    path: String,
}

pub fn names(studio: &Studio) -> Vec<String> {
    let Ok(painted) = studio.shown(&mut Report::default()) else { return Vec::new() };
    let project = painted.project();
    let files = studio.options.files();
    files.allow(&project.folder());
    let beside = files.list(&project.folder());
    beside
        .iter()
        .filter(|file| matches!(&*file.extension(), "icc" | "icm"))
        .map(|file| file.name().into_owned())
        .collect()
}

pub fn add(studio: &Studio, name: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<AddedProfile> {
    let named = Loc::disk(name.replace('\\', "/"));
    if let Err(why) = PressProfile::read(bytes.clone()) {
        let problem = Diagnostic::error(Code::BadProfile, format!("`{}` {why}", named.name()));
        return Err(report.fail(problem.hint("ask your print shop for its CMYK profile")));
    }
    let path = format!("{}.icc", files::slug(&named.stem()).unwrap_or_else(|| "press".into()));
    let edit = Edit::AddFile { path: path.clone(), bytes };
    studio.with_bench(report, |bench, report| bench.apply(&edit, report))?;
    Ok(AddedProfile { path })
}
