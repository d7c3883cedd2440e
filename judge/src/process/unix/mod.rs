//! Processes on Linux and macOS.
//!
//! ```text
//! judge ---- control socket ---- warden (this executable again, one for each run)
//!   |                              |  starts, measures, kills; keeps stderr
//!   +------ stdin, stdout ------ solution and its children
//! ```
//!
//! The warden is a process of its own for three reasons. A child's peak memory starts from its
//! parent's, so the parent must be small. Orphans can be told apart from those of parallel tests.
//! And when the judge dies, however it dies, the warden sees the socket close and cleans up.

#[cfg(target_os = "linux")]
mod confinement;
#[cfg_attr(target_os = "linux", path = "family/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "family/portable.rs")]
mod family;
mod pipes;
mod warden;

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, anyhow};
#[cfg(target_os = "linux")]
pub use confinement::can_confine;
use family::{Family, this_thread};
use nix::unistd::{AccessFlags, Pid, access};
pub use pipes::{NamedPipes, Pipes};
pub use warden::act_as_warden;

use super::launcher::{Orders, Role, Wait};
use super::limits::{Activity, Report, Usage};

/// A solution with more processes is stopped, before it uses up those of the machine.
const MOST_MEMBERS: usize = 256;

/// One process of a solution, and what it uses now.
struct Member {
    pid: Pid,
    /// When it started, which tells it from a later process with the same id.
    start: u64,
    own_seconds: f64,
    /// The time of the children that it has waited for.
    waited_seconds: f64,
    memory_mb: f64,
    /// Whether some thread is computing, or has only a core to wait for.
    is_runnable: bool,
    waits_for_disk: bool,
}

#[cfg(not(target_os = "linux"))]
pub fn can_confine() -> bool {
    false
}

pub fn is_executable(file: &Path) -> bool {
    access(file, AccessFlags::X_OK).is_ok()
}

/// Starts a warden, which starts the program.
pub fn start(
    program: &OsStr,
    set_up: impl FnOnce(&mut Command),
    orders: Orders,
) -> anyhow::Result<(Arc<Remote>, Pipes, Wait)> {
    let orders_line = serde_json::to_string(&(this_thread().as_raw(), &orders))? + "\n";
    let (mut control, wardens_end) = UnixStream::pair()?;
    let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
    // A spy that closes its input must be noticed, and a copy of that end would hide it.
    let far_end = (orders.role == Role::Receiver).then(|| stdin.try_clone()).transpose()?;
    let pipes = Pipes::new(input.into(), far_end.map(Into::into), output.into())?;

    let own_file = std::env::current_exe().context("cannot find the judge's own file")?;
    let mut command = Command::new(own_file);
    set_up(command.arg0(warden::NAME).arg(program));
    command.stdin(stdin).stdout(stdout).stderr(OwnedFd::from(wardens_end));
    // In its own group, the warden outlives a signal to ours, and can clean up.
    let mut warden = command.process_group(0).spawn().context("cannot start a warden")?;
    // Our copy of the warden's end would hide its death from the write below.
    drop(command);
    let family = Mutex::new(Family::under(Pid::from_raw(warden.id() as i32)));
    // If the warden has died, reading its report tells of that.
    let _ = control.write_all(orders_line.as_bytes());
    let remote = Arc::new(Remote { control, family });
    let heard = Arc::clone(&remote);
    let wait = move || {
        let report = read_report(BufReader::new(&heard.control));
        let _ = warden.wait();
        report
    };
    Ok((remote, pipes, Box::new(wait)))
}

fn read_report(mut control: impl BufRead) -> anyhow::Result<Report> {
    let (mut line, mut stderr) = (String::new(), Vec::new());
    control.read_line(&mut line).and_then(|_| control.read_to_end(&mut stderr))?;
    let report: Result<Report, String> = serde_json::from_str(&line)
        .map_err(|_| anyhow!("the process that watched the solution died. {line}"))?;
    Ok(Report { stderr, ..report.map_err(anyhow::Error::msg)? })
}

/// What any thread can do with a run.
pub struct Remote {
    control: UnixStream,
    family: Mutex<Family>,
}

impl Remote {
    pub fn stop(&self) {
        // This fails only if the warden has already finished.
        let _ = self.control.shutdown(Shutdown::Write);
    }

    pub fn activity(&self) -> io::Result<Activity> {
        let members = self.family.lock().unwrap_or_else(PoisonError::into_inner).survey();
        let usage = Usage {
            cpu_seconds: members.iter().map(|it| it.own_seconds + it.waited_seconds).sum(),
            memory_mb: members.iter().map(|it| it.memory_mb).sum(),
        };
        // With no process to be seen, the warden is starting it or winding up.
        let is_runnable =
            members.is_empty() || members.iter().any(|it| it.is_runnable || it.waits_for_disk);
        Ok(Activity { usage, is_runnable })
    }
}
