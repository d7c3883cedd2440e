//! A block of chocolate: break it, and eat the smaller piece.
//!
//! - **Rule.** A move breaks the block along a grid plane and eats the smaller piece, or either
//!   half. Whoever gets the last cube loses; in misère play, that player eats it and wins.
//! - **Result.** A side has the value g(1) = 0, g(2t) = t, g(2t + 1) = g(t) (OEIS A025480), and
//!   the block their xor. In misère play, flip its lowest bit if no side's value is above 1.
//! - **Reason.** The sides shrink independently, each by at most half. Every side of value 0 but
//!   the last can move to a value of 1, so the misère game ends as misère Nim does.
//! - **Cost.** Logarithmic in the sides.
//!
//! ```
//! use chomp_games::games::chocolate;
//! use chomp_games::{Convention, Outcome};
//!
//! assert_eq!(chocolate::solve([2, 3, 4], Convention::Normal)?.winning_move, Some([2, 3, 2]));
//! assert_eq!(chocolate::solve([1, 4, 4], Convention::Misere)?.outcome, Outcome::Loss);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::iter::successors;

use crate::error::{bail, check_sides, ensure};
use crate::lesson::notation::{exactly, line, words};
use crate::lesson::values::{MEX_RULE, Sum, mex_row, mex_table};
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::piles::notation::{one_stone_less, smaller};
use crate::{Convention, Nimber, Outcome, Result, Solution};

const ALWAYS_TABULATED: u64 = 6;
const MAX_TABULATED: u64 = 1000;
const MAX_DRAWN: u64 = 40;

/// Solves a block. The move is the block that remains: `[0, 0, 0]` after the last cube.
pub fn solve(sides: [u64; 3], convention: Convention) -> Result<Solution<[u64; 3]>> {
    Chocolate::new(sides, convention)?.solve()
}

fn side_value(side: u64) -> Nimber {
    Nimber(side >> side.trailing_ones() >> 1)
}

/// The length with the value `target` that one move can leave of `side`, if there is one.
fn shorten(side: u64, Nimber(target): Nimber) -> Option<u64> {
    successors(Some(2 * target), |length| Some(2 * length + 1))
        .take_while(|&length| length < side)
        .find(|&length| length >= side.div_ceil(2))
}

/// Explains the values of single sides: the shortest, and those `given`.
pub fn explain_sides(text: &mut Text, given: &[u64], convention: Convention) {
    text.say(format!(
        "A move shortens one side, by at most half, and the other sides do not matter to it. So \
         each side is a game of its own. {MEX_RULE}"
    ));
    let mut sides: Vec<u64> = (1..=ALWAYS_TABULATED).chain(given.iter().copied()).collect();
    sides.retain(|&side| side <= MAX_TABULATED);
    sides.sort_unstable();
    sides.dedup();
    let row = |side: u64| {
        let options = (side.div_ceil(2)..side).map(|left| (left.to_string(), side_value(left)));
        mex_row(side, &options.collect::<Vec<_>>())
    };
    mex_table(text, "side", sides.into_iter().map(row));
    text.say(
        "A side of 2t has the value t, and a side of 2t + 1 has the value of a side of t. The proof \
         is by induction on this claim: the sides from t to 2t - 1 have the values from 0 to t - 1, \
         each once. It holds for t = 1, where the side of 1 has no move.",
    );
    text.say(
        "Those sides are just the moves of 2t, so its value is t. The moves of 2t + 1 are the sides \
         from t + 1 to 2t. They have all the values from 0 to t but that of the side t, which is \
         therefore the mex. So the sides from t + 1 to 2t + 1 have the values from 0 to t, each \
         once, and that is the claim for t + 1.",
    );
    if convention == Convention::Misere {
        text.say(
            "These are the values of normal play. When the last cube wins, values do not add. But a \
             side of value 0, other than 1, is odd: 2t + 1 with t at least 1. Its moves have every \
             value from 1 to t, so it can move to the value 1, and the game ends as misère Nim does.",
        );
    }
}

