//! Where a player's bits go. `docs/analysis.md` explains the method.
//!
//! ```text
//! best play ── region ── bite sizes ── placement ── unsafe moves ──▶ what the moves hold
//!                                           what the moves hold ── coding ── last game ──▶ the message
//! ```

mod fit;
mod region;
mod turn;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chomp_jury::{Log, Params};
use chomp_spy::Tables;
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use chomp_text::{Words, words};
use fit::Losses;
pub use region::Region;
use serde::Serialize;
use turn::Turn;

/// Turns of one phase that are fitted together: more than a jury's test has, and about 15 MB.
const BATCH: usize = 10_000;
const PHASES: usize = 5;
/// Bites of this many cells or more are counted together.
const LAST_SIZE: usize = 6;

/// All in bits a game. The parts add up to `total`.
#[derive(Clone, Debug, Serialize)]
pub struct Waste {
    /// The finished games.
    pub games: u64,
    /// What the best play carries if the bot is as kind as it was here.
    pub best: f64,
    /// What the games carry. This, `coding` and `last_game` are unknown if run 1 did not end.
    pub bits_per_game: Option<f64>,
    /// By how much that trails the best play.
    pub total: f64,
    /// Lost by keeping to one part of the board.
    pub region: f64,
    /// Lost by how often each size of bite is played.
    pub bite_sizes: f64,
    /// Lost by the choice among bites of one size.
    pub placement: f64,
    /// What the fit leaves unexplained: lost by the coding, or by a habit that the fit cannot see.
    /// Negative if the moves hold less than the message.
    pub coding: Option<f64>,
    /// Usually negative: a player who need not win has more moves to choose from.
    pub unsafe_moves: f64,
    /// What was left of the last game when the message ended.
    pub last_game: Option<f64>,
    /// The part of the board that the player keeps to, if any.
    pub keeps_to: Option<Region>,
    /// The sizes of the bites, from the opening to the endgame.
    pub phases: Vec<Phase>,
    /// The spy's turns in a game.
    #[serde(skip)]
    pub(super) turns: f64,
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

    let keeps_to = Region::find(log, fitted_games);
    let mut phases = Phase::all(n);
    let mut batches: [Vec<_>; PHASES] = Default::default();
    let mut losses = Losses::default();
    let (mut best_fitted, mut best_of_last, mut region) = (0.0, 0.0, 0.0_f64);
    for mut turn in turn::rated(log, tables, keeps_to).take_while(|turn| turn.game <= games) {
        if turn.game > fitted_games {
            best_of_last += turn.best_bits;
            continue;
        }
        best_fitted += turn.best_bits;
        let index = phase_of(n, turn.cells);
        phases[index].add(&turn);
        region += turn.confine();
        batches[index].push(turn);
        if batches[index].len() == BATCH {
            fit::count(&std::mem::take(&mut batches[index]), &mut losses);
        }
    }
    batches.iter().for_each(|batch| fit::count(batch, &mut losses));
    phases.retain(|phase| phase.turns > 0);

    // None of these can be a gain, though the allowance for chance can make it seem one.
    let (bite_sizes, placement) = (losses.bite_sizes.max(0.0), losses.placement.max(0.0));
    let region = region.max(0.0);
    let held = best_fitted - region - bite_sizes - placement - losses.unsafe_moves;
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
        region: a_game(region),
        bite_sizes: a_game(bite_sizes),
        placement: a_game(placement),
        coding: if_delivered(unused - last_game),
        unsafe_moves: a_game(losses.unsafe_moves),
        last_game: if_delivered(last_game),
        keeps_to,
        turns: phases.iter().map(|phase| phase.turns as f64).sum::<f64>() / fitted_games as f64,
        phases,
    })
}

