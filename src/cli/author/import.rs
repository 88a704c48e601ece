//! `import`

use std::path::PathBuf;

use crate::cli::{args, term};
use crate::diag::{Outcome, Report, counted};
use crate::geom::Size;
use crate::import::{self, Arrival, Grid, ImportOptions, TypedSize};

/// The most columns or rows of cards on a scan.
const GRID_SIDE: u32 = 20;

/// Make a deck from a zip, a wiki page, Lackey, Cockatrice, a spreadsheet, card pictures or a scan
#[derive(clap::Args)]
pub struct Args {
    /// The file or folder to read; its kind is worked out from what it holds
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The folder for the deck [default: one named after FILE]
    #[arg(short, long = "out", value_name = "DIR")]
    output: Option<PathBuf>,
    /// Cut a scanned sheet into this many columns and rows, such as 3x3
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = grid)]
    grid: Option<Grid>,
    /// The card size, such as bridge or 63x88mm [default: from the pictures, else poker]
    #[arg(long, value_parser = |text: &str| Size::card(text).map(|size| TypedSize { text: text.to_owned(), size }))]
    size: Option<TypedSize>,
}

fn grid(text: &str) -> Result<Grid, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=GRID_SIDE).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| Some(Grid { columns: side(columns)?, rows: side(rows)? }));
    sides.ok_or_else(|| format!("write columns and rows from 1 to {GRID_SIDE}, as in 3x3"))
}

pub fn run(args: &Args, report: &mut Report) -> Outcome<()> {
    let folder = args.output.clone().unwrap_or_else(|| args.input.file_stem().unwrap_or("imported".as_ref()).into());
    let options = ImportOptions { grid: args.grid, size: args.size.clone() };
    let arrival = import::import(&args::host(), &args.input, &folder, &options, report)?;
    term::flush(report);
    match arrival {
        Arrival::Deck { kind, deck, copies, lists } => {
            let cards = counted(deck.cards.len(), "card");
            term::out(format_args!("Imported {cards}, {copies} with copies, from {kind} into {}", folder.display()));
            if lists > 0 {
                let place = folder.join("decklists");
                term::out(format_args!("Imported {} into {}", counted(lists, "decklist"), place.display()));
            }
            if let Some(guesses) = crate::cli::roles::guesses(&deck) {
                term::note(guesses);
            }
            term::note(format_args!("Print them with: coverstock build {}", super::as_argument(&folder)));
        }
        Arrival::Unpacked { files } => {
            term::out(format_args!("Unpacked {} into {}", counted(files, "file"), folder.display()));
            term::note(format_args!("Print the deck with: coverstock build {}", super::as_argument(&folder)));
        }
        Arrival::Decklist { file, copies } => {
            let cards = counted(copies as usize, "card");
            term::out(format_args!("Imported a decklist of {cards} into {}", folder.join(file).display()));
        }
    }
    Ok(())
}
