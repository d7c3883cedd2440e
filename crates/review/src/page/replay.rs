//! What the page needs to know about a log.

use std::ops::RangeInclusive;

use chomp_jury::capacity::Shortfall;
use chomp_jury::fault::Fault;
use chomp_jury::log::Log;
use chomp_jury::rules::board::Move;
use chomp_jury::rules::traps::{MAX_SEARCHED_BITE, TooStrong, Traps};
use chomp_jury::score::{Scale, Tally};
use chomp_text::{Words, russian_form, words};
use flate2::Crc;
use serde::Serialize;

use super::heat::{Carried, Heat};
use super::safety::Safety;
use super::{Medium, Packed};
use crate::analysis::report::{LogReport, Report};
use crate::analysis::waste::{self, Waste};
use crate::spy::recovery::Flaw;
use crate::{OpenedTest, State};

/// The data of one log's page.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    name: String,
    /// Tells this page from the one that an earlier run left under the same name.
    fingerprint: u32,
    m: usize,
    state: State,
    /// Of the whole log, however much of it the page holds.
    tally: Tally,
    full_marks: Scale,
    fault: Option<Fault>,
    verdict_name: Option<Words>,
    /// The name under which `run --out` keeps all of the failed run's stderr.
    stderr_file: Option<String>,
    /// Why the moves cannot hold the message.
    shortfall: Option<Words>,
    damage: Option<Words>,
    unfinished_game: Option<u64>,
    first_game: u64,
    /// `x y` of each move, as two bytes.
    moves: Packed,
    safety: Option<Safety>,
    heat: Option<Heat>,
    /// If the log is our spy's, and undamaged.
    carried: Option<Carried>,
    waste: Option<Waste>,
    why_no_waste: Option<Words>,
    advice: Option<Words>,
    /// What the page leaves out, and why.
    pub omissions: Vec<Words>,
}

/// A part of the site's work, in order. Its page knows these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Our spy's games, for a message that is hidden.
    Hiding,
    /// The log's lines.
    Reading,
    /// The search for a message.
    Message,
    /// Our spy's chances on each turn.
    Heat,
    /// The waste and the advice.
    Waste,
    /// The safe moves on each turn.
    Blunders,
}

impl Replay {
    /// The data for a written page, which shows the log under `name`.
    pub fn new(name: String, test: &OpenedTest, scale: Scale) -> Self {
        Self::with_progress(name, test, scale, Medium::File, drop)
    }

    /// The same for any medium, telling `begin` of each of its stages.
    pub fn with_progress(
        name: String,
        test: &OpenedTest,
        scale: Scale,
        medium: Medium,
        mut begin: impl FnMut(Stage),
    ) -> Self {
        let OpenedTest { log, fault, candidates, .. } = test;
        let (params, state) = (log.params(), test.state());
        let stops_early = fault.is_some() || test.unfinished_game().is_some();
        let excerpt = if stops_early { Excerpt::ending(log) } else { Excerpt::opening(log) };
        let games = &excerpt.games;
        let ours = test.message.as_ref().filter(|_| test.is_delivered());

        begin(Stage::Heat);
        let traps = Traps::of(params);
        let fitting = waste::fitting_tables(params, candidates).ok();
        let covering = || candidates.iter().find(|tables| tables.n() >= params.n());
        let tables = test.message.as_ref().map(|it| it.tables).or(fitting).or_else(covering);
        // In our spy's own games the maps show the chances that it really had, safe or not.
        let must_respect = traps.as_ref().ok().filter(|_| ours.is_none());
        let heat = tables.map(|tables| Heat::new(log, tables, must_respect, games, medium));
        let carried = ours.map(|message| Carried::new(log, message, games));

        begin(Stage::Waste);
        let is_hidden = test.message.is_some() && !test.tests_a_solution();
        let (waste, why_no_waste, advice) = if params.m() == 0 || is_hidden {
            (None, None, None)
        } else {
            let reports = [LogReport::new(String::new(), test, traps.as_ref(), scale)];
            let report = Report::new(&reports, scale);
            let advice = report.advice.filter(|_| state == State::Sound);
            let advice = advice.map(|_| report.advice_words());
            (report.waste, report.why_no_waste, advice)
        };

        begin(Stage::Blunders);
        let moves: Vec<u8> =
            excerpt.moves.iter().flat_map(|cell| <[u8; 2]>::from(cell.coordinates())).collect();
        Self {
            stderr_file: fault.as_ref().and_then(|fault| stderr_file(&name, fault)),
            name,
            fingerprint: fingerprint(&moves, fault.as_ref()),
            m: params.m(),
            state,
            tally: test.tally(scale),
            full_marks: scale,
            fault: fault.clone(),
            verdict_name: fault.as_ref().map(|fault| fault.verdict.words()),
            shortfall: test.shortfall.map(shortfall_words),
            damage: test.damage.as_ref().and_then(Flaw::words),
            unfinished_game: test.unfinished_game(),
            first_game: *games.start(),
            moves: Packed::of(&moves),
            omissions: omissions(log, &excerpt, heat.as_ref(), traps.as_ref().err()),
            safety: traps.ok().map(|traps| Safety::new(log, &traps, games)),
            heat,
            carried,
            waste,
            why_no_waste,
            advice,
        }
    }
}

