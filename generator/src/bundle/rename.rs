//! Gives short names to what the solution itself defines.
//!
//! A name changes everywhere or nowhere, so no scopes need resolving. It stays if any use of it
//! might mean something in std: as a method, or in a path that does not start inside the crate.
//! The exception is the solution's own methods, which are taken not to be std's unless `RESERVED`.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};

/// Names that the solution may define and also use in std's meaning. One that is missing here shows
/// as an unknown method or field when the submission is compiled.
const RESERVED: [&str; 12] = [
    "main", "start", "end", "new", "len", "is_empty", "get", "push", "iter", "next", "peek",
    "count",
];

pub fn shorten_names(file: &syn::File) -> TokenStream {
    let tokens = file.to_token_stream();
    let mut survey = Survey::default();
    survey.visit_file(file);
    survey.scan(tokens.clone(), false);

    let is_ours = |name: &&String| {
        (survey.callables.contains(*name) || !survey.kept.contains(*name))
            && !RESERVED.contains(&name.as_str())
    };
    let mut ours: Vec<&String> = survey.defined.iter().filter(is_ours).collect();
    ours.sort_by_key(|&name| Reverse(survey.uses[name]));
    // A new name may be an old one of ours, but no other name in the file.
    let is_free = |name: &String| {
        (!survey.uses.contains_key(name) || ours.contains(&name))
            && syn::parse_str::<Ident>(name).is_ok()
    };
    rename(
        tokens,
        &ours.iter().map(|name| name.as_str()).zip(short_names().filter(is_free)).collect(),
    )
}

fn short_names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs =
        letters().flat_map(move |first| letters().map(move |second| format!("{first}{second}")));
    letters().map(String::from).chain(pairs)
}

#[derive(Default)]
struct Survey {
    defined: BTreeSet<String>,
    /// Our methods and macros: renamed even though calls to them look like calls into std.
    callables: BTreeSet<String>,
    kept: BTreeSet<String>,
    uses: BTreeMap<String, usize>,
}

impl Visit<'_> for Survey {
    fn visit_item(&mut self, item: &syn::Item) {
        if let syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) = item {
            self.callables.insert(name.to_string());
            self.defined.insert(name.to_string());
        }
        let name = match item {
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            syn::Item::Fn(item) => Some(&item.sig.ident),
            syn::Item::Mod(item) => Some(&item.ident),
            syn::Item::Static(item) => Some(&item.ident),
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.defined.extend(name.map(Ident::to_string));
        visit::visit_item(self, item);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in block.items.iter().filter(|_| block.trait_.is_none()) {
            let name = match item {
                syn::ImplItem::Const(item) => &item.ident,
                syn::ImplItem::Fn(item) => &item.sig.ident,
                _ => continue,
            };
            self.callables.insert(name.to_string());
            self.defined.insert(name.to_string());
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.defined.insert(variant.ident.to_string());
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.defined.extend(field.ident.as_ref().map(Ident::to_string));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // `None` also parses as a name being bound.
        self.defined.extend(
            Some(pattern.ident.to_string()).filter(|name| !name.starts_with(char::is_uppercase)),
        );
    }
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., TokenTree::Punct(first), second]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_mark(Some(second), ':'))
}

/// Whether the name between these tokens is called as a method.
fn is_method(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let mut backwards = before.iter().rev();
    let after_one_dot = is_mark(backwards.next(), '.') && !is_mark(backwards.next(), '.');
    let has_arguments = matches!(after, [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis);
    after_one_dot && (has_arguments || after.get(..2).is_some_and(ends_with_colons))
}

fn is_macro(after: &[TokenTree]) -> bool {
    matches!(after, [mark, TokenTree::Group(_), ..] if is_mark(Some(mark), '!'))
}

impl Survey {
    /// Works on tokens, since a syntax tree does not see into macro calls.
    fn scan(&mut self, tokens: TokenStream, all_foreign: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut path_is_ours = false;
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            let in_path = ends_with_colons(before);
            let foreign = all_foreign || (in_path && !path_is_ours);
            match token {
                TokenTree::Group(group) => {
                    let is_attribute = is_mark(before.last(), '#');
                    self.scan(group.stream(), foreign || is_attribute);
                }
                TokenTree::Ident(ident) => {
                    let name = ident.to_string();
                    if foreign || is_method(before, after) || is_macro(after) {
                        self.kept.insert(name.clone());
                    }
                    if !in_path {
                        path_is_ours =
                            name == "crate" || name == "self" || self.defined.contains(&name);
                    }
                    *self.uses.entry(name).or_default() += 1;
                }
                _ => {}
            }
        }
    }
}

fn rename(tokens: TokenStream, names: &BTreeMap<&str, String>) -> TokenStream {
    let renamed = |token: TokenTree| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), rename(group.stream(), names)).into()
        }
        TokenTree::Ident(ident) => match names.get(ident.to_string().as_str()) {
            Some(name) => Ident::new(name, ident.span()).into(),
            None => ident.into(),
        },
        other => other,
    };
    tokens.into_iter().map(renamed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::compact;

    #[test]
    fn renames_only_what_cannot_be_std() {
        let source = "const LIMIT: u8 = 1; fn main() { let (len, total) = (Vec::new().len(), crate::LIMIT); \
                      let new = None; assert!(total < total + len); }";
        assert_eq!(
            compact::print(shorten_names(&syn::parse_file(source).unwrap())),
            "const b:u8=1;fn main(){let(len,a)=(Vec::new().len(),crate::b);let new=None;assert!(a<a+len);}\n"
        );
    }
}
