//! The Sprague–Grundy theorem for piles, shared by all the games that are played on them.

use crate::error::check_piles;
use crate::{Nimber, Result, Solution};

/// A move that replaces one pile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PileMove {
    /// The pile's index.
    pub pile: usize,
    /// The nonempty piles that are left in its place, ascending; none if it is emptied.
    pub parts: Vec<u64>,
}

impl PileMove {
    pub(crate) fn new(pile: usize, mut parts: Vec<u64>) -> Self {
        parts.retain(|&part| part > 0);
        parts.sort_unstable();
        Self { pile, parts }
    }
}

/// Solves a sum of piles, given each pile's `value`. `reach` is asked only for a value below
/// the pile's own, which some move must give, and returns what that move leaves.
pub(crate) fn solve(
    piles: &[u64],
    value: impl Fn(u64) -> Nimber,
    reach: impl FnOnce(u64, Nimber) -> Option<Vec<u64>>,
) -> Result<Solution<PileMove>> {
    check_piles(piles)?;
    let total = piles.iter().map(|&pile| value(pile)).sum();
    Ok(Solution::from_grundy(total, || {
        let index = piles.iter().position(|&pile| value(pile) + total < value(pile))?;
        let parts = reach(piles[index], value(piles[index]) + total)
            .expect("by the mex rule, every smaller value is one move away");
        Some(PileMove::new(index, parts))
    }))
}

/// Solves plain Nim.
pub(crate) fn nim(piles: &[u64]) -> Result<Solution<PileMove>> {
    solve(piles, Nimber, |_, Nimber(target)| Some(vec![target]))
}

/// The misère value of a sum of tame games, which are those that end as Nim does, from the
/// normal values of its terms.
pub(crate) fn tame_misere_value(values: impl Iterator<Item = Nimber> + Clone) -> Nimber {
    let only_zeros_and_ones = values.clone().all(|value| value <= Nimber(1));
    values.sum::<Nimber>() + Nimber(only_zeros_and_ones.into())
}
