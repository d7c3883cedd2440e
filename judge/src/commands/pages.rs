//! `chomp-judge replay` and `chomp-judge play`.

use std::path::PathBuf;

use anyhow::Context;
use chomp_output::Plan;
use chomp_review::page::PageData;
use chomp_review::page::replay::Replay;

use crate::options::{BoardArgs, ScaleArgs};
use crate::{input, output, saved};

/// Write a page that replays a log and explains its moves
#[derive(clap::Args)]
#[command(after_help = REPLAY_EXAMPLES)]
pub struct ReplayArgs {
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

const REPLAY_EXAMPLES: &str = "\
Example:
  chomp-judge run --tests 1 --out logs -- ./solution
  chomp-judge replay logs/test-01.log -o replay.html

The page is one file that opens from disk and makes no network request.";

pub fn replay(args: &ReplayArgs) -> anyhow::Result<()> {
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
        None => Ok(()),
    }
}

/// Write a page for playing by hand against the bot
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chomp-judge play --n 8 --k 3 -o play.html")]
pub struct PlayArgs {
    /// Where to write the page; `-` for standard output
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn play(args: &PlayArgs) -> anyhow::Result<()> {
    let destination = Plan::default().output(&args.output)?;
    let page = chomp_page::written(&PageData::new(args.board.params(0)?, None).json());
    output::deliver(&destination, page.as_bytes())
}
