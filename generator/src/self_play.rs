//! Plays simulated games against the random bot, and counts what they carry.

use crate::terminal::progress_bar;
use chomp_spy::layout::BIT;
use chomp_spy::{Move, Offer, Policy, Staircase, Tables};
use indicatif::ProgressBar;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

/// Stands in for the model when judging the bot's luck in the endgame, where it was not fitted.
const ENDGAME_VALUE_PER_CELL: i64 = BIT / 2;
/// The fit uses small seeds; measuring on those would flatter it.
const FIRST_SEED: u64 = 1 << 63;

/// Picks one of a position's offers by a roll of the dice. Returns its index, and 1 over its chance.
pub type Choose = fn(&Staircase, &[Offer], f64) -> (usize, f64);

/// By the weights that the solution plays by. This is `pick` in whole numbers, which add faster.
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

/// The index of the weight that a roll falls on, and 1 over its chance.
pub fn pick(weights: &[f64], roll: f64) -> (usize, f64) {
    let total: f64 = weights.iter().sum();
    let (point, mut passed) = (roll * total, 0.0);
    let reaches_point = |weight: &f64| {
        passed += weight;
        point < passed
    };
    let choice = weights.iter().position(reaches_point).expect("the point is below the total");
    (choice, total / weights[choice])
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

pub fn in_bits(value: impl Into<i64>) -> f64 {
    value.into() as f64 / BIT as f64
}

/// What a move that is known to be legal leaves.
pub fn after(board: &Staircase, bite: Move) -> Staircase {
    board.play(bite).expect("a listed move is legal")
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
                let offers = self.policy.offers(&board);
                let (choice, odds) = (self.choose)(&board, offers, roll(dice));
                let (offer, information) = (offers[choice], libm::log2(odds));
                game.bits += information;
                if let Some(round) = game.rounds.last_mut() {
                    round.gain += information;
                }
                promise = in_bits(offer.value);
                board = after(&board, offer.bite);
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
        let is_near_endgame = board.cells() <= exact_cells + k;
        let change = |reply: &Offer| match is_near_endgame.then(|| after(board, reply.bite).cells())
        {
            Some(cells) if cells <= exact_cells => {
                -ENDGAME_VALUE_PER_CELL * (board.cells() - cells) as i64
            }
            _ => i64::from(reply.value) - i64::from(estimate),
        };
        let count = self.replies.len() as f64;
        let reply = &self.replies[(roll(dice) * count) as usize];
        let mean_change = in_bits(self.replies.iter().map(change).sum::<i64>()) / count;
        (in_bits(estimate), after(board, reply.bite), in_bits(change(reply)) - mean_change)
    }
}

/// A mean and its standard error.
#[derive(Clone, Copy, Serialize)]
pub struct Estimate {
    pub bits_per_game: f64,
    pub error: f64,
}

#[derive(Serialize)]
pub struct Measurement {
    pub policy: &'static str,
    /// With the bot's luck taken out.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The information in the spy's moves, as it fell: a check on the estimate.
    pub plain_count: Estimate,
    pub games: usize,
    pub lost: usize,
}

impl Estimate {
    /// From at least two values.
    pub fn of(values: impl ExactSizeIterator<Item = f64> + Clone) -> Estimate {
        let count = values.len() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance =
            values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
        Estimate { bits_per_game: mean, error: (variance / count).sqrt() }
    }
}

/// What to simulate.
pub struct Trial<'a> {
    pub tables: &'a Tables,
    /// The side of the board, which decides whether the spy plays safely.
    pub n: usize,
    pub start: Staircase,
    /// For each game of a pair, whether the spy moves first.
    pub spy_first: [bool; 2],
    pub seed: u64,
}

impl<'a> Trial<'a> {
    /// Whole games on `n` x `n`, which the spy and the bot open in turn.
    pub fn new(tables: &'a Tables, n: usize, seed: u64) -> Trial<'a> {
        Trial { tables, n, start: Staircase::square(n), spy_first: [true, false], seed }
    }

    /// The tables' own policy.
    pub fn shipped(&self, games: usize) -> Measurement {
        self.measure("Fitted tables", shipped_choice, games, &progress_bar("playing", games))
    }

    /// Games come in pairs, and at least two pairs.
    pub fn measure(
        &self,
        policy: &'static str,
        choose: Choose,
        games: usize,
        bar: &ProgressBar,
    ) -> Measurement {
        let play_pair = |simulator: &mut Simulator, pair: usize| {
            let mut dice = dice(FIRST_SEED ^ self.seed, pair);
            let [a, b] = self.spy_first.map(|first| simulator.play(self.start, first, &mut dice));
            bar.inc(2);
            let lost = usize::from(a.lost) + usize::from(b.lost);
            ((a.bits + b.bits) / 2.0, (a.luck + b.luck) / 2.0, lost)
        };
        let pairs: Vec<_> = (0..games.div_ceil(2).max(2))
            .into_par_iter()
            .map_init(|| Simulator::new(self.tables, self.n, choose), play_pair)
            .collect();
        Measurement {
            policy,
            estimate: Estimate::of(pairs.iter().map(|(bits, luck, _)| bits - luck)),
            plain_count: Estimate::of(pairs.iter().map(|&(bits, ..)| bits)),
            games: 2 * pairs.len(),
            lost: pairs.iter().map(|(.., lost)| lost).sum(),
        }
    }
}
