//! `box`

use crate::cli::args::DeckArgs;
use crate::cli::print::SelectionArgs;
use crate::cli::print::sheet_args::{OutputArgs, SheetArgs};
use crate::cli::term;
use crate::diag::{Outcome, Report, counted};
use crate::geom::Length;
use crate::limits;
use crate::tuckbox::{self, BoxOptions, Stock};

/// Make a tuck box for a deck, to cut out and fold
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    /// What the cards are: card, paper, sleeved, or one card's thickness such as 0.4mm [default: card]
    #[arg(long, value_parser = Stock::named)]
    stock: Option<Stock>,
    /// The measured height of the whole stack, such as 18mm
    #[arg(long, value_name = "LENGTH", value_parser = BoxOptions::stack_height)]
    stack: Option<Length>,
    /// How many cards it holds [default: all of them]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::TOTAL_COPIES as i64))]
    count: Option<u32>,
    /// A picture or a template for the front, by its path from the deck's folder [default: the deck's, else the cards' back]
    #[arg(long, value_name = "FILE")]
    cover: Option<String>,
    /// The same for the back [default: the deck's, else three cards and the rules' first words]
    #[arg(long, value_name = "FILE")]
    back_cover: Option<String>,
    #[command(flatten)]
    cards: SelectionArgs,
    /// Print in spite of faults in the cards that it shows
    #[arg(long)]
    draft: bool,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    sheet: SheetArgs,
}

pub fn run(args: &Args, report: &mut Report) -> Outcome<()> {
    let project = args.deck.project(report)?;
    let options = BoxOptions {
        sheet: args.sheet.options(&project, report),
        selection: args.cards.selection(&project, report)?,
        count: args.count,
        stock: args.stock,
        stack: args.stack,
        cover: args.cover.clone(),
        back_cover: args.back_cover.clone(),
        draft: args.draft,
    };
    let made = tuckbox::make(&project, &options, report)?;
    let plan = made.plan;
    let cards = counted(made.count, "card");
    let parts = if plan.parts > 1 { " in two parts" } else { "" };
    let what = match plan.boxes {
        1 => format!("a box{parts} for {cards}, {} inside", plan.inside),
        boxes => format!("{boxes} boxes{parts} for {cards}, each {} inside", plan.inside),
    };
    super::deliver(&project, &made.document, &args.output.path(&format!("{}-box", project.deck.id)), &what, report)?;
    term::note(
        "Print on card at actual size (100%, not \"fit to page\"), one-sided. Cut solid lines and fold dashed ones.",
    );
    Ok(())
}
