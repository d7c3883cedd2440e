//! `chomp-judge replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use chomp_output::Plan;
use chomp_review::page::PageData;
use chomp_review::page::replay::Replay;

use super::output;
use super::setup::ScaleArgs;
use crate::{input, saved};

/// Write a page that replays a log and explains its moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The log, whole or from a failed run; `-` for standard input
    log: PathBuf,
    /// Where to write the page; `-` for standard output
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
    /// Try only this table file, instead of the built-in and all released tables
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    scale: ScaleArgs,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge run --tests 1 --out logs -- ./solution
  chomp-judge replay logs/test-01.log -o replay.html

The page is one file that opens from disk and makes no network request.";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let inputs = saved::files_of(&args.log).chain(args.tables.clone());
    let destination = Plan::reading(inputs).output(&args.output)?;
    let candidates = input::candidate_tables(args.tables.as_deref())?;
    let test = saved::open(&args.log, &candidates, output::note)?;
    let test = test.with_context(|| args.log.display().to_string())?;
    // Pages get passed around, so they name no folder.
    let name = match args.log.file_name() {
        Some(name) if name != "-" => name.to_string_lossy().into_owned(),
        _ => "standard input".to_owned(),
    };
    let replay = Replay::new(name, &test, args.scale.full_marks);
    replay.omissions.iter().for_each(|words| output::note(format_args!("note: {words}")));
    let page = chomp_page::written(&PageData::new(test.log.params(), Some(replay)).json());
    output::deliver(&destination, page.as_bytes())?;
    match test.damage.filter(|damage| !damage.is_cut()) {
        Some(damage) => Err(damage).context(args.log.display().to_string()),
        None => Ok(ExitCode::SUCCESS),
    }
}
