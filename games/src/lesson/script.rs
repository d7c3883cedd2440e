//! Where the student's lines come from.

use std::io::{self, Read, Write};

use chomp_text::Lines;

use crate::error::invalid;
use crate::{Error, Result};

const MAX_LINE_BYTES: usize = 1_000_000;

/// A source of the student's lines.
pub trait Input {
    /// Shows `prompt`, and gives the next line that is not blank, trimmed; `None` at the end.
    ///
    /// # Errors
    /// If the source or the output fails.
    fn ask(&mut self, prompt: &str, output: &mut dyn Write) -> Result<Option<String>>;
}

/// Lines from a pipe or a file. Each is copied to the output, as a terminal would show it.
pub struct Script<'r>(Lines<'r>);

impl<'r> Script<'r> {
    /// Reads nothing until the first question.
    pub fn new(source: impl Read + 'r) -> Self {
        Self(Lines::new(Padded { source, bytes: 0, is_line_ended: false }, MAX_LINE_BYTES))
    }
}

impl Input for Script<'_> {
    fn ask(&mut self, prompt: &str, output: &mut dyn Write) -> Result<Option<String>> {
        write!(output, "{prompt}").and_then(|()| output.flush()).map_err(Error::Output)?;
        let line = self.0.next_filled().map_err(|cause| invalid!("cannot read a move: {cause}"))?;
        let line = line.map(|line| String::from_utf8_lossy(line).into_owned());
        let shown = line.as_deref().unwrap_or("").replace(char::is_control, " ");
        writeln!(output, "{shown}").and_then(|()| output.flush()).map_err(Error::Output)?;
        Ok(line)
    }
}

/// The decoder waits for three bytes, which a script that sends `1` and awaits the reply never
/// gives. So blank lines follow so short a start.
struct Padded<R> {
    source: R,
    bytes: usize,
    is_line_ended: bool,
}

impl<R: Read> Read for Padded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.bytes {
            ..3 if self.is_line_ended => b"\n".as_slice().read(buffer)?,
            _ => self.source.read(buffer)?,
        };
        self.bytes = self.bytes.saturating_add(count);
        self.is_line_ended = buffer[..count].ends_with(b"\n");
        Ok(count)
    }
}
