//! What each address gives. All but `/` are under one prefix, which is private to the page and may change freely.

use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::guard::UPLOAD_PATH;
use super::http::{Head, Reply};
use super::state::Studio;
use super::{describe, draft, exports, lists, pictures, print, printers, save, start, window};
use crate::diag::Report;
use crate::files::{Files, Loc};

const PREFIX: &str = "/_studio/";
pub const SVG: &str = "image/svg+xml";

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/studio/page");

pub fn answer(studio: &Studio, head: &Head, body: Vec<u8>) -> Reply {
    let route = if head.path == "/" { Some("") } else { head.path.strip_prefix(PREFIX) };
    let reply = match route {
        Some(route) if head.method == "GET" => get(studio, route, &head.query),
        _ if head.path == UPLOAD_PATH => {
            let name = percent_decode_str(&head.query).decode_utf8_lossy();
            Some(outcome(|report| pictures::stage(studio, &name, body, report)))
        }
        route => route.and_then(|route| post(studio, route, &body)),
    };
    reply.unwrap_or_else(|| Reply::refusal("404 Not Found", "The studio has nothing at this address."))
}

fn get(studio: &Studio, route: &str, query: &str) -> Option<Reply> {
    match route.split('/').collect::<Vec<_>>()[..] {
        [""] => index(),
        ["revision"] => Some(json_reply(&studio.view().revision.into())),
        ["deck"] => Some(json_reply(&describe::view(studio))),
        ["face", key] => Some(Reply::new(SVG, describe::svg(&studio.face(key)?, query == "bleed")).lasting()),
        ["sheet", job, document, page] => print::sheet(studio, job, document.parse().ok()?, page.parse().ok()?),
        ["pdf", job, document] => print::pdf(studio, job, document.parse().ok()?),
        ["zip", id] => exports::download(studio, id),
        ["page", name] => page_file(name),
        ["font", name] => {
            let files = Files::default();
            let font = files.list(&Loc::built_in("templates/fonts")).into_iter().find(|font| font.name() == name)?;
            Some(Reply::new("font/ttf", files.bytes(&font).ok()?).lasting())
        }
        _ => None,
    }
}

fn post(studio: &Studio, route: &str, body: &[u8]) -> Option<Reply> {
    Some(match route {
        "form" => call(studio, body, draft::form),
        "preview" => call(studio, body, draft::preview),
        "window" => call(studio, body, window::open),
        "save" => call(studio, body, save::card),
        "remove" => call(studio, body, save::remove),
        "undo" => outcome(|report| save::undo(studio, report)),
        "list" => call(studio, body, lists::judge),
        "list-read" => call(studio, body, lists::read),
        "list-save" => call(studio, body, lists::save),
        "fix" => call(studio, body, lists::fix),
        "odds" => call(studio, body, lists::odds),
        "hand" => call(studio, body, lists::hand),
        "print" => call(studio, body, print::lay_out),
        "printer" => call(studio, body, printers::save),
        "export" => call(studio, body, exports::make),
        "outputs" => outcome(|_| Some(json!({ "printers": printers::names(), "exports": exports::kinds() }))),
        "choices" => outcome(|_| Some(start::choices())),
        "start" => call(studio, body, start::start),
        "open" => call(studio, body, start::open),
        _ => return None,
    })
}

fn call<T: DeserializeOwned>(
    studio: &Studio,
    body: &[u8],
    verb: fn(&Studio, T, &mut Report) -> Option<Value>,
) -> Reply {
    match serde_json::from_slice(body) {
        Ok(request) => outcome(|report| verb(studio, request, report)),
        Err(error) => Reply::refusal("400 Bad Request", &error.to_string()),
    }
}

/// A verb's value, or its problems under `refused`. A user's mistake is an ordinary answer, not a failed request.
fn outcome(verb: impl FnOnce(&mut Report) -> Option<Value>) -> Reply {
    let mut report = Report::default();
    json_reply(&verb(&mut report).unwrap_or_else(|| json!({ "refused": describe::problems(&report) })))
}

fn json_reply(value: &Value) -> Reply {
    Reply::new("application/json", value.to_string())
}

/// The page, naming all its modules so that the browser need not find them one import at a time.
fn index() -> Option<Reply> {
    let names = PAGE.files().filter_map(|file| file.path().to_str()).filter(|name| name.ends_with(".js"));
    let links: Vec<String> =
        names.map(|name| format!(r#"<link rel="modulepreload" href="{PREFIX}page/{name}">"#)).collect();
    let page = PAGE.get_file("index.html")?.contents_utf8()?.replace("<!-- modules -->", &links.concat());
    Some(Reply::new("text/html; charset=utf-8", page))
}

fn page_file(name: &str) -> Option<Reply> {
    let kind = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => SVG,
        _ => return None,
    };
    Some(Reply::new(kind, PAGE.get_file(name)?.contents()))
}
