//! What the terminal shows: results on stdout, progress and problems on stderr, in colour only on a terminal.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use rustc_hash::FxHashMap;

use super::{problems, progress};
use crate::diag::{Code, Diagnostic, Report, Span, counted};

/// Problems of one kind that are shown in full. A fault shared by every card would otherwise bury the rest.
const SHOWN_OF_A_KIND: usize = 50;
const MARKED_BYTES: usize = 80;
const BYTES_AFTER_MARK: usize = 200;

/// Prints a result. A closed pipe is the reader's choice, not an error.
pub fn out(text: impl Display) {
    let _bar = progress::hidden();
    let _ = writeln!(anstream::stdout(), "{text}");
}

pub fn json(value: &serde_json::Value) {
    let _bar = progress::hidden();
    let _ = std::io::stdout().write_all(format!("{value:#}\n").as_bytes());
}

/// Prints progress or advice.
pub fn note(text: impl Display) {
    let _bar = progress::hidden();
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// A user's text on one line, with no control character left to act on the terminal.
pub fn inline(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Shows the problems so far and forgets them, so that a command can end on what to do next.
pub fn flush(report: &mut Report) {
    show(&std::mem::take(report));
}

/// Prints each problem with its line of source.
pub fn show(problems: &[Diagnostic]) {
    let mut shown: FxHashMap<Code, usize> = FxHashMap::default();
    let mut hidden = 0;
    for problem in problems {
        let of_its_kind = shown.entry(problem.code).or_default();
        *of_its_kind += 1;
        if *of_its_kind > SHOWN_OF_A_KIND {
            hidden += 1;
        } else {
            note(format_args!("{}\n", render(problem)));
        }
    }
    if hidden > 0 {
        note(format_args!("{} of the same kinds not shown; `check --json` lists all", counted(hidden, "more problem")));
    }
}

pub fn render(problem: &Diagnostic) -> String {
    let title = match &problem.card {
        Some(card) if !problem.names_card => {
            format!("{card}: {}", problem.message)
        }
        _ => problem.message.clone(),
    };
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(inline(&title)));
    if let Some(span) = &problem.span {
        group = group.element(snippet(span, AnnotationKind::Primary, None));
    }
    if let Some((span, what)) = &problem.related {
        group = group.element(snippet(span, AnnotationKind::Context, Some(what)));
    }
    group = group.elements(problem.hints.iter().map(|hint| Level::HELP.message(inline(&problems::worded(hint)))));
    Renderer::styled().term_width(120).render(&[group])
}

/// The first line of `span`, with the span marked.
fn snippet<'a>(span: &'a Span, kind: AnnotationKind, label: Option<&'a String>) -> Snippet<'a, Annotation<'a>> {
    let line = span.source.line_span(span.line()).range();
    let start = span.range().start.min(line.end);
    let text = &span.source.text;
    // A long mark is cut short, and so is the line after it.
    let end = text.floor_char_boundary(span.range().end.clamp(start, line.end).min(start + MARKED_BYTES));
    let shown = &text[line.start..text.floor_char_boundary(line.end.min(end + BYTES_AFTER_MARK))];
    let mark = kind.span(start - line.start..end - line.start).label(label);
    Snippet::source(shown).path(&span.source.name).line_start(span.line()).annotation(mark)
}
