//! What a run may use, and holding it to that by samples of what it uses.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use chomp_jury::Verdict;
use chomp_jury::olympiad::FILES_MIB;
use serde::{Deserialize, Serialize};

use super::stderr::{KeptStderr, MOST_STDERR_MIB};

pub const BYTES_IN_MB: f64 = (1 << 20) as f64;
/// The largest file that a compiler may write.
pub const BUILT_FILE_MB: u64 = 256;
/// A process can touch some 50 MB in this time, which is how far it may overshoot its limit.
const SAMPLING_PERIOD: Duration = Duration::from_millis(25);
/// A longer gap between samples means that the meter was frozen too, as when a laptop sleeps.
const LONGEST_GAP: Duration = Duration::from_secs(1);
/// At the wall limit, a solution is computing if it had this share of a core in the last third.
pub const BUSY_SHARE: f64 = 0.05;
pub const MOST_FILE_BYTES: u64 = FILES_MIB << 20;
/// What even an empty file or folder counts for, since it takes a block of the disk.
const LEAST_FILE_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mb: f64,
    pub wall_seconds: f64,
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

    fn exceeded_by(&self, usage: Usage) -> Option<Ending> {
        let Self { cpu_seconds, memory_mb, .. } = *self;
        if usage.memory_mb > memory_mb {
            Some(Ending::Failed(Verdict::MemoryLimit, format!("used over {memory_mb} MB")))
        } else if usage.cpu_seconds > cpu_seconds {
            Some(Ending::Failed(Verdict::TimeLimit, format!("used over {cpu_seconds} s of CPU")))
        } else {
            None
        }
    }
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
    /// It crashed, broke a limit or was stopped: the verdict for that, and the cause.
    Failed(Verdict, String),
}

impl Ending {
    pub fn error(cause: String) -> Self {
        Self::Failed(Verdict::RuntimeError, cause)
    }

    pub fn killed_by(what: impl std::fmt::Display) -> Self {
        Self::error(format!("killed by {what}"))
    }

    /// The verdict and the cause, unless the run ended as it should.
    pub fn fault(self) -> Option<(Verdict, String)> {
        match self {
            Self::Exited(0) => None,
            Self::Exited(code) => Some((Verdict::RuntimeError, format!("exited with code {code}"))),
            Self::Failed(verdict, cause) => Some((verdict, cause)),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub ending: Ending,
    pub usage: Usage,
    /// The last file outside its folder that a confined run tried to write.
    pub refused_write: Option<String>,
    #[serde(skip)]
    pub stderr: Vec<u8>,
}

/// What the solution and the judge were doing at a sample.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux shows them all"))]
pub enum State {
    Waiting,
    /// One of them was computing, or had only a core to wait for.
    Runnable,
    /// The judge was, so the solution had nobody to talk to.
    Suspended,
}

pub struct Meter {
    limits: Limits,
    /// The folder whose files are limited.
    folder: Option<PathBuf>,
    pub peak: Usage,
    last_sample: Instant,
    /// The time that counts towards the wall limit.
    wall_seconds: f64,
    cpu_before_last_third: f64,
}

impl Meter {
    pub fn start(limits: Limits, folder: Option<PathBuf>) -> Self {
        Self {
            limits,
            folder,
            peak: Usage::default(),
            last_sample: Instant::now(),
            wall_seconds: 0.0,
            cpu_before_last_third: 0.0,
        }
    }

    pub fn time_to_next_sample(&self) -> Duration {
        SAMPLING_PERIOD.saturating_sub(self.last_sample.elapsed())
    }

    /// Tells how the run ends, if it is over a limit.
    pub fn sample(&mut self, usage: Usage, state: State) -> Option<Ending> {
        let gap = std::mem::replace(&mut self.last_sample, Instant::now()).elapsed();
        self.advance(usage, state, gap).or_else(|| self.out_of_disk())
    }

    fn out_of_disk(&self) -> Option<Ending> {
        let (mut folders, mut bytes) = (vec![self.folder.clone()?], 0_u64);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                // On Windows the entry's own size lags behind a file that is open.
                let Ok(file) = fs::symlink_metadata(entry.path()) else { continue };
                folders.extend(file.is_dir().then(|| entry.path()));
                bytes = bytes.saturating_add(file.len().max(LEAST_FILE_BYTES));
                if bytes > MOST_FILE_BYTES {
                    return Some(Ending::error(format!("wrote over {FILES_MIB} MiB of files")));
                }
            }
        }
        None
    }

