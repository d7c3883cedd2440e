//! The command line: one module for each command.

mod analyse;
mod analyse_report;
mod check;
mod compare;
mod contest;
mod contest_options;
mod hide;
mod output;
mod package;
mod pipes;
mod play;
mod replay;
mod reveal;
mod run;
mod setup;

use std::ffi::OsString;
use std::process::ExitCode;

use chomp_jury::log::LogError;
use chomp_review::spy::recovery::Flaw;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::process::{act_as_warden, interrupt};

/// The exit code for the user's mistake; clap uses the same.
const MISTAKE: u8 = 2;

/// Judges solutions to "A game with a secret meaning" (ROI 2021), which hide bits in games of Chomp
#[derive(Parser)]
#[command(name = "chomp-judge", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge run -- ./solution
  chomp-judge run --out logs -- python3 solution.py
  chomp-judge contest class --out results
  chomp-judge check logs/test-01.log
  chomp-judge analyse logs/test-01.log
  chomp-judge replay logs/test-01.log -o replay.html
  chomp-judge hide letter.txt -o games.log

Exit code: 0 if all is well, 1 if the solution or the log is at fault, 2 for any other mistake.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Contest(contest::Args),
    Check(check::Args),
    Analyse(analyse::Args),
    Compare(compare::Args),
    Pipes(pipes::Args),
    Replay(replay::Args),
    Play(play::Args),
    Hide(hide::Args),
    Reveal(reveal::Args),
    Package(package::Args),
    Kit(package::KitArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(chomp-judge completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The whole `chomp-judge` program. It starts its own executable again to watch over each run, so
/// it must be all that the executable's `main` does.
pub fn main() -> ExitCode {
    if let Some(code) = act_as_warden() {
        return code;
    }
    let typed = parse();
    let result = match Cli::from_arg_matches(&typed).unwrap_or_else(|error| error.exit()).command {
        Command::Run(args) => run::execute(&args),
        Command::Contest(args) => contest::execute(&args, typed.subcommand().expect("a command").1),
        Command::Check(args) => check::execute(&args),
        Command::Analyse(args) => analyse::execute(&args),
        Command::Compare(args) => compare::execute(&args),
        Command::Pipes(args) => pipes::execute(&args),
        Command::Replay(args) => replay::execute(&args),
        Command::Play(args) => play::execute(&args),
        Command::Hide(args) => hide::execute(&args),
        Command::Reveal(args) => reveal::execute(&args),
        Command::Package(args) => package::execute(&args),
        Command::Kit(args) => package::write_kit(&args),
        Command::Completions { shell } => completions(shell),
    };
    interrupt::obey();
    result.unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        let log_is_at_fault = error.is::<LogError>() || error.is::<Flaw>();
        if log_is_at_fault { ExitCode::FAILURE } else { ExitCode::from(MISTAKE) }
    })
}

/// Clap repeats the arguments that it refuses, and `*` may have made those of anybody's files.
fn parse() -> ArgMatches {
    Cli::command().try_get_matches().unwrap_or_else(|error| {
        let has_control = |word: OsString| word.to_string_lossy().contains(char::is_control);
        if error.use_stderr() && std::env::args_os().any(has_control) {
            output::note(error.render().to_string().trim_end());
            std::process::exit(MISTAKE.into());
        }
        error.exit()
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "chomp-judge", &mut script);
    output::print(script)?;
    Ok(ExitCode::SUCCESS)
}
