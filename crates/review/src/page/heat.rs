//! Our spy's chances on each of the spy's turns, whoever played it.
//! chomp-page's `coach/heat.js` reads them.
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
use chomp_jury::rules::params::MAX_SIDE;
use chomp_spy::layout::{LARGEST_BITE, SMALLEST_SAFE_BOARD};
use chomp_spy::{Move, Offer, Policy, Staircase, Tables};
use serde::Serialize;

use super::Medium;
use super::packed::{Packed, Packer};
use crate::spy::reading::Reading;
use crate::spy::translation::{self, SpyTurn};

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
    pub fn new(log: &Log, tables: &Tables, games: &RangeInclusive<u64>, medium: Medium) -> Self {
        let mut policy = Policy::new(tables, log.params().n());
        let (mut maps, budget) = match medium {
            Medium::File => (Packer::new(), FILE_BUDGET),
            Medium::Memory => (Packer::storing(), MEMORY_BUDGET),
        };
        let (mut game, mut last_game) = (0, *games.end());
        let mut written = [[0; MAX_SIDE]; MAX_SIDE];
        for (_, SpyTurn { turn, board, .. }) in turns_in(log, games) {
            if turn.game != game {
                if maps.size() >= budget {
                    last_game = game;
                    break;
                }
                game = turn.game;
                written = [[0; MAX_SIDE]; MAX_SIDE];
            }
            maps.append(&map(&levels(policy.offers(&board)), &board, &mut written));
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
    pub fn new(log: &Log, reading: &Reading, games: &RangeInclusive<u64>) -> Self {
        let mut policy = Policy::new(reading.tables, log.params().n());
        let (mut millibits, mut carrying_turns) = (Vec::new(), 0);
        for (index, SpyTurn { board, bite, .. }) in turns_in(log, games) {
            let chosen = chances(policy.offers(&board)).find(|&(offered, _)| offered == bite);
            let (_, chance) = chosen.expect("a log that was read has only offered moves");
            millibits.extend(((-chance.log2() * 1e3).round() as u16).to_le_bytes());
            carrying_turns += usize::from(index < reading.carrying_turns);
        }
        Self { millibits: Packed::of(&millibits), carrying_turns }
    }
}

/// The spy's turns in these games, each with its index among all the log's.
fn turns_in(log: &Log, games: &RangeInclusive<u64>) -> impl Iterator<Item = (usize, SpyTurn)> {
    translation::spy_turns(log)
        .enumerate()
        .skip_while(|(_, spy)| spy.turn.game < *games.start())
        .take_while(|(_, spy)| spy.turn.game <= *games.end())
}

fn chances(offers: &[Offer]) -> impl Iterator<Item = (Move, f64)> {
    let total: f64 = offers.iter().map(|offer| f64::from(offer.weight)).sum();
    offers.iter().map(move |offer| (offer.bite, f64::from(offer.weight) / total))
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
