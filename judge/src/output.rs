//! What the commands print.

use std::fmt::Display;
use std::io::{self, Read, Write};

use anyhow::Context;
use chomp_output::{Output, write_whole};
use chomp_text::printable;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// To standard output. A reader that has left, as `head` does, is no error.
pub fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let written = write_whole("-".as_ref(), text.as_ref());
    written.map_err(|error| error.cause).context("cannot write to standard output")
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string_pretty(value)? + "\n")
}

/// As JSON, or in words.
pub fn print_report(report: &(impl Serialize + Display), as_json: bool) -> anyhow::Result<()> {
    if as_json { print_json(report) } else { print(report.to_string()) }
}

/// One line on stderr. It may name anybody's file, so control characters are spelled out.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// A bar on a terminal's stderr, which goes when it is dropped.
pub fn progress(count: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}  {{wide_msg}}");
    ProgressBar::new(count).with_style(ProgressStyle::with_template(&template).expect("it is ours"))
}

/// Writes a command's result, and says where.
pub fn deliver(output: &Output, content: impl Read) -> anyhow::Result<()> {
    output.write(content)?;
    note_written(output);
    Ok(())
}

pub fn note_written(output: &Output) {
    if !output.is_standard_output {
        note(format_args!("Wrote {}", output.path.display()));
    }
}
