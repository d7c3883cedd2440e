//! `chomp-generator judge-options`.

use crate::source::Source;
use anyhow::Result;
use chomp_jury::olympiad;
use chomp_table_file::Params;
use clap::Args;
use std::io::Write;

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
    // A game's bits grow with the board's area.
    let m = olympiad::M.min(olympiad::M * n * n / (olympiad::N * olympiad::N));
    let options = format!("--n {n} --k {k} --m {m}");
    if (n, k) != (olympiad::N, olympiad::K) {
        return options;
    }
    format!("{options} --min-score {} --max-lost 0", olympiad::TESTS * olympiad::POINTS_A_TEST)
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
