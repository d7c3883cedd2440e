//! How much memory there is, for the solvers whose only limit it is.
//!
//! ```
//! use chomp_games::memory::{self, Size};
//!
//! assert!(memory::default_budget() < memory::total());
//! assert_eq!(Size(17_230_816_103).to_string(), "17.3 GB");
//! ```

use std::fmt;

use crate::{Error, Result, TooLarge};

/// The bytes that a machine is taken to have, since the library cannot ask the system: 8 GB.
/// Whatever may need much can also be given a limit.
pub const fn total() -> u64 {
    8_000_000_000
}

/// The bytes that a solver may take unless it is told otherwise: half of [`total`].
pub fn default_budget() -> u64 {
    total() / 2
}

/// Refuses `what`, if the `bytes` that it needs exceed the `budget`.
///
/// # Errors
/// [`TooLarge::Memory`], which holds both amounts.
pub fn check(what: impl fmt::Display, bytes: u64, budget: u64) -> Result<()> {
    if bytes <= budget {
        return Ok(());
    }
    let (what, needed, limit) = (what.to_string(), Size(bytes), Size(budget));
    Err(Error::TooLarge(TooLarge::Memory { what, needed, is_enough: true, limit }))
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
