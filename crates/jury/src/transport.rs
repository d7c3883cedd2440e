//! What the dialogue needs of its line to a solution.

use std::io::{self, Read};

/// A solution's input and output. The solution may stop reading, flood us, or vanish at any moment.
pub trait Transport<'a> {
    /// Sets the text that the solution gets before anything else.
    fn begin_with(&mut self, text: impl Read + 'a);

    /// Queues text for the solution. If that has fallen far behind, waits for it to read.
    fn send(&mut self, text: &[u8]) -> io::Result<()>;

    /// Closes the solution's input once it has been given everything.
    fn close_when_sent(&mut self);

    /// Waits for a line of at most `longest` bytes, sending all the while.
    fn next_line(&mut self, longest: usize) -> io::Result<Heard<'_>>;

    /// Whether the solution's output has run out, perhaps in the middle of a line.
    fn has_ended(&self) -> bool;
}

pub enum Heard<'a> {
    /// Without its `\n`, which the last line may lack.
    Line(&'a [u8]),
    /// The start of a line that is over the limit.
    Overlong(&'a [u8]),
    End,
}
