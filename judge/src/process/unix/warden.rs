//! The process that watches over one run.
//!
//! Its arguments are the command, and it hands its stdin and stdout on to the solution. Its stderr is
//! a socket to the judge, who sends the id of its thread and the [`Orders`] as a line of JSON, and
//! closes it to stop the run. Once nothing of the solution is left, the judge reads a [`Report`] from
//! it as a line of JSON, then the solution's stderr.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Command, ExitCode, Stdio};
use std::time::Duration;

use anyhow::Context;
use nix::libc;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{SigHandler, SigSet, Signal, kill, killpg, signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, dup2_stdin, dup2_stdout, setsid};

use super::family::{Family, state_of};
use super::pipes::{ready, set_nonblocking};
use super::{MOST_MEMBERS, Member};
use crate::process::command::cannot_start;
use crate::process::interrupt;
use crate::process::launcher::{Orders, Role};
use crate::process::limits::{
    BUILT_FILE_MB, BYTES_IN_MB, Ending, MOST_FILE_BYTES, Meter, Report, State, Usage,
};
use crate::process::stderr::KeptStderr;

/// The name (`argv[0]`) under which the judge's executable acts as a warden.
pub const NAME: &str = "chomp-judge-warden";

/// Does a warden's whole work, if this process was started as one.
pub fn act_as_warden() -> Option<ExitCode> {
    let mut words = std::env::args_os();
    words.next().filter(|name| name == NAME)?;
    let report = watch_over(words).map_err(|error| format!("{error:#}"));
    // If the judge is gone there is nobody to tell.
    let _ = tell_judge(&report);
    Some(ExitCode::SUCCESS)
}

fn tell_judge(report: &Result<Report, String>) -> io::Result<()> {
    let line = serde_json::to_string(report)? + "\n";
    io::stderr().write_all(line.as_bytes())?;
    report.iter().try_for_each(|report| io::stderr().write_all(&report.stderr))
}

fn watch_over(mut words: impl Iterator<Item = OsString>) -> anyhow::Result<Report> {
    let mut line = String::new();
    BufReader::new(File::from(io::stderr().as_fd().try_clone_to_owned()?)).read_line(&mut line)?;
    let (judge, orders): (i32, Orders) = serde_json::from_str(&line)?;
    let program = words.next().context("no command")?;
    renounce(&orders)?;
    interrupt::defer()?;
    let (child_news, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, notifier)?;

    let mut command = Command::new(&program);
    let stderr = if orders.role == Role::Compiler { io::stdout().into() } else { Stdio::piped() };
    command.args(words).stderr(stderr);
    #[cfg(target_os = "linux")]
    let confinement =
        orders.is_confined.then(|| super::confinement::confine(&mut command, &orders));
    #[cfg(target_os = "linux")]
    let refused_write = confinement.transpose().context("cannot confine the run")?;
    let mut solution = Solution::start(command).with_context(|| cannot_start(&program))?;
    let mut meter = Meter::start(orders.limits, orders.fresh_folder.map(Into::into));
    let ending = solution.watch(&mut meter, child_news, Pid::from_raw(judge));
    let stderr = solution.kill();
    let report = meter.report(ending?, reaped_usage()?, stderr);
    #[cfg(target_os = "linux")]
    let report =
        Report { refused_write: refused_write.and_then(|it| it.lock().ok()?.take()), ..report };
    Ok(report)
}

/// Gives up what the judge's caller may have left in our process, and a solution must not get.
/// Call this before setting up any handler.
fn renounce(orders: &Orders) -> io::Result<()> {
    SigSet::empty().thread_set_mask()?;
    // `spawn` restores SIGPIPE for the child, and we must outlive a judge who has left.
    for number in Signal::iterator().filter(|&it| it != Signal::SIGPIPE) {
        // SAFETY: no handler is installed. It fails only for signals that cannot be ignored.
        let _ = unsafe { signal(number, SigHandler::SigDfl) };
    }

    // Both runs could write through a descriptor that was left open.
    let names = fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|it| it.file_name());
    for descriptor in names.filter_map(|name| name.to_str()?.parse().ok()).filter(|&it| it > 2) {
        // SAFETY: it takes only numbers, and the descriptor stays open for us.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }

    // Only the memory limit bounds the stack, as on contest judges. A finite limit of that size
    // would not do: glibc reserves as much again for each thread.
    use Resource::{RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_STACK};
    for resource in [RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE] {
        let (_, most) = getrlimit(resource)?;
        let _ = setrlimit(resource, most, most);
    }
    let largest_file = match orders.role {
        Role::Compiler => Some(BUILT_FILE_MB << 20),
        // One file grows too fast for the meter's samples. The last byte is for the meter to see.
        _ => orders.fresh_folder.as_ref().map(|_| MOST_FILE_BYTES + 1),
    };
    if let Some(bytes) = largest_file {
        // This fails only if the limit is lower already.
        let _ = setrlimit(RLIMIT_FSIZE, bytes as libc::rlim_t, bytes as libc::rlim_t);
    }
    if orders.is_confined {
        // The system may keep a core dump outside the run's folder.
        setrlimit(RLIMIT_CORE, 0, 0)?;
    }
    Ok(())
}

