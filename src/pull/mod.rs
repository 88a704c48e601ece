//! `pull`: refreshes spreadsheets from their links. Nothing else uses the network.

#[cfg(feature = "pull")]
mod download;
#[cfg(not(feature = "pull"))]
mod in_browser;
mod link;

use std::path::Path;
use std::time::Duration;

use crate::deck::table::Contents;
use crate::deck::{self, Spreadsheet};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result};
use crate::files::{self, Files, Loc, Rewrite};
use crate::limits;
use crate::progress::Task;
use crate::project::OpenOptions;

/// How long one download may take, from start to finish.
const TIME_LIMIT: Duration = Duration::from_secs(30);

const SHARE_IT: &str = "share the sheet so that anyone with the link can view it";

/// A spreadsheet that is now as its link has it.
pub struct Pulled {
    pub file: Loc,
    pub rows: usize,
    pub changed: bool,
}

/// Refreshes each spreadsheet of `deck` that has a `url`. One that fails is reported and left as it was.
pub fn pull(deck: &Path, options: &OpenOptions, report: &mut Report) -> Outcome<Vec<Pulled>> {
    let _task = Task::uncounted("Downloading");
    let deck = report.require(deck::locate(&options.host, deck))?;
    let files = options.files();
    let mut linked = deck::linked(&files, &deck, report)?;
    if linked.is_empty() {
        let problem = Diagnostic::error(Code::Pull, format!("`{deck}` has no spreadsheet with a `url`"));
        return Err(
            report.fail(problem.hint("under `cards:`, write `- {file: cards.csv, url: \"the sheet's share link\"}`"))
        );
    }
    let mut seen = std::collections::BTreeSet::new();
    linked.retain(|spreadsheet| seen.insert(spreadsheet.file.clone()));
    let mut pulled = Vec::new();
    for spreadsheet in &linked {
        let Some(url) = &spreadsheet.url else { continue };
        match refresh(spreadsheet, &url.text, &files) {
            Ok(done) => pulled.push(done),
            Err(mut problem) => {
                problem.message = format!("`{}` is left as it was: {}", spreadsheet.file, problem.message);
                report.push(problem.at(&url.span));
            }
        }
    }
    Ok(pulled)
}

fn refresh(spreadsheet: &Spreadsheet, url: &str, files: &Files) -> Result<Pulled> {
    let file = &spreadsheet.file;
    let path = writable(file, files)?;
    let host = &**files.host();
    let before = files::contents(host, path)?;
    let Reply { bytes, rows } = first_reply(spreadsheet, url, files)?;
    let changed = before.as_ref() != Some(&bytes);
    files::save(host, &[Rewrite { file: path.to_owned(), before, after: Some(bytes) }])?;
    Ok(Pulled { file: file.clone(), rows, changed })
}

/// What `url` gives for `spreadsheet`, if that holds its cards. Nothing is saved.
pub fn fetch(spreadsheet: &Spreadsheet, url: &str, files: &Files) -> Result<Vec<u8>> {
    first_reply(spreadsheet, url, files).map(|reply| reply.bytes)
}

/// A download that holds the spreadsheet's cards.
struct Reply {
    bytes: Vec<u8>,
    rows: usize,
}

/// Tries each address that the link may stand for. If none serves, the likeliest one says why.
fn first_reply(spreadsheet: &Spreadsheet, url: &str, files: &Files) -> Result<Reply> {
    let mut first_problem = None;
    for address in link::addresses(url, &spreadsheet.file.extension())? {
        match reply(spreadsheet, &address, files) {
            Ok(reply) => return Ok(reply),
            // Another address would be as slow, or as large.
            Err(problem) if problem.code == Code::Limit => return Err(problem),
            Err(problem) => first_problem = first_problem.or(Some(problem)),
        }
    }
    Err(first_problem.unwrap_or_else(|| failure("the link leads nowhere")))
}

fn reply(spreadsheet: &Spreadsheet, address: &str, files: &Files) -> Result<Reply> {
    let file = &spreadsheet.file;
    #[cfg(feature = "pull")]
    let bytes = download::download(address, TIME_LIMIT)?;
    #[cfg(not(feature = "pull"))]
    let bytes = in_browser::download(&**files.host(), address)?;
    let mut trial = Files::built_in();
    trial.add_unsaved(file.clone(), bytes.clone());
    let table = spreadsheet
        .read(&trial, &mut Report::default())
        .map_err(|problem| failure(format!("the reply is no use, because {}", problem.message)).hint(SHARE_IT))?;
    let names = Contents::fields;
    if table.cards() == 0 || names(&table).iter().any(|name| name.starts_with(['{', '<']) || name == "error") {
        return Err(failure("the reply has no cards in it").hint(SHARE_IT));
    }
    let old = spreadsheet.read(files, &mut Report::default()).map(|old| names(&old));
    if old.is_ok_and(|old| names(&table).iter().all(|name| name.is_empty() || !old.contains(name))) {
        let hint = "check that the link is to the right tab; if it is, move the old file away and pull again";
        return Err(failure("the reply has none of its headings").hint(hint));
    }
    Ok(Reply { bytes, rows: table.cards() })
}

fn failure(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Pull, message)
}

/// Why a reply with this status is no use.
fn refused(status: u16) -> Diagnostic {
    match status {
        401 | 403 => failure(format!("the server wants you to sign in (status {status})")).hint(SHARE_IT),
        _ => failure(format!("the server answered with error {status}")).hint("check the link, or try again later"),
    }
}

fn check_kind(media_type: &str) -> Result<()> {
    if media_type.contains("html") {
        return Err(failure("the reply is a web page, probably one for signing in").hint(SHARE_IT));
    }
    Ok(())
}

fn too_large() -> Diagnostic {
    Diagnostic::limit(format!("the reply is over the limit of {} MiB", limits::TEXT_FILE_BYTES >> 20))
}

/// The path of `file`, if it is a spreadsheet within the deck's reach even when links are followed.
fn writable<'a>(file: &'a Loc, files: &Files) -> Result<&'a Path> {
    let path = file.on_disk().ok_or_else(|| failure("it is built in"))?;
    if !deck::table::is_table(file) {
        return Err(
            failure("only a spreadsheet can be pulled").hint("end its name in .csv, .tsv, .xlsx, .ods or .json")
        );
    }
    files.check_reach(path)?;
    Ok(path)
}
