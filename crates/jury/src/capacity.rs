//! How many bits the spy's moves can hold, however it codes them.
//!
//! A choice among c moves holds log2 c bits, and stopping is one more choice in every game. Fewer
//! than 2^b messages can be spelled by games that hold under b bits (Kraft's inequality).

use chomp_text::counted;

use crate::{Move, Params, Series, Side};

/// Games may hold this many bits fewer than m. A right coding of a random message falls further
/// short with a chance under 2^-40, which is once in a trillion tests.
pub const LUCKY_BITS: usize = 40;

/// Games that cannot carry their message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the spy's moves can hold at most {} under any coding, but m is {m}", counted(*most_bits, "bit"))]
pub struct Shortfall {
    /// What the moves can hold.
    pub most_bits: u64,
    /// What they must.
    pub m: usize,
}

/// The bits of the moves so far, counted until they are enough.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    bits: f64,
    m: usize,
}

impl Capacity {
    /// It starts with the last choice of all: the spy's `0`, in place of a move.
    pub fn new(params: Params) -> Self {
        Self { bits: ((params.n() * params.n() + 1) as f64).log2(), m: params.m() }
    }

    /// Call this before each move of either side is played.
    pub fn count_next_move(&mut self, series: &Series) {
        if series.mover() == Side::Spy && !self.is_enough() {
            let may_stop = series.turn().r#move <= 2;
            let cells = series.board().bite_size(Move::POISON);
            self.bits += ((cells + usize::from(may_stop)) as f64).log2();
        }
    }

    /// Whether the moves so far can carry the message.
    pub fn is_enough(&self) -> bool {
        self.bits + LUCKY_BITS as f64 >= self.m as f64
    }

    /// Says so if they cannot.
    pub fn shortfall(&self) -> Option<Shortfall> {
        (!self.is_enough()).then_some(Shortfall { most_bits: self.bits as u64, m: self.m })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::bot::{BotKind, Strategy};

    #[test]
    fn one_game_of_the_poison_holds_20_bits() {
        let shortfall = |m| {
            let mut capacity = Capacity::new(Params::new(32, 8, m).unwrap());
            capacity.count_next_move(&Series::new(32));
            capacity.shortfall()
        };
        assert_eq!(shortfall(60), None);
        assert_eq!(shortfall(61), Some(Shortfall { most_bits: 20, m: 61 }));
    }

    /// The sum of 2^-bits over every way for the spy to go on and stop, within three games.
    fn share_of_endings(series: &Series, mut capacity: Capacity, strategy: &Strategy) -> f64 {
        let after = |cell, capacity| {
            let mut next = series.clone();
            next.play(cell);
            share_of_endings(&next, capacity, strategy)
        };
        let stopping = if series.is_between_games() { (-capacity.bits).exp2() } else { 0.0 };
        if series.finished() == 3 {
            return stopping;
        }
        capacity.count_next_move(series);
        let mut moves = series.board().moves_leaving(usize::MAX);
        moves.push(Move::POISON);
        if series.mover() == Side::Bot {
            moves = vec![strategy.bot(1, 1).choose(series.board())];
        }
        stopping + moves.into_iter().map(|cell| after(cell, capacity)).sum::<f64>()
    }

    #[test]
    fn no_more_series_exist_than_their_bits_allow() {
        for n in [2, 3] {
            let params = Params::new(n, 2, 1000).unwrap();
            let strategy = Strategy::new(BotKind::Random, params).unwrap();
            let share =
                share_of_endings(&Series::new(params.n()), Capacity::new(params), &strategy);
            assert!((0.3..=1.0).contains(&share), "{n}: {share}");
        }
    }
}
