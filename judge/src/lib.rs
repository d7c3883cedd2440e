//! A judge for "A game with a secret meaning" (ROI 2021), the problem that hides bits in games
//! of Chomp.
//!
//! The product is the `chomp-judge` program. As a library it offers the reader of logs:
//!
//! ```
//! let log = chomp_judge::Log::read("2\n2 1 3\n1\n2 2\n2 1\n1 2\n1 1\n".as_bytes())?;
//! assert_eq!((log.games(), log.lost()), (1, 0));
//! # Ok::<(), chomp_judge::LogError>(())
//! ```

mod commands;
mod comparison;
mod contest;
mod input;
mod judging;
mod languages;
mod options;
mod output;
mod package;
mod process;
mod saved;

pub use chomp_jury::log::{Log, LogError};
pub use commands::main;
