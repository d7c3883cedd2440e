//! `chomp-generator judge-options`: the olympiad's problem, scaled to other tables.

use crate::self_play::{Estimate, Trial};
use crate::source::Source;
use anyhow::Result;
use chomp_jury::{FULL_MARKS, olympiad};
use chomp_spy::layout::{SMALLEST_SAFE_BOARD, sealed_length};
use clap::Args;
use std::io::{self, Write};

/// The olympiad asks for 825 bits a game, of the 873 that our spy carries.
const SHARE_ASKED: f64 = 0.945;
/// Full marks allow for a test that is unlucky by this many standard deviations.
const DEVIATIONS: f64 = 5.0;
const SIMULATED_GAMES: usize = 2000;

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
    pub fn run(self) -> Result<()> {
        let tables = self.source.load()?.tables;
        let (n, k) = (tables.n(), tables.k());
        // A game's bits grow with the board's area.
        let m = olympiad::M.min(olympiad::M * n * n / (olympiad::N * olympiad::N));
        let full_marks = if (n, k) == (olympiad::N, olympiad::K) {
            olympiad::FULL_MARKS_BITS
        } else {
            let Estimate { bits_per_game, error } =
                Trial::new(&tables, n, 0).shipped(SIMULATED_GAMES).plain_count;
            full_marks(m, bits_per_game, error * (SIMULATED_GAMES as f64).sqrt())
        };
        let demands = if self.problem {
            String::new()
        } else if n < SMALLEST_SAFE_BOARD {
            // The spy loses games here, and with them each test's point for winning.
            format!(" --min-score {}", olympiad::TESTS * (FULL_MARKS - 1))
        } else {
            format!(" --min-score {} --max-lost 0", olympiad::TESTS * FULL_MARKS)
        };
        Ok(writeln!(io::stdout(), "--n {n} --k {k} --m {m} --full-marks {full_marks}{demands}")?)
    }
}

/// What a spy is sure to reach, if a game carries `bits` with the standard deviation `spread`.
fn full_marks(m: usize, bits: f64, spread: f64) -> f64 {
    let usual_games = sealed_length(m) as f64 / bits;
    let unlucky_games = usual_games + DEVIATIONS * usual_games.sqrt() * spread / bits;
    // The last game counts as a whole one, however little it carries.
    let most_games = unlucky_games.max(usual_games / SHARE_ASKED).ceil();
    rounded_down(m as f64 / most_games)
}

/// To a whole number, or under 100 to three digits.
fn rounded_down(bits: f64) -> f64 {
    let unit = [1.0, 10.0, 100.0].into_iter().find(|unit| bits * unit >= 100.0).unwrap_or(1000.0);
    (bits * unit).floor() / unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_olympiads_own_figures_allow_about_its_121_games() {
        assert_eq!(full_marks(100_000, 873.3, 30.0), 819.0);
    }

    #[test]
    fn long_games_leave_room_for_the_last_one() {
        // 11.1 games hold the message, so 12 are played.
        assert_eq!(full_marks(100_000, 9000.0, 100.0), 8333.0);
    }

    #[test]
    fn short_games_leave_room_for_bad_luck() {
        // 422 games on average, with a standard deviation of 10.3.
        assert_eq!(full_marks(390, 1.0, 0.5), 0.822);
    }
}
