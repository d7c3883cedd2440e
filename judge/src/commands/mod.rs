//! The command line: one module for each command, or for a pair that belongs together.

mod analyse;
mod check;
mod compare;
mod contest;
mod hiding;
mod package;
mod pages;
mod pipes;
mod run;

use std::ffi::OsString;
use std::process::ExitCode;

use chomp_jury::LogError;
use chomp_review::spy::recovery::Flaw;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::output;
use crate::process::{act_as_warden, interrupt};

/// The exit code for the user's mistake; clap uses the same.
const MISTAKE: u8 = 2;

/// Ends a command that has already reported the fault, with exit code 1.
#[derive(Debug, thiserror::Error)]
#[error("the solution or the log is at fault")]
struct Failed;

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
    Replay(pages::ReplayArgs),
    Play(pages::PlayArgs),
    Hide(hiding::HideArgs),
    Reveal(hiding::RevealArgs),
    Package(package::Args),
    /// Write what contestants need: the statement, a guide, a testing tool and starters
    #[command(after_help = package::KIT_EXAMPLES)]
    Kit(package::ProblemArgs),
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
        Command::Replay(args) => pages::replay(&args),
        Command::Play(args) => pages::play(&args),
        Command::Hide(args) => hiding::hide(&args),
        Command::Reveal(args) => hiding::reveal(&args),
        Command::Package(args) => package::execute(&args),
        Command::Kit(args) => package::write_kit(&args),
        Command::Completions { shell } => completions(shell),
    };
    interrupt::obey();
    let Err(error) = result else { return ExitCode::SUCCESS };
    if !error.is::<Failed>() {
        output::note(format_args!("error: {error:#}"));
    }
    let is_fault = error.is::<Failed>() || error.is::<LogError>() || error.is::<Flaw>();
    if is_fault { ExitCode::FAILURE } else { ExitCode::from(MISTAKE) }
}

/// Clap prints the arguments that it refuses. After a `*` those are names of anybody's files, so
/// their control characters must be spelled out.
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

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "chomp-judge", &mut script);
    output::print(script)
}
