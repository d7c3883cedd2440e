//! Makes, checks and explains the tables that chomp-spy plays from.

mod ceiling;
mod commands;
mod endgame;
mod evaluate;
mod exact;
mod fit;
mod pack;
mod progress;
mod scale;
mod self_play;
mod source;
mod verify;

use clap::Parser;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = commands::Cli::parse().run(&mut io::stdout().lock()) else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let _ =
        writeln!(io::stderr(), "chomp-generator: {}", chomp_text::printable(&format!("{error:#}")));
    ExitCode::from(if error.is::<commands::CheckFailed>() { 1 } else { 2 })
}
