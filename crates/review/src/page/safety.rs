//! Unsafe moves and blunders, by the jury's rules and the log's own k.
//! chomp-page's `coach/data.js` reads them.
//!
//! Each of the spy's turns has these bytes:
//!
//! ```text
//! 0 for a sound move, 1 for a blunder, or 2 for the blunder that lost its game
//! the number of unsafe moves (two bytes, low first), then `x y` of each, from 1
//! ```

use std::ops::RangeInclusive;

use chomp_jury::log::Log;
use chomp_jury::rules::traps::Traps;
use serde::Serialize;

use super::Packed;
use crate::analysis::blunders;
use crate::spy::{SpyTurn, spy_turns};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Safety {
    turns: Packed,
    /// In the whole log, however much of it the page holds.
    blunders: usize,
}

impl Safety {
    pub fn new(log: &Log, traps: &Traps, games: &RangeInclusive<u64>) -> Self {
        let mut ahead = blunders::find(log, traps).peekable();
        let (mut turns, mut blunders) = (Vec::new(), 0);
        for SpyTurn { turn, grid, .. } in spy_turns(log) {
            let blunder = ahead.next_if(|blunder| blunder.turn == turn);
            blunders += usize::from(blunder.is_some());
            if games.contains(&turn.game) {
                let moves = traps.unsafe_moves(&grid);
                turns.push(blunder.map_or(0, |blunder| 1 + u8::from(blunder.decisive)));
                turns.extend((moves.len() as u16).to_le_bytes());
                turns.extend(moves.iter().flat_map(|cell| <[u8; 2]>::from(cell.coordinates())));
            }
        }
        Self { turns: Packed::of(&turns), blunders }
    }
}
