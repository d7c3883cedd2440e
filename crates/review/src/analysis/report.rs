//! All that `chomp-judge analyse` finds in its logs.

use std::collections::HashMap;

use chomp_jury::{Fault, Log, Params, Scale, Tally, TooStrong, Traps};
use chomp_text::Words;
use serde::{Serialize, Serializer};

use super::advice::{self, Advice};
use super::blunders::{self, Blunder};
use super::waste::{self, Waste};
use crate::{OpenedTest, State};

/// A log's list of blunders stops before it names more safe moves than this. A jury's test of a
/// player who ignores safety names about a thousand.
const MOST_SAFE_MOVES: usize = 1_000_000;

/// Analyses logs one after another.
pub struct Analyst {
    scale: Scale,
    /// By n and k, since a search can take a second.
    traps: HashMap<(usize, u64), Result<Traps, TooStrong>>,
}

impl Analyst {
    /// An analyst who scores on this scale.
    pub fn new(scale: Scale) -> Self {
        Self { scale, traps: HashMap::new() }
    }

    /// The report on one test, whose log has this name.
    pub fn analyse(&mut self, name: String, test: &OpenedTest) -> LogReport {
        let params = test.log.params();
        let traps = self.traps.entry((params.n(), params.k())).or_insert_with(|| Traps::of(params));
        LogReport::new(name, test, traps.as_ref(), self.scale)
    }
}

/// What one log shows.
#[derive(Serialize)]
pub struct LogReport {
    /// Its name.
    pub log: String,
    /// Its n, k and m.
    #[serde(flatten)]
    pub params: Params,
    /// Its kind.
    pub state: State,
    #[serde(skip)]
    pub(super) tests_a_solution: bool,
    /// What it earns.
    #[serde(flatten)]
    pub tally: Tally,
    /// Why it earns nothing.
    pub failure: Option<String>,
    /// In the log's order, if they were looked for.
    #[serde(skip)]
    pub blunders: Option<Vec<Blunder>>,
    /// Why they were not.
    pub why_no_blunders: Option<String>,
    /// The game of the first blunder that the list had no room for.
    pub blunders_stop_at: Option<u64>,
    /// Where its bits went.
    pub waste: Option<Waste>,
    #[serde(serialize_with = "in_english")]
    why_no_waste: Option<Words>,
}

impl LogReport {
    pub(crate) fn new(
        name: String,
        test: &OpenedTest,
        traps: Result<&Traps, &TooStrong>,
        scale: Scale,
    ) -> Self {
        let listed = traps.map(|traps| list_blunders(&test.log, traps));
        let waste = waste::measure(&test.log, test.is_delivered(), test.candidates);
        Self {
            log: name,
            params: test.log.params(),
            state: test.state(),
            tests_a_solution: test.tests_a_solution(),
            tally: test.tally(scale),
            failure: test.failure(),
            why_no_blunders: listed.as_ref().err().map(ToString::to_string),
            blunders_stop_at: listed.as_ref().ok().and_then(|&(_, stop)| stop),
            blunders: listed.ok().map(|(blunders, _)| blunders),
            why_no_waste: waste.as_ref().err().cloned(),
            waste: waste.ok(),
        }
    }

    /// A failed test whose log is left unread. The advice needs only that it failed.
    pub fn failed(params: Params, tally: Tally, fault: &Fault) -> Self {
        Self {
            log: String::new(),
            params,
            state: State::Failed,
            tests_a_solution: true,
            tally,
            failure: Some(fault.to_string()),
            blunders: None,
            why_no_blunders: None,
            blunders_stop_at: None,
            waste: None,
            why_no_waste: None,
        }
    }

    /// The last blunder of each lost game.
    pub fn losing_moves(&self) -> impl Iterator<Item = &Blunder> {
        self.blunders.iter().flatten().filter(|blunder| blunder.decisive)
    }

    /// The games in which the bot's opening left no safe move, as it can on a small board.
    pub fn lost_without_blunder(&self) -> u64 {
        let all_listed = self.blunders.is_some() && self.blunders_stop_at.is_none();
        if all_listed { self.tally.lost - self.losing_moves().count() as u64 } else { 0 }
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

fn in_english<S: Serializer>(words: &Option<Words>, serializer: S) -> Result<S::Ok, S::Error> {
    words.as_ref().map(|words| &words.en).serialize(serializer)
}

/// Logs taken together, as the tests of one solution.
#[derive(Serialize)]
pub struct Report<'a> {
    full_marks: Scale,
    /// Each log's own report.
    pub logs: &'a [LogReport],
    blunders: Option<Vec<BlunderInLog<'a>>>,
    /// The mean over all the games.
    pub waste: Option<Waste>,
    /// Why there is none.
    #[serde(serialize_with = "in_english")]
    pub why_no_waste: Option<Words>,
    /// The change that would gain most, if any gains.
    pub advice: Option<Advice>,
}

#[derive(Serialize)]
struct BlunderInLog<'a> {
    log: &'a str,
    #[serde(flatten)]
    blunder: &'a Blunder,
}

impl<'a> Report<'a> {
    /// Sums up logs that were scored on `scale`.
    pub fn new(logs: &'a [LogReport], scale: Scale) -> Self {
        let in_log = |log: &'a LogReport| {
            log.blunders.iter().flatten().map(|blunder| BlunderInLog { log: &log.log, blunder })
        };
        let any_searched = logs.iter().any(|log| log.blunders.is_some());
        let blunders = any_searched.then(|| logs.iter().flat_map(in_log).collect());
        let (waste, why_no_waste, advice);
        if logs.windows(2).any(|pair| pair[0].params != pair[1].params) {
            (waste, advice) = (None, None);
            why_no_waste = Some(Words::fixed(
                "the logs differ in n, k or m, so each has its own",
                "у логов разные n, k или m, поэтому потери у каждого свои",
            ));
        } else {
            waste = Waste::pooled(logs.iter().filter_map(|log| log.waste.as_ref()));
            let reason = logs.iter().find_map(|log| log.why_no_waste.clone());
            why_no_waste = reason.filter(|_| waste.is_none());
            advice = advice::best(logs, waste.as_ref(), scale);
        }
        Self { full_marks: scale, logs, blunders, waste, why_no_waste, advice }
    }
}
