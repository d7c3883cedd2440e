//! Our ends of a solution's input and output, which never block.
//!
//! Windows cannot be asked whether a pipe is ready. Instead a read or a write is begun, goes on in
//! the background ("overlapped"), and sets an event when it is over.

use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, ERROR_PIPE_BUSY, ERROR_PIPE_LISTENING, HANDLE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS, PIPE_TYPE_BYTE, PeekNamedPipe,
};
use windows_sys::Win32::System::Threading::CreateEventW;

use super::{owned, succeeded, wait_for_any};
use crate::process::channel::Channel;
use crate::process::{CHUNK, POLL_PERIOD, interrupt};

/// With next to no buffer, a write is over only when the solution has read it. That is how we know
/// what it has not read.
const BYTES_BUFFERED_TO_SOLUTION: u32 = 1;

pub struct Pipes {
    pub input: Option<Pipe>,
    pub(super) output: Pipe,
}

impl Pipes {
    /// After `WouldBlock`, the next call must start with the same bytes.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let input = self.input.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        input.begin_write(bytes)?;
        input.finish()
    }

    /// Never, since a write is over only when it has been read.
    pub fn holds_unread_input(&self) -> io::Result<bool> {
        Ok(false)
    }

    /// Never blocks. No bytes mean the end of the output.
    pub fn read(&mut self) -> io::Result<&[u8]> {
        match self.output.begin_read().and_then(|()| self.output.finish()) {
            // Here an empty write is not the end.
            Ok(0) => Err(ErrorKind::Interrupted.into()),
            Ok(length) => Ok(&self.output.buffer[..length]),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(&[]),
            // The solution has yet to open its output, unless it has already left its input.
            Err(error) if has_code(&error, ERROR_PIPE_LISTENING) => {
                let is_there = self.input.as_ref().is_some_and(|it| it.far_end() == FarEnd::Open);
                let has_left = !is_there && self.output.far_end() == FarEnd::NotYetOpen;
                if has_left { Ok(&[]) } else { Err(ErrorKind::WouldBlock.into()) }
            }
            Err(error) => Err(error),
        }
    }

    /// Tells whether a read is worth a try. With `or_write`, the end of a write also ends the wait.
    pub fn wait_to_read(&mut self, or_write: bool, patience: Duration) -> io::Result<bool> {
        if self.output.begin_read().is_err_and(|error| !has_code(&error, ERROR_PIPE_LISTENING)) {
            return Ok(true);
        }
        let written = self.input.as_ref().and_then(Pipe::event).filter(|_| or_write);
        let events: Vec<_> = self.output.event().into_iter().chain(written).collect();
        wait_for_any(&events, patience)
    }

    pub fn wait_to_write(&mut self, patience: Duration) -> io::Result<()> {
        wait_for_any(self.input.as_ref().and_then(Pipe::event).as_slice(), patience).map(drop)
    }
}

/// The pipes through which the jury's visualizer talks to a solution.
pub struct NamedPipes {
    /// The solution's input and output.
    pub paths: [PathBuf; 2],
    /// Until a channel takes them over.
    ends: Option<[Pipe; 2]>,
}

impl NamedPipes {
    /// Where the jury's visualizer makes them.
    pub const JURY_FOLDER: &str = r"\\.\pipe\";

    pub fn make(folder: Option<&Path>) -> anyhow::Result<Self> {
        ensure!(folder.is_none(), "--dir: Windows keeps all named pipes in {}", Self::JURY_FOLDER);
        let create = |path: &Path| match Pipe::create(path) {
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied
                    || has_code(&error, ERROR_PIPE_BUSY) =>
            {
                let name = path.display();
                bail!("another `pipes` is using {name}, or the jury's visualizer is; stop it first")
            }
            pipe => pipe.with_context(|| format!("cannot make the pipe {}", path.display())),
        };
        let paths = [r"\\.\pipe\game.in", r"\\.\pipe\game.out"].map(PathBuf::from);
        Ok(Self { ends: Some([create(&paths[0])?, create(&paths[1])?]), paths })
    }

    pub fn are_where_the_jurys_are(&self) -> bool {
        true
    }

    /// Waits for a solution. It may open the pipes in either order, and read before it opens both.
    pub fn connect<'a>(&mut self) -> io::Result<Channel<'a>> {
        let [input, output] = self.ends.take().ok_or(ErrorKind::AlreadyExists)?;
        while input.far_end() == FarEnd::NotYetOpen {
            // A pipe here serves one solution, so there is no waiting for a second.
            if output.far_end() == FarEnd::Closed {
                return Ok(Channel::new(Pipes { input: None, output }));
            }
            std::thread::sleep(POLL_PERIOD);
            interrupt::check()?;
        }
        Ok(Channel::new(Pipes { input: Some(input), output }))
    }
}

