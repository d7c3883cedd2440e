//! Positions, sums and ranges, as people type them and as Python writes them.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Result;
use crate::error::{bail, ensure, invalid, too_large};
use crate::lesson::notation::{Request, whole_number};
use crate::lesson::text::GLUE;

const MAX_NESTING: usize = 30;
const MAX_ROWS: i128 = 1_000_001;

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
    fn from_argument(word: &str) -> Self {
        let mut reader = Reader(word);
        let whole = reader.enclosed(0).ok().flatten().filter(|_| reader.0.is_empty());
        whole.unwrap_or_else(|| Self::from_bare(word))
    }

    /// A number has no zero in front, so `0110` is a string.
    fn from_bare(word: &str) -> Self {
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
                    _ if letter.is_control() || letter == GLUE => {
                        format!("\\x{:02x}", u32::from(letter))
                    }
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

/// Words such as `7 1..69` or `5 + 4`, in the form that the explorer takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// A Python list with the parts of each position in the sum, and `...` for each range.
    pub terms: String,
    /// The numbers of each range.
    pub ranges: Vec<RangeInclusive<i64>>,
}

impl Question {
    /// Each word is one part, or a `+` between two positions.
    ///
    /// ```
    /// use chomp_games::custom::Question;
    ///
    /// let question = Question::read(&["7", "1..69", "+", "xox"])?;
    /// assert_eq!(question.terms, "[[7, ...], ['xox']]");
    /// assert_eq!(question.ranges, [1..=69]);
    /// # Ok::<(), chomp_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a position is missing, a range is empty, or the ranges make too many rows.
    pub fn read(words: &[impl AsRef<str>]) -> Result<Self> {
        let (mut ranges, mut rows) = (Vec::new(), 1);
        let mut literal = |word: &str| {
            let ends = word.split_once("..").map(|ends| <[_; 2]>::from(ends).map(whole_number));
            let Some([Some(first), Some(last)]) = ends else {
                return Ok(Part::from_argument(word).literal());
            };
            ensure!(first <= last, "the range {word} is empty; write {last}..{first}");
            rows *= i128::from(last) - i128::from(first) + 1;
            if rows > MAX_ROWS {
                return Err(too_large!("a table holds about 10^6 rows, but {word} makes {rows}"));
            }
            ranges.push(first..=last);
            Ok("...".into())
        };
        let mut terms = Vec::new();
        for term in split_sum(words.iter().map(AsRef::as_ref), |word| *word == "+")? {
            let parts = term.into_iter().map(&mut literal).collect::<Result<Vec<_>>>()?;
            terms.push(format!("[{}]", parts.join(", ")));
        }
        Ok(Self { terms: format!("[{}]", terms.join(", ")), ranges })
    }
}

/// The words of each position. Where a position must start, `+` is a string and no sign.
fn split_sum<W>(
    words: impl IntoIterator<Item = W>,
    is_plus: impl Fn(&W) -> bool,
) -> Result<Vec<Vec<W>>> {
    let (mut terms, mut term) = (Vec::new(), Vec::new());
    for word in words {
        if is_plus(&word) && !term.is_empty() {
            terms.push(std::mem::take(&mut term));
        } else {
            term.push(word);
        }
    }
    let place = if terms.is_empty() { "" } else { " after the last +" };
    ensure!(!term.is_empty(), "a position is missing{place}");
    terms.push(term);
    Ok(terms)
}

/// The terms of a sum, in the one form that all its spellings share.
pub(super) type PlainSum = Vec<Vec<Part>>;

/// Reads a typed move: what stands before the arrow, if there is one, and what follows it.
pub(super) fn read_move(typed: &str) -> Result<(Option<PlainSum>, PlainSum)> {
    let sum = |tokens: Vec<Token>| -> Result<PlainSum> {
        let terms = split_sum(tokens, |token| matches!(token, Token::Bare("+")))?;
        let plain = |token: Token| token.into_part().plain();
        Ok(terms.into_iter().map(|term| term.into_iter().map(plain).collect()).collect())
    };
    let mut new = tokens(typed)?;
    let arrow = new.iter().position(|token| matches!(token, Token::Bare("->")));
    let old = arrow.map(|arrow| sum(new.drain(..=arrow).take(arrow).collect()));
    Ok((old.transpose()?, sum(new)?))
}

/// The parts of a position that Python's `repr` wrote.
pub(super) fn read_parts(literal: &str) -> Vec<Part> {
    match tokens(literal).ok().and_then(|mut tokens| tokens.pop()).map(Token::into_part) {
        Some(Part::Tuple(parts)) => parts,
        only => vec![only.unwrap_or_else(|| Part::Text(literal.into()))],
    }
}

/// Sets apart the signs in `5->4` and `4+4`.
pub(super) fn spaced(typed: &str) -> String {
    let mut spaced = String::new();
    for letter in typed.replace("->", " -> ").chars() {
        let follows_number = spaced.trim_end().ends_with(|last: char| last.is_ascii_digit());
        match letter {
            '+' if follows_number => spaced.push_str(" + "),
            _ => spaced.push(letter),
        }
    }
    spaced
}

/// A piece of a typed line. Only a bare word can be a sign, such as `+`.
enum Token<'t> {
    Bare(&'t str),
    Enclosed(Part),
}

impl Token<'_> {
    fn into_part(self) -> Part {
        match self {
            Self::Bare(word) => Part::from_bare(word),
            Self::Enclosed(part) => part,
        }
    }
}

/// Splits a line at spaces and commas, except within quotes and brackets.
fn tokens(line: &str) -> Result<Vec<Token<'_>>> {
    let mut reader = Reader(line);
    let tokens = reader.tokens(0)?;
    ensure!(reader.0.is_empty(), "a bracket is never opened");
    Ok(tokens)
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || ",)]".contains(letter)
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
            Some('(' | '[') if depth == MAX_NESTING => bail!("too many brackets"),
            Some('(') => (')', Part::Tuple),
            Some('[') => (']', Part::List),
            _ => return Ok(None),
        };
        self.0 = &self.0[1..];
        let items = self.tokens(depth + 1)?.into_iter().map(Token::into_part).collect();
        let rest = self.0.strip_prefix(closing);
        self.0 = rest.ok_or_else(|| invalid!("a bracket is never closed"))?;
        Ok(Some(kind(items)))
    }

    /// Reads a string with the escapes that Python's `repr` writes.
    fn string(&mut self, quote: char) -> Result<String> {
        let (mut text, mut letters) = (String::new(), self.0[1..].chars());
        let open = || invalid!("a quote is never closed");
        loop {
            let letter = match letters.next().ok_or_else(open)? {
                letter if letter == quote => break,
                '\\' => match letters.next().ok_or_else(open)? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'x' => coded(&mut letters, 2),
                    'u' => coded(&mut letters, 4),
                    'U' => coded(&mut letters, 8),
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

/// The letter whose code is the next `count` hexadecimal digits.
fn coded(letters: &mut std::str::Chars, count: usize) -> char {
    let code = u32::from_str_radix(&letters.take(count).collect::<String>(), 16).ok();
    code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}
