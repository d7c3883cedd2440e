//! Finding and measuring the processes that a solution consists of. Linux and macOS each have
//! their own way.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;
pub use system::{Family, state_of, this_thread};

use crate::process::limits::{BYTES_IN_MB, Usage};

/// A solution with more processes is stopped, before it uses up those of the machine.
pub const MOST_MEMBERS: usize = 256;

/// One process, and what it uses now.
pub struct Member {
    pub pid: Pid,
    /// When it started, which tells it from a later process with the same id.
    pub start: u64,
    pub own_seconds: f64,
    /// The time of the children that it has waited for.
    pub waited_seconds: f64,
    pub memory_mb: f64,
    /// Whether some thread is computing, or has only a core to wait for.
    pub is_runnable: bool,
    pub waits_for_disk: bool,
}

/// The total time and the largest peak memory of the children that have been waited for.
pub fn reaped_usage() -> nix::Result<Usage> {
    const BYTES_IN_RSS_UNIT: f64 = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok(Usage {
        cpu_seconds: (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6,
        memory_mb: usage.max_rss() as f64 * BYTES_IN_RSS_UNIT / BYTES_IN_MB,
    })
}
