//! `chomp-judge hide` and `chomp-judge reveal`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use chomp_jury::{BotKind, Params, Strategy};
use chomp_output::{Batch, Output, Plan};
use chomp_review::spy;
use chomp_review::spy::recovery::{self, Flaw, Found, Message, Origin};
use chomp_spy::{bits_of, bytes_of};
use chomp_text::{counted, printable};

use crate::judging::spooled_log;
use crate::{input, output, saved};

const LONGEST_FILE: usize = chomp_spy::Setup::LONGEST_MESSAGE / 8;

/// Have our spy hide a file in games against the bot
#[derive(clap::Args)]
#[command(after_help = HIDE_EXAMPLES)]
pub struct HideArgs {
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

const HIDE_EXAMPLES: &str = "\
Example:
  chomp-judge hide letter.txt -o games.log
  chomp-judge reveal games.log

This hides and does not encrypt: anyone with this program can read the log.";

pub fn hide(args: &HideArgs) -> anyhow::Result<()> {
    let mut plan = Plan::reading(args.tables.iter().chain([&args.file]));
    let destination = plan.output(&args.output)?;
    let outdated = saved::fault_files_of_replaced(&args.output);
    outdated.iter().try_for_each(|path| plan.output(path).map(drop))?;
    let tables = input::tables(args.tables.as_deref())?;
    let (name, bytes) = (args.file.display(), input::first_bytes(&args.file, LONGEST_FILE + 1)?);
    ensure!(bytes.len() <= LONGEST_FILE, "{name} is over the limit of {LONGEST_FILE} bytes");
    let message = bits_of(&bytes);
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
    batch.write(&destination.path, log.text()?)?;
    outdated.iter().for_each(|path| batch.remove(path));
    batch.commit()?;
    output::note_written(&destination);
    let bytes = counted(bytes.len() as u64, "byte");
    output::note(format_args!("{bytes} in {}, {lost} lost", counted(games, "game")));
    if !spy::setup(params).always_wins(&tables) {
        output::note(
            "note: the spy is not sure to win with this n and k; the file is whole anyway",
        );
    }
    Ok(())
}

/// Read what our spy hid in a log
#[derive(clap::Args)]
#[command(after_help = REVEAL_EXAMPLES)]
pub struct RevealArgs {
    /// The log; `-` for standard input
    log: PathBuf,
    /// Where to write the message; `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Give a line of 0s and 1s instead of bytes
    #[arg(long)]
    bits: bool,
    /// If the log is damaged, give the unchecked start of the message, but never over an old file;
    /// the exit code is still 1
    #[arg(long)]
    partial: bool,
    /// Try only this table file, instead of the built-in and all released tables
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
}

const REVEAL_EXAMPLES: &str = "\
Examples:
  chomp-judge reveal games.log -o letter.txt
  chomp-judge reveal --bits logs/test-01.log | cmp - logs/test-01.secret
  chomp-judge reveal damaged.log --partial -o start.txt";

pub fn reveal(args: &RevealArgs) -> anyhow::Result<()> {
    let inputs = saved::files_of(&args.log).chain(args.tables.clone());
    let destination = Plan::reading(inputs).output(&args.output)?;
    let candidates = input::candidate_tables(args.tables.as_deref())?;
    let name = args.log.display().to_string();
    let salvage = input::salvage(&args.log)?.with_context(|| name.clone())?;
    let m = salvage.log.params().m();
    let origin = if args.tables.is_some() { Origin::Named } else { Origin::Unknown };
    let Found { message, obstacle } = recovery::find(&salvage, &candidates, origin);
    let in_text = salvage.damage.or_else(|| salvage.log.cut());
    let flaw = obstacle.map(Flaw::Moves).or(in_text.map(Flaw::Text));
    match message {
        Some(message) if message.is_whole => {
            ensure!(
                args.bits || m.is_multiple_of(8),
                "the message has {}, which are not whole bytes; use --bits",
                counted(m as u64, "bit")
            );
            ensure!(
                m > 0 || !destination.has_content(),
                "the message is empty, so {} is kept as it is; name a new file",
                args.output.display()
            );
            deliver(&message, args.bits, &destination)?;
            if let Some(flaw) = flaw {
                output::note(format_args!(
                    "note: {name}: {flaw}\nnote: the message is whole anyway, and passes its check"
                ));
            }
            return Ok(());
        }
        Some(start) => offer_start(&start, m, args, &destination)?,
        None => output::note(
            "note: no bytes are given, since they would be noise if other tables made this log; \
             name its own with --tables",
        ),
    }
    Err(flaw.expect("only a flaw keeps a message from being whole")).context(name)
}

/// Gives the unchecked start of a message of `m` bits, if that was asked for and loses nothing.
fn offer_start(start: &Message, m: usize, args: &RevealArgs, to: &Output) -> anyhow::Result<()> {
    let (unit, size) = if args.bits { ("bit", 1) } else { ("byte", 8) };
    let amount = counted((start.bits.len() / size) as u64, unit);
    let note = match (args.partial, start.bits.len() >= size) {
        (false, false) => return Ok(()),
        (false, true) => format!("--partial would give {amount}, unchecked"),
        (true, false) => format!("no {unit} comes before the damage, not even an unchecked one"),
        (true, true) if to.has_content() => format!(
            "{} is kept as it is, since the {amount} found would be unchecked; name a new file",
            args.output.display()
        ),
        (true, true) => {
            deliver(start, args.bits, to)?;
            format!(
                "gave {amount} of {}, unchecked: damage can show late, so the end of them may be \
                 noise. All are noise if other tables made the log; --tables names them",
                m.div_ceil(size)
            )
        }
    };
    output::note(format_args!("note: {note}"));
    Ok(())
}

fn deliver(message: &Message, as_bits: bool, destination: &Output) -> anyhow::Result<()> {
    let mut content = if as_bits { message.digits() } else { bytes_of(&message.bits) };
    if destination.is_standard_output && io::stdout().is_terminal() {
        content = printable(&String::from_utf8_lossy(&content).replace("\r\n", "\n")).into();
    }
    output::deliver(destination, &content[..])
}
