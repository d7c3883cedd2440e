//! `chomp-judge check`.

use std::path::PathBuf;

use chomp_jury::{FULL_MARKS, Fault, Params, Tally};
use chomp_review::State;
use chomp_review::spy::recovery::Flaw;
use serde::Serialize;

use super::Failed;
use crate::options::ScaleArgs;
use crate::{input, output, saved};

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

The score is what the games earn if the receiver gets the message from them. It is 0 if the
log is damaged, a fault is recorded beside it, or its moves are too few to hold the message.
A message hidden by our spy is no test, and is shown with no score.";

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    params: Params,
    moves: usize,
    state: State,
    #[serde(flatten)]
    tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<&'a Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<String>,
    #[serde(flatten)]
    damage: Option<Damage>,
}

#[derive(Serialize)]
struct Damage {
    /// None if every line is legal.
    line: Option<u64>,
    error: String,
}

impl From<&Flaw> for Damage {
    fn from(flaw: &Flaw) -> Self {
        match flaw {
            Flaw::Text(error) => Self { line: Some(error.line), error: error.cause.to_string() },
            Flaw::Moves(why) => Self { line: None, error: why.to_string() },
        }
    }
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let (name, candidates) = (args.log.display(), input::candidate_tables(None)?);
    let test = match saved::open(&args.log, &candidates, output::note)?.map_err(Flaw::Text) {
        Ok(test) => test,
        Err(error) => {
            if args.json {
                output::print_json(&Damage::from(&error))?;
            }
            output::note(format_args!("{name}, {error}"));
            return Err(Failed.into());
        }
    };
    let summary = Summary {
        params: test.log.params(),
        moves: test.log.moves().len(),
        state: test.state(),
        tally: test.tally(args.scale.full_marks),
        fault: test.fault.as_ref(),
        shortfall: test.shortfall.map(|why| why.to_string()),
        damage: test.damage.as_ref().map(Damage::from),
    };
    if args.json { output::print_json(&summary) } else { print_text(&summary) }?;
    test.damage.iter().for_each(|damage| output::note(format_args!("{name}, {damage}")));
    match (&test.fault, test.shortfall) {
        (Some(fault), _) => output::note(format_args!("note: this log's test failed: {fault}")),
        (None, Some(why)) => output::note(format_args!("{name}: {why}")),
        (None, None) => {}
    }
    if test.failure().is_none() { Ok(()) } else { Err(Failed.into()) }
}

fn print_text(Summary { params, moves, state, tally, .. }: &Summary) -> anyhow::Result<()> {
    let Tally { games, lost, bits_per_game, score } = tally;
    let score = match state {
        State::Hidden => {
            "none: these games hide a message, and are not a test of a solution".into()
        }
        _ => format!("{score:.2} / {FULL_MARKS}"),
    };
    output::print(format!(
        "{}\nmoves        {moves}\ngames        {games}\nlost         {lost}\n\
         bits a game  {bits_per_game:.1}\nscore        {score}\n",
        params.describe()
    ))
}
