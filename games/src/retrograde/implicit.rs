use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Verdict;
use super::sweep::{self, Sweep};
use crate::error::too_large;
use crate::{Digraph, Result, Vertex};

const MAX_POSITIONS: usize = 10_000_000;
const MAX_MOVES: usize = 100_000_000;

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
