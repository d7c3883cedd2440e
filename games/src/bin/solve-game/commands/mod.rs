//! The command line. Each family of games declares its commands, with their help, and runs them.

mod boards;
mod graphs;
mod piles;
mod rows;
mod rules;

use std::path::Path;

use anyhow::{Result, ensure};
use chomp_games::Convention;
use chomp_games::lesson::Text;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::mode::Mode;
use crate::report::{Answer, Details, to_stdout};

/// Says who wins a combinatorial game, and with which move and why, or plays it against you
///
/// Two players alternate, and whoever cannot move loses unless a game says otherwise. Piles,
/// vertices, rows and columns count from 1, and numbers go up to 10^18. A list or a file given
/// as `-` is read from standard input. Bad or oversized input ends with exit code 2.
#[derive(Parser)]
#[command(name = "solve-game", version, max_term_width = 100)]
#[command(after_help = "Examples:
  solve-game chomp 10 8
  solve-game nim 3 4 5 --explain
  solve-game grid-paint 6 --play --second
  solve-game misere-nim 3 4 5 --json
  solve-game octal 0.77 --table 99
  solve-game wythoff --help")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    mode: Mode,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Listed(piles::Listed),
    #[command(flatten)]
    Piles(piles::Command),
    #[command(flatten)]
    Heaps(piles::ByRules),
    #[command(flatten)]
    Rows(rows::Command),
    #[command(flatten)]
    Chomp(boards::Bars),
    #[command(flatten)]
    Boards(boards::Command),
    #[command(flatten)]
    Graphs(graphs::Command),
    Rules(rules::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  solve-game completions bash")]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

impl Cli {
    pub fn run(self) -> Result<()> {
        let Self { command, mode } = self;
        mode.check()?;
        ensure!(
            !(mode.play && command.reads_stdin()),
            "--play reads your moves from standard input, so the position cannot be `-`; \
             give it as arguments or in a file"
        );
        match command {
            Command::Listed(command) => command.run(mode),
            Command::Piles(command) => command.run(mode),
            Command::Heaps(command) => command.run(mode),
            Command::Rows(command) => command.run(mode),
            Command::Chomp(command) => command.run(mode),
            Command::Boards(command) => command.run(mode),
            Command::Graphs(command) => command.run(mode),
            Command::Rules(command) => command.run(mode),
            Command::Completions { shell } => {
                ensure!(
                    !mode.explain && !mode.play,
                    "completions is no game, to explain or to play"
                );
                // `generate` panics if a write fails, so it gets a buffer and not the pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "solve-game", &mut script);
                to_stdout(|out| out.write_all(&script))
            }
        }
    }
}

impl Command {
    fn reads_stdin(&self) -> bool {
        match self {
            Self::Graphs(command) => command.file() == Some(Path::new("-")),
            Self::Rules(command) => command.file == Path::new("-"),
            // Only a vertex or a position can be named so. Anywhere else it stands for a list.
            _ => std::env::args_os().any(|word| word == "-"),
        }
    }
}

fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}

/// Answers the `flag` that asks about many positions, none of which is played.
fn survey<D: Details>(
    mode: Mode,
    flag: &str,
    answer: impl FnOnce() -> Result<D>,
    explain: impl FnOnce(&mut Text),
) -> Result<()> {
    let explain = |text: &mut Text| {
        explain(text);
        Ok(())
    };
    mode.report(flag, explain, || Ok((Answer::default(), answer()?)))
}
