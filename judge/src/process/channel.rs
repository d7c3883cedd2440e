//! Two pipes to a solution that may stop reading, flood us, or vanish at any moment.
//!
//! While the solution keeps up, an exchange costs one `write` and one blocking `read`. Nothing here
//! has a deadline: a stuck solution is ended at the wall limit, and that closes the pipes.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use chomp_jury::dialogue::Transport;

use super::system::Pipes;
use super::{CHUNK, POLL_PERIOD, interrupt};

pub struct Channel<'a> {
    pipes: Pipes,
    outbox: Outbox<'a>,
    input: Input,

    /// `received[start..end]` has not been handed out yet.
    received: Vec<u8>,
    start: usize,
    end: usize,
    /// So many bytes from `start` on are known to hold no line end.
    scanned: usize,
    ended: bool,
    pub progress: Progress,
    /// A copy of the output, up to `most_copied` bytes.
    copy: Vec<u8>,
    most_copied: usize,
    /// Grows whenever output arrives.
    pub reads: Arc<AtomicU64>,
}

/// How much of the solution's output has arrived.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Nothing,
    MidLine,
    WholeLines,
}

/// The state of the solution's input.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Open,
    ClosingWhenSent,
    Closed,
    /// The solution closed it before it had been given everything.
    Refused,
}

impl<'a> Transport<'a> for Channel<'a> {
    fn begin_with(&mut self, text: impl Read + 'a) {
        self.outbox.stream = Some(Box::new(text));
    }

    fn send(&mut self, text: &[u8]) -> io::Result<()> {
        self.outbox.queued.extend(text);
        while self.outbox.queued.len() > CHUNK && self.flush()? {
            self.pipes.wait_to_write(POLL_PERIOD)?;
            interrupt::check()?;
        }
        Ok(())
    }

    fn close_when_sent(&mut self) {
        if self.input == Input::Open {
            self.input = Input::ClosingWhenSent;
        }
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn next_line(&mut self, longest: usize) -> io::Result<Option<&[u8]>> {
        while !self.has_line(longest) {
            interrupt::check()?;
            let is_sending = self.flush()?;
            let may_read = !is_sending || self.pipes.wait_to_read(true, POLL_PERIOD)?;
            if may_read && !self.receive()? {
                self.pipes.wait_to_read(is_sending, POLL_PERIOD)?;
            }
        }
        let length = std::mem::take(&mut self.scanned);
        let line = &self.received[self.start..][..length];
        let is_complete = self.start + length < self.end;
        self.start += length + usize::from(is_complete);
        Ok((is_complete || length > 0).then_some(line))
    }
}

impl Channel<'_> {
    pub(super) fn new(pipes: Pipes) -> Self {
        Self {
            pipes,
            outbox: Outbox::default(),
            input: Input::Open,
            received: Vec::new(),
            start: 0,
            end: 0,
            scanned: 0,
            ended: false,
            progress: Progress::Nothing,
            copy: Vec::new(),
            most_copied: 0,
            reads: Arc::default(),
        }
    }

    /// From now on, keeps the solution's output as it comes.
    pub fn copy_output(&mut self, most_bytes: usize) {
        self.most_copied = most_bytes;
    }

    pub fn take_copy(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.copy)
    }

    /// The bytes that `next_line` will hand out, unless they take longer than this to come.
    pub fn peek_line(&mut self, longest: usize, patience: Duration) -> io::Result<Option<&[u8]>> {
        let deadline = Instant::now() + patience;
        while !self.has_line(longest) {
            interrupt::check()?;
            let time_left = deadline.saturating_duration_since(Instant::now());
            let is_sending = self.flush()?;
            if self.pipes.wait_to_read(is_sending, time_left)? {
                self.receive()?;
            } else if time_left.is_zero() {
                return Ok(None);
            }
        }
        Ok(Some(&self.received[self.start..][..self.scanned]))
    }

    /// Whether the solution has yet to take some of its input. Only run 2's channel can tell, and
    /// only until it is asked to close.
    pub fn has_unread_input(&mut self) -> io::Result<bool> {
        Ok(self.flush()? || self.input == Input::Refused || self.pipes.holds_unread_input()?)
    }

    /// Whether a line is whole, too long or the last one. Its length is then `scanned`.
    fn has_line(&mut self, longest: usize) -> bool {
        let fresh = &self.received[self.start + self.scanned..self.end];
        let line_end = fresh.iter().position(|&byte| byte == b'\n');
        self.scanned += line_end.unwrap_or(fresh.len());
        line_end.is_some() || self.scanned > longest || self.ended
    }

    /// Reads once, and tells whether that brought output or its end.
    fn receive(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.received.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.received.len() - self.end < CHUNK {
            self.received.resize(self.end + 2 * CHUNK, 0);
        }
        let length = match self.pipes.read(&mut self.received[self.end..]) {
            Err(error) if is_transient(&error) => return Ok(false),
            length => length?,
        };
        let copied = length.min(self.most_copied.saturating_sub(self.copy.len()));
        self.copy.extend(&self.received[self.end..][..copied]);
        self.progress = match self.received[self.end..][..length].last() {
            Some(b'\n') => Progress::WholeLines,
            Some(_) => Progress::MidLine,
            None => self.progress,
        };
        self.end += length;
        self.ended = length == 0;
        self.reads.fetch_add(u64::from(!self.ended), Ordering::Relaxed);
        Ok(true)
    }

    /// Sends what the pipe takes now, and tells whether anything is left.
    fn flush(&mut self) -> io::Result<bool> {
        while matches!(self.input, Input::Open | Input::ClosingWhenSent) {
            let next = self.outbox.next_part()?;
            if next.is_empty() {
                if self.input == Input::ClosingWhenSent {
                    self.close_input(Input::Closed);
                }
                return Ok(false);
            }
            match self.pipes.write(next.as_slices().0) {
                Ok(length) if length == next.len() => next.clear(),
                Ok(length) => drop(next.drain(..length)),
                Err(error) if is_transient(&error) => return Ok(true),
                // A solution need not read to the end; its output decides the verdict.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                    self.close_input(Input::Refused);
                }
                Err(error) => return Err(error),
            }
        }
        self.outbox = Outbox::default();
        Ok(false)
    }

    fn close_input(&mut self, state: Input) {
        self.pipes.close_input();
        self.input = state;
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Text that waits until the solution has room for it.
#[derive(Default)]
struct Outbox<'a> {
    /// A long text that is read as it goes out; `queued` follows it.
    stream: Option<Box<dyn Read + 'a>>,
    from_stream: VecDeque<u8>,
    queued: VecDeque<u8>,
}

impl Outbox<'_> {
    /// The bytes that go out next, which the caller removes once they have. Empty at the end.
    fn next_part(&mut self) -> io::Result<&mut VecDeque<u8>> {
        if let (Some(stream), true) = (&mut self.stream, self.from_stream.is_empty()) {
            let mut chunk = Vec::with_capacity(CHUNK);
            if stream.take(CHUNK as u64).read_to_end(&mut chunk)? == 0 {
                self.stream = None;
            }
            self.from_stream = chunk.into();
        }
        Ok(if self.stream.is_some() { &mut self.from_stream } else { &mut self.queued })
    }
}
