//! `chomp-judge compare`.

use std::path::PathBuf;

use crate::comparison::{Comparison, Contender};
use crate::output;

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

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let comparison = Comparison::new(Contender::load(&args.a)?, Contender::load(&args.b)?)?;
    output::print_report(&comparison, args.json)
}
