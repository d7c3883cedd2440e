//! From games back to the message.

use chomp_jury::log::Log;
use chomp_jury::rules::series::Turn;
use chomp_spy::{Receiver, Tables};

use super::translation::{self, SpyTurn};

/// A message that passed its check.
pub struct Reading<'a> {
    /// The tables that made the log.
    pub tables: &'a Tables,
    pub message: Vec<bool>,
    /// How many of the spy's moves hold the message. The rest only finish the last game.
    pub carrying_turns: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum Undecodable {
    #[error("n is {0}, and the tables do not reach that far; name the log's own with --tables")]
    NoTables(usize),
    #[error("{0}: {1}")]
    At(Turn, chomp_spy::Error),
    #[error(
        "the message is over before game {0}: the log is damaged, or was made by another player \
         or with other tables"
    )]
    Surplus(u64),
    #[error(transparent)]
    Whole(#[from] chomp_spy::Error),
}

/// Reads a complete log with the first of `candidates` that can. If none can, the error is that of
/// the first which covers the log's board.
pub fn read<'a>(log: &Log, candidates: &'a [Tables]) -> Result<Reading<'a>, Undecodable> {
    let n = log.params().n();
    let mut attempts =
        candidates.iter().filter(|tables| tables.n() >= n).map(|tables| read_with(log, tables));
    let first = attempts.next().ok_or(Undecodable::NoTables(n))?;
    first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
}

fn read_with<'a>(log: &Log, tables: &'a Tables) -> Result<Reading<'a>, Undecodable> {
    let mut receiver = Receiver::new(tables, translation::setup(log.params()))?;
    let (mut carrying_turns, mut last_carrying_game) = (0, 0);
    for SpyTurn { turn, board, bite } in translation::spy_turns(log) {
        if !receiver.is_done() {
            carrying_turns += 1;
            last_carrying_game = turn.game;
        } else if turn.game > last_carrying_game {
            return Err(Undecodable::Surplus(turn.game));
        }
        receiver.observe(&board, bite).map_err(|error| Undecodable::At(turn, error))?;
    }
    Ok(Reading { tables, message: receiver.finish()?, carrying_turns })
}
