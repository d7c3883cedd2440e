//! Reading a text, however it was saved, line by line.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Room for the log of the longest message on the smallest board, saved as UTF-16.
pub const MAX_TEXT_BYTES: u64 = 1 << 30;

/// Turns UTF-16 with a byte-order mark into UTF-8, and drops the mark of either. Other bytes pass
/// unchanged.
pub fn decoded(source: impl Read) -> impl Read {
    // A terminal says only once that its input has ended, and a chain never asks it again.
    let source = source.chain(io::empty());
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The lines of a text, with any line ends, in bounded memory.
pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    longest: usize,
    line: Vec<u8>,
    number: u64,
    bytes: u64,
    after_carriage_return: bool,
    is_line_ended: bool,
}

/// Why the next line cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The line is over the limit, which this holds.
    #[error("the line is longer than {0} bytes")]
    LongLine(usize),
    /// The text is over [`MAX_TEXT_BYTES`].
    #[error("the text is over the limit of 1 GiB")]
    TooLarge,
    /// No text holds one, but UTF-16 without its mark looks so.
    #[error("found a zero byte; save the file as UTF-8, or as UTF-16 with a byte-order mark")]
    ZeroByte,
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<'a> Lines<'a> {
    /// A line of more than `longest` bytes is an error.
    pub fn new(source: impl Read + 'a, longest: usize) -> Self {
        Self {
            source: Box::new(BufReader::with_capacity(1 << 16, decoded(source))),
            longest,
            line: Vec::new(),
            number: 0,
            bytes: 0,
            after_carriage_return: false,
            is_line_ended: true,
        }
    }

    /// The number, from 1, of the line that was read last.
    pub fn number(&self) -> u64 {
        self.number.max(1)
    }

    /// Whether the line that was read last had its line end. If not, it may have been cut.
    pub fn is_line_ended(&self) -> bool {
        self.is_line_ended
    }

    /// The next line as it stands, without its line end.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, TextError> {
        Ok(self.read_line()?.then_some(&self.line))
    }

    /// The next line that is not blank, without the blanks around it.
    pub fn next_filled(&mut self) -> Result<Option<&[u8]>, TextError> {
        while self.read_line()? {
            if !self.line.is_ascii() {
                // Pasting brings no-break spaces, and joining files brings more byte-order marks.
                let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
                self.line = String::from_utf8_lossy(&self.line).replace(is_blank, " ").into();
            }
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some(self.line.trim_ascii()));
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> Result<bool, TextError> {
        self.line.clear();
        if self.after_carriage_return && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        if self.source.fill_buf()?.is_empty() {
            return Ok(false);
        }
        self.number += 1;
        loop {
            let chunk = self.source.fill_buf()?;
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let start = self.line.len();
            self.line.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            self.after_carriage_return = end.is_some_and(|end| chunk[end] == b'\r');
            self.is_line_ended = end.is_some();
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.source.consume(used);
            self.bytes += used as u64;
            if self.line[start..].contains(&0) {
                return Err(TextError::ZeroByte);
            } else if self.line.len() > self.longest {
                return Err(TextError::LongLine(self.longest));
            } else if self.bytes > MAX_TEXT_BYTES {
                return Err(TextError::TooLarge);
            } else if end.is_some() || used == 0 {
                return Ok(true);
            }
        }
    }
}

/// The numbers on a line, if it holds exactly `N` unsigned ones and nothing else.
pub fn numbers<const N: usize>(line: &[u8]) -> Option<[u64; N]> {
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = words.next()?.iter().try_fold(0_u64, |value, &byte| {
            value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
        })?;
    }
    words.next().is_none().then_some(numbers)
}
