//! Nim in which a pile may be split into any number of piles.
//!
//! - **Rule.** A move takes stones from one pile, or splits it into two or more nonempty piles.
//! - **Result.** Piles of 0 to 6 stones have the values 0, 1, 2, 4, 3, 5, 6. From there, piles of
//!   5q + 2 to 5q + 6 stones have 8q plus 0, 2, 1, 5, 7.
//! - **Reason.** By induction. One part supplies the high bits of a smaller value; piles of 1, 2
//!   and 3 mend its three low bits; two equal piles, which cancel, hold any stones left over.
//!   Only a few kinds of split share the pile's own high bits. The lesson has the whole proof.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::Nimber;
//! use chomp_games::games::partition_nim;
//!
//! assert_eq!(partition_nim::solve(&[1000])?.grundy, Some(Nimber(1597)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::rc::Rc;

use super::nim::Nim;
use crate::heaps::PileMove;
use crate::lesson::{Text, cells};
use crate::piles::{self, Entry, Moves, PileGame};
use crate::{Nimber, Result, Solution};

pub(super) const ENTRY: Entry = Entry {
    name: "partition-nim",
    about: "Nim in which a pile may be split into any number of piles",
    examples: &["8 9", "--table 29"],
    game: || Rc::new(PartitionNim),
};

/// Solves these piles.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    piles::solve(&PartitionNim, piles)
}

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct PartitionNim;

impl PileGame for PartitionNim {
    fn rule(&self) -> String {
        Nim.rule() + ", or splits a pile into any number of piles and takes nothing"
    }

    fn options(&self, pile: u64) -> Moves {
        let partitions = std::iter::successors(Some(vec![pile]), |parts| next_partition(parts));
        Box::new(Nim.options(pile).chain(partitions.skip(1)))
    }

    fn value(&self, pile: u64) -> Result<Nimber> {
        Ok(value(pile))
    }

    fn reason(&self, text: &mut Text, _: &[u64]) {
        text.say(
            "The piles of 0 to 6 have the values 0, 1, 2, 4, 3, 5, 6. From there, those of 5q + 2 \
             to 5q + 6 have 8q plus 0, 2, 1, 5, 7. The proof is by induction, in two steps.",
        );
        text.say(
            "1. A pile of 5q + 2 or more can move to every value 8h + r with h < q and r < 8. \
             Taking gives all but 7 and, for h > 0, the three below. Each of those has two \
             splits, with an even and an odd number of stones, and neither has over 5h + 7. So \
             one leaves an even number over, to form two equal piles, which cancel.",
        );
        text.table(
            cells!["value", "one split", "the other"],
            [
                cells!["7", "1, 2, 3", "1, 6"],
                cells!["8h + 3", "1, 5h + 3", "1, 2, 5h + 2"],
                cells!["8h + 4", "3, 5h + 2", "1, 5h + 5"],
                cells!["8h + 6", "3, 5h + 3", "1, 5h + 6"],
            ],
        );
        text.say(
            "2. Which values 8q + r can it move to? A part worth 8h or more has at least 5h + 2 \
             stones. The h of such parts must have the xor q, so they add up to q, as q + 2 would \
             take too many stones. That leaves at most 4 stones to place, and the few ways give \
             the same r for every q. The least r that is missing gives the pile's value.",
        );
        text.table(
            cells!["pile", "r after a move", "mex"],
            [("none", 0), ("0, 1", 2), ("0, 2, 3", 1), ("0..4", 5), ("0..6", 7)]
                .into_iter()
                .zip(2..)
                .map(|((reached, mex), stones)| cells![format!("5q + {stones}"), reached, mex]),
        );
    }

    fn reach(&self, pile: u64, target: Nimber) -> Option<Vec<u64>> {
        let mut same_high_bits = match target.0 / 8 {
            0 => 0..=6,
            q => 5 * q + 2..=5 * q + 6,
        };
        if let Some(rest) =
            same_high_bits.clone().find(|&rest| rest < pile && value(rest) == target)
        {
            return Some(vec![rest]);
        }
        same_high_bits.find_map(|main| {
            let Nimber(low_bits) = value(main) + target;
            let mut parts: Vec<u64> =
                (1..=3).filter(|&small| value(small).0 & low_bits != 0).collect();
            parts.push(main);
            let spare = pile.checked_sub(parts.iter().sum())?;
            parts.extend([spare / 2; 2]);
            (spare % 2 == 0 && !parts.contains(&pile)).then_some(parts)
        })
    }

    fn allows(&self, pile: u64, parts: &[u64]) -> bool {
        Nim.allows(pile, parts) || parts.iter().sum::<u64>() == pile
    }

    fn summary(&self, pile: u64) -> String {
        Nim.summary(pile) + if pile > 1 { ", or a split" } else { "" }
    }
}

/// Lowers the smallest part above 1, and deals the stones below it into parts as large as that.
fn next_partition(parts: &[u64]) -> Option<Vec<u64>> {
    let ones = parts.iter().position(|&part| part > 1)?;
    let (size, stones) = (parts[ones] - 1, parts[ones] + ones as u64);
    let odd_part = Some(stones % size).filter(|&part| part > 0);
    let full_parts = (0..stones / size).map(|_| size);
    Some(odd_part.into_iter().chain(full_parts).chain(parts[ones + 1..].iter().copied()).collect())
}

fn value(pile: u64) -> Nimber {
    Nimber(match pile {
        0..=6 => [0, 1, 2, 4, 3, 5, 6][pile as usize],
        _ => (pile - 2) / 5 * 8 + [0, 2, 1, 5, 7][((pile - 2) % 5) as usize],
    })
}
