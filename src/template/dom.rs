//! An SVG file as a plain tree, without what editors keep for themselves.

use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Result, Source, Span};
use crate::limits;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
const XHTML: &str = "http://www.w3.org/1999/xhtml";
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The attribute of the root that says which Inkscape saved the file.
pub const INKSCAPE_VERSION: &str = "inkscape:version";
/// An element of our own, which holds placeholders that stand where no text is drawn, so that they can be reported.
/// Its `within` names the element that they were in.
pub const UNDRAWN: &str = "coverstock-undrawn";

#[derive(Clone)]
pub struct Element {
    pub name: Arc<str>,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
    /// Its opening tag's name.
    pub span: Span,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: Arc<str>,
    pub value: Arc<str>,
    pub span: Span,
    /// Whether it came from `data-set-…`, and so beats any style.
    pub forced: bool,
}

#[derive(Clone)]
pub enum Node {
    Element(Element),
    Text(Arc<str>, Span),
    /// Stands for a value, by its index among the holes: text, or an `<image>`'s path.
    Hole(usize),
}

impl Attribute {
    pub fn new(name: &str, value: &str, span: &Span) -> Self {
        Self { name: name.into(), value: value.into(), span: span.clone(), forced: false }
    }
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| *attribute.name == *name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| attribute.value.trim())
    }

    /// Adds an attribute, in place of any of that name.
    pub fn set(&mut self, attribute: Attribute) {
        self.attributes.retain(|other| other.name != attribute.name);
        self.attributes.push(attribute);
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None })
    }

    /// Calls `change` on this element and all within it.
    pub fn visit_mut(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        for child in self.elements_mut() {
            child.visit_mut(change);
        }
    }

    /// This element and all within it, in order.
    pub fn descendants(&self) -> Vec<&Self> {
        let mut found = Vec::new();
        let mut waiting = vec![self];
        while let Some(element) = waiting.pop() {
            found.push(element);
            let first = waiting.len();
            waiting.extend(element.elements());
            waiting[first..].reverse();
        }
        found
    }

    pub fn is_text(&self) -> bool {
        matches!(&*self.name, "text" | "flowRoot")
    }
}

/// The file as XML, if it is within the limits.
pub fn document(source: &Arc<Source>) -> Result<roxmltree::Document<'_>> {
    check_size(source)?;
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: limits::SVG_ELEMENTS as u32 * 3,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(&source.text, options).map_err(|error| {
        let problem = match error {
            roxmltree::Error::NodesLimitReached => too_many_elements(),
            _ => Diagnostic::error(Code::BadSvg, format!("cannot read this SVG: {error}"))
                .hint("every tag must be closed; in text and attributes, write `<` as `&lt;` and `&` as `&amp;`"),
        };
        problem.at(&source.line_span(error.pos().row as usize))
    })
}

pub fn parse(source: &Arc<Source>) -> Result<Element> {
    let root = element(document(source)?.root_element(), source, false);
    if &*root.name == "svg" {
        Ok(root)
    } else {
        Err(Diagnostic::error(Code::BadSvg, "this is not an SVG: it does not start with `<svg>`").at(&root.span))
    }
}

pub fn too_many_elements() -> Diagnostic {
    Diagnostic::limit(format!(
        "with its loops and references written out, this SVG has over {} elements",
        limits::SVG_ELEMENTS
    ))
}

pub fn too_deep() -> Diagnostic {
    Diagnostic::limit(format!("this SVG is nested more than {} levels deep", limits::SVG_DEPTH))
}

