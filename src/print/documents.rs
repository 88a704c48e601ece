//! Pages in the order that a printer needs them, and the PDFs that hold them.

use std::path::{Path, PathBuf};

use crate::diag::{Code, Diagnostic, Result};
use crate::files::{Loc, Output, OutputKind};
use crate::output::pdf::{self, Document, Page};
use crate::sheet::{Duplex, Setup};

const PDF: OutputKind = OutputKind { what: "a PDF", recognises: is_pdf };
/// How PNG, JPEG, WebP and zip files, such as workbooks, start.
const OTHER_SIGNATURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"PK\x03\x04"];

/// A damaged PDF is still to be replaced, so its name is trusted unless it is plainly something else.
fn is_pdf(path: &Path, start: &[u8]) -> bool {
    let is_something_else = OTHER_SIGNATURES.iter().any(|signature| start.starts_with(signature));
    start.starts_with(b"%PDF-") || (Loc::disk(path).extension() == "pdf" && !is_something_else)
}

/// The pages of one sheet.
pub struct Sides {
    pub front: Page,
    pub back: Option<Page>,
}

/// One document, or for manual duplex the fronts and then the backs.
pub fn documents(title: &str, sheets: Vec<Sides>, setup: &Setup) -> Vec<Document> {
    let mut pages = Vec::new();
    let mut second_pass = Vec::new();
    for Sides { front, back } in sheets {
        pages.push(front);
        if setup.duplex == Duplex::Manual {
            second_pass.extend(back);
        } else {
            pages.extend(back);
        }
    }
    if setup.duplex != Duplex::Manual {
        let flip = setup.duplex.is_two_sided().then(|| setup.flip());
        return vec![Document::new(title.to_owned(), pages, flip)];
    }
    if setup.reverse_backs {
        second_pass.reverse();
    }
    vec![
        Document::new(format!("{title} (fronts)"), pages, None),
        Document::new(format!("{title} (backs)"), second_pass, None),
    ]
}

pub fn pdf_output(path: PathBuf, document: &Document) -> Output<'_> {
    Output { path, kind: PDF, fill: Box::new(|out| pdf::write(document, out)) }
}

pub fn pdf_bytes(document: &Document) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match pdf::write(document, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) => Err(Diagnostic::error(Code::CannotWrite, format!("cannot make the PDF: {error}"))),
    }
}

/// The file beside `path` whose name goes on with `ending`.
pub fn beside(path: &Path, ending: &str) -> PathBuf {
    path.with_file_name(format!("{}-{ending}", path.file_stem().unwrap_or_default().to_string_lossy()))
}
