//! The spy's opponent.

use std::sync::OnceLock;

use serde::Serialize;

use crate::{Board, Chance, MAX_SEARCHED_BITE, Move, Params, Purpose, Traps};

/// How the bot chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BotKind {
    /// The jury's bot: uniform over the moves of at most k cells
    Random,
    /// The same, but it wins whenever it can force a win (k up to 16)
    Hostile,
}

impl BotKind {
    /// As `--bot` and the JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Hostile => "hostile",
        }
    }
}

/// The hostile bot's search would take too long for this k.
#[derive(Debug, thiserror::Error)]
#[error("the hostile bot needs k of at most {MAX_SEARCHED_BITE}; lower --k, or use --bot random")]
pub struct TooStrong;

/// What the bots of all tests share.
pub struct Strategy {
    kind: BotKind,
    params: Params,
    traps: OnceLock<Option<Traps>>,
}

impl Strategy {
    /// Prepares the bots of this kind.
    ///
    /// # Errors
    /// If the bot is hostile, and k is over [`MAX_SEARCHED_BITE`].
    pub fn new(kind: BotKind, params: Params) -> Result<Self, TooStrong> {
        let strategy = Self { kind, params, traps: OnceLock::new() };
        // The hostile bot searches now, so that no solution waits for it.
        if kind == BotKind::Hostile && strategy.traps().is_none() {
            return Err(TooStrong);
        }
        Ok(strategy)
    }

    /// Found on the first call, unless k is too large for the search.
    pub fn traps(&self) -> Option<&Traps> {
        self.traps.get_or_init(|| Traps::of(self.params).ok()).as_ref()
    }

    /// The bot of one test; tests are numbered from 1.
    pub fn bot(&self, seed: u64, test: u32) -> Bot<'_> {
        Bot { strategy: self, chance: Chance::new(seed, test, Purpose::Bot), moves: Vec::new() }
    }
}

/// The opponent in one test.
pub struct Bot<'a> {
    strategy: &'a Strategy,
    chance: Chance,
    /// Kept between turns to spare an allocation.
    moves: Vec<Move>,
}

impl Bot<'_> {
    /// Its next move, which it does not play.
    pub fn choose(&mut self, board: &Board) -> Move {
        board.bites(self.strategy.params.largest_bite(), &mut self.moves);
        if self.strategy.kind == BotKind::Hostile
            && let Some(traps) = self.strategy.traps()
        {
            let winning = traps.reached_by(board, &self.moves);
            if !winning.is_empty() {
                self.moves = winning;
            }
        }
        self.chance.choose(&self.moves).unwrap_or(Move::POISON)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn strategy(kind: BotKind, n: u64, k: u64) -> Strategy {
        Strategy::new(kind, Params::new(n, k, 0).unwrap()).unwrap()
    }

    fn board_after(side: usize, moves: &[(u64, u64)]) -> Board {
        let mut board = Board::new(side);
        for &(x, y) in moves {
            board.paint(board.legal_move(x, y).unwrap());
        }
        board
    }

    #[test]
    fn is_uniform_over_exactly_the_allowed_moves() {
        // Rows of 4, 3 and 1 cells. `2 1` would paint five.
        let board = board_after(4, &[(1, 4), (2, 3), (4, 2)]);
        let allowed = [(1, 2), (1, 3), (2, 2), (3, 1), (3, 2), (4, 1)];
        let strategy = strategy(BotKind::Random, 4, 4);
        let mut bot = strategy.bot(7, 1);
        let mut counts = BTreeMap::new();
        for _ in 0..60_000 {
            *counts.entry(bot.choose(&board).coordinates()).or_insert(0.0) += 1.0;
        }
        assert!(counts.keys().eq(&allowed), "{counts:?}");
        let chi_squared: f64 = counts.values().map(|n: &f64| (n - 1e4).powi(2) / 1e4).sum();
        // The 99.9th percentile for five degrees of freedom.
        assert!(chi_squared < 20.52, "{chi_squared}");
    }

    #[test]
    fn takes_the_poison_only_when_nothing_else_is_left() {
        let strategy = strategy(BotKind::Random, 2, u64::MAX);
        let mut bot = strategy.bot(1, 1);
        assert!((0..200).all(|_| bot.choose(&board_after(2, &[(1, 2)])) != Move::POISON));
        assert_eq!(bot.choose(&board_after(2, &[(1, 2), (2, 1)])), Move::POISON);
    }

    /// Users keep seeds to repeat a failure. Never update these values.
    #[test]
    fn a_seed_means_the_same_in_every_release() {
        let strategy = strategy(BotKind::Random, 32, 8);
        let (mut bot, mut board) = (strategy.bot(1, 1), Board::new(32));
        let mut moves = Vec::new();
        for _ in 0..8 {
            let cell = bot.choose(&board);
            board.paint(cell);
            moves.push(cell.to_string());
        }
        let bits = Chance::new(1, 1, Purpose::Message).bits().take(40);
        let bits: String = bits.map(|bit| if bit { '1' } else { '0' }).collect();
        assert_eq!(moves.join(", "), "31 31, 28 31, 23 32, 31 27, 32 20, 30 30, 23 31, 32 14");
        assert_eq!(bits, "1101001011111110100100110001101001010010");
    }

    #[test]
    fn the_hostile_bot_punishes_a_blunder() {
        // The only winning reply evens the arms of the L.
        let board = board_after(32, &[(2, 2), (1, 4), (7, 1)]);
        let strategy = strategy(BotKind::Hostile, 32, 8);
        let mut bot = strategy.bot(1, 1);
        assert!((0..50).all(|_| bot.choose(&board).coordinates() == (4, 1)));
    }
}
