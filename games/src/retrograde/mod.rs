//! Retrograde analysis: wins, losses, draws and lengths, in games where play may never end.
//!
//! A position without moves is lost. Working backwards, a position is won once one of its moves
//! leads to a lost one, and lost once all of them lead to won ones. What is never reached is
//! drawn. Time and memory are linear in the positions and moves.
//!
//! Use [`Analysis`] on a [`Digraph`], and [`explore`] on a game given by a successor function.

pub(crate) mod sweep;

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::error::too_large;
use crate::{Digraph, Nimber, Outcome, Result, Vertex};
use sweep::{Arena, Effect, Sweep};

const MAX_POSITIONS: usize = 10_000_000;
const MAX_MOVES: usize = 100_000_000;

/// The result for the player to move, and the number of moves that both players then make if
/// the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Won, in this many moves.
    Win(u32),
    /// Lost, in this many moves.
    Loss(u32),
    /// Play never ends.
    Draw,
}

impl Verdict {
    /// The result without its length.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Win(_) => Outcome::Win,
            Self::Loss(_) => Outcome::Loss,
            Self::Draw => Outcome::Draw,
        }
    }

    /// The number of moves, unless the game is drawn.
    pub fn length(self) -> Option<u32> {
        match self {
            Self::Win(length) | Self::Loss(length) => Some(length),
            Self::Draw => None,
        }
    }

    /// Whoever makes the last move wins, so the length's parity names the winner.
    pub(crate) fn from_length(length: Option<u32>) -> Self {
        match length {
            Some(length) if length % 2 == 1 => Self::Win(length),
            Some(length) => Self::Loss(length),
            None => Self::Draw,
        }
    }
}

/// The solved game of a token that the players take turns to push along a graph's edges.
///
/// ```
/// use chomp_games::Digraph;
/// use chomp_games::retrograde::{Analysis, Verdict};
///
/// let graph = Digraph::new(4, &[(0, 1), (1, 0), (0, 2), (3, 3)])?;
/// let analysis = Analysis::new(&graph);
/// assert_eq!(analysis.verdict(1), Verdict::Loss(2));
/// assert_eq!(analysis.verdict(3), Verdict::Draw);
/// assert_eq!(analysis.best_move(0), Some(2));
/// # Ok::<(), chomp_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis<'g> {
    graph: &'g Digraph,
    sweep: Sweep,
}

impl<'g> Analysis<'g> {
    /// Solves the game from every vertex.
    pub fn new(graph: &'g Digraph) -> Self {
        Self { graph, sweep: sweep::solve(graph, drop) }
    }

    /// The result with the token on `vertex`. Panics if there is no such vertex.
    pub fn verdict(&self, vertex: Vertex) -> Verdict {
        Verdict::from_length(self.sweep.length(vertex))
    }

    /// The move that wins soonest or loses latest; none at a draw or a dead end. Panics if there
    /// is no such vertex.
    pub fn best_move(&self, vertex: Vertex) -> Option<Vertex> {
        self.sweep.step_from(vertex, self.graph.successors(vertex).iter().copied())
    }

    /// The same, but at a draw a move that keeps the draw.
    pub fn next_move(&self, vertex: Vertex) -> Option<Vertex> {
        let mut moves = self.graph.successors(vertex).iter().copied();
        self.best_move(vertex).or_else(|| moves.find(|&to| self.verdict(to) == Verdict::Draw))
    }
}

/// The Grundy value of every vertex, or `None` if the graph has a cycle anywhere.
///
/// ```
/// use chomp_games::{Digraph, Nimber, retrograde};
///
/// let graph = Digraph::new(3, &[(0, 1), (0, 2), (1, 2)])?;
/// assert_eq!(retrograde::grundy_values(&graph), Some([2, 1, 0].map(Nimber).to_vec()));
/// # Ok::<(), chomp_games::Error>(())
/// ```
pub fn grundy_values(graph: &Digraph) -> Option<Vec<Nimber>> {
    // The search in `grundy` may hold every edge on its stack, but a sweep needs no room for any.
    let order = Sweep::run(graph, graph.move_counts(), |_, _, _| Effect::Counts, drop).into_order();
    if order.len() < graph.vertex_count() as usize {
        return None;
    }
    let mut values = vec![Nimber::ZERO; order.len()];
    for vertex in order {
        let options = graph.successors(vertex).iter().map(|&next| values[next as usize]);
        values[vertex as usize] = Nimber::mex(options);
    }
    Some(values)
}

