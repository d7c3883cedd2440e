//! Reads words from the jury, never waiting for more than the word in hand and its end.

use crate::Error;
use std::io::{BufRead, BufReader, ErrorKind, Read};

/// More digits than any `u64` has.
const LONGEST_NUMBER: usize = 24;

pub struct Tokens<R> {
    input: BufReader<R>,
    /// In UTF-16, which of a character's two bytes is the low one.
    low_byte: Option<usize>,
    line_ends: u64,
    /// The line of the last word, from 1.
    pub line: u64,
    word: Vec<u8>,
}

/// Old Windows editors end a file with the byte 26.
fn is_space(character: u8) -> bool {
    character.is_ascii_whitespace() || character == 26
}

impl<R: Read> Tokens<R> {
    /// Reads the byte-order mark, if there is one.
    pub fn new(input: R) -> Result<Tokens<R>, Error> {
        let input = BufReader::new(input);
        let mut tokens = Tokens { input, low_byte: None, line_ends: 0, line: 1, word: Vec::new() };
        let (mark, low_byte): (&[u8], _) = match tokens.peek()? {
            Some(0xEF) => (&[0xEF, 0xBB, 0xBF], None),
            Some(0xFF) => (&[0xFF, 0xFE], Some(0)),
            Some(0xFE) => (&[0xFE, 0xFF], Some(1)),
            _ => (&[], None),
        };
        for &byte in mark {
            ensure!(tokens.byte()? == Some(byte), Error::NotText);
        }
        tokens.low_byte = low_byte;
        Ok(tokens)
    }

    fn peek(&mut self) -> Result<Option<u8>, Error> {
        loop {
            match self.input.fill_buf() {
                Ok(bytes) => return Ok(bytes.first().copied()),
                Err(error) => {
                    ensure!(
                        error.kind() == ErrorKind::Interrupted,
                        Error::Unreadable(error.to_string())
                    )
                }
            }
        }
    }

    fn byte(&mut self) -> Result<Option<u8>, Error> {
        let byte = self.peek()?;
        self.input.consume(byte.is_some() as usize);
        Ok(byte)
    }

    fn character(&mut self) -> Result<Option<u8>, Error> {
        let mut character = self.byte()?;
        if let (Some(low), Some(_)) = (self.low_byte, character) {
            let pair = [character, self.byte()?];
            character = if pair[1 - low] == Some(0) { pair[low] } else { Some(b'?') };
        }
        self.line_ends += (character == Some(b'\n')) as u64;
        Ok(character)
    }

    /// The next word, cut off one character past `longest`. `what` names it in errors.
    pub fn word(&mut self, what: &'static str, longest: usize) -> Result<&[u8], Error> {
        self.word.clear();
        while self.word.len() <= longest {
            match self.character()? {
                Some(character) if !is_space(character) => {
                    self.line = self.line_ends + 1;
                    self.word.push(character);
                }
                Some(_) if self.word.is_empty() => {}
                _ => break,
            }
        }
        ensure!(!self.word.is_empty(), Error::EndsBefore(what));
        Ok(&self.word)
    }

    pub fn number(&mut self, what: &'static str) -> Result<u64, Error> {
        let word = self.word(what, LONGEST_NUMBER)?;
        let append = |number: u64, &digit: &u8| {
            number.checked_mul(10)?.checked_add((digit as char).to_digit(10)?.into())
        };
        match word.iter().try_fold(0, append) {
            Some(number) if word.len() <= LONGEST_NUMBER => Ok(number),
            _ => Err(Error::NotANumber(what, word.escape_ascii().to_string())),
        }
    }

    /// Whether another word has already arrived. This never waits, as a jury may keep the pipe open.
    pub fn has_more(&self) -> bool {
        self.input.buffer().iter().any(|&byte| byte != 0 && !is_space(byte))
    }
}
