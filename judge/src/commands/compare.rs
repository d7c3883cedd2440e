//! `chomp-judge compare`.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::output;
use crate::comparison::{Comparison, Contender};
use crate::input;

/// Say which of two runs was better, or that their tests cannot tell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A report of `run --json`; `-` for standard input
    #[arg(value_name = "A.json")]
    a: PathBuf,
    /// Another, with the same n, k, m, bot and full marks
    #[arg(value_name = "B.json")]
    b: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge run --json -- ./old > old.json
  chomp-judge run --json -- ./new > new.json
  chomp-judge compare old.json new.json";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let comparison = Comparison::new(load(&args.a)?, load(&args.b)?)?;
    if args.json {
        output::print_json(&comparison)
    } else {
        output::print(comparison.to_string())
    }?;
    Ok(ExitCode::SUCCESS)
}

fn load(path: &Path) -> anyhow::Result<Contender> {
    let name = path.display().to_string();
    let source = BufReader::new(chomp_text::decoded(input::open(path)?));
    let run = serde_json::from_reader(source).map_err(anyhow::Error::from);
    run.and_then(|run| Contender::new(name.clone(), &run))
        .with_context(|| format!("cannot read {name} as a report of `chomp-judge run --json`"))
}
