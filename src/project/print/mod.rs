//! The verbs that end on paper.

mod blank;
mod build;
mod calibrate;
mod change;
mod compose;
mod cut_paths;
mod options;
mod printer;
mod record;
mod runs;
mod select;

pub use crate::extras::calibration::Readings;
pub use blank::{BlankOptions, BlankStyle, blanks};
pub use build::BuildOptions;
pub use calibrate::{Calibration, Observed};
pub use change::{Change, ChangeKind, FieldChange};
pub use compose::{Entry, Job, Printout};
pub use options::SheetOptions;
pub use printer::Printer;
pub use select::Selection;
