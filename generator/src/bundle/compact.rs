//! Prints Rust tokens with as little space as keeps their meaning.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Some judges and editors choke on very long lines.
const LINE_LENGTH: usize = 200;

/// Pairs of marks that would read as one token, or start a comment, if they touched.
const JOINING: [&str; 25] = [
    "&&", "||", "<<", ">>", "<-", "->", "=>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "::", "..", ".=", "//", "/*", "*/",
];

#[derive(Default)]
struct Printer {
    text: String,
    line_start: usize,
    /// The last token is the first part of an operator or of a lifetime.
    joined: bool,
}

pub fn print(tokens: TokenStream) -> String {
    let mut printer = Printer::default();
    printer.stream(tokens);
    printer.text + "\n"
}

fn is_wordlike(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '"' | '\'')
}

impl Printer {
    fn stream(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::Bracket => ("[", "]"),
                    };
                    self.token(open);
                    self.stream(group.stream());
                    // In round brackets a last comma can be what makes a tuple.
                    if close != ")" && self.text.ends_with(',') {
                        self.text.pop();
                    }
                    self.token(close);
                }
                TokenTree::Punct(mark) => {
                    self.token(&mark.to_string());
                    self.joined = mark.spacing() == Spacing::Joint;
                }
                other => self.token(&other.to_string()),
            }
        }
    }

    fn token(&mut self, token: &str) {
        if !std::mem::take(&mut self.joined) {
            let touching = self.text.chars().next_back().zip(token.chars().next());
            if self.text.len() - self.line_start + token.len() >= LINE_LENGTH {
                self.end_line();
            } else if touching.is_some_and(|(last, next)| {
                (is_wordlike(last) && is_wordlike(next))
                    || JOINING.contains(&format!("{last}{next}").as_str())
            }) {
                self.text.push(' ');
            }
        }
        if token.starts_with("b\"") { self.byte_string(token) } else { self.text.push_str(token) }
    }

    /// Breaks a long literal with backslashes, which also swallow any space after them.
    fn byte_string(&mut self, literal: &str) {
        for (at, character) in literal.char_indices() {
            let in_escape = literal[at.saturating_sub(3)..at].contains('\\');
            if self.text.len() - self.line_start >= LINE_LENGTH
                && !in_escape
                && character != ' '
                && at > 1
            {
                self.text.push('\\');
                self.end_line();
            }
            self.text.push(character);
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compact(source: &str) -> String {
        print(source.parse().unwrap())
    }

    #[test]
    fn keeps_only_the_spaces_that_matter() {
        assert_eq!(
            compact("let x : & 'a mut T = a & & b / * c < - 1 ;"),
            "let x:&'a mut T=a& &b/ *c< -1;\n"
        );
        assert_eq!(
            compact("match c { b'0' if a >= b => \"x  y\" }"),
            "match c{b'0' if a>=b=>\"x  y\"}\n"
        );
    }

    #[test]
    fn a_long_byte_string_is_wrapped_and_keeps_its_value() {
        let bytes: Vec<u8> = (0..5000u32).map(|at| (at * at % 251) as u8).collect();
        let text = compact(&proc_macro2::Literal::byte_string(&bytes).to_string());
        assert!(text.lines().all(|line| line.len() < 2 * LINE_LENGTH));
        assert_eq!(syn::parse_str::<syn::LitByteStr>(&text).unwrap().value(), bytes);
    }
}
