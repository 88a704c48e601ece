//! Finds a template's placeholders and `data-` directives, and parses their expressions.

use std::sync::Arc;

use super::dom;
use crate::diag::{Code, Diagnostic, Report, Result, Span, nearest};
use crate::expr::Expr;
use crate::limits;

const KNOWN: [&str; 11] = [
    "data-if",
    "data-for",
    "data-box",
    "data-valign",
    "data-min-size",
    "data-fit",
    "data-focus",
    "data-ground",
    "data-optional",
    "data-bleed",
    "data-resizable",
];
/// The directives of layout and lettering. All but the last two can be given by `data-set-`.
const LAYOUT: [&str; 13] = [
    "data-stack",
    "data-nudge",
    "data-gap",
    "data-padding",
    "data-align",
    "data-wrap",
    "data-grow",
    "data-backdrop",
    "data-avoid",
    "data-lists",
    "data-quotes",
    "data-let",
    "data-qr",
];

/// What an editor calls a layer, which is only ever text.
const LAYER_NAME: &str = "data-name";

pub struct Element {
    /// Its name and the attributes that never change.
    pub plain: dom::Element,
    pub repeat: Option<Loop>,
    pub condition: Option<Expr>,
    /// The names in its `data-let`, in order.
    pub bindings: Vec<Binding>,
    /// Whether its condition uses one of them. If not, they are worked out only when the element is drawn.
    pub binds_first: bool,
    pub changing: Vec<Changing>,
    pub children: Vec<Node>,
    /// Whether it, or anything within it, has an expression.
    pub is_live: bool,
}

#[derive(Clone)]
pub struct Binding {
    pub name: Arc<str>,
    pub value: Expr,
}

pub struct Loop {
    pub names: Vec<Arc<str>>,
    pub over: Expr,
}

/// An attribute with an expression in it. `attribute` has its name and place.
pub struct Changing {
    pub attribute: dom::Attribute,
    pub chunks: Vec<Chunk>,
}

pub enum Node {
    Element(Box<Element>),
    Text(Vec<Chunk>, Span),
}

pub enum Chunk {
    Literal(Arc<str>),
    Expr(Expr),
}

impl Chunk {
    pub fn expr(&self) -> Option<&Expr> {
        if let Self::Expr(expr) = self { Some(expr) } else { None }
    }
}

/// With `literal`, nothing is a directive.
pub fn compile(mut plain: dom::Element, literal: bool, report: &mut Report) -> Element {
    if plain.is_text() && !literal {
        rejoin_placeholders(&mut plain);
    }
    let attributes = std::mem::take(&mut plain.attributes);
    let children = std::mem::take(&mut plain.children);
    let is_style = &*plain.name == "style";
    let mut element = Element {
        plain,
        repeat: None,
        condition: None,
        bindings: Vec::new(),
        binds_first: false,
        changing: Vec::new(),
        children: Vec::new(),
        is_live: false,
    };
    for attribute in attributes {
        if literal {
            element.plain.attributes.push(attribute);
        } else {
            let read = element.read(attribute, report);
            report.take(read);
        }
    }
    for child in children {
        element.children.push(match child {
            // What is never drawn cannot stop a build.
            dom::Node::Element(child) if &*child.name == dom::UNDRAWN => {
                Node::Element(Box::new(compile(child, literal, &mut Report::default())))
            }
            dom::Node::Element(child) => Node::Element(Box::new(compile(child, literal, report))),
            dom::Node::Text(text, span) if literal || (is_style && !text.contains("{{")) => {
                Node::Text(vec![Chunk::Literal(text)], span)
            }
            dom::Node::Text(text, span) => Node::Text(report.take(chunks(&text, &span)).unwrap_or_default(), span),
            dom::Node::Hole(_) => continue,
        });
    }
    let live = |node: &Node| match node {
        Node::Element(child) => child.is_live,
        Node::Text(chunks, _) => chunks.iter().any(|chunk| chunk.expr().is_some()),
    };
    if let Some(condition) = &element.condition {
        element.binds_first = element.bindings.iter().any(|binding| condition.field_names().contains(&&*binding.name));
    }
    element.is_live = element.repeat.is_some()
        || !element.bindings.is_empty()
        || element.condition.is_some()
        || !element.changing.is_empty()
        || element.children.iter().any(live);
    element
}

