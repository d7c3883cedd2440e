//! The jury's bot, one move at a time.

use chomp_jury::rules::board::Board;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::rules::params::Params;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Position {
    n: u64,
    /// In digits, since JavaScript would round a large number.
    k: String,
    played: Vec<(u64, u64)>,
    /// Decides the choice.
    seed: u64,
}

/// All the moves that the bot may make, and the one that it does.
pub fn reply(position: &Position) -> anyhow::Result<(Value, Vec<u8>)> {
    let params = Params::new(position.n, position.k.parse()?, 0)?;
    let mut board = Board::new(params.n());
    for &(x, y) in &position.played {
        board.paint(board.legal_move(x, y)?);
    }
    let choice = Strategy::new(BotKind::Random, params)?.bot(position.seed, 1).choose(&board);
    let mut moves = Vec::new();
    board.bites(params.largest_bite(), &mut moves);
    if moves.is_empty() {
        moves.push(choice);
    }
    Ok((json!({ "moves": moves, "choice": choice }), Vec::new()))
}
