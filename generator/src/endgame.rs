//! Solves the end of the game exactly, one layer of equally many cells at a time.

use crate::self_play::after;
use crate::terminal::progress_bar;
use chomp_spy::{Move, Staircase};
use chomp_table_file::{Params, Position};
use rayon::prelude::*;
use std::collections::HashMap;

/// The bits still to come, by whose turn it is; minus infinity where the spy cannot force a win.
#[derive(Clone, Copy)]
struct Values {
    spy_to_move: f64,
    bot_to_move: f64,
}

const LOST: f64 = f64::NEG_INFINITY;

/// Every position that has exact values or may be unsafe, by cells and then by heights.
pub fn solve(params: Params) -> Vec<Position> {
    let mut solved = HashMap::new();
    let mut positions = Vec::new();
    let mut layer = vec![Staircase::square(1)];
    let mut largest_lost = 1;
    let bar = progress_bar("solving", params.endgame_cells);
    for cells in 1..=params.n * params.n {
        let results: Vec<_> =
            layer.par_iter().map(|board| solve_one(board, params.k, &solved)).collect();
        if results.iter().any(|(_, values)| values.spy_to_move == LOST) {
            largest_lost = cells;
        }
        // No position of this layer is unsafe, so from any larger one a move of one cell wins.
        if cells > params.endgame_cells.max(largest_lost + params.k) {
            break;
        }
        bar.set_length(params.endgame_cells.max(largest_lost + params.k) as u64);
        bar.inc(1);
        for (board, (position, values)) in layer.iter().zip(results) {
            solved.insert(board.key(), values);
            positions.push(position);
        }
        layer =
            layer.par_iter().flat_map_iter(|board| with_one_more_cell(board, params.n)).collect();
        layer.par_sort_unstable_by(|a, b| a.heights().cmp(b.heights()));
    }
    positions
}

/// Grows only the last column or a new one, so that each position is made once.
fn with_one_more_cell(board: &Staircase, n: usize) -> impl Iterator<Item = Staircase> + use<> {
    let mut taller = board.heights().to_vec();
    *taller.last_mut().expect("a position has a column") += 1;
    let wider = [board.heights(), &[1]].concat();
    [taller, wider]
        .into_iter()
        .filter(move |heights| heights.len() <= n && usize::from(heights[0]) <= n)
        .filter_map(|heights| Staircase::from_heights(&heights).ok())
}

fn solve_one(board: &Staircase, k: usize, solved: &HashMap<u128, Values>) -> (Position, Values) {
    let values_after = |bite: Move| solved[&after(board, bite).key()];

    let mut winning = board.moves(board.cells());
    winning.retain(|&bite| values_after(bite).bot_to_move > LOST);
    let spy_to_move =
        libm::log2(winning.iter().map(|&bite| libm::exp2(values_after(bite).bot_to_move)).sum());

    let replies = board.moves(k);
    let (bot_moves, bot_to_move) = if replies.is_empty() {
        (mask(board, &[Move::POISON]), 0.0)
    } else {
        let total: f64 = replies.iter().map(|&bite| values_after(bite).spy_to_move).sum();
        (mask(board, &replies), total / replies.len() as f64)
    };

    let stored = |value: f64| (value > LOST).then_some(value as f32);
    let position = Position {
        heights: board.heights().to_vec(),
        winning_moves: mask(board, &winning),
        bot_moves,
        spy_to_move: stored(spy_to_move),
        bot_to_move: stored(bot_to_move),
    };
    (position, Values { spy_to_move, bot_to_move })
}

fn mask(board: &Staircase, moves: &[Move]) -> u64 {
    let cell = |bite: &Move| board.heights()[..bite.x.into()].iter().sum::<u8>() + bite.y;
    moves.iter().map(|bite| 1 << cell(bite)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lost(n: usize, k: usize) -> Vec<Vec<u8>> {
        let positions = solve(Params { n, k, endgame_cells: 1 });
        positions.into_iter().filter(|p| p.spy_to_move.is_none()).map(|p| p.heights).collect()
    }

    #[test]
    fn counts_the_lost_positions() {
        let counts: Vec<usize> = (1..=10).map(|k| lost(32, k).len()).collect();
        assert_eq!(counts, [2, 5, 10, 17, 30, 47, 66, 93, 124, 189]);
    }

    #[test]
    fn a_4_by_4_board_has_69_positions_with_a_cell() {
        assert_eq!(solve(Params { n: 4, k: 2, endgame_cells: 16 }).len(), 69);
    }

    #[test]
    fn gives_the_known_optimum_of_the_6_by_6_board() {
        let board = solve(Params { n: 6, k: 8, endgame_cells: 36 }).pop().unwrap();
        assert_eq!(board.heights, [6; 6]);
        assert!((board.spy_to_move.unwrap() - 11.054).abs() < 0.001);
        assert!((board.bot_to_move.unwrap() - 8.820).abs() < 0.001);
    }
}
