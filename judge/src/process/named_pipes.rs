//! The named pipes through which the jury's visualizer talks to a solution.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use nix::libc::{ENXIO, O_NONBLOCK};
use nix::sys::stat::Mode;

use super::channel::{Channel, GLANCE};
use super::interrupt;

/// Named from the solution's side.
pub struct NamedPipes {
    pub input: NamedPipe,
    pub output: NamedPipe,
}

impl NamedPipes {
    pub fn make(folder: &Path) -> anyhow::Result<Self> {
        let input = NamedPipe::make(folder.join("game.in"))?;
        Ok(Self { input, output: NamedPipe::make(folder.join("game.out"))? })
    }

    /// Waits for a solution. It may open the pipes in either order, and read before it opens both.
    pub fn connect<'a>(&self) -> io::Result<Channel<'a>> {
        let output = File::options().read(true).custom_flags(O_NONBLOCK).open(&self.output.path)?;
        loop {
            match File::options().write(true).custom_flags(O_NONBLOCK).open(&self.input.path) {
                // Nobody reads it yet.
                Err(error) if error.raw_os_error() == Some(ENXIO) => std::thread::sleep(GLANCE),
                input => return Channel::named(input?.into(), output.into()),
            }
            interrupt::check()?;
        }
    }
}

/// Removed when dropped, unless it was there before.
pub struct NamedPipe {
    pub path: PathBuf,
    is_ours: bool,
}

impl NamedPipe {
    fn make(path: PathBuf) -> anyhow::Result<Self> {
        let name = path.display();
        if let Ok(existing) = fs::symlink_metadata(&path) {
            let is_pipe = existing.file_type().is_fifo();
            ensure!(is_pipe, "{name} is not a named pipe; remove it, or choose another --dir");
            return Ok(Self { path, is_ours: false });
        }
        nix::unistd::mkfifo(&path, Mode::S_IRUSR | Mode::S_IWUSR)
            .map_err(io::Error::from)
            .with_context(|| format!("cannot make the pipe {name}"))?;
        Ok(Self { path, is_ours: true })
    }
}

impl Drop for NamedPipe {
    fn drop(&mut self) {
        if self.is_ours {
            let _ = fs::remove_file(&self.path);
        }
    }
}
