//! Plays simulated games against the random bot, and counts what they carry.

use chomp_spy::layout::BIT;
use chomp_spy::{Offer, Policy, Staircase, Tables};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Stands in for the model when judging the bot's luck in the endgame, where it was not fitted.
const ENDGAME_VALUE_PER_CELL: i64 = BIT / 2;

/// Picks one of a position's offers by a roll of the dice. Returns its index, and 1 over its chance.
pub type Choose = fn(&Staircase, &[Offer], f64) -> (usize, f64);

/// By the weights that the solution plays by.
pub fn shipped_choice(_: &Staircase, offers: &[Offer], roll: f64) -> (usize, f64) {
    let total = offers.iter().map(|offer| i64::from(offer.weight)).sum::<i64>() as f64;
    let mut left = (roll * total) as i64;
    let holds_point = |offer: &Offer| {
        left -= i64::from(offer.weight);
        left < 0
    };
    let choice = offers.iter().position(holds_point).expect("the point is below the total");
    (choice, total / f64::from(offers[choice].weight))
}

/// A position with the bot to move, and the two moves that follow. All figures are in bits.
pub struct Round {
    /// The position.
    pub board: Staircase,
    /// What the model makes of it.
    pub estimate: f64,
    /// What the policy took it to be worth when moving there: exact in the endgame.
    pub promise: f64,
    /// The information in the spy's next move, less the bot's luck before it.
    pub gain: f64,
}

#[derive(Default)]
pub struct Game {
    pub rounds: Vec<Round>,
    /// The information in all the spy's moves.
    pub bits: f64,
    /// By how much the bot's moves beat its average ones, in the model's eyes. Its mean is 0
    /// whatever the model, and `bits - luck` varies far less than `bits`.
    pub luck: f64,
    pub lost: bool,
}

pub struct Simulator<'a> {
    tables: &'a Tables,
    policy: Policy<'a>,
    choose: Choose,
    replies: Vec<Offer>,
    /// A game is left unfinished after a round that starts with at most this many cells.
    pub last_round_cells: usize,
}

/// The random numbers of one game, the same on any thread.
pub fn dice(seed: u64, game: usize) -> ChaCha8Rng {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    dice.set_stream(game as u64);
    dice
}

/// Uniform on [0, 1). Built on the raw stream, which no version of `rand` will change.
pub fn roll(dice: &mut ChaCha8Rng) -> f64 {
    (dice.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

fn in_bits(value: impl Into<i64>) -> f64 {
    value.into() as f64 / BIT as f64
}

impl<'a> Simulator<'a> {
    pub fn new(tables: &'a Tables, n: usize, choose: Choose) -> Simulator<'a> {
        let policy = Policy::new(tables, n);
        Simulator { tables, policy, choose, replies: Vec::new(), last_round_cells: 0 }
    }

    pub fn play(
        &mut self,
        mut board: Staircase,
        mut spy_to_move: bool,
        dice: &mut ChaCha8Rng,
    ) -> Game {
        let mut game = Game::default();
        let mut promise = 0.0;
        while board.cells() > 1 {
            if spy_to_move {
                let (offer, information) = self.spy_move(&board, dice);
                game.bits += information;
                if let Some(round) = game.rounds.last_mut() {
                    round.gain += information;
                }
                promise = in_bits(offer.value);
                board = board.play(offer.bite).expect("an offer is legal");
            } else {
                let (estimate, left, luck) = self.bot_move(&board, dice);
                game.luck += luck;
                game.rounds.push(Round { board, estimate, promise, gain: -luck });
                if board.cells() <= self.last_round_cells {
                    break;
                }
                board = left;
            }
            spy_to_move = !spy_to_move;
        }
        game.lost = spy_to_move;
        game
    }

    /// The model's estimate of the position, what the bot leaves of it, and the bot's luck.
    fn bot_move(&mut self, board: &Staircase, dice: &mut ChaCha8Rng) -> (f64, Staircase, f64) {
        let (k, exact_cells) = (self.tables.k(), self.tables.exact_cells());
        let estimate = self.tables.rate(board, k, &mut self.replies);
        let left_by = |reply: &Offer| board.play(reply.bite).expect("a rated move is legal");
        let change = |reply: &Offer| match (board.cells() <= exact_cells + k)
            .then(|| left_by(reply).cells())
        {
            Some(cells) if cells <= exact_cells => {
                -ENDGAME_VALUE_PER_CELL * (board.cells() - cells) as i64
            }
            _ => i64::from(reply.value) - i64::from(estimate),
        };
        let count = self.replies.len() as f64;
        let reply = &self.replies[(roll(dice) * count) as usize];
        let mean_change = in_bits(self.replies.iter().map(change).sum::<i64>()) / count;
        (in_bits(estimate), left_by(reply), in_bits(change(reply)) - mean_change)
    }

    fn spy_move(&mut self, board: &Staircase, dice: &mut ChaCha8Rng) -> (Offer, f64) {
        let offers = self.policy.offers(board);
        let (choice, odds) = (self.choose)(board, offers, roll(dice));
        (offers[choice], libm::log2(odds))
    }
}
