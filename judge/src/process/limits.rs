//! What a run may use, and what it used.

use chomp_jury::olympiad::FILES_MIB;
use serde::{Deserialize, Serialize};

pub const BYTES_IN_MB: f64 = (1 << 20) as f64;
/// The largest file that a compiler may write.
pub const BUILT_FILE_MB: u64 = 256;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mb: f64,
    pub wall_seconds: f64,
}

/// What a solution and all its children used together.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// User plus system time.
    pub cpu_seconds: f64,
    /// Resident memory; address space that is merely reserved does not count.
    pub memory_mb: f64,
}

impl Usage {
    /// The greater time and the greater memory.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu_seconds: self.cpu_seconds.max(other.cpu_seconds),
            memory_mb: self.memory_mb.max(other.memory_mb),
        }
    }
}

/// What a run is doing now.
pub struct Activity {
    /// The time so far, and the memory at this moment.
    pub usage: Usage,
    /// Whether it is computing, or has only a core or the disk to wait for. Only Linux can tell.
    pub is_runnable: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By this signal or exception, which did not come from the judge.
    Killed(String),
    OutOfTime,
    OutOfMemory,
    /// Its files grew past their limit.
    OutOfDisk,
    /// The wall limit came while it was computing.
    StillBusy,
    /// The wall limit came while it was waiting.
    Idle,
    /// Its folder could not be removed, for this reason.
    LeftFiles(String),
    /// The judge had seen enough.
    Stopped,
}

impl Ending {
    pub fn describe(&self, limits: &Limits) -> String {
        let Limits { cpu_seconds, memory_mb, wall_seconds } = limits;
        match self {
            Self::Exited(code) => format!("exited with code {code}"),
            Self::Killed(signal) => format!("killed by {signal}"),
            Self::OutOfTime => format!("used over {cpu_seconds} s of CPU"),
            Self::OutOfMemory => format!("used over {memory_mb} MB"),
            Self::OutOfDisk => format!("wrote over {FILES_MIB} MiB of files"),
            Self::StillBusy => format!("still computing at the wall limit of {wall_seconds} s"),
            Self::Idle => format!("idle at the wall limit of {wall_seconds} s"),
            Self::LeftFiles(why) => format!("left files that cannot be removed: {why}"),
            Self::Stopped => "stopped from outside".to_owned(),
        }
    }
}

impl Limits {
    /// The olympiad's.
    pub const CPU_SECONDS: f64 = 3.0;
    pub const MEMORY_MB: f64 = 1024.0;

    /// With the olympiad's memory, and a wall limit that leaves room for waiting.
    pub fn with_time(cpu_seconds: f64) -> Self {
        // In whole milliseconds, so that it prints as people would write it.
        let wall_seconds = (3e3 * cpu_seconds + 2e3).round() / 1e3;
        Self { cpu_seconds, memory_mb: Self::MEMORY_MB, wall_seconds }
    }

    pub fn exceeded_by(&self, usage: Usage) -> Option<Ending> {
        if usage.memory_mb > self.memory_mb {
            Some(Ending::OutOfMemory)
        } else if usage.cpu_seconds > self.cpu_seconds {
            Some(Ending::OutOfTime)
        } else {
            None
        }
    }
}
