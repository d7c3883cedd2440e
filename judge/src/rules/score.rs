//! The statement's scoring.

use serde::Serialize;

/// The bits a game that earn 0, 1, ... 9 points; the score is linear in between.
const STEPS: [f64; 10] = [0.0, 1.0, 100.0, 300.0, 450.0, 600.0, 700.0, 750.0, 800.0, 825.0];
/// The most that one test can earn.
pub const FULL_MARKS: u32 = 10;

/// What a series of games achieved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tally {
    pub games: u64,
    pub lost: u64,
    pub bits_per_game: f64,
    pub score: f64,
}

impl Tally {
    /// The result when all `bits` arrived.
    pub fn delivered(bits: usize, games: u64, lost: u64) -> Self {
        let bits_per_game = if games == 0 { 0.0 } else { bits as f64 / games as f64 };
        let step = STEPS.partition_point(|&needed| needed <= bits_per_game) - 1;
        let towards_next = STEPS
            .get(step + 1)
            .map_or(0.0, |next| (bits_per_game - STEPS[step]) / (next - STEPS[step]));
        let for_winning = f64::from(lost <= 1);
        Self { games, lost, bits_per_game, score: step as f64 + towards_next + for_winning }
    }

    /// The result when the verdict is not OK.
    pub fn failed(games: u64, lost: u64) -> Self {
        Self { games, lost, bits_per_game: 0.0, score: 0.0 }
    }
}

/// The sum of the tests' scores, rounded to the nearest integer, halves upwards.
pub fn total(scores: impl Iterator<Item = f64>) -> u32 {
    // Ten scores of 8.35 must make 84, whichever way their floating-point errors fall.
    const ROUNDING_ERROR: f64 = 1e-9;
    (scores.sum::<f64>() + ROUNDING_ERROR).round() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(bits: usize, games: u64, lost: u64) -> f64 {
        Tally::delivered(bits, games, lost).score
    }

    #[test]
    fn each_step_earns_its_points() {
        let steps = [0, 1, 100, 300, 450, 600, 700, 750, 800, 825];
        for (points, bits) in steps.into_iter().enumerate() {
            assert_eq!(score(2 * bits, 2, 2), points as f64);
        }
        assert_eq!(score(375, 1, 0), 4.5);
        assert_eq!(score(5000, 1, 0), 10.0);
    }

    #[test]
    fn full_marks_need_at_most_121_games_and_one_loss() {
        assert_eq!(score(100_000, 121, 1), 10.0);
        assert_eq!(score(100_000, 121, 2), 9.0);
        assert!((score(100_000, 122, 0) - 9.786_885).abs() < 1e-6);
    }

    #[test]
    fn no_games_count_as_no_bits_a_game() {
        let tally = Tally::delivered(100, 0, 0);
        assert_eq!((tally.bits_per_game, tally.score), (0.0, 1.0));
    }

    #[test]
    fn the_sum_is_rounded_once() {
        assert_eq!(total([8.35; 10].into_iter()), 84);
        assert_eq!(total([8.34; 10].into_iter()), 83);
    }
}
