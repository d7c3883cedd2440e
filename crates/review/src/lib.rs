//! What a log holds: its blunders, its wasted bits, its message, and the data of its page.
//!
//! Nothing here needs a terminal, a clock, a process or a file, so it also runs in a browser.

pub mod analysis;
pub mod page;
pub mod spy;
