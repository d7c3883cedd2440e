//! Finding, starting and ending Python, and reading what it writes: a greeting, then frames of a
//! tag, a length and that many bytes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{self, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::Explored;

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

/// The child's standard output, after the greeting.
type Frames = BufReader<ChildStdout>;

/// A running Python. Dropping it ends it, and on Unix all that it started.
pub struct Child {
    process: process::Child,
    is_ended: bool,
    output: Receiver<Output>,
}

impl Child {
    pub fn start(python: Option<&Path>, script: Vec<u8>) -> Result<(Self, Frames)> {
        let usual = || NAMES.iter().map(Path::new).collect();
        let mut failures = Vec::new();
        for program in python.map_or_else(usual, |given| vec![given]) {
            let failure = match Self::spawn(program, script.clone()) {
                Ok((mut child, greeted)) => match greeted.recv_timeout(LONGEST_SILENCE) {
                    Ok(Some(frames)) => return Ok((child, frames)),
                    _ => {
                        let said = child.finish()?.1.start;
                        format!("answered {}", chomp_text::quote(said.trim_ascii()))
                    }
                },
                Err(error) if error.kind() == io::ErrorKind::NotFound => "was not found".into(),
                Err(error) => format!("did not start ({error})"),
            };
            failures.push(format!("{} {failure}", program.display()));
        }
        let failures = failures.join(", and ");
        bail!(
            "this command needs Python 3.8 or later, but {failures}; install it from python.org, \
             or name it with --python"
        )
    }

    fn spawn(program: &Path, script: Vec<u8>) -> io::Result<(Self, Receiver<Option<Frames>>)> {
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
        // A failure here shows as a missing greeting, or as frames that end early.
        thread::spawn(move || stdin.write_all(&script));
        let output = in_thread(move || Output::read(stderr));
        Ok((Self { process, is_ended: false, output }, in_thread(move || pass_greeting(stdout))))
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

/// Unlike a thread's handle, a channel can be waited on with a time limit.
fn in_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    result
}

fn pass_greeting(mut pipe: Frames) -> Option<Frames> {
    let mut banner = (&mut pipe).take(1 << 16).split(b'\n');
    banner.any(|line| line.is_ok_and(|line| line == GREETING)).then_some(pipe)
}

/// The whole game, or `None` if the frames end early.
pub fn collect(mut frames: Frames) -> Result<Option<Explored>> {
    let (mut explored, mut head) = (Explored::default(), [0; 5]);
    while frames.read_exact(&mut head).is_ok() {
        let [tag, length @ ..] = head;
        let mut content = vec![0; u32::from_le_bytes(length) as usize];
        let Ok(()) = frames.read_exact(&mut content) else { break };
        let text = || String::from_utf8_lossy(&content);
        match tag {
            b'P' => explored.positions += &text(),
            b'M' => {
                let (words, _) = content.as_chunks();
                explored.moves.extend(words.iter().map(|&word| u32::from_ne_bytes(word)));
            }
            b'=' => return Ok(Some(explored)),
            b'!' => bail!(chomp_text::printable(&text())),
            b'L' => bail!(
                "{}\nDoes every line of play end? If so, and the game is just large, --limits 10 \
                 makes the limits ten times as high.",
                chomp_text::printable(&text())
            ),
            // A sign of life.
            _ => {}
        }
    }
    Ok(None)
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
