//! Fits the model by policy iteration: play with the rounded tables, regress the errors of their
//! estimates on the features, and repeat.
//!
//! Only +, -, ×, ÷, √ and `libm` touch the floats, and sums run in a fixed order, so the result is
//! the same everywhere. Any change here changes the tables: see "Stored logs" in docs/tables.md.

mod features;
mod least_squares;

use self::features::{CURVE_SCALE, Features};
use self::least_squares::{Factor, Gram, Sparse};
use crate::pack::Packer;
use crate::self_play::{Game, Simulator, dice, shipped_choice};
use crate::terminal::progress_bar;
use anyhow::Result;
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use chomp_spy::{Staircase, Tables};
use chomp_table_file::{Params, Weights};
use rayon::prelude::*;

/// The first curve lies this many bits under its line, which is about where the endgame ends.
const FIRST_DEPARTURE: f64 = -10.0;
/// In bits. Larger errors come from freak positions, and would throw rare weights far off.
const LARGEST_ERROR: f64 = 3.0;
/// The covariance is measured on one in `THINNING` of this many positions, as neighbours are alike.
const COVARIANCE_SAMPLES: usize = 10_000;
const THINNING: usize = 5;
/// How much each round relies on the rest of its game rather than on the model. Near 1 the errors
/// are noisy; near 0 they take many steps to travel from the endgame to the opening.
const LAMBDA: f64 = 0.9;
/// Work is shared out in batches of about this many samples, whatever the number of threads.
const BATCH_SAMPLES: usize = 1000;
/// Several times the number of weights: with fewer, the steps are mostly noise.
const SMALL_STEP: usize = 40_000;
/// In rounds. In longer games the policy goes on changing which positions it meets, so the
/// covariance must be measured more often and trusted less.
const SHORT_GAME: usize = 205;

pub fn fit(params: Params, packer: &Packer) -> Result<Weights> {
    let features = Features::new(params);
    let mut weights = vec![0.0; features.count()];
    weights[..features.curve_count()].fill(FIRST_DEPARTURE / CURVE_SCALE);
    if params.n < SMALLEST_SAFE_BOARD || params.n * params.n <= params.endgame_cells {
        return Ok(features.round(&weights));
    }

    let schedule = schedule(params);
    let bar = progress_bar("fitting", schedule.iter().map(|step| step.samples).sum());
    let mut covariance = None;
    for (seed, step) in (0..).step_by(2).zip(schedule) {
        let tables = Tables::unpack(&packer.with_weights(&features.round(&weights)))?;
        if let Some(damping) = step.damping {
            let batches = play(params, &tables, COVARIANCE_SAMPLES * params.n.min(32), seed + 1);
            covariance = Some(Covariance::measure(&features, &batches, damping));
        }
        let batches = play(params, &tables, step.samples, seed);
        let levels = Levels::measure(&features, &batches);
        if let Some(covariance) = covariance.as_ref().filter(|_| !step.curve_only) {
            let changes = covariance.regress(&features, &batches, &levels);
            for (weight, change) in weights.iter_mut().zip(changes) {
                *weight += step.rate * change;
            }
        }
        for (weight, error) in weights.iter_mut().zip(&levels.whole_game_errors) {
            *weight += step.rate * error / CURVE_SCALE;
        }
        bar.inc(step.samples as u64);
    }
    Ok(features.round(&weights))
}

/// One round of self-play and the update that follows it.
struct Step {
    /// How many positions to play.
    samples: usize,
    /// The share of the least-squares correction to apply.
    rate: f64,
    /// If set, first measure the features' covariance anew and damp it as if this many samples
    /// spoke against moving each weight. Without that, a feature that the measurement missed would
    /// overshoot whenever it came up.
    damping: Option<f64>,
    /// The first steps move the curve alone, until the games resemble good play.
    curve_only: bool,
}

/// Roughly how many cells a round paints on a large board.
fn cells_per_round(k: usize) -> usize {
    (2 + k / 2).min(5)
}

/// Small fast steps carry the values from the endgame to the opening, which takes more of them in a
/// longer game. Large ones at a falling rate then average the noise away.
fn schedule(Params { n, k, .. }: Params) -> Vec<Step> {
    // The first curve suits k = 8. Against a weaker bot a cell is worth up to three times as much.
    let curve_steps = 5 + 2 * 8usize.saturating_sub(k);
    let fast = curve_steps + 16 + 10 * n / cells_per_round(k);
    let slow = 2 * n.min(32);
    // A round costs more on a wide board, and a small board has less to learn.
    let large_step =
        if n > 32 { 500_000 * 32 * 32 / (n * n) } else { 500_000 * n.pow(4) / 32usize.pow(4) };
    let dampings = if n * n / cells_per_round(k) <= SHORT_GAME {
        vec![(0, 200.0), (8, 20.0), (12 + n / 2, 3.0)]
    } else {
        let rest = fast - curve_steps;
        vec![(0, 1000.0), (rest / 8, 300.0), (rest / 4, 100.0), (rest / 2, 30.0), (rest, 10.0)]
    };
    let damping = |step: usize| {
        dampings.iter().find(|(after, _)| curve_steps + after == step).map(|&(_, damping)| damping)
    };
    let step = |step: usize| Step {
        samples: if step < fast { SMALL_STEP } else { large_step.max(SMALL_STEP) },
        rate: 2.0 / (step.saturating_sub(fast) + 4) as f64,
        damping: damping(step),
        curve_only: step < curve_steps,
    };
    (0..fast + slow).map(step).collect()
}

