//! How long to fit, and with what steps.

use chomp_table_file::Params;

/// One round of self-play and the update that follows it.
pub struct Step {
    /// How many positions to play.
    pub samples: usize,
    /// The share of the least-squares correction to apply.
    pub rate: f64,
    /// If set, first measure the features' covariance anew and damp it as if this many samples
    /// spoke against moving each weight. Without that, a feature that the measurement missed would
    /// overshoot whenever it came up.
    pub damping: Option<f64>,
    /// The first steps move the curve alone, until the games resemble good play.
    pub curve_only: bool,
}

/// Several times the number of weights: with fewer, the steps are mostly noise.
const SMALL_STEP: usize = 40_000;
/// In rounds. In longer games the policy goes on changing which positions it meets, so the
/// covariance must be measured more often and trusted less.
const SHORT_GAME: usize = 205;

/// Roughly how many cells a round paints on a large board.
pub fn cells_per_round(k: usize) -> usize {
    (2 + k / 2).min(5)
}

/// Small fast steps carry the values from the endgame to the opening, which takes more of them in a
/// longer game. Large ones at a falling rate then average the noise away.
pub fn schedule(Params { n, k, .. }: Params) -> Vec<Step> {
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
