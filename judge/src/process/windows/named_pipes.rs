//! The named pipes through which the jury's visualizer talks to a solution.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use windows_sys::Win32::Foundation::ERROR_PIPE_BUSY;

use super::pipes::{FarEnd, Pipe, Pipes, has_code};
use crate::process::channel::Channel;
use crate::process::{POLL_PERIOD, interrupt};

/// Named from the solution's side.
const INPUT: &str = r"\\.\pipe\game.in";
const OUTPUT: &str = r"\\.\pipe\game.out";

/// The pipes, until a channel takes them over.
pub struct NamedPipes(Option<[Pipe; 2]>);

impl NamedPipes {
    /// Where the jury's visualizer makes them.
    pub const JURY_FOLDER: &str = r"\\.\pipe\";

    pub fn make(folder: Option<&Path>) -> anyhow::Result<Self> {
        ensure!(folder.is_none(), "--dir: Windows keeps all named pipes in {}", Self::JURY_FOLDER);
        Ok(Self(Some([create(INPUT)?, create(OUTPUT)?])))
    }

    /// The input's and the output's.
    pub fn paths(&self) -> [&Path; 2] {
        [INPUT, OUTPUT].map(Path::new)
    }

    pub fn are_where_the_jurys_are(&self) -> bool {
        true
    }

    /// Waits for a solution. It may open the pipes in either order, and read before it opens both.
    pub fn connect<'a>(&mut self) -> io::Result<Channel<'a>> {
        let [input, output] = self.0.take().ok_or(ErrorKind::AlreadyExists)?;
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

fn create(name: &str) -> anyhow::Result<Pipe> {
    match Pipe::create(Path::new(name)) {
        Err(error)
            if error.kind() == ErrorKind::PermissionDenied || has_code(&error, ERROR_PIPE_BUSY) =>
        {
            bail!("another `pipes` is using {name}, or the jury's visualizer is; stop it first")
        }
        pipe => pipe.with_context(|| format!("cannot make the pipe {name}")),
    }
}
