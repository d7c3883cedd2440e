//! What the commands show: reports, notes and progress.

use anyhow::Result;
use chomp_output::Output;
use chomp_text::printable;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use std::io::{self, Write};

/// Marks an error as a verdict on sound input, rather than the user's mistake.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CheckFailed(pub &'static str);

#[derive(Args)]
pub struct Format {
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Format {
    /// Prints a report as `data` or as `text`. It goes to standard error if the command's `file`
    /// has taken standard output.
    pub fn print(&self, data: &impl Serialize, text: &str, file: Option<&Output>) -> Result<()> {
        let report = if self.json { serde_json::to_string(data)? } else { text.to_owned() };
        if file.is_some_and(|file| file.is_standard_output) {
            Ok(writeln!(io::stderr(), "{report}")?)
        } else {
            Ok(writeln!(io::stdout(), "{report}")?)
        }
    }
}

/// An output's name in a report for people.
pub fn shown(path: &str) -> String {
    if path == "-" { "standard output".to_owned() } else { printable(path) }
}

pub fn note(text: &str) {
    // A closed stderr is no reason to stop.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// It draws on stderr, and only if that is a terminal.
pub fn progress_bar(label: &'static str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix:>10} {wide_bar} {percent:>3}% {eta:>4} {msg}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}
