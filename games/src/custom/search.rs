//! Grundy values and verdicts for every position of a list of moves, in linear time.

use super::listing::{Moves, SPLIT};
use crate::retrograde::{Analysis, Verdict};
use crate::{Convention, Digraph, Nimber, Result, Vertex};

const NO_VALUE: u32 = u32::MAX;

/// The Grundy value of each position from which play cannot reach a cycle.
#[derive(Clone, Debug)]
pub(super) struct Values(Vec<u32>);

impl Values {
    /// Misère values do not add, so under that convention no move may split.
    pub fn new(moves: &Moves, convention: Convention) -> Self {
        let mut values = Self(vec![NO_VALUE; moves.position_count()]);
        let (mut is_met, mut is_taken) = (vec![false; moves.position_count()], Vec::new());
        for start in 0..moves.position_count() as Vertex {
            depth_first(moves, start, &mut is_met, |position| {
                values.0[position as usize] = match convention {
                    Convention::Misere if moves.is_dead_end(position) => 1,
                    _ => values.mex(moves, position, &mut is_taken).unwrap_or(NO_VALUE),
                };
            });
        }
        values
    }

    /// The value of a sum.
    pub fn of(&self, terms: &[Vertex]) -> Option<Nimber> {
        let value = |&term: &Vertex| Some(self.0[term as usize]).filter(|&it| it != NO_VALUE);
        terms.iter().map(|term| Some(Nimber(value(term)?.into()))).sum()
    }

    /// A move that closes a cycle finds no value yet, so none is given to all that lead to it.
    fn mex(&self, moves: &Moves, position: Vertex, is_taken: &mut Vec<bool>) -> Option<u32> {
        is_taken.clear();
        is_taken.resize(moves.words(position).len() + 1, false);
        for left in moves.of(position) {
            if let Some(taken) = is_taken.get_mut(self.of(left)?.0 as usize) {
                *taken = true;
            }
        }
        is_taken.iter().position(|taken| !taken).map(|value| value as u32)
    }
}

/// Visits each position not yet met after all that it leads to, as far as cycles allow. The
/// search keeps its own stack, so a game may be of any depth.
pub(super) fn depth_first(
    moves: &Moves,
    start: Vertex,
    is_met: &mut [bool],
    mut visit: impl FnMut(Vertex),
) {
    if std::mem::replace(&mut is_met[start as usize], true) {
        return;
    }
    let mut stack = vec![(start, moves.words(start).iter())];
    while let Some((position, words)) = stack.last_mut() {
        if let Some(&next) = words.find(|&&word| word < SPLIT && !is_met[word as usize]) {
            is_met[next as usize] = true;
            stack.push((next, moves.words(next).iter()));
        } else {
            visit(*position);
            stack.pop();
        }
    }
}

/// Retrograde analysis, of a game in which no move splits.
pub(super) fn verdicts(moves: &Moves, convention: Convention) -> Result<Vec<Verdict>> {
    // In misère play a dead end wins, as if it had one more move, which is not counted.
    let (beyond, extra) = (moves.position_count() as Vertex, convention == Convention::Misere);
    let mut edges = Vec::new();
    for from in 0..beyond {
        edges.extend(moves.words(from).iter().filter(|&&to| to < SPLIT).map(|&to| (from, to)));
        if extra && moves.is_dead_end(from) {
            edges.push((from, beyond));
        }
    }
    let graph = Digraph::new(beyond + 1, &edges)?;
    drop(edges);
    let analysis = Analysis::new(&graph);
    let verdict = |position| match analysis.verdict(position) {
        Verdict::Win(length) => Verdict::Win(length - u32::from(extra)),
        Verdict::Loss(length) => Verdict::Loss(length - u32::from(extra)),
        Verdict::Draw => Verdict::Draw,
    };
    Ok((0..beyond).map(verdict).collect())
}
