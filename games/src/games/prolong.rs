//! A token on a graph, with a winner who is in no hurry.
//!
//! - **Rule.** A move pushes the token along an edge, and endless play is a draw. The winner
//!   never gives up the win but makes the game as long as possible; the loser makes it short.
//! - **Result.** The length from each vertex, which may be infinite.
//! - **Reason.** Keep only the edges between won and lost vertices, and search backwards again
//!   with the roles swapped: now the loser needs one good move, and the winner must run out.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::games::prolong::Prolonged;
//! use chomp_games::{Digraph, Outcome};
//!
//! let graph = Digraph::new(3, &[(0, 1), (1, 0), (0, 2)])?;
//! let game = Prolonged::new(&graph);
//! assert_eq!((game.outcome(0), game.length(0)), (Outcome::Win, None)); // won, for ever
//! assert_eq!(game.best_move(0), Some(1));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use crate::retrograde::{Analysis, Effect, Sweep};
use crate::{Digraph, Outcome, Vertex};

/// The solved game. Its methods panic if given a vertex that the graph lacks.
#[derive(Clone, Debug)]
pub struct Prolonged<'g> {
    graph: &'g Digraph,
    outcomes: Vec<Outcome>,
    sweep: Sweep,
}

impl<'g> Prolonged<'g> {
    /// Solves the game from every vertex.
    pub fn new(graph: &'g Digraph) -> Self {
        let (vertices, analysis) = (0..graph.vertex_count(), Analysis::new(graph));
        let outcomes = Vec::from_iter(vertices.clone().map(|at| analysis.verdict(at).outcome()));
        let waiting = vertices.map(|vertex| sound_moves(graph, &outcomes, vertex).count() as u32);
        let outcome = |vertex: Vertex| outcomes[vertex as usize];
        let effect = |from, to, _| match (outcome(from), outcome(to)) {
            (Outcome::Win, Outcome::Loss) => Effect::Counts,
            (Outcome::Loss, _) => Effect::Settles,
            _ => Effect::Nothing,
        };
        let sweep = Sweep::run(graph, waiting.collect(), effect, drop);
        Self { graph, outcomes, sweep }
    }

    /// The result for the player to move, as in the ordinary game.
    pub fn outcome(&self, vertex: Vertex) -> Outcome {
        self.outcomes[vertex as usize]
    }

    /// The number of moves played; `None` if the game is drawn or the winner never lets it end.
    pub fn length(&self, vertex: Vertex) -> Option<u32> {
        self.sweep.length(vertex)
    }

    /// The best move for the player to move, even a losing one; none at a draw or a dead end.
    pub fn best_move(&self, vertex: Vertex) -> Option<Vertex> {
        self.next_move(vertex).filter(|_| self.outcome(vertex) != Outcome::Draw)
    }

    /// The same, but at a draw a move that keeps the draw.
    pub fn next_move(&self, vertex: Vertex) -> Option<Vertex> {
        self.sweep.step_from(vertex, sound_moves(self.graph, &self.outcomes, vertex))
    }
}

/// The moves that keep the mover's result. For the loser, all do.
pub(super) fn sound_moves(
    graph: &Digraph,
    outcomes: &[Outcome],
    from: Vertex,
) -> impl Iterator<Item = Vertex> {
    graph.successors(from).iter().copied().filter(move |&to| match outcomes[from as usize] {
        Outcome::Win => outcomes[to as usize] == Outcome::Loss,
        Outcome::Draw => outcomes[to as usize] == Outcome::Draw,
        Outcome::Loss => true,
    })
}
