//! The command line. Each family of games declares its commands, with their help, and runs them.

mod boards;
mod graphs;
mod piles;
mod rows;
mod rules;

use std::path::Path;

use anyhow::{Result, ensure};
use chomp_games::Convention;
use chomp_games::games::PILE_GAMES;
use clap::{Args, FromArgMatches, Subcommand};
use clap_complete::Shell;

use crate::arguments::command_line;
use crate::mode::Mode;
use crate::report::to_stdout;

/// Says who wins a combinatorial game, and with which move and why, or plays it against you
///
/// Two players alternate, and whoever cannot move loses unless a game says otherwise. Piles,
/// vertices, rows and columns count from 1, and numbers go up to 10^18. A list or a file given
/// as `-` is read from standard input. Bad or oversized input ends with exit code 2.
#[derive(Args)]
#[command(version, max_term_width = 100, subcommand_required = true, arg_required_else_help = true)]
#[command(after_help = "Examples:
  solve-game chomp 10 8
  solve-game nim 3 4 5 --explain
  solve-game grid-paint 6 --play --second
  solve-game misere-nim 3 4 5 --json
  solve-game octal 0.77 --table 99
  solve-game wythoff --help")]
struct Cli {
    /// `None` for one of the [`PILE_GAMES`].
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    mode: Mode,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Piles(piles::Command),
    #[command(flatten)]
    Rows(rows::Command),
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

fn program() -> clap::Command {
    let listed = clap::Command::new("solve-game").subcommands(PILE_GAMES.iter().map(piles::listed));
    // A negative number is no flag, so it gets its own message.
    Cli::augment_args(listed).mut_subcommands(|command| command.allow_negative_numbers(true))
}

/// Does what the program's arguments ask.
pub fn run() -> Result<()> {
    let matches = program().get_matches_from(command_line());
    let Cli { command, mode } = Cli::from_arg_matches(&matches)?;
    mode.check()?;
    let reads_stdin = match &command {
        Some(Command::Graphs(command)) => command.file() == Some(Path::new("-")),
        Some(Command::Rules(command)) => command.file == Path::new("-"),
        // Only a vertex or a position can be named so. Anywhere else it stands for a list.
        _ => std::env::args_os().any(|word| word == "-"),
    };
    ensure!(
        !(mode.play && reads_stdin),
        "--play reads your moves from standard input, so the position cannot be `-`; \
         give it as arguments or in a file"
    );
    match command {
        None => piles::run_listed(&matches, mode),
        Some(Command::Piles(command)) => command.run(mode),
        Some(Command::Rows(command)) => command.run(mode),
        Some(Command::Boards(command)) => command.run(mode),
        Some(Command::Graphs(command)) => command.run(mode),
        Some(Command::Rules(command)) => command.run(mode),
        Some(Command::Completions { shell }) => {
            ensure!(!mode.explain && !mode.play, "completions is no game, to explain or to play");
            // `generate` panics if a write fails, so it gets a buffer and not the pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut program(), "solve-game", &mut script);
            to_stdout(|out| out.write_all(&script))
        }
    }
}

fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}
