//! What each request gives. The routes are private to the page, and may change freely.

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::design;
use super::modules;
use super::problems::Problem;
use super::state::Studio;
use super::table;
use super::{book, ruling};
use super::{
    box_pictures, bring, cards, covers, exports, filing, form, formats, lists, pictures, press_profiles, preview,
    print, printers, runs, settings, setup, start, view, window,
};
use super::{organiser, zips};
use crate::diag::{Outcome, Report};
use crate::files::{Files, Loc};

/// Where every route but the page itself is.
pub const PREFIX: &str = "/_studio/";
/// The routes that take a file.
pub const UPLOADS: [&str; 8] = [PICTURE, FONT, PROFILE, "cards", ART, WORKBOOK, UNPACK, LIST_FILE];
pub const UNPACK: &str = "unpack";
const LIST_FILE: &str = "list-file";
const FONT: &str = "font";
const PROFILE: &str = "profile";
const ART: &str = "art";
const WORKBOOK: &str = "workbook";
const PICTURE: &str = "picture";
const SVG: &str = "image/svg+xml";

#[cfg(feature = "server")]
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/studio/page");
/// In a browser, the page is files of the site.
#[cfg(not(feature = "server"))]
static PAGE: Dir<'_> = Dir::new("", &[]);

pub struct Content {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// Whether its address names its contents, so that it can be kept.
    pub is_lasting: bool,
}

/// Why a request gets no content. A user's mistake is none of these: it is an ordinary answer, under `refused`.
pub enum Failure {
    NotFound,
    Malformed(String),
    Broken(String),
}

pub type Answer = Result<Content, Failure>;

impl Content {
    fn new(media_type: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { media_type, bytes: bytes.into(), is_lasting: false }
    }

    fn lasting(self) -> Self {
        Self { is_lasting: true, ..self }
    }
}

/// Declares the routes that take and give JSON. The page's declarations are made from the same list.
macro_rules! calls {
    ($($route:literal => $verb:path,)*) => {
        pub fn call(studio: &Studio, route: &str, request: &[u8]) -> Answer {
            match route {
                $($route => run(studio, request, $verb),)*
                _ => Err(Failure::NotFound),
            }
        }

        #[cfg(test)]
        pub fn each_call(visitor: &mut impl CallVisitor) {
            $(visitor.visit($route, $verb);)*
        }
    };
}

/// What answers a route.
pub type Verb<Request, Reply> = fn(&Studio, Request, &mut Report) -> Outcome<Reply>;

#[cfg(test)]
pub trait CallVisitor {
    fn visit<Request, Reply: ts_rs::TS + 'static>(&mut self, route: &str, verb: Verb<Request, Reply>);
}

calls! {
    "form" => form::form,
    "preview" => preview::preview,
    "window" => window::open,
    "save" => cards::save,
    "remove" => cards::remove,
    "cells" => table::cells::write,
    "rows-delete" => table::rows::delete,
    "rows-order" => table::rows::reorder,
    "field" => table::fields::change,
    "art-place" => table::art::place,
    "art-attach" => table::art::attach,
    "sheet-refresh" => table::sources::refresh,
    "sheet-convert" => table::sources::convert,
    "from-link" => bring::from_link,
    "from-folder" => bring::from_folder,
    "setup" => setup::setup,
    "formats" => formats::formats,
    "rule-try" => ruling::try_out,
    "rule-save" => ruling::save,
    "rulebook" => book::read,
    "rulebook-pages" => book::pages,
    "rulebook-picture" => book::add_picture,
    "rulebook-save" => book::save,
    "samples" => setup::samples,
    "settings" => settings::change,
    "rename" => settings::rename,
    "design" => design::show,
    "design-glimpse" => design::glimpse,
    "design-lift" => design::lifting::lift,
    "design-save" => design::saving::save,
    "design-frames" => design::starting::frames,
    "design-icons" => design::icons::all,
    "design-start" => design::starting::start,
    "undo" => cards::undo,
    "undo-pass" => cards::pass_over,
    "redo" => cards::redo,
    "list" => lists::judge,
    "list-read" => filing::read,
    "list-save" => filing::save,
    "list-rename" => filing::rename,
    "list-delete" => filing::delete,
    "fix" => lists::fix,
    "odds" => lists::odds,
    "hand" => lists::hand,
    "print" => print::lay_out,
    "job" => print::is_kept,
    "box-pictures" => box_pictures::list,
    "changes" => runs::changes,
    "printed" => runs::mark_printed,
    "printer" => printers::save,
    "address" => exports::address,
    "export" => exports::make,
    "outputs" => exports::outputs,
    "choices" => start::choices,
    "cover" => covers::cover,
    "start" => start::start,
    "open" => start::open,
    "pack" => zips::pack,
}

