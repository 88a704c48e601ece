//! Refreshing a workbook or a linked sheet, and converting it so that its cards can be edited here.

use serde::{Deserialize, Serialize};

use crate::deck::Spreadsheet;
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::files::{self, Files};
use crate::studio::state::{Nothing, POLICY, Studio};
use crate::workbench::{self, Snapshot, TableEdit};

#[derive(Deserialize)]
pub struct Named {
    /// The whole path of one of the deck's spreadsheets.
    file: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Refreshed {
    is_changed: bool,
}

/// The page can name no file but these, and the whole path ties it to the deck that the page shows.
fn spreadsheet<'a>(snapshot: &'a Snapshot, file: &str) -> Result<&'a Spreadsheet> {
    let project = &snapshot.project;
    let found = project.deck.spreadsheets.iter().find(|sheet| project.files.absolute(&sheet.file).to_string() == file);
    found.ok_or_else(|| Diagnostic::error(Code::MissingFile, "the open deck takes no cards from that file"))
}

/// Downloads a linked sheet again.
pub fn refresh(studio: &Studio, Named { file }: Named, report: &mut Report) -> Outcome<Refreshed> {
    let snapshot = studio.current(report)?;
    let sheet = report.require(spreadsheet(&snapshot, &file))?;
    let Some(url) = &sheet.url else {
        return Err(report.fail(Diagnostic::error(Code::Pull, format!("`{}` has no link", sheet.file))));
    };
    report.require(workbench::writable(&snapshot.project, &sheet.file, POLICY))?;
    // The workbench is not held meanwhile, so the page goes on working.
    let bytes = report.require(download(sheet, &url.text, &snapshot.project.files))?;
    replace(studio, &file, bytes, report)
}

/// Takes newer contents for one of the deck's spreadsheets.
pub fn replace(studio: &Studio, file: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<Refreshed> {
    let mut is_changed = false;
    super::change(studio, report, |snapshot, report| {
        let file = report.require(spreadsheet(snapshot, file))?.file.clone();
        let path = report.require(workbench::writable(&snapshot.project, &file, POLICY))?;
        is_changed = report.require(files::contents(&*studio.options.host, path))?.as_ref() != Some(&bytes);
        Ok(TableEdit::Refresh { file, bytes })
    })?;
    Ok(Refreshed { is_changed })
}

pub fn convert(studio: &Studio, Named { file }: Named, report: &mut Report) -> Outcome<Nothing> {
    super::change(studio, report, |snapshot, report| {
        Ok(TableEdit::Convert(report.require(spreadsheet(snapshot, &file))?.file.clone()))
    })?;
    Ok(Nothing {})
}

/// What the link gives for `sheet`, if that holds its cards.
#[cfg(any(feature = "pull", feature = "browser"))]
pub fn download(sheet: &Spreadsheet, url: &str, files: &Files) -> Result<Vec<u8>> {
    crate::pull::fetch(sheet, url, files)
}

#[cfg(not(any(feature = "pull", feature = "browser")))]
pub fn download(_: &Spreadsheet, _: &str, _: &Files) -> Result<Vec<u8>> {
    let problem = Diagnostic::error(Code::Pull, "this studio cannot download a sheet");
    Err(problem.hint("download it yourself, and choose that file"))
}
