//! Words the warning for lost words, and finds the element at fault.

use tiny_skia_path::Point;

use super::coat::{self, Coater};
use super::letters::Loss;
use super::sight::Obstruction;
use super::{Finding, LARGE_LETTERS, Proofing};
use crate::diag::{Code, Diagnostic, Span};
use crate::face::placed;
use crate::frame::Bounds;
use crate::limits;
use crate::template::{Cause, Omission, Problem, Reason, Request};

/// The most characters of lost words that a message quotes.
const QUOTED: usize = 240;
/// How far apart, in points, two measures of one shape may be.
const ROUNDING: f32 = 0.1;

/// Why words are lost, where in the template that is, and the way out.
struct Fault {
    cause: String,
    span: Span,
    label: &'static str,
    hint: String,
}

impl Fault {
    fn new(cause: impl Into<String>, span: &Span, label: &'static str, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), span: span.clone(), label, hint: hint.into() }
    }
}

impl Proofing<'_> {
    /// `None` if the template takes the words away on purpose.
    pub(super) fn report(&self, finding: &Finding<'_>) -> Option<Diagnostic> {
        let text = &finding.setting.element;
        let cuts = &finding.setting.cuts;
        let fault = match (finding.loss, finding.omission()) {
            (_, Some(omission)) if omission.is_deliberate => return None,
            (Some(Loss::OffPath), Some(omission)) => off_path(&omission.span),
            (_, Some(omission)) => omitted(omission),
            (Some(Loss::Hidden(Obstruction::Cover { point, shape })), _) => self.covered(text, point, shape),
            (Some(Loss::Hidden(Obstruction::Cut { nth, is_mask })), _) => {
                cut(cuts.get(nth).or(cuts.last()).unwrap_or(text), is_mask)
            }
            (Some(Loss::Hidden(Obstruction::Filter)), _) => Fault::new(
                "the text runs out of its filter's area",
                finding.setting.filter.as_ref().unwrap_or(text),
                "under this",
                "enlarge the `<filter>`, or remove its x, y, width, height and filterUnits so that it follows the text",
            ),
            (Some(Loss::Hidden(Obstruction::Edge)), _) => Fault::new(
                "the text runs off the card",
                text,
                "drawn here",
                "shorten it, move it, or give it a `data-box` so that it wraps and shrinks",
            ),
            (Some(Loss::OffPath), None) => off_path(text),
            (Some(Loss::NoInk), _) => Fault::new(
                "the letters have no ink",
                text,
                "drawn here",
                "give the text a `fill` that is not transparent",
            ),
            // A clip with nothing in it takes all that it is put on.
            (None, _) if !cuts.is_empty() => cut(&cuts[0], false),
            (None, _) => Fault::new("the text is not drawn", text, "written here", "put it in a plain `<text>`"),
        };
        let message = format!("{} will not be seen: {}", quoted(&finding.phrases), fault.cause);
        let value = &self.proof.values[finding.value];
        let diagnostic = Diagnostic::warning(Code::UnseenText, message).hint(fault.hint);
        let cause = Cause::Value(value.expr.clone(), value.text.clone());
        let role_cell = self.painter.role_cell(self.template, self.card, &cause);
        let mut problem = placed(Problem { diagnostic, cause }, self.card);
        // A loop's value is in the cell that the loop goes over.
        let has_cell = problem.span.as_ref().is_some_and(|span| span.range() != self.card.span.range());
        let loop_cell = self.fields(finding.value).iter().find_map(|field| self.card.cell(field));
        if let Some(cell) = role_cell.or(if has_cell { None } else { loop_cell }) {
            problem = problem.at(cell);
        }
        Some(problem.related(&fault.span, fault.label))
    }

    pub(super) fn too_many_texts(&self) -> Diagnostic {
        let message = format!(
            "only the first {} texts of a face are checked for words that cannot be seen",
            limits::CHECKED_TEXTS
        );
        Diagnostic::warning(Code::UnseenText, message).at(self.template.span()).hint("look over the others in the PDF")
    }

    fn covered(&self, text: &Span, point: Point, shape: Option<Bounds>) -> Fault {
        let cause = "something is drawn over the text";
        let hint =
            "move one of them, draw the text later, or give this an `id` and the text's box `data-avoid=\"#id\"`";
        match shape.and_then(|shape| self.element_that_draws(shape, point)) {
            Some(cover) => Fault::new(cause, &cover, "covered by this", hint),
            None => Fault::new(cause, text, "drawn here", "move one of them, or draw the text later"),
        }
    }

    /// The element that draws a shape with these bounds, or failing that the topmost at `point`.
    /// The face is drawn again to learn it, so a face with nothing wrong pays nothing.
    fn element_that_draws(&self, shape: Bounds, point: Point) -> Option<Span> {
        let painter = self.painter;
        let trace = |request: &Request<'_>| self.template.trace(&painter.library, self.size, request).drawn;
        let draw_again = || painter.with_request(self.template, self.card, self.occasion, &mut Vec::new(), trace);
        let drawn = self.inquiry.trace.get_or_init(draw_again);
        let area = Bounds::new(point.x, point.y, 0.0, 0.0).grown(ROUNDING);
        // Each point is asked about once, so nothing is gained by keeping its coats.
        let cache = painter.coats.for_one_question();
        let coater = Coater { cache: &cache, area, is_mask: false, large_letters: LARGE_LETTERS };
        let mut topmost = None;
        for element in drawn.iter().rev() {
            let mut coats = Vec::new();
            coater.add_all(&element.frame.items, element.to_points, &mut coats);
            let Some(own) = coat::top_shape(&coats, point) else { continue };
            if own.grown(ROUNDING).contains(shape) && shape.grown(ROUNDING).contains(own) {
                return Some(element.origin.span.clone());
            }
            topmost.get_or_insert(&element.origin.span);
        }
        topmost.cloned()
    }
}

