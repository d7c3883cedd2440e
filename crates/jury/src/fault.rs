//! Verdicts, and the account of what went wrong.

use std::fmt;

use chomp_text::printable;
use serde::{Deserialize, Serialize};

use super::dialogue::Breach;
use super::error_lines;
use super::rules::series::Turn;

/// How many of the last lines of stderr a fault shows.
const STDERR_LINES: usize = 10;
/// How many characters of each.
const LONGEST_LINE: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "OK")]
    Ok,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "TL")]
    TimeLimit,
    #[serde(rename = "ML")]
    MemoryLimit,
    #[serde(rename = "IL")]
    IdleLimit,
    #[serde(rename = "CE")]
    CompileError,
    /// The judge was interrupted or could not go on, so the solution is not to blame.
    Stopped,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Ok => "OK",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TL",
            Self::MemoryLimit => "ML",
            Self::IdleLimit => "IL",
            Self::CompileError => "CE",
            Self::Stopped => "Stopped",
        }
    }
}

/// Why a test failed, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub verdict: Verdict,
    /// 0 if no run took place, or a stored fault does not say.
    pub run: u8,
    /// The move that was due. There is none in run 2, or after the spy's `0`.
    #[serde(flatten)]
    pub turn: Option<Turn>,
    pub cause: String,
    /// The `x y` that was named, if that cell was already painted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<(u8, u8)>,
    /// The line of stderr that names the error, and perhaps one with its place in the source.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub error: Vec<String>,
    /// The last lines of the run's stderr, with control characters spelled out.
    pub stderr: Vec<String>,
}

impl Fault {
    pub fn new(verdict: Verdict, run: u8, turn: Option<Turn>, cause: String) -> Self {
        Self { verdict, run, turn, cause, cell: None, error: Vec::new(), stderr: Vec::new() }
    }

    pub fn of_breach(Breach { cause, cell }: Breach, run: u8, turn: Option<Turn>) -> Self {
        Self { cell, ..Self::new(Verdict::WrongAnswer, run, turn, cause) }
    }

    pub fn with_stderr(self, stderr: &str) -> Self {
        let mut last: Vec<_> =
            stderr.trim_end().lines().rev().take(STDERR_LINES).map(shown).collect();
        last.reverse();
        let error = error_lines::find(stderr).into_iter().map(shown).collect();
        Self { error, stderr: last, ..self }
    }
}

fn shown(line: &str) -> String {
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => printable(&line[..end]) + "...",
        None => printable(line),
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.run == 0 {
            return f.write_str(&self.cause);
        }
        write!(f, "{} in run {}", self.verdict.code(), self.run)?;
        match self.turn {
            Some(turn) => write!(f, ", {turn}")?,
            None if self.run == 1 => write!(f, ", after the final `0`")?,
            None => {}
        }
        write!(f, ": {}", self.cause)?;
        if self.error.first().is_some_and(|line| !self.stderr.contains(line)) {
            write!(f, "\n  its stderr names this error:")?;
            self.error.iter().try_for_each(|line| write!(f, "\n  ! {line}"))?;
        }
        if !self.stderr.is_empty() {
            write!(f, "\n  its stderr ends with:")?;
        }
        self.stderr.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}
