//! An export, as a zip file to download.

use std::io::{self, Cursor, Write};

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::choice::{self, Chosen};
use super::paper::Setting;
use super::problems::Problem;
use super::state::{Nothing, Studio, Zip};
use super::{hints, printers};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result};
use crate::export::{self, Export, ExportOptions, Kind};
use crate::print::SheetOptions;
use crate::sheet::Choice;

/// Bytes in a download, which is held in memory.
const ZIP_BYTES: usize = 1 << 30;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Order {
    kind: String,
    #[serde(flatten)]
    choice: choice::Choice,
    /// The web address or folder that the files will be put at, for kinds that link to their pictures.
    home: String,
    dpi: Setting,
    export_bleed: Setting,
    draft: Setting,
    /// Whether a site is to have a deck builder.
    with_builder: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Address {
    url: String,
}

/// What the Print screen can send cards to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outputs {
    /// The ICC profiles in the deck's folder.
    profiles: Vec<String>,
    printers: Vec<String>,
    /// Each kind's name, and what it is for.
    exports: Vec<(&'static str, &'static str)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    /// What it is fetched by.
    id: String,
    name: String,
    summary: String,
    advice: String,
    problems: Vec<Problem>,
}

pub fn outputs(studio: &Studio, _: Nothing, _: &mut Report) -> Outcome<Outputs> {
    let exports = Kind::ALL.iter().map(|(name, kind)| (*name, kind.summary())).collect();
    Ok(Outputs { profiles: super::press_profiles::names(studio), printers: printers::names(studio), exports })
}

impl Order {
    fn url(&self, studio: &Studio) -> Result<String> {
        export::address(&*studio.options.host, &self.home).map_err(|why| Diagnostic::error(Code::Usage, why))
    }
}

/// Where an export would look for its pictures.
pub fn address(studio: &Studio, order: Order, report: &mut Report) -> Outcome<Address> {
    Ok(Address { url: report.require(order.url(studio))? })
}

pub fn make(studio: &Studio, order: Order, report: &mut Report) -> Outcome<Download> {
    let Chosen { project, selection } = order.choice.resolve(studio, report)?;
    let kind = report.require(Kind::named(&order.kind).map_err(|why| Diagnostic::error(Code::Usage, why)))?;
    let options = report.clean(|report| {
        Ok(ExportOptions {
            kind,
            selection,
            changed: order.choice.changed,
            dpi: order.dpi.resolution("resolution", report),
            bleed: order.export_bleed.read("art past the cut", SheetOptions::distance, report),
            url: if kind == Kind::Tts { report.take(order.url(studio)) } else { None },
            draft: order.draft.is_set(),
            app: project.host().web_build().filter(|_| order.with_builder),
        })
    })?;
    if order.with_builder && options.app.is_none() {
        let problem =
            Diagnostic::warning(Code::NoBuilder, "the site has no deck builder, because there is no web build");
        report.push(problem.hint("keep the `web` folder that came with coverstock beside it"));
    }
    let export = export::plan(&project, &options, report)?;
    if export.is_empty() {
        return Err(report.fail(Diagnostic::error(Code::NoCards, "no card is new or different")));
    }
    let zip = Zip { ticket: studio.ticket(), bytes: report.require(zipped(&export, ZIP_BYTES))? };
    let advice: Vec<String> = export.advice.iter().filter_map(hints::worded).collect();
    let download = Download {
        id: zip.ticket.clone(),
        name: format!("{}-{}.zip", project.deck.id, kind.name()),
        summary: export.summary,
        advice: advice.join("\n"),
        problems: Problem::list(report),
    };
    studio.zips.keep(Arc::new(zip));
    Ok(download)
}

struct Archive {
    writer: ZipWriter<Cursor<Vec<u8>>>,
    bytes: usize,
}

fn zipped(export: &Export, most_bytes: usize) -> Result<Vec<u8>> {
    let failed = |error: io::Error| Diagnostic::error(Code::CannotWrite, format!("cannot make the zip file: {error}"));
    let archive = Mutex::new(Archive { writer: ZipWriter::new(Cursor::new(Vec::new())), bytes: 0 });
    let add = |path: &str, bytes: Vec<u8>| {
        let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
        archive.bytes += bytes.len();
        if archive.bytes > most_bytes {
            return Err(
                Diagnostic::limit(format!("a download has at most {} MiB", most_bytes >> 20)).hint(Hint::ExportPart)
            );
        }
        // Most of it is pictures, which are packed already.
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.writer.start_file(path, stored).map_err(|error| failed(error.into()))?;
        archive.writer.write_all(&bytes).map_err(failed)
    };
    export.deliver(&add)?;
    let archive = archive.into_inner().unwrap_or_else(PoisonError::into_inner);
    archive.writer.finish().map(Cursor::into_inner).map_err(|error| failed(error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Files, Loc};
    use crate::project::Project;

    #[test]
    fn a_download_stops_at_its_limit() {
        let report = &mut Report::default();
        let files = Files::holding(&[("deck.yaml", "cards: [{name: Rope}]")]);
        let project = Project::load(files, &Loc::disk("deck.yaml"), &Default::default(), report).unwrap();
        let export = export::plan(&project, &ExportOptions { kind: Kind::Csv, ..Default::default() }, report).unwrap();
        assert!(zipped(&export, 1000).is_ok());
        assert_eq!(zipped(&export, 10).unwrap_err().code, Code::Limit);
    }
}
