//! Running someone's program: its pipes, its limits, and all the processes that it starts.
//!
//! `unix` and `windows` offer the same few types, and everything else here is shared.

pub mod channel;
pub mod command;
pub mod folder;
pub mod interrupt;
pub mod launcher;
pub mod limits;
pub mod stderr;

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

pub use system::{NamedPipes, Remote, act_as_warden};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// How long a wait may last before we look for Ctrl-C.
pub const POLL_PERIOD: Duration = Duration::from_millis(50);
/// How much is read or written at once: the size of a pipe's buffer on Linux.
const CHUNK: usize = 1 << 16;
