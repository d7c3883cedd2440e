//! What the page says of a log in whole sentences, in both its languages.

use std::ops::RangeInclusive;

use chomp_jury::capacity::Shortfall;
use chomp_jury::rules::traps::{MAX_SEARCHED_BITE, TooStrong};
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use serde::Serialize;

use crate::analysis::advice::Change;
use crate::analysis::waste::NoWaste;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Words {
    pub en: String,
    pub ru: String,
}

impl Words {
    pub fn new(en: impl ToString, ru: impl ToString) -> Self {
        Self { en: en.to_string(), ru: ru.to_string() }
    }

    pub(super) fn only(games: &RangeInclusive<u64>) -> Self {
        let (first, last) = (games.start(), games.end());
        Self {
            en: format!(
                "The log is too long for one page, which holds only games {first} to {last}. The \
                 summary covers all of it."
            ),
            ru: format!(
                "Лог слишком длинный, и на странице только партии с {first} по {last}. Итоги \
                 подведены по всему логу."
            ),
        }
    }

    pub(super) fn no_heat(n: usize) -> Self {
        Self {
            en: format!(
                "Our spy's tables do not reach n = {n}, so there is no heat map. Give larger ones \
                 to chomp-judge replay --tables."
            ),
            ru: format!(
                "Таблицы нашего шпиона не доходят до n = {n}, поэтому тепловой карты нет. Другие \
                 таблицы принимает chomp-judge replay --tables."
            ),
        }
    }

    pub(super) fn heat_stops(game: u64) -> Self {
        Self {
            en: format!("To keep the page small, heat maps stop after game {game}."),
            ru: format!("Чтобы страница не разрасталась, после партии {game} тепловых карт нет."),
        }
    }

    pub(super) fn no_safety(why: &TooStrong) -> Self {
        Self {
            en: format!("Unsafe moves are not marked: {why}."),
            ru: format!(
                "Опасные ходы не отмечены: они известны только при k не больше {MAX_SEARCHED_BITE}."
            ),
        }
    }
}

impl From<Change> for Words {
    fn from(change: Change) -> Self {
        Self::new(change, change.in_russian())
    }
}

impl From<Shortfall> for Words {
    fn from(shortfall @ Shortfall { most_bits, m }: Shortfall) -> Self {
        let unit = if most_bits % 10 == 1 && most_bits % 100 != 11 { "бита" } else { "бит" };
        let russian = format!(
            "при любом кодировании ходы шпиона вмещают не больше {most_bits} {unit}, а m = {m}"
        );
        Self::new(shortfall, russian)
    }
}

impl From<NoWaste> for Words {
    fn from(why: NoWaste) -> Self {
        let russian = match why {
            NoWaste::NoGames => "ни одна партия не окончена".to_owned(),
            NoWaste::TinyBoard => format!(
                "лучшая стратегия известна только начиная с n = {SMALLEST_SAFE_BOARD}, где она \
                 всегда выигрывает"
            ),
            NoWaste::NoTables { n, k } => format!(
                "для n = {n} и k = {k} нет таблиц; при k до 12 их строит `chomp-generator tables`, \
                 а принимает ключ --tables"
            ),
        };
        Self::new(why, russian)
    }
}
