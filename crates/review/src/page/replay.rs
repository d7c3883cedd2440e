//! What the page needs to know about a log.

use chomp_jury::fault::Fault;
use chomp_jury::log::Log;
use chomp_jury::rules::traps::Traps;
use chomp_jury::score::{Scale, Tally};
use chomp_spy::Tables;
use flate2::Crc;
use serde::Serialize;

use super::Medium;
use super::excerpt::Excerpt;
use super::heat::{Carried, Heat};
use super::packed::Packed;
use super::safety::Safety;
use super::words::Words;
use crate::analysis::advice;
use crate::analysis::waste::{self, Waste};
use crate::spy::reading;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    name: String,
    /// Tells this page from the one that an earlier run left under the same name.
    fingerprint: u32,
    m: usize,
    player: Player,
    /// Of the whole log, however much of it the page holds.
    tally: Tally,
    full_marks: Scale,
    fault: Option<Fault>,
    /// The name under which `run --out` keeps all of the failed run's stderr.
    stderr_file: Option<String>,
    /// Why the moves cannot hold the message.
    shortfall: Option<Words>,
    /// The first bad line of a damaged log.
    damage: Option<Words>,
    /// The game in which play stopped. It may have no move yet.
    unfinished_game: Option<u64>,
    first_game: u64,
    /// `x y` of each move, as two bytes.
    moves: Packed,
    safety: Option<Safety>,
    heat: Option<Heat>,
    /// If the log is our spy's.
    carried: Option<Carried>,
    waste: Option<Waste>,
    why_no_waste: Option<Words>,
    advice: Option<Advice>,
    /// What the page leaves out, and why.
    pub omissions: Vec<Words>,
    /// What our spy hid. The page has no need of it.
    #[serde(skip)]
    pub message: Option<Vec<bool>>,
}

/// A part of the work on a log. They come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Message,
    Heat,
    Waste,
    Blunders,
}

/// Who made the spy's moves.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Player {
    Ours,
    /// The log has no message, like those that the page for playing saves.
    Hand,
    Other,
    /// Only a whole message can pass the check that tells our spy's games.
    Unknown,
}

/// The one change that would gain most.
#[derive(Serialize)]
struct Advice {
    change: Words,
    points: f64,
}

impl Replay {
    /// `fault` is what was recorded beside the log, and `candidates` may have made the log.
    pub fn new(
        name: String,
        log: &Log,
        fault: Option<Fault>,
        scale: Scale,
        candidates: &[Tables],
    ) -> Self {
        Self::with_progress(name, log, fault, scale, candidates, Medium::File, drop)
    }

    /// The same for any medium, telling `begin` of each stage.
    pub fn with_progress(
        name: String,
        log: &Log,
        fault: Option<Fault>,
        scale: Scale,
        candidates: &[Tables],
        medium: Medium,
        mut begin: impl FnMut(Stage),
    ) -> Self {
        let params = log.params();
        // A fault at the first move of a game leaves no trace in the log.
        let unfinished = !log.is_complete() || fault.as_ref().is_some_and(|it| it.turn.is_some());
        let (tally, excerpt) = if unfinished || fault.is_some() {
            (Tally::failed(log.games(), log.lost()), Excerpt::ending(log))
        } else {
            (log.tally(scale), Excerpt::opening(log))
        };
        let games = &excerpt.games;
        begin(Stage::Message);
        let reading = log.is_complete().then(|| reading::read(log, candidates).ok()).flatten();
        let player = match reading {
            Some(_) => Player::Ours,
            None if unfinished => Player::Unknown,
            None if params.m() == 0 => Player::Hand,
            None => Player::Other,
        };

        begin(Stage::Heat);
        let carried = reading.as_ref().map(|reading| Carried::new(log, reading, games));
        let fitting = waste::fitting_tables(params, candidates).ok();
        let covering = || candidates.iter().find(|tables| tables.n() >= params.n());
        let tables = reading.as_ref().map(|reading| reading.tables).or(fitting).or_else(covering);
        let heat = tables.map(|tables| Heat::new(log, tables, games, medium));
        let mut omissions = omissions(log, &excerpt, heat.as_ref());

        begin(Stage::Waste);
        let measured = (params.m() > 0).then(|| waste::measure(log, !unfinished, candidates));
        let why_no_waste = measured.as_ref().and_then(|it| it.as_ref().err().copied());
        let waste = measured.and_then(Result::ok);
        let advice = waste.as_ref().and_then(|it| advice::best_change(&[(tally, Some(it))], scale));

        begin(Stage::Blunders);
        let traps = Traps::of(params).inspect_err(|why| omissions.push(Words::no_safety(why)));
        let moves: Vec<u8> =
            excerpt.moves.iter().flat_map(|cell| <[u8; 2]>::from(cell.coordinates())).collect();
        Self {
            stderr_file: fault.as_ref().and_then(|fault| stderr_file(&name, fault)),
            name,
            fingerprint: fingerprint(&moves, fault.as_ref()),
            m: params.m(),
            player,
            tally,
            full_marks: scale,
            fault,
            shortfall: log.shortfall().filter(|_| !unfinished).map(Words::from),
            damage: None,
            unfinished_game: unfinished.then_some(log.next_turn().game),
            first_game: *games.start(),
            moves: Packed::of(&moves),
            safety: traps.ok().map(|traps| Safety::new(log, &traps, games)),
            heat,
            carried,
            waste,
            why_no_waste: why_no_waste.map(Words::from),
            advice: advice.map(|it| Advice { change: it.change.into(), points: it.points }),
            omissions,
            message: reading.map(|reading| reading.message),
        }
    }

    /// Says that the moves are only the start of a damaged log, which earns nothing.
    pub fn damaged(self, damage: Words) -> Self {
        let tally = Tally::failed(self.tally.games, self.tally.lost);
        Self { damage: Some(damage), tally, advice: None, ..self }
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

fn omissions(log: &Log, excerpt: &Excerpt, heat: Option<&Heat>) -> Vec<Words> {
    let games = (excerpt.moves.len() < log.moves().len()).then(|| Words::only(&excerpt.games));
    let maps = match heat.map(|heat| heat.last_game) {
        None => Some(Words::no_heat(log.params().n())),
        Some(mapped) => (mapped < *excerpt.games.end()).then(|| Words::heat_stops(mapped)),
    };
    games.into_iter().chain(maps).collect()
}
