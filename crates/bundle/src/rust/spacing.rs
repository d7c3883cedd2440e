//! Prints the same tokens with less between them.

use super::tokens::{Kind, Token, attribute, starts_with};

/// Some judges and editors choke on very long lines.
const LINE_LENGTH: usize = 200;

/// Pairs of marks that would read as one token, or start a comment, if they touched.
const JOINING: [&str; 26] = [
    "&&", "||", "<<", ">>", "<-", "->", "=>", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "::", "..", ".=", "//", "/*", "*/", "##",
];

/// Attributes that say nothing to a program that is one crate.
const REMARKS: [&str; 3] = ["doc", "must_use", "non_exhaustive"];

/// Keeps the lines and one space for each level of indentation.
pub fn without_comments(source: &str, tokens: &[Token]) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for token in tokens {
        let gap = &source[copied..token.start];
        if let Some((_, last_line)) = gap.rsplit_once('\n') {
            text += if gap.contains("\n\n") && !text.ends_with('{') { "\n\n" } else { "\n" };
            text +=
                &last_line[..last_line.len() - last_line.trim_start().len()].replace("    ", " ");
        } else if !gap.is_empty() {
            text.push(' ');
        }
        text += token.text;
        copied = token.end();
    }
    text + "\n"
}

/// Tokens that touched still do, and others are kept apart only where they would join.
pub fn compact(mut tokens: &[Token]) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    let mut last: Option<&Token> = None;
    while let Some(token) = tokens.first() {
        if let Some((inside, length)) = attribute(tokens)
            && REMARKS.iter().any(|remark| starts_with(inside, &[remark]))
        {
            tokens = &tokens[length..];
            continue;
        }
        if let Some(last) = last.filter(|last| last.end() < token.start) {
            if would_join(last, token) {
                text.push(' ');
            }
            // A line ends in place of a space if one comes in time.
            let room = if text.ends_with(' ') { LINE_LENGTH } else { 2 * LINE_LENGTH };
            if text.len() - line_start >= room {
                text.truncate(text.trim_end().len());
                text.push('\n');
                line_start = text.len();
            }
        }
        text += token.text;
        (last, tokens) = (Some(token), &tokens[1..]);
    }
    text + "\n"
}

fn would_join(left: &Token, right: &Token) -> bool {
    let is_wordlike = |token: &Token| matches!(token.kind, Kind::Word | Kind::Literal);
    let is_number = left.text.starts_with(|first: char| first.is_ascii_digit());
    (is_wordlike(left) && (is_wordlike(right) || right.text == "#"))
        || (is_number && right.text == ".")
        || (left.text == "#" && right.kind == Kind::Literal)
        || JOINING.contains(&[left.text, right.text].concat().as_str())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rust::tokens::read;

    #[test]
    fn only_the_spaces_that_matter_stay() {
        for (source, wanted) in [
            ("let x : & 'a mut T = a & & b / * c < - 1 ;", "let x:&'a mut T=a& &b/ *c< -1;"),
            ("match c { b'0' if a >= b => \"x  y\" }", "match c{b'0' if a>=b=>\"x  y\"}"),
            ("1. as u8 + r#\"a\"# as T + 2 . f() + é è", "1. as u8+r#\"a\"# as T+2 .f()+é è"),
            ("a/* /* b */ */c #[doc(hidden)] d /// e\n #[inline] m!(f, )", "a c d #[inline]m!(f,)"),
        ] {
            assert_eq!(compact(&read(source).unwrap()), format!("{wanted}\n"));
        }
    }

    #[test]
    fn only_comments_go() {
        let source = "a(); // b\n\n/// c\n    d/* e */f(\"// g\n  h\");\n";
        let wanted = "a();\n\n d f(\"// g\n  h\");\n";
        assert_eq!(without_comments(source, &read(source).unwrap()), wanted);
    }
}
