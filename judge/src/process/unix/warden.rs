//! The process that watches over one run.
//!
//! Its arguments are the command, and it hands its stdin and stdout on to the solution. Its stderr is
//! a socket to the judge, who sends the id of its thread and the [`Orders`] as a line of JSON, and
//! closes it to stop the run. Once nothing of the solution is left, the judge reads a [`Report`] from
//! it as a line of JSON, then the solution's stderr.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Context;
use nix::unistd::{Pid, dup2_stdin, dup2_stdout};

use super::family::{MOST_MEMBERS, reaped_usage, state_of};
use super::inheritance;
use super::pipes::ready;
use super::solution::Solution;
use crate::process::command::cannot_start;
use crate::process::interrupt;
use crate::process::launcher::{Orders, Role};
use crate::process::limits::Ending;
use crate::process::meter::{Meter, Report, State};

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
    inheritance::renounce(&orders)?;
    interrupt::defer()?;
    let (child_news, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, notifier)?;

    let mut command = Command::new(&program);
    let stderr = if orders.role == Role::Compiler { io::stdout().into() } else { Stdio::piped() };
    command.args(words).stderr(stderr);
    #[cfg(target_os = "linux")]
    if orders.is_confined {
        super::confinement::confine(&mut command, &orders).context("cannot confine the run")?;
    }
    let mut solution = Solution::start(command).with_context(|| cannot_start(&program))?;
    let mut meter = Meter::start(orders.limits);
    let ending = watch(&mut solution, &mut meter, child_news, Pid::from_raw(judge));
    let stderr = solution.kill();
    Ok(meter.report(ending?, reaped_usage()?, stderr))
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
        if judge_left || interrupt::check().is_err() {
            return Ok(Ending::Stopped);
        }
        if meter.time_to_next_sample().is_zero()
            && let Some(ending) = sample(solution, meter, judge)?
        {
            return Ok(ending);
        }
    }
}

fn sample(solution: &mut Solution, meter: &mut Meter, judge: Pid) -> io::Result<Option<Ending>> {
    let seen = solution.survey()?;
    if seen.processes > MOST_MEMBERS {
        return Ok(Some(Ending::Killed(format!("the judge, for over {MOST_MEMBERS} processes"))));
    }
    let state = match state_of(judge) {
        State::Waiting if seen.is_runnable => State::Runnable,
        state => state,
    };
    Ok(meter.sample(seen.usage, state))
}
