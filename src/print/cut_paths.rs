//! The paths that a cutting machine follows, as SVGs that lie exactly over the front pages.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Printout;
use super::documents::beside;
use crate::files::{Output, OutputKind, Outputs};
use crate::frame::{self, Bounds, Colour, Frame, Stroke, Style};
use crate::geom::{Length, Rect, Size};
use crate::host::Host;
use crate::limits;
use crate::sheet::{Axis, Sheet};
use crate::{guides, svg};

const CUT: Colour = Colour([0xff, 0, 0]);
const PAPER: Colour = Colour([0, 0, 0xff]);
const LINE_WIDTH: f32 = 0.25;

/// Any other SVG of the same name is someone's drawing.
const CUT_PATHS: OutputKind = OutputKind {
    what: "the cut paths of an earlier build",
    recognises: |_, start| String::from_utf8_lossy(start).lines().nth(1) == Some("<g id=\"paper\">"),
};

/// The cuts for a run of sheets that are cut alike.
pub struct CutPaths {
    /// Their indexes.
    pub sheets: Range<usize>,
    pub svg: String,
}

impl CutPaths {
    /// The file beside the PDF at `path`: `…-cut-1.svg` and so on, named for its first sheet.
    pub fn output(&self, path: &Path) -> Output<'_> {
        Output::of_text(file_for(path, self.sheets.start + 1), CUT_PATHS, &self.svg)
    }

    /// Removes the files that an earlier build left beside the PDF at `path`, which would cut through these cards.
    pub fn remove_stale(current: &[Self], path: &Path, outputs: &Outputs) -> Vec<PathBuf> {
        let mut removed = Vec::new();
        for (number, file) in earlier(path, &**outputs.host()) {
            let is_current = current.iter().any(|cut| cut.sheets.start + 1 == number);
            if !is_current && outputs.remove_earlier(&file, CUT_PATHS) {
                removed.push(file);
            }
        }
        removed
    }

    /// The files beside the PDF at `path` that do not fit `printout`. It was made with none, so they are not replaced.
    pub fn left_behind(printout: &Printout, path: &Path, host: &dyn Host) -> Vec<PathBuf> {
        let current = LazyCell::new(|| printout.cut_paths());
        let mut stale = Vec::new();
        for (number, file) in earlier(path, host) {
            let bytes = host.read(&file, limits::TEXT_FILE_BYTES).unwrap_or_default();
            if !current.iter().any(|cut| cut.sheets.start + 1 == number && cut.svg.as_bytes() == bytes) {
                stale.push(file);
            }
        }
        stale
    }
}

/// The files that are named as cut paths for the PDF at `path`, by the number of their first sheet.
fn earlier(path: &Path, host: &dyn Host) -> BTreeMap<usize, PathBuf> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    let mut files = BTreeMap::new();
    for name in host.list(&folder).unwrap_or_default() {
        let number = name.to_str().and_then(|name| name.strip_suffix(".svg")?.rsplit_once("-cut-")?.1.parse().ok());
        let Some(number) = number else { continue };
        let file = file_for(path, number);
        if file.file_name() == Some(&name) {
            files.insert(number, file);
        }
    }
    files
}

fn file_for(pdf: &Path, first_sheet: usize) -> PathBuf {
    beside(pdf, &format!("cut-{first_sheet}.svg"))
}

impl Printout {
    pub fn cut_paths(&self) -> Vec<CutPaths> {
        let mut runs: Vec<CutPaths> = Vec::new();
        // The parts of a large piece, which come last, are trimmed and joined by hand.
        for (index, sheet) in self.sheets.iter().take_while(|sheet| sheet.tile.is_none()).enumerate() {
            let svg = self.cut_svg(sheet);
            match runs.last_mut() {
                Some(last) if last.svg == svg => last.sheets.end += 1,
                _ => runs.push(CutPaths { sheets: index..index + 1, svg }),
            }
        }
        runs
    }

    fn cut_svg(&self, sheet: &Sheet) -> String {
        let mut cuts = Frame::default();
        for place in &sheet.fronts {
            let outline = self.pieces[place.piece].outline;
            cuts.append(line(frame::cut_path(place.trim, outline, self.setup.corners), CUT));
        }
        let paper = line(Bounds::from(paper_when_cut(sheet)).path(), PAPER);
        let marks = if self.setup.register { registration_layer(sheet.size) } else { String::new() };
        format!(
            "<svg {} width=\"{:.3}mm\" height=\"{:.3}mm\" viewBox=\"0 0 {} {}\">\n{}{marks}{}</svg>\n",
            svg::NAMESPACES,
            sheet.size.width.to_mm(),
            sheet.size.height.to_mm(),
            sheet.size.width.to_f32(),
            sheet.size.height.to_f32(),
            layer("paper", &paper),
            layer("cut", &cuts),
        )
    }
}

/// A folded sheet is cut after it is folded, when it is half the size.
fn paper_when_cut(sheet: &Sheet) -> Rect {
    let width = sheet.size.width;
    let height = sheet.size.height;
    match sheet.axis {
        _ if !sheet.is_folded => Rect::new(Length::ZERO, Length::ZERO, sheet.size),
        Axis::Vertical => Rect::from_edges(width / 2.0, Length::ZERO, width, height),
        Axis::Horizontal => Rect::from_edges(Length::ZERO, height / 2.0, width, height),
    }
}

fn line(path: Option<frame::Path>, colour: Colour) -> Frame {
    guides::drawn(path, Style::stroked(Stroke::new(colour, LINE_WIDTH)))
}

/// The names are those that inkscape-silhouette reads the marks' places by, and leaves uncut.
fn registration_layer(page: Size) -> String {
    const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
    let mut marks = String::new();
    for (id, mark) in ["regmark-tl", "regmark-tr", "regmark-bl"].into_iter().zip(guides::registration_marks(page)) {
        marks += &layer(id, &mark);
    }
    format!(
        "<g id=\"regmark\" xmlns:inkscape=\"{INKSCAPE}\" inkscape:groupmode=\"layer\" inkscape:label=\"Regmarks\">\n\
         {marks}</g>\n"
    )
}

fn layer(id: &str, frame: &Frame) -> String {
    format!("<g id=\"{id}\">\n{}</g>\n", svg::fragment(frame, &mut Vec::new(), 0))
}
