//! The moves that the spy may make and their weights. Both runs call this and nothing else.

use crate::tables::model::{BIT, LARGEST_BITE};
use crate::{Move, Offer, Staircase, Tables};

/// On a smaller board safe play may leave no choice at all, and the message would never leave.
pub const SMALLEST_SAFE_BOARD: usize = 5;
/// The best move's weight.
const TOP_WEIGHT: u64 = 1 << 28;
/// 2^(-1/256), times 2^32.
const STEP_DOWN: u64 = 4_283_353_945;

/// The spy's way of playing on one size of board.
#[cfg_attr(not(single_file), derive(Clone))]
pub struct Policy<'a> {
    tables: &'a Tables,
    plays_safely: bool,
    /// The weight of a move by how far it falls short of the best, up to one bit.
    falloff: [u32; BIT as usize],
    offers: Vec<Offer>,
}

impl<'a> Policy<'a> {
    /// The policy for games that start from `n` x `n`.
    pub fn new(tables: &'a Tables, n: usize) -> Policy<'a> {
        let mut falloff = [0; BIT as usize];
        let mut weight = TOP_WEIGHT;
        for entry in &mut falloff {
            *entry = weight as u32;
            weight = (weight * STEP_DOWN) >> 32;
        }
        let plays_safely = n >= SMALLEST_SAFE_BOARD;
        Policy { tables, plays_safely, falloff, offers: Vec::new() }
    }

    /// The safe moves, each weighted by 2 to the power of the bits to come after it.
    ///
    /// Where no move is safe, and on boards under 5 x 5, all moves but the poison weigh the same.
    /// The list is never empty: when nothing else is left, it holds the poison.
    ///
    /// # Panics
    /// If the position does not fit the tables' board.
    pub fn offers(&mut self, board: &Staircase) -> &[Offer] {
        #[cfg(not(single_file))]
        assert!(board.height().max(board.heights().len()) <= self.tables.n());
        self.offers.clear();
        if self.plays_safely {
            self.offer_safe_moves(board);
        }
        if self.offers.is_empty() {
            let moves =
                if board.cells() > 1 { board.moves(board.cells()) } else { vec![Move::POISON] };
            self.offers.extend(moves.into_iter().map(|bite| Offer { bite, weight: 1, value: 0 }));
        }
        &self.offers
    }

    /// Whether the spy is sure to win after this legal move, against a bot within the tables' k.
    #[cfg(not(single_file))]
    pub fn is_safe(&self, board: &Staircase, bite: Move) -> bool {
        let safe =
            |left: Staircase| left.cells() > 0 && self.tables.endgame.value(&left, 0).is_some();
        board.play(bite).is_ok_and(safe)
    }

    /// Fails where `offers` would panic.
    #[cfg(not(single_file))]
    pub(crate) fn check_fit(&self, board: &Staircase) -> Result<(), crate::Error> {
        let (side, n) = (board.height().max(board.heights().len()), self.tables.n());
        ensure!(side <= n, crate::Error::BeyondTables(side, n));
        Ok(())
    }

    fn offer_safe_moves(&mut self, board: &Staircase) {
        let endgame = &self.tables.endgame;
        self.tables.model.rate(board, LARGEST_BITE, &mut self.offers);
        if board.cells() <= endgame.cells + LARGEST_BITE {
            self.offers.retain_mut(|offer| {
                let value = endgame.value(&board.after(offer.bite), offer.value);
                offer.value = value.unwrap_or(0);
                value.is_some()
            });
        }
        let best = self.offers.iter().fold(i32::MIN, |best, offer| best.max(offer.value));
        for offer in &mut self.offers {
            let shortfall = best.wrapping_sub(offer.value) as u32;
            let halvings = (shortfall / BIT as u32).min(31);
            offer.weight = (self.falloff[shortfall as u8 as usize] >> halvings) | 1;
        }
    }
}
