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

#[cfg(not(unix))]
compile_error!("chomp-judge runs on Linux and macOS; on Windows, use WSL");

mod commands;
mod counted;
mod files;
mod judging;
mod page;
mod process;
mod rules;
mod spy;

#[doc(hidden)]
pub use commands::main;
pub use files::log::{Log, LogError};
