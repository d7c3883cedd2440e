//! A run, and the thread that watches over it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::Context;
use windows_sys::Win32::Foundation as status;

use super::job::Job;
use super::named_pipes::NamedPipes;
use super::pipes::{Pipe, Pipes};
use super::wait_for_any;
use crate::process::command::cannot_start;
use crate::process::launcher::{Orders, Role};
use crate::process::limits::{Activity, Ending, Meter, Report, State};
use crate::process::stderr::{KeptStderr, MOST_STDERR_MIB};

/// Dropping it stops the run, and waits until nothing of it is left.
pub struct Watched {
    pub remote: Arc<Remote>,
    watcher: Option<JoinHandle<io::Result<Report>>>,
}

/// What any thread can do with a run.
pub struct Remote {
    job: Job,
    must_stop: AtomicBool,
}

impl Remote {
    pub fn stop(&self) {
        self.must_stop.store(true, Ordering::Relaxed);
    }

    pub fn activity(&self) -> io::Result<Activity> {
        Ok(Activity { usage: self.job.usage(None)?, is_runnable: false })
    }
}

impl Watched {
    pub fn start(
        program: &OsStr,
        set_up: impl FnOnce(&mut Command),
        orders: &Orders,
    ) -> anyhow::Result<(Self, Pipes)> {
        let (input, input_path) = private_pipe().context("cannot make a pipe")?;
        let (output, output_path) = private_pipe().context("cannot make a pipe")?;
        let stdout = File::options().write(true).open(output_path)?;
        let is_joined = orders.role == Role::Compiler;
        let mut command = Command::new(program);
        command.stderr(if is_joined { stdout.try_clone()?.into() } else { Stdio::piped() });
        set_up(command.stdin(File::open(input_path)?).stdout(stdout));

        let job = Job::new().context("cannot make a job object")?;
        let leader = job.spawn(&mut command).with_context(|| cannot_start(program))?;
        let (remote, meter) = (Arc::new(Remote { job, must_stop: false.into() }), orders.meter());
        let watcher = thread::spawn({
            let remote = Arc::clone(&remote);
            move || watch_over(&remote, leader, meter)
        });
        Ok((Self { remote, watcher: Some(watcher) }, Pipes { input: Some(input), output }))
    }

    pub fn report(mut self) -> anyhow::Result<Report> {
        let joined = self.watcher.take().and_then(|watcher| watcher.join().ok());
        Ok(joined.context("the thread that watched the solution died")??)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.remote.stop();
        self.watcher.take().map(JoinHandle::join);
    }
}

/// Anonymous pipes cannot be used without blocking, so this one gets a name that nobody knows.
fn private_pipe() -> io::Result<(Pipe, PathBuf)> {
    let path = format!("{}chomp-judge-{:x}", NamedPipes::JURY_FOLDER, getrandom::u64()?);
    Ok((Pipe::create(path.as_ref())?, path.into()))
}

fn watch_over(remote: &Remote, mut leader: Child, mut meter: Meter) -> io::Result<Report> {
    let stderr_pipe = leader.stderr.take();
    let read_stderr = || {
        let mut stderr = KeptStderr::default();
        if let Some(pipe) = stderr_pipe {
            io::copy(&mut pipe.take((MOST_STDERR_MIB << 20) + 1), &mut stderr)?;
        }
        if stderr.is_over_limit() {
            remote.stop();
        }
        io::Result::Ok(stderr)
    };
    thread::scope(|scope| {
        let stderr_reader = scope.spawn(read_stderr);
        let ending = watch(remote, &mut leader, &mut meter);
        remote.job.kill_all()?;
        let stderr = stderr_reader.join().expect("copying does not panic")?;
        Ok(meter.report(ending?, remote.job.usage(Some(&leader))?, stderr))
    })
}

fn watch(remote: &Remote, leader: &mut Child, meter: &mut Meter) -> io::Result<Ending> {
    while !remote.must_stop.load(Ordering::Relaxed) {
        if wait_for_any(&[leader.as_raw_handle()], meter.time_to_next_sample())? {
            return Ok(ending_of(leader.wait()?.code().expect("Windows always gives a code")));
        }
        if let Some(ending) = meter.sample(remote.job.usage(Some(leader))?, State::Waiting) {
            return Ok(ending);
        }
    }
    Ok(Ending::Stopped)
}

/// A crash shows as an exit code that names the exception.
fn ending_of(code: i32) -> Ending {
    let exception = match code {
        status::STATUS_ACCESS_VIOLATION => "an access violation",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        status::STATUS_HEAP_CORRUPTION => "a damaged heap",
        status::STATUS_STACK_BUFFER_OVERRUN => "an abort or a damaged stack",
        status::STATUS_STACK_OVERFLOW => {
            "a stack overflow. On Windows the linker sets the stack's size: \
             use -Wl,--stack=268435456 with g++, or /F268435456 with cl"
        }
        status::STATUS_DLL_NOT_FOUND | status::STATUS_ENTRYPOINT_NOT_FOUND => {
            "a missing or wrong DLL. With g++, link with -static"
        }
        _ if code as u32 >> 28 == 0xC => return Ending::Killed(format!("the exception {code:#X}")),
        _ => return Ending::Exited(code),
    };
    Ending::Killed(exception.to_owned())
}
