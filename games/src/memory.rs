//! How much memory there is, for the solvers whose only limit it is.
//!
//! ```
//! use chomp_games::memory::{self, Size};
//!
//! assert!(memory::default_budget() < memory::total());
//! assert_eq!(Size(17_230_816_103).to_string(), "17.3 GB");
//! ```

use std::fmt;
use std::sync::OnceLock;

use crate::{Error, Result};

const ASSUMED_TOTAL: u64 = 8_000_000_000;

static MEASURE: OnceLock<fn() -> u64> = OnceLock::new();

/// Names the function that gives the machine's memory in bytes, since the library cannot ask the
/// system. Only the first call counts.
pub fn measure_with(measure: fn() -> u64) {
    MEASURE.get_or_init(|| measure);
}

/// The bytes of memory that the machine has: as [measured](measure_with), or else 8 GB.
pub fn total() -> u64 {
    MEASURE.get().map_or(ASSUMED_TOTAL, |measure| measure())
}

/// The bytes that a solver may take unless it is told otherwise: half of [`total`].
pub fn default_budget() -> u64 {
    total() / 2
}

/// Refuses `what`, if the `bytes` that it needs exceed the `budget`.
///
/// # Errors
/// [`Error::TooLarge`], which names both amounts.
pub fn check(what: impl fmt::Display, bytes: u64, budget: u64) -> Result<()> {
    if bytes <= budget {
        return Ok(());
    }
    let (needed, limit) = (Size(bytes), Size(budget));
    Err(Error::TooLarge(format!("{what} needs {needed} of memory, but the limit is {limit}")))
}

/// A number of bytes. It prints in powers of 1000, rounded up to three digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
        let last_digit = 10_u128.pow(self.0.max(1).ilog10().saturating_sub(2));
        let rounded = u128::from(self.0).next_multiple_of(last_digit);
        let power = rounded.max(1).ilog10() / 3;
        write!(f, "{} {}", rounded as f64 / 1000_u64.pow(power) as f64, UNITS[power as usize])
    }
}
