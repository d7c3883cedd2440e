//! Rust source as a flat list of tokens, which sees into macros as a syntax tree does not.

use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    /// A literal or a lifetime.
    Literal,
    /// One character of punctuation, or a closing bracket.
    Mark,
    /// An opening bracket, and how many tokens later it closes.
    Open(usize),
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// Comments, documentation too, are the gaps between the tokens.
pub fn read(source: &str) -> syn::Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    flatten(source, source.parse()?, &mut tokens);
    Ok(tokens)
}

fn flatten<'a>(source: &'a str, stream: TokenStream, tokens: &mut Vec<Token<'a>>) {
    let token =
        |kind, range: Range<usize>| Token { kind, start: range.start, text: &source[range] };
    for tree in stream {
        let range = tree.span().byte_range();
        if ["//", "/*"].iter().any(|opening| source[range.start..].starts_with(opening)) {
            continue;
        }
        match (tree, tokens.last_mut()) {
            (TokenTree::Group(group), _) => {
                let open = tokens.len();
                tokens.push(token(Kind::Mark, group.span_open().byte_range()));
                flatten(source, group.stream(), tokens);
                tokens[open].kind = Kind::Open(tokens.len() - open);
                tokens.push(token(Kind::Mark, group.span_close().byte_range()));
            }
            (TokenTree::Ident(_), Some(quote)) if quote.text == "'" => {
                *quote = token(Kind::Literal, quote.start..range.end);
            }
            (TokenTree::Ident(_), _) => tokens.push(token(Kind::Word, range)),
            (TokenTree::Literal(_), _) => tokens.push(token(Kind::Literal, range)),
            (TokenTree::Punct(_), _) => tokens.push(token(Kind::Mark, range)),
        }
    }
}

pub fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.iter().map(|token| token.text).take(texts.len()).eq(texts.iter().copied())
}

pub fn ends_with(tokens: &[Token], texts: &[&str]) -> bool {
    starts_with(&tokens[tokens.len().saturating_sub(texts.len())..], texts)
}

/// The tokens in the brackets that `tokens` starts with.
pub fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    match tokens.first()?.kind {
        Kind::Open(length) => Some(&tokens[1..length]),
        _ => None,
    }
}

/// The tokens in the `#[...]` or `#![...]` that `tokens` starts with, and its whole length.
pub fn attribute<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], usize)> {
    let openings = [&["#", "["][..], &["#", "!", "["]];
    let opening = openings.iter().find(|opening| starts_with(tokens, opening))?.len();
    bracketed(&tokens[opening - 1..]).map(|inside| (inside, opening + inside.len() + 1))
}

/// The arguments of the `name!(...)` that `tokens` starts with.
pub fn macro_arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let is_call = tokens.first()?.kind == Kind::Word && starts_with(&tokens[1..], &["!"]);
    is_call.then(|| bracketed(&tokens[2..]))?
}

/// Splits at the commas that stand outside brackets.
pub fn arguments<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut found = Vec::new();
    while !tokens.is_empty() {
        let mut end = 0;
        while end < tokens.len() && tokens[end].text != "," {
            end += bracketed(&tokens[end..]).map_or(1, |inside| inside.len() + 2);
        }
        found.push(&tokens[..end]);
        tokens = &tokens[tokens.len().min(end + 1)..];
    }
    found
}

/// The source with these ranges replaced. They are in order, and do not overlap.
pub fn edited(source: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        text.extend([&source[copied..range.start], &replacement]);
        copied = range.end;
    }
    text + &source[copied..]
}
