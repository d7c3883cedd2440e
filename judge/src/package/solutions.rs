//! The solutions that go into a package: what each must get, and the trial that it does.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, ensure};
use chomp_jury::{
    BotKind, FULL_MARKS, LogWriter, Message, Params, Scale, Strategy, Tally, Verdict,
};
use chomp_review::spy::hide;
use chomp_spy::Tables;
use chomp_text::{counted, cpp};

use super::Problem;
use super::formats::Package;
use crate::judging::suite::Suite;
use crate::judging::test::{Setup, TestResult};
use crate::languages::{Languages, ToolError};
use crate::process::interrupt;
use crate::process::limits::Limits;
use crate::{input, output};

/// Kattis's limit, and more than other systems take.
const LARGEST_SOURCE: u64 = 128 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    FullMarks,
    PartialMarks,
    WrongAnswer { run: u8 },
}

impl Expected {
    /// The folder for such solutions where scores are partial.
    pub fn folder(self) -> &'static str {
        match self {
            Self::FullMarks => "accepted",
            Self::PartialMarks => "partially_accepted",
            Self::WrongAnswer { .. } => "wrong_answer",
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FullMarks => write!(f, "full marks"),
            Self::PartialMarks => write!(f, "partial marks"),
            Self::WrongAnswer { run } => write!(f, "a wrong answer in run {run}"),
        }
    }
}

pub struct Solution {
    pub name: String,
    pub source: Vec<u8>,
    pub expected: Expected,
    /// What messages call it: the coach's path, or our own solution's name.
    origin: String,
}

impl Solution {
    fn ours(name: &str, source: String, expected: Expected) -> Self {
        Self { name: name.to_owned(), source: source.into(), expected, origin: name.to_owned() }
    }
}

/// The solutions that must fall short of full marks, whatever the parameters.
pub fn flawed() -> [Solution; 3] {
    use Expected::{PartialMarks, WrongAnswer};
    [
        ("partial.cpp", embedded!("solutions/partial.cpp"), PartialMarks),
        ("wrong_in_run_1.cpp", embedded!("solutions/wrong_in_run_1.cpp"), WrongAnswer { run: 1 }),
        ("wrong_in_run_2.cpp", embedded!("solutions/wrong_in_run_2.cpp"), WrongAnswer { run: 2 }),
    ]
    .map(|(name, source, expected)| Solution::ours(name, cpp::join(source, header), expected))
}

/// The text of a header that the jury or these solutions include.
pub fn header(name: &str) -> Option<&'static str> {
    Some(match name {
        "chance.hpp" => embedded!("jury/chance.hpp"),
        "channel.hpp" => embedded!("jury/channel.hpp"),
        "corners.hpp" => embedded!("solutions/corners.hpp"),
        "jury.hpp" => embedded!("jury/jury.hpp"),
        "series.hpp" => embedded!("jury/series.hpp"),
        _ => return None,
    })
}

/// Our spy in C++, unless its tables do not cover the board.
pub fn our_spy(params: Params, expected: Expected) -> Option<Solution> {
    tables_for(params).ok()?;
    let section = chomp_spy::built_in::run_time_section().ok()?;
    let source = cpp::join(chomp_spy::cpp::MAIN, |name| chomp_spy::cpp::included(name, section));
    Some(Solution::ours("spy.cpp", source, expected))
}

fn tables_for(params: Params) -> anyhow::Result<Tables> {
    let tables = input::tables(None)?;
    ensure!(params.n() <= tables.n(), "our spy plays only up to n = {}", tables.n());
    Ok(tables)
}

/// A warning for the coach, unless our spy gets full marks in these tests. It plays near the limit
/// of the game, so hardly anybody will where it does not.
pub fn full_marks_warning(params: Params, scale: Scale, tests: u32, seed: u64) -> Option<String> {
    let cause = match worst_test(params, scale, tests, seed) {
        Ok(worst) if worst.score >= f64::from(FULL_MARKS) => return None,
        Ok(worst) if worst.lost > 1 => {
            format!("our spy loses up to {} games in a test", worst.lost)
        }
        Ok(worst) => format!(
            "our spy carries {} bits a game in its worst test. Lower --full-marks to that or less",
            rounded_down(worst.bits_per_game, 10.0)
        ),
        Err(error) => format!("{error:#}"),
    };
    Some(format!("warning: full marks may be out of reach: {cause}"))
}

/// Our spy's most games and most losses in any test. The C++ spy makes the same moves, so no
/// compiler is needed.
fn worst_test(params: Params, scale: Scale, tests: u32, seed: u64) -> anyhow::Result<Tally> {
    let tables = tables_for(params)?;
    let strategy = Strategy::new(BotKind::Random, params)?;
    let (mut games, mut lost) = (0, 0);
    for test in 1..=tests {
        let message = Message::random(seed, test, params.m());
        let bits: Vec<_> = message.digits().iter().map(|&digit| digit == b'1').collect();
        let mut bot = strategy.bot(seed, test);
        let log = hide(&tables, LogWriter::new(params), &bits, &mut bot, drop)?;
        games = games.max(log.series().finished());
        lost = lost.max(log.series().lost());
    }
    Ok(Tally::delivered(params.m(), games, lost, scale))
}

/// What falls short must not look like enough.
fn rounded_down(number: f64, parts: f64) -> f64 {
    (number * parts).floor() / parts
}

