//! The process that watches over one run.
//!
//! Its arguments are the limits as JSON, then the command. It hands its stdin and stdout on to the
//! solution. Its stderr is a socket to the judge, who closes it to stop the run, and who reads one
//! [`Report`] from it once nothing of the solution is left.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, dup2_stdin, dup2_stdout, setsid};
use serde::{Deserialize, Serialize};

use super::channel::{ready, set_nonblocking};
use super::family::{Family, reaped_usage};
use super::interrupt;
use super::limits::{Ending, Limits, Usage};

/// The name (`argv[0]`) under which the judge's executable acts as a warden.
pub const NAME: &str = "chomp-judge-warden";

/// A process can touch some 50 MB in this time, which is how far it may overshoot its limit.
const SAMPLING_PERIOD: Duration = Duration::from_millis(25);
/// Enough for a stack trace's last lines.
const STDERR_KEPT: usize = 2048;
/// At the wall limit, a solution is computing if it had this share of a core in the last third.
const BUSY_SHARE: f64 = 0.05;

#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub ending: Ending,
    pub usage: Usage,
    /// The end of the solution's stderr.
    pub stderr: String,
}

pub fn main() -> ExitCode {
    let report = watch_over(std::env::args_os().skip(1)).map_err(|error| format!("{error:#}"));
    // If the judge is gone there is nobody to tell.
    let _ = serde_json::to_writer(io::BufWriter::new(io::stderr()), &report);
    ExitCode::SUCCESS
}

fn watch_over(mut words: impl Iterator<Item = OsString>) -> anyhow::Result<Report> {
    let limits = serde_json::from_slice(words.next().context("no limits")?.as_encoded_bytes())?;
    let program = words.next().context("no command")?;
    interrupt::defer()?;
    let (child_news, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, notifier)?;

    let mut ward = Ward::start(Command::new(&program).args(words)).map_err(|error| {
        let hint = "a script needs its interpreter before it, or `chmod +x`";
        anyhow::anyhow!("cannot start `{}`: {error}; {hint}", program.display())
    })?;
    let ending = ward.watch(&limits, child_news);
    ward.kill_all();
    // A pipe holds at most 1 MB.
    (0..16).take_while(|_| ward.read_stderr()).for_each(drop);
    let usage = ward.peak.max(reaped_usage()?);
    let stderr = String::from_utf8_lossy(&ward.stderr_end).into_owned();
    Ok(Report { ending: limits.exceeded_by(usage).unwrap_or(ending?), usage, stderr })
}

/// A solution in the warden's care.
struct Ward {
    leader: Pid,
    family: Family,
    peak: Usage,
    stderr: Option<ChildStderr>,
    stderr_end: Vec<u8>,
}

impl Ward {
    fn start(command: &mut Command) -> io::Result<Self> {
        let family = Family::new()?;
        // The hook also makes `spawn` fork. A child that borrowed our memory until `exec` would
        // inherit our peak.
        // SAFETY: `setsid` is async-signal-safe, and the hook does nothing else.
        unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        let child = command.stderr(Stdio::piped()).spawn()?;
        let leader = Pid::from_raw(child.id() as i32);
        let (peak, stderr_end) = Default::default();
        Ok(Self { leader, family, peak, stderr: child.stderr, stderr_end })
    }

    fn watch(&mut self, limits: &Limits, mut child_news: UnixStream) -> io::Result<Ending> {
        // While we hold the pipes, the judge cannot see the solution close them.
        let nothing = File::open("/dev/null")?;
        dup2_stdin(&nothing)?;
        dup2_stdout(&nothing)?;
        self.stderr.as_ref().map(set_nonblocking).transpose()?;

        let judge = io::stderr();
        let start = Instant::now();
        let mut next_sample = start + SAMPLING_PERIOD;
        let last_third = limits.wall_seconds / 3.0;
        let mut cpu_before_last_third = 0.0;
        loop {
            let stderr = self.stderr.as_ref().map(AsFd::as_fd);
            let sources = [Some(judge.as_fd()), Some(child_news.as_fd()), stderr];
            let patience = next_sample.saturating_duration_since(Instant::now());
            let [judge_left, child_changed, stderr_written] = ready(sources, None, patience)?;
            if stderr_written {
                self.read_stderr();
            }
            if child_changed
                && child_news.read(&mut [0; 256])? > 0
                && let Some(ending) = self.reap()
            {
                return Ok(ending);
            }
            if judge_left || interrupt::check().is_err() {
                return Ok(Ending::Stopped);
            }
            if Instant::now() < next_sample {
                continue;
            }
            self.sample()?;
            next_sample = Instant::now() + SAMPLING_PERIOD;
            let time_left = limits.wall_seconds - start.elapsed().as_secs_f64();
            if let Some(ending) = limits.exceeded_by(self.peak) {
                return Ok(ending);
            } else if time_left > last_third {
                cpu_before_last_third = self.peak.cpu_seconds;
            } else if time_left <= 0.0 {
                let busy = self.peak.cpu_seconds - cpu_before_last_third > BUSY_SHARE * last_third;
                return Ok(if busy { Ending::StillBusy } else { Ending::Idle });
            }
        }
    }

    fn sample(&mut self) -> io::Result<()> {
        let mut now = self.family.usage(self.leader);
        now.cpu_seconds += reaped_usage()?.cpu_seconds;
        self.peak = self.peak.max(now);
        Ok(())
    }

    /// Takes one helping of stderr, and tells whether there was any.
    fn read_stderr(&mut self) -> bool {
        let mut chunk = [0; 1 << 16];
        match self.stderr.as_mut().map(|pipe| pipe.read(&mut chunk)) {
            Some(Ok(length @ 1..)) => {
                self.stderr_end.extend(&chunk[length.saturating_sub(STDERR_KEPT)..length]);
                self.stderr_end.drain(..self.stderr_end.len().saturating_sub(STDERR_KEPT));
                return true;
            }
            Some(Ok(0)) => self.stderr = None,
            Some(Err(_)) | None => {}
        }
        false
    }

    /// Waits for every child that has ended, and tells how the leader did if it was among them.
    fn reap(&self) -> Option<Ending> {
        let mut ending = None;
        loop {
            match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
                Ok(WaitStatus::Exited(pid, code)) if pid == self.leader => {
                    ending = Some(Ending::Exited(code));
                }
                Ok(WaitStatus::Signaled(pid, signal, _)) if pid == self.leader => {
                    ending = Some(Ending::Killed(signal.to_string()));
                }
                // A real-time signal has no `Signal`, but the child has been waited for.
                Err(nix::Error::EINVAL) if kill(self.leader, None).is_err() => {
                    ending = Some(Ending::Killed("a real-time signal".to_owned()));
                }
                Ok(WaitStatus::StillAlive) | Err(nix::Error::ECHILD) => return ending,
                Ok(_) | Err(_) => {}
            }
        }
    }

    fn kill_all(&mut self) {
        // One blow for the whole group, which no amount of forking outruns; then the strays.
        let _ = killpg(self.leader, Signal::SIGKILL);
        loop {
            let members = self.family.members(self.leader);
            let hit = members.iter().filter(|&&pid| kill(pid, Signal::SIGKILL).is_ok()).count();
            self.reap();
            if hit == 0 {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
