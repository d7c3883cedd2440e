//! Where a player's bits go. `docs/analysis.md` explains the method.
//!
//! ```text
//! best play ── bite sizes ── placement ── unsafe moves ──▶ what the moves hold
//!                                 what the moves hold ── coding ── last game ──▶ the message
//! ```

mod fit;
mod phase;
mod turn;

use chomp_jury::log::Log;
use chomp_jury::rules::params::Params;
use chomp_spy::Tables;
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use chomp_text::{Words, words};
use fit::Losses;
use phase::PHASES;
pub use phase::Phase;
use serde::Serialize;

/// Turns of one phase that are fitted together: more than a jury's test has, and about 15 MB.
const BATCH: usize = 10_000;

/// All in bits a game. The parts add up to `total`.
#[derive(Clone, Debug, Serialize)]
pub struct Waste {
    /// The finished games.
    pub games: u64,
    /// What the best play carries if the bot is as kind as it was here.
    pub best: f64,
    /// This, `coding` and `last_game` are unknown if run 1 did not reach its end.
    pub bits_per_game: Option<f64>,
    pub total: f64,
    pub bite_sizes: f64,
    pub placement: f64,
    /// Negative if the moves hold less than the message.
    pub coding: Option<f64>,
    /// Usually negative: a player who need not win has more moves to choose from.
    pub unsafe_moves: f64,
    pub last_game: Option<f64>,
    pub phases: Vec<Phase>,
}

/// The first of `candidates` that knows the best play for these games.
pub(crate) fn fitting_tables(params: Params, candidates: &[Tables]) -> Result<&Tables, Words> {
    let (n, k) = (params.n(), params.k());
    if n < SMALLEST_SAFE_BOARD {
        return Err(words!(
            "the best play is known only from n = {SMALLEST_SAFE_BOARD}, where it can always win",
            "лучшая стратегия известна только начиная с n = {SMALLEST_SAFE_BOARD}, где она всегда \
             выигрывает"
        ));
    }
    let fitting = candidates.iter().find(|tables| tables.n() >= n && tables.k() as u64 == k);
    fitting.ok_or_else(|| {
        words!(
            "no tables fit n = {n} and k = {k}; `chomp-generator tables` makes them for k up to \
             12, and `--tables` names them",
            "для n = {n} и k = {k} нет таблиц; при k до 12 их строит `chomp-generator tables`, а \
             принимает ключ `--tables`"
        )
    })
}

/// `delivered` says that run 1 reached its final `0`, so that the games should hold the message.
pub(crate) fn measure(log: &Log, delivered: bool, candidates: &[Tables]) -> Result<Waste, Words> {
    let tables = fitting_tables(log.params(), candidates)?;
    let (n, games) = (log.params().n(), log.games());
    if games == 0 {
        return Err(Words::fixed("no game was finished", "ни одна партия не окончена"));
    }
    // Once its message is through, a player may finish the game in any way.
    let fitted_games = if delivered && games > 1 { games - 1 } else { games };

    let mut phases = Phase::all(n);
    let mut batches: [Vec<_>; PHASES] = Default::default();
    let mut losses = Losses::default();
    let (mut best_fitted, mut best_of_last) = (0.0, 0.0);
    for turn in turn::rated(log, tables).take_while(|turn| turn.game <= games) {
        if turn.game > fitted_games {
            best_of_last += turn.best_bits;
            continue;
        }
        best_fitted += turn.best_bits;
        let index = phase::index(n, turn.cells);
        phases[index].add(&turn);
        batches[index].push(turn);
        if batches[index].len() == BATCH {
            losses += fit::losses(&std::mem::take(&mut batches[index]));
        }
    }
    batches.iter().for_each(|batch| losses += fit::losses(batch));
    phases.retain(|phase| phase.turns > 0);

    // Neither can be a gain, though the allowance for chance can make it seem one.
    let (bite_sizes, placement) = (losses.bite_sizes.max(0.0), losses.placement.max(0.0));
    let held = best_fitted - bite_sizes - placement - losses.unsafe_moves;
    let m = log.params().m() as f64;
    let (best, unused) = (best_fitted + best_of_last, held + best_of_last - m);
    // Nobody can tell where the message ended, so the last game takes as much blame as it can.
    let last_game = unused.min(if games == 1 { held } else { best_of_last }).max(0.0);

    let a_game = |bits: f64| bits / games as f64;
    let if_delivered = |bits: f64| delivered.then_some(a_game(bits));
    Ok(Waste {
        games,
        best: a_game(best),
        bits_per_game: if_delivered(m),
        total: a_game(best - if delivered { m } else { held }),
        bite_sizes: a_game(bite_sizes),
        placement: a_game(placement),
        coding: if_delivered(unused - last_game),
        unsafe_moves: a_game(losses.unsafe_moves),
        last_game: if_delivered(last_game),
        phases,
    })
}

impl Waste {
    /// The mean over the games of logs with one n. Failed runs count only if there are no others.
    pub fn pooled<'a>(wastes: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let (delivered, failed): (Vec<_>, Vec<_>) = wastes.partition(|it| it.coding.is_some());
        let wastes = if delivered.is_empty() { failed } else { delivered };
        let games = wastes.iter().map(|waste| waste.games).reduce(|sum, games| sum + games)?;
        let mean = |part: fn(&Self) -> Option<f64>| -> Option<f64> {
            wastes.iter().map(|it| Some(part(it)? * (it.games as f64 / games as f64))).sum()
        };
        Some(Self {
            games,
            best: mean(|it| Some(it.best))?,
            bits_per_game: mean(|it| it.bits_per_game),
            total: mean(|it| Some(it.total))?,
            bite_sizes: mean(|it| Some(it.bite_sizes))?,
            placement: mean(|it| Some(it.placement))?,
            coding: mean(|it| it.coding),
            unsafe_moves: mean(|it| Some(it.unsafe_moves))?,
            last_game: mean(|it| it.last_game),
            phases: Phase::pooled(wastes.iter().flat_map(|waste| &waste.phases)),
        })
    }
}
