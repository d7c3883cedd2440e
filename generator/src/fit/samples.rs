//! Turns simulated games into positions with the model's errors on them.

use super::schedule::cells_per_round;
use crate::self_play::{Game, Simulator, dice, shipped_choice};
use chomp_spy::{Staircase, Tables};
use chomp_table_file::Params;
use rayon::prelude::*;

/// How much each round relies on the rest of its game rather than on the model. Near 1 the errors
/// are noisy; near 0 they take many steps to travel from the endgame to the opening.
const LAMBDA: f64 = 0.9;
/// Work is shared out in batches of about this many samples, whatever the number of threads.
const BATCH_SAMPLES: usize = 1000;

/// A position above the endgame with the bot to move.
pub struct Sample {
    pub board: Staircase,
    /// The λ-return less the model's estimate.
    pub error: f64,
    /// The bits that the rest of the game carried, less the estimate.
    pub whole_game_error: f64,
}

/// Plays enough games for about `count` samples, and returns those in batches.
pub fn collect(params: Params, tables: &Tables, count: usize, seed: u64) -> Vec<Vec<Sample>> {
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
    (0..count.div_ceil(per_game * games_per_batch))
        .into_par_iter()
        .with_max_len(1)
        .map(batch)
        .collect()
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
