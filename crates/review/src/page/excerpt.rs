//! As many whole games of a log as a page can hold.

use std::ops::RangeInclusive;

use chomp_jury::log::Log;
use chomp_jury::rules::board::Move;

/// Over twenty full tests, and about a megabyte of the page.
const MOST_MOVES: usize = 1_000_000;
/// Already many to each pixel of the chart.
const MOST_GAMES: usize = 20_000;

pub struct Excerpt<'a> {
    /// Numbered from 1. An unfinished game counts if it has a move.
    pub games: RangeInclusive<u64>,
    pub moves: &'a [Move],
}

impl<'a> Excerpt<'a> {
    pub fn opening(log: &'a Log) -> Self {
        let (games, moves) = fitting(games_of(log));
        Self { games: 1..=games, moves: &log.moves()[..moves] }
    }

    pub fn ending(log: &'a Log) -> Self {
        let (games, moves) = fitting(games_of(log).rev());
        let last = games_of(log).count() as u64;
        Self { games: last - games + 1..=last, moves: &log.moves()[log.moves().len() - moves..] }
    }
}

fn games_of(log: &Log) -> impl DoubleEndedIterator<Item = &[Move]> {
    log.moves().split_inclusive(|&cell| cell == Move::POISON)
}

/// How many of the games fit, and how many moves they have.
fn fitting<'a>(games: impl Iterator<Item = &'a [Move]>) -> (u64, usize) {
    let totals = games.take(MOST_GAMES).scan(0, |moves, game| {
        *moves += game.len();
        Some(*moves)
    });
    (1..).zip(totals).take_while(|&(_, moves)| moves <= MOST_MOVES).last().unwrap_or((0, 0))
}
