//! Measures bits a game by simulation.

pub mod plot;
mod simple_policies;

use crate::progress;
use crate::self_play::{Choose, Simulator, dice, shipped_choice};
use chomp_spy::{Staircase, Tables};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

/// The fit uses small seeds; measuring on those would flatter it.
const FIRST_SEED: u64 = 1 << 63;
/// The simple policies are for comparison, and get one game in this many.
const SIMPLE_SHARE: usize = 10;

/// A mean and its standard error.
#[derive(Clone, Copy, Serialize)]
pub struct Estimate {
    pub bits_per_game: f64,
    pub error: f64,
}

#[derive(Serialize)]
pub struct Measurement {
    pub policy: &'static str,
    /// With the bot's luck taken out.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The information in the spy's moves, as it fell: a check on the estimate.
    pub plain_count: Estimate,
    pub games: usize,
    pub lost: usize,
}

impl Estimate {
    /// From at least two values.
    pub fn of(values: impl ExactSizeIterator<Item = f64> + Clone) -> Estimate {
        let count = values.len() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance =
            values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
        Estimate { bits_per_game: mean, error: (variance / count).sqrt() }
    }
}

/// What to simulate.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub tables: &'a Tables,
    /// The side of the board, which decides whether the spy plays safely.
    pub n: usize,
    pub start: Staircase,
    /// For each game of a pair, whether the spy moves first.
    pub spy_first: [bool; 2],
    pub seed: u64,
}

impl Trial<'_> {
    /// The tables' own policy. Games come in pairs, and at least two pairs.
    pub fn shipped(&self, games: usize) -> Measurement {
        self.measure("Fitted tables", shipped_choice, games, &progress::bar("playing", games))
    }

    /// Never-losing policies that need no model.
    pub fn simple(&self, games: usize) -> Vec<Measurement> {
        let games = games / SIMPLE_SHARE;
        let bar = progress::bar("comparing", games * simple_policies::ALL.len());
        simple_policies::ALL
            .iter()
            .map(|&(name, choose)| self.measure(name, choose, games, &bar))
            .collect()
    }

    fn measure(
        &self,
        policy: &'static str,
        choose: Choose,
        games: usize,
        bar: &ProgressBar,
    ) -> Measurement {
        let play_pair = |simulator: &mut Simulator, pair: usize| {
            let mut dice = dice(FIRST_SEED ^ self.seed, pair);
            let [a, b] =
                self.spy_first.map(|spy_first| simulator.play(self.start, spy_first, &mut dice));
            bar.inc(2);
            (
                (a.bits + b.bits) / 2.0,
                (a.luck + b.luck) / 2.0,
                usize::from(a.lost) + usize::from(b.lost),
            )
        };
        let pairs: Vec<_> = (0..games.div_ceil(2).max(2))
            .into_par_iter()
            .map_init(|| Simulator::new(self.tables, self.n, choose), play_pair)
            .collect();
        Measurement {
            policy,
            estimate: Estimate::of(pairs.iter().map(|(bits, luck, _)| bits - luck)),
            plain_count: Estimate::of(pairs.iter().map(|&(bits, ..)| bits)),
            games: 2 * pairs.len(),
            lost: pairs.iter().map(|(.., lost)| lost).sum(),
        }
    }
}
