//! The judge's hold on a run, through its warden.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use nix::unistd::Pid;

use super::family::{Family, this_thread};
use super::pipes::Pipes;
use super::warden;
use crate::process::launcher::{Orders, Role};
use crate::process::meter::Report;

/// Dropping it stops the run, and waits until nothing of it is left.
pub struct Watched {
    pub stopper: Arc<Stopper>,
    warden: Child,
    family: Family,
    cpu_seconds: f64,
}

/// Our end of the control socket.
pub struct Stopper(UnixStream);

impl Stopper {
    pub fn stop(&self) {
        // This fails only if the warden has already finished.
        let _ = self.0.shutdown(Shutdown::Write);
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
        let family = Family::under(Pid::from_raw(warden.id() as i32));
        let watched =
            Self { stopper: Arc::new(Stopper(control)), warden, family, cpu_seconds: 0.0 };
        let line = serde_json::to_string(&(this_thread().as_raw(), orders))? + "\n";
        (&watched.stopper.0).write_all(line.as_bytes()).context("cannot reach the warden")?;
        Ok((watched, pipes))
    }

    pub fn has_been_busy(&mut self) -> io::Result<bool> {
        let members = self.family.survey();
        let now = members.iter().map(|member| member.own_seconds + member.waited_seconds).sum();
        let is_about_to = members.iter().any(|it| it.is_runnable || it.waits_for_disk);
        Ok(std::mem::replace(&mut self.cpu_seconds, now) != now || is_about_to)
    }

    pub fn report(self) -> anyhow::Result<Report> {
        let mut control = BufReader::new(&self.stopper.0);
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
        self.stopper.stop();
        // The warden cannot finish until a long stderr has been read.
        let _ = io::copy(&mut &self.stopper.0, &mut io::sink());
        let _ = self.warden.wait();
    }
}
