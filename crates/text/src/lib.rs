//! Text as people save it, and their text in our messages.

pub mod cpp;
mod lines;
mod messages;
mod words;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub use lines::{Lines, MAX_TEXT_BYTES, TextError, numbers};
pub use messages::{counted, printable, quote};
pub use words::{Words, russian_form};

/// Turns UTF-16 with a byte-order mark into UTF-8, and drops the mark of either. Other bytes pass
/// unchanged.
pub fn decoded(source: impl Read) -> impl Read {
    // A terminal says only once that its input has ended, and a chain never asks it again.
    let source = source.chain(io::empty());
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}
