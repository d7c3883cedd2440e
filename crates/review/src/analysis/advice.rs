//! The one change that would gain most, what it would gain, and the words for both.

use chomp_jury::{FULL_MARKS, Scale};
use chomp_spy::layout::SMALLEST_SAFE_BOARD;
use chomp_text::{Words, words};
use serde::Serialize;

use super::report::{LogReport, Report};
use super::waste::{Region, Waste};
use crate::State;

/// A smaller gain in a test is within the error of the waste.
const WORTH_NAMING: f64 = 0.005;
/// The share of the best play that is lost by an even choice among the bites of up to three cells:
/// 77 bits of 873 for `examples/arithmetic.cpp`.
const LOST_BY_A_SHORT_LIST: f64 = 0.09;
/// The same with the right weight for each size: 19 bits for `examples/weighted.cpp`.
const LOST_BY_WEIGHTS: f64 = 0.02;
/// The same when each corner that a bite leaves multiplies its weight by 1.5: 6 bits.
const LOST_BY_COUNTING_CORNERS: f64 = 0.007;
/// A coding that loses fewer bits a turn can give moves unequal shares.
const EXACT_CODING: f64 = 0.1;
/// The bits a turn that are lost by spending whole bits on a short list: `examples/simple.cpp`
/// loses 71 in 170 turns.
const LOST_BY_WHOLE_BITS: f64 = 0.4;

/// What to change in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Change {
    /// Leave this part of the board, and choose among all the small bites.
    Region(Region),
    /// Choose among all the bites of up to three cells. Unlike weights, this suits any coding.
    SmallBites,
    /// Give each size of bite its right chance.
    BiteSizes {
        /// What each cell of a bite should multiply its weight by.
        ratio: f64,
    },
    /// Choose better among the bites of one size.
    Placement,
    /// Use the choice that is left unused, whether by the coding or by a habit.
    Coding,
    /// Make no unsafe move.
    Safety,
    /// Make the failed tests pass.
    Faults,
}

/// A change and its worth.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Advice {
    /// What to do.
    #[serde(flatten)]
    pub change: Change,
    /// Gained in all the tests together.
    pub points: f64,
}

/// The best change for the solution whose tests these are, if any change gains.
pub(super) fn best(logs: &[LogReport], waste: Option<&Waste>, scale: Scale) -> Option<Advice> {
    let sound: Vec<_> = logs.iter().filter(|log| log.state == State::Sound).collect();
    let carrying = || sound.iter().filter(|log| log.tally.bits_per_game > 0.0);
    let mut changes = waste.map_or(Vec::new(), |it| changes_of_play(it, logs[0].params.n()));
    // On a smaller board safe play can leave no choice, and the message would never leave.
    let is_known =
        |log: &LogReport| log.blunders.is_some() && log.params.n() >= SMALLEST_SAFE_BOARD;
    if sound.iter().all(|log| is_known(log) && log.lost_without_blunder() <= 1) {
        changes.push(Change::Safety);
    }
    let priced = changes.into_iter().map(|change| Advice {
        change,
        points: carrying().map(|log| points_gained(change, log, scale)).sum(),
    });
    let for_play = priced.filter(|it| it.points > WORTH_NAMING * carrying().count() as f64);

    let failed = logs.iter().filter(|log| log.tests_a_solution && log.failure.is_some()).count();
    let usual_score = match sound.len() {
        0 => FULL_MARKS.into(),
        count => sound.iter().map(|log| log.tally.score).sum::<f64>() / count as f64,
    };
    let for_faults = Advice { change: Change::Faults, points: failed as f64 * usual_score };
    for_play.chain((failed > 0).then_some(for_faults)).max_by(|a, b| a.points.total_cmp(&b.points))
}

