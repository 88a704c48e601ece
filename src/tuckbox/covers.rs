//! What goes on the front and the back of a box.

use super::plan::{Cover, Inside};
use crate::deck::Reference;
use crate::diag::{Code, Diagnostic, Report, Severity};
use crate::expr::Value;
use crate::face::{Face, Painter};
use crate::files::Loc;
use crate::frame::{Art, Frame, Transform};
use crate::geom::{Length, Size};
use crate::markup;
use crate::project::Project;
use crate::theme::{DeckLook, Sample};

// How far a shape may be from that of the box's face and still fill it, as the logarithm of the ratio of their
// proportions. A cover may have words near its edge, and so is allowed less than a card's back is.
const BACK_TOLERANCE: f64 = 0.1;
const COVER_TOLERANCE: f64 = 0.04;

/// Draws the covers that a user names.
pub struct CoverPainter<'a> {
    pub project: &'a Project,
    pub painter: &'a Painter,
    pub inside: Inside,
    pub blurb: Option<&'a str>,
    /// The cards in all the boxes.
    pub count: usize,
}

impl CoverPainter<'_> {
    /// The cover at the path that was `asked` for, from the deck's folder, or else the deck's `own`.
    pub fn paint(&self, asked: Option<&str>, own: Option<&Reference>, report: &mut Report) -> Option<Cover> {
        let own = own.filter(|_| asked.is_none());
        let place = match own {
            Some(own) => own.folder.join(&own.text),
            None => self.project.folder().join(asked?),
        };
        let mut problems = Report::default();
        let cover = self.paint_file(&place, &mut problems);
        for problem in problems {
            report.push(if let Some(own) = own { problem.or_at(&own.span) } else { problem });
        }
        cover
    }

    fn paint_file(&self, place: &Loc, report: &mut Report) -> Option<Cover> {
        let files = &self.project.files;
        let Some(file) = files.find(place) else {
            let problem = files.missing(place, Code::MissingPicture, "cover");
            report.push(problem.hint("give the path of a picture or an SVG, from the deck's folder"));
            return None;
        };
        let panel = Size { width: self.inside.width, height: self.inside.height };
        let values = [
            ("name", self.project.deck.name.as_str().into()),
            ("blurb", self.blurb.map_or(Value::None, |blurb| markup::escape(blurb).into())),
            ("total", self.count.into()),
        ];
        let is_shaped = |face: &Face, panel: Size, problems: &Report| {
            misfit(face.size, panel) < COVER_TOLERANCE && !problems.has(Code::TemplateShape)
        };
        let mut problems = Report::default();
        let upright = self.painter.paint_cover(&file, panel, &values, &mut problems);
        // A box is made upright, so the cover for wide cards lies on its side.
        if upright.as_ref().is_some_and(|face| !is_shaped(face, panel, &problems)) {
            let mut others = Report::default();
            let wide = self.painter.paint_cover(&file, panel.turned(), &values, &mut others);
            if let Some(wide) = wide.filter(|face| is_shaped(face, panel.turned(), &others)) {
                report.extend(others);
                return Some(Cover { sample: Sample::of(&on_its_side(&wide)), fills: true, needs_title: false });
            }
        }
        report.extend(problems);
        let face = upright?;
        let fills = misfit(face.size, panel) < COVER_TOLERANCE;
        if !fills {
            let message = format!("`{file}` is not the shape of the box, {panel}, so there is a border round it");
            report.push(Diagnostic::warning(Code::TemplateShape, message).hint("give the SVG's page that size"));
        }
        Some(Cover { sample: Sample::of(&face), fills, needs_title: false })
    }
}

fn on_its_side(face: &Face) -> Face {
    let turn = Transform::from_row(0.0, 1.0, -1.0, 0.0, face.size.height.to_f32(), 0.0);
    let art = Art::new(Frame::from(face.art.clone()).transformed(turn));
    Face { art, size: face.size.turned(), outline: face.outline }
}

/// A warning for each cover that the deck names and lacks. The cards print without it.
pub fn missing(project: &Project) -> Vec<Diagnostic> {
    let Project { deck, files, .. } = project;
    let mut problems = Vec::new();
    for cover in [&deck.covers.front, &deck.covers.back].into_iter().flatten() {
        let place = cover.folder.join(&cover.text);
        if files.find(&place).is_none() {
            let mut problem = files.missing(&place, Code::MissingPicture, "cover").at(&cover.span);
            problem.severity = Severity::Warning;
            problems.push(problem);
        }
    }
    problems
}

/// The cards' back as the front of the box, unless it has another shape or says something of only those cards.
pub fn from_back(look: &DeckLook, name: &str, card: Size) -> Option<Cover> {
    let back = look.back.as_ref()?;
    let title = back.title();
    let is_about_the_game = |words: &str| look.is_back_shared && letters(name).contains(&letters(words));
    if title.as_ref().is_some_and(|title| !is_about_the_game(&title.text)) {
        return None;
    }
    let shape = Size { width: Length::pt(back.trim.width().into()), height: Length::pt(back.trim.height().into()) };
    (misfit(shape, card) < BACK_TOLERANCE).then(|| Cover {
        sample: back.clone(),
        fills: true,
        needs_title: title.is_none(),
    })
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn misfit(a: Size, b: Size) -> f64 {
    ((a.width / a.height) / (b.width / b.height)).ln().abs()
}