/// The coach's solutions. One whose name is taken, or is unfit for a package, gets a number.
pub fn load(paths: &[PathBuf]) -> anyhow::Result<Vec<Solution>> {
    let mut taken: Vec<_> = flawed().map(|solution| solution.name).into();
    let mut solutions = Vec::new();
    for path in paths {
        let (source, origin) = (read(path)?, path.display().to_string());
        let extension = path.extension().and_then(|text| text.to_str()).filter(|text| is_fit(text));
        let extension = extension.with_context(|| {
            format!("{origin} has no extension, such as .cpp, to tell its language")
        })?;
        let own = path.file_name().map(|name| name.to_string_lossy().into_owned());
        let name = (own.into_iter())
            .chain((1..).map(|number| format!("solution_{number}.{extension}")))
            .find(|name| is_fit(name) && !taken.iter().any(|used| used.eq_ignore_ascii_case(name)))
            .expect("the numbers never run out");
        taken.push(name.clone());
        solutions.push(Solution { name, source, expected: Expected::FullMarks, origin });
    }
    Ok(solutions)
}

fn is_fit(name: &str) -> bool {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '_';
    name.starts_with(is_plain) && name.chars().all(|c| is_plain(c) || matches!(c, '.' | '-'))
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let name = path.display();
    let mut source = Vec::new();
    let mut text = chomp_text::decoded(input::open(path)?).take(LARGEST_SOURCE + 1);
    text.read_to_end(&mut source).with_context(|| format!("cannot read {name}"))?;
    ensure!(!source.trim_ascii().is_empty(), "{name} is empty");
    ensure!(!source.contains(&0), "{name} is not source code in UTF-8");
    ensure!(source.len() as u64 <= LARGEST_SOURCE, "{name} is over the limit of 128 KiB");
    Ok(source)
}

impl Package<'_> {
    /// Judges the solutions on the package's own tests, and fails at the first that does not get
    /// what it should. Returns remarks for the coach, which name those that could not be tried.
    pub fn try_solutions(&self, languages: &Languages, jobs: usize) -> anyhow::Result<Vec<String>> {
        interrupt::defer()?;
        let progress = output::progress(self.solutions.len() as u64, "solutions");
        let mut remarks = Vec::new();
        for solution @ Solution { name, expected, origin, .. } in self.solutions {
            progress.set_message(name.clone());
            progress.inc(1);
            let untried = |cause: &str| format!("note: {origin} was not tried: {cause}");
            if languages.name_of(name.as_ref()).is_none() {
                remarks.push(untried("the judge does not know its language"));
                continue;
            }
            let limits = Limits::with_time(self.problem.seconds());
            ensure!(
                languages.limits(name.as_ref(), limits).cpu_seconds == limits.cpu_seconds,
                "a package has one time limit for all languages; set it with --time-limit"
            );
            match self.try_one(solution, languages, limits, jobs) {
                Ok(habits) => remarks.extend(habits),
                Err(error) if error.is::<ToolError>() => remarks.push(untried(&error.to_string())),
                Err(error) => return Err(error.context(format!("{origin} must get {expected}"))),
            }
        }
        interrupt::check()?;
        Ok(remarks)
    }

    /// Returns warnings of the solution's habits that another judge may not forgive.
    fn try_one(
        &self,
        Solution { name, source, expected, origin }: &Solution,
        languages: &Languages,
        limits: Limits,
        jobs: usize,
    ) -> anyhow::Result<BTreeSet<String>> {
        // A copy by itself, as in the package, where no header or module of the coach's is near.
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let copy = folder.path().join(name);
        fs::write(&copy, source)?;
        let launcher = &languages.build(&copy, limits, &[])?.context("it does not compile")?;

        let Self { problem: Problem { params, scale, tests, .. }, seed, .. } = *self;
        let strategy = Strategy::new(BotKind::Random, params)?;
        let setup = &Setup { params, seed, strategy, scale, fixed_message: None };
        // One wrong answer is all that such a solution promises.
        let numbers = 1..=if matches!(expected, Expected::WrongAnswer { .. }) { 1 } else { tests };
        let judged = Suite { setup, launcher, numbers, jobs }.judge(|played| {
            let test @ TestResult { number, .. } = &played.result;
            let is_right = is_as_expected(test, *expected);
            ensure!(is_right, "test {number} of seed {seed} gives it {}", outcome(test));
            Ok(())
        });
        interrupt::check()?;
        judged.error.map_or(Ok(()), Err)?;
        let habits = judged.tests.iter().flat_map(|test| &test.warnings);
        Ok(habits.map(|habit| format!("warning: in {origin}, {habit}")).collect())
    }
}

fn is_as_expected(test: &TestResult, expected: Expected) -> bool {
    match expected {
        Expected::FullMarks => test.tally.score >= f64::from(FULL_MARKS),
        // That some test falls short of full marks is known without a compiler.
        Expected::PartialMarks => test.verdict == Verdict::Ok,
        Expected::WrongAnswer { run } => test
            .fault
            .as_ref()
            .is_some_and(|it| it.verdict == Verdict::WrongAnswer && it.run == run),
    }
}

fn outcome(test: &TestResult) -> String {
    let Tally { lost, bits_per_game, score, .. } = test.tally;
    let (score, bits) = (rounded_down(score, 100.0), rounded_down(bits_per_game, 10.0));
    match &test.fault {
        Some(fault) if fault.verdict == Verdict::TimeLimit => {
            format!("{fault}\nIf it is meant to be this slow, raise --time-limit")
        }
        Some(fault) => fault.to_string(),
        None => format!(
            "a score of {score}, with {bits} bits a game and {} lost",
            counted(lost, "game")
        ),
    }
}