fn stderr_file(log_name: &str, fault: &Fault) -> Option<String> {
    let stem = log_name.strip_suffix(".log").filter(|_| !fault.stderr.is_empty())?;
    Some(format!("{stem}.run{}.stderr", fault.run))
}

fn fingerprint(moves: &[u8], fault: Option<&Fault>) -> u32 {
    let mut crc = Crc::new();
    crc.update(moves);
    crc.update(fault.map(Fault::to_string).unwrap_or_default().as_bytes());
    crc.sum()
}

fn shortfall_words(shortfall @ Shortfall { most_bits, m }: Shortfall) -> Words {
    let bits = russian_form(most_bits, ["бита", "битов", "битов"]);
    words!(
        "{shortfall}",
        "при любом кодировании ходы шпиона вмещают не больше {most_bits} {bits}, а m = {m}"
    )
}

fn omissions(
    log: &Log,
    excerpt: &Excerpt,
    heat: Option<&Heat>,
    too_strong: Option<&TooStrong>,
) -> Vec<Words> {
    let (n, first, last) = (log.params().n(), *excerpt.games.start(), *excerpt.games.end());
    let games = (excerpt.moves.len() < log.moves().len()).then(|| {
        words!(
            "The log is too long for one page, which holds only games {first} to {last}. The \
             summary covers all of it.",
            "Лог слишком длинный, и на странице только партии с {first} по {last}. Итоги подведены \
             по всему логу."
        )
    });
    let maps = match heat.map(|heat| heat.last_game) {
        None => Some(words!(
            "Our spy's tables do not reach n = {n}, so there is no heat map. Give larger ones to \
             `chomp-judge replay --tables`.",
            "Таблицы нашего шпиона не доходят до n = {n}, поэтому тепловой карты нет. Другие \
             таблицы принимает `chomp-judge replay --tables`."
        )),
        Some(game) if game < last => Some(words!(
            "To keep the page small, heat maps stop after game {game}.",
            "Чтобы страница не разрасталась, после партии {game} тепловых карт нет."
        )),
        Some(_) => None,
    };
    let safety = too_strong.map(|why| {
        words!(
            "Unsafe moves are not marked: {why}.",
            "Опасные ходы не отмечены: они известны только при k не больше {MAX_SEARCHED_BITE}."
        )
    });
    [games, maps, safety].into_iter().flatten().collect()
}

/// Over twenty full tests, and about a megabyte of the page.
const MOST_MOVES: usize = 1_000_000;
/// Already many to each pixel of the chart.
const MOST_GAMES: usize = 20_000;

/// As many whole games of a log as a page can hold.
struct Excerpt<'a> {
    /// Numbered from 1. An unfinished game counts if it has a move.
    games: RangeInclusive<u64>,
    moves: &'a [Move],
}

impl<'a> Excerpt<'a> {
    fn opening(log: &'a Log) -> Self {
        let (games, moves) = fitting(games_of(log));
        Self { games: 1..=games, moves: &log.moves()[..moves] }
    }

    fn ending(log: &'a Log) -> Self {
        let (games, moves) = fitting(games_of(log).rev());
        let last = games_of(log).count() as u64;
        Self { games: last - games + 1..=last, moves: &log.moves()[log.moves().len() - moves..] }
    }
}

fn games_of(log: &Log) -> impl DoubleEndedIterator<Item = &[Move]> {
    log.moves().split_inclusive(|&cell| cell == Move::POISON)
}

/// How many of the games fit, and how many moves they have.
fn fitting<'a>(games: impl Iterator<Item = &'a [Move]>) -> (u64, usize) {
    let totals = games.take(MOST_GAMES).scan(0, |moves, game| {
        *moves += game.len();
        Some(*moves)
    });
    (1..).zip(totals).take_while(|&(_, moves)| moves <= MOST_MOVES).last().unwrap_or((0, 0))
}
