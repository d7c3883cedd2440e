//! Which of two runs was better, as far as their tests can tell.

pub mod sample;

use std::fmt;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, ensure};
use chomp_jury::{FULL_MARKS, Scale, Verdict, total_score};
use chomp_text::{counted, printable};
use sample::{Difference, Sample};
use serde::{Deserialize, Serialize};

use crate::input;

/// What a comparison needs of `run --json`.
#[derive(Deserialize)]
struct SavedRun {
    n: u64,
    k: u64,
    m: u32,
    bot: String,
    /// The first release had only the olympiad's scale.
    #[serde(default)]
    full_marks: Scale,
    tests: Vec<SavedTest>,
}

#[derive(Deserialize)]
struct SavedTest {
    verdict: Verdict,
    lost: u32,
    bits_per_game: f64,
    score: f64,
}

/// One run's tests, summed up.
#[derive(Serialize)]
pub struct Contender {
    report: String,
    tests: usize,
    failed: usize,
    lost: u64,
    score: u32,
    points_per_test: f64,
    /// Of the accepted tests.
    mean_bits_per_game: Option<f64>,
    standard_error: Option<f64>,
    #[serde(skip)]
    problem: String,
    #[serde(skip)]
    points: Sample,
    #[serde(skip)]
    bits: Option<Sample>,
}

impl Contender {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let source = BufReader::new(chomp_text::decoded(input::open(path)?));
        let run = serde_json::from_reader(source).map_err(anyhow::Error::from);
        run.and_then(|run| Self::new(name.clone(), &run))
            .with_context(|| format!("cannot read {name} as a report of `chomp-judge run --json`"))
    }

    fn new(report: String, run: &SavedRun) -> anyhow::Result<Self> {
        let (SavedRun { n, k, m, full_marks, .. }, bot) = (run, printable(&run.bot));
        for (index, test) in run.tests.iter().enumerate() {
            let possible = (0.0..=FULL_MARKS.into()).contains(&test.score)
                && (0.0..=run.m.into()).contains(&test.bits_per_game);
            ensure!(possible, "tests[{index}] has an impossible `score` or `bits_per_game`");
        }
        let judged = || run.tests.iter().filter(|test| test.verdict != Verdict::Stopped);
        let accepted = judged().filter(|test| test.verdict == Verdict::Ok);
        let points = Sample::of(judged().map(|test| test.score)).context("it has no tests")?;
        let bits = Sample::of(accepted.map(|test| test.bits_per_game));

        // Tests that all won or all lost their point do not prove that the next one would.
        let chance_of_surprise = 1.0 / (points.count + 2) as f64;
        // Games are whole, so bits a game are rounded to the worth of one game.
        let rounding = |bits: Sample| (bits.mean.powi(2) / f64::from(run.m.max(1))).powi(2) / 12.0;
        Ok(Self {
            report,
            tests: points.count,
            failed: points.count - bits.map_or(0, |bits| bits.count),
            lost: judged().map(|test| u64::from(test.lost)).sum(),
            score: total_score(judged().map(|test| test.score)),
            points_per_test: points.mean,
            mean_bits_per_game: bits.map(|bits| bits.mean),
            standard_error: bits.and_then(Sample::standard_error),
            problem: format!("n = {n}, k = {k}, m = {m}, {bot} bot, full marks at {full_marks}"),
            points: points
                .with_variance_of_at_least(chance_of_surprise * (1.0 - chance_of_surprise)),
            bits: bits.map(|bits| bits.with_variance_of_at_least(rounding(bits))),
        })
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    A,
    B,
}

/// Differences are B's figure less A's.
#[derive(Serialize)]
pub struct Comparison {
    a: Contender,
    b: Contender,
    points_per_test: Difference,
    bits_per_game: Option<Difference>,
    better: Option<Side>,
    /// For each run, if neither is known to be better.
    tests_needed: Option<u64>,
}

