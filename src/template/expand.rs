//! Runs a template's expressions, and replays their results to give a plain tree.

use std::sync::Arc;

use super::directives::{Changing, Chunk, Element, Node};
use super::{Cause, Problem, dom};
use crate::diag::{Code, Diagnostic};
use crate::expr::{Expr, Map, Scope, Value};
use crate::limits;

/// A result that changes the drawing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Repeat(usize),
    Show(bool),
    /// An attribute's value or a part of a style sheet. `None` leaves what the file has.
    Set(Option<Arc<str>>),
}

/// A result that fills a hole: text, or a picture's path.
pub struct Hole<'a> {
    pub text: Arc<str>,
    pub expr: &'a Expr,
}

impl Hole<'_> {
    pub fn cause(&self) -> Cause {
        Cause::Value(self.expr.clone(), self.text.clone())
    }
}

#[derive(Default)]
pub struct Values<'a> {
    pub steps: Vec<Step>,
    pub holes: Vec<Hole<'a>>,
    /// How many elements the loops make, beyond what the file has.
    pub looped: usize,
}

/// An expression that fails is reported and counts as `none`. Only a limit stops the rest.
pub fn evaluate<'a>(root: &'a Element, scope: &Scope<'_>, problems: &mut Vec<Problem>) -> Option<Values<'a>> {
    let mut run = Run { scope, locals: Vec::new(), values: Values::default(), problems, loops: 0, visits: 0, bytes: 0 };
    run.element(root)?;
    Some(run.values)
}

struct Run<'a, 'b> {
    scope: &'b Scope<'b>,
    locals: Vec<(Arc<str>, Value)>,
    values: Values<'a>,
    problems: &'b mut Vec<Problem>,
    /// How many loops it is within.
    loops: usize,
    visits: usize,
    bytes: usize,
}

fn is_picture_path(element: &Element, changing: &Changing) -> bool {
    &*element.plain.name == "image" && &*changing.attribute.name == "href"
}

