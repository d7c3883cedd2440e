//! The one change that would gain most.

use std::fmt;

use chomp_jury::score::{Scale, Tally};
use serde::Serialize;

use super::waste::Waste;

/// A smaller gain in a test is within the error of the waste.
const WORTH_NAMING: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    BiteSizes,
    Placement,
    Coding,
    Safety,
    /// Only [`mending_faults`] gives this.
    Faults,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Advice {
    pub change: Change,
    /// Gained in all the tests together.
    pub points: f64,
}

/// The best change for the tests whose message arrived, if any change gains.
pub fn best_change(tests: &[(Tally, Option<&Waste>)], scale: Scale) -> Option<Advice> {
    let accepted = || tests.iter().filter(|(tally, _)| tally.bits_per_game > 0.0);
    let advice = |change| {
        let gains = accepted().map(|&(tally, waste)| gain(change, tally, waste, scale));
        Advice { change, points: gains.sum() }
    };
    [Change::BiteSizes, Change::Placement, Change::Coding, Change::Safety]
        .map(advice)
        .into_iter()
        .filter(|advice| advice.points > WORTH_NAMING * accepted().count() as f64)
        .max_by(|a, b| a.points.total_cmp(&b.points))
}

/// What `failed` tests would gain by earning `points` each.
pub fn mending_faults(failed: usize, points: f64) -> Option<Advice> {
    (failed > 0).then_some(Advice { change: Change::Faults, points: failed as f64 * points })
}

fn gain(change: Change, tally: Tally, waste: Option<&Waste>, scale: Scale) -> f64 {
    let bits = waste.map_or(0.0, |waste| match change {
        Change::BiteSizes => waste.bite_sizes,
        Change::Placement => waste.placement,
        Change::Coding => waste.coding.unwrap_or(0.0).max(0.0),
        Change::Safety => waste.unsafe_moves,
        Change::Faults => 0.0,
    });
    let spare = waste.and_then(|waste| waste.last_game).unwrap_or(0.0);
    let games = tally.games as f64;
    // Games are whole, so more bits earn nothing until they save one; and one game always stays.
    let saves_a_game = (bits + spare) * games >= tally.bits_per_game;
    let bits = if bits < 0.0 || saves_a_game { bits } else { 0.0 };
    let after = (tally.bits_per_game + bits).clamp(0.0, tally.bits_per_game * games);

    let lacks_winning_point = tally.score <= scale.points(tally.bits_per_game);
    let for_winning = f64::from(change == Change::Safety && lacks_winning_point);
    scale.points(after) + for_winning - scale.points(tally.bits_per_game)
}

impl Change {
    /// For the pages; it displays in English.
    pub fn in_russian(self) -> &'static str {
        match self {
            Self::BiteSizes => {
                "Дайте ходам веса по размеру, чтобы каждый размер встречался так же часто, как в \
                 лучшей стратегии."
            }
            Self::Placement => {
                "Среди ходов одного размера предпочитайте те, что оставляют больше выбора, \
                 например угловые."
            }
            Self::Coding => {
                "Пусть каждый выбор целиком несёт сообщение: примените арифметическое кодирование."
            }
            Self::Safety => {
                "Не делайте опасных ходов: переберите эндшпиль и оставьте только выигрывающие ходы."
            }
            Self::Faults => "Устраните сбой: за непройденный тест баллов нет.",
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BiteSizes => {
                "Weigh the moves by size, so that each size is as common as in the best play."
            }
            Self::Placement => {
                "Among bites of one size, prefer those that keep more choice, as corners do."
            }
            Self::Coding => "Let every choice carry the message in full, with arithmetic coding.",
            Self::Safety => {
                "Never make an unsafe move: search the endgame, and keep the moves that win."
            }
            Self::Faults => "Mend the fault: a failed test earns nothing.",
        })
    }
}
