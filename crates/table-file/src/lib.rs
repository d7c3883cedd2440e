//! The files that chomp-spy keeps in `data/`: its [`Params`] and the [`TableFile`] made from them.

mod contents;
mod error;
mod format;
mod params;

pub use contents::{Position, TableFile, Weights};
pub use error::{Error, Fault};
pub use params::Params;
