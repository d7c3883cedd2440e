//! What is kept of a run's stderr.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::CHUNK;

/// A run that writes more, in MiB, is stopped. Printing the board at every move stays under it.
pub const MOST_STDERR_MIB: u64 = 256;
/// How much of its start is kept, in MB.
const START_MB: usize = 16;
/// How many of its last bytes are kept as well: enough for an error and the longest trace.
const END_BYTES: usize = 1 << 20;
/// How many of those the JSON shows.
const SHOWN_BYTES: usize = 2048;

#[derive(Default)]
pub struct KeptStderr {
    start: Vec<u8>,
    end: VecDeque<u8>,
    length: u64,
}

impl KeptStderr {
    /// Reads once, and tells how many bytes there were.
    pub fn read_from(&mut self, mut pipe: impl Read) -> io::Result<usize> {
        let mut chunk = [0; CHUNK];
        let length = pipe.read(&mut chunk)?;
        let (start, rest) =
            chunk[..length].split_at(length.min((START_MB << 20) - self.start.len()));
        self.start.extend(start);
        self.end.extend(rest);
        self.end.drain(..self.end.len().saturating_sub(END_BYTES));
        self.length += length as u64;
        Ok(length)
    }

    pub fn is_over_limit(&self) -> bool {
        self.length > MOST_STDERR_MIB << 20
    }

    /// The whole text or, if that is too long, its start, a line about the gap, and its end.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let left_out = self.length - (self.start.len() + self.end.len()) as u64;
        if left_out > 0 {
            let gap = format!("\n[over {START_MB} MB; bytes left out here: {left_out}]\n");
            self.start.extend(gap.as_bytes());
        }
        self.start.extend(self.end);
        self.start
    }
}

/// The part of stderr in which an error is looked for.
pub fn long_end(stderr: &[u8]) -> &[u8] {
    &stderr[stderr.len().saturating_sub(END_BYTES)..]
}

/// The part that the JSON shows.
pub fn short_end(stderr: &[u8]) -> &[u8] {
    &stderr[stderr.len().saturating_sub(SHOWN_BYTES)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(text: &[u8]) -> Vec<u8> {
        let mut kept = KeptStderr::default();
        text.chunks(1500).for_each(|chunk| assert_eq!(kept.read_from(chunk).unwrap(), chunk.len()));
        kept.into_bytes()
    }

    #[test]
    fn only_the_middle_of_a_long_stderr_is_left_out() {
        let start = b"0123456789abcdef".repeat(1 << 20);
        let end = vec![b'z'; END_BYTES];
        let just_fits = [&start[..], &end].concat();
        assert!(kept(&just_fits) == just_fits);
        let wanted = [&start[..], b"\n[over 16 MB; bytes left out here: 3]\n", &end].concat();
        assert!(kept(&[&start[..], b"...", &end].concat()) == wanted);
    }
}
