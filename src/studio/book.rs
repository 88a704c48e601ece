//! The rulebook's editor: its file, its pages as the text would print, and saving it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::paper::Sheet;
use super::problems::Problem;
use super::state::{Nothing, POLICY, Studio};
use super::{form, pictures};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::files;
use crate::output::pdf::Page;
use crate::project::Project;
use crate::rulebook::{self, Rules, RulesOptions};
use crate::svg;
use crate::workbench::{self, Edit};

/// Pages that are drawn beside the text. A PDF has them all.
const PAGES_SHOWN: usize = 24;
/// The photographs on the cards in its heading are shrunk to this, as they are sent again with each change.
const CARD_DPI: f32 = 100.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BookFile {
    /// With plain line breaks, as a browser's box of text has them.
    text: String,
    /// `None` if there is no file yet.
    version: Option<String>,
    /// Why it cannot be changed here, if so.
    locked: Option<Problem>,
    /// What the text can have between braces.
    icons: Vec<String>,
}

#[derive(Deserialize)]
pub struct BookPicture {
    /// As the upload gave it.
    path: String,
}

#[derive(Deserialize)]
pub struct BookText {
    text: String,
    /// That of the file which the text was made from.
    version: Option<String>,
}

#[derive(Deserialize)]
pub struct BookToSet {
    text: String,
    /// The Print screen's choices, which decide the size of a page.
    #[serde(flatten)]
    sheet: Sheet,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BookPages {
    /// None if it cannot be set.
    pages: Vec<BookPage>,
    /// How many are not shown.
    more_pages: usize,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BookPage {
    svg: String,
    /// Its width over its height.
    ratio: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BookSaved {
    /// If not, someone else has changed the file, and nothing was written.
    is_saved: bool,
    /// As it is now.
    file: BookFile,
}

impl BookFile {
    fn of(studio: &Studio, project: &Project) -> Result<Self> {
        let file = rulebook::place_of(project);
        let writable = form::check_untranslated(studio).and_then(|()| workbench::writable(project, &file, POLICY));
        let locked = writable.err().as_ref().map(Problem::of);
        let mut book = Self { text: String::new(), version: None, locked, icons: form::icons(&project.deck) };
        if project.files.is_file(&file) {
            let bytes = project.files.text_bytes(&file)?;
            book.text = files::source(file.to_string(), &bytes)?.text.replace("\r\n", "\n").replace('\r', "\n");
            book.version = Some(workbench::version_of(&bytes));
        }
        Ok(book)
    }
}

pub fn read(studio: &Studio, _: Nothing, report: &mut Report) -> Outcome<BookFile> {
    let snapshot = studio.with_bench(report, |bench, report| bench.last_loaded(report))?;
    report.require(BookFile::of(studio, &snapshot.project))
}

pub fn save(studio: &Studio, BookText { text, version }: BookText, report: &mut Report) -> Outcome<BookSaved> {
    report.require(form::check_untranslated(studio))?;
    studio.with_bench(report, |bench, report| {
        let is_saved = match bench.apply(&Edit::SaveRulebook { text, replacing: version }, report) {
            Ok(_) => true,
            Err(_) if report.has(Code::FileExists) => false,
            Err(reported) => return Err(reported),
        };
        let snapshot = bench.last_loaded(report)?;
        Ok(BookSaved { is_saved, file: report.require(BookFile::of(studio, &snapshot.project))? })
    })
}

/// Saves a picture that has been uploaded, so that the text can name it.
pub fn add_picture(studio: &Studio, picture: BookPicture, report: &mut Report) -> Outcome<Nothing> {
    report.require(form::check_untranslated(studio))?;
    let snapshot = studio.current(report)?;
    let lost =
        || Diagnostic::error(Code::MissingPicture, "the studio no longer has that picture").hint("choose it again");
    let waiting =
        report.require(pictures::named(studio, &snapshot.project, [&picture.path].into_iter()).ok_or_else(lost))?;
    let edit = Edit::AddFile { path: waiting.path.clone(), bytes: waiting.bytes.clone() };
    studio.with_bench(report, |bench, report| bench.apply(&edit, report))?;
    Ok(Nothing {})
}

pub fn pages(studio: &Studio, BookToSet { text, sheet }: BookToSet, report: &mut Report) -> Outcome<BookPages> {
    let snapshot = studio.with_bench(report, |bench, report| bench.last_loaded(report))?;
    let file = rulebook::place_of(&snapshot.project);
    let mut files = studio.options.files();
    for folder in &snapshot.project.deck.folders {
        files.allow(folder);
    }
    files.add_unsaved(file.clone(), text.into_bytes());
    let project = Project { files: Arc::new(files), ..snapshot.project.clone() };
    let mut found = Report::default();
    // What is wrong with those choices is for the Print screen to say.
    let mut sheet = sheet.options(&mut Report::default()).unwrap_or_default();
    sheet.max_dpi = Some(CARD_DPI);
    // A card that would misprint is no reason not to show the rules.
    let options = RulesOptions { sheet, draft: true, ..RulesOptions::default() };
    let pages = match rulebook::set(&project, &options, &mut found) {
        Ok(Rules::Sheet(document)) => document.pages,
        Ok(Rules::Cards(_) | Rules::Booklet(_)) | Err(_) => Vec::new(),
    };
    let name = file.to_string();
    let mut problems: Vec<_> = found.into_iter().collect();
    problems.retain(|problem| problem.is_error() || problem.span.as_ref().is_some_and(|span| span.source.name == name));
    Ok(BookPages {
        pages: pages.iter().take(PAGES_SHOWN).map(BookPage::of).collect(),
        more_pages: pages.len().saturating_sub(PAGES_SHOWN),
        problems: Problem::list(&problems),
    })
}

impl BookPage {
    fn of(page: &Page) -> Self {
        Self {
            svg: svg::document(&page.frame, page.size.into()),
            ratio: page.size.width.to_mm() / page.size.height.to_mm(),
        }
    }
}
