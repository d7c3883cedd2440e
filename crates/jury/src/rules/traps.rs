//! The traps: positions where the spy is to move and a bot of k cells can force a win.
//!
//! The lone poison cell is a trap. A position is *unsafe* if the bot has a move from it to a trap,
//! and a trap if all the spy's moves leave unsafe positions. Traps are few (349 for k = 12, of ten
//! million positions in the box that holds them), so the search grows them from the poison
//! outwards: a trap is an unsafe position with one cell added.

use std::collections::{BTreeSet, HashSet};

use crate::{Board, Move, Params};

/// The search takes about a second here, and 1.7 times as long for each further cell.
pub const MAX_SEARCHED_BITE: usize = 16;

/// The widths of a position's nonempty rows, from the bottom.
type Shape = Vec<u8>;

/// The search would take too long for this k.
#[derive(Debug, thiserror::Error)]
#[error("safe moves are known only for k of at most {MAX_SEARCHED_BITE}")]
pub struct TooStrong;

/// All the traps for one n and k.
pub struct Traps {
    shapes: HashSet<Shape>,
    unsafe_shapes: HashSet<Shape>,
    /// No move of the bot reaches a trap from a position with more cells.
    reach: usize,
}

impl Traps {
    /// Searches for them.
    ///
    /// # Errors
    /// If k is over [`MAX_SEARCHED_BITE`].
    pub fn of(params: Params) -> Result<Self, TooStrong> {
        match params.largest_bite() {
            bite @ ..=MAX_SEARCHED_BITE => Ok(Self::find(params.n(), bite)),
            _ => Err(TooStrong),
        }
    }

    fn find(side: usize, largest_bite: usize) -> Self {
        let mut shapes = HashSet::new();
        let mut unsafe_shapes = HashSet::new();
        let mut reach = 0;
        // Smallest first: a verdict depends only on positions with fewer cells.
        let mut candidates = BTreeSet::from([(1, vec![1])]);
        while let Some((size, shape)) = candidates.pop_first() {
            if !successors(&shape).all(|next| unsafe_shapes.contains(&next)) {
                continue;
            }
            for before in predecessors(&shape, side, largest_bite) {
                if unsafe_shapes.insert(before.clone()) {
                    let grown = predecessors(&before, side, 1).into_iter();
                    candidates.extend(grown.map(|grown| (cells(grown.iter().copied()), grown)));
                }
            }
            reach = size + largest_bite;
            shapes.insert(shape);
        }
        Self { shapes, unsafe_shapes, reach }
    }

    /// Whether the spy is sure to win after this legal move.
    pub fn is_safe(&self, board: &Board, cell: Move) -> bool {
        if cells(board.widths()) - board.bite_size(cell) > self.reach {
            return true;
        }
        let shape: Shape = board.widths().collect();
        cell != Move::POISON && !self.unsafe_shapes.contains(&after(&shape, cell))
    }

    /// There is none in a trap.
    pub fn safe_moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = board.moves_leaving(usize::MAX);
        moves.retain(|&cell| self.is_safe(board, cell));
        moves
    }

    /// The poison is left out.
    pub fn unsafe_moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = board.moves_leaving(self.reach);
        moves.retain(|&cell| !self.is_safe(board, cell));
        moves
    }

    /// Those of `moves` that leave a trap.
    pub fn reached_by(&self, board: &Board, moves: &[Move]) -> Vec<Move> {
        if cells(board.widths()) > self.reach {
            return Vec::new();
        }
        let shape: Shape = board.widths().collect();
        moves.iter().copied().filter(|&cell| self.shapes.contains(&after(&shape, cell))).collect()
    }
}

fn cells(widths: impl Iterator<Item = u8>) -> usize {
    widths.map(usize::from).sum()
}

fn after(shape: &[u8], cell: Move) -> Shape {
    let (x, y) = cell.coordinates();
    bitten(shape, x - 1, usize::from(y - 1))
}

fn bitten(shape: &[u8], column: u8, row: usize) -> Shape {
    let cut = shape[row..].iter().map(|&width| width.min(column));
    shape[..row].iter().copied().chain(cut).filter(|&width| width > 0).collect()
}

