//! Cards on paper: builds, blanks, printer calibration, and the record of what has been printed.

mod blank;
mod build;
mod calibration;
mod change;
mod compose;
mod cut_paths;
mod documents;
mod finish;
mod given_inks;
mod low_ink;
mod options;
mod printer;
mod record;
mod runs;
pub mod safe_zone;
mod select;

pub use blank::{BlankOptions, BlankStyle, blank_deck, blanks};
pub use build::{BuildOptions, Chosen, build, preflight, preflight_trusting};
pub use calibration::{Calibration, Observed, Readings};
pub use change::{CardChange, ChangeKind, FieldChange};
pub use compose::{Entry, Job, Printout, corrected};
pub use cut_paths::CutPaths;
pub use documents::{Sides, documents, pdf_bytes, pdf_output};
pub use finish::{FinishOptions, PageOrder, PdfKind, ProfileFile};
pub use options::{Settled, SheetOptions};
pub use printer::Printer;
pub use runs::{changes, mark_printed, wanted};
pub use select::{Selection, chosen, passing};
