//! `chomp-judge hide`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::rules::params::Params;
use chomp_output::{Batch, Plan};
use chomp_review::spy;
use chomp_text::counted;

use super::output;
use crate::judging::spooled_log;
use crate::{input, saved};

const LONGEST_FILE: usize = chomp_spy::Setup::LONGEST_MESSAGE / 8;

/// Have our spy hide a file in games against the bot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any file of up to 1250000 bytes; `-` for standard input
    file: PathBuf,
    /// Where to write the log; `-` for standard output
    #[arg(short, long, value_name = "LOG")]
    output: PathBuf,
    /// Play with this table file instead of the built-in tables
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
    /// The side of the board [default: the tables' n]
    #[arg(long)]
    n: Option<u64>,
    /// The most cells that the bot paints in a move [default: the tables' k]
    #[arg(long)]
    k: Option<u64>,
    /// Decides the bot's choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge hide letter.txt -o games.log
  chomp-judge reveal games.log

This hides and does not encrypt: anyone with this program can read the log.";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let mut plan = Plan::reading(args.tables.iter().chain([&args.file]));
    let destination = plan.output(&args.output)?;
    let outdated = saved::fault_files_of_replaced(&args.output);
    outdated.iter().try_for_each(|path| plan.output(path).map(drop))?;
    let tables = input::tables(args.tables.as_deref())?;
    let message = load_bits(&args.file)?;
    ensure!(
        !message.is_empty() || !destination.has_content(),
        "there is nothing to hide, so {} is kept as it is; name a new file",
        args.output.display()
    );
    let (n, k) = (args.n.unwrap_or(tables.n() as u64), args.k.unwrap_or(tables.k() as u64));
    let params = Params::new(n, k, message.len() as u64)?;

    let strategy = Strategy::new(BotKind::Random, params)?;
    let mut log =
        spy::hide(&tables, spooled_log(params), &message, &mut strategy.bot(args.seed, 1), drop)?;
    let (games, lost) = (log.series().finished(), log.series().lost());
    let mut batch = Batch::default();
    batch.write(destination.path(), log.text()?)?;
    outdated.iter().for_each(|path| batch.remove(path));
    batch.commit()?;
    output::note_written(&destination);
    let bytes = counted(message.len() as u64 / 8, "byte");
    output::note(format_args!("{bytes} in {}, {lost} lost", counted(games, "game")));
    if !spy::setup(params).always_wins(&tables) {
        output::note(
            "note: the spy is not sure to win with this n and k; the file is whole anyway",
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// A file's bits, the highest of each byte first.
fn load_bits(path: &Path) -> anyhow::Result<Vec<bool>> {
    let name = path.display();
    let bytes = input::first_bytes(path, LONGEST_FILE + 1)?;
    ensure!(bytes.len() <= LONGEST_FILE, "{name} is over the limit of {LONGEST_FILE} bytes");
    Ok(chomp_spy::bits_of(&bytes))
}
