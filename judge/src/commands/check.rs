//! `chomp-judge check`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use super::output;
use crate::files::log::Log;
use crate::files::saved;
use crate::rules::params::Params;
use crate::rules::score::{FULL_MARKS, Tally};

/// Replay a log, and report its score or its first illegal move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The log, which is the input of run 2; `-` for standard input
    log: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge check logs/test-01.log

The score is what the games earn if the receiver gets the message from them.";

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    params: Params,
    moves: usize,
    #[serde(flatten)]
    tally: Tally,
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let name = args.log.display();
    let fault = saved::fault_beside(&args.log);
    let code = match Log::load_partial(&args.log)?.and_then(Log::complete) {
        Ok(log) => {
            print_summary(&log, args.json)?;
            ExitCode::SUCCESS
        }
        Err(error) => {
            if args.json {
                output::print_json(&json!({"line": error.line, "error": error.cause.to_string()}))?;
            }
            output::note(format_args!("{name}, {error}"));
            ExitCode::FAILURE
        }
    };
    if let Some(fault) = fault {
        output::note(format_args!("note: this log's test failed: {fault}"));
    }
    Ok(code)
}

fn print_summary(log: &Log, json: bool) -> anyhow::Result<()> {
    let summary = Summary { params: log.params(), moves: log.moves().len(), tally: log.tally() };
    if json {
        return output::print_json(&summary);
    }
    let Summary { params, moves, tally: Tally { games, lost, bits_per_game, score } } = summary;
    output::print(format!(
        "{}\nmoves        {moves}\ngames        {games}\nlost         {lost}\n\
         bits a game  {bits_per_game:.1}\nscore        {score:.2} / {FULL_MARKS}\n",
        params.describe()
    ))
}
