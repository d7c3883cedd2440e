//! `chomp-generator judge-options`.

use crate::scale::Problem;
use crate::source::Source;
use anyhow::Result;
use chomp_jury::olympiad;
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use clap::Args;
use std::io::Write;

/// Print the options of `chomp-judge run` that test the tables at their own n and k
///
/// The message and the score are scaled to that board, so that a sound spy gets full marks.
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-judge run $(chomp-generator judge-options) -- chomp-spy")]
pub struct JudgeOptions {
    #[command(flatten)]
    source: Source,
    /// Print only --n, --k, --m and --full-marks, which `chomp-judge package` takes too
    #[arg(long)]
    problem: bool,
}

impl JudgeOptions {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Problem { n, k, m, full_marks } = Problem::scaled_to(&self.source.load()?.tables);
        write!(out, "--n {n} --k {k} --m {m} --full-marks {full_marks}")?;
        if !self.problem {
            write!(out, " {}", demands(n))?;
        }
        Ok(writeln!(out)?)
    }
}

fn demands(n: usize) -> String {
    if n < SMALLEST_SAFE_BOARD {
        // The spy loses games here, and with them each test's point for winning.
        format!("--min-score {}", olympiad::TESTS * (olympiad::POINTS_A_TEST - 1))
    } else {
        format!("--min-score {} --max-lost 0", olympiad::TESTS * olympiad::POINTS_A_TEST)
    }
}
