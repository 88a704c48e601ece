//! The settings of the Print screen, as typed. Each is read by the function that reads its flag.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::geom::Size;
use crate::print::{FinishOptions, PageOrder, PdfKind, ProfileFile, SheetOptions};
use crate::sheet::{Choice, Duplex, Flip, Layout, Marks};

/// What a box, menu or tick box holds. An empty one is left to the printer's profile, the deck or the default.
#[derive(Deserialize, Default)]
pub struct Setting(String);

impl Setting {
    pub fn is_set(&self) -> bool {
        !self.0.trim().is_empty()
    }

    /// Reads it, unless it is empty. `label` is what the page calls it.
    pub fn read<T>(&self, label: &str, read: impl Fn(&str) -> Result<T, String>, report: &mut Report) -> Option<T> {
        if !self.is_set() {
            return None;
        }
        let wrong = |why: String| Diagnostic::error(Code::PrintSetting, format!("{label}: {why}"));
        report.take(read(self.0.trim()).map_err(wrong))
    }

    pub fn whole_number(&self, label: &str, allowed: RangeInclusive<u32>, report: &mut Report) -> Option<u32> {
        let read = |text: &str| match text.parse() {
            Ok(number) if allowed.contains(&number) => Ok(number),
            _ => Err(format!("`{text}` is not a whole number from {} to {}", allowed.start(), allowed.end())),
        };
        self.read(label, read, report)
    }

    /// The page's example has the unit, so people type that too.
    pub fn resolution(&self, label: &str, report: &mut Report) -> Option<f32> {
        self.read(label, |text| SheetOptions::resolution(text.to_lowercase().trim_end_matches("dpi")), report)
    }
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Sheet {
    paper: Setting,
    duplex: Setting,
    flip: Setting,
    back_order: Setting,
    printer: Setting,
    marks: Setting,
    layout: Setting,
    gap: Setting,
    bleed: Setting,
    margin: Setting,
    corners: Setting,
    cut_lines: Setting,
    register: Setting,
    tile: Setting,
    back_offset: Setting,
    max_dpi: Setting,
    jpeg: Setting,
    pdf: Setting,
    profile: Setting,
    ink_limit: Setting,
    page_order: Setting,
}

impl Sheet {
    pub fn options(&self, report: &mut Report) -> Outcome<SheetOptions> {
        report.clean(|report| {
            Ok(SheetOptions {
                paper: self.paper.read("paper", Size::paper, report),
                duplex: self.duplex.read("sides", Duplex::named, report),
                manual_flip: self.flip.read("the edge that it turns on", Flip::named, report),
                reverse_backs: self.back_order.read("the order of the backs", SheetOptions::back_order, report),
                printer: self.printer.read("printer", |name| Ok(name.to_owned()), report),
                marks: self.marks.read("cut marks", Marks::named, report),
                layout: self.layout.read("layout", Layout::named, report),
                gap: self.gap.read("gap between cards", SheetOptions::distance, report),
                bleed: self.bleed.read("bleed", SheetOptions::distance, report),
                margin: self.margin.read("margin", SheetOptions::distance, report),
                corners: self.corners.read("corner guides", SheetOptions::distance, report),
                cut_lines: self.cut_lines.read("cut guides", SheetOptions::switch, report),
                register: self.register.read("cut with", SheetOptions::switch, report),
                tile: self.tile.read("pieces larger than the paper", SheetOptions::switch, report),
                back_offset: self.back_offset.read("move backs", str::parse, report),
                max_dpi: self.max_dpi.resolution("shrink pictures to", report),
                finish: FinishOptions {
                    jpeg: self.jpeg.read("JPEG quality", FinishOptions::quality, report),
                    pdf: self.pdf.read("colours", PdfKind::named, report),
                    profile: self.profile.read(
                        "the press's profile",
                        |path| Ok(ProfileFile::InDeck(path.to_owned())),
                        report,
                    ),
                    ink_limit: self.ink_limit.read("ink limit", FinishOptions::total_ink, report),
                    page_order: self.page_order.read("page order", PageOrder::named, report),
                },
            })
        })
    }
}
