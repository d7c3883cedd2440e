//! What a table file holds. Stored files depend on these fields and their order.

use serde::{Deserialize, Serialize};

use crate::Params;

/// Everything that the generator works out for one set of parameters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableFile {
    /// The parameters that made it.
    pub params: Params,
    /// Each position that is small enough to have exact values or to be unsafe, by number of cells.
    pub endgame: Vec<Position>,
    /// The model that plays above the endgame.
    pub weights: Weights,
    /// What the solution needs of the above, packed as printable text.
    pub run_time_section: Vec<u8>,
}

/// One solved position.
///
/// A set of moves is a mask with a bit for each cell: column by column from the left, and upwards
/// within a column, so that the poison is the lowest bit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The column heights, from the left.
    pub heights: Vec<u8>,
    /// The spy's moves after which it is sure to win.
    pub winning_moves: u64,
    /// The bot's distribution: it is uniform over these moves.
    pub bot_moves: u64,
    /// The bits still to come with the spy to move; `None` if the position is lost.
    pub spy_to_move: Option<f32>,
    /// The bits still to come with the bot to move; `None` if the position is unsafe.
    pub bot_to_move: Option<f32>,
}

/// The model's integer weights.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weights {
    /// By the square root of the number of cells.
    pub curve: Vec<i32>,
    /// By phase, then by window of the boundary.
    pub windows: Vec<i32>,
    /// By rectangle at the poison.
    pub locations: Vec<i32>,
    /// By phase, then by pair of bands of the board's profile.
    pub shape: Vec<i32>,
}
