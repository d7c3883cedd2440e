//! The solved end of the game: which positions are unsafe to leave, and what the others are worth.

use super::model::BIT;
use super::section::Section;
use crate::{Error, Staircase};
use std::collections::HashMap;

/// Exact values are stored to an eighth of a bit.
pub const VALUE_STEP: i64 = BIT / 8;
/// The largest unsafe position for k = 12 has this many cells.
pub const MOST_CELLS: usize = 40;
/// More than the number of positions of that size, up to transposition.
const MOST_POSITIONS: usize = 1 << 17;

#[cfg_attr(not(single_file), derive(Clone))]
pub struct Endgame {
    /// Positions of up to this many cells have exact values.
    pub exact_cells: usize,
    /// No larger position is in the table.
    pub cells: usize,
    /// By position, with the bot to move: `None` if it is unsafe, otherwise its exact value.
    values: HashMap<u128, Option<i32>>,
}

impl Endgame {
    pub fn read(section: &mut Section, n: usize) -> Result<Endgame, Error> {
        let cells = section.count(MOST_CELLS)?;
        let exact_cells = section.count(cells)?;
        let mut totals =
            || section.count(MOST_POSITIONS).and_then(|length| section.totals(length, 1));
        let mut unsafe_ranks = totals()?.into_iter().peekable();
        let mut exact_values = totals()?.into_iter();

        let mut values = HashMap::with_capacity(unsafe_ranks.len() + exact_values.len());
        let (mut rank, mut complete) = (0, true);
        for_each_position(n, cells, &mut |board| {
            if unsafe_ranks.next_if_eq(&rank).is_some() {
                values.insert(board.key(), None);
            } else if board.cells() <= exact_cells {
                let value = exact_values.next().map(|steps| (steps * VALUE_STEP) as i32);
                complete &= value.is_some();
                values.insert(board.key(), value);
            }
            rank += 1;
        });
        let all_used = unsafe_ranks.len() + exact_values.len() == 0;
        section.demand(complete && all_used)?;
        Ok(Endgame { exact_cells, cells, values })
    }

    /// What leaving this position is worth, given the model's `estimate`; `None` if it is unsafe.
    pub fn value(&self, board: &Staircase, estimate: i32) -> Option<i32> {
        if board.cells() > self.cells {
            return Some(estimate);
        }
        self.values.get(&board.key()).copied().unwrap_or(Some(estimate))
    }
}

/// Visits, in the tables' order, each position of 1 to `cells` cells on an `n` x `n` board, or
/// else its transpose.
pub fn for_each_position(n: usize, cells: usize, visit: &mut dyn FnMut(&Staircase)) {
    widen(&Staircase::EMPTY, n, cells, visit);
}

fn widen(board: &Staircase, n: usize, cells: usize, visit: &mut dyn FnMut(&Staircase)) {
    let heights = board.heights();
    if heights.len() == n {
        return;
    }
    let tallest = heights.last().map_or(n, |&height| height as usize);
    for height in 1..=tallest.min(cells - board.cells()) {
        let wider = board.with_column(heights.len(), height);
        if wider.is_canonical() {
            visit(&wider);
        }
        widen(&wider, n, cells, visit);
    }
}
