//! The one error type.

use std::fmt;

/// Why input or tables were refused: one line that names the place and the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl Error {
    /// Puts the place in front of the cause.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        Error(format!("{}: {}", place, self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(not(single_file))]
impl std::error::Error for Error {}

/// Fails with a formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err(Error(format!($($cause)+)));
        }
    };
}
