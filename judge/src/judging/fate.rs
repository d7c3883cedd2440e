//! What the end of a process means for its verdict.

use chomp_jury::fault::Verdict;

use crate::process::channel::Progress;
use crate::process::limits::{Ending, Limits};

/// The verdict and the cause, unless the run ended as it should.
pub fn verdict(ending: &Ending, limits: &Limits, output: Progress) -> Option<(Verdict, String)> {
    let cause = ending.describe(limits);
    Some(match ending {
        Ending::Exited(0) => return None,
        Ending::Exited(_) | Ending::Killed(_) | Ending::LeftFiles(_) | Ending::Stopped => {
            (Verdict::RuntimeError, cause)
        }
        Ending::OutOfMemory => (Verdict::MemoryLimit, cause),
        Ending::OutOfTime | Ending::StillBusy => (Verdict::TimeLimit, cause),
        Ending::Idle => (Verdict::IdleLimit, format!("{cause}{}", why_idle(output))),
    })
}

fn why_idle(output: Progress) -> &'static str {
    match output {
        Progress::Nothing => {
            ", and nothing was flushed: no output arrived at all. Does it flush each line, and \
             read exactly what it is sent?"
        }
        Progress::MidLine => {
            ", and its last line has no line end. Does it end and flush each line?"
        }
        Progress::WholeLines => {
            ". Does it end and flush each line, read exactly what it is sent, and ever finish?"
        }
    }
}
