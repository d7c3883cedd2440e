//! Running someone's program: its pipes, its limits, and all the processes that it starts.
//!
//! ```text
//! judge ---- control socket ---- warden (this executable again, one for each run)
//!   |                              |  starts, measures, kills; keeps the end of stderr
//!   +------ stdin, stdout ------ solution and its children
//! ```
//!
//! The warden is a process of its own for three reasons. A child's peak memory starts from its
//! parent's, so the parent must be small. Orphans can be told apart from those of parallel tests.
//! And when the judge dies, however it dies, the warden sees the socket close and cleans up.

pub mod channel;
mod family;
pub mod interrupt;
pub mod launcher;
pub mod limits;
pub mod named_pipes;
pub mod warden;
