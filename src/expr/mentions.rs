//! Where an expression's text names a card's field or a zone, so that it can be renamed.

use std::ops::Range;

use minijinja::machinery::ast::{CallArg, Expr};
use minijinja::machinery::parse_expr;

use super::syntax::{self, Node, Space};

/// The filters whose first argument is a field, when they are given cards.
const TAKE_A_FIELD: [&str; 5] = ["values", "selectattr", "rejectattr", "sum", "get"];
/// The filters that give something other than the cards that they are given.
const LEAVE_CARDS: [&str; 4] = ["values", "map", "sum", "get"];

/// What the names in an expression stand for, besides fields.
#[derive(Clone, Copy, Default)]
pub struct Sight<'a> {
    /// Names that come before a field's, such as those that a loop gives.
    pub locals: &'a [String],
    /// Names for lists of cards.
    pub zones: &'a [String],
}

/// Whether an expression can use this name as it stands.
pub fn is_plain_name(name: &str) -> bool {
    matches!(syntax::parse(name), Ok(Node::Name(read)) if read == name && Space::named(name).is_none())
}

/// The bytes of `text` that spell `field` and mean it, in order. Text that is no expression has none.
pub fn mentions(text: &str, field: &str, sight: Sight<'_>) -> Vec<Range<usize>> {
    Search { text, name: field, is_zone: false, sight, found: Vec::new() }.run()
}

/// As [`mentions`], for a zone.
pub fn zone_mentions(text: &str, zone: &str) -> Vec<Range<usize>> {
    Search { text, name: zone, is_zone: true, sight: Sight::default(), found: Vec::new() }.run()
}

struct Search<'a> {
    text: &'a str,
    name: &'a str,
    /// Whether the name is a zone's, and not a field's.
    is_zone: bool,
    sight: Sight<'a>,
    found: Vec<Range<usize>>,
}

