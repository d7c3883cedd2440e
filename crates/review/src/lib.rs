//! What a log holds: its verdict, its blunders, its wasted bits, its message, and its page's data.
//!
//! Start from [`OpenedTest`]. Nothing here needs a terminal, a clock, a process or a file, so it
//! also runs in a browser.

#![forbid(unsafe_code)]

pub mod analysis;
mod opened;
pub mod page;
pub mod spy;

pub use opened::{Beside, OpenedTest, State};
