//! The three numbers that define a test.

use std::fmt;

use chomp_text::{Words, words};
use serde::Serialize;

/// A row of the board is one `u64`.
pub const MAX_SIDE: usize = 64;
/// The longest message, a hundred times the jury's.
pub const MAX_BITS: usize = 10_000_000;

/// The line `n k m`, known to be in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Params {
    n: usize,
    k: u64,
    m: usize,
}

/// Which of the three numbers is refused.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OutOfRange(pub Words);

impl Params {
    /// Checks the three numbers.
    ///
    /// # Errors
    /// Unless n is from 2 to [`MAX_SIDE`], k is at least 1, and m at most [`MAX_BITS`].
    pub fn new(n: u64, k: u64, m: u64) -> Result<Self, OutOfRange> {
        let why = if !(2..=MAX_SIDE as u64).contains(&n) {
            words!(
                "n is {n}, but must be from 2 to {MAX_SIDE}",
                "n = {n}, а должно быть от 2 до {MAX_SIDE}"
            )
        } else if k == 0 {
            words!("k is 0, but must be at least 1", "k = 0, а должно быть не меньше 1")
        } else if m > MAX_BITS as u64 {
            words!(
                "m is {m}, but must be at most {MAX_BITS}",
                "m = {m}, а должно быть не больше {MAX_BITS}"
            )
        } else {
            return Ok(Self { n: n as usize, k, m: m as usize });
        };
        Err(OutOfRange(why))
    }

    /// The side of the board.
    pub fn n(self) -> usize {
        self.n
    }

    /// The bot's limit as it was given, which may be more than the board holds.
    pub fn k(self) -> u64 {
        self.k
    }

    /// The most cells that the bot can paint in one move: k, or the whole board if that is less.
    pub fn largest_bite(self) -> usize {
        self.k.min((self.n * self.n) as u64) as usize
    }

    /// The length of the message.
    pub fn m(self) -> usize {
        self.m
    }

    /// The parameters with their names, for people.
    pub fn describe(self) -> String {
        format!("n = {}, k = {}, m = {}", self.n, self.k, self.m)
    }
}

/// The line as the protocol has it.
impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.n, self.k, self.m)
    }
}
