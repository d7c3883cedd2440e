use std::ops::RangeInclusive;

use crate::MAX_NUMBER;
use crate::memory::Size;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a game was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is out of range, or describes no position of the game or no legal move.
    #[error(transparent)]
    Invalid(Invalid),
    /// The position is legal, but beyond a stated limit of the solver.
    #[error(transparent)]
    TooLarge(TooLarge),
    /// Play can return to a position, so it has no Grundy value.
    #[error("a position can recur, so it has no Grundy value; use retrograde analysis")]
    Endless,
    /// A text is malformed.
    #[error("line {line}: {cause}")]
    Input {
        /// The line at fault, from 1.
        line: u64,
        /// What was found there, and what was wanted.
        cause: String,
    },
    /// A text could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The output failed, which is no fault of the input.
    #[error("cannot write the answer")]
    Output(#[source] std::io::Error),
}

/// What is wrong with an argument or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// A number lies outside its range.
    #[error("{what} must be from {} to {}, not {value}", range.start(), range.end())]
    OutOfRange {
        /// What the number is, such as `a side`.
        what: String,
        /// The number.
        value: i128,
        /// The numbers that would do.
        range: RangeInclusive<i128>,
    },
    /// Anything else, in words for the player.
    #[error("{0}")]
    Other(String),
}

/// Which limit a position is beyond.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// The limit on memory that the caller gave.
    #[error(
        "{what} needs {needed} of memory{}, but the limit is {limit}",
        if *is_enough { "" } else { " or more" }
    )]
    Memory {
        /// The work, such as `a 19×18 board`.
        what: String,
        /// The least that it needs.
        needed: Size,
        /// Whether that much would do. If not, the count was given up.
        is_enough: bool,
        /// What it may take.
        limit: Size,
    },
    /// The computed values of a heap game, which a longer [`Search`](crate::heaps::Search) extends.
    #[error(
        "a heap of {heap} is too large: no period was proved, so this game is solved only for \
         heaps up to {last}"
    )]
    Heap {
        /// The heap that was asked for.
        heap: u64,
        /// The last one that has a value.
        last: u64,
    },
    /// Any other limit, in words.
    #[error("{0}")]
    Other(String),
}

/// An [`Error::Invalid`] with a formatted cause.
macro_rules! invalid {
    ($($cause:tt)+) => { $crate::Error::Invalid($crate::Invalid::Other(format!($($cause)+))) };
}

/// An [`Error::TooLarge`] with a formatted cause.
macro_rules! too_large {
    ($($cause:tt)+) => { $crate::Error::TooLarge($crate::TooLarge::Other(format!($($cause)+))) };
}

/// Returns an [`Error::Invalid`].
macro_rules! bail {
    ($($cause:tt)+) => { return Err($crate::error::invalid!($($cause)+)) };
}

/// Returns such an error unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $($cause:tt)+) => { if !$holds { $crate::error::bail!($($cause)+) } };
}

pub(crate) use {bail, ensure, invalid, too_large};

pub(crate) fn check_range<T: Copy + Into<i128>>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let (value, range) = (value.into(), (*range.start()).into()..=(*range.end()).into());
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::Invalid(Invalid::OutOfRange { what: what.into(), value, range }))
}

pub(crate) fn check_piles(piles: &[u64]) -> Result<()> {
    piles.iter().try_for_each(|&pile| check_range("a pile", pile, 0..=MAX_NUMBER))
}

pub(crate) fn check_sides(sides: &[u64]) -> Result<()> {
    sides.iter().try_for_each(|&side| check_range("a side", side, 1..=MAX_NUMBER))
}

/// Refuses a list that breaks `rule`, which says what `in_order` asks of neighbours.
pub(crate) fn check_order(rule: &str, list: &[u64], in_order: fn(u64, u64) -> bool) -> Result<()> {
    for (pair, place) in list.windows(2).zip(2_u64..) {
        let (earlier, later) = (pair[0], pair[1]);
        ensure!(in_order(earlier, later), "{rule}, but {later} follows {earlier} as item {place}");
    }
    Ok(())
}
