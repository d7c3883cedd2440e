//! The statement's scoring.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::olympiad::{FULL_MARKS_BITS, STEPS};

/// The most that one test can earn.
pub const FULL_MARKS: u32 = 10;

/// The score's steps, stretched so that the last one lies at this many bits a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale(f64);

impl Default for Scale {
    fn default() -> Self {
        Self(FULL_MARKS_BITS)
    }
}

impl Scale {
    /// The bits a game that full marks need.
    pub fn full_marks(self) -> f64 {
        self.0
    }

    /// The bits a game that earn 0, 1, ... 9 points.
    pub fn steps(self) -> [f64; 10] {
        let mut steps = STEPS.map(|step| step * self.0 / FULL_MARKS_BITS);
        // Rounding must not lift the last step above the number that was asked for.
        steps[STEPS.len() - 1] = self.0;
        steps
    }

    /// The points for carrying bits, from 0 to 9. Winning earns the tenth.
    pub fn points(self, bits_per_game: f64) -> f64 {
        let steps = self.steps();
        let step = steps[1..].partition_point(|&needed| needed <= bits_per_game);
        let towards_next = steps
            .get(step + 1)
            .map_or(0.0, |next| (bits_per_game - steps[step]) / (next - steps[step]));
        step as f64 + towards_next
    }
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bits = text.parse().ok().filter(|bits| (0.001..=1e7).contains(bits));
        bits.map(Self).ok_or("expected bits a game from 0.001 to 1e7, such as 82.5")
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.full_marks().fmt(f)
    }
}

/// What a series of games achieved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Those that were played to their end.
    pub games: u64,
    /// Those in which the spy painted `1 1`.
    pub lost: u64,
    /// The statement's B, or 0 if the message did not arrive.
    pub bits_per_game: f64,
    /// From 0 to [`FULL_MARKS`], not rounded.
    pub score: f64,
}

impl Tally {
    /// The result when all `bits` arrived.
    pub fn delivered(bits: usize, games: u64, lost: u64, scale: Scale) -> Self {
        let bits_per_game = if games == 0 { 0.0 } else { bits as f64 / games as f64 };
        let for_winning = f64::from(lost <= 1);
        Self { games, lost, bits_per_game, score: scale.points(bits_per_game) + for_winning }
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
        Tally::delivered(bits, games, lost, Scale::default()).score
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
    fn a_scale_moves_every_step() {
        let tenth: Scale = "82.5".parse().unwrap();
        assert_eq!([45.0, 52.5, 82.5].map(|bits| tenth.points(bits)), [4.0, 4.5, 9.0]);
        for hundredths in 1..5000 {
            let bits = f64::from(hundredths) / 100.0;
            assert_eq!(Scale(bits).points(bits), 9.0, "{bits}");
        }
        assert!(["0", "-1", "NaN", "inf", "1,5"].iter().all(|bad| bad.parse::<Scale>().is_err()));
    }

    #[test]
    fn no_games_count_as_no_bits_a_game() {
        let tally = Tally::delivered(100, 0, 0, Scale::default());
        assert_eq!((tally.bits_per_game, tally.score), (0.0, 1.0));
    }

    #[test]
    fn the_sum_is_rounded_once() {
        assert_eq!(total([8.35; 10].into_iter()), 84);
        assert_eq!(total([8.34; 10].into_iter()), 83);
    }
}
