//! The solutions that go into a package, and what each must get.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chomp_jury::log_writer::LogWriter;
use chomp_jury::message::Message;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::score::{FULL_MARKS, Tally};
use chomp_review::spy::hiding;

use super::problem::Problem;
use super::programs;
use super::templates::embedded;
use crate::input;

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
    /// The coach's file. Our own solutions have none.
    pub origin: Option<PathBuf>,
}

/// The solutions that must fall short of full marks, whatever the parameters.
pub fn flawed() -> [Solution; 3] {
    use Expected::{PartialMarks, WrongAnswer};
    [
        ("partial.cpp", embedded!("solutions/partial.cpp"), PartialMarks),
        ("wrong_in_run_1.cpp", embedded!("solutions/wrong_in_run_1.cpp"), WrongAnswer { run: 1 }),
        ("wrong_in_run_2.cpp", embedded!("solutions/wrong_in_run_2.cpp"), WrongAnswer { run: 2 }),
    ]
    .map(|(name, source, expected)| Solution {
        name: name.to_owned(),
        source: programs::solution(source).into(),
        expected,
        origin: None,
    })
}

/// Our spy in C++, with its most games and most losses in any test.
///
/// The Rust spy makes the same moves, so it plays the tests here and no compiler is needed.
pub fn our_spy(problem: &Problem, seed: u64) -> anyhow::Result<(Solution, Tally)> {
    let section = chomp_spy::built_in::run_time_section()?;
    let tables = input::tables(None)?;
    let params = problem.params;
    ensure!(params.n() <= tables.n(), "our spy plays only up to n = {}", tables.n());
    let strategy = Strategy::new(BotKind::Random, params)?;
    let (mut games, mut lost) = (0, 0);
    for test in 1..=problem.tests {
        let message = Message::random(seed, test, params.m());
        let bits: Vec<_> = message.digits().iter().map(|&digit| digit == b'1').collect();
        let mut bot = strategy.bot(seed, test);
        let log = hiding::hide(&tables, LogWriter::new(params), &bits, &mut bot, drop)?;
        games = games.max(log.series().finished());
        lost = lost.max(log.series().lost());
    }
    let worst = Tally::delivered(params.m(), games, lost, problem.scale);
    let is_perfect = worst.score >= f64::from(FULL_MARKS);
    let expected = if is_perfect { Expected::FullMarks } else { Expected::PartialMarks };
    let header = |name: &str| chomp_spy::cpp::included(name, section);
    let source = chomp_text::cpp::join(chomp_spy::cpp::MAIN, header).into();
    Ok((Solution { name: "spy.cpp".to_owned(), source, expected, origin: None }, worst))
}

/// The coach's solutions. One whose name is taken, or is unfit for a package, gets a number.
pub fn load(paths: &[PathBuf]) -> anyhow::Result<Vec<Solution>> {
    let mut taken: Vec<_> = flawed().map(|solution| solution.name).into();
    let mut solutions = Vec::new();
    for path in paths {
        let source = read(path)?;
        let extension = path.extension().and_then(|text| text.to_str()).filter(|text| is_fit(text));
        let extension = extension.with_context(|| {
            format!("{} has no extension, such as .cpp, to tell its language", path.display())
        })?;
        let own = path.file_name().map(|name| name.to_string_lossy().into_owned());
        let name = (own.into_iter())
            .chain((1..).map(|number| format!("solution_{number}.{extension}")))
            .find(|name| is_fit(name) && !taken.iter().any(|used| used.eq_ignore_ascii_case(name)))
            .expect("the numbers never run out");
        taken.push(name.clone());
        solutions.push(Solution {
            name,
            source,
            expected: Expected::FullMarks,
            origin: Some(path.clone()),
        });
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
