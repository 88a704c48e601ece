//! How a PDF stores what is on its pages, and which press it is for: what was asked for, else the deck's `print`.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::given_inks::given_inks;
use super::options::{Settled, setting};
use super::safe_zone::{self, Inspected};
use super::{Entry, Job, Printout};
use crate::colour::{PressProfile, Separation};
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result};
use crate::files;
use crate::output::pdf::{Document, Encoding};
use crate::press::{self, Press, Proof, Standard};
use crate::project::Project;
use crate::sheet::{Choice, Layout};
use crate::text::Fonts;

/// The latest version of ICC profile that PDF 1.3 can hold.
const X1A_PROFILE_VERSION: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PdfKind {
    Rgb,
    Press(Standard),
}

impl Choice for PdfKind {
    const ALL: &'static [(&'static str, Self)] =
        &[("rgb", Self::Rgb), ("x-1a", Self::Press(Standard::X1a)), ("x-4", Self::Press(Standard::X4))];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageOrder {
    FrontFirst,
    BackFirst,
}

impl Choice for PageOrder {
    const ALL: &'static [(&'static str, Self)] = &[("front-first", Self::FrontFirst), ("back-first", Self::BackFirst)];
}

#[derive(Clone, Debug)]
pub enum ProfileFile {
    /// A file that the user named, which may be anywhere.
    Named(PathBuf),
    /// A path from the deck's folder, which it may not leave.
    InDeck(String),
}

/// What the user asked for; `None` leaves it to the deck.
#[derive(Clone, Debug, Default)]
pub struct FinishOptions {
    /// The quality at which photographs and paintings are stored as JPEG.
    pub jpeg: Option<u8>,
    pub pdf: Option<PdfKind>,
    pub profile: Option<ProfileFile>,
    /// In per cent.
    pub ink_limit: Option<u32>,
    pub page_order: Option<PageOrder>,
}

/// The options once every gap is filled.
#[derive(Clone)]
pub struct Finish {
    jpeg: Option<u8>,
    press: Option<PressOptions>,
    /// Even if its profile could not be read.
    pub is_for_press: bool,
    is_back_first: bool,
}

#[derive(Clone)]
struct PressOptions {
    standard: Standard,
    profile: PressProfile,
    ink_limit: Option<u32>,
}

impl FinishOptions {
    pub fn quality(text: &str) -> std::result::Result<u8, String> {
        match text.trim().trim_end_matches('%').parse() {
            Ok(quality @ 1..=100) => Ok(quality),
            _ => Err(format!("`{text}` is not a quality from 1 to 100, such as 85")),
        }
    }

    pub fn total_ink(text: &str) -> std::result::Result<u32, String> {
        match text.trim().trim_end_matches('%').trim_end().parse() {
            Ok(limit @ 100..=400) => Ok(limit),
            _ => Err(format!("`{text}` is not a percentage from 100 to 400, such as 240")),
        }
    }

    pub(super) fn for_deck(&self, project: &Project, report: &mut Report) -> Finish {
        let deck = &project.deck;
        let jpeg = self.jpeg.or(setting(deck, "jpeg", Self::quality, report));
        let page_order = self.page_order.or(setting(deck, "page_order", PageOrder::named, report));
        let ink_limit = self.ink_limit.or(setting(deck, "ink_limit", Self::total_ink, report));
        let kind = self.pdf.or(setting(deck, "pdf", PdfKind::named, report)).unwrap_or(PdfKind::Rgb);
        let press = match kind {
            PdfKind::Press(standard) => report.take(self.profile(project, standard)).map(|profile| PressOptions {
                standard,
                profile,
                ink_limit,
            }),
            PdfKind::Rgb => None,
        };
        Finish {
            jpeg,
            press,
            is_for_press: kind != PdfKind::Rgb,
            is_back_first: page_order == Some(PageOrder::BackFirst),
        }
    }

    fn profile(&self, project: &Project, standard: Standard) -> Result<PressProfile> {
        match (&self.profile, project.deck.print.get("profile")) {
            (Some(file), _) => file.read(project, standard),
            (None, Some(setting)) => ProfileFile::InDeck(setting.text.clone())
                .read(project, standard)
                .map_err(|problem| problem.or_at(&setting.span)),
            (None, None) => {
                PressProfile::coated().map_err(|why| Diagnostic::error(Code::BadProfile, format!("the profile {why}")))
            }
        }
    }
}

