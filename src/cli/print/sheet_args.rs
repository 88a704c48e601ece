//! The flags for where a PDF goes and how its sheets are laid out.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::finish_args::FinishArgs;
use crate::diag::{Code, Diagnostic, Report};
use crate::geom::{Length, Point, Size};
use crate::print::SheetOptions;
use crate::project::Project;
use crate::sheet::{Choice, Duplex, Flip, Layout, Marks, Setup};

/// Reads a choice by name, and lists the names in the help.
pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|(name, _)| *name)).try_map(|name| T::named(&name))
}

/// Reads the order of the backs, as whether they are reversed.
pub fn back_order() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["same", "reversed"]).try_map(|order| SheetOptions::back_order(&order))
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write this one PDF
    #[arg(short = 'o', long, value_name = "FILE.pdf", conflicts_with = "out")]
    pub output: Option<PathBuf>,
    /// The folder to write to [default: out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl OutputArgs {
    /// Where the PDF called `name` goes.
    pub fn path(&self, name: &str) -> PathBuf {
        let folder = self.out.as_deref().unwrap_or(Path::new("out"));
        self.output.clone().unwrap_or_else(|| folder.join(format!("{name}.pdf")))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sheets")]
pub struct SheetArgs {
    /// letter, a4, legal, a3, tabloid, or a size such as 210x297mm [default: the deck's, else your locale's]
    #[arg(long, value_name = "SIZE", value_parser = Size::paper)]
    paper: Option<Size>,
    /// A printer that `calibrate` has measured: its paper, how it turns sheets, and the shift that its backs need
    #[arg(long, value_name = "NAME")]
    printer: Option<String>,
    /// How backs are printed [default: long-edge]
    #[arg(long, value_name = "MODE", value_parser = choice::<Duplex>(), ignore_case = true)]
    duplex: Option<Duplex>,
    /// With manual duplex: the edge that you turn the stack over on [default: long-edge]
    #[arg(long, value_name = "EDGE", value_parser = choice::<Flip>(), ignore_case = true)]
    flip: Option<Flip>,
    /// With manual duplex: the order of the backs [default: same]
    #[arg(long, value_name = "ORDER", value_parser = back_order(), ignore_case = true)]
    back_order: Option<bool>,
    /// The side that has the cut marks [default: front]
    #[arg(long, value_name = "SIDE", value_parser = choice::<Marks>(), ignore_case = true)]
    marks: Option<Marks>,
    /// Draw each cut across the whole sheet, in place of marks in the margin
    #[arg(long, value_name = "BOOL", value_parser = SheetOptions::switch, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    cut_lines: Option<bool>,
    /// Draw the marks that a Silhouette cutter looks for, in place of cut marks
    #[arg(long, value_name = "BOOL", value_parser = SheetOptions::switch, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    register: Option<bool>,
    /// Print a piece that is larger than the paper, such as a board, in parts to join
    #[arg(long, value_name = "BOOL", value_parser = SheetOptions::switch, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    tile: Option<bool>,
    /// Move the back pages right and down, as in 1.5mm,-1mm
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    back_offset: Option<Point>,
    /// Leave this much between cards, for bleed of their own; 6mm gives each its full bleed
    #[arg(long, value_name = "LENGTH", value_parser = SheetOptions::distance)]
    gap: Option<Length>,
    /// How far art runs past the cut [default: 3mm, or 0.125in with --layout single]
    #[arg(long, value_name = "LENGTH", value_parser = SheetOptions::distance)]
    bleed: Option<Length>,
    /// Keep cards this far from the paper's edge [default: 6.35mm]
    #[arg(long, value_name = "LENGTH", value_parser = SheetOptions::distance)]
    margin: Option<Length>,
    /// Draw guides for rounding the corners to this radius
    #[arg(long, value_name = "RADIUS", value_parser = SheetOptions::distance, num_args = 0..=1, default_missing_value = "3mm")]
    corners: Option<Length>,
    /// Fill each sheet, or give a print shop one side a page [default: grid]
    #[arg(long, value_parser = choice::<Layout>(), ignore_case = true)]
    layout: Option<Layout>,
    /// Shrink pictures to this resolution, such as 300
    #[arg(long, value_name = "DPI", value_parser = SheetOptions::resolution)]
    max_dpi: Option<f32>,
    #[command(flatten)]
    finish: FinishArgs,
}

impl SheetArgs {
    /// What the flags ask for. Warns of each that can do nothing when `project` is printed.
    pub fn options(&self, project: &Project, report: &mut Report) -> SheetOptions {
        let options = SheetOptions {
            paper: self.paper,
            layout: self.layout,
            duplex: self.duplex,
            manual_flip: self.flip,
            reverse_backs: self.back_order,
            marks: self.marks,
            back_offset: self.back_offset,
            printer: self.printer.clone(),
            margin: self.margin,
            gap: self.gap,
            bleed: self.bleed,
            corners: self.corners,
            cut_lines: self.cut_lines,
            register: self.register,
            tile: self.tile,
            max_dpi: self.max_dpi,
            finish: self.finish.options(),
        };
        // The verb settles them too, and reports what is wrong with the deck's or the printer's.
        let settled = options.for_deck(project, &mut Report::default());
        self.warn_of_idle_flags(&settled.setup, report);
        self.finish.warn_of_idle_flags(&settled, report);
        options
    }

    fn warn_of_idle_flags(&self, setup: &Setup, report: &mut Report) {
        let mut idle = |flag: &str, purpose: &str| {
            let problem = Diagnostic::warning(Code::IdleFlag, format!("{flag} does nothing here"));
            report.push(problem.hint(format!("it is for {purpose}")));
        };
        let is_manual = setup.duplex == Duplex::Manual;
        if self.flip.is_some() && !is_manual {
            idle("--flip", "--duplex manual; a printer that turns the paper takes --duplex short-edge");
        }
        if self.back_order.is_some() && !is_manual {
            idle("--back-order", "--duplex manual");
        }
        let is_grid = setup.layout == Layout::Grid;
        if self.cut_lines == Some(true) && (!is_grid || setup.register || setup.marks == Marks::None) {
            idle("--cut-lines", "sheets that are cut by hand, on the side that --marks names");
        }
        if self.register == Some(true) && !is_grid {
            idle("--register", "--layout grid");
        }
        if self.tile == Some(true) && !is_grid {
            idle("--tile", "--layout grid");
        }
        if self.marks == Some(Marks::Back) && setup.register && is_grid {
            idle("--marks back", "sheets that are cut by hand; a cutting machine's marks are on the front");
        }
        let has_back_pages = setup.layout == Layout::Grid && setup.duplex.is_two_sided();
        if self.back_offset.is_some() && !has_back_pages {
            idle("--back-offset", "sheets that are printed on both sides");
        }
    }
}
