//! Lasker's Nim, in which a pile may be split in two.
//!
//! - **Rule.** A move takes stones from one pile, or splits it into two nonempty piles.
//! - **Result.** As in Nim, except that piles of 4k + 3 and 4k + 4 stones swap their values.
//! - **Reason.** By induction. Modulo 4, a split can have the first value that taking misses only
//!   for 4k + 3 stones, where 1 and 4k + 2 do have it. The lesson goes through the cases.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::games::lasker_nim;
//! use chomp_games::heaps::PileMove;
//!
//! let best = lasker_nim::solve(&[1, 2, 3])?.winning_move;
//! assert_eq!(best, Some(PileMove { pile: 2, parts: vec![1, 2] }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::rc::Rc;

use super::nim::Nim;
use crate::heaps::PileMove;
use crate::lesson::{Text, cells};
use crate::piles::{self, Entry, Moves, PileGame};
use crate::{Nimber, Result, Solution};

pub(super) const ENTRY: Entry = Entry {
    name: "lasker-nim",
    about: "Nim in which a pile may be split in two",
    examples: &["1 2 3", "--table 19"],
    game: || Rc::new(LaskerNim),
};

/// Solves these piles.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    piles::solve(&LaskerNim, piles)
}

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct LaskerNim;

impl PileGame for LaskerNim {
    fn rule(&self) -> String {
        Nim.rule() + ", or splits a pile in two and takes nothing"
    }

    fn options(&self, pile: u64) -> Moves {
        Box::new(Nim.options(pile).chain((1..=pile / 2).map(move |part| vec![part, pile - part])))
    }

    fn value(&self, pile: u64) -> Result<Nimber> {
        Ok(Nimber(swap(pile)))
    }

    fn reason(&self, text: &mut Text, _: &[u64]) {
        text.say(
            "A pile's value is its size, except that 4k + 3 and 4k + 4 swap theirs. Suppose that \
             this holds for all smaller piles. Taking offers their values. For a split, look at the \
             remainders modulo 4, which are the last two binary digits: nonempty parts with the \
             remainders 1, 2, 3, 0 have values with the remainders 1, 2, 0, 3.",
        );
        text.table(
            cells!["pile", "taking offers", "the parts of a split", "their xor", "least missing"],
            [
                cells!["4k + 1", "0 to 4k", "0+1, 2+3", "2, 2", "4k + 1"],
                cells!["4k + 2", "0 to 4k + 1", "0+2, 1+1, 3+3", "1, 0, 0", "4k + 2"],
                cells!["4k + 3", "0 to 4k + 2", "0+3, 1+2", "3, 3", "4k + 4"],
                cells!["4k + 4", "0 to 4k + 2, 4k + 4", "0+0, 1+3, 2+2", "0, 1, 0", "4k + 3"],
            ],
        );
        text.say(
            "The two columns on splits hold remainders. In no row has a split the remainder of the \
             last entry, so that value is missing. Taking offers all below it, except 4k + 3 in the \
             third row, and there the split into 1 and 4k + 2 does. So the rule holds for this pile \
             too.",
        );
    }

    fn reach(&self, pile: u64, Nimber(target): Nimber) -> Option<Vec<u64>> {
        Some(if swap(target) < pile { vec![swap(target)] } else { vec![1, pile - 1] })
    }

    fn allows(&self, pile: u64, parts: &[u64]) -> bool {
        Nim.allows(pile, parts) || matches!(parts, [one, other] if one + other == pile)
    }

    fn summary(&self, pile: u64) -> String {
        Nim.summary(pile) + if pile > 1 { ", or a split" } else { "" }
    }
}

/// Turns a pile into its value, and a value into its pile.
fn swap(number: u64) -> u64 {
    match number % 4 {
        0 => number.saturating_sub(1),
        3 => number + 1,
        _ => number,
    }
}
