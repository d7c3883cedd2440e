//! Processes on Linux and macOS.
//!
//! ```text
//! judge ---- control socket ---- warden (this executable again, one for each run)
//!   |                              |  starts, measures, kills; keeps stderr
//!   +------ stdin, stdout ------ solution and its children
//! ```
//!
//! The warden is a process of its own for three reasons. A child's peak memory starts from its
//! parent's, so the parent must be small. Orphans can be told apart from those of parallel tests.
//! And when the judge dies, however it dies, the warden sees the socket close and cleans up.

#[cfg(target_os = "linux")]
mod confinement;
mod family;
mod named_pipes;
mod pipes;
mod solution;
mod warden;
mod watched;

use std::path::Path;

#[cfg(target_os = "linux")]
pub use confinement::can_confine;
pub use named_pipes::NamedPipes;
use nix::unistd::{AccessFlags, access};
pub use pipes::Pipes;
pub use warden::act_as_warden;
pub use watched::{Remote, Watched};

#[cfg(not(target_os = "linux"))]
pub fn can_confine() -> bool {
    false
}

pub fn is_executable(file: &Path) -> bool {
    access(file, AccessFlags::X_OK).is_ok()
}
