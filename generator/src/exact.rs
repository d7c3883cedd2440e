//! `chomp-generator exact`: the true optimum of a small board, from every one of its positions.
//!
//! A position's rank is its place in the order of column heights, so every move goes to a lower
//! rank. Positions that share their first few columns form a block of consecutive ranks. A move
//! stays in its block or goes to one whose first columns hold fewer cells, so blocks with equally
//! many cells there are solved in parallel.

use crate::terminal::{Format, note, progress_bar};
use anyhow::{Context, Result};
use clap::{Args, value_parser};
use indicatif::DecimalBytes;
use rayon::prelude::*;
use serde::Serialize;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const LARGEST_SIDE: usize = 16;
const BLOCK_COLUMNS: usize = 6;

/// Work out the most bits that a game on a small board can carry without risk of losing
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator exact --n 12 --k 8")]
pub struct Exact {
    /// The side of the board, from 2 to 16
    #[arg(long, value_parser = value_parser!(u32).range(2..=LARGEST_SIDE as i64))]
    n: u32,
    /// The most cells that the bot paints in a move
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    k: u32,
    #[command(flatten)]
    format: Format,
}

impl Exact {
    pub fn run(self) -> Result<()> {
        let (n, k) = (self.n as usize, self.k as usize);
        let count = position_count(n);
        let memory = DecimalBytes((2 * size_of::<Slot>() * count) as u64);
        note(&format!("{count} positions need {memory} of memory"));
        let optimum = solve(n, k)?;
        let Optimum { first, second, mean, lost_positions, .. } = optimum;
        let mut text = format!("The optimum for n = {n}, k = {k}, never losing\n");
        for (label, bits) in [("spy opens", first), ("bot opens", second), ("mean", mean)] {
            let bits = bits.map(|bits| format!("{bits:.3} bits a game"));
            text += &format!("{label:<16}{}\n", bits.as_deref().unwrap_or("no win can be forced"));
        }
        text += &format!("lost positions  {lost_positions}");
        self.format.print(&optimum, &text, None)
    }
}

/// The most bits that a game can carry without risking a loss; `None` if no win can be forced.
#[derive(Debug, Serialize)]
pub struct Optimum {
    n: usize,
    k: usize,
    /// When the spy opens.
    pub first: Option<f64>,
    /// When the bot opens.
    pub second: Option<f64>,
    pub mean: Option<f64>,
    /// Those lost with the spy to move, the lone poison cell included.
    pub lost_positions: usize,
}

/// A number that other threads read once its layer is done.
#[derive(Default)]
struct Slot(AtomicU32);

impl Slot {
    fn bits(&self) -> f64 {
        f32::from_bits(self.0.load(Relaxed)).into()
    }

    fn set_bits(&self, bits: f64) {
        self.0.store((bits as f32).to_bits(), Relaxed);
    }

    /// Powers reach 2^400, beyond an `f32`, so they are kept as the top half of an `f64`.
    fn power(&self) -> f64 {
        f64::from_bits(u64::from(self.0.load(Relaxed)) << 32)
    }

    fn set_power(&self, power: f64) {
        self.0.store(((power.to_bits() + (1 << 31)) >> 32) as u32, Relaxed);
    }
}

type Heights = [usize; LARGEST_SIDE];

struct Solver {
    n: usize,
    k: usize,
    /// By height and column: what the columns before that one add to a rank, if all are so high.
    ranks: [[usize; LARGEST_SIDE + 1]; LARGEST_SIDE + 1],
    /// By rank: the bits to come with the spy to move; minus infinity if it is lost.
    bits: Vec<Slot>,
    /// By rank: 2 to the power of the bits to come with the bot to move; 0 if it is unsafe.
    powers: Vec<Slot>,
}

fn binomial(n: usize, r: usize) -> usize {
    if r > n { 0 } else { (0..r).fold(1, |product, at| product * (n - at) / (at + 1)) }
}

fn position_count(n: usize) -> usize {
    binomial(2 * n, n)
}

fn slots(count: usize) -> Result<Vec<Slot>> {
    let mut slots = Vec::new();
    slots.try_reserve_exact(count).context("this machine has too little memory for that board")?;
    slots.par_extend((0..count).into_par_iter().map(|_| Slot::default()));
    Ok(slots)
}

/// Steps non-increasing heights to the next in order, the first being at most `ceiling`.
fn advance(heights: &mut [usize], ceiling: usize) -> bool {
    let can_grow = |&x: &usize| heights[x] < if x == 0 { ceiling } else { heights[x - 1] };
    let Some(x) = (0..heights.len()).rev().find(can_grow) else { return false };
    heights[x] += 1;
    heights[x + 1..].fill(0);
    true
}