/// A position above the endgame with the bot to move.
struct Sample {
    board: Staircase,
    /// The λ-return less the model's estimate.
    error: f64,
    /// The bits that the rest of the game carried, less the estimate.
    whole_game_error: f64,
}

/// Plays enough games for about `count` samples, and returns those in batches.
fn play(params: Params, tables: &Tables, count: usize, seed: u64) -> Vec<Vec<Sample>> {
    let per_game = (params.n * params.n).div_ceil(cells_per_round(params.k));
    let games_per_batch = BATCH_SAMPLES.div_ceil(per_game);
    let batch = |batch: usize| {
        let mut simulator = Simulator::new(tables, params.n, shipped_choice);
        simulator.last_round_cells = params.endgame_cells;
        let mut samples = Vec::with_capacity(games_per_batch * per_game);
        for game in batch * games_per_batch..(batch + 1) * games_per_batch {
            let game =
                simulator.play(Staircase::square(params.n), game % 2 == 0, &mut dice(seed, game));
            add_samples(&game, params.endgame_cells, &mut samples);
        }
        samples
    };
    let batches = count.div_ceil(per_game * games_per_batch);
    (0..batches).into_par_iter().with_max_len(1).map(batch).collect()
}

fn add_samples(game: &Game, endgame_cells: usize, samples: &mut Vec<Sample>) {
    let (mut lambda_return, mut whole_return) = (0.0, 0.0);
    for round in game.rounds.iter().rev() {
        if round.board.cells() <= endgame_cells {
            (lambda_return, whole_return) = (round.promise, round.promise);
            continue;
        }
        lambda_return += round.gain;
        whole_return += round.gain;
        samples.push(Sample {
            board: round.board,
            error: lambda_return - round.estimate,
            whole_game_error: whole_return - round.estimate,
        });
        lambda_return = LAMBDA * lambda_return + (1.0 - LAMBDA) * round.promise;
    }
}

/// Sums over the batches in their order, each into its own vector of `length` zeros.
fn sum_batches(
    batches: &[Vec<Sample>],
    length: usize,
    add: impl Fn(&Sample, &mut [f64]) + Sync,
) -> Vec<f64> {
    let sum_batch = |batch: &Vec<Sample>| {
        let mut sums = vec![0.0; length];
        batch.iter().for_each(|sample| add(sample, &mut sums));
        sums
    };
    let mut totals = vec![0.0; length];
    for sums in batches.par_iter().map(sum_batch).collect::<Vec<_>>() {
        totals.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
    }
    totals
}

/// The mean errors near each knot of the curve.
///
/// The curve follows whole games, so that a change of level reaches the opening in one step. The
/// other weights see only what is left of an error once its level is taken out.
struct Levels {
    errors: Vec<f64>,
    whole_game_errors: Vec<f64>,
}

impl Levels {
    fn measure(features: &Features, batches: &[Vec<Sample>]) -> Levels {
        let sums = sum_batches(batches, 3 * features.curve_count(), |sample, sums| {
            for (knot, share) in features.curve_shares(sample.board.cells()) {
                sums[3 * knot] += share;
                sums[3 * knot + 1] += share * sample.error;
                sums[3 * knot + 2] += share * sample.whole_game_error;
            }
        });
        let means = |at: usize| sums.chunks(3).map(|knot| knot[at] / knot[0].max(1.0)).collect();
        Levels { errors: means(1), whole_game_errors: means(2) }
    }
}

/// The mean outer product of the features. It changes slowly, so one serves many steps.
struct Covariance {
    factor: Factor,
    samples: f64,
}

impl Covariance {
    fn measure(features: &Features, batches: &[Vec<Sample>], damping: f64) -> Covariance {
        let sparse = |dense: &mut Vec<f64>, sample: &&Sample| -> Sparse {
            features.add(&sample.board, 1.0, dense);
            Sparse::take(dense, features.first_shape())
        };
        let thinned: Vec<&Sample> = batches.iter().flatten().step_by(THINNING).collect();
        let mut gram = Gram::new(features.count());
        for chunk in thinned.chunks(2048) {
            let vectors = chunk.par_iter().map_init(|| vec![0.0; features.count()], sparse);
            gram.add(&vectors.collect::<Vec<_>>());
        }
        let samples = thinned.len().max(1) as f64;
        Covariance { factor: gram.factor(damping), samples }
    }

    /// The change of weights that best explains the errors.
    fn regress(&self, features: &Features, batches: &[Vec<Sample>], levels: &Levels) -> Vec<f64> {
        let mut change = sum_batches(batches, features.count(), |sample, sums| {
            let shares = features.curve_shares(sample.board.cells());
            let level: f64 = shares.iter().map(|&(knot, share)| share * levels.errors[knot]).sum();
            let error = (sample.error - level).clamp(-LARGEST_ERROR, LARGEST_ERROR);
            features.add(&sample.board, error, sums);
        });
        self.factor.solve(&mut change);
        let scale = self.samples / batches.iter().map(Vec::len).sum::<usize>().max(1) as f64;
        change.into_iter().map(|entry| entry * scale).collect()
    }
}
