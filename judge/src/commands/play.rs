//! `chomp-judge play`.

use std::path::PathBuf;
use std::process::ExitCode;

use chomp_output::Plan;
use chomp_review::page::PageData;

use super::output;
use super::setup::BoardArgs;

/// Write a page for playing by hand against the bot
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chomp-judge play --n 8 --k 3 -o play.html")]
pub struct Args {
    /// Where to write the page; `-` for standard output
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let destination = Plan::default().output(&args.output)?;
    let page = chomp_page::written(&PageData::new(args.board.params(0)?, None).json());
    output::deliver(&destination, page.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
