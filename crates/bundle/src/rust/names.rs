//! Finds the names that can change: those whose every use means something of the file's own.
//!
//! Scopes decide what a bare lower-case name means, and a consistent change keeps them. Where types
//! or patterns decide, as in `list.clear()` or `Less =>`, the compiler is asked: each definition is
//! marked as deprecated, and it reports each use.

use super::compiler;
use super::tokens::{
    Kind, Token, attribute, bracketed, edited, ends_with, macro_arguments, starts_with,
};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item};

const MARK: &str = "#[deprecated]";

/// How far a name's meaning reaches.
#[derive(Clone, Copy, PartialEq, PartialOrd, Ord, Eq)]
pub enum Reach {
    /// A variable.
    Function,
    /// An item, method or field that a variable may be named after.
    File,
    /// A constant, type or variant, which a pattern would match instead of binding.
    Patterns,
}

pub struct Names {
    pub free_to_change: BTreeMap<String, Reach>,
    /// Words that format strings may refer to.
    pub in_strings: BTreeSet<String>,
    /// The functions that are in no other function.
    pub functions: Vec<Range<usize>>,
}

pub fn find(text: &str, tokens: &[Token]) -> Result<Names> {
    let formats: Vec<String> = tokens
        .iter()
        .filter(|token| token.kind == Kind::Literal)
        .filter_map(|token| Some(syn::parse_str::<syn::LitStr>(token.text).ok()?.value()))
        .collect();
    let placeholders = || formats.iter().flat_map(|text| text.split('{').skip(1));
    let placeholders = || placeholders().filter_map(|rest| rest.split('}').next());
    let in_strings: BTreeSet<String> = placeholders()
        .flat_map(|inside| inside.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .map(str::to_owned)
        .collect();
    let in_attributes = attribute_tokens(tokens);
    let prints_names = placeholders().any(|inside| inside.contains('?'))
        || tokens.iter().any(|token| {
            matches!(token.text, "Debug" | "dbg") && !in_attributes.contains(&token.start)
        });

    let mut survey = Survey { text, prints_names, ..Survey::default() };
    survey.visit_file(&syn::parse_str(text)?);
    let ours = survey.uses_of_definitions(tokens)?;
    let mut std_path_end = 0;
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Word) {
        let (before, rest) = tokens.split_at(at);
        if matches!(token.text, "std" | "core" | "alloc") {
            std_path_end = at + path_length(rest);
        }
        let is_member = ends_with(before, &["."]) && !ends_with(before, &[".", "."]);
        let ends_path = !starts_with(&rest[1..], &[":", ":"]) || starts_with(&rest[3..], &["<"]);
        let starts_path =
            !ends_with(before, &[":", ":"]) || ends_with(before, &["crate", ":", ":"]);
        let is_bare = starts_path && !token.text.starts_with(char::is_uppercase);
        let is_fragment = at >= 3 && tokens[at - 3].text == "$" && ends_with(before, &[":"]);
        let needs_proof = is_member || (ends_path && !is_bare) || macro_arguments(rest).is_some();
        if (needs_proof && !ours.contains(&token.end()))
            || at < std_path_end
            || is_fragment
            || token.text == "main"
            || in_attributes.contains(&token.start)
            || in_strings.contains(token.text)
            || survey.fixed.iter().any(|range| range.contains(&token.start))
        {
            survey.defined.remove(token.text);
        }
    }
    Ok(Names { free_to_change: survey.defined, in_strings, functions: survey.functions })
}

fn attribute_tokens(tokens: &[Token]) -> BTreeSet<usize> {
    let attributes = (0..tokens.len()).filter_map(|at| attribute(&tokens[at..]));
    attributes.flat_map(|(inside, _)| inside).map(|token| token.start).collect()
}

/// The tokens in the path that `tokens` starts with, and in its braces if it is an import.
fn path_length(tokens: &[Token]) -> usize {
    let mut length = 1;
    while starts_with(&tokens[length..], &[":", ":"]) && length + 2 < tokens.len() {
        length += 2 + bracketed(&tokens[length + 2..]).map_or(1, |inside| inside.len() + 2);
    }
    length
}

#[derive(Default)]
struct Survey<'a> {
    text: &'a str,
    /// Whether the program may print what `#[derive(Debug)]` says.
    prints_names: bool,
    defined: BTreeMap<String, Reach>,
    /// Where each definition starts, and where its name ends.
    definitions: BTreeMap<usize, usize>,
    /// Code in which the spelling of a name matters.
    fixed: Vec<Range<usize>>,
    functions: Vec<Range<usize>>,
}

impl Survey<'_> {
    fn note(&mut self, name: &Ident, reach: Reach) {
        let known = self.defined.entry(name.to_string()).or_insert(reach);
        *known = reach.max(*known);
    }

    fn define(&mut self, node: &impl Spanned, name: &Ident, reach: Reach) {
        self.note(name, reach);
        self.definitions.insert(node.span().byte_range().start, name.span().byte_range().end);
    }

    fn enter_function(&mut self, function: &impl Spanned) {
        let range = function.span().byte_range();
        if self.functions.last().is_none_or(|outer| outer.end <= range.start) {
            self.functions.push(range);
        }
    }

    /// Where the names end that are the file's definitions, or that the compiler resolves to them.
    fn uses_of_definitions(&self, tokens: &[Token]) -> Result<BTreeSet<usize>> {
        let marks = self.definitions.keys().map(|&start| (start..start, MARK.to_owned()));
        let reported: BTreeSet<_> =
            compiler::deprecated_uses(&edited(self.text, marks))?.into_iter().collect();
        let is_reported = |token: &&Token| {
            let end = token.end() + MARK.len() * self.definitions.range(..token.end()).count();
            let mut here = reported.range((end, String::new())..(end + 1, String::new()));
            here.any(|(_, message)| message.ends_with(&format!("{}`", token.text)))
        };
        let uses = tokens.iter().filter(is_reported).map(Token::end);
        Ok(uses.chain(self.definitions.values().copied()).collect())
    }
}

impl Visit<'_> for Survey<'_> {
    fn visit_item(&mut self, item: &Item) {
        let range = item.span().byte_range();
        let mentions = |word| self.text[range.clone()].contains(word);
        let is_fixed = match item {
            Item::Struct(_) | Item::Enum(_) => self.prints_names && mentions("Debug"),
            Item::Macro(_) => self.prints_names || mentions("no_mangle") || mentions("extern"),
            Item::Fn(_) | Item::Static(_) => mentions("no_mangle"),
            Item::ForeignMod(_) | Item::Trait(_) => true,
            _ => false,
        };
        self.fixed.extend(is_fixed.then_some(range));
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.define(item, ident, Reach::Patterns),
            Item::Mod(syn::ItemMod { ident, .. })
            | Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => {
                self.define(item, ident, Reach::File)
            }
            Item::Fn(function) => {
                self.define(item, &function.sig.ident, Reach::File);
                self.enter_function(item);
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in &block.items {
            let name = match item {
                ImplItem::Const(item) => &item.ident,
                ImplItem::Fn(item) => &item.sig.ident,
                ImplItem::Type(item) => &item.ident,
                _ => continue,
            };
            match block.trait_ {
                None => self.define(item, name, Reach::File),
                Some(_) => self.fixed.push(name.span().byte_range()),
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.enter_function(method);
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.define(variant, &variant.ident, Reach::Patterns);
        visit::visit_variant(self, variant);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if let Some(name) = &field.ident {
            self.define(field, name, Reach::File);
        }
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.note(&pattern.ident, Reach::Function);
        visit::visit_pat_ident(self, pattern);
    }
}