/// Our end of one named pipe.
pub struct Pipe {
    handle: OwnedHandle,
    event: OwnedHandle,
    /// The system writes to this and to `buffer` while `is_busy`. Neither moves when `self` does.
    record: *mut OVERLAPPED,
    buffer: Vec<u8>,
    is_busy: bool,
}

/// The state of the other end.
#[derive(PartialEq)]
enum FarEnd {
    NotYetOpen,
    Open,
    Closed,
}

impl Pipe {
    /// Anonymous pipes cannot be used without blocking, so this one gets a name that nobody knows.
    pub fn private() -> io::Result<(Self, PathBuf)> {
        let path = format!("{}chomp-judge-{:x}", NamedPipes::JURY_FOLDER, getrandom::u64()?);
        Ok((Self::create(path.as_ref())?, path.into()))
    }

    /// Fails with `PermissionDenied` or `ERROR_PIPE_BUSY` if the name is taken.
    fn create(path: &Path) -> io::Result<Self> {
        let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
        // Both ways, because only a pipe that we may read tells the state of its other end.
        let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let mode = PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS;
        let (sent, received) = (BYTES_BUFFERED_TO_SOLUTION, CHUNK as u32);
        // SAFETY: the name ends with a zero, and the handle is new.
        let handle = unsafe {
            owned(CreateNamedPipeW(name.as_ptr(), access, mode, 1, sent, received, 0, null()))
        }?;
        // SAFETY: both pointers are optional, and the handle is new.
        let event = unsafe { owned(CreateEventW(null(), true.into(), false.into(), null())) }?;
        let record = Box::into_raw(Box::default());
        Ok(Self { handle, event, record, buffer: vec![0; CHUNK], is_busy: false })
    }

    fn far_end(&self) -> FarEnd {
        let pipe = self.handle.as_raw_handle();
        // SAFETY: every pointer is optional.
        let peeked = unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut 0, null_mut()) };
        match succeeded(peeked) {
            Ok(()) => FarEnd::Open,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => FarEnd::Closed,
            Err(_) => FarEnd::NotYetOpen,
        }
    }

    /// Set when the read or write in progress is over.
    fn event(&self) -> Option<HANDLE> {
        self.is_busy.then(|| self.event.as_raw_handle())
    }

    /// Begins to write the start of these bytes, unless a write is in progress.
    fn begin_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.begin(|pipe, buffer, record| {
            let length = bytes.len().min(buffer.len());
            buffer[..length].copy_from_slice(&bytes[..length]);
            // SAFETY: the buffer and the record are left alone until the write is over.
            unsafe { WriteFile(pipe, buffer.as_ptr(), length as u32, null_mut(), record) }
        })
    }

    /// Begins to read, unless a read is in progress.
    fn begin_read(&mut self) -> io::Result<()> {
        self.begin(|pipe, buffer, record| {
            // SAFETY: the buffer and the record are left alone until the read is over.
            unsafe { ReadFile(pipe, buffer.as_mut_ptr(), buffer.len() as u32, null_mut(), record) }
        })
    }

    /// How many bytes were read or written, or `WouldBlock` if that is still in progress.
    fn finish(&mut self) -> io::Result<usize> {
        let (pipe, mut length) = (self.handle.as_raw_handle(), 0);
        // SAFETY: the record is that of the last operation on this pipe.
        match succeeded(unsafe { GetOverlappedResult(pipe, self.record, &mut length, 0) }) {
            Err(error) if has_code(&error, ERROR_IO_INCOMPLETE) => {
                Err(ErrorKind::WouldBlock.into())
            }
            result => {
                self.is_busy = false;
                result.map(|()| length as usize)
            }
        }
    }

    fn begin(
        &mut self,
        call: impl FnOnce(HANDLE, &mut [u8], *mut OVERLAPPED) -> i32,
    ) -> io::Result<()> {
        if self.is_busy {
            return Ok(());
        }
        let fresh = OVERLAPPED { hEvent: self.event.as_raw_handle(), ..OVERLAPPED::default() };
        // SAFETY: the record is allocated, and no operation is using it.
        unsafe { self.record.write(fresh) };
        match succeeded(call(self.handle.as_raw_handle(), &mut self.buffer, self.record)) {
            Err(error) if !has_code(&error, ERROR_IO_PENDING) => return Err(error),
            _ => self.is_busy = true,
        }
        Ok(())
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let pipe = self.handle.as_raw_handle();
        // SAFETY: the record came from a box, and is freed only after its operation is over.
        unsafe {
            if self.is_busy {
                CancelIoEx(pipe, self.record);
                GetOverlappedResult(pipe, self.record, &mut 0, true.into());
            }
            drop(Box::from_raw(self.record));
        }
    }
}

pub fn has_code(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}
