//! YAML to a tree whose values stay as typed and know their place. YAML's traps become errors here.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError};

use super::Setting;
use crate::diag::{Diagnostic, Report, Result, Source, Span};
use crate::expr::{Expr, Map, Value};
use crate::limits;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Null,
    Scalar(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Arc<str>,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
    fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.kind {
            Kind::Null => "nothing",
            Kind::Scalar(_) => "a single value",
            Kind::List(_) => "a list",
            Kind::Map(_) => "`key: value` pairs",
        };
        let problem =
            Diagnostic::error("wrong-type", format!("expected {what} here, but found {found}")).at(&self.span);
        if self.span.text().starts_with(['[', '{']) && what == "text" { problem.hint(QUOTE_IT) } else { problem }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null)
    }

    pub fn text(&self) -> Result<&str> {
        if let Kind::Scalar(text) = &self.kind { Ok(text) } else { Err(self.expected("text")) }
    }

    pub fn setting(&self) -> Result<Setting> {
        Ok(Setting { text: self.text()?.to_owned(), span: self.span.clone() })
    }

    pub fn expr(&self) -> Result<Expr> {
        Expr::parse(self.text()?, &self.span)
    }

    /// The items of a list. Nothing is an empty list, and a single value is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.kind {
            Kind::Null => &[],
            Kind::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The pairs of a mapping. Nothing is an empty mapping.
    pub fn entries(&self) -> Result<&[Entry]> {
        match &self.kind {
            Kind::Null => Ok(&[]),
            Kind::Map(entries) => Ok(entries),
            _ => Err(self.expected("`key: value` pairs")),
        }
    }

    /// The value under `key`, in any letter case, unless it is absent or empty.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries().ok()?.iter().find(|entry| same_key(&entry.key, key))?;
        Some(&entry.value).filter(|value| !value.is_null())
    }

    /// Whether this is a mapping that has `key`, even with nothing after it.
    pub fn has(&self, key: &str) -> bool {
        self.entries().is_ok_and(|entries| entries.iter().any(|entry| same_key(&entry.key, key)))
    }

    /// Reports a node that is no mapping, and each key that is not `known`. `what` is such as "a rule".
    pub fn check_keys(&self, known: &[&str], what: &str, report: &mut Report) {
        let mut seen = FxHashSet::default();
        for entry in report.take(self.entries()).unwrap_or_default() {
            match known.iter().find(|key| same_key(&entry.key, key)) {
                Some(key) if !seen.insert(key) => report.push(repeated(&entry.key, &entry.key_span)),
                Some(_) => {}
                None => {
                    let problem = Diagnostic::error("unknown-key", format!("{what} has no key `{}`", entry.key));
                    report.push(problem.at(&entry.key_span).suggest(&entry.key, known));
                }
            }
        }
    }

    /// The value as expressions see it, with every scalar as typed.
    pub fn to_value(&self) -> Value {
        match &self.kind {
            Kind::Null => Value::None,
            // Long text is shared, because aliases may repeat it many times.
            Kind::Scalar(text) if text.len() > 64 => Value::Text(text.clone()),
            Kind::Scalar(text) => Value::typed(text),
            Kind::List(items) => items.iter().map(Self::to_value).collect(),
            Kind::Map(entries) => {
                entries.iter().map(|entry| (&entry.key, entry.value.to_value())).collect::<Map>().into()
            }
        }
    }
}

fn same_key(typed: &str, key: &str) -> bool {
    let plain = |byte: u8| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() };
    typed.bytes().map(plain).eq(key.bytes().map(plain))
}

fn repeated(key: &str, span: &Span) -> Diagnostic {
    Diagnostic::error("yaml", format!("`{key}` is given twice"))
        .at(span)
        .hint("remove one; a new card starts with `- `")
}

const QUOTE_IT: &str = "if this is text, put it in quotes: \"…\"";

/// Reads one YAML document. Gives `None` after reporting an error.
pub fn parse(source: &Arc<Source>, report: &mut Report) -> Option<Node> {
    // The parser counts characters, and spans count bytes.
    let offsets = (!source.text.is_ascii()).then(|| source.text.char_indices().map(|(at, _)| at as u32).collect());
    report.clean(|report| {
        let mut builder =
            Builder { source, offsets, report, open: Vec::new(), anchors: FxHashMap::default(), values: 0, root: None };
        let built = builder.run();
        report.take(built)
    })
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    offsets: Option<Vec<u32>>,
    report: &'a mut Report,
    open: Vec<Open>,
    /// Each anchored node, with the number of values and the depth that it stands for.
    anchors: FxHashMap<usize, (Node, usize, usize)>,
    values: usize,
    root: Option<Node>,
}

