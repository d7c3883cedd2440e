//! The part of the board that a player keeps to, if there is one.
//!
//! Each [`Side`] gives every move a *depth*, from 0. A region holds the moves that are less deep
//! than its limit. The player keeps to it if bites of the same sizes were often at hand beyond the
//! limit, and were almost never played.

use chomp_jury::Log;
use chomp_spy::{Move, Staircase};
use chomp_text::{Words, russian_form, words};
use serde::Serialize;

use crate::spy::{bite_size, moves_of, spy_turns};

/// The habit is looked for in this many turns, which are about six of the olympiad's games.
const SAMPLE: usize = 1000;
/// Beyond the limit, the player makes at most this share of the moves that chance would.
const MOST_STRAYS: f64 = 0.1;
/// And chance would make at least this many, so that their absence is no accident.
const LEAST_MISSED: f64 = 30.0;

/// What the depth of a move counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Side {
    /// The unpainted rows above it.
    TopRows,
    BottomRows,
    LeftColumns,
    /// The unpainted columns to its right.
    RightColumns,
    /// The corners of the board's edge to its left.
    LeftCorners,
    RightCorners,
    /// The moves before it, in a list by columns of all that are no larger than the player's.
    LeftMoves,
    /// The same in a list by rows, from the bottom.
    RightMoves,
}

impl Side {
    /// Where two describe a habit equally well, the earlier one names it.
    const ALL: [Self; 8] = [
        Self::TopRows,
        Self::RightColumns,
        Self::BottomRows,
        Self::LeftColumns,
        Self::LeftCorners,
        Self::RightCorners,
        Self::LeftMoves,
        Self::RightMoves,
    ];

    /// The depth of any move in a position. `moves` must hold all of up to `largest` cells.
    fn gauge(
        self,
        board: &Staircase,
        moves: &[(Move, usize)],
        largest: usize,
    ) -> impl Fn(Move) -> usize {
        let order = move |Move { x, y }| match self {
            Self::LeftCorners => (x, 0),
            Self::RightCorners => (y, 0),
            Self::RightMoves => (y, !x),
            _ => (x, !y),
        };
        let largest_counted = match self {
            Self::LeftCorners | Self::RightCorners => 1,
            Self::LeftMoves | Self::RightMoves => largest,
            _ => 0,
        };
        let counted = moves.iter().filter(|&&(_, size)| size <= largest_counted);
        let mut counted: Vec<_> = counted.map(|&(bite, _)| order(bite)).collect();
        counted.sort_unstable();
        let heights = board.heights();
        move |bite| match self {
            Self::TopRows => usize::from(heights[0] - 1 - bite.y),
            Self::BottomRows => bite.y.into(),
            Self::LeftColumns => bite.x.into(),
            Self::RightColumns => heights.len() - 1 - usize::from(bite.x),
            _ => counted.partition_point(|&other| other < order(bite)),
        }
    }

    /// The least share of the choice that a region must leave out to be named.
    fn least_left_out(self) -> f64 {
        match self {
            Self::TopRows | Self::BottomRows | Self::LeftColumns | Self::RightColumns => 0.2,
            // Spending whole bits on a move leaves up to half of a list unused, at one end of it.
            // That is a flaw of the coding.
            _ => 0.5,
        }
    }
}

/// A part of the board, such as its top three rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Region {
    side: Side,
    limit: usize,
    /// The player's largest usual bite.
    #[serde(skip)]
    largest: usize,
    /// The chance that a move lies outside.
    #[serde(skip)]
    straying: f64,
}

