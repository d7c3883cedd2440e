//! One test: both runs of a solution, and their verdict.

use std::borrow::Cow;
use std::path::Path;

use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::message::Message;
use chomp_jury::rules::bot::Strategy;
use chomp_jury::rules::params::Params;
use chomp_jury::rules::series::Turn;
use chomp_jury::score::{Scale, Tally};
use chomp_review::analysis::blunders::{self, Blunder};
use serde::Serialize;

use super::runs::{RunResult, Runs};
use super::{kept, spooled_log};
use crate::process::launcher::Launcher;
use crate::saved;

/// Everything that decides a test but its number.
pub struct Setup {
    pub params: Params,
    pub seed: u64,
    pub strategy: Strategy,
    pub scale: Scale,
    /// Without one, each test has its own random message.
    pub fixed_message: Option<Message>,
}

impl Setup {
    pub fn message(&self, test: u32) -> Cow<'_, Message> {
        match &self.fixed_message {
            Some(message) => Cow::Borrowed(message),
            None => Cow::Owned(Message::random(self.seed, test, self.params.m())),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct TestResult {
    #[serde(rename = "test")]
    pub number: u32,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub tally: Tally,
    pub runs: Vec<RunResult>,
    #[serde(serialize_with = "place_and_cause")]
    pub fault: Option<Fault>,
    pub warnings: Vec<&'static str>,
    pub losing_moves: Vec<Blunder>,
}

/// The rest of a fault already stands in the test's other keys.
fn place_and_cause<S: serde::Serializer>(fault: &Option<Fault>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Brief<'a> {
        run: u8,
        #[serde(flatten)]
        turn: Option<Turn>,
        cause: &'a str,
    }
    fault.as_ref().map(|it| Brief { run: it.run, turn: it.turn, cause: &it.cause }).serialize(to)
}

/// Plays the test with this number, from 1, and keeps its files in `out`.
pub fn judge(
    setup: &Setup,
    launcher: &Launcher,
    number: u32,
    out: Option<&Path>,
) -> anyhow::Result<TestResult> {
    let message = setup.message(number);
    let mut log = spooled_log(setup.params);
    let mut runs = Runs::new(launcher);
    let mut fault = runs.spy(&message, &mut setup.strategy.bot(setup.seed, number), &mut log)?;
    // A chosen message may be one that a right coding packs into few moves.
    if fault.is_none() && setup.fixed_message.is_none() {
        fault = log.shortfall().map(|it| Fault::new(Verdict::WrongAnswer, 1, None, it.to_string()));
    }
    if fault.is_none() {
        fault = runs.receiver(&message, log.text()?)?;
    }

    // Only now, so that run 2 cannot find the secret on disk.
    if let Some(folder) = out {
        let path = kept::log_path(folder, number);
        saved::save(&path, &mut log, &message, fault.as_ref())?;
        runs.printed.save_beside(&path)?;
    }
    let (games, lost) = (log.series().finished(), log.series().lost());
    let (verdict, tally) = match &fault {
        Some(fault) => (fault.verdict, Tally::failed(games, lost)),
        None => (Verdict::Ok, Tally::delivered(setup.params.m(), games, lost, setup.scale)),
    };
    let losing_moves = match lost {
        0 => Vec::new(),
        _ => blunders::first_losing_moves(log.text()?, &setup.strategy)?,
    };
    let Runs { results: runs, warnings, .. } = runs;
    Ok(TestResult { number, verdict, tally, runs, fault, warnings, losing_moves })
}
