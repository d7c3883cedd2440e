//! Whether a log's games look like those of our spy with given tables.
//!
//! Only a whole message can pass its check. For a damaged log, this is the evidence that is left.

use chomp_jury::log::Log;
use chomp_spy::{Policy, Tables};

use super::{SpyTurn, bite_size, chances, spy_turns};

/// The true tables stray by more standard deviations than this once in about 16,000 tries.
const MOST_DEVIATIONS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// Other tables, or another player, made these games.
    Foreign,
    /// Too many games are spoilt, or too few can be weighed.
    Doubtful,
    Alike,
}

/// How much more a game's moves surprise the tables than their own moves would, in bits.
#[derive(Clone, Copy, Default)]
struct Surprise {
    excess: f64,
    variance: f64,
}

impl Surprise {
    /// Adds a choice among moves with these weights.
    fn add(&mut self, played: f64, weights: impl Iterator<Item = f64> + Clone) {
        let total: f64 = weights.clone().sum();
        let chances = weights.map(|weight| weight / total);
        let mean: f64 = chances.clone().map(|p| -p * p.log2()).sum();
        self.variance += chances.map(|p| p * (p.log2() + mean).powi(2)).sum::<f64>();
        self.excess += (total / played).log2() - mean;
    }
}

/// A game is *spoilt* if it has a move that the tables never offer. Damage spoils only the game
/// that it is in, while other tables or another player show in game after game.
pub fn of(log: &Log, tables: &Tables) -> Likeness {
    let games = surprises(log, tables);
    let spoilt = games.iter().filter(|game| game.is_none()).count();
    // The message may end in the last game, after which the moves are not drawn by their chances.
    let drawn: Vec<_> = games.iter().rev().skip(log.is_complete().into()).flatten().collect();
    let strays = |measure: usize| {
        let excess: f64 = drawn.iter().map(|game| game[measure].excess).sum();
        let variance: f64 = drawn.iter().map(|game| game[measure].variance).sum();
        // The extra bit keeps rounding out of it where no move had a rival.
        excess.abs() > MOST_DEVIATIONS * variance.sqrt() + 1.0
    };
    if strays(0) || strays(1) || spoilt > (games.len() / 2).max(1) {
        Likeness::Foreign
    } else if spoilt > (games.len() / 10).max(1) || drawn.len() <= spoilt {
        Likeness::Doubtful
    } else {
        Likeness::Alike
    }
}

/// For each finished game that is not spoilt: the surprise of its moves among all the offers, and
/// among the offers of their own size. A good solution without tables can match only the first.
fn surprises(log: &Log, tables: &Tables) -> Vec<Option<[Surprise; 2]>> {
    let mut policy = Policy::new(tables, log.params().n());
    let mut games = vec![Some([Surprise::default(); 2]); log.games() as usize];
    for SpyTurn { turn, board, bite, .. } in spy_turns(log) {
        let Some(game) = games.get_mut(turn.game as usize - 1) else { break };
        let Some([among_all, within_size]) = game else { continue };
        let offers = chances(policy.offers(&board));
        let Some((_, played)) = offers.clone().find(|&(offered, _)| offered == bite) else {
            *game = None;
            continue;
        };
        let size = bite_size(&board, bite);
        let rivals: Vec<_> =
            offers.clone().filter(|&(rival, _)| bite_size(&board, rival) == size).collect();
        among_all.add(played, offers.map(|(_, chance)| chance));
        within_size.add(played, rivals.iter().map(|&(_, chance)| chance));
    }
    games
}
