//! An `<image>`: finding its picture and fitting it to its box.

use std::sync::Arc;

use svgtypes::{Align, AspectRatio};

use super::Problem;
use super::dom::{Element, Node};
use super::fill::{Filler, Placement};
use super::library::{Picture, Wanted};
use super::proof::Window;
use super::qr::Qr;
use super::text_style::{Inherited, length};
use crate::diag::{Code, Diagnostic, Result, Span};
use crate::frame::{Bounds, Colour, Frame, magnification};

/// The resolution below which a picture looks blurred on paper.
const LOW_DPI: f32 = 150.0;
/// The ratio between the sizes that a picture in a stack may be shrunk to.
const BOX_SIZE_STEP: f32 = 1.25;
/// How far a picture may be enlarged in its box.
const MOST_ZOOM: f32 = 20.0;

pub struct PictureSlot {
    path: Path,
    corner: (f32, f32),
    /// Where one is absent, it follows from the picture.
    width: Option<f32>,
    height: Option<f32>,
    fit: Fit,
    /// How many times as large as it has to be to cover its box.
    zoom: Option<f32>,
    colour: Option<Colour>,
    /// Whether its `path` is the text of a QR code.
    is_qr: bool,
    span: Span,
}

enum Path {
    Written(Arc<str>),
    Hole(usize),
}

#[derive(Clone, Copy)]
pub enum Fit {
    Stretch,
    /// The share of the spare room that goes to the left and above.
    Contain(f32, f32),
    /// The point of the picture, in shares of its size, to keep as near the middle as it can be.
    Cover(f32, f32),
}

impl Fit {
    /// Where a picture of this size goes, for a box.
    pub fn place(self, (width, height): (f32, f32), room: Bounds) -> Bounds {
        let across = room.width() / width;
        let down = room.height() / height;
        match self {
            Self::Stretch => room,
            Self::Contain(x, y) => {
                let width = width * across.min(down);
                let height = height * across.min(down);
                Bounds::new(
                    room.left + (room.width() - width) * x,
                    room.top + (room.height() - height) * y,
                    width,
                    height,
                )
            }
            Self::Cover(x, y) => covering((width, height), room, (x, y), 1.0),
        }
    }

    /// The fit that shows all of a picture, and stretches none of it.
    fn contained(self) -> Self {
        if let Self::Contain(..) = self { self } else { Self::Contain(0.5, 0.5) }
    }

    fn read(image: &Element) -> Result<Self> {
        let ratio: AspectRatio =
            image.get("preserveAspectRatio").and_then(|text| text.parse().ok()).unwrap_or_default();
        let index = (ratio.align as usize).saturating_sub(1);
        let (x, y) = match image.attribute("data-focus") {
            Some(given) => focus(&given.value).ok_or_else(|| {
                Diagnostic::error(Code::BadValue, format!("`{}` is not a focus point", given.value))
                    .at(&given.span)
                    .hint("write `top`, `bottom left`, or across and down, as in `30% 60%`; add `1.5x` to zoom in")
            })?,
            None if ratio.align == Align::None => (0.5, 0.5),
            None => ((index % 3) as f32 / 2.0, (index / 3) as f32 / 2.0),
        };
        match image.attribute("data-fit").map(|given| (given.value.trim(), &given.span)) {
            None | Some(("contain", _)) if zoom_of(image).is_some() => Ok(Self::Cover(x, y)),
            None if ratio.align == Align::None => Ok(Self::Stretch),
            None if ratio.slice => Ok(Self::Cover(x, y)),
            None | Some(("contain", _)) => Ok(Self::Contain(x, y)),
            Some(("cover", _)) => Ok(Self::Cover(x, y)),
            Some((other, span)) => {
                Err(Diagnostic::error(Code::BadValue, format!("`{other}` is not a fit; use contain or cover")).at(span))
            }
        }
    }
}