/// A position. A move is the block that remains.
#[derive(Clone, Copy, Debug)]
pub struct Chocolate {
    sides: [u64; 3],
    convention: Convention,
}

impl Chocolate {
    /// A block with these sides.
    ///
    /// # Errors
    /// If a side is 0.
    pub fn new(sides: [u64; 3], convention: Convention) -> Result<Self> {
        check_sides(&sides).map(|()| Self { sides, convention })
    }
}

impl Playable for Chocolate {
    type Move = [u64; 3];

    fn rules(&self) -> String {
        let result = if self.convention == Convention::Misere { "wins" } else { "loses" };
        format!(
            "A move breaks the block in two along a grid plane, and eats the smaller piece or \
             either half. Whoever is left with the last cube eats it and {result}."
        )
    }

    fn play(&mut self, &after: &[u64; 3]) -> Result<()> {
        let changed: Vec<_> =
            self.sides.into_iter().zip(after).filter(|(old, new)| old != new).collect();
        let [(old, new)] = changed[..] else {
            bail!("a move changes exactly one of the sides {}", line(words(self.sides)));
        };
        ensure!(new < old, "a side of {old} cannot grow to {new}");
        let least = old.div_ceil(2);
        ensure!(
            new >= least,
            "the smaller piece is eaten, so a side of {old} keeps at least {least}"
        );
        self.sides = after;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        let outcome =
            if self.convention == Convention::Misere { Outcome::Win } else { Outcome::Loss };
        (self.sides == [1; 3]).then_some(Ending { outcome, cause: "Only the last cube is left." })
    }

    fn solve(&self) -> Result<Solution<[u64; 3]>> {
        let values = self.sides.map(side_value);
        let reach = |axis: usize, target| {
            let mut block = self.sides;
            block[axis] = shorten(block[axis], target)?;
            Some(block)
        };
        Ok(match self.convention {
            Convention::Normal => Solution::of_sum(&values, reach),
            _ if self.sides == [1; 3] => Solution::from_grundy(Nimber(1), || Some([0; 3])),
            Convention::Misere => Solution::of_tame_sum(&values, reach),
        })
    }

    fn fallback(&self) -> [u64; 3] {
        one_stone_less(self.sides)
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        explain_sides(text, &self.sides, self.convention);
        let best = self.solve()?.winning_move.filter(|_| self.ending().is_none());
        let winning = best.and_then(|after| {
            Some(((0..3).find(|&axis| after[axis] != self.sides[axis])?, self.describe(&after)))
        });
        let values = self.sides.map(side_value).to_vec();
        let label = |axis: usize| format!("side {} (length {})", axis + 1, self.sides[axis]);
        let sum = Sum { noun: "side", values, label: &label };
        match self.convention {
            Convention::Normal => sum.explain(text, winning),
            _ if self.ending().is_some() => text.say(
                "Only the last cube is left, so the player to move wins. Such an end has the \
                     misère value 1.",
            ),
            Convention::Misere => sum.explain_misere(text, winning.map(|(_, words)| words)),
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        let row = |(side, place): (u64, u64)| {
            let bar = if side <= MAX_DRAWN { "#".repeat(side as usize) } else { String::new() };
            let left = if side > 1 { smaller(side.div_ceil(2), side) } else { "no break".into() };
            cells![place, side, left, bar]
        };
        text.table(
            cells!["side", "length", "a move leaves", ""],
            self.sides.into_iter().zip(1..).map(row),
        );
    }

    fn choices(&self) -> String {
        format!(
            "Shorten one side, and type all three that are left, such as `{}`.",
            self.typed(&self.fallback())
        )
    }

    fn read(&self, typed: &str) -> Result<[u64; 3]> {
        exactly(typed, "the three sides that are left")
    }

    fn spell(&self, after: &[u64; 3]) -> Vec<Word<'_>> {
        words(*after)
    }

    fn describe(&self, after: &[u64; 3]) -> String {
        match after {
            [0, 0, 0] => "eat the last cube".into(),
            [n, m, k] => format!("leave a block of {n}×{m}×{k}"),
        }
    }
}
