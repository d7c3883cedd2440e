//! The floor: what it costs merely to hold a spy's side of run 1.
//!
//! The benchmark compiles this file alone, beside a recording of the spy. The judge's bot is
//! reproducible, so the recording stays legal, and the judge drives both programs alike.

use std::io::{self, BufRead, Write};

/// The spy's lines, and an empty line wherever it read one.
static SCRIPT: &[u8] = include_bytes!("script");
static SECRET: &[u8] = include_bytes!("test-01.secret");

fn main() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut line = Vec::new();
    input.read_until(b'\n', &mut line)?;
    if line == b"2\n" {
        return output.write_all(SECRET);
    }
    for step in SCRIPT.split_inclusive(|&byte| byte == b'\n') {
        if step == b"\n" {
            line.clear();
            input.read_until(b'\n', &mut line)?;
        } else {
            // Standard output is line-buffered, so this is one flushed write.
            output.write_all(step)?;
        }
    }
    Ok(())
}