/// Where a picture goes to cover `room` `zoom` times over, with the point `focus` as near the middle as it can be.
fn covering((width, height): (f32, f32), room: Bounds, (x, y): (f32, f32), zoom: f32) -> Bounds {
    let scale = (room.width() / width).max(room.height() / height) * zoom;
    let width = width * scale;
    let height = height * scale;
    let shift = |focus: f32, size: f32, room: f32| (room / 2.0 - focus * size).max(room - size).min(0.0);
    Bounds::new(room.left + shift(x, width, room.width()), room.top + shift(y, height, room.height()), width, height)
}

/// The zoom that a word such as `1.5x` gives.
fn zoom(word: &str) -> Option<f32> {
    let times: f32 = word.strip_suffix(['x', 'X', '×'])?.parse().ok()?;
    (1.0..=MOST_ZOOM).contains(&times).then_some(times)
}

fn zoom_of(image: &Element) -> Option<f32> {
    image.get("data-focus")?.split([' ', ',', ';']).find_map(zoom)
}

fn focus(text: &str) -> Option<(f32, f32)> {
    let mut point = [0.5; 2];
    let mut numbers = 0;
    for word in text.to_lowercase().split([' ', ',', ';', '-']).filter(|word| !word.is_empty()) {
        match word {
            "left" | "right" => point[0] = f32::from(word == "right"),
            "top" | "bottom" => point[1] = f32::from(word == "bottom"),
            "center" | "centre" | "middle" => {}
            _ if zoom(word).is_some() => {}
            _ => {
                let number: f32 =
                    word.trim_end_matches('%').parse().ok().filter(|number| (0.0..=100.0).contains(number))?;
                *point.get_mut(numbers)? = if word.ends_with('%') || number > 1.0 { number / 100.0 } else { number };
                numbers += 1;
            }
        }
    }
    Some(point.into())
}

impl PictureSlot {
    pub fn read(image: &Element, style: &Inherited, view: Bounds) -> Result<Self> {
        let measure = |name: &str, whole: f32| image.get(name).and_then(|text| length(text, style.size, whole));
        let path = match image.children.first() {
            Some(Node::Hole(hole)) => Path::Hole(*hole),
            _ => Path::Written(image.attribute("href").map(|href| href.value.clone()).unwrap_or_default()),
        };
        let corner = (measure("x", view.width()).unwrap_or(0.0), measure("y", view.height()).unwrap_or(0.0));
        let span = image.attribute("href").map_or(&image.span, |href| &href.span).clone();
        Ok(Self {
            path,
            corner,
            width: measure("width", view.width()),
            height: measure("height", view.height()),
            fit: Fit::read(image)?,
            zoom: zoom_of(image),
            colour: style.colour,
            is_qr: image.get("data-qr").is_some(),
            span,
        })
    }

    pub fn is_hole(&self) -> bool {
        matches!(self.path, Path::Hole(_))
    }

    /// The box, or some of it if that depends on the picture.
    pub fn rough_bounds(&self) -> Bounds {
        Bounds::new(
            self.corner.0,
            self.corner.1,
            self.width.or(self.height).unwrap_or(1.0),
            self.height.or(self.width).unwrap_or(1.0),
        )
    }

    /// Its box, which follows from the picture where a side is not given.
    pub fn extent(&self, filler: &Filler<'_>, place: Placement) -> Bounds {
        if self.is_qr || (self.width.is_some() && self.height.is_some()) {
            return self.rough_bounds();
        }
        self.draw(filler, Placement { stretch: None, ..place }, &mut Vec::new()).bounds()
    }

    /// The size of its box in points, for shrinking a bitmap to.
    fn on_paper(&self, place: Placement) -> Option<(f32, f32)> {
        let scale = magnification(place.to_points) * self.zoom.unwrap_or(1.0);
        let width = self.width?;
        let height = self.height?;
        if place.stretch.is_none() {
            return Some((width * scale, height * scale));
        }
        // Boxes that stacks give are rounded up to a few sizes, so that cards still share a picture.
        let room = place.resized(self.rough_bounds());
        let rounded = |side: f32| BOX_SIZE_STEP.powf((side * scale).log(BOX_SIZE_STEP).ceil());
        Some((rounded(room.width()), rounded(room.height())))
    }

