//! Retrograde analysis: wins, losses, draws and lengths, in games where play may never end.
//!
//! A position without moves is lost. Working backwards, a position is won once one of its moves
//! leads to a lost one, and lost once all of them lead to won ones. What is never reached is
//! drawn. Time and memory are linear in the positions and moves.
//!
//! Use [`Analysis`] on a [`Digraph`], and [`explore`] on a game given by a successor function.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::error::too_large;
use crate::{Digraph, Nimber, Outcome, Result, Vertex};

const MAX_POSITIONS: usize = 10_000_000;
const MAX_MOVES: usize = 100_000_000;
const UNSETTLED: u32 = u32::MAX;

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
        Self { graph, sweep: Sweep::solve(graph, drop) }
    }

    /// The result with the token on `vertex`. Panics if there is no such vertex.
    pub fn verdict(&self, vertex: Vertex) -> Verdict {
        self.sweep.verdict(vertex)
    }

    /// The move that wins soonest or loses latest; none at a draw or a dead end. Panics if there
    /// is no such vertex.
    pub fn best_move(&self, vertex: Vertex) -> Option<Vertex> {
        self.sweep.best_move(self.graph, vertex)
    }

    /// The same, but at a draw a move that keeps the draw.
    pub fn next_move(&self, vertex: Vertex) -> Option<Vertex> {
        self.sweep.step_from(vertex, self.graph.successors(vertex).iter().copied())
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
    let order = Sweep::topological(graph).order;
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
    Ok(Explored { sweep: Sweep::solve(&graph, drop), graph, positions })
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
        Some(self.sweep.verdict(self.vertex(position)?))
    }

    /// The successor that wins soonest or loses latest; none at a draw or a dead end.
    pub fn best_move(&self, position: &P) -> Option<&P> {
        let next = self.sweep.best_move(&self.graph, self.vertex(position)?)?;
        Some(&self.positions[next as usize])
    }

    /// Every position with its verdict, in the order of discovery.
    pub fn iter(&self) -> impl Iterator<Item = (&P, Verdict)> {
        self.positions.iter().zip((0..).map(|vertex| self.sweep.verdict(vertex)))
    }

    fn vertex(&self, position: &P) -> Option<Vertex> {
        self.positions.get_index_of(position).map(|index| index as Vertex)
    }
}

/// Numbered positions, whose moves can be taken back.
pub(crate) trait Arena {
    /// How many moves each position has.
    fn move_counts(&self) -> Vec<u32>;

    /// The start of every move that ends at `position`.
    fn origins(&self, position: Vertex) -> impl Iterator<Item = Vertex>;
}

impl Arena for Digraph {
    fn move_counts(&self) -> Vec<u32> {
        (0..self.vertex_count()).map(|vertex| self.successors(vertex).len() as u32).collect()
    }

    fn origins(&self, position: Vertex) -> impl Iterator<Item = Vertex> {
        self.predecessors(position).iter().copied()
    }
}

/// What a move to a settled position means for the position that it starts from.
pub(crate) enum Effect {
    /// The mover hurries to take it, which settles the start at once.
    Settles,
    /// The mover avoids it, and has one move fewer to wait for.
    Counts,
    /// The mover may not play it.
    Nothing,
}

/// The number of moves left from each position, by the one backward search that all retrograde
/// analysis in this crate runs on.
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    lengths: Vec<u32>,
    /// The settled positions, by nondecreasing length.
    pub order: Vec<Vertex>,
}

impl Sweep {
    /// Searches breadth first from the positions that are `waiting` for no move. `effect` gets a
    /// move's start, its end, and the length at its end. `progress` gets the count of positions done.
    pub fn run(
        arena: &impl Arena,
        mut waiting: Vec<u32>,
        effect: impl Fn(Vertex, Vertex, u32) -> Effect,
        mut progress: impl FnMut(u64),
    ) -> Self {
        let mut lengths: Vec<u32> =
            waiting.iter().map(|&moves| if moves == 0 { 0 } else { UNSETTLED }).collect();
        let mut order: Vec<Vertex> =
            (0..waiting.len() as Vertex).filter(|&end| waiting[end as usize] == 0).collect();
        let mut visited = 0;
        while let Some(&to) = order.get(visited) {
            progress(visited as u64);
            visited += 1;
            let length = lengths[to as usize];
            arena.origins(to).for_each(|from| {
                let waiting = &mut waiting[from as usize];
                if *waiting == 0 {
                    return;
                }
                match effect(from, to, length) {
                    Effect::Settles => *waiting = 0,
                    Effect::Counts => *waiting -= 1,
                    Effect::Nothing => {}
                }
                if *waiting == 0 {
                    lengths[from as usize] = length + 1;
                    order.push(from);
                }
            });
        }
        Self { lengths, order }
    }

    /// Lengths when the winner hurries and the loser delays.
    pub fn solve(arena: &impl Arena, progress: impl FnMut(u64)) -> Self {
        let effect = |_, _, length| if length % 2 == 0 { Effect::Settles } else { Effect::Counts };
        Self::run(arena, arena.move_counts(), effect, progress)
    }

    /// Settles each vertex after all that it leads to, and so none that leads to a cycle.
    pub fn topological(graph: &Digraph) -> Self {
        Self::run(graph, graph.move_counts(), |_, _, _| Effect::Counts, drop)
    }

    pub fn length(&self, position: Vertex) -> Option<u32> {
        Some(self.lengths[position as usize]).filter(|&length| length != UNSETTLED)
    }

    /// For a sweep by [`Self::solve`]. Whoever makes the last move wins, so the length's parity
    /// names the winner.
    pub fn verdict(&self, position: Vertex) -> Verdict {
        match self.length(position) {
            Some(length) if length % 2 == 1 => Verdict::Win(length),
            Some(length) => Verdict::Loss(length),
            None => Verdict::Draw,
        }
    }

    /// The first move that is one nearer the end, if `vertex` is settled.
    fn best_move(&self, graph: &Digraph, vertex: Vertex) -> Option<Vertex> {
        self.length(vertex)?;
        self.step_from(vertex, graph.successors(vertex).iter().copied())
    }

    /// The first of `options` that is one move nearer the end than `position`, or like it unsettled.
    pub fn step_from(
        &self,
        position: Vertex,
        mut options: impl Iterator<Item = Vertex>,
    ) -> Option<Vertex> {
        options.find(|&option| self.length(option).map(|rest| rest + 1) == self.length(position))
    }
}
