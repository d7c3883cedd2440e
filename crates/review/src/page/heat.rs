//! Our spy's chances on each of the spy's turns, whoever played it.
//! chomp-page's `coach/data.js` reads them.
//!
//! A chance is kept as a level: the figure that the page prints for it. A turn's map has, for each
//! column that has a cell, from the left:
//!
//! ```text
//! a depth, then a byte for each of that many cells from the column's top down
//! ```
//!
//! Deeper cells have level 0, which is for a move that our spy never makes.
//! A byte is the cell's level less the last one written for that cell in
//! this game, modulo 256: levels change slowly, so the differences pack better.

use std::ops::RangeInclusive;

use chomp_jury::log::Log;
use chomp_jury::rules::board::Board;
use chomp_jury::rules::params::MAX_SIDE;
use chomp_jury::rules::traps::Traps;
use chomp_spy::layout::{LARGEST_BITE, SMALLEST_SAFE_BOARD};
use chomp_spy::{Move, Offer, Policy, Staircase, Tables};
use flate2::Compression;
use serde::Serialize;

use super::{Medium, Packed, Packer};
use crate::spy::recovery::Message;
use crate::spy::{SpyTurn, chances, spy_turns};

/// No further game gets maps once they take this many bytes. The rest of 3 MB is for the moves.
const FILE_BUDGET: usize = 2_400_000;
/// The same for maps that are not compressed: about three full tests.
const MEMORY_BUDGET: usize = 12_000_000;

type Levels = [[u8; MAX_SIDE]; MAX_SIDE];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Heat {
    /// For each of the spy's turns in the games up to `last_game`.
    maps: Packed,
    pub last_game: u64,
    /// The k of the bot that the tables guard against.
    guards_against: usize,
    largest_bite: usize,
    smallest_safe_board: usize,
}

impl Heat {
    /// A turn gets an empty map if its own would contradict the safe moves of `traps`.
    pub fn new(
        log: &Log,
        tables: &Tables,
        traps: Option<&Traps>,
        games: &RangeInclusive<u64>,
        medium: Medium,
    ) -> Self {
        let mut policy = Policy::new(tables, log.params().n());
        let (mut maps, budget) = match medium {
            Medium::File => (Packer::new(Compression::default()), FILE_BUDGET),
            Medium::Memory => (Packer::new(Compression::none()), MEMORY_BUDGET),
        };
        let (mut game, mut last_game) = (0, *games.end());
        let mut written = [[0; MAX_SIDE]; MAX_SIDE];
        for (_, SpyTurn { turn, board, grid, .. }) in turns_in(log, games) {
            if turn.game != game {
                if maps.size() >= budget {
                    last_game = game;
                    break;
                }
                game = turn.game;
                written = [[0; MAX_SIDE]; MAX_SIDE];
            }
            let offers = policy.offers(&board);
            let misleads = traps.is_some_and(|traps| hides_safe_moves(offers, &grid, traps));
            maps.append(&map(&levels(if misleads { &[] } else { offers }), &board, &mut written));
        }
        Self {
            maps: maps.finish(),
            last_game,
            guards_against: tables.k(),
            largest_bite: LARGEST_BITE,
            smallest_safe_board: SMALLEST_SAFE_BOARD,
        }
    }
}

/// Whether an unsafe move is offered though a safe one exists. Tables for another k offer such.
fn hides_safe_moves(offers: &[Offer], grid: &Board, traps: &Traps) -> bool {
    let is_offered = |(x, y)| offers.iter().any(|it| (it.bite.x + 1, it.bite.y + 1) == (x, y));
    traps.unsafe_moves(grid).iter().any(|cell| is_offered(cell.coordinates()))
        && !traps.safe_moves(grid).is_empty()
}

/// What each move of our own spy carried.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Carried {
    /// For each of the spy's turns, the information in its move: two bytes, low first.
    millibits: Packed,
    /// How many of those turns come before the message is through.
    carrying_turns: usize,
}

impl Carried {
    pub fn new(log: &Log, message: &Message, games: &RangeInclusive<u64>) -> Self {
        let mut policy = Policy::new(message.tables, log.params().n());
        let (mut millibits, mut carrying_turns) = (Vec::new(), 0);
        for (index, SpyTurn { board, bite, .. }) in turns_in(log, games) {
            let chosen = chances(policy.offers(&board)).find(|&(offered, _)| offered == bite);
            // A move that is not offered can only follow the message, and carries nothing.
            let chance = chosen.map_or(1.0, |(_, chance)| chance);
            millibits.extend(((-chance.log2() * 1e3).round() as u16).to_le_bytes());
            carrying_turns += usize::from(index < message.turns);
        }
        Self { millibits: Packed::of(&millibits), carrying_turns }
    }
}

/// The spy's turns in these games, each with its index among all the log's.
fn turns_in(log: &Log, games: &RangeInclusive<u64>) -> impl Iterator<Item = (usize, SpyTurn)> {
    spy_turns(log)
        .enumerate()
        .skip_while(|(_, spy)| spy.turn.game < *games.start())
        .take_while(|(_, spy)| spy.turn.game <= *games.end())
}

fn levels(offers: &[Offer]) -> Levels {
    let mut levels = [[0; MAX_SIDE]; MAX_SIDE];
    for (Move { x, y }, chance) in chances(offers) {
        levels[usize::from(x)][usize::from(y)] = level(chance);
    }
    levels
}

/// ```text
/// level    1        2 ... 10          11 ... 109      110 ... 200
/// chance   < 0.01%  0.01% ... 0.09%   0.1% ... 9.9%   10% ... 100%
/// ```
fn level(chance: f64) -> u8 {
    let rounded = |parts: f64| (chance * parts + 0.5) as u8;
    match chance {
        ..1e-4 => 1,
        ..1e-3 => 1 + rounded(1e4),
        ..0.1 => 10 + rounded(1e3),
        _ => 100 + rounded(1e2),
    }
}

fn map(levels: &Levels, board: &Staircase, written: &mut Levels) -> Vec<u8> {
    let mut bytes = Vec::new();
    for ((column, written), &height) in levels.iter().zip(written).zip(board.heights()) {
        let column = &column[..height.into()];
        let lowest = column.iter().position(|&level| level != 0).unwrap_or(column.len());
        bytes.push((column.len() - lowest) as u8);
        for row in (lowest..column.len()).rev() {
            bytes.push(column[row].wrapping_sub(written[row]));
            written[row] = column[row];
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_the_nearest_printed_figure() {
        let percents = [0.009, 0.01, 0.094, 0.096, 0.14, 9.94, 9.96, 10.07, 10.6, 100.0];
        let levels = percents.map(|percent| level(percent / 100.0));
        assert_eq!(levels, [1, 2, 10, 11, 11, 109, 110, 110, 111, 200]);
    }
}
