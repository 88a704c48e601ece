//! The flags for how a PDF stores its pictures, and what to say about one that is too large.

use std::path::Path;

use crate::host::Host;
use crate::output::pdf::Document;
use crate::print::FinishOptions;

/// The most that the usual mail services take. A home printer may stall on a file of about this size too.
const LARGE_PDF_BYTES: u64 = 25_000_000;

#[derive(clap::Args)]
pub struct FinishArgs {
    /// Store photographs and paintings as JPEG of this quality, such as 85, for a small file
    #[arg(long, value_name = "QUALITY", value_parser = FinishOptions::quality)]
    jpeg: Option<u8>,
}

impl FinishArgs {
    pub fn options(&self) -> FinishOptions {
        FinishOptions { jpeg: self.jpeg }
    }
}

/// How to shrink the PDF that `document` was written to, if it needs that.
pub fn shrinking(host: &dyn Host, path: &Path, document: &Document) -> Option<String> {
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
