//! A running solution, as its warden sees it.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Command};
use std::time::Duration;

use nix::libc::PIPE_BUF;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, setsid};

use super::family::{Family, MOST_MEMBERS, Member, reaped_usage, state_of};
use super::pipes::set_nonblocking;
use crate::process::CHUNK;
use crate::process::limits::{Ending, Meter, State, Usage};
use crate::process::stderr::KeptStderr;

pub struct Solution {
    leader: Pid,
    family: Family,
    /// The time of each process that was ever seen, by its id and the time of its start.
    seen_seconds: HashMap<(Pid, u64), f64>,
    peak_mb: f64,
    stderr_pipe: Option<ChildStderr>,
    pub stderr: KeptStderr,
}

impl Solution {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut family = Family::of_this_warden()?;
        // The hook also makes `spawn` fork. A child that borrowed our memory until `exec` would
        // inherit our peak.
        // SAFETY: `setsid` is async-signal-safe, and the hook does nothing else.
        unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        let child = command.spawn()?;
        let leader = Pid::from_raw(child.id() as i32);
        family.guard(leader);
        child.stderr.as_ref().map(set_nonblocking).transpose()?;
        let (seen_seconds, peak_mb, stderr) = Default::default();
        Ok(Self { leader, family, seen_seconds, peak_mb, stderr_pipe: child.stderr, stderr })
    }

    /// Tells how the run ends, if it is over a limit. `judge` is the thread that talks to it.
    pub fn sample(&mut self, meter: &mut Meter, judge: Pid) -> io::Result<Option<Ending>> {
        let memory = |members: &[Member]| members.iter().map(|it| it.memory_mb).sum::<f64>();
        let members = self.family.survey();
        // If its stderr is full it waits for us, and on a busy machine that may be long.
        let is_held_up = self.read_stderr() >= PIPE_BUF;
        let mut memory_mb = memory(&members);
        if members.len() > 1 && memory_mb > self.peak_mb {
            // When a process ends in mid-survey, its share of common pages is met again in the next.
            memory_mb = memory_mb.min(memory(&self.family.survey()));
        }
        self.peak_mb = self.peak_mb.max(memory_mb);

        let mut accounted = reaped_usage()?.cpu_seconds;
        for member in &members {
            self.family.guard(member.pid);
            self.seen_seconds.insert((member.pid, member.start), member.own_seconds);
            accounted += member.own_seconds + member.waited_seconds;
        }
        // The kernel forgets a child whose parent ignores SIGCHLD, and samples miss short children.
        let cpu_seconds = accounted.max(self.seen_seconds.values().sum());
        if members.len() > MOST_MEMBERS {
            return Ok(Some(Ending::Killed(format!(
                "the judge, for over {MOST_MEMBERS} processes"
            ))));
        }
        let state = match state_of(judge) {
            State::Waiting if is_held_up || members.iter().any(|it| it.is_runnable) => {
                State::Runnable
            }
            state => state,
        };
        Ok(meter.sample(Usage { cpu_seconds, memory_mb: self.peak_mb }, state))
    }

    pub fn stderr_pipe(&self) -> Option<BorrowedFd<'_>> {
        self.stderr_pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads once, and tells how many bytes there were.
    pub fn read_stderr(&mut self) -> usize {
        let mut chunk = [0; CHUNK];
        let Some(Ok(length)) = self.stderr_pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) else {
            return 0;
        };
        if length == 0 {
            self.stderr_pipe = None;
        }
        self.stderr.write(&chunk[..length]).unwrap_or(0)
    }

    /// Waits for every child that has ended, and tells how the leader did if it was among them.
    pub fn reap(&self) -> Option<Ending> {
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

    /// Ends every process, and returns what is kept of stderr.
    pub fn kill(mut self) -> KeptStderr {
        // The whole group at once, which no amount of forking outruns; then the rest.
        let _ = killpg(self.leader, Signal::SIGKILL);
        self.reap();
        loop {
            let members = self.family.members();
            let hit = members.iter().filter(|&&pid| kill(pid, Signal::SIGKILL).is_ok()).count();
            self.reap();
            if hit == 0 {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        // A pipe holds at most 1 MB.
        (0..16).take_while(|_| self.read_stderr() > 0).for_each(drop);
        self.stderr
    }
}