/// A list or mapping whose end has not been reached.
struct Open {
    start: usize,
    anchor: usize,
    values_before: usize,
    depth: usize,
    children: Vec<Node>,
}

impl Builder<'_> {
    fn byte(&self, character: usize) -> usize {
        match &self.offsets {
            Some(offsets) => offsets.get(character).map_or(self.source.text.len(), |&at| at as usize),
            None => character.min(self.source.text.len()),
        }
    }

    fn run(&mut self) -> Result<Node> {
        let source = self.source;
        // Anchors on words that no alias uses: `&more to come` was probably all text.
        let mut unused = std::collections::BTreeMap::new();
        for event in Parser::new_from_str(&source.text) {
            let (event, marks) = event.map_err(|error| self.syntax_error(&error))?;
            let span = source.span(self.byte(marks.start.index())..self.byte(marks.end.index()));
            match event {
                Event::Scalar(_, _, _, Some(tag)) if !tag.is_yaml_core_schema() => {
                    let line = source.line_span(span.line());
                    return Err(Diagnostic::error("yaml", "YAML drops a word that starts with `!`")
                        .at(&line)
                        .hint(QUOTE_IT));
                }
                Event::Scalar(text, style, anchor, _) => {
                    if anchor != 0 && style == ScalarStyle::Plain && text.contains(' ') {
                        unused.insert(anchor, span.clone());
                    }
                    let node = self.scalar(&text, style, span);
                    self.values += 1;
                    self.finish(node, anchor, 1, 0)?;
                }
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    self.open.push(Open {
                        start: span.range().start,
                        anchor,
                        values_before: self.values,
                        depth: 0,
                        children: Vec::new(),
                    });
                    self.values += 1;
                    self.check_limits(0, &span)?;
                }
                Event::SequenceEnd | Event::MappingEnd => self.close(matches!(event, Event::MappingEnd), &span)?,
                Event::Alias(id) => {
                    unused.remove(&id);
                    let circle =
                        || Diagnostic::error("yaml", "this alias is inside the value that it stands for").at(&span);
                    let (node, values, depth) = self.anchors.get(&id).cloned().ok_or_else(circle)?;
                    self.values += values;
                    self.check_limits(depth, &span)?;
                    self.finish(node, 0, values, depth)?;
                }
                _ => {}
            }
        }
        let dropped = |span| Diagnostic::warning("yaml", "YAML drops a word that starts with `&`").at(span);
        self.report.extend(unused.values().map(|span| dropped(span).hint(QUOTE_IT)));
        Ok(self.root.take().unwrap_or_else(|| Node { kind: Kind::Null, span: source.span(0..0) }))
    }

    fn check_limits(&self, depth: usize, span: &Span) -> Result<()> {
        if self.open.len() + depth > limits::YAML_DEPTH {
            return Err(
                Diagnostic::limit(format!("this is nested more than {} levels deep", limits::YAML_DEPTH)).at(span)
            );
        }
        if self.values > limits::YAML_VALUES {
            return Err(Diagnostic::limit(format!(
                "with its aliases written out, this file has over {} values",
                limits::YAML_VALUES
            ))
            .at(span));
        }
        Ok(())
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, span: Span) -> Node {
        let empty = style == ScalarStyle::Plain && (text.is_empty() || text == "~" || text == "null");
        if style == ScalarStyle::Plain {
            self.check_comment(empty, &span);
        }
        let block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
        Node {
            kind: if empty { Kind::Null } else { Kind::Scalar(if block { text.trim_end() } else { text }.into()) },
            span,
        }
    }

    /// Catches `colour: #c00` and `text: Be #1`, where YAML takes the rest of the line for a comment.
    fn check_comment(&mut self, empty: bool, span: &Span) {
        let key_end = self.open.last().and_then(|open| open.children.last()).map(|key| key.span.range().end);
        let after = if empty { key_end.unwrap_or(span.range().end) } else { span.range().end };
        let rest = self.source.text[after..].trim_start_matches([' ', '\t', ':']);
        let Some(comment) = rest.strip_prefix('#') else { return };
        let word = comment.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let is_colour = matches!(word.len(), 3 | 6 | 8) && word.chars().all(|c| c.is_ascii_hexdigit());
        if is_colour || word.starts_with(|c: char| c.is_ascii_digit()) {
            let at = self.source.text.len() - rest.len();
            let problem = Diagnostic::warning(
                "yaml-comment",
                format!("`#{word}` starts a comment, so it is left out of the value"),
            );
            self.report.push(
                problem
                    .at(&self.source.span(at..at + 1 + word.len()))
                    .hint(QUOTE_IT)
                    .hint("if it is a comment, put a space after the `#`"),
            );
        }
    }

    fn close(&mut self, is_map: bool, mark: &Span) -> Result<()> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let bracket = if is_map { ['{', '}'] } else { ['[', ']'] };
        let flow = self.source.text[open.start..].starts_with(bracket[0])
            && self.source.text[mark.range().start..].starts_with(bracket[1]);
        let last_end =
            open.children.iter().rev().filter(|child| !child.is_null()).map(|child| child.span.range().end).max();
        let span =
            self.source.span(open.start..if flow { mark.range().start + 1 } else { last_end.unwrap_or(open.start) });
        let kind = if is_map {
            Kind::Map(self.entries(&open.children, flow)?.into())
        } else {
            Kind::List(open.children.into())
        };
        self.finish(Node { kind, span }, open.anchor, self.values - open.values_before, open.depth + 1)
    }

    fn entries(&mut self, children: &[Node], flow: bool) -> Result<Vec<Entry>> {
        let (mut entries, mut merged) = (Vec::<Entry>::new(), Vec::new());
        let mut seen = FxHashSet::default();
        for pair in children.chunks_exact(2) {
            let (key_span, value) = (pair[0].span.clone(), pair[1].clone());
            let key: Arc<str> = match &pair[0].kind {
                Kind::Scalar(key) => key.clone(),
                Kind::Null => key_span.text().into(),
                _ => {
                    return Err(Diagnostic::error("yaml", "YAML reads these brackets as a key")
                        .at(&key_span)
                        .hint(QUOTE_IT));
                }
            };
            if flow && value.is_null() && !self.source.text[key_span.range().end..].trim_start().starts_with(':') {
                let cause =
                    if entries.is_empty() { "braces start a mapping" } else { "inside braces, a comma ends the text" };
                let problem =
                    Diagnostic::error("yaml", format!("YAML reads `{key}` as a key with no value, because {cause}"));
                self.report.push(problem.at(&key_span).hint("put the whole text in quotes: \"…\""));
            } else if &*key == "<<" {
                for other in value.items() {
                    merged.extend_from_slice(other.entries()?);
                }
            } else if seen.insert(key.clone()) {
                entries.push(Entry { key, key_span, value });
            } else {
                self.report.push(repeated(&key, &key_span));
            }
        }
        entries.extend(merged.into_iter().filter(|entry| seen.insert(entry.key.clone())));
        Ok(entries)
    }

    fn finish(&mut self, node: Node, anchor: usize, values: usize, depth: usize) -> Result<()> {
        self.check_limits(0, &node.span)?;
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), values, depth));
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.depth = parent.depth.max(depth);
                parent.children.push(node);
            }
            None if node.is_null() => {}
            None if self.root.is_some() => {
                return Err(Diagnostic::error("yaml", "a second document starts here")
                    .at(&node.span)
                    .hint("remove the `---` above it"));
            }
            None => self.root = Some(node),
        }
        Ok(())
    }

    fn syntax_error(&self, error: &ScanError) -> Diagnostic {
        let at = self.byte(error.marker().index());
        let span = self.source.span(at..self.source.text.ceil_char_boundary(at + 1));
        let line = self.source.line_span(span.line());
        if error.info().contains("recursion limit") {
            return Diagnostic::limit(format!("this is nested more than {} levels deep", limits::YAML_DEPTH)).at(&span);
        }
        let hint = match line.text() {
            text if text.trim_start_matches(' ').starts_with('\t') => "indent with spaces, not tabs",
            _ if self.source.text.contains(":\u{a0}") => "a no-break space follows a colon; retype it as a plain space",
            text if text.starts_with("```") => "remove the lines of backticks",
            _ if error.info().contains("escape") => "inside double quotes `\\` is special; use single quotes: '…'",
            _ if error.info().contains("quoted scalar") => {
                "close the quotes; inside single quotes, write an apostrophe twice"
            }
            _ => {
                "put text in quotes if it holds `: ` or starts with a sign such as * { [ or &, and check the indentation"
            }
        };
        Diagnostic::error("yaml", format!("cannot read this YAML: {}", error.info())).at(&span).hint(hint)
    }
}