impl Region {
    /// The region that best explains the spy's moves in the log's first `games`.
    pub(super) fn find(log: &Log, games: u64) -> Option<Self> {
        let turns = spy_turns(log).take_while(|spy| spy.turn.game <= games).take(SAMPLE);
        let mut sample: Vec<_> =
            turns.map(|spy| (moves_of(&spy.board), bite_size(&spy.board, spy.bite), spy)).collect();
        sample.sort_by_key(|&(_, size, _)| size);
        // The endgame may force a few larger ones.
        let &(_, largest, _) = sample.get(sample.len() * 98 / 100)?;
        for (moves, played_size, _) in &mut sample {
            moves.retain(|&(_, size)| size <= largest || size == *played_size);
        }

        let (turns, mut best, mut most_bits) = (sample.len() as f64, None, 0.0);
        for side in Side::ALL {
            // By depth: the moves played, and those that an even choice within a size would play.
            let mut tallies = vec![(0.0, 0.0); log.params().n().pow(2) + 1];
            for (moves, played_size, spy) in &sample {
                let depth = side.gauge(&spy.board, moves, largest);
                let rivals = moves.iter().filter(|(_, size)| size == played_size);
                let chance = 1.0 / rivals.clone().count() as f64;
                rivals.for_each(|&(rival, _)| tallies[depth(rival)].1 += chance);
                tallies[depth(spy.bite)].0 += 1.0;
            }
            let (mut strays, mut missed) = (0.0, 0.0);
            for (limit, (played, expected)) in tallies.into_iter().enumerate().skip(1).rev() {
                (strays, missed) = (strays + played, missed + expected);
                let is_habit = strays <= MOST_STRAYS * missed
                    && missed >= LEAST_MISSED.max(side.least_left_out() * turns);
                // The half keeps a stray possible, though the sample has none.
                let straying = (strays + 0.5) / (turns + 1.0);
                let bits = divergence(straying, missed / turns);
                if is_habit && bits > most_bits {
                    (best, most_bits) = (Some(Self { side, limit, largest, straying }), bits);
                }
            }
        }
        best
    }

    /// Says of any of a position's `moves` whether it lies inside.
    pub(super) fn in_position(
        self,
        board: &Staircase,
        moves: &[(Move, usize)],
    ) -> impl Fn(Move) -> bool {
        let depth = self.side.gauge(board, moves, self.largest);
        move |bite| depth(bite) < self.limit
    }

    /// The bits that a move holds merely by lying inside, or outside.
    pub(super) fn bits_for(self, is_inside: bool) -> f64 {
        -(if is_inside { 1.0 - self.straying } else { self.straying }).log2()
    }

    /// Where the player bites: "in the top row".
    pub(crate) fn words(self) -> Words {
        let limit = self.limit;
        let after_limit = |one, many| russian_form(limit as u64, [one, many, many]);
        let rows = after_limit("строке", "строках");
        let columns = after_limit("столбце", "столбцах");
        let corners = after_limit("углу", "углах");
        match (self.side, limit) {
            (Side::TopRows, 1) => Words::fixed("in the top row", "в верхней строке"),
            (Side::TopRows, _) => words!("in the top {limit} rows", "в {limit} {rows} сверху"),
            (Side::BottomRows, 1) => Words::fixed("in the bottom row", "в нижней строке"),
            (Side::BottomRows, _) => words!("in the bottom {limit} rows", "в {limit} {rows} снизу"),
            (Side::LeftColumns, 1) => Words::fixed("in the first column", "в первом столбце"),
            (Side::LeftColumns, _) => {
                words!("in the first {limit} columns", "в {limit} {columns} слева")
            }
            (Side::RightColumns, 1) => Words::fixed("in the last column", "в последнем столбце"),
            (Side::RightColumns, _) => {
                words!("in the last {limit} columns", "в {limit} {columns} справа")
            }
            (Side::LeftCorners | Side::LeftMoves, 1) => {
                Words::fixed("at the leftmost corner", "в самом левом углу")
            }
            (Side::RightCorners | Side::RightMoves, 1) => {
                Words::fixed("at the rightmost corner", "в самом правом углу")
            }
            (Side::LeftCorners, _) => {
                words!("at the {limit} leftmost corners", "в {limit} {corners} слева")
            }
            (Side::RightCorners, _) => {
                words!("at the {limit} rightmost corners", "в {limit} {corners} справа")
            }
            (Side::LeftMoves, _) => {
                words!(
                    "at the {limit} leftmost cells that it could list",
                    "в самые левые клетки своего списка (их {limit})"
                )
            }
            (Side::RightMoves, _) => words!(
                "at the {limit} rightmost cells that it could list",
                "в самые правые клетки своего списка (их {limit})"
            ),
        }
    }
}

/// The bits a toss that are saved by knowing that a coin's chance is `own`, and not `assumed`.
fn divergence(own: f64, assumed: f64) -> f64 {
    own * (own / assumed).log2() + (1.0 - own) * ((1.0 - own) / (1.0 - assumed)).log2()
}
