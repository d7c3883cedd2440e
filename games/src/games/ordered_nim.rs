//! Nim whose piles must stay in order.
//!
//! - **Rule.** A move takes stones from one pile, but leaves it no smaller than the pile before
//!   it. Empty piles keep their places.
//! - **Result.** Pair the piles from the last one down, and xor the gaps within the pairs.
//! - **Reason.** This is staircase Nim. Lowering a pair's upper pile is a Nim move on its gap, and
//!   lowering the other is undone by lowering the upper one as far.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::Nimber;
//! use chomp_games::games::ordered_nim;
//!
//! assert_eq!(ordered_nim::solve(&[1, 3, 4, 7])?.grundy, Some(Nimber(2 ^ 3)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use crate::error::{check_order, check_piles, check_range, ensure};
use crate::heaps::PileMove;
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::piles::notation;
use crate::{Nimber, Result, Solution};

const MAX_TABLE: u64 = 1000;

/// Solves these piles.
///
/// # Errors
/// If a pile is smaller than the one before it.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    Ordered::new(piles.to_vec())?.solve()
}

/// The values of two piles, each from 0 to `largest`; `None` where they are out of order.
///
/// # Errors
/// If `largest` is above 1000.
pub fn table(largest: u64) -> Result<Vec<Vec<Option<Nimber>>>> {
    check_range("the table's largest pile", largest, 0..=MAX_TABLE)?;
    let row = |first| (0..=largest).map(|second| second.checked_sub(first).map(Nimber)).collect();
    Ok((0..=largest).map(row).collect())
}

/// Says how the values arise.
pub fn explain_table(text: &mut Text) {
    text.say(
        "Pair the piles from the last one down; a first pile that is left over pairs with 0. Only \
         the gap within each pair matters. Taking from a pair's upper pile lowers its gap, as a move \
         of Nim would. Taking from the lower pile raises it, but the winner undoes that by taking \
         as much from the upper one. So this is Nim on the gaps, and the Grundy value is their xor.",
    );
}

/// A position.
#[derive(Clone, Debug)]
pub struct Ordered(Vec<u64>);

impl Ordered {
    /// These piles.
    ///
    /// # Errors
    /// As [`solve`].
    pub fn new(piles: Vec<u64>) -> Result<Self> {
        check_piles(&piles)?;
        check_order("the piles must not decrease", &piles, |earlier, later| earlier <= later)?;
        Ok(Self(piles))
    }

    /// The least that a move leaves of the pile at `index`.
    fn floor(&self, index: usize) -> u64 {
        index.checked_sub(1).map_or(0, |before| self.0[before])
    }

    /// The upper pile of each pair, from the last one down.
    fn uppers(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.0.len()).rev().step_by(2)
    }

    fn gap(&self, index: usize) -> Nimber {
        Nimber(self.0[index] - self.floor(index))
    }
}

impl Playable for Ordered {
    type Move = PileMove;

    fn rules(&self) -> String {
        "A move takes stones from one pile, but leaves it no smaller than the pile before it. \
         Whoever cannot move loses."
            .into()
    }

    fn play(&mut self, chosen: &PileMove) -> Result<()> {
        let (index, taken) = (chosen.pile, notation::taken(&self.0, chosen)?);
        ensure!(chosen.parts.len() <= 1, "a pile cannot be split in this game");
        let (left, floor) = (self.0[index] - taken, self.floor(index));
        ensure!(
            left >= floor,
            "pile {} must stay at least as large as pile {index}, which has {floor}",
            index + 1
        );
        self.0[index] = left;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.0.iter().all(|&pile| pile == 0).then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<PileMove>> {
        let gaps: Vec<_> = self.uppers().map(|index| self.gap(index)).collect();
        Ok(Solution::of_sum(&gaps, |pair, Nimber(gap)| {
            let index = self.uppers().nth(pair)?;
            Some(PileMove::new(index, vec![self.floor(index) + gap]))
        }))
    }

    fn fallback(&self) -> PileMove {
        let index = self.0.partition_point(|&pile| pile == 0);
        PileMove::new(index, vec![self.0[index] - 1])
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        explain_table(text);
        let uppers: Vec<usize> = self.uppers().rev().collect();
        let gap = |index| self.gap(index);
        let label = &|pair: usize| match uppers[pair] {
            0 => format!("pile 1: {} - 0", self.0[0]),
            index => format!(
                "piles {index} and {}: {} - {}",
                index + 1,
                self.0[index],
                self.floor(index)
            ),
        };
        let sum = Sum { noun: "gap", values: uppers.iter().copied().map(gap).collect(), label };
        let best = self.solve()?.winning_move;
        sum.tabulate(text, best.as_ref().map(|best| best.pile / 2));
        text.say(match (best, sum.total()) {
            (Some(best), total) => format!(
                "The xor is {total}, not 0, so the player to move wins, by making it 0. The gap of {0} \
                 becomes {0} xor {total} = {1}: {2}.",
                gap(best.pile),
                gap(best.pile) + total,
                self.describe(&best)
            ),
            (None, _) => "The xor is 0, so the player to move loses. Any move changes one gap, and the \
                 opponent makes the xor 0 again."
                .into(),
        });
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        notation::draw(text, &self.0, |index| notation::smaller(self.floor(index), self.0[index]));
    }

    fn choices(&self) -> String {
        format!(
            "Type a pile's number and then what you leave of it, such as `{}`.",
            self.typed(&self.fallback())
        )
    }

    fn read(&self, typed: &str) -> Result<PileMove> {
        notation::read(typed)
    }

    fn spell(&self, chosen: &PileMove) -> Vec<Word<'_>> {
        notation::spell(chosen)
    }

    fn describe(&self, chosen: &PileMove) -> String {
        notation::describe(&self.0, chosen)
    }
}
