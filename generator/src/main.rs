//! Makes, checks and explains the tables that chomp-spy plays from.
//!
//! Each command is one module, with its options, its work and its report. The tables are made by
//! `endgame`, `fit` and `pack`, and `self_play` simulates games for all who need them.

mod bundle;
mod ceiling;
mod endgame;
mod evaluate;
mod exact;
mod fit;
mod inspect;
mod judge_options;
mod pack;
mod self_play;
mod source;
mod tables;
mod terminal;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// Makes, checks and explains the tables that chomp-spy plays from.
#[derive(Parser)]
#[command(version, after_help = "Exit code: 0 on success, 1 if a check fails, 2 for bad input.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to work on; results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Tables(tables::Tables),
    Verify(verify::Verify),
    Evaluate(evaluate::Evaluate),
    Ceiling(ceiling::Ceiling),
    Exact(exact::Exact),
    Inspect(inspect::Inspect),
    Bundle(bundle::Bundle),
    JudgeOptions(judge_options::JudgeOptions),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(chomp-generator completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(Cli { command, threads }: Cli) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build_global()?;
    match command {
        Command::Tables(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Evaluate(command) => command.run(),
        Command::Ceiling(command) => command.run(),
        Command::Exact(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Bundle(command) => command.run(),
        Command::JudgeOptions(command) => command.run(),
        Command::Completions { shell } => {
            // `generate` panics if it cannot write, so it gets memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "chomp-generator", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::note(&format!("chomp-generator: {error:#}"));
    ExitCode::from(if error.is::<terminal::CheckFailed>() { 1 } else { 2 })
}
