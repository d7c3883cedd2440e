//! Lasker's Nim, in which a pile may be split in two.
//!
//! - **Rule.** A move takes stones from one pile, or splits it into two nonempty piles.
//! - **Result.** As in Nim, except that piles of 4k + 3 and 4k + 4 stones swap their values.
//! - **Reason.** By induction, a split gives a value that taking does not only for 4k + 3 stones,
//!   where 1 and 4k + 2 add up to the value 4k + 3.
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
use crate::lesson::Text;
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
            "By induction, a pile's value is its size, except that 4k + 3 and 4k + 4 swap theirs. \
             Taking offers the values of all smaller piles. A split offers the next free one only \
             for 4k + 3, where 1 and 4k + 2 have the xor 4k + 3. That pile skips to 4k + 4, and \
             the pile after it takes the value left out.",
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
