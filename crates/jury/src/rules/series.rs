//! Games played one after another: whose turn it is, and who has lost how often.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::{Board, Move};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The solution.
    Spy,
    /// The jury's player.
    Bot,
}

impl Side {
    /// Who moves first in the game with this number.
    pub fn opening(game: u64) -> Self {
        if game % 2 == 1 { Self::Spy } else { Self::Bot }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Spy { "spy" } else { "bot" })
    }
}

/// The place of a move. Both numbers start at 1, and `move` counts both sides' moves in its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// In the series.
    pub game: u64,
    /// In that game.
    pub r#move: u32,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, move {}", self.game, self.r#move)
    }
}

/// The game in progress, and the count of those before it.
#[derive(Clone, Debug)]
pub struct Series {
    side: usize,
    board: Board,
    finished: u64,
    lost: u64,
    moves_in_game: u32,
}

impl Series {
    /// Before the first game, on a board with this side.
    pub fn new(side: usize) -> Self {
        Self { side, board: Board::new(side), finished: 0, lost: 0, moves_in_game: 0 }
    }

    /// That of the game in progress.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of games played to their end.
    pub fn finished(&self) -> u64 {
        self.finished
    }

    /// The number of games in which the spy took the poison.
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// Whether the next move opens a game.
    pub fn is_between_games(&self) -> bool {
        self.moves_in_game == 0
    }

    /// The place of the next move.
    pub fn turn(&self) -> Turn {
        Turn { game: self.finished + 1, r#move: self.moves_in_game + 1 }
    }

    /// Whose move is next.
    pub fn mover(&self) -> Side {
        let turns = self.finished + u64::from(self.moves_in_game);
        if turns.is_multiple_of(2) { Side::Spy } else { Side::Bot }
    }

    /// Plays a move that is legal on [`Self::board`]. The poison sets up the next game.
    pub fn play(&mut self, cell: Move) {
        if cell == Move::POISON {
            self.lost += u64::from(self.mover() == Side::Spy);
            self.finished += 1;
            self.moves_in_game = 0;
            self.board = Board::new(self.side);
        } else {
            self.board.paint(cell);
            self.moves_in_game += 1;
        }
    }
}
