//! Nim.
//!
//! - **Rule.** A move takes stones from one pile.
//! - **Result.** The xor of the piles.
//! - **Reason.** Every move changes the xor. If it is not 0, a pile that has its highest bit can
//!   be lowered to make it 0.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::games::nim;
//! use chomp_games::heaps::PileMove;
//!
//! assert_eq!(nim::solve(&[3, 4, 5])?.winning_move, Some(PileMove { pile: 0, parts: vec![1] }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::rc::Rc;

use crate::heaps::PileMove;
use crate::lesson::Text;
use crate::piles::notation::smaller;
use crate::piles::{self, Entry, Moves, PileGame};
use crate::{Nimber, Result, Solution};

pub(super) const ENTRY: Entry = Entry {
    name: "nim",
    about: "Take any stones from one pile",
    examples: &["3 4 5", "1 1 1 --misere"],
    game: || Rc::new(Nim),
};

/// Solves these piles. [`misere_nim`](super::misere_nim) solves misère play.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    piles::solve(&Nim, piles)
}

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct Nim;

impl PileGame for Nim {
    fn rule(&self) -> String {
        "takes one or more stones from one pile".into()
    }

    fn options(&self, pile: u64) -> Moves {
        Box::new((0..pile).rev().map(|rest| if rest == 0 { Vec::new() } else { vec![rest] }))
    }

    fn value(&self, pile: u64) -> Result<Nimber> {
        Ok(Nimber(pile))
    }

    fn reason(&self, text: &mut Text, _: &[u64]) {
        text.say("A pile can become any smaller one, so its value is its size.");
    }

    fn reach(&self, pile: u64, Nimber(target): Nimber) -> Option<Vec<u64>> {
        (target < pile).then(|| vec![target])
    }

    fn allows(&self, _: u64, parts: &[u64]) -> bool {
        parts.len() <= 1
    }

    fn summary(&self, pile: u64) -> String {
        smaller(0, pile)
    }

    fn worked_sizes(&self) -> u64 {
        3
    }

    fn tame(&self) -> Option<String> {
        Some("In Nim, the Grundy value of a pile is its size.".into())
    }
}
