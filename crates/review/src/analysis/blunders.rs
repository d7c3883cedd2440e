//! The moves that gave away a sure win, by the jury's own rules.

use std::fmt;
use std::io::Read;

use chomp_jury::{Log, LogError, Move, Salvage, Series, Side, Strategy, Traps, Turn};
use serde::Serialize;

/// How many losing moves `run` names for a test.
pub const NAMED_LOSSES: usize = 10;
/// How many safe moves a line of text names.
const NAMED_SAFE_MOVES: usize = 6;

/// An unsafe move in a position that had a safe one.
#[derive(Clone, Debug, Serialize)]
pub struct Blunder {
    /// Its place in the log.
    #[serde(flatten)]
    pub turn: Turn,
    /// The move itself.
    pub played: Move,
    /// All the moves that would have kept the win.
    pub safe: Vec<Move>,
    /// Whether its game was lost.
    pub lost: bool,
    /// Whether it lost the game: the spy never had a safe move again.
    pub decisive: bool,
    /// The rows before the move, from the bottom.
    #[serde(skip)]
    pub widths: Vec<u8>,
}

/// The blunders in the log's order. They are found as they are asked for, a game at a time.
pub fn find(log: &Log, traps: &Traps) -> impl Iterator<Item = Blunder> {
    let mut series = Series::new(log.params().n());
    let games = log.moves().split_inclusive(|&cell| cell == Move::POISON);
    games.flat_map(move |game| in_game(game, &mut series, traps))
}

fn in_game(game: &[Move], series: &mut Series, traps: &Traps) -> Vec<Blunder> {
    let lost_before = series.lost();
    let mut blunders = Vec::new();
    for &played in game {
        let board = series.board();
        if series.mover() == Side::Spy && !traps.is_safe(board, played) {
            let safe = traps.safe_moves(board);
            if !safe.is_empty() {
                let (turn, widths) = (series.turn(), board.widths().collect());
                blunders.push(Blunder { turn, played, safe, lost: false, decisive: false, widths });
            }
        }
        series.play(played);
    }
    if series.lost() > lost_before {
        blunders.iter_mut().for_each(|blunder| blunder.lost = true);
        if let Some(last) = blunders.last_mut() {
            last.decisive = true;
        }
    }
    blunders
}

/// The moves that lost the first few lost games of a log, which may be cut short.
///
/// # Errors
///
/// The log cannot be read, or has a bad line.
pub fn first_losing_moves(log: impl Read, strategy: &Strategy) -> Result<Vec<Blunder>, LogError> {
    let Some(traps) = strategy.traps() else { return Ok(Vec::new()) };
    let Salvage { log, damage, .. } = Salvage::read(log)?;
    if let Some(bad_line) = damage {
        return Err(bad_line);
    }
    Ok(find(&log, traps).filter(|blunder| blunder.decisive).take(NAMED_LOSSES).collect())
}

impl fmt::Display for Blunder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.safe.iter().take(NAMED_SAFE_MOVES).map(|cell| format!("`{cell}`"));
        let named = named.collect::<Vec<_>>().join(", ");
        write!(f, "{}: played `{}`; safe: {named}", self.turn, self.played)?;
        match self.safe.len().saturating_sub(NAMED_SAFE_MOVES) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
