//! Running a compiler, within limits of its own.

use std::path::PathBuf;

use chomp_jury::transport::{Heard, Transport};
use chomp_text::printable;

use crate::process::command::SolutionCommand;
use crate::process::launcher::{Launcher, Role};
use crate::process::limits::{Ending, Limits};
use crate::process::{POLL_PERIOD, interrupt};

const MEMORY_MB: f64 = 2048.0;
/// A compiler that prints more is stopped.
const MOST_PRINTED_MB: usize = 4;
/// The first errors are the ones that matter.
const SHOWN_BYTES: usize = 8 << 10;

/// The compiler's message, unless it succeeds.
pub fn failure(
    compiler: SolutionCommand,
    cpu_seconds: f64,
    hidden: &[PathBuf],
) -> anyhow::Result<Option<String>> {
    let limits = Limits { memory_mb: MEMORY_MB, ..Limits::with_time(cpu_seconds) };
    let launcher = Launcher::new(compiler, limits).hiding(hidden.to_vec());
    let (run, mut channel) = launcher.start(Role::Compiler)?;
    channel.close_when_sent();
    channel.copy_output(SHOWN_BYTES);
    let mut printed = 0;
    let is_flood = loop {
        // A plain read would not notice Ctrl-C.
        while channel.peek_line(SHOWN_BYTES, POLL_PERIOD)?.is_none() {}
        match channel.next_line(SHOWN_BYTES)? {
            Heard::Line(text) | Heard::Overlong(text) => printed += text.len() + 1,
            Heard::End => break false,
        }
        if printed > MOST_PRINTED_MB << 20 {
            run.stop();
            break true;
        }
    };
    let ending = run.report()?.ending;
    interrupt::check()?;

    let said = String::from_utf8_lossy(&channel.take_copy()).replace("\r\n", "\n");
    let said = printable(said.trim_end());
    let why = match ending {
        _ if is_flood => Some(format!("the compiler printed over {MOST_PRINTED_MB} MB")),
        Ending::Exited(0) => return Ok(None),
        Ending::Exited(_) if !said.is_empty() => None,
        ending => Some(format!("the compiler failed: {}", ending.describe(&limits))),
    };
    let cut = (printed > SHOWN_BYTES).then(|| "[the rest is left out]".to_owned());
    let parts = [Some(said).filter(|it| !it.is_empty()), cut, why];
    Ok(Some(parts.into_iter().flatten().collect::<Vec<_>>().join("\n")))
}