/// The changes that a player with this waste could make, each with no other.
fn changes_of_play(waste: &Waste, n: usize) -> Vec<Change> {
    let mut changes = vec![Change::Placement, Change::Coding];
    if can_weigh(waste) {
        // A cell is worth its share of a game's bits, and each bit given up halves a move's chance.
        changes.push(Change::BiteSizes { ratio: (-waste.best / (n * n) as f64).exp2() });
    }
    changes.extend(
        waste.keeps_to.map(Change::Region).or((!can_weigh(waste)).then_some(Change::SmallBites)),
    );
    changes
}

fn can_weigh(waste: &Waste) -> bool {
    waste.coding.is_some_and(|lost| lost < EXACT_CODING * waste.turns)
}

fn points_gained(change: Change, log: &LogReport, scale: Scale) -> f64 {
    let (tally, waste) = (log.tally, log.waste.as_ref());
    let bits = waste.map_or(0.0, |waste| bits_gained(change, waste, log.params.n()));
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

/// The bits a game that a change gains. Smaller bites make more turns, and the flaws that the change
/// leaves cost as much on each of them as before.
fn bits_gained(change: Change, waste: &Waste, n: usize) -> f64 {
    let (coding, longer) = (waste.coding.unwrap_or(0.0).max(0.0), waste.lengthening(n));
    let in_choice = waste.bite_sizes + waste.placement;
    match change {
        Change::Region(_) | Change::SmallBites => {
            // A player whose weights do better than the short list keeps them.
            let share = (in_choice / waste.best).clamp(LOST_BY_WEIGHTS, LOST_BY_A_SHORT_LIST);
            let least = if can_weigh(waste) { 0.0 } else { LOST_BY_WHOLE_BITS * waste.turns };
            waste.region + in_choice + coding - share * waste.best - coding.max(least) * longer
        }
        Change::BiteSizes { .. } => {
            waste.bite_sizes - (waste.region + waste.placement + coding) * (longer - 1.0)
        }
        Change::Placement => waste.placement - LOST_BY_COUNTING_CORNERS * waste.best,
        Change::Coding => coding,
        Change::Safety => waste.unsafe_moves,
        Change::Faults => 0.0,
    }
}

impl Report<'_> {
    /// The advice and its gain, or why there is none. The terminal and all pages say just this.
    pub fn advice_words(&self) -> Words {
        let tests = || self.logs.iter().filter(|log| log.tests_a_solution);
        let score: f64 = tests().map(|log| log.tally.score).sum();
        let most = FULL_MARKS as usize * tests().count();
        let has_blunders = tests().flat_map(|log| &log.blunders).any(|all| !all.is_empty());
        match (self.advice, &self.why_no_waste) {
            (Some(advice), _) => advice.words(score, most, self.waste.as_ref()),
            _ if most == 0 && self.logs.iter().any(|log| log.state == State::Damaged) => {
                Words::fixed("Unknown: the log is damaged.", "Неизвестно: лог повреждён.")
            }
            _ if most == 0 => Words::fixed(
                "None: these games hide a message, and are not a test of a solution.",
                "Ничего: в этих партиях спрятано сообщение, это не тест решения.",
            ),
            _ if score == most as f64 && has_blunders => words!(
                "None: these games earn full marks, {most} points.\n\
                 But the blunders could cost a point on other tests.",
                "Ничего: это полный балл, {most} из {most}.\n\
                 Но на других тестах зевки могут стоить балла."
            ),
            _ if score == most as f64 => words!(
                "None: these games earn full marks, {most} points.",
                "Ничего: это полный балл, {most} из {most}."
            ),
            (None, Some(Words { en, ru })) => words!("Unknown: {en}.", "Неизвестно: {ru}."),
            (None, None) => Words::fixed(
                "None of the changes that are measured would raise this score.",
                "Ни одно из изменений, которые умеет оценивать судья, не повысит этот результат.",
            ),
        }
    }
}

/// A number as Russian writes it.
fn with_comma(number: f64) -> String {
    format!("{number:.2}").replace('.', ",")
}

