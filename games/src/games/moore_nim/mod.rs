//! Moore's Nim, in which a move may touch two piles.
//!
//! - **Rule.** A move takes any positive numbers of stones from one pile or from two.
//! - **Result.** The second player wins exactly if, at every binary digit, the number of piles
//!   with a 1 is divisible by 3.
//! - **Reason.** A move changes its highest digit's count by 1 or 2. Conversely, a pile that has
//!   lost a high digit may take any lower ones, so two piles can mend every count.
//! - **Cost.** Linear. The Grundy value has a formula for up to three nonempty piles. With more,
//!   that of a win is searched for, up to 10^4 positions.
//!
//! ```
//! use chomp_games::games::moore_nim;
//!
//! assert_eq!(moore_nim::solve(&[2, 3, 4])?.winning_move, Some(vec![2, 2, 2]));
//! # Ok::<(), chomp_games::Error>(())
//! ```

mod lesson;

pub use lesson::{Moore, explain_table};

use crate::error::{check_piles, check_range};
use crate::grundy::{Game, Solver};
use crate::{Convention, Nimber, Result, Solution};

const MAX_SEARCHED_POSITIONS: u64 = 10_000;
const MAX_TABLE: u64 = 1000;

/// Solves these piles. The move is all the piles afterwards.
pub fn solve(piles: &[u64]) -> Result<Solution<Vec<u64>>> {
    check_piles(piles)?;
    let balanced = balance(piles);
    Ok(Solution::from_move((balanced != piles).then_some(balanced), || {
        let mut nonempty = piles.iter().copied().filter(|&pile| pile > 0).fuse();
        let three = [(); 3].map(|()| nonempty.next().unwrap_or(0));
        if nonempty.next().is_none() {
            return Some(value_of_three(three));
        }
        let game = Packed::within(piles)?;
        let start = game.positions - 1;
        Some(Solver::new(game, Convention::Normal).grundy(&start).expect("piles only shrink"))
    }))
}

/// The values of two piles, each from 0 to `largest`.
///
/// # Errors
/// If `largest` is above 1000.
pub fn table(largest: u64) -> Result<Vec<Vec<Nimber>>> {
    check_range("the table's largest pile", largest, 0..=MAX_TABLE)?;
    let row = |first| (0..=largest).map(|second| value_of_three([first, second, 0])).collect();
    Ok((0..=largest).map(row).collect())
}

/// The formula of Jenkyns and Mayberry. The value is the number of stones, until the smallest pile
/// outgrows the triangular number of the stones above its level. From there it cycles.
fn value_of_three(piles: [u64; 3]) -> Nimber {
    let (least, stones) = (piles[0].min(piles[1]).min(piles[2]), piles.iter().sum::<u64>());
    let above = stones - 3 * least;
    let triangle = above.saturating_mul(above + 1) / 2;
    Nimber(if least <= triangle { stones } else { triangle + (least - triangle - 1) % (above + 1) })
}

/// Lowers at most two piles, from the top digit down, until every count is divisible by 3.
fn balance(piles: &[u64]) -> Vec<u64> {
    let mut piles = piles.to_vec();
    let mut lowered: Vec<usize> = Vec::new();
    for digit in (0..u64::BITS).rev().map(|place| 1 << place) {
        for &index in &lowered {
            piles[index] &= !digit;
        }
        let excess = piles.iter().filter(|&&pile| pile & digit != 0).count() % 3;
        if let Some(fillers) = lowered.get(..(3 - excess) % 3) {
            fillers.iter().for_each(|&index| piles[index] |= digit);
        } else {
            let holders = piles.iter_mut().enumerate().filter(|(_, pile)| **pile & digit != 0);
            for (index, pile) in holders.take(excess) {
                *pile &= !digit;
                lowered.push(index);
            }
        }
    }
    piles
}

/// The game with each position packed in one number, whose mixed-radix digits are the piles.
struct Packed {
    /// The place value and the radix of each pile that starts nonempty.
    places: Vec<(u64, u64)>,
    positions: u64,
}

impl Packed {
    /// The positions at or below `piles`, unless they are too many to search.
    fn within(piles: &[u64]) -> Option<Self> {
        let mut game = Self { places: Vec::new(), positions: 1 };
        for pile in piles.iter().filter(|&&pile| pile > 0) {
            game.places.push((game.positions, pile + 1));
            game.positions = game.positions.saturating_mul(pile + 1);
            if game.positions > MAX_SEARCHED_POSITIONS {
                return None;
            }
        }
        Some(game)
    }
}

impl Game for Packed {
    type Position = u64;

    fn moves(&self, &position: &u64) -> Vec<u64> {
        // Largest takes first, so that the search starts near the end and its stack stays low.
        let takes = |&(place, radix): &(u64, u64)| {
            (1..=position / place % radix).rev().map(move |stones| stones * place)
        };
        let mut moves = Vec::new();
        for (index, first) in self.places.iter().enumerate() {
            for rest in takes(first).map(|take| position - take) {
                moves.push(rest);
                moves.extend(self.places[..index].iter().flat_map(takes).map(|take| rest - take));
            }
        }
        moves
    }
}
