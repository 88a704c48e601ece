//! Flags that several commands share.

use std::path::PathBuf;

use crate::deck;
use crate::diag::Report;
use crate::project::{OpenOptions, Project};

/// How decks are read.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Reading the deck")]
pub struct OpenArgs {
    /// Override one of the deck's vars; may repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Use a translation: with `fr`, text_fr takes the place of text
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Let the deck read this folder as well as its own; may repeat
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,
}

impl OpenArgs {
    pub fn options(&self) -> OpenOptions {
        OpenOptions {
            deck: deck::Options { set: self.set.clone(), lang: self.lang.clone() },
            roots: self.root.clone(),
            ..OpenOptions::default()
        }
    }
}

/// One deck, and how it is read. Flatten it last, unless a positional argument follows, to keep the help's headings right.
#[derive(clap::Args, Clone)]
pub struct DeckArgs {
    /// A deck's folder, a YAML file, a spreadsheet, or the name of a deck in ./decks or built in
    #[arg(value_name = "DECK")]
    pub deck: PathBuf,
    #[command(flatten)]
    pub open: OpenArgs,
}

impl DeckArgs {
    pub fn project(&self, report: &mut Report) -> Option<Project> {
        Project::open(&self.deck, &self.open.options(), report)
    }
}

/// Reads `NAME=VALUE`.
pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in players=4")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
