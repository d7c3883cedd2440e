//! `solve-game`: who wins a combinatorial game, and with which move.

mod allocator;
mod arguments;
mod commands;
mod dot;
mod keyboard;
mod mode;
mod progress;
mod report;
mod table;

use std::io::{self, Write};
use std::process::ExitCode;

use chomp_games::Error;

fn main() -> ExitCode {
    let Err(error) = commands::run() else { return ExitCode::SUCCESS };
    let code = match error.downcast_ref() {
        Some(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Some(Error::Output(_)) => 1,
        _ => 2,
    };
    // If stderr is gone too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(code)
}
