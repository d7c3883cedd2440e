//! Joins the solution's sources and its tables into the one file that is submitted.

mod compact;
mod rename;

use crate::source::Identity;
use anyhow::{Context, Result};
use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use std::fs;
use std::path::Path;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, ImplItem, Item, Visibility, parse_quote};

/// `sources` is the folder with `lib.rs` and `main.rs`, and `section` the tables' run-time section.
pub fn bundle(sources: &Path, tables: &Identity, section: &[u8]) -> Result<String> {
    let mut file = syn::File { shebang: None, attrs: Vec::new(), items: Vec::new() };
    for name in ["lib.rs", "main.rs"] {
        file.items.extend(read_module(&sources.join(name), sources)?);
    }
    Editor { section }.visit_file_mut(&mut file);
    Ok(format!(
        "// chomp-spy {}: tables {} for {}.\n// Written by `make submit` from the sources in solution/.\n\
         #![allow(unused, nonstandard_style)]\n{}",
        env!("CARGO_PKG_VERSION"),
        tables.hash,
        tables.params,
        compact::print(rename::shorten_names(&file)),
    ))
}

/// The items of a source file, with the modules that it declares in `folder` put in place.
fn read_module(path: &Path, folder: &Path) -> Result<Vec<Item>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut items =
        syn::parse_file(&text).with_context(|| format!("cannot parse {}", path.display()))?.items;
    items.retain(|item| !is_conditional(item));
    for item in &mut items {
        if let Item::Mod(module @ syn::ItemMod { content: None, .. }) = item {
            let folder = folder.join(module.ident.to_string());
            let path =
                if folder.is_dir() { folder.join("mod.rs") } else { folder.with_extension("rs") };
            module.content = Some((Default::default(), read_module(&path, &folder)?));
            module.semi = None;
        }
    }
    Ok(items)
}

/// Whether an item stands under `#[cfg(...)]`, as tests and library-only parts do.
fn is_conditional(item: &impl ToTokens) -> bool {
    let attributes = |input: syn::parse::ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes = syn::parse::Parser::parse2(attributes, item.to_token_stream());
    attributes
        .is_ok_and(|attributes| attributes.iter().any(|attribute| attribute.path().is_ident("cfg")))
}

struct Editor<'a> {
    section: &'a [u8],
}

impl VisitMut for Editor<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| {
            attribute.path().is_ident("derive") || attribute.path().is_ident("macro_use")
        });
    }

    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        if let Visibility::Restricted(_) = visibility {
            *visibility = parse_quote!(pub);
        }
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(|item: &ImplItem| !is_conditional(item));
        visit_mut::visit_item_impl_mut(self, block);
    }

    /// The binary's library is now its own crate.
    fn visit_ident_mut(&mut self, ident: &mut Ident) {
        if ident == "chomp_spy" {
            *ident = Ident::new("crate", ident.span());
        }
    }

    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        match expression {
            Expr::Macro(call) if call.mac.path.is_ident("include_bytes") => {
                let literal = TokenTree::from(Literal::byte_string(self.section));
                *expression = parse_quote!(#literal);
            }
            _ => visit_mut::visit_expr_mut(self, expression),
        }
    }
}
