//! The bench, or Dawson's chess: sit down where no neighbour sits.
//!
//! - **Rule.** A move occupies a free seat, in a row of seats, that has no occupied neighbour.
//! - **Result.** The values are those of the octal game 0.137 (OEIS A002187). They have period
//!   34, but only from 52 seats on.
//! - **Reason.** A move uses up the seat and its neighbours, and leaves two independent rows.
//! - **Cost.** Constant, since a winning seat lies within one period of the irregular start.
//!
//! ```
//! use chomp_games::games::bench;
//!
//! assert_eq!(bench::solve(3)?.winning_move, Some(1)); // the middle seat
//! assert_eq!(bench::solve(8)?.winning_move, None);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::sync::LazyLock;

use super::rows::{Ends, RowGame, RowMove};
use crate::error::ensure;
use crate::heaps::HeapGame;
use crate::lesson::Text;
use crate::lesson::text::MAX_DRAWN_SIDE;
use crate::piles::notation::MAX_DRAWN;
use crate::{Result, Solution};

/// Solves an empty bench. The move is the seat to take.
pub fn solve(seats: u64) -> Result<Solution<u64>> {
    Ok(GAME.values.solve(&[seats])?.map_move(|best| locate(seats, &best.parts)[0]))
}

/// The game on any number of benches, for [`Rows`](super::rows::Rows).
pub static GAME: RowGame = RowGame {
    values: LazyLock::new(|| HeapGame::octal("0.137", drop).expect("the code is well formed")),
    places: 1,
    nouns: ["row", "seat", "run"],
    rule: "takes a free seat that has no taken neighbour",
    preface: "A run is a stretch of seats that can all still be taken. Taking one uses up its \
        neighbours too, and leaves up to two runs that no longer affect each other.",
    legend: "A dot is a free seat, # is a taken one, and - is beside a taken one.",
    syntax: ["the number of a seat", "the number of a row and that of a seat"],
    free: "free seats",
    locate,
    check,
    split: |[seat, _]| [0..seat.saturating_sub(1), seat + 2..u64::MAX].map(|side| vec![side]),
    describe: |[seat, _]| format!("take seat {}", seat + 1),
    draw,
};

fn locate(seats: u64, parts: &[u64]) -> Ends {
    let seat = match *parts {
        [left, _] => left + 1,
        // The first seat uses up two seats, and the second three.
        _ => (seats - parts.iter().sum::<u64>()).saturating_sub(2),
    };
    [seat; 2]
}

fn check(ends: Ends, earlier: Ends) -> Result<()> {
    let (seat, taken) = (ends[0] + 1, earlier[0] + 1);
    ensure!(seat != taken, "seat {seat} is taken");
    ensure!(seat.abs_diff(taken) > 1, "seat {seat} is beside seat {taken}, which is taken");
    Ok(())
}

fn draw(text: &mut Text, lengths: &[u64], made: &[RowMove]) -> bool {
    let longest = lengths.iter().copied().max().unwrap_or(0);
    if lengths.len() > MAX_DRAWN || longest > MAX_DRAWN_SIDE {
        return false;
    }
    text.board(1..=lengths.len() as u64, 1..=longest, |row, seat| {
        let row = row as usize - 1;
        let seats = made.iter().filter(|made| made.row == row);
        match seats.map(|made| made.ends[0].abs_diff(seat - 1)).min() {
            _ if seat > lengths[row] => ' ',
            Some(0) => '#',
            Some(1) => '-',
            _ => '.',
        }
    });
    true
}
