//! Settles the `cfg` conditions that must not depend on how a judge calls the compiler.
//!
//! Each such name becomes `all()` or `any()`, which are true and false; that alone keeps the
//! meaning. Code that can then never be compiled is also left out, to save room.

use super::tokens::{Token, arguments, attribute, bracketed, macro_arguments, starts_with};
use quote::ToTokens;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// As in a release build with good tables. Others, such as `unix`, are left to the compiler.
const SETTLED: [(&str, bool); 4] = [
    ("single_file", true),
    ("debug_assertions", false),
    ("test", false),
    ("unusable_tables", false),
];

fn settled(name: &str) -> Option<bool> {
    SETTLED.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// `None` where only the compiler knows.
fn evaluate(condition: &[Token]) -> Option<bool> {
    let (operator, rest) = condition.split_first()?;
    if rest.is_empty() {
        return settled(operator.text);
    }
    let values: Vec<_> = arguments(bracketed(rest)?).into_iter().map(evaluate).collect();
    let decisive = match operator.text {
        "not" => return values.first()?.map(|value| !value),
        "any" => true,
        "all" => false,
        _ => return None,
    };
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!values.contains(&None)).then_some(!decisive)
    }
}

/// The condition of the `cfg(...)`, `cfg_attr(...)` or `cfg!(...)` that `tokens` starts with.
fn condition<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    if !matches!(tokens.first()?.text, "cfg" | "cfg_attr") {
        return None;
    }
    arguments(macro_arguments(tokens).or(bracketed(&tokens[1..]))?).first().copied()
}

/// Whether `tokens` starts with this kind of attribute, and its condition is known to be `value`.
fn is_settled(tokens: &[Token], name: &str, value: bool) -> bool {
    attribute(tokens).is_some_and(|(inside, _)| {
        starts_with(inside, &[name]) && condition(inside).and_then(evaluate) == Some(value)
    })
}

/// What replaces each settled name.
pub fn replacements(tokens: &[Token]) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    let mut attribute_end = 0;
    for at in 0..tokens.len() {
        let rest = &tokens[at..];
        attribute_end = attribute_end.max(attribute(rest).map_or(0, |(_, length)| at + length));
        if at < attribute_end || macro_arguments(rest).is_some() {
            for name in condition(rest).unwrap_or_default() {
                let constant = |value| if value { "all()" } else { "any()" }.to_owned();
                edits.extend(settled(name.text).map(|value| (name.range(), constant(value))));
            }
        }
    }
    edits
}

/// The code that is never compiled, and the attributes that never do anything.
pub fn idle_code(file: &syn::File, tokens: &[Token]) -> Vec<Range<usize>> {
    let mut finder = Finder { tokens, idle: Vec::new() };
    finder.visit_file(file);
    finder.idle
}

struct Finder<'t, 'a> {
    tokens: &'t [Token<'a>],
    idle: Vec<Range<usize>>,
}

impl<'t, 'a> Finder<'t, 'a> {
    fn tokens_from(&self, offset: usize) -> &'t [Token<'a>] {
        &self.tokens[self.tokens.partition_point(|token| token.start < offset)..]
    }

    /// Notes the node, with its comma, if one of the attributes before it turns it off.
    fn is_off(&mut self, node: &impl ToTokens) -> bool {
        let Range { start, end } = node.span().byte_range();
        let mut rest = self.tokens_from(start);
        while let Some((_, length)) = attribute(rest) {
            if is_settled(rest, "cfg", false) {
                let comma = self.tokens_from(end).first().filter(|next| next.text == ",");
                self.idle.push(start..comma.map_or(end, Token::end));
                return true;
            }
            rest = &rest[length..];
        }
        false
    }
}

macro_rules! skip_if_off {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            if !self.is_off(node) {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Finder<'_, '_> {
    skip_if_off!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem,
        visit_field: Field, visit_variant: Variant, visit_fn_arg: FnArg, visit_stmt: Stmt,
        visit_expr: Expr, visit_arm: Arm, visit_field_value: FieldValue, visit_field_pat: FieldPat
    );

    /// A tuple that lost an element and a comma might be a tuple no more.
    fn visit_expr_tuple(&mut self, _: &syn::ExprTuple) {}

    fn visit_attribute(&mut self, node: &syn::Attribute) {
        let range = node.span().byte_range();
        let rest = self.tokens_from(range.start);
        let is_comment = rest.first().is_none_or(|first| first.start != range.start);
        if !is_comment && (is_settled(rest, "cfg", true) || is_settled(rest, "cfg_attr", false)) {
            self.idle.push(range);
        }
    }
}
