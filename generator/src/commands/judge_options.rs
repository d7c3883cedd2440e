//! `chomp-generator judge-options`.

use crate::source::Source;
use anyhow::Result;
use chomp_table_file::Params;
use clap::Args;
use std::io::Write;

/// The olympiad's message, in bits.
const MESSAGE: usize = 100_000;

/// Print the options of `chomp-judge run` that test the tables at their own n and k
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-judge run $(chomp-generator judge-options) -- chomp-spy")]
pub struct JudgeOptions {
    #[command(flatten)]
    source: Source,
}

impl JudgeOptions {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{}", options(self.source.load()?.file.params))?;
        Ok(())
    }
}

fn options(Params { n, k, .. }: Params) -> String {
    let olympiad = Params::DEFAULT;
    // A game's bits grow with the board's area.
    let m = MESSAGE.min(MESSAGE * n * n / (olympiad.n * olympiad.n));
    let demands =
        if (n, k) == (olympiad.n, olympiad.k) { " --min-score 100 --max-lost 0" } else { "" };
    format!("--n {n} --k {k} --m {m}{demands}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_olympiad_must_score_100() {
        assert_eq!(
            options(Params::DEFAULT),
            "--n 32 --k 8 --m 100000 --min-score 100 --max-lost 0"
        );
        assert_eq!(options(Params { n: 16, ..Params::DEFAULT }), "--n 16 --k 8 --m 25000");
        assert_eq!(options(Params { n: 64, ..Params::DEFAULT }), "--n 64 --k 8 --m 100000");
    }
}