impl ProfileFile {
    fn read(&self, project: &Project, standard: Standard) -> Result<PressProfile> {
        let (name, bytes) = match self {
            Self::Named(path) => (path.display().to_string(), files::named_bytes(&**project.host(), path)?),
            Self::InDeck(path) => (path.clone(), project.files.bytes(&project.folder().join(path))?.into_owned()),
        };
        let unusable = |why: &str| Diagnostic::error(Code::BadProfile, format!("`{name}` {why}"));
        let profile =
            PressProfile::read(bytes).map_err(|why| unusable(why).hint("ask your print shop for its CMYK profile"))?;
        if standard == Standard::X1a && profile.version() > X1A_PROFILE_VERSION {
            let why = format!("is a profile of version {}, which PDF/X-1a is too old to hold", profile.version());
            return Err(unusable(&why).hint(Hint::UsePdfX4));
        }
        Ok(profile)
    }
}

impl Finish {
    /// The decks must have been drawn, since the inks that they give are looked for in the files that were read.
    fn encoding(&self, projects: &[&Project], report: &mut Report) -> Encoding {
        let press =
            self.press.clone().zip(projects.first()).map(|(PressOptions { standard, profile, ink_limit }, first)| {
                let separation = Separation::new(profile, ink_limit, given_inks(projects, report));
                Arc::new(Press { standard, separation: Arc::new(separation), date: first.host().now() })
            });
        Encoding { jpeg: self.jpeg, press }
    }

    /// Finishes a document whose pages are not cards, and reports what a press would reject in it.
    pub fn apply(&self, document: &mut Document, project: &Project, report: &mut Report) {
        document.encoding = self.encoding(&[project], report);
        let Some(press) = &document.encoding.press else { return };
        let mut proofs = Vec::new();
        for (number, page) in (1..).zip(&document.pages) {
            proofs.push(Proof {
                frame: &page.frame,
                trim: page.size.into(),
                label: format!("page {number}"),
                span: None,
            });
        }
        report.extend(press::warnings(press, &proofs));
    }
}

impl Job {
    /// Lays the job out and finishes its documents. `projects` are the decks that its cards are from.
    pub fn print(
        &self,
        settled: &Settled,
        projects: &[&Project],
        fonts: &Fonts,
        report: &mut Report,
    ) -> Outcome<Printout> {
        let mut printout = self.lay_out(&settled.setup, fonts, report)?;
        let encoding = self.check_for_press(&settled.finish, projects, report);
        for document in &mut printout.documents {
            document.encoding = encoding.clone();
            let has_pairs = printout.setup.layout == Layout::Single && document.flip.is_some();
            if settled.finish.is_back_first && has_pairs {
                document.is_back_first = true;
                for sides in document.pages.chunks_mut(2) {
                    sides.reverse();
                }
            }
        }
        Ok(printout)
    }

    /// Reports what a press would reject in the cards, if they are for one. Gives what they were checked for.
    pub(super) fn check_for_press(&self, finish: &Finish, projects: &[&Project], report: &mut Report) -> Encoding {
        let encoding = finish.encoding(projects, report);
        let Some(press) = &encoding.press else { return encoding };
        let mut faces = IndexMap::new();
        for Entry { faces: sides, label, source: span, .. } in self.entries.iter().filter(|entry| entry.copies > 0) {
            for (face, is_back) in [(Some(&sides.front), false), (sides.back.as_ref(), true)] {
                if let Some(face) = face {
                    faces.entry(face.art.id).or_insert_with(|| Inspected { face, is_back, label: label.clone(), span });
                }
            }
        }
        let faces: Vec<Inspected<'_>> = faces.into_values().collect();
        let proofs: Vec<Proof<'_>> = faces.iter().map(proof).collect();
        report.extend(press::warnings(press, &proofs));
        report.extend(safe_zone::warnings(&faces, |_| safe_zone::USUAL_MARGIN));
        encoding
    }
}

fn proof<'a>(Inspected { face, label, span, .. }: &Inspected<'a>) -> Proof<'a> {
    Proof { frame: &face.art.frame, trim: face.size.into(), label: label.clone(), span: Some(span) }
}
