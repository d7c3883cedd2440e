//! The command line: one module for each subcommand's options and report.

mod bundle;
mod ceiling;
mod evaluate;
mod exact;
mod inspect;
mod judge_options;
mod tables;
mod verify;

use anyhow::Result;
use chomp_output::Output;
use clap::{Args, CommandFactory, Parser, Subcommand};
use serde::Serialize;
use std::fmt::{self, Display};
use std::io::{self, Write};

/// Makes, checks and explains the tables that chomp-spy plays from.
#[derive(Parser)]
#[command(version, after_help = "Exit code: 0 on success, 1 if a check fails, 2 for bad input.")]
pub struct Cli {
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

/// Marks an error as a verdict on sound input, rather than the user's mistake.
#[derive(Debug)]
pub struct CheckFailed(&'static str);

impl Display for CheckFailed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[derive(Args)]
struct Format {
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Format {
    fn print(&self, report: &(impl Serialize + Display), out: &mut dyn Write) -> Result<()> {
        let text =
            if self.json { serde_json::to_string(report)? + "\n" } else { report.to_string() };
        Ok(out.write_all(text.as_bytes())?)
    }

    /// Prints the report of a command that wrote `file`, which may have taken standard output.
    fn print_beside(
        &self,
        file: &Output,
        report: &(impl Serialize + Display),
        out: &mut dyn Write,
    ) -> Result<()> {
        if file.is_standard_output() {
            self.print(report, &mut io::stderr())
        } else {
            self.print(report, out)
        }
    }
}

/// An output's name in a report for people.
fn shown(path: &str) -> String {
    if path == "-" { "standard output".to_owned() } else { chomp_text::printable(path) }
}

impl Cli {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()?;
        match self.command {
            Command::Tables(command) => command.run(out),
            Command::Verify(command) => command.run(out),
            Command::Evaluate(command) => command.run(out),
            Command::Ceiling(command) => command.run(out),
            Command::Exact(command) => command.run(out),
            Command::Inspect(command) => command.run(out),
            Command::Bundle(command) => command.run(out),
            Command::JudgeOptions(command) => command.run(out),
            Command::Completions { shell } => {
                // The generator panics if it cannot write, so it gets memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "chomp-generator", &mut script);
                Ok(out.write_all(&script)?)
            }
        }
    }
}