impl Advice {
    fn words(self, score: f64, most: usize, waste: Option<&Waste>) -> Words {
        let Words { en, ru } = self.change.words();
        let (gains, adds) = match self.change {
            Change::Coding => (
                "Using all of that choice gains about",
                "Если использовать весь выбор, прибавится около",
            ),
            Change::Faults => ("It gains up to", "Это добавит до"),
            _ => ("It gains about", "Это добавит около"),
        };
        // The price takes all unused choice to stay. But whole bits explain only so much of it.
        let is_puzzling = |it: &Waste| it.coding > Some(1.5 * LOST_BY_WHOLE_BITS * it.turns);
        let is_new_list = matches!(self.change, Change::Region(_) | Change::SmallBites);
        let (more, bigger) = if is_new_list && waste.is_some_and(is_puzzling) {
            (
                " It may gain much more, if it also ends a habit that this analysis cannot see.",
                " Прибавка может быть намного больше, если заодно исчезнет привычка, которой этот \
                 анализ не видит.",
            )
        } else {
            ("", "")
        };
        let (points, after) = (self.points, score + self.points);
        let [gain, from, to] = [points, score, after].map(with_comma);
        words!(
            "{en}\n{gains} {points:.2} points: from {score:.2} to {after:.2} of {most}.{more}",
            "{ru}\n{adds} {gain} балла: было {from}, станет {to} из {most}.{bigger}"
        )
    }
}

impl Change {
    fn words(self) -> Words {
        match self {
            Self::Region(region) => {
                let Words { en, ru } = region.words();
                words!(
                    "The spy bites only {en}. Let it choose among all the small bites, such as \
                     those of up to three cells, wherever they lie.",
                    "Шпион ходит только {ru}. Пусть он выбирает из всех небольших ходов, например \
                     закрашивающих до трёх клеток, где бы они ни были."
                )
            }
            Self::SmallBites => Words::fixed(
                "Choose among all the bites of up to three cells, and no others: larger ones \
                 shorten the game, and smaller ones alone leave little choice.",
                "Выбирайте из всех ходов, закрашивающих до трёх клеток, и только из них: более \
                 крупные сокращают партию, а одних мелких для выбора мало.",
            ),
            Self::BiteSizes { ratio } => {
                let factor = with_comma(ratio);
                words!(
                    "List large bites too, but make them rare: let each cell of a bite multiply \
                     its share of the arithmetic code by about {ratio:.2}.",
                    "Чем больше клеток закрашивает ход, тем реже его выбирайте, но крупные ходы не \
                     запрещайте: пусть каждая клетка умножает долю хода в арифметическом коде \
                     примерно на {factor}."
                )
            }
            Self::Placement => Words::fixed(
                "Among bites of one size, prefer those that leave more corners, and so more choice \
                 for later turns: let each corner multiply a bite's share by about 1.5.",
                "Среди ходов одного размера чаще выбирайте те, после которых остаётся больше \
                 углов, а значит, и вариантов: пусть каждый угол умножает долю хода примерно на 1,5.",
            ),
            Self::Coding => Words::fixed(
                "Some choice goes unused: either the coding wastes it, or the spy has a habit that \
                 this analysis cannot see. Use arithmetic coding; if you already do, look for \
                 moves that the spy never or seldom makes.",
                "Часть выбора пропадает: либо её теряет кодирование, либо у шпиона есть привычка, \
                 которой этот анализ не видит. Примените арифметическое кодирование, а если оно \
                 уже есть, поищите ходы, которых шпион не делает или почти не делает.",
            ),
            Self::Safety => Words::fixed(
                "Never make an unsafe move: search the endgame, and keep the moves that win.",
                "Не делайте опасных ходов: переберите эндшпиль и оставьте только выигрывающие ходы.",
            ),
            Self::Faults => Words::fixed(
                "Mend the fault: a failed test earns nothing.",
                "Устраните сбой: за непройденный тест баллов нет.",
            ),
        }
    }
}