/// The running solution.
struct Solution {
    leader: Pid,
    family: Family,
    /// The time of each process that was ever seen, by its id and the time of its start.
    seen_seconds: HashMap<(Pid, u64), f64>,
    stderr_pipe: Option<ChildStderr>,
    stderr: KeptStderr,
}

impl Solution {
    fn start(mut command: Command) -> io::Result<Self> {
        // Orphans then come to us, and stay in the family.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        let mut family = Family::under(Pid::this());
        // The hook also makes `spawn` fork. A child that borrowed our memory until `exec` would
        // inherit our peak.
        // SAFETY: `setsid` is async-signal-safe, and the hook does nothing else.
        unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        let child = command.spawn()?;
        let leader = Pid::from_raw(child.id() as i32);
        family.guard(leader);
        child.stderr.as_ref().map(set_nonblocking).transpose()?;
        let (seen_seconds, stderr) = Default::default();
        Ok(Self { leader, family, seen_seconds, stderr_pipe: child.stderr, stderr })
    }

    /// `judge` is the thread that talks to the solution.
    fn watch(
        &mut self,
        meter: &mut Meter,
        mut child_news: UnixStream,
        judge: Pid,
    ) -> io::Result<Ending> {
        // While we hold the pipes, the judge cannot see the solution close them.
        let nothing = File::open("/dev/null")?;
        dup2_stdin(&nothing)?;
        dup2_stdout(&nothing)?;

        let control = io::stderr();
        loop {
            let stderr = self.stderr_pipe.as_ref().map(AsFd::as_fd);
            let sources = [Some(control.as_fd()), Some(child_news.as_fd()), stderr];
            let [judge_left, child_changed, stderr_written] =
                ready(sources, None, meter.time_to_next_sample())?;
            if stderr_written {
                self.read_stderr();
            }
            if child_changed
                && child_news.read(&mut [0; 256])? > 0
                && let Some(ending) = self.reap()
            {
                return Ok(ending);
            }
            if judge_left || self.stderr.is_over_limit() || interrupt::check().is_err() {
                return Ok(Ending::error("stopped from outside".to_owned()));
            }
            if meter.time_to_next_sample().is_zero()
                && let Some(ending) = self.sample(meter, judge)?
            {
                return Ok(ending);
            }
        }
    }

    /// Tells how the run ends, if it is over a limit.
    fn sample(&mut self, meter: &mut Meter, judge: Pid) -> io::Result<Option<Ending>> {
        let memory = |members: &[Member]| members.iter().map(|it| it.memory_mb).sum::<f64>();
        let members = self.family.survey();
        // If its stderr is full it waits for us, and on a busy machine that may be long.
        let is_held_up = self.read_stderr() >= libc::PIPE_BUF;
        let mut memory_mb = memory(&members);
        if members.len() > 1 && memory_mb > meter.peak.memory_mb {
            // When a process ends in mid-survey, its share of common pages is met again in the next.
            memory_mb = memory_mb.min(memory(&self.family.survey()));
        }

        let mut accounted = reaped_usage()?.cpu_seconds;
        for member in &members {
            self.family.guard(member.pid);
            self.seen_seconds.insert((member.pid, member.start), member.own_seconds);
            accounted += member.own_seconds + member.waited_seconds;
        }
        // The kernel forgets a child whose parent ignores SIGCHLD, and samples miss short children.
        let cpu_seconds = accounted.max(self.seen_seconds.values().sum());
        if members.len() > MOST_MEMBERS {
            let killer = format!("the judge, for over {MOST_MEMBERS} processes");
            return Ok(Some(Ending::killed_by(killer)));
        }
        let state = match state_of(judge) {
            State::Waiting if is_held_up || members.iter().any(|it| it.is_runnable) => {
                State::Runnable
            }
            state => state,
        };
        Ok(meter.sample(Usage { cpu_seconds, memory_mb }, state))
    }

    /// Reads once, and tells how many bytes there were.
    fn read_stderr(&mut self) -> usize {
        let read = self.stderr_pipe.as_mut().and_then(|pipe| self.stderr.read_from(pipe).ok());
        self.stderr_pipe.take_if(|_| read == Some(0));
        read.unwrap_or(0)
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
                    ending = Some(Ending::killed_by(signal));
                }
                // A real-time signal has no `Signal`, but the child has been waited for.
                Err(nix::Error::EINVAL) if kill(self.leader, None).is_err() => {
                    ending = Some(Ending::killed_by("a real-time signal"));
                }
                Ok(WaitStatus::StillAlive) | Err(nix::Error::ECHILD) => return ending,
                Ok(_) | Err(_) => {}
            }
        }
    }

    /// Ends every process, and returns what is kept of stderr.
    fn kill(mut self) -> KeptStderr {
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

/// The total time and the largest peak memory of the children that have been waited for.
fn reaped_usage() -> nix::Result<Usage> {
    const BYTES_IN_RSS_UNIT: f64 = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok(Usage {
        cpu_seconds: (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6,
        memory_mb: usage.max_rss() as f64 * BYTES_IN_RSS_UNIT / BYTES_IN_MB,
    })
}
