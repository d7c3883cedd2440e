//! Fits a model of the player, to learn how many bits the moves hold.
//!
//! The model picks a kind of move in proportion to a weight for the kind, times the *mass* of its
//! moves in the position. It then picks among them by mass. A rated move's mass is its chance
//! under the best play to the power of the player's *aim*, and any other move's is 1. So an aim
//! of 1 places bites as the best play does, and an aim of 0 places them evenly.

use std::f64::consts::LN_2;

use super::turn::{KINDS, Kind, Turn};

/// What one fitted number saves by chance alone, on average (Wilks's theorem).
const BITS_BY_CHANCE: f64 = 0.5 / LN_2;
/// Iterative scaling stops when a round saves fewer bits than this in all the turns together.
const SETTLED: f64 = 0.05;
const MOST_ROUNDS: usize = 200;
/// A sharper aim is a matter of placement alone, and would make the kinds' masses vanish.
const SHARPEST_FOR_KINDS: f64 = 2.0;
/// Fewer choices within a size show no aim. One who keeps to the top row has none at all.
const FEWEST_FOR_AIM: usize = 10;

/// Bits lost in all the turns together.
#[derive(Default)]
pub struct Losses {
    pub bite_sizes: f64,
    pub placement: f64,
    pub unsafe_moves: f64,
}

/// Lets the model explain ever more, and adds the bits that each step saves to `losses`.
pub fn count(turns: &[Turn], losses: &mut Losses) {
    let (risky, safe): (Vec<_>, Vec<_>) = turns.iter().partition(|turn| turn.kind.is_unsafe());
    let best = |turns: &[&Turn]| turns.iter().map(|turn| turn.best_bits).sum::<f64>();

    let (sizes, places) = (kind_bits(&safe, 1.0), place_bits(&safe, 1.0));
    let fitted = fitted_aim(&safe);
    let aim = fitted.unwrap_or(0.0);
    let own_places = (place_bits(&safe, aim) + BITS_BY_CHANCE).min(places);
    let aim = aim.clamp(-SHARPEST_FOR_KINDS, SHARPEST_FOR_KINDS);
    let own_sizes = kind_bits(&safe, aim);
    let (aim, own_sizes) = if own_sizes < sizes { (aim, own_sizes) } else { (1.0, sizes) };
    // With no choice within a size, nothing can be lost by placement.
    let sizes = if fitted.is_some() { sizes } else { own_sizes };

    losses.bite_sizes += best(&safe) - (sizes + places);
    losses.placement += (sizes + places) - (own_sizes + own_places);
    if !risky.is_empty() {
        // Where an unsafe move might have been played, playing a safe one says something too.
        let all: Vec<_> = turns.iter().collect();
        let held = kind_bits(&all, aim) - own_sizes + place_bits(&risky, aim);
        losses.unsafe_moves += best(&risky) - held;
    }
}

/// The bits that name each turn's kind of move, under the weights that make them fewest.
fn kind_bits(turns: &[&Turn], aim: f64) -> f64 {
    let mut times_played = [0.0; KINDS];
    turns.iter().for_each(|turn| times_played[turn.kind.index()] += 1.0);
    // A kind that is never played has weight 0.
    let kinds: Vec<_> = (0..KINDS).filter(|&kind| times_played[kind] > 0.0).collect();
    if kinds.len() < 2 {
        return 0.0;
    }
    let mut masses = Vec::with_capacity(turns.len() * kinds.len());
    let mut log_masses_played = 0.0;
    for turn in turns {
        let of_turn = kind_masses(turn, aim);
        masses.extend(kinds.iter().map(|&kind| of_turn[kind]));
        log_masses_played += of_turn[turn.kind.index()].log2();
    }
    let times_played: Vec<_> = kinds.iter().map(|&kind| times_played[kind]).collect();
    scale_weights(&masses, &times_played) - log_masses_played
        + (kinds.len() - 1) as f64 * BITS_BY_CHANCE
}

fn kind_masses(turn: &Turn, aim: f64) -> [f64; KINDS] {
    let mut masses = turn.counts.map(f64::from);
    turn.rated.iter().for_each(|rated| masses[Kind::Rated(rated.size).index()] = 0.0);
    for rated in &turn.rated {
        masses[Kind::Rated(rated.size).index()] += (-aim * f64::from(rated.bits)).exp2();
    }
    masses
}

/// Iterative scaling: each round multiplies a kind's weight by the times that it was played, over
/// the times that the model expects. `masses` has a row for each turn. Returns the part of the
/// bits that depends on the weights.
fn scale_weights(masses: &[f64], times_played: &[f64]) -> f64 {
    let mut weights = vec![1.0_f64; times_played.len()];
    let mut fewest = f64::INFINITY;
    for _ in 0..MOST_ROUNDS {
        let mut bits = -weights.iter().zip(times_played).map(|(w, n)| n * w.log2()).sum::<f64>();
        let mut exposure = vec![0.0; weights.len()];
        for row in masses.chunks_exact(weights.len()) {
            let total: f64 = row.iter().zip(&weights).map(|(mass, weight)| mass * weight).sum();
            bits += total.log2();
            exposure.iter_mut().zip(row).for_each(|(sum, mass)| *sum += mass / total);
        }
        if fewest - bits < SETTLED {
            return bits;
        }
        fewest = bits;
        weights = times_played.iter().zip(exposure).map(|(times, sum)| times / sum).collect();
    }
    fewest
}

/// For each rated move of the size that was played: how many bits likelier the best play finds it.
fn rivals(turn: &Turn) -> impl Iterator<Item = f64> + Clone {
    let same_kind = turn.rated.iter().filter(|rated| Kind::Rated(rated.size) == turn.kind);
    same_kind.map(|rated| turn.best_bits - f64::from(rated.bits))
}

/// The bits that name a move among its rivals, and how fast they grow with the aim.
fn among(rivals: impl Iterator<Item = f64> + Clone, aim: f64) -> (f64, f64) {
    let top = rivals.clone().map(|lead| aim * lead).fold(f64::NEG_INFINITY, f64::max);
    let (mut total, mut moment) = (0.0, 0.0);
    for lead in rivals {
        let mass = (aim * lead - top).exp2();
        total += mass;
        moment += mass * lead;
    }
    (top + total.log2(), moment / total)
}

/// The bits that name each turn's move among those of its kind.
fn place_bits(turns: &[&Turn], aim: f64) -> f64 {
    let bits = |turn: &&Turn| match turn.kind {
        Kind::Rated(_) => among(rivals(turn), aim).0,
        kind => f64::from(turn.counts[kind.index()]).log2(),
    };
    turns.iter().map(bits).sum()
}

/// The aim that makes [`place_bits`] fewest. They are convex in it, so their slope is bisected.
fn fitted_aim(turns: &[&Turn]) -> Option<f64> {
    let rated = turns.iter().filter(|turn| matches!(turn.kind, Kind::Rated(_)));
    let mut turns: Vec<Vec<_>> = rated.map(|turn| rivals(turn).collect()).collect();
    turns.retain(|rivals| rivals.len() > 1);
    if turns.len() < FEWEST_FOR_AIM {
        return None;
    }
    // The hyperbolic sine gives fine steps near 0, and still reaches a player who never strays
    // from the likeliest move.
    let (mut low, mut high) = (-7.0_f64, 7.0);
    while high - low > 0.005 {
        let middle = low.midpoint(high);
        let slopes = turns.iter().map(|rivals| among(rivals.iter().copied(), middle.sinh()).1);
        if slopes.sum::<f64>() > 0.0 { high = middle } else { low = middle }
    }
    Some(low.midpoint(high).sinh())
}
