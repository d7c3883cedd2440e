//! The one change that would gain most, what it would gain, and the words for both.

use chomp_jury::score::{FULL_MARKS, Scale};
use chomp_text::{Words, words};
use serde::Serialize;

use super::report::{LogReport, Report};
use super::waste::Waste;
use crate::State;

/// A smaller gain in a test is within the error of the waste.
const WORTH_NAMING: f64 = 0.005;

/// What to change in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Change {
    /// Give each size of bite its right chance.
    BiteSizes,
    /// Choose better among the bites of one size.
    Placement,
    /// Use the choice that the message leaves unused.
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
pub(super) fn best(logs: &[LogReport], scale: Scale) -> Option<Advice> {
    let sound: Vec<_> = logs.iter().filter(|log| log.state == State::Sound).collect();
    let carrying = || sound.iter().filter(|log| log.tally.bits_per_game > 0.0);
    let mut changes = vec![Change::BiteSizes, Change::Placement, Change::Coding];
    if logs.iter().all(|log| log.lost_without_blunder() <= 1) {
        changes.push(Change::Safety);
    }
    let priced = changes.into_iter().map(|change| Advice {
        change,
        points: carrying().map(|log| points_gained(change, log, scale)).sum(),
    });
    let for_play = priced.filter(|it| it.points > WORTH_NAMING * carrying().count() as f64);

    let failed = logs.iter().filter(|log| log.failure.is_some()).count();
    let usual_score = match sound.len() {
        0 => FULL_MARKS.into(),
        count => sound.iter().map(|log| log.tally.score).sum::<f64>() / count as f64,
    };
    let for_faults = Advice { change: Change::Faults, points: failed as f64 * usual_score };
    for_play.chain((failed > 0).then_some(for_faults)).max_by(|a, b| a.points.total_cmp(&b.points))
}

fn points_gained(change: Change, log: &LogReport, scale: Scale) -> f64 {
    let (tally, waste) = (log.tally, log.waste.as_ref());
    let bits = waste.map_or(0.0, |waste| bits_gained(change, waste));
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

fn bits_gained(change: Change, waste: &Waste) -> f64 {
    match change {
        Change::BiteSizes => waste.bite_sizes,
        Change::Placement => waste.placement,
        Change::Coding => waste.coding.unwrap_or(0.0).max(0.0),
        Change::Safety => waste.unsafe_moves,
        Change::Faults => 0.0,
    }
}

pub(super) fn words(report: &Report) -> Words {
    let tests = || report.logs.iter().filter(|log| log.state != State::Hidden);
    let score: f64 = tests().map(|log| log.tally.score).sum();
    let most = FULL_MARKS as usize * tests().count();
    let has_blunders = tests().flat_map(|log| &log.blunders).any(|all| !all.is_empty());
    match (report.advice, &report.why_no_waste) {
        (Some(advice), _) => advice.words(score, most),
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

impl Advice {
    fn words(self, score: f64, most: usize) -> Words {
        let Words { en, ru } = self.change.words();
        let is_bound = matches!(self.change, Change::Coding | Change::Faults);
        let (about, near) = if is_bound { ("up to", "до") } else { ("about", "около") };
        let (points, after) = (self.points, score + self.points);
        let in_russian = format!("{near} {points:.2} балла: с {score:.2} до {after:.2}");
        let in_russian = in_russian.replace('.', ",");
        words!(
            "{en}\nIt gains {about} {points:.2} points: from {score:.2} to {after:.2} of {most}.",
            "{ru}\nЭто добавит {in_russian} из {most}."
        )
    }
}

impl Change {
    fn words(self) -> Words {
        match self {
            Self::BiteSizes => Words::fixed(
                "Weigh the moves by size, so that each size is as common as in the best play.",
                "Чем больше клеток закрашивает ход, тем реже его выбирайте.",
            ),
            Self::Placement => Words::fixed(
                "Among bites of one size, prefer those that keep more choice, as corners do.",
                "Среди ходов одного размера предпочитайте те, что оставляют больше выбора.",
            ),
            Self::Coding => Words::fixed(
                "Let every choice carry the message in full, with arithmetic coding.",
                "Пусть каждый выбор целиком несёт сообщение: примените арифметическое кодирование.",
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