impl Search<'_> {
    fn run(mut self) -> Vec<Range<usize>> {
        // Ours comes first, as it holds the text to the limits that make recursion safe.
        if let Some(root) = syntax::parse(self.text).ok().and_then(|_| parse_expr(self.text).ok()) {
            self.visit(&root);
        }
        self.found.sort_by_key(|range| range.start);
        self.found
    }

    /// Looks through `expr`, and says whether its value is a card or a list of them.
    fn visit(&mut self, expr: &Expr<'_>) -> bool {
        match expr {
            Expr::Var(var) if self.sight.locals.iter().any(|local| local == var.id) => false,
            Expr::Var(var) => {
                if var.id == self.name {
                    self.note(expr);
                    return false;
                }
                matches!(var.id, "card" | "zones") || self.sight.zones.iter().any(|zone| zone == var.id)
            }
            Expr::Const(_) => false,
            Expr::GetAttr(get) => self.visit_key(&get.expr, get.name, expr),
            Expr::GetItem(get) => match text_of(&get.subscript_expr) {
                Some(key) => self.visit_key(&get.expr, key, &get.subscript_expr),
                None => {
                    self.visit(&get.subscript_expr);
                    self.visit(&get.expr)
                }
            },
            Expr::Slice(slice) => {
                self.visit_all([&slice.start, &slice.stop, &slice.step].into_iter().flatten());
                self.visit(&slice.expr)
            }
            Expr::UnaryOp(unary) => self.visit(&unary.expr),
            Expr::BinOp(binary) => self.visit_all([&binary.left, &binary.right]),
            Expr::Compare(chain) => {
                self.visit_all(chain.ops.iter().map(|link| &link.expr).chain([&chain.expr]));
                false
            }
            Expr::IfExpr(choice) => {
                self.visit(&choice.test_expr);
                self.visit_all(choice.false_expr.iter().chain([&choice.true_expr]))
            }
            Expr::Filter(filter) => self.visit_call(filter.name, filter.expr.as_ref(), &filter.args),
            Expr::Test(test) => self.visit_call(test.name, Some(&test.expr), &test.args),
            Expr::Call(call) => match &call.expr {
                Expr::Var(function) => self.visit_call(function.id, None, &call.args),
                Expr::GetAttr(method) => self.visit_call(method.name, Some(&method.expr), &call.args),
                _ => false,
            },
            Expr::List(list) => self.visit_all(&list.items),
            Expr::Tuple(tuple) => self.visit_all(&tuple.items),
            Expr::Map(map) => {
                self.visit_all(map.keys.iter().chain(&map.values));
                false
            }
        }
    }

    fn visit_all<'e, 's: 'e>(&mut self, all: impl IntoIterator<Item = &'e Expr<'s>>) -> bool {
        let mut has_cards = false;
        for expr in all {
            has_cards |= self.visit(expr);
        }
        has_cards
    }

    /// `subject.key` or `subject["key"]`, where the key is at the end of `written`.
    fn visit_key(&mut self, subject: &Expr<'_>, key: &str, written: &Expr<'_>) -> bool {
        if matches!(subject, Expr::Var(var) if var.id == "zones") {
            if self.is_zone && key == self.name {
                self.note(written);
            }
            return true;
        }
        if self.visit(subject) && !self.is_zone && key == self.name {
            self.note(written);
        }
        false
    }

    fn visit_call<'s>(&mut self, name: &str, subject: Option<&Expr<'s>>, args: &[CallArg<'s>]) -> bool {
        let mut positional = Vec::from_iter(subject);
        let mut fields = Vec::new();
        for arg in args {
            match arg {
                CallArg::Pos(value) => positional.push(value),
                CallArg::Kwarg(key, value) => {
                    self.visit(value);
                    fields.extend((*key == "attribute").then_some(value));
                }
                _ => {}
            }
        }
        let Some((subject, rest)) = positional.split_first() else { return false };
        let has_cards = self.visit(subject);
        self.visit_all(rest.iter().copied());
        fields.extend(rest.first().filter(|_| TAKE_A_FIELD.contains(&name)));
        for field in fields {
            if has_cards && !self.is_zone && text_of(field) == Some(self.name) {
                self.note(field);
            }
        }
        has_cards && !LEAVE_CARDS.contains(&name)
    }

    /// Notes the name that `expr` ends with, in quotes or not.
    fn note(&mut self, expr: &Expr<'_>) {
        let before = self.text.get(..expr.span().end_offset as usize).unwrap_or_default();
        let before = before.trim_end_matches(['"', '\'']);
        if before.ends_with(self.name) {
            self.found.push(before.len() - self.name.len()..before.len());
        }
    }
}

fn text_of<'e>(expr: &'e Expr<'_>) -> Option<&'e str> {
    if let Expr::Const(constant) = expr { constant.value.as_str() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_mean_the_field_are_found() {
        let zones = ["main".to_owned(), "leader".to_owned()];
        // In each, `@` is where `min` means the field, and `min` is where it does not.
        for case in [
            "@ + 1 < @ <= card.@ * card['@']",
            "min(@, 2) ~ 'é min' ~ ([@] | min) ~ vars.min ~ prices.min ~ {'min': @}['min']",
            "leader[0].@ + zones.main[@].@ + (main | first).@ + prices[leader[0].type].min",
            "main | selectattr('@', '==', 'min') | map(attribute=\"@\") | sum",
            "(main + leader) | values('@') | length > main.sum('@') + (prices | get('min'))",
            "@[1:@] if not @ is divisibleby(@) else zones.min",
        ] {
            let text = case.replace('@', "min");
            let mut marked = text.clone();
            for range in mentions(&text, "min", Sight { zones: &zones, locals: &[] }).into_iter().rev() {
                marked.replace_range(range, "@");
            }
            assert_eq!(marked, case);
        }
        let hidden = mentions("cost + card.cost", "cost", Sight { locals: &["cost".into()], zones: &[] });
        assert_eq!(hidden.into_iter().map(|range| range.start).collect::<Vec<_>>(), [12]);
    }
}
