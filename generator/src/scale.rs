//! The olympiad's problem, scaled to the board and the bot of other tables.

use crate::evaluate::{Estimate, Trial};
use chomp_jury::olympiad;
use chomp_spy::layout::sealed_length;
use chomp_spy::{Staircase, Tables};

/// The olympiad asks for 825 bits a game, of the 873 that our spy carries.
const SHARE_ASKED: f64 = 0.945;
/// Full marks allow for a test that is unlucky by this many standard deviations.
const DEVIATIONS: f64 = 5.0;
const SIMULATED_GAMES: usize = 2000;

pub struct Problem {
    pub n: usize,
    pub k: usize,
    pub m: usize,
    /// The bits a game that earn full marks.
    pub full_marks: f64,
}

impl Problem {
    pub fn scaled_to(tables: &Tables) -> Problem {
        let (n, k) = (tables.n(), tables.k());
        // A game's bits grow with the board's area.
        let m = olympiad::M.min(olympiad::M * n * n / (olympiad::N * olympiad::N));
        if (n, k) == (olympiad::N, olympiad::K) {
            return Problem { n, k, m, full_marks: olympiad::FULL_MARKS_BITS };
        }
        let start = Staircase::square(n);
        let trial = Trial { tables, n, start, spy_first: [true, false], seed: 0 };
        let Estimate { bits_per_game, error } = trial.shipped(SIMULATED_GAMES).plain_count;
        let spread = error * (SIMULATED_GAMES as f64).sqrt();
        Problem { n, k, m, full_marks: full_marks(m, bits_per_game, spread) }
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
