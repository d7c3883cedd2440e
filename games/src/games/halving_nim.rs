//! Nim in which an even pile may be halved.
//!
//! - **Rule.** A move takes stones from one pile, or splits an even pile into two equal ones.
//! - **Result.** The same as in Nim: the xor of the piles.
//! - **Reason.** Two equal piles have the value 0, which emptying the pile offers already.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::Nimber;
//! use chomp_games::games::halving_nim;
//!
//! assert_eq!(halving_nim::solve(&[3, 4, 5])?.grundy, Some(Nimber(2)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::rc::Rc;

use super::nim::Nim;
use crate::heaps::PileMove;
use crate::lesson::Text;
use crate::piles::{self, Entry, Moves, PileGame};
use crate::{Nimber, Result, Solution};

pub(super) const ENTRY: Entry = Entry {
    name: "halving-nim",
    about: "Nim in which an even pile may be halved",
    examples: &["3 4 5"],
    game: || Rc::new(HalvingNim),
};

/// Solves these piles.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    piles::solve(&HalvingNim, piles)
}

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct HalvingNim;

impl PileGame for HalvingNim {
    fn rule(&self) -> String {
        Nim.rule() + ", or splits an even pile into two equal ones"
    }

    fn options(&self, pile: u64) -> Moves {
        Box::new(Nim.options(pile).chain(halves(pile)))
    }

    fn value(&self, pile: u64) -> Result<Nimber> {
        Nim.value(pile)
    }

    fn reason(&self, text: &mut Text, _: &[u64]) {
        text.say(
            "Two equal halves have the xor 0, which emptying the pile offers already. So halving \
             changes nothing, and a pile's value is its size, as in Nim.",
        );
    }

    fn reach(&self, pile: u64, target: Nimber) -> Option<Vec<u64>> {
        Nim.reach(pile, target)
    }

    fn allows(&self, pile: u64, parts: &[u64]) -> bool {
        Nim.allows(pile, parts) || halves(pile).is_some_and(|halves| halves == parts)
    }

    fn summary(&self, pile: u64) -> String {
        Nim.summary(pile) + halves(pile).map_or("", |_| ", or two halves")
    }
}

fn halves(pile: u64) -> Option<Vec<u64>> {
    (pile > 0 && pile.is_multiple_of(2)).then(|| vec![pile / 2; 2])
}
