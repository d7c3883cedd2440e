//! `chomp-generator ceiling`: a ceiling on the bits a game of every policy that never loses.
//! docs/method.md has the argument.
//!
//! R is the opening's V plus, for each of the spy's moves, the mean V after the bot's reply less
//! the move's Q. The mean of R is what our policy carries, and log2 of the mean of 2^R is the
//! ceiling.

use crate::self_play::{Estimate, after, dice, in_bits, pick, roll};
use crate::source::{Identity, Loaded, Source};
use crate::terminal::{Format, progress_bar};
use anyhow::{Result, ensure};
use chomp_spy::layout::{LARGEST_BITE, MOST_CELLS, SIDE, SMALLEST_SAFE_BOARD};
use chomp_spy::{Move, Policy, Staircase, Tables};
use clap::{Args, value_parser};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;
use std::f64::consts::LN_2;
use std::sync::Arc;

/// Apart from the seeds of the fit and of `evaluate`.
const FIRST_SEED: u64 = 1 << 62;
/// Larger bites are all weighed as this one. Any positive weights give a true ceiling.
const LARGEST_WEIGHED: usize = 128;
/// With fewer effective games than this, or than this share, a few games decide the ceiling.
const FEWEST_EFFECTIVE: f64 = 100.0;
const LEAST_EFFECTIVE_SHARE: f64 = 0.05;

/// Estimate the most bits a game that any policy can carry without losing
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator ceiling --n 12 --games 20000")]
pub struct Ceiling {
    #[command(flatten)]
    source: Source,
    /// Play on a smaller board than the tables' own
    #[arg(long)]
    n: Option<usize>,
    /// Games to simulate, rounded up to pairs
    #[arg(long, value_name = "G", default_value_t = 8000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Chooses the random games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    n: usize,
    #[serde(flatten)]
    bracket: Bracket,
}

impl Ceiling {
    pub fn run(self) -> Result<()> {
        let Loaded { tables, identity, .. } = self.source.load()?;
        let largest = tables.n();
        let n = self.n.unwrap_or(largest);
        ensure!(
            (SMALLEST_SAFE_BOARD..=largest).contains(&n),
            "n is {n}, but a ceiling needs a board that the spy plays safely: from \
             {SMALLEST_SAFE_BOARD} up to the tables' n, which is {largest}"
        );
        let bracket = sample(&tables, n, self.games as usize, self.seed.into());
        let Bracket { bits_per_game, bits_per_game_error, ceiling, error, games, effective_games } =
            bracket;
        let mut text = format!(
            "{identity}, on {n} x {n}\n\n\
             This policy carries       {bits_per_game:.3} ± {bits_per_game_error:.3} bits a game\n\
             No safe one carries over  {ceiling:.3} ± {error:.3}\n\
             Share of the ceiling      {:.2}%\n\n\
             Both are sampled, from {games} games that count as {effective_games:.0}.",
            100.0 * bits_per_game / ceiling
        );
        if effective_games < FEWEST_EFFECTIVE.max(LEAST_EFFECTIVE_SHARE * games as f64) {
            text += "\nThat is few: the ceiling may be too low, by more than its error.";
        }
        self.format.print(&Report { identity, n, bracket }, &text, None)
    }
}

#[derive(Debug, Serialize)]
struct Bracket {
    bits_per_game: f64,
    bits_per_game_error: f64,
    ceiling: f64,
    /// The ceiling's standard error.
    error: f64,
    games: usize,
    /// How many games of equal weight the ceiling's sample is worth.
    effective_games: f64,
}

/// Plays `games` games, rounded up to pairs and to at least two pairs.
fn sample(tables: &Tables, n: usize, games: usize, seed: u64) -> Bracket {
    let pairs = games.div_ceil(2).max(2);
    let bar = progress_bar("playing", pairs);
    let play_pair = |policy: &mut FullPolicy, pair| {
        let mut dice = dice(FIRST_SEED ^ seed, pair);
        let totals = [true, false].map(|spy_opens| play(policy, n, spy_opens, &mut dice));
        bar.inc(1);
        totals
    };
    let totals: Vec<[f64; 2]> =
        (0..pairs).into_par_iter().map_with(FullPolicy::new(tables, n), play_pair).collect();

    let carried = Estimate::of(totals.iter().map(|[a, b]| (a + b) / 2.0));
    // The inequality holds for each opener, and they take turns.
    let [(a, a_games), (b, b_games)] =
        [0, 1].map(|opener| log_mean_power(totals.iter().map(|pair| pair[opener])));
    Bracket {
        bits_per_game: carried.bits_per_game,
        bits_per_game_error: carried.error,
        ceiling: (a.bits_per_game + b.bits_per_game) / 2.0,
        error: libm::hypot(a.error, b.error) / 2.0,
        games: 2 * pairs,
        effective_games: a_games + b_games,
    }
}