fn cut(span: &Span, is_mask: bool) -> Fault {
    let cause = if is_mask { "a mask hides the text" } else { "a clip cuts the text off" };
    Fault::new(
        cause,
        span,
        "cut by this",
        "shorten the text, give it a `data-box` within what shows, or enlarge what shows",
    )
}

fn off_path(span: &Span) -> Fault {
    Fault::new(
        "the text runs off its path",
        span,
        "on this path",
        "shorten the text, lower its `font-size`, or lengthen the path",
    )
}

fn omitted(Omission { reason, span, .. }: &Omission) -> Fault {
    let on_purpose = "if it is meant to be left out, use `data-if`";
    match reason {
        Reason::Undrawn(name) => Fault::new(
            format!("text in `<{name}>` is not drawn"),
            span,
            "within this",
            "put it in a `<text>` that stands outside this element, with a `data-box` if it should wrap",
        ),
        Reason::Hidden(name) => Fault::new(
            format!("`{name}` hides the text"),
            span,
            "hidden by this",
            format!("change or remove the `{name}`; {on_purpose}"),
        ),
        Reason::Inkless("fill") => Fault::new(
            "the text has no fill",
            span,
            "from this",
            format!("give the text a `fill`, such as black; {on_purpose}"),
        ),
        Reason::Inkless(name) => Fault::new(
            format!("`{name}` makes the text invisible"),
            span,
            "hidden by this",
            format!("change or remove the `{name}`; {on_purpose}"),
        ),
        Reason::Branch => Fault::new(
            "the text is in a branch that is not drawn",
            span,
            "chosen here",
            "take it out of the `<switch>` or the condition, and choose with `data-if`",
        ),
        Reason::Definition => Fault::new(
            "the text is in a definition that nothing uses",
            span,
            "within this",
            "move it out, or draw it with a `<use>`",
        ),
        Reason::Path => {
            Fault { hint: format!("{}; `href` must name a path in this file", off_path(span).hint), ..off_path(span) }
        }
    }
}

/// Phrases in backticks, cut short if they are very long.
fn quoted(phrases: &[String]) -> String {
    let all = phrases.join("`, `");
    match all.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("`{}…` and the rest", all[..end].trim_end_matches(['`', ',', ' '])),
        None => format!("`{all}`"),
    }
}
