//! `export`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::args::{self, DeckArgs};
use crate::cli::print::SelectionArgs;
use crate::cli::{problems, term};
use crate::diag::{self, Code, Diagnostic, Outcome, Report, counted};
use crate::export::{self, ExportOptions, Kind};
use crate::geom::Length;
use crate::print::SheetOptions;
use crate::sheet::Choice;

/// Write a deck for a print service, a virtual table or the web
#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(value_name = "KIND", value_parser = kinds(), ignore_case = true)]
    kind: Kind,
    /// The folder to write to [default: out/DECK-KIND]
    #[arg(short, long = "out", value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    cards: SelectionArgs,
    /// Take only what is new or different since `printed`
    #[arg(long)]
    changed: bool,
    /// For png: the resolution [default: 300]
    #[arg(long, value_parser = SheetOptions::resolution)]
    dpi: Option<f32>,
    /// For png and svg: how far art runs past the cut, such as 3mm [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = SheetOptions::distance)]
    bleed: Option<Length>,
    /// For tts: the web address that you will put the pictures at [default: the folder, on this computer]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    url: Option<String>,
    /// For site: the web build, which gives it a deck builder [default: the `web` folder beside coverstock]
    #[arg(long, value_name = "DIR")]
    app: Option<PathBuf>,
    /// For site: write the gallery alone, with no deck builder
    #[arg(long, conflicts_with = "app")]
    no_app: bool,
    /// Export in spite of overflowing text and missing pictures, fonts and glyphs
    #[arg(long)]
    draft: bool,
    #[command(flatten)]
    deck: DeckArgs,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let names = Kind::ALL.iter().map(|(name, kind)| PossibleValue::new(name).help(kind.summary()));
    PossibleValuesParser::new(names).try_map(|name| Kind::named(&name))
}

fn address(text: &str) -> Result<String, String> {
    export::address(&*args::host(), text)
}

impl Args {
    /// Refuses a flag that the kind would ignore.
    fn check(&self) -> diag::Result<()> {
        self.check_flag("--url", self.url.is_some(), &[Kind::Tts])?;
        self.check_flag("--app", self.app.is_some(), &[Kind::Site])?;
        self.check_flag("--no-app", self.no_app, &[Kind::Site])?;
        self.check_flag("--dpi", self.dpi.is_some(), &[Kind::Png])?;
        self.check_flag("--bleed", self.bleed.is_some(), &[Kind::Png, Kind::Svg])
    }

    fn check_flag(&self, flag: &str, is_given: bool, kinds: &[Kind]) -> diag::Result<()> {
        if !is_given || kinds.contains(&self.kind) {
            return Ok(());
        }
        let kinds: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
        let problem = Diagnostic::error(Code::Usage, format!("`export {}` takes no {flag}", self.kind.name()));
        Err(problem.hint(format!("it is for {}", kinds.join(" and "))))
    }
}

pub fn run(args: &Args, report: &mut Report) -> Outcome<()> {
    report.require(args.check())?;
    let project = args.deck.project(report)?;
    let usual = || PathBuf::from("out").join(format!("{}-{}", project.deck.id, args.kind.name()));
    let folder = args.output.clone().unwrap_or_else(usual);
    let wants_builder = args.kind == Kind::Site && !args.no_app;
    let options = ExportOptions {
        app: args.app.clone().or_else(|| project.host().web_build()).filter(|_| wants_builder),
        kind: args.kind,
        selection: args.cards.selection(&project, report)?,
        changed: args.changed,
        dpi: args.dpi,
        bleed: args.bleed,
        url: Some(args.url.clone().unwrap_or_else(|| export::local_url(&**project.host(), &folder))),
        draft: args.draft,
    };
    let export = export::plan(&project, &options, report)?;
    if export.is_empty() {
        term::out(format_args!("{}: {}", term::inline(&project.deck.name), export.summary));
        return Ok(());
    }

    let removed = export.write(&args::outputs(&[project], &args.cards.decklist), &folder, report)?;

    term::flush(report);
    term::out(format_args!("{}: {}; {}", folder.display(), export.summary, counted(export.paths().len(), "file")));
    if removed > 0 {
        term::note(format_args!("Removed {} that only the last export needed.", counted(removed, "file")));
    }
    for advice in &export.advice {
        term::note(problems::worded(advice));
    }
    if wants_builder && options.app.is_none() {
        term::note("It has no deck builder, as there is no web build beside coverstock. Name one with --app DIR.");
    }
    Ok(())
}
