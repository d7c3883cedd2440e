//! The three ways to solve numbered positions: by Grundy values, by layers and by points.

use std::cell::Cell;

use indexmap::IndexSet;

use crate::retrograde::{Effect, Sweep};
use crate::{Convention, Digraph, Nimber, Outcome, Vertex};

/// What a position is worth to its mover. A best move keeps the score, and is one less deep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// The difference of the points still to come; without points 1, -1 or 0 for the result.
    pub score: i64,
    /// The moves to the end, or in a draw to the nearest tie. With points, it only orders rows.
    pub depth: Option<u32>,
    /// Whether the players can keep a draw for ever.
    pub may_go_on: bool,
}

/// The Grundy value of each of `count` positions, unless it leads to a cycle. `order` puts every
/// other position after those that it leads to, and `moves` gives the sum that each move leaves.
pub(super) fn by_values<'m, M: Iterator<Item = &'m [Vertex]>>(
    count: usize,
    order: Vec<Vertex>,
    convention: Convention,
    moves: impl Fn(Vertex) -> M,
) -> Vec<Option<Nimber>> {
    let mut values = vec![None; count];
    for at in order {
        let reached: Option<Vec<_>> = moves(at).map(|left| xor(&values, left)).collect();
        values[at as usize] = reached.map(|reached| match convention {
            Convention::Misere if reached.is_empty() => Nimber(1),
            _ => Nimber::mex(reached),
        });
    }
    values
}

/// The value of a sum, if each of its `terms` has one.
pub(super) fn xor(values: &[Option<Nimber>], terms: &[Vertex]) -> Option<Nimber> {
    terms.iter().map(|&term| values[term as usize]).sum()
}

/// Retrograde analysis from the ends whose `result` is a win or a loss. Two more sweeps, among the
/// draws, find the way to a tie, and whether every way leads to one.
pub(super) fn by_layers(graph: &Digraph, result: impl Fn(Vertex) -> Outcome) -> Vec<Standing> {
    let vertices = || 0..graph.vertex_count();
    // A position counts as lost until a move to a lost one turns up.
    let first_guess = |at| match graph.successors(at) {
        [] => result(at),
        _ => Outcome::Loss,
    };
    let outcomes: Vec<_> = vertices().map(first_guess).map(Cell::new).collect();
    let outcome = |at: Vertex| outcomes[at as usize].get();
    let is_tie = |at| u32::from(outcome(at) == Outcome::Draw);
    let effect = |from: Vertex, to, _| {
        if outcome(to) == Outcome::Win {
            return Effect::Counts;
        }
        outcomes[from as usize].set(Outcome::Win);
        Effect::Settles
    };
    // A tie waits for a move that it does not have, so nothing is decided by it.
    let waiting = vertices().map(|at| graph.successors(at).len() as u32 + is_tie(at));
    let decided = Sweep::run(graph, waiting.collect(), effect, drop);
    let is_drawn = |at| decided.length(at).is_none();
    let drawn_moves = |at| graph.successors(at).iter().filter(|&&to| is_drawn(to)).count();
    let from_ties = |waiting: &dyn Fn(Vertex) -> u32| {
        let effect = |from, _, _| if is_drawn(from) { Effect::Counts } else { Effect::Nothing };
        let waiting = vertices().map(|at| if is_drawn(at) { waiting(at) } else { 1 });
        Sweep::run(graph, waiting.collect(), effect, drop)
    };
    let can_tie = from_ties(&|at| 1 - is_tie(at));
    let must_tie = from_ties(&|at| drawn_moves(at) as u32);
    let standing = |at| match decided.length(at) {
        None => {
            let may_go_on = must_tie.length(at).is_none();
            Standing { score: 0, depth: can_tie.length(at), may_go_on }
        }
        depth => {
            let score = if outcome(at) == Outcome::Win { 1 } else { -1 };
            Standing { score, depth, may_go_on: false }
        }
    };
    vertices().map(standing).collect()
}

/// Minimax: `best_gain` gets each position after all that it leads to. If play can go on for ever,
/// this fails with a position that recurs.
pub(super) fn by_points(
    graph: &Digraph,
    best_gain: impl Fn(Vertex, &[Standing]) -> i64,
) -> Result<Vec<Standing>, Vertex> {
    let sweep = Sweep::topological(graph);
    let is_endless = |&at: &Vertex| sweep.length(at).is_none();
    let next = |&at: &Vertex| graph.successors(at).iter().copied().find(is_endless);
    let mut endless_play = std::iter::successors((0..graph.vertex_count()).find(is_endless), next);
    let mut met = IndexSet::new();
    if let Some(again) = endless_play.find(|&at| !met.insert(at)) {
        return Err(again);
    }
    let standing = |at| Standing { score: 0, depth: sweep.length(at), may_go_on: false };
    let mut standings: Vec<_> = (0..graph.vertex_count()).map(standing).collect();
    for at in sweep.order {
        standings[at as usize].score = best_gain(at, &standings);
    }
    Ok(standings)
}
