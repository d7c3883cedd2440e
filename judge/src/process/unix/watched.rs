//! The judge's hold on a run, through its warden.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, anyhow};
use nix::unistd::Pid;

use super::family::{Family, this_thread};
use super::pipes::Pipes;
use super::warden;
use crate::process::launcher::{Orders, Role};
use crate::process::limits::{Activity, Report, Usage};

/// Dropping it stops the run, and waits until nothing of it is left.
pub struct Watched {
    pub remote: Arc<Remote>,
    warden: Child,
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

impl Watched {
    pub fn start(
        program: &OsStr,
        set_up: impl FnOnce(&mut Command),
        orders: &Orders,
    ) -> anyhow::Result<(Self, Pipes)> {
        let (control, wardens_end) = UnixStream::pair()?;
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        // A spy that closes its input must be noticed, and a copy of that end would hide it.
        let far_end = (orders.role == Role::Receiver).then(|| stdin.try_clone()).transpose()?;
        let pipes = Pipes::new(input.into(), far_end.map(Into::into), output.into())?;

        let own_file = std::env::current_exe().context("cannot find the judge's own file")?;
        let mut command = Command::new(own_file);
        set_up(command.arg0(warden::NAME).arg(program));
        command.stdin(stdin).stdout(stdout).stderr(OwnedFd::from(wardens_end));
        // In its own group, the warden outlives a signal to ours, and can clean up.
        let warden = command.process_group(0).spawn().context("cannot start a warden")?;
        // Our copy of the warden's end would hide its death from the write below.
        drop(command);
        let family = Mutex::new(Family::under(Pid::from_raw(warden.id() as i32)));
        let watched = Self { remote: Arc::new(Remote { control, family }), warden };
        let line = serde_json::to_string(&(this_thread().as_raw(), orders))? + "\n";
        (&watched.remote.control).write_all(line.as_bytes()).context("cannot reach the warden")?;
        Ok((watched, pipes))
    }

    pub fn report(self) -> anyhow::Result<Report> {
        let mut control = BufReader::new(&self.remote.control);
        let mut line = String::new();
        control.read_line(&mut line)?;
        let report: Result<Report, String> = serde_json::from_str(&line)
            .map_err(|_| anyhow!("the process that watched the solution died. {line}"))?;
        let mut report = report.map_err(anyhow::Error::msg)?;
        control.read_to_end(&mut report.stderr)?;
        Ok(report)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.remote.stop();
        // The warden cannot finish until a long stderr has been read.
        let _ = io::copy(&mut &self.remote.control, &mut io::sink());
        let _ = self.warden.wait();
    }
}
