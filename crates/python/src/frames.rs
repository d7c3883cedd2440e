//! What the child writes: a greeting, then frames of a tag, a length and that many bytes.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, SyncSender};
use std::time::Duration;

use crate::{Error, Explored};

/// Anything before this line comes from whatever starts Python.
const GREETING: &[u8] = b"chomp-python";
/// The child watches its own time, so this only catches one that does not run our code.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(20);

pub struct Frame {
    tag: u8,
    content: Vec<u8>,
}

/// Passes frames on until the pipe ends or nobody wants them.
pub fn forward(mut pipe: impl BufRead, frames: &SyncSender<Frame>) -> io::Result<()> {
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
        if frames.send(Frame { tag, content }).is_err() {
            return Ok(());
        }
    }
}

/// The whole game, or `None` if the frames end early.
pub fn collect(frames: &Receiver<Frame>) -> Result<Option<Explored>, Error> {
    let mut explored = Explored::default();
    for Frame { tag, content } in frames {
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
