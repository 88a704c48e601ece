//! Sheets to look at and files to download, kept for the page to fetch.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cutting::Cutting;
use super::order::{Laid, Order};
use super::problems::Problem;
use super::state::{self, Studio};
use crate::diag::{self, Outcome, Report};
use crate::geom::{Length, PAPER_SIZES};
use crate::output::pdf;
use crate::print::{self, CutPaths};
use crate::progress::{self, Progress};
use crate::sheet::Choice;
use crate::svg;

/// Pages of each document that the page is told about. A PDF has them all.
const PAGES_SHOWN: usize = 200;
/// The resolution of the pictures on a sheet that is shown.
const SHEET_DPI: f32 = 120.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// What its sheets and files are fetched by.
    id: String,
    documents: Vec<Document>,
    cut_paths: Vec<CutSheets>,
    cards: usize,
    sheets: usize,
    /// The size of a page, in words.
    paper: String,
    is_one_a_page: bool,
    /// Round a card that has a page to itself.
    bleed: String,
    marks: &'static str,
    cutting: Cutting,
    duplex: &'static str,
    flip: &'static str,
    /// Whether the backs start with the last sheet's.
    reversed: bool,
    is_back_first: bool,
    /// The standard, profile and limit on ink, if it is for a press.
    press: Option<String>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Document {
    pages: usize,
    /// The width over the height of each of the first pages.
    ratios: Vec<f64>,
    two_sided: bool,
}

/// The numbers of the sheets that one file of cut paths is for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CutSheets {
    first: usize,
    last: usize,
}

#[derive(Deserialize)]
pub struct Ticket {
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Kept {
    is_kept: bool,
}

impl Document {
    fn of(document: &pdf::Document) -> Self {
        let shown = document.pages.iter().take(PAGES_SHOWN);
        Self {
            pages: document.pages.len(),
            ratios: shown.map(|page| page.size.width.to_mm() / page.size.height.to_mm()).collect(),
            two_sided: document.flip.is_some(),
        }
    }
}

impl CutSheets {
    fn of(cuts: &CutPaths) -> Self {
        Self { first: cuts.sheets.start + 1, last: cuts.sheets.end }
    }
}

pub fn lay_out(studio: &Studio, order: Order, report: &mut Report) -> Outcome<Job> {
    let Laid { documents, cuts, setup, cards, sheets, cutting } =
        report.clean(|report| order.lay_out(studio, report))?;
    let pages = || documents.iter().flat_map(|document| &document.pages);
    // Only a page that is one card has a trim.
    let card_page = pages().next().and_then(|page| Some((page.size, page.trim?)));
    let paper = match card_page {
        Some((size, _)) if pages().all(|page| page.size.same(size)) => format!("pages of {size}"),
        Some((size, _)) => format!("pages of several sizes, starting with {size}"),
        None => setup.paper.describe(&PAPER_SIZES),
    };
    let job = Job {
        id: studio.ticket(),
        documents: documents.iter().map(Document::of).collect(),
        cut_paths: cuts.iter().map(CutSheets::of).collect(),
        cards,
        sheets,
        paper,
        is_one_a_page: card_page.is_some(),
        bleed: card_page.map_or(Length::ZERO, |(size, trim)| (size.width - trim.size().width) / 2.0).to_string(),
        marks: setup.marks.name(),
        cutting,
        duplex: setup.duplex.name(),
        flip: setup.flip().name(),
        reversed: setup.reverse_backs,
        is_back_first: documents.iter().any(|document| document.is_back_first),
        press: documents.first().and_then(|document| document.encoding.press.as_ref()).map(|press| press.description()),
        problems: Problem::list(report),
    };
    studio.jobs.keep(Arc::new(state::Job { ticket: job.id.clone(), documents, cuts }));
    Ok(job)
}

fn job(studio: &Studio, ticket: &str) -> Option<Arc<state::Job>> {
    studio.jobs.find(|job| job.ticket == ticket)
}

pub fn is_kept(studio: &Studio, Ticket { id }: Ticket, _: &mut Report) -> Outcome<Kept> {
    Ok(Kept { is_kept: job(studio, &id).is_some() })
}

/// How far the work in hand has got, in words. It is empty if there is none.
pub fn progress() -> String {
    match progress::current() {
        None => String::new(),
        Some(Progress { doing, total: 0, .. }) => format!("{doing}…"),
        Some(Progress { doing, done, total }) => format!("{doing}: {}%", done * 100 / total),
    }
}

/// One page of a job, as an SVG.
pub fn sheet(studio: &Studio, ticket: &str, document: usize, page: usize) -> Option<String> {
    let job = job(studio, ticket)?;
    let page = job.documents.get(document)?.pages.get(page)?;
    Some(svg::for_screen(&page.frame, page.size.into(), SHEET_DPI))
}

pub fn pdf(studio: &Studio, ticket: &str, document: usize) -> Option<diag::Result<Vec<u8>>> {
    Some(print::pdf_bytes(job(studio, ticket)?.documents.get(document)?))
}

pub fn cut_paths(studio: &Studio, ticket: &str, index: usize) -> Option<String> {
    Some(job(studio, ticket)?.cuts.get(index)?.svg.clone())
}
