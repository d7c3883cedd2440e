//! Finding, starting and ending Python, and reading what it writes: a greeting, then frames of a
//! tag, a length and that many bytes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use crate::{Error, Explored};

/// On Windows, `python` and `python3` may be stubs that only point to the Store.
const NAMES: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

/// Any Python can parse this. The working folder leaves the path, since a student's `struct.py`
/// there would hide the standard one.
const BOOTSTRAP: &str = "import sys; sys.version_info >= (3, 8) or sys.exit('it is too old'); \
    sys.path[:] = filter(None, sys.path); exec(sys.stdin.buffer.readline())";

/// Anything before this line comes from whatever starts Python.
const GREETING: &[u8] = b"chomp-python";
/// The child watches its own time, so this only catches one that does not run our code.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// So much is kept of the start of what the file prints, and of its end.
const KEPT_BYTES: usize = 2000;

/// A tag and its content.
type Frame = (u8, Vec<u8>);

/// A Python that has greeted us. Dropping it ends it, and on Unix all that it started.
pub struct Child {
    process: process::Child,
    is_ended: bool,
    frames: Receiver<Frame>,
    output: Receiver<Output>,
}

impl Child {
    pub fn start(python: Option<&Path>, script: Vec<u8>) -> Result<Self, Error> {
        let usual = || NAMES.iter().map(Path::new).collect();
        let mut failures = Vec::new();
        for program in python.map_or_else(usual, |given| vec![given]) {
            let failure = match Self::spawn(program, script.clone()) {
                Ok(child) if child.frames.recv_timeout(LONGEST_SILENCE).is_ok() => {
                    return Ok(child);
                }
                Ok(mut child) => {
                    let said = child.finish()?.1.start;
                    format!("answered {}", chomp_text::quote(said.trim_ascii()))
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => "was not found".into(),
                Err(error) => format!("did not start ({error})"),
            };
            failures.push(format!("{} {failure}", program.display()));
        }
        Err(Error::NoPython(failures.join(", and ")))
    }

    fn spawn(program: &Path, script: Vec<u8>) -> io::Result<Self> {
        let mut command = Command::new(program);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process = command
            .args(["-B", "-c", BOOTSTRAP])
            // A set of strings then lists its moves in the same order every time.
            .env("PYTHONHASHSEED", "0")
            .env("PYTHONIOENCODING", "utf-8:backslashreplace")
            .env_remove("PYTHONINSPECT")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        const PIPED: &str = "all three streams are piped";
        let mut stdin = process.stdin.take().expect(PIPED);
        let stdout = BufReader::new(process.stdout.take().expect(PIPED));
        let stderr = process.stderr.take().expect(PIPED);
        let ((frame_sender, frames), (output_sender, output)) =
            (mpsc::sync_channel(16), mpsc::channel());
        // A failure in any of these shows as frames that end early.
        thread::spawn(move || stdin.write_all(&script));
        thread::spawn(move || forward(stdout, &frame_sender));
        thread::spawn(move || output_sender.send(Output::read(stderr)));
        Ok(Self { process, is_ended: false, frames, output })
    }

    /// The whole game, or `None` if the frames end early.
    pub fn collect(&self) -> Result<Option<Explored>, Error> {
        let mut explored = Explored::default();
        for (tag, content) in &self.frames {
            let text = || String::from_utf8_lossy(&content);
            match tag {
                b'P' => explored.positions += &text(),
                b'M' => {
                    let (words, _) = content.as_chunks();
                    explored.moves.extend(words.iter().map(|&word| u32::from_ne_bytes(word)));
                }
                b'=' => return Ok(Some(explored)),
                b'!' => return Err(Error::Rules(chomp_text::printable(&text()))),
                b'L' => return Err(Error::Outgrown(chomp_text::printable(&text()))),
                // A sign of life.
                _ => {}
            }
        }
        Ok(None)
    }

    /// Ends the child, if it has not ended.
    pub fn finish(&mut self) -> io::Result<(ExitStatus, Output)> {
        // The pipe closes as the child ends, unless a process that the file started holds it.
        let patience = Duration::from_secs(1);
        let output = self.output.recv_timeout(patience);
        let status = self.end()?;
        Ok((status, output.or_else(|_| self.output.recv_timeout(patience)).unwrap_or_default()))
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.is_ended, true) {
            #[cfg(unix)]
            // SAFETY: the call takes no pointer. The child is not yet reaped, so its number still
            // names its own group.
            unsafe {
                libc::killpg(self.process.id().cast_signed(), libc::SIGKILL);
            }
            self.process.kill()?;
        }
        self.process.wait()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // It fails only if the child is gone already.
        let _ = self.end();
    }
}

/// Passes frames on until the pipe ends or nobody wants them.
fn forward(mut pipe: impl BufRead, frames: &SyncSender<Frame>) -> io::Result<()> {
    let mut banner = (&mut pipe).take(1 << 16).split(b'\n');
    if !banner.any(|line| line.is_ok_and(|line| line == GREETING)) {
        return Ok(());
    }
    loop {
        let mut head = [0; 5];
        pipe.read_exact(&mut head)?;
        let [tag, length @ ..] = head;
        let mut content = vec![0; u32::from_le_bytes(length) as usize];
        pipe.read_exact(&mut content)?;
        if frames.send((tag, content)).is_err() {
            return Ok(());
        }
    }
}

/// What the child wrote besides its frames.
#[derive(Default)]
pub struct Output {
    start: Vec<u8>,
    end: Vec<u8>,
    is_cut: bool,
}

impl Output {
    fn read(mut pipe: impl Read) -> Self {
        let (mut output, mut buffer) = (Self::default(), vec![0; 1 << 16]);
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            let room = KEPT_BYTES - output.start.len();
            output.start.extend(&buffer[..count.min(room)]);
            output.is_cut |= count > room;
            output.end.extend(&buffer[..count]);
            output.end.drain(..output.end.len().saturating_sub(KEPT_BYTES));
        }
        output
    }

    /// What the file printed; and `line N: `, if Python's `faulthandler` ended it for hanging.
    pub fn without_dump(&self) -> (String, Option<String>) {
        const DUMP: &str = "Timeout (";
        let (start, end) =
            (String::from_utf8_lossy(&self.start), String::from_utf8_lossy(&self.end));
        let place = end.rsplit_once(DUMP).map(|(_, dump)| {
            let line = dump.split_once("\"<rules>\", ").and_then(|(_, at)| at.split_once(" in "));
            line.map_or(String::new(), |(line, _)| format!("{line}: "))
        });
        let printed = start.rsplit_once(DUMP).filter(|_| place.is_some());
        let more = if self.is_cut && printed.is_none() { "\n..." } else { "" };
        let printed = printed.map_or(&*start, |(before, _)| before);
        (printed.trim_end().replace("\r\n", "\n") + more, place)
    }
}
