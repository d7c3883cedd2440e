//! Who scored what. This is also the contest's JSON.

use std::fmt;

use chomp_jury::fault::Verdict;
use chomp_jury::rules::bot::BotKind;
use chomp_jury::rules::params::Params;
use chomp_jury::score::{self, FULL_MARKS, Scale, Tally};
use chomp_text::printable;
use console::style;
use serde::Serialize;

use super::entries::{Entry, PassedOver};
use super::{Contest, Outcome};

/// All that is needed to repeat a contest.
#[derive(Serialize)]
pub struct Terms {
    #[serde(flatten)]
    pub params: Params,
    pub bot: BotKind,
    pub seed: u64,
    pub tests: u32,
    pub full_marks: Scale,
    pub time_limit: f64,
    pub memory_limit: f64,
    pub wall_limit: f64,
}

#[derive(Serialize)]
pub struct Standings {
    #[serde(flatten)]
    pub terms: Terms,
    /// Whether the system confined every run to its own folder.
    pub kept_apart: bool,
    pub entries: Vec<Standing>,
    /// The names of the entries that a stopped contest did not finish.
    pub not_judged: Vec<String>,
    pub passed_over: Vec<PassedOver>,
}

#[derive(Serialize)]
pub struct Standing {
    /// Equal scores share one.
    pub rank: usize,
    pub name: String,
    pub file: String,
    pub language: &'static str,
    pub folder: String,
    pub score: u32,
    /// The mean of the accepted tests.
    pub bits_per_game: Option<f64>,
    pub lost: u64,
    /// Why the judge could not play all the tests.
    pub error: Option<String>,
    pub tests: Vec<Mark>,
}

#[derive(Serialize)]
pub struct Mark {
    pub test: u32,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Terms {
    pub fn of(contest: &Contest, bot: BotKind) -> Self {
        let Contest { setup, limits, tests, .. } = contest;
        Self {
            params: setup.params,
            bot,
            seed: setup.seed,
            tests: *tests,
            full_marks: setup.scale,
            time_limit: limits.cpu_seconds,
            memory_limit: limits.memory_mb,
            wall_limit: limits.wall_seconds,
        }
    }

    pub fn most_points(&self) -> u32 {
        self.tests * FULL_MARKS
    }
}

impl Standing {
    pub fn new(entry: &Entry, outcome: &Outcome, tests: u32) -> Self {
        let unplayed =
            if outcome.compile_error.is_some() { Verdict::CompileError } else { Verdict::Stopped };
        let mark = |test| match outcome.tests.binary_search_by_key(&test, |it| it.number) {
            Ok(at) => {
                Mark { test, verdict: outcome.tests[at].verdict, tally: outcome.tests[at].tally }
            }
            Err(_) => Mark { test, verdict: unplayed, tally: Tally::failed(0, 0) },
        };
        let tests: Vec<_> = (1..=tests).map(mark).collect();
        let accepted = || tests.iter().filter(|mark| mark.verdict == Verdict::Ok);
        let bits = accepted().map(|mark| mark.tally.bits_per_game).reduce(|sum, bits| sum + bits);
        Self {
            rank: 0,
            name: entry.name.clone(),
            file: entry.file.clone(),
            language: entry.language,
            folder: entry.folder().to_owned(),
            score: score::total(tests.iter().map(|mark| mark.tally.score)),
            bits_per_game: bits.map(|sum| sum / accepted().count() as f64),
            lost: tests.iter().map(|mark| mark.tally.lost).sum(),
            error: outcome.error.as_ref().map(|error| format!("{error:#}")),
            tests,
        }
    }

    /// Each verdict and how many tests got it, such as `9 OK, 1 TL`.
    pub fn verdicts(&self) -> String {
        let mut codes: Vec<_> = self.tests.iter().map(|mark| mark.verdict.code()).collect();
        codes.sort_by_key(|&code| (code != "OK", code));
        let counts =
            codes.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0]));
        counts.collect::<Vec<_>>().join(", ")
    }
}

/// Puts the best first. Within a rank, more bits a game come first.
pub fn rank(entries: &mut [Standing]) {
    let bits = |entry: &Standing| entry.bits_per_game.unwrap_or(-1.0);
    entries.sort_by(|a, b| b.score.cmp(&a.score).then(bits(b).total_cmp(&bits(a))));
    let mut rank = 1;
    for equals in entries.chunk_by_mut(|a, b| a.score == b.score) {
        equals.iter_mut().for_each(|entry| entry.rank = rank);
        rank += equals.len();
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Terms { params, bot, seed, .. } = &self.terms;
        writeln!(f, "{}, {} bot, seed {seed}\n", params.describe(), bot.name())?;
        let width = self.entries.iter().map(|entry| entry.verdicts().len()).fold(5, usize::max);
        let heading = format!("rank  score  bits a game      lost  {:<width$}  name", "tests");
        writeln!(f, "{}", style(heading).bold())?;
        for entry @ Standing { rank, score, lost, .. } in &self.entries {
            let bits = entry.bits_per_game.map_or("-".into(), |bits| format!("{bits:.1}"));
            let (verdicts, name) = (entry.verdicts(), printable(&entry.name).replace('\n', "\\n"));
            writeln!(
                f,
                "{rank:>4}  {score:>5}  {bits:>11}  {lost:>8}  {verdicts:<width$}  {name}"
            )?;
        }
        Ok(())
    }
}