    fn draw_qr(&self, text: &str, place: Placement, problems: &mut Vec<Diagnostic>) -> Frame {
        let square = self.fit.contained().place((1.0, 1.0), place.resized(self.rough_bounds()));
        match Qr::new(text.trim()) {
            Ok(code) => {
                problems.extend(code.too_fine(square.width() * magnification(place.to_points)));
                code.frame(square)
            }
            Err(problem) => {
                problems.push(problem);
                Frame::default()
            }
        }
    }

    pub fn draw(&self, filler: &Filler<'_>, place: Placement, problems: &mut Vec<Problem>) -> Frame {
        let hole = match &self.path {
            Path::Written(_) => None,
            Path::Hole(hole) => Some(&filler.holes[*hole]),
        };
        let path = match &self.path {
            Path::Written(path) => path,
            Path::Hole(hole) => &filler.holes[*hole].text,
        };
        // Only a card's own path may start from the card's folder.
        let folders = if hole.is_some() { filler.request.folders } else { &[] };
        if path.trim().is_empty() {
            return Frame::default();
        }
        let blame = |problem: Diagnostic| match hole {
            Some(hole) if problem.span.is_none() => {
                Problem { diagnostic: problem.at(&hole.expr.span), cause: hole.cause() }
            }
            _ => problem.or_at(&self.span).into(),
        };
        if self.is_qr {
            let mut faults = Vec::new();
            let frame = self.draw_qr(path, place, &mut faults);
            problems.extend(faults.into_iter().map(blame));
            return frame;
        }
        let scale = magnification(place.to_points);
        let on_paper = if filler.is_true_size() { self.on_paper(place) } else { None };
        let wanted = Wanted {
            colour: self.colour,
            depth: filler.request.depth + 1,
            on_paper,
            covers: !matches!(self.fit, Fit::Contain(..)),
        };
        let found = filler.library.picture(path, folders.iter().chain([&filler.template.folder]), wanted);
        problems.extend(found.problems.iter().cloned().map(blame));
        let Some(picture) = found.value else { return Frame::default() };
        let (width, height) = picture.size();
        let room_width = self.width.or(self.height.map(|given| given * width / height)).unwrap_or(width);
        let room =
            Bounds::new(self.corner.0, self.corner.1, room_width, self.height.unwrap_or(room_width * height / width));
        let room = place.resized(room);
        let placed = match (self.fit, self.zoom) {
            (Fit::Cover(x, y), Some(zoom)) => covering((width, height), room, (x, y), zoom),
            _ => self.fit.place((width, height), room),
        };
        if hole.is_some() && filler.is_true_size() {
            let to_points = place.to_points;
            let window = Window { path: path.clone(), room, placed, to_points, span: self.span.clone() };
            filler.notes.borrow_mut().windows.push(window);
        }
        if filler.is_true_size() {
            problems.extend(blurred(&picture, placed.width() * scale, placed.height() * scale).map(blame));
        }
        let frame = picture.frame(placed);
        if room.grown(1e-3).contains(placed) { frame } else { frame.clipped(room) }
    }
}

/// A warning if the picture has too few pixels for this many points.
pub fn blurred(picture: &Picture, width: f32, height: f32) -> Option<Diagnostic> {
    let Picture::Bitmap { pixels: (across, down), .. } = picture else { return None };
    let dpi = (across / width).min(down / height) * 72.0;
    let needed = |points: f32| (points / 72.0 * 300.0).ceil();
    (dpi < LOW_DPI - 0.5).then(|| {
        Diagnostic::warning(
            Code::LowResolution,
            format!("the picture prints at {dpi:.0} dpi, and will look blurred below {LOW_DPI}"),
        )
        .hint(format!(
            "it has {across} × {down} pixels; {} × {} would give 300 dpi",
            needed(width),
            needed(height)
        ))
    })
}
