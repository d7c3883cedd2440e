//! The one backward search that all retrograde analysis in this crate runs on.

use crate::{Digraph, Vertex};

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

const UNSETTLED: u32 = u32::MAX;

/// The number of moves left from each position.
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    lengths: Vec<u32>,
    /// The settled positions, by nondecreasing length.
    order: Vec<Vertex>,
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

    pub fn length(&self, position: Vertex) -> Option<u32> {
        Some(self.lengths[position as usize]).filter(|&length| length != UNSETTLED)
    }

    /// The first of `options` that is one move nearer the end than `position`.
    pub fn step_from(
        &self,
        position: Vertex,
        mut options: impl Iterator<Item = Vertex>,
    ) -> Option<Vertex> {
        let wanted = self.length(position)?.checked_sub(1)?;
        options.find(|&option| self.length(option) == Some(wanted))
    }

    pub fn into_order(self) -> Vec<Vertex> {
        self.order
    }
}

/// Lengths when the winner hurries and the loser delays. Lost positions have even lengths.
pub(crate) fn solve(arena: &impl Arena, progress: impl FnMut(u64)) -> Sweep {
    let effect = |_, _, length| if length % 2 == 0 { Effect::Settles } else { Effect::Counts };
    Sweep::run(arena, arena.move_counts(), effect, progress)
}
