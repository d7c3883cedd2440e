//! A stored fault: `NAME.fault` has it in words, and `NAME.fault.json` as data.
//!
//! Format 1 has the words alone, and people pass on only those, so they are read too.

use std::fmt::Display;
use std::io::{self, Read};

use chomp_text::{decoded, printable};
use flate2::CrcReader;
use serde::{Deserialize, Serialize};

use crate::fault::LAST_MOVES;
use crate::{Fault, Log, Turn, Verdict};

/// Far more than the judge ever writes.
const MOST_BYTES: u64 = 1 << 16;

/// A file's name, without its folder, and its content.
pub type NamedFile = (String, Vec<u8>);

/// A fault, and what ties it to its log.
#[derive(Serialize, Deserialize)]
pub struct FaultFile {
    /// A damaged file, or words that name no verdict, give a fault of run 0.
    #[serde(flatten)]
    pub fault: Fault,
    /// Tells the fault's own log from a later one of the same name.
    log_crc32: Option<u32>,
}

impl FaultFile {
    /// The fault of the log with this text.
    ///
    /// # Errors
    /// If the log cannot be read.
    pub fn new(fault: Fault, log: impl Read) -> io::Result<Self> {
        Ok(Self { fault, log_crc32: Some(crc32(log)?) })
    }

    /// The content of `NAME.fault`.
    pub fn words(&self) -> String {
        format!("{}\n", self.fault)
    }

    /// The content of `NAME.fault.json`.
    pub fn data(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data always serialises") + "\n"
    }

    /// The faults in a log's two files: one if they say the same, and otherwise that of each.
    pub fn read(words: Option<&NamedFile>, data: Option<&NamedFile>) -> Vec<Self> {
        let data = data.map(|(name, content)| {
            serde_json::from_str(&text(content)).unwrap_or_else(|why| Self::damaged(name, why))
        });
        let Some((name, content)) = words else { return Vec::from_iter(data) };
        // The file may be anybody's, and its text goes to a terminal.
        let words = printable(text(content).trim());
        let of_words = match data {
            Some(data) if data.fault.to_string().trim() == words => return vec![data],
            _ if words.is_empty() => Self::damaged(name, "it is empty"),
            _ => match from_words(&words) {
                Some(fault) => Self { fault, log_crc32: None },
                None => Self::unplaced(words),
            },
        };
        [of_words].into_iter().chain(data).collect()
    }

    /// A judge writes these files only for a failed test, so even a damaged one is evidence.
    fn damaged(name: &str, why: impl Display) -> Self {
        Self::unplaced(printable(&format!(
            "{name} records a fault, but is damaged ({why}). Restore that file, or remove it if \
             the test passed"
        )))
    }

    /// It counts for any log.
    fn unplaced(cause: String) -> Self {
        Self { fault: Fault::new(Verdict::Stopped, 0, None, cause), log_crc32: None }
    }

    /// Words alone have none.
    pub fn has_checksum(&self) -> bool {
        self.log_crc32.is_some()
    }

    /// Whether it is this log's fault, by the checksum or else by its place.
    pub fn belongs_to(&self, log: &Log) -> bool {
        match (self.log_crc32, self.fault.turn) {
            (Some(crc), _) => crc32(&log.text()[..]).is_ok_and(|found| found == crc),
            // A log holds every move before its fault.
            (None, Some(turn)) => turn == log.next_turn(),
            (None, None) => self.fault.run == 0 || log.is_complete(),
        }
    }
}

fn text(content: &[u8]) -> String {
    let mut bytes = Vec::new();
    decoded(content).take(MOST_BYTES).read_to_end(&mut bytes).expect("memory can be read");
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
}

fn crc32(text: impl Read) -> io::Result<u32> {
    let mut reader = CrcReader::new(text);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}

/// Reads format 1: `VERDICT in run R[, game G, move M]: CAUSE`, then stderr's lines behind `|`.
fn from_words(words: &str) -> Option<Fault> {
    let mut lines = words.lines();
    // Pasting brings no-break spaces.
    let first = lines.next()?.replace('\u{a0}', " ");
    let (place, cause) = first.trim().split_once(": ")?;
    let words: Vec<_> = place.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
    let [verdict, "in", "run", run, ref rest @ ..] = words[..] else { return None };
    let turn = match *rest {
        ["game", game, "move", at] => {
            Some(Turn { game: game.parse().ok()?, r#move: at.parse().ok()? })
        }
        _ => None,
    };
    let cell = cause.split_once("` is already painted").and_then(|(cell, _)| {
        let (x, y) = cell.strip_prefix('`')?.split_once(' ')?;
        x.parse().ok().zip(y.parse().ok())
    });
    let last_moves =
        lines.clone().find_map(|it| it.trim().strip_prefix("the ")?.split_once(LAST_MOVES));
    let behind = |mark| {
        let quoted = lines.clone().filter_map(|line| line.trim_start().strip_prefix(mark));
        quoted.map(|line| line.strip_prefix(' ').unwrap_or(line).to_owned()).collect()
    };
    Some(Fault {
        verdict: serde_json::from_value(verdict.into()).ok()?,
        run: run.parse().ok()?,
        turn,
        cause: cause.to_owned(),
        cell,
        last_moves: last_moves.map(|(_, moves)| moves.to_owned()),
        error: behind('!'),
        stderr: behind('|'),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_of_format_1_is_read_whole() {
        for words in [
            "WA in run 1, game 1, move 3: `3 3` is already painted",
            "IL in run 1, game 2, move 2: x\n  the bot opens this game; the last moves were: bot `2 2`",
            "RE in run 1, after the final `0`: exited with code 3",
            "WA in run 2: wrong message: bit 3 is the first of 2 that differ",
            "RE in run 2: x\n  its stderr names this error:\n  ! a\n  its stderr ends with:\n  | b",
            "Stopped in run 1, game 12, move 1: interrupted",
            "TL in run 2: used over 3 s of CPU\n  its stderr ends with:\n  |  a: b\n  | \n  | {}",
        ] {
            assert_eq!(from_words(words).unwrap().to_string(), words);
        }
        let fault = from_words("WA in run 1, game 2, move 7: `3 14` is already painted").unwrap();
        assert_eq!((fault.turn, fault.cell), (Some(Turn { game: 2, r#move: 7 }), Some((3, 14))));
        let pasted = from_words(&"TL in run 2: slow".replace(' ', "\u{a0}")).unwrap();
        assert_eq!((pasted.verdict, pasted.run), (Verdict::TimeLimit, 2));
        assert_eq!(["", "my notes: none", "XX in run 1: ?"].map(from_words), [None, None, None]);
    }

    #[test]
    fn the_stored_keys_stay() {
        let stored = serde_json::json!({
            "verdict": "WA",
            "run": 1,
            "game": 2,
            "move": 7,
            "cause": "`3 14` is already painted",
            "cell": [3, 14],
            "stderr": ["thinking"],
            "log_crc32": 7,
        });
        let file: FaultFile = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(serde_json::to_value(file).unwrap(), stored);
    }
}