/// Solves every position that can be reached from `starts`, in a game where `successors` lists
/// the positions one move away. Whoever has no move loses.
///
/// If the players have different moves, make the turn a part of the position. Here Left takes
/// one or two stones and Right takes two or three:
///
/// ```
/// use chomp_games::retrograde::{Verdict, explore};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
/// enum Turn {
///     Left,
///     Right,
/// }
///
/// let game = explore([(10_u32, Turn::Left)], |&(stones, turn)| {
///     let (takes, next) = match turn {
///         Turn::Left => ([1, 2], Turn::Right),
///         Turn::Right => ([2, 3], Turn::Left),
///     };
///     takes.into_iter().filter_map(move |take| Some((stones.checked_sub(take)?, next)))
/// })?;
///
/// assert_eq!(game.verdict(&(10, Turn::Left)), Some(Verdict::Win(5)));
/// assert_eq!(game.best_move(&(10, Turn::Left)), Some(&(9, Turn::Right)));
/// assert_eq!(game.verdict(&(10, Turn::Right)), None); // never reached
/// assert!(game.iter().any(|entry| entry == (&(1, Turn::Right), Verdict::Loss(0))));
/// # Ok::<(), chomp_games::Error>(())
/// ```
///
/// # Errors
/// If the game has more than 10^7 positions or 10^8 moves.
pub fn explore<P, I>(
    starts: impl IntoIterator<Item = P>,
    mut successors: impl FnMut(&P) -> I,
) -> Result<Explored<P>>
where
    P: Eq + Hash,
    I: IntoIterator<Item = P>,
{
    let mut positions = IndexSet::default();
    for start in starts {
        number(&mut positions, start)?;
    }
    let mut moves = Vec::new();
    let mut from = 0;
    while let Some(position) = positions.get_index(from) {
        for next in successors(position) {
            if moves.len() == MAX_MOVES {
                return Err(too_large!("the game has over {MAX_MOVES} moves"));
            }
            moves.push((from as Vertex, number(&mut positions, next)?));
        }
        from += 1;
    }
    let graph = Digraph::new(positions.len() as u32, &moves)?;
    Ok(Explored { sweep: sweep::solve(&graph, drop), graph, positions })
}

fn number<P: Eq + Hash>(positions: &mut IndexSet<P, FxBuildHasher>, position: P) -> Result<Vertex> {
    match positions.insert_full(position) {
        (MAX_POSITIONS, _) => Err(too_large!("the game has over {MAX_POSITIONS} positions")),
        (index, _) => Ok(index as Vertex),
    }
}

/// A game solved by [`explore`].
#[derive(Clone, Debug)]
pub struct Explored<P> {
    positions: IndexSet<P, FxBuildHasher>,
    graph: Digraph,
    sweep: Sweep,
}

impl<P: Eq + Hash> Explored<P> {
    /// The result for the player to move, or `None` if `position` was never reached.
    pub fn verdict(&self, position: &P) -> Option<Verdict> {
        Some(Verdict::from_length(self.sweep.length(self.vertex(position)?)))
    }

    /// The successor that wins soonest or loses latest; none at a draw or a dead end.
    pub fn best_move(&self, position: &P) -> Option<&P> {
        let vertex = self.vertex(position)?;
        let next = self.sweep.step_from(vertex, self.graph.successors(vertex).iter().copied())?;
        Some(&self.positions[next as usize])
    }

    /// Every position with its verdict, in the order of discovery.
    pub fn iter(&self) -> impl Iterator<Item = (&P, Verdict)> {
        let verdicts = (0..).map(|vertex| Verdict::from_length(self.sweep.length(vertex)));
        self.positions.iter().zip(verdicts)
    }

    fn vertex(&self, position: &P) -> Option<Vertex> {
        self.positions.get_index_of(position).map(|index| index as Vertex)
    }
}
