//! Unsafe moves and blunders, by the jury's rules and the log's own k.
//! chomp-page's `coach/turns.js` reads them.
//!
//! Each of the spy's turns has these bytes:
//!
//! ```text
//! 0 for a sound move, 1 for a blunder, or 2 for the blunder that lost its game
//! the number of unsafe moves (two bytes, low first), then `x y` of each, from 1
//! ```

use std::ops::RangeInclusive;

use chomp_jury::log::Log;
use chomp_jury::rules::series::{Series, Side};
use chomp_jury::rules::traps::Traps;
use serde::Serialize;

use super::{Packed, Packer};
use crate::analysis::blunders;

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
        let mut series = Series::new(log.params().n());
        let (mut turns, mut blunders) = (Packer::new(), 0);
        for &cell in log.moves() {
            let blunder = ahead.next_if(|blunder| blunder.turn == series.turn());
            blunders += usize::from(blunder.is_some());
            if series.mover() == Side::Spy && games.contains(&series.turn().game) {
                let moves = traps.unsafe_moves(series.board());
                let mut bytes = vec![blunder.map_or(0, |blunder| 1 + u8::from(blunder.decisive))];
                bytes.extend((moves.len() as u16).to_le_bytes());
                bytes.extend(moves.iter().flat_map(|cell| <[u8; 2]>::from(cell.coordinates())));
                turns.append(&bytes);
            }
            series.play(cell);
        }
        Self { turns: turns.finish(), blunders }
    }
}
