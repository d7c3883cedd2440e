//! The model's view of the boundary's texture: a weight for each window of ten steps.

use super::phase::{FINE_BITS, KNOTS};
use super::section::Section;
use crate::staircase::SIDE;
use crate::{Error, Staircase};
use std::num::Wrapping;

/// How many steps of the boundary a window sees.
pub const WINDOW: usize = 10;
/// How many steps before a span the first window that sees it begins.
pub const REACH: usize = WINDOW - 1;
/// One look-up sums this many neighbouring windows. More would outgrow the fastest cache.
pub const CHUNK: usize = 4;
const PATTERNS: usize = 1 << (REACH + CHUNK);
/// How many windows `Windows::run` sums: enough for most moves.
pub const RUN: usize = 5 * CHUNK;

/// For each window, first step lowest, the index of its weight; and how many weights there are.
///
/// A window shares its weight with its transpose. Straight windows have none, so the axes add
/// nothing. Neither do windows from a down step to a right step: overlapping neighbours can make
/// up any weight that those might have.
pub fn window_classes() -> (Vec<Option<usize>>, usize) {
    let all = (1 << WINDOW) - 1;
    let (mut classes, mut count) = (Vec::new(), 0);
    for window in 0..=all {
        let transposed = ((!window as u16).reverse_bits() >> (16 - WINDOW)) as usize;
        classes.push(if window % all == 0 || (window % 2 == 0 && window > all / 2) {
            None
        } else if transposed < window {
            classes[transposed]
        } else {
            count += 1;
            Some(count - 1)
        });
    }
    (classes, count)
}

/// Two weights, packed so that one addition sums both: the weight at a knot in the high half, and
/// the rise to the next knot in the low half.
pub type Pair = Wrapping<i32>;

/// The weights between two knots, by the steps that a chunk of windows sees.
#[cfg_attr(not(single_file), derive(Clone))]
pub struct Windows([Pair; PATTERNS]);

impl Windows {
    pub fn read(section: &mut Section) -> Result<Vec<Windows>, Error> {
        let (classes, count) = window_classes();
        let weights = section.totals(KNOTS * count, count)?;
        let pack = |knot: usize| {
            let weights = &weights[knot * count..];
            let pair = |class: usize| {
                (weights[class] << FINE_BITS) + weights[count + class] - weights[class]
            };
            let pairs: Vec<i64> = classes.iter().map(|class| class.map_or(0, pair)).collect();
            let chunk = |steps: usize| {
                (0..CHUNK).map(|at| pairs[(steps >> at) % (1 << WINDOW)]).sum::<i64>()
            };
            Windows(std::array::from_fn(|steps| Wrapping(chunk(steps) as i32)))
        };
        Ok((0..KNOTS - 1).map(pack).collect())
    }

    /// The packed sum of the first `CHUNK` windows of these steps.
    pub fn chunk(&self, steps: u64) -> Pair {
        self.0[steps as usize % PATTERNS]
    }

    /// The packed sum of the first `RUN` windows of these steps.
    #[inline]
    pub fn run(&self, steps: u64) -> Pair {
        (0..RUN / CHUNK).map(|at| self.chunk(steps >> (at * CHUNK))).sum()
    }

    /// The sum of all windows, at both knots.
    pub fn total(&self, board: &Staircase) -> [i64; 2] {
        let turns = SIDE - board.height()..SIDE + board.heights().len() + REACH;
        let (mut pairs, mut rise) = (0, 0);
        for step in turns.step_by(CHUNK) {
            let Wrapping(pair) = self.chunk(board.steps(step, REACH));
            pairs += pair as i64;
            rise += pair as i16 as i64;
        }
        let low = (pairs - rise) >> FINE_BITS;
        [low, low + rise]
    }
}
