//! Solves each sum as one position, where the values of its terms do not tell enough.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::listing::{END, Moves};
use super::search::{self, Values};
use crate::retrograde::Verdict;
use crate::{Convention, Nimber, Result, Vertex};

type Sums = IndexSet<Box<[Vertex]>, FxBuildHasher>;

/// For each sum that may be met, so many terms may be written in all the moves.
const TERMS_PER_SUM: usize = 50;

#[derive(Clone, Debug)]
pub(super) struct Wholes {
    /// `None` if play never meets a sum, so that each position stands for itself.
    sums: Option<Sums>,
    verdicts: Vec<Verdict>,
    values: Values,
}

impl Wholes {
    /// For a game without sums or splits.
    pub fn of_positions(moves: &Moves, convention: Convention) -> Result<Self> {
        let values = Values::new(moves, convention);
        Ok(Self { sums: None, verdicts: search::verdicts(moves, convention)?, values })
    }

    /// `None` if more than `limit` sums can be reached from `starts`, or they are too long.
    pub fn of_sums<'s>(
        moves: &Moves,
        starts: impl Iterator<Item = &'s [Vertex]>,
        convention: Convention,
        limit: usize,
    ) -> Result<Option<Self>> {
        let Some((sums, words)) = explore(moves, starts, limit) else { return Ok(None) };
        Ok(Some(Self { sums: Some(sums), ..Self::of_positions(&Moves::new(words)?, convention)? }))
    }

    /// The result of a sum that can be reached from the starts.
    pub fn of(&self, moves: &Moves, terms: &[Vertex]) -> (Verdict, Option<Nimber>) {
        let index = self.sums.as_ref().map_or_else(
            || terms[0] as usize,
            |sums| {
                let mut sum = terms.to_vec();
                tidy(moves, &mut sum);
                sums.get_index_of(&sum[..]).expect("every sum that play reaches was explored")
            },
        );
        (self.verdicts[index], self.values.of(&[index as Vertex]))
    }
}

/// Neither the order of a sum's terms matters, nor those of them that have no move.
pub(super) fn tidy(moves: &Moves, sum: &mut Vec<Vertex>) {
    sum.retain(|&term| !moves.is_dead_end(term));
    sum.sort_unstable();
}

fn explore<'s>(
    moves: &Moves,
    starts: impl Iterator<Item = &'s [Vertex]>,
    limit: usize,
) -> Option<(Sums, Vec<u32>)> {
    let (mut sums, mut words, mut terms) = (Sums::default(), Vec::new(), 0);
    let mut number = |sums: &mut Sums, sum: &mut Vec<Vertex>| {
        tidy(moves, sum);
        terms += sum.len().max(1);
        let known = sums.get_index_of(&sum[..]);
        let index = known.unwrap_or_else(|| sums.insert_full(sum[..].into()).0);
        (index < limit && terms <= limit.saturating_mul(TERMS_PER_SUM)).then_some(index as Vertex)
    };
    for start in starts {
        number(&mut sums, &mut start.to_vec())?;
    }
    let (mut done, mut after) = (0, Vec::new());
    while let Some(sum) = sums.get_index(done).cloned() {
        words.push(done as Vertex);
        for place in (0..sum.len()).filter(|&place| place == 0 || sum[place - 1] != sum[place]) {
            for left in moves.of(sum[place]) {
                after.clear();
                after.extend(sum[..place].iter().chain(left).chain(&sum[place + 1..]));
                words.push(number(&mut sums, &mut after)?);
            }
        }
        words.push(END);
        done += 1;
    }
    Some((sums, words))
}
