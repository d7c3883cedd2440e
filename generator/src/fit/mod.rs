//! Fits the model by policy iteration: play with the rounded tables, regress the errors of their
//! estimates on the features, and repeat.
//!
//! Only +, -, ×, ÷, √ and `libm` touch the floats, and sums run in a fixed order, so the result is
//! the same everywhere. Any change here changes the tables: see "Stored logs" in docs/tables.md.

mod features;
mod least_squares;
mod samples;
mod schedule;

use self::features::{CURVE_SCALE, Features};
use self::least_squares::{Factor, Gram, Sparse};
use self::samples::Sample;
use crate::pack::Packer;
use crate::progress;
use anyhow::Result;
use chomp_spy::Tables;
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use chomp_table_file::{Params, Weights};
use rayon::prelude::*;

/// The first curve lies this many bits under its line, which is about where the endgame ends.
const FIRST_DEPARTURE: f64 = -10.0;
/// In bits. Larger errors come from freak positions, and would throw rare weights far off.
const LARGEST_ERROR: f64 = 3.0;
/// The covariance is measured on one in `THINNING` of this many positions, as neighbours are alike.
const COVARIANCE_SAMPLES: usize = 10_000;
const THINNING: usize = 5;

pub fn fit(params: Params, packer: &Packer) -> Result<Weights> {
    let features = Features::new(params);
    let mut weights = vec![0.0; features.count()];
    weights[..features.curve_count()].fill(FIRST_DEPARTURE / CURVE_SCALE);
    if params.n < SMALLEST_SAFE_BOARD || params.n * params.n <= params.endgame_cells {
        return Ok(features.round(&weights));
    }

    let schedule = schedule::schedule(params);
    let bar = progress::bar("fitting", schedule.iter().map(|step| step.samples).sum());
    let mut covariance = None;
    for (seed, step) in (0..).step_by(2).zip(schedule) {
        let tables = Tables::unpack(&packer.with_weights(&features.round(&weights)))?;
        if let Some(damping) = step.damping {
            let batches =
                samples::collect(params, &tables, COVARIANCE_SAMPLES * params.n.min(32), seed + 1);
            covariance = Some(Covariance::measure(&features, &batches, damping));
        }
        let batches = samples::collect(params, &tables, step.samples, seed);
        let levels = Levels::measure(&features, &batches);
        if let Some(covariance) = covariance.as_ref().filter(|_| !step.curve_only) {
            for (weight, change) in
                weights.iter_mut().zip(covariance.regress(&features, &batches, &levels))
            {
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
            gram.add(
                &chunk
                    .par_iter()
                    .map_init(|| vec![0.0; features.count()], sparse)
                    .collect::<Vec<_>>(),
            );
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
