//! `solve-game`: who wins a combinatorial game, and with which move.

mod allocator;
mod arguments;
mod commands;
mod keyboard;
mod mode;
mod progress;
mod report;
mod table;

use std::io::{self, Write};
use std::process::ExitCode;

use chomp_games::Error;
use clap::Parser;

use commands::Cli;

fn main() -> ExitCode {
    let Err(error) = Cli::parse_from(arguments::command_line()).run() else {
        return ExitCode::SUCCESS;
    };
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
