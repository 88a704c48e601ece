//! `serve`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::args::{self, OpenArgs};
use super::term;
use crate::deck;
use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::import::{self, ImportOptions};
use crate::studio::Server;

/// Design cards, build decks and print in your browser
#[derive(clap::Args)]
pub struct Args {
    /// A folder, YAML file, spreadsheet, zip or name [default: the deck in this folder, else a choice in the browser]
    #[arg(value_name = "DECK")]
    deck: Option<PathBuf>,
    /// The port to listen on; 0 takes any [default: 4652, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the studio in your usual browser
    #[arg(long = "open")]
    browse: bool,
    #[command(flatten)]
    reading: OpenArgs,
}

pub fn run(args: &Args, report: &mut Report) -> Outcome<()> {
    let options = args.reading.options();
    let named = match &args.deck {
        Some(zip) if import::is_zip(zip) && !options.host.is_folder(zip) => Some(unpack(zip, report)?),
        other => other.clone(),
    };
    if !options.deck.set.is_empty() {
        // The page shows the deck's own errors, but a misspelt --set is the command's.
        let mut problems = Report::default();
        args::open_all(named.as_slice(), &options, &mut problems);
        report.check(problems.into_iter().filter(|problem| problem.code == Code::Usage))?;
    }
    let deck = match &named {
        Some(name) => Some(report.require(deck::locate(&options.host, name))?),
        None => deck::locate(&options.host, Path::new(".")).ok(),
    };
    let server = report.require(Server::bind(deck, options, args.port).map_err(|error| {
        Diagnostic::error(Code::Port, format!("cannot listen on port {}: {error}", args.port.unwrap_or(0)))
            .hint("choose another with --port, or take any free one with --port 0")
    }))?;
    term::out(server.url());
    if std::io::stderr().is_terminal() {
        term::note("The studio is at that address, for this computer alone. Ctrl-C stops it.");
    }
    if args.browse && browse(&server.url()).is_err() {
        term::note("No browser would start; copy the address into one.");
    }
    server.run();
    Ok(())
}

/// Unpacks a zip into a folder that is named after it, and gives that.
fn unpack(zip: &Path, report: &mut Report) -> Outcome<PathBuf> {
    let host = args::host();
    let folder = PathBuf::from(zip.file_stem().unwrap_or_default());
    if host.stamp(&folder).is_some() {
        // It may hold what was done since the last time, which a fresh copy would seem to have lost.
        let problem = Diagnostic::error(Code::Exists, format!("`{}` is already there", folder.display()));
        return Err(report.fail(problem.hint("serve that folder, or unpack the zip elsewhere with `import --out`")));
    }
    import::import(&host, zip, &folder, &ImportOptions::default(), report)?;
    term::flush(report);
    term::note(format_args!("Unpacked the deck into {}", folder.display()));
    Ok(folder)
}

fn browse(url: &str) -> std::io::Result<()> {
    let program = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    std::process::Command::new(program).arg(url).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(drop)
}
