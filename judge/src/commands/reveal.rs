//! `chomp-judge reveal`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chomp_jury::log::Salvage;
use chomp_review::spy::reading;
use chomp_review::spy::reading::Undecodable;
use chomp_review::spy::recovery::{self, Recovery};
use chomp_spy::{Tables, bytes_of};
use chomp_text::counted;

use super::destination::Destination;
use super::output;
use crate::input;

/// Read what our spy hid in a log
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The log; `-` for standard input
    log: PathBuf,
    /// Where to write the message; `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Give a line of 0s and 1s instead of bytes
    #[arg(long)]
    bits: bool,
    /// If the log is damaged, give the unchecked start of the message; the exit code is still 1
    #[arg(long)]
    partial: bool,
    /// Try only this table file, instead of the built-in and all released tables
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge reveal games.log -o letter.txt
  chomp-judge reveal --bits logs/test-01.log | cmp - logs/test-01.secret
  chomp-judge reveal damaged.log --partial -o start.txt";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let destination = Destination::new(&args.output, &[Some(&args.log), args.tables.as_deref()])?;
    let candidates = input::candidate_tables(args.tables.as_deref())?;
    let name = args.log.display().to_string();
    let salvage = input::salvage(&args.log)?.with_context(|| name.clone())?;
    let m = salvage.log.params().m();
    match find(salvage, &candidates) {
        Found::Whole(message, flaw) => {
            ensure!(
                args.bits || m.is_multiple_of(8),
                "the message has {}, which are not whole bytes; use --bits",
                counted(m as u64, "bit")
            );
            deliver(&message, args.bits, &destination)?;
            if let Some(flaw) = flaw {
                output::note(format_args!(
                    "note: {name}: {flaw}\nnote: the message is whole anyway, and passes its check"
                ));
            }
            Ok(ExitCode::SUCCESS)
        }
        Found::Start(start, damage) => {
            let (unit, size) = if args.bits { ("bit", 1) } else { ("byte", 8) };
            let amount = counted((start.len() / size) as u64, unit);
            if args.partial {
                deliver(&start, args.bits, &destination)?;
                output::note(format_args!(
                    "note: gave {amount} of {}, unchecked: damage can show late, so the end of \
                     them may be noise",
                    m.div_ceil(size)
                ));
                if candidates.len() > 1 {
                    output::note(
                        "note: these are from the likeliest tables; --tables names others",
                    );
                }
            } else if start.len() >= size {
                output::note(format_args!("note: --partial would give {amount}, unchecked"));
            }
            Err(damage.context(name))
        }
    }
}

enum Found {
    /// A message that passed its check, and what the log lacks or has too much of.
    Whole(Vec<bool>, Option<anyhow::Error>),
    /// Unchecked bits, and the first damage that was detected.
    Start(Vec<bool>, anyhow::Error),
}

fn find(mut salvage: Salvage, candidates: &[Tables]) -> Found {
    let flaw = match salvage.damage.take().or_else(|| salvage.log.cut()) {
        Some(damage) => damage.into(),
        None => match reading::read(&salvage.log, candidates) {
            Ok(reading) => return Found::Whole(reading.message, None),
            Err(error) => error.into(),
        },
    };
    match recovery::recover(&salvage, candidates) {
        Some(Recovery::Checked(message)) => Found::Whole(message, Some(flaw)),
        Some(Recovery::Unchecked(start)) => {
            Found::Start(start.bits, start.obstacle.map_or(flaw, Into::into))
        }
        None => Found::Start(Vec::new(), Undecodable::NoTables(salvage.log.params().n()).into()),
    }
}

fn deliver(message: &[bool], as_bits: bool, destination: &Destination) -> anyhow::Result<()> {
    let digits = || message.iter().map(|&bit| b'0' + u8::from(bit)).chain([b'\n']).collect();
    let mut content = if as_bits { digits() } else { bytes_of(message) };
    if matches!(destination, Destination::StandardOutput) && io::stdout().is_terminal() {
        content =
            chomp_text::printable(&String::from_utf8_lossy(&content).replace("\r\n", "\n")).into();
    }
    destination.write(&content[..])
}