/// One game's R.
fn play(policy: &mut FullPolicy, n: usize, spy_opens: bool, dice: &mut ChaCha8Rng) -> f64 {
    let fresh = Staircase::square(n);
    let mut next = if spy_opens { vec![fresh] } else { policy.replies(&fresh) };
    let mut total = 0.0;
    while !next.is_empty() {
        total += policy.mean_value(&next);
        let board = next[(roll(dice) * next.len() as f64) as usize];
        let (mut bites, mut weights) = (Vec::new(), Vec::new());
        let best_bits = policy.weigh(&board, |bite, weight| {
            bites.push(bite);
            weights.push(weight);
        });
        let (choice, _) = pick(&weights, roll(dice));
        total -= best_bits + libm::log2(weights[choice]);
        next = policy.replies(&after(&board, bites[choice]));
    }
    total
}

/// log2 of the mean of 2^R, and how many games of equal weight that mean is worth.
fn log_mean_power(totals: impl ExactSizeIterator<Item = f64> + Clone) -> (Estimate, f64) {
    // 2^R itself can be beyond an `f64`.
    let top = totals.clone().fold(f64::MIN, f64::max);
    let powers = totals.map(|total| libm::exp2(total - top));
    let Estimate { bits_per_game: mean, error } = Estimate::of(powers.clone());
    let (sum, squares) = powers.fold((0.0, 0.0), |(a, b), it| (a + it, b + it * it));
    let log = Estimate { bits_per_game: top + libm::log2(mean), error: error / mean / LN_2 };
    (log, sum * sum / squares)
}

/// The tables' policy, widened so that every safe move has a chance, however large.
#[derive(Clone)]
struct FullPolicy<'a> {
    policy: Policy<'a>,
    /// By cells on the board and cells painted: a bite's rough weight, where the best move weighs 1.
    rough: Arc<[[f64; LARGEST_WEIGHED + 1]]>,
    k: usize,
}

impl<'a> FullPolicy<'a> {
    /// A bite is taken to cost what it would on a board that has been eaten evenly.
    fn new(tables: &'a Tables, n: usize) -> FullPolicy<'a> {
        let mut policy = Policy::new(tables, n);
        let mut cells: Vec<_> = (0..n * n).map(|cell| (cell % n, cell / n)).collect();
        cells.sort_by_key(|&(x, y)| x + y);
        let (mut heights, mut worth) = (vec![0; n], vec![0.0]);
        for (x, _) in cells {
            heights[x] += 1;
            let board = Staircase::from_heights(&heights).expect("diagonals fill a staircase");
            let best = policy.offers(&board).iter().map(|offer| offer.value).max();
            worth.push(in_bits(best.unwrap_or(0)));
        }
        let weight = |cells: usize, painted: usize| {
            // The bounds keep every weight positive and finite, whatever the tables hold.
            libm::exp2((worth[cells.saturating_sub(painted)] - worth[cells]).clamp(-500.0, 0.0))
        };
        let row = |cells| std::array::from_fn(|painted| weight(cells, painted));
        FullPolicy { policy, rough: (0..worth.len()).map(row).collect(), k: tables.k() }
    }

    /// Shows `visit` each safe move with its weight. Its Q is the result plus log2 of that weight.
    fn weigh(&mut self, board: &Staircase, mut visit: impl FnMut(Move, f64)) -> f64 {
        let offers = self.policy.offers(board);
        let best = offers.iter().max_by_key(|offer| offer.value).expect("there is always an offer");
        let (best_bits, unit) = (in_bits(best.value), 1.0 / f64::from(best.weight));
        offers.iter().for_each(|offer| visit(offer.bite, f64::from(offer.weight) * unit));

        let rough = &self.rough[board.cells()];
        let mut painted_by_row = [0; SIDE];
        for (x, &height) in board.heights().iter().enumerate().rev() {
            for (y, painted) in (0..height).zip(&mut painted_by_row) {
                *painted += usize::from(height - y);
                let bite = Move { x: x as u8, y };
                if *painted > LARGEST_BITE
                    && (board.cells() - *painted > MOST_CELLS || self.policy.is_safe(board, bite))
                {
                    visit(bite, rough[LARGEST_WEIGHED.min(*painted)]);
                }
            }
        }
        best_bits
    }

    /// V: log2 of the sum of 2^Q over the spy's moves.
    fn value(&mut self, board: &Staircase) -> f64 {
        let mut total = 0.0;
        let best_bits = self.weigh(board, |_, weight| total += weight);
        best_bits + libm::log2(total)
    }

    /// What each of the bot's moves leaves; nothing if only the poison is left.
    fn replies(&self, board: &Staircase) -> Vec<Staircase> {
        board.moves(self.k).into_iter().map(|reply| after(board, reply)).collect()
    }

    /// The mean of V over these positions, or 0 if there are none.
    fn mean_value(&mut self, boards: &[Staircase]) -> f64 {
        boards.iter().map(|board| self.value(board)).sum::<f64>() / boards.len().max(1) as f64
    }
}

#[cfg(test)]
mod tests;
