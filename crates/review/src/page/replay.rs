//! What the page needs to know about a log.

use chomp_jury::fault::Fault;
use chomp_jury::log::Log;
use chomp_jury::rules::traps::Traps;
use chomp_jury::score::{Scale, Tally};
use chomp_spy::Tables;
use flate2::Crc;
use serde::Serialize;

use super::excerpt::Excerpt;
use super::heat::{Carried, Heat};
use super::packed::Packed;
use super::safety::Safety;
use crate::analysis::advice;
use crate::analysis::waste::{self, NoWaste, Waste};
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
    /// Why the moves cannot hold the message.
    shortfall: Option<String>,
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
    why_no_waste: Option<String>,
    advice: Option<Advice>,
    /// What the page leaves out, and why.
    pub omissions: Vec<String>,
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
    change: String,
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
        let params = log.params();
        // A fault at the first move of a game leaves no trace in the log.
        let unfinished = !log.is_complete() || fault.as_ref().is_some_and(|it| it.turn.is_some());
        let (tally, excerpt) = if unfinished || fault.is_some() {
            (Tally::failed(log.games(), log.lost()), Excerpt::ending(log))
        } else {
            (log.tally(scale), Excerpt::opening(log))
        };
        let games = &excerpt.games;
        let reading = log.is_complete().then(|| reading::read(log, candidates).ok()).flatten();
        let player = match reading {
            Some(_) => Player::Ours,
            None if unfinished => Player::Unknown,
            None if params.m() == 0 => Player::Hand,
            None => Player::Other,
        };

        let fitting = waste::fitting_tables(params, candidates).ok();
        let covering = || candidates.iter().find(|tables| tables.n() >= params.n());
        let tables = reading.as_ref().map(|reading| reading.tables).or(fitting).or_else(covering);
        let heat = tables.map(|tables| Heat::new(log, tables, games));
        let mut omissions = omissions(log, &excerpt, heat.as_ref());
        let traps = Traps::of(params)
            .inspect_err(|why| omissions.push(format!("Unsafe moves are not marked: {why}.")));
        let measured = (params.m() > 0).then(|| waste::measure(log, !unfinished, candidates));
        let why_no_waste =
            measured.as_ref().and_then(|it| it.as_ref().err().map(NoWaste::to_string));
        let waste = measured.and_then(Result::ok);
        let advice = waste.as_ref().and_then(|it| advice::best_change(&[(tally, Some(it))], scale));

        let moves: Vec<u8> =
            excerpt.moves.iter().flat_map(|cell| <[u8; 2]>::from(cell.coordinates())).collect();
        Self {
            name,
            fingerprint: fingerprint(&moves, fault.as_ref()),
            m: params.m(),
            player,
            tally,
            full_marks: scale,
            fault,
            shortfall: log.shortfall().filter(|_| !unfinished).map(|why| why.to_string()),
            unfinished_game: unfinished.then_some(log.next_turn().game),
            first_game: *games.start(),
            moves: Packed::of(&moves),
            safety: traps.ok().map(|traps| Safety::new(log, &traps, games)),
            heat,
            carried: reading.map(|reading| Carried::new(log, &reading, games)),
            waste,
            why_no_waste,
            advice: advice.map(|it| Advice { change: it.change.to_string(), points: it.points }),
            omissions,
        }
    }
}

fn fingerprint(moves: &[u8], fault: Option<&Fault>) -> u32 {
    let mut crc = Crc::new();
    crc.update(moves);
    crc.update(fault.map(Fault::to_string).unwrap_or_default().as_bytes());
    crc.sum()
}

fn omissions(log: &Log, excerpt: &Excerpt, heat: Option<&Heat>) -> Vec<String> {
    let (first, last) = (*excerpt.games.start(), *excerpt.games.end());
    let mut omissions = Vec::new();
    if excerpt.moves.len() < log.moves().len() {
        omissions.push(format!(
            "The log is too long for one page, which holds only games {first} to {last}. The \
             summary covers all of it."
        ));
    }
    match heat.map(|heat| heat.last_game) {
        None => omissions.push(format!(
            "Our spy's tables do not reach n = {}, so there is no heat map. Name larger \
             ones with --tables.",
            log.params().n()
        )),
        Some(mapped) if mapped < last => {
            omissions.push(format!("To keep the page small, heat maps stop after game {mapped}."));
        }
        Some(_) => {}
    }
    omissions
}