impl Element {
    fn read(&mut self, attribute: dom::Attribute, report: &mut Report) -> Result<()> {
        let name = attribute.name.clone();
        let value = attribute.value.clone();
        let span = attribute.span.clone();
        if matches!(&*name, "data-qr" | "data-set-qr") {
            if &*self.plain.name != "image" {
                let problem = Diagnostic::warning(Code::BadTemplate, "`data-qr` does nothing here").at(&span);
                report.push(problem.hint("put it on an `<image>`, whose box the code fills"));
                return Ok(());
            }
            // The code's text takes the place of a picture's path.
            self.plain.attributes.push(dom::Attribute::new("data-qr", "true", &span));
            let attribute = dom::Attribute::new("href", &value, &span);
            self.changing.push(Changing { attribute, chunks: vec![Chunk::Expr(expression(&value, &span)?)] });
        } else if &*name == "data-let" {
            self.bindings = read_bindings(&value, &span)?;
        } else if let Some(target) = name.strip_prefix("data-set-") {
            let target = match target {
                "xlink-href" => "href".to_owned(),
                "box" | "valign" | "min-size" | "fit" | "focus" | "ground" => format!("data-{target}"),
                _ if LAYOUT.contains(&format!("data-{target}").as_str()) => format!("data-{target}"),
                _ => target.to_owned(),
            };
            let attribute = dom::Attribute { name: target.into(), forced: true, ..attribute };
            self.changing.push(Changing { attribute, chunks: vec![Chunk::Expr(expression(&value, &span)?)] });
        } else if &*name == "data-if" {
            self.condition = Some(expression(&value, &span)?);
        } else if &*name == "data-for" {
            self.repeat = Some(read_loop(&value, &span)?);
        } else if value.contains("{{") && &*name != LAYER_NAME {
            // A `data-set-` for the same attribute has to come later, to win.
            self.changing.insert(0, Changing { chunks: chunks(&value, &span)?, attribute });
        } else {
            if let Some(near) = misspelt_directive(&name) {
                report.push(
                    Diagnostic::warning(Code::BadTemplate, format!("`{name}` does nothing"))
                        .at(&span)
                        .hint(format!("did you mean `data-{near}`?")),
                );
            }
            self.plain.attributes.push(attribute);
        }
        Ok(())
    }

    pub fn is_undrawn(&self) -> bool {
        &*self.plain.name == dom::UNDRAWN
    }

    /// Adds each name that a loop or a `data-let` gives, with the expression that it comes from.
    pub fn gather_locals(&self, found: &mut Vec<Binding>) {
        if let Some(repeat) = &self.repeat {
            for name in &repeat.names {
                found.push(Binding { name: name.clone(), value: repeat.over.clone() });
            }
        }
        found.extend(self.bindings.iter().cloned());
        for child in &self.children {
            if let Node::Element(child) = child {
                child.gather_locals(found);
            }
        }
    }

    /// Calls `visit` with each expression and the local names that it can see.
    pub fn visit_expressions<'a>(&'a self, locals: &mut Vec<&'a str>, visit: &mut dyn FnMut(&Expr, &[&str])) {
        if self.is_undrawn() {
            return;
        }
        let outer = locals.len();
        if let Some(repeat) = &self.repeat {
            visit(&repeat.over, locals);
            locals.extend(repeat.names.iter().map(|name| &**name).chain(["loop"]));
        }
        for binding in &self.bindings {
            visit(&binding.value, locals);
            locals.push(&binding.name);
        }
        let in_attributes = self.changing.iter().flat_map(|changing| &changing.chunks).filter_map(Chunk::expr);
        for expr in self.condition.iter().chain(in_attributes) {
            visit(expr, locals);
        }
        for child in &self.children {
            match child {
                Node::Element(child) => child.visit_expressions(locals, visit),
                Node::Text(chunks, _) => {
                    for expr in chunks.iter().filter_map(Chunk::expr) {
                        visit(expr, locals);
                    }
                }
            }
        }
        locals.truncate(outer);
    }
}

/// The directive, less its `data-`, that an unknown attribute was probably meant to be.
fn misspelt_directive(name: &str) -> Option<String> {
    let rest = name.strip_prefix("data-")?;
    // Editors write `data-id`, which is one letter from `data-if`.
    if KNOWN.contains(&name) || LAYOUT.contains(&name) || name == "data-id" || name == super::parts::HOLDS_PART {
        return None;
    }
    // Other programs have attributes of their own that are near these short names, so those need a closer likeness.
    let is_close = |known: &&str| strsim::osa_distance(name, known) == 1 && rest.len() > 3;
    let known = KNOWN.into_iter().chain(LAYOUT.into_iter().filter(is_close));
    nearest(rest, known.map(|known| known.trim_start_matches("data-"))).first().map(ToString::to_string)
}