impl Comparison {
    pub fn new(a: Contender, b: Contender) -> anyhow::Result<Self> {
        ensure!(
            a.problem == b.problem,
            "the reports are of different problems: {} has {}, but {} has {}",
            printable(&a.report),
            a.problem,
            printable(&b.report),
            b.problem
        );
        let points = Difference::between(a.points, b.points);
        let bits = a.bits.zip(b.bits).map(|(a, b)| Difference::between(a, b));
        // Points decide. Bits are the finer measure, and may decide unless the points lean away.
        let agreeing_bits = bits.filter(|bits| bits.difference * points.difference >= 0.0);
        let measures = || [points].into_iter().chain(agreeing_bits);
        let better = measures().find(|it| it.is_clear());
        let better = better.map(|it| if it.difference > 0.0 { Side::B } else { Side::A });

        let differing = measures().filter(|it| it.difference != 0.0);
        let needed = differing.map(|it| it.count_to_show(it.difference)).reduce(f64::min);
        let needed = needed.or(bits.map(|bits| bits.count_to_show(1.0)));
        let more_than_now = a.tests.min(b.tests) as u64 + 1;
        let tests_needed = needed.filter(|_| better.is_none());
        let tests_needed = tests_needed.map(|needed| (needed as u64).max(more_than_now));
        Ok(Self { a, b, points_per_test: points, bits_per_game: bits, better, tests_needed })
    }

    fn write_verdict(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.points_per_test.difference;
        let bits = self.bits_per_game.map(|bits| bits.difference);
        let (name, winner, sign) = match self.better {
            Some(Side::A) => ('A', &self.a, -1.0),
            Some(Side::B) => ('B', &self.b, 1.0),
            None => {
                write!(f, "These tests cannot tell which is better.")?;
                let Some(tests) = self.tests_needed else { return writeln!(f) };
                let tied = points == 0.0 && bits == Some(0.0);
                let size = if tied { "1 bit a game" } else { "this size" };
                let tests = counted(tests, "test");
                return writeln!(f, "\nAbout {tests} of each would show a difference of {size}.");
            }
        };
        let report = printable(&winner.report);
        write!(f, "{name} ({report}) is better, by ")?;
        if let (0.0, Some(bits)) = (points, bits) {
            return writeln!(f, "{:.1} bits a game. The points are equal.", bits.abs());
        }
        write!(f, "{:.2} points a test", points.abs())?;
        match bits.map(|bits| sign * bits) {
            Some(bits @ 0.0..) => writeln!(f, " and {:.1} bits a game.", bits.abs()),
            Some(bits) => writeln!(f, ", though it carries {:.1} bits a game fewer.", -bits),
            None => writeln!(f, "."),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.a.problem)?;
        let heading = "   tests  failed    lost  points a test  bits a game  report";
        writeln!(f, "{}", console::style(heading).bold())?;
        for (name, run) in [('A', &self.a), ('B', &self.b)] {
            let Contender { tests, failed, lost, points_per_test: points, .. } = run;
            let bits = run.mean_bits_per_game.map_or("-".into(), |bits| format!("{bits:.1}"));
            let report = printable(&run.report);
            writeln!(f, "{name}{tests:>7}{failed:>8}{lost:>8}{points:>15.2}{bits:>13}  {report}")?;
        }
        writeln!(f, "\nB less A, with the 95% margin of error:")?;
        let points = Some(self.points_per_test);
        for (name, measure) in [("points a test", points), ("bits a game", self.bits_per_game)] {
            let Some(Difference { difference, margin_of_error, .. }) = measure else { continue };
            let margin = margin_of_error
                .map_or("(one test shows no spread)".into(), |margin| format!("+/- {margin:.2}"));
            writeln!(f, "  {name:<13} {difference:>+8.2} {margin}")?;
        }
        writeln!(f)?;
        self.write_verdict(f)
    }
}
