//! Our ends of a solution's input and output, with and without names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, Flock, FlockArg, OFlag, fcntl};
use nix::libc::{ENXIO, O_NONBLOCK};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::stat::Mode;

use crate::process::channel::Channel;
use crate::process::{CHUNK, POLL_PERIOD, interrupt};

pub struct Pipes {
    /// Never blocks.
    pub input: Option<File>,
    /// A copy of the solution's end of its input, which shows what it has not read.
    far_end: Option<OwnedFd>,
    output: File,
    buffer: Vec<u8>,
    /// The path of a named input, until the first output comes.
    named_input: Option<PathBuf>,
}

impl Pipes {
    pub fn new(input: OwnedFd, far_end: Option<OwnedFd>, output: OwnedFd) -> io::Result<Self> {
        set_nonblocking(&input)?;
        let (input, output) = (Some(input.into()), output.into());
        Ok(Self { input, far_end, output, buffer: vec![0; CHUNK], named_input: None })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.input.as_mut().ok_or(ErrorKind::BrokenPipe)?.write(bytes)
    }

    pub fn holds_unread_input(&self) -> io::Result<bool> {
        Ok(ready([self.far_end.as_ref().map(AsFd::as_fd)], None, Duration::ZERO)? == [true])
    }

    /// May block until there is output. No bytes mean its end.
    pub fn read(&mut self) -> io::Result<&[u8]> {
        let mut length = self.output.read(&mut self.buffer)?;
        if let Some(path) = self.named_input.as_ref().filter(|_| length == 0) {
            // A named pipe reads as ended until somebody opens it for writing, so only the input
            // shows whether the solution is still there. `poll` would not tell on macOS.
            if open_if_read(path).is_ok_and(|input| input.is_some()) {
                std::thread::sleep(POLL_PERIOD);
                return Err(ErrorKind::WouldBlock.into());
            }
            // It may have printed just before it left.
            length = self.output.read(&mut self.buffer)?;
        }
        self.named_input = None;
        Ok(&self.buffer[..length])
    }

    /// Tells whether there is output. With `or_write`, room in the input also ends the wait.
    pub fn wait_to_read(&mut self, or_write: bool, patience: Duration) -> io::Result<bool> {
        let input = self.input.as_ref().filter(|_| or_write).map(AsFd::as_fd);
        Ok(ready([Some(self.output.as_fd())], input, patience)? == [true])
    }

    pub fn wait_to_write(&mut self, patience: Duration) -> io::Result<()> {
        ready([], self.input.as_ref().map(AsFd::as_fd), patience).map(drop)
    }
}

/// The pipes through which the jury's visualizer talks to a solution.
pub struct NamedPipes {
    /// The solution's input and output.
    pub paths: [PathBuf; 2],
    /// Those that were not there before, and are removed at the end.
    made: Vec<PathBuf>,
    /// On the folder, since macOS cannot lock a pipe.
    _lock: Option<Flock<File>>,
}

impl NamedPipes {
    /// Where the jury's visualizer makes them.
    pub const JURY_FOLDER: &str = "/tmp";

    pub fn make(folder: Option<&Path>) -> anyhow::Result<Self> {
        let folder = folder.map_or_else(std::env::temp_dir, Path::to_owned);
        let lock = File::open(&folder).map(|it| Flock::lock(it, FlockArg::LockExclusiveNonblock));
        if let Ok(Err((_, Errno::EWOULDBLOCK))) = lock {
            let name = folder.display();
            bail!("another `pipes` is using {name}; stop it, or choose another --dir");
        }
        // Some file systems have no locks, and a missing folder is named below.
        let _lock = lock.ok().and_then(Result::ok);
        let paths = ["game.in", "game.out"].map(|name| folder.join(name));
        let mut pipes = Self { paths, made: Vec::new(), _lock };
        for path in &pipes.paths {
            let name = path.display();
            if let Ok(existing) = fs::symlink_metadata(path) {
                let is_pipe = existing.file_type().is_fifo();
                ensure!(is_pipe, "{name} is not a named pipe; remove it, or choose another --dir");
            } else {
                nix::unistd::mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)
                    .map_err(io::Error::from)
                    .with_context(|| format!("cannot make the pipe {name}"))?;
                pipes.made.push(path.clone());
            }
        }
        Ok(pipes)
    }

    pub fn are_where_the_jurys_are(&self) -> bool {
        let jurys = Path::new(Self::JURY_FOLDER).join("game.in");
        fs::canonicalize(jurys).ok() == fs::canonicalize(&self.paths[0]).ok()
    }

    /// Waits for a solution. It may open the pipes in either order, and read before it opens both.
    pub fn connect<'a>(&mut self) -> io::Result<Channel<'a>> {
        let output = File::options().read(true).custom_flags(O_NONBLOCK).open(&self.paths[1])?;
        loop {
            if let Some(input) = open_if_read(&self.paths[0])? {
                let pipes = Pipes::new(input.into(), None, output.into())?;
                return Ok(Channel::new(Pipes {
                    named_input: Some(self.paths[0].clone()),
                    ..pipes
                }));
            }
            std::thread::sleep(POLL_PERIOD);
            interrupt::check()?;
        }
    }
}

impl Drop for NamedPipes {
    fn drop(&mut self) {
        self.made.iter().for_each(|path| drop(fs::remove_file(path)));
    }
}

/// Opens a named pipe for writing, if somebody has it open for reading.
fn open_if_read(path: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).custom_flags(O_NONBLOCK).open(path) {
        Err(error) if error.raw_os_error() == Some(ENXIO) => Ok(None),
        file => file.map(Some),
    }
}

pub fn set_nonblocking(pipe: &impl AsFd) -> io::Result<()> {
    fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok(())
}

/// Waits until a source can be read, the sink can be written, a signal comes or time is up.
/// Tells which sources can be read.
pub fn ready<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    sink: Option<BorrowedFd>,
    patience: Duration,
) -> io::Result<[bool; N]> {
    let reading = sources.iter().flatten().map(|&fd| PollFd::new(fd, PollFlags::POLLIN));
    let writing = sink.map(|fd| PollFd::new(fd, PollFlags::POLLOUT));
    let mut watched: Vec<_> = reading.chain(writing).collect();
    let milliseconds = u16::try_from(patience.as_micros().div_ceil(1000)).unwrap_or(u16::MAX);
    match poll(&mut watched, milliseconds) {
        Ok(_) | Err(Errno::EINTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut answers = watched.iter().map(|fd| fd.any().unwrap_or(true));
    Ok(sources.map(|source| source.is_some() && answers.next() == Some(true)))
}