fn expression(text: &str, span: &Span) -> Result<Expr> {
    Expr::parse(&text.replace('\u{a0}', " "), span)
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The parts of a `data-let` between its semicolons.
pub fn split_bindings(text: &str) -> impl Iterator<Item = &str> {
    let mut quote = None;
    let ends_binding = move |c: char| {
        match quote {
            Some(open) if c == open => quote = None,
            None if matches!(c, '"' | '\'') => quote = Some(c),
            _ => {}
        }
        c == ';' && quote.is_none()
    };
    text.split(ends_binding)
}

/// Reads `a = expr; b = expr`.
fn read_bindings(text: &str, span: &Span) -> Result<Vec<Binding>> {
    let mut bindings = Vec::new();
    for binding in split_bindings(text).filter(|binding| !binding.trim().is_empty()) {
        match binding.split_once('=') {
            Some((name, value)) if is_name(name.trim()) && !value.starts_with('=') => {
                bindings.push(Binding { name: name.trim().into(), value: expression(value, span)? });
            }
            _ => {
                let problem = Diagnostic::error(Code::BadTemplate, "cannot read this `data-let`").at(span);
                return Err(
                    problem.hint(r#"write it as data-let="total = attack + health", with `;` before another name"#)
                );
            }
        }
    }
    if bindings.len() > limits::LOCAL_NAMES {
        return Err(
            Diagnostic::limit(format!("one `data-let` may give at most {} names", limits::LOCAL_NAMES)).at(span)
        );
    }
    Ok(bindings)
}

fn read_loop(text: &str, span: &Span) -> Result<Loop> {
    if let Some((names, over)) = text.split_once(" in ") {
        let names: Vec<Arc<str>> = names.split(',').map(|name| name.trim().into()).collect();
        if names.iter().all(|name| is_name(name)) {
            return Ok(Loop { names, over: expression(over, span)? });
        }
    }
    Err(Diagnostic::error(Code::BadTemplate, "cannot read this loop")
        .at(span)
        .hint(r#"write it as data-for="i in range(cost)""#))
}

/// Where the placeholder that `text` is inside ends: the first `}}` outside quotes and braces.
pub fn closing(text: &str) -> Option<usize> {
    let mut quote = None;
    let mut depth = 0usize;
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '{') => depth += 1,
            (None, '}') if depth == 0 && text[at..].starts_with("}}") => return Some(at),
            (None, '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Where the first placeholder starts. In `{{{ x }}}` the outer braces are a token's.
pub fn opening(text: &str) -> Option<usize> {
    text.find("{{").map(|at| at + usize::from(text[at..].starts_with("{{{")))
}

fn chunks(mut text: &str, span: &Span) -> Result<Vec<Chunk>> {
    let mut chunks = Vec::new();
    while let Some(start) = opening(text) {
        let inside = &text[start + 2..];
        let end = closing(inside)
            .ok_or_else(|| Diagnostic::error(Code::BadTemplate, "this `{{` has no `}}`").at(&span.narrowed("{{")))?;
        if start > 0 {
            chunks.push(Chunk::Literal(text[..start].into()));
        }
        chunks.push(Chunk::Expr(expression(&inside[..end], &span.narrowed(&text[start..start + end + 4]))?));
        text = &inside[end + 2..];
    }
    if !text.is_empty() {
        chunks.push(Chunk::Literal(text.into()));
    }
    Ok(chunks)
}

/// Editors split text into `tspan`s wherever they like. Each placeholder is moved, whole, to where it starts.
fn rejoin_placeholders(text: &mut dom::Element) {
    fn gather<'a>(element: &'a mut dom::Element, pieces: &mut Vec<&'a mut Arc<str>>) {
        for child in &mut element.children {
            match child {
                dom::Node::Element(child) => gather(child, pieces),
                dom::Node::Text(text, _) => pieces.push(text),
                dom::Node::Hole(_) => {}
            }
        }
    }
    let mut pieces = Vec::new();
    gather(text, &mut pieces);
    let whole: String = pieces.iter().map(|piece| &***piece).collect();
    // All three are places in `whole`: where this piece now starts, where it used to end, and where it has to reach.
    let mut start = 0;
    let mut boundary = 0;
    let mut searched = 0;
    for piece in pieces {
        boundary += piece.len();
        while searched < boundary {
            // A `{{` may itself be split between this piece and the next.
            let Some(at) = opening(&whole[searched..whole.ceil_char_boundary(boundary + 2)]) else { break };
            let open = searched + at;
            if open >= boundary {
                break;
            }
            searched = closing(&whole[open + 2..]).map_or(whole.len(), |end| open + end + 4);
        }
        searched = searched.max(boundary);
        *piece = whole[start..searched].into();
        start = searched;
    }
}