/// Answers one of the [`UPLOADS`].
pub fn upload(studio: &Studio, route: &str, name: &str, bytes: Vec<u8>) -> Answer {
    match route {
        ART => reply(|report| table::art::upload(studio, name, bytes, report)),
        WORKBOOK => reply(|report| table::sources::replace(studio, name, bytes, report)),
        PICTURE => reply(|report| pictures::upload(studio, name, bytes, report)),
        FONT => reply(|report| design::font::add(studio, name, bytes, report)),
        PROFILE => reply(|report| press_profiles::add(studio, name, bytes, report)),
        UNPACK => reply(|report| zips::unpack(studio, name, bytes, report)),
        LIST_FILE => reply(|report| organiser::verdict(studio, name, &bytes, report)),
        _ => reply(|report| bring::bring(studio, name, bytes, report)),
    }
}

/// What is only read. The empty route is the page itself.
pub fn fetch(studio: &Studio, route: &str, query: &str) -> Answer {
    let number = |text: &str| text.parse::<usize>().map_err(|_| Failure::NotFound);
    let found = match route.split('/').collect::<Vec<_>>()[..] {
        [""] => index(),
        ["page", ref path @ ..] => page_file(&path.join("/")),
        ["font", name] => font(name),
        ["revision"] => return json(&view::revision(studio)),
        ["progress"] => return json(&print::progress()),
        ["deck"] => return json(&view::view(studio)),
        ["face", key] => studio.face(key).map(|face| Content::new(SVG, view::svg(&face, query == "bleed")).lasting()),
        ["sheet", job, document, page] => {
            print::sheet(studio, job, number(document)?, number(page)?).map(|svg| Content::new(SVG, svg))
        }
        ["pdf", job, document] => {
            let pdf = print::pdf(studio, job, number(document)?).transpose();
            pdf.map_err(|problem| Failure::Broken(problem.message.clone()))?
                .map(|pdf| Content::new("application/pdf", pdf))
        }
        ["cuts", job, index] => print::cut_paths(studio, job, number(index)?).map(|svg| Content::new(SVG, svg)),
        ["zip", ticket] => {
            studio.zips.find(|zip| zip.ticket == ticket).map(|zip| Content::new("application/zip", zip.bytes.clone()))
        }
        _ => None,
    };
    found.ok_or(Failure::NotFound)
}

fn run<Request: DeserializeOwned, Reply: Serialize>(
    studio: &Studio,
    request: &[u8],
    verb: Verb<Request, Reply>,
) -> Answer {
    let malformed = |error: serde_json::Error| Failure::Malformed(error.to_string());
    let about: About = serde_json::from_slice(request).map_err(malformed)?;
    let request = serde_json::from_slice(request).map_err(malformed)?;
    reply(|report| match about.deck {
        Some(deck) => studio.while_open(&deck, report, |report| verb(studio, request, report)),
        None => verb(studio, request, report),
    })
}

/// The file of the deck that the page shows. Another tab may have opened a different one since.
#[derive(Deserialize)]
struct About {
    deck: Option<String>,
}

#[derive(Serialize)]
struct Refused {
    refused: Vec<Problem>,
}

fn reply<Reply: Serialize>(verb: impl FnOnce(&mut Report) -> Outcome<Reply>) -> Answer {
    let mut report = Report::default();
    match verb(&mut report) {
        Ok(reply) => json(&reply),
        Err(_) => json(&Refused { refused: Problem::list(&report) }),
    }
}

fn json(reply: &impl Serialize) -> Answer {
    let bytes = serde_json::to_vec(reply).map_err(|error| Failure::Broken(error.to_string()))?;
    Ok(Content::new("application/json", bytes))
}

/// The page, naming the modules of its first screen so that the browser need not find them one import at a time.
fn index() -> Option<Content> {
    let link = |name: &String| format!(r#"<link rel="modulepreload" href="{PREFIX}page/{name}">"#);
    let links: String = modules::needed_by("main.js", &PAGE).iter().map(link).collect();
    let page = PAGE.get_file("index.html")?.contents_utf8()?.replace("<!-- modules -->", &links);
    Some(Content::new("text/html; charset=utf-8", page))
}

fn page_file(name: &str) -> Option<Content> {
    let media_type = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => SVG,
        _ => return None,
    };
    Some(Content::new(media_type, PAGE.get_file(name)?.contents()))
}

fn font(name: &str) -> Option<Content> {
    let files = Files::built_in();
    let font = files.list(&Loc::built_in("templates/fonts")).into_iter().find(|font| font.name() == name)?;
    Some(Content::new("font/ttf", files.bytes(&font).ok()?).lasting())
}
