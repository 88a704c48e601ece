//! How a PDF stores what is on its pages: what was asked for, else the deck's `print`.

use super::options::{Settled, setting};
use super::{Job, Printout};
use crate::diag::{Outcome, Report};
use crate::output::pdf::{Document, Encoding};
use crate::project::Project;
use crate::text::Fonts;

/// What the user asked for; `None` leaves it to the deck.
#[derive(Clone, Debug, Default)]
pub struct FinishOptions {
    /// The quality at which photographs and paintings are stored as JPEG.
    pub jpeg: Option<u8>,
}

/// The options once every gap is filled.
#[derive(Clone, Default)]
pub struct Finish {
    encoding: Encoding,
}

impl FinishOptions {
    pub fn quality(text: &str) -> Result<u8, String> {
        match text.trim().trim_end_matches('%').parse() {
            Ok(quality @ 1..=100) => Ok(quality),
            _ => Err(format!("`{text}` is not a quality from 1 to 100, such as 85")),
        }
    }

    pub(super) fn for_deck(&self, project: &Project, report: &mut Report) -> Finish {
        let jpeg = self.jpeg.or(setting(&project.deck, "jpeg", Self::quality, report));
        Finish { encoding: Encoding { jpeg } }
    }
}

impl Finish {
    pub fn apply(&self, document: &mut Document) {
        document.encoding = self.encoding.clone();
    }
}

impl Job {
    /// Lays the job out, and finishes its documents.
    pub fn print(&self, settled: &Settled, fonts: &Fonts, report: &mut Report) -> Outcome<Printout> {
        let mut printout = self.lay_out(&settled.setup, fonts, report)?;
        for document in &mut printout.documents {
            settled.finish.apply(document);
        }
        Ok(printout)
    }
}
