//! Splits a text into whole numbers and line ends, in constant memory.

use std::io::{BufReader, Bytes, Read};

use chomp_text::TextError;

use super::text::starts_comment;
use crate::{Error, Result};

/// Longer than any number in range, and enough of a wrong word to recognise it by.
const MAX_WORD: usize = 40;

/// Joining two files, as for a sum of graphs, leaves one in the middle of the text.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What may stand between two numbers on a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separators {
    /// Spaces and tabs.
    Blanks,
    /// Also what spreadsheets write around cells (commas, semicolons and quotes), spaces of any
    /// kind, and comments.
    Cells,
}

pub(super) struct Scanner<'s> {
    bytes: Bytes<BufReader<Box<dyn Read + 's>>>,
    separators: Separators,
    /// The first byte not yet consumed; `None` at the end of the text.
    next: Option<u8>,
    /// The line of `next`.
    line: u64,
    /// The line of the last word read, which is the one that errors name.
    word_line: u64,
}

impl<'s> Scanner<'s> {
    pub fn new(source: impl Read + 's, separators: Separators) -> Self {
        let text: Box<dyn Read> = Box::new(chomp_text::decoded(source));
        let bytes = BufReader::with_capacity(1 << 16, text).bytes();
        Self { bytes, separators, next: Some(b' '), line: 1, word_line: 1 }
    }

    pub fn word_line(&self) -> u64 {
        self.word_line
    }

    pub fn error(&self, cause: String) -> Error {
        Error::Input { line: self.word_line, cause }
    }

    /// The next number, on this line or a later one.
    pub fn number(&mut self) -> Result<Option<i64>> {
        loop {
            if let Some(number) = self.number_on_line()? {
                return Ok(Some(number));
            }
            let Some(line_end) = self.next else { return Ok(None) };
            self.advance()?;
            if (line_end, self.next) != (b'\r', Some(b'\n')) {
                self.line += 1;
            }
        }
    }

    /// The next number, unless the line ends first.
    pub fn number_on_line(&mut self) -> Result<Option<i64>> {
        loop {
            while self.next.is_some_and(|byte| self.separates(byte)) {
                self.advance()?;
            }
            if self.next.is_some_and(|byte| self.starts_comment(byte)) {
                while self.next.is_some_and(|byte| !ends_line(byte)) {
                    self.advance()?;
                }
            }
            if self.next.is_none_or(ends_line) {
                return Ok(None);
            }
            let mut word = [0; MAX_WORD];
            let mut length = 0;
            while let Some(byte) = self.next.filter(|&byte| !self.ends_word(byte)) {
                if length == MAX_WORD {
                    self.word_line = self.line;
                    return Err(self.error(fault(&word, "…")));
                }
                word[length] = byte;
                length += 1;
                self.advance()?;
                if let Some(space) = self.wide_space_at_end(&word[..length]) {
                    length -= space;
                    break;
                }
            }
            let word = &word[..length];
            let word = word.strip_prefix(BYTE_ORDER_MARK).unwrap_or(word);
            if !word.is_empty() {
                self.word_line = self.line;
                return parse(word).map(Some).ok_or_else(|| self.error(fault(word, "")));
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.next = self.bytes.next().transpose()?;
        Ok(())
    }

    fn separates(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t' | b'\x0b' | b'\x0c')
            || self.separators == Separators::Cells && matches!(byte, b',' | b';' | b'"')
    }

    fn starts_comment(&self, byte: u8) -> bool {
        self.separators == Separators::Cells && starts_comment(byte.into())
    }

    fn ends_word(&self, byte: u8) -> bool {
        !byte.is_ascii_digit()
            && (ends_line(byte) || self.separates(byte) || self.starts_comment(byte))
    }

    /// The length of a space beyond ASCII, such as a no-break space, that `word` ends with. In a
    /// list it separates nothing, since it may group the digits of one number.
    fn wide_space_at_end(&self, word: &[u8]) -> Option<usize> {
        if word.last()?.is_ascii() || self.separators == Separators::Blanks {
            return None;
        }
        let last = std::str::from_utf8(word).ok()?.chars().next_back()?;
        last.is_whitespace().then(|| last.len_utf8())
    }
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn parse(word: &[u8]) -> Option<i64> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

/// Says why `word` is no number. `more` stands for any of it that was left unread.
#[cold]
fn fault(word: &[u8], more: &str) -> String {
    let text = String::from_utf8_lossy(word) + more;
    let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
    if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) {
        format!("the number {text} is out of range")
    } else if word.contains(&0) {
        TextError::ZeroByte.to_string()
    } else if word.contains(&b',') {
        format!("{text:?} is not a whole number; write numbers without commas, between spaces")
    } else {
        format!("{text:?} is not a whole number")
    }
}
