//! All that `chomp-judge analyse` finds in its logs.

use std::collections::HashMap;

use chomp_jury::fault::Fault;
use chomp_jury::log::Log;
use chomp_jury::rules::params::Params;
use chomp_jury::rules::traps::{TooStrong, Traps};
use chomp_jury::score::{FULL_MARKS, Scale, Tally};
use chomp_spy::Tables;
use serde::Serialize;

use super::advice::{self, Advice, Change};
use super::blunders::{self, Blunder};
use super::waste::{self, Waste};

/// A log's list of blunders stops before it names more safe moves than this. A jury's test of a
/// player who ignores safety names about a thousand.
const MOST_SAFE_MOVES: usize = 1_000_000;

#[derive(Serialize)]
pub struct LogReport {
    pub log: String,
    #[serde(flatten)]
    pub params: Params,
    #[serde(flatten)]
    pub tally: Tally,
    /// Why the test earns nothing.
    pub failure: Option<String>,
    #[serde(skip)]
    pub blunders: Option<Vec<Blunder>>,
    pub why_no_blunders: Option<String>,
    /// The game of the first blunder that the list had no room for.
    pub blunders_stop_at: Option<u64>,
    pub waste: Option<Waste>,
    pub why_no_waste: Option<String>,
}

/// Analyses logs one after another.
pub struct Analyst {
    candidates: Vec<Tables>,
    scale: Scale,
    /// By n and k, since a search can take a second.
    traps: HashMap<(usize, u64), Result<Traps, TooStrong>>,
}

impl Analyst {
    pub fn new(candidates: Vec<Tables>, scale: Scale) -> Self {
        Self { candidates, scale, traps: HashMap::new() }
    }

    /// `fault` is the one that was recorded beside the log.
    pub fn analyse(&mut self, name: String, log: &Log, fault: Option<&Fault>) -> LogReport {
        let params = log.params();
        let traps = self.traps.entry((params.n(), params.k())).or_insert_with(|| Traps::of(params));
        let listed = traps.as_ref().map(|traps| list_blunders(log, traps));

        let delivered = log.is_complete() && fault.is_none_or(|fault| fault.turn.is_none());
        let waste = waste::measure(log, delivered, &self.candidates);
        let failure = match fault {
            Some(fault) => Some(fault.to_string()),
            None if !log.is_complete() => Some(format!("the log stops before {}", log.next_turn())),
            None => log.shortfall().map(|shortfall| shortfall.to_string()),
        };
        let tally = match failure {
            Some(_) => Tally::failed(log.games(), log.lost()),
            None => log.tally(self.scale),
        };
        LogReport {
            log: name,
            params,
            tally,
            failure,
            why_no_blunders: listed.as_ref().err().map(ToString::to_string),
            blunders_stop_at: listed.as_ref().ok().and_then(|&(_, stop)| stop),
            blunders: listed.ok().map(|(blunders, _)| blunders),
            why_no_waste: waste.as_ref().err().map(ToString::to_string),
            waste: waste.ok(),
        }
    }
}

fn list_blunders(log: &Log, traps: &Traps) -> (Vec<Blunder>, Option<u64>) {
    let (mut listed, mut safe_moves) = (Vec::new(), 0);
    for blunder in blunders::find(log, traps) {
        safe_moves += blunder.safe.len();
        if safe_moves > MOST_SAFE_MOVES {
            return (listed, Some(blunder.turn.game));
        }
        listed.push(blunder);
    }
    (listed, None)
}

impl LogReport {
    pub fn losing_moves(&self) -> impl Iterator<Item = &Blunder> {
        self.blunders.iter().flatten().filter(|blunder| blunder.decisive)
    }

    /// The games in which the bot's opening left no safe move, as it can on a small board.
    pub fn lost_without_blunder(&self) -> u64 {
        let all_listed = self.blunders.is_some() && self.blunders_stop_at.is_none();
        if all_listed { self.tally.lost - self.losing_moves().count() as u64 } else { 0 }
    }
}

/// Logs taken together, as the tests of one solution.
#[derive(Serialize)]
pub struct Report<'a> {
    pub full_marks: Scale,
    pub logs: &'a [LogReport],
    blunders: Option<Vec<BlunderInLog<'a>>>,
    pub waste: Option<Waste>,
    pub why_no_waste: Option<&'a str>,
    pub advice: Option<Advice>,
}

#[derive(Serialize)]
struct BlunderInLog<'a> {
    log: &'a str,
    #[serde(flatten)]
    blunder: &'a Blunder,
}

impl<'a> Report<'a> {
    pub fn new(logs: &'a [LogReport], scale: Scale) -> Self {
        let in_log = |log: &'a LogReport| {
            log.blunders.iter().flatten().map(|blunder| BlunderInLog { log: &log.log, blunder })
        };
        let any_searched = logs.iter().any(|log| log.blunders.is_some());
        let blunders = any_searched.then(|| logs.iter().flat_map(in_log).collect());
        let mut report = Self {
            full_marks: scale,
            logs,
            blunders,
            waste: None,
            why_no_waste: None,
            advice: None,
        };
        if logs.windows(2).any(|pair| pair[0].params != pair[1].params) {
            report.why_no_waste = Some("the logs differ in n, k or m, so each has its own");
            return report;
        }
        report.waste = Waste::pooled(logs.iter().filter_map(|log| log.waste.as_ref()));
        if report.waste.is_none() {
            report.why_no_waste = logs.iter().find_map(|log| log.why_no_waste.as_deref());
        }
        report.advice = advise(logs, scale);
        report
    }
}

fn advise(logs: &[LogReport], scale: Scale) -> Option<Advice> {
    let accepted = logs.iter().filter(|log| log.failure.is_none());
    let tests: Vec<_> = accepted.map(|log| (log.tally, log.waste.as_ref())).collect();
    let can_win = logs.iter().all(|log| log.lost_without_blunder() <= 1);
    let for_play = advice::best_change(&tests, scale);
    let for_play = for_play.filter(|advice| can_win || advice.change != Change::Safety);

    let usual_score = match tests.len() {
        0 => FULL_MARKS.into(),
        count => tests.iter().map(|(tally, _)| tally.score).sum::<f64>() / count as f64,
    };
    let for_faults = advice::mending_faults(logs.len() - tests.len(), usual_score);
    for_play.into_iter().chain(for_faults).max_by(|a, b| a.points.total_cmp(&b.points))
}