    fn advance(&mut self, usage: Usage, state: State, gap: Duration) -> Option<Ending> {
        let gap = gap.min(LONGEST_GAP).as_secs_f64();
        self.wall_seconds += match state {
            State::Waiting => gap,
            // The rest of the gap went to the judge, or to other work on the machine.
            State::Runnable => (usage.cpu_seconds - self.peak.cpu_seconds).clamp(0.0, gap),
            State::Suspended => 0.0,
        };
        self.peak = self.peak.max(usage);
        let last_third = self.limits.wall_seconds / 3.0;
        let time_left = self.limits.wall_seconds - self.wall_seconds;
        if time_left > last_third {
            self.cpu_before_last_third = self.peak.cpu_seconds;
        }
        let is_busy = self.peak.cpu_seconds - self.cpu_before_last_third > BUSY_SHARE * last_third;
        let (verdict, doing) = if is_busy {
            (Verdict::TimeLimit, "still computing")
        } else {
            (Verdict::IdleLimit, "idle")
        };
        self.limits.exceeded_by(self.peak).or_else(|| {
            let cause = || format!("{doing} at the wall limit of {} s", self.limits.wall_seconds);
            (time_left <= 0.0).then(|| Ending::Failed(verdict, cause()))
        })
    }

    /// `totals` are the system's own figures for the finished run, which may show what no sample did.
    pub fn report(&self, ending: Ending, totals: Usage, stderr: KeptStderr) -> Report {
        let flood = Ending::error(format!("wrote over {MOST_STDERR_MIB} MiB to stderr"));
        let ending = if stderr.is_over_limit() { flood } else { ending };
        let usage = self.peak.max(totals);
        let ending =
            self.limits.exceeded_by(usage).or_else(|| self.out_of_disk()).unwrap_or(ending);
        Report { ending, usage, refused_write: None, stderr: stderr.into_bytes() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { cpu_seconds: 2.0, memory_mb: 10.0, wall_seconds: 6.0 };

    fn failed(verdict: Verdict, cause: &str) -> Ending {
        Ending::Failed(verdict, cause.to_owned())
    }

    fn out_of_time() -> Ending {
        failed(Verdict::TimeLimit, "used over 2 s of CPU")
    }

    /// The second in which a run ends, and how, given its CPU time at the end of each second.
    fn fate(cpu_seconds: impl Fn(f64) -> f64) -> Option<(u8, Ending)> {
        let mut meter = Meter::start(LIMITS, None);
        (1..10).find_map(|second| {
            let usage = Usage { cpu_seconds: cpu_seconds(second.into()), memory_mb: 1.0 };
            Some((second, meter.advance(usage, State::Waiting, Duration::from_secs(1))?))
        })
    }

    #[test]
    fn time_and_idleness_are_told_apart() {
        assert_eq!(fate(|second| second), Some((3, out_of_time())));
        let busy = failed(Verdict::TimeLimit, "still computing at the wall limit of 6 s");
        assert_eq!(fate(|second| second / 10.0), Some((6, busy)));
        let idle = failed(Verdict::IdleLimit, "idle at the wall limit of 6 s");
        assert_eq!(fate(|second| second.min(1.9)), Some((6, idle)));
    }

    #[test]
    fn waiting_for_a_core_does_not_use_up_the_wall_limit() {
        let mut meter = Meter::start(LIMITS, None);
        let ending = (1..1000).find_map(|second| {
            let usage = Usage { cpu_seconds: f64::from(second) / 128.0, memory_mb: 1.0 };
            Some((second, meter.advance(usage, State::Runnable, Duration::from_secs(1))?))
        });
        assert_eq!(ending, Some((257, out_of_time())));
    }

    #[test]
    fn a_frozen_machine_does_not_use_up_the_wall_limit() {
        let night = Duration::from_secs(30_000);
        assert_eq!(
            Meter::start(LIMITS, None).advance(Usage::default(), State::Waiting, night),
            None
        );
    }

    #[test]
    fn the_totals_overrule_a_clean_exit() {
        for (cpu_seconds, memory_mb, ending) in [
            (2.0, 10.0, Ending::Exited(0)),
            (2.1, 1.0, out_of_time()),
            (1.0, 10.1, failed(Verdict::MemoryLimit, "used over 10 MB")),
        ] {
            let totals = Usage { cpu_seconds, memory_mb };
            let report =
                Meter::start(LIMITS, None).report(Ending::Exited(0), totals, KeptStderr::default());
            assert_eq!(report.ending, ending);
        }
    }
}
