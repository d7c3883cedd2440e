use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::MAX_NUMBER;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a game was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is out of range, or describes no position of the game or no legal move.
    #[error("{0}")]
    Invalid(String),
    /// The position is legal, but beyond a stated limit of the solver.
    #[error("{0}")]
    TooLarge(String),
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

/// An [`Error::Invalid`] with a formatted cause.
macro_rules! invalid {
    ($($cause:tt)+) => { $crate::Error::Invalid(format!($($cause)+)) };
}

/// An [`Error::TooLarge`] with a formatted cause.
macro_rules! too_large {
    ($($cause:tt)+) => { $crate::Error::TooLarge(format!($($cause)+)) };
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

/// Says what is wrong with `value`, if it lies outside `range`.
pub(crate) fn range_fault<T: PartialOrd + Display>(
    what: impl Display,
    value: T,
    range: &RangeInclusive<T>,
) -> Option<String> {
    let (min, max) = (range.start(), range.end());
    (!range.contains(&value)).then(|| format!("{what} must be from {min} to {max}, not {value}"))
}

pub(crate) fn check_range<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    range_fault(what, value, &range).map_or(Ok(()), |cause| Err(Error::Invalid(cause)))
}

pub(crate) fn check_piles(piles: &[u64]) -> Result<()> {
    piles.iter().try_for_each(|&pile| check_range("a pile", pile, 0..=MAX_NUMBER))
}

pub(crate) fn check_sides(sides: &[u64]) -> Result<()> {
    sides.iter().try_for_each(|&side| check_range("a side", side, 1..=MAX_NUMBER))
}

/// Refuses a list that breaks `rule`, which says what `in_order` asks of neighbours.
pub(crate) fn check_order(rule: &str, list: &[u64], in_order: fn(u64, u64) -> bool) -> Result<()> {
    match (1..list.len()).find(|&index| !in_order(list[index - 1], list[index])) {
        None => Ok(()),
        Some(index) => {
            let (earlier, later, place) = (list[index - 1], list[index], index + 1);
            Err(Error::Invalid(format!("{rule}, but {later} follows {earlier} as item {place}")))
        }
    }
}
