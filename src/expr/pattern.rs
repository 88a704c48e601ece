//! Whether an expression has a given shape, however it is spaced, quoted and bracketed.

use super::syntax::{Call, Node, Op, Space};
use super::{Expr, Names, Value};

/// What stood in a pattern's hole.
#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    Field(String),
    Var(String),
    Zone(String),
    /// A value that was written out, or the name after a dot.
    Value(Value),
}

/// Each hole's name with what stood in it. A hole that a pattern has twice is here twice.
pub type Fillings = Vec<(String, Filling)>;

impl Expr {
    /// What fills the holes of `pattern`, if this has its shape.
    ///
    /// A hole is a word in capitals, which may be a name, a text in quotes, or the name after a dot.
    pub fn fillings(&self, pattern: &Self, names: &Names<'_>) -> Option<Fillings> {
        let mut matcher = Matcher { names, fillings: Vec::new() };
        matcher.fits(&self.root, &pattern.root).then_some(matcher.fillings)
    }

    /// The conditions that `and` joins, or else this alone. Each keeps the text and the place of the whole.
    pub fn conjuncts(&self) -> Vec<Self> {
        let mut found = Vec::new();
        let mut waiting = vec![&*self.root];
        while let Some(node) = waiting.pop() {
            match node {
                Node::And(left, right) => waiting.extend([&**right, &**left]),
                _ => found.push(Self { root: node.clone().into(), ..self.clone() }),
            }
        }
        found
    }

    /// Whether this is just that name, and no word of the language or anything longer.
    pub fn is_name(&self, name: &str) -> bool {
        matches!(&*self.root, Node::Name(own) if own == name && Space::named(name).is_none())
    }

    /// Whether it is a list of one item, written out.
    pub fn is_list_of_one(&self) -> bool {
        matches!(&*self.root, Node::List(items) if items.len() == 1)
    }
}

fn is_hole(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// The value of what is only written out. A negative number is parsed as a subtraction.
fn constant(node: &Node) -> Option<Value> {
    match node {
        Node::Const(value) => Some(value.clone()),
        Node::List(items) => items.iter().map(constant).collect(),
        Node::Binary(Op::Sub, left, right) => match (&**left, &**right) {
            (Node::Const(Value::Number(0.0)), Node::Const(Value::Number(number))) => Some(Value::Number(-number)),
            _ => None,
        },
        _ => None,
    }
}

struct Matcher<'a> {
    names: &'a Names<'a>,
    fillings: Fillings,
}

impl Matcher<'_> {
    fn fits(&mut self, node: &Node, pattern: &Node) -> bool {
        let is_alike = match (node, pattern) {
            (_, Node::Name(hole)) if is_hole(hole) => return self.fill(hole, self.filling_of(node)),
            (Node::Const(value), Node::Const(Value::Text(hole))) if is_hole(hole) => {
                self.fill(hole, Some(Filling::Value(value.clone())))
            }
            (Node::Attr(_, name), Node::Attr(_, hole)) if is_hole(hole) => {
                self.fill(hole, Some(Filling::Value(name.as_str().into())))
            }
            (Node::Const(value), Node::Const(wanted)) => value == wanted,
            (Node::Name(name), Node::Name(wanted)) | (Node::Attr(_, name), Node::Attr(_, wanted)) => name == wanted,
            (Node::Binary(op, ..), Node::Binary(wanted, ..)) => op == wanted,
            (Node::Filter(call), Node::Filter(wanted)) | (Node::Test(call), Node::Test(wanted)) => {
                is_same_call(call, wanted)
            }
            (Node::Index(..), Node::Index(..))
            | (Node::Not(_), Node::Not(_))
            | (Node::And(..), Node::And(..))
            | (Node::If(_), Node::If(_))
            | (Node::List(_), Node::List(_)) => true,
            _ => false,
        };
        let children = node.children();
        let wanted = pattern.children();
        is_alike
            && children.len() == wanted.len()
            && children.into_iter().zip(wanted).all(|(child, wanted)| self.fits(child, wanted))
    }

    fn filling_of(&self, node: &Node) -> Option<Filling> {
        match self.names.resolve(node) {
            Some((Space::Card, name)) => Some(Filling::Field(name.to_owned())),
            Some((Space::Vars, name)) => Some(Filling::Var(name.to_owned())),
            Some((Space::Zones, name)) => Some(Filling::Zone(name.to_owned())),
            None => constant(node).map(Filling::Value),
        }
    }

    fn fill(&mut self, hole: &str, filling: Option<Filling>) -> bool {
        let Some(filling) = filling else { return false };
        self.fillings.push((hole.to_owned(), filling));
        true
    }
}

fn is_same_call(call: &Call, wanted: &Call) -> bool {
    call.name == wanted.name && call.named.is_empty() && wanted.named.is_empty()
}
