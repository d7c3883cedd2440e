//! The sizes of a player's bites, beside the best play's, as a game goes on.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::turn::Turn;

pub const PHASES: usize = 5;
/// Bites of this many cells or more are counted together.
const LAST_SIZE: usize = 6;

/// The turns on boards of `fewest_cells` to `most_cells` that had a safe move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Phase {
    /// Unpainted at the phase's start.
    pub most_cells: usize,
    /// Unpainted at its end.
    pub fewest_cells: usize,
    /// How many there were.
    pub turns: u64,
    /// The player's bites.
    pub player: Sizes,
    /// The best play's, in the same positions.
    pub best: Sizes,
}

/// How large some bites are.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sizes {
    /// In cells.
    pub mean: f64,
    /// Of bites of 1 cell, 2 cells and so on.
    pub shares: [f64; LAST_SIZE],
}

/// Phases are even in the square root of the cells, so the endgame has a short one of its own.
fn most_cells(n: usize, index: usize) -> usize {
    (n * (PHASES - index)).pow(2) / PHASES.pow(2)
}

/// The phase of a position, from 0 for the opening.
pub fn index(n: usize, cells: usize) -> usize {
    (1..PHASES).take_while(|&index| cells <= most_cells(n, index)).count()
}

impl Phase {
    /// The phases of a board, with no turns yet.
    pub(super) fn all(n: usize) -> Vec<Self> {
        let phase = |index| Self {
            most_cells: most_cells(n, index),
            fewest_cells: most_cells(n, index + 1) + 1,
            ..Self::default()
        };
        (0..PHASES).map(phase).collect()
    }

    pub(super) fn add(&mut self, turn: &Turn) {
        if !turn.rated.is_empty() {
            let chances = turn.rated.iter().map(|it| (it.size.into(), (-it.bits).exp2().into()));
            self.absorb(1, &Sizes::of([(turn.size, 1.0)]), &Sizes::of(chances));
        }
    }

    pub(super) fn pooled<'a>(phases: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let mut pooled = BTreeMap::new();
        for phase in phases {
            pooled
                .entry(Reverse(phase.most_cells))
                .and_modify(|sum: &mut Self| sum.absorb(phase.turns, &phase.player, &phase.best))
                .or_insert_with(|| phase.clone());
        }
        pooled.into_values().collect()
    }

    fn absorb(&mut self, turns: u64, player: &Sizes, best: &Sizes) {
        self.turns += turns;
        let part = turns as f64 / self.turns as f64;
        self.player.move_towards(player, part);
        self.best.move_towards(best, part);
    }
}

impl Sizes {
    fn of(chances: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let mut sizes = Self::default();
        for (size, chance) in chances {
            sizes.mean += size as f64 * chance;
            sizes.shares[size.min(LAST_SIZE) - 1] += chance;
        }
        sizes
    }

    fn move_towards(&mut self, other: &Self, part: f64) {
        self.mean += (other.mean - self.mean) * part;
        for (share, other) in self.shares.iter_mut().zip(other.shares) {
            *share += (other - *share) * part;
        }
    }
}