pub fn solve(n: usize, k: usize) -> Result<Optimum> {
    let mut ranks = [[0; LARGEST_SIDE + 1]; LARGEST_SIDE + 1];
    for (height, sums) in ranks.iter_mut().enumerate() {
        for x in 0..n {
            sums[x + 1] = sums[x] + binomial(height + n - 1 - x, n - x);
        }
    }
    let count = position_count(n);
    let solver = Solver { n, k, ranks, bits: slots(count)?, powers: slots(count)? };

    let columns = BLOCK_COLUMNS.min(n);
    let mut layers = vec![Vec::new(); columns * n + 1];
    let mut first = [0; LARGEST_SIDE];
    while advance(&mut first[..columns], n) {
        layers[first.iter().sum::<usize>()].push(first);
    }
    let bar = progress_bar("solving", count);
    let solve_block = |mut heights: Heights| {
        let (mut solved, mut lost, ceiling) = (0, 0, heights[columns - 1]);
        loop {
            solved += 1;
            lost += usize::from(solver.solve_and_say_if_lost(&heights));
            if !advance(&mut heights[columns..n], ceiling) {
                bar.inc(solved);
                return lost;
            }
        }
    };
    let solve_layer = |blocks: Vec<Heights>| {
        blocks.into_par_iter().with_max_len(1).map(solve_block).sum::<usize>()
    };
    let lost_positions = layers.into_iter().map(solve_layer).sum();

    let finite = |bits: f64| (bits > f64::NEG_INFINITY).then_some(bits);
    let first = solver.bits[count - 1].bits();
    let second = solver.powers[count - 1].power().log2();
    let [first, second, mean] = [first, second, (first + second) / 2.0].map(finite);
    Ok(Optimum { n, k, first, second, mean, lost_positions })
}

impl Solver {
    fn solve_and_say_if_lost(&self, heights: &Heights) -> bool {
        let mut rank_before = [0; LARGEST_SIDE + 1];
        let mut cells_before = [0; LARGEST_SIDE + 1];
        for (x, &height) in heights[..self.n].iter().enumerate() {
            rank_before[x + 1] = rank_before[x] + self.ranks[height][x + 1] - self.ranks[height][x];
            cells_before[x + 1] = cells_before[x] + height;
        }
        let rank = rank_before[self.n];

        let (mut power, mut reply_bits, mut replies) = (0.0, 0.0, 0);
        let mut length = self.n;
        for (y, level) in self.ranks[..heights[0]].iter().enumerate() {
            while heights[length - 1] <= y {
                length -= 1;
            }
            let base = rank - rank_before[length] + level[length];
            let after = |x: usize| base + rank_before[x] - level[x];
            let columns = usize::from(y == 0)..length;
            power += columns.clone().map(|x| self.powers[after(x)].power()).sum::<f64>();
            let painted = |x: usize| cells_before[length] - cells_before[x] - y * (length - x);
            for x in columns.rev().take_while(|&x| painted(x) <= self.k) {
                reply_bits += self.bits[after(x)].bits();
                replies += 1;
            }
        }
        self.bits[rank].set_bits(power.log2());
        self.powers[rank].set_power((reply_bits / f64::from(replies.max(1))).exp2());
        power == 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_known_values() {
        for (n, first, second) in [(6, 11.054, 8.820), (8, 28.758, 26.237), (10, 54.099, 51.832)] {
            let optimum = solve(n, 8).unwrap();
            assert!((optimum.first.unwrap() - first).abs() < 0.002, "{optimum:?}");
            assert!((optimum.second.unwrap() - second).abs() < 0.002, "{optimum:?}");
        }
        assert_eq!(solve(10, 8).unwrap().lost_positions, 93);
    }

    #[test]
    fn powers_beyond_an_f32_keep_their_digits() {
        let slot = Slot::default();
        for bits in [0.3, 240.7, 420.1] {
            slot.set_power(f64::exp2(bits));
            assert!((slot.power().log2() - bits).abs() < 1e-6);
        }
        let mean = solve(13, 1).unwrap().mean.unwrap();
        assert!((230.0..250.0).contains(&mean), "{mean}");
    }

    #[test]
    fn a_bot_that_opens_on_2_by_2_can_win() {
        let optimum = solve(2, 1).unwrap();
        assert_eq!((optimum.first, optimum.second, optimum.mean), (Some(0.0), None, None));
        assert_eq!(optimum.lost_positions, 2);
    }
}