impl<'a> Run<'a, '_> {
    fn refuse<T>(&mut self, problem: Diagnostic) -> Option<T> {
        self.problems.push(problem.into());
        None
    }

    fn eval(&mut self, expr: &Expr) -> Option<Value> {
        match expr.eval(&Scope { locals: &self.locals, ..*self.scope }) {
            Ok(value) => Some(value),
            Err(problem) if problem.code == Code::Limit => self.refuse(problem),
            Err(diagnostic) => {
                // A misspelt name has been reported once for the whole template.
                if diagnostic.code != Code::NameOutOfScope {
                    self.problems.push(Problem { diagnostic, cause: Cause::Expression });
                }
                Some(Value::None)
            }
        }
    }

    fn text(&mut self, expr: &Expr) -> Option<Arc<str>> {
        let text = self.eval(expr)?.to_text();
        self.count(text.len(), expr)?;
        Some(text)
    }

    fn count(&mut self, bytes: usize, expr: &Expr) -> Option<()> {
        self.bytes += bytes;
        if self.bytes > limits::TEXT_FILE_BYTES as usize {
            return self.refuse(Diagnostic::limit("this template's values come to too much text").at(&expr.span));
        }
        Some(())
    }

    fn element(&mut self, element: &'a Element) -> Option<()> {
        let Some(repeat) = &element.repeat else { return self.once(element) };
        let over = self.eval(&repeat.over)?;
        let keys: Value;
        let items = match &over {
            Value::Map(map) if !map.closed => {
                keys = map.keys.iter().map(|key| Value::typed(key)).collect();
                keys.items()
            }
            _ if over.as_number().is_some() => {
                return self.refuse(
                    Diagnostic::error(Code::BadTemplate, "a loop goes over a list, not a number")
                        .at(&repeat.over.span)
                        .hint("count with `range(…)`"),
                );
            }
            _ => over.items(),
        };
        self.values.steps.push(Step::Repeat(items.len()));
        let mut place = Map::from_iter(["index", "index0", "first", "last", "length"].map(|key| (key, Value::None)));
        for (index, item) in items.iter().enumerate() {
            let outer = self.locals.len();
            place.values = vec![
                (index + 1).into(),
                index.into(),
                Value::Bool(index == 0),
                Value::Bool(index + 1 == items.len()),
                items.len().into(),
            ];
            self.locals.push(("loop".into(), place.clone().into()));
            let parts = if repeat.names.len() == 1 { std::slice::from_ref(item) } else { item.items() };
            for (at, name) in repeat.names.iter().enumerate() {
                self.locals.push((name.clone(), parts.get(at).cloned().unwrap_or_default()));
            }
            let visits = self.visits;
            let looped = self.values.looped;
            self.loops += 1;
            self.once(element)?;
            self.loops -= 1;
            if index > 0 {
                self.values.looped = looped + self.visits - visits;
            }
            self.locals.truncate(outer);
        }
        Some(())
    }

    fn once(&mut self, element: &'a Element) -> Option<()> {
        self.visits += 1;
        if self.visits > limits::SVG_ELEMENTS {
            return self.refuse(dom::too_many_elements().at(&element.plain.span));
        }
        let outer = self.locals.len();
        if element.binds_first {
            self.bind(element)?;
        }
        let mut shown = true;
        if let Some(condition) = &element.condition {
            shown = self.eval(condition)?.is_true();
            self.values.steps.push(Step::Show(shown));
        }
        if shown {
            if !element.binds_first {
                self.bind(element)?;
            }
            self.contents(element)?;
        }
        self.locals.truncate(outer);
        Some(())
    }

    fn bind(&mut self, element: &Element) -> Option<()> {
        for binding in &element.bindings {
            let value = self.eval(&binding.value)?;
            // Each name may double the one before, so they count towards the limit on text.
            self.count(value.as_str().map_or(0, str::len), &binding.value)?;
            self.locals.push((binding.name.clone(), value));
        }
        Some(())
    }

    fn contents(&mut self, element: &'a Element) -> Option<()> {
        for changing in &element.changing {
            self.attribute(changing, is_picture_path(element, changing))?;
        }
        for child in &element.children {
            match child {
                Node::Element(child) if child.is_undrawn() => {
                    // What is never drawn cannot stop a build.
                    let before = self.problems.len();
                    self.element(child)?;
                    self.problems.truncate(before);
                }
                // Within a loop, plain elements count towards the limit too.
                Node::Element(child) if child.is_live || self.loops > 0 => self.element(child)?,
                Node::Element(_) => {}
                Node::Text(chunks, _) => {
                    for expr in chunks.iter().filter_map(Chunk::expr) {
                        let text = self.text(expr)?;
                        if &*element.plain.name == "style" {
                            self.values.steps.push(Step::Set(Some(text)));
                        } else {
                            self.values.holes.push(Hole { text, expr });
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn attribute(&mut self, changing: &'a Changing, is_hole: bool) -> Option<()> {
        let expr = changing.chunks.iter().find_map(Chunk::expr)?;
        let mut text = String::new();
        for chunk in &changing.chunks {
            match chunk {
                Chunk::Literal(literal) => text.push_str(literal),
                Chunk::Expr(expr) => text.push_str(&self.text(expr)?),
            }
        }
        let name = &*changing.attribute.name;
        if is_hole {
            self.values.holes.push(Hole { text: text.into(), expr });
        } else if text.is_empty() && name != "href" {
            self.values.steps.push(Step::Set(None));
        } else {
            match checked(name, text.clone()) {
                Ok(value) => self.values.steps.push(Step::Set(Some(value.into()))),
                Err(diagnostic) => {
                    let cause = Cause::Value(expr.clone(), text.into());
                    self.problems.push(Problem { diagnostic: diagnostic.at(&expr.span), cause });
                    self.values.steps.push(Step::Set(None));
                }
            }
        }
        Some(())
    }
}

/// Refuses a value that the renderer would pass over in silence. A colour may leave out its `#`, or space its name.
pub fn checked(attribute: &str, text: String) -> Result<String, Diagnostic> {
    let is_length = |text: &str| text.trim().parse::<svgtypes::Length>().is_ok();
    let (fine, kind) = match attribute {
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "data-ground" => {
            if matches!(text.len(), 3 | 6) && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                return Ok(format!("#{text}"));
            }
            if let Some(plain) = super::cascade::respelt("fill", &text).filter(|plain| plain.starts_with('#')) {
                return checked(attribute, plain);
            }
            let joined = text.replace([' ', '-'], "");
            if joined.bytes().all(|byte| byte.is_ascii_alphabetic()) && joined.parse::<svgtypes::Color>().is_ok() {
                return Ok(joined);
            }
            (svgtypes::Paint::from_str(&text).is_ok(), "a colour, such as teal or \"#008080\"")
        }
        "transform" => (text.parse::<svgtypes::Transform>().is_ok(), "a transform, such as rotate(90)"),
        "width" | "height" | "r" | "rx" | "ry" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" | "opacity"
        | "fill-opacity" | "stroke-opacity" | "stop-opacity" | "stroke-width" => (is_length(&text), "a number"),
        "x" | "y" | "dx" | "dy" => (text.split([' ', ',']).filter(|part| !part.is_empty()).all(is_length), "a number"),
        "font-size" => {
            let word = text.trim().trim_start_matches(['x', '-']);
            (
                is_length(&text) || matches!(word, "small" | "smaller" | "medium" | "large" | "larger" | "inherit"),
                "a number",
            )
        }
        _ => (true, ""),
    };
    if fine {
        Ok(text)
    } else {
        Err(Diagnostic::error(Code::BadValue, format!("`{text}` cannot be a `{attribute}`, which is {kind}")))
    }
}

/// The tree that `steps` describe, with its holes numbered as [`evaluate`] met them.
pub fn replay(root: &Element, steps: &[Step]) -> Option<dom::Element> {
    let mut nodes = Vec::new();
    Replay { steps: steps.iter(), holes: 0 }.element(root, &mut nodes);
    nodes.into_iter().find_map(|node| if let dom::Node::Element(root) = node { Some(root) } else { None })
}

struct Replay<'a> {
    steps: std::slice::Iter<'a, Step>,
    holes: usize,
}

impl Replay<'_> {
    fn hole(&mut self) -> dom::Node {
        self.holes += 1;
        dom::Node::Hole(self.holes - 1)
    }

    fn value(&mut self) -> Option<Arc<str>> {
        if let Some(Step::Set(value)) = self.steps.next() { value.clone() } else { None }
    }

    fn element(&mut self, element: &Element, out: &mut Vec<dom::Node>) {
        let mut times = 1;
        if element.repeat.is_some() {
            times = match self.steps.next() {
                Some(Step::Repeat(times)) => *times,
                _ => 0,
            };
        }
        for _ in 0..times {
            if element.condition.is_none() || self.steps.next() == Some(&Step::Show(true)) {
                out.push(dom::Node::Element(self.once(element)));
            }
        }
    }

    fn once(&mut self, element: &Element) -> dom::Element {
        let mut made = element.plain.clone();
        for changing in &element.changing {
            if is_picture_path(element, changing) {
                made.children = vec![self.hole()];
            } else if let Some(value) = self.value() {
                made.set(dom::Attribute { value, ..changing.attribute.clone() });
            }
        }
        for child in &element.children {
            match child {
                Node::Element(child) => self.element(child, &mut made.children),
                Node::Text(chunks, span) => {
                    for chunk in chunks {
                        made.children.push(match chunk {
                            Chunk::Literal(text) => dom::Node::Text(text.clone(), span.clone()),
                            Chunk::Expr(_) if &*element.plain.name == "style" => {
                                dom::Node::Text(self.value().unwrap_or_default(), span.clone())
                            }
                            Chunk::Expr(_) => self.hole(),
                        });
                    }
                }
            }
        }
        made
    }
}