impl Waste {
    /// How many times more turns a game would have if its bites had the best play's sizes.
    pub(super) fn lengthening(&self, n: usize) -> f64 {
        let turns: f64 = self.phases.iter().map(|phase| phase.turns as f64).sum();
        let excess = |phase: &Phase| (phase.player.mean - phase.best.mean) * phase.turns as f64;
        let excess = self.phases.iter().map(excess).sum::<f64>() / turns.max(1.0);
        // The cells that go in one move of the spy and one of the bot.
        let round = (n * n) as f64 / self.turns.max(1.0);
        round / (round - excess).max(1.0)
    }

    /// The mean over the games of logs with one n. Failed runs count only if there are no others.
    pub(super) fn pooled<'a>(wastes: impl Iterator<Item = &'a Self>) -> Option<Self> {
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
            region: mean(|it| Some(it.region))?,
            bite_sizes: mean(|it| Some(it.bite_sizes))?,
            placement: mean(|it| Some(it.placement))?,
            coding: mean(|it| it.coding),
            unsafe_moves: mean(|it| Some(it.unsafe_moves))?,
            last_game: mean(|it| it.last_game),
            keeps_to: wastes.iter().max_by(|a, b| a.region.total_cmp(&b.region))?.keeps_to,
            turns: mean(|it| Some(it.turns))?,
            phases: Phase::pooled(wastes.iter().flat_map(|waste| &waste.phases)),
        })
    }
}

/// The sizes of a player's bites, beside the best play's, in the turns on boards of `fewest_cells`
/// to `most_cells` that had a safe move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Phase {
    /// Unpainted at the phase's start.
    pub most_cells: usize,
    /// Unpainted at its end.
    pub fewest_cells: usize,
    /// How many there were.
    pub turns: u64,
    /// The player's bites.
    pub player: Sizes,
    /// The best play's, in the same positions.
    pub best: Sizes,
}

/// How large some bites are.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sizes {
    /// In cells.
    pub mean: f64,
    /// Of bites of 1 cell, 2 cells and so on.
    pub shares: [f64; LAST_SIZE],
}

/// Phases are even in the square root of the cells, so the endgame has a short one of its own.
fn most_cells(n: usize, index: usize) -> usize {
    (n * (PHASES - index)).pow(2) / PHASES.pow(2)
}

/// The phase of a position, from 0 for the opening.
fn phase_of(n: usize, cells: usize) -> usize {
    (1..PHASES).take_while(|&index| cells <= most_cells(n, index)).count()
}

impl Phase {
    /// The phases of a board, with no turns yet.
    fn all(n: usize) -> Vec<Self> {
        let phase = |index| Self {
            most_cells: most_cells(n, index),
            fewest_cells: most_cells(n, index + 1) + 1,
            ..Self::default()
        };
        (0..PHASES).map(phase).collect()
    }

    fn add(&mut self, turn: &Turn) {
        if !turn.rated.is_empty() {
            let chances = turn.rated.iter().map(|it| (it.size.into(), (-it.bits).exp2().into()));
            self.absorb(1, &Sizes::of([(turn.size, 1.0)]), &Sizes::of(chances));
        }
    }

    fn pooled<'a>(phases: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let mut pooled = BTreeMap::new();
        for phase in phases {
            pooled
                .entry(Reverse(phase.most_cells))
                .and_modify(|sum: &mut Self| sum.absorb(phase.turns, &phase.player, &phase.best))
                .or_insert_with(|| phase.clone());
        }
        pooled.into_values().collect()
    }

    fn absorb(&mut self, turns: u64, player: &Sizes, best: &Sizes) {
        self.turns += turns;
        let part = turns as f64 / self.turns as f64;
        self.player.move_towards(player, part);
        self.best.move_towards(best, part);
    }
}

impl Sizes {
    fn of(chances: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let mut sizes = Self::default();
        for (size, chance) in chances {
            sizes.mean += size as f64 * chance;
            sizes.shares[size.min(LAST_SIZE) - 1] += chance;
        }
        sizes
    }

    fn move_towards(&mut self, other: &Self, part: f64) {
        self.mean += (other.mean - self.mean) * part;
        for (share, other) in self.shares.iter_mut().zip(other.shares) {
            *share += (other - *share) * part;
        }
    }
}
