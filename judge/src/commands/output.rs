//! Printing that survives a reader who has left, as `head` does.

use std::fmt::Display;
use std::io::{self, Read, Write};

use anyhow::Context;
use chomp_output::Output;
use chomp_text::printable;
use serde::Serialize;

pub fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string_pretty(value)? + "\n")
}

/// One line on stderr. It may name anybody's file, so control characters are spelled out.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Writes a command's result, and says where.
pub fn deliver(output: &Output, content: impl Read) -> anyhow::Result<()> {
    output.write(content)?;
    note_written(output);
    Ok(())
}

pub fn note_written(output: &Output) {
    if !output.is_standard_output() {
        note(format_args!("Wrote {}", output.path().display()));
    }
}