/// Refuses nesting that would overflow the parser's stack, and entities that would fill the memory.
fn check_size(source: &Arc<Source>) -> Result<()> {
    let text = &source.text;
    let mut depth = 0usize;
    let mut at = 0;
    let mut longest_entity = 0;
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let rest = &text[start..];
        let skip_to = |end: &str| rest.find(end).map_or(text.len(), |found| start + found + end.len());
        at = match rest.as_bytes().get(1) {
            _ if rest.starts_with("<!--") => skip_to("-->"),
            _ if rest.starts_with("<![CDATA[") => skip_to("]]>"),
            Some(b'?') => skip_to("?>"),
            _ => start + tag_length(rest),
        };
        let tag = &text[start..at];
        if tag.starts_with("<!ENTITY") {
            longest_entity = longest_entity.max(tag.len());
            if tag[1..].contains(['<', '&']) || tag.contains("SYSTEM") || tag.contains("PUBLIC") {
                let problem = Diagnostic::error(
                    Code::BadSvg,
                    "an XML entity may stand only for plain text, not for markup, other entities or a file",
                );
                return Err(problem.at(&source.span(start..at)).hint("save the picture as plain SVG"));
            }
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag.starts_with("<?") && !tag.ends_with("/>") {
            depth += 1;
            if depth > limits::SVG_DEPTH {
                return Err(too_deep().at(&source.span(start..at)));
            }
        }
    }
    if longest_entity > 0 && (longest_entity * text.matches('&').count()) as u64 > limits::TEXT_FILE_BYTES {
        return Err(Diagnostic::limit("with its entities written out, this SVG is too large").at(&source.line_span(1)));
    }
    Ok(())
}

/// The length of the tag that `text` starts with, up to its `>`, or the `[` of a document type.
pub fn tag_length(text: &str) -> usize {
    let mut quote = None;
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>' | b'[') => return at + 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    text.len()
}

fn element(node: roxmltree::Node<'_, '_>, source: &Arc<Source>, in_text: bool) -> Element {
    let name = node.tag_name().name();
    let start = node.range().start;
    let mut made = Element {
        name: name.into(),
        attributes: Vec::new(),
        children: Vec::new(),
        span: source.span(start..start + 1 + name.len()),
    };
    for attribute in node.attributes() {
        let name = match attribute.namespace() {
            None => attribute.name(),
            Some(XLINK)
                if attribute.name() == "href"
                    && node.attributes().all(|other| other.name() != "href" || other.namespace().is_some()) =>
            {
                "href"
            }
            Some(XML) if attribute.name() == "space" => "xml:space",
            Some(INKSCAPE) if attribute.name() == "version" => INKSCAPE_VERSION,
            Some(_) => continue,
        };
        made.attributes.push(Attribute {
            name: name.into(),
            value: attribute.value().into(),
            span: source.span(attribute.range()),
            forced: false,
        });
    }
    let keeps_text = in_text || made.is_text() || name == "style";
    for child in node.children() {
        let drawn = matches!(child.tag_name().namespace(), None | Some(SVG))
            && !matches!(child.tag_name().name(), "title" | "desc" | "metadata" | "script" | "foreignObject");
        if child.is_element() && drawn {
            made.children.push(Node::Element(element(child, source, keeps_text)));
        } else if child.is_text() && keeps_text {
            made.children.push(Node::Text(child.text().unwrap_or_default().into(), source.span(child.range())));
        } else if let Some(undrawn) = undrawn(child, source) {
            made.children.push(Node::Element(undrawn));
        }
    }
    made
}

/// The placeholders in HTML, or in text that is outside any text element.
fn undrawn(node: roxmltree::Node<'_, '_>, source: &Arc<Source>) -> Option<Element> {
    let is_html = node.tag_name().name() == "foreignObject" || node.tag_name().namespace() == Some(XHTML);
    if !is_html && !node.is_text() {
        return None;
    }
    let is_words = |inner: &roxmltree::Node<'_, '_>| {
        inner.is_text() && !inner.parent().is_some_and(|parent| matches!(parent.tag_name().name(), "style" | "script"))
    };
    let text: String = node.descendants().filter(is_words).filter_map(|inner| inner.text()).collect();
    if !text.contains("{{") {
        return None;
    }
    let holder = if is_html { node } else { node.parent()? };
    let name = holder.tag_name().name();
    let span = source.span(holder.range().start..holder.range().start + 1 + name.len());
    let mut attributes = vec![Attribute::new("within", name, &span)];
    if let Some(condition) = node.attribute("data-if") {
        attributes.push(Attribute::new("data-if", condition, &span));
    }
    let children = vec![Node::Text(text.into(), source.span(node.range()))];
    Some(Element { name: UNDRAWN.into(), attributes, children, span })
}
