//! Processes on Windows.
//!
//! A run is a job object, which holds every process that the solution starts, adds up their time,
//! and kills them when the judge dies. So a thread is enough to watch over it.

mod job;
mod pipes;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use job::Job;
use pipes::Pipe;
pub use pipes::{NamedPipes, Pipes};
use windows_sys::Win32::Foundation::{self as status, HANDLE, INVALID_HANDLE_VALUE, WAIT_FAILED};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

use super::command::cannot_start;
use super::launcher::{Orders, Role, Wait};
use super::limits::{Ending, Meter, Report, State};
use super::stderr::KeptStderr;

/// What any thread can do with a run.
pub type Remote = Job;

/// There are no warden processes here.
pub fn act_as_warden() -> Option<ExitCode> {
    None
}

pub fn can_confine() -> bool {
    false
}

/// Whether it is a batch file, or starts as every Windows program does.
pub fn is_executable(file: &Path) -> bool {
    let has_extension = |name| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let mut start = [0; 2];
    match File::open(file).and_then(|mut file| file.read_exact(&mut start)) {
        Ok(()) => start == *b"MZ" || has_extension("bat") || has_extension("cmd"),
        // The aliases of the Store's programs, such as python.exe, can be started but not read.
        Err(_) => has_extension("exe"),
    }
}

/// Starts the program, and a thread that watches over it.
pub fn start(
    program: &OsStr,
    set_up: impl FnOnce(&mut Command),
    orders: Orders,
) -> anyhow::Result<(Arc<Remote>, Pipes, Wait)> {
    let (input, input_path) = Pipe::private().context("cannot make a pipe")?;
    let (output, output_path) = Pipe::private().context("cannot make a pipe")?;
    let stdout = File::options().write(true).open(output_path)?;
    let is_joined = orders.role == Role::Compiler;
    let mut command = Command::new(program);
    command.stderr(if is_joined { stdout.try_clone()?.into() } else { Stdio::piped() });
    set_up(command.stdin(File::open(input_path)?).stdout(stdout));

    let job = Arc::new(Job::new().context("cannot make a job object")?);
    let leader = job.spawn(&mut command).with_context(|| cannot_start(program))?;
    let meter = Meter::start(orders.limits, orders.fresh_folder.map(Into::into));
    let remote = Arc::clone(&job);
    let watcher = thread::spawn(move || watch_over(&job, leader, meter));
    let wait = || Ok(watcher.join().ok().context("the thread that watched the run died")??);
    Ok((remote, Pipes { input: Some(input), output }, Box::new(wait)))
}

fn watch_over(job: &Job, mut leader: Child, mut meter: Meter) -> io::Result<Report> {
    let stderr_pipe = leader.stderr.take();
    let read_stderr = || {
        let mut stderr = KeptStderr::default();
        if let Some(mut pipe) = stderr_pipe {
            while stderr.read_from(&mut pipe)? > 0 {
                if stderr.is_over_limit() {
                    job.stop();
                }
            }
        }
        io::Result::Ok(stderr)
    };
    thread::scope(|scope| {
        let stderr_reader = scope.spawn(read_stderr);
        let ending = watch(job, &mut leader, &mut meter);
        job.kill_all()?;
        let stderr = stderr_reader.join().expect("reading does not panic")?;
        Ok(meter.report(ending?, job.usage(Some(&leader))?, stderr))
    })
}

fn watch(job: &Job, leader: &mut Child, meter: &mut Meter) -> io::Result<Ending> {
    while !wait_for_any(&[leader.as_raw_handle()], meter.time_to_next_sample())? {
        if let Some(ending) = meter.sample(job.usage(Some(leader))?, State::Waiting) {
            return Ok(ending);
        }
    }
    Ok(ending_of(leader.wait()?.code().expect("Windows always gives a code")))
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
        _ if code as u32 >> 28 == 0xC => &format!("the exception {code:#X}"),
        _ => return Ending::Exited(code),
    };
    Ending::killed_by(exception)
}

/// The result of a call that returns 0 for failure.
pub fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The result of a call that returns a handle.
///
/// # Safety
/// The handle must be new, and one that `CloseHandle` closes.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: by the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Waits until an event is set or a process has ended, and tells whether that was in time.
fn wait_for_any(handles: &[HANDLE], patience: Duration) -> io::Result<bool> {
    if handles.is_empty() {
        thread::sleep(patience);
        return Ok(false);
    }
    let (count, milliseconds) = (handles.len() as u32, patience.as_micros().div_ceil(1000) as u32);
    // SAFETY: the pointer and the count are those of a slice.
    match unsafe { WaitForMultipleObjects(count, handles.as_ptr(), false.into(), milliseconds) } {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        index => Ok(index < count),
    }
}
