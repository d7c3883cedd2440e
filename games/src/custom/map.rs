//! A small game as a graph, to be drawn or explained.

use indexmap::IndexSet;

use super::listing::{END, Moves};
use super::position::Position;
use super::search::{self, Values};
use crate::error::too_large;
use crate::games::token::Plan;
use crate::retrograde::Verdict;
use crate::{Digraph, NamedGraph, Nimber, Outcome, Result, Vertex};

/// Every position and sum that play can reach. Vertex 0 is the start.
#[derive(Clone, Debug)]
pub struct Map {
    /// The moves, between vertices that are named as they are typed.
    pub graph: NamedGraph,
    /// What the player to move on each vertex can expect, and does.
    pub plans: Vec<Plan>,
    /// The Grundy values, unless there is a cycle.
    pub values: Option<Vec<Nimber>>,
}

impl Map {
    /// Maps the game from `start`.
    ///
    /// # Errors
    /// [`TooLarge`](crate::Error::TooLarge) if play reaches more than `limit` positions.
    pub fn new(start: &Position, limit: usize) -> Result<Self> {
        let game = start.game;
        let sorted = |mut terms: Vec<Vertex>| {
            terms.sort_unstable();
            terms
        };
        let (mut sums, mut names) = (IndexSet::new(), vec![start.to_string()]);
        sums.insert(sorted(start.terms.clone()));
        let (mut words, mut edges, mut from) = (Vec::new(), Vec::new(), 0);
        while let Some(terms) = sums.get_index(from).cloned() {
            let (position, mut ends) = (Position { game, terms }, IndexSet::new());
            for chosen in position.moves() {
                let next = position.after(chosen).without_ends();
                let (to, is_new) = sums.insert_full(sorted(next.terms.clone()));
                if to == limit {
                    return Err(too_large!(
                        "a picture holds at most {limit} positions; start nearer the end"
                    ));
                }
                names.extend(is_new.then(|| next.to_string()));
                ends.insert(to as Vertex);
            }
            edges.extend(ends.iter().map(|&to| (from as Vertex, to)));
            words.extend([from as Vertex].into_iter().chain(ends).chain([END]));
            from += 1;
        }
        let (graph, moves) = (Digraph::new(from as u32, &edges)?, Moves::new(words)?);
        let verdicts = search::verdicts(&moves, game.convention)?;
        let values = Values::new(&moves, game.convention);
        let vertices = 0..graph.vertex_count();
        Ok(Self {
            plans: vertices.clone().map(|at| plan(&verdicts, at, graph.successors(at))).collect(),
            values: vertices.map(|at| values.of(&[at])).collect(),
            graph: NamedGraph { graph, names: Some(names) },
        })
    }
}

fn plan(verdicts: &[Verdict], at: Vertex, successors: &[Vertex]) -> Plan {
    let verdict = verdicts[at as usize];
    let is_best = |&to: &Vertex| match (verdict, verdicts[to as usize]) {
        (Verdict::Win(now), Verdict::Loss(then)) | (Verdict::Loss(now), Verdict::Win(then)) => {
            then + 1 == now
        }
        (now, then) => now == then && now.outcome() == Outcome::Draw,
    };
    let best_move = successors.iter().copied().find(is_best);
    Plan { outcome: verdict.outcome(), length: verdict.length(), best_move }
}
