//! A running solution, as its warden sees it.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Command};
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, setsid};

use super::family::{Family, Member, reaped_usage};
use super::pipes::set_nonblocking;
use crate::process::CHUNK;
use crate::process::limits::{Ending, Usage};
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

pub struct Survey {
    /// The time so far, and the greatest memory.
    pub usage: Usage,
    pub processes: usize,
    pub is_runnable: bool,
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

    pub fn survey(&mut self) -> io::Result<Survey> {
        let memory = |members: &[Member]| members.iter().map(|it| it.memory_mb).sum::<f64>();
        let members = self.family.survey();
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
        Ok(Survey {
            usage: Usage { cpu_seconds, memory_mb: self.peak_mb },
            processes: members.len(),
            is_runnable: members.iter().any(|member| member.is_runnable),
        })
    }

    pub fn stderr_pipe(&self) -> Option<BorrowedFd<'_>> {
        self.stderr_pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads once, and tells whether there was anything.
    pub fn read_stderr(&mut self) -> bool {
        let mut chunk = [0; CHUNK];
        match self.stderr_pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) {
            Some(Ok(length @ 1..)) => return self.stderr.write_all(&chunk[..length]).is_ok(),
            Some(Ok(0)) => self.stderr_pipe = None,
            Some(Err(_)) | None => {}
        }
        false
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
        (0..16).take_while(|_| self.read_stderr()).for_each(drop);
        self.stderr
    }
}
