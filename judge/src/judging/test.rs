//! One test: both runs of a solution, and their verdict.

use std::borrow::Cow;

use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::log_writer::LogWriter;
use chomp_jury::message::Message;
use chomp_jury::rules::bot::Strategy;
use chomp_jury::rules::params::Params;
use chomp_jury::rules::series::Turn;
use chomp_jury::score::{Scale, Tally};
use chomp_review::analysis::blunders::{self, Blunder};
use chomp_text::Words;
use serde::Serialize;

use super::cores::Seat;
use super::runs::{Ran, Runner};
use super::spooled_log;
use crate::process::launcher::{Launcher, Role};
use crate::process::limits::Usage;
use crate::process::stderr::short_end;

const TOO_FEW_FOR_RANDOM_BITS: Words = Words::fixed(
    "the games are too few to hold a random message of this length. That is accepted with \
     --message, but `check` gives their log 0",
    "партий слишком мало, чтобы вместить случайное сообщение такой длины. С `--message` это \
     допускается, но `check` даст их логу 0",
);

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
pub struct RunResult {
    #[serde(flatten)]
    pub usage: Usage,
    /// Only its end.
    pub stderr: String,
    /// Where the rest was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr_file: Option<String>,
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
    #[serde(serialize_with = "in_english")]
    pub warnings: Vec<Words>,
    pub losing_moves: Vec<Blunder>,
}

impl TestResult {
    /// A test of a source that did not compile.
    pub fn not_compiled(number: u32) -> Self {
        let verdict = Verdict::CompileError;
        let fault = Some(Fault::new(verdict, 0, None, "the source does not compile".to_owned()));
        let (runs, warnings, losing_moves) = Default::default();
        Self { number, verdict, tally: Tally::failed(0, 0), runs, fault, warnings, losing_moves }
    }

    /// The limits hold for each run, so the heavier one is what matters.
    pub fn usage(&self) -> Usage {
        self.runs.iter().map(|run| run.usage).fold(Usage::default(), Usage::max)
    }
}

/// A finished test, with all that its files are made of.
pub struct Played {
    pub result: TestResult,
    pub log: LogWriter,
    pub message: Message,
    /// Of each run.
    pub stderr: [Vec<u8>; 2],
    /// What run 2 printed.
    pub answer: Vec<u8>,
}

fn in_english<S: serde::Serializer>(warnings: &[Words], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(warnings.iter().map(|warning| &warning.en))
}

/// The rest of a fault already stands in the test's other keys.
fn place_and_cause<S: serde::Serializer>(fault: &Option<Fault>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Brief<'a> {
        run: u8,
        #[serde(flatten)]
        turn: Option<Turn>,
        cause: &'a str,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        error: &'a [String],
    }
    fault
        .as_ref()
        .map(|it| Brief { run: it.run, turn: it.turn, cause: &it.cause, error: &it.error })
        .serialize(to)
}

/// A test before, between or after its runs.
pub struct Test<'a> {
    setup: &'a Setup,
    launcher: &'a Launcher,
    pub number: u32,
    log: LogWriter,
    runs: Vec<Ran>,
    losing_moves: Vec<Blunder>,
}

impl<'a> Test<'a> {
    /// Tests are numbered from 1.
    pub fn new(setup: &'a Setup, launcher: &'a Launcher, number: u32) -> Self {
        let log = spooled_log(setup.params);
        Self { setup, launcher, number, log, runs: Vec::new(), losing_moves: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.runs.len() == 2 || self.runs.iter().any(|run| run.fault.is_some())
    }

    /// Plays the runs that are due. One that ends in an error leaves no trace, and is still due.
    pub fn play_up_to(&mut self, last_run: Role, seat: &Seat) -> anyhow::Result<()> {
        let runner = Runner { launcher: self.launcher, seat };
        let message = self.setup.message(self.number);
        if self.runs.is_empty() {
            self.play_first(&runner, &message)?;
        }
        if last_run == Role::Receiver && !self.is_over() {
            self.runs.push(runner.receiver(&message, self.log.text()?)?);
        }
        Ok(())
    }

    fn play_first(&mut self, runner: &Runner, message: &Message) -> anyhow::Result<()> {
        let Setup { params, seed, strategy, fixed_message, .. } = self.setup;
        let mut log = spooled_log(*params);
        let mut ran = runner.spy(message, &mut strategy.bot(*seed, self.number), &mut log)?;
        if let (None, Some(shortfall)) = (&ran.fault, log.shortfall()) {
            match fixed_message {
                // A right coding may pack a chosen message into few moves.
                Some(_) => ran.warnings.push(TOO_FEW_FOR_RANDOM_BITS),
                None => {
                    ran.fault =
                        Some(Fault::new(Verdict::WrongAnswer, 1, None, shortfall.to_string()));
                }
            }
        }
        if log.series().lost() > 0 {
            self.losing_moves = blunders::first_losing_moves(log.text()?, strategy)?;
        }
        (self.log, self.runs) = (log, vec![ran]);
        Ok(())
    }

    /// Call this once it is over.
    pub fn finish(self) -> Played {
        let Self { setup, number, log, losing_moves, .. } = self;
        let (mut runs, mut warnings) = (Vec::new(), Vec::new());
        let (mut stderr, mut answer, mut fault) = ([Vec::new(), Vec::new()], Vec::new(), None);
        for (place, ran) in self.runs.into_iter().enumerate() {
            let end = String::from_utf8_lossy(short_end(&ran.stderr)).into_owned();
            runs.push(RunResult { usage: ran.usage, stderr: end, stderr_file: None });
            warnings.retain(|warning| !ran.warnings.contains(warning));
            warnings.extend(ran.warnings);
            (stderr[place], answer, fault) = (ran.stderr, ran.answer, ran.fault);
        }
        let (games, lost) = (log.series().finished(), log.series().lost());
        let (verdict, tally) = match &fault {
            Some(fault) => (fault.verdict, Tally::failed(games, lost)),
            None => (Verdict::Ok, Tally::delivered(setup.params.m(), games, lost, setup.scale)),
        };
        let result = TestResult { number, verdict, tally, runs, fault, warnings, losing_moves };
        Played { result, log, message: setup.message(number).into_owned(), stderr, answer }
    }
}
