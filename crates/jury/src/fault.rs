//! Verdicts, and the account of what went wrong.

use std::fmt;

use chomp_text::{Words, printable};
use serde::{Deserialize, Serialize};

use crate::{Breach, LogWriter, Side, Turn};

/// How many of the last lines of stderr a fault shows.
const STDERR_LINES: usize = 10;
/// How many characters of each.
const LONGEST_LINE: usize = 500;
/// What stands before [`Fault::last_moves`] in a fault's words.
pub(crate) const LAST_MOVES: &str = "the last moves were: ";

/// What a line of stderr that names an error holds. Letter case does not matter.
const ERROR_WORDS: [&str; 8] = [
    "error",
    "exception",
    "panicked",
    "assertion",
    "terminate called",
    "sanitizer:",
    "fatal",
    "overflow",
];
/// How far from the error its place in the source is looked for.
const FRAMES_SEARCHED: usize = 12;
/// Frames in a language's own library, which are no help.
const LIBRARY_FRAMES: [&str; 4] = ["at java.", "at System.", "at /rustc/", "at ./library/"];

/// Makes [`Verdict`] of a table, so that a new verdict is one row of it.
macro_rules! verdicts {
    ($($(#[$note:meta])* $verdict:ident, $code:literal, $english:literal, $russian:literal;)*) => {
        /// How a test went. It is stored as its code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Verdict {
            $(#[doc = concat!($english, ".")] $(#[$note])* #[serde(rename = $code)] $verdict,)*
        }

        impl Verdict {
            /// Such as `WA`.
            pub fn code(self) -> &'static str {
                match self { $(Self::$verdict => $code,)* }
            }

            /// Its name on every page.
            pub fn words(self) -> Words {
                match self { $(Self::$verdict => Words::fixed($english, $russian),)* }
            }
        }
    };
}

verdicts! {
    Ok, "OK", "Accepted", "Принято";
    WrongAnswer, "WA", "Wrong answer", "Неверный ответ";
    RuntimeError, "RE", "Runtime error", "Ошибка выполнения";
    TimeLimit, "TL", "Time limit exceeded", "Превышено ограничение времени";
    MemoryLimit, "ML", "Memory limit exceeded", "Превышено ограничение памяти";
    IdleLimit, "IL", "Idle limit exceeded", "Превышено время простоя";
    CompileError, "CE", "Compilation error", "Ошибка компиляции";
    /// The judge was interrupted or could not go on, so the solution is not to blame.
    Stopped, "Stopped", "Not judged", "Не проверено";
}

/// Why a test failed, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Never OK.
    pub verdict: Verdict,
    /// 0 if no run took place, or a stored fault does not say.
    pub run: u8,
    /// The move that was due. There is none in run 2, or after the spy's `0`.
    #[serde(flatten)]
    pub turn: Option<Turn>,
    /// In English, with a hint in brackets if the judge has one.
    pub cause: String,
    /// The `x y` that was named, if that cell was already painted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<(u8, u8)>,
    /// The last moves before `turn`, in words, since the real mistake often came earlier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_moves: Option<String>,
    /// The line of stderr that names the error, and perhaps one with its place in the source.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub error: Vec<String>,
    /// The last lines of the run's stderr, with control characters spelled out.
    pub stderr: Vec<String>,
}

impl Fault {
    /// A fault with only its place and cause.
    pub fn new(verdict: Verdict, run: u8, turn: Option<Turn>, cause: String) -> Self {
        let (cell, last_moves, error, stderr) = Default::default();
        Self { verdict, run, turn, cause, cell, last_moves, error, stderr }
    }

    /// The wrong answer that a breach earns.
    pub fn of_breach(Breach { cause, cell }: Breach, run: u8, turn: Option<Turn>) -> Self {
        Self { cell, ..Self::new(Verdict::WrongAnswer, run, turn, cause) }
    }

    /// Adds the moves that led to the fault, if a move was due.
    pub fn after(self, log: &LogWriter) -> Self {
        let moves: Vec<_> =
            log.last_moves().map(|(side, cell)| format!("{side} `{cell}`")).collect();
        let is_in_a_move = self.turn.is_some() && !moves.is_empty();
        Self { last_moves: is_in_a_move.then(|| moves.join(", ")), ..self }
    }

    /// Adds the end of the run's stderr, and the error that it names.
    pub fn with_stderr(self, stderr: &str) -> Self {
        let mut last: Vec<_> =
            stderr.trim_end().lines().rev().take(STDERR_LINES).map(shown).collect();
        last.reverse();
        let error = error_lines(stderr).into_iter().map(shown).collect();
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
        if let (Some(turn), Some(moves)) = (self.turn, &self.last_moves) {
            let opener = Side::opening(turn.game);
            write!(f, "\n  the {opener} opens this game; {LAST_MOVES}{moves}")?;
        }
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

/// The last line that names an error and, unless it has one, the nearest with a place in the source.
///
/// Python names the error last, but Java, C#, Rust and the sanitizers name it first, and a long trace
/// follows. All of them indent the frames of the trace, and not the error.
fn error_lines(stderr: &str) -> Vec<&str> {
    let lines: Vec<_> = stderr.lines().collect();
    let Some(at) = lines.iter().rposition(|line| names_error(line)) else { return Vec::new() };
    let below = lines[at + 1..].iter().take(FRAMES_SEARCHED);
    let above = lines[..at].iter().rev().take(FRAMES_SEARCHED);
    let is_own = |frame: &str| !LIBRARY_FRAMES.iter().any(|it| frame.trim_start().starts_with(it));
    let place = below.chain(above).copied().find(|frame| is_own(frame) && names_place(frame));
    [lines[at]].into_iter().chain(place.filter(|_| !names_place(lines[at]))).collect()
}

fn names_error(line: &str) -> bool {
    !line.starts_with(char::is_whitespace) && {
        let line = line.to_ascii_lowercase();
        ERROR_WORDS.iter().any(|word| line.contains(word))
    }
}

/// As in `Main.java:12` or `line 12`.
fn names_place(line: &str) -> bool {
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_file = |text: &str| text.trim_end_matches(char::is_alphabetic).ends_with('.');
    line.match_indices(':').any(|(at, _)| is_file(&line[..at]) && is_number(&line[at + 1..]))
        || line.split("line ").skip(1).any(is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_and_its_place_are_found_in_each_kind_of_trace() {
        for (stderr, wanted) in [
            ("thinking\nmove 3\n", &[][..]),
            ("error so far 0.1\nTraceback:\n  File \"a.py\", line 2\nKeyError: 7\n", &[3, 2]),
            (
                "Exception in thread \"main\" java.util.NoSuchElementException\n\
                 \tat java.base/java.util.Scanner.throwFor(Scanner.java:937)\n\
                 \tat Main.onError(Main.java:5)\n\tat Main.main(Main.java:9)\n",
                &[0, 2],
            ),
            (
                "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n    #0 f\n\
                 SUMMARY: AddressSanitizer: heap-buffer-overflow a.cpp:4 in f\n  Heap b.c:1\n",
                &[2],
            ),
            ("thread 'main' panicked at a.rs:2:5:\nno move\n", &[0]),
            ("panicked at a.rs:2:5:\nan Err value: ParseIntError\n  at /rustc/b.rs:1\n", &[1, 0]),
        ] {
            let lines: Vec<_> = stderr.lines().collect();
            assert_eq!(error_lines(stderr), wanted.iter().map(|&at| lines[at]).collect::<Vec<_>>());
        }
    }
}
