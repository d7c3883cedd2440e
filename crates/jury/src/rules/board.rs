//! The board, as a grid with one bit for each unpainted cell.
//!
//! ```text
//! row 3   o . .    rows[2] = 0b001
//! row 2   o o .    rows[1] = 0b011
//! row 1   X o o    rows[0] = 0b111      X is the poison, `1 1`
//! ```

use std::fmt;

use serde::Serialize;

use super::params::MAX_SIDE;

/// A cell of the board, held from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    column: u8,
    row: u8,
}

impl Move {
    /// The cell `1 1`. Whoever paints it loses.
    pub const POISON: Self = Self { column: 0, row: 0 };

    /// The statement's `x` and `y`.
    pub fn coordinates(self) -> (u8, u8) {
        (self.column + 1, self.row + 1)
    }

    /// Appends `x y` and a line end. This is on the path of every move, where `write!` shows.
    pub fn append_line(self, text: &mut Vec<u8>) {
        let (x, y) = self.coordinates();
        for (number, end) in [(x, b' '), (y, b'\n')] {
            if number >= 10 {
                text.push(b'0' + number / 10);
            }
            text.extend([b'0' + number % 10, end]);
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.coordinates();
        write!(f, "{x} {y}")
    }
}

/// As `[x, y]`.
impl Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.coordinates().serialize(serializer)
    }
}

/// Why `x y` cannot be played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum IllegalMove {
    #[error("`{x} {y}` is outside the {side}x{side} board")]
    Outside { x: u64, y: u64, side: usize },
    #[error("`{0}` is already painted")]
    Painted(Move),
}

/// The cells of one game that are not painted yet.
#[derive(Clone, Debug)]
pub struct Board {
    side: usize,
    rows: [u64; MAX_SIDE],
}

impl Board {
    /// A fresh board, whose side is from 1 to [`MAX_SIDE`].
    pub fn new(side: usize) -> Self {
        let mut rows = [0; MAX_SIDE];
        rows[..side].fill(u64::MAX >> (MAX_SIDE - side));
        Self { side, rows }
    }

    /// The move that outside input calls `x y`, if it is legal here.
    ///
    /// # Errors
    /// If the cell is off the board, or painted.
    pub fn legal_move(&self, x: u64, y: u64) -> Result<Move, IllegalMove> {
        let on_board = 1..=self.side as u64;
        if !on_board.contains(&x) || !on_board.contains(&y) {
            return Err(IllegalMove::Outside { x, y, side: self.side });
        }
        let cell = Move { column: x as u8 - 1, row: y as u8 - 1 };
        if self.is_unpainted(cell) { Ok(cell) } else { Err(IllegalMove::Painted(cell)) }
    }

    fn is_unpainted(&self, cell: Move) -> bool {
        self.rows[usize::from(cell.row)] >> cell.column & 1 == 1
    }

    /// Plays a move that came from [`Self::legal_move`] or [`Self::bites`].
    pub fn paint(&mut self, cell: Move) {
        debug_assert!(self.is_unpainted(cell));
        for row in &mut self.rows[usize::from(cell.row)..self.side] {
            *row &= (1 << cell.column) - 1;
        }
    }

    /// The number of cells that a move would paint.
    pub fn bite_size(&self, cell: Move) -> usize {
        let rows = self.rows[usize::from(cell.row)..].iter().map(|row| row >> cell.column);
        rows.take_while(|&row| row != 0).map(|row| row.trailing_ones() as usize).sum()
    }

    /// The number of unpainted cells in each row that has any, from the bottom.
    pub fn widths(&self) -> impl Iterator<Item = u8> {
        self.rows.iter().take_while(|&&row| row != 0).map(|row| row.trailing_ones() as u8)
    }

    /// The moves but the poison that leave at most `most` cells: rows from the bottom, each from
    /// the left.
    pub fn moves_leaving(&self, most: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut below = 0;
        for (row, width) in self.widths().enumerate() {
            let mut left = below;
            for column in 0..width {
                if left > most {
                    break;
                }
                if left > 0 {
                    moves.push(Move { column, row: row as u8 });
                }
                left += self.rows[row..].iter().take_while(|&&cells| cells >> column != 0).count();
            }
            below += usize::from(width);
        }
        moves
    }

    /// Fills `moves` with every move of at most `largest` cells but the poison: rows from the
    /// bottom, each from the right. The bot's choices for a seed depend on that order.
    pub fn bites(&self, largest: usize, moves: &mut Vec<Move>) {
        moves.clear();
        for (row, width) in self.widths().enumerate() {
            let (mut painted, mut above) = (0, row + 1);
            for column in (u8::from(row == 0)..width).rev() {
                while above < self.side && self.rows[above] >> column != 0 {
                    above += 1;
                }
                painted += above - row;
                if painted > largest {
                    break;
                }
                moves.push(Move { column, row: row as u8 });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(2021),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_a_set_of_cells(side in 2..=12_u8, largest in 1..30_usize, picks: Vec<Index>) {
            let mut board = Board::new(side.into());
            let mut cells: BTreeSet<_> =
                (1..=side).flat_map(|x| (1..=side).map(move |y| (x, y))).collect();
            let mut bites = Vec::new();
            for pick in picks {
                for (x, y) in (0..=side + 1).flat_map(|x| (0..=side + 1).map(move |y| (x, y))) {
                    let legal = board.legal_move(x.into(), y.into()).is_ok();
                    prop_assert_eq!(legal, cells.contains(&(x, y)));
                }
                let size = |&(x, y): &(u8, u8)| cells.iter().filter(|c| c.0 >= x && c.1 >= y).count();
                let wanted: Vec<_> =
                    cells.iter().copied().filter(|c| *c != (1, 1) && size(c) <= largest).collect();
                board.bites(largest, &mut bites);
                bites.sort();
                prop_assert_eq!(bites.iter().map(|b| b.coordinates()).collect::<Vec<_>>(), wanted);
                let mut leaving = board.moves_leaving(largest);
                leaving.sort();
                let wanted: Vec<_> = cells
                    .iter()
                    .copied()
                    .filter(|c| *c != (1, 1) && cells.len() - size(c) <= largest)
                    .collect();
                prop_assert_eq!(leaving.iter().map(|b| b.coordinates()).collect::<Vec<_>>(), wanted);
                if bites.is_empty() {
                    break;
                }
                let chosen = *pick.get(&bites);
                prop_assert_eq!(board.bite_size(chosen), size(&chosen.coordinates()));
                board.paint(chosen);
                let (x, y) = chosen.coordinates();
                cells.retain(|c| c.0 < x || c.1 < y);
            }
        }
    }

    #[test]
    fn the_largest_board_uses_every_bit() {
        let mut board = Board::new(64);
        let corner = board.legal_move(64, 64).unwrap();
        board.paint(corner);
        assert_eq!(board.legal_move(64, 64), Err(IllegalMove::Painted(corner)));
        let mut bites = Vec::new();
        board.bites(1, &mut bites);
        assert_eq!(bites.iter().map(Move::to_string).collect::<Vec<_>>(), ["64 63", "63 64"]);
    }

    #[test]
    fn both_ways_of_printing_a_move_agree() {
        for number in 1..=64 {
            let cell = Board::new(64).legal_move(number, 65 - number).unwrap();
            let mut text = Vec::new();
            cell.append_line(&mut text);
            assert_eq!(text, format!("{cell}\n").as_bytes());
        }
    }
}
