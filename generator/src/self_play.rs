//! Plays simulated games against the random bot, and counts what they carry.

use chomp_spy::layout::BIT;
use chomp_spy::{Offer, Policy, Staircase, Tables};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Stands in for the model when judging the bot's luck in the endgame, where it was not fitted.
const ENDGAME_BITS_PER_CELL: f64 = 0.5;

/// Gives the weights of a position's offers.
pub type Weigh = fn(&Staircase, &[Offer], &mut Vec<f64>);

/// The weights that the solution plays by.
pub fn shipped_weights(_: &Staircase, offers: &[Offer], weights: &mut Vec<f64>) {
    weights.extend(offers.iter().map(|offer| f64::from(offer.weight)));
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
    weigh: Weigh,
    replies: Vec<Offer>,
    weights: Vec<f64>,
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

fn in_bits(value: i32) -> f64 {
    f64::from(value) / BIT as f64
}

impl<'a> Simulator<'a> {
    pub fn new(tables: &'a Tables, n: usize, weigh: Weigh) -> Simulator<'a> {
        Simulator {
            tables,
            policy: Policy::new(tables, n),
            weigh,
            replies: Vec::new(),
            weights: Vec::new(),
        }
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
        let estimate = in_bits(self.tables.rate(board, k, &mut self.replies));
        let left_by = |reply: &Offer| board.play(reply.bite).expect("a rated move is legal");
        let change = |reply: &Offer| match (board.cells() <= exact_cells + k)
            .then(|| left_by(reply).cells())
        {
            Some(cells) if cells <= exact_cells => {
                -ENDGAME_BITS_PER_CELL * (board.cells() - cells) as f64
            }
            _ => in_bits(reply.value) - estimate,
        };
        let count = self.replies.len() as f64;
        let reply = &self.replies[(roll(dice) * count) as usize];
        (
            estimate,
            left_by(reply),
            change(reply) - self.replies.iter().map(change).sum::<f64>() / count,
        )
    }

    fn spy_move(&mut self, board: &Staircase, dice: &mut ChaCha8Rng) -> (Offer, f64) {
        let offers = self.policy.offers(board);
        self.weights.clear();
        (self.weigh)(board, offers, &mut self.weights);
        let total: f64 = self.weights.iter().sum();
        let (point, mut passed) = (roll(dice) * total, 0.0);
        let reaches_point = |weight: &f64| {
            passed += weight;
            point < passed
        };
        let choice =
            self.weights.iter().position(reaches_point).expect("the point is below the total");
        (offers[choice], libm::log2(total / self.weights[choice]))
    }
}
