//! What all the readers share about text.

use std::borrow::Cow;

use chomp_text::{Lines, TextError};

use crate::{Error, Result};

/// Far more than a row of names and attributes takes. It keeps the memory constant.
pub(super) const MAX_ROW_BYTES: usize = 1 << 16;

pub(super) fn starts_comment(character: char) -> bool {
    matches!(character, '#' | '%')
}

/// Joining two files leaves a byte-order mark in the middle of the text.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Hands the next line, if there is one, to `take`.
pub(super) fn with_line<T>(
    lines: &mut Lines,
    take: impl FnOnce(Cow<str>) -> T,
) -> Result<Option<T>> {
    match lines.next_line() {
        Ok(line) => Ok(line.map(String::from_utf8_lossy).map(take)),
        Err(TextError::Io(error)) => Err(error.into()),
        Err(error) => Err(Error::Input { line: lines.number(), cause: error.to_string() }),
    }
}
