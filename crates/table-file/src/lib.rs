//! The files that chomp-spy keeps in `data/`: its [`Params`] and the [`TableFile`] made from them.

mod contents;
mod error;
mod format;
mod format_1;
mod params;

#[doc(hidden)]
pub use chomp_output::{check_not_among, check_writable, write_whole};
pub use contents::{Position, TableFile, Weights};
pub use error::{Error, Fault};
pub use params::Params;
