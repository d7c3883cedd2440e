//! Whether a log's games look like those of our spy with given tables.
//!
//! Only a whole message can pass its check. For a damaged log, this is the evidence that is left.

use chomp_jury::log::Log;
use chomp_spy::{Policy, Tables};

use super::translation::{self, SpyTurn};

/// The true tables stray by more standard deviations than this once in about 16,000 logs.
const MOST_DEVIATIONS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Other tables, or another player, made these games.
    Foreign,
    /// Too many games are spoilt, or none can be weighed.
    Doubtful,
    Alike,
}

/// How much more a game's moves surprise the tables than their own moves would, in bits.
#[derive(Clone, Copy, Default)]
struct Surprise {
    excess: f64,
    variance: f64,
}

/// Damage spoils the game that it is in, while other tables show in game after game.
pub fn of(log: &Log, tables: &Tables) -> Likeness {
    let games = surprises(log, tables);
    let spoilt = games.iter().filter(|game| game.is_none()).count();
    // The message may end in the last game, after which the moves are not drawn by their chances.
    let drawn = || games.iter().rev().skip(log.is_complete().into()).flatten();
    let excess: f64 = drawn().map(|game| game.excess).sum();
    let deviation = drawn().map(|game| game.variance).sum::<f64>().sqrt();
    // The extra bit keeps rounding out of it where no move had a rival.
    if excess.abs() > MOST_DEVIATIONS * deviation + 1.0 || spoilt > (games.len() / 2).max(1) {
        Likeness::Foreign
    } else if spoilt > games.len() / 10 || drawn().next().is_none() {
        Likeness::Doubtful
    } else {
        Likeness::Alike
    }
}

/// Of each finished game; `None` for one with a move that the tables never offer.
fn surprises(log: &Log, tables: &Tables) -> Vec<Option<Surprise>> {
    let mut policy = Policy::new(tables, log.params().n());
    let mut games = vec![Some(Surprise::default()); log.games() as usize];
    for SpyTurn { turn, board, bite } in translation::spy_turns(log) {
        let Some(slot @ Some(_)) = games.get_mut(turn.game as usize - 1) else { continue };
        let offers = policy.offers(&board);
        let total: f64 = offers.iter().map(|offer| f64::from(offer.weight)).sum();
        let chances = || offers.iter().map(|offer| f64::from(offer.weight) / total);
        let mean: f64 = chances().map(|p| -p * p.log2()).sum();
        let variance: f64 = chances().map(|p| p * (p.log2() + mean).powi(2)).sum();
        let played = offers.iter().find(|offer| offer.bite == bite);
        *slot = slot.zip(played).map(|(game, played)| Surprise {
            excess: game.excess + (total / f64::from(played.weight)).log2() - mean,
            variance: game.variance + variance,
        });
    }
    games
}
