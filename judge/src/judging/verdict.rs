//! Verdicts, and the account of what went wrong.

use std::fmt;

use serde::Serialize;

use crate::files::text::printable;
use crate::process::limits::{Ending, Limits};
use crate::rules::series::Turn;

/// How many of the last lines of stderr a fault shows.
const STDERR_LINES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    IdleLimit,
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
        }
    }

    /// The verdict and the cause, unless the run ended as it should.
    pub fn of_ending(ending: &Ending, limits: &Limits) -> Option<(Self, String)> {
        let Limits { cpu_seconds, memory_mb, wall_seconds } = limits;
        Some(match ending {
            Ending::Exited(0) => return None,
            Ending::Exited(code) => (Self::RuntimeError, format!("exited with code {code}")),
            Ending::Killed(signal) => (Self::RuntimeError, format!("killed by {signal}")),
            Ending::Stopped => (Self::RuntimeError, "stopped from outside".to_owned()),
            Ending::OutOfMemory => (Self::MemoryLimit, format!("used over {memory_mb} MB")),
            Ending::OutOfTime => (Self::TimeLimit, format!("used over {cpu_seconds} s of CPU")),
            Ending::StillBusy => {
                (Self::TimeLimit, format!("still computing at the wall limit of {wall_seconds} s"))
            }
            Ending::Idle => (
                Self::IdleLimit,
                format!(
                    "idle at the wall limit of {wall_seconds} s. Does it end and flush each line, \
                     read exactly what it is sent, and ever finish?"
                ),
            ),
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    #[serde(skip)]
    pub verdict: Verdict,
    pub run: u8,
    /// The move that was due. There is none in run 2, or after the spy's `0`.
    #[serde(flatten)]
    pub turn: Option<Turn>,
    pub cause: String,
    #[serde(skip)]
    pub stderr: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in run {}", self.verdict.code(), self.run)?;
        match self.turn {
            Some(turn) => write!(f, ", {turn}")?,
            None if self.run == 1 => write!(f, ", after the final `0`")?,
            None => {}
        }
        write!(f, ": {}", self.cause)?;
        let lines: Vec<_> = self.stderr.trim_end().lines().collect();
        if !lines.is_empty() {
            write!(f, "\n  its stderr ends with:")?;
        }
        let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        last.iter().try_for_each(|line| write!(f, "\n  | {}", printable(line)))
    }
}
