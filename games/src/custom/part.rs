//! The parts of a position, as people type them and as Python writes them.

use std::fmt;

use crate::error::invalid;
use crate::lesson::notation::{Request, whole_number};
use crate::{Error, Result};

const MAX_NESTING: usize = 30;

/// One argument of `moves`. It prints as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A whole number of any size, in decimal digits.
    Number(String),
    /// `True` or `False`.
    Truth(bool),
    /// `None`, which is no position. Taken for a string, it would pass unnoticed.
    None,
    /// A string.
    Text(String),
    /// `[1, 2]`.
    List(Vec<Part>),
    /// `(1, 2)`.
    Tuple(Vec<Part>),
}

impl Part {
    /// What one word of a command line stands for. Whatever is nothing else is a string.
    pub(super) fn from_argument(word: &str) -> Self {
        let mut reader = Reader(word);
        let whole = reader.enclosed(0).ok().flatten().filter(|_| reader.0.is_empty());
        whole.unwrap_or_else(|| Self::from_bare(word))
    }

    /// A number has no zero in front, so `0110` is a string.
    pub(super) fn from_bare(word: &str) -> Self {
        let digits = word.strip_prefix('-').unwrap_or(word);
        let may_be_number = word == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
        match word {
            "True" | "False" => Self::Truth(word == "True"),
            "None" => Self::None,
            _ if !may_be_number => Self::Text(word.into()),
            _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => Self::Number(word.into()),
            _ => whole_number(word)
                .map_or_else(|| Self::Text(word.into()), |value| Self::Number(value.to_string())),
        }
    }

    /// The part as Python reads it.
    pub(super) fn literal(&self) -> String {
        let joined =
            |items: &[Self]| items.iter().map(Self::literal).collect::<Vec<_>>().join(", ");
        match self {
            Self::Number(digits) => digits.clone(),
            Self::Truth(truth) => if *truth { "True" } else { "False" }.into(),
            Self::None => "None".into(),
            Self::Text(text) => {
                let escaped = text.chars().map(|letter| match letter {
                    '\\' | '\'' => format!("\\{letter}"),
                    _ if letter.is_control() => format!("\\x{:02x}", u32::from(letter)),
                    _ => letter.into(),
                });
                format!("'{}'", escaped.collect::<String>())
            }
            Self::List(items) => format!("[{}]", joined(items)),
            Self::Tuple(items) if items.len() == 1 => format!("({},)", joined(items)),
            Self::Tuple(items) => format!("({})", joined(items)),
        }
    }

    /// The one form of all that count as the same part: `True` is 1, and a list is a tuple.
    pub(super) fn plain(&self) -> Self {
        match self {
            Self::Truth(truth) => Self::Number(u8::from(*truth).to_string()),
            Self::List(items) | Self::Tuple(items) => {
                Self::Tuple(items.iter().map(Self::plain).collect())
            }
            other => other.clone(),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Text(text) = self else { return f.write_str(&self.literal()) };
        let needs_quotes = ["", "+", "->"].contains(&text.as_str())
            || text.contains(|letter| ends_word(letter) || "'\"([".contains(letter))
            || text.contains(char::is_control)
            || Self::from_bare(text) != *self
            || Request::read(text).is_some();
        if needs_quotes { f.write_str(&self.literal()) } else { f.write_str(text) }
    }
}

/// A piece of a typed line. Only a bare word can be a sign, such as `+`.
pub(super) enum Token<'t> {
    Bare(&'t str),
    Enclosed(Part),
}

impl Token<'_> {
    pub fn into_part(self) -> Part {
        match self {
            Self::Bare(word) => Part::from_bare(word),
            Self::Enclosed(part) => part,
        }
    }
}

/// Splits a line at spaces and commas, except within quotes and brackets.
pub(super) fn tokens(line: &str) -> Result<Vec<Token<'_>>> {
    let mut reader = Reader(line);
    let tokens = reader.tokens(0)?;
    if reader.0.is_empty() { Ok(tokens) } else { Err(unreadable("a bracket is never opened")) }
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || ",)]".contains(letter)
}

fn unreadable(cause: &str) -> Error {
    invalid!("{cause}")
}

/// What is left of a text.
struct Reader<'t>(&'t str);

impl<'t> Reader<'t> {
    /// Reads up to the end, or to a closing bracket.
    fn tokens(&mut self, depth: usize) -> Result<Vec<Token<'t>>> {
        let mut tokens = Vec::new();
        loop {
            self.0 =
                self.0.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ',');
            if let Some(part) = self.enclosed(depth)? {
                tokens.push(Token::Enclosed(part));
                continue;
            }
            let (word, rest) = self.0.split_at(self.0.find(ends_word).unwrap_or(self.0.len()));
            if word.is_empty() {
                return Ok(tokens);
            }
            tokens.push(Token::Bare(word));
            self.0 = rest;
        }
    }

    /// Reads a part in quotes or brackets, if one starts here.
    fn enclosed(&mut self, depth: usize) -> Result<Option<Part>> {
        let (closing, kind): (_, fn(_) -> _) = match self.0.chars().next() {
            Some(quote @ ('\'' | '"')) => return Ok(Some(Part::Text(self.string(quote)?))),
            Some('(' | '[') if depth == MAX_NESTING => return Err(unreadable("too many brackets")),
            Some('(') => (')', Part::Tuple),
            Some('[') => (']', Part::List),
            _ => return Ok(None),
        };
        self.0 = &self.0[1..];
        let items = self.tokens(depth + 1)?.into_iter().map(Token::into_part).collect();
        let rest = self.0.strip_prefix(closing);
        self.0 = rest.ok_or_else(|| unreadable("a bracket is never closed"))?;
        Ok(Some(kind(items)))
    }

    /// Reads a string with the escapes that Python's `repr` writes.
    fn string(&mut self, quote: char) -> Result<String> {
        let (mut text, mut letters) = (String::new(), self.0[1..].chars());
        let open = || unreadable("a quote is never closed");
        loop {
            let letter = match letters.next().ok_or_else(open)? {
                letter if letter == quote => break,
                '\\' => match letters.next().ok_or_else(open)? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    kind @ ('x' | 'u' | 'U') => {
                        let count = match kind {
                            'x' => 2,
                            'u' => 4,
                            _ => 8,
                        };
                        let digits: String = letters.by_ref().take(count).collect();
                        let code = u32::from_str_radix(&digits, 16).ok();
                        code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
                    }
                    other => other,
                },
                letter => letter,
            };
            text.push(letter);
        }
        self.0 = letters.as_str();
        Ok(text)
    }
}
