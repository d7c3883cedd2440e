//! `chomp-judge check`.

use std::path::PathBuf;
use std::process::ExitCode;

use chomp_jury::fault::Fault;
use chomp_jury::log::Log;
use chomp_jury::rules::params::Params;
use chomp_jury::score::{FULL_MARKS, Scale, Tally};
use serde::Serialize;
use serde_json::json;

use super::output;
use super::setup::ScaleArgs;
use crate::{input, saved};

/// Replay a log, and report its score or its first illegal move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The log, which is the input of run 2; `-` for standard input
    log: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scale: ScaleArgs,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge check logs/test-01.log

The score is what the games earn if the receiver gets the message from them. It is 0 if a
fault is recorded beside the log, or if the moves are too few to hold the message.";

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    params: Params,
    moves: usize,
    #[serde(flatten)]
    tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Fault>,
    /// Why the moves cannot hold the message.
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<String>,
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let name = args.log.display();
    let log = input::partial_log(&args.log)?;
    let fault = log.as_ref().ok().and_then(|log| saved::fault_beside(&args.log, log, output::note));
    let is_sound = match log.and_then(Log::complete) {
        Ok(log) => {
            let summary = Summary::new(&log, fault.clone(), args.scale.full_marks);
            if args.json { output::print_json(&summary) } else { print_text(&summary) }?;
            summary.shortfall.inspect(|why| output::note(format_args!("{name}: {why}"))).is_none()
        }
        Err(error) => {
            if args.json {
                let (line, error) = (error.line, error.cause.to_string());
                output::print_json(&json!({"line": line, "error": error}))?;
            }
            output::note(format_args!("{name}, {error}"));
            false
        }
    };
    if let Some(fault) = &fault {
        output::note(format_args!("note: this log's test failed: {fault}"));
    }
    Ok(if is_sound && fault.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Summary {
    fn new(log: &Log, fault: Option<Fault>, scale: Scale) -> Self {
        let (tally, shortfall) = match fault {
            Some(_) => (Tally::failed(log.games(), log.lost()), None),
            None => (log.tally(scale), log.shortfall().map(|shortfall| shortfall.to_string())),
        };
        Self { params: log.params(), moves: log.moves().len(), tally, fault, shortfall }
    }
}

fn print_text(Summary { params, moves, tally, .. }: &Summary) -> anyhow::Result<()> {
    let Tally { games, lost, bits_per_game, score } = tally;
    output::print(format!(
        "{}\nmoves        {moves}\ngames        {games}\nlost         {lost}\n\
         bits a game  {bits_per_game:.1}\nscore        {score:.2} / {FULL_MARKS}\n",
        params.describe()
    ))
}