/// What each move but the poison leaves.
fn successors(shape: &[u8]) -> impl Iterator<Item = Shape> {
    shape.iter().enumerate().flat_map(move |(row, &width)| {
        (u8::from(row == 0)..width).map(move |column| bitten(shape, column, row))
    })
}

/// The positions from which one move of at most `budget` cells leaves `shape`.
fn predecessors(shape: &[u8], side: usize, budget: usize) -> Vec<Shape> {
    let mut found = Vec::new();
    for row in 0..side.min(shape.len() + 1) {
        let notch = Notch { column: shape.get(row).copied().unwrap_or(0), side };
        let widest = if row == 0 { side as u8 } else { shape[row - 1] };
        notch.fill(shape, row, widest, budget, &mut found);
    }
    found
}

/// Where a bite was taken: the rows that it cut all end at `column`.
struct Notch {
    column: u8,
    side: usize,
}

impl Notch {
    /// Puts cells back into `row`, and then into the rows above it, in every way.
    fn fill(&self, shape: &[u8], row: usize, widest: u8, budget: usize, found: &mut Vec<Shape>) {
        if row == self.side || shape.get(row).copied().unwrap_or(0) != self.column {
            return;
        }
        for (width, added) in (self.column + 1..=widest).zip(1..=budget) {
            let mut grown = shape.to_vec();
            grown.resize(shape.len().max(row + 1), 0);
            grown[row] = width;
            self.fill(&grown, row + 1, width, budget - added, found);
            found.push(grown);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_counts_are_the_known_ones() {
        let counts: Vec<_> = (1..=12).map(|k| Traps::find(32, k).shapes.len()).collect();
        assert_eq!(counts, [2, 5, 10, 17, 30, 47, 66, 93, 124, 189, 262, 349]);
    }

    /// Minimax on the grid; `known` ends up holding every position of the board.
    fn is_trap(board: &Board, k: usize, known: &mut HashMap<Shape, bool>) -> bool {
        let shape: Shape = board.widths().collect();
        if let Some(&answer) = known.get(&shape) {
            return answer;
        }
        let after = |board: &Board, largest| {
            let mut moves = Vec::new();
            board.bites(largest, &mut moves);
            let mut boards = vec![board.clone(); moves.len()];
            boards.iter_mut().zip(moves).for_each(|(board, cell)| board.paint(cell));
            boards
        };
        let mut answer = true;
        for left in after(board, usize::MAX) {
            is_trap(&left, k, known);
            answer &= after(&left, k).iter().any(|reply| is_trap(reply, k, known));
        }
        known.insert(shape, answer);
        answer
    }

    fn board_of(side: usize, shape: &[u8]) -> Board {
        let mut board = Board::new(side);
        for (y, &width) in (1..).zip(shape.iter().chain(&[0])) {
            if let Ok(cell) = board.legal_move(u64::from(width) + 1, y) {
                board.paint(cell);
            }
        }
        board
    }

    fn check_moves(board: &Board, k: usize, traps: &Traps, known: &mut HashMap<Shape, bool>) {
        let moves = board.moves_leaving(usize::MAX).into_iter();
        let (safe, not_safe): (Vec<_>, Vec<_>) = moves.partition(|&cell| {
            let (mut left, mut replies) = (board.clone(), Vec::new());
            left.paint(cell);
            left.bites(k, &mut replies);
            replies.into_iter().all(|reply| {
                let mut next = left.clone();
                next.paint(reply);
                !is_trap(&next, k, known)
            })
        });
        assert_eq!((traps.safe_moves(board), traps.unsafe_moves(board)), (safe, not_safe));
        assert!(!traps.is_safe(board, Move::POISON));
    }

    #[test]
    fn agrees_with_minimax_on_small_boards() {
        for (side, k) in [(2, 1), (2, 4), (3, 8), (4, 2), (5, 3), (5, 16), (6, 5)] {
            let mut known = HashMap::new();
            is_trap(&Board::new(side), k, &mut known);
            let traps = Traps::find(side, k);
            for shape in known.clone().into_keys() {
                check_moves(&board_of(side, &shape), k, &traps, &mut known);
            }
            known.retain(|_, trap| *trap);
            assert_eq!(traps.shapes, known.into_keys().collect(), "{side} {k}");
        }
    }
}
