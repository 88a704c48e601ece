//! The flags for how a PDF stores its pictures and colours, and what to say about one that has been written.

use std::path::{Path, PathBuf};

use super::sheet_args::choice;
use crate::diag::{Code, Diagnostic, Report};
use crate::host::Host;
use crate::output::pdf::Document;
use crate::print::{FinishOptions, PageOrder, PdfKind, ProfileFile, Settled};
use crate::sheet::{Duplex, Layout, Setup};

/// The most that the usual mail services take. A home printer may stall on a file of about this size too.
const LARGE_PDF_BYTES: u64 = 25_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "The PDF")]
pub struct FinishArgs {
    /// Store photographs and paintings as JPEG of this quality, such as 85, for a small file
    #[arg(long, value_name = "QUALITY", value_parser = FinishOptions::quality)]
    jpeg: Option<u8>,
    /// x-1a and x-4 are CMYK, for a press [default: rgb]
    #[arg(long, value_name = "KIND", value_parser = choice::<PdfKind>(), ignore_case = true)]
    pdf: Option<PdfKind>,
    /// With --pdf: your print shop's CMYK profile [default: ISO Coated v2 300%]
    #[arg(long, value_name = "FILE.icc")]
    profile: Option<PathBuf>,
    /// With --pdf: the most ink at any point, such as 240 [default: the profile's]
    #[arg(long, value_name = "PERCENT", value_parser = FinishOptions::total_ink)]
    ink_limit: Option<u32>,
    /// With --layout single: which side of each card comes first [default: front-first]
    #[arg(long, value_name = "ORDER", value_parser = choice::<PageOrder>(), ignore_case = true)]
    page_order: Option<PageOrder>,
}

impl FinishArgs {
    pub fn options(&self) -> FinishOptions {
        FinishOptions {
            jpeg: self.jpeg,
            pdf: self.pdf,
            profile: self.profile.clone().map(ProfileFile::Named),
            ink_limit: self.ink_limit,
            page_order: self.page_order,
        }
    }

    /// Warns of each flag that can do nothing.
    pub fn warn_of_idle_flags(&self, settled: &Settled, report: &mut Report) {
        let mut idle = |flag: &str, purpose: &str| {
            let problem = Diagnostic::warning(Code::IdleFlag, format!("{flag} does nothing here"));
            report.push(problem.hint(format!("it is for {purpose}")));
        };
        for (flag, is_given) in [("--profile", self.profile.is_some()), ("--ink-limit", self.ink_limit.is_some())] {
            if is_given && !settled.finish.is_for_press {
                idle(flag, "--pdf x-1a or --pdf x-4");
            }
        }
        let Setup { layout, duplex, .. } = settled.setup;
        if self.page_order.is_some() && (layout != Layout::Single || matches!(duplex, Duplex::None | Duplex::Manual)) {
            idle("--page-order", "--layout single, with fronts and backs in one PDF");
        }
    }
}

/// What there is to say about the file that `document` was written to.
pub fn notes(host: &dyn Host, path: &Path, document: &Document) -> Vec<String> {
    let mut notes = Vec::new();
    if document.is_back_first {
        notes.push("Each card's back comes before its front.".to_owned());
    }
    match &document.encoding.press {
        Some(press) => notes.push(format!("{} is written as {}.", path.display(), press.description())),
        None => notes.extend(shrinking(host, path, document)),
    }
    notes
}

/// How to shrink the PDF that `document` was written to, if it needs that.
fn shrinking(host: &dyn Host, path: &Path, document: &Document) -> Option<String> {
    let bytes = host.stamp(path)?.bytes;
    if bytes <= LARGE_PDF_BYTES {
        return None;
    }
    let way_out = match document.encoding.jpeg {
        _ if !document.has_pictures() => "Print it in parts, with --where or --decklist.",
        None => "To shrink it, add --jpeg 85 --max-dpi 300.",
        Some(_) => "To shrink it, lower --jpeg or --max-dpi, or print it in parts with --where or --decklist.",
    };
    let megabytes = bytes.div_ceil(1_000_000);
    Some(format!("{} is {megabytes} MB, too large for most email and some home printers. {way_out}", path.display()))
}
