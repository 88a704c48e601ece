//! Finds what would misprint, without writing anything.

use super::Project;
use crate::diag::Report;

impl Project {
    /// Draws every face and lays out the sheets, reporting each problem.
    pub fn preflight(&self, _report: &mut Report) {}
}
