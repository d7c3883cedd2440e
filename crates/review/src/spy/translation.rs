//! The judge's games in the spy's own types.

use chomp_jury::log::Log;
use chomp_jury::rules::board::Board;
use chomp_jury::rules::params::{MAX_SIDE, Params};
use chomp_jury::rules::series::{Series, Side, Turn};
use chomp_spy::{Move, Setup, Staircase};

/// One of the spy's moves, and the position before it.
pub struct SpyTurn {
    pub turn: Turn,
    pub board: Staircase,
    pub bite: Move,
}

pub fn setup(params: Params) -> Setup {
    Setup { n: params.n(), k: params.k(), m: params.m() }
}

pub fn staircase(board: &Board) -> Staircase {
    let mut heights = [0; MAX_SIDE];
    for (row, width) in (1..).zip(board.widths()) {
        heights[..width.into()].fill(row);
    }
    Staircase::from_heights(&heights).expect("legal moves leave a staircase")
}

pub fn spy_turns(log: &Log) -> impl Iterator<Item = SpyTurn> {
    let mut series = Series::new(log.params().n());
    log.moves().iter().filter_map(move |&cell| {
        let (x, y) = cell.coordinates();
        let spy_turn = (series.mover() == Side::Spy).then(|| SpyTurn {
            turn: series.turn(),
            board: staircase(series.board()),
            bite: Move { x: x - 1, y: y - 1 },
        });
        series.play(cell);
        spy_turn
    })
}
