//! Two pipes to a solution that may stop reading, flood us, or vanish at any moment.
//!
//! While the solution keeps up, an exchange costs one `write` and one blocking `read`. Nothing here
//! has a deadline: a stuck solution is ended at the wall limit, and that closes the pipes.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use chomp_jury::Transport;

use super::system::Pipes;
use super::{CHUNK, POLL_PERIOD, interrupt};

pub struct Channel<'a> {
    pipes: Pipes,
    outbox: Outbox<'a>,
    pub inbox: Inbox,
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
        self.outbox.is_complete = true;
    }

    fn has_ended(&self) -> bool {
        self.inbox.has_ended
    }

    fn next_line(&mut self, longest: usize) -> io::Result<Option<&[u8]>> {
        while !self.inbox.has_line(longest) {
            interrupt::check()?;
            // A read may block, so it is tried at once only when nothing is left to send.
            if self.flush()? || !self.receive()? {
                self.exchange(POLL_PERIOD)?;
            }
        }
        Ok(self.inbox.take_line())
    }
}

impl Channel<'_> {
    pub(super) fn new(pipes: Pipes) -> Self {
        Self { pipes, outbox: Outbox::default(), inbox: Inbox::default() }
    }

    /// The bytes that `next_line` will hand out, unless they take longer than this to come.
    pub fn peek_line(&mut self, longest: usize, patience: Duration) -> io::Result<Option<&[u8]>> {
        let deadline = Instant::now() + patience;
        while !self.inbox.has_line(longest) {
            let time_left = deadline.saturating_duration_since(Instant::now());
            if !self.exchange(time_left)? && time_left.is_zero() {
                return Ok(None);
            }
        }
        Ok(Some(&self.inbox.bytes[self.inbox.start..][..self.inbox.scanned]))
    }

    /// Whether the solution has yet to take some of its input. Only run 2's channel can tell, and
    /// only until it is asked to close.
    pub fn has_unread_input(&mut self) -> io::Result<bool> {
        Ok(self.flush()? || self.outbox.is_refused || self.pipes.holds_unread_input()?)
    }

    /// Sends what it can, and waits at most so long for output. Tells whether some came, or its end.
    pub fn exchange(&mut self, patience: Duration) -> io::Result<bool> {
        interrupt::check()?;
        let is_sending = self.flush()?;
        Ok(self.pipes.wait_to_read(is_sending, patience)? && self.receive()?)
    }

    /// Reads once, and tells whether that brought output or its end.
    fn receive(&mut self) -> io::Result<bool> {
        match self.pipes.read() {
            Err(error) if is_transient(&error) => return Ok(false),
            bytes => self.inbox.add(bytes?),
        }
        Ok(true)
    }

    /// Sends what the pipe takes now, and tells whether anything is left.
    fn flush(&mut self) -> io::Result<bool> {
        while let Some(next) = self.outbox.next_part()? {
            match self.pipes.write(next.as_slices().0) {
                Ok(length) if length == next.len() => next.clear(),
                Ok(length) => drop(next.drain(..length)),
                Err(error) if is_transient(&error) => return Ok(true),
                // A solution need not read to the end; its output decides the verdict.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                    self.outbox =
                        Outbox { is_complete: true, is_refused: true, ..Outbox::default() };
                }
                Err(error) => return Err(error),
            }
        }
        if self.outbox.is_complete {
            self.pipes.input = None;
        }
        Ok(false)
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
    /// Once all is sent, the solution's input is closed.
    is_complete: bool,
    /// The solution closed its input before it had been given everything.
    is_refused: bool,
}

impl Outbox<'_> {
    /// The bytes that go out next, which the caller removes once they have.
    fn next_part(&mut self) -> io::Result<Option<&mut VecDeque<u8>>> {
        if let (Some(stream), true) = (&mut self.stream, self.from_stream.is_empty()) {
            let mut chunk = Vec::with_capacity(CHUNK);
            if stream.take(CHUNK as u64).read_to_end(&mut chunk)? == 0 {
                self.stream = None;
            }
            self.from_stream = chunk.into();
        }
        Ok([&mut self.from_stream, &mut self.queued].into_iter().find(|part| !part.is_empty()))
    }
}

/// The solution's output so far.
#[derive(Default)]
pub struct Inbox {
    /// From `start` on, they have not been handed out yet.
    bytes: Vec<u8>,
    start: usize,
    /// So many bytes from `start` on are known to hold no line end.
    scanned: usize,
    has_ended: bool,
    pub last_byte: Option<u8>,
    /// A copy of the output, up to `most_copied` bytes.
    pub copy: Vec<u8>,
    pub most_copied: usize,
    /// Grows whenever output arrives.
    pub reads: Arc<AtomicU64>,
}

impl Inbox {
    /// No bytes mean the end.
    fn add(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend(bytes);
        self.copy.extend(bytes.iter().take(self.most_copied - self.copy.len()));
        self.last_byte = bytes.last().copied().or(self.last_byte);
        self.has_ended = bytes.is_empty();
        self.reads.fetch_add(u64::from(!self.has_ended), Ordering::Relaxed);
    }

    /// Whether a line is whole, too long or the last one. Its length is then `scanned`.
    fn has_line(&mut self, longest: usize) -> bool {
        let fresh = &self.bytes[self.start + self.scanned..];
        let line_end = fresh.iter().position(|&byte| byte == b'\n');
        self.scanned += line_end.unwrap_or(fresh.len());
        line_end.is_some() || self.scanned > longest || self.has_ended
    }

    fn take_line(&mut self) -> Option<&[u8]> {
        let length = std::mem::take(&mut self.scanned);
        let line = &self.bytes[self.start..][..length];
        let is_whole = self.start + length < self.bytes.len();
        self.start += length + usize::from(is_whole);
        (is_whole || length > 0).then_some(line)
    }
}
