//! What the end of a process means for its verdict.

use chomp_jury::fault::Verdict;

use crate::process::limits::{Ending, Limits};

/// The verdict and the cause, unless the run ended as it should.
pub fn verdict(ending: &Ending, limits: &Limits) -> Option<(Verdict, String)> {
    let Limits { cpu_seconds, memory_mb, wall_seconds } = limits;
    Some(match ending {
        Ending::Exited(0) => return None,
        Ending::Exited(code) => (Verdict::RuntimeError, format!("exited with code {code}")),
        Ending::Killed(signal) => (Verdict::RuntimeError, format!("killed by {signal}")),
        Ending::Stopped => (Verdict::RuntimeError, "stopped from outside".to_owned()),
        Ending::OutOfMemory => (Verdict::MemoryLimit, format!("used over {memory_mb} MB")),
        Ending::OutOfTime => (Verdict::TimeLimit, format!("used over {cpu_seconds} s of CPU")),
        Ending::StillBusy => {
            (Verdict::TimeLimit, format!("still computing at the wall limit of {wall_seconds} s"))
        }
        Ending::Idle => (
            Verdict::IdleLimit,
            format!(
                "idle at the wall limit of {wall_seconds} s. Does it end and flush each line, \
                     read exactly what it is sent, and ever finish?"
            ),
        ),
    })
}
