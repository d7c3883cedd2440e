//! The process that watches over one run.
//!
//! Its arguments are the command, and it hands its stdin and stdout on to the solution. Its stderr is
//! a socket to the judge, who sends the id of its thread and the [`Orders`] as a line of JSON, and
//! closes it to stop the run. Once nothing of the solution is left, the judge reads a [`Report`] from
//! it as a line of JSON, then the solution's stderr.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Context;
use nix::libc;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigHandler, SigSet, Signal, signal};
use nix::unistd::{Pid, dup2_stdin, dup2_stdout};

#[cfg(target_os = "linux")]
use super::confinement::Confinement;
use super::family::reaped_usage;
use super::pipes::ready;
use super::solution::Solution;
use crate::process::command::cannot_start;
use crate::process::interrupt;
use crate::process::launcher::{Orders, Role};
use crate::process::limits::{BUILT_FILE_MB, Ending, MOST_FILE_BYTES, Meter, Report};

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
    let confinement = orders.is_confined.then(|| Confinement::of(&mut command, &orders));
    #[cfg(target_os = "linux")]
    let confinement = confinement.transpose().context("cannot confine the run")?;
    let mut solution = Solution::start(command).with_context(|| cannot_start(&program))?;
    let mut meter = orders.meter();
    let ending = watch(&mut solution, &mut meter, child_news, Pid::from_raw(judge));
    let stderr = solution.kill();
    let report = meter.report(ending?, reaped_usage()?, stderr);
    #[cfg(target_os = "linux")]
    let report = Report { refused_write: confinement.and_then(|it| it.refused_write()), ..report };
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

fn watch(
    solution: &mut Solution,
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
        let sources = [Some(control.as_fd()), Some(child_news.as_fd()), solution.stderr_pipe()];
        let [judge_left, child_changed, stderr_written] =
            ready(sources, None, meter.time_to_next_sample())?;
        if stderr_written {
            solution.read_stderr();
        }
        if child_changed
            && child_news.read(&mut [0; 256])? > 0
            && let Some(ending) = solution.reap()
        {
            return Ok(ending);
        }
        if judge_left || solution.stderr.is_over_limit() || interrupt::check().is_err() {
            return Ok(Ending::Stopped);
        }
        if meter.time_to_next_sample().is_zero()
            && let Some(ending) = solution.sample(meter, judge)?
        {
            return Ok(ending);
        }
    }
}
