//! Checks an expression's names before it runs, so that a misspelling is reported once and never reads as `none`.

use super::syntax::{Node, Space};
use super::{Expr, Keys};
use crate::diag::Diagnostic;

/// The names that a [`Scope`](super::Scope) will have.
#[derive(Clone, Copy, Default)]
pub struct Names<'a> {
    pub locals: &'a [&'a str],
    pub card: Option<&'a Keys>,
    pub vars: Option<&'a Keys>,
    pub zones: Option<&'a Keys>,
    pub built_ins: &'a [&'a str],
}

impl<'a> Names<'a> {
    fn space(&self, space: Space) -> impl Iterator<Item = &'a str> {
        self.keys(space).into_iter().flatten().map(|key| &**key)
    }

    fn keys(&self, space: Space) -> Option<&'a Keys> {
        [self.card, self.vars, self.zones][space as usize]
    }

    fn has(&self, space: Space, name: &str) -> bool {
        self.keys(space).is_some_and(|keys| keys.contains(name))
    }

    fn check_bare(&self, name: &str) -> Option<Diagnostic> {
        let owners: Vec<Space> = Space::ALL.into_iter().filter(|space| self.has(*space, name)).collect();
        match owners[..] {
            _ if self.locals.contains(&name) => None,
            [first, second, ..] => {
                Some(Diagnostic::error("ambiguous-name", format!("`{name}` could mean two things")).hint(format!(
                    "write `{}.{name}` or `{}.{name}`",
                    first.name(),
                    second.name()
                )))
            }
            [_] => None,
            [] if self.built_ins.contains(&name)
                || Space::named(name).is_some_and(|space| self.keys(space).is_some()) =>
            {
                None
            }
            [] => {
                let users = Space::ALL.into_iter().flat_map(|space| self.space(space));
                let known = users.chain(self.locals.iter().chain(self.built_ins).copied());
                Some(
                    Diagnostic::error("unknown-name", format!("unknown name `{name}`: no card, field or var has it"))
                        .suggest(name, known),
                )
            }
        }
    }

    fn check_qualified(&self, space: Space, name: &str) -> Option<Diagnostic> {
        let known = self.has(space, name)
            || self.locals.contains(&space.name())
            || (space == Space::Card && self.built_ins.contains(&name));
        (!known).then(|| {
            Diagnostic::error("unknown-name", format!("unknown name `{}.{name}`", space.name()))
                .suggest(name, self.space(space))
        })
    }
}

impl Expr {
    /// A problem for each name that is unknown or could mean two things.
    pub fn check(&self, names: &Names<'_>) -> Vec<Diagnostic> {
        let check = |node: &Node| match node {
            Node::Name(name) => names.check_bare(name).map(|problem| problem.at(&self.span.narrowed(name))),
            Node::Qualified(space, name) => {
                names.check_qualified(*space, name).map(|problem| problem.at(&self.span.narrowed(name)))
            }
            _ => None,
        };
        self.nodes().into_iter().filter_map(check).collect()
    }

    /// The names that could be card fields: bare ones, and those after `card.`.
    pub fn field_names(&self) -> Vec<&str> {
        let nodes = self.nodes().into_iter();
        nodes
            .filter_map(|node| {
                if let Node::Name(name) | Node::Qualified(Space::Card, name) = node {
                    Some(name.as_str())
                } else {
                    None
                }
            })
            .collect()
    }

    /// Every node, in the order written.
    fn nodes(&self) -> Vec<&Node> {
        let (mut found, mut waiting) = (Vec::new(), vec![&*self.root]);
        while let Some(node) = waiting.pop() {
            found.push(node);
            waiting.extend(node.children().into_iter().rev());
        }
        found
    }
}
