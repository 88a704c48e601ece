//! The verbs that end on paper.

mod blank;
mod build;
mod compose;
mod options;
mod printer;

pub use blank::{BlankOptions, BlankStyle, blanks};
pub use build::{BuildOptions, Selection};
pub use compose::{Entry, Job, Printout};
pub use options::SheetOptions;
pub use printer::Printer;
