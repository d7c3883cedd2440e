//! Processes on Windows.
//!
//! A run is a job object, which holds every process that the solution starts, adds up their time,
//! and kills them when the judge dies. So a thread is enough to watch over it.

mod job;
mod named_pipes;
mod pipes;
mod watched;

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

pub use named_pipes::NamedPipes;
pub use pipes::Pipes;
pub use watched::{Remote, Watched};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_FAILED};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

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
        std::thread::sleep(patience);
        return Ok(false);
    }
    let (count, milliseconds) = (handles.len() as u32, patience.as_micros().div_ceil(1000) as u32);
    // SAFETY: the pointer and the count are those of a slice.
    match unsafe { WaitForMultipleObjects(count, handles.as_ptr(), false.into(), milliseconds) } {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        index => Ok(index < count),
    }
}
